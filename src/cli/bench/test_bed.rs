//! A target with no window, and the plain ways of drawing that the renderer is measured against.
//! Those use wgpu directly, and keep all their data on the GPU.

use glam::UVec2;
use image::RgbaImage;
use wgpu::BindingResource::{Sampler, TextureView};
use wgpu::{BufferUsages, PrimitiveTopology};

use crate::app::gpu::DesktopRenderer;
use crate::render::{DrawList, MipChain, RenderError, Shader, Sprite, Typesetter, shader};

const PICTURE: Shader = shader!("baseline_picture");
const STARS: Shader = shader!("baseline_stars");
pub const BASELINE_SHADERS: [Shader; 2] = [PICTURE, STARS];

/// Each way of drawing returns once its commands are submitted, and `wait` once the pixels are done.
pub struct TestBed {
    renderer: DesktopRenderer,
    target: wgpu::TextureView,
    picture: Baseline,
}

/// One draw call.
pub struct Baseline {
    pipeline: wgpu::RenderPipeline,
    group: wgpu::BindGroup,
    buffer: Option<wgpu::Buffer>,
    vertices: u32,
    instances: u32,
}

impl TestBed {
    pub fn new(size_px: UVec2) -> Result<Self, RenderError> {
        let renderer = DesktopRenderer::without_window()?;
        let (gpu, format) = (renderer.gpu(), renderer.format());
        let gradient =
            RgbaImage::from_fn(size_px.x, size_px.y, |x, y| [x as u8, y as u8, 0, u8::MAX].into());
        let view = gpu.upload_picture("baseline", &MipChain::new(gradient));
        let sampler = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            ..Default::default()
        });
        let topology = PrimitiveTopology::TriangleList;
        let pipeline = pipeline(&renderer, PICTURE, topology, None);
        let group = gpu.bind_group(
            &pipeline.get_bind_group_layout(0),
            [TextureView(&view), Sampler(&sampler)],
        );
        Ok(Self {
            target: gpu.render_target("test bed", size_px, format, wgpu::TextureUsages::empty()),
            picture: Baseline { pipeline, group, buffer: None, vertices: 3, instances: 1 },
            renderer,
        })
    }

    pub fn renderer(&mut self) -> &mut DesktopRenderer {
        &mut self.renderer
    }

    /// As the window does.
    pub fn draw(
        &mut self,
        list: &mut DrawList,
        typesetter: &mut Typesetter,
    ) -> Result<(), RenderError> {
        self.renderer.draw(list, typesetter, &self.target)
    }

    pub fn wait(&self) -> Result<(), RenderError> {
        self.renderer.device().wait()
    }

    /// One textured triangle that covers the target.
    pub fn draw_picture(&self) {
        self.draw_baseline(&self.picture);
    }

    /// Uploads stars once, to be seen as by [`crate::render::Projection::straight`].
    pub fn upload_stars(&self, stars: &[Sprite]) -> Baseline {
        let layout = wgpu::VertexBufferLayout {
            array_stride: size_of::<Sprite>() as u64,
            step_mode: wgpu::VertexStepMode::Instance,
            attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32, 2 => Unorm8x4],
        };
        let pipeline =
            pipeline(&self.renderer, STARS, PrimitiveTopology::TriangleStrip, Some(layout));
        let (gpu, target) = (self.renderer.gpu(), self.target.texture());
        let size_px = [target.width() as f32, target.height() as f32, 0.0, 0.0];
        let uniform = gpu.static_buffer(&size_px, BufferUsages::UNIFORM);
        let group =
            gpu.bind_group(&pipeline.get_bind_group_layout(0), [uniform.as_entire_binding()]);
        let buffer = Some(gpu.static_buffer(stars, BufferUsages::VERTEX));
        Baseline { pipeline, group, buffer, vertices: 4, instances: stars.len() as u32 }
    }

    pub fn draw_baseline(&self, baseline: &Baseline) {
        let gpu = self.renderer.gpu();
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &self.target,
                depth_slice: None,
                resolve_target: None,
                ops: Default::default(),
            })],
            ..Default::default()
        });
        pass.set_pipeline(&baseline.pipeline);
        pass.set_bind_group(0, &baseline.group, &[]);
        if let Some(buffer) = &baseline.buffer {
            pass.set_vertex_buffer(0, buffer.slice(..));
        }
        pass.draw(0..baseline.vertices, 0..baseline.instances);
        drop(pass);
        gpu.queue.submit([encoder.finish()]);
    }
}

/// Stars, which come in a buffer, are blended. The picture is not.
fn pipeline(
    renderer: &DesktopRenderer,
    shader: Shader,
    topology: PrimitiveTopology,
    stars: Option<wgpu::VertexBufferLayout<'_>>,
) -> wgpu::RenderPipeline {
    let gpu = renderer.gpu();
    let module = &gpu.shader_module(&shader);
    let blend = stars.is_some().then_some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
    gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some(shader.name),
        layout: None,
        vertex: wgpu::VertexState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            buffers: stars.map(Some).as_slice(),
        },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            targets: &[Some(wgpu::ColorTargetState { blend, ..renderer.format().into() })],
        }),
        primitive: wgpu::PrimitiveState { topology, ..Default::default() },
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    })
}
