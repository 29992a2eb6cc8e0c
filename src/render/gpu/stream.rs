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
const UNIFORM_BYTES: NonZeroU64 = NonZeroU64::new(512).unwrap();
/// More than a usual frame needs. All chunks are alike, so any can be reused.
const CHUNK_BYTES: usize = 1 << 20;

pub struct Stream {
    bytes: Vec<u8>,
    uniform_alignment: usize,
    belt: StagingBelt,
    buffer: wgpu::Buffer,
    layout: wgpu::BindGroupLayout,
    group: wgpu::BindGroup,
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
        let layout = gpu.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
            label: Some("stream"),
            entries: &entries,
        });
        let (buffer, group) = allocate(gpu, &layout, CHUNK_BYTES as u64);
        Self {
            bytes: Vec::new(),
            uniform_alignment: gpu.device.limits().min_uniform_buffer_offset_alignment as usize,
            belt: StagingBelt::new(gpu.device.clone(), CHUNK_BYTES as u64),
            buffer,
            layout,
            group,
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
            (self.buffer, self.group) = allocate(gpu, &self.layout, needed.next_power_of_two());
        }
        for (offset, chunk) in (0..).step_by(CHUNK_BYTES).zip(self.bytes.chunks(CHUNK_BYTES)) {
            let size = NonZeroU64::new(chunk.len() as u64).expect("no chunk is empty");
            self.belt.write_buffer(encoder, &self.buffer, offset, size).copy_from_slice(chunk);
        }
        self.belt.finish_and_recall_on_submit(encoder);
    }

    /// Of group 0, in every pipeline.
    pub fn layout(&self) -> &wgpu::BindGroupLayout {
        &self.layout
    }

    /// Group 0 and its dynamic offset.
    pub(super) fn binding(&self, Uniform(offset): Uniform) -> (&wgpu::BindGroup, [u32; 1]) {
        (&self.group, [offset])
    }

    pub(super) fn buffer_slice(&self, slice: &Slice) -> wgpu::BufferSlice<'_> {
        self.buffer.slice(slice.bytes.clone())
    }
}

fn allocate(
    gpu: &Gpu,
    layout: &wgpu::BindGroupLayout,
    size: u64,
) -> (wgpu::Buffer, wgpu::BindGroup) {
    let usage =
        BufferUsages::UNIFORM | BufferUsages::VERTEX | BufferUsages::INDEX | BufferUsages::COPY_DST;
    let buffer = gpu.buffer("stream", size, usage);
    let binding = wgpu::BufferBinding { buffer: &buffer, offset: 0, size: Some(UNIFORM_BYTES) };
    let group =
        gpu.bind_group(layout, [binding.clone(), binding].map(wgpu::BindingResource::Buffer));
    (buffer, group)
}
