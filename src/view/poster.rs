//! A still picture of any size, written to a PNG a strip at a time.

use std::io::Write;
use std::ops::ControlFlow;
use std::path::Path;

use anyhow::{Result, ensure};
use glam::{UVec2, Vec2};

use super::{Screen, print};
use crate::app::gpu::DesktopRenderer;
use crate::logbook::write_whole;
use crate::render::DrawList;

/// Five metres, at 300 to the inch.
pub const MAX_POSTER_SIDE: u32 = 60_000;
/// In a larger picture than this, text and stars grow with it.
const LARGEST_UNSCALED: Vec2 = Vec2::new(1920.0, 1080.0);
const TILE_PX: UVec2 = UVec2::new(4096, 1088);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Style {
    /// Light on black
    #[default]
    Screen,
    /// Dark on white, for a table or a book
    Print,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Poster {
    size_px: UVec2,
    pub px_per_point: f32,
    pub style: Style,
}

pub fn checked_size([width, height]: [u64; 2], most_side_px: u32) -> Result<UVec2> {
    ensure!(
        width.min(height) > 0 && width.max(height) <= most_side_px.into(),
        "a size of {width}x{height} is out of range: each side is 1 to {most_side_px} px"
    );
    Ok(UVec2::new(width as u32, height as u32))
}

impl Poster {
    pub fn new(size: [u64; 2], style: Style) -> Result<Self> {
        let size_px = checked_size(size, MAX_POSTER_SIDE)?;
        let sides = Vec2::new(size_px.max_element() as f32, size_px.min_element() as f32);
        Ok(Self { size_px, px_per_point: (sides / LARGEST_UNSCALED).min_element().max(1.0), style })
    }

    pub fn compose(&self, screen: &mut Screen) -> DrawList {
        let mut list = screen.still(self.size_px, self.px_per_point);
        if self.style == Style::Print {
            print::put_on_paper(&mut list);
        }
        list
    }

    /// `progress` is told the share done, and may cancel.
    pub fn write(
        &self,
        path: &Path,
        screen: &mut Screen,
        list: &mut DrawList,
        mut progress: impl FnMut(f64) -> ControlFlow<()>,
    ) -> Result<()> {
        let renderer = DesktopRenderer::without_window()?;
        write_whole(path, |file| {
            let mut encoder = png::Encoder::new(file, self.size_px.x, self.size_px.y);
            encoder.set_color(png::ColorType::Rgb);
            encoder.set_compression(png::Compression::Fast);
            let mut writer = encoder.write_header()?;
            let (mut rows, mut rows_done) = (writer.stream_writer_with_size(1 << 20)?, 0);
            renderer.capture_strips(list, &mut screen.typesetter, TILE_PX, |strip| {
                rows.write_all(strip.as_raw())?;
                rows_done += strip.height();
                ensure!(
                    progress(f64::from(rows_done) / f64::from(self.size_px.y)).is_continue(),
                    "cancelled"
                );
                Ok(())
            })?;
            rows.finish()?;
            Ok(writer.finish()?)
        })
    }
}
