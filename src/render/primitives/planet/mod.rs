//! What a planet's globe and its terrain share: one description, one uniform and one group of textures.
//!
//! Lengths are in kilometres along the body's own axes, where z is its pole. Colours are linear.

pub mod atmosphere;
mod textures;

use std::sync::Arc;

use encase::ShaderType;
use glam::{Mat3, Quat, Vec2, Vec3};

use self::atmosphere::{Atmosphere, Medium};
pub(super) use self::textures::PlanetTextures;
use super::cascades::CascadesUniform;
use crate::render::{MipChain, Projection, Remade};

/// The near plane: 10 cm, which is nearer than the dashboard.
pub(in crate::render) const NEAR_KM: f32 = 1e-4;
/// Clouds are volumes up to this far from the eye, and a flat deck beyond.
pub const VOLUME_REACH_KM: f32 = 220.0;
/// The share of sunlight that the air outside an umbra scatters into it.
pub const SCATTERED_INTO_UMBRA: f32 = 0.0015;
/// The sea's waves repeat in space and in time.
pub const WAVE_TILE_KM: f32 = 0.5;
pub const WAVE_PERIOD_S: f32 = 600.0;
/// A giant's eddies are carried by its jets for this long.
pub const FLOW_PERIOD_S: f64 = 86_400.0;
/// Along each side of [`Planet::billows`].
pub const BILLOWS_SIDE: u32 = 64;

/// As `shader!`, with the constants that the planet's modules in `shaders/lib` read.
macro_rules! planet_shader {
    ($name:literal $(, $constant:ident: $kind:ident = $value:expr)* $(,)?) => {
        $crate::render::shader!(
            $name,
            NEAR_KM: F32 = $crate::render::primitives::planet::NEAR_KM,
            CASCADE_DEPTH: F32 = $crate::render::primitives::cascades::DEPTH_IN_RADII,
            VOLUME_REACH_KM: F32 = $crate::render::VOLUME_REACH_KM,
            SCATTERED_INTO_UMBRA: F32 = $crate::render::SCATTERED_INTO_UMBRA,
            WAVE_TILE_KM: F32 = $crate::render::WAVE_TILE_KM,
            WAVE_PERIOD_S: F32 = $crate::render::WAVE_PERIOD_S
            $(, $constant: $kind = $value)*
        )
    };
}
pub(super) use planet_shader;

/// A planet or a moon, and the light on it.
#[derive(Clone, Default, PartialEq)]
pub struct Planet {
    /// From its own axes to the camera's space.
    pub orientation: Quat,
    /// From its centre.
    pub eye: Vec3,
    /// At the equator.
    pub radius: f32,
    /// Its polar radius over that.
    pub roundness: f32,
    pub sun: Light,
    /// Another sun, or a planet or a moon in its sky. It casts no shadows.
    pub second_light: Light,
    pub occluder: Occluder,
    pub air: Option<Arc<Atmosphere>>,
    pub clouds: Option<(Arc<CloudMap>, CloudLayer)>,
    pub rings: Option<Arc<RingProfile>>,
    /// Noise that tiles in three dimensions, for whatever is finer than its maps.
    pub billows: Option<Arc<Vec<u8>>>,
    /// For a giant, the date within [`FLOW_PERIOD_S`], as a share of that.
    pub flow: Option<f32>,
    /// The colour of the light that it emits.
    pub emissive: Vec3,
    pub opacity: f32,
}

#[derive(Clone, Copy, Default, PartialEq, ShaderType)]
pub struct Light {
    /// Towards it.
    pub direction: Vec3,
    pub angular_radius: f32,
    pub colour: Vec3,
}

/// A body that may eclipse the sun.
#[derive(Clone, Copy, Default, PartialEq, ShaderType)]
pub struct Occluder {
    pub centre: Vec3,
    /// It is 0 if there is none.
    pub radius: f32,
    /// The share of the sunlight that is left in the middle of its shadow.
    pub umbra: Vec3,
}

#[derive(Clone, Copy, Default, PartialEq, ShaderType)]
pub struct CloudLayer {
    /// Heights.
    pub base: f32,
    pub top: f32,
    /// The cosine and the sine of the angle by which the wind has turned the map.
    pub drift: Vec2,
    /// Of the flat deck. It is 0 from below.
    pub deck_opacity: f32,
    /// The share of the haze that is above the deck.
    pub air_above: f32,
    /// 1 for separate clouds, and 0 for a shroud that never breaks, which is never a volume.
    pub is_broken: f32,
    /// Multiplies the cover of the clouds near the eye.
    pub volume_opacity: f32,
}

#[derive(PartialEq)]
pub struct CloudMap {
    /// A cube map: sRGB colour, and the cover.
    pub faces: Remade<[MipChain; 6]>,
}

#[derive(PartialEq)]
pub struct RingProfile {
    /// The inner and the outer radius.
    pub span: Vec2,
    /// One row, from the inner edge out: sRGB albedo, and the opacity face on.
    pub texels: MipChain,
}

impl RingProfile {
    /// The albedo, taken as the square of its sRGB, and the opacity.
    pub fn at(&self, radius: f32) -> (Vec3, f32) {
        let row = &self.texels.levels()[0];
        let column = (radius - self.span.x) / (self.span.y - self.span.x) * row.width() as f32;
        let texel = row.get_pixel_checked(column as u32, 0).filter(|_| column >= 0.0);
        let [red, green, blue, opacity] =
            texel.map_or([0; 4], |it| it.0).map(|level| f32::from(level) / 255.0);
        (Vec3::new(red, green, blue).powf(2.0), opacity)
    }
}

/// A globe's, equirectangular, or a patch of terrain's.
#[derive(PartialEq, Eq)]
pub struct SurfaceMaps {
    /// sRGB albedo, and wetness.
    pub colour: MipChain,
    /// The slopes along the two axes, snow, and the root of the emission. A slope is stored as the signed
    /// root of half of it, about a level of 128.
    pub material: MipChain,
}

/// What only a globe needs.
#[derive(Default, ShaderType)]
pub(super) struct ImpostorUniform {
    pub bounds: Mat3,
    /// From the eye, in that sun's radii. It is 0 if there is none.
    pub nearer_sun: Vec3,
    pub map_width: f32,
    /// As [`Planet::flow`], or negative.
    pub flow: f32,
}

/// What only the near world needs. [`NearWorld`](crate::render::NearWorld) describes most of it.
#[derive(Default, ShaderType)]
pub(super) struct NearUniform {
    pub cascades: CascadesUniform,
    /// From the whole picture's normalised device coordinates, with a z of 1, to a ray.
    pub view: Mat3,
    pub ship: Vec3,
    pub lamp: f32,
    pub eye_in_tile: Vec3,
    pub time: f32,
    pub airglow: f32,
    pub cloud_steps: f32,
}

/// `Planet` in `shaders/lib/planet.wesl`.
#[derive(ShaderType)]
pub(super) struct PlanetUniform {
    to_camera: Mat3,
    pub eye: Vec3,
    radius: f32,
    emissive: Vec3,
    stretch: f32,
    ring_span: Vec2,
    opacity: f32,
    pixel_angle: f32,
    sun: Light,
    second_light: Light,
    occluder: Occluder,
    air: Medium,
    clouds: CloudLayer,
    pub impostor: ImpostorUniform,
    pub near: NearUniform,
}

impl PlanetUniform {
    pub fn new(planet: &Planet, projection: &Projection) -> Self {
        let no_clouds = CloudLayer { top: 1.0, drift: Vec2::X, ..CloudLayer::default() };
        Self {
            to_camera: Mat3::from_quat(planet.orientation),
            eye: planet.eye,
            radius: planet.radius,
            emissive: planet.emissive,
            stretch: planet.roundness.recip(),
            ring_span: planet.rings.as_ref().map_or(Vec2::ZERO, |rings| rings.span),
            opacity: planet.opacity,
            pixel_angle: projection.pixel_angle(),
            sun: planet.sun,
            second_light: planet.second_light,
            occluder: planet.occluder,
            air: planet.air.as_ref().map_or(Medium::VACUUM, |air| air.medium),
            clouds: planet.clouds.as_ref().map_or(no_clouds, |(_, layer)| *layer),
            impostor: ImpostorUniform::default(),
            near: NearUniform::default(),
        }
    }
}
