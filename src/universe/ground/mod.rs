//! The ground and sky of the world that the camera is near.

mod air_column;
mod night;
mod node;
mod quadtree;
mod scatter;

use std::sync::Arc;

use glam::{DVec2, DVec3, FloatExt};

use self::air_column::AirColumn;
use self::night::Night;
use self::quadtree::{Quadtree, Viewpoint};
use super::Shot;
use super::curves::{levelled, log_smoothstep, smoothstep};
use super::orrery::Orrery;
use super::planet::PlanetCache;
use super::surface::{Look, linear};
use super::view::View;
use super::vision::telescope_depth;
use crate::flight::GEAR_KM;
use crate::render::{
    CloudLayer, NearWorld, Planet, SCATTERED_INTO_UMBRA, WAVE_PERIOD_S, WAVE_TILE_KM,
};
use crate::system::units::{DAY_S, LY_KM};
use crate::system::{Body, Nature, Terrain};
use crate::tasks::Tasks;

/// In radii: the ground fades in over the globe, and then the globe's rim fades out behind it.
const HANDOVER: [f32; 3] = [2.7, 2.3, 2.0];
/// A lumpy body is no globe, so its ground takes over this many times farther out.
const LUMPY_REACH: f32 = 16.0;
/// An eye under air makes up for dim light by this power of it, from its gain under a high sun up to a limit.
const ADAPTATION: f32 = 0.56;
const GAINS: [f32; 2] = [1.25, 2500.0];
/// In the dark it gains this much for a moon's light, which it never sees brighter than the second.
const NIGHT_GAIN: f32 = 20.0;
const BRIGHTEST_MOONLIGHT: f32 = 0.22;
/// Clouds keep above the ground within this distance of the eye.
const CLOUDS_CLEAR_KM: f64 = 25.0;

/// The solid body that is near enough to be drawn as ground.
pub struct NearBody {
    pub body: usize,
    pub world: NearWorld,
    pub globe_opacity: f32,
    pub air_column: Option<AirColumn>,
    /// What its sunlight has been multiplied by, if it has no air.
    pub airless_gain: f32,
    /// How many magnitudes of the faintest stars its sky hides from an eye.
    pub veil: f32,
    /// Of the eye, above the ground.
    pub clearance_km: f32,
}

/// Keeps the meshes of one body's ground at a time.
pub struct GroundCache {
    tasks: Tasks,
    quadtree: Option<Quadtree>,
}

impl GroundCache {
    pub fn new(tasks: &Tasks) -> Self {
        Self { tasks: tasks.clone(), quadtree: None }
    }

    pub fn advance(&mut self) {
        self.quadtree.iter_mut().for_each(Quadtree::advance);
    }

    pub fn clear(&mut self) {
        self.quadtree = None;
    }

    /// With a ground weight below 1, the ground is as faint as it would be from farther off.
    pub fn nearest(
        &mut self,
        orrery: &Orrery,
        shot: &Shot<'_>,
        planets: &mut PlanetCache,
    ) -> Option<NearBody> {
        let Shot { ref view, ground_weight, quality, vision, .. } = *shot;
        let space = orrery.space();
        // Its meshes are begun well before it shows.
        let Some((index, radii)) =
            nearest_solid(orrery, view).filter(|&(_, radii)| radii < 2.0 * HANDOVER[0])
        else {
            self.quadtree = None;
            return None;
        };
        self.quadtree.take_if(|quadtree| !quadtree.is_of(space, index));
        let start = || Quadtree::new(Arc::clone(space), index, quality, self.tasks.clone());
        let quadtree = self.quadtree.get_or_insert_with(start);

        let (body, terrain) = (space.body(index), space.well(index).terrain.as_ref()?);
        let mut planet = planets.planet(orrery, index, view, shot.filter.is_only_real);
        let (to_galaxy, centre_ly) =
            (orrery.orientation(index), view.eye.to(orrery.position(index)));
        let eye_km = to_galaxy.inverse() * -centre_ly * LY_KM;
        let (direction, radius_km) = eye_km.normalize_and_length();
        let clearance_km = radius_km - terrain.surface_km(direction) - GEAR_KM;
        let to_sun = planet.sun.direction.as_dvec3();
        let (patches, scatter) =
            quadtree.choose(&Viewpoint { view, eye_km, to_galaxy, to_sun, clearance_km, quality });

        let radii = HANDOVER[0].lerp(radii, ground_weight).max(radii);
        planet.opacity = smoothstep(HANDOVER[0], HANDOVER[1], radii);
        if body.nature == Nature::Terran {
            // City lights are seen only from well above.
            planet.emissive *= log_smoothstep(1.0, 30.0, clearance_km.max(0.1));
        }
        let eye_ly = orrery.offset_ly(index) - centre_ly;
        let uneclipsed = orrery.uncovered_share(orrery.sun_of(index), eye_ly, |it| it != index);
        let night = Night::new(orrery, index, eye_ly, uneclipsed);
        // From high up, most of the ground in view has another sky, and is outside any eclipse's shadow.
        let is_local = log_smoothstep(300.0, 30.0, clearance_km.max(1.0));
        let height_km = (radius_km - body.radius_towards_km(direction)) as f32;
        let air_column = adapt(&mut planet, height_km, uneclipsed, is_local);
        let fills_view = smoothstep(HANDOVER[2], 1.1, radii) * f32::from(air_column.is_none());
        let airless_gain = airless_gain(body, &planet).powf(fills_view);
        planet.sun.colour *= airless_gain;
        let moonlight = planet.second_light.colour.y + 1e-9;
        let adapted = levelled(NIGHT_GAIN * moonlight, BRIGHTEST_MOONLIGHT).max(moonlight);
        planet.second_light.colour *= 1.0.lerp(adapted / moonlight, is_local * night.darkness());
        if let Some((_, layer)) = &mut planet.clouds {
            // The weather is invented, so it is kind to someone who has come to see the sky.
            let is_watching = night.starriness().max(smoothstep(0.5, 1.5, telescope_depth(view)));
            let ground_km = highest_nearby_km(terrain, direction, body.radius_km);
            *layer =
                seen_from(*layer, ground_km, height_km, vision.weight * is_local * is_watching);
        }

        let (opacity, is_ready) =
            (planet.opacity, planet.air.is_some() == body.atmosphere.is_some());
        let world = NearWorld {
            planet,
            patches,
            scatter,
            ship: None,
            lamp: 0.0,
            eye_in_tile: (eye_km % f64::from(WAVE_TILE_KM)).as_vec3(),
            time_s: (orrery.date().days_since_j2000() * DAY_S % f64::from(WAVE_PERIOD_S)) as f32,
            airglow: vision.weight * is_local * night.darkness(),
            cloud_cell_pt: quality.cloud_cell_pt(),
            cloud_steps: quality.cloud_steps(),
        };
        (opacity > 0.0 && is_ready && quadtree.has_roots()).then(|| NearBody {
            body: index,
            globe_opacity: smoothstep(HANDOVER[2], HANDOVER[1], radii),
            veil: night.veil(air_column.as_ref()) * opacity,
            air_column,
            airless_gain,
            clearance_km: clearance_km.max(0.0) as f32,
            world,
        })
    }
}

/// Brightens a planet's sun as an eye under its air would, from noon to twilight or totality.
fn adapt(planet: &mut Planet, height_km: f32, uneclipsed: f32, is_local: f32) -> Option<AirColumn> {
    let (air, up) = (planet.air.clone()?, planet.eye.normalize());
    let (cos_zenith, scattered) =
        (up.dot(planet.sun.direction), uneclipsed.max(SCATTERED_INTO_UMBRA));
    // Slopes and clouds that face a low sun are far brighter than level ground.
    let direct = air.sunlight(height_km, cos_zenith) * (0.25 + 0.75 * cos_zenith.max(0.0));
    // From a height, the twilit air on the horizon is too.
    let skylight = air.skylight(height_km.min(0.5 * air.medium.scale_height), cos_zenith);
    // So is the aureole of a low sun in dust.
    let dust = (air.medium.mie_scattering.y * air.medium.mie_scale_height).powi(2).min(0.1);
    let aloft = air.sunlight(height_km + air.medium.mie_scale_height, cos_zenith);
    let aureole = 16.0 * dust * aloft * (1.0 - cos_zenith.max(0.0)).powi(4);
    let light = (uneclipsed * (direct + aureole) + scattered * skylight).element_sum() / 3.0;
    let gain = (GAINS[0] * light.powf(-ADAPTATION)).min(GAINS[1]).powf(is_local);
    planet.sun.colour *= gain;
    Some(AirColumn {
        air,
        height_km,
        up: planet.orientation * up,
        to_sun: planet.orientation * planet.sun.direction,
        sun_gain: gain * uneclipsed,
        sky_gain: gain * scattered,
    })
}

/// The layer over ground of some height, for an eye at another. `clearing` takes the nearby clouds away.
fn seen_from(layer: CloudLayer, ground_km: f32, eye_km: f32, clearing: f32) -> CloudLayer {
    let [base, top] = [layer.base, layer.top].map(|height| height + ground_km * layer.is_broken);
    let from_km = if layer.is_broken > 0.0 { base } else { 0.4 * base };
    CloudLayer {
        base,
        top,
        deck_opacity: smoothstep(from_km, 1.5 * top, eye_km),
        volume_opacity: 1.0 - clearing,
        ..layer
    }
}

/// About the height of the higher ground round a place. It changes slowly, so clouds can follow it.
fn highest_nearby_km(terrain: &Terrain, direction: DVec3, radius_km: f64) -> f32 {
    const PLACES: u32 = 8;
    let east = DVec3::Z.cross(direction).normalize_or(DVec3::X);
    let height_km = |index: u32| {
        let away = (f64::from(index) / f64::from(PLACES)).sqrt() * CLOUDS_CLEAR_KM / radius_km;
        let step = DVec2::from_angle(2.4 * f64::from(index)) * away;
        let place = (direction + east * step.x + direction.cross(east) * step.y).normalize();
        let ground = terrain.at(place, CLOUDS_CLEAR_KM);
        ground.height_km.max(0.0) + 1.4 * ground.mountains
    };
    ((0..PLACES).map(height_km).sum::<f64>() / f64::from(PLACES)) as f32
}

/// With its distance in radii, scaled so that [`HANDOVER`] applies.
fn nearest_solid(orrery: &Orrery, view: &View) -> Option<(usize, f32)> {
    let space = orrery.space();
    let in_radii = |index: usize| {
        let reach = if space.well(index).terrain.as_ref()?.is_lumpy() { LUMPY_REACH } else { 1.0 };
        let distance_km = view.eye.to(orrery.position(index)).length() * LY_KM;
        Some((index, (distance_km / space.body(index).radius_km) as f32 / reach))
    };
    (0..space.system.bodies.len()).filter_map(in_radii).min_by(|a, b| a.1.total_cmp(&b.1))
}

/// How an eye adapts to bare ground that fills the view.
fn airless_gain(body: &Body, planet: &Planet) -> f32 {
    const PLEASANT: f32 = 0.25;
    let cos_zenith = planet.eye.normalize().dot(planet.sun.direction).max(0.0);
    let reflected = linear(Look::of(body).colours[1]).y * (0.15 + 0.85 * cos_zenith);
    (PLEASANT / reflected).powf(ADAPTATION)
}
