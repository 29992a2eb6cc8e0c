//! Lines, as instanced quads that are widened on screen. The GPU's own lines are one pixel wide
//! whatever the screen's density, and are antialiased only by multisampling everything.

use bytemuck::NoUninit;
use glam::Vec3;

use crate::render::gpu::{Pass, Pipeline, Setup, Slice, instances, shader};
use crate::render::primitive::{Frame, Primitive};
use crate::render::{Colour, RenderError, Shader};

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, NoUninit)]
pub struct Line {
    pub start: Vec3,
    pub end: Vec3,
    /// A value at each end. The line is opaque where it is 0, and fades out towards -1 and 1.
    pub taper: [f32; 2],
    pub width_pt: f32,
    pub colour: Colour,
}

impl Line {
    /// A wider, darker copy of each keeps it plain to see on a bright ground.
    pub fn put_casings_under(lines: &mut Vec<Self>, wider_pt: f32, colour: Colour) {
        let casing = |&line: &Self| Self { width_pt: line.width_pt + wider_pt, colour, ..line };
        let casings: Vec<Self> = lines.iter().map(casing).collect();
        lines.splice(..0, casings);
    }
}

pub struct LinePrimitive(wgpu::RenderPipeline);

impl Primitive for LinePrimitive {
    type Data = Vec<Line>;
    type Batch = Slice;
    const SHADERS: &[Shader] = &[shader!("lines")];

    fn new(setup: &Setup<'_>) -> Self {
        let attributes = wgpu::vertex_attr_array![
            0 => Float32x3, 1 => Float32x3, 2 => Float32x2, 3 => Float32, 4 => Unorm8x4
        ];
        let (buffers, groups) = (&[instances::<Line>(&attributes)], &[&setup.texture_layout()]);
        let quads = Pipeline { buffers, groups, ..Default::default() };
        Self(setup.render_pipeline(&Self::SHADERS[0], quads))
    }

    fn prepare(
        &mut self,
        lines: &Self::Data,
        frame: &mut Frame<'_>,
    ) -> Result<Option<Self::Batch>, RenderError> {
        Ok(Some(frame.stream.slice(lines)))
    }

    fn draw(&self, lines: &Slice, pass: &mut Pass<'_>) {
        pass.set_pipeline(&self.0);
        pass.set_vertices(0, lines);
        pass.draw(0..4, 0..lines.count);
    }
}
