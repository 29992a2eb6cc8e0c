//! The boot menu: the disks, with their best scores.

use crate::arcade::computer::wrapped;
use crate::arcade::disk::Location;
use crate::arcade::host::FileSystem;
use crate::arcade::input::{Gesture, Input};
use crate::arcade::keys;
use crate::arcade::saves::Records;
use crate::arcade::screen::TextScreen;
use crate::arcade::screen::font::CELL_PX;

const BANNER: [&str; 3] = [
    "▀▀█▀▀ ▄▀▀▀▄ █   █    ▄▀▀▀▀ █▀▀▀▀ ▀▀█▀▀ ▀█▀",
    "  █   █▄▄▄█ █   █    █     █▀▀▀    █    █ ",
    "  █   █   █ ▀▄▄▄▀    ▀▄▄▄▄ █▄▄▄▄   █   ▄█▄",
];
const LEFT: i64 = 2;
const FIRST_ROW: i64 = 9;
/// One for each digit key.
pub const MOST_DISKS: usize = 9;
const ABOUT_COLUMNS: usize = 44;

const GREEN: u32 = 0x6e_e696;
const TEXT: u32 = 0xde_e6f0;
const DIM: u32 = 0x8c_9cac;
const AMBER: u32 = 0xff_c46e;
const HIGHLIGHT: u32 = 0x16_543a;

#[derive(Default)]
pub struct BootMenu {
    disks: Vec<(Location, Option<i64>)>,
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
        files: &dyn FileSystem,
    ) {
        let best = |key: &String| records.best_scores.get(key).copied();
        let built_in = Location::built_in().map(|disk| (disk.clone(), best(&disk.key())));
        let own = records.recent_disks.iter().enumerate().filter(|(_, path)| files.exists(path));
        let own =
            own.map(|(index, path)| (Location::Path(path.clone()), keys.get(index).and_then(best)));
        self.disks = built_in.chain(own).take(MOST_DISKS).collect();
        self.cursor = self.disks.iter().position(|(disk, _)| Some(disk) == chosen).unwrap_or(0);
    }

    /// The disk to start, if the input chose one.
    pub fn input(&mut self, input: &Input) -> Option<Location> {
        let count = self.disks.len();
        let (index, starts) = match *input {
            Input::Key { code, is_down: true, .. } => match keys::name(code)? {
                "up" => ((self.cursor + count - 1) % count, false),
                "down" => ((self.cursor + 1) % count, false),
                "enter" | "space" | "z" => (self.cursor, true),
                digit => (digit.parse::<usize>().ok()?.checked_sub(1)?, true),
            },
            Input::Pointer { gesture: Gesture::Touch { .. }, point_px } => {
                (usize::try_from(point_px.y as i64 / i64::from(CELL_PX.y) - FIRST_ROW).ok()?, true)
            }
            _ => return None,
        };
        let (disk, _) = self.disks.get(index)?;
        self.cursor = index;
        starts.then(|| disk.clone())
    }

    pub fn screen(&self) -> TextScreen {
        let mut screen = TextScreen::default();
        for (row, line) in (1..).zip(BANNER) {
            screen.print([19, row], line, [GREEN, 0]);
        }
        screen.print([0, 5], &format!("{:^80}", "S H I P ' S   T E R M I N A L"), [DIM, 0]);
        screen.print(
            [LEFT, FIRST_ROW - 2],
            &format!("{:5}{:62}{:>8}", "", "DISK", "BEST"),
            [DIM, 0],
        );
        screen.print([LEFT, FIRST_ROW - 1], &"─".repeat(76), [HIGHLIGHT, 0]);
        for (index, (disk, best)) in self.disks.iter().enumerate() {
            let (row, is_chosen) = (FIRST_ROW + index as i64, index == self.cursor);
            let (cursor, behind) = if is_chosen { ('►', HIGHLIGHT) } else { (' ', 0) };
            let best = best.map(|best| best.to_string()).unwrap_or_default();
            screen.print(
                [LEFT, row],
                &format!(" {cursor} {} {:70.16} ", index + 1, disk.title()),
                [TEXT, behind],
            );
            screen.print(
                [LEFT + 23, row],
                &about(disk),
                [if is_chosen { GREEN } else { DIM }, behind],
            );
            screen.print([LEFT + 75 - best.len() as i64, row], &best, [AMBER, behind]);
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
        screen
    }
}

/// A built-in disk's blurb, or the end of the path to one of the user's.
fn about(disk: &Location) -> String {
    match disk {
        Location::BuiltIn(disk) => disk.blurb.to_owned(),
        Location::Path(_) => match disk.key().char_indices().rev().nth(ABOUT_COLUMNS - 1) {
            Some((start, _)) if start > 0 => format!("…{}", &disk.key()[start..]),
            _ => disk.key(),
        },
    }
}
