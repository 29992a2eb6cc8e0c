//! A renderer with the device that it draws on. It can wait for pixels, and outlive its device, which
//! is lost when a driver is reset or a laptop wakes.

use std::time::Duration;

use glam::UVec2;
use image::RgbImage;
use wgpu::TextureFormat;

use super::{Device, discard};
use crate::render::{Capture, DrawList, Gpu, RenderError, Renderer, Tile, Typesetter};

/// With this many in a row, it is the drawing that brings the driver down.
pub const MAX_DEVICE_LOSSES: usize = 3;
/// Before each further search for a device. A card is missing for a few seconds while its driver is reset.
const RETRY_DELAYS_MS: [u64; 4] = [250, 500, 1000, 2000];

pub struct DesktopRenderer {
    renderer: Renderer,
    device: Device,
}

impl DesktopRenderer {
    pub fn new(device: Device, format: TextureFormat) -> Self {
        Self { renderer: Renderer::new(device.gpu.clone(), format), device }
    }

    pub fn without_window() -> Result<Self, RenderError> {
        Ok(Self::new(Device::without_window()?, TextureFormat::Rgba8Unorm))
    }

    pub fn device(&self) -> &Device {
        &self.device
    }

    pub fn gpu(&self) -> &Gpu {
        &self.device.gpu
    }

    pub fn format(&self) -> TextureFormat {
        self.renderer.format()
    }

    pub fn is_catching_up(&self) -> bool {
        self.renderer.is_catching_up()
    }

    /// Lends the renderer out, under [`Device::guard`].
    pub fn run<T>(
        &mut self,
        work: impl FnOnce(&mut Renderer) -> Result<T, RenderError>,
    ) -> Result<T, RenderError> {
        self.device.guard(|| work(&mut self.renderer))
    }

    /// Blocks until the picture has been read back.
    pub fn wait_for(&self, capture: &Capture) -> Result<RgbImage, RenderError> {
        self.device.guard(|| {
            self.device.wait()?;
            capture.poll(self.gpu())?.ok_or(RenderError::failed("it did not return the picture"))
        })
    }

    /// Draws the whole list, and waits for the pixels.
    pub fn capture(
        &mut self,
        list: &mut DrawList,
        typesetter: &mut Typesetter,
    ) -> Result<RgbImage, RenderError> {
        self.capture_tile(list, Tile::whole(&list.projection), typesetter)
    }

    /// For a picture of any size. `take` is given it in strips, from the top down. If the device is
    /// lost, the picture is finished on a new one.
    pub fn capture_strips<E: From<RenderError>>(
        mut self,
        list: &mut DrawList,
        typesetter: &mut Typesetter,
        tile_px: UVec2,
        mut take: impl FnMut(RgbImage) -> Result<(), E>,
    ) -> Result<(), E> {
        for row in
            Tile::rows(&list.projection, tile_px.min(UVec2::splat(self.gpu().max_texture_side())))
        {
            let mut strip = RgbImage::new(list.projection.size_px.x, row[0].size_px.y);
            for tile in row {
                let pixels;
                (self, pixels) = self.capture_tile_on_any_device(list, tile, typesetter)?;
                image::imageops::replace(&mut strip, &pixels, tile.origin_px.x.into(), 0);
            }
            take(strip)?;
        }
        Ok(())
    }

    /// `find` gives a device and the target's format. It is called once the old device is released,
    /// since Direct3D 12 would otherwise hand that back.
    pub fn on_new_device(
        mut self,
        mut find: impl FnMut() -> Result<(Device, TextureFormat), RenderError>,
    ) -> Result<Self, RenderError> {
        let had_card = !self.gpu().is_software();
        let ui_textures = std::mem::take(self.renderer.ui_textures());
        discard(self);
        let mut found = find();
        for delay_ms in RETRY_DELAYS_MS {
            if found.as_ref().is_ok_and(|(device, _)| !(had_card && device.gpu.is_software())) {
                break;
            }
            std::thread::sleep(Duration::from_millis(delay_ms));
            found = find();
        }
        let (device, format) = found.map_err(|error| RenderError::NotRecovered(Box::new(error)))?;
        let mut next = Self::new(device, format);
        *next.renderer.ui_textures() = ui_textures;
        Ok(next)
    }

    fn capture_tile(
        &mut self,
        list: &mut DrawList,
        tile: Tile,
        typesetter: &mut Typesetter,
    ) -> Result<RgbImage, RenderError> {
        let capture = self.run(|renderer| renderer.capture(list, tile, typesetter))?;
        let picture = self.wait_for(&capture);
        discard(capture);
        picture
    }

    fn capture_tile_on_any_device(
        mut self,
        list: &mut DrawList,
        tile: Tile,
        typesetter: &mut Typesetter,
    ) -> Result<(Self, RgbImage), RenderError> {
        let (format, mut losses) = (self.format(), 1..MAX_DEVICE_LOSSES);
        loop {
            match self.capture_tile(list, tile, typesetter) {
                Ok(pixels) => return Ok((self, pixels)),
                Err(RenderError::Lost(_)) if losses.next().is_some() => {
                    self = self.on_new_device(|| Ok((Device::without_window()?, format)))?;
                }
                Err(error) => {
                    discard(self);
                    return Err(error);
                }
            }
        }
    }
}
