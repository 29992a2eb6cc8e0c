//! A screen in a case. The case is a rounded slab: one strip for its sides, and one quad for its
//! face, on which the bezel and the picture are shaded.

use std::sync::Arc;

use encase::ShaderType;
use glam::{UVec2, UVec3, Vec2, Vec3};
use image::RgbaImage;
use wgpu::BindingResource::{Sampler, TextureView};

use crate::render::gpu::{Pass, Pipeline, SAMPLER, Setup, TEXTURE, Uniform, bilinear, shader};
use crate::render::primitive::{Frame, Primitive};
use crate::render::{RenderError, Shader};

/// Points on each of the case's four corners.
const CORNER_STEPS: u32 = 8;

/// A screen in a case, in front of everything else.
#[derive(Clone, PartialEq)]
pub struct Monitor {
    pub picture: Arc<RgbaImage>,
    /// The picture's top left corner, and the steps from one of its pixels to the next.
    pub corner: Vec3,
    pub right: Vec3,
    pub down: Vec3,
    /// How many of the picture's pixels make a point of the case.
    pub case_scale: f32,
    pub has_crt_look: bool,
}

impl Monitor {
    /// Where a ray from the camera meets the picture's plane, in the picture's pixels.
    pub fn hit(&self, ray: Vec3) -> Option<Vec2> {
        let normal = self.right.normalize().cross(self.down.normalize());
        let along = self.corner.dot(normal) / ray.dot(normal);
        let on_plane = ray * along - self.corner;
        let pixels = [self.right, self.down].map(|step| on_plane.dot(step) / step.length_squared());
        (along > 0.0 && along.is_finite()).then_some(pixels.into())
    }
}

/// `Monitor` in `shaders/monitor.wesl`.
#[derive(ShaderType)]
struct MonitorUniform {
    corner: Vec3,
    case_scale: f32,
    right: Vec3,
    crt: f32,
    down: Vec3,
    size: Vec2,
}

pub struct MonitorPrimitive {
    sides: wgpu::RenderPipeline,
    face: wgpu::RenderPipeline,
    layout: wgpu::BindGroupLayout,
    sampler: wgpu::Sampler,
}

/// One texture serves for as long as the pictures are of one size.
struct ScreenTexture {
    texture: wgpu::Texture,
    group: wgpu::BindGroup,
    contents: Option<Arc<RgbaImage>>,
}

impl Primitive for MonitorPrimitive {
    type Data = Option<Monitor>;
    type Batch = (Uniform, wgpu::BindGroup);
    const IS_RARE: bool = true;
    const SHADERS: &[Shader] = &[shader!("monitor", CORNER_STEPS: U32 = CORNER_STEPS)];

    fn new(setup: &Setup<'_>) -> Self {
        let layout = setup.layout(&[TEXTURE, SAMPLER]);
        let face = Pipeline { groups: &[&layout], ..Default::default() };
        let sides = Pipeline { vertex: "side_vertex", fragment: "side_fragment", ..face };
        Self {
            sides: setup.render_pipeline(&Self::SHADERS[0], sides),
            face: setup.render_pipeline(&Self::SHADERS[0], face),
            sampler: setup.gpu.device.create_sampler(&bilinear()),
            layout,
        }
    }

    fn prepare(
        &mut self,
        monitor: &Self::Data,
        frame: &mut Frame<'_>,
    ) -> Result<Option<Self::Batch>, RenderError> {
        let Some(monitor) = monitor else { return Ok(None) };
        let (gpu, picture) = (frame.gpu, &monitor.picture);
        let size = UVec2::from(picture.dimensions());
        let screen = frame.cache.sized(size, || {
            let texture = gpu.picture("monitor", size, 1);
            let view = texture.create_view(&Default::default());
            let group = gpu.bind_group(&self.layout, [TextureView(&view), Sampler(&self.sampler)]);
            ScreenTexture { texture, group, contents: None }
        });
        let shown = screen.contents.replace(Arc::clone(picture));
        if !shown.is_some_and(|shown| Arc::ptr_eq(&shown, picture)) {
            gpu.write_picture(&screen.texture, 0, (UVec3::ZERO, size), picture);
        }
        let uniform = frame.stream.uniform(&MonitorUniform {
            corner: monitor.corner,
            case_scale: monitor.case_scale,
            right: monitor.right,
            crt: monitor.has_crt_look.into(),
            down: monitor.down,
            size: size.as_vec2(),
        });
        Ok(Some((uniform, screen.group.clone())))
    }

    fn draw(&self, (uniform, screen): &Self::Batch, pass: &mut Pass<'_>) {
        pass.set_uniform(*uniform);
        pass.set_bind_group(1, screen, &[]);
        pass.set_pipeline(&self.sides);
        pass.draw(0..2 * (4 * CORNER_STEPS + 1), 0..1);
        pass.set_pipeline(&self.face);
        pass.draw(0..4, 0..1);
    }
}
