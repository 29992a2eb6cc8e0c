//! The map's symbols, as billboards, all in one instanced draw. The GPU's own points would be cheaper, but WebGPU fixes them
//! at one pixel. Each is one triangle, since at this size setting one up costs more than filling it.

use bytemuck::NoUninit;
use glam::Vec3;

use crate::render::gpu::{Pass, Pipeline, Setup, Slice, instances, shader};
use crate::render::primitive::{Frame, Primitive};
use crate::render::{Colour, RenderError, Shader};

/// Sprites to an instance.
const LANES: usize = 4;

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, NoUninit)]
pub struct Sprite {
    pub position: Vec3,
    pub radius_pt: f32,
    pub colour: Colour,
    pub shape: SpriteShape,
}

#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, NoUninit)]
pub enum SpriteShape {
    /// A bright core of the sprite's radius, in a halo.
    Star,
    Dot,
    Ring,
}

/// `Bundle` in `shaders/sprites.wesl`. A driver shades an instance's vertices together, and one
/// triangle's would leave most of its SIMD lanes idle.
#[repr(C)]
#[derive(Clone, Copy, Default, NoUninit)]
struct Bundle {
    position: [[f32; LANES]; 3],
    radius_pt: [f32; LANES],
    colour: [[u8; 4]; LANES],
    shape: [u32; LANES],
}

impl Bundle {
    /// A spare lane is left at the eye, where it is clipped.
    fn new(sprites: &[Sprite]) -> Self {
        let mut bundle = Self::default();
        for (lane, sprite) in sprites.iter().enumerate() {
            (0..3).for_each(|axis| bundle.position[axis][lane] = sprite.position[axis]);
            bundle.radius_pt[lane] = sprite.radius_pt;
            bundle.colour[lane] = sprite.colour.0;
            bundle.shape[lane] = sprite.shape as u32;
        }
        bundle
    }
}

pub struct SpritePrimitive(wgpu::RenderPipeline);

impl Primitive for SpritePrimitive {
    type Data = Vec<Sprite>;
    type Batch = Slice;
    const SHADERS: &[Shader] = &[shader!(
        "sprites",
        SHAPE_STAR: U32 = SpriteShape::Star as u32,
        SHAPE_DOT: U32 = SpriteShape::Dot as u32,
        SHAPE_RING: U32 = SpriteShape::Ring as u32,
    )];

    fn new(setup: &Setup<'_>) -> Self {
        let attributes = wgpu::vertex_attr_array![
            0 => Float32x4, 1 => Float32x4, 2 => Float32x4, 3 => Float32x4, 4 => Uint32x4, 5 => Uint32x4
        ];
        let triangles = Pipeline {
            buffers: &[instances::<Bundle>(&attributes)],
            groups: &[&setup.texture_layout()],
            topology: wgpu::PrimitiveTopology::TriangleList,
            ..Default::default()
        };
        Self(setup.render_pipeline(&Self::SHADERS[0], triangles))
    }

    fn prepare(
        &mut self,
        sprites: &Self::Data,
        frame: &mut Frame<'_>,
    ) -> Result<Option<Self::Batch>, RenderError> {
        let sprites: Vec<_> =
            sprites.iter().copied().filter(|sprite| sprite.colour.0[3] > 0).collect();
        let bundles = sprites.chunks(LANES).map(Bundle::new);
        Ok((!sprites.is_empty()).then(|| frame.stream.collect(bundles)))
    }

    fn draw(&self, bundles: &Slice, pass: &mut Pass<'_>) {
        pass.set_pipeline(&self.0);
        pass.set_vertices(0, bundles);
        pass.draw(0..3 * LANES as u32, 0..bundles.count);
    }
}
