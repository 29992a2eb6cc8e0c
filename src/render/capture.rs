//! A picture on its way back from the GPU.

use glam::UVec2;
use image::RgbImage;

use super::gpu::Readback;
use super::{Gpu, RenderError};

const BYTES_PER_PIXEL: u32 = 4;

pub struct Capture {
    readback: Readback,
    size_px: UVec2,
    row_bytes: usize,
    is_bgra: bool,
}

impl Capture {
    pub(super) fn start(gpu: &Gpu, texture: &wgpu::Texture) -> Self {
        let size_px = UVec2::new(texture.width(), texture.height());
        let row_bytes =
            (size_px.x * BYTES_PER_PIXEL).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = Readback::new_buffer(gpu, u64::from(row_bytes) * u64::from(size_px.y));

        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let layout =
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(row_bytes), ..Default::default() };
        let destination = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
        encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, texture.size());
        let readback = Readback::after(&encoder, buffer);
        gpu.submit(encoder.finish());

        let is_bgra = texture.format() == wgpu::TextureFormat::Bgra8Unorm;
        Self { readback, size_px, row_bytes: row_bytes as usize, is_bgra }
    }

    /// The picture, if the GPU has finished it. It never waits, and gives the picture only once.
    pub fn poll(&self, gpu: &Gpu) -> Result<Option<RgbImage>, RenderError> {
        self.readback.poll(gpu, |bytes| {
            let mut picture = RgbImage::new(self.size_px.x, self.size_px.y);
            let rows = picture.chunks_exact_mut(3 * self.size_px.x as usize);
            for (row, source) in rows.zip(bytes.chunks(self.row_bytes)) {
                let sources = source.as_chunks::<{ BYTES_PER_PIXEL as usize }>().0;
                for (pixel, &[first, green, third, _]) in
                    row.as_chunks_mut().0.iter_mut().zip(sources)
                {
                    *pixel =
                        if self.is_bgra { [third, green, first] } else { [first, green, third] };
                }
            }
            picture
        })
    }
}
