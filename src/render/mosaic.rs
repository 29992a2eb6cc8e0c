//! Cuts a picture into tiles, and joins their pixels into strips.

use glam::UVec2;
use image::RgbImage;

use super::{Gpu, Projection, Tile};

/// Its tiles go in rows from the top, each from the left.
pub struct Mosaic {
    whole: Tile,
    most_px: UVec2,
    /// Tiles across and down.
    counts: UVec2,
    done: u32,
    strip: RgbImage,
}

impl Mosaic {
    pub fn new(projection: &Projection, most_px: UVec2, gpu: &Gpu) -> Self {
        let most_px = most_px.min(UVec2::splat(gpu.max_texture_side()));
        let counts = (projection.size_px + most_px - 1) / most_px;
        Self {
            whole: Tile::whole(projection),
            most_px,
            counts,
            done: 0,
            strip: RgbImage::default(),
        }
    }

    /// None once they have all been added.
    pub fn next_tile(&self) -> Option<Tile> {
        let place = UVec2::new(self.done % self.counts.x, self.done / self.counts.x);
        (place.y < self.counts.y).then(|| self.whole.part(place * self.most_px, self.most_px))
    }

    /// Of the whole picture, given that of the next tile.
    pub fn share_done(&self, of_tile: f64) -> f64 {
        (f64::from(self.done) + of_tile) / f64::from(self.counts.element_product())
    }

    /// Takes the next tile's pixels, and returns a strip if they complete one.
    pub fn add(&mut self, pixels: RgbImage) -> Option<RgbImage> {
        let column = self.done % self.counts.x;
        self.done += 1;
        if self.counts.x == 1 {
            return Some(pixels);
        } else if column == 0 {
            self.strip = RgbImage::new(self.whole.size_px.x, pixels.height());
        }
        image::imageops::replace(&mut self.strip, &pixels, (column * self.most_px.x).into(), 0);
        (column + 1 == self.counts.x).then(|| std::mem::take(&mut self.strip))
    }
}
