//! A picture shown as a luminous disc.
//!
//! A textured quad would vanish when seen from the side or from within, and ray-marching a volume for
//! every pixel is too slow without a GPU. So a prepass marches it at a fraction of the screen's size,
//! and the draw that upsamples it adds the picture's sharp detail from one more sample.

use std::sync::Arc;

use encase::ShaderType;
use glam::{UVec2, Vec2, Vec3};
use image::{DynamicImage, RgbaImage};
use wgpu::BindingResource::{Sampler, TextureView};

use crate::render::gpu::{
    Attachments, Encoder, Pass, Pipeline, SAMPLER, Setup, TEXTURE, Uniform, bilinear, shader,
};
use crate::render::primitive::{Frame, Primitive};
use crate::render::tile::Scissor;
use crate::render::{MipChain, Phase, Projection, RenderError, Shader};

/// In thicknesses: from nearer the plane than this, none of the sharp picture shows.
const SHARP_HEIGHT: f32 = 0.3;
/// In thicknesses: the disc reaches this far above and below the plane.
const MAX_HEIGHT: f32 = 3.0;
const POINTS_PER_MARCHED_PIXEL: f32 = 5.0;
/// The largest texture that wgpu promises on every backend.
const MAX_MARCHED_SIDE: u32 = 2048;
const MARCHED_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba16Float;

/// A luminous disc: a picture in the plane y = 0, from the origin to `extent`, given depth.
#[derive(Clone, PartialEq)]
pub struct Glow {
    pub picture: Arc<GlowPicture>,
    /// The camera, from the picture's origin. The glow is too smooth to show f32's steps.
    pub eye: Vec3,
    pub extent: Vec2,
    pub thickness: f32,
    /// At 1 it looks like the picture from above.
    pub gain: f32,
    /// The linear luminance that it approaches and never passes.
    pub ceiling: f32,
    /// A ray that grazes the disc passes through many times what one from above does. At 0 it is
    /// that much brighter, and at 1 no brighter.
    pub depth_compression: f32,
    /// From 0 to 1: clouds of stars and dust, too small for the picture, as they look from within.
    pub mottling: f32,
    /// Multiplies the resolution at which it is marched.
    pub fineness: f32,
}

impl Glow {
    fn bounds(&self) -> [Vec3; 2] {
        let top = MAX_HEIGHT * self.thickness;
        [Vec3::Y * -top - self.eye, Vec3::new(self.extent.x, top, self.extent.y) - self.eye]
    }

    fn is_sharp(&self) -> bool {
        self.eye.y.abs() > SHARP_HEIGHT * self.thickness
    }
}

/// An opaque sRGB picture that fades to black at its edges.
#[derive(PartialEq, Eq)]
pub struct GlowPicture {
    pub levels: MipChain,
}

impl GlowPicture {
    pub fn new(picture: &DynamicImage) -> Self {
        let mut first = picture.to_rgba8();
        fade_to_black(&mut first);
        Self { levels: MipChain::new(first) }
    }
}

/// Applies alpha, and darkens the margin so that a photograph's frame does not hang in space.
fn fade_to_black(picture: &mut RgbaImage) {
    const MARGIN: f32 = 0.05;
    let size = UVec2::from(picture.dimensions()).as_vec2();
    for (x, y, pixel) in picture.enumerate_pixels_mut() {
        let uv = (UVec2::new(x, y).as_vec2() + 0.5) / size;
        let inside = (uv.min(1.0 - uv) / MARGIN).min(Vec2::ONE).element_product();
        // The square root is roughly sRGB's encoding, as alpha scales linear light.
        let kept = inside * (f32::from(pixel[3]) / 255.0).sqrt();
        let [red, green, blue, _] = pixel.0.map(|value| (f32::from(value) * kept + 0.5) as u8);
        pixel.0 = [red, green, blue, u8::MAX];
    }
}

/// `Glow` in `shaders/glow.wesl`.
#[derive(ShaderType)]
struct GlowUniform {
    eye: Vec3,
    thickness: f32,
    forward: Vec3,
    gain: f32,
    right: Vec3,
    ceiling: f32,
    up: Vec3,
    texel_width: f32,
    extent: Vec2,
    depth_compression: f32,
    mottling: f32,
    is_sharp: f32,
}

pub struct GlowPrimitive {
    march: wgpu::RenderPipeline,
    upsample: wgpu::RenderPipeline,
    upsample_sharp: wgpu::RenderPipeline,
    picture_layout: wgpu::BindGroupLayout,
    marched_layout: wgpu::BindGroupLayout,
    sampler: wgpu::Sampler,
}

pub struct GlowBatch {
    uniform: Uniform,
    picture: PictureTexture,
    marched: MarchedTexture,
    scissor: Scissor,
    is_sharp: bool,
}

#[derive(Clone)]
struct PictureTexture(wgpu::BindGroup);

#[derive(Clone)]
struct MarchedTexture {
    view: wgpu::TextureView,
    group: wgpu::BindGroup,
}

impl Primitive for GlowPrimitive {
    type Data = Option<Glow>;
    type Batch = GlowBatch;
    const SHADERS: &[Shader] =
        &[shader!("glow", MAX_HEIGHT: F32 = MAX_HEIGHT, SHARP_HEIGHT: F32 = SHARP_HEIGHT)];

    fn new(setup: &Setup<'_>) -> Self {
        let module = setup.module(&Self::SHADERS[0]);
        let picture_layout = setup.layout(&[TEXTURE, SAMPLER]);
        let marched_layout = setup.layout(&[TEXTURE]);
        let groups = &[&picture_layout, &marched_layout];
        let upsample = |fragment| Pipeline { fragment, groups, blend: None, ..Default::default() };
        let march = Pipeline {
            vertex: "whole_picture",
            fragment: "march",
            groups: &groups[..1],
            blend: None,
            offscreen: Some(MARCHED_FORMAT),
            ..Default::default()
        };
        Self {
            march: setup.render_pipeline(&module, march),
            upsample: setup.render_pipeline(&module, upsample("upsample")),
            upsample_sharp: setup.render_pipeline(&module, upsample("upsample_sharp")),
            sampler: setup.gpu.device.create_sampler(&wgpu::SamplerDescriptor {
                mipmap_filter: wgpu::MipmapFilterMode::Linear,
                ..bilinear()
            }),
            picture_layout,
            marched_layout,
        }
    }

    fn prepare(
        &mut self,
        glow: &Self::Data,
        frame: &mut Frame<'_>,
    ) -> Result<Option<Self::Batch>, RenderError> {
        let Frame { gpu, projection, tile, .. } = *frame;
        let Some(glow) = glow else { return Ok(None) };
        // It is the glow that makes paper white, so there it covers everything.
        let scissor = if frame.is_on_paper {
            Some(tile.whole_scissor())
        } else {
            tile.scissor(projection.screen_bounds(glow.bounds()))
        };
        let Some(scissor) = scissor else { return Ok(None) };

        let upload = || {
            let view = gpu.upload_picture("glow", &glow.picture.levels);
            let resources = [TextureView(&view), Sampler(&self.sampler)];
            PictureTexture(gpu.bind_group(&self.picture_layout, resources))
        };
        let size = (projection.size_pt() * glow.fineness / POINTS_PER_MARCHED_PIXEL)
            .ceil()
            .as_uvec2()
            .min(UVec2::splat(MAX_MARCHED_SIDE));
        let allocate = || {
            let usage = wgpu::TextureUsages::TEXTURE_BINDING;
            let view = gpu.render_target("marched glow", size, MARCHED_FORMAT, usage);
            MarchedTexture {
                group: gpu.bind_group(&self.marched_layout, [TextureView(&view)]),
                view,
            }
        };
        Ok(Some(GlowBatch {
            uniform: frame.stream.uniform(&uniform(glow, projection)),
            picture: frame.cache.resident(&glow.picture, upload).clone(),
            marched: frame.cache.sized(size, allocate).clone(),
            scissor,
            is_sharp: glow.is_sharp(),
        }))
    }

    fn prepass(&self, batch: &GlowBatch, encoder: &mut Encoder<'_>) {
        let attachments = Attachments { colour: &batch.marched.view, clears: true, depth: None };
        let mut pass = encoder.render_pass(Phase::Prepass, attachments);
        pass.set_pipeline(&self.march);
        pass.set_uniform(batch.uniform);
        pass.set_bind_group(1, &batch.picture.0, &[]);
        pass.draw_fullscreen();
    }

    fn draw(&self, batch: &GlowBatch, pass: &mut Pass<'_>) {
        pass.set_pipeline(if batch.is_sharp { &self.upsample_sharp } else { &self.upsample });
        pass.set_scissor(batch.scissor);
        pass.set_uniform(batch.uniform);
        pass.set_bind_group(1, &batch.picture.0, &[]);
        pass.set_bind_group(2, &batch.marched.group, &[]);
        pass.draw_fullscreen();
    }
}

fn uniform(glow: &Glow, projection: &Projection) -> GlowUniform {
    GlowUniform {
        eye: glow.eye,
        thickness: glow.thickness,
        forward: projection.forward,
        gain: glow.gain,
        right: projection.right * projection.half_extent.x,
        ceiling: glow.ceiling,
        up: projection.up * projection.half_extent.y,
        texel_width: glow.extent.x / glow.picture.levels.width() as f32,
        extent: glow.extent,
        depth_compression: glow.depth_compression,
        mottling: glow.mottling,
        is_sharp: glow.is_sharp().into(),
    }
}
