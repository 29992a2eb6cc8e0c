//! A black hole, with its disc and the sky that it bends.

use encase::ShaderType;
use glam::{Mat3, Quat, Vec2, Vec3, Vec4};
use wgpu::BindingResource::{Sampler, TextureView};

use crate::render::gpu::{Pass, Pipeline, SAMPLER, Setup, TEXTURE, Uniform, bilinear, shader};
use crate::render::primitive::{Frame, Primitive};
use crate::render::sky::WholeSky;
use crate::render::{Projection, RenderError, Shader};

/// Lengths are in its Schwarzschild radii, so one of any mass is drawn alike.
#[derive(Clone, PartialEq)]
pub struct BlackHole {
    /// More than 1 from the eye.
    pub centre: Vec3,
    pub disc: Option<Disc>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Disc {
    /// From its own axes. The gas goes anticlockwise about z.
    pub orientation: Quat,
    pub inner_radius: f32,
    pub outer_radius: f32,
    /// Of its hottest ring, as is `radiance`, before any shift in frequency.
    pub temperature_k: f32,
    pub radiance: f32,
    /// How many times its inner edge has gone round. It also seeds the turbulence.
    pub turns: f64,
}

impl BlackHole {
    /// As it looks from afar: 3√3 / 2.
    pub const SHADOW_RADIUS: f32 = 2.598_076;
    /// A ray that stays farther out than this is bent by a series, whose next term is under 1e-5.
    pub const WEAK_FIELD_RADIUS: f32 = 100.0;
}

/// `BlackHole` in `shaders/black_hole.wesl`.
#[derive(ShaderType)]
struct BlackHoleUniform {
    picture_to_world: Mat3,
    world_to_picture: Mat3,
    world_to_disc: Mat3,
    to_eye: Vec3,
    eye_radius: f32,
    pixel_angle: f32,
    inner_radius: f32,
    outer_radius: f32,
    temperature: f32,
    radiance: f32,
    ages: Vec2,
    seeds: Vec2,
    picture_uv: Vec4,
    face_uv: Vec4,
    sky_transmittance: f32,
}

pub struct BlackHolePrimitive {
    pipeline: wgpu::RenderPipeline,
    layout: wgpu::BindGroupLayout,
    sampler: wgpu::Sampler,
}

impl Primitive for BlackHolePrimitive {
    type Data = Option<BlackHole>;
    type Batch = (Uniform, wgpu::BindGroup);
    const IS_RARE: bool = true;
    const SHADERS: &[Shader] = &[shader!(
        "black_hole",
        SHADOW_RADIUS: F32 = BlackHole::SHADOW_RADIUS,
        WEAK_FIELD_RADIUS: F32 = BlackHole::WEAK_FIELD_RADIUS,
    )];

    fn new(setup: &Setup<'_>) -> Self {
        let layout = setup.layout(&[[SAMPLER].as_slice(), &[TEXTURE; 7]].concat());
        let pipeline = Pipeline { groups: &[&layout], ..Default::default() };
        Self {
            pipeline: setup.render_pipeline(&Self::SHADERS[0], pipeline),
            sampler: setup.gpu.device.create_sampler(&bilinear()),
            layout,
        }
    }

    fn prepare(
        &mut self,
        hole: &Self::Data,
        frame: &mut Frame<'_>,
    ) -> Result<Option<Self::Batch>, RenderError> {
        let Some(hole) = hole else { return Ok(None) };
        let sky = frame.whole_sky.take().unwrap_or_else(|| WholeSky::black(frame.gpu));
        let textures = sky.textures.iter().map(TextureView);
        let group = frame
            .gpu
            .bind_group(&self.layout, [Sampler(&self.sampler)].into_iter().chain(textures));
        Ok(Some((frame.stream.uniform(&uniform(hole, &sky, frame.projection)), group)))
    }

    fn draw(&self, (uniform, sky): &Self::Batch, pass: &mut Pass<'_>) {
        pass.set_pipeline(&self.pipeline);
        pass.set_uniform(*uniform);
        pass.set_bind_group(1, sky, &[]);
        pass.draw_fullscreen();
    }
}

fn uniform(hole: &BlackHole, sky: &WholeSky, projection: &Projection) -> BlackHoleUniform {
    let Projection { right, up, forward, half_extent, .. } = *projection;
    let picture_to_world = Mat3::from_cols(right * half_extent.x, up * half_extent.y, forward);
    let (to_centre, eye_radius) = hole.centre.normalize_and_length();
    let disc = hole.disc.unwrap_or_default();
    let lives = [disc.turns, disc.turns + 0.5];
    BlackHoleUniform {
        picture_to_world,
        world_to_picture: picture_to_world.inverse(),
        world_to_disc: Mat3::from_quat(disc.orientation.inverse()),
        to_eye: -to_centre,
        eye_radius,
        pixel_angle: projection.pixel_angle(),
        inner_radius: disc.inner_radius,
        outer_radius: disc.outer_radius,
        temperature: disc.temperature_k,
        radiance: disc.radiance,
        ages: lives.map(|lives| lives.rem_euclid(1.0) as f32).into(),
        seeds: Vec2::from(lives.map(|lives| 17.0 * lives.floor().rem_euclid(64.0) as f32))
            + Vec2::new(0.0, 8.0),
        picture_uv: sky.picture_uv,
        face_uv: sky.face_uv,
        sky_transmittance: sky.transmittance,
    }
}
