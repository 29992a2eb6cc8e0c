//! What an observer sees named, and can point at.

use super::skyline::Skyline;
use crate::galaxy::{DeepSkyObject, SOL_LY};
use crate::render::{Sprite, SpriteShape};
use crate::state::{Observer, State};
use crate::ui::views::deep_sky::DeepSkyMarks;
use crate::ui::views::labels::PINNED_WEIGHT;
use crate::universe::vision::telescope_depth;
use crate::universe::{DrawnShot, Mark, Subject, View, VisibleStar};

/// In magnitudes above the naked eye's limit: stars this bright have their names in a wide field, without
/// and with the constellations.
const NAMED_FROM: [f32; 2] = [4.7, 4.1];
/// Under a bright sky, a name needs this many magnitudes above the faintest that shows.
const PLAINLY_SEEN: f32 = 1.0;
/// A nebula's name is wanted as much as that of a star this many magnitudes brighter.
const DEEP_SKY_INTEREST: f32 = 1.7;
/// A nebula's label is no farther than this from its middle.
const LARGEST_DEEP_SKY_PT: f32 = 40.0;

/// Those that may have labels, and those that can only be pointed at. It also rings what is pinned.
pub fn collect(
    state: &State,
    observer: &Observer,
    view: &View,
    skyline: &mut Skyline,
    drawn: &mut DrawnShot,
) -> [Vec<Mark>; 2] {
    let (objects, selected) = (state.world.galaxy.deep_sky(), state.map.selected_deep_sky());
    let selected = selected.map(|object| object.id);
    let deep_sky = DeepSkyMarks::new(objects, selected, view, &drawn.list);
    drawn.list.sprites.extend(deep_sky.ring);
    drawn.list.sprites.extend(drawn.stars.iter().filter_map(|star| {
        let (position, radius_pt) = (star.position, star.mark().ring_radius_pt());
        Some(Sprite { position, radius_pt, colour: star.ring?, shape: SpriteShape::Ring })
    }));

    // A weight is in magnitudes above the naked eye's limit.
    let least_seen = -drawn.lod.vision.depth(view);
    let least_named = (NAMED_FROM[usize::from(state.map.options.shows_constellations)]
        - 2.0 * telescope_depth(view))
    .max(least_seen + PLAINLY_SEEN);
    let is_named =
        |star: &&VisibleStar| star.ring.is_some() || (drawn.has_stars && star.weight > least_named);
    let (named, unnamed): (Vec<_>, Vec<_>) = (drawn.stars.iter())
        .filter(|star| star.mapped.star != observer.orrery().star())
        .filter(|star| star.weight > least_seen || star.ring.is_some())
        .partition(is_named);
    let [named, unnamed] = [named, unnamed].map(|stars| stars.into_iter().map(VisibleStar::mark));

    let underfoot = Subject::Body(observer.stance().body);
    let followed = observer.target().and_then(|target| target.subject);
    let first_if_followed = |mark: Mark| {
        if followed == Some(mark.subject) {
            Mark { opacity: 1.0, weight: PINNED_WEIGHT, ..mark }
        } else {
            mark
        }
    };
    let bodies = drawn.bodies.iter().filter(|mark| mark.subject != underfoot);
    let bodies = bodies.copied().map(first_if_followed);
    let is_dark = drawn.lod.vision.darkness() > 0.99;
    let has_glow = drawn.list.sky.is_some();
    let nebulae = (objects.iter())
        .filter(|object| object.is_real() || followed == Some(Subject::DeepSky(object.id)))
        .filter(|object| has_glow && drawn.has_stars && Some(object.id) != selected)
        .filter_map(|object| deep_sky_mark(object, view, drawn.lod.sky_limit))
        .map(first_if_followed)
        .filter(|mark| {
            mark.weight + DEEP_SKY_INTEREST > least_named
                && mark.weight > least_seen + 2.0 * PLAINLY_SEEN * f32::from(!is_dark)
        });

    let prominent = deep_sky.named.into_iter().filter(|mark| is_dark || mark.is_selected);
    let named = bodies.chain(named).chain(prominent).chain(nebulae).collect();
    let unnamed = unnamed.chain(deep_sky.unnamed.into_iter().filter(|_| has_glow)).collect();
    [named, unnamed].map(|mut marks: Vec<Mark>| {
        marks.retain(|mark| {
            let direction = view.projection.ray(mark.point_pt).as_dvec3();
            !skyline.hides(observer, direction) && !mark.is_hidden_in(&drawn.list)
        });
        marks
    })
}

/// None unless it is on the screen and fits there. One whose magnitude is unknown has the least weight.
fn deep_sky_mark(object: &DeepSkyObject, view: &View, limit: f32) -> Option<Mark> {
    let (from_sol, position) =
        (object.apparent_magnitude().unwrap_or(99.0), view.relative(object.centre_ly));
    let (point_pt, size_pt) = (view.projection.project(position)?, view.projection.size_pt());
    let away_ly = f64::from(position.length());
    let magnitude = from_sol + 5.0 * (away_ly / object.centre_ly.distance(SOL_LY)).log10() as f32;
    let radius_pt = view.size_pt(object.diameter_ly() / 2.0, away_ly);
    (point_pt.min(size_pt - point_pt).min_element() > 0.0 && radius_pt < size_pt.max_element())
        .then(|| Mark {
            subject: Subject::DeepSky(object.id),
            point_pt,
            radius_pt: radius_pt.min(LARGEST_DEEP_SKY_PT),
            halo_pt: 0.0,
            weight: limit - magnitude,
            opacity: 1.0,
            is_selected: false,
        })
}
