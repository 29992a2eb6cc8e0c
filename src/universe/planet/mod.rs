//! A planet or a moon as both its globe and its ground are drawn: its light, air, clouds and rings.

mod air;
mod billows;
mod clouds;
mod lights;
mod rings;

use std::sync::Arc;

use super::orrery::Orrery;
use super::surface::Look;
use super::view::View;
use crate::galaxy::StarId;
use crate::render::{Atmosphere, CloudMap, FLOW_PERIOD_S, Planet, RingProfile};
use crate::system::units::{DAY_S, LY_KM};
use crate::tasks::{Priority, Task, Tasks};

/// Along a side of the clouds' cube map: for a small globe, and for one of over this radius.
const CLOUD_SIDES: [u32; 2] = [64, 512];
const LARGE_RADIUS_PX: f32 = 60.0;
const GROUND_ALBEDO: f32 = 0.2;
/// Entries are small, but for a large cloud map, which goes as soon as it is not wanted.
const MOST_KEPT: usize = 32;

/// What takes too long to make in a frame.
pub struct PlanetCache {
    tasks: Tasks,
    /// The most recently drawn last.
    entries: Vec<((StarId, usize), Entry)>,
    billows: Made<Vec<u8>>,
}

#[derive(Default)]
struct Entry {
    air: Made<Atmosphere>,
    rings: Made<RingProfile>,
    small_clouds: Made<CloudMap>,
    large_clouds: Made<CloudMap>,
    /// In the last frame.
    is_large: bool,
}

/// Something that a task makes when it is first asked for.
struct Made<T> {
    value: Option<Arc<T>>,
    task: Option<Task<T>>,
}

impl<T> Default for Made<T> {
    fn default() -> Self {
        Self { value: None, task: None }
    }
}

impl<T: Send + 'static> Made<T> {
    fn get(&mut self, start: impl FnOnce() -> Task<T>) -> Option<Arc<T>> {
        if self.value.is_none() {
            self.task.get_or_insert_with(start);
        }
        self.value.clone()
    }

    fn advance(&mut self) {
        self.value = Task::take(&mut self.task).map(Arc::new).or(self.value.take());
    }
}

impl PlanetCache {
    pub fn new(tasks: &Tasks) -> Self {
        Self { tasks: tasks.clone(), entries: Vec::new(), billows: Made::default() }
    }

    pub fn advance(&mut self) {
        self.billows.advance();
        for (_, entry) in &mut self.entries {
            entry.air.advance();
            entry.rings.advance();
            entry.small_clouds.advance();
            entry.large_clouds.advance();
            if !std::mem::take(&mut entry.is_large) {
                entry.large_clouds = Made::default();
            }
        }
    }

    /// With whatever has been made so far. `is_only_real` leaves out invented rings and bodies.
    pub fn planet(
        &mut self,
        orrery: &Orrery,
        index: usize,
        view: &View,
        is_only_real: bool,
    ) -> Planet {
        let (space, tasks) = (orrery.space(), self.tasks.clone());
        let (body, orientation) = (space.body(index), orrery.orientation(index));
        let (look, radius_km) = (Look::of(body), body.equatorial_radius_km());
        let eye_km = orientation.inverse() * -view.eye.to(orrery.position(index)) * LY_KM;
        let radius_px = view.size_pt(radius_km, eye_km.length()) * view.projection.px_per_point;
        let make_billows = || tasks.spawn(Priority::Normal, async { billows::make() });
        let billows =
            (radius_px > LARGE_RADIUS_PX).then(|| self.billows.get(make_billows)).flatten();
        let entry = self.touch((orrery.star().id, index));
        entry.is_large |= radius_px > LARGE_RADIUS_PX;

        let medium = space.well(index).air.map(|air| air::medium(body, air));
        let air = medium.and_then(|medium| {
            let work = async move { Atmosphere::new(medium, radius_km as f32, GROUND_ALBEDO) };
            entry.air.get(|| tasks.spawn(Priority::High, work))
        });
        let shows_rings = !is_only_real || orrery.star().is_sol();
        let rings = body.rings.as_ref().filter(|_| shows_rings).and_then(|rings| {
            entry.rings.get(|| {
                let (body, rings) = (body.clone(), rings.clone());
                tasks.spawn(Priority::High, async move { rings::profile(&body, &rings) })
            })
        });
        let clouds = medium.filter(|_| clouds::has_any(&look)).and_then(|medium| {
            let paint = |side, priority| tasks.spawn(priority, clouds::paint(body.clone(), side));
            let small = entry.small_clouds.get(|| paint(CLOUD_SIDES[0], Priority::High));
            let large = (entry.is_large)
                .then(|| entry.large_clouds.get(|| paint(CLOUD_SIDES[1], Priority::Normal)));
            Some((large.flatten().or(small)?, clouds::layer(body, &look, &medium, orrery.date())))
        });
        let is_shown = |other: usize| !is_only_real || space.body(other).is_real;
        Planet {
            orientation: orientation.as_quat(),
            eye: eye_km.as_vec3(),
            radius: radius_km as f32,
            roundness: body.roundness as f32,
            sun: orrery.sun_on(index),
            second_light: orrery.second_light_on(index, is_shown),
            occluder: orrery.occluder_of(index, is_shown),
            air,
            clouds,
            rings,
            billows,
            flow: (body.nature.is_giant()).then(|| {
                (orrery.date().days_since_j2000() * DAY_S / FLOW_PERIOD_S).rem_euclid(1.0) as f32
            }),
            emissive: look.emissive,
            opacity: 1.0,
        }
    }

    fn touch(&mut self, key: (StarId, usize)) -> &mut Entry {
        let place = self.entries.iter().position(|(old, _)| *old == key);
        let entry =
            place.map_or_else(|| (key, Entry::default()), |place| self.entries.remove(place));
        // An entry that is still being made is kept, or a crowd of planets would never be finished.
        let is_idle = |Entry { air, rings, small_clouds, .. }: &Entry| {
            air.task.is_none() && rings.task.is_none() && small_clouds.task.is_none()
        };
        if self.entries.len() >= MOST_KEPT && is_idle(&self.entries[0].1) {
            self.entries.remove(0);
        }
        &mut self.entries.push_mut(entry).1
    }
}
