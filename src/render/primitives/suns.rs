//! Stars that are near enough to have a disc, as ray-traced impostors. They are procedural, so they need
//! no texture and are sharp at any distance.

use encase::ShaderType;
use glam::{Mat3, Quat, Vec3};

use super::impostor;
use crate::render::gpu::{Pass, Pipeline, Setup, Uniform, shader};
use crate::render::primitive::{Frame, Primitive};
use crate::render::{Phase, Projection, RenderError, Shader};

/// In radii from the centre.
const CORONA_EDGE: f32 = 6.0;

/// A star up close. Lengths are in its own radii, and light is linear radiance.
#[derive(Clone, PartialEq)]
pub struct Sun {
    pub centre: Vec3,
    /// From its own axes, with z to its north.
    pub orientation: Quat,
    /// Its colour, with 1 in the brightest channel.
    pub hue: Vec3,
    /// At the middle of its disc.
    pub radiance: f32,
    /// The radiance of its corona, at the limb.
    pub corona: f32,
    /// The share of the middle's radiance that is lost at the limb.
    pub limb_darkening: f32,
    /// Moves every pattern on it, and so is both its seed and its clock.
    pub drift: Vec3,
    pub surface: SunSurface,
    /// Of any air in front of it.
    pub transmittance: Vec3,
    pub opacity: f32,
}

#[derive(Clone, PartialEq)]
pub enum SunSurface {
    Gaseous(Box<Photosphere>),
    /// A white dwarf's or a neutron star's, which is smooth.
    Compact(Option<Beams>),
}

#[derive(Clone, Default, PartialEq)]
pub struct Photosphere {
    /// Of convection.
    pub cells_per_radius: f32,
    /// About the natural logarithm of a cell's brightness over a lane's.
    pub cell_contrast: f32,
    /// From 0 to 1 and round again, as the cells churn.
    pub phase: f32,
    /// The height over which it turns transparent.
    pub limb_depth: f32,
    /// The radiance of its chromosphere and prominences.
    pub chromosphere: f32,
    pub regions: [ActiveRegion; Self::ACTIVE_REGIONS],
}

/// A spot and a prominence, in the star's axes. A radius is 0 where there is none.
#[derive(Clone, Copy, Default, PartialEq, ShaderType)]
pub struct ActiveRegion {
    pub spot_centre: Vec3,
    pub spot_radius: f32,
    pub loop_centre: Vec3,
    pub loop_radius: f32,
}

/// A pulsar's.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Beams {
    /// In the star's axes.
    pub axis: Vec3,
    pub length: f32,
    pub radiance: f32,
}

impl Photosphere {
    pub const ACTIVE_REGIONS: usize = 24;
}

impl Sun {
    /// How far from its centre it draws anything.
    pub fn reach(&self) -> f32 {
        match self.surface {
            SunSurface::Compact(Some(beams)) => beams.length.max(CORONA_EDGE),
            _ => CORONA_EDGE,
        }
    }
}

macro_rules! shader_for {
    (is_compact: $is_compact:expr) => {
        shader!(
            "suns",
            ACTIVE_REGIONS: U32 = Photosphere::ACTIVE_REGIONS as u32,
            CORONA_EDGE: F32 = CORONA_EDGE,
            IS_COMPACT: Bool = $is_compact,
        )
    };
}

/// `Sun` in `shaders/suns.wesl`.
#[derive(ShaderType)]
struct SunUniform {
    bounds: Mat3,
    world_to_body: Mat3,
    eye: Vec3,
    pixel_angle: f32,
    hue: Vec3,
    radiance: f32,
    transmittance: Vec3,
    corona: f32,
    drift: Vec3,
    phase: f32,
    cells_per_radius: f32,
    cell_contrast: f32,
    limb_darkening: f32,
    limb_depth: f32,
    beam_axis: Vec3,
    beam_length: f32,
    beam_radiance: f32,
    chromosphere: f32,
    opacity: f32,
    regions: [ActiveRegion; Photosphere::ACTIVE_REGIONS],
}

pub struct SunPrimitive;

pub struct SunDraw {
    pipeline: wgpu::RenderPipeline,
    uniform: Uniform,
}

impl Primitive for SunPrimitive {
    type Data = Vec<Sun>;
    type Batch = Vec<SunDraw>;
    const SHADERS: &[Shader] = &[shader_for!(is_compact: false), shader_for!(is_compact: true)];

    fn new(_: &Setup<'_>) -> Self {
        Self
    }

    fn prepare(
        &mut self,
        suns: &Self::Data,
        frame: &mut Frame<'_>,
    ) -> Result<Option<Self::Batch>, RenderError> {
        let prepare = |sun: &Sun| {
            let variant = usize::from(matches!(sun.surface, SunSurface::Compact(_)));
            let setup = frame.setup(Phase::Far);
            SunDraw {
                pipeline: setup.render_pipeline(&Self::SHADERS[variant], Pipeline::default()),
                uniform: frame.stream.uniform(&uniform(sun, frame.projection)),
            }
        };
        Ok(Some(suns.iter().map(prepare).collect()))
    }

    fn draw(&self, suns: &Self::Batch, pass: &mut Pass<'_>) {
        for sun in suns {
            pass.set_pipeline(&sun.pipeline);
            pass.set_uniform(sun.uniform);
            pass.draw(impostor::VERTICES, 0..1);
        }
    }
}

fn uniform(sun: &Sun, projection: &Projection) -> SunUniform {
    let world_to_body = Mat3::from_quat(sun.orientation.inverse());
    let (photosphere, beams) = match &sun.surface {
        SunSurface::Gaseous(photosphere) => (&**photosphere, Beams::default()),
        SunSurface::Compact(beams) => (&Photosphere::default(), beams.unwrap_or_default()),
    };
    SunUniform {
        bounds: impostor::bounds(sun.centre, sun.reach(), projection),
        world_to_body,
        eye: world_to_body * -sun.centre,
        pixel_angle: projection.pixel_angle(),
        hue: sun.hue,
        radiance: sun.radiance * sun.opacity,
        transmittance: sun.transmittance,
        corona: sun.corona * sun.opacity,
        drift: sun.drift,
        phase: photosphere.phase,
        cells_per_radius: photosphere.cells_per_radius,
        cell_contrast: photosphere.cell_contrast,
        limb_darkening: sun.limb_darkening,
        limb_depth: photosphere.limb_depth,
        beam_axis: beams.axis,
        beam_length: beams.length,
        beam_radiance: beams.radiance,
        chromosphere: photosphere.chromosphere * sun.opacity,
        opacity: sun.opacity,
        regions: photosphere.regions,
    }
}
