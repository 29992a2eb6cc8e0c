//! The sky layer: the galaxy's glow, its nebulae and its far stars, in one texture behind everything else.
//!
//! To march a volume for every pixel and splat every star that would show takes seconds without a GPU.
//! So a moving view gets a draft, made in one frame. Once the view rests, finer layers are made a slice
//! a frame, and each replaces the last when it is whole. A poster runs the same slices.

mod canvas;
mod dark_clouds;
mod data;
mod job;
mod nebulae;
mod panorama;
mod passes;
mod pool;
mod splat;
mod stars;
mod uniform;
mod volume;

pub use self::canvas::{Layer, StarCount};
pub use self::dark_clouds::{DarkCloud, DarkClouds};
pub use self::data::{Sky, SkyDetail};
use self::job::{Effort, Job, Request};
pub use self::nebulae::{ARM_WINDING, DISC_SCALE_LENGTH, Nebula, NebulaForm, NebulaLook, Nebulae};
use self::panorama::Panorama;
pub use self::panorama::WholeSky;
use self::passes::{Passes, Step};
use self::pool::SectorPool;
pub use self::stars::{
    FarStars, Frustum, Generator, LIST_BLOCK, ListedStar, Luminosities, SectorRecord, Sight, Slot,
    StarBatch, StarBudget, StarList, StarPlan, StarSource, TIER_FADE, TIERS,
};
pub use self::volume::{GalaxyVolume, MAX_DUST, MAX_THIN_LIGHT, NoiseVolume};
use super::gpu::{Encoder, Setup};
use super::primitive::Frame;
use super::{DrawList, Shader, Tile};

/// A view that moves less than this between frames is at rest.
const STILL_PX: f32 = 0.005;
/// A finished layer is made again once the view has crept this far, as it does on a turning world...
const REFRESH_PX: f32 = 0.3;
/// ...and is shown until it has crept this far.
const STALE_PX: f32 = 1.5;

pub fn shaders() -> [Shader; 4] {
    [passes::GLOW, nebulae::SHADER, splat::SHADER, passes::RESOLVE]
}

/// How far a frame may go beyond the draft.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Refinement {
    None,
    /// Through each detail in turn, at about a draft's cost a frame.
    Gradual(LastDetail),
    /// Straight to the last detail, in slices as long as a driver's watchdog is sure to allow.
    Final,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LastDetail {
    Made,
    /// Until a later frame.
    PutOff,
    LeftOut,
}

pub struct SkyRenderer {
    passes: Passes,
    last: Option<Request>,
    shown: Option<Job>,
    coming: Option<Job>,
    /// A finer layer streams through many sectors, so it must not share the draft's pool.
    draft_pool: SectorPool,
    finer_pool: SectorPool,
    /// Only while a black hole bends the sky.
    panorama: Option<Panorama>,
    /// This frame's.
    steps: Vec<Step>,
    has_kept_layer: bool,
    /// Whether the last frame finished a layer, whose canvas the GPU may still hold.
    has_just_refined: bool,
    /// Whether the layer that is shown lacks only a last detail that is left out.
    has_stopped_short: bool,
}

impl SkyRenderer {
    pub fn new(setup: &Setup<'_>) -> Self {
        Self {
            passes: Passes::new(setup),
            last: None,
            shown: None,
            coming: None,
            draft_pool: SectorPool::default(),
            finer_pool: SectorPool::default(),
            panorama: None,
            steps: Vec::new(),
            has_kept_layer: false,
            has_just_refined: false,
            has_stopped_short: false,
        }
    }

    pub fn precompile(&self, setup: &Setup<'_>) {
        self.passes.star_pipelines(setup);
    }

    /// Decides this frame's work, and returns whether the view has moved.
    pub fn prepare(
        &mut self,
        list: &DrawList,
        refinement: Refinement,
        frame: &mut Frame<'_>,
    ) -> bool {
        self.steps.clear();
        (self.has_kept_layer, self.has_stopped_short) = (false, false);
        let Some(sky) = &list.sky else {
            (self.last, self.shown, self.coming, self.panorama) = (None, None, None, None);
            return false;
        };
        if sky.details[0].budget.most_stars == 0 {
            self.draft_pool = SectorPool::default();
        }
        let mut request = Request::new(sky, frame);
        self.panorama.take_if(|panorama| list.black_hole.is_none() || !panorama.shows(sky));
        if list.black_hole.is_some() {
            // Any tile may show any part of the picture's sky, so they all share one layer.
            request.tile = Tile::whole(frame.projection);
            let slice = matches!(refinement, Refinement::Gradual(_))
                .then(|| Effort::for_slice(&request, list.is_resting, frame.gpu));
            let panorama =
                self.panorama.get_or_insert_with(|| Panorama::new(sky, &self.passes, frame.gpu));
            panorama.advance(slice, &self.passes, frame, &mut self.steps);
        }
        let has_moved = self.last.as_ref().is_none_or(|last| last.drift_px(&request) > STILL_PX);
        self.coming.take_if(|job| job.request.drift_px(&request) > STALE_PX);
        let stale = self.shown.take_if(|job| {
            let allowed_px = if job.stage == 0 { STILL_PX } else { STALE_PX };
            job.request.drift_px(&request) > allowed_px
        });
        self.has_kept_layer = self.shown.is_some();
        if refinement == Refinement::Final {
            self.shown.take_if(|job| sky.details.last() != Some(job.detail()));
            self.refine(&request, usize::MAX, Effort::for_poster(frame.gpu), frame);
        } else if self.shown.is_none() {
            let mut draft = Job::new(request.clone(), 0, stale, &self.passes, frame.gpu);
            let effort = Effort::for_draft(&request, frame.gpu);
            draft.advance(effort, &self.passes, &mut self.draft_pool, frame, &mut self.steps);
            self.shown = Some(draft);
        } else if let Refinement::Gradual(last_detail) = refinement
            && !has_moved
        {
            let next = self.shown.as_ref().map_or(0, |job| job.stage + 1);
            // A frame's pause lets one canvas go before the next is made.
            let pauses = std::mem::take(&mut self.has_just_refined);
            if last_detail != LastDetail::Made && next + 1 >= sky.details.len() {
                (self.coming, self.finer_pool) = (None, SectorPool::default());
                self.has_stopped_short = last_detail == LastDetail::LeftOut;
            } else if !pauses {
                let effort = Effort::for_slice(&request, list.is_resting, frame.gpu);
                self.refine(&request, next, effort, frame);
            }
        }
        self.last = Some(request);
        has_moved
    }

    fn refine(&mut self, request: &Request, stage: usize, effort: Effort, frame: &mut Frame<'_>) {
        let is_current = |job: &Job| job.request.drift_px(request) < REFRESH_PX && job.is_final();
        if self.shown.as_ref().is_some_and(is_current) {
            return;
        }
        let stage = stage.min(request.sky.details.len() - 1);
        self.coming.take_if(|job| job.stage < stage);
        let start = || Job::new(request.clone(), stage, None, &self.passes, frame.gpu);
        let job = self.coming.get_or_insert_with(start);
        job.advance(effort, &self.passes, &mut self.finer_pool, frame, &mut self.steps);
        if job.is_done() {
            self.shown = self.coming.take().map(Job::finish);
            self.finer_pool = SectorPool::default();
            self.has_just_refined = true;
        }
    }

    pub fn encode(&self, encoder: &mut Encoder<'_>) {
        self.steps.iter().for_each(|step| self.passes.encode(step, encoder));
    }

    pub fn layer(&self) -> Option<&Layer> {
        self.shown.as_ref().map(|job| &job.layer)
    }

    /// None unless the list has a black hole.
    pub fn whole_sky(&self) -> Option<WholeSky> {
        Some(self.panorama.as_ref()?.round(self.layer()?, self.last.as_ref()?))
    }

    /// Whether the layer that is shown has the last detail that it will get.
    pub fn is_final(&self) -> bool {
        self.last.is_none()
            || self.has_stopped_short
            || self.shown.as_ref().is_some_and(Job::is_final)
    }

    /// Whether the layer that is shown is the first of several.
    pub fn is_draft(&self) -> bool {
        self.shown.as_ref().is_some_and(|job| job.stage == 0 && !job.is_final())
    }

    pub fn has_kept_layer(&self) -> bool {
        self.has_kept_layer
    }

    /// Whether another frame of the same view would do more.
    pub fn is_busy(&self) -> bool {
        !self.is_final()
            || self.coming.is_some()
            || self.panorama.as_ref().is_some_and(|panorama| !panorama.is_done())
    }

    /// The share of the finer layer in hand that is done.
    pub fn progress(&self) -> Option<f64> {
        self.coming.as_ref().map(Job::progress)
    }
}
