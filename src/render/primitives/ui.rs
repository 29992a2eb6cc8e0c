//! The panels, from egui's meshes. Its own renderer would do, but a software driver runs every branch of
//! that one's shader, which made the panels a quarter of a frame.

use std::sync::Arc;

use egui::epaint::{self, ImageDelta, Vertex};
use egui::{ColorImage, ImageData, TextureId, TextureOptions, TexturesDelta};
use glam::{UVec2, Vec2};
use rustc_hash::FxHashMap;
use wgpu::BindingResource::{Sampler, TextureView};

use crate::render::gpu::{
    Pass, Pipeline, SAMPLER, Setup, Slice, TEXTURE, bilinear, shader, vertices,
};
use crate::render::primitive::{DrawData, Frame, Primitive};
use crate::render::tile::Scissor;
use crate::render::{RenderError, Shader};

/// What egui painted.
#[derive(Clone, Default)]
pub struct UiMeshes {
    pub primitives: Vec<egui::ClippedPrimitive>,
    pub textures: egui::TexturesDelta,
}

/// egui panics at changes that were never uploaded, but a picture may fail before it is drawn.
impl Drop for UiMeshes {
    fn drop(&mut self) {
        self.textures.clear();
    }
}

impl DrawData for UiMeshes {
    fn is_empty(&self) -> bool {
        self.primitives.is_empty()
    }
}

/// A copy on the CPU of each of egui's textures. egui sends only changes, and each only once, so
/// without these a new device would have nothing to upload.
#[derive(Default)]
pub struct UiTextures {
    images: FxHashMap<TextureId, UiImage>,
    /// Those that the last frame was the last to use.
    freed: Vec<TextureId>,
}

struct UiImage {
    pixels: Arc<ColorImage>,
    /// The key of its texture in the cache. Unlike `pixels`, it keeps its address through a change.
    identity: Arc<()>,
    /// The corners of what has changed since the last upload.
    dirty: Option<[UVec2; 2]>,
}

impl UiTextures {
    pub(in crate::render) fn apply(&mut self, mut delta: TexturesDelta) {
        for id in self.freed.drain(..) {
            self.images.remove(&id);
        }
        self.freed.extend(delta.free.drain());
        for (id, changes) in delta.set.drain() {
            changes.into_iter().for_each(|change| self.apply_one(id, change));
        }
    }

    fn apply_one(&mut self, id: TextureId, change: ImageDelta) {
        debug_assert_eq!(change.options, TextureOptions::LINEAR, "there is one sampler");
        let ImageData::Color(pixels) = change.image;
        match (change.pos, self.images.get_mut(&id)) {
            (None, _) => {
                self.images.insert(id, UiImage { pixels, identity: Arc::new(()), dirty: None });
            }
            (Some(corner), Some(image)) => image.paste(corner, &pixels),
            (Some(_), None) => {}
        }
    }
}

impl UiImage {
    fn paste(&mut self, corner @ [left, top]: [usize; 2], patch: &ColorImage) {
        if patch.pixels().is_empty() {
            return;
        }
        let ([width, _], [patch_width, _]) = (self.pixels.resolution(), patch.resolution());
        let rows = Arc::make_mut(&mut self.pixels).pixels_mut().chunks_mut(width).skip(top);
        for (row, patch_row) in rows.zip(patch.pixels().chunks(patch_width)) {
            row[left..][..patch_width].copy_from_slice(patch_row);
        }
        let (min, max) = (texels(corner), texels(corner) + texels(patch.resolution()));
        let [dirty_min, dirty_max] = self.dirty.unwrap_or([min, max]);
        self.dirty = Some([dirty_min.min(min), dirty_max.max(max)]);
    }
}

fn texels(pair: [usize; 2]) -> UVec2 {
    UVec2::from(pair.map(|texels| texels as u32))
}

pub struct UiPrimitive {
    pipeline: wgpu::RenderPipeline,
    layout: wgpu::BindGroupLayout,
    sampler: wgpu::Sampler,
}

pub struct UiDraw {
    vertices: Slice,
    indices: Slice,
    texture: wgpu::BindGroup,
    scissor: Scissor,
}

struct UiTexture {
    texture: wgpu::Texture,
    group: wgpu::BindGroup,
}

impl Primitive for UiPrimitive {
    type Data = UiMeshes;
    type Batch = Vec<UiDraw>;
    const SHADERS: &[Shader] = &[shader!("ui")];

    fn new(setup: &Setup<'_>) -> Self {
        let layout = setup.layout(&[TEXTURE, SAMPLER]);
        let attributes = wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x2, 2 => Unorm8x4];
        let triangles = Pipeline {
            groups: &[&layout],
            buffers: &[vertices::<Vertex>(&attributes)],
            topology: wgpu::PrimitiveTopology::TriangleList,
            ..Default::default()
        };
        Self {
            pipeline: setup.render_pipeline(&Self::SHADERS[0], triangles),
            sampler: setup.gpu.device.create_sampler(&bilinear()),
            layout,
        }
    }

    /// The meshes are copied into the stream as they are, which costs no more than to compare them
    /// with the last frame's.
    fn prepare(
        &mut self,
        ui: &Self::Data,
        frame: &mut Frame<'_>,
    ) -> Result<Option<Self::Batch>, RenderError> {
        let draws = ui.primitives.iter().filter_map(|clipped| {
            let epaint::Primitive::Mesh(mesh) = &clipped.primitive else { return None };
            let corners = [clipped.clip_rect.min, clipped.clip_rect.max];
            let scissor = frame.tile.scissor(corners.map(|pt| Vec2::new(pt.x, pt.y)))?;
            let texture = self.texture(mesh.texture_id, frame)?;
            (!mesh.indices.is_empty()).then(|| UiDraw {
                vertices: frame.stream.slice(&mesh.vertices),
                indices: frame.stream.slice(&mesh.indices),
                texture,
                scissor,
            })
        });
        Ok(Some(draws.collect()))
    }

    fn draw(&self, draws: &Self::Batch, pass: &mut Pass<'_>) {
        pass.set_pipeline(&self.pipeline);
        for UiDraw { vertices, indices, texture, scissor } in draws {
            pass.set_scissor(*scissor);
            pass.set_bind_group(1, texture, &[]);
            pass.set_vertices(0, vertices);
            pass.set_indices(indices);
            pass.draw_indexed(0..indices.count, 0, 0..1);
        }
    }
}

impl UiPrimitive {
    /// Uploads whatever of the image the GPU lacks.
    fn texture(&self, id: TextureId, frame: &mut Frame<'_>) -> Option<wgpu::BindGroup> {
        let UiImage { pixels, identity, dirty } = frame.ui_textures.images.get_mut(&id)?;
        let (gpu, size) = (frame.gpu, texels(pixels.resolution()));
        let UiTexture { texture, group } = frame.cache.resident(identity, || {
            *dirty = Some([UVec2::ZERO, size]);
            let texture = gpu.picture("ui", size, 1);
            let view = texture.create_view(&Default::default());
            let group = gpu.bind_group(&self.layout, [TextureView(&view), Sampler(&self.sampler)]);
            UiTexture { texture, group }
        });
        if let Some([min, max]) = dirty.take() {
            let rows =
                &pixels.pixels()[(min.y * size.x + min.x) as usize..(max.y * size.x) as usize];
            gpu.write_picture(texture, 0, (min.extend(0), max - min), bytemuck::cast_slice(rows));
        }
        Some(group.clone())
    }
}
