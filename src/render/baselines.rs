//! A target with no window, and the plain ways of drawing that `bench` measures ours against.

use glam::UVec2;
use image::RgbaImage;

use super::instances::{Figure, Instances};
use super::pipeline::{self, SAMPLER, TEXTURE};
use super::shaders::Shader;
use super::{DrawList, MipChain, RenderError, Renderer, Sprite, Tile, Typesetter};

/// Each way of drawing returns once its commands are submitted, and `wait` once the pixels are done.
pub struct TestBed {
    renderer: Renderer,
    target: wgpu::TextureView,
    textured: wgpu::RenderPipeline,
    picture: wgpu::BindGroup,
    sprites: Instances<Sprite>,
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
        let sampler = gpu.device.create_sampler(&pipeline::bilinear());
        let resources =
            [wgpu::BindingResource::TextureView(&view), wgpu::BindingResource::Sampler(&sampler)];
        let attributes =
            wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32, 2 => Unorm8x4, 3 => Uint32];
        Ok(Self {
            sprites: Instances::new(
                &gpu.device,
                &renderer.frame_layout,
                format,
                Shader::SpritesSingly,
                Figure::Triangles(1),
                &attributes,
            ),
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
        self.renderer.draw(list, typesetter, &self.target)
    }

    pub fn wait(&self) -> Result<(), RenderError> {
        self.renderer.gpu.wait()
    }

    /// One textured triangle that covers the target.
    pub fn draw_picture(&self) {
        self.one_pass(|pass| {
            pass.set_pipeline(&self.textured);
            pass.set_bind_group(0, &self.picture, &[]);
            pass.draw(0..3, 0..1);
        });
    }

    /// Only the list's sprites, with a draw call each.
    pub fn draw_sprites_singly(&mut self, list: &DrawList) {
        self.renderer.write_frame(list, Tile::whole(&list.lens));
        self.sprites.upload(&self.renderer.gpu, &list.sprites);
        self.one_pass(|pass| {
            pass.set_bind_group(0, &self.renderer.frame_group, &[]);
            self.sprites.draw_singly(pass);
        });
    }

    fn one_pass(&self, draw: impl FnOnce(&mut wgpu::RenderPass<'_>)) {
        let gpu = &self.renderer.gpu;
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        draw(&mut pipeline::begin_pass(&mut encoder, "baseline", &self.target));
        gpu.queue.submit([encoder.finish()]);
    }
}
