//! The galaxy map: its state, how actions change it, and its picture.

mod census;
mod detail;
mod framing;
mod glow;
mod grid;
mod labels;
mod palette;
mod search;
mod starfield;
mod stars;

use std::sync::Arc;

pub(super) use census::Census;
use glam::{DVec3, UVec2, Vec2};
pub(super) use palette::star_colour;
pub(super) use search::Matches;

use self::detail::Detail;
use self::grid::Grid;
use self::labels::Labels;
use self::starfield::{MappedStar, Starfield};
use self::stars::ShownStar;
use super::action::MapAction;
use super::camera::View;
use super::rig::Rig;
use super::{Camera, Notice, World};
use crate::arcade::MapLink;
use crate::galaxy::{Place, Sector, SectorId, Star};
use crate::logbook::Logbook;
use crate::render::{DrawList, Overlay, Typesetter};

pub struct Map {
    world: Arc<World>,
    pub home: SectorId,
    /// The grid lies in the galactic plane, not at the focus's height.
    pub classic_grid: bool,
    rig: Rig,
    selected: Option<Star>,
    listed_sector: Option<SectorId>,
    starfield: Starfield,
    labels: Labels,
    /// The last frame, which is what the user is pointing at.
    last_view: Option<View>,
    shown: Vec<ShownStar>,
}

impl Map {
    /// A map with the user's own home, and anything that the user should be told about it.
    pub fn open(
        world: Arc<World>,
        logbook: &Logbook,
        place: Option<Place>,
    ) -> (Self, Option<Notice>) {
        let (chosen_home, notice) = match logbook.home(&world.galaxy, world.fingerprint) {
            Ok(home) => (home, world.wants_inverting.then_some(Notice::WhiteBorder)),
            Err(error) => (None, Some(Notice::Failed(format!("{error:#}")))),
        };
        let home = chosen_home.unwrap_or(world.default_home);
        (Self::new(world, home, place), notice)
    }

    /// A map that looks at a place, or at home.
    pub fn new(world: Arc<World>, home: SectorId, place: Option<Place>) -> Self {
        let camera = framing::opening(&world, place.unwrap_or(Place::Sector(home)));
        let mut map = Self {
            home,
            classic_grid: false,
            rig: Rig::new(camera, framing::bounds(&world)),
            selected: None,
            listed_sector: None,
            starfield: Starfield::new(Arc::clone(&world)),
            labels: Labels::default(),
            last_view: None,
            shown: Vec::new(),
            world,
        };
        if let Some(place) = place {
            map.mark(place);
        }
        map
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    /// The selected star or listed sector, and the galaxy.
    pub fn title(&self) -> String {
        let place = self.selected.map(Place::Star).or(self.listed_sector.map(Place::Sector));
        let place =
            place.map(|place| self.world.galaxy.place_name(&place) + " - ").unwrap_or_default();
        place + &self.world.source.title()
    }

    pub fn camera(&self) -> Camera {
        self.rig.camera()
    }

    pub fn set_camera(&mut self, camera: Camera) {
        self.rig = Rig::new(camera, framing::bounds(&self.world));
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
        self.shown.len()
    }

    /// Whether the next frame will differ from the last without any input.
    pub fn is_changing(&self) -> bool {
        self.rig.is_moving() || self.starfield.is_changing() || self.labels.is_changing()
    }

    /// The star whose dot or label is under a point of the screen.
    pub fn star_at(&self, point_pt: Vec2) -> Option<Star> {
        self.labels.star_at(point_pt).or_else(|| stars::pick(&self.shown, point_pt))
    }

    pub fn grid_point_at(&self, point_pt: Vec2) -> Option<DVec3> {
        self.grid().point_at(&self.last_view?, point_pt)
    }

    pub(super) fn apply(&mut self, action: MapAction) {
        match action {
            MapAction::Turn(by) => self.rig.turn(by),
            MapAction::Pan(by) => self.rig.pan(by),
            MapAction::Zoom(factor) => self.rig.zoom(factor),
            MapAction::Select(star) => self.selected = star,
            MapAction::SelectNext { backwards } => {
                let next = self.labels.next_after(self.selected, backwards, &self.shown);
                self.selected = next.or(self.selected);
            }
            MapAction::GoTo(place) => {
                self.mark(place);
                self.glide_to(place);
            }
            MapAction::Approach(point_ly) => {
                self.rig.glide_to(framing::approach(&self.world, self.rig.destination(), point_ly));
            }
            MapAction::GoHome => self.glide_to(Place::Sector(self.home)),
            MapAction::ShowGalaxy => self.rig.glide_to(framing::whole_galaxy(&self.world)),
            MapAction::List(sector) => self.listed_sector = sector,
            MapAction::ToggleClassicGrid => self.classic_grid = !self.classic_grid,
        }
    }

    pub(super) fn advance(&mut self, seconds: f64) {
        self.rig.advance(seconds);
        self.starfield.advance(seconds);
    }

    pub(super) fn wait_for_stars(&mut self) {
        self.starfield.wait_for(&Detail::new(&self.world, self.camera()));
    }

    pub(super) fn forget_labels(&mut self) {
        self.labels = Labels::default();
    }

    /// `covered` is where panels hide the map.
    pub(super) fn draw(
        &mut self,
        size_px: UVec2,
        px_per_point: f32,
        covered: &[egui::Rect],
        typesetter: &mut Typesetter,
        seconds: f64,
    ) -> DrawList {
        let view = self.camera().view(size_px, px_per_point);
        let detail = Detail::new(&self.world, view.camera);
        self.starfield.request(&detail);
        let selected = self.selected.map(|star| MappedStar::new(&self.world, star));
        self.shown = stars::in_view(&self.starfield, selected, &view, &detail);
        self.last_view = Some(view);

        let mut list = DrawList {
            lens: view.lens,
            glow: glow::glow(&self.world, &view, &detail),
            lines: Vec::new(),
            sprites: Vec::new(),
            labels: Vec::new(),
            monitor: None,
            overlay: Overlay::default(),
        };
        let grid = self.grid();
        grid.draw(&view, &detail, self.listed_sector, &mut list.lines);
        stars::draw(&self.shown, &view, &detail, grid.height_ly(), &mut list);

        let page =
            labels::Page::new(view.lens.size_pt(), covered, &self.shown, detail.label_share());
        self.labels.lay_out(&self.shown, &page, &self.world.galaxy, typesetter, seconds as f32);
        list.labels = self.labels.draw();
        list
    }

    fn mark(&mut self, place: Place) {
        match place {
            Place::Star(star) => self.selected = Some(star),
            Place::Sector(id) => (self.selected, self.listed_sector) = (None, Some(id)),
        }
    }

    fn glide_to(&mut self, place: Place) {
        self.rig.glide_to(framing::visit(&self.world, self.rig.destination(), place));
    }

    fn grid(&self) -> Grid<'_> {
        Grid::new(&self.world.galaxy, self.camera(), self.classic_grid)
    }
}
