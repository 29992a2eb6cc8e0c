//! The view from the ground: the universe from the observer's eye, with a compass and the sky's names.

mod compass;
mod marks;
mod skyline;

use self::skyline::Skyline;
use super::captions::Captions;
use super::labels::PINNED_WEIGHT;
use super::{Canvas, MapView};
use crate::galaxy::{Figure, SOL_LY};
use crate::render::{Colour, DrawList, SpriteShape};
use crate::state::{Observer, State};
use crate::universe::curves::log_smoothstep;
use crate::universe::{
    MappedStar, Mark, Pin, Shot, Subject, SystemShot, Tick, View, Vision, palette,
};

const CONSTELLATION_NAME: Colour = Colour([125, 170, 235, 190]);
/// The figures are the Earth's. Between these distances from Sol, they come apart too far to be named.
const FIGURES_FADE_LY: [f64; 2] = [40.0, 120.0];

#[derive(Default)]
pub struct ObserverView {
    skyline: Skyline,
    /// With their names. They are found when first shown.
    figures: Option<Vec<(String, Figure)>>,
}

impl ObserverView {
    /// Also returns how many stars were drawn. The map's view lays out the labels, and keeps what the user
    /// is pointing at.
    pub fn draw(
        &mut self,
        state: &State,
        observer: &Observer,
        map_view: &mut MapView,
        canvas: &mut Canvas<'_>,
        tick: &mut Tick,
    ) -> (DrawList, usize) {
        let (map, options) = (&state.map, state.map.options);
        let above = map.camera().pose().magnified(map.optics.magnification());
        let pose = observer.pose(above, state.magnification());
        let view = canvas.view(state, pose);
        let mut drawn = canvas.universe.draw(&Shot {
            view,
            quality: state.quality,
            star_budget: state.star_budget,
            exposure_stops: state.optics().exposure_stops() as f32,
            filter: state.chart().filter,
            shows_constellations: options.shows_constellations,
            pins: &pins(state, observer),
            systems: &[SystemShot {
                orrery: observer.orrery(),
                followed: observer.stance().body,
                selected: map.visit().and_then(|visit| visit.selected),
                shows_guides: false,
            }],
            ground_weight: observer.weight(),
            vision: Vision::new(observer.weight()),
            ship: None,
        });

        let marks = marks::collect(state, observer, &view, &mut self.skyline, &mut drawn);
        let mut captions = Captions::new(canvas.typesetter, &view, canvas.covered);
        if options.shows_guides {
            let darkness = drawn.lod.vision.darkness();
            compass::draw(observer, &view, darkness, &mut captions, &mut drawn.list);
            map_view.features.name(
                observer.orrery(),
                observer.stance().body,
                &view,
                |_| true,
                &mut captions,
            );
        }
        if options.shows_constellations {
            self.name_constellations(state, observer, &view, &marks[0], &mut captions);
        }
        let covered = captions.finish(&mut drawn.list);
        if !options.shows_grid {
            drawn.list.sprites.retain(|sprite| sprite.shape != SpriteShape::Ring);
        }
        map_view.label(state, (view, drawn), marks, &covered, canvas.typesetter, tick)
    }

    fn name_constellations(
        &mut self,
        state: &State,
        observer: &Observer,
        view: &View,
        named: &[Mark],
        captions: &mut Captions<'_>,
    ) {
        let from_sol_ly = view.offset_ly(SOL_LY).length().max(1.0);
        let opacity = observer.arrival()
            * log_smoothstep(FIGURES_FADE_LY[1], FIGURES_FADE_LY[0], from_sol_ly);
        let galaxy = &state.world.galaxy;
        let figures = self.figures.get_or_insert_with(|| {
            let all = galaxy.constellations();
            all.filter_map(|own| Some((own.name.to_uppercase(), galaxy.figure(own)?))).collect()
        });
        for (name, figure) in figures {
            let direction = figure.direction_from(view.eye.coarse_ly);
            if let Some(point_pt) = view.projection.project(direction.as_vec3())
                && !self.skyline.hides(observer, direction)
            {
                captions.clear_of(named, name, point_pt, CONSTELLATION_NAME.faded(opacity));
            }
        }
    }
}

/// The selected star, Sol from any other system, and with no ring, the star that is followed.
fn pins(state: &State, observer: &Observer) -> Vec<Pin> {
    let sol = state.world.galaxy.sol().filter(|_| state.map.options.shows_guides);
    let followed = match observer.target().and_then(|target| target.subject) {
        Some(Subject::Star(id)) => state.world.galaxy.star(id).ok(),
        _ => None,
    };
    let wanted = [
        (state.map.selected(), palette::SELECTION),
        (sol, palette::LANDMARK),
        (followed, Colour([0; 4])),
    ];
    let pin = |(star, ring): (Option<_>, Colour)| {
        let star = star.filter(|&star| star != observer.orrery().star())?;
        Some(Pin {
            mapped: MappedStar::new(&state.world, star, state.chart().filter.colouring),
            ring,
            is_selected: ring == palette::SELECTION,
            presence: 1.0,
            weight: PINNED_WEIGHT,
        })
    };
    wanted.into_iter().filter_map(pin).collect()
}
