//! A picture with all its smaller copies. Slow to make, so not for the drawing thread.

use image::{RgbaImage, imageops};

#[derive(PartialEq, Eq)]
pub struct MipChain(Vec<RgbaImage>);

impl MipChain {
    pub fn new(first: RgbaImage) -> Self {
        let halved = |level: &RgbaImage| {
            let (width, height) = level.dimensions();
            (width.max(height) > 1)
                .then(|| imageops::thumbnail(level, (width / 2).max(1), (height / 2).max(1)))
        };
        Self(std::iter::successors(Some(first), halved).collect())
    }

    pub fn width(&self) -> u32 {
        self.0[0].width()
    }

    /// The largest level that is at most `side` pixels each way.
    pub fn within(&self, side: u32) -> &RgbaImage {
        let too_large = self.0.partition_point(|level| level.width().max(level.height()) > side);
        &self.0[too_large.min(self.0.len() - 1)]
    }

    pub(super) fn levels(&self) -> &[RgbaImage] {
        &self.0
    }
}
