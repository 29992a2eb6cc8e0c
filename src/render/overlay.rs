//! The panels, from egui's meshes. Its own renderer would do, but a software driver runs every branch of
//! that one's shader, which made the panels a quarter of a frame.

use std::collections::HashMap;
use std::ops::Range;

use egui::epaint::{ImageDelta, Primitive, Vertex};
use egui::{ImageData, Rect, TextureId, TextureOptions};
use glam::{UVec2, Vec2};
use wgpu::{BufferUsages, TextureUsages};

use super::pipeline::{self, SAMPLER, TEXTURE};
use super::shaders::Shader;
use super::{Gpu, Overlay, Tile};

pub(super) struct OverlayPass {
    pipeline: wgpu::RenderPipeline,
    layout: wgpu::BindGroupLayout,
    sampler: wgpu::Sampler,
    textures: HashMap<TextureId, (wgpu::Texture, wgpu::BindGroup)>,
}

/// One mesh's share of the frame's indices.
struct Part {
    indices: Range<u32>,
    texture: TextureId,
    clip_pt: Rect,
}

impl OverlayPass {
    pub fn new(
        device: &wgpu::Device,
        frame: &wgpu::BindGroupLayout,
        format: wgpu::TextureFormat,
    ) -> Self {
        let layout = pipeline::layout(device, "overlay", &[TEXTURE, SAMPLER]);
        let attributes = wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x2, 2 => Unorm8x4];
        Self {
            pipeline: pipeline::flat(
                device,
                Shader::Overlay,
                &[frame, &layout],
                pipeline::vertices::<Vertex>(wgpu::VertexStepMode::Vertex, &attributes),
                pipeline::blended(format),
                wgpu::PrimitiveTopology::TriangleList,
            ),
            sampler: device.create_sampler(&pipeline::bilinear()),
            layout,
            textures: HashMap::new(),
        }
    }

    /// Uses up the overlay's texture changes.
    pub fn draw(
        &mut self,
        gpu: &Gpu,
        pass: &mut wgpu::RenderPass<'_>,
        overlay: &mut Overlay,
        tile: Tile,
    ) {
        for (id, changes) in overlay.textures.set.drain() {
            changes.iter().for_each(|change| self.change_texture(gpu, id, change));
        }
        let (vertices, indices, parts) = joined(overlay);
        if !indices.is_empty() {
            let vertices = pipeline::filled(gpu, &vertices, BufferUsages::VERTEX);
            let indices = pipeline::filled(gpu, &indices, BufferUsages::INDEX);
            pass.set_pipeline(&self.pipeline);
            pass.set_vertex_buffer(0, vertices.slice(..));
            pass.set_index_buffer(indices.slice(..), wgpu::IndexFormat::Uint32);
            for Part { indices, texture, clip_pt } in parts {
                let Some((_, group)) = self.textures.get(&texture) else { continue };
                if tile.scissor(pass, [clip_pt.min, clip_pt.max].map(|pt| Vec2::new(pt.x, pt.y))) {
                    pass.set_bind_group(1, group, &[]);
                    pass.draw_indexed(indices, 0, 0..1);
                }
            }
        }
        for id in overlay.textures.free.drain() {
            self.textures.remove(&id);
        }
    }

    fn change_texture(&mut self, gpu: &Gpu, id: TextureId, change: &ImageDelta) {
        debug_assert_eq!(change.options, TextureOptions::LINEAR, "there is one sampler");
        let ImageData::Color(image) = &change.image;
        let size = UVec2::from(image.resolution().map(|side| side as u32));
        let usage = TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST;
        let descriptor =
            pipeline::texture_descriptor("overlay", size, wgpu::TextureFormat::Rgba8Unorm, usage);
        if change.is_whole() {
            let texture = gpu.device.create_texture(&descriptor);
            let view = texture.create_view(&Default::default());
            let resources = [
                wgpu::BindingResource::TextureView(&view),
                wgpu::BindingResource::Sampler(&self.sampler),
            ];
            let group = pipeline::group(&gpu.device, &self.layout, resources);
            self.textures.insert(id, (texture, group));
        }
        let Some((texture, _)) = self.textures.get(&id) else { return };
        let [x, y] = change.pos.unwrap_or_default().map(|place| place as u32);
        let origin = wgpu::Origin3d { x, y, z: 0 };
        gpu.queue.write_texture(
            wgpu::TexelCopyTextureInfo { origin, ..texture.as_image_copy() },
            image.as_raw(),
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * size.x), ..Default::default() },
            descriptor.size,
        );
    }
}

fn joined(overlay: &Overlay) -> (Vec<Vertex>, Vec<u32>, Vec<Part>) {
    let (mut vertices, mut indices, mut parts) = (Vec::new(), Vec::new(), Vec::new());
    for clipped in &overlay.primitives {
        let Primitive::Mesh(mesh) = &clipped.primitive else { continue };
        let first = indices.len() as u32;
        indices.extend(mesh.indices.iter().map(|index| index + vertices.len() as u32));
        vertices.extend(&mesh.vertices);
        parts.push(Part {
            indices: first..indices.len() as u32,
            texture: mesh.texture_id,
            clip_pt: clipped.clip_rect,
        });
    }
    (vertices, indices, parts)
}
