//! Makes textures and fills them. Pictures are `Rgba8Unorm` even when they hold sRGB, which shaders
//! decode for themselves.

use glam::{UVec2, UVec3};
use image::RgbaImage;
use wgpu::util::DeviceExt;
use wgpu::{TextureFormat, TextureUsages};

use super::Gpu;
use crate::render::MipChain;

const TEXEL_BYTES: u32 = 4;

impl Gpu {
    /// A texture to draw to, with whatever other uses it has.
    pub fn render_target(
        &self,
        label: &str,
        size: UVec2,
        format: TextureFormat,
        also: TextureUsages,
    ) -> wgpu::TextureView {
        let usage = TextureUsages::RENDER_ATTACHMENT | also;
        self.texture(label, size, 1, format, usage).create_view(&Default::default())
    }

    /// A texture for a compute shader to write, and others to sample.
    pub fn storage_target(
        &self,
        label: &str,
        size: UVec2,
        format: TextureFormat,
    ) -> wgpu::TextureView {
        let usage = TextureUsages::STORAGE_BINDING | TextureUsages::TEXTURE_BINDING;
        self.texture(label, size, 1, format, usage).create_view(&Default::default())
    }

    /// A texture for the CPU to write and shaders to sample.
    pub(in crate::render) fn picture(
        &self,
        label: &str,
        size: UVec2,
        levels: u32,
    ) -> wgpu::Texture {
        let usage = TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST;
        self.texture(label, size, levels, TextureFormat::Rgba8Unorm, usage)
    }

    pub fn upload_picture(&self, label: &str, chain: &MipChain) -> wgpu::TextureView {
        let levels = chain.levels();
        let texture = self.picture(label, levels[0].dimensions().into(), levels.len() as u32);
        for (mip_level, level) in (0..).zip(levels) {
            self.write_rows(&texture, mip_level, [0, 0], level);
        }
        texture.create_view(&Default::default())
    }

    /// Copies whole rows into one level, from a row of a layer down.
    pub(in crate::render) fn write_rows(
        &self,
        texture: &wgpu::Texture,
        mip_level: u32,
        [y, z]: [u32; 2],
        rows: &RgbaImage,
    ) {
        let (origin, bytes_per_row) =
            (wgpu::Origin3d { x: 0, y, z }, Some(TEXEL_BYTES * rows.width()));
        self.queue.write_texture(
            wgpu::TexelCopyTextureInfo { mip_level, origin, ..texture.as_image_copy() },
            rows,
            wgpu::TexelCopyBufferLayout { bytes_per_row, ..Default::default() },
            extent(rows.dimensions().into()),
        );
    }

    /// The faces are in WebGPU's order, and alike in size.
    pub(in crate::render) fn upload_cube(
        &self,
        label: &str,
        faces: &[MipChain; 6],
    ) -> wgpu::TextureView {
        let descriptor = wgpu::TextureDescriptor {
            label: Some(label),
            size: wgpu::Extent3d {
                depth_or_array_layers: 6,
                ..extent(UVec2::splat(faces[0].width()))
            },
            mip_level_count: faces[0].levels().len() as u32,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: TextureFormat::Rgba8Unorm,
            usage: TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST,
            view_formats: &[],
        };
        let texture = self.device.create_texture(&descriptor);
        for (z, face) in (0..).zip(faces) {
            for (mip_level, level) in (0..).zip(face.levels()) {
                self.write_rows(&texture, mip_level, [0, z], level);
            }
        }
        let dimension = Some(wgpu::TextureViewDimension::Cube);
        texture.create_view(&wgpu::TextureViewDescriptor { dimension, ..Default::default() })
    }

    /// A texture that never changes, from its size, its count of mip levels and their bytes. It is 3D if
    /// it has any depth.
    pub(in crate::render) fn static_texture(
        &self,
        label: &str,
        (size, mip_level_count): (UVec3, u32),
        format: TextureFormat,
        bytes: &[u8],
    ) -> wgpu::TextureView {
        use wgpu::TextureDimension::{D2, D3};
        let descriptor = wgpu::TextureDescriptor {
            label: Some(label),
            size: wgpu::Extent3d { depth_or_array_layers: size.z, ..extent(size.truncate()) },
            mip_level_count,
            sample_count: 1,
            dimension: if size.z > 1 { D3 } else { D2 },
            format,
            usage: TextureUsages::TEXTURE_BINDING,
            view_formats: &[],
        };
        let texture = self.device.create_texture_with_data(
            &self.queue,
            &descriptor,
            Default::default(),
            bytes,
        );
        texture.create_view(&Default::default())
    }

    /// Copies the texels from `min` up to `max` of one level. `rgba` is the whole of that level.
    pub(in crate::render) fn write_picture(
        &self,
        texture: &wgpu::Texture,
        mip_level: u32,
        rgba: &[u8],
        [min, max]: [UVec2; 2],
    ) {
        let row_bytes = TEXEL_BYTES * (texture.width() >> mip_level).max(1);
        let start = min.y as usize * row_bytes as usize + (min.x * TEXEL_BYTES) as usize;
        let origin = wgpu::Origin3d { x: min.x, y: min.y, z: 0 };
        self.queue.write_texture(
            wgpu::TexelCopyTextureInfo { mip_level, origin, ..texture.as_image_copy() },
            &rgba[start..max.y as usize * row_bytes as usize],
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(row_bytes), ..Default::default() },
            extent(max - min),
        );
    }

    fn texture(
        &self,
        label: &str,
        size: UVec2,
        mip_level_count: u32,
        format: TextureFormat,
        usage: TextureUsages,
    ) -> wgpu::Texture {
        self.device.create_texture(&wgpu::TextureDescriptor {
            label: Some(label),
            size: extent(size),
            mip_level_count,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage,
            view_formats: &[],
        })
    }
}

fn extent(size: UVec2) -> wgpu::Extent3d {
    wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 }
}
