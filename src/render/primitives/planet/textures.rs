//! Group 1 of `shaders/lib/planet.wesl`, with blanks for whatever a planet lacks.

use glam::UVec3;
use half::f16;
use image::RgbaImage;
use wgpu::BindingResource::{Sampler, TextureView};
use wgpu::TextureFormat;

use super::atmosphere::{Atmosphere, Table};
use super::{BILLOWS_SIDE, Planet};
use crate::render::gpu::{SAMPLER, Setup, TEXTURE, TEXTURE_3D, TEXTURE_CUBE, bilinear};
use crate::render::primitive::Frame;
use crate::render::{Gpu, MipChain};

pub struct PlanetTextures {
    pub layout: wgpu::BindGroupLayout,
    no_air: AirTables,
    no_clouds: CloudCube,
    no_billows: Billows,
    no_rings: RingStrip,
    /// Clamped and repeating.
    samplers: [wgpu::Sampler; 2],
}

#[derive(Clone)]
struct AirTables([wgpu::TextureView; 3]);
#[derive(Clone)]
struct CloudCube(wgpu::TextureView);
#[derive(Clone)]
struct Billows(wgpu::TextureView);
#[derive(Clone)]
struct RingStrip(wgpu::TextureView);

impl PlanetTextures {
    pub fn new(setup: &Setup<'_>) -> Self {
        let gpu = setup.gpu;
        let bindings =
            [TEXTURE, TEXTURE, TEXTURE, TEXTURE_CUBE, TEXTURE_3D, TEXTURE, SAMPLER, SAMPLER];
        // With mip levels as the real ones have, or a software driver would compile each shader again.
        let blank = || MipChain::new(RgbaImage::new(2, 2));
        let stages = wgpu::ShaderStages::VERTEX_FRAGMENT | wgpu::ShaderStages::COMPUTE;
        let repeat = wgpu::AddressMode::Repeat;
        let samplers = [
            wgpu::SamplerDescriptor { mipmap_filter: wgpu::MipmapFilterMode::Linear, ..bilinear() },
            wgpu::SamplerDescriptor {
                address_mode_u: repeat,
                address_mode_v: repeat,
                address_mode_w: repeat,
                ..bilinear()
            },
        ];
        Self {
            layout: setup.layout_for(stages, &bindings),
            no_air: AirTables(Atmosphere::vacuum().tables().map(|table| upload_table(gpu, table))),
            no_clouds: CloudCube(gpu.upload_cube("no clouds", &std::array::from_fn(|_| blank()))),
            no_billows: upload_billows(gpu, 2, &[128; 8]),
            no_rings: RingStrip(gpu.upload_picture("no rings", &blank())),
            samplers: samplers.map(|descriptor| gpu.device.create_sampler(&descriptor)),
        }
    }

    pub fn group(&self, planet: &Planet, frame: &mut Frame<'_>) -> wgpu::BindGroup {
        let (gpu, cache) = (frame.gpu, &mut *frame.cache);
        let air = planet.air.as_ref().map_or(self.no_air.clone(), |air| {
            let upload = || AirTables(air.tables().map(|table| upload_table(gpu, table)));
            cache.resident(air, upload).clone()
        });
        let map = planet.clouds.as_ref().map(|(map, _)| map);
        let clouds = map.map_or(self.no_clouds.clone(), |map| {
            cache.resident(map, || CloudCube(gpu.upload_cube("clouds", &map.faces.take()))).clone()
        });
        let billows = planet.billows.as_ref().map_or(self.no_billows.clone(), |billows| {
            cache.resident(billows, || upload_billows(gpu, BILLOWS_SIDE, billows)).clone()
        });
        let rings = planet.rings.as_ref().map_or(self.no_rings.clone(), |rings| {
            cache.resident(rings, || RingStrip(gpu.upload_picture("rings", &rings.texels))).clone()
        });
        let views = air.0.iter().chain([&clouds.0, &billows.0, &rings.0]).map(TextureView);
        gpu.bind_group(&self.layout, views.chain(self.samplers.iter().map(Sampler)))
    }
}

fn upload_table(gpu: &Gpu, table: &Table) -> wgpu::TextureView {
    let halves = table.roots.iter().flat_map(|root| root.extend(1.0).to_array().map(f16::from_f32));
    let bytes: Vec<u8> = halves.flat_map(f16::to_le_bytes).collect();
    gpu.static_texture("air", (table.size.extend(1), 1), TextureFormat::Rgba16Float, &bytes)
}

fn upload_billows(gpu: &Gpu, side: u32, levels: &[u8]) -> Billows {
    Billows(gpu.static_texture("billows", (UVec3::splat(side), 1), TextureFormat::R8Unorm, levels))
}
