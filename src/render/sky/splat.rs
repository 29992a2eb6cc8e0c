//! Turns a plan's batches into dispatches of `shaders/far_stars.wesl`, a slice at a time.

use std::collections::VecDeque;
use std::sync::Arc;

use bytemuck::NoUninit;
use encase::ShaderType;
use glam::{IVec2, Vec2, Vec3, Vec3Swizzles, Vec4};
use wgpu::BufferUsages;

use super::canvas::{COUNTERS, Canvas, Grid};
use super::job::Effort;
use super::passes::{Passes, volume_shader};
use super::pool::{Miss, Page, SectorPool};
use super::{
    FarStars, Generator, LIST_BLOCK, Sight, StarBatch, StarList, StarPlan, StarSource, TIERS,
};
use crate::render::gpu::Uniform;
use crate::render::primitive::Frame;
use crate::render::{Gpu, Shader, Tile};

pub const WORKGROUP_THREADS: u32 = 64;
/// The sums are in fixed point. A cell holds a million whites.
pub const STEPS_PER_WHITE: f32 = 4096.0;
/// For the widest galaxy.
const STREAMS: usize = 164;
/// Enough to skip every draw of the fullest sector.
const JUMPS: usize = 26;
const PCG_MULTIPLIER: u64 = 6_364_136_223_846_793_005;
/// A thread's run is about this many splats, so that seeding its generators costs little beside them...
const RUN_SPLATS: f32 = 32.0;
/// ...and at most this many stars, since lavapipe ends a thread after 65,535 turns of its loops.
const MOST_RUN_STARS: f32 = 2048.0;
/// In splats.
const THREAD_COST: f64 = 0.3;
const MERGED_STAR_COST: f32 = 0.04;

pub const SHADER: Shader = volume_shader!(
    "far_stars",
    COUNTERS: U32 = COUNTERS,
    DISC_TAIL: F32 = 15.0 / 16.0,
    JUMPS: U32 = JUMPS as u32,
    LIST_BLOCK: U32 = LIST_BLOCK as u32,
    MOST_MERGED_LOG2: U32 = 8,
    SLOT_BITS: U32 = 11,
    STEPS_PER_WHITE: F32 = STEPS_PER_WHITE,
    STREAMS: U32 = STREAMS as u32,
    TIERS: U32 = TIERS as u32,
    WORKGROUP_THREADS: U32 = WORKGROUP_THREADS,
);

/// `Splat` in the shader.
#[derive(Clone, Copy, ShaderType)]
struct SplatUniform {
    planes: [Vec4; 4],
    tile: Vec4,
    origin: Vec3,
    count: u32,
    eye_sector: IVec2,
    sector_side: f32,
    white_surface_density: f32,
    half_thickness: Vec2,
    contrast: Vec2,
    mean_luminosity: f32,
    bundle_log2: u32,
    yield_magnitude: f32,
    yielded: f32,
    is_of_volume: f32,
}

/// What `generate` unpacks from its `batch`.
#[repr(C)]
#[derive(Clone, Copy, NoUninit)]
struct BatchRecord {
    first_sector: u32,
    /// The thread of the dispatch that would be its first. It wraps, if an earlier slice began the batch.
    first_thread: u32,
    sectors_and_tiers: u32,
    parts_and_reach: u32,
}

#[derive(Default)]
pub struct Dispatches {
    /// Whether these are the layer's first.
    pub clears: bool,
    pub generate: Option<Dispatch>,
    pub lists: Vec<Dispatch>,
}

pub struct Dispatch {
    pub uniform: Uniform,
    pub group: wgpu::BindGroup,
    pub threads: u32,
}

struct Tables(wgpu::Buffer);
struct ListBuffer(wgpu::Buffer);

/// The stars that a layer has yet to splat.
pub struct StarQueue {
    source: Arc<dyn StarSource>,
    uniform: SplatUniform,
    is_begun: bool,
    /// These go first.
    lists: Vec<QueuedList>,
    batches: VecDeque<StarBatch>,
    /// Of the first batch.
    threads_done: u32,
}

struct QueuedList {
    list: StarList,
    uniform: SplatUniform,
    blocks: Vec<u32>,
}

impl StarQueue {
    pub fn new(far: &FarStars, plan: StarPlan, tile: Tile, sight: &Sight, grid: &Grid) -> Self {
        let (generator, eye_ly) = (far.source.generator(), sight.eye_ly);
        let luminosities = far.luminosities();
        let eye_sector = (eye_ly.xz() / generator.sector_ly).floor();
        let corner_ly = (eye_sector * generator.sector_ly).extend(0.0).xzy();
        let [first, end] = [tile.origin_px, tile.origin_px + tile.size_px]
            .map(|px| px.as_vec2() / grid.cell_px as f32 - grid.origin());
        let uniform = SplatUniform {
            planes: sight.tile.0.map(|normal| normal.extend(0.0)),
            tile: (first, end).into(),
            origin: (corner_ly - eye_ly).as_vec3(),
            count: 0,
            eye_sector: eye_sector.as_ivec2(),
            sector_side: generator.sector_ly as f32,
            white_surface_density: generator.white_stars / generator.sector_ly.powi(2) as f32,
            half_thickness: generator.half_thickness_ly,
            contrast: Vec2::new(luminosities.power, luminosities.scale_log2),
            mean_luminosity: luminosities.mean,
            bundle_log2: 0,
            yield_magnitude: far.yield_magnitude,
            yielded: far.yielded,
            is_of_volume: 1.0,
        };
        let queued = |list: &StarList, blocks| {
            let own = SplatUniform { origin: (list.origin_ly - eye_ly).as_vec3(), ..uniform };
            let apart = SplatUniform { is_of_volume: 0.0, contrast: Vec2::X, yielded: 0.0, ..own };
            let uniform = if list.are_of_volume { own } else { apart };
            QueuedList { list: list.clone(), uniform, blocks }
        };
        let swarms = far.swarms.iter().map(|swarm| queued(swarm, swarm.all_blocks()));
        let lists = swarms.chain([queued(far.source.listed(), plan.listed)]);
        Self {
            source: Arc::clone(&far.source),
            uniform,
            is_begun: false,
            lists: lists.filter(|queued| !queued.blocks.is_empty()).collect(),
            batches: plan.batches.into(),
            threads_done: 0,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.lists.is_empty() && self.batches.is_empty()
    }

    pub fn cost_left(&self) -> f64 {
        let blocks: usize = self.lists.iter().map(|queued| queued.blocks.len()).sum();
        (blocks * LIST_BLOCK) as f64 + self.batches.iter().map(cost).sum::<f64>()
    }

    /// Also returns whether a draft ran out of time for its sectors.
    pub fn advance(
        &mut self,
        mut effort: Effort,
        passes: &Passes,
        canvas: &Canvas,
        pool: &mut SectorPool,
        frame: &mut Frame<'_>,
    ) -> (Dispatches, bool) {
        let (gpu, source) = (frame.gpu, Arc::clone(&self.source));
        let mut dispatches = Dispatches {
            clears: !std::mem::replace(&mut self.is_begun, true),
            lists: self.advance_lists(&mut effort, passes, canvas, frame),
            generate: None,
        };

        if self.batches.is_empty() {
            return (dispatches, false);
        }

        let sectors = pool.begin(gpu, &source, effort.pool_sectors);
        // As many as the driver runs in step.
        let bundle_log2 = if gpu.is_software() { 3 } else { 5 };
        let (mut records, mut bundles, mut lacks_sectors) = (Vec::new(), Vec::new(), false);
        while let Some(batch) = self.batches.front().filter(|_| effort.splats > 0.0) {
            let page = match pool.page(&*source, batch, effort.is_draft.into(), &mut effort.sectors)
            {
                Ok(page) => page,
                Err(miss) if effort.is_draft => {
                    lacks_sectors |= matches!(miss, Miss::OutOfTime);
                    self.batches.pop_front();
                    continue;
                }
                Err(_) => break,
            };
            let first_thread =
                ((bundles.len() as u32) << bundle_log2).wrapping_sub(self.threads_done);
            let (record, threads) = BatchRecord::new(batch, &page, first_thread);
            let thread_cost = THREAD_COST + cost(batch) / f64::from(threads.max(1));
            let affordable = (effort.splats / thread_cost).ceil() as u32;
            let count = (threads - self.threads_done).min(affordable).div_ceil(1 << bundle_log2);
            bundles.extend(std::iter::repeat_n(records.len() as u32, count as usize));
            records.push(record);
            effort.splats -= f64::from(count << bundle_log2) * thread_cost;
            self.threads_done += count << bundle_log2;
            if self.threads_done >= threads {
                self.threads_done = 0;
                self.batches.pop_front();
            }
        }
        pool.upload(gpu);

        if !bundles.is_empty() {
            let upload = || Tables(upload_tables(gpu, source.generator()));
            let tables = frame.cache.resident(&source.listed().stars, upload).0.clone();
            let records = gpu.static_buffer(&records, BufferUsages::STORAGE);
            let count = (bundles.len() as u32) << bundle_log2;
            let bundles = gpu.static_buffer(&bundles, BufferUsages::STORAGE);
            dispatches.generate = Some(Dispatch {
                uniform: frame.stream.uniform(&SplatUniform { count, bundle_log2, ..self.uniform }),
                group: passes.splat_group(canvas, &[&tables, &sectors, &records, &bundles], gpu),
                threads: count,
            });
        }
        (dispatches, lacks_sectors)
    }

    fn advance_lists(
        &mut self,
        effort: &mut Effort,
        passes: &Passes,
        canvas: &Canvas,
        frame: &mut Frame<'_>,
    ) -> Vec<Dispatch> {
        let (gpu, mut dispatches) = (frame.gpu, Vec::new());
        while let Some(queued) = self.lists.last_mut().filter(|_| effort.splats > 0.0) {
            let QueuedList { list, uniform, blocks } = queued;
            let affordable = (effort.splats / LIST_BLOCK as f64).ceil() as usize;
            let taken = blocks.split_off(blocks.len().saturating_sub(affordable));
            let count = (taken.len() * LIST_BLOCK) as u32;
            effort.splats -= f64::from(count);

            let upload =
                || ListBuffer(gpu.static_buffer(&list.stars.take(), BufferUsages::STORAGE));
            let stars = &frame.cache.resident(&list.stars, upload).0;
            let taken = gpu.static_buffer(&taken, BufferUsages::STORAGE);
            dispatches.push(Dispatch {
                group: passes.splat_group(canvas, &[stars, &taken], gpu),
                uniform: frame.stream.uniform(&SplatUniform { count, ..*uniform }),
                threads: count,
            });
            self.lists.pop_if(|queued| queued.blocks.is_empty());
        }
        dispatches
    }
}

fn cost(batch: &StarBatch) -> f64 {
    (batch.stars * (batch.merging.recip() + MERGED_STAR_COST)).into()
}

impl BatchRecord {
    /// With how many threads the batch takes: one for each part of each sector.
    fn new(batch: &StarBatch, page: &Page, first_thread: u32) -> (Self, u32) {
        let sectors = page.sectors_before[batch.tiers.end as usize];
        let run = (RUN_SPLATS * batch.merging).min(MOST_RUN_STARS);
        let parts =
            ((page.most_stars as f32 * batch.sector_share / run).ceil() as u32).clamp(1, 0xffff);
        let reach = (((batch.reach_ly.log2() + 16.0) * 1024.0).ceil() as u32).min(0xffff);
        let record = Self {
            first_sector: page.start as u32,
            first_thread,
            sectors_and_tiers: sectors << 10 | batch.tiers.start << 5 | batch.tiers.end,
            parts_and_reach: parts << 16 | reach,
        };
        (record, sectors * parts)
    }
}

/// `Tables` in the shader.
fn upload_tables(gpu: &Gpu, generator: &Generator) -> wgpu::Buffer {
    // Twice as many steps square the state's factor, and apply the map to the increment's.
    let doubled = |&[state, increment]: &[u64; 2]| {
        Some([state.wrapping_mul(state), increment.wrapping_mul(state.wrapping_add(1))])
    };
    let mut pairs = generator.streams.clone();
    pairs.resize(STREAMS, [0; 2]);
    pairs.extend(std::iter::successors(Some([PCG_MULTIPLIER, 1]), doubled).take(JUMPS));
    let bytes: [&[u8]; 2] = [bytemuck::cast_slice(&pairs), bytemuck::cast_slice(&generator.slots)];
    gpu.static_buffer(&bytes.concat(), BufferUsages::STORAGE)
}
