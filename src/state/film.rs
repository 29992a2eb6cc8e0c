//! The size and pace of a film.

use anyhow::Result;
use glam::UVec2;

use super::poster::{Poster, Style, checked_size};
use crate::galaxy::Error;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Film {
    pub size_px: UVec2,
    pub px_per_point: f32,
    pub fps: f64,
    /// Its frames then have only the detail of the window's while that moves.
    pub is_draft: bool,
}

impl Film {
    /// The most that x264 takes.
    pub const MOST_SIDE_PX: u32 = 16_384;
    pub const USUAL_FPS: f64 = 30.0;

    pub fn new(size: [u64; 2], fps: f64, is_draft: bool) -> Result<Self> {
        checked_size(size, Self::MOST_SIDE_PX)?;
        let Poster { size_px, px_per_point, .. } = Poster::new(size, Style::Screen)?;
        let fps = Error::check_range("rate in frames a second", fps, 0.01, 240.0)?;
        Ok(Self { size_px, px_per_point, fps, is_draft })
    }
}
