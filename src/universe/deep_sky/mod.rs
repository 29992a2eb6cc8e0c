//! Nebulae, clusters and other galaxies as they are seen: their gas and dust, their stars, and the exposure for them.

mod dice;
mod galaxies;
mod looks;
mod members;
mod photometry;
mod population;
mod showpieces;
mod specks;
mod swarms;

use glam::FloatExt;

use self::galaxies::GalaxyModel;
use self::population::Population;
use self::swarms::SwarmCache;
use super::Shot;
use super::curves::{log_smoothstep, smoothstep};
use super::stars::Lod;
use super::view::View;
use super::volume;
use super::world::World;
use crate::galaxy::{DeepSkyKind, DeepSkyObject, Galaxy, SOL_LY};
use crate::render::{DrawList, Nebulae, Remade};
use crate::tasks::Tasks;

/// The sky near Sol is the real one. Invented objects fade in as the eye goes from one distance to the other.
const REAL_SKY_LY: [f64; 2] = [150.0, 900.0];
/// From this many of the galaxy's widths away, the other galaxies are the subject.
const LOCAL_GROUP_FROM: f64 = 3.0;
/// So many of those that look largest have stars.
const MOST_WITH_STARS: usize = 12;
/// The tangent of half the map's usual field. A narrower one magnifies an object as coming closer would.
const USUAL_HALF_EXTENT: f32 = 0.414;
/// The map is exposed as for a photograph of an object between these sines of its angular radius.
const PORTRAIT_FROM: [f32; 2] = [0.05, 0.4];
/// How that exposure shows the picture's white, and its key.
const PORTRAIT_WHITE: f32 = 0.14;
const PORTRAIT_KEY: f32 = 0.11;
/// It suits a cluster of this intensity, and a galaxy of this. A fainter one is exposed for longer.
const PORTRAIT_CLUSTER_INTENSITY: f32 = 0.5;
const PORTRAIT_GALAXY_INTENSITY: f32 = 3.0;
const MOST_CLUSTER_GAIN: f32 = 12.0;
const MOST_GALAXY_GAIN: f32 = 1000.0;

/// Every object's gas, dust and unresolved light.
pub fn nebulae(galaxy: &Galaxy) -> Nebulae {
    // The marches are tuned to this spectrum.
    let turbulence = Remade::by(|| volume::fractal(0, 8, 3, 0.66));
    Nebulae { all: galaxy.deep_sky().iter().filter_map(looks::nebula).collect(), turbulence }
}

/// It goes in steps, so that a slight move does not throw a finished sky away.
fn opacity(world: &World, view: &View) -> f32 {
    let from_sol_ly =
        if world.galaxy.has_real_stars() { view.offset_ly(SOL_LY).length() } else { f64::MAX };
    (log_smoothstep(REAL_SKY_LY[0], REAL_SKY_LY[1], from_sol_ly.max(1.0)) * 64.0).round() / 64.0
}

pub struct DeepSky {
    swarms: SwarmCache,
}

impl DeepSky {
    pub fn new(tasks: &Tasks) -> Self {
        Self { swarms: SwarmCache::new(tasks) }
    }

    pub fn advance(&mut self) {
        self.swarms.advance();
    }

    /// Adds the nearest objects' stars to a list that has its sky and its symbols, and exposes for them.
    pub fn draw(&mut self, world: &World, shot: &Shot<'_>, lod: &Lod, list: &mut DrawList) {
        let (view, Some(sky)) = (&shot.view, &mut list.sky) else { return };
        sky.nebula_opacity = if shot.filter.is_only_real { 0.0 } else { opacity(world, view) };
        let largest = largest(&world.galaxy, view, sky.nebula_opacity);
        sky.has_only_specks = shot.systems.is_empty()
            && list.point_lights.is_empty()
            && view.focus.distance_ly < LOCAL_GROUP_FROM * world.width_ly()
            && largest.iter().all(|seen| portrait_weight(seen.object, view) < 0.1);
        // They go with the far stars, which a filter hides.
        if let Some(far_stars) = &mut sky.stars {
            for seen in &largest {
                if seen.opacity > 0.5 {
                    self.swarms.draw(seen.object, seen.size, &mut far_stars.swarms);
                }
                members::draw_brightest(world, seen, view, lod, &mut list.point_lights);
            }
        }

        expose(&largest, world, view, lod, list);
        specks::draw(&world.galaxy, view, list);
    }
}

/// Moves the map's exposure towards that of a photograph of the object that it shows.
fn expose(largest: &[Seen<'_>], world: &World, view: &View, lod: &Lod, list: &mut DrawList) {
    let portraits = largest.iter().map(|seen| (portrait_weight(seen.object, view), seen.object));
    let Some((weight, sitter)) = portraits.max_by(|a, b| a.0.total_cmp(&b.0)) else { return };
    let share = weight * (1.0 - lod.sky_weight);
    let towards = |from: f32, to: f32| from * (to / from).max(1.0).powf(share);
    let longest = PORTRAIT_WHITE * portrait_gain(sitter) / world.volume.radiance;
    list.exposure.longest = towards(list.exposure.longest, longest);
    list.exposure.key = towards(list.exposure.key, PORTRAIT_KEY);
    // The map's symbols would hide it, so all but the largest recede.
    for symbol in list.sprites.iter_mut().filter(|_| share > 0.0) {
        let kept = 0.2 + 0.7 * smoothstep(1.2, 3.5, symbol.radius_pt);
        symbol.colour = symbol.colour.faded(1.0.lerp(kept, share));
        symbol.radius_pt = symbol.radius_pt.lerp((0.5 * symbol.radius_pt).max(0.85), share);
    }
}

/// An object in view.
struct Seen<'a> {
    object: &'a DeepSkyObject,
    /// The sine of its angular radius, times the camera's magnification.
    size: f32,
    opacity: f32,
}

/// Those in view that look largest.
fn largest<'a>(galaxy: &'a Galaxy, view: &View, invented_opacity: f32) -> Vec<Seen<'a>> {
    let magnification = (USUAL_HALF_EXTENT / view.projection.half_extent.min_element()).max(1.0);
    let seen = |object: &'a DeepSkyObject| {
        let (offset, radius_ly) = (view.relative(object.centre_ly), object.radius_ly as f32);
        let size = magnification * radius_ly / offset.length().max(radius_ly);
        let opacity = if object.is_real() { 1.0 } else { invented_opacity };
        let shows = size > members::STARS_FROM[0] && !object.kind.is_region();
        (shows && view.may_show(offset, radius_ly)).then_some(Seen { object, size, opacity })
    };
    let objects = if invented_opacity > 0.0 { galaxy.deep_sky() } else { galaxy.real_deep_sky() };
    let mut seen: Vec<_> = objects.iter().filter_map(seen).collect();
    seen.sort_by(|a, b| b.size.total_cmp(&a.size));
    seen.truncate(MOST_WITH_STARS);
    seen
}

/// It is a portrait only of what the camera is looking at, from a distance that suits it.
fn portrait_weight(object: &DeepSkyObject, view: &View) -> f32 {
    let sine = object.radius_ly / view.offset_ly(object.centre_ly).length();
    let size = sine.min(object.radius_ly / view.focus.distance_ly) as f32;
    let off_focus = object.centre_ly.distance(view.focus.centre_ly)
        / object.radius_ly.max(view.focus.distance_ly);
    smoothstep(PORTRAIT_FROM[0], PORTRAIT_FROM[1], size) * smoothstep(1.2, 0.5, off_focus as f32)
}

fn portrait_gain(object: &DeepSkyObject) -> f32 {
    match GalaxyModel::of(object) {
        Some(galaxy) => {
            (PORTRAIT_GALAXY_INTENSITY / galaxy.surface_brightness).min(MOST_GALAXY_GAIN)
        }
        None if object.is_real() && object.kind == DeepSkyKind::GlobularCluster => {
            (PORTRAIT_CLUSTER_INTENSITY / Population::of(object).intensity())
                .clamp(1.0, MOST_CLUSTER_GAIN)
        }
        None => 1.0,
    }
}
