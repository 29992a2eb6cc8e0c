//! The size and style of a still picture.

use anyhow::{Result, ensure};
use glam::{UVec2, Vec2};

/// Five metres, at 300 to the inch.
pub const MAX_POSTER_SIDE: u32 = 60_000;
/// In a larger picture than this, text and stars grow with it.
const LARGEST_UNSCALED: Vec2 = Vec2::new(1920.0, 1080.0);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Style {
    /// Light on black
    #[default]
    Screen,
    /// Dark on white, for a table or a book
    Print,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Poster {
    pub size_px: UVec2,
    pub px_per_point: f32,
    pub style: Style,
    /// It names as many stars as fit, and not just as many as a window would.
    pub names_all: bool,
}

pub fn checked_size([width, height]: [u64; 2], most_side_px: u32) -> Result<UVec2> {
    ensure!(
        width.min(height) > 0 && width.max(height) <= u64::from(most_side_px),
        "a size of {width}x{height} is out of range: each side is 1 to {most_side_px} px"
    );
    Ok(UVec2::new(width as u32, height as u32))
}

impl Poster {
    pub fn new(size: [u64; 2], style: Style) -> Result<Self> {
        let size_px = checked_size(size, MAX_POSTER_SIDE)?;
        let sides = Vec2::new(size_px.max_element() as f32, size_px.min_element() as f32);
        let growth = (sides / LARGEST_UNSCALED).min_element();
        Ok(Self { size_px, px_per_point: growth.max(1.0), style, names_all: growth > 1.0 })
    }
}
