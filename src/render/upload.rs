//! A mip chain on its way to the GPU, the smallest level first. A large one in one go would stall a frame.

use wgpu::TextureUsages;

use super::{Gpu, MipChain, pipeline};

pub(super) struct Upload {
    texture: wgpu::Texture,
    levels_left: u32,
    /// Of the next level.
    rows_done: u32,
}

impl Upload {
    pub fn new(gpu: &Gpu, chain: &MipChain, label: &str, format: wgpu::TextureFormat) -> Self {
        let (levels_left, usage) =
            (chain.levels().len() as u32, TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST);
        let descriptor = wgpu::TextureDescriptor {
            mip_level_count: levels_left,
            ..pipeline::texture_descriptor(
                label,
                chain.levels()[0].dimensions().into(),
                format,
                usage,
            )
        };
        Self { texture: gpu.device.create_texture(&descriptor), levels_left, rows_done: 0 }
    }

    pub fn is_done(&self) -> bool {
        self.levels_left == 0
    }

    /// By about this many bytes, and at least a row.
    pub fn advance(&mut self, gpu: &Gpu, chain: &MipChain, mut bytes: usize) {
        while bytes > 0 && !self.is_done() {
            let (mip_level, level) =
                (self.levels_left - 1, &chain.levels()[self.levels_left as usize - 1]);
            let row_bytes = 4 * level.width() as usize;
            let rows = ((level.height() - self.rows_done) as usize).min(bytes.div_ceil(row_bytes));
            let origin = wgpu::Origin3d { y: self.rows_done, ..Default::default() };
            gpu.queue.write_texture(
                wgpu::TexelCopyTextureInfo { mip_level, origin, ..self.texture.as_image_copy() },
                &level.as_raw()[self.rows_done as usize * row_bytes..][..rows * row_bytes],
                wgpu::TexelCopyBufferLayout {
                    bytes_per_row: Some(row_bytes as u32),
                    ..Default::default()
                },
                wgpu::Extent3d {
                    width: level.width(),
                    height: rows as u32,
                    depth_or_array_layers: 1,
                },
            );
            bytes = bytes.saturating_sub(rows * row_bytes);
            self.rows_done = (self.rows_done + rows as u32) % level.height();
            self.levels_left -= u32::from(self.rows_done == 0);
        }
    }

    /// Of the largest level that has arrived.
    pub fn width(&self) -> u32 {
        self.texture.width() >> self.levels_left
    }

    /// The levels that have arrived.
    pub fn view(&self) -> wgpu::TextureView {
        self.texture.create_view(&wgpu::TextureViewDescriptor {
            base_mip_level: self.levels_left,
            ..Default::default()
        })
    }
}
