//! Makes a system what the atlas says that it is.
//!
//! Secret entries are taken last, so that no name, orbit or look that the players see depends on one.

use std::sync::Arc;

use glam::DQuat;

use super::moons::{self, ROCHE_RADII, STABLE_SHARE};
use super::planets::{Planet, SNOW_LINE_AU, cleared_km};
use super::world::World;
use super::{Host, Key, clear_axis_km, companions, orbit, suited};
use crate::galaxy::atlas::{BodyEntry, Entry, Figures, NameKey};
use crate::galaxy::random::{Property, star_key};
use crate::system::units::{AU_KM, EARTH_KG};
use crate::system::{Authored, Body, BodyKind, Date, Rings, Spin, System, station};

const NUMERALS: &str = "I II III IV V VI VII VIII IX X XI XII XIII XIV XV XVI XVII XVIII XIX XX";
/// A moon whose mass is not given has at most this share of its planet's, if its type allows.
const MOON_MASS_SHARE: f64 = 0.015;

pub(in crate::system) fn apply(system: &mut System, seed: u64, entry: &Entry, own_name: &str) {
    let star = system.star;
    if entry.own_system {
        system.retain(|index, body| index == 0 || body.is_real);
        system.belts.retain(|_| star.is_sol());
    }
    let mut host = Host::new(Key(star_key(seed, star.id)), star.kind, &star.physique());
    let others =
        system.bodies.iter().filter(|body| body.kind() == BodyKind::Star && body.parent == Some(0));
    host.companions_light = others.map(companions::light_at_primary).sum();
    let taken = system.bodies.iter().map(|body| body.name.to_lowercase()).collect();
    let mut author = Author { system, host, own_name, taken, renames: Vec::new() };
    for is_secret_pass in [false, true] {
        author.apply_all(&entry.planets, None, BodyKind::Planet, (false, is_secret_pass));
    }
    author.rename();
}

struct Author<'a> {
    system: &'a mut System,
    host: Host,
    own_name: &'a str,
    /// Every generated name, in lower case, even of a body that has since been removed.
    taken: Vec<String>,
    /// By each body's seed. They come last, since bodies are found by their generated names.
    renames: Vec<(u64, String)>,
}

impl Author<'_> {
    /// `parent` is a seed, since indices move. `is_under_secret` says that an ancestor's entry is secret.
    fn apply_all(
        &mut self,
        entries: &[BodyEntry],
        parent: Option<u64>,
        kind: BodyKind,
        (is_under_secret, is_secret_pass): (bool, bool),
    ) {
        // Those with a given orbit go first, so that the others can keep clear of them.
        let mut entries: Vec<&BodyEntry> = entries.iter().collect();
        entries.sort_by_key(|entry| entry.figures.orbit_km.is_none());
        for entry in entries {
            let is_secret = is_under_secret || entry.secret;
            if is_secret == is_secret_pass {
                self.apply(entry, parent, kind);
            }
            let seed = self.find(entry, parent, kind).map(|index| self.system.bodies[index].seed);
            if seed.is_some() && (is_secret_pass || !is_secret) {
                self.apply_all(&entry.moons, seed, BodyKind::Moon, (is_secret, is_secret_pass));
                self.apply_all(
                    &entry.stations,
                    seed,
                    BodyKind::Station,
                    (is_secret, is_secret_pass),
                );
            }
        }
    }

    fn index_of(&self, seed: u64) -> Option<usize> {
        self.system.bodies.iter().position(|body| body.seed == seed)
    }

    fn find(&self, entry: &BodyEntry, parent: Option<u64>, kind: BodyKind) -> Option<usize> {
        let parent = parent.and_then(|seed| self.index_of(seed));
        (1..self.system.bodies.len()).find(|&index| {
            let body = &self.system.bodies[index];
            let is_in_place = match kind {
                BodyKind::Planet => matches!(body.kind(), BodyKind::Planet | BodyKind::Star),
                _ => body.kind() == kind && body.parent == parent,
            };
            is_in_place && self.system.id_of(index) == entry.id
        })
    }

    /// An entry for a generated body that is not there, as after a change of class, does nothing.
    fn apply(&mut self, entry: &BodyEntry, parent: Option<u64>, kind: BodyKind) {
        let found = self.find(entry, parent, kind);
        let old = found.map(|index| self.system.bodies[index].clone());
        let is_fixed = old.as_ref().is_some_and(|old| old.is_real || old.kind() == BodyKind::Star);
        if entry.hidden && !is_fixed {
            return self.system.retain(|index, _| Some(index) != found);
        }
        let parent = parent.and_then(|seed| self.index_of(seed)).unwrap_or(0);
        let key = Key(old
            .as_ref()
            .map_or(self.system.bodies[parent].seed ^ NameKey::of(&entry.id).0, |old| old.seed));
        let is_reshaped =
            entry.figures != Figures::default() && !is_fixed && kind != BodyKind::Station;
        let mut misfits = Vec::new();
        let index = match found {
            None if !entry.is_own() => return,
            None if kind == BodyKind::Station => {
                let name = self.free_name(parent, kind);
                station::insert_own(self.system, parent, key, name)
            }
            Some(index) if !is_reshaped => index,
            _ => self.make(entry, (old.as_ref(), key), (parent, kind), &mut misfits),
        };
        let body = &mut self.system.bodies[index];
        let (id, lore, is_secret) = (entry.id.clone(), entry.lore.clone(), entry.secret);
        body.authored =
            Some(Arc::new(Authored { id, former_name: None, lore, is_secret, misfits }));
        self.renames.extend(entry.name.clone().map(|name| (body.seed, name)));
    }

    /// Makes a planet or a moon, in place of any `old` one, and returns its index.
    fn make(
        &mut self,
        entry: &BodyEntry,
        (old, key): (Option<&Body>, Key),
        (parent, kind): (usize, BodyKind),
        misfits: &mut Vec<String>,
    ) -> usize {
        let figures =
            old.map_or_else(|| entry.figures.clone(), |old| kept_figures(old, &entry.figures));
        let name = old.map_or_else(|| self.free_name(parent, kind), |old| old.name.clone());
        let bodies = &self.system.bodies;
        let old_index = old.and_then(|old| self.index_of(old.seed));
        let had = |kind| {
            bodies
                .iter()
                .any(|body| old_index.is_some() && body.parent == old_index && body.kind() == kind)
        };
        let (had_moons, had_station) = (had(BodyKind::Moon), had(BodyKind::Station));
        self.system.retain(|index, _| Some(index) != old_index);

        let mut body = self.world(key, &figures, parent, misfits);
        (body.name, body.parent) = (name, Some(parent));
        body.seed = old.map_or(body.seed, |old| old.seed);
        let seed = body.seed;
        if kind == BodyKind::Planet {
            self.clear_way_for(&body);
        }
        let axis_km = axis_of(&body);
        let is_beyond = |other: &Body| {
            other.parent == Some(parent)
                && (other.kind() == BodyKind::Star
                    || other.small_body().is_some()
                    || (other.kind() == kind && axis_of(other) > axis_km))
        };
        let end = self.system.end_of_family(parent);
        let index = self.system.bodies.iter().position(is_beyond).unwrap_or(end);
        self.system.insert(index, body);
        if had_moons {
            let body = &self.system.bodies[index];
            let planet = self.planet(key, axis_km, body.mass_kg / EARTH_KG);
            for (place, moon) in (index + 1..).zip(moons::of(body, index, &planet, &self.host)) {
                self.system.insert(place, moon);
            }
        }
        if had_station {
            station::insert(self.system, index);
        }
        self.index_of(seed).unwrap_or(index)
    }

    /// With its orbit.
    fn world(&self, key: Key, figures: &Figures, parent: usize, misfits: &mut Vec<String>) -> Body {
        let (primary, is_moon) = (&self.system.bodies[parent], parent > 0);
        let mut rng = key.rng(Property::Planets);
        let most_earths =
            if is_moon { MOON_MASS_SHARE * primary.mass_kg / EARTH_KG } else { f64::INFINITY };
        let usual_earths =
            rng.log_uniform(0.1, 1.0) * most_earths.min(if is_moon { 0.03 } else { 2.0 });
        let from_star_km =
            self.system.branch_of(parent).map(|planet| axis_of(&self.system.bodies[planet]));
        let made_at = |axis_km: f64| {
            let planet = self.planet(key, from_star_km.unwrap_or(axis_km), usual_earths);
            let daylight = planet.daylight(&self.host);
            let usual = World {
                key,
                mass_earths: usual_earths,
                radius_earths: None,
                is_icy: planet.is_icy,
                light: daylight.strength,
                allows_life: daylight.allows_life,
                is_locked: is_moon || planet.is_locked(&self.host),
                is_tidally_heated: false,
            };
            suited::world(&usual, figures, most_earths)
        };
        let wanted_km = figures.orbit_km.unwrap_or_else(|| self.usual_axis_km(figures, parent));
        let draft = made_at(wanted_km).0;
        let roche_km = ROCHE_RADII * draft.radius_km * libm::cbrt(primary.mass_kg / draft.mass_kg);
        let touching_km = 1.6 * primary.equatorial_radius_km() + draft.radius_km;
        let axis_km = match figures.orbit_km {
            Some(given_km) => given_km.max(touching_km),
            None => {
                self.clear_axis_km(wanted_km.max(1.2 * roche_km).max(touching_km), &draft, parent)
            }
        };
        let (mut body, misfit) = made_at(axis_km);
        let plane = if let (Spin::Free { equator, .. }, true) = (primary.spin, is_moon) {
            equator
        } else {
            DQuat::IDENTITY
        };
        let shape = [axis_km, rng.mostly_small(0.02), rng.mostly_small(0.04)];
        body.orbit = orbit(key, primary.mass_kg + body.mass_kg, shape, plane);
        if figures.rings == Some(true) {
            let [inner_km, outer_km] =
                [1.45, rng.uniform(1.9, 2.3)].map(|radii| radii * body.radius_km);
            let temperature_k = body.temperature_k;
            body.rings =
                Some(Rings { inner_km, outer_km, are_icy: temperature_k < 160.0, temperature_k });
        }

        let hill_km =
            from_star_km.map(|km| km * libm::cbrt(primary.mass_kg / (3.0 * self.host.mass_kg())));
        let rival = self.system.bodies.iter().find(|other| {
            other.parent == Some(parent) && is_settled(other) && are_close(other, &body, primary)
        });
        let problems = [
            (axis_km > wanted_km && figures.orbit_km.is_some()).then(|| {
                format!("would touch what it orbits, so it is moved out to {axis_km:.0} km")
            }),
            (axis_km < roche_km).then(|| "is so close that tides would break it up".to_owned()),
            hill_km
                .filter(|km| axis_km > 1.6 * STABLE_SHARE * km)
                .map(|_| "is too far out for its planet to hold it".to_owned()),
            (body.mass_kg > primary.mass_kg).then(|| "is heavier than what it orbits".to_owned()),
            rival.map(|_| "is too near another's orbit to last".to_owned()),
        ];
        misfits.extend(misfit.into_iter().chain(problems.into_iter().flatten()));
        body
    }

    fn planet(&self, key: Key, axis_km: f64, mass_earths: f64) -> Planet {
        let is_icy = axis_km > SNOW_LINE_AU * AU_KM * self.host.luminosity_suns.sqrt();
        let [eccentricity, inclination] = [0.0; 2];
        Planet {
            key,
            mass_earths,
            radius_earths: None,
            axis_km,
            eccentricity,
            inclination,
            is_icy,
            known_letter: None,
        }
    }

    /// Where its type is at home, or else beyond the rest.
    fn usual_axis_km(&self, figures: &Figures, parent: usize) -> f64 {
        let (host, primary) = (&self.host, &self.system.bodies[parent]);
        let is_sibling = |body: &&Body| {
            body.parent == Some(parent) && matches!(body.kind(), BodyKind::Planet | BodyKind::Moon)
        };
        let outermost_km =
            self.system.major_bodies().iter().filter(is_sibling).map(axis_of).fold(0.0, f64::max);
        if parent > 0 {
            return (1.5 * outermost_km)
                .max(primary.radius_km * if primary.nature.is_giant() { 6.0 } else { 20.0 });
        }
        let lit_km = |light: f64| AU_KM * (host.luminosity_suns / light).sqrt();
        let wanted_km =
            suited::light_for(figures).map_or((1.7 * outermost_km).max(lit_km(2.0)), lit_km);
        wanted_km
            .max(cleared_km(host.kind, host.radius_km).min(4.0 * host.radius_km))
            .max(0.005 * AU_KM)
    }

    /// The nearest orbit to the wanted one that keeps clear of the bodies that cannot be removed for it.
    fn clear_axis_km(&self, wanted_km: f64, body: &Body, parent: usize) -> f64 {
        let primary = &self.system.bodies[parent];
        let is_clear = |&axis_km: &f64| {
            let mut rivals = self
                .system
                .major_bodies()
                .iter()
                .filter(|other| other.parent == Some(parent) && is_settled(other));
            !rivals.any(|other| is_too_near(other, axis_km, body.mass_kg, primary))
        };
        std::iter::successors(Some(wanted_km), |km| Some(1.03 * km))
            .take(1000)
            .find(is_clear)
            .unwrap_or(wanted_km)
    }

    /// Generated planets and belts give way to an authored planet.
    fn clear_way_for(&mut self, planet: &Body) {
        let (star, axis_km) = (self.system.bodies[0].clone(), axis_of(planet));
        self.system.retain(|_, other| {
            other.kind() != BodyKind::Planet
                || other.is_real
                || is_settled(other)
                || !are_close(other, planet, &star)
        });
        let is_real = self.system.star.is_sol();
        self.system
            .belts
            .retain(|belt| is_real || !(belt.inner_km..belt.outer_km).contains(&axis_km));
    }

    fn free_name(&mut self, parent: usize, kind: BodyKind) -> String {
        let stem = if parent == 0 { self.own_name } else { &self.system.bodies[parent].name };
        let usual: Vec<String> = match kind {
            BodyKind::Planet => ('b'..='z').map(String::from).collect(),
            BodyKind::Moon => NUMERALS.split(' ').map(String::from).collect(),
            _ => vec!["Station".to_owned()],
        };
        let word = if kind == BodyKind::Station { "Station " } else { "" };
        let endings = usual.into_iter().chain((2..).map(|number| format!("{word}{number}")));
        let is_free = |name: &String| {
            !self.taken.contains(&name.to_lowercase())
                && self.system.bodies.iter().all(|body| body.name != *name)
        };
        let name =
            endings.map(|ending| format!("{stem} {ending}")).find(is_free).unwrap_or_default();
        self.taken.push(name.to_lowercase());
        name
    }

    /// A moon or a station that is named after its parent follows it.
    fn rename(self) {
        let bodies = &mut self.system.bodies;
        for index in 1..bodies.len() {
            let (body, parent) = (&bodies[index], &bodies[bodies[index].parent.unwrap_or(0)]);
            let own = self
                .renames
                .iter()
                .find(|(seed, _)| *seed == body.seed)
                .map(|(_, name)| name.clone());
            let ending = body
                .name
                .strip_prefix(parent.former_name())
                .filter(|ending| ending.starts_with(' '));
            let name = own.or_else(|| Some(format!("{}{}", parent.name, ending?)));
            if let Some(name) = name.filter(|name| *name != body.name) {
                let body = &mut bodies[index];
                let former_name = Some(std::mem::replace(&mut body.name, name));
                Arc::make_mut(body.authored.get_or_insert_default()).former_name = former_name;
            }
        }
    }
}

/// A changed body keeps its orbit and its rings. It keeps its type and size unless the type is changed.
fn kept_figures(old: &Body, given: &Figures) -> Figures {
    let is_retyped = suited::nature_of(given).is_some_and(|nature| nature != old.nature);
    let is_resized =
        is_retyped || given.mass_earths.or(given.radius_km).or(given.gravity_g).is_some();
    let is_moved = given.orbit_km.is_some();
    Figures {
        nature: given.nature.clone().or_else(|| (!is_moved).then(|| old.nature.to_string())),
        orbit_km: given.orbit_km.or(Some(axis_of(old))),
        mass_earths: given.mass_earths.or((!is_resized).then_some(old.mass_kg / EARTH_KG)),
        radius_km: given.radius_km.or((!is_resized).then_some(old.radius_km)),
        temperature_k: given
            .temperature_k
            .or((!is_retyped && !is_moved).then_some(old.temperature_k)),
        rings: given.rings.or(Some(old.rings.is_some())),
        gravity_g: given.gravity_g,
    }
}

fn axis_of(body: &Body) -> f64 {
    body.ellipse(Date::J2000).map_or(f64::INFINITY, |ellipse| ellipse.axis_km)
}

/// Whether it is a world that stays where it is, whatever else is added.
fn is_settled(body: &Body) -> bool {
    let is_kept = body.is_real || body.authored.is_some();
    body.kind() == BodyKind::Moon
        || (body.kind() == BodyKind::Planet && body.small_body().is_none() && is_kept)
}

fn are_close(one: &Body, other: &Body, primary: &Body) -> bool {
    is_too_near(one, axis_of(other), other.mass_kg, primary)
}

fn is_too_near(body: &Body, axis_km: f64, mass_kg: f64, primary: &Body) -> bool {
    let share = (body.mass_kg + mass_kg) / primary.mass_kg;
    let [least_km, most_km] =
        body.ellipse(Date::J2000).map_or([f64::INFINITY; 2], |it| it.apsides_km());
    axis_km < clear_axis_km(most_km, 0.0, share) && least_km < clear_axis_km(axis_km, 0.0, share)
}
