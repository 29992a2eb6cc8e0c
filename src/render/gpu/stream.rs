//! Everything that changes with each frame (uniforms, instances, vertices and indices) in one buffer.
//!
//! Primitives append to it on the CPU, and it is uploaded once, through a belt of reused staging
//! buffers. A `write_buffer` for each would have wgpu allocate and free a staging buffer for each.
//! Uniforms are reached by a dynamic offset, so one bind group serves every draw.

use std::num::NonZeroU64;
use std::ops::Range;

use bytemuck::NoUninit;
use encase::ShaderSize;
use encase::internal::WriteInto;
use wgpu::BufferUsages;
use wgpu::util::StagingBelt;

use super::Gpu;

/// The size of both uniform bindings, and so the most that a uniform can hold.
const UNIFORM_BYTES: NonZeroU64 = NonZeroU64::new(1024).unwrap();
/// More than a usual frame needs. All chunks are alike, so any can be reused.
const CHUNK_BYTES: usize = 1 << 20;

pub struct Stream {
    bytes: Vec<u8>,
    uniform_alignment: usize,
    belt: StagingBelt,
    buffer: wgpu::Buffer,
    /// Of group 0, and of a group with one more uniform.
    layouts: [wgpu::BindGroupLayout; 2],
    groups: [wgpu::BindGroup; 2],
}

/// Where a uniform is in this frame's stream.
#[derive(Clone, Copy, Default)]
pub struct Uniform(u32);

/// Where an array is in this frame's stream.
pub struct Slice {
    bytes: Range<u64>,
    pub count: u32,
}

impl Stream {
    pub fn new(gpu: &Gpu) -> Self {
        let entries = [(0, false), (1, true)].map(|(binding, has_dynamic_offset)| {
            let ty = wgpu::BufferBindingType::Uniform;
            wgpu::BindGroupLayoutEntry {
                binding,
                visibility: wgpu::ShaderStages::VERTEX_FRAGMENT | wgpu::ShaderStages::COMPUTE,
                ty: wgpu::BindingType::Buffer { ty, has_dynamic_offset, min_binding_size: None },
                count: None,
            }
        });
        let layouts = [&entries[..], &entries[1..]].map(|entries| {
            let descriptor = wgpu::BindGroupLayoutDescriptor { label: Some("stream"), entries };
            gpu.device.create_bind_group_layout(&descriptor)
        });
        let (buffer, groups) = allocate(gpu, &layouts, CHUNK_BYTES as u64);
        Self {
            bytes: Vec::new(),
            uniform_alignment: gpu.device.limits().min_uniform_buffer_offset_alignment as usize,
            belt: StagingBelt::new(gpu.device.clone(), CHUNK_BYTES as u64),
            buffer,
            layouts,
            groups,
        }
    }

    /// Starts a frame with the uniform that every shader has at binding 0.
    pub fn begin(&mut self, frame: &(impl ShaderSize + WriteInto)) {
        self.bytes.clear();
        self.uniform(frame);
    }

    /// Appends a value in WGSL's layout.
    pub fn uniform<T: ShaderSize + WriteInto>(&mut self, value: &T) -> Uniform {
        const { assert!(T::SHADER_SIZE.get() <= UNIFORM_BYTES.get()) };
        let start = self.bytes.len().next_multiple_of(self.uniform_alignment);
        self.bytes.resize(start + T::SHADER_SIZE.get() as usize, 0);
        encase::UniformBuffer::new(&mut self.bytes[start..]).write(value).expect("room was made");
        Uniform(start as u32)
    }

    /// Appends vertices, instances or indices as they are in memory.
    pub fn slice<T: NoUninit>(&mut self, items: &[T]) -> Slice {
        self.append::<T>(|bytes| bytes.extend_from_slice(bytemuck::cast_slice(items)))
    }

    /// As [`Self::slice`], for items that are in no array yet.
    pub fn collect<T: NoUninit>(&mut self, items: impl Iterator<Item = T>) -> Slice {
        self.append::<T>(|bytes| {
            items.for_each(|item| bytes.extend_from_slice(bytemuck::bytes_of(&item)));
        })
    }

    fn append<T>(&mut self, write: impl FnOnce(&mut Vec<u8>)) -> Slice {
        const { assert!(size_of::<T>().is_multiple_of(wgpu::COPY_BUFFER_ALIGNMENT as usize)) };
        let start = self.bytes.len();
        write(&mut self.bytes);
        let end = self.bytes.len();
        Slice { bytes: start as u64..end as u64, count: ((end - start) / size_of::<T>()) as u32 }
    }

    /// Encodes the copy to the GPU, which must come before any pass.
    pub(super) fn upload(&mut self, gpu: &Gpu, encoder: &mut wgpu::CommandEncoder) {
        // The last uniform's binding reaches past its end.
        let needed = self.bytes.len() as u64 + UNIFORM_BYTES.get();
        if needed > self.buffer.size() {
            (self.buffer, self.groups) = allocate(gpu, &self.layouts, needed.next_power_of_two());
        }
        // In a browser the belt saves no copy, and it panics once the device is lost.
        if cfg!(target_arch = "wasm32") {
            return gpu.queue.write_buffer(&self.buffer, 0, &self.bytes);
        }
        for (offset, chunk) in (0..).step_by(CHUNK_BYTES).zip(self.bytes.chunks(CHUNK_BYTES)) {
            let size = NonZeroU64::new(chunk.len() as u64).expect("no chunk is empty");
            self.belt.write_buffer(encoder, &self.buffer, offset, size).copy_from_slice(chunk);
        }
        self.belt.finish_and_recall_on_submit(encoder);
    }

    /// Of group 0, in every pipeline.
    pub fn layout(&self) -> &wgpu::BindGroupLayout {
        &self.layouts[0]
    }

    /// Of a later group, with one more uniform at binding 1. A shader may have only one such group, since
    /// lavapipe 22 overruns an array at its fourth uniform buffer.
    pub fn extra_layout(&self) -> &wgpu::BindGroupLayout {
        &self.layouts[1]
    }

    /// The group to bind at an index, and its dynamic offset.
    pub(super) fn binding(
        &self,
        index: u32,
        Uniform(offset): Uniform,
    ) -> (&wgpu::BindGroup, [u32; 1]) {
        (&self.groups[usize::from(index > 0)], [offset])
    }

    pub(super) fn buffer_slice(&self, slice: &Slice) -> wgpu::BufferSlice<'_> {
        self.buffer.slice(slice.bytes.clone())
    }
}

fn allocate(
    gpu: &Gpu,
    layouts: &[wgpu::BindGroupLayout; 2],
    size: u64,
) -> (wgpu::Buffer, [wgpu::BindGroup; 2]) {
    let usage =
        BufferUsages::UNIFORM | BufferUsages::VERTEX | BufferUsages::INDEX | BufferUsages::COPY_DST;
    let buffer = gpu.buffer("stream", size, usage);
    let binding = wgpu::BufferBinding { buffer: &buffer, offset: 0, size: Some(UNIFORM_BYTES) };
    let resource = wgpu::BindingResource::Buffer(binding);
    let entries =
        [0, 1].map(|binding| wgpu::BindGroupEntry { binding, resource: resource.clone() });
    let groups = [0, 1].map(|index| {
        let (layout, entries) = (&layouts[index], &entries[index..]);
        gpu.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries })
    });
    (buffer, groups)
}
