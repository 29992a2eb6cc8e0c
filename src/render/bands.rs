//! Flat translucent rings in space.

use super::Band;
use super::instances::{Figure, Instances};
use super::shaders::Shader;

pub(super) fn instances(
    device: &wgpu::Device,
    frame: &wgpu::BindGroupLayout,
    format: wgpu::TextureFormat,
) -> Instances<Band> {
    let attributes = wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x3, 3 => Float32, 4 => Unorm8x4];
    Instances::new(device, frame, format, Shader::Bands, Figure::Quad, &attributes)
}
