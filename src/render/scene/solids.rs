//! Meshes: a few small ones, each with its own light.

use glam::Vec3;

use super::{Lighting, Mesh, MeshVertex, Solid};
use crate::render::resident::Resident;
use crate::render::shaders::Shader;
use crate::render::{Gpu, pipeline};

#[repr(C)]
#[derive(Clone, Copy, bytemuck::NoUninit)]
struct Instance {
    origin: Vec3,
    axes: [f32; 9],
    lighting: Lighting,
}

pub struct Solids {
    pipeline: wgpu::RenderPipeline,
    meshes: Resident<Mesh, wgpu::Buffer>,
}

impl Solids {
    pub fn new(
        device: &wgpu::Device,
        frame: &wgpu::BindGroupLayout,
        format: wgpu::TextureFormat,
    ) -> Self {
        let vertex = wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Unorm8x4];
        let instance = wgpu::vertex_attr_array![
            3 => Float32x3, 4 => Float32x3, 5 => Float32x3, 6 => Float32x3, 7 => Float32x3,
            8 => Float32x3, 9 => Float32x3, 10 => Float32x3, 11 => Float32x3
        ];
        let buffers = [
            pipeline::vertices::<MeshVertex>(wgpu::VertexStepMode::Vertex, &vertex),
            pipeline::vertices::<Instance>(wgpu::VertexStepMode::Instance, &instance),
        ];
        Self {
            pipeline: pipeline::with_depth(
                device,
                Shader::Solid,
                &[frame],
                &buffers,
                format.into(),
                None,
            ),
            meshes: Resident::default(),
        }
    }

    pub fn forget_dropped(&mut self) {
        self.meshes.forget_dropped();
    }

    pub fn draw(&mut self, gpu: &Gpu, pass: &mut wgpu::RenderPass<'_>, solids: &[Solid]) {
        if solids.is_empty() {
            return;
        }
        let instance = |solid: &Solid| Instance {
            origin: solid.origin,
            axes: solid.axes.to_cols_array(),
            lighting: solid.lighting,
        };
        let instances: Vec<Instance> = solids.iter().map(instance).collect();
        pass.set_pipeline(&self.pipeline);
        pass.set_vertex_buffer(
            1,
            pipeline::filled(gpu, &instances, wgpu::BufferUsages::VERTEX).slice(..),
        );
        for (place, Solid { mesh, .. }) in (0..).zip(solids) {
            let buffer = self
                .meshes
                .get(mesh, || pipeline::filled(gpu, &mesh.0, wgpu::BufferUsages::VERTEX));
            pass.set_vertex_buffer(0, buffer.slice(..));
            pass.draw(0..mesh.0.len() as u32, place..place + 1);
        }
    }
}
