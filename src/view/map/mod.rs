//! The galaxy map: its state, and how actions change it.

mod census;
mod charting;
mod detail;
mod farfield;
mod framing;
mod glow;
mod grid;
mod labels;
mod marks;
mod naming;
pub(super) mod palette;
mod picture;
mod places;
mod plot;
mod search;
mod ship;
pub(super) mod sky;
mod starfield;
mod stars;
mod voyage;

use std::sync::Arc;

pub(super) use census::Census;
use glam::{DVec3, Vec2};
pub use marks::{Mark, Subject};
pub(super) use palette::star_colour;
pub use search::{Hit, Matches};

use self::detail::Detail;
use self::farfield::Farfield;
use self::grid::Grid;
use self::labels::Labels;
use self::starfield::Starfield;
use self::stars::ShownStar;
use super::action::MapAction;
use super::camera::View;
use super::navigator::Navigator;
use super::rig::Rig;
use super::system::{Clock, Orrery};
use super::{Camera, Notice, Quality, World};
use crate::arcade::MapLink;
use crate::flight::Flight;
use crate::galaxy::{Place, Sector, SectorId, Star};
use crate::logbook::{KeptGalaxy, Trail, Viewpoint};

pub struct Map {
    world: Arc<World>,
    pub home: SectorId,
    /// The grid lies in the galactic plane, not at the focus's height.
    pub classic_grid: bool,
    pub shows_constellations: bool,
    /// Orbit lines, the habitable zone and, from afar, Sol's ring.
    pub shows_guides: bool,
    pub quality: Quality,
    pub clock: Clock,
    /// The user's other galaxies.
    pub shelf: Vec<KeptGalaxy>,
    /// None until it is first boarded.
    pub ship: Option<Flight>,
    navigator: Navigator,
    trail: Trail,
    /// For the user, and not yet shown.
    notices: Vec<Notice>,
    rig: Rig,
    /// The system that the camera is in or closing on, and one that it is gliding away from.
    orrery: Option<Orrery>,
    left_behind: Option<Orrery>,
    selected: Option<Star>,
    listed_sector: Option<SectorId>,
    starfield: Starfield,
    farfield: Farfield,
    labels: Labels,
    /// The last frame, which is what the user is pointing at.
    last_view: Option<View>,
    shown: Vec<ShownStar>,
    far_stars_drawn: usize,
    marks: Vec<Mark>,
}

impl Map {
    /// A map that looks at home.
    pub fn new(world: Arc<World>, home: SectorId) -> Self {
        let camera = framing::opening(&world, Place::Sector(home));
        Self {
            home,
            classic_grid: false,
            shows_constellations: false,
            shows_guides: true,
            clock: Clock::default(),
            shelf: Vec::new(),
            ship: None,
            navigator: Navigator::default(),
            trail: Trail::default(),
            notices: Vec::new(),
            orrery: None,
            left_behind: None,
            marks: Vec::new(),
            rig: Rig::new(camera, framing::bounds(&world)),
            selected: None,
            listed_sector: None,
            starfield: Starfield::new(Arc::clone(&world)),
            farfield: Farfield::new(Arc::clone(&world)),
            far_stars_drawn: 0,
            quality: Quality::default(),
            labels: Labels::default(),
            last_view: None,
            shown: Vec::new(),
            world,
        }
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    /// What is selected or listed, and the galaxy.
    pub fn title(&self) -> String {
        let sector = self.listed_sector.map(|id| self.world.galaxy.place_name(&Place::Sector(id)));
        let system =
            self.system().map(|orrery| format!("{} system", self.body_name(&orrery.system, 0)));
        let name = self.selection().map(|subject| self.name(subject, true)).or(system).or(sector);
        name.map(|name| name + " - ").unwrap_or_default() + &self.world.title
    }

    /// The selected body inside a system, and elsewhere the selected star.
    pub fn selection(&self) -> Option<Subject> {
        let star = self
            .selected
            .filter(|&star| self.system().is_none_or(|orrery| orrery.system.star != star));
        self.system()
            .and_then(|orrery| orrery.selected)
            .map(Subject::Body)
            .or(star.map(|star| Subject::Star(star.id)))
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

    pub fn selected(&self) -> Option<Star> {
        self.selected
    }

    pub fn listed_sector(&self) -> Option<SectorId> {
        self.listed_sector
    }

    pub fn sector_in_focus(&self) -> Sector<'_> {
        self.world.galaxy.sector_nearest(self.camera().focus_ly)
    }

    /// What the terminal's programs may know of it.
    pub fn link(&self) -> MapLink {
        MapLink {
            galaxy: Arc::clone(&self.world.galaxy),
            sector: self.sector_in_focus().id(),
            selection: self.selected,
        }
    }

    /// The spacing of the finest grid lines that are plain to see.
    pub fn grid_spacing_ly(&self) -> f64 {
        self.grid().spacing_ly()
    }

    pub fn stars_drawn(&self) -> usize {
        self.shown.len() + self.far_stars_drawn
    }

    /// Whether the next frame will differ from the last without any input.
    pub fn is_changing(&self) -> bool {
        let is_system_changing = self.orrery.as_ref().is_some_and(Orrery::is_changing)
            || (self.system().is_some() && !self.clock.is_paused);
        self.rig.is_moving()
            || self.starfield.is_changing()
            || self.farfield.is_changing()
            || self.labels.is_changing()
            || is_system_changing
    }

    pub(super) fn is_sky_changing(&self) -> bool {
        self.starfield.is_changing()
    }

    /// What is under a point of the screen, or has its label there.
    pub fn subject_at(&self, point_pt: Vec2) -> Option<Subject> {
        self.labels.subject_at(point_pt).or_else(|| marks::pick(&self.marks, point_pt))
    }

    pub fn grid_point_at(&self, point_pt: Vec2) -> Option<DVec3> {
        self.grid().point_at(&self.last_view.filter(|_| self.system().is_none())?, point_pt)
    }

    pub fn apply(&mut self, action: MapAction) {
        let left = action.goes_somewhere().then(|| self.viewpoint());
        self.act(action);
        if let Some(left) = left.filter(|left| !left.is_like(&self.viewpoint())) {
            self.trail.leave(Viewpoint { day: None, ..left });
        }
    }

    fn act(&mut self, action: MapAction) {
        match action {
            MapAction::Turn(by) => self.rig.turn(by),
            MapAction::Pan(by) => self.rig.pan(by),
            MapAction::Zoom(factor) => self.zoom(factor),
            MapAction::Select(subject) => self.select(subject),
            MapAction::SelectNext { backwards } => {
                let next = self.labels.next_after(self.selection(), backwards, &self.marks);
                self.select(next.or(self.selection()));
            }
            MapAction::GoTo(place) => {
                self.mark(place);
                self.glide_to(place);
            }
            MapAction::Enter(star) => self.enter(star),
            MapAction::Visit(body) => self.visit(body),
            MapAction::VisitIn(star, body) => {
                self.enter(star);
                self.visit(body);
            }
            MapAction::Show(view) => self.show(&view),
            MapAction::ShowRoute => self.show_route(),
            MapAction::Retrace { is_back } => self.retrace(is_back),
            MapAction::BackOut => self.back_out(),
            MapAction::Clock(action) => self.clock.apply(action),
            MapAction::ToggleConstellations => {
                self.shows_constellations = !self.shows_constellations;
            }
            MapAction::ToggleGuides => self.shows_guides = !self.shows_guides,
            MapAction::Approach(point_ly) => {
                self.leave_system();
                self.rig.glide_to(framing::approach(&self.world, self.rig.destination(), point_ly));
            }
            MapAction::GoHome => self.glide_to(Place::Sector(self.home)),
            MapAction::ShowGalaxy => {
                self.leave_system();
                self.rig.glide_to(framing::whole_galaxy(&self.world));
            }
            MapAction::List(sector) => self.listed_sector = sector,
            MapAction::ToggleClassicGrid => self.classic_grid = !self.classic_grid,
        }
    }

    pub(super) fn advance(&mut self, seconds: f64, is_from_ship: bool) {
        self.hear_from_navigator();
        if is_from_ship {
            self.orrery.iter_mut().chain(&mut self.left_behind).for_each(Orrery::stand_by);
        } else {
            self.advance_camera(seconds);
        }
        self.starfield.advance(seconds);
        self.farfield.advance(seconds);
    }

    pub(super) fn wait_for_workers(&mut self, is_from_ship: bool) {
        self.orrery.iter_mut().for_each(Orrery::wait_for_surfaces);
        let camera =
            self.last_view.filter(|_| is_from_ship).map_or(self.camera(), |view| view.camera);
        self.starfield.wait_for(&Detail::new(&self.world, camera, self.quality));
        self.farfield.wait();
    }

    pub(super) fn forget_labels(&mut self) {
        self.labels = Labels::default();
    }

    fn select(&mut self, subject: Option<Subject>) {
        self.selected = match subject {
            Some(Subject::Star(id)) => self.world.galaxy.star(id).ok(),
            _ => self.system().map(|orrery| orrery.system.star),
        };
        if let Some(orrery) = &mut self.orrery {
            orrery.selected =
                if let Some(Subject::Body(body)) = subject { Some(body) } else { None };
        }
    }

    fn mark(&mut self, place: Place) {
        match place {
            Place::Star(star) => self.selected = Some(star),
            Place::Sector(id) => (self.selected, self.listed_sector) = (None, Some(id)),
        }
    }

    fn glide_to(&mut self, place: Place) {
        self.leave_system();
        self.rig.glide_to(framing::visit(&self.world, self.rig.destination(), place));
    }

    fn grid(&self) -> Grid<'_> {
        Grid::new(&self.world.galaxy, self.camera(), self.classic_grid)
    }
}
