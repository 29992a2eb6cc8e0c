//! Billboards, all in one instanced draw. Point primitives would be cheaper, but WebGPU fixes them
//! at one pixel. Each is one triangle, since at this size setting one up costs more than filling it.

use super::Sprite;
use super::instances::{Figure, Instances};
use super::shaders::Shader;

const BUNDLED: usize = 4;

/// `Bundle` in `shaders/sprites_bundled.wgsl`. A driver shades an instance's vertices together, and one
/// triangle's would leave most of its lanes idle.
#[repr(C)]
#[derive(Clone, Copy, Default, bytemuck::NoUninit)]
pub(super) struct Bundle {
    position: [[f32; BUNDLED]; 3],
    radius_pt: [f32; BUNDLED],
    colour: [[u8; 4]; BUNDLED],
    shape: [u32; BUNDLED],
}

pub(super) fn instances(
    device: &wgpu::Device,
    frame: &wgpu::BindGroupLayout,
    format: wgpu::TextureFormat,
) -> Instances<Bundle> {
    let attributes = wgpu::vertex_attr_array![
        0 => Float32x4, 1 => Float32x4, 2 => Float32x4, 3 => Float32x4, 4 => Uint32x4, 5 => Uint32x4
    ];
    let figure = Figure::Triangles(BUNDLED as u32);
    Instances::new(device, frame, format, Shader::Sprites, figure, &attributes)
}

/// The last one's spare lanes are at the eye, where nothing is drawn.
pub(super) fn bundled(sprites: &[Sprite]) -> Vec<Bundle> {
    let bundle = |sprites: &[Sprite]| {
        let mut bundle = Bundle::default();
        for (lane, sprite) in sprites.iter().enumerate() {
            (0..3).for_each(|axis| bundle.position[axis][lane] = sprite.position[axis]);
            bundle.radius_pt[lane] = sprite.radius_pt;
            bundle.colour[lane] = sprite.colour.0;
            bundle.shape[lane] = sprite.shape as u32;
        }
        bundle
    };
    sprites.chunks(BUNDLED).map(bundle).collect()
}
