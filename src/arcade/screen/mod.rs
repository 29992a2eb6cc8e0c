//! Pictures, and the character screen that the boot menu, error screens and Lua programs draw on.

pub mod font;
mod page;
pub mod text;

pub use page::{Cell, Ink, Page};
pub use text::TextScreen;

/// Always opaque.
pub type Picture = image::RgbaImage;

pub fn pixel(rgb: u32) -> image::Rgba<u8> {
    image::Rgba((rgb << 8 | 0xff).to_be_bytes())
}
