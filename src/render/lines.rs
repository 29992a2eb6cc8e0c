//! Lines, as instanced quads that are widened on screen. Line primitives are one pixel wide whatever
//! the screen's density, and are antialiased only by multisampling everything.

use super::Line;
use super::instances::{Figure, Instances};
use super::shaders::Shader;

pub(super) fn instances(
    device: &wgpu::Device,
    frame: &wgpu::BindGroupLayout,
    format: wgpu::TextureFormat,
) -> Instances<Line> {
    let attributes = wgpu::vertex_attr_array![
        0 => Float32x3, 1 => Float32x3, 2 => Float32x2, 3 => Float32, 4 => Unorm8x4
    ];
    Instances::new(device, frame, format, Shader::Lines, Figure::Quad, &attributes)
}
