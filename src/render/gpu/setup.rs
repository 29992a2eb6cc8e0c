//! Makes the layouts and pipelines of a primitive. A pipeline is made once for the device, so
//! a primitive may either keep it or ask for it again in each frame.

use super::{Gpu, Shader, Stream};
use crate::render::Phase;

pub const TEXTURE: wgpu::BindingType = texture(wgpu::TextureViewDimension::D2);
pub const TEXTURE_3D: wgpu::BindingType = texture(wgpu::TextureViewDimension::D3);
pub const TEXTURE_CUBE: wgpu::BindingType = texture(wgpu::TextureViewDimension::Cube);
pub const DEPTH_TEXTURE: wgpu::BindingType = wgpu::BindingType::Texture {
    sample_type: wgpu::TextureSampleType::Depth,
    view_dimension: wgpu::TextureViewDimension::D2,
    multisampled: false,
};
pub const COMPARISON: wgpu::BindingType =
    wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Comparison);
pub const SAMPLER: wgpu::BindingType =
    wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering);

const fn texture(view_dimension: wgpu::TextureViewDimension) -> wgpu::BindingType {
    let sample_type = wgpu::TextureSampleType::Float { filterable: true };
    wgpu::BindingType::Texture { sample_type, view_dimension, multisampled: false }
}

pub const fn storage(read_only: bool) -> wgpu::BindingType {
    let ty = wgpu::BufferBindingType::Storage { read_only };
    wgpu::BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None }
}

/// For a compute shader to write.
pub const fn storage_texture(format: wgpu::TextureFormat) -> wgpu::BindingType {
    let access = wgpu::StorageTextureAccess::WriteOnly;
    wgpu::BindingType::StorageTexture {
        access,
        format,
        view_dimension: wgpu::TextureViewDimension::D2,
    }
}

/// Clamped, and from the nearest mip level.
pub fn bilinear() -> wgpu::SamplerDescriptor<'static> {
    let linear = wgpu::FilterMode::Linear;
    wgpu::SamplerDescriptor { mag_filter: linear, min_filter: linear, ..Default::default() }
}

/// The layout of a buffer with a `T` for each vertex.
pub fn vertices<T>(attributes: &[wgpu::VertexAttribute]) -> wgpu::VertexBufferLayout<'_> {
    let array_stride = size_of::<T>() as u64;
    let described: u64 = attributes.iter().map(|attribute| attribute.format.size()).sum();
    assert_eq!(described, array_stride, "the attributes must cover the struct");
    wgpu::VertexBufferLayout { array_stride, step_mode: wgpu::VertexStepMode::Vertex, attributes }
}

/// The layout of a buffer with a `T` for each instance.
pub fn instances<T>(attributes: &[wgpu::VertexAttribute]) -> wgpu::VertexBufferLayout<'_> {
    wgpu::VertexBufferLayout {
        step_mode: wgpu::VertexStepMode::Instance,
        ..vertices::<T>(attributes)
    }
}

pub struct Setup<'a> {
    pub gpu: &'a Gpu,
    pub stream: &'a Stream,
    /// Of the renderer's target.
    pub format: wgpu::TextureFormat,
    /// The one that the pipelines will draw in, which decides their format and whether they test depth.
    pub phase: Phase,
}

/// What differs between render pipelines.
#[derive(Clone, Copy)]
pub struct Pipeline<'a> {
    pub vertex: &'a str,
    pub fragment: &'a str,
    /// From group 1 on. Group 0 is the stream's.
    pub groups: &'a [&'a wgpu::BindGroupLayout],
    pub buffers: &'a [wgpu::VertexBufferLayout<'a>],
    pub topology: wgpu::PrimitiveTopology,
    pub cull_mode: Option<wgpu::Face>,
    pub blend: Option<wgpu::BlendState>,
    /// In a phase that has depth.
    pub writes_depth: bool,
    /// The formats of any textures of its own that it draws to, with no depth.
    pub offscreen: &'a [wgpu::TextureFormat],
}

impl Pipeline<'_> {
    /// It replaces what is in one texture of linear light.
    pub fn offscreen_light() -> Self {
        Self { blend: None, offscreen: &[Phase::LIGHT_FORMAT], ..Self::default() }
    }
}

impl Default for Pipeline<'_> {
    fn default() -> Self {
        Self {
            vertex: "vertex",
            fragment: "fragment",
            groups: &[],
            buffers: &[],
            topology: wgpu::PrimitiveTopology::TriangleStrip,
            cull_mode: None,
            blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
            writes_depth: true,
            offscreen: &[],
        }
    }
}

impl Setup<'_> {
    /// For the fragment stage. Bindings are numbered in order.
    pub fn layout(&self, bindings: &[wgpu::BindingType]) -> wgpu::BindGroupLayout {
        self.layout_for(wgpu::ShaderStages::FRAGMENT, bindings)
    }

    /// One texture. A guide's group 1 is of this layout, and the renderer binds it: see `lib/coverage.wesl`.
    pub fn texture_layout(&self) -> wgpu::BindGroupLayout {
        self.layout_for(wgpu::ShaderStages::VERTEX_FRAGMENT, &[TEXTURE])
    }

    pub fn layout_for(
        &self,
        visibility: wgpu::ShaderStages,
        bindings: &[wgpu::BindingType],
    ) -> wgpu::BindGroupLayout {
        self.layout_by_stage(bindings.iter().map(|&ty| (visibility, ty)))
    }

    /// As `layout_for`, but each binding has its own visibility.
    pub fn layout_by_stage(
        &self,
        bindings: impl IntoIterator<Item = (wgpu::ShaderStages, wgpu::BindingType)>,
    ) -> wgpu::BindGroupLayout {
        let entry = |(binding, (visibility, ty))| wgpu::BindGroupLayoutEntry {
            binding,
            visibility,
            ty,
            count: None,
        };
        let entries = &(0..).zip(bindings).map(entry).collect::<Vec<_>>();
        let descriptor = wgpu::BindGroupLayoutDescriptor { label: None, entries };
        self.gpu.device.create_bind_group_layout(&descriptor)
    }

    pub fn render_pipeline(&self, shader: &Shader, pipeline: Pipeline<'_>) -> wgpu::RenderPipeline {
        let has_depth = self.phase.has_depth() && pipeline.offscreen.is_empty();
        let of_phase = [if self.phase.is_light() { Phase::LIGHT_FORMAT } else { self.format }];
        let formats = if pipeline.offscreen.is_empty() { &of_phase } else { pipeline.offscreen };
        let target = |&format: &wgpu::TextureFormat| {
            Some(wgpu::ColorTargetState { blend: pipeline.blend, ..format.into() })
        };
        let targets: Vec<_> = formats.iter().map(target).collect();
        self.build(
            shader,
            pipeline,
            Some((pipeline.fragment, &targets)),
            has_depth.then_some(Phase::DEPTH_FORMAT),
        )
    }

    /// Draws the same vertices to a shadow map, by the entry point `cast_shadow`, with group 0 alone.
    pub fn shadow_pipeline(
        &self,
        shader: &Shader,
        pipeline: Pipeline<'_>,
        fragment: Option<&str>,
    ) -> wgpu::RenderPipeline {
        let caster = Pipeline { vertex: "cast_shadow", groups: &[], cull_mode: None, ..pipeline };
        let fragment = fragment.map(|entry_point| (entry_point, &[][..]));
        self.build(shader, caster, fragment, Some(Phase::SHADOW_FORMAT))
    }

    fn build(
        &self,
        shader: &Shader,
        pipeline: Pipeline<'_>,
        fragment: Option<(&str, &[Option<wgpu::ColorTargetState>])>,
        depth: Option<wgpu::TextureFormat>,
    ) -> wgpu::RenderPipeline {
        let Pipeline { vertex, buffers, topology, cull_mode, writes_depth, .. } = pipeline;
        // The bind groups' layouts follow from the shader and its entry points.
        let description = (vertex, buffers, topology, cull_mode, fragment, depth, writes_depth);
        let make = || self.compile(shader, pipeline, fragment, depth);
        self.gpu.render_pipelines.get(shader, description, make)
    }

    fn compile(
        &self,
        shader: &Shader,
        pipeline: Pipeline<'_>,
        fragment: Option<(&str, &[Option<wgpu::ColorTargetState>])>,
        depth: Option<wgpu::TextureFormat>,
    ) -> wgpu::RenderPipeline {
        let module = self.gpu.shader_module(shader);
        self.gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(shader.name),
            layout: Some(&self.pipeline_layout(pipeline.groups)),
            vertex: wgpu::VertexState {
                module: &module,
                entry_point: Some(pipeline.vertex),
                compilation_options: Default::default(),
                buffers: &pipeline.buffers.iter().cloned().map(Some).collect::<Vec<_>>(),
            },
            fragment: fragment.map(|(entry_point, targets)| wgpu::FragmentState {
                module: &module,
                entry_point: Some(entry_point),
                compilation_options: Default::default(),
                targets,
            }),
            primitive: wgpu::PrimitiveState {
                topology: pipeline.topology,
                cull_mode: pipeline.cull_mode,
                ..Default::default()
            },
            depth_stencil: depth.map(|format| wgpu::DepthStencilState {
                format,
                depth_write_enabled: Some(pipeline.writes_depth),
                // Reversed-Z.
                depth_compare: Some(wgpu::CompareFunction::Greater),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        })
    }

    pub fn compute_pipeline(
        &self,
        shader: &Shader,
        entry_point: &str,
        groups: &[&wgpu::BindGroupLayout],
    ) -> wgpu::ComputePipeline {
        self.gpu.compute_pipelines.get(shader, entry_point, || {
            self.gpu.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                label: Some(shader.name),
                layout: Some(&self.pipeline_layout(groups)),
                module: &self.gpu.shader_module(shader),
                entry_point: Some(entry_point),
                compilation_options: Default::default(),
                cache: None,
            })
        })
    }

    fn pipeline_layout(&self, groups: &[&wgpu::BindGroupLayout]) -> wgpu::PipelineLayout {
        let groups = [self.stream.layout()].into_iter().chain(groups.iter().copied());
        self.gpu.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: None,
            bind_group_layouts: &groups.map(Some).collect::<Vec<_>>(),
            immediate_size: 0,
        })
    }
}
