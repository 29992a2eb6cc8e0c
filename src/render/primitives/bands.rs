//! Flat translucent annuli, as instanced quads.

use bytemuck::NoUninit;
use glam::Vec3;

use crate::render::gpu::{Pass, Pipeline, Setup, Slice, instances, shader};
use crate::render::primitive::{Frame, Primitive};
use crate::render::{Colour, RenderError, Shader};

/// A flat ring, with a radius along each of two axes.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, NoUninit)]
pub struct Band {
    pub centre: Vec3,
    pub across: Vec3,
    pub along: Vec3,
    /// The inner radius over the outer.
    pub inner_share: f32,
    pub colour: Colour,
}

pub struct BandPrimitive(wgpu::RenderPipeline);

impl Primitive for BandPrimitive {
    type Data = Vec<Band>;
    type Batch = Slice;
    const SHADERS: &[Shader] = &[shader!("bands")];

    fn new(setup: &Setup<'_>) -> Self {
        let attributes = wgpu::vertex_attr_array![
            0 => Float32x3, 1 => Float32x3, 2 => Float32x3, 3 => Float32, 4 => Unorm8x4
        ];
        let (buffers, groups) = (&[instances::<Band>(&attributes)], &[&setup.texture_layout()]);
        let quads = Pipeline { buffers, groups, ..Default::default() };
        Self(setup.render_pipeline(&Self::SHADERS[0], quads))
    }

    fn prepare(
        &mut self,
        bands: &Self::Data,
        frame: &mut Frame<'_>,
    ) -> Result<Option<Self::Batch>, RenderError> {
        Ok(Some(frame.stream.slice(bands)))
    }

    fn draw(&self, bands: &Slice, pass: &mut Pass<'_>) {
        pass.set_pipeline(&self.0);
        pass.set_vertices(0, bands);
        pass.draw(0..4, 0..bands.count);
    }
}
