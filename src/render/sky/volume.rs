//! The maps from which `shaders/lib/galaxy.wesl` makes a volume, and their upload.

use glam::{UVec2, UVec3, Vec2, Vec4};
use half::f16;
use image::RgbaImage;
use wgpu::TextureFormat;

use super::DarkClouds;
use crate::render::warm_up::TEXTURE_SIDES;
use crate::render::{Gpu, MipChain, Remade};

/// What a full texel of the thin map stands for, in the picture's whites and as an optical depth.
pub const MAX_THIN_LIGHT: f32 = 2.5;
pub const MAX_DUST: f32 = 6.0;
/// In thicknesses: the volume reaches this far above and below the plane.
pub(super) const MAX_HEIGHT: f32 = 2.8;

/// A galaxy's light and dust. Its maps lie in the plane y = 0, from the origin to `extent_ly`.
pub struct GalaxyVolume {
    pub extent_ly: Vec2,
    pub thickness_ly: f32,
    /// The radiance of the picture's white.
    pub radiance: f32,
    /// The square roots of the thin disc's light and of the dust's optical depth, each over its maximum.
    pub thin: Remade<MipChain>,
    pub thin_size: UVec2,
    /// The thick disc's light, and its scale height in thicknesses: a size and its rows for each mip level.
    pub thick: Vec<(UVec2, Vec<Vec4>)>,
    /// log2 of the light that each solar luminosity of stars stands for, in whites times square light years.
    pub grain: (UVec2, Vec<f32>),
    /// What the grain map covers, which may be more than the others do.
    pub grain_extent_ly: Vec2,
    /// Where the grain is higher, stars take only a part of the light.
    pub most_grain: f32,
    /// Where it is brightest, and how much of a nucleus it has there, from 0 to 1.
    pub centre_ly: Vec2,
    pub nucleus: f32,
    /// The radians that its clouds are turned for each factor of e in radius.
    pub winding: f32,
    pub noise: NoiseVolume,
    pub dark_clouds: DarkClouds,
}

/// A cube of four fields that repeat along each axis, with means of 0 and deviations of 1.
#[derive(Clone)]
pub struct NoiseVolume {
    side: u32,
    texels: Vec<[u8; 4]>,
}

impl NoiseVolume {
    /// The range that is kept, each way.
    pub(super) const DEVIATIONS: f32 = 3.5;

    pub fn new(side: u32, values: &[Vec4]) -> Self {
        let encode = |value: &Vec4| (*value / Self::DEVIATIONS * 127.5 + 128.0).as_u8vec4().into();
        Self { side, texels: values.iter().map(encode).collect() }
    }
}

impl GalaxyVolume {
    /// Quick to upload, and so like it that a driver compiles the same shaders for both.
    pub(in crate::render) fn stand_in(&self) -> Self {
        let size = self.thin_size.map(|side| TEXTURE_SIDES[usize::from(!side.is_power_of_two())]);
        Self {
            thin: Remade::by(move || MipChain::new(RgbaImage::new(size.x, size.y))),
            thin_size: size,
            thick: self.thick.clone(),
            grain: self.grain.clone(),
            noise: self.noise.clone(),
            dark_clouds: DarkClouds::default(),
            ..*self
        }
    }

    /// In the order of the shader's bindings.
    pub(super) fn upload(&self, gpu: &Gpu) -> [wgpu::TextureView; 4] {
        let thick = self.thick.iter().flat_map(|(_, texels)| texels).flat_map(Vec4::to_array);
        let (grain_size, grain) = &self.grain;
        [
            gpu.upload_picture("thin disc", &self.thin.take()),
            gpu.static_texture(
                "thick disc",
                (self.thick[0].0.extend(1), self.thick.len() as u32),
                TextureFormat::Rgba16Float,
                &half_floats(thick),
            ),
            gpu.static_texture(
                "grain",
                (grain_size.extend(1), 1),
                TextureFormat::R16Float,
                &half_floats(grain.iter().copied()),
            ),
            gpu.static_texture(
                "noise",
                (UVec3::splat(self.noise.side), 1),
                TextureFormat::Rgba8Unorm,
                self.noise.texels.as_flattened(),
            ),
        ]
    }
}

pub(super) fn half_floats(values: impl Iterator<Item = f32>) -> Vec<u8> {
    values.flat_map(|value| f16::from_f32(value).to_le_bytes()).collect()
}
