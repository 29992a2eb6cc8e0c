//! Look-ups and frames with a very large atlas, against the same with none.

use std::hint::black_box;

use anyhow::Result;
use glam::DVec3;
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use super::frames::Stage;
use super::{Row, Trial, Unit};
use crate::galaxy::Galaxy;
use crate::logbook::{Log, OpenGalaxy};

const STARS: usize = 100_000;
const LOOKUPS: usize = 2000;
/// Round home, so that the opening view is full of them.
const REACH_LY: DVec3 = DVec3::new(300.0, 100.0, 300.0);

fn crowded_log(open: &OpenGalaxy) -> Result<Log> {
    let (galaxy, mut log, mut random) = (&open.galaxy, Log::default(), Pcg32::new(1, 1));
    let home_ly = galaxy.sector(open.default_home())?.centre_ly();
    let [width_ly, depth_ly] = galaxy.extent_ly();
    let corners_ly = [-REACH_LY.y * DVec3::Y, DVec3::new(width_ly, REACH_LY.y, depth_ly)];
    for number in 0..STARS {
        let offset = DVec3::from([(); 3].map(|()| f64::from(random.next_u32())))
            / f64::from(u32::MAX / 2)
            - 1.0;
        let position_ly = (home_ly + offset * REACH_LY).clamp(corners_ly[0], corners_ly[1]);
        log.atlas.add_star(galaxy, &format!("Outpost {number}"), position_ly, None)?;
    }
    Ok(log)
}

/// Of the generated stars at home, and of as many of the atlas's, whichever is slower.
pub fn lookup(Trial { open, .. }: &Trial) -> Result<Row> {
    let (bare, crowded) = (&open.galaxy, open.galaxy.with_atlas(crowded_log(open)?.atlas));
    crowded.index_atlas();
    let stars = bare.sector(open.default_home())?.stars().filter(|star| !star.is_real());
    let generated: Vec<_> = stars.take(LOOKUPS).map(|it| bare.name(&it).to_string()).collect();
    let own: Vec<_> =
        (0..generated.len()).map(|at| format!("Outpost {}", at * (STARS / LOOKUPS))).collect();
    let look_up = |galaxy: &Galaxy, names: &[String]| {
        Ok(names.iter().try_for_each(|name| galaxy.find_star(name).map(|it| _ = black_box(it)))?)
    };
    let measure = |names| {
        let unit = Unit { name: "µs/name", per_second: 1e6 / generated.len() as f64 };
        Row::measure(unit, || look_up(&crowded, names), || look_up(bare, &generated))
    };
    let (first, second) = (measure(&generated)?, measure(&own)?);
    Ok(if first.ratio > second.ratio { first } else { second })
}

/// The opening view, turning and sliding.
pub fn frame(trial: &Trial) -> Result<Row> {
    let stage = || Stage::new(&trial.open.source, trial);
    let (mut crowded, mut bare) = (stage()?, stage()?);
    crowded.screen.state.set_log(crowded_log(&trial.open)?);
    crowded.settle()?;
    bare.settle()?;
    Row::measure(Unit::MS, || crowded.roam(), || bare.roam())
}
