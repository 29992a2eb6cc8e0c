//! A near world's ground, as the patches that a quadtree has chosen. Each is a grid, with vertices and
//! maps of its own.

use std::sync::Arc;

use bytemuck::NoUninit;
use glam::{Affine3A, Mat3A, UVec2, Vec2, Vec3};
use wgpu::BindingResource::{Sampler, TextureView};

use super::culling::Bounds;
use super::detail_map::detail_map;
use super::grid::Grid;
use super::world::{Layouts, NearWorld};
use crate::render::gpu::{
    Pass, Pipeline, SAMPLER, Setup, Slice, TEXTURE, bilinear, instances, vertices,
};
use crate::render::primitive::Frame;
use crate::render::primitives::cascades::CascadesUniform;
use crate::render::primitives::planet::planet_shader;
use crate::render::{Frustum, Phase, Remade, Shader, SurfaceMaps};

/// For a software driver. Larger passes are slower there, as well as taking more memory.
const QUADS_PER_PASS: usize = 5000;

/// A draft has only the effects that its view needs, since a software driver pays for a branch that is
/// never taken.
#[derive(Clone, Copy)]
pub(super) enum Variant {
    Plain,
    Shadowed,
    AboveClouds,
    InOrbit,
    Fine,
}

#[derive(Clone, Copy)]
enum Role {
    Opaque,
    /// Over its globe.
    FadingIn,
    Caster,
}

macro_rules! variant {
    (shadows: $shadows:expr, clouds: $clouds:expr, deck: $deck:expr, fine: $fine:expr) => {
        planet_shader!(
            "terrain",
            HAS_SHADOWS: Bool = $shadows,
            HAS_CLOUDS: Bool = $clouds,
            HAS_DECK: Bool = $deck,
            IS_FINE: Bool = $fine,
        )
    };
}

/// By [`Variant`].
pub(super) const SHADERS: [Shader; 5] = [
    variant!(shadows: false, clouds: false, deck: false, fine: false),
    variant!(shadows: true, clouds: false, deck: false, fine: false),
    variant!(shadows: false, clouds: true, deck: true, fine: false),
    variant!(shadows: false, clouds: false, deck: true, fine: false),
    variant!(shadows: true, clouds: true, deck: true, fine: true),
];

/// A square of ground, in its world's own axes.
pub struct Patch {
    /// Along each side.
    pub quads: usize,
    /// In rows, anticlockwise from above. A ring of them outside the quads makes the skirt, which hides
    /// any crack beside a coarser neighbour.
    pub vertices: Vec<PatchVertex>,
    pub maps: Remade<SurfaceMaps>,
    /// From its origin.
    pub reach: f32,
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
    /// Otherwise only its shadow may be.
    pub is_in_view: bool,
}

#[repr(C)]
#[derive(Clone, Copy, NoUninit)]
pub struct PatchInstance {
    pub origin: Vec3,
    /// The direction of the maps' first axis.
    pub tangent: Vec3,
    /// The distance at which the geomorph is complete, and the parent patch takes over.
    pub morph_distance: f32,
    /// The strength of the detail map.
    pub detail_strength: f32,
}

pub(super) struct TerrainPipelines {
    maps_layout: wgpu::BindGroupLayout,
    detail_map: wgpu::TextureView,
    /// Clamped and repeating.
    samplers: [wgpu::Sampler; 2],
}

pub(super) struct TerrainBatch {
    pipeline: wgpu::RenderPipeline,
    caster: Option<wgpu::RenderPipeline>,
    instances: Slice,
    /// One for each instance.
    patches: Vec<PatchBuffers>,
    /// The instances in view, and those in each cascade.
    in_view: Vec<u32>,
    in_cascades: Vec<Vec<u32>>,
    pub pass_count: usize,
}

#[derive(Clone)]
struct PatchBuffers {
    vertices: wgpu::Buffer,
    grid: Grid,
    maps: wgpu::BindGroup,
    bounds: Bounds,
}

impl TerrainPipelines {
    pub fn new(setup: &Setup<'_>) -> Self {
        let sampler = |mode| {
            let descriptor = wgpu::SamplerDescriptor {
                address_mode_u: mode,
                address_mode_v: mode,
                ..bilinear()
            };
            setup.gpu.device.create_sampler(&descriptor)
        };
        Self {
            maps_layout: setup.layout(&[TEXTURE, TEXTURE, TEXTURE, SAMPLER, SAMPLER]),
            detail_map: setup.gpu.upload_picture("detail map", &detail_map()),
            samplers: [wgpu::AddressMode::ClampToEdge, wgpu::AddressMode::Repeat].map(sampler),
        }
    }

    pub fn precompile(&self, is_fine: bool, layouts: Layouts<'_>, setup: &Setup<'_>) {
        use Role::{Caster, FadingIn, Opaque};
        use Variant::{AboveClouds, Fine, InOrbit, Plain, Shadowed};
        // In the order of a descent.
        let wanted: &[_] = match is_fine {
            // It would hold megabytes for a picture that is seldom drawn.
            true if setup.gpu.is_software() => &[(Fine, Opaque), (Fine, Caster)],
            true => &[(Fine, FadingIn), (Fine, Opaque), (Fine, Caster)],
            false => &[
                (InOrbit, FadingIn),
                (InOrbit, Opaque),
                (AboveClouds, Opaque),
                (Plain, Opaque),
                (Shadowed, Opaque),
            ],
        };
        for &(variant, role) in wanted {
            self.pipeline(variant, role, layouts, setup);
        }
    }

    fn pipeline(
        &self,
        variant: Variant,
        role: Role,
        [planet_layout, near_layout]: Layouts<'_>,
        setup: &Setup<'_>,
    ) -> wgpu::RenderPipeline {
        let vertex = wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x2];
        let instance =
            wgpu::vertex_attr_array![3 => Float32x3, 4 => Float32x3, 5 => Float32, 6 => Float32];
        let blended = Pipeline {
            groups: &[planet_layout, near_layout, &self.maps_layout],
            buffers: &[vertices::<PatchVertex>(&vertex), instances::<PatchInstance>(&instance)],
            topology: wgpu::PrimitiveTopology::TriangleList,
            cull_mode: Some(wgpu::Face::Back),
            ..Default::default()
        };
        let opaque = Pipeline { blend: None, ..blended };
        let shader = &SHADERS[variant as usize];
        match role {
            Role::Opaque => setup.render_pipeline(shader, opaque),
            Role::FadingIn => setup.render_pipeline(shader, blended),
            Role::Caster => setup.shadow_pipeline(shader, opaque, None),
        }
    }

    pub fn prepare(
        &self,
        world: &NearWorld,
        variant: Variant,
        cascades: &[CascadesUniform],
        layouts: Layouts<'_>,
        frame: &mut Frame<'_>,
    ) -> Option<TerrainBatch> {
        let is_wanted = |placed: &&PlacedPatch| placed.is_in_view || !cascades.is_empty();
        let patches: Vec<&PlacedPatch> = world.patches.iter().filter(is_wanted).collect();
        patches.first()?;
        let buffers: Vec<PatchBuffers> =
            patches.iter().map(|placed| self.resident(placed, world.planet.eye, frame)).collect();
        let chosen = |is_chosen: &dyn Fn(&PlacedPatch, Bounds) -> bool| -> Vec<u32> {
            (0..)
                .zip(patches.iter().zip(&buffers))
                .filter(|(_, (placed, buffers))| is_chosen(placed, buffers.bounds))
                .map(|(index, _)| index)
                .collect()
        };
        let caught = |cascade: &CascadesUniform| {
            chosen(&|placed, _| cascade.catches(placed.instance.origin, placed.patch.reach))
        };
        let frustum = Frustum::of(frame.projection, frame.tile, 0.0);
        let to_camera = Affine3A::from_quat(world.planet.orientation);
        let in_view = chosen(&|placed, bounds| {
            bounds
                .may_show(to_camera * Affine3A::from_translation(placed.instance.origin), &frustum)
        });
        let quads: usize = in_view.iter().map(|&at| patches[at as usize].patch.quads.pow(2)).sum();

        let pipeline = |role| self.pipeline(variant, role, layouts, &frame.setup(Phase::Near));
        Some(TerrainBatch {
            pipeline: pipeline(if world.planet.opacity < 1.0 {
                Role::FadingIn
            } else {
                Role::Opaque
            }),
            caster: cascades.first().map(|_| pipeline(Role::Caster)),
            pass_count: if frame.gpu.is_software() { 1 + quads / QUADS_PER_PASS } else { 1 },
            in_view,
            in_cascades: cascades.iter().map(caught).collect(),
            instances: frame.stream.collect(patches.iter().map(|placed| placed.instance)),
            patches: buffers,
        })
    }

    fn resident(&self, placed: &PlacedPatch, eye: Vec3, frame: &mut Frame<'_>) -> PatchBuffers {
        let PlacedPatch { patch, instance, .. } = placed;
        let (gpu, quads) = (frame.gpu, patch.quads as u16 + 2);
        let grid =
            frame.cache.sized(UVec2::splat(quads.into()), || Grid::new(gpu, quads, quads)).clone();
        let upload = || {
            let SurfaceMaps { colour, material } = patch.maps.take();
            let maps = [colour, material].map(|map| gpu.upload_picture("patch", &map));
            let views = maps.iter().chain([&self.detail_map]).map(TextureView);
            let up = (eye + instance.origin).normalize();
            let north = up.cross(instance.tangent).normalize();
            let ends = |it: &PatchVertex| [it.position, it.position + it.morph_offset];
            let axes = Mat3A::from_cols(north.cross(up).into(), north.into(), up.into());
            PatchBuffers {
                bounds: Bounds::round(patch.vertices.iter().flat_map(ends), axes),
                vertices: gpu.static_buffer(&patch.vertices, wgpu::BufferUsages::VERTEX),
                grid,
                maps: gpu
                    .bind_group(&self.maps_layout, views.chain(self.samplers.iter().map(Sampler))),
            }
        };
        frame.cache.resident(patch, upload).clone()
    }
}

/// For both, the world's uniform and groups must be set.
impl TerrainBatch {
    pub fn cast_shadows(&self, cascade: usize, pass: &mut Pass<'_>) {
        self.caster
            .iter()
            .for_each(|caster| self.draw_some(caster, &self.in_cascades[cascade], pass));
    }

    pub fn draw(&self, pass: &mut Pass<'_>) {
        self.draw_some(&self.pipeline, &self.in_view[pass.part.of(self.in_view.len())], pass);
    }

    fn draw_some(&self, pipeline: &wgpu::RenderPipeline, instances: &[u32], pass: &mut Pass<'_>) {
        pass.set_pipeline(pipeline);
        pass.set_vertices(1, &self.instances);
        for &instance in instances {
            let PatchBuffers { vertices, grid, maps, .. } = &self.patches[instance as usize];
            pass.set_bind_group(3, maps, &[]);
            pass.set_vertex_buffer(0, vertices.slice(..));
            let indices = grid.bind(pass);
            pass.draw_indexed(indices, 0, instance..instance + 1);
        }
    }
}
