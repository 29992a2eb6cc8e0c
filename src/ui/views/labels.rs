//! Which stars and bodies get their names, and where.
//!
//! Labels are placed greedily in order of weight, and never overlap, not even while fading. Three
//! things keep them from flickering as the view turns: weight does not depend on the angle; a label
//! that is showing has a head start, and needs less room than a new one; and one that is pushed out
//! rests for a while before it may return.

use std::sync::Arc;

use egui::{Rect, pos2, vec2};
use glam::{FloatExt, Vec2};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::render::{Label, Typesetter};
use crate::ui::occupancy::Occupancy;
use crate::universe::curves::smoothstep;
use crate::universe::{Lod, Mark, Subject, Tick, palette};

const SQUARE_POINTS_PER_LABEL: f32 = 24_000.0;
/// About what a short one covers.
const LEAST_SQUARE_POINTS_PER_LABEL: f32 = 1000.0;
const FEWEST_LABELS: f32 = 28.0;
const MOST_LABELS: f32 = 120.0;
/// How many stars are tried for each label that is wanted.
const CANDIDATES_PER_LABEL: usize = 4;
const LEAST_OPACITY: f32 = 0.3;
/// A mark of this weight is wanted even where no other names are.
pub const PINNED_WEIGHT: f32 = 30.0;

/// Anything larger has no ring to keep clear of.
const LARGEST_RINGED_PT: f32 = 20.0;
/// A label may lie over a smaller star, which is too slight to spoil it.
const LEAST_OBSTACLE_PT: f32 = 2.0;

const HEAD_START: f32 = 2.0;
const ROOM_TO_STAY_PT: egui::Vec2 = vec2(2.0, 0.5);
const ROOM_TO_APPEAR_PT: egui::Vec2 = vec2(12.0, 6.0);
const ROOM_ON_POSTER_PT: egui::Vec2 = vec2(7.0, 1.0);
const FADE_S: f32 = 0.25;
/// A label that began to show keeps its place this long, even if there are then too many.
const LEAST_STAY_S: f32 = 1.0;
const REST_S: f32 = 1.0;

/// Gives a subject's name: its full one, or else its own.
pub type Namer<'a> = dyn Fn(Subject, bool) -> String + 'a;

/// The space that labels may use.
pub struct Page {
    screen: Rect,
    covered: Vec<Rect>,
    wanted: usize,
    /// From afar no name is wanted but those of pinned marks, even where one of them has no room.
    is_for_pins: bool,
    /// From 0 on black to 1 on the galaxy's light, where a dim label would be lost.
    glare: f32,
    /// Whether a label that is pushed out may cross to the other side of its star. That suits a sky, whose stars keep their places.
    has_two_sides: bool,
    /// Labels then lie closer, and may go above or below their stars too. That suits a still picture.
    names_all: bool,
}

impl Page {
    pub fn new(size_pt: Vec2, panels: &[Rect], shown: &[Mark], lod: &Lod, names_all: bool) -> Self {
        let rings = shown
            .iter()
            .filter(|mark| mark.is_selected && mark.radius_pt < LARGEST_RINGED_PT)
            .map(|mark| square_round(mark, mark.ring_radius_pt()));
        let covered = panels.iter().copied().chain(rings).collect();
        let usual = match names_all {
            true => size_pt.element_product() / LEAST_SQUARE_POINTS_PER_LABEL,
            false => (size_pt.element_product() / SQUARE_POINTS_PER_LABEL)
                .clamp(FEWEST_LABELS, MOST_LABELS),
        };
        let screen = Rect::from_min_size(egui::Pos2::ZERO, vec2(size_pt.x, size_pt.y));
        let pinned = shown
            .iter()
            .filter(|mark| mark.weight >= PINNED_WEIGHT)
            .count()
            .min(MOST_LABELS as usize / 3);
        let unpinned = (usual * lod.label_share()).round() as usize;
        Self {
            screen,
            covered,
            wanted: unpinned.max(pinned),
            is_for_pins: unpinned == 0,
            glare: lod.afar_weight,
            has_two_sides: lod.vision.is_observers() || names_all,
            names_all,
        }
    }
}

#[derive(Clone)]
struct Placed {
    subject: Subject,
    is_selected: bool,
    text: Arc<str>,
    /// From its star.
    side: Vec2,
    rect: Rect,
    /// Dimmer for a lesser star.
    strength: f32,
    fade: f32,
    age_s: f32,
    is_leaving: bool,
}

#[derive(Clone, Default)]
pub struct Labels {
    placed: Vec<Placed>,
    /// Seconds left before each star that lost its label may have it back.
    resting: FxHashMap<Subject, f32>,
    /// False until the first layout, whose labels need not fade in.
    has_begun: bool,
}

impl Labels {
    pub fn lay_out(
        &mut self,
        shown: &[Mark],
        page: &Page,
        name: &Namer<'_>,
        typesetter: &mut Typesetter,
        tick: &mut Tick,
    ) {
        let seconds = tick.seconds as f32;
        self.resting.retain(|_, left_s| {
            *left_s -= seconds;
            *left_s > 0.0
        });
        let mut before: FxHashMap<Subject, Placed> =
            self.placed.drain(..).map(|old| (old.subject, old)).collect();
        let fade_step = if self.has_begun { seconds / FADE_S } else { 1.0 };
        let (mut staying, mut taken) = (0, Taken::default());
        let is_obstacle = |mark: &&Mark| {
            (LEAST_OBSTACLE_PT..LARGEST_RINGED_PT).contains(&mark.radius_pt)
                && mark.opacity > LEAST_OPACITY
        };
        for mark in shown.iter().filter(is_obstacle) {
            taken.obstacles.take(square_round(mark, 0.7 * mark.radius_pt));
        }

        for mark in self.candidates(shown, page, &before) {
            let id = mark.subject;
            let old = before.get(&id);
            let is_new = |old: &Placed| !old.is_leaving && old.age_s < LEAST_STAY_S;
            let is_wanted = staying < page.wanted && mark.opacity >= LEAST_OPACITY / 2.0;
            let stays = mark.is_selected
                || old.is_some_and(is_new)
                || (is_wanted && !old.is_some_and(|old| old.is_leaving));
            let fade = old.map_or(0.0, |old| old.fade) + if stays { fade_step } else { -fade_step };
            if fade < 0.0 || (old.is_none() && !stays) {
                continue;
            }

            let text = taken.text(mark, old, name);
            let size = typesetter.measure(&text);
            let Some((side, rect)) = taken.free_rect(mark, size, old.map(|old| old.side), page)
            else {
                continue;
            };
            taken.labels.take(rect);
            taken.discs.take(square_round(mark, mark.radius_pt.min(LARGEST_RINGED_PT)));
            taken.texts.insert(Arc::clone(&text));
            self.placed.push(Placed {
                subject: mark.subject,
                is_selected: mark.is_selected,
                text,
                side,
                rect,
                strength: 0.62.lerp(1.0, smoothstep(2.0, 7.0, mark.weight).max(page.glare)),
                fade: fade.min(1.0),
                age_s: old.map_or(if self.has_begun { 0.0 } else { LEAST_STAY_S }, |old| {
                    old.age_s + seconds
                }),
                is_leaving: !stays,
            });
            staying += usize::from(stays);
            before.remove(&id);
        }

        self.resting.extend(before.into_keys().map(|id| (id, REST_S)));
        self.has_begun = true;
        let is_unsettled = |label: &Placed| label.is_leaving || label.age_s < LEAST_STAY_S;
        tick.animate_if(!self.resting.is_empty() || self.placed.iter().any(is_unsettled));
    }

    pub fn draw(&self) -> Vec<Label> {
        let label = |placed: &Placed| {
            let colour = if placed.is_selected {
                palette::SELECTION
            } else {
                palette::LABEL.faded(placed.strength)
            };
            Label {
                text: Arc::clone(&placed.text),
                top_left_pt: Vec2::new(placed.rect.left(), placed.rect.top()),
                colour: colour.faded(placed.fade),
            }
        };
        self.placed.iter().map(label).collect()
    }

    pub fn subject_at(&self, point_pt: Vec2) -> Option<Subject> {
        let under = |label: &&Placed| label.rect.contains(pos2(point_pt.x, point_pt.y));
        self.placed.iter().find(under).map(|label| label.subject)
    }

    /// The labelled star next to the right of this one, or the weightiest if this has no label.
    pub fn next_after(
        &self,
        mark: Option<Subject>,
        backwards: bool,
        shown: &[Mark],
    ) -> Option<Subject> {
        let is_labelled =
            |shown: &&Mark| self.placed.iter().any(|label| label.subject == shown.subject);
        let mut order: Vec<&Mark> = shown.iter().filter(is_labelled).collect();
        order.sort_by(|a, b| a.point_pt.x.total_cmp(&b.point_pt.x));
        let Some(now) = order.iter().position(|shown| Some(shown.subject) == mark) else {
            return self.placed.first().map(|label| label.subject);
        };
        let step = if backwards { order.len() - 1 } else { 1 };
        Some(order[(now + step) % order.len()].subject)
    }

    /// The stars that have a label or may get one, strongest claim first.
    fn candidates<'a>(
        &self,
        shown: &'a [Mark],
        page: &Page,
        before: &FxHashMap<Subject, Placed>,
    ) -> Vec<&'a Mark> {
        let mut ranked: Vec<(f32, usize)> = shown
            .iter()
            .enumerate()
            .filter_map(|(index, mark)| {
                let id = mark.subject;
                let claim = match before.get(&id) {
                    _ if mark.is_selected => f32::INFINITY,
                    // A young label outranks any other, so that none shows for only a moment.
                    Some(old) if old.age_s < LEAST_STAY_S => 1000.0 + old.age_s,
                    Some(_) => mark.weight + HEAD_START,
                    None if mark.opacity < LEAST_OPACITY || self.resting.contains_key(&id) => {
                        return None;
                    }
                    None if page.is_for_pins && mark.weight < PINNED_WEIGHT => return None,
                    None => mark.weight,
                };
                Some((claim, index))
            })
            .collect();
        let stronger = |a: &(f32, usize), b: &(f32, usize)| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1));
        let tried = CANDIDATES_PER_LABEL * page.wanted + 1;
        if ranked.len() > tried {
            ranked.select_nth_unstable_by(tried, stronger);
            let weaker = ranked.split_off(tried).into_iter();
            ranked.extend(weaker.filter(|&(_, index)| before.contains_key(&shown[index].subject)));
        }
        ranked.sort_unstable_by(stronger);
        ranked.into_iter().map(|(_, index)| &shown[index]).collect()
    }
}

/// What the labels that are placed so far have used.
#[derive(Default)]
struct Taken {
    labels: Occupancy,
    /// Round their stars and bodies.
    discs: Occupancy,
    /// Round all that are large enough to spoil a label, named or not.
    obstacles: Occupancy,
    texts: FxHashSet<Arc<str>>,
}

impl Taken {
    /// The star's own name, or its full name if it is selected or the other is taken.
    fn text(&self, mark: &Mark, old: Option<&Placed>, name: &Namer<'_>) -> Arc<str> {
        let usual = match old {
            Some(old) if old.is_selected == mark.is_selected => Arc::clone(&old.text),
            _ => name(mark.subject, mark.is_selected).into(),
        };
        if self.texts.contains(&usual) { name(mark.subject, true).into() } else { usual }
    }

    /// A new label goes to the right of its star, or to the left if that keeps it off other stars. It then
    /// keeps its side, unless it is the selected star's or the page has two sides.
    fn free_rect(
        &self,
        mark: &Mark,
        size: Vec2,
        old_side: Option<Vec2>,
        page: &Page,
    ) -> Option<(Vec2, Rect)> {
        let is_newcomer = old_side.is_none() && !mark.is_selected;
        let room = match (is_newcomer, page.names_all) {
            (true, false) => ROOM_TO_APPEAR_PT,
            (true, true) => ROOM_ON_POSTER_PT,
            _ => ROOM_TO_STAY_PT,
        };
        let reach = size / 2.0 + mark.clearance_pt();
        let may_choose = old_side.is_none() || mark.is_selected || page.has_two_sides;
        let choices = [Vec2::X, -Vec2::X, Vec2::Y, -Vec2::Y].into_iter();
        let count = if page.names_all { 4 } else { 2 * usize::from(may_choose) };
        let sides = old_side.into_iter().chain(choices.take(count));
        let rect_at = |side: Vec2| {
            let corner = mark.point_pt + side * reach - size / 2.0;
            Rect::from_min_size(pos2(corner.x, corner.y), vec2(size.x, size.y))
        };
        let mut free = sides.map(|side| (side, rect_at(side))).filter(|&(_, rect)| {
            let needed = rect.expand2(room);
            page.screen.contains_rect(needed)
                && self.labels.is_free(needed)
                && !page.covered.iter().any(|other| other.intersects(needed))
                && (!is_newcomer || self.discs.is_free(rect))
        });
        let clear =
            free.clone().find(|&(_, rect)| old_side.is_some() || self.obstacles.is_free(rect));
        clear.or_else(|| free.next())
    }
}

fn square_round(mark: &Mark, radius_pt: f32) -> Rect {
    Rect::from_center_size(mark.point_pt.to_array().into(), egui::Vec2::splat(2.0 * radius_pt))
}
