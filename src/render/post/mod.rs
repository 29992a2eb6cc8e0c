//! From linear light to the display. The light is metered and bloomed, and then one pass exposes it and
//! tone-maps it to the target.
//!
//! The meter's reading and the bloom are of the whole picture. A poster takes both once, from a small
//! preview, so its tiles match in tone with no overlap. Antialiasing follows an edge only within a tile.

mod blit;
mod bloom;
mod meter;

use glam::UVec2;

pub use self::blit::{Blit, Image};
use self::blit::{Blitter, Offscreen};
use self::bloom::Pyramid;
use self::meter::Meter;
use super::gpu::{Attachments, Encoder, Pipeline, Setup};
use super::primitive::Frame;
use super::{Gpu, Phase, Shader, shader};

const PLAIN: Shader = shader!("tone_map", HAS_EFFECTS: Bool = false, HAS_OVERLAY: Bool = false);
const OVERLAID: Shader = shader!("tone_map", HAS_EFFECTS: Bool = false, HAS_OVERLAY: Bool = true);
const WITH_EFFECTS: Shader =
    shader!("tone_map", HAS_EFFECTS: Bool = true, HAS_OVERLAY: Bool = false);

pub fn shaders() -> [Shader; 5] {
    [PLAIN, OVERLAID, WITH_EFFECTS, bloom::SHADER, meter::SHADER]
}

/// How a camera exposes. A dim picture gets the longest exposure, and a bright one less, as an eye adapts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Exposure {
    /// The most that radiance is multiplied by, where 1 after that is about white.
    pub longest: f32,
    /// The exposure shortens once the picture's mean would be above this.
    pub key: f32,
    /// The user's own, added after the rest.
    pub stops: f32,
}

impl Default for Exposure {
    /// For things in sunlight.
    fn default() -> Self {
        Self { longest: 1.15, key: 0.45, stops: 0.0 }
    }
}

/// What one frame asks for.
#[derive(Clone, Copy)]
pub struct Development {
    pub exposure: Exposure,
    /// The share of the way from the eye's last level to this picture's.
    pub adaptation: f32,
    pub has_bloom: bool,
    pub is_bloom_narrow: bool,
    /// Only with bloom.
    pub is_antialiased: bool,
}

/// Premultiplied light of the target's size, which lies over an image.
#[derive(Clone, Copy)]
pub struct Overlay<'a> {
    pub light: &'a wgpu::TextureView,
    /// What the image is multiplied by.
    pub gain_behind: f32,
}

pub struct Post {
    blitter: Blitter,
    meter: Meter,
    black: wgpu::TextureView,
    pyramid: Option<Pyramid>,
    /// While it is set, the last reading and bloom are kept.
    pub is_held: bool,
    /// This frame's.
    offscreen: Vec<Offscreen>,
}

impl Post {
    pub fn new(setup: &Setup<'_>) -> Self {
        let blitter = Blitter::new(setup);
        Self {
            meter: Meter::new(setup, &blitter),
            black: light_texture(setup.gpu, "black", UVec2::ONE),
            pyramid: None,
            is_held: false,
            offscreen: Vec::new(),
            blitter,
        }
    }

    /// For a frame with no light at all.
    pub fn black(&self) -> Image {
        Image::whole(&self.black)
    }

    /// Group 1 of `shaders/lib/coverage.wesl`.
    pub fn coverage(&self, gpu: &Gpu, light: Option<&wgpu::TextureView>) -> wgpu::BindGroup {
        self.blitter.texture_group(gpu, light.unwrap_or(&self.black))
    }

    /// Scales an image to fill a target of linear light.
    pub fn copy(&self, image: &Image, gain: f32, frame: &mut Frame<'_>) -> Blit {
        let copy = bloom::pipeline("copy", None, &self.blitter, frame);
        self.blitter.blit(&copy, (image, gain), &[], frame)
    }

    /// Returns the tone map, to be drawn once [`Self::encode`] has been called. Only a picture with no
    /// bloom may have an overlay.
    pub fn prepare(
        &mut self,
        image: &Image,
        overlay: Option<Overlay<'_>>,
        how: Development,
        frame: &mut Frame<'_>,
    ) -> Blit {
        self.offscreen.clear();
        self.blitter.exposure = how.exposure;
        if !self.is_held {
            let overlay = overlay.unwrap_or(Overlay { light: &self.black, gain_behind: 1.0 });
            let passes = self.meter.read(image, overlay, how.adaptation, &self.blitter, frame);
            self.offscreen.extend(passes);
            let size = Pyramid::size_for(frame.projection);
            self.pyramid.take_if(|pyramid| pyramid.size != size);
            if how.has_bloom {
                let pyramid = self.pyramid.get_or_insert_with(|| Pyramid::new(frame.gpu, size));
                self.offscreen.extend(pyramid.blur(
                    image,
                    how.is_bloom_narrow,
                    &self.blitter,
                    frame,
                ));
            }
        }
        let halo = self.pyramid.as_ref().filter(|_| how.has_bloom).map(Pyramid::halo);
        let Blitter { image_layout, texture_layout, .. } = &self.blitter;
        let groups = &[image_layout, texture_layout, texture_layout];
        let opaque = Pipeline { groups, blend: None, ..Default::default() };
        let (tone_map, factor, added) = match (overlay, halo) {
            (Some(Overlay { light, gain_behind }), _) => (&OVERLAID, gain_behind, light),
            (None, Some(halo)) => (&WITH_EFFECTS, how.is_antialiased.into(), halo),
            (None, None) => (&PLAIN, 0.0, &self.black),
        };
        let pipeline = &frame.setup(Phase::Post).render_pipeline(tone_map, opaque);
        self.blitter.blit(pipeline, (image, factor), &[self.meter.level(), added], frame)
    }

    pub fn encode(&self, encoder: &mut Encoder<'_>) {
        for Offscreen { blit, target, blends } in &self.offscreen {
            let clear = (!blends).then_some(wgpu::Color::TRANSPARENT);
            let attachments = Attachments { colours: &[target], clear, depth: None };
            blit.draw(&mut encoder.render_pass(Phase::Post, attachments));
        }
    }
}

fn light_texture(gpu: &Gpu, label: &str, size: UVec2) -> wgpu::TextureView {
    gpu.render_target(label, size, Phase::LIGHT_FORMAT, wgpu::TextureUsages::TEXTURE_BINDING)
}
