//! Makes textures and fills them. Pictures are `Rgba8Unorm` even when they hold sRGB, which shaders
//! decode for themselves.

use glam::{UVec2, UVec3};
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
        self.write_chain(&texture, [0, 0], chain);
        texture.create_view(&Default::default())
    }

    /// Copies a rectangle into one level. `origin` ends with the layer, and `rgba` starts at the rectangle's
    /// first texel, in rows as long as the level's.
    pub(in crate::render) fn write_picture(
        &self,
        texture: &wgpu::Texture,
        mip_level: u32,
        (UVec3 { x, y, z }, size): (UVec3, UVec2),
        rgba: &[u8],
    ) {
        let origin = wgpu::Origin3d { x, y, z };
        let bytes_per_row = Some(TEXEL_BYTES * (texture.width() >> mip_level).max(1));
        self.queue.write_texture(
            wgpu::TexelCopyTextureInfo { mip_level, origin, ..texture.as_image_copy() },
            rgba,
            wgpu::TexelCopyBufferLayout { bytes_per_row, ..Default::default() },
            extent(size),
        );
    }

    /// Copies a band of rows into each level that the texture has. `top` is a row of the largest.
    pub(in crate::render) fn write_chain(
        &self,
        texture: &wgpu::Texture,
        [top, layer]: [u32; 2],
        chain: &MipChain,
    ) {
        for (mip_level, level) in (0..texture.mip_level_count()).zip(chain.levels()) {
            let region = (UVec3::new(0, top >> mip_level, layer), level.dimensions().into());
            self.write_picture(texture, mip_level, region, level);
        }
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
        for (layer, face) in (0..).zip(faces) {
            self.write_chain(&texture, [0, layer], face);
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
