//! Thin glowing gas and dust, as Gaussian splats that add their light and hide nothing.

use bytemuck::NoUninit;
use glam::Vec3;

use crate::render::gpu::{Pass, Pipeline, Setup, Slice, instances, shader};
use crate::render::primitive::{Frame, Primitive};
use crate::render::{RenderError, Shader};

/// Lengths are in its own distance from the eye, so one type serves every scale.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, NoUninit)]
pub struct Gaussian {
    /// To its centre.
    pub direction: Vec3,
    /// The standard deviation that it has every way.
    pub deviation: f32,
    /// Two more, each along itself, which draw it out into a streak or a sheet.
    pub stretches: [Vec3; 2],
    /// Linear radiance times steradians.
    pub flux: Vec3,
}

impl Gaussian {
    /// It is cut off at this many standard deviations.
    pub const REACH: f32 = 3.0;
}

pub struct GaussianPrimitive(wgpu::RenderPipeline);

impl Primitive for GaussianPrimitive {
    type Data = Vec<Gaussian>;
    type Batch = Slice;
    const SHADERS: &[Shader] = &[shader!("gaussians", REACH: F32 = Gaussian::REACH)];

    fn new(setup: &Setup<'_>) -> Self {
        let attributes = wgpu::vertex_attr_array![
            0 => Float32x3, 1 => Float32, 2 => Float32x3, 3 => Float32x3, 4 => Float32x3
        ];
        let buffers = &[instances::<Gaussian>(&attributes)];
        let quads = Pipeline { buffers, ..Default::default() };
        Self(setup.render_pipeline(&Self::SHADERS[0], quads))
    }

    fn prepare(
        &mut self,
        gaussians: &Self::Data,
        frame: &mut Frame<'_>,
    ) -> Result<Option<Self::Batch>, RenderError> {
        Ok(Some(frame.stream.slice(gaussians)))
    }

    fn draw(&self, gaussians: &Slice, pass: &mut Pass<'_>) {
        pass.set_pipeline(&self.0);
        pass.set_vertices(0, gaussians);
        pass.draw(0..4, 0..gaussians.count);
    }
}
