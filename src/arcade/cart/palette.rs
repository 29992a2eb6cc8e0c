//! The console's 32 colours.

use image::Rgba;

use crate::arcade::screen::pixel;

/// Colours 0 to 15, and then 128 to 143.
#[rustfmt::skip]
pub const COLOURS: [u32; 32] = [
    0x000000, 0x1d2b53, 0x7e2553, 0x008751, 0xab5236, 0x5f574f, 0xc2c3c7, 0xfff1e8,
    0xff004d, 0xffa300, 0xffec27, 0x00e436, 0x29adff, 0x83769c, 0xff77a8, 0xffccaa,
    0x291814, 0x111d35, 0x422136, 0x125359, 0x742f29, 0x49333b, 0xa28879, 0xf3ef7d,
    0xbe1250, 0xff6c24, 0xa8e72e, 0x00b543, 0x065ab5, 0x754665, 0xff6e59, 0xff9d81,
];

/// The index of the one that is most like it.
pub fn nearest(Rgba(wanted): Rgba<u8>) -> u8 {
    let distance = |&index: &u8| -> u32 {
        let channels = pixel(COLOURS[usize::from(index)]).0.into_iter().zip(wanted).take(3);
        channels.map(|(own, other)| u32::from(own.abs_diff(other)).pow(2)).sum()
    };
    (0..COLOURS.len() as u8).min_by_key(distance).unwrap_or(0)
}
