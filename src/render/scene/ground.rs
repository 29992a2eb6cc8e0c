//! A near world's patches of ground, and its sky. Both are grids that work out the air at their
//! vertices, since marching it for every pixel is too slow without a GPU.

use glam::{Mat3, Vec3};
use image::{Rgba, RgbaImage, imageops};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use super::{NearWorld, PATCH_SIDE_VERTICES, Patch, PatchPlacing, PatchVertex};
use crate::render::pipeline::{self, SAMPLER, TEXTURE, UNIFORM, Uniform};
use crate::render::resident::Resident;
use crate::render::shaders::Shader;
use crate::render::{Gpu, MipChain};

pub(in crate::render) const SKY_COLUMNS: u16 = 96;
pub(in crate::render) const SKY_ROWS: u16 = 48;
const GRIT_TEXELS: u32 = 64;

/// `World` in `shaders/world.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
struct WorldUniform {
    orientation: [[f32; 4]; 3],
    eye: Vec3,
    radius: f32,
    to_sun: Vec3,
    stretch: f32,
    sunlight: Vec3,
    opacity: f32,
    gas: Vec3,
    scale_height: f32,
    haze: Vec3,
    air_top: f32,
    haze_colour: Vec3,
    cloud_cover: f32,
    cloud_colour: Vec3,
    lamp: f32,
    glow: Vec3,
    ship_radius: f32,
    ship: Vec3,
    padding: f32,
}

pub struct GroundPass {
    patch: Grid,
    /// Blending is needed only while it fades in over its globe.
    opaque_patch: Grid,
    sky: Grid,
    uniform: Uniform<WorldUniform>,
    world_group: wgpu::BindGroup,
    maps_layout: wgpu::BindGroupLayout,
    patches: Resident<Patch, (wgpu::Buffer, wgpu::BindGroup)>,
}

struct Grid {
    pipeline: wgpu::RenderPipeline,
    indices: wgpu::Buffer,
}

impl Grid {
    fn new(gpu: &Gpu, pipeline: wgpu::RenderPipeline, columns: u16, rows: u16) -> Self {
        let corners =
            (0..rows).flat_map(|row| (0..columns).map(move |column| row * (columns + 1) + column));
        let quad = [0, 1, columns + 2, 0, columns + 2, columns + 1];
        let indices: Vec<u16> = corners.flat_map(|corner| quad.map(|step| corner + step)).collect();
        Self { pipeline, indices: pipeline::filled(gpu, &indices, wgpu::BufferUsages::INDEX) }
    }

    /// Returns the indices to draw.
    fn bind(&self, pass: &mut wgpu::RenderPass<'_>) -> std::ops::Range<u32> {
        pass.set_pipeline(&self.pipeline);
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint16);
        0..self.indices.size() as u32 / 2
    }
}

impl GroundPass {
    pub fn new(gpu: &Gpu, frame: &wgpu::BindGroupLayout, format: wgpu::TextureFormat) -> Self {
        let device = &gpu.device;
        let world_layout = pipeline::layout(device, "world", &[UNIFORM, SAMPLER, TEXTURE, SAMPLER]);
        let maps_layout = pipeline::layout(device, "patch", &[TEXTURE, TEXTURE]);
        let vertex = wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x2];
        let instance =
            wgpu::vertex_attr_array![3 => Float32x3, 4 => Float32x3, 5 => Float32, 6 => Float32];
        let buffers = [
            pipeline::vertices::<PatchVertex>(wgpu::VertexStepMode::Vertex, &vertex),
            pipeline::vertices::<PatchPlacing>(wgpu::VertexStepMode::Instance, &instance),
        ];
        let groups = [frame, &world_layout, &maps_layout];
        let [patch, opaque_patch] = [pipeline::blended(format), format.into()].map(|target| {
            pipeline::with_depth(
                device,
                Shader::Patch,
                &groups,
                &buffers,
                target,
                Some(wgpu::Face::Back),
            )
        });
        let sky = pipeline::with_depth(
            device,
            Shader::Sky,
            &groups[..2],
            &[],
            pipeline::blended(format),
            None,
        );

        let [clamped, tiled] =
            [wgpu::AddressMode::ClampToEdge, wgpu::AddressMode::Repeat].map(|mode| {
                device.create_sampler(&wgpu::SamplerDescriptor {
                    address_mode_u: mode,
                    address_mode_v: mode,
                    ..pipeline::bilinear()
                })
            });
        let uniform = Uniform::new(device, "world");
        let grit = grit().upload(gpu, "grit", wgpu::TextureFormat::Rgba8Unorm);
        let resources = [
            uniform.binding(),
            wgpu::BindingResource::Sampler(&clamped),
            wgpu::BindingResource::TextureView(&grit),
            wgpu::BindingResource::Sampler(&tiled),
        ];
        let quads = PATCH_SIDE_VERTICES as u16 - 1;
        Self {
            patch: Grid::new(gpu, patch, quads, quads),
            opaque_patch: Grid::new(gpu, opaque_patch, quads, quads),
            sky: Grid::new(gpu, sky, SKY_COLUMNS, SKY_ROWS),
            world_group: pipeline::group(device, &world_layout, resources),
            uniform,
            maps_layout,
            patches: Resident::default(),
        }
    }

    pub fn forget_dropped(&mut self) {
        self.patches.forget_dropped();
    }

    pub fn draw(&mut self, gpu: &Gpu, pass: &mut wgpu::RenderPass<'_>, world: Option<&NearWorld>) {
        let Some(world) = world else { return };
        self.uniform.write(gpu, uniform(world));
        pass.set_bind_group(1, &self.world_group, &[]);

        if !world.patches.is_empty() {
            let indices =
                if world.opacity < 1.0 { &self.patch } else { &self.opaque_patch }.bind(pass);
            let placings: Vec<_> = world.patches.iter().map(|placed| placed.placing).collect();
            pass.set_vertex_buffer(
                1,
                pipeline::filled(gpu, &placings, wgpu::BufferUsages::VERTEX).slice(..),
            );
            for (place, patch) in (0..).zip(world.patches.iter().map(|placed| &placed.patch)) {
                let (vertices, maps) = self.patches.get(patch, || {
                    let views = [&patch.maps.colour, &patch.maps.detail]
                        .map(|chain| chain.upload(gpu, "patch", wgpu::TextureFormat::Rgba8Unorm));
                    let maps = views.each_ref().map(wgpu::BindingResource::TextureView);
                    (
                        pipeline::filled(gpu, &patch.vertices, wgpu::BufferUsages::VERTEX),
                        pipeline::group(&gpu.device, &self.maps_layout, maps),
                    )
                });
                pass.set_bind_group(2, maps, &[]);
                pass.set_vertex_buffer(0, vertices.slice(..));
                pass.draw_indexed(indices.clone(), 0, place..place + 1);
            }
        }
        if world.air.is_some() {
            let indices = self.sky.bind(pass);
            pass.draw_indexed(indices, 0, 0..1);
        }
    }
}

fn uniform(world: &NearWorld) -> WorldUniform {
    let (axes, air) = (Mat3::from_quat(world.orientation), world.air.unwrap_or_default());
    let stretch = world.roundness.recip();
    let eye = -world.centre - axes.z_axis * world.centre.dot(axes.z_axis) * (stretch - 1.0);
    WorldUniform {
        orientation: [axes.x_axis, axes.y_axis, axes.z_axis]
            .map(|axis| axis.extend(0.0).to_array()),
        // In a basin the eye is below the air's floor.
        eye: eye.clamp_length_min(world.radius * (1.0 + 2e-6)),
        radius: world.radius,
        to_sun: world.to_sun,
        stretch,
        sunlight: world.sunlight,
        opacity: world.opacity,
        gas: air.gas,
        scale_height: air.scale_height,
        haze: air.haze,
        air_top: air.top,
        haze_colour: air.haze_colour,
        cloud_cover: world.cloud_cover,
        cloud_colour: world.cloud_colour,
        lamp: world.lamp,
        glow: world.glow,
        ship_radius: world.ship.1,
        ship: world.ship.0,
        padding: 0.0,
    }
}

/// Softened noise that tiles: two by two in red and green, and once at twice the size in blue and alpha.
fn grit() -> MipChain {
    let mut generator = Pcg32::new(1, 1);
    let noise = RgbaImage::from_fn(GRIT_TEXELS, GRIT_TEXELS, |_, _| {
        Rgba(generator.next_u32().to_le_bytes())
    });
    let mut tiled = RgbaImage::new(4 * GRIT_TEXELS, 4 * GRIT_TEXELS);
    imageops::tile(&mut tiled, &noise);
    let (fine, side) = (imageops::blur(&tiled, 0.7), 2 * GRIT_TEXELS);
    let coarse = imageops::resize(&fine, 4 * side, 4 * side, imageops::Triangle);
    MipChain::new(RgbaImage::from_fn(side, side, |x, y| {
        let (fine, coarse) =
            (fine[(x + GRIT_TEXELS, y + GRIT_TEXELS)], coarse[(x + side, y + side)]);
        Rgba([fine[0], fine[1], coarse[0], coarse[1]])
    }))
}
