//! Many shapes in one draw call, each described by a `T` that is uploaded as it is.

use std::marker::PhantomData;

use super::shaders::Shader;
use super::{Gpu, pipeline};

/// What one instance draws.
#[derive(Clone, Copy)]
pub(super) enum Figure {
    Quad,
    Triangles(u32),
}

pub(super) struct Instances<T> {
    pipeline: wgpu::RenderPipeline,
    buffer: wgpu::Buffer,
    corners: u32,
    count: u32,
    instance: PhantomData<T>,
}

impl<T: bytemuck::NoUninit> Instances<T> {
    pub fn new(
        device: &wgpu::Device,
        frame: &wgpu::BindGroupLayout,
        format: wgpu::TextureFormat,
        shader: Shader,
        figure: Figure,
        attributes: &[wgpu::VertexAttribute],
    ) -> Self {
        let layout = pipeline::vertices::<T>(wgpu::VertexStepMode::Instance, attributes);
        let target = pipeline::blended(format);
        let (topology, corners) = match figure {
            Figure::Quad => (wgpu::PrimitiveTopology::TriangleStrip, 4),
            Figure::Triangles(count) => (wgpu::PrimitiveTopology::TriangleList, 3 * count),
        };
        Self {
            pipeline: pipeline::flat(device, shader, &[frame], layout, target, topology),
            buffer: Self::buffer(device, size_of::<T>() as u64),
            corners,
            count: 0,
            instance: PhantomData,
        }
    }

    pub fn upload(&mut self, gpu: &Gpu, instances: &[T]) {
        let bytes: &[u8] = bytemuck::cast_slice(instances);
        if bytes.len() as u64 > self.buffer.size() {
            self.buffer = Self::buffer(&gpu.device, bytes.len().next_power_of_two() as u64);
        }
        gpu.queue.write_buffer(&self.buffer, 0, bytes);
        self.count = instances.len() as u32;
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>) {
        pass.set_pipeline(&self.pipeline);
        pass.set_vertex_buffer(0, self.buffer.slice(..));
        pass.draw(0..self.corners, 0..self.count);
    }

    /// With no instancing, as a baseline.
    pub fn draw_singly(&self, pass: &mut wgpu::RenderPass<'_>) {
        pass.set_pipeline(&self.pipeline);
        for index in 0..u64::from(self.count) {
            let start = index * size_of::<T>() as u64;
            pass.set_vertex_buffer(0, self.buffer.slice(start..start + size_of::<T>() as u64));
            pass.draw(0..self.corners, 0..1);
        }
    }

    fn buffer(device: &wgpu::Device, size: u64) -> wgpu::Buffer {
        pipeline::buffer(device, std::any::type_name::<T>(), size, wgpu::BufferUsages::VERTEX)
    }
}
