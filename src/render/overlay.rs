//! The panels, from egui's meshes. Its own renderer would do, but a software driver runs every branch of
//! that one's shader, which made the panels a quarter of a frame.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use egui::epaint::{ImageDelta, Primitive, Vertex};
use egui::{ColorImage, ImageData, Rect, TextureId, TextureOptions, TexturesDelta};
use glam::{UVec2, Vec2};
use wgpu::{BufferUsages, TextureUsages};

use super::pipeline::{self, SAMPLER, TEXTURE};
use super::shaders::Shader;
use super::{Gpu, Overlay, Tile};

pub(super) type Images = HashMap<TextureId, Arc<ColorImage>>;

pub(super) struct OverlayPass {
    pipeline: wgpu::RenderPipeline,
    layout: wgpu::BindGroupLayout,
    sampler: wgpu::Sampler,
    textures: HashMap<TextureId, (wgpu::Texture, wgpu::BindGroup)>,
    /// A copy of each texture, for the next device if this one is lost.
    images: Images,
    /// Those that the last frame was the last to use.
    freed: Vec<TextureId>,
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
            images: Images::new(),
            freed: Vec::new(),
        }
    }

    pub fn take_images(&mut self) -> Images {
        self.forget_freed();
        std::mem::take(&mut self.images)
    }

    /// They are uploaded with the next frame.
    pub fn restore(&mut self, images: Images) {
        self.images = images;
    }

    pub fn upload(&mut self, gpu: &Gpu, mut delta: TexturesDelta) {
        self.forget_freed();
        self.freed.extend(delta.free.drain());
        let changes = std::mem::take(&mut delta.set);
        let changes = || changes.iter().flat_map(|(&id, all)| all.iter().map(move |one| (id, one)));
        // Every copy is changed before the first call to the GPU, which may fail.
        changes().for_each(|(id, change)| self.change_image(id, change));
        for (id, change) in changes() {
            if let Some((corner, (texture, _))) = change.pos.zip(self.textures.get(&id)) {
                let ImageData::Color(patch) = &change.image;
                write(gpu, texture, corner, patch);
            }
        }
        for (&id, image) in &self.images {
            self.textures
                .entry(id)
                .or_insert_with(|| new_texture(gpu, &self.layout, &self.sampler, image));
        }
    }

    pub fn draw(&self, gpu: &Gpu, pass: &mut wgpu::RenderPass<'_>, overlay: &Overlay, tile: Tile) {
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
    }

    fn change_image(&mut self, id: TextureId, change: &ImageDelta) {
        debug_assert_eq!(change.options, TextureOptions::LINEAR, "there is one sampler");
        let ImageData::Color(patch) = &change.image;
        let Some([left, top]) = change.pos else {
            self.images.insert(id, Arc::clone(patch));
            self.textures.remove(&id);
            return;
        };
        let Some(image) = self.images.get_mut(&id).map(Arc::make_mut) else { return };
        let ([width, _], [patch_width, _]) = (image.resolution(), patch.resolution());
        let rows = image.pixels_mut().chunks_mut(width).skip(top);
        for (row, patch_row) in rows.zip(patch.pixels().chunks(patch_width.max(1))) {
            row[left..][..patch_width].copy_from_slice(patch_row);
        }
    }

    fn forget_freed(&mut self) {
        for id in self.freed.drain(..) {
            self.images.remove(&id);
            self.textures.remove(&id);
        }
    }
}

fn new_texture(
    gpu: &Gpu,
    layout: &wgpu::BindGroupLayout,
    sampler: &wgpu::Sampler,
    image: &ColorImage,
) -> (wgpu::Texture, wgpu::BindGroup) {
    let size = UVec2::from(image.resolution().map(|side| side as u32));
    let usage = TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST;
    let descriptor =
        pipeline::texture_descriptor("overlay", size, wgpu::TextureFormat::Rgba8Unorm, usage);
    let texture = gpu.device.create_texture(&descriptor);
    write(gpu, &texture, [0, 0], image);
    let view = texture.create_view(&Default::default());
    let resources =
        [wgpu::BindingResource::TextureView(&view), wgpu::BindingResource::Sampler(sampler)];
    (texture, pipeline::group(&gpu.device, layout, resources))
}

fn write(gpu: &Gpu, texture: &wgpu::Texture, corner: [usize; 2], image: &ColorImage) {
    let [[x, y], [width, height]] =
        [corner, image.resolution()].map(|pair| pair.map(|texels| texels as u32));
    let origin = wgpu::Origin3d { x, y, z: 0 };
    gpu.queue.write_texture(
        wgpu::TexelCopyTextureInfo { origin, ..texture.as_image_copy() },
        image.as_raw(),
        wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * width), ..Default::default() },
        wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
    );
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
