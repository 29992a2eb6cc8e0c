//! Mesh instances: a few small ones, each with its own lighting.

use std::ops::Range;
use std::sync::Arc;

use bytemuck::NoUninit;
use glam::{Affine3A, Mat3, Vec3};
use wgpu::BindingResource::{Sampler, TextureView};

use super::culling::Clusters;
use crate::render::gpu::{
    COMPARISON, DEPTH_TEXTURE, Pass, Pipeline, Setup, Slice, Uniform, instances, vertices,
};
use crate::render::primitive::Frame;
use crate::render::primitives::cascades::{CASCADES, CascadesUniform, ShadowMap};
use crate::render::primitives::planet::planet_shader;
use crate::render::{Frustum, Phase, Shader};

pub(super) const SHADERS: [Shader; 2] = [
    planet_shader!("meshes", IS_FINE: Bool = false),
    planet_shader!("meshes", IS_FINE: Bool = true),
];

pub struct Mesh {
    /// A triangle list.
    pub vertices: Vec<MeshVertex>,
    /// From its origin, in its own units.
    pub radius: f32,
}

#[repr(C)]
#[derive(Clone, Copy, NoUninit)]
pub struct MeshVertex {
    pub position: Vec3,
    pub normal: Vec3,
    /// sRGB albedo, and the share of it that is emissive.
    pub colour: [u8; 4],
    /// Roughness, metalness and the size of its plates, from 1/32 m to 32 m by powers, or 0 for none.
    /// The last is its ambient occlusion.
    pub finish: [u8; 4],
    /// How far it is from each side of its triangle, in widths of that side's bevel. It is large for a side with none.
    pub edges: Vec3,
}

#[derive(Clone)]
pub struct MeshInstance {
    pub mesh: Arc<Mesh>,
    pub origin: Vec3,
    /// From the mesh's axes and units.
    pub axes: Mat3,
    pub lighting: Lighting,
    /// It is then a shell of that, which casts no shadow.
    pub gas: Option<Gas>,
}

/// Each multiplies the density that a mesh's vertices give.
#[repr(C)]
#[derive(Clone, Copy, Default, NoUninit)]
pub struct Gas {
    /// It adds its own light.
    pub glow: f32,
    /// It is lit, and hides what is behind it.
    pub dust: f32,
}

#[repr(C)]
#[derive(Clone, Copy, NoUninit)]
pub struct Lighting {
    pub to_sun: Vec3,
    pub sunlight: Vec3,
    pub to_world: Vec3,
    pub worldlight: Vec3,
    pub ambient: Vec3,
}

#[repr(C)]
#[derive(Clone, Copy, NoUninit)]
struct InstanceAttributes {
    origin: Vec3,
    axes: [f32; 9],
    lighting: Lighting,
    gas: Gas,
}

#[derive(Clone, Copy)]
enum Variant {
    Draft,
    Fine,
    Shell,
    Caster,
}

pub(super) struct Meshes {
    shadow_layout: wgpu::BindGroupLayout,
    shadow_sampler: wgpu::Sampler,
}

pub(super) struct MeshBatch {
    solid: wgpu::RenderPipeline,
    shell: Option<wgpu::RenderPipeline>,
    caster: Option<wgpu::RenderPipeline>,
    uniform: Uniform,
    /// One for each cascade.
    caster_uniforms: Vec<Uniform>,
    shadows: wgpu::BindGroup,
    instances: Slice,
    /// One for each instance.
    meshes: Vec<MeshDraw>,
}

struct MeshBuffer {
    vertices: wgpu::Buffer,
    clusters: Clusters,
}

struct MeshDraw {
    vertices: wgpu::Buffer,
    all: Range<u32>,
    in_view: Vec<Range<u32>>,
    is_gas: bool,
}

impl Meshes {
    pub fn new(setup: &Setup<'_>) -> Self {
        Self {
            shadow_layout: setup.layout(&[DEPTH_TEXTURE, COMPARISON]),
            shadow_sampler: ShadowMap::sampler(setup),
        }
    }

    fn pipeline(&self, variant: Variant, setup: &Setup<'_>) -> wgpu::RenderPipeline {
        let vertex = wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Unorm8x4, 3 => Unorm8x4, 14 => Float32x3];
        let instance = wgpu::vertex_attr_array![
            4 => Float32x3, 5 => Float32x3, 6 => Float32x3, 7 => Float32x3, 8 => Float32x3,
            9 => Float32x3, 10 => Float32x3, 11 => Float32x3, 12 => Float32x3, 13 => Float32x2
        ];
        let blended = Pipeline {
            groups: &[&self.shadow_layout],
            buffers: &[vertices::<MeshVertex>(&vertex), instances::<InstanceAttributes>(&instance)],
            topology: wgpu::PrimitiveTopology::TriangleList,
            ..Default::default()
        };
        let opaque = Pipeline { blend: None, ..blended };
        let shell = Pipeline { fragment: "shell", writes_depth: false, ..blended };
        let shader = &SHADERS[usize::from(matches!(variant, Variant::Fine))];
        match variant {
            Variant::Draft | Variant::Fine => setup.render_pipeline(shader, opaque),
            Variant::Shell => setup.render_pipeline(shader, shell),
            Variant::Caster => setup.shadow_pipeline(shader, opaque, None),
        }
    }

    pub fn prepare(
        &self,
        placed: &[MeshInstance],
        cascades: Option<CascadesUniform>,
        shadow_map: &ShadowMap,
        frame: &mut Frame<'_>,
    ) -> Option<MeshBatch> {
        placed.first()?;
        let pipeline = |variant| self.pipeline(variant, &frame.setup(Phase::Near));
        let solid = pipeline(if frame.is_fine { Variant::Fine } else { Variant::Draft });
        let has_gas = placed.iter().any(|instance| instance.gas.is_some());
        let shell = has_gas.then(|| pipeline(Variant::Shell));
        let caster = cascades.map(|_| pipeline(Variant::Caster));

        let attributes = |instance: &MeshInstance| InstanceAttributes {
            origin: instance.origin,
            axes: instance.axes.to_cols_array(),
            lighting: instance.lighting,
            gas: instance.gas.unwrap_or_default(),
        };
        let frustum = Frustum::of(frame.projection, frame.tile, 0.0);
        let resident = |MeshInstance { mesh, origin, axes, gas, .. }: &MeshInstance| {
            let MeshBuffer { vertices, clusters } = frame.cache.resident(mesh, || MeshBuffer {
                vertices: frame.gpu.static_buffer(&mesh.vertices, wgpu::BufferUsages::VERTEX),
                clusters: Clusters::of(&mesh.vertices),
            });
            MeshDraw {
                vertices: vertices.clone(),
                all: 0..mesh.vertices.len() as u32,
                in_view: clusters
                    .in_view(Affine3A::from_mat3_translation(*axes, *origin), &frustum),
                is_gas: gas.is_some(),
            }
        };
        let casters = cascades.iter().flat_map(|it| (0..CASCADES).map(|index| it.drawing(index)));
        let shadows = [TextureView(&shadow_map.view), Sampler(&self.shadow_sampler)];
        Some(MeshBatch {
            solid,
            shell,
            caster,
            meshes: placed.iter().map(resident).collect(),
            uniform: frame.stream.uniform(&cascades.unwrap_or_default()),
            caster_uniforms: casters.map(|caster| frame.stream.uniform(&caster)).collect(),
            shadows: frame.gpu.bind_group(&self.shadow_layout, shadows),
            instances: frame.stream.collect(placed.iter().map(attributes)),
        })
    }
}

impl MeshBatch {
    pub fn cast_shadows(&self, cascade: usize, pass: &mut Pass<'_>) {
        let Some(caster) = &self.caster else { return };
        pass.set_uniform(self.caster_uniforms[cascade]);
        self.draw_some(caster, false, |mesh| std::slice::from_ref(&mesh.all), pass);
    }

    pub fn draw(&self, pass: &mut Pass<'_>) {
        self.bind(pass);
        self.draw_some(&self.solid, false, |mesh| &mesh.in_view, pass);
    }

    /// They go last, since they write no depth.
    pub fn draw_gases(&self, pass: &mut Pass<'_>) {
        let Some(shell) = &self.shell else { return };
        self.bind(pass);
        self.draw_some(shell, true, |mesh| &mesh.in_view, pass);
    }

    fn bind(&self, pass: &mut Pass<'_>) {
        pass.set_uniform(self.uniform);
        pass.set_bind_group(1, &self.shadows, &[]);
    }

    fn draw_some(
        &self,
        pipeline: &wgpu::RenderPipeline,
        are_gas: bool,
        runs: fn(&MeshDraw) -> &[Range<u32>],
        pass: &mut Pass<'_>,
    ) {
        pass.set_pipeline(pipeline);
        pass.set_vertices(1, &self.instances);
        for (instance, mesh) in (0..).zip(&self.meshes).filter(|(_, it)| it.is_gas == are_gas) {
            pass.set_vertex_buffer(0, mesh.vertices.slice(..));
            runs(mesh).iter().for_each(|run| pass.draw(run.clone(), instance..instance + 1));
        }
    }
}
