//! The cartridge that a `.p8.png` shows: this project's own drawing, round the cart's label.

use image::Rgba;
use image::imageops::replace;

use super::title_lines;
use crate::arcade::cart::console::font;
use crate::arcade::cart::file::picture::LABEL_CORNER;
use crate::arcade::cart::file::{Cart, LABEL_SIDE};
use crate::arcade::cart::p8scii;
use crate::arcade::disk::CART_PICTURE_SIZE;
use crate::arcade::screen::{Picture, pixel};

const SHELL: u32 = 0x24_3454;
const LIT_EDGE: u32 = 0x4c_6494;
const SHADOW: u32 = 0x10_182c;
const INK: u32 = 0xfc_f0e8;
const FAINT_INK: u32 = 0x94_a8c8;
const GREEN: u32 = 0x6c_e494;
const GOLD: [u32; 2] = [0xf0_c060, 0xa8_7830];
/// Where the text starts, and the column that it must end by.
const TEXT_SPAN: [u32; 2] = [20, 141];
/// The stars of Cetus from its head to its tail. The last is Tau Ceti.
const WHALE: [[u32; 2]; 8] =
    [[106, 9], [112, 6], [114, 11], [121, 13], [129, 12], [139, 10], [141, 17], [130, 17]];

pub fn draw(cart: &Cart, stem: &str) -> Picture {
    let (width, height) = CART_PICTURE_SIZE;
    let mut art = Picture::from_fn(width, height, |x, y| shell(x as i32, y as i32));
    let [left, top] = LABEL_CORNER;
    fill(&mut art, [left - 1, top - 1], [LABEL_SIDE + 3; 2], LIT_EDGE);
    fill(&mut art, [left - 2, top - 2], [LABEL_SIDE + 3; 2], SHADOW);
    cart.label
        .iter()
        .for_each(|label| replace(&mut art, &label.picture(), left.into(), top.into()));

    print(&mut art, b"tau ceti", [left, 8], 2, GREEN);
    WHALE.into_iter().for_each(|star| fill(&mut art, star, [1, 1], FAINT_INK));
    let [x, y] = WHALE[WHALE.len() - 1];
    fill(&mut art, [x - 1, y], [3, 1], GOLD[0]);
    fill(&mut art, [x, y - 1], [1, 3], GOLD[0]);

    fill(&mut art, [left - 2, 159], [LABEL_SIDE + 4, 23], SHADOW);
    fill(&mut art, [left - 2, 159], [2, 23], GREEN);
    let (stem, mut lines) = (p8scii::encode(stem.to_lowercase()), title_lines(&cart.code));
    print(&mut art, lines.next().unwrap_or(&stem), [TEXT_SPAN[0], 164], 1, INK);
    print(&mut art, lines.next().unwrap_or_default(), [TEXT_SPAN[0], 172], 1, FAINT_INK);

    fill(&mut art, [22, 189], [116, 14], SHADOW);
    for x in (25..135).step_by(7) {
        fill(&mut art, [x, 192], [5, 11], GOLD[1]);
        fill(&mut art, [x, 192], [4, 10], GOLD[0]);
    }
    art
}

/// A bevelled slab with clipped corners, and grips down its sides.
fn shell(x: i32, y: i32) -> Rgba<u8> {
    let is_inside = |x: i32, y: i32| {
        let from_side = (x - 2).min(157 - x);
        from_side >= 0 && (1..204).contains(&y) && from_side + y >= 5 && from_side + 203 - y >= 12
    };
    let is_grip = (5..11).contains(&x.min(159 - x)) && (40..136).contains(&y);
    match y % 4 {
        _ if !is_inside(x, y) => Rgba([0; 4]),
        _ if !is_inside(x + 1, y + 1) => pixel(SHADOW),
        _ if !is_inside(x - 1, y - 1) => pixel(LIT_EDGE),
        0 if is_grip => pixel(SHADOW),
        1 if is_grip => pixel(LIT_EDGE),
        _ => pixel(SHELL),
    }
}

fn fill(art: &mut Picture, [x, y]: [u32; 2], [width, height]: [u32; 2], rgb: u32) {
    replace(art, &Picture::from_pixel(width, height, pixel(rgb)), x.into(), y.into());
}

/// From P8SCII, as much as fits.
fn print(art: &mut Picture, text: &[u8], [mut x, y]: [u32; 2], scale: u32, rgb: u32) {
    for &code in text {
        let width = font::width(code) as u32;
        if x + scale * width > TEXT_SPAN[1] {
            return;
        }
        for (row, dots) in (0..).zip(font::glyph(code)) {
            for column in (0..width).filter(|column| dots >> column & 1 == 1) {
                fill(art, [x + scale * column, y + scale * row], [scale; 2], rgb);
            }
        }
        x += scale * width;
    }
}
