//! Billboards, all in one instanced draw. Point primitives would be cheaper, but WebGPU fixes them
//! at one pixel. Each is one triangle, since at this size setting one up costs more than filling it.

use super::Sprite;
use super::instances::Instances;
use super::shaders::Shader;

pub(super) fn instances(
    device: &wgpu::Device,
    frame: &wgpu::BindGroupLayout,
    format: wgpu::TextureFormat,
) -> Instances<Sprite> {
    let attributes =
        wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32, 2 => Unorm8x4, 3 => Uint32];
    Instances::new(device, frame, format, Shader::Sprites, 3, &attributes)
}
