//! Stations: which worlds have one, and its shape. Its hub lies along its own y axis, which is the
//! line of its orbit.

use glam::{DQuat, DVec3};

use super::invent::Key;
use super::orbit::{MeanElements, Motion};
use super::units::DAY_S;
use super::{Body, BodyKind, Date, Nature, Orbit, Spin, System};
use crate::galaxy::random::Property;

/// To the outside of the wheel.
pub const WHEEL_RADIUS_KM: f64 = 0.4;
/// The wheel's, along the hub.
pub const WHEEL_HALF_WIDTH_KM: f64 = 0.035;
/// The hub's.
pub const HUB_RADIUS_KM: f64 = 0.06;
/// From the middle to either end.
pub const HUB_HALF_LENGTH_KM: f64 = 0.13;
/// Each end of the hub opens into a square bay.
pub const BAY_HALF_WIDTH_KM: f64 = 0.028;
/// From the middle to either bay's back wall.
pub const BAY_BACK_KM: f64 = 0.065;

/// The rim's, from its outside in.
pub const RIM_DEPTH_KM: f64 = 0.05;
/// Of each of the four spokes.
pub const SPOKE_HALF_WIDTH_KM: f64 = 0.011;
/// How fast the rim goes round, for about a third of a gravity.
pub const RIM_KM_S: f64 = 0.035;

const MASS_KG: f64 = 2e9;
/// In its world's equatorial radii: above any air, and inside the least region of attraction.
const ORBIT_RADII: f64 = 1.32;
/// Between one world's stations.
const SPACING_RADII: f64 = 0.004;
const SOLS_HOSTS: [&str; 4] = ["Earth", "Moon", "Mars", "Titan"];
/// The share that get a station, among the systems that have a suitable world.
const SHARE_WITH_STATION: f64 = 0.3;
const SMALLEST_HOST_KM: f64 = 1000.0;
const HOTTEST_HOST_K: f64 = 700.0;

/// From the wheel's axes, with its spokes along x and z, to the station's. The hub does not turn.
pub fn wheel_orientation(date: Date) -> DQuat {
    let angle = date.days_since_j2000() * DAY_S * RIM_KM_S / WHEEL_RADIUS_KM;
    let (sin, cos) = libm::sincos(angle / 2.0);
    DQuat::from_xyzw(0.0, sin, 0.0, cos)
}

/// From a place in the station's own axes to its nearest part, or a little less; negative inside.
pub fn distance_km(place_km: DVec3, date: Date) -> f64 {
    let (place, on_wheel) = (place_km.abs(), (wheel_orientation(date).inverse() * place_km).abs());
    let from_axis = place.with_y(0.0).length();
    let within_bay = (BAY_HALF_WIDTH_KM - place.x.max(place.z)).min(place.y - BAY_BACK_KM);
    let hub = (from_axis - HUB_RADIUS_KM).max(place.y - HUB_HALF_LENGTH_KM).max(within_bay);
    let rim = (from_axis - WHEEL_RADIUS_KM)
        .max(WHEEL_RADIUS_KM - RIM_DEPTH_KM - from_axis)
        .max(place.y - WHEEL_HALF_WIDTH_KM);
    let spokes = (on_wheel.x.min(on_wheel.z).max(place.y) - SPOKE_HALF_WIDTH_KM)
        .max(from_axis - WHEEL_RADIUS_KM);
    hub.min(rim).min(spokes)
}

pub(super) fn add_to(system: &mut System) {
    if system.star.is_sol() {
        for name in SOLS_HOSTS {
            let host = system.bodies.iter().position(|body| body.name == name);
            insert(system, host.expect("it is one of Sol's bodies"));
        }
    } else if let Some(host) = pleasantest_world(system)
        && (system.star.is_landmark()
            || Key(system.bodies[0].seed).rng(Property::Stations).chance(SHARE_WITH_STATION))
    {
        insert(system, host);
    }
}

fn pleasantest_world(system: &System) -> Option<usize> {
    let suits = |(_, body): &(usize, &Body)| {
        body.kind() == BodyKind::Planet
            && body.is_landable()
            && body.rings.is_none()
            && body.radius_km > SMALLEST_HOST_KM
            && body.temperature_k < HOTTEST_HOST_K
    };
    let harshness = |body: &Body| (body.temperature_k - 288.0).abs();
    let worlds = system.bodies.iter().enumerate().filter(suits);
    worlds.min_by(|a, b| harshness(a.1).total_cmp(&harshness(b.1))).map(|(index, _)| index)
}

/// Puts a station straight after its host in the list of bodies.
pub(super) fn insert(system: &mut System, host: usize) {
    let world = &system.bodies[host];
    let (key, name) =
        (Key(world.seed).child(Property::Stations, 0), format!("{} Station", world.name));
    insert_own(system, host, key, name);
}

/// A little above any others of its host's. Returns its index.
pub(super) fn insert_own(system: &mut System, host: usize, key: Key, name: String) -> usize {
    let is_its = |body: &&Body| body.parent == Some(host) && body.kind() == BodyKind::Station;
    let others = system.bodies.iter().filter(is_its).count();
    let world = &system.bodies[host];
    let plane = world.mean_orientation(Date::J2000);
    let radii = ORBIT_RADII + SPACING_RADII * others as f64;
    let shape = [radii * world.equatorial_radius_km(), 0.0, 0.3];
    let angles = key.rng(Property::Frame).angles();
    let station = Body {
        name,
        parent: Some(host),
        orbit: Some(Orbit(Motion::Steady(MeanElements::kepler(
            world.mass_kg,
            shape,
            angles,
            plane,
        )))),
        nature: Nature::Station,
        mass_kg: MASS_KG,
        radius_km: WHEEL_RADIUS_KM,
        roundness: 1.0,
        spin: Spin::Locked,
        temperature_k: 293.0,
        star_kind: None,
        abs_mag: None,
        atmosphere: None,
        rings: None,
        is_real: false,
        seed: key.seed(Property::Surface),
        authored: None,
    };
    system.insert(host + 1 + others, station);
    host + 1 + others
}
