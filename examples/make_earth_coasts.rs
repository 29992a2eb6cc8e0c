//! Makes `assets/sky/earth_coasts.bin` from `assets/sky/earth.jpg`.
//!
//! Another JPEG decoder may move a coast a little: the file in the repository is the definition.

use image::imageops::{self, FilterType};
use image::{GrayImage, Luma};

const WIDTH: u32 = 1024;
/// How far inland the ground goes on rising.
const BLUR_PX: f32 = 7.0;

fn main() -> anyhow::Result<()> {
    let photograph = image::open("assets/sky/earth.jpg")?.into_rgb8();
    let land = GrayImage::from_fn(photograph.width(), photograph.height(), |x, y| {
        let [red, green, blue] = photograph.get_pixel(x, y).0.map(i32::from);
        let is_sea = blue - red.max(green) > 8 && red < 110;
        Luma([if is_sea { 0 } else { 255 }])
    });
    let near = imageops::resize(&land, WIDTH, WIDTH / 2, FilterType::Triangle);
    let wide = imageops::blur(&near, BLUR_PX);
    let signed = |level: u8| f32::from(level) / 127.5 - 1.0;
    let levels = near.iter().zip(wide.iter()).map(|(&near, &wide)| {
        let (near, wide) = (signed(near), signed(wide));
        ((0.25 * near + 0.75 * wide * near.abs() * f32::from(near * wide > 0.0) + 1.0) * 127.5)
            .round() as u8
    });
    Ok(std::fs::write("assets/sky/earth_coasts.bin", levels.collect::<Vec<_>>())?)
}
