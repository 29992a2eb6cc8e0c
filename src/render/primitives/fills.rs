//! Flat translucent triangles, each an instance.

use bytemuck::NoUninit;
use glam::Vec3;

use crate::render::gpu::{Pass, Pipeline, Setup, Slice, instances, shader};
use crate::render::primitive::{Frame, Primitive};
use crate::render::{Colour, RenderError, Shader};

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, NoUninit)]
pub struct Fill {
    pub corners: [Vec3; 3],
    pub colour: Colour,
}

pub struct FillPrimitive(wgpu::RenderPipeline);

impl Primitive for FillPrimitive {
    type Data = Vec<Fill>;
    type Batch = Slice;
    const SHADERS: &[Shader] = &[shader!("fills")];

    fn new(setup: &Setup<'_>) -> Self {
        let attributes = wgpu::vertex_attr_array![
            0 => Float32x3, 1 => Float32x3, 2 => Float32x3, 3 => Unorm8x4
        ];
        let (buffers, groups) = (&[instances::<Fill>(&attributes)], &[&setup.texture_layout()]);
        let triangles = Pipeline { buffers, groups, ..Default::default() };
        Self(setup.render_pipeline(&Self::SHADERS[0], triangles))
    }

    fn prepare(
        &mut self,
        fills: &Self::Data,
        frame: &mut Frame<'_>,
    ) -> Result<Option<Self::Batch>, RenderError> {
        Ok(Some(frame.stream.slice(fills)))
    }

    fn draw(&self, fills: &Slice, pass: &mut Pass<'_>) {
        pass.set_pipeline(&self.0);
        pass.set_vertices(0, fills);
        pass.draw(0..3, 0..fills.count);
    }
}
