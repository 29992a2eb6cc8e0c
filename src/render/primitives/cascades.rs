//! The sun's cascaded shadow maps. `shaders/lib/cascades.wesl` has their layout.

use encase::ShaderType;
use glam::{Mat3, UVec2, Vec3};

use crate::render::Phase;
use crate::render::gpu::{Pass, Setup};
use crate::render::primitive::Frame;

pub const CASCADES: usize = 6;
/// How far a cascade reaches towards the sun and away from it.
pub const DEPTH_IN_RADII: f32 = 4.0;
const GRID: UVec2 = UVec2::new(3, 2);

/// Where shadows are wanted.
#[derive(Clone, Copy, PartialEq)]
pub struct Shadows {
    pub to_sun: Vec3,
    /// Of the ground, if there is any.
    pub up: Option<Vec3>,
    /// Of each cascade, from the smallest.
    pub radii: [f32; CASCADES],
    /// Along a cascade's side.
    pub texels: u32,
    /// Whether a draft too should have the meshes' shadows on the ground.
    pub are_essential: bool,
}

/// `Cascades` in `shaders/lib/cascades.wesl`.
#[derive(Clone, Copy, ShaderType)]
pub struct CascadesUniform {
    to_light: Mat3,
    near_radii: Vec3,
    drawn_radius: f32,
    far_radii: Vec3,
    texels: f32,
}

impl Default for CascadesUniform {
    fn default() -> Self {
        let (near_radii, far_radii) = (Vec3::ONE, Vec3::ONE);
        Self { to_light: Mat3::IDENTITY, near_radii, drawn_radius: 1.0, far_radii, texels: 0.0 }
    }
}

impl CascadesUniform {
    pub fn new(shadows: &Shadows, texels: u32) -> Self {
        let Shadows { to_sun, up, radii, .. } = *shadows;
        let level = up.and_then(|up| up.cross(to_sun).try_normalize());
        let across = level.unwrap_or(to_sun.any_orthonormal_vector());
        // From a low sun the ground is a thin band, and the texels are spent on that.
        let squash = up.map_or(1.0, |up| (up.dot(to_sun).abs() + 0.3).min(1.0));
        Self {
            to_light: Mat3::from_cols(across, to_sun.cross(across) / squash, to_sun).transpose(),
            near_radii: Vec3::from_slice(&radii[..3]),
            drawn_radius: radii[0],
            far_radii: Vec3::from_slice(&radii[3..]),
            texels: texels as f32,
        }
    }

    /// For positions along other axes, given the rotation from those to the camera's space.
    pub fn in_axes(self, to_camera: Mat3) -> Self {
        Self { to_light: self.to_light * to_camera, ..self }
    }

    /// For drawing casters to one cascade.
    pub fn drawing(self, cascade: usize) -> Self {
        Self { drawn_radius: [self.near_radii, self.far_radii][cascade / 3][cascade % 3], ..self }
    }

    /// Whether a sphere may cast a shadow that shows in the cascade that is being drawn.
    pub fn catches(&self, centre: Vec3, radius: f32) -> bool {
        let (place, stretch) = (self.to_light * centre, self.to_light.row(1).length());
        place.x.abs() < self.drawn_radius + radius
            && place.y.abs() < self.drawn_radius + radius * stretch
            && place.z > -0.5 * DEPTH_IN_RADII * self.drawn_radius - radius
            && radius * self.texels > self.drawn_radius
    }
}

#[derive(Clone)]
pub struct ShadowMap {
    pub view: wgpu::TextureView,
    texels: u32,
}

impl ShadowMap {
    pub fn new(frame: &mut Frame<'_>, texels: u32) -> Self {
        let (size, usage) = (GRID * texels.max(1), wgpu::TextureUsages::TEXTURE_BINDING);
        let target = || frame.gpu.render_target("shadows", size, Phase::SHADOW_FORMAT, usage);
        frame.cache.sized(size, || Self { view: target(), texels }).clone()
    }

    /// The most texels along a cascade's side.
    pub fn most_texels(frame: &Frame<'_>) -> u32 {
        frame.gpu.max_texture_side() / GRID.x
    }

    pub fn set_viewport(&self, cascade: usize, pass: &mut Pass<'_>) {
        let [x, y] = [cascade % 3, cascade / 3].map(|place| place as f32 * self.texels as f32);
        pass.set_viewport(x, y, self.texels as f32, self.texels as f32, 0.0, 1.0);
    }

    pub fn sampler(setup: &Setup<'_>) -> wgpu::Sampler {
        let compare = Some(wgpu::CompareFunction::GreaterEqual);
        setup
            .gpu
            .device
            .create_sampler(&wgpu::SamplerDescriptor { compare, ..crate::render::gpu::bilinear() })
    }
}
