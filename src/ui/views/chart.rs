//! The chart on the map: lines for a route, a measure and the ship's range, and the stars that it pins in sight.

use std::f64::consts::TAU;
use std::ops::Range;

use glam::{DVec3, Vec2};

use super::labels::PINNED_WEIGHT;
use crate::flight::Flight;
use crate::galaxy::Star;
use crate::render::{Colour, Label, Line};
use crate::state::{Chart, PlannedRoute, State, format};
use crate::system::units::LY_KM;
use crate::universe::curves::{log_smoothstep, smoothstep};
use crate::universe::{Lod, MappedStar, Pin, View, World, palette};

/// Legs that together look shorter than this are drawn as one.
const SHORTEST_LINE_PT: f32 = 6.0;
/// A leg's star fades in as the leg grows between these lengths.
const RINGED_LEGS_PT: [f32; 2] = [12.0, 24.0];
const NAMED_LEG_PT: f32 = 45.0;
/// Enough for a label among the near stars, and not from afar.
pub(super) const NOTED_WEIGHT: f32 = 14.0;
/// It fades in between these camera distances.
const LANDMARK_FROM_LY: [f64; 2] = [3000.0, 9000.0];
const RANGE_SEGMENTS: u32 = 96;
const CASING: Colour = Colour([0, 0, 0, 130]);

#[derive(Default)]
pub struct ChartOverlay {
    pub pins: Vec<Pin>,
    pub lines: Vec<Line>,
    pub captions: Vec<Label>,
}

struct OverlayBuilder<'a> {
    world: &'a World,
    chart: &'a Chart,
    view: &'a View,
    overlay: ChartOverlay,
}

/// Inside a system, only the selection is left.
pub fn draw(state: &State, view: &View) -> ChartOverlay {
    let (world, chart, selected) = (&*state.world, state.chart(), state.map.selected());
    let landmark = world.galaxy.sol().filter(|_| state.map.options.shows_guides);
    let opacity = 1.0 - Lod::sky_weight_at(view.focus);
    let mut builder = OverlayBuilder { world, chart, view, overlay: ChartOverlay::default() };
    if let Some(star) = selected {
        let mapped = MappedStar::new(world, star, chart.filter.colouring);
        builder.overlay.pins.push(Pin {
            mapped,
            ring: palette::SELECTION,
            is_selected: true,
            presence: 1.0,
            weight: f32::MIN,
        });
    }
    if opacity > 0.0 {
        if let Some(flight) = &state.ship {
            builder.add_ship(flight, state.map.options.shows_grid);
        }
        builder.add_chart(selected);
        landmark.inspect(|star| builder.add_landmark(star));
    }
    let lines = &mut builder.overlay.lines;
    Line::put_casings_under(lines, 2.0, CASING);
    lines.iter_mut().for_each(|line| line.colour = line.colour.faded(opacity));
    builder.overlay
}

impl OverlayBuilder<'_> {
    fn add_chart(&mut self, selected: Option<Star>) {
        let chart = self.chart;
        if let Some(from) = chart.measured_from {
            self.pin(&from, palette::SELECTION, PINNED_WEIGHT);
            selected
                .filter(|to| *to != from)
                .inspect(|to| self.measure([&from, to], palette::SELECTION));
        }
        if let Some([edge, beyond]) = &chart.gap {
            [edge, beyond].into_iter().for_each(|star| self.pin(star, palette::GAP, PINNED_WEIGHT));
            self.measure([edge, beyond], palette::GAP);
        }
        for planned in chart.routes() {
            planned
                .stops
                .iter()
                .for_each(|star| self.pin(star, palette::ROUTE, PINNED_WEIGHT + 2.0));
            self.legs(planned, 0..planned.route.stars.len().saturating_sub(1));
        }
        for star in chart.finds.iter().flat_map(|(_, stars)| stars.iter()) {
            self.pin(star, palette::FOUND, NOTED_WEIGHT);
        }
        let bookmarked =
            chart.bookmarks.iter().filter_map(|entry| self.world.galaxy.star(entry.id).ok());
        bookmarked.for_each(|star| self.pin(&star, palette::BOOKMARK, NOTED_WEIGHT));
    }

    /// Named from afar.
    fn add_landmark(&mut self, star: &Star) {
        let presence =
            log_smoothstep(LANDMARK_FROM_LY[0], LANDMARK_FROM_LY[1], self.view.focus.distance_ly);
        if presence > 0.0 {
            self.pin_partly(star, palette::LANDMARK.faded(presence), PINNED_WEIGHT, presence);
        }
    }

    /// By halves, so that a million legs cost no more than the few that can be told apart.
    fn legs(&mut self, planned: &PlannedRoute, legs: Range<usize>) {
        let [from, to] = [legs.start, legs.end].map(|place| &planned.route.stars[place]);
        let length_ly = planned.gone_ly[legs.end] - planned.gone_ly[legs.start];
        let middle_ly = self.view.offset_ly(from.position_ly.midpoint(to.position_ly));
        if legs.is_empty() || !self.view.may_show(middle_ly.as_vec3(), length_ly as f32 / 2.0) {
            return;
        }
        let length_pt = self.view.size_pt(length_ly, middle_ly.length());
        if legs.len() > 1 && length_pt > SHORTEST_LINE_PT {
            let half = legs.start.midpoint(legs.end);
            self.legs(planned, legs.start..half);
            return self.legs(planned, half..legs.end);
        }
        self.line([from, to], 2.0, palette::ROUTE.faded(0.9));
        let presence = smoothstep(RINGED_LEGS_PT[0], RINGED_LEGS_PT[1], length_pt);
        if presence > 0.0 {
            let weight = if length_pt > NAMED_LEG_PT { NOTED_WEIGHT + 2.0 } else { f32::MIN };
            self.pin(to, palette::ROUTE.faded(presence), weight);
        }
    }

    fn measure(&mut self, ends: [&Star; 2], colour: Colour) {
        self.line(ends, 1.5, colour.faded(0.8));
        let along = |share| {
            self.view
                .projection
                .project(self.view.relative(ends[0].position_ly.lerp(ends[1].position_ly, share)))
        };
        let caption = along(0.5).zip(along(0.51)).map(|(point_pt, next_pt)| Label {
            text: format::length(ends[0].distance_ly(ends[1]) * LY_KM).into(),
            // To the right, on the side that the line leaves free.
            top_left_pt: point_pt
                + Vec2::new(
                    6.0,
                    if (next_pt - point_pt).element_product() > 0.0 { -18.0 } else { 2.0 },
                ),
            colour,
        });
        self.overlay.captions.extend(caption);
    }

    /// Its star, the reach of a jump from there, and the systems that it has been in.
    fn add_ship(&mut self, flight: &Flight, shows_range: bool) {
        let (star, range_ly) = (flight.space().system.star, flight.range_ly());
        self.pin(&star, palette::SHIP, PINNED_WEIGHT);
        let visited =
            flight.ship().visited.iter().filter_map(|&id| self.world.galaxy.star(id).ok());
        visited.for_each(|star| self.pin(&star, palette::VISITED, NOTED_WEIGHT));

        let centre_ly = self.view.offset_ly(star.position_ly);
        let rim = |step: u32| {
            let (sin, cos) = (TAU * f64::from(step) / f64::from(RANGE_SEGMENTS)).sin_cos();
            centre_ly + DVec3::new(cos, 0.0, sin) * range_ly
        };
        let ring = (0..RANGE_SEGMENTS).filter(|_| shows_range).filter_map(|step| {
            self.view.line(rim(step), rim(step + 1), 1.2, palette::SHIP.faded(0.55))
        });
        self.overlay.lines.extend(ring);
        let point_pt = self.view.projection.project(centre_ly.as_vec3());
        let caption = |point_pt| Label {
            text: "Your ship".into(),
            top_left_pt: point_pt + Vec2::new(-26.0, 19.0),
            colour: palette::SHIP,
        };
        self.overlay.captions.extend(point_pt.map(caption));
    }

    fn line(&mut self, ends: [&Star; 2], width_pt: f32, colour: Colour) {
        let [start_ly, end_ly] = ends.map(|star| self.view.offset_ly(star.position_ly));
        self.overlay.lines.extend(self.view.line(start_ly, end_ly, width_pt, colour));
    }

    fn pin(&mut self, star: &Star, ring: Colour, weight: f32) {
        self.pin_partly(star, ring, weight, 1.0);
    }

    fn pin_partly(&mut self, star: &Star, ring: Colour, weight: f32, presence: f32) {
        if self.view.may_show(self.view.relative(star.position_ly), 0.0) {
            let mapped = MappedStar::new(self.world, *star, self.chart.filter.colouring);
            self.overlay.pins.push(Pin { mapped, ring, is_selected: false, presence, weight });
        }
    }
}
