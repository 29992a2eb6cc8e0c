//! Many quads in one draw call, each described by a `T` that is uploaded as it is.

use std::marker::PhantomData;

use super::shaders::Shader;
use super::{Gpu, pipeline};

pub(super) struct Instances<T> {
    pipeline: wgpu::RenderPipeline,
    buffer: wgpu::Buffer,
    count: u32,
    instance: PhantomData<T>,
}

impl<T: bytemuck::NoUninit> Instances<T> {
    pub fn new(
        device: &wgpu::Device,
        frame: &wgpu::BindGroupLayout,
        format: wgpu::TextureFormat,
        shader: Shader,
        attributes: &[wgpu::VertexAttribute],
    ) -> Self {
        let layout = pipeline::vertices::<T>(wgpu::VertexStepMode::Instance, attributes);
        let target = pipeline::blended(format);
        Self {
            pipeline: pipeline::strips(device, shader, &[frame], layout, target),
            buffer: Self::buffer(device, size_of::<T>() as u64),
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
        self.bind(pass);
        pass.draw(0..4, 0..self.count);
    }

    /// The slow way, as a baseline.
    pub fn draw_singly(&self, pass: &mut wgpu::RenderPass<'_>) {
        self.bind(pass);
        (0..self.count).for_each(|index| pass.draw(0..4, index..index + 1));
    }

    fn bind(&self, pass: &mut wgpu::RenderPass<'_>) {
        pass.set_pipeline(&self.pipeline);
        pass.set_vertex_buffer(0, self.buffer.slice(..));
    }

    fn buffer(device: &wgpu::Device, size: u64) -> wgpu::Buffer {
        pipeline::buffer(device, std::any::type_name::<T>(), size, wgpu::BufferUsages::VERTEX)
    }
}
