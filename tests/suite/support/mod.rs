//! What several tests need.

#[cfg(target_os = "linux")]
pub mod desktop;
#[cfg(target_os = "linux")]
pub mod faulty_drivers;
pub mod program;
pub mod snapshot;

use std::sync::{Arc, LazyLock};

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;
use tauceti::app;
use tauceti::galaxy::{DensityMap, Galaxy, SectorId, Settings, Star, milky_way};
use tauceti::logbook::{GalaxySource, Logbook};
use tauceti::state::State;
use tauceti::universe::World;

pub static MILKY_WAY: LazyLock<Galaxy> =
    LazyLock::new(|| milky_way::galaxy(&Settings::default()).unwrap());

pub static WORLD: LazyLock<Arc<World>> = LazyLock::new(|| {
    Arc::new(World::new(GalaxySource::default().open(&Logbook::default()).unwrap()).unwrap())
});

pub fn state_at(sector: SectorId) -> State {
    State::new(Arc::clone(&WORLD), app::host(), sector)
}

pub const CORE: SectorId = SectorId { x: 1360, y: 1360 };
pub const RIM: SectorId = SectorId { x: 300, y: 1500 };
pub const SPIRAL_PICTURE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/milky_way.jpg");

pub const PICTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/pictures");

pub struct Dice(Pcg32);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Pcg32::new(seed, 54))
    }

    pub fn below(&mut self, limit: usize) -> usize {
        (self.0.next_u64() % limit as u64) as usize
    }

    pub fn unit(&mut self) -> f64 {
        f64::from(self.0.next_u32()) / f64::from(u32::MAX)
    }
}

/// Stars drawn evenly from all of a galaxy's, so most are faint and in crowded sectors.
pub fn random_stars(galaxy: &Galaxy, count: usize, seed: u64) -> Vec<Star> {
    let mut total = 0.0;
    let running: Vec<f64> = galaxy
        .sector_ids()
        .map(|id| {
            total += galaxy.mean_stars(id);
            total
        })
        .collect();
    let mut dice = Dice::new(seed);
    let columns = galaxy.size()[0];
    let draw = || {
        let wanted = dice.unit() * total;
        let index = running.partition_point(|&sum| sum < wanted) as u32;
        let sector = galaxy.sector(SectorId { x: index % columns, y: index / columns }).unwrap();
        sector.star(dice.below(sector.invented_count().max(1) as usize) as u32)
    };
    std::iter::repeat_with(draw).flatten().take(count).collect()
}

pub fn galaxy_of(size: [u32; 2], density: impl Fn(u32, u32) -> u32, settings: Settings) -> Galaxy {
    let cells = (0..size[0] * size[1]).map(|cell| density(cell % size[0], cell / size[0]));
    Galaxy::new(DensityMap::new(size[0], size[1], cells.collect()).unwrap(), &settings).unwrap()
}

#[track_caller]
pub fn assert_within(value: f64, expected: f64, share: f64) {
    assert!((value / expected - 1.0).abs() <= share, "{value} is not within {share} of {expected}");
}
