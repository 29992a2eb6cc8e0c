//! Planets and moons, as ray-traced impostors. Each is one octagon, whose fragment shader traces the body,
//! its air and its rings. So a globe is as smooth and steady at a kilometre as at a light hour, and with
//! no depth buffer there is no z-fighting.

use std::sync::Arc;

use glam::Vec3;
use wgpu::BindingResource::{Sampler, TextureView};

use super::globe_maps::{GlobeMaps, MapTextures};
use super::impostor;
use super::planet::{ImpostorUniform, PlanetTextures, PlanetUniform, planet_shader};
use crate::render::gpu::{Pass, Pipeline, SAMPLER, Setup, TEXTURE, Uniform, bilinear};
use crate::render::primitive::{Frame, Primitive};
use crate::render::{Phase, Planet, RenderError, Shader};

#[derive(Clone, PartialEq)]
pub struct Globe {
    /// From the eye, in its own equatorial radii.
    pub centre: Vec3,
    pub planet: Planet,
    pub maps: Arc<GlobeMaps>,
    /// Finer ones, which are still being painted.
    pub coming_maps: Option<Arc<GlobeMaps>>,
    /// A sun that is nearer than it, and so may hide it: its centre from the eye, in its own radii.
    pub nearer_sun: Option<Vec3>,
}

impl Globe {
    /// How far from its centre it draws anything, in radii.
    pub fn reach(&self) -> f32 {
        let Planet { radius, air, rings, .. } = &self.planet;
        let top = air.as_ref().map_or(0.0, |air| air.medium.top);
        rings.as_ref().map_or(1.01 + top / radius, |rings| rings.span.y / radius)
    }
}

/// Each has a shader of its own, since a software driver pays for a branch that is never taken.
macro_rules! variant {
    (air: $air:expr, rings: $rings:expr, fine: $fine:expr) => {
        planet_shader!("globes", HAS_AIR: Bool = $air, HAS_RINGS: Bool = $rings, IS_FINE: Bool = $fine)
    };
}

pub struct GlobePrimitive {
    textures: PlanetTextures,
    maps_layout: wgpu::BindGroupLayout,
    sampler: wgpu::Sampler,
}

pub struct GlobeDraw {
    pipeline: wgpu::RenderPipeline,
    uniform: Uniform,
    textures: wgpu::BindGroup,
    maps: wgpu::BindGroup,
}

impl Primitive for GlobePrimitive {
    type Data = Vec<Globe>;
    type Batch = Vec<GlobeDraw>;
    const SHADERS: &[Shader] = &[
        variant!(air: false, rings: false, fine: false),
        variant!(air: true, rings: false, fine: false),
        variant!(air: true, rings: true, fine: false),
        variant!(air: true, rings: true, fine: true),
    ];

    fn new(setup: &Setup<'_>) -> Self {
        Self {
            textures: PlanetTextures::new(setup),
            maps_layout: setup.layout(&[TEXTURE, TEXTURE, SAMPLER]),
            sampler: setup.gpu.device.create_sampler(&wgpu::SamplerDescriptor {
                address_mode_u: wgpu::AddressMode::Repeat,
                mipmap_filter: wgpu::MipmapFilterMode::Linear,
                ..bilinear()
            }),
        }
    }

    fn prepare(
        &mut self,
        globes: &Self::Data,
        frame: &mut Frame<'_>,
    ) -> Result<Option<Self::Batch>, RenderError> {
        Ok(Some(globes.iter().map(|globe| self.prepare_one(globe, frame)).collect()))
    }

    fn draw(&self, globes: &Self::Batch, pass: &mut Pass<'_>) {
        for GlobeDraw { pipeline, uniform, textures, maps } in globes {
            pass.set_pipeline(pipeline);
            pass.set_uniform(*uniform);
            pass.set_bind_group(1, textures, &[]);
            pass.set_bind_group(2, maps, &[]);
            pass.draw(impostor::VERTICES, 0..1);
        }
    }
}

impl GlobePrimitive {
    fn maps_group(&self, maps: &Arc<GlobeMaps>, frame: &mut Frame<'_>) -> wgpu::BindGroup {
        let gpu = frame.gpu;
        frame.cache.resident(maps, MapTextures::default).group(maps, gpu, |[colour, material]| {
            let resources = [TextureView(&colour), TextureView(&material), Sampler(&self.sampler)];
            gpu.bind_group(&self.maps_layout, resources)
        })
    }

    fn prepare_one(&self, globe: &Globe, frame: &mut Frame<'_>) -> GlobeDraw {
        if let Some(coming) = &globe.coming_maps {
            frame.cache.resident(coming, MapTextures::default).catch_up(coming, frame.gpu);
        }
        let (planet, maps) = (&globe.planet, self.maps_group(&globe.maps, frame));
        let mut uniform = PlanetUniform::new(planet, frame.projection);
        uniform.impostor = ImpostorUniform {
            bounds: impostor::bounds(globe.centre, globe.reach(), frame.projection),
            nearer_sun: planet.orientation.inverse() * globe.nearer_sun.unwrap_or_default(),
            map_width: globe.maps.width() as f32,
            flow: planet.flow.unwrap_or(-1.0),
        };
        let variant = match (&planet.air, &planet.rings) {
            (None, None) => 0,
            _ if frame.is_fine => 3,
            (_, None) => 1,
            _ => 2,
        };
        let octagon =
            Pipeline { groups: &[&self.textures.layout, &self.maps_layout], ..Default::default() };
        GlobeDraw {
            pipeline: frame.setup(Phase::Far).render_pipeline(&Self::SHADERS[variant], octagon),
            uniform: frame.stream.uniform(&uniform),
            textures: self.textures.group(planet, frame),
            maps,
        }
    }
}
