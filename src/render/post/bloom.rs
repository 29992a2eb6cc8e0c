//! The pyramid of `shaders/bloom.wesl`. It is sized in points, so a halo is as wide on any screen.

use glam::UVec2;

use super::{Blitter, Image, Offscreen, light_texture};
use crate::render::gpu::Pipeline;
use crate::render::primitive::Frame;
use crate::render::{Gpu, Phase, Projection, Shader, shader};

const LEVELS: u32 = 7;
const MOST_SIDE: f32 = 1024.0;
/// The share of each level's light that comes from those wider than it.
const FALLOFF: f32 = 0.7;
const NARROW_FALLOFF: f32 = 0.2;

pub const SHADER: Shader = shader!("bloom");

pub struct Pyramid {
    pub size: UVec2,
    levels: Vec<wgpu::TextureView>,
}

impl Pyramid {
    pub fn size_for(projection: &Projection) -> UVec2 {
        let half = projection.size_pt() / 2.0;
        (half * (MOST_SIDE / half.max_element()).min(1.0)).round().as_uvec2().max(UVec2::ONE)
    }

    pub fn new(gpu: &Gpu, size: UVec2) -> Self {
        let level = |level: u32| light_texture(gpu, "bloom", (size >> level).max(UVec2::ONE));
        Self { size, levels: (0..LEVELS).map(level).collect() }
    }

    pub fn halo(&self) -> &wgpu::TextureView {
        &self.levels[0]
    }

    pub fn blur(
        &self,
        image: &Image,
        is_narrow: bool,
        blitter: &Blitter,
        frame: &mut Frame<'_>,
    ) -> Vec<Offscreen> {
        let downsample = pipeline("downsample", None, blitter, frame);
        let upsample = pipeline("upsample", Some(wgpu::BlendState::ALPHA_BLENDING), blitter, frame);
        let levels = &self.levels;
        let mut passes = Vec::new();
        let sources = [image.clone()].into_iter().chain(levels.iter().map(Image::whole));
        for (source, target) in sources.zip(levels) {
            let blit = blitter.blit(&downsample, (&source, 1.0), &[], frame);
            passes.push(Offscreen { blit, target: target.clone(), blends: false });
        }
        let falloff = if is_narrow { NARROW_FALLOFF } else { FALLOFF };
        for [target, wider] in levels.array_windows().rev() {
            let blit = blitter.blit(&upsample, (&Image::whole(wider), falloff), &[], frame);
            passes.push(Offscreen { blit, target: target.clone(), blends: true });
        }
        passes
    }
}

/// `fragment` is an entry point of the shader.
pub fn pipeline(
    fragment: &str,
    blend: Option<wgpu::BlendState>,
    blitter: &Blitter,
    frame: &Frame<'_>,
) -> wgpu::RenderPipeline {
    let groups = &[&blitter.image_layout];
    let pipeline = Pipeline { fragment, groups, blend, ..Pipeline::offscreen_light() };
    frame.setup(Phase::Post).render_pipeline(&SHADER, pipeline)
}
