//! The atlas on the map: its stars, its lanes, its territories, and a drag that is under way.

use std::collections::BTreeMap;
use std::sync::{Arc, Weak};

use glam::{DVec3, Vec2};

use super::chart::NOTED_WEIGHT;
use crate::galaxy::atlas::Entry;
use crate::galaxy::{Galaxy, StarId};
use crate::logbook::Territory;
use crate::render::{Colour, DrawList, Fill, Label, Line, Sprite, SpriteShape};
use crate::state::{Gesture, State};
use crate::ui::contours::Field;
use crate::universe::curves::smoothstep;
use crate::universe::{Lod, MappedStar, Pin, StarFilter, View, palette};

/// Of the stars that have an entry, this many of the nearest are pinned in sight.
const MOST_PINNED: usize = 600;
/// As many of the nearest lanes are drawn. Any more would be a haze.
const MOST_LANES: usize = 6000;
const FIELD_STEP_PT: f32 = 6.0;
const SECRET_DASHES: u32 = 9;
const LANE_COLOURS: [Colour; 6] = [
    Colour::rgb(120, 190, 235),
    Colour::rgb(240, 190, 100),
    Colour::rgb(235, 130, 150),
    Colour::rgb(140, 215, 150),
    Colour::rgb(195, 160, 245),
    Colour::rgb(200, 200, 200),
];

/// Each kind of lane, with its place in the legend and its colour. Those that the players never see come
/// last, so that the others look the same in both views.
pub fn lane_kinds(galaxy: &Galaxy) -> BTreeMap<&str, (usize, Colour)> {
    let (atlas, mut is_unseen) = (galaxy.atlas(), BTreeMap::new());
    let is_secret = |id| atlas.entry(id).is_some_and(|entry| entry.secret);
    for lane in atlas.lanes.values() {
        *is_unseen.entry(lane.kind.as_str()).or_insert(true) &=
            lane.secret || is_secret(lane.from) || is_secret(lane.to);
    }
    let mut kinds: Vec<_> = is_unseen.into_iter().collect();
    kinds.sort_by_key(|&(_, is_unseen)| is_unseen);
    let looks = LANE_COLOURS.into_iter().cycle().enumerate();
    kinds.into_iter().map(|(kind, _)| kind).zip(looks).collect()
}

/// Holds what is worked out once for an atlas, and what is near the focus.
#[derive(Default)]
pub struct AtlasView {
    galaxy: Weak<Galaxy>,
    filter: StarFilter,
    stars: Nearest<StarId>,
    /// Each with whether it is secret.
    lanes: Nearest<([DVec3; 2], Colour, bool)>,
    territories: Vec<Territory>,
    pins: Vec<Pin>,
}

/// Things with places, of which those nearest to a point come first.
struct Nearest<T> {
    all: Vec<(DVec3, T)>,
    /// That point, and how far it may move before they are chosen again.
    chosen: Option<(DVec3, f64)>,
}

impl<T> Default for Nearest<T> {
    fn default() -> Self {
        Self { all: Vec::new(), chosen: None }
    }
}

impl<T> Nearest<T> {
    /// True if the first `most` may have changed.
    fn choose(&mut self, focus_ly: DVec3, most: usize) -> bool {
        if self.chosen.is_some_and(|(at_ly, slack_ly)| at_ly.distance(focus_ly) <= slack_ly) {
            return false;
        }
        let away = |(at_ly, _): &(DVec3, T)| at_ly.distance_squared(focus_ly);
        let farthest = (self.all.len() > most)
            .then(|| self.all.select_nth_unstable_by(most, |a, b| away(a).total_cmp(&away(b))).1);
        self.chosen =
            Some((focus_ly, farthest.map_or(f64::INFINITY, |last| 0.1 * away(last).sqrt())));
        true
    }
}

impl AtlasView {
    fn follow(&mut self, state: &State) {
        let galaxy = &state.world.galaxy;
        if !self.galaxy.ptr_eq(&Arc::downgrade(galaxy)) {
            let is_marked = |entry: &&Entry| !entry.hidden && !entry.is_blank();
            let stars =
                galaxy.atlas().entries().filter(is_marked).map(|it| (it.position_ly, it.id));
            let kinds = lane_kinds(galaxy);
            let lanes = galaxy.lanes().map(|(lane, ends)| {
                let (_, colour) = kinds[lane.kind.as_str()];
                let ends_ly = ends.map(|star| star.position_ly);
                (ends_ly[0].midpoint(ends_ly[1]), (ends_ly, colour, lane.secret))
            });
            self.stars = Nearest { all: stars.collect(), chosen: None };
            self.lanes = Nearest { all: lanes.collect(), chosen: None };
            (self.territories, self.galaxy) = (Territory::all_in(galaxy), Arc::downgrade(galaxy));
        }
        if std::mem::replace(&mut self.filter, state.chart().filter) != self.filter {
            self.stars.chosen = None;
        }
    }

    /// Those that may be in view.
    pub fn pins(&mut self, state: &State, view: &View) -> impl Iterator<Item = Pin> {
        self.follow(state);
        if self.stars.choose(view.focus.centre_ly, MOST_PINNED) {
            self.pins = self
                .stars
                .all
                .iter()
                .take(MOST_PINNED)
                .filter_map(|&(_, id)| pin(state, id))
                .collect();
        }
        let is_on_map = Lod::sky_weight_at(view.focus) < 1.0;
        let is_in_view =
            move |pin: &Pin| view.may_show(view.relative(pin.mapped.star.position_ly), 0.0);
        self.pins.iter().copied().filter(move |pin| is_on_map && is_in_view(pin))
    }

    /// Returns the territories' names.
    pub fn draw(&mut self, state: &State, view: &View, list: &mut DrawList) -> Vec<Label> {
        let opacity = 1.0 - Lod::sky_weight_at(view.focus);
        if opacity == 0.0 || !state.map.options.shows_guides {
            return Vec::new();
        }
        let names = self
            .territories
            .iter()
            .filter_map(|it| draw_territory(it, view, opacity, list))
            .collect();
        self.lanes.choose(view.focus.centre_ly, MOST_LANES);
        for &(middle_ly, (ends_ly, colour, is_secret)) in self.lanes.all.iter().take(MOST_LANES) {
            let ([from, to], length_ly) =
                (ends_ly.map(|at_ly| view.offset_ly(at_ly)), ends_ly[0].distance(ends_ly[1]));
            let presence =
                smoothstep(1.0, 8.0, view.size_pt(length_ly, view.offset_ly(middle_ly).length()));
            if presence > 0.0 && view.may_show(view.relative(middle_ly), length_ly as f32 / 2.0) {
                let (parts, colour) = (
                    if is_secret { SECRET_DASHES } else { 1 },
                    colour.faded(0.8 * presence * opacity),
                );
                let at = |part: u32| from.lerp(to, f64::from(part) / f64::from(parts));
                list.lines.extend(
                    (0..parts)
                        .step_by(2)
                        .filter_map(|part| view.line(at(part), at(part + 1), 1.5, colour)),
                );
            }
        }
        state.author.gesture.iter().for_each(|gesture| draw_gesture(gesture, state, view, list));
        names
    }
}

fn pin(state: &State, id: StarId) -> Option<Pin> {
    let (galaxy, filter) = (&state.world.galaxy, state.chart().filter);
    let (star, entry) = (galaxy.star(id).ok()?, galaxy.atlas().entry(id)?);
    let is_renamed = entry.name.is_some() && !id.is_own();
    let passes = (star.is_real() || !filter.is_only_real) && filter.terms.matches(galaxy, &star);
    let ring = match galaxy.faction_of(id).map(|roster| roster.colour) {
        _ if entry.secret => palette::SECRET,
        Some([red, green, blue]) => Colour::rgb(red, green, blue),
        None if id.is_own() => Colour([0; 4]),
        None => palette::BOOKMARK,
    };
    // A star that has only joined a faction has no more claim to a label than it had.
    let weight =
        if entry.name.is_some() || !entry.lore.text.is_empty() { NOTED_WEIGHT } else { f32::MIN };
    let mapped = MappedStar::new(&state.world, star, filter.colouring);
    (passes || is_renamed).then_some(Pin {
        mapped,
        ring,
        is_selected: false,
        presence: 1.0,
        weight,
    })
}

/// As its silhouette, which is traced on the screen so that it is one clean line from any side.
fn draw_territory(
    territory: &Territory,
    view: &View,
    opacity: f32,
    list: &mut DrawList,
) -> Option<Label> {
    let (size_pt, scale_ly) = (view.projection.size_pt(), view.focus.distance_ly);
    let disc = |ball: &crate::galaxy::Ball| {
        let centre_ly = view.offset_ly(ball.centre_ly);
        let depth_ly = centre_ly.dot(view.projection.forward.as_dvec3());
        // One that comes up to the camera shrinks away, or it would tint the whole picture.
        let share = smoothstep(0.25, 0.55, (depth_ly / scale_ly) as f32);
        let point_pt = view.projection.project(centre_ly.as_vec3()).filter(|_| share > 0.0)?;
        let is_in_view = view.may_show(centre_ly.as_vec3(), 2.0 * ball.radius_ly as f32);
        is_in_view.then(|| (point_pt, share * view.size_pt(ball.radius_ly, depth_ly)))
    };
    let radius_pt = view.size_pt(territory.balls.first()?.radius_ly, scale_ly);
    let opacity = opacity
        * smoothstep(0.2, 1.5, radius_pt)
        * smoothstep(0.6, 0.25, radius_pt / size_pt.min_element());
    let discs: Vec<(Vec2, f32)> =
        territory.balls.iter().filter(|_| opacity > 0.0).filter_map(disc).collect();
    let [low, high] = Field::bounds(&discs);
    let corners = [low.max(Vec2::ZERO), high.min(size_pt)];
    if corners[0].cmpge(corners[1]).any() {
        return None;
    }
    let finest_pt = (corners[1] - corners[0]).max_element() / 220.0;
    let step_pt =
        (radius_pt / 5.0).min(FIELD_STEP_PT).max(finest_pt).max(radius_pt / 16.0).max(1.0);
    let mut field = Field::new(corners, step_pt);
    discs.iter().for_each(|&(centre, radius)| field.add_disc(centre, radius.max(step_pt)));
    field.level();

    let [red, green, blue] = territory.colour;
    let (colour, mut top_pt) =
        (Colour::rgb(red, green, blue).faded(opacity), None::<(usize, Vec2)>);
    let in_space = |point_pt: Vec2| view.projection.ray(point_pt) * scale_ly as f32;
    let (mut earcut, mut triangles) = (earcut::Earcut::new(), Vec::<usize>::new());
    for outline in field.outlines(&[]) {
        let edges = outline.iter().flat_map(|ring| ring.array_windows());
        list.lines.extend(
            edges.map(|&[start, end]| flat_line(view, [start, end], 1.5, colour.faded(0.85))),
        );
        let holes: Vec<usize> = outline
            .iter()
            .scan(0, |sum, ring| Some(std::mem::replace(sum, *sum + ring.len())))
            .skip(1)
            .collect();
        let points = outline.concat();
        earcut.earcut(points.iter().map(|point| point.to_array()), &holes, &mut triangles);
        let fill = |corners: &[usize; 3]| Fill {
            corners: corners.map(|at| in_space(points[at])),
            colour: colour.faded(0.13),
        };
        list.fills.extend(triangles.as_chunks().0.iter().map(fill));
        let top = outline[0].iter().copied().min_by(|a, b| a.y.total_cmp(&b.y));
        top_pt = top_pt
            .filter(|(count, _)| *count >= outline[0].len())
            .or(top.map(|top| (outline[0].len(), top)));
    }
    let (_, top_pt) = top_pt.filter(|(_, top)| top.y > 24.0)?;
    Some(Label {
        text: territory.name.to_uppercase().into(),
        top_left_pt: top_pt,
        colour: lightened(colour),
    })
}

fn lightened(Colour([red, green, blue, alpha]): Colour) -> Colour {
    let [red, green, blue] = [red, green, blue].map(|channel| channel + (u8::MAX - channel) / 3);
    Colour([red, green, blue, alpha])
}

/// Between two points of the screen.
fn flat_line(view: &View, ends_pt: [Vec2; 2], width_pt: f32, colour: Colour) -> Line {
    let [start, end] =
        ends_pt.map(|point_pt| view.projection.ray(point_pt) * view.focus.distance_ly as f32);
    Line { start, end, taper: [0.0; 2], width_pt, colour }
}

fn draw_gesture(gesture: &Gesture, state: &State, view: &View, list: &mut DrawList) {
    let colour = palette::SELECTION;
    match gesture {
        Gesture::Lasso(points) => {
            let edges = points.iter().zip(points.iter().cycle().skip(1));
            list.lines
                .extend(edges.map(|(&start, &end)| flat_line(view, [start, end], 1.5, colour)));
        }
        Gesture::Move(id, to_ly) => {
            let Ok(star) = state.world.galaxy.star(*id) else { return };
            list.lines.extend(view.line(
                view.offset_ly(star.position_ly),
                view.offset_ly(*to_ly),
                1.0,
                colour.faded(0.6),
            ));
            let ghost = Sprite {
                position: view.relative(*to_ly),
                radius_pt: 4.0,
                colour: palette::star_colour(&star),
                shape: SpriteShape::Star,
            };
            list.sprites.extend([
                ghost,
                Sprite { radius_pt: 11.0, colour, shape: SpriteShape::Ring, ..ghost },
            ]);
        }
    }
}
