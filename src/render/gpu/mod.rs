//! The thin layer over wgpu that the primitives share.

mod cache;
mod encoder;
mod library;
mod part;
mod pipelines;
mod readback;
mod setup;
mod shader;
mod stream;
mod texture;
mod timers;

use std::sync::{Arc, Mutex};

pub use cache::Cache;
pub use encoder::{Attachments, Encoder, Pass};
pub use part::Part;
use pipelines::Pipelines;
pub use readback::Readback;
pub use setup::{
    COMPARISON, DEPTH_TEXTURE, Pipeline, SAMPLER, Setup, TEXTURE, TEXTURE_3D, TEXTURE_CUBE,
    bilinear, instances, storage, storage_texture, vertices,
};
pub(crate) use shader::shader;
pub use shader::{Constant, Shader};
pub use stream::{Slice, Stream, Uniform};
pub use timers::{PhaseTimes, Timers};
use wgpu::DownlevelFlags;
use wgpu::util::DeviceExt;

/// A device that the host has opened, and what it can do.
#[derive(Clone)]
pub struct Gpu {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    is_software: bool,
    is_opengl: bool,
    has_compute: bool,
    /// wgpu cannot set a surface up while another thread submits.
    queue_turn: Arc<Mutex<()>>,
    render_pipelines: Arc<Pipelines<wgpu::RenderPipeline>>,
    compute_pipelines: Arc<Pipelines<wgpu::ComputePipeline>>,
}

impl Gpu {
    /// What a host should ask for, where the adapter has it. The renderer works without.
    pub const OPTIONAL_FEATURES: wgpu::Features = wgpu::Features::TIMESTAMP_QUERY;

    pub fn new(adapter: &wgpu::Adapter, device: wgpu::Device, queue: wgpu::Queue) -> Self {
        let info = adapter.get_info();
        let compute = DownlevelFlags::COMPUTE_SHADERS | DownlevelFlags::FRAGMENT_STORAGE;
        Self {
            device,
            queue,
            is_software: info.device_type == wgpu::DeviceType::Cpu,
            is_opengl: info.backend == wgpu::Backend::Gl,
            has_compute: adapter.get_downlevel_capabilities().flags.contains(compute),
            queue_turn: Arc::default(),
            render_pipelines: Arc::default(),
            compute_pipelines: Arc::default(),
        }
    }

    pub fn is_software(&self) -> bool {
        self.is_software
    }

    pub fn is_opengl(&self) -> bool {
        self.is_opengl
    }

    /// Whether it runs compute shaders, and fragment shaders can read what they write.
    pub fn has_compute(&self) -> bool {
        self.has_compute
    }

    pub fn configure(&self, surface: &wgpu::Surface<'_>, how: &wgpu::SurfaceConfiguration) {
        let _turn = self.queue_turn.lock();
        surface.configure(&self.device, how);
    }

    pub(super) fn release_pipelines(&self, shader: &Shader) {
        self.render_pipelines.release(shader);
        self.compute_pipelines.release(shader);
    }

    pub(super) fn submit(&self, commands: wgpu::CommandBuffer) {
        let _turn = self.queue_turn.lock();
        self.queue.submit([commands]);
    }

    pub fn max_texture_side(&self) -> u32 {
        self.device.limits().max_texture_dimension_2d
    }

    pub(super) fn buffer(&self, label: &str, size: u64, usage: wgpu::BufferUsages) -> wgpu::Buffer {
        let label = Some(label);
        self.device.create_buffer(&wgpu::BufferDescriptor {
            label,
            size,
            usage,
            mapped_at_creation: false,
        })
    }

    /// A buffer whose contents never change. What changes with each frame goes in the [`Stream`].
    pub fn static_buffer<T: bytemuck::NoUninit>(
        &self,
        items: &[T],
        usage: wgpu::BufferUsages,
    ) -> wgpu::Buffer {
        let (label, contents) = (Some(std::any::type_name::<T>()), bytemuck::cast_slice(items));
        self.device.create_buffer_init(&wgpu::util::BufferInitDescriptor { label, contents, usage })
    }

    /// Bindings are numbered in order, here and in [`Setup::layout`].
    pub fn bind_group<'a>(
        &self,
        layout: &wgpu::BindGroupLayout,
        resources: impl IntoIterator<Item = wgpu::BindingResource<'a>>,
    ) -> wgpu::BindGroup {
        let entry = |(binding, resource)| wgpu::BindGroupEntry { binding, resource };
        let entries = &(0..).zip(resources).map(entry).collect::<Vec<_>>();
        self.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries })
    }
}
