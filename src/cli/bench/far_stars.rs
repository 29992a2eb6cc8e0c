//! The row that measures far stars: made and splatted, against the same stars splatted from a buffer.

use std::cell::RefCell;
use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result};
use glam::DVec3;

use super::test_bed::TestBed;
use super::{Row, Trial, Unit};
use crate::app;
use crate::render::{
    DrawList, Generator, Luminosities, SectorRecord, Sight, SkyDetail, StarBudget, StarList,
    StarPlan, StarSource, Typesetter,
};
use crate::state::{MapAction, State};
use crate::ui::{PanelSet, Screen};
use crate::universe::{FarField, World};

/// On a software driver, and on a GPU. About half of a budget is spent on stars too faint to draw
/// there, so these give over 10 and 100 million.
const BUDGETS: [u64; 2] = [22_000_000, 220_000_000];
/// What fits the largest buffer that every device can bind.
const MOST_STORED: usize = 5_000_000;
/// Stars that are stored together, so that a sample is as coherent as the whole.
const BLOCK_STARS: usize = 4096;
/// So that the glow's march costs nothing.
const GLOW_CELL_PT: f32 = 64.0;

/// The stars that the shader would make, made by the CPU and kept in a buffer.
pub struct StoredStars {
    field: Arc<FarField>,
    /// Made for the first plan that is asked for.
    /// If they are too many, it is an even sample of them, with how many times to draw it.
    list: OnceLock<(StarList, usize)>,
}

impl StoredStars {
    pub fn of(field: &Arc<FarField>) -> Arc<Self> {
        Arc::new(Self { field: Arc::clone(field), list: Default::default() })
    }
}

impl StarSource for StoredStars {
    fn generator(&self) -> &Generator {
        self.field.generator()
    }

    fn listed(&self) -> &StarList {
        &self.list.get().expect("a layer is planned before it is drawn").0
    }

    fn plan(&self, sight: &Sight, luminosities: &Luminosities, budget: StarBudget) -> StarPlan {
        let plan = self.field.plan(sight, luminosities, budget);
        let (list, _) = self.list.get_or_init(|| {
            let all = self.field.stars_of(&plan, sight.eye_ly);
            let repeats = all.len().div_ceil(MOST_STORED).max(1);
            let sample: Vec<_> =
                all.chunks(BLOCK_STARS).step_by(repeats).flatten().copied().collect();
            let origin_ly = self.field.listed().origin_ly;
            (StarList::new(origin_ly, sample.clone(), move || sample.clone()), repeats)
        });
        StarPlan { listed: list.all_blocks(), batches: Vec::new(), ..plan }
    }

    fn sectors(&self, _: u32, _: u32) -> Vec<(u32, SectorRecord)> {
        Vec::new()
    }
}

/// The whole galaxy, as a moving window draws it. Both sides weigh, dim and splat each star alike.
pub fn far_stars(trial: &Trial) -> Result<Row> {
    let world =
        Arc::new(World::new(trial.open.source.clone().open(&crate::logbook::Logbook::of_user())?)?);
    let mut state = State::new(Arc::clone(&world), app::host(), world.default_home);
    state.apply(MapAction::ShowGalaxy);
    state.map.finish_glide();
    let view = pollster::block_on(Screen::new(state, PanelSet::None).still(trial.size_px, 1.0));

    let side = |source: Arc<dyn StarSource>| {
        let (mut bed, mut list) = (TestBed::new(trial.size_px)?, DrawList::new(view.projection));
        let usual = BUDGETS[usize::from(!bed.renderer().gpu().is_software())];
        let budget =
            StarBudget { most_stars: trial.star_budget.unwrap_or(usual), least_whites: 0.0 };
        let sky = list.sky.insert(view.sky.clone().context("there is no sky")?);
        sky.details = vec![SkyDetail {
            glow_cell_pt: GLOW_CELL_PT,
            star_cell_pt: 1.0,
            step_growth: 2.0,
            budget,
        }];
        sky.stars.as_mut().context("this galaxy is too small to have far stars")?.source = source;
        let mut side = Side { bed, list, step_ly: DVec3::Y };
        while side.frame()? {}
        anyhow::Ok(RefCell::new(side))
    };
    let store = StoredStars::of(&world.far_field());
    let (made, mut stored) = (side(world.far_field())?, side(store.clone())?);
    let (sample, repeats) = store.list.get().context("this driver has no compute shaders")?;
    for far in stored.get_mut().list.sky.iter_mut().flat_map(|sky| &mut sky.stars) {
        far.swarms = vec![sample.clone(); repeats - 1];
    }
    let frame = |side: &RefCell<Side>| side.borrow_mut().frame().map(drop);
    let row = Row::measure(Unit::MS, || frame(&made), || frame(&stored))?;
    Ok(Row { stars: Some(made.into_inner().bed.renderer().count_stars()?), ..row })
}

struct Side {
    bed: TestBed,
    list: DrawList,
    /// The eye goes back and forth, so that no layer is kept.
    step_ly: DVec3,
}

impl Side {
    /// Returns whether any sector was still to come.
    fn frame(&mut self) -> Result<bool> {
        self.list.sky.iter_mut().for_each(|sky| sky.eye_ly += self.step_ly);
        self.step_ly = -self.step_ly;
        self.bed.draw(&mut self.list, &mut Typesetter::default())?;
        self.bed.wait()?;
        Ok(self.bed.renderer().is_catching_up())
    }
}
