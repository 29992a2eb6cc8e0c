//! A target with no window, and the plain ways of drawing that `bench` measures ours against.

use glam::UVec2;
use image::RgbaImage;

use super::pipeline::{self, SAMPLER, TEXTURE, UNIFORM};
use super::shaders::Shader;
use super::{DrawList, MipChain, RenderError, Renderer, Sprite, Tile, Typesetter};

/// Each way of drawing returns when its pixels are done.
pub struct TestBed {
    renderer: Renderer,
    target: wgpu::TextureView,
    textured: wgpu::RenderPipeline,
    picture: wgpu::BindGroup,
}

impl TestBed {
    pub fn new(size_px: UVec2) -> Result<Self, RenderError> {
        let renderer = Renderer::without_window()?;
        let (gpu, format) = (&renderer.gpu, renderer.format);
        let layout = pipeline::layout(&gpu.device, "baseline", &[TEXTURE, SAMPLER]);
        let picture =
            RgbaImage::from_fn(size_px.x, size_px.y, |x, y| [x as u8, y as u8, 0, u8::MAX].into());
        let view =
            MipChain::new(picture).upload(gpu, "baseline", wgpu::TextureFormat::Rgba8UnormSrgb);
        let sampler = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            ..Default::default()
        });
        let resources =
            [wgpu::BindingResource::TextureView(&view), wgpu::BindingResource::Sampler(&sampler)];
        Ok(Self {
            target: renderer.target(size_px).create_view(&Default::default()),
            textured: pipeline::strips(
                &gpu.device,
                Shader::Textured,
                &[&layout],
                None,
                format.into(),
            ),
            picture: pipeline::group(&gpu.device, &layout, resources),
            renderer,
        })
    }

    pub fn renderer(&mut self) -> &mut Renderer {
        &mut self.renderer
    }

    /// As the window does.
    pub fn draw(
        &mut self,
        list: &mut DrawList,
        typesetter: &mut Typesetter,
    ) -> Result<(), RenderError> {
        self.renderer.draw(list, typesetter, &self.target)?;
        self.renderer.gpu.wait()
    }

    /// One textured triangle that covers the target.
    pub fn draw_picture(&self) -> Result<(), RenderError> {
        self.one_pass(|pass| {
            pass.set_pipeline(&self.textured);
            pass.set_bind_group(0, &self.picture, &[]);
            pass.draw(0..3, 0..1);
        })
    }

    /// Sets up a bind group for each of the list's sprites, and returns what draws them with a call each.
    pub fn sprites_singly(self, list: &DrawList) -> impl Fn() -> Result<(), RenderError> + use<> {
        let Renderer { gpu, frame_layout, format, .. } = &self.renderer;
        self.renderer.write_frame(list, Tile::whole(&list.lens));
        let layout = pipeline::layout(&gpu.device, "baseline", &[UNIFORM]);
        let singly = pipeline::strips(
            &gpu.device,
            Shader::SpritesSingly,
            &[frame_layout, &layout],
            None,
            pipeline::blended(*format),
        );
        let group = |&sprite: &Sprite| {
            // Twice, as a uniform is padded.
            let buffer = pipeline::filled(gpu, &[sprite; 2], wgpu::BufferUsages::UNIFORM);
            pipeline::group(&gpu.device, &layout, [buffer.as_entire_binding()])
        };
        let groups: Vec<_> = list.sprites.iter().map(group).collect();
        move || {
            self.one_pass(|pass| {
                pass.set_pipeline(&singly);
                pass.set_bind_group(0, &self.renderer.frame_group, &[]);
                for group in &groups {
                    pass.set_bind_group(1, group, &[]);
                    pass.draw(0..3, 0..1);
                }
            })
        }
    }

    fn one_pass(&self, draw: impl FnOnce(&mut wgpu::RenderPass<'_>)) -> Result<(), RenderError> {
        let gpu = &self.renderer.gpu;
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        draw(&mut pipeline::begin_pass(&mut encoder, "baseline", &self.target));
        gpu.queue.submit([encoder.finish()]);
        gpu.wait()
    }
}
