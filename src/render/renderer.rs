//! Runs a frame: every primitive prepares, the stream is uploaded, and the phases are drawn in order.

use encase::ShaderType;
use glam::{Mat4, Vec2};
use wgpu::TextureUsages;

use super::backdrop::{Backdrop, BackdropTexture};
use super::gpu::{Attachments, Cache, Encoder, Setup, Stream, Timers, Uniform};
use super::primitive::{AnySlot, Frame};
use super::primitives::ui::UiTextures;
use super::{
    Capture, DrawList, Gpu, Phase, PhaseTimes, RenderError, Tile, Typesetter, draw_list, warm_up,
};

/// Enough for a whole map 768 texels wide, with its mip levels.
const UPLOAD_BYTES_PER_FRAME: usize = 1_600_000;

/// `Frame` in `shaders/lib/frame.wesl`.
#[derive(ShaderType)]
struct FrameUniform {
    view_projection: Mat4,
    size_px: Vec2,
    px_per_point: f32,
    paper: f32,
    tile_scale: Vec2,
    tile_centre: Vec2,
}

struct DepthBuffer(wgpu::TextureView);
struct OffscreenTarget(wgpu::TextureView);

pub struct Renderer {
    gpu: Gpu,
    format: wgpu::TextureFormat,
    slots: Vec<Box<dyn AnySlot>>,
    stream: Stream,
    cache: Cache,
    backdrop: Backdrop,
    ui_textures: UiTextures,
    timers: Option<Timers>,
    is_catching_up: bool,
}

impl Renderer {
    /// For targets of this format, which must not be an sRGB one.
    pub fn new(gpu: Gpu, format: wgpu::TextureFormat) -> Self {
        assert!(!format.is_srgb(), "the shaders write encoded colours");
        let stream = Stream::new(&gpu);
        let setup = Setup { gpu: &gpu, stream: &stream, format, phase: Phase::Foreground };
        Self {
            backdrop: Backdrop::new(&setup),
            slots: draw_list::slots(),
            cache: Cache::default(),
            ui_textures: UiTextures::default(),
            timers: None,
            is_catching_up: false,
            stream,
            format,
            gpu,
        }
    }

    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    pub fn format(&self) -> wgpu::TextureFormat {
        self.format
    }

    /// Draws to a target of the list's size, and takes the list's changes to egui's textures.
    pub fn draw(
        &mut self,
        list: &mut DrawList,
        typesetter: &mut Typesetter,
        target: &wgpu::TextureView,
    ) -> Result<(), RenderError> {
        self.take_texture_changes(list);
        self.draw_tile(
            list,
            Tile::whole(&list.projection),
            typesetter,
            target,
            UPLOAD_BYTES_PER_FRAME,
        )
    }

    /// Draws a tile offscreen, with every texture uploaded in full, and starts to read it back.
    pub fn capture(
        &mut self,
        list: &mut DrawList,
        tile: Tile,
        typesetter: &mut Typesetter,
    ) -> Result<Capture, RenderError> {
        self.take_texture_changes(list);
        let target = self.offscreen_target(tile);
        self.draw_tile(list, tile, typesetter, &target, usize::MAX)?;
        Ok(Capture::start(&self.gpu, target.texture()))
    }

    /// Whether drawing the same list again would show more, because a large map is still being uploaded.
    pub fn is_catching_up(&self) -> bool {
        self.is_catching_up
    }

    /// Compiles ahead of time what would otherwise stall a frame of the map. The near phase is left
    /// until it is needed, since its shaders are the slowest to compile.
    pub fn warm_up(&mut self) -> Result<(), RenderError> {
        let Self { gpu, stream, format, slots, .. } = self;
        for slot in slots.iter_mut().filter(|slot| slot.phase() != Phase::Near) {
            slot.build(&Setup { gpu, stream, format: *format, phase: slot.phase() });
        }
        let mut typesetter = Typesetter::default();
        warm_up::lists().try_for_each(|mut list| {
            let target = self.offscreen_target(Tile::whole(&list.projection));
            self.draw(&mut list, &mut typesetter, &target)
        })
    }

    /// Turns the GPU timers on or off, and says whether they are on: a device may have none. While
    /// they are on, phases that could share a pass each get their own.
    pub fn set_timing(&mut self, is_on: bool) -> bool {
        self.timers = is_on.then(|| Timers::new(&self.gpu)).flatten();
        self.timers.is_some()
    }

    /// The GPU's times for the newest frame that it has finished since the last call. It never waits.
    pub fn phase_times(&mut self) -> Result<Option<PhaseTimes>, RenderError> {
        self.timers.as_mut().map_or(Ok(None), |timers| timers.poll(&self.gpu))
    }

    /// All that a renderer on a new device needs from this one. egui sends each texture only once,
    /// whereas a list refers to everything else that it draws.
    pub fn ui_textures(&mut self) -> &mut UiTextures {
        &mut self.ui_textures
    }

    /// This comes before any call to the GPU, since egui will not send them again if one fails.
    fn take_texture_changes(&mut self, list: &mut DrawList) {
        self.ui_textures.apply(std::mem::take(&mut list.ui.textures));
    }

    fn offscreen_target(&mut self, Tile { size_px, .. }: Tile) -> wgpu::TextureView {
        let usage = TextureUsages::COPY_SRC;
        let make =
            || OffscreenTarget(self.gpu.render_target("offscreen", size_px, self.format, usage));
        self.cache.sized(size_px, make).0.clone()
    }

    fn draw_tile(
        &mut self,
        list: &DrawList,
        tile: Tile,
        typesetter: &mut Typesetter,
        target: &wgpu::TextureView,
        upload_budget_bytes: usize,
    ) -> Result<(), RenderError> {
        let backdrop = (Backdrop::suits(list) && !self.is_catching_up)
            .then(|| self.backdrop.texture(&self.gpu, &mut self.cache, list, tile));
        let draws_scenery = backdrop.as_ref().is_none_or(|backdrop| backdrop.is_stale);

        typesetter.trim();
        self.stream.begin(&frame_uniform(list, tile));
        let mut frame = Frame {
            gpu: &self.gpu,
            projection: &list.projection,
            tile,
            is_on_paper: list.is_on_paper,
            stream: &mut self.stream,
            cache: &mut self.cache,
            typesetter,
            ui_textures: &mut self.ui_textures,
            upload_budget_bytes,
            is_catching_up: false,
        };
        for slot in &mut self.slots {
            if draws_scenery || !slot.phase().is_scenery() {
                slot.prepare(list, self.format, &mut frame)?;
            } else {
                slot.drop_batch();
            }
        }
        self.is_catching_up = frame.is_catching_up;

        self.encode(tile, target, backdrop.as_ref(), draws_scenery);
        // Scenery that only the backdrop showed has not asked for its resources, but will again.
        if draws_scenery {
            self.backdrop.remember(backdrop.map(|_| (tile, list.scenery())));
            self.cache.evict();
        }
        Ok(())
    }

    fn encode(
        &mut self,
        tile: Tile,
        target: &wgpu::TextureView,
        backdrop: Option<&BackdropTexture>,
        draws_scenery: bool,
    ) {
        let Self { gpu, slots, stream, cache, timers, .. } = self;
        let slots_of = |phase: Phase| {
            slots.iter().filter(move |slot| slot.phase() == phase && slot.has_batch())
        };
        // A phase that starts a target runs even if it is empty, to clear it.
        let starts_target = |phase: Phase| match phase {
            Phase::Far => draws_scenery,
            Phase::Foreground => backdrop.is_some(),
            _ => false,
        };
        let is_timing = timers.is_some();
        let share_a_pass = |first: &Phase, second: &Phase| {
            !(is_timing || first.has_depth() || second.has_depth() || starts_target(*second))
        };
        let mut phases = Phase::ON_TARGET.to_vec();
        phases.retain(|&phase| starts_target(phase) || slots_of(phase).next().is_some());

        let mut encoder = Encoder::new(gpu, stream, timers.as_mut());
        slots.iter().for_each(|slot| slot.prepass(&mut encoder));
        for phases in phases.chunk_by(share_a_pass) {
            let first = phases[0];
            let attachments = Attachments {
                colour: backdrop.filter(|_| first.is_scenery()).map_or(target, |kept| &kept.view),
                clears: starts_target(first),
                depth: first.has_depth().then(|| depth_buffer(gpu, cache, tile)),
            };
            let mut pass = encoder.render_pass(first, attachments);
            if let Some(texture) = backdrop.filter(|_| !first.is_scenery()) {
                self.backdrop.draw(texture, &mut pass);
            }
            for slot in phases.iter().flat_map(|&phase| slots_of(phase)) {
                pass.set_uniform(Uniform::default());
                pass.set_scissor(tile.whole_scissor());
                slot.draw(&mut pass);
            }
        }
        encoder.submit(gpu);
    }
}

fn frame_uniform(list: &DrawList, tile: Tile) -> FrameUniform {
    let (tile_scale, tile_centre) = tile.in_clip_space();
    FrameUniform {
        view_projection: tile.crop() * list.projection.view_projection(),
        size_px: tile.size_px.as_vec2(),
        px_per_point: list.projection.px_per_point,
        paper: list.is_on_paper.into(),
        tile_scale,
        tile_centre,
    }
}

fn depth_buffer<'a>(gpu: &Gpu, cache: &'a mut Cache, tile: Tile) -> &'a wgpu::TextureView {
    let (format, usage) = (Phase::DEPTH_FORMAT, TextureUsages::empty());
    let make = || DepthBuffer(gpu.render_target("depth", tile.size_px, format, usage));
    &cache.sized(tile.size_px, make).0
}
