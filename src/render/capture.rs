//! Drawing to memory instead of a window.

use glam::UVec2;
use image::RgbImage;
use wgpu::TextureUsages;

use super::{
    DrawList, Gpu, MOST_DEVICE_LOSSES, RenderError, Renderer, Tile, Typesetter, panics, pipeline,
};

const BYTES_PER_PIXEL: u32 = 4;

impl Renderer {
    pub fn without_window() -> Result<Self, RenderError> {
        Ok(Self::new(Gpu::without_window()?, wgpu::TextureFormat::Rgba8Unorm))
    }

    /// Draws as [`Renderer::draw`] does, and waits for the pixels.
    pub fn capture(
        &mut self,
        list: &mut DrawList,
        typesetter: &mut Typesetter,
    ) -> Result<RgbImage, RenderError> {
        self.capture_tile(list, Tile::whole(&list.lens), typesetter)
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
        let (whole, tile_px) =
            (Tile::whole(&list.lens), tile_px.min(UVec2::splat(self.gpu.max_texture_side())));
        for top in (0..whole.size_px.y).step_by(tile_px.y as usize) {
            let mut strip = RgbImage::new(whole.size_px.x, tile_px.y.min(whole.size_px.y - top));
            for left in (0..whole.size_px.x).step_by(tile_px.x as usize) {
                let origin_px = UVec2::new(left, top);
                let tile =
                    Tile { origin_px, size_px: tile_px.min(whole.size_px - origin_px), ..whole };
                let pixels;
                (self, pixels) = self.capture_tile_on_any_device(list, tile, typesetter)?;
                image::imageops::replace(&mut strip, &pixels, left.into(), 0);
            }
            take(strip)?;
        }
        Ok(())
    }

    pub(super) fn target(&self, size_px: UVec2) -> wgpu::Texture {
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC;
        self.gpu.device.create_texture(&pipeline::texture_descriptor(
            "capture",
            size_px,
            self.format,
            usage,
        ))
    }

    fn capture_tile_on_any_device(
        mut self,
        list: &mut DrawList,
        tile: Tile,
        typesetter: &mut Typesetter,
    ) -> Result<(Self, RgbImage), RenderError> {
        let (format, mut losses) = (self.format, 1..MOST_DEVICE_LOSSES);
        loop {
            match self.capture_tile(list, tile, typesetter) {
                Ok(pixels) => return Ok((self, pixels)),
                Err(RenderError::Lost(_)) if losses.next().is_some() => {
                    self = self.on_new_device(|| Ok((Gpu::without_window()?, format)))?;
                }
                Err(error) => {
                    panics::discard(self);
                    return Err(error);
                }
            }
        }
    }

    fn capture_tile(
        &mut self,
        list: &mut DrawList,
        tile: Tile,
        typesetter: &mut Typesetter,
    ) -> Result<RgbImage, RenderError> {
        self.gpu.clone().guard(|| {
            let texture = self.target(tile.size_px);
            let target = texture.create_view(&Default::default());
            self.draw_tile(list, tile, typesetter, &target, usize::MAX)?;
            read_back(&self.gpu, &texture)
        })
    }
}

fn read_back(gpu: &Gpu, texture: &wgpu::Texture) -> Result<RgbImage, RenderError> {
    let (width, height) = (texture.width(), texture.height());
    let row_bytes = (width * BYTES_PER_PIXEL).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
    let size = u64::from(row_bytes) * u64::from(height);
    let buffer = pipeline::buffer(&gpu.device, "capture", size, wgpu::BufferUsages::MAP_READ);

    let mut encoder = gpu.device.create_command_encoder(&Default::default());
    let layout =
        wgpu::TexelCopyBufferLayout { bytes_per_row: Some(row_bytes), ..Default::default() };
    let destination = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
    encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, texture.size());
    gpu.queue.submit([encoder.finish()]);
    // A failure to map shows as an error from `get_mapped_range`.
    buffer.map_async(wgpu::MapMode::Read, .., |_| {});
    gpu.wait()?;

    let bytes = buffer.get_mapped_range(..).map_err(RenderError::failed)?;
    let is_bgra = texture.format() == wgpu::TextureFormat::Bgra8Unorm;
    let channels = if is_bgra { [2, 1, 0] } else { [0, 1, 2] };
    Ok(RgbImage::from_fn(width, height, |x, y| {
        let pixel = y as usize * row_bytes as usize + (x * BYTES_PER_PIXEL) as usize;
        image::Rgb(channels.map(|channel| bytes[pixel + channel]))
    }))
}
