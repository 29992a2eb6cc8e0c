//! What exists, seen from any pose on any date: stars, their glow, bodies, ground, stations and the ship.
//!
//! Every camera describes its frame as a [`Shot`], and [`Universe::draw`] is the only code that turns
//! one into a draw list. The universe keeps nothing but caches, which tasks fill in the background.

mod bodies;
mod comet;
pub mod curves;
mod deep_sky;
mod density;
mod ground;
mod light;
mod marks;
mod mesh_builder;
mod occultation;
mod orrery;
pub mod palette;
mod planet;
#[cfg(feature = "app")]
mod portrait;
mod quality;
mod shadows;
mod ship;
mod sky;
mod stars;
mod surface;
mod tick;
mod view;
pub mod vision;
mod volume;
mod world;

use std::sync::Arc;

pub use bodies::SystemShot;
pub use comet::Comet;
pub use density::DensityPyramid;
pub use marks::{Mark, Subject, pick};
pub use orrery::{Orrery, is_behind};
#[cfg(feature = "app")]
pub use portrait::portrait;
pub use quality::Quality;
pub use ship::{ShipShot, models};
pub use stars::{Colouring, FarField, Lod, MappedStar, Pin, StarFilter, VisibleStar};
pub use tick::Tick;
pub use view::{CameraPose, Focus, Position, View};
pub use vision::Vision;
pub use world::World;

use self::bodies::{SystemFrame, TextureCache};
use self::deep_sky::DeepSky;
use self::ground::GroundCache;
use self::planet::PlanetCache;
use self::stars::Stars;
use crate::render::{DrawList, Lighting};
use crate::tasks::Tasks;

/// After the last task, since a moving camera soon starts another.
const PHOTOGRAPHS_KEPT_S: f64 = 0.3;

/// One frame, as a camera asks for it.
pub struct Shot<'a> {
    pub view: View,
    pub quality: Quality,
    /// The most far stars to draw, whatever the quality and however faint they are.
    pub star_budget: Option<u64>,
    /// From the automatic exposure.
    pub exposure_stops: f32,
    pub filter: StarFilter,
    pub shows_constellations: bool,
    /// Stars that are shown however faint or far they are.
    pub pins: &'a [Pin],
    /// The systems to show as bodies. The camera is in the last.
    pub systems: &'a [SystemShot<'a>],
    /// At 1 a near world turns from a globe into ground and sky, and at 0 it does not.
    pub ground_weight: f32,
    pub vision: Vision,
    /// In the last system.
    pub ship: Option<ShipShot<'a>>,
}

/// A shot, drawn, with what a camera needs to annotate it.
pub struct DrawnShot {
    pub list: DrawList,
    pub lod: Lod,
    /// On the map, the list's first sprites are theirs, in order.
    pub stars: Vec<VisibleStar>,
    /// Of the last system.
    pub bodies: Vec<Mark>,
    /// False until the first stars have all arrived and faded in.
    pub has_stars: bool,
}

pub struct Universe {
    world: Arc<World>,
    tasks: Tasks,
    stars: Stars,
    deep_sky: DeepSky,
    textures: TextureCache,
    planets: PlanetCache,
    ground: GroundCache,
    /// Since a task was last pending.
    idle_s: f64,
}

impl Universe {
    pub fn new(world: Arc<World>, tasks: &Tasks) -> Self {
        let tasks = tasks.group();
        Self {
            stars: Stars::new(&world, &tasks),
            deep_sky: DeepSky::new(&tasks),
            textures: TextureCache::new(&tasks),
            planets: PlanetCache::new(&tasks),
            ground: GroundCache::new(&tasks),
            idle_s: 0.0,
            world,
            tasks,
        }
    }

    /// For the same galaxy with another atlas. It does nothing if that is the one that it has.
    pub fn set_world(&mut self, world: &Arc<World>) {
        if !Arc::ptr_eq(&self.world, world) {
            self.world = Arc::clone(world);
            self.stars.set_world(world);
        }
    }

    /// The worlds' maps were only on a device that is lost. Tasks will paint them again, so that no frame has to.
    pub fn forget_uploads(&mut self) {
        self.textures = TextureCache::new(&self.tasks);
        self.planets = PlanetCache::new(&self.tasks);
        self.ground = GroundCache::new(&self.tasks);
    }

    /// While any are pending, a later picture of the same shot will be better.
    pub fn tasks(&self) -> &Tasks {
        &self.tasks
    }

    /// Takes in what the tasks have finished, and lets go of what the last picture did not need.
    pub fn advance(&mut self, tick: &mut Tick) {
        self.stars.advance(tick);
        self.deep_sky.advance();
        self.textures.advance();
        self.planets.advance();
        self.ground.advance();
        let had_photographs = self.idle_s <= PHOTOGRAPHS_KEPT_S;
        self.idle_s = if self.tasks.pending() == 0 { self.idle_s + tick.waited_s } else { 0.0 };
        if had_photographs && self.idle_s > PHOTOGRAPHS_KEPT_S {
            surface::forget_decoded();
        }
    }

    /// The best that there is so far. It starts tasks for whatever is missing.
    pub fn draw(&mut self, shot: &Shot<'_>) -> DrawnShot {
        let Shot { view, quality, .. } = *shot;
        let mut list = DrawList::new(view.projection);
        list.is_at_usual_detail = quality >= Quality::default();
        let mut lod = self.stars.lod(view.focus, quality);
        let orrery = shot.systems.last().map(|system| system.orrery);
        if orrery.is_none() {
            self.ground.clear();
        }
        let near = orrery
            .filter(|_| shot.ground_weight > 0.0)
            .and_then(|orrery| self.ground.nearest(orrery, shot, &mut self.planets));
        let vision = shot.vision.veiled(near.as_ref().map_or(0.0, |near| near.veil));
        lod.vision = vision;
        let stars = self.stars.draw(shot, &lod, &mut list);
        let lens = shot.systems.last().and_then(|system| system.lens(&view));
        if lens.is_some() {
            list.point_lights = self.stars.lights_all_round(&view, &lod).collect();
        }
        let charted = list.point_lights.len();
        self.deep_sky.draw(&self.world, shot, &lod, &mut list);
        let share = vision.share_of_point(&view);
        list.point_lights[charted..].iter_mut().for_each(|member| member.flux *= share);
        if let Some(lens) = &lens {
            list.point_lights =
                list.point_lights.iter().flat_map(|&light| lens.bend(light)).collect();
            let undazzled = lens.undazzled_share(lod.crowding);
            list.sky.iter_mut().for_each(|sky| sky.transmittance *= undazzled);
            list.black_hole = Some(lens.hole.clone());
        }
        if shot.shows_constellations {
            let opacity = 1.0 - lod.far_weight;
            sky::draw_constellations(&self.world.constellations, &view, opacity, &mut list.lines);
        }

        let mut bodies = Vec::new();
        for (place, system) in (1..).zip(shot.systems) {
            let is_last = place == shot.systems.len();
            let fading =
                near.as_ref().filter(|_| is_last).map(|near| (near.body, near.globe_opacity));
            let lens = lens.as_ref().filter(|_| is_last);
            let is_only_real = shot.filter.is_only_real;
            bodies =
                SystemFrame::new(system, &view, vision, fading, lens, is_only_real, shot.quality)
                    .draw(&mut self.textures, &mut self.planets, &mut list);
        }

        let air = near.as_ref().and_then(|near| near.air_column.clone());
        air.iter().for_each(|air| air.attenuate(vision.weight, &mut list));
        vision.veil_glows(&mut list);
        let clearance_km = near.as_ref().map(|near| near.clearance_km);
        let gain = near.as_ref().map_or(1.0, |near| near.airless_gain);
        list.scene.world = near.map(|near| near.world);
        if let Some((ship, orrery)) = shot.ship.as_ref().zip(orrery) {
            let lighting = ship.lighting(orrery);
            // Paint is far lighter than the ground that the eye has adapted to.
            let sunlight = gain.powf(0.7) * lighting.sunlight;
            let adapted = Lighting { sunlight, ..lighting };
            let lighting = air.map_or(adapted, |air| air.light(lighting));
            ship.draw(orrery, &view, lighting, &mut list.scene);
        }
        orrery
            .into_iter()
            .for_each(|orrery| bodies::floodlight(orrery, &view, &mut list.scene.meshes));
        list.scene.shadows = shadows::fit(&list.scene, clearance_km, quality);
        DrawnShot { list, lod, stars, bodies, has_stars: self.stars.have_arrived() }
    }
}
