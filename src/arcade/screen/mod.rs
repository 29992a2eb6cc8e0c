//! What the terminal shows: characters or, once a program opens it, a screen of pixels.

pub mod canvas;
pub mod font;
mod page;
pub mod text;

pub use canvas::Canvas;
use glam::Vec2;
pub use page::{Cell, Ink, Page};
pub use text::TextScreen;

/// Always opaque.
pub type Picture = image::RgbaImage;

pub fn pixel(rgb: u32) -> image::Rgba<u8> {
    image::Rgba((rgb << 8 | 0xff).to_be_bytes())
}

#[derive(Default)]
pub struct Display {
    pub text: TextScreen,
    pub canvas: Option<Canvas>,
    pub is_off: bool,
    /// Touches come in fractions of a cell.
    pub is_precise: bool,
}

impl Display {
    pub fn picture(&self) -> Picture {
        let mut picture =
            self.canvas.as_ref().map_or_else(|| self.text.picture(), |canvas| canvas.0.clone());
        if self.is_off {
            picture.pixels_mut().for_each(|lit| *lit = pixel(0));
        }
        picture
    }

    /// The size of what a touch can tell apart.
    pub fn cell_px(&self) -> Vec2 {
        if self.canvas.is_some() { Vec2::ONE } else { font::CELL_PX.as_vec2() }
    }

    /// In those cells.
    pub fn size(&self) -> Vec2 {
        self.canvas.as_ref().map_or(self.text.viewport, Canvas::size).as_vec2()
    }
}
