//! The window's screenshots. One is drawn with the frame that asks for it and collected by a later
//! frame, so the window never waits for the GPU.

use std::collections::VecDeque;

use image::RgbImage;

use super::{DesktopRenderer, discard};
use crate::render::{Capture, DrawList, RenderError, Tile, Typesetter};

#[derive(Default)]
pub struct Screenshots {
    /// Asked for, and not yet drawn.
    wanted: usize,
    in_flight: VecDeque<Capture>,
}

impl Screenshots {
    pub fn request(&mut self) {
        self.wanted += 1;
    }

    /// Whether another frame must come to collect one.
    pub fn are_pending(&self) -> bool {
        self.wanted > 0 || !self.in_flight.is_empty()
    }

    /// Draws this frame for each new request, and saves those that have come back.
    pub fn advance(
        &mut self,
        renderer: &mut DesktopRenderer,
        list: &mut DrawList,
        typesetter: &mut Typesetter,
        mut save: impl FnMut(RgbImage),
    ) -> Result<(), RenderError> {
        while self.wanted > 0 {
            let tile = Tile::whole(&list.projection);
            self.in_flight.push_back(renderer.run(|it| it.capture(list, tile, typesetter))?);
            self.wanted -= 1;
        }
        while let Some(capture) = self.in_flight.front()
            && let Some(picture) = renderer.run(|it| capture.poll(it.gpu()))?
        {
            self.in_flight.pop_front();
            save(picture);
        }
        Ok(())
    }

    /// Waits for those in flight, when no more frames will come.
    pub fn finish(&mut self, renderer: &DesktopRenderer, save: impl FnMut(RgbImage)) {
        self.in_flight.iter().filter_map(|capture| renderer.wait_for(capture).ok()).for_each(save);
        discard(std::mem::take(&mut self.in_flight));
    }

    /// Those in flight went with a lost device, and will be drawn again.
    pub fn restart(&mut self) {
        self.wanted += self.in_flight.len();
        discard(std::mem::take(&mut self.in_flight));
    }
}
