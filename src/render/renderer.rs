//! Runs a frame: every primitive prepares, the stream is uploaded, and the phases are drawn in order.

use encase::ShaderType;
use glam::{Mat4, Vec2};
use wgpu::TextureUsages;

use super::adaptation::Adaptation;
use super::backdrop::{Backdrop, BackdropTexture};
use super::gpu::{Attachments, Cache, Encoder, Part, Pass, Setup, Stream, Timers, Uniform};
use super::post::{Development, Post};
use super::primitive::{AnySlot, Frame};
use super::primitives::ui::UiTextures;
use super::scenery::Scenery;
use super::sky::{LastDetail, Refinement, SkyRenderer};
use super::stillness::{Stage, Stillness};
use super::{
    Capture, DrawList, GalaxyVolume, Globe, Gpu, Phase, PhaseTimes, RenderError, StarCount, Tile,
    Typesetter, draw_list, warm_up,
};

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

/// How a frame is drawn: to a window, where another will follow, or once and for all.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Occasion {
    Window,
    Capture,
}

struct DepthBuffer(wgpu::TextureView);
struct OffscreenTarget(wgpu::TextureView);

pub struct Renderer {
    gpu: Gpu,
    format: wgpu::TextureFormat,
    slots: Vec<Box<dyn AnySlot>>,
    stream: Stream,
    cache: Cache,
    sky: SkyRenderer,
    post: Post,
    adaptation: Adaptation,
    stillness: Stillness,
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
            sky: SkyRenderer::new(&setup),
            post: Post::new(&setup),
            adaptation: Adaptation::default(),
            stillness: Stillness::default(),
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
        self.draw_tile(list, Tile::whole(&list.projection), typesetter, target, Occasion::Window)
    }

    /// Submits one slice of a tile's sky at its last detail, and returns the share that is then done, or
    /// none once it all is. A host waits for the GPU between calls.
    pub fn refine(
        &mut self,
        list: &DrawList,
        tile: Tile,
        typesetter: &mut Typesetter,
    ) -> Option<f64> {
        let (mut frame, sky, ..) = self.begin(list, tile, typesetter);
        sky.prepare(list, Refinement::Final, &mut frame);
        let mut encoder = Encoder::new(&self.gpu, &mut self.stream, None);
        self.sky.encode(&mut encoder);
        encoder.submit(&self.gpu);
        self.sky.progress()
    }

    /// Draws a tile offscreen, with the finest sky that there is so far, and starts to read it back.
    pub fn capture(
        &mut self,
        list: &mut DrawList,
        tile: Tile,
        typesetter: &mut Typesetter,
    ) -> Result<Capture, RenderError> {
        self.take_texture_changes(list);
        let target = self.offscreen_target(tile);
        self.draw_tile(list, tile, typesetter, &target, Occasion::Capture)?;
        Ok(Capture::start(&self.gpu, target.texture()))
    }

    /// While it is held, every frame has the exposure and the bloom of the last, which was of a
    /// [`DrawList::preview`].
    pub fn hold_exposure(&mut self, is_held: bool) {
        self.post.is_held = is_held;
    }

    /// Starts to read back how many far stars were in view in the last frame.
    pub fn count_stars(&self) -> StarCount {
        StarCount::start(&self.gpu, self.sky.layer())
    }

    /// Whether the last frame showed an earlier one's sky, and so did less work than a moving view's does.
    pub fn has_kept_sky(&self) -> bool {
        self.sky.has_kept_layer()
    }

    /// Whether the last frame's sky was as fine as it will get.
    pub fn is_sky_final(&self) -> bool {
        self.sky.is_final()
    }

    /// Whether drawing the same list again would show more: the sky is filling in, or the eye is adapting.
    pub fn is_catching_up(&self) -> bool {
        self.is_catching_up
    }

    /// Makes the pipelines of the map's symbols, labels and panels, which any first frame has.
    pub fn precompile_overlays(&mut self) {
        self.build_slots(|phase| !phase.is_light());
    }

    fn build_slots(&mut self, is_wanted: fn(Phase) -> bool) {
        let Self { gpu, stream, format, slots, .. } = self;
        for slot in slots.iter_mut().filter(|slot| !slot.is_rare() && is_wanted(slot.phase())) {
            slot.build(&Setup { gpu, stream, format: *format, phase: slot.phase() });
        }
    }

    /// Compiles ahead of time what would otherwise stall a frame of the map, for every renderer on the device.
    pub fn warm_up(&mut self, volume: &GalaxyVolume) -> Result<(), RenderError> {
        let Self { gpu, stream, format, .. } = self;
        self.sky.precompile(&Setup { gpu, stream, format: *format, phase: Phase::Stars });
        self.build_slots(Phase::is_light);
        let mut typesetter = Typesetter::default();
        warm_up::lists(volume).try_for_each(|mut list| {
            let target = self.offscreen_target(Tile::whole(&list.projection));
            self.draw(&mut list, &mut typesetter, &target)
        })?;
        self.adaptation = Adaptation::default();
        Ok(())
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

    fn begin<'a>(
        &'a mut self,
        list: &'a DrawList,
        tile: Tile,
        typesetter: &'a mut Typesetter,
    ) -> (Frame<'a>, &'a mut SkyRenderer, &'a mut Post, &'a mut [Box<dyn AnySlot>]) {
        self.stream.begin(&frame_uniform(list, tile));
        let frame = Frame {
            gpu: &self.gpu,
            format: self.format,
            projection: &list.projection,
            tile,
            is_on_paper: list.is_on_paper,
            stream: &mut self.stream,
            cache: &mut self.cache,
            typesetter,
            ui_textures: &mut self.ui_textures,
            whole_sky: None,
            is_fine: false,
        };
        (frame, &mut self.sky, &mut self.post, &mut self.slots)
    }

    fn draw_tile(
        &mut self,
        list: &DrawList,
        tile: Tile,
        typesetter: &mut Typesetter,
        target: &wgpu::TextureView,
        occasion: Occasion,
    ) -> Result<(), RenderError> {
        let backdrop = Backdrop::suits(list)
            .then(|| self.backdrop.texture(&self.gpu, &mut self.cache, list, tile));
        let draws_scenery = backdrop.as_ref().is_none_or(|backdrop| backdrop.is_stale);
        // A game in front of the scenery must not wait for it to fill in.
        let is_live = occasion == Occasion::Window && backdrop.is_none();

        typesetter.trim();
        let mut adaptation = std::mem::take(&mut self.adaptation);
        let mut stillness = std::mem::take(&mut self.stillness);
        let (mut frame, sky, post, slots) = self.begin(list, tile, typesetter);
        let refinement = match is_live {
            true => Refinement::Gradual(last_detail(list, frame.gpu)),
            false => Refinement::None,
        };
        let has_moved = draws_scenery && sky.prepare(list, refinement, &mut frame);
        frame.whole_sky = sky.whole_sky();
        let is_always_fine = (list.is_at_usual_detail && !frame.gpu.is_software())
            || (occasion == Occasion::Capture && !list.is_draft);
        let stage = if is_live && !is_always_fine {
            stillness.advance(list, sky.is_final())
        } else {
            stillness = Stillness::default();
            Stage::Moving
        };
        frame.is_fine = is_always_fine || matches!(stage, Stage::Fine | Stage::Kept);
        // A few specks are not worth a draft's pass over the light target.
        let skips_light = !is_always_fine
            && sky.is_draft()
            && list.sky.as_ref().is_some_and(|sky| sky.has_only_specks);
        for slot in slots.iter_mut() {
            let is_skipped = skips_light && slot.phase().is_light();
            if !is_skipped && (draws_scenery || !slot.phase().is_scenery()) {
                slot.prepare(list, &mut frame)?;
            } else {
                slot.drop_batch();
            }
        }
        let scenery = draws_scenery.then(|| {
            let has_bodies = slots.iter().any(|slot| slot.phase().is_light() && slot.has_batch());
            let step_s = if is_live { list.step_s } else { f32::INFINITY };
            let has_edges = !list.scene.is_empty();
            let has_effects = frame.is_fine || (sky.is_final() && !has_edges);
            let adapted = adaptation.advance(step_s, has_moved || (has_bodies && !list.is_resting));
            let how = Development {
                exposure: list.exposure,
                adaptation: list.adaptation.unwrap_or(adapted),
                has_bloom: has_effects,
                is_bloom_narrow: list.has_narrow_bloom,
                is_antialiased: has_edges,
            };
            let scenery = Scenery::prepare(list, sky, post, has_bodies, how, &mut frame);
            Scenery { is_light_kept: stage == Stage::Kept, ..scenery }
        });
        let is_filling_in =
            self.sky.is_busy() || !adaptation.is_settled() || stage == Stage::Waiting;
        self.is_catching_up = is_live && is_filling_in;
        (self.adaptation, self.stillness) = (adaptation, stillness);

        self.encode(tile, target, scenery.as_ref(), backdrop.as_ref());
        // Scenery that only the backdrop showed has not asked for its resources, but will again.
        if draws_scenery {
            self.backdrop.remember(backdrop.map(|_| (tile, list.only(Phase::is_scenery))));
            self.cache.evict();
        }
        Ok(())
    }

    fn encode(
        &mut self,
        tile: Tile,
        target: &wgpu::TextureView,
        scenery: Option<&Scenery>,
        backdrop: Option<&BackdropTexture>,
    ) {
        let Self { gpu, slots, stream, cache, timers, post, .. } = self;
        let slots_of = |phase: Phase| {
            slots.iter().filter(move |slot| slot.phase() == phase && slot.has_batch())
        };
        let light = scenery.and_then(|scenery| scenery.light.as_ref()).map(|light| &light.0);
        let [covered, uncovered] = [light, None].map(|light| post.coverage(gpu, light));
        let draw = |phase: Phase, pass: &mut Pass<'_>| {
            for slot in slots_of(phase) {
                pass.set_uniform(Uniform::default());
                pass.set_bind_group(
                    1,
                    if phase == Phase::Guides { &covered } else { &uncovered },
                    &[],
                );
                pass.set_scissor(tile.whole_scissor());
                slot.draw(pass);
            }
        };
        let is_timing = timers.is_some();
        let mut encoder = Encoder::new(gpu, stream, timers.as_mut());
        let mut phases = Vec::new();

        if let Some(scenery) = scenery {
            self.sky.encode(&mut encoder);
            if let Some(light) = light.filter(|_| !scenery.is_light_kept) {
                slots.iter().for_each(|slot| slot.prepass(&mut encoder));
                let mut pass = encoder.render_pass(Phase::Far, Attachments::clear(&[light]));
                scenery.sky_copy.iter().for_each(|copy| copy.draw(&mut pass));
                draw(Phase::Far, &mut pass);
                drop(pass);
                let count = slots_of(Phase::Near).map(|slot| slot.pass_count()).max();
                for part in Part::all(count.unwrap_or(0)) {
                    let depth = Some(depth_buffer(gpu, cache, tile));
                    let attachments = Attachments { colours: &[light], clear: None, depth };
                    draw(Phase::Near, &mut encoder.part_of_pass(Phase::Near, attachments, part));
                }
            }
            if scenery.tone_map.is_some() {
                post.encode(&mut encoder);
            }
            phases.extend([Phase::Post, Phase::Guides, Phase::Annotations]);
        }

        // The rest is in the display's colours. A phase that starts a target runs even if it is empty.
        let starts_target =
            |phase| phase == Phase::Post || (phase == Phase::Foreground && backdrop.is_some());
        phases.push(Phase::Foreground);
        phases.retain(|&phase| starts_target(phase) || slots_of(phase).next().is_some());
        for phases in phases.chunk_by(|_, &next| !is_timing && !starts_target(next)) {
            let first = phases[0];
            let colour = backdrop.filter(|_| first.is_scenery()).map_or(target, |kept| &kept.view);
            let clear = starts_target(first).then_some(wgpu::Color::BLACK);
            let attachments = Attachments { colours: &[colour], clear, depth: None };
            let mut pass = encoder.render_pass(first, attachments);
            match (first, scenery, backdrop) {
                (Phase::Post, Some(Scenery { tone_map: Some(blit), .. }), _) => {
                    blit.draw(&mut pass);
                }
                (Phase::Foreground, _, Some(texture)) => self.backdrop.draw(texture, &mut pass),
                _ => {}
            }
            phases.iter().for_each(|&phase| draw(phase, &mut pass));
        }
        encoder.submit(gpu);
    }
}

/// With no GPU, the sky's last detail takes seconds and 30 MB, for which a globe may have more use.
fn last_detail(list: &DrawList, gpu: &Gpu) -> LastDetail {
    let half_side = list.projection.half_extent.min_element();
    let fills_window = |globe: &Globe| {
        let tangent = (globe.centre.length_squared() - 1.0).sqrt().recip();
        tangent > 0.9 * half_side
    };
    match &list.globes[..] {
        _ if !gpu.is_software() => LastDetail::Made,
        globes if globes.iter().any(|globe| globe.coming_maps.is_some()) => LastDetail::PutOff,
        globes if globes.iter().any(fills_window) => LastDetail::LeftOut,
        _ => LastDetail::Made,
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
