//! The glare round a sun. It arises in the eye, so it lies over the globes, and whoever fills the list
//! dims it for an eclipse.

use encase::ShaderType;
use glam::Vec3;

use crate::render::gpu::{Pass, Pipeline, Setup, Uniform, shader};
use crate::render::primitive::{Frame, Primitive};
use crate::render::{RenderError, Shader};

/// `Glare` in `shaders/glares.wesl`.
#[derive(Clone, Copy, Debug, PartialEq, ShaderType)]
pub struct Glare {
    pub direction: Vec3,
    /// Of the sun itself. The larger it is, the softer the rays.
    pub disc_radius_pt: f32,
    /// Linear radiance times square points.
    pub flux: Vec3,
    /// The share of the flux that is drawn as a point, for a sun too small to have a disc.
    pub core_share: f32,
    pub reach_pt: f32,
}

pub struct GlarePrimitive(wgpu::RenderPipeline);

impl Primitive for GlarePrimitive {
    type Data = Vec<Glare>;
    type Batch = Vec<Uniform>;
    const SHADERS: &[Shader] = &[shader!("glares")];

    fn new(setup: &Setup<'_>) -> Self {
        Self(setup.render_pipeline(&Self::SHADERS[0], Pipeline::default()))
    }

    fn prepare(
        &mut self,
        glares: &Self::Data,
        frame: &mut Frame<'_>,
    ) -> Result<Option<Self::Batch>, RenderError> {
        let forward = frame.projection.forward;
        let ahead = glares.iter().filter(|glare| glare.direction.dot(forward) > 0.0);
        Ok(Some(ahead.map(|glare| frame.stream.uniform(glare)).collect()))
    }

    fn draw(&self, glares: &Self::Batch, pass: &mut Pass<'_>) {
        pass.set_pipeline(&self.0);
        for &glare in glares {
            pass.set_uniform(glare);
            pass.draw(0..4, 0..1);
        }
    }
}
