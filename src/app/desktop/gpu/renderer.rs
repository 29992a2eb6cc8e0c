//! A renderer with the device that it draws on. It can wait for pixels, and outlive its device, which
//! is lost when a driver is reset or a laptop wakes.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use glam::UVec2;
use image::RgbImage;
use wgpu::TextureFormat;

use super::compiler::Compiler;
use super::{Device, discard};
use crate::app::desktop::memory;
use crate::render::{Capture, DrawList, Gpu, Mosaic, RenderError, Renderer, Tile, Typesetter};

/// With this many in a row, it is the drawing that brings the driver down.
pub const MAX_DEVICE_LOSSES: usize = 3;
/// Before each further search for a device. A card is missing for a few seconds while its driver is reset.
const RETRY_DELAYS_MS: [u64; 4] = [250, 500, 1000, 2000];
/// A 4K film's frame is one tile, and so needs no preview.
const FRAME_TILE_PX: UVec2 = UVec2::new(4096, 2304);

pub struct DesktopRenderer {
    compiler: Compiler,
    renderer: Renderer,
    device: Device,
    /// Whether it holds the exposure of a picture that is drawn in tiles.
    has_previewed: bool,
    /// When freed memory was last given back.
    collected: Instant,
}

impl DesktopRenderer {
    pub fn new(device: Device, format: TextureFormat) -> Self {
        let renderer = Renderer::new(device.gpu.clone(), format);
        let (compiler, collected) = (Compiler::default(), Instant::now());
        Self { compiler, renderer, device, has_previewed: false, collected }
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

    pub fn has_kept_sky(&self) -> bool {
        self.renderer.has_kept_sky()
    }

    /// Lends the renderer out, under [`Device::guard`].
    pub fn run<T>(
        &mut self,
        work: impl FnOnce(&mut Renderer) -> Result<T, RenderError>,
    ) -> Result<T, RenderError> {
        self.device.guard(|| work(&mut self.renderer))
    }

    /// One of a window's frames.
    pub fn draw(
        &mut self,
        list: &mut DrawList,
        typesetter: &mut Typesetter,
        target: &wgpu::TextureView,
    ) -> Result<(), RenderError> {
        memory::collect(&mut self.collected);
        self.run(|renderer| renderer.draw(list, typesetter, target))?;
        self.compiler.anticipate(list, &self.renderer);
        Ok(())
    }

    /// Blocks until a zoom's shaders are compiled, which the first frames set going.
    pub fn wait_for_shaders(&mut self) {
        self.compiler.wait_for_zoom();
    }

    /// Blocks until the picture has been read back.
    pub fn wait_for(&self, capture: &Capture) -> Result<RgbImage, RenderError> {
        self.device.guard(|| {
            self.device.wait()?;
            capture.poll(self.gpu())?.ok_or(RenderError::failed("it did not return the picture"))
        })
    }

    /// How many far stars were in view in the last frame.
    pub fn count_stars(&mut self) -> Result<u64, RenderError> {
        let count = self.run(|renderer| Ok(renderer.count_stars()))?;
        self.device.guard(|| {
            self.device.wait()?;
            count.poll(self.gpu())?.ok_or(RenderError::failed("it did not return the count"))
        })
    }

    /// Draws the whole list at its last detail, and waits for the pixels.
    pub fn capture(
        &mut self,
        list: &mut DrawList,
        typesetter: &mut Typesetter,
    ) -> Result<RgbImage, RenderError> {
        let tile = Tile::whole(&list.projection);
        self.capture_tile(list, tile, typesetter, &mut |_| ControlFlow::Continue(()))
    }

    /// For a picture of any size. `take` is given it in strips, from the top down, and `progress` the share
    /// done. If the device is lost, the picture is finished on a new one. Returns the far stars in view.
    pub fn capture_strips<E: From<RenderError>>(
        self,
        list: &mut DrawList,
        typesetter: &mut Typesetter,
        tile_px: UVec2,
        progress: impl FnMut(f64) -> ControlFlow<()>,
        take: impl FnMut(RgbImage) -> Result<(), E>,
    ) -> Result<u64, E> {
        self.strips(list, typesetter, tile_px, progress, take).map(|(_, stars)| stars)
    }

    /// The same for one of many pictures, which is returned whole, with the renderer for the next.
    pub fn capture_frame(
        mut self,
        list: &mut DrawList,
        typesetter: &mut Typesetter,
        progress: impl FnMut(f64) -> ControlFlow<()>,
    ) -> Result<(Self, RgbImage), RenderError> {
        self.renderer.hold_exposure(false);
        self.has_previewed = false;
        let (size_px, mut pixels) = (list.projection.size_px, Vec::new());
        let take = |strip: RgbImage| {
            match pixels.is_empty() {
                true => pixels = strip.into_raw(),
                false => pixels.extend(strip.into_raw()),
            }
            Ok::<_, RenderError>(())
        };
        (self, _) = self.strips(list, typesetter, FRAME_TILE_PX, progress, take)?;
        Ok((self, RgbImage::from_raw(size_px.x, size_px.y, pixels).expect("the strips fill it")))
    }

    fn strips<E: From<RenderError>>(
        mut self,
        list: &mut DrawList,
        typesetter: &mut Typesetter,
        tile_px: UVec2,
        mut progress: impl FnMut(f64) -> ControlFlow<()>,
        mut take: impl FnMut(RgbImage) -> Result<(), E>,
    ) -> Result<(Self, u64), E> {
        let (mut mosaic, mut stars) = (Mosaic::new(&list.projection, tile_px, self.gpu()), 0);
        while let Some(tile) = mosaic.next_tile() {
            let mut progress = |share| progress(mosaic.share_done(share));
            let draw = |renderer: &mut Self| {
                let pixels = renderer.capture_tile(list, tile, typesetter, &mut progress)?;
                Ok((pixels, renderer.count_stars()?))
            };
            let (pixels, count);
            (self, (pixels, count)) = self.on_any_device(draw)?;
            // Under a lens, every tile has the whole picture's sky.
            stars = if list.black_hole.is_some() { count } else { stars + count };
            mosaic.add(pixels).map(&mut take).transpose()?;
        }
        Ok((self, stars))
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
        progress: &mut dyn FnMut(f64) -> ControlFlow<()>,
    ) -> Result<RgbImage, RenderError> {
        if tile != Tile::whole(&list.projection) && !self.has_previewed {
            self.capture(&mut list.preview(), typesetter)?;
            self.renderer.hold_exposure(true);
            self.has_previewed = true;
        }
        if !list.is_draft {
            self.refine(list, tile, typesetter, progress)?;
        }
        let capture = self.run(|renderer| renderer.capture(list, tile, typesetter))?;
        let picture = self.wait_for(&capture);
        discard(capture);
        picture
    }

    /// Until the tile's sky has its last detail.
    fn refine(
        &mut self,
        list: &DrawList,
        tile: Tile,
        typesetter: &mut Typesetter,
        progress: &mut dyn FnMut(f64) -> ControlFlow<()>,
    ) -> Result<(), RenderError> {
        let (device, mut submitted) = (self.device.clone(), None);
        loop {
            let share = self.run(|renderer| Ok(renderer.refine(list, tile, typesetter)))?;
            // The GPU works on one slice while the next is made.
            device.guard(|| device.wait_for_slice(&mut submitted))?;
            if progress(share.unwrap_or(1.0)).is_break() {
                return Err(RenderError::Cancelled);
            } else if share.is_none() {
                return Ok(());
            }
        }
    }

    fn on_any_device<T>(
        mut self,
        mut work: impl FnMut(&mut Self) -> Result<T, RenderError>,
    ) -> Result<(Self, T), RenderError> {
        let (format, mut losses) = (self.format(), 1..MAX_DEVICE_LOSSES);
        loop {
            match work(&mut self) {
                Ok(value) => return Ok((self, value)),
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
