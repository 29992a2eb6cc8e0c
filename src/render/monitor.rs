//! A screen in a case. The case is a rounded slab: one strip for its sides, and one quad for its
//! face, on which the bezel and the picture are shaded.

use std::sync::Arc;

use glam::UVec2;
use image::RgbaImage;

use super::pipeline::{self, Uniform};
use super::shaders::Shader;
use super::{Gpu, Monitor};

/// Points on each of the case's four corners.
pub(super) const CORNER_STEPS: u32 = 8;

/// `Monitor` in `shaders/monitor.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
struct MonitorUniform {
    corner: [f32; 3],
    case_scale: f32,
    right: [f32; 3],
    crt: f32,
    down: [f32; 3],
    padding: f32,
    size: [f32; 2],
    more_padding: [f32; 2],
}

pub(super) struct MonitorPass {
    sides: wgpu::RenderPipeline,
    face: wgpu::RenderPipeline,
    layout: wgpu::BindGroupLayout,
    uniform: Uniform<MonitorUniform>,
    sampler: wgpu::Sampler,
    /// None while there is no monitor.
    uploaded: Option<Uploaded>,
}

struct Uploaded {
    picture: Arc<RgbaImage>,
    texture: wgpu::Texture,
    group: wgpu::BindGroup,
}

impl MonitorPass {
    pub fn new(
        device: &wgpu::Device,
        frame: &wgpu::BindGroupLayout,
        format: wgpu::TextureFormat,
    ) -> Self {
        let layout = pipeline::layout(
            device,
            "monitor",
            &[pipeline::UNIFORM, pipeline::TEXTURE, pipeline::SAMPLER],
        );
        let strips = |shader| {
            pipeline::strips(device, shader, &[frame, &layout], None, pipeline::blended(format))
        };
        Self {
            sides: strips(Shader::MonitorSides),
            face: strips(Shader::MonitorFace),
            uniform: Uniform::new(device, "monitor"),
            sampler: device.create_sampler(&pipeline::bilinear()),
            layout,
            uploaded: None,
        }
    }

    pub fn upload(&mut self, gpu: &Gpu, monitor: Option<&Monitor>) {
        let Some(monitor) = monitor else { return self.uploaded = None };
        let (picture, size) = (&monitor.picture, UVec2::from(monitor.picture.dimensions()));
        self.uniform.write(
            gpu,
            MonitorUniform {
                corner: monitor.corner.into(),
                case_scale: monitor.case_scale,
                right: monitor.right.into(),
                crt: monitor.has_crt_look.into(),
                down: monitor.down.into(),
                padding: 0.0,
                size: size.as_vec2().into(),
                more_padding: [0.0; 2],
            },
        );
        let (texture, group) = match self.uploaded.take() {
            Some(same) if Arc::ptr_eq(&same.picture, picture) => return self.uploaded = Some(same),
            Some(old) if old.picture.dimensions() == picture.dimensions() => {
                (old.texture, old.group)
            }
            _ => self.texture(&gpu.device, size),
        };
        let layout =
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * size.x), ..Default::default() };
        gpu.queue.write_texture(texture.as_image_copy(), picture, layout, texture.size());
        self.uploaded = Some(Uploaded { picture: Arc::clone(picture), texture, group });
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>) {
        let Some(uploaded) = &self.uploaded else { return };
        pass.set_bind_group(1, &uploaded.group, &[]);
        pass.set_pipeline(&self.sides);
        pass.draw(0..2 * (4 * CORNER_STEPS + 1), 0..1);
        pass.set_pipeline(&self.face);
        pass.draw(0..4, 0..1);
    }

    fn texture(&self, device: &wgpu::Device, size: UVec2) -> (wgpu::Texture, wgpu::BindGroup) {
        let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
        let texture = device.create_texture(&pipeline::texture_descriptor(
            "monitor",
            size,
            wgpu::TextureFormat::Rgba8Unorm,
            usage,
        ));
        let view = texture.create_view(&Default::default());
        let resources = [
            self.uniform.binding(),
            wgpu::BindingResource::TextureView(&view),
            wgpu::BindingResource::Sampler(&self.sampler),
        ];
        (texture, pipeline::group(device, &self.layout, resources))
    }
}
