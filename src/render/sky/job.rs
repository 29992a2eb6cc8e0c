//! One sky layer in the making: the glow's rows, then the stars' batches, and then the resolve.

use super::canvas::{Canvas, Grid, Layer, STAR_MARGIN};
use super::nebulae::Proxies;
use super::passes::{Passes, Step, Work};
use super::pool::SectorPool;
use super::splat::StarQueue;
use super::uniform::SkyUniform;
use super::{Frustum, Sight, Sky, SkyDetail, StarPlan};
use crate::render::primitive::Frame;
use crate::render::{Gpu, Phase, Projection, Tile};

/// The nearest stars, which a step of the eye moves most, are about this far off.
const NEAREST_STAR_LY: f32 = 1.0;
/// About how many steps a ray takes, times the growth of each.
const STEPS_TIMES_GROWTH: f64 = 12.0;
/// How many steps of the march take as long as one splat.
const STEPS_PER_SPLAT: f64 = 2.0;
/// Distant clusters would cost a smaller budget more than all its other stars.
const FEWEST_STARS_WITH_SPECKS: u64 = 100_000;

/// All that a layer depends on.
#[derive(Clone)]
pub struct Request {
    pub sky: Sky,
    pub projection: Projection,
    pub tile: Tile,
}

impl Request {
    pub fn new(sky: &Sky, frame: &Frame<'_>) -> Self {
        Self { sky: sky.clone(), projection: *frame.projection, tile: frame.tile }
    }

    /// How far anything has moved on the screen between the two. It is infinite if they show other things.
    pub fn drift_px(&self, other: &Self) -> f32 {
        let (own, others) = (&self.projection, &other.projection);
        if !self.sky.has_contents_of(&other.sky)
            || (self.tile, own.half_extent) != (other.tile, others.half_extent)
        {
            return f32::INFINITY;
        }
        let turn = own.forward.distance(others.forward).max(own.up.distance(others.up));
        let parallax = self.sky.eye_ly.distance(other.sky.eye_ly) as f32 / NEAREST_STAR_LY;
        (turn + parallax) / own.pixel_angle()
    }

    fn sight(&self, stars: &Grid) -> Sight {
        let Self { sky, projection, tile } = self;
        let margin_px = (STAR_MARGIN * stars.cell_px) as f32;
        Sight {
            eye_ly: sky.eye_ly,
            picture: Frustum::of(projection, Tile::whole(projection), margin_px),
            tile: Frustum::of(projection, *tile, margin_px),
            cell_angle: projection.pixel_angle() * stars.cell_px as f32,
            white: sky.white / sky.volume.radiance,
        }
    }
}

/// How much one frame may do.
#[derive(Clone, Copy)]
pub struct Effort {
    /// The GPU's work, in splats.
    pub splats: f64,
    /// The CPU's, in sectors looked at.
    pub sectors: f64,
    pub pool_sectors: u64,
    /// A draft must end in its frame, and so does without the sectors that it has no time for.
    pub is_draft: bool,
}

impl Effort {
    /// The sectors take about two milliseconds.
    pub fn for_draft(request: &Request, gpu: &Gpu) -> Self {
        // 8 MB, or 128 MB, which holds the whole Milky Way.
        let is_modest = gpu.is_software() && request.sky.details[0].budget.most_stars < 1 << 19;
        let pool_sectors = if is_modest { 1 << 19 } else { 1 << 23 };
        Self { splats: f64::INFINITY, sectors: 2e5, pool_sectors, is_draft: true }
    }

    /// The draft's detail follows the machine, and so this does too. If nothing else on the screen is moving,
    /// a frame may take a few times as long.
    pub fn for_slice(request: &Request, is_resting: bool, gpu: &Gpu) -> Self {
        let draft = &request.sky.details[0];
        let [glow, _] = Grid::pair(draft, &request.projection, request.tile, gpu);
        let splats =
            f64::from(glow.size.y) * row_cost(&glow, draft) + draft.budget.most_stars as f64;
        let most = Self::for_poster(gpu);
        let frames = if is_resting { 5.0 } else { 1.0 };
        Self { splats: (frames * splats.max(6e4)).min(most.splats), sectors: frames * 3e5, ..most }
    }

    /// About a tenth of a second on a software driver, or on a laptop's GPU. Windows resets one after two.
    pub fn for_poster(gpu: &Gpu) -> Self {
        let splats = if gpu.is_software() { 2e6 } else { 2e7 };
        Self { splats, sectors: 4e6, pool_sectors: 1 << 18, is_draft: false }
    }
}

fn row_cost(glow: &Grid, detail: &SkyDetail) -> f64 {
    f64::from(glow.size.x) * STEPS_TIMES_GROWTH / f64::from(detail.step_growth) / STEPS_PER_SPLAT
}

pub struct Job {
    pub request: Request,
    /// Its place among the sky's details.
    pub stage: usize,
    pub layer: Layer,
    /// Whether a draft had to leave stars out, which a later layer will have.
    pub lacks_sectors: bool,
    /// None once it is finished, unless it is a draft, which hands its own on to the next.
    canvas: Option<Canvas>,
    uniform: SkyUniform,
    nebulae: Proxies,
    rows_done: u32,
    stars: Option<StarQueue>,
    total_cost: f64,
}

impl Job {
    pub fn new(
        request: Request,
        stage: usize,
        replaced: Option<Self>,
        passes: &Passes,
        gpu: &Gpu,
    ) -> Self {
        let detail = request.sky.details[stage];
        let grids = Grid::pair(&detail, &request.projection, request.tile, gpu);
        let sight = request.sight(&grids[1]);
        let has_budget = detail.budget.most_stars > 0;
        let is_coarse = stage + 1 < request.sky.details.len()
            && detail.budget.most_stars < FEWEST_STARS_WITH_SPECKS;
        let mut far_stars = request.sky.stars.clone();
        if is_coarse && request.sky.has_only_specks {
            far_stars.iter_mut().for_each(|far| far.swarms.clear());
        }
        let far_stars = far_stars
            .as_ref()
            .filter(|far| passes.has_stars() && (has_budget || far.has_large_swarm()));
        let plan = far_stars.filter(|_| has_budget).map_or(StarPlan::NONE, |far| {
            far.source.plan(&sight, &far.luminosities(), detail.budget)
        });
        let uniform = SkyUniform::new(&request, &detail, grids, far_stars.map(|_| plan.faintest));
        let stars = far_stars.map(|far| StarQueue::new(far, plan, request.tile, &sight, &grids[1]));
        let suits =
            |canvas: &Canvas| canvas.grids == grids && canvas.stars.is_some() == stars.is_some();
        let canvas = replaced.and_then(|job| job.canvas).filter(suits);
        let canvas = canvas.unwrap_or_else(|| Canvas::new(gpu, grids, stars.is_some()));
        let mut job = Self {
            layer: canvas.layer(),
            lacks_sectors: false,
            canvas: Some(canvas),
            nebulae: Proxies::new(&request, &grids[0]),
            rows_done: 0,
            total_cost: 0.0,
            request,
            stage,
            uniform,
            stars,
        };
        job.total_cost = job.cost_left();
        job
    }

    /// Adds the next steps, for about that much effort.
    pub fn advance(
        &mut self,
        mut effort: Effort,
        passes: &Passes,
        pool: &mut SectorPool,
        frame: &mut Frame<'_>,
        steps: &mut Vec<Step>,
    ) {
        let Some(canvas) = &self.canvas else { return };
        let (uniform, glow) = (frame.stream.uniform(&self.uniform), &canvas.grids[0]);
        let volume = passes.volume_group(&self.request.sky.volume, frame);
        let mut push = |work| {
            steps.push(Step { work, uniform, volume: volume.clone(), canvas: canvas.clone() });
        };

        let row_cost = self.row_cost(glow);
        let rows = (glow.size.y - self.rows_done).min((effort.splats / row_cost).ceil() as u32);
        if rows > 0 {
            let nebulae = passes.nebulae.prepare(&self.request.sky.nebulae, &self.nebulae, frame);
            push(Work::March(self.rows_done..self.rows_done + rows, nebulae));
            self.rows_done += rows;
            effort.splats -= f64::from(rows) * row_cost;
        }
        let Some(queue) = self.stars.as_mut().filter(|_| self.rows_done == glow.size.y) else {
            return;
        };
        let Some(pipelines) = passes.star_pipelines(&frame.setup(Phase::Stars)) else { return };
        let resolve = pipelines.resolve.clone();
        let (dispatches, lacks_sectors) = queue.advance(effort, passes, canvas, pool, frame);
        self.lacks_sectors = lacks_sectors;
        push(Work::Splat(dispatches, pipelines));
        if queue.is_empty() {
            push(Work::Resolve(passes.resolve_group(canvas, frame.gpu), resolve));
            self.stars = None;
        }
    }

    pub fn detail(&self) -> &SkyDetail {
        &self.request.sky.details[self.stage]
    }

    pub fn is_done(&self) -> bool {
        self.stars.is_none() && self.cost_left() == 0.0
    }

    /// Lets go of all but the layer.
    pub fn finish(self) -> Self {
        Self { canvas: None, ..self }
    }

    pub fn is_final(&self) -> bool {
        self.stage + 1 == self.request.sky.details.len() && !self.lacks_sectors
    }

    pub fn progress(&self) -> f64 {
        1.0 - self.cost_left() / self.total_cost
    }

    fn row_cost(&self, glow: &Grid) -> f64 {
        row_cost(glow, self.detail()) + self.nebulae.row_cost
    }

    fn cost_left(&self) -> f64 {
        let Some(Canvas { grids: [glow, _], .. }) = &self.canvas else { return 0.0 };
        f64::from(glow.size.y - self.rows_done) * self.row_cost(glow)
            + self.stars.as_ref().map_or(0.0, StarQueue::cost_left)
    }
}
