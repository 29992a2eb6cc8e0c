//! Going on with a new device after one is lost, as when a driver is reset or a laptop wakes.
//!
//! A draw list refers to all that it needs, so a new renderer uploads that again by itself. Only egui's
//! textures come once, and so are carried over.

use std::time::Duration;

use super::{Gpu, RenderError, Renderer, panics};

/// With this many in a row, it is the drawing that brings the driver down.
pub const MOST_DEVICE_LOSSES: usize = 3;
/// Before each search for a device. A card is missing for a few seconds while its driver is reset.
const WAITS_MS: [u64; 4] = [250, 500, 1000, 2000];

impl Renderer {
    /// `find` gives a device and the target's format. It is called once the old device is released,
    /// since Direct3D 12 would otherwise hand that back.
    pub fn on_new_device(
        mut self,
        mut find: impl FnMut() -> Result<(Gpu, wgpu::TextureFormat), RenderError>,
    ) -> Result<Self, RenderError> {
        let had_card = !self.gpu.is_software();
        let images = self.overlay.take_images();
        panics::discard(self);
        let mut found = find();
        for wait_ms in WAITS_MS {
            if found.as_ref().is_ok_and(|(gpu, _)| !(had_card && gpu.is_software())) {
                break;
            }
            std::thread::sleep(Duration::from_millis(wait_ms));
            found = find();
        }
        let (gpu, format) = found.map_err(|error| RenderError::NotRecovered(Box::new(error)))?;
        let mut renderer = Self::new(gpu, format);
        renderer.overlay.restore(images);
        Ok(renderer)
    }
}
