//! The map's camera, with what it has selected and the way that it came.

mod action;
mod camera;
mod framing;
mod glide;
mod named;
mod places;
mod rig;
mod visit;
mod voyage;

use std::sync::Arc;

pub use action::MapAction;
pub use camera::Camera;
use glam::DVec2;
pub(super) use glide::Glide;
pub use visit::Visit;

use self::rig::Rig;
use super::chart::Chart;
use super::clock::Clock;
use super::optics::Optics;
use super::outbox::Notice;
use crate::galaxy::{DeepSkyId, DeepSkyObject, Place, Sector, SectorId, Star};
use crate::logbook::{Overlays, Trail, Viewpoint};
use crate::system::Date;
use crate::universe::{Subject, World};

pub struct Map {
    pub home: SectorId,
    pub options: MapOptions,
    pub optics: Optics,
    world: Arc<World>,
    rig: Rig,
    /// The system that the camera is in or closing on, and one that it is gliding away from.
    visit: Option<Visit>,
    left_behind: Option<Visit>,
    selected: Option<Star>,
    selected_deep_sky: Option<DeepSkyId>,
    listed_sector: Option<SectorId>,
    trail: Trail,
    /// How often it has gone somewhere, or back.
    pub departures: u64,
}

/// What is drawn besides the stars and bodies.
#[derive(Clone, Copy)]
pub struct MapOptions {
    /// The grid lies in the galactic plane, not at the focus's height.
    pub classic_grid: bool,
    /// With the stalks, and the rings round the stars that are selected or on the chart.
    pub shows_grid: bool,
    pub shows_constellations: bool,
    /// Orbit lines, the habitable zone and, from afar, Sol's ring.
    pub shows_guides: bool,
    pub shows_labels: bool,
}

impl MapOptions {
    pub fn overlays(self) -> Overlays {
        let labels = self.shows_labels && self.shows_guides;
        Overlays { grid: self.shows_grid, labels, constellations: self.shows_constellations }
    }

    pub(super) fn show_only(&mut self, Overlays { grid, labels, constellations }: Overlays) {
        (self.shows_grid, self.shows_constellations) = (grid, constellations);
        (self.shows_labels, self.shows_guides) = (labels, labels);
    }
}

impl Map {
    pub(super) fn new(world: Arc<World>, home: SectorId) -> Self {
        Self {
            home,
            options: MapOptions {
                classic_grid: false,
                shows_grid: true,
                shows_constellations: false,
                shows_guides: true,
                shows_labels: true,
            },
            optics: Optics::new(Camera::span_in_distances() / 2.0),
            rig: Rig::new(framing::opening(&world, Place::Sector(home)), framing::bounds(&world)),
            visit: None,
            left_behind: None,
            selected: None,
            selected_deep_sky: None,
            listed_sector: None,
            trail: Trail::default(),
            departures: 0,
            world,
        }
    }

    /// For the same galaxy with another atlas. True if that has changed the bodies of the system that it is in.
    pub(super) fn set_world(&mut self, world: Arc<World>, date: Date) -> bool {
        let old = std::mem::replace(&mut self.world, Arc::clone(&world));
        self.rig.set_bounds(framing::bounds(&world));
        self.selected = self.selected.and_then(|star| world.galaxy.star(star.id).ok());
        self.left_behind = None;
        let is_changed = |id| old.galaxy.atlas().entry(id) != world.galaxy.atlas().entry(id);
        let Some(before) = self.visit.take_if(|visit| is_changed(visit.star().id)) else {
            return false;
        };
        let Ok(star) = world.galaxy.star(before.star().id) else {
            self.rig.set_nearest(None);
            self.start_at(Place::Sector(self.home));
            self.listed_sector = None;
            return true;
        };
        let mut visit = Visit::new(&world.galaxy, &star, date);
        let bodies = &visit.system().bodies;
        let same = |index: usize| {
            bodies.iter().position(|it| it.seed == before.system().bodies[index].seed)
        };
        let (followed, selected) = (same(before.followed), before.selected.and_then(same));
        (visit.followed, visit.selected) = (followed.unwrap_or(0), selected);
        self.rig.carry(
            before.orrery.position(before.followed).to(visit.orrery.position(visit.followed)),
        );
        self.rig.set_nearest(Some(visit.nearest_ly()));
        if followed.is_none() || self.destination().distance_ly < visit.nearest_ly() {
            self.set_camera(
                followed
                    .map_or(visit.overview(self.camera()), |it| visit.portrait(it, self.camera())),
            );
        }
        let has_other_bodies = visit.system().hash_of_bodies() != before.system().hash_of_bodies();
        self.visit = Some(visit);
        has_other_bodies
    }

    /// The selected body inside a system, and elsewhere the selected star, nebula or cluster.
    pub fn selection(&self) -> Option<Subject> {
        let visit = self.system();
        let star = self.selected.filter(|&star| visit.is_none_or(|visit| visit.star() != star));
        let body = visit.and_then(|visit| visit.selected);
        let deep_sky = self.selected_deep_sky.map(Subject::DeepSky);
        body.map(Subject::Body).or(deep_sky).or(star.map(|star| Subject::Star(star.id)))
    }

    pub fn camera(&self) -> Camera {
        self.rig.camera()
    }

    pub fn set_camera(&mut self, camera: Camera) {
        self.rig.jump_to(camera);
    }

    /// Where a glide or a zoom will end.
    pub fn destination(&self) -> Camera {
        self.rig.destination()
    }

    pub(super) fn is_gliding(&self) -> bool {
        self.rig.is_gliding()
    }

    /// Goes to that place at once.
    pub fn finish_glide(&mut self) {
        self.set_camera(self.destination());
    }

    pub fn selected(&self) -> Option<Star> {
        self.selected
    }

    pub fn selected_deep_sky(&self) -> Option<&DeepSkyObject> {
        self.world.galaxy.deep_sky_object(self.selected_deep_sky?)
    }

    /// Selects it, and glides to where it is best seen.
    pub fn go_to_deep_sky(&mut self, id: DeepSkyId) {
        self.leave_system();
        self.select(Some(Subject::DeepSky(id)));
        if let Some(camera) = self.selected_deep_sky().map(framing::portrait) {
            self.rig.glide_to(camera);
            self.fit_to_field(self.rig.farthest_ly());
        }
    }

    pub fn listed_sector(&self) -> Option<SectorId> {
        self.listed_sector
    }

    pub fn sector_in_focus(&self) -> Sector<'_> {
        self.world.galaxy.sector_nearest(self.camera().focus_ly)
    }

    pub(super) fn turn(&mut self, by: DVec2) {
        if by != DVec2::ZERO {
            self.rig.turn(by);
        }
    }

    /// May have something to tell the user.
    pub(super) fn apply(
        &mut self,
        action: MapAction,
        clock: &mut Clock,
        chart: &Chart,
    ) -> Option<Notice> {
        let left = action.goes_somewhere().then(|| self.viewpoint(clock.date));
        let notice = self.act(action, clock, chart);
        if let Some(left) = left.filter(|left| !left.is_like(&self.viewpoint(clock.date))) {
            self.trail.leave(Viewpoint { day: None, ..left });
            self.departures += 1;
        }
        notice
    }

    fn act(&mut self, action: MapAction, clock: &mut Clock, chart: &Chart) -> Option<Notice> {
        match action {
            MapAction::Turn(by) => self.rig.turn(by),
            MapAction::Pan(by) => self.rig.pan(by),
            MapAction::Zoom(factor) => self.zoom(factor, &[], clock),
            MapAction::Select(subject) => self.select(subject),
            MapAction::Pick(body, site) => {
                self.select(Some(Subject::Body(body)));
                self.visit.iter_mut().for_each(|visit| visit.picked = Some((body, site)));
            }
            MapAction::GoTo(place) => {
                self.mark(place);
                self.glide_to(place);
            }
            MapAction::GoToDeepSky(id) => self.go_to_deep_sky(id),
            MapAction::GoToNamed(named) => self.go_to_named(&named, clock),
            MapAction::Enter(star) => self.enter(star, clock),
            MapAction::Visit(body) => self.go_to_body(body, clock.date),
            MapAction::VisitIn(star, body) => self.enter_at(star, body, clock),
            MapAction::Show(view) => return self.show(&view, clock),
            MapAction::ShowRoute => self.show_route(chart),
            MapAction::Retrace { is_back } => return self.retrace(is_back, clock),
            MapAction::BackOut => self.back_out(clock),
            MapAction::Clock(action) => clock.apply(action),
            MapAction::Approach(point_ly) => {
                self.leave_system();
                self.rig.glide_to(framing::approach(&self.world, self.rig.destination(), point_ly));
            }
            MapAction::GoHome => self.glide_to(Place::Sector(self.home)),
            MapAction::ShowGalaxy => {
                self.leave_system();
                self.rig.glide_to(framing::whole_galaxy(&self.world));
                self.fit_to_field(self.rig.farthest_ly());
            }
            MapAction::List(sector) => self.listed_sector = sector,
            MapAction::ToggleConstellations => self.options.shows_constellations ^= true,
            MapAction::ToggleGuides => self.options.shows_guides ^= true,
            MapAction::ToggleLabels => self.options.shows_labels ^= true,
            MapAction::ToggleGrid => self.options.shows_grid ^= true,
            MapAction::ToggleClassicGrid => {
                self.options.classic_grid ^= true;
                self.options.shows_grid = true;
            }
        }
        None
    }

    fn select(&mut self, subject: Option<Subject>) {
        self.selected = match subject {
            Some(Subject::Star(id)) => self.world.galaxy.star(id).ok(),
            _ => self.system().map(Visit::star),
        };
        self.selected_deep_sky =
            if let Some(Subject::DeepSky(id)) = subject { Some(id) } else { None };
        if let Some(visit) = &mut self.visit {
            visit.selected =
                if let Some(Subject::Body(body)) = subject { Some(body) } else { None };
        }
    }

    fn mark(&mut self, place: Place) {
        self.selected_deep_sky = None;
        match place {
            Place::Star(star) => self.selected = Some(star),
            Place::Sector(id) => (self.selected, self.listed_sector) = (None, Some(id)),
        }
    }

    /// Keeps in a narrow field what the glide under way frames for the usual one. The camera stands
    /// back, and if `farthest_ly` is not far enough, the field widens.
    fn fit_to_field(&mut self, farthest_ly: f64) {
        let mut camera = self.destination();
        self.optics.limit_magnification((farthest_ly / camera.distance_ly).max(1.0));
        camera.distance_ly *= self.optics.narrowing();
        self.rig.glide_to(camera);
    }

    fn glide_to(&mut self, place: Place) {
        self.leave_system();
        self.rig.glide_to(framing::visit(&self.world, self.rig.destination(), place));
    }
}
