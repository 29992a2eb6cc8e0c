//! A picture shown as a luminous disc.
//!
//! A textured quad would vanish when seen from the side or from within, and marching a volume for
//! every pixel is too slow without a GPU. So the volume is marched at a fraction of the screen's
//! size, and the pass that enlarges it adds the picture's sharp detail from one more sample.

use std::sync::Arc;

use glam::{UVec2, Vec2, Vec3};
use image::{DynamicImage, RgbaImage};

use super::pipeline::{self, SAMPLER, TEXTURE, UNIFORM, Uniform};
use super::shaders::Shader;
use super::{Glow, Gpu, Lens, MipChain};

/// The least that wgpu promises on any backend.
const MOST_VOLUME_SIDE: u32 = 2048;
/// In thicknesses: nearer the plane than this, none of the sharp picture shows.
pub(super) const SHARP_ABOVE: f32 = 0.3;
/// In thicknesses: it reaches this far above and below the plane.
pub(super) const TOP: f32 = 3.0;
const POINTS_PER_VOLUME_PIXEL: f32 = 5.0;
const VOLUME_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba16Float;

impl Glow {
    pub(super) fn bounds(&self) -> [Vec3; 2] {
        let top = TOP * self.thickness;
        [Vec3::Y * -top - self.eye, Vec3::new(self.extent.x, top, self.extent.y) - self.eye]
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

/// `Glow` in `shaders/glow.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
struct GlowUniform {
    eye: Vec3,
    thickness: f32,
    forward: Vec3,
    gain: f32,
    right: Vec3,
    ceiling: f32,
    up: Vec3,
    texel: f32,
    extent: Vec2,
    depth_compression: f32,
    mottling: f32,
    is_sharp: f32,
    padding: [f32; 3],
}

pub(super) struct GlowPass {
    march: wgpu::RenderPipeline,
    smooth: wgpu::RenderPipeline,
    sharp: wgpu::RenderPipeline,
    is_sharp: bool,
    uniform: Uniform<GlowUniform>,
    sampler: wgpu::Sampler,
    picture_layout: wgpu::BindGroupLayout,
    volume_layout: wgpu::BindGroupLayout,
    picture: Option<(Arc<GlowPicture>, wgpu::BindGroup)>,
    volume: Option<Volume>,
}

struct Volume {
    size: UVec2,
    view: wgpu::TextureView,
    group: wgpu::BindGroup,
}

impl GlowPass {
    pub fn new(
        device: &wgpu::Device,
        frame: &wgpu::BindGroupLayout,
        format: wgpu::TextureFormat,
    ) -> Self {
        let picture_layout = pipeline::layout(device, "glow", &[UNIFORM, TEXTURE, SAMPLER]);
        let volume_layout = pipeline::layout(device, "glow volume", &[TEXTURE]);
        let groups = [frame, &picture_layout, &volume_layout];
        Self {
            march: pipeline::strips(
                device,
                Shader::GlowVolume,
                &groups[..2],
                None,
                VOLUME_FORMAT.into(),
            ),
            smooth: pipeline::strips(device, Shader::GlowSmooth, &groups, None, format.into()),
            sharp: pipeline::strips(device, Shader::GlowSharp, &groups, None, format.into()),
            is_sharp: false,
            uniform: Uniform::new(device, "glow"),
            sampler: device.create_sampler(&wgpu::SamplerDescriptor {
                mipmap_filter: wgpu::MipmapFilterMode::Linear,
                ..pipeline::bilinear()
            }),
            picture_layout,
            volume_layout,
            picture: None,
            volume: None,
        }
    }

    /// Fills the small volume picture, in a pass of its own.
    pub fn march(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        frame: &wgpu::BindGroup,
        glow: &Glow,
        lens: &Lens,
    ) {
        self.is_sharp = glow.eye.y.abs() > SHARP_ABOVE * glow.thickness;
        self.uniform.write(
            gpu,
            GlowUniform {
                eye: glow.eye,
                thickness: glow.thickness,
                forward: lens.forward,
                gain: glow.gain,
                right: lens.right * lens.half_extent.x,
                ceiling: glow.ceiling,
                up: lens.up * lens.half_extent.y,
                texel: glow.extent.x / glow.picture.levels.width() as f32,
                extent: glow.extent,
                depth_compression: glow.depth_compression,
                mottling: glow.mottling,
                is_sharp: self.is_sharp.into(),
                padding: [0.0; 3],
            },
        );

        self.picture.take_if(|(shown, _)| !Arc::ptr_eq(shown, &glow.picture));
        let (_, picture) = self.picture.get_or_insert_with(|| {
            let view = glow.picture.levels.upload(gpu, "glow", wgpu::TextureFormat::Rgba8Unorm);
            let resources = [
                self.uniform.binding(),
                wgpu::BindingResource::TextureView(&view),
                wgpu::BindingResource::Sampler(&self.sampler),
            ];
            (
                Arc::clone(&glow.picture),
                pipeline::group(&gpu.device, &self.picture_layout, resources),
            )
        });

        let size = (lens.size_pt() * glow.fineness / POINTS_PER_VOLUME_PIXEL)
            .ceil()
            .as_uvec2()
            .min(UVec2::splat(MOST_VOLUME_SIDE));
        self.volume.take_if(|volume| volume.size != size);
        let volume =
            self.volume.get_or_insert_with(|| Volume::new(&gpu.device, &self.volume_layout, size));

        let mut pass = pipeline::begin_pass(encoder, "glow volume", &volume.view);
        pass.set_pipeline(&self.march);
        pass.set_bind_group(0, frame, &[]);
        pass.set_bind_group(1, &*picture, &[]);
        pass.draw(0..3, 0..1);
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>) {
        if let (Some((_, picture)), Some(volume)) = (&self.picture, &self.volume) {
            pass.set_pipeline(if self.is_sharp { &self.sharp } else { &self.smooth });
            pass.set_bind_group(1, picture, &[]);
            pass.set_bind_group(2, &volume.group, &[]);
            pass.draw(0..3, 0..1);
        }
    }
}

impl Volume {
    fn new(device: &wgpu::Device, layout: &wgpu::BindGroupLayout, size: UVec2) -> Self {
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING;
        let descriptor = pipeline::texture_descriptor("glow volume", size, VOLUME_FORMAT, usage);
        let view = device.create_texture(&descriptor).create_view(&Default::default());
        let group = pipeline::group(device, layout, [wgpu::BindingResource::TextureView(&view)]);
        Self { size, view, group }
    }
}
