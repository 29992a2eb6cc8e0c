//! Nebulae and clusters as marks on the map: all that show can be picked, and the most prominent are named.

use super::labels::PINNED_WEIGHT;
use crate::galaxy::{DeepSkyId, DeepSkyKind, DeepSkyObject};
use crate::render::{DrawList, Sprite, SpriteShape};
use crate::universe::curves::smoothstep;
use crate::universe::{Mark, Subject, View, palette};

const MOST_NAMED: usize = 10;
/// In camera distances: only an object this near the focus is named, so the near map names none.
const NAMED_WITHIN: f64 = 1.1;
/// An object's radius over the camera's distance, between which its label fades in, and out again as
/// the camera enters it.
const NAMED_FROM_SIZE: [f32; 2] = [0.006, 0.012];
const NAMED_UP_TO_SIZE: [f32; 2] = [1.2, 0.8];
/// From nearer than this, the label of a faint satellite would seem to name a part of the Milky Way.
const GALAXIES_NAMED_FROM_LY: f64 = 250_000.0;
/// The Milky Way is a thing to name and to pick only when it looks smaller than this.
const HOME_GALAXY_UP_TO_SIZE: f64 = 0.1;
/// The share of its radius that a click hits, and that its label keeps clear of.
const BODY_SHARE: f64 = 0.75;
/// The least radius that can be picked, near the focus and in the background. Dust hides most of those.
const LEAST_PICKED_PT: [f32; 2] = [2.5, 25.0];
/// In camera distances.
const BACKGROUND_FROM: f64 = 6.0;
/// A selected object that looks smaller than this is ringed.
const LARGEST_RINGED_PT: f32 = 20.0;

#[derive(Default)]
pub struct DeepSkyMarks {
    pub named: Vec<Mark>,
    /// They can only be pointed at.
    pub unnamed: Vec<Mark>,
    pub ring: Option<Sprite>,
}

impl DeepSkyMarks {
    pub fn new(
        objects: &[DeepSkyObject],
        selected: Option<DeepSkyId>,
        view: &View,
        list: &DrawList,
    ) -> Self {
        let invented_are_drawn = list.sky.as_ref().is_some_and(|sky| sky.nebula_opacity > 0.5);
        let most_prominent = most_prominent(objects, view);
        let mut marks = Self::default();
        for object in objects {
            let is_selected = Some(object.id) == selected;
            let position = view.relative(object.centre_ly);
            let (distance_ly, radius_ly) =
                (position.length().into(), BODY_SHARE * object.radius_ly);
            let radius_pt = view.size_pt(radius_ly, distance_ly);
            let least_pt = LEAST_PICKED_PT
                [usize::from(distance_ly > BACKGROUND_FROM * view.focus.distance_ly)];
            // From close by it is the sky, and a click on the sky selects nothing.
            let is_drawn = (invented_are_drawn || object.is_real()) && !is_the_map(object, view);
            let rank = most_prominent.iter().position(|&(_, id)| id == object.id);
            let is_named_galaxy = rank.is_some() && object.kind == DeepSkyKind::Galaxy;
            let is_pickable = is_drawn
                && (radius_pt >= least_pt || is_named_galaxy)
                && distance_ly > 1.5 * object.radius_ly;
            let point_pt = (is_pickable || is_selected).then(|| view.projection.project(position));
            let Some(point_pt) = point_pt.flatten() else { continue };
            let size = (object.radius_ly / view.focus.distance_ly) as f32;
            let label_size = (label_radius_ly(object) / view.focus.distance_ly) as f32;
            let fade = |[from, to]: [f32; 2], size| smoothstep(from, to, size);
            let mark = Mark {
                halo_pt: 0.0,
                subject: Subject::DeepSky(object.id),
                point_pt,
                radius_pt,
                weight: PINNED_WEIGHT + 1.0 - rank.unwrap_or(0) as f32 / MOST_NAMED as f32,
                opacity: rank.map_or(1.0, |_| {
                    fade(NAMED_FROM_SIZE, label_size) * fade(NAMED_UP_TO_SIZE, size)
                }),
                is_selected,
            };
            if is_selected && radius_pt < LARGEST_RINGED_PT {
                let (radius_pt, colour) = (mark.ring_radius_pt(), palette::SELECTION);
                marks.ring = Some(Sprite { position, radius_pt, colour, shape: SpriteShape::Ring });
            }
            let is_named = is_selected || rank.is_some();
            if is_named { &mut marks.named } else { &mut marks.unnamed }.push(mark);
        }
        marks
    }
}

fn is_the_map(object: &DeepSkyObject, view: &View) -> bool {
    object.kind == DeepSkyKind::HomeGalaxy
        && object.radius_ly > HOME_GALAXY_UP_TO_SIZE * view.offset_ly(object.centre_ly).length()
}

/// A galaxy is ranked by its light, since the widest dwarfs are among the faintest.
fn label_radius_ly(object: &DeepSkyObject) -> f64 {
    let magnitude = object.abs_magnitude().filter(|_| object.kind == DeepSkyKind::Galaxy);
    magnitude
        .map_or(object.radius_ly, |magnitude| 200.0 * 10_f64.powf(-0.135 * f64::from(magnitude)))
}

/// The large and the near first. That does not depend on the angle, so labels stay as the view turns.
fn most_prominent(objects: &[DeepSkyObject], view: &View) -> Vec<(f64, DeepSkyId)> {
    let scale_ly = view.focus.distance_ly;
    let prominence = |object: &DeepSkyObject| {
        let size = label_radius_ly(object) / scale_ly;
        let away = object.centre_ly.distance(view.focus.centre_ly) / scale_ly;
        let is_behind_map = object.kind == DeepSkyKind::Galaxy && scale_ly < GALAXIES_NAMED_FROM_LY;
        let within = if is_behind_map { 0.2 * NAMED_WITHIN } else { NAMED_WITHIN };
        (size > NAMED_FROM_SIZE[0].into() && away < within && !is_the_map(object, view))
            .then(|| (size / (0.3 + away), object.id))
    };
    let mut ranked: Vec<_> = objects.iter().filter_map(prominence).collect();
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    ranked.truncate(MOST_NAMED);
    ranked
}
