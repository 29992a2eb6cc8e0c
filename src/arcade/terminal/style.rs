//! What the boot menu and the browser have in common: colours, and a picture for each disk.

use image::imageops::replace;

use crate::arcade::cart::{LABEL_SIDE, label_of};
use crate::arcade::disk::Location;
use crate::arcade::host::Host;
use crate::arcade::screen::{Picture, pixel};

pub const GREEN: u32 = 0x6e_e696;
pub const TEXT: u32 = 0xde_e6f0;
pub const DIM: u32 = 0x8c_9cac;
pub const AMBER: u32 = 0xff_c46e;
pub const HIGHLIGHT: u32 = 0x16_543a;
const BACKING: u32 = 0x0c_141c;
const PLASTIC: u32 = 0x30_4460;
const MANILA: u32 = 0xa8_7c3c;

/// Each rectangle's left, top, width and height, in squares of four pixels, and its colour.
type Icon = [([u32; 4], u32)];

const FOLDER: &Icon = &[([5, 7, 9, 3], MANILA), ([5, 9, 22, 4], MANILA), ([5, 12, 22, 13], AMBER)];
const FLOPPY: &Icon = &[
    ([6, 6, 19, 20], PLASTIC),
    ([7, 7, 19, 19], PLASTIC),
    ([11, 6, 11, 7], DIM),
    ([18, 7, 2, 5], PLASTIC),
    ([9, 16, 14, 10], TEXT),
    ([9, 16, 14, 2], GREEN),
    ([11, 20, 10, 1], DIM),
    ([11, 23, 7, 1], DIM),
];

pub fn folder_picture() -> Picture {
    icon(FOLDER)
}

/// A cart's label, or else an icon.
pub fn picture_of(disk: &Location, host: &'static dyn Host) -> Picture {
    let label = disk.is_cart(host).then(|| label_of(&mut disk.read(host).ok()?)).flatten();
    label.unwrap_or_else(|| icon(if disk.plain_folder(host).is_some() { FOLDER } else { FLOPPY }))
}

fn icon(rectangles: &Icon) -> Picture {
    let mut picture = Picture::from_pixel(LABEL_SIDE, LABEL_SIDE, pixel(BACKING));
    for &(rectangle, rgb) in rectangles {
        let [x, y, width, height] = rectangle.map(|squares| 4 * squares);
        replace(&mut picture, &Picture::from_pixel(width, height, pixel(rgb)), x.into(), y.into());
    }
    picture
}

/// Puts a disk's picture on the screen, with a frame round it.
pub fn show(screen: &mut Picture, picture: &Picture, [x, y]: [i64; 2], frame_rgb: u32) {
    replace(
        screen,
        &Picture::from_pixel(LABEL_SIDE + 4, LABEL_SIDE + 4, pixel(frame_rgb)),
        x - 2,
        y - 2,
    );
    replace(screen, picture, x, y);
}

/// The end of a text, if it is too long.
pub fn tail(text: &str, columns: usize) -> String {
    match text.char_indices().rev().nth(columns - 1) {
        Some((start, _)) if start > 0 => {
            format!("…{}", text[start..].chars().skip(1).collect::<String>())
        }
        _ => text.to_owned(),
    }
}
