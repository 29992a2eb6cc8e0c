//! What the machine shows: characters or, once a program opens it, a screen of pixels.

use glam::Vec2;

use super::canvas::Canvas;
use crate::arcade::screen::{Picture, TextScreen, font, pixel};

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

    /// The resolution of a touch: a character's cell, or a pixel.
    pub fn cell_px(&self) -> Vec2 {
        if self.canvas.is_some() { Vec2::ONE } else { font::CELL_PX.as_vec2() }
    }

    /// In those cells.
    pub fn size(&self) -> Vec2 {
        self.canvas.as_ref().map_or(self.text.viewport, Canvas::size).as_vec2()
    }
}
