//! The map: the universe from the orbit camera, with the grid, stalks, the chart and labels.

use glam::{DVec3, Vec2};

use super::atlas::AtlasView;
use super::captions::Captions;
use super::deep_sky::DeepSkyMarks;
use super::features::FeatureNames;
use super::labels::{Labels, Page};
use super::{Canvas, Grid, chart, globe, stalks};
use crate::render::{DrawList, Label, Sprite, SpriteShape, Typesetter};
use crate::state::{State, Visit};
use crate::system::Site;
use crate::universe::{
    DrawnShot, Mark, Shot, Subject, SystemShot, Tick, View, VisibleStar, Vision, palette, pick,
};

/// Keeps the last frame, which is what the user is pointing at.
#[derive(Default)]
pub struct MapView {
    pub labels: Labels,
    /// For a poster.
    pub names_all: bool,
    atlas: AtlasView,
    names_revision: u64,
    view: Option<View>,
    stars: Vec<VisibleStar>,
    marks: Vec<Mark>,
    pub(super) features: FeatureNames,
}

impl MapView {
    pub fn stars(&self) -> &[VisibleStar] {
        &self.stars
    }

    /// What is under a point of the screen, or has its label there.
    pub fn subject_at(&self, point_pt: Vec2) -> Option<Subject> {
        self.labels.subject_at(point_pt).or_else(|| pick(&self.marks, point_pt))
    }

    pub fn grid_point_at(&self, state: &State, point_pt: Vec2) -> Option<DVec3> {
        Grid::new(state).point_at(&self.view.filter(|_| state.map.system().is_none())?, point_pt)
    }

    /// Where a point of the screen is on the level plane through a place or, `is_upright`, straight above
    /// or below that place.
    pub fn dragged_to(&self, place_ly: DVec3, point_pt: Vec2, is_upright: bool) -> Option<DVec3> {
        let view = self.view?;
        let (ray, offset_ly) = (view.projection.ray(point_pt).as_dvec3(), view.offset_ly(place_ly));
        let normal = if is_upright { offset_ly.with_y(0.0) } else { DVec3::Y };
        let depth_ly = offset_ly.dot(normal) / ray.dot(normal);
        let hit_ly = place_ly - offset_ly + ray * depth_ly;
        let is_near = (0.0..6.0 * offset_ly.length()).contains(&depth_ly);
        is_near
            .then(|| if is_upright { place_ly.with_y(hit_ly.y) } else { hit_ly.with_y(place_ly.y) })
    }

    /// On the globe of a solid body that looks large.
    pub fn site_at(&self, state: &State, body: usize, point_pt: Vec2) -> Option<Site> {
        globe::site_at(&state.map.system()?.orrery, body, &self.view?, point_pt)
    }

    pub fn next_labelled(&self, after: Option<Subject>, backwards: bool) -> Option<Subject> {
        self.labels.next_after(after, backwards, &self.marks)
    }

    pub fn forget_labels(&mut self) {
        self.labels = Labels::default();
    }

    /// Also returns how many stars were drawn.
    pub fn draw(
        &mut self,
        state: &State,
        canvas: &mut Canvas<'_>,
        tick: &mut Tick,
    ) -> (DrawList, usize) {
        let (map, options) = (&state.map, state.map.options);
        let pose = map.camera().pose().magnified(state.magnification());
        let view = canvas.view(state, pose);
        let mut overlay = chart::draw(state, &view);
        overlay.pins.extend(self.atlas.pins(state, &view));
        let systems = map.visits().map(|Visit { orrery, followed, selected, .. }| SystemShot {
            orrery,
            followed: *followed,
            selected: *selected,
            shows_guides: options.shows_guides,
        });
        let mut drawn = canvas.universe.draw(&Shot {
            view,
            quality: state.quality,
            star_budget: state.star_budget,
            exposure_stops: state.optics().exposure_stops() as f32,
            filter: state.chart().filter,
            shows_constellations: options.shows_constellations,
            pins: &overlay.pins,
            systems: &systems.collect::<Vec<_>>(),
            ground_weight: 0.0,
            vision: Vision::default(),
            ship: None,
        });

        if options.shows_grid {
            let (grid, mut under) = (Grid::new(state), Vec::new());
            grid.draw(&view, &drawn.lod, map.listed_sector(), &mut under);
            under.extend(stalks::draw(&mut drawn, &view, grid.height_ly()));
            drawn.list.lines.splice(..0, under);
        } else {
            drawn.list.sprites.retain(|sprite| sprite.shape != SpriteShape::Ring);
        }
        let list = &mut drawn.list;
        let territories = self.atlas.draw(state, &view, list);
        list.lines.extend(overlay.lines);
        let ship_pt = draw_ship_in_system(state, &view, list);

        let mut captions = Captions::new(canvas.typesetter, &view, canvas.covered);
        captions.keep_off(&overlay.captions);
        list.labels.extend(overlay.captions);
        for Label { text, top_left_pt, colour } in territories {
            captions.centre(&text, top_left_pt - Vec2::Y * 12.0, colour);
        }
        if let Some(point_pt) = ship_pt {
            captions.clear_of(&drawn.bodies, "Your ship", point_pt + Vec2::Y * 16.0, palette::SHIP);
        }
        if let Some(visit) = map.system() {
            visit
                .picked()
                .into_iter()
                .for_each(|picked| globe::draw_picked(&visit.orrery, picked, &view, list));
            if options.shows_guides {
                self.features.name(&visit.orrery, visit.followed, &view, |_| true, &mut captions);
            }
        }
        let covered = captions.finish(list);
        let selected = map.selected_deep_sky().map(|object| object.id);
        let deep_sky =
            DeepSkyMarks::new(state.world.galaxy.deep_sky(), selected, &view, &drawn.list);
        drawn.list.sprites.extend(deep_sky.ring);
        let marks = marks(state, &drawn, deep_sky);
        self.label(state, (view, drawn), marks, &covered, canvas.typesetter, tick)
    }

    /// Labels the first list of marks, and keeps both for the pointer. Also returns how many stars were drawn.
    pub(super) fn label(
        &mut self,
        state: &State,
        (view, mut drawn): (View, DrawnShot),
        [named, unnamed]: [Vec<Mark>; 2],
        covered: &[egui::Rect],
        typesetter: &mut Typesetter,
        tick: &mut Tick,
    ) -> (DrawList, usize) {
        let revision = state.chart().names_revision;
        if std::mem::replace(&mut self.names_revision, revision) != revision {
            self.forget_labels();
        }
        let page =
            Page::new(view.projection.size_pt(), covered, &named, &drawn.lod, self.names_all);
        let name = |subject, is_full| state.names().label(subject, is_full);
        self.labels.lay_out(&named, &page, &name, typesetter, tick);
        drawn.list.labels.extend(self.labels.draw());

        let count = drawn.stars.len();
        (self.view, self.stars, self.marks) = (Some(view), drawn.stars, named);
        self.marks.extend(unnamed);
        (drawn.list, count)
    }
}

/// Those that may have labels, and those that can only be pointed at.
/// In a system its own bodies have the labels, and the sky's stars only with their constellations.
fn marks(state: &State, drawn: &DrawnShot, deep_sky: DeepSkyMarks) -> [Vec<Mark>; 2] {
    let DrawnShot { list, lod, .. } = drawn;
    let sun = state.map.visit().filter(|_| lod.sky_weight > 0.9).map(Visit::star);
    let stars = || drawn.stars.iter().filter(|star| Some(star.mapped.star) != sun);
    let is_named = |star: &VisibleStar| {
        let has_claim =
            lod.sky_weight < 0.9 || (state.map.options.shows_constellations && star.stands_out());
        // A label keeps its place, so none is given out until every rival has arrived.
        star.is_selected || (drawn.has_stars && has_claim)
    };
    let is_in_sight = |mark: &Mark| !mark.is_hidden_in(list);

    let bodies = drawn.bodies.iter().copied().filter(|_| sun.is_some());
    let named = stars().filter(|star| is_named(star)).map(VisibleStar::mark);
    let unnamed =
        stars().filter(|star| !is_named(star) && star.opacity > 0.9).map(VisibleStar::mark);
    [
        bodies.chain(named).chain(deep_sky.named).filter(is_in_sight).collect(),
        deep_sky.unnamed.into_iter().chain(unnamed).filter(is_in_sight).collect(),
    ]
}

/// Inside its own system, the ship is ringed where it was left. Returns where that is on the screen.
fn draw_ship_in_system(state: &State, view: &View, list: &mut DrawList) -> Option<Vec2> {
    let visit = state.map.system().filter(|visit| Some(visit.star()) == state.ships_star());
    let (flight, visit) =
        state.ship.as_ref().zip(visit).filter(|_| state.map.options.shows_labels)?;
    let pose = flight.pose();
    let position =
        view.eye.to(visit.orrery.position_from(pose.body, pose.state.position_km)).as_vec3();
    let point_pt = view.projection.project(position)?;
    list.sprites.push(Sprite {
        position,
        radius_pt: 5.0,
        colour: palette::SHIP,
        shape: SpriteShape::Ring,
    });
    Some(point_pt)
}
