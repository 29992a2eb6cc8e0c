//! Caches the scenery in a texture while a monitor plays in front of it. A game changes sixty times a
//! second and the stars behind it do not, and on a software driver they are most of a frame's cost.

use wgpu::BindingResource::TextureView;

use super::gpu::{Cache, Pass, Pipeline, Setup, TEXTURE, Uniform};
use super::{DrawList, Gpu, Shader, Tile, shader};

pub const SHADER: Shader = shader!("backdrop");

pub struct Backdrop {
    pipeline: wgpu::RenderPipeline,
    layout: wgpu::BindGroupLayout,
    format: wgpu::TextureFormat,
    /// What was last drawn to the texture.
    contents: Option<(Tile, DrawList)>,
}

#[derive(Clone)]
pub struct BackdropTexture {
    pub view: wgpu::TextureView,
    group: wgpu::BindGroup,
    /// Whether the scenery must be drawn to it first.
    pub is_stale: bool,
}

impl Backdrop {
    pub fn new(setup: &Setup<'_>) -> Self {
        let layout = setup.layout(&[TEXTURE]);
        let copy = Pipeline { groups: &[&layout], blend: None, ..Default::default() };
        let pipeline = setup.render_pipeline(&SHADER, copy);
        Self { pipeline, layout, format: setup.format, contents: None }
    }

    /// A near scene changes with every frame, so caching it would only add a copy.
    pub fn suits(list: &DrawList) -> bool {
        list.monitor.is_some() && list.scene.is_empty()
    }

    pub fn texture(
        &self,
        gpu: &Gpu,
        cache: &mut Cache,
        list: &DrawList,
        tile: Tile,
    ) -> BackdropTexture {
        let texture = cache.sized(tile.size_px, || {
            let usage = wgpu::TextureUsages::TEXTURE_BINDING;
            let view = gpu.render_target("backdrop", tile.size_px, self.format, usage);
            let group = gpu.bind_group(&self.layout, [TextureView(&view)]);
            BackdropTexture { view, group, is_stale: true }
        });
        let is_current = |(drawn_tile, scenery): &(Tile, DrawList)| {
            *drawn_tile == tile && list.has_same_scenery(scenery)
        };
        texture.is_stale = !self.contents.as_ref().is_some_and(is_current);
        texture.clone()
    }

    /// Notes what the texture now holds, or that the scenery went straight to the target.
    pub fn remember(&mut self, contents: Option<(Tile, DrawList)>) {
        self.contents = contents;
    }

    pub fn draw(&self, texture: &BackdropTexture, pass: &mut Pass<'_>) {
        pass.set_pipeline(&self.pipeline);
        pass.set_uniform(Uniform::default());
        pass.set_bind_group(1, &texture.group, &[]);
        pass.draw_fullscreen();
    }
}
