//! A near world's ground, as the patches that a quadtree has chosen. Each is the same grid, with
//! vertices and maps of its own.

use std::sync::Arc;

use bytemuck::NoUninit;
use glam::{Vec2, Vec3};
use image::{Rgba, RgbaImage, imageops};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;
use wgpu::BindingResource::{Sampler, TextureView};

use super::NEAR_KM;
use super::grid::Grid;
use crate::render::gpu::{
    Pass, Pipeline, SAMPLER, Setup, Slice, TEXTURE, bilinear, instances, shader, vertices,
};
use crate::render::primitive::Frame;
use crate::render::{GlobeMaps, Gpu, MipChain, Shader};

/// Along each side of a patch.
pub const PATCH_QUADS: usize = 12;
pub const PATCH_TEXELS: u32 = 64;
/// With a ring outside them for the skirt, which hides any crack beside a coarser neighbour.
pub const PATCH_SIDE_VERTICES: usize = PATCH_QUADS + 3;
/// The period of the detail map's noise.
const DETAIL_TEXELS: u32 = 64;

pub(super) const SHADER: Shader =
    shader!("terrain", NEAR_KM: F32 = NEAR_KM, PATCH_TEXELS: U32 = PATCH_TEXELS);

/// A square of ground, in its world's own axes.
pub struct Patch {
    /// In rows, anticlockwise from above.
    pub vertices: Vec<PatchVertex>,
    pub maps: GlobeMaps,
}

#[repr(C)]
#[derive(Clone, Copy, NoUninit)]
pub struct PatchVertex {
    /// From the patch's origin.
    pub position: Vec3,
    /// The geomorph's offset: from here to the parent patch's surface.
    pub morph_offset: Vec3,
    /// From 0 to 1 across the patch.
    pub uv: Vec2,
}

#[derive(Clone)]
pub struct PlacedPatch {
    pub patch: Arc<Patch>,
    pub instance: PatchInstance,
}

#[repr(C)]
#[derive(Clone, Copy, NoUninit)]
pub struct PatchInstance {
    pub origin: Vec3,
    /// The tangent: the direction of the maps' first axis.
    pub tangent: Vec3,
    /// The distance at which the geomorph is complete, and the parent patch takes over.
    pub morph_distance: f32,
    /// The strength of the detail map.
    pub detail_strength: f32,
}

pub(super) struct TerrainPipeline {
    opaque: wgpu::RenderPipeline,
    /// Blending is needed only while the terrain fades in over its globe.
    blended: wgpu::RenderPipeline,
    grid: Grid,
    /// The detail map and the samplers.
    shared: wgpu::BindGroup,
    maps_layout: wgpu::BindGroupLayout,
}

pub(super) struct TerrainBatch {
    instances: Slice,
    /// One for each instance.
    patches: Vec<PatchBuffers>,
    is_opaque: bool,
}

#[derive(Clone)]
struct PatchBuffers {
    vertices: wgpu::Buffer,
    maps: wgpu::BindGroup,
}

impl TerrainPipeline {
    pub fn new(setup: &Setup<'_>) -> Self {
        let (gpu, module) = (setup.gpu, setup.module(&SHADER));
        let shared_layout = setup.layout(&[TEXTURE, SAMPLER, SAMPLER]);
        let maps_layout = setup.layout(&[TEXTURE, TEXTURE]);
        let vertex = wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x2];
        let instance =
            wgpu::vertex_attr_array![3 => Float32x3, 4 => Float32x3, 5 => Float32, 6 => Float32];
        let blended = Pipeline {
            groups: &[&shared_layout, &maps_layout],
            buffers: &[vertices::<PatchVertex>(&vertex), instances::<PatchInstance>(&instance)],
            topology: wgpu::PrimitiveTopology::TriangleList,
            cull_mode: Some(wgpu::Face::Back),
            ..Default::default()
        };

        let [repeat, clamp] =
            [wgpu::AddressMode::Repeat, wgpu::AddressMode::ClampToEdge].map(|mode| {
                gpu.device.create_sampler(&wgpu::SamplerDescriptor {
                    address_mode_u: mode,
                    address_mode_v: mode,
                    ..bilinear()
                })
            });
        let detail_map = gpu.upload_picture("detail map", &detail_map());
        let shared = [TextureView(&detail_map), Sampler(&repeat), Sampler(&clamp)];
        let quads = PATCH_SIDE_VERTICES as u16 - 1;
        Self {
            opaque: setup.render_pipeline(&module, Pipeline { blend: None, ..blended }),
            blended: setup.render_pipeline(&module, blended),
            grid: Grid::new(gpu, quads, quads),
            shared: gpu.bind_group(&shared_layout, shared),
            maps_layout,
        }
    }

    pub fn prepare(
        &self,
        patches: &[PlacedPatch],
        opacity: f32,
        frame: &mut Frame<'_>,
    ) -> Option<TerrainBatch> {
        let resident = |PlacedPatch { patch, .. }: &PlacedPatch| {
            frame.cache.resident(patch, || self.upload(frame.gpu, patch)).clone()
        };
        (!patches.is_empty()).then(|| TerrainBatch {
            instances: frame.stream.collect(patches.iter().map(|placed| placed.instance)),
            patches: patches.iter().map(resident).collect(),
            is_opaque: opacity >= 1.0,
        })
    }

    /// The world's uniform must be set.
    pub fn draw(&self, batch: &TerrainBatch, pass: &mut Pass<'_>) {
        pass.set_pipeline(if batch.is_opaque { &self.opaque } else { &self.blended });
        pass.set_bind_group(1, &self.shared, &[]);
        pass.set_vertices(1, &batch.instances);
        let indices = self.grid.bind(pass);
        for (instance, PatchBuffers { vertices, maps }) in (0..).zip(&batch.patches) {
            pass.set_bind_group(2, maps, &[]);
            pass.set_vertex_buffer(0, vertices.slice(..));
            pass.draw_indexed(indices.clone(), 0, instance..instance + 1);
        }
    }

    fn upload(&self, gpu: &Gpu, Patch { vertices, maps }: &Patch) -> PatchBuffers {
        let views = [&maps.colour, &maps.material].map(|chain| gpu.upload_picture("patch", chain));
        PatchBuffers {
            vertices: gpu.static_buffer(vertices, wgpu::BufferUsages::VERTEX),
            maps: gpu.bind_group(&self.maps_layout, views.each_ref().map(TextureView)),
        }
    }
}

/// Blurred noise that tiles. Red and green repeat twice each way, and blue and alpha hold the same
/// noise at twice the size, as the parent patch shows it.
fn detail_map() -> MipChain {
    let mut generator = Pcg32::new(1, 1);
    let noise = RgbaImage::from_fn(DETAIL_TEXELS, DETAIL_TEXELS, |_, _| {
        Rgba(generator.next_u32().to_le_bytes())
    });
    let mut tiled = RgbaImage::new(4 * DETAIL_TEXELS, 4 * DETAIL_TEXELS);
    imageops::tile(&mut tiled, &noise);
    let (fine, side) = (imageops::blur(&tiled, 0.7), 2 * DETAIL_TEXELS);
    let coarse = imageops::resize(&fine, 4 * side, 4 * side, imageops::Triangle);
    MipChain::new(RgbaImage::from_fn(side, side, |x, y| {
        let (fine, coarse) =
            (fine[(x + DETAIL_TEXELS, y + DETAIL_TEXELS)], coarse[(x + side, y + side)]);
        Rgba([fine[0], fine[1], coarse[0], coarse[1]])
    }))
}
