//! The world that the camera is close to: its terrain, what stands on that, and its sky.

use glam::{Mat3, UVec2, Vec3};
use wgpu::BindingResource::{Sampler, TextureView};

use super::clouds::{CloudBatch, CloudPipelines};
use super::props::{self, PropBatch, Scatter};
use super::sky::{self, SkyBatch, SkyPipelines};
use super::terrain::{PlacedPatch, TerrainBatch, TerrainPipelines, Variant};
use crate::render::gpu::{COMPARISON, DEPTH_TEXTURE, Encoder, Pass, Setup, TEXTURE, Uniform};
use crate::render::primitive::Frame;
use crate::render::primitives::cascades::{CASCADES, CascadesUniform, ShadowMap};
use crate::render::primitives::planet::{NearUniform, PlanetTextures, PlanetUniform};
use crate::render::{Phase, Planet, Projection, VOLUME_REACH_KM};

/// Positions are from the eye, along the planet's own axes.
#[derive(Clone)]
pub struct NearWorld {
    pub planet: Planet,
    /// The nearest first.
    pub patches: Vec<PlacedPatch>,
    pub scatter: Vec<Scatter>,
    pub ship: Option<Vec3>,
    /// The brightness of the ship's lamp.
    pub lamp: f32,
    /// The eye's place and the date, within the waves' tile and period.
    pub eye_in_tile: Vec3,
    pub time_s: f32,
    /// With starlight, for an eye that has adapted to the dark. It is 1 on the Earth.
    pub airglow: f32,
    /// In a fine picture: the side of the square that one ray through the clouds serves, and its steps.
    pub cloud_cell_pt: f32,
    pub cloud_steps: u32,
}

impl NearWorld {
    /// Of the eye, above the ellipsoid.
    pub fn height(&self) -> f32 {
        let Planet { eye, roundness, radius, .. } = self.planet;
        eye.with_z(eye.z / roundness).length() - radius
    }

    fn has_cloud_volumes(&self) -> bool {
        self.planet.clouds.as_ref().is_some_and(|(_, layer)| {
            layer.is_broken * layer.volume_opacity > 0.0 && self.height() < VOLUME_REACH_KM
        })
    }

    fn uniform(
        &self,
        cascades: CascadesUniform,
        cloud_steps: u32,
        projection: &Projection,
    ) -> PlanetUniform {
        let Projection { right, up, forward, half_extent, .. } = *projection;
        let to_body = Mat3::from_quat(self.planet.orientation.inverse());
        let mut uniform = PlanetUniform::new(&self.planet, projection);
        // In a basin the eye would be below the bottom of the air.
        let least_height = 2e-6 * self.planet.radius;
        uniform.eye += uniform.eye.normalize() * (least_height - self.height()).max(0.0);
        uniform.near = NearUniform {
            cascades,
            view: to_body * Mat3::from_cols(right * half_extent.x, up * half_extent.y, forward),
            ship: self.ship.unwrap_or_default(),
            lamp: self.lamp,
            eye_in_tile: self.eye_in_tile,
            time: self.time_s,
            airglow: self.airglow,
            cloud_steps: cloud_steps as f32,
        };
        uniform
    }
}

/// Groups 1 and 2 of the near world's shaders: `lib/planet.wesl` and `lib/near.wesl`.
pub(super) type Layouts<'a> = [&'a wgpu::BindGroupLayout; 2];

pub(super) struct WorldPipelines {
    textures: PlanetTextures,
    near_layout: wgpu::BindGroupLayout,
    shadow_sampler: wgpu::Sampler,
    terrain: TerrainPipelines,
    sky: SkyPipelines,
    clouds: Option<CloudPipelines>,
    /// It stands for the sky or the clouds where there are none.
    blank: wgpu::TextureView,
}

pub(super) struct WorldBatch {
    uniform: Uniform,
    /// One for each cascade, or none if the world casts no shadows.
    caster_uniforms: Vec<Uniform>,
    groups: [wgpu::BindGroup; 2],
    terrain: Option<TerrainBatch>,
    props: Option<PropBatch>,
    sky: Option<SkyBatch>,
    clouds: Option<CloudBatch>,
}

impl WorldPipelines {
    pub fn new(setup: &Setup<'_>) -> Self {
        let near = [TEXTURE, TEXTURE, TEXTURE, DEPTH_TEXTURE, COMPARISON];
        let usage = wgpu::TextureUsages::TEXTURE_BINDING;
        Self {
            textures: PlanetTextures::new(setup),
            near_layout: setup.layout_for(wgpu::ShaderStages::VERTEX_FRAGMENT, &near),
            shadow_sampler: ShadowMap::sampler(setup),
            terrain: TerrainPipelines::new(setup),
            sky: SkyPipelines::new(setup),
            clouds: CloudPipelines::new(setup),
            blank: setup.gpu.render_target("no sky", UVec2::ONE, Phase::LIGHT_FORMAT, usage),
        }
    }

    pub fn precompile(&self, is_fine: bool, setup: &Setup<'_>) {
        let layouts = [&self.textures.layout, &self.near_layout];
        self.terrain.precompile(is_fine, layouts, setup);
        for has_clouds in [false, true] {
            sky::pipelines(is_fine, has_clouds, layouts, setup);
        }
        if let Some(clouds) = &self.clouds {
            clouds.pipeline(is_fine, layouts[0], setup);
        }
        if is_fine {
            props::pipelines(layouts, setup);
        }
    }

    pub fn prepare(
        &self,
        world: &NearWorld,
        cascades: Option<CascadesUniform>,
        shadow_map: &ShadowMap,
        frame: &mut Frame<'_>,
    ) -> WorldBatch {
        let cascades = cascades.map(|it| it.in_axes(Mat3::from_quat(world.planet.orientation)));
        let casters: Vec<CascadesUniform> = (cascades.iter().filter(|_| frame.is_fine))
            .flat_map(|cascades| (0..CASCADES).map(|index| cascades.drawing(index)))
            .collect();
        let has_deck =
            world.planet.clouds.as_ref().is_some_and(|(_, layer)| layer.deck_opacity > 0.0);
        let variant = match (has_deck, world.has_cloud_volumes()) {
            _ if frame.is_fine => Variant::Fine,
            // So that one pipeline serves every world as it fades in.
            (_, false) if world.planet.opacity < 1.0 => Variant::InOrbit,
            (true, true) => Variant::AboveClouds,
            (true, false) => Variant::InOrbit,
            _ if cascades.is_some() => Variant::Shadowed,
            _ => Variant::Plain,
        };

        let layouts = [&self.textures.layout, &self.near_layout];
        let clouds = self.clouds.as_ref().filter(|_| world.has_cloud_volumes());
        let clouds = clouds.map(|clouds| clouds.prepare(world, layouts[0], frame));
        let sky =
            world.planet.air.as_ref().map(|_| self.sky.prepare(clouds.is_some(), layouts, frame));
        let table = sky.as_ref().map_or(&self.blank, SkyBatch::table);
        let [light, distance] =
            clouds.as_ref().map_or([&self.blank; 2], |it| it.views().each_ref());
        let near = [table, light, distance, &shadow_map.view].into_iter().map(TextureView);
        let near =
            frame.gpu.bind_group(&self.near_layout, near.chain([Sampler(&self.shadow_sampler)]));
        let steps = clouds.as_ref().map_or(0, |clouds| clouds.steps);
        let mut uniform =
            |cascades| frame.stream.uniform(&world.uniform(cascades, steps, frame.projection));
        WorldBatch {
            uniform: uniform(cascades.unwrap_or_default()),
            caster_uniforms: casters.iter().copied().map(uniform).collect(),
            groups: [self.textures.group(&world.planet, frame), near],
            terrain: self.terrain.prepare(world, variant, &casters, layouts, frame),
            props: PropBatch::new(world, &casters, layouts, frame),
            sky,
            clouds,
        }
    }
}

impl WorldBatch {
    pub fn cast_shadows(&self, cascade: usize, pass: &mut Pass<'_>) {
        let Some(&uniform) = self.caster_uniforms.get(cascade) else { return };
        pass.set_uniform(uniform);
        self.terrain.iter().for_each(|terrain| terrain.cast_shadows(cascade, pass));
        self.props.iter().for_each(|props| props.cast_shadows(cascade, pass));
    }

    pub fn prepass(&self, encoder: &mut Encoder<'_>) {
        self.sky.iter().for_each(|sky| sky.prepass(self.uniform, &self.groups[0], encoder));
        self.clouds.iter().for_each(|it| it.prepass(self.uniform, &self.groups[0], encoder));
    }

    pub fn pass_count(&self) -> usize {
        self.terrain.as_ref().map_or(1, |terrain| terrain.pass_count)
    }

    pub fn draw(&self, pass: &mut Pass<'_>) {
        pass.set_uniform(self.uniform);
        pass.set_bind_group(1, &self.groups[0], &[]);
        pass.set_bind_group(2, &self.groups[1], &[]);
        let part = pass.part;
        self.props.iter().filter(|_| part.is_first()).for_each(|props| props.draw(pass));
        self.terrain.iter().for_each(|terrain| terrain.draw(pass));
        self.sky.iter().filter(|_| part.is_last()).for_each(|sky| sky.draw(pass));
    }
}
