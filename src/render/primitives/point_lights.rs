//! Stars and suns that are too far to have a size, as billboards of linear light.

use bytemuck::NoUninit;
use glam::Vec3;

use crate::render::gpu::{Pass, Pipeline, Setup, Slice, instances, shader};
use crate::render::primitive::{Frame, Primitive};
use crate::render::{RenderError, Shader};

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, NoUninit)]
pub struct PointLight {
    pub position: Vec3,
    /// Radiance, times the square points that it would fill. For a glare, the radiance at its centre.
    pub flux: Vec3,
    /// Above 0, it is the veiling glare and the spikes round a bright star, out to this radius.
    pub glare_pt: f32,
}

pub struct PointLightPrimitive(wgpu::RenderPipeline);

impl Primitive for PointLightPrimitive {
    type Data = Vec<PointLight>;
    type Batch = Slice;
    const SHADERS: &[Shader] = &[shader!("point_lights")];

    fn new(setup: &Setup<'_>) -> Self {
        let attributes = wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32];
        let buffers = &[instances::<PointLight>(&attributes)];
        let triangles = Pipeline { buffers, ..Default::default() };
        Self(setup.render_pipeline(&Self::SHADERS[0], triangles))
    }

    fn prepare(
        &mut self,
        lights: &Self::Data,
        frame: &mut Frame<'_>,
    ) -> Result<Option<Self::Batch>, RenderError> {
        Ok(Some(frame.stream.slice(lights)))
    }

    fn draw(&self, lights: &Slice, pass: &mut Pass<'_>) {
        pass.set_pipeline(&self.0);
        pass.set_vertices(0, lights);
        pass.draw(0..3, 0..lights.count);
    }
}
