//! The window's screenshots. One is drawn with the frame that asks for it and collected by a later
//! frame, so the window never waits for the GPU.

use std::collections::VecDeque;

use image::RgbImage;

use crate::render::{Capture, DrawList, RenderError, Renderer, Tile, Typesetter};

#[derive(Default)]
pub struct Screenshots {
    /// Asked for, and not yet drawn.
    wanted: usize,
    in_flight: VecDeque<Capture>,
}

impl Screenshots {
    pub fn request(&mut self, count: usize) {
        self.wanted += count;
    }

    /// Whether another frame must come to collect one.
    pub fn are_pending(&self) -> bool {
        self.wanted > 0 || !self.in_flight.is_empty()
    }

    /// Draws this frame for each new request, and saves those that have come back.
    pub fn advance(
        &mut self,
        renderer: &mut Renderer,
        list: &mut DrawList,
        typesetter: &mut Typesetter,
        mut save: impl FnMut(RgbImage),
    ) -> Result<(), RenderError> {
        while self.wanted > 0 {
            let tile = Tile::whole(&list.projection);
            self.in_flight.push_back(renderer.capture(list, tile, typesetter)?);
            self.wanted -= 1;
        }
        while let Some(capture) = self.in_flight.front()
            && let Some(picture) = capture.poll(renderer.gpu())?
        {
            self.in_flight.pop_front();
            save(picture);
        }
        Ok(())
    }

    /// Gives up those in flight, when the device is lost or no more frames will come. A later frame
    /// would draw them again.
    pub fn recall(&mut self) -> VecDeque<Capture> {
        self.wanted += self.in_flight.len();
        std::mem::take(&mut self.in_flight)
    }
}
