//! The galaxy behind the nearest stars, and how a camera exposes for it.

use std::sync::Arc;

use glam::FloatExt;

use super::Lod;
use crate::render::{Exposure, FarStars, Sky, SkyDetail, StarBudget, StarSource};
use crate::universe::curves::log_smoothstep;
use crate::universe::quality::Quality;
use crate::universe::world::World;
use crate::universe::{Shot, View};

/// Each is a longest exposure and a key. Among the stars, the map is exposed so that names stand out against the galaxy, even in the core.
const AMONG_STARS: [f32; 2] = [0.125, 0.003];
/// From afar, it is exposed as a photograph of it would be.
const AFAR: [f32; 2] = [8.1, 0.068];
/// Where every star has its symbol, the glow is only a backdrop to them.
const BACKDROP: [f32; 2] = [0.4, 0.006];
/// The one gives way to the other between these camera distances, in widths of the galaxy.
const AFAR_FROM: [f64; 2] = [0.0006, 0.04];

/// The power on the stars' luminosities over a part of the disc and over the whole, and what each factor
/// of ten in crowding adds to the first.
const CONTRAST_IN_DISC: f32 = 1.3;
const CONTRAST_OF_WHOLE: f32 = 1.1;
const CONTRAST_PER_DECADE: f32 = 0.21;
/// An observer's far stars have a ceiling, and so can take more.
const CONTRAST_TO_EYE: f32 = 0.3;
const STOPS_PER_DECADE: f32 = 1.0;

/// A star that would add less than this to a pixel is lost in any glow.
const FAINTEST_WHITES: f32 = 0.004;

pub fn exposure(world: &World, lod: &Lod, shot: &Shot<'_>) -> Exposure {
    let towards = |from: [f32; 2], to: [f32; 2], share: f32| {
        [0, 1].map(|index| from[index] * (to[index] / from[index]).powf(share))
    };
    let among_stars = AMONG_STARS.map(|value| value * lod.crowding.powf(-0.3));
    let afar = towards(BACKDROP, AFAR, log_smoothstep(1e4, 1e7, world.density.total()));
    let on_map = towards(among_stars, afar, afar_weight(world, shot));
    let sunlit = Exposure::default();
    // In the core the sky would otherwise be as bright as a sunlit world, and outshine it.
    let in_sky = [sunlit.longest, sunlit.key / (1.0 + 1.5 * lod.crowding.log10())];
    let [longest, key] = towards(on_map, in_sky, lod.sky_weight);
    Exposure { longest, key, stops: shot.exposure_stops }
}

fn afar_weight(world: &World, shot: &Shot<'_>) -> f32 {
    log_smoothstep(AFAR_FROM[0], AFAR_FROM[1], shot.view.focus.distance_ly / world.width_ly())
}

pub fn sky(world: &World, lod: &Lod, shot: &Shot<'_>, exposure: Exposure) -> Sky {
    // In steps, so that a slight change of the camera does not throw a finished layer away.
    let stepped = |value: f32| (value * 16.0).round() / 16.0;
    let closeness = closeness(world, &shot.view);
    let crowding_log10 = lod.crowding.log10() * lod.afar_weight.max(lod.sky_weight) * closeness;
    // True luminosities make a crowd of stars into a smooth fog, so there the brightest are given more.
    let in_disc = 1.0.lerp(CONTRAST_IN_DISC, lod.afar_weight);
    let contrast = CONTRAST_OF_WHOLE.lerp(in_disc, closeness)
        + CONTRAST_PER_DECADE * crowding_log10
        + CONTRAST_TO_EYE * lod.vision.weight;
    // The meter's reading stays on the GPU. This is about how many stops it will take off.
    let metered = STOPS_PER_DECADE * crowding_log10;
    // Far stars can be neither filtered nor recoloured.
    let has_stars = lod.glow_weight > 0.0 && shot.filter == Default::default();
    let far_field = world.far_field();
    let stars = (has_stars && far_field.is_prepared()).then(|| FarStars {
        source: far_field as Arc<dyn StarSource>,
        swarms: Vec::new(),
        contrast: stepped(4.0 * contrast) / 4.0,
        yield_magnitude: stepped(lod.sky_limit),
        yielded: stepped(lod.sky_weight),
        ceiling: stepped(lod.vision.far_star_ceiling(&shot.view).log2()).exp2(),
    });
    Sky {
        volume: Arc::clone(&world.volume),
        eye_ly: shot.view.eye.coarse_ly,
        scale_ly: shot.view.focus.distance_ly as f32,
        dust: lod.glow_weight,
        white: stepped(metered - exposure.longest.log2() - exposure.stops).exp2(),
        stars,
        nebulae: Arc::clone(&world.nebulae),
        nebula_opacity: 1.0,
        transmittance: 1.0,
        has_only_specks: false,
        details: details(world, lod, shot),
    }
}

/// How far the picture is of a part of the disc and not of the whole, from 0 to 1.
fn closeness(world: &World, view: &View) -> f32 {
    let span_ly =
        2.0 * f64::from(view.projection.half_extent.min_element()) * view.focus.distance_ly;
    log_smoothstep(0.6, 0.025, span_ly / world.width_ly())
}

/// The draft, a quick improvement on it, and the full look.
fn details(world: &World, lod: &Lod, shot: &Shot<'_>) -> Vec<SkyDetail> {
    let Quality(quality) = shot.quality;
    let budget = |most_stars: f32, least_whites| match shot.star_budget {
        Some(most_stars) => StarBudget { most_stars, least_whites: 0.0 },
        None => StarBudget { most_stars: most_stars as u64, least_whites },
    };
    let full = SkyDetail {
        glow_cell_pt: 1.0_f32.lerp(0.5, (quality / 3.0).clamp(0.0, 1.0)),
        star_cell_pt: 0.5,
        step_growth: 0.4 * (-quality.max(0.0) / 5.0).exp2(),
        budget: budget(12e6 * quality.exp2(), FAINTEST_WHITES * (-quality / 3.0).exp2()),
    };

    // From outside, a ray takes few steps. With the whole galaxy in view, many rays take none.
    let height = shot.view.eye.coarse_ly.y.abs() / world.galaxy.thickness_ly();
    let outside = log_smoothstep(0.5, 6.0, height.max(1e-9));
    let (afar, coarseness) = (afar_weight(world, shot), (-quality / 2.0).exp2());
    // Among the map's own stars, the galaxy is too faint to be missed while it moves.
    let presence = afar.max(lod.sky_weight);
    let glow_cell_pt =
        12.0.lerp(10.0.lerp(6.0, outside), presence).lerp(4.0, lod.overview_weight * outside);
    let step_growth = 1.8.lerp(1.2.lerp(3.0, outside), presence);
    // So are the far stars, there and in a system, where the bright ones are drawn by other means.
    // They come in over a range of distances, so that no frame takes much longer than the one before.
    let share = match quality {
        _ if quality > 0.0 => 1.0,
        _ if shot.quality > Quality::LEAST => ((afar - 0.3) / 0.6).clamp(0.0, 1.0).powi(3),
        _ => 0.0,
    };
    let stars = share * 2.5e4 * (2.2 * quality).exp2();
    let draft = SkyDetail {
        glow_cell_pt: (glow_cell_pt * coarseness).max(full.glow_cell_pt),
        star_cell_pt: (2.0 * coarseness.powi(2)).clamp(full.star_cell_pt, 3.0),
        step_growth: (step_growth * coarseness).clamp(full.step_growth, 3.0),
        budget: budget(stars, full.budget.least_whites),
    };
    let between = SkyDetail {
        glow_cell_pt: draft.glow_cell_pt.min(2.0),
        star_cell_pt: draft.star_cell_pt.min(1.0),
        step_growth: draft.step_growth.min(0.8),
        budget: StarBudget {
            most_stars: (stars.max(6e5) as u64).min(full.budget.most_stars),
            least_whites: FAINTEST_WHITES,
        },
    };
    vec![draft, between, full]
}
