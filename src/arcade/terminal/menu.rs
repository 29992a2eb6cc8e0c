//! The boot menu: the disks, with their best scores, and the label of the chosen one.

use std::path::Path;

use super::Choice;
use super::style::{self, AMBER, DIM, GREEN, HIGHLIGHT, TEXT};
use crate::arcade::computer::wrapped;
use crate::arcade::disk::Location;
use crate::arcade::host::Host;
use crate::arcade::input::{Gesture, Input};
use crate::arcade::keys;
use crate::arcade::saves::Records;
use crate::arcade::screen::font::CELL_PX;
use crate::arcade::screen::{Picture, TextScreen};

const BANNER: [&str; 3] = [
    "▀▀█▀▀ ▄▀▀▀▄ █   █    ▄▀▀▀▀ █▀▀▀▀ ▀▀█▀▀ ▀█▀",
    "  █   █▄▄▄█ █   █    █     █▀▀▀    █    █ ",
    "  █   █   █ ▀▄▄▄▀    ▀▄▄▄▄ █▄▄▄▄   █   ▄█▄",
];
const LEFT: i64 = 2;
const FIRST_ROW: i64 = 9;
const LIST_COLUMNS: usize = 59;
const LABEL_PX: [i64; 2] = [500, 144];
/// One for each digit key.
pub const MOST_DISKS: usize = 9;
const ABOUT_COLUMNS: usize = 29;

#[derive(Default)]
pub struct BootMenu {
    /// Each with its best score and its picture.
    disks: Vec<(Location, Option<i64>, Picture)>,
    /// One past the disks, it is on the row that browses.
    cursor: usize,
    /// Why the last disk did not start.
    pub problem: Option<String>,
}

impl BootMenu {
    /// Fills the list, with the cursor on `chosen`. `keys` holds the save key of each recent disk.
    pub fn list(
        &mut self,
        records: &Records,
        keys: &[String],
        chosen: Option<&Location>,
        host: &'static dyn Host,
    ) {
        let best = |key: &String| records.best_scores.get(key).copied();
        let built_in = Location::built_in().map(|disk| (disk.clone(), best(&disk.key())));
        let own = records.recent_disks.iter().enumerate().filter(|(_, path)| host.exists(path));
        let own =
            own.map(|(index, path)| (Location::Path(path.clone()), keys.get(index).and_then(best)));
        let with_picture = |(disk, best)| {
            let picture = style::picture_of(&disk, host);
            (disk, best, picture)
        };
        self.disks = built_in.chain(own).take(MOST_DISKS).map(with_picture).collect();
        self.cursor = self.disks.iter().position(|(disk, ..)| Some(disk) == chosen).unwrap_or(0);
    }

    pub fn input(&mut self, input: &Input, host: &dyn Host) -> Option<Choice> {
        let rows = self.disks.len() + 1;
        let (index, starts) = match *input {
            Input::Key { code, is_down: true, .. } => match keys::name(code)? {
                "up" => ((self.cursor + rows - 1) % rows, false),
                "down" => ((self.cursor + 1) % rows, false),
                "enter" | "space" | "z" => (self.cursor, true),
                "b" => (self.disks.len(), true),
                digit => {
                    let index = digit.parse::<usize>().ok()?.checked_sub(1)?;
                    (Some(index).filter(|&index| index < self.disks.len())?, true)
                }
            },
            Input::Pointer { gesture: Gesture::Touch { .. }, point_px } => {
                let row =
                    usize::try_from(point_px.y as i64 / i64::from(CELL_PX.y) - FIRST_ROW).ok()?;
                (if point_px.x as i64 >= LABEL_PX[0] && row < 8 { self.cursor } else { row }, true)
            }
            _ => return None,
        };
        self.cursor = Some(index).filter(|&index| index < rows)?;
        match self.disks.get(index) {
            _ if !starts => None,
            Some((disk, ..)) => Some(Choice::Start(disk.clone())),
            None => {
                let of_last_disk = self.disks.iter().find_map(|(disk, ..)| match disk {
                    Location::Path(path) => path.parent(),
                    Location::BuiltIn(_) => None,
                });
                host.canonicalize(of_last_disk.unwrap_or(Path::new("."))).ok().map(Choice::Browse)
            }
        }
    }

    pub fn picture(&self) -> Picture {
        let mut screen = TextScreen::default();
        for (row, line) in (1..).zip(BANNER) {
            screen.print([19, row], line, [GREEN, 0]);
        }
        screen.print([0, 5], &format!("{:^80}", "S H I P ' S   T E R M I N A L"), [DIM, 0]);
        screen.print([LEFT, FIRST_ROW - 2], &format!("{:5}{:49}BEST", "", "DISK"), [DIM, 0]);
        screen.print([LEFT, FIRST_ROW - 1], &"─".repeat(LIST_COLUMNS), [HIGHLIGHT, 0]);
        let disks = ('1'..)
            .zip(&self.disks)
            .map(|(key, (disk, best, _))| (key, disk.title(), about(disk), *best));
        let browse = ('B', "Browse…".to_owned(), "A folder's carts, by label".to_owned(), None);
        for (index, (key, title, about, best)) in disks.chain([browse]).enumerate() {
            let (row, is_chosen) = (FIRST_ROW + index as i64, index == self.cursor);
            let (cursor, behind) = if is_chosen { ('►', HIGHLIGHT) } else { (' ', 0) };
            let best = best.map(|best| format!(" {best} ")).unwrap_or_default();
            screen.print([LEFT, row], &format!(" {cursor} {key} {title:54.16}"), [TEXT, behind]);
            screen.print([LEFT + 22, row], &about, [if is_chosen { GREEN } else { DIM }, behind]);
            screen.print([LEFT + (LIST_COLUMNS - best.len()) as i64, row], &best, [AMBER, behind]);
        }
        for (row, line) in (19..22).zip(wrapped(self.problem.as_deref().unwrap_or_default())) {
            screen.print([LEFT, row], &line, [AMBER, 0]);
        }
        let help = [
            "↑ ↓ and Enter, or a click, start a disk.",
            "Drop a folder, a .lua file or a .p8 or .p8.png cart on the window to run it.",
        ];
        for (row, line) in (22..).zip(help) {
            screen.print([0, row], &format!("{line:^80}"), [DIM, 0]);
        }
        let (mut picture, folder) = (screen.picture(), style::folder_picture());
        let label = self.disks.get(self.cursor).map_or(&folder, |(.., label)| label);
        style::show(&mut picture, label, LABEL_PX, HIGHLIGHT);
        picture
    }
}

/// A built-in disk's blurb, or the end of the path to one of the user's.
fn about(disk: &Location) -> String {
    match disk {
        Location::BuiltIn(disk) => disk.blurb.to_owned(),
        Location::Path(_) => style::tail(&disk.key(), ABOUT_COLUMNS),
    }
}
