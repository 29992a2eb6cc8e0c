//! A folder's carts, disks and folders, as a grid of their labels.

use std::cell::OnceCell;
use std::path::Path;

use super::Choice;
use super::style::{self, AMBER, DIM, GREEN, HIGHLIGHT, TEXT};
use crate::arcade::disk::Location;
use crate::arcade::host::Host;
use crate::arcade::input::{Gesture, Input};
use crate::arcade::keys;
use crate::arcade::screen::font::CELL_PX;
use crate::arcade::screen::{Picture, TextScreen};

const COLUMNS: usize = 4;
const PER_PAGE: usize = 2 * COLUMNS;
/// In the screen's cells: a tile with its name, and the row that the tiles start on.
const TILE: [i64; 2] = [20, 10];
const FIRST_ROW: i64 = 2;
const BACK: &str = " ◄ Disks ";

struct Item {
    name: String,
    location: Location,
    /// A folder may hold thousands, so each is read only when it shows.
    picture: OnceCell<Picture>,
}

pub struct Browser {
    host: &'static dyn Host,
    title: String,
    items: Vec<Item>,
    cursor: usize,
}

impl Browser {
    pub fn new(folder: &Path, host: &'static dyn Host) -> Self {
        let name_of = |path: &Path| path.file_name().unwrap_or_default().display().to_string();
        let mut paths = host.list(folder);
        paths.retain(|path| !name_of(path).starts_with('.') && Location::could_be(path, host));
        paths.sort_by_cached_key(|path| (host.is_folder(path), name_of(path).to_lowercase()));
        let up = folder.parent().map(|parent| ("..".to_owned(), parent.to_owned()));
        let cursor = usize::from(up.is_some() && !paths.is_empty());
        let named = up.into_iter().chain(paths.into_iter().map(|path| (name_of(&path), path)));
        let items = named.filter_map(|(name, path)| {
            let location = Location::Path(host.canonicalize(&path).ok()?);
            Some(Item { name, location, picture: OnceCell::new() })
        });
        Self { host, title: folder.display().to_string(), items: items.collect(), cursor }
    }

    pub fn input(&mut self, input: &Input) -> Option<Choice> {
        let step = match *input {
            Input::Key { code, is_down: true, .. } => match keys::name(code)? {
                "left" => -1,
                "right" => 1,
                "up" => -(COLUMNS as isize),
                "down" => COLUMNS as isize,
                "pageUp" => -(PER_PAGE as isize),
                "pageDown" => PER_PAGE as isize,
                "enter" | "space" | "z" => return self.open(self.cursor),
                "back" if self.items.first()?.name == ".." => return self.open(0),
                "x" | "b" => return Some(Choice::ListDisks),
                _ => return None,
            },
            Input::Pointer { gesture: Gesture::Scroll { lines }, .. } => {
                -isize::from(lines.signum()) * COLUMNS as isize
            }
            Input::Pointer { gesture: Gesture::Touch { .. }, point_px } => {
                let [column, row] = (point_px.as_uvec2() / CELL_PX).to_array().map(i64::from);
                let tile =
                    ((row - FIRST_ROW) / TILE[1]) as usize * COLUMNS + (column / TILE[0]) as usize;
                match row {
                    ..FIRST_ROW => return (column < TILE[0]).then_some(Choice::ListDisks),
                    _ if tile < PER_PAGE => return self.open(self.first_shown() + tile),
                    _ if column < 2 * TILE[0] => -(PER_PAGE as isize),
                    _ => PER_PAGE as isize,
                }
            }
            _ => return None,
        };
        self.cursor =
            self.cursor.saturating_add_signed(step).min(self.items.len().saturating_sub(1));
        None
    }

    fn open(&mut self, index: usize) -> Option<Choice> {
        let Item { name, location, .. } = self.items.get(index)?;
        self.cursor = index;
        Some(match location {
            Location::Path(path) if name == ".." || location.plain_folder(self.host).is_some() => {
                Choice::Browse(path.clone())
            }
            _ => Choice::Start(location.clone()),
        })
    }

    fn first_shown(&self) -> usize {
        self.cursor / PER_PAGE * PER_PAGE
    }

    /// `problem` is why the last disk did not start.
    pub fn picture(&self, problem: Option<&str>) -> Picture {
        let mut screen = TextScreen::default();
        screen.print([1, 0], BACK, [TEXT, HIGHLIGHT]);
        screen.print([12, 0], &style::tail(&self.title, 66), [GREEN, 0]);
        let corner = |index: usize| {
            let place = (index % PER_PAGE) as i64;
            [place % COLUMNS as i64 * TILE[0] + 2, FIRST_ROW + place / COLUMNS as i64 * TILE[1]]
        };
        let shown = || self.items.iter().enumerate().skip(self.first_shown()).take(PER_PAGE);
        for (index, item) in shown() {
            let ([x, y], is_chosen) = (corner(index), index == self.cursor);
            let inks = if is_chosen { [TEXT, HIGHLIGHT] } else { [DIM, 0] };
            screen.print([x - 1, y + 8], &format!("{:^18.18}", item.name), inks);
        }
        let pages = self.items.len().div_ceil(PER_PAGE).max(1);
        let page = format!("◄   {} of {pages}   ►", self.cursor / PER_PAGE + 1);
        screen.print([0, 22], &format!("{:^80}", if pages > 1 { &page } else { "" }), [TEXT, 0]);
        let help = "Arrows and Enter, or a click, open one. Backspace goes up, and X goes back.";
        let (line, ink) = problem.map_or((help, DIM), |problem| (problem, AMBER));
        screen.print([0, 23], &format!("{:^80}", style::tail(line, 78)), [ink, 0]);

        let mut picture = screen.picture();
        for (index, Item { name, location, picture: own }) in shown() {
            let own = own.get_or_init(|| match name.as_str() {
                ".." => style::folder_picture(),
                _ => style::picture_of(location, self.host),
            });
            let [x, y] = corner(index);
            let corner_px = [x * i64::from(CELL_PX.x), y * i64::from(CELL_PX.y) - 4];
            style::show(
                &mut picture,
                own,
                corner_px,
                if index == self.cursor { GREEN } else { HIGHLIGHT },
            );
        }
        picture
    }
}
