//! Mesh instances: a few small ones, each with its own lighting.

use std::sync::Arc;

use bytemuck::NoUninit;
use glam::{Mat3, Vec3};

use super::NEAR_KM;
use crate::render::Shader;
use crate::render::gpu::{Pass, Pipeline, Setup, Slice, instances, shader, vertices};
use crate::render::primitive::Frame;

pub(super) const SHADER: Shader = shader!("meshes", NEAR_KM: F32 = NEAR_KM);

/// A triangle list.
pub struct Mesh(pub Vec<MeshVertex>);

#[repr(C)]
#[derive(Clone, Copy, NoUninit)]
pub struct MeshVertex {
    pub position: Vec3,
    pub normal: Vec3,
    /// sRGB albedo, and the share of it that is emissive.
    pub colour: [u8; 4],
}

#[derive(Clone)]
pub struct MeshInstance {
    pub mesh: Arc<Mesh>,
    pub origin: Vec3,
    /// From the mesh's axes and units.
    pub axes: Mat3,
    pub lighting: Lighting,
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
}

pub(super) struct Meshes(wgpu::RenderPipeline);

pub(super) struct MeshBatch {
    instances: Slice,
    /// One for each instance.
    meshes: Vec<MeshBuffer>,
}

#[derive(Clone)]
struct MeshBuffer {
    vertices: wgpu::Buffer,
    count: u32,
}

impl Meshes {
    pub fn new(setup: &Setup<'_>) -> Self {
        let vertex = wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Unorm8x4];
        let instance = wgpu::vertex_attr_array![
            3 => Float32x3, 4 => Float32x3, 5 => Float32x3, 6 => Float32x3, 7 => Float32x3,
            8 => Float32x3, 9 => Float32x3, 10 => Float32x3, 11 => Float32x3
        ];
        let opaque = Pipeline {
            buffers: &[vertices::<MeshVertex>(&vertex), instances::<InstanceAttributes>(&instance)],
            topology: wgpu::PrimitiveTopology::TriangleList,
            blend: None,
            ..Default::default()
        };
        Self(setup.render_pipeline(&setup.module(&SHADER), opaque))
    }

    pub fn prepare(instances: &[MeshInstance], frame: &mut Frame<'_>) -> Option<MeshBatch> {
        let attributes = |instance: &MeshInstance| InstanceAttributes {
            origin: instance.origin,
            axes: instance.axes.to_cols_array(),
            lighting: instance.lighting,
        };
        let resident = |MeshInstance { mesh, .. }: &MeshInstance| {
            let upload = || MeshBuffer {
                vertices: frame.gpu.static_buffer(&mesh.0, wgpu::BufferUsages::VERTEX),
                count: mesh.0.len() as u32,
            };
            frame.cache.resident(mesh, upload).clone()
        };
        (!instances.is_empty()).then(|| MeshBatch {
            instances: frame.stream.collect(instances.iter().map(attributes)),
            meshes: instances.iter().map(resident).collect(),
        })
    }

    pub fn draw(&self, batch: &MeshBatch, pass: &mut Pass<'_>) {
        pass.set_pipeline(&self.0);
        pass.set_vertices(1, &batch.instances);
        for (instance, MeshBuffer { vertices, count }) in (0..).zip(&batch.meshes) {
            pass.set_vertex_buffer(0, vertices.slice(..));
            pass.draw(0..*count, instance..instance + 1);
        }
    }
}
