//! The light meter of `shaders/meter.wesl`. Its reading stays on the GPU, so no frame waits for it.

use glam::UVec2;

use super::{Blitter, Image, Offscreen, Overlay, light_texture};
use crate::render::gpu::{Pipeline, Setup};
use crate::render::primitive::Frame;
use crate::render::{Shader, shader};

/// Along each side of the picture.
const ZONES: u32 = 16;

pub const SHADER: Shader = shader!("meter", ZONES: U32 = ZONES);

pub struct Meter {
    survey: wgpu::RenderPipeline,
    adapt: wgpu::RenderPipeline,
    zones: wgpu::TextureView,
    /// The newest first.
    levels: [wgpu::TextureView; 2],
}

impl Meter {
    pub fn new(setup: &Setup<'_>, blitter: &Blitter) -> Self {
        let groups = &[&blitter.image_layout, &blitter.texture_layout];
        let pipeline = |fragment| {
            setup.render_pipeline(
                &SHADER,
                Pipeline { fragment, groups, ..Pipeline::offscreen_light() },
            )
        };
        Self {
            survey: pipeline("survey"),
            adapt: pipeline("adapt"),
            zones: light_texture(setup.gpu, "zones", UVec2::splat(ZONES)),
            levels: [(); 2].map(|()| light_texture(setup.gpu, "eye's level", UVec2::ONE)),
        }
    }

    pub fn level(&self) -> &wgpu::TextureView {
        &self.levels[0]
    }

    pub fn read(
        &mut self,
        image: &Image,
        overlay: Overlay<'_>,
        adaptation: f32,
        blitter: &Blitter,
        frame: &mut Frame<'_>,
    ) -> [Offscreen; 2] {
        self.levels.reverse();
        let [level, last_level] = &self.levels;
        let survey =
            blitter.blit(&self.survey, (image, overlay.gain_behind), &[overlay.light], frame);
        let zones = Image::whole(&self.zones);
        let adapt = blitter.blit(&self.adapt, (&zones, adaptation), &[last_level], frame);
        [(survey, &self.zones), (adapt, level)].map(|(blit, target)| Offscreen {
            blit,
            target: target.clone(),
            blends: false,
        })
    }
}
