//! The few shapes of wgpu object that every primitive uses.

use std::marker::PhantomData;

use wgpu::util::DeviceExt;

use super::Gpu;
use super::shaders::Shader;

pub(super) const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;
pub(super) const UNIFORM: wgpu::BindingType = wgpu::BindingType::Buffer {
    ty: wgpu::BufferBindingType::Uniform,
    has_dynamic_offset: false,
    min_binding_size: None,
};
pub(super) const TEXTURE: wgpu::BindingType = wgpu::BindingType::Texture {
    sample_type: wgpu::TextureSampleType::Float { filterable: true },
    view_dimension: wgpu::TextureViewDimension::D2,
    multisampled: false,
};
pub(super) const SAMPLER: wgpu::BindingType =
    wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering);

pub(super) fn storage(read_only: bool) -> wgpu::BindingType {
    let ty = wgpu::BufferBindingType::Storage { read_only };
    wgpu::BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None }
}

/// A uniform buffer that holds one `T`.
pub(super) struct Uniform<T>(wgpu::Buffer, PhantomData<T>);

impl<T: bytemuck::Pod> Uniform<T> {
    pub fn new(device: &wgpu::Device, label: &str) -> Self {
        Self(buffer(device, label, size_of::<T>() as u64, wgpu::BufferUsages::UNIFORM), PhantomData)
    }

    pub fn write(&self, gpu: &Gpu, value: T) {
        gpu.queue.write_buffer(&self.0, 0, bytemuck::bytes_of(&value));
    }

    pub fn binding(&self) -> wgpu::BindingResource<'_> {
        self.0.as_entire_binding()
    }
}

/// A buffer that can be copied into.
pub(super) fn buffer(
    device: &wgpu::Device,
    label: &str,
    size: u64,
    usage: wgpu::BufferUsages,
) -> wgpu::Buffer {
    device.create_buffer(&wgpu::BufferDescriptor {
        label: Some(label),
        size,
        usage: usage | wgpu::BufferUsages::COPY_DST,
        mapped_at_creation: false,
    })
}

/// A buffer that holds these items for good.
pub(super) fn filled<T: bytemuck::NoUninit>(
    gpu: &Gpu,
    items: &[T],
    usage: wgpu::BufferUsages,
) -> wgpu::Buffer {
    let (label, contents) = (Some(std::any::type_name::<T>()), bytemuck::cast_slice(items));
    gpu.device.create_buffer_init(&wgpu::util::BufferInitDescriptor { label, contents, usage })
}

/// The layout of a buffer of `T`.
pub(super) fn vertices<T>(
    step_mode: wgpu::VertexStepMode,
    attributes: &[wgpu::VertexAttribute],
) -> Option<wgpu::VertexBufferLayout<'_>> {
    let array_stride = size_of::<T>() as u64;
    let described: u64 = attributes.iter().map(|attribute| attribute.format.size()).sum();
    assert_eq!(described, array_stride, "the attributes must cover the struct");
    Some(wgpu::VertexBufferLayout { array_stride, step_mode, attributes })
}

pub(super) fn texture_descriptor(
    label: &str,
    size: glam::UVec2,
    format: wgpu::TextureFormat,
    usage: wgpu::TextureUsages,
) -> wgpu::TextureDescriptor<'_> {
    wgpu::TextureDescriptor {
        label: Some(label),
        size: wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
    }
}

/// Blends neighbouring texels of the nearest level, and stops at the edges.
pub(super) fn bilinear() -> wgpu::SamplerDescriptor<'static> {
    let linear = wgpu::FilterMode::Linear;
    wgpu::SamplerDescriptor { mag_filter: linear, min_filter: linear, ..Default::default() }
}

/// Bindings are numbered in order, here and in [`group`].
pub(super) fn layout(
    device: &wgpu::Device,
    label: &str,
    bindings: &[wgpu::BindingType],
) -> wgpu::BindGroupLayout {
    layout_for(device, label, wgpu::ShaderStages::VERTEX_FRAGMENT, bindings)
}

pub(super) fn layout_for(
    device: &wgpu::Device,
    label: &str,
    visibility: wgpu::ShaderStages,
    bindings: &[wgpu::BindingType],
) -> wgpu::BindGroupLayout {
    let entry =
        |(binding, &ty)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
    let entries: Vec<_> = (0..).zip(bindings).map(entry).collect();
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
        label: Some(label),
        entries: &entries,
    })
}

pub(super) fn group<'a>(
    device: &wgpu::Device,
    layout: &wgpu::BindGroupLayout,
    resources: impl IntoIterator<Item = wgpu::BindingResource<'a>>,
) -> wgpu::BindGroup {
    let entry = |(binding, resource)| wgpu::BindGroupEntry { binding, resource };
    let entries: Vec<_> = (0..).zip(resources).map(entry).collect();
    device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
}

/// A target that premultiplied colours are laid over.
pub(super) fn blended(format: wgpu::TextureFormat) -> wgpu::ColorTargetState {
    let blend = Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
    wgpu::ColorTargetState { format, blend, write_mask: wgpu::ColorWrites::ALL }
}

/// A pipeline that draws triangle strips with a shader's `vertex` and `fragment`.
pub(super) fn strips(
    device: &wgpu::Device,
    shader: Shader,
    groups: &[&wgpu::BindGroupLayout],
    instances: Option<wgpu::VertexBufferLayout<'_>>,
    target: wgpu::ColorTargetState,
) -> wgpu::RenderPipeline {
    flat(device, shader, groups, instances, target, wgpu::PrimitiveTopology::TriangleStrip)
}

/// A pipeline with no depth.
pub(super) fn flat(
    device: &wgpu::Device,
    shader: Shader,
    groups: &[&wgpu::BindGroupLayout],
    buffer: Option<wgpu::VertexBufferLayout<'_>>,
    target: wgpu::ColorTargetState,
    topology: wgpu::PrimitiveTopology,
) -> wgpu::RenderPipeline {
    let primitive = wgpu::PrimitiveState { topology, ..Default::default() };
    build(device, shader, groups, buffer.map(Some).as_slice(), target, primitive, None)
}

/// A pipeline that draws lists of triangles, the nearest winning.
pub(super) fn with_depth(
    device: &wgpu::Device,
    shader: Shader,
    groups: &[&wgpu::BindGroupLayout],
    buffers: &[Option<wgpu::VertexBufferLayout<'_>>],
    target: wgpu::ColorTargetState,
    cull_mode: Option<wgpu::Face>,
) -> wgpu::RenderPipeline {
    let depth = wgpu::DepthStencilState {
        format: DEPTH_FORMAT,
        depth_write_enabled: Some(true),
        depth_compare: Some(wgpu::CompareFunction::Greater),
        stencil: Default::default(),
        bias: Default::default(),
    };
    build(
        device,
        shader,
        groups,
        buffers,
        target,
        wgpu::PrimitiveState { cull_mode, ..Default::default() },
        Some(depth),
    )
}

/// A pipeline that runs a shader's one entry point.
pub(super) fn compute(
    device: &wgpu::Device,
    shader: Shader,
    groups: &[&wgpu::BindGroupLayout],
) -> wgpu::ComputePipeline {
    let (name, module, layout) = &compile(device, shader, groups);
    device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: Some(name),
        layout: Some(layout),
        module,
        entry_point: None,
        compilation_options: Default::default(),
        cache: None,
    })
}

fn compile(
    device: &wgpu::Device,
    shader: Shader,
    groups: &[&wgpu::BindGroupLayout],
) -> (String, wgpu::ShaderModule, wgpu::PipelineLayout) {
    let name = format!("{shader:?}");
    let (label, source) = (
        Some(name.as_str()),
        wgpu::ShaderSource::Wgsl(shader.source(device.adapter_info().backend).into()),
    );
    let module = device.create_shader_module(wgpu::ShaderModuleDescriptor { label, source });
    let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
        label,
        bind_group_layouts: &groups.iter().copied().map(Some).collect::<Vec<_>>(),
        immediate_size: 0,
    });
    (name, module, layout)
}

fn build(
    device: &wgpu::Device,
    shader: Shader,
    groups: &[&wgpu::BindGroupLayout],
    buffers: &[Option<wgpu::VertexBufferLayout<'_>>],
    target: wgpu::ColorTargetState,
    primitive: wgpu::PrimitiveState,
    depth_stencil: Option<wgpu::DepthStencilState>,
) -> wgpu::RenderPipeline {
    let (name, module, layout) = &compile(device, shader, groups);
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some(name),
        layout: Some(layout),
        vertex: wgpu::VertexState {
            module,
            entry_point: Some("vertex"),
            compilation_options: Default::default(),
            buffers,
        },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: Some("fragment"),
            compilation_options: Default::default(),
            targets: &[Some(target)],
        }),
        primitive,
        depth_stencil,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    })
}

/// A pass that starts from black.
pub(super) fn begin_pass(
    encoder: &mut wgpu::CommandEncoder,
    label: &str,
    target: &wgpu::TextureView,
) -> wgpu::RenderPass<'static> {
    pass(encoder, label, target, wgpu::LoadOp::Clear(wgpu::Color::BLACK), None)
}

/// A pass over what is there already. Depth starts infinitely far.
pub(super) fn resume_pass(
    encoder: &mut wgpu::CommandEncoder,
    label: &str,
    target: &wgpu::TextureView,
    depth: Option<&wgpu::TextureView>,
) -> wgpu::RenderPass<'static> {
    pass(encoder, label, target, wgpu::LoadOp::Load, depth)
}

fn pass(
    encoder: &mut wgpu::CommandEncoder,
    label: &str,
    target: &wgpu::TextureView,
    load: wgpu::LoadOp<wgpu::Color>,
    depth: Option<&wgpu::TextureView>,
) -> wgpu::RenderPass<'static> {
    let attachment = wgpu::RenderPassColorAttachment {
        view: target,
        depth_slice: None,
        resolve_target: None,
        ops: wgpu::Operations { load, store: wgpu::StoreOp::Store },
    };
    let descriptor = wgpu::RenderPassDescriptor {
        label: Some(label),
        color_attachments: &[Some(attachment)],
        depth_stencil_attachment: depth.map(|view| wgpu::RenderPassDepthStencilAttachment {
            view,
            depth_ops: Some(wgpu::Operations {
                load: wgpu::LoadOp::Clear(0.0),
                store: wgpu::StoreOp::Discard,
            }),
            stencil_ops: None,
        }),
        ..Default::default()
    };
    encoder.begin_render_pass(&descriptor).forget_lifetime()
}
