//! Draws a [`DrawList`] with wgpu, and knows nothing of what it shows.
//!
//! Each primitive has one file here and one shader. Most are translucent, and are drawn back to
//! front; only the [`Scene`] has a depth buffer. Blending is done on sRGB-encoded values, as egui
//! expects and as is cheapest on a software driver, so a target must not have an sRGB format.

mod backdrop;
mod bands;
mod baselines;
mod capture;
mod draw_list;
mod globes;
mod glow;
mod gpu;
mod instances;
mod labels;
mod lines;
mod mip_chain;
mod monitor;
mod overlay;
mod panics;
mod pipeline;
mod recovery;
mod resident;
mod scene;
mod shaders;
mod sprites;
mod starlight;
mod system_fonts;
mod tile;
mod typesetter;
mod upload;
mod warm_up;

pub use baselines::TestBed;
pub use draw_list::{
    Band, Colour, DrawList, Globe, GlobeMaps, GlobeRings, Glow, Label, Lens, Line, Monitor,
    Overlay, Sprite, SpriteShape,
};
pub use glow::GlowPicture;
pub use gpu::{Gpu, RenderError};
pub use mip_chain::MipChain;
pub use panics::discard;
pub use recovery::MOST_DEVICE_LOSSES;
pub use scene::{
    Lighting, Mesh, MeshVertex, NearWorld, PATCH_QUADS, PATCH_SIDE_VERTICES, PATCH_TEXELS, Patch,
    PatchPlacing, PatchVertex, PlacedPatch, Scene, SkyAir, Solid,
};
pub use starlight::{FarStar, Starlight};
pub use system_fonts::{ColourGlyph, SystemFont};
pub use typesetter::{FONT, Typesetter};

use pipeline::Uniform;
use tile::{EVERYWHERE, Tile, round_box};

/// Enough for a map 768 texels wide.
const UPLOAD_BYTES_PER_FRAME: usize = 1_600_000;

/// `Frame` in `shaders/frame.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
struct FrameUniform {
    view_projection: [[f32; 4]; 4],
    size_px: [f32; 2],
    px_per_point: f32,
    paper: f32,
    tile_scale: [f32; 2],
    tile_centre: [f32; 2],
}

pub struct Renderer {
    gpu: Gpu,
    format: wgpu::TextureFormat,
    frame: Uniform<FrameUniform>,
    frame_layout: wgpu::BindGroupLayout,
    frame_group: wgpu::BindGroup,
    glow: glow::GlowPass,
    starlight: Option<starlight::StarlightPass>,
    bands: instances::Instances<Band>,
    lines: instances::Instances<Line>,
    markers: instances::Instances<Line>,
    sprites: instances::Instances<sprites::Bundle>,
    globes: globes::GlobePass,
    /// Made when it is first needed, since its shaders are slow to compile.
    scene: Option<scene::ScenePass>,
    labels: labels::Labels,
    backdrop: backdrop::Backdrop,
    monitor: monitor::MonitorPass,
    overlay: overlay::OverlayPass,
}

impl Renderer {
    pub fn new(gpu: Gpu, format: wgpu::TextureFormat) -> Self {
        assert!(!format.is_srgb(), "the shaders write encoded colours");
        let device = &gpu.device;
        let frame = Uniform::new(device, "frame");
        let frame_layout = pipeline::layout(device, "frame", &[pipeline::UNIFORM]);
        Self {
            frame_group: pipeline::group(device, &frame_layout, [frame.binding()]),
            frame,
            glow: glow::GlowPass::new(device, &frame_layout, format),
            starlight: starlight::StarlightPass::new(&gpu, format),
            lines: lines::instances(device, &frame_layout, format),
            markers: lines::instances(device, &frame_layout, format),
            sprites: sprites::instances(device, &frame_layout, format),
            bands: bands::instances(device, &frame_layout, format),
            globes: globes::GlobePass::new(device, &frame_layout, format),
            labels: labels::Labels::new(&gpu, format),
            backdrop: backdrop::Backdrop::new(device, &frame_layout, format),
            monitor: monitor::MonitorPass::new(device, &frame_layout, format),
            overlay: overlay::OverlayPass::new(device, &frame_layout, format),
            scene: None,
            frame_layout,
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

    /// Draws to a target of the list's size, and uses up the overlay's texture changes.
    pub fn draw(
        &mut self,
        list: &mut DrawList,
        typesetter: &mut Typesetter,
        target: &wgpu::TextureView,
    ) -> Result<(), RenderError> {
        let (gpu, tile) = (self.gpu.clone(), Tile::whole(&list.lens));
        let draw = || self.draw_tile(list, tile, typesetter, target, UPLOAD_BYTES_PER_FRAME);
        gpu.guard(draw)
    }

    /// Whether drawing the same list again would show more, because a large map is still being uploaded.
    pub fn is_catching_up(&self) -> bool {
        !self.globes.is_done()
    }

    /// Each globe's maps get `upload_bytes` nearer to being on the GPU.
    fn draw_tile(
        &mut self,
        list: &mut DrawList,
        tile: Tile,
        typesetter: &mut Typesetter,
        target: &wgpu::TextureView,
        upload_bytes: usize,
    ) -> Result<(), RenderError> {
        // First, since egui will not send its changes again if this frame fails.
        self.overlay.upload(&self.gpu, std::mem::take(&mut list.overlay.textures));
        self.write_frame(list, tile);
        let gpu = &self.gpu;
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        self.monitor.upload(gpu, list.monitor.as_ref());

        let mut pass = if list.monitor.is_some() && list.scene.is_empty() && !self.is_catching_up()
        {
            if let Some(kept) = self.backdrop.stale_target(&gpu.device, list, tile) {
                self.draw_scenery(&mut encoder, list, tile, typesetter, &kept, upload_bytes)?;
            }
            let mut pass = pipeline::begin_pass(&mut encoder, "monitor", target);
            pass.set_bind_group(0, &self.frame_group, &[]);
            self.backdrop.draw(&mut pass);
            pass
        } else {
            self.backdrop.forget();
            self.draw_scenery(&mut encoder, list, tile, typesetter, target, upload_bytes)?
        };
        self.monitor.draw(&mut pass);
        self.overlay.draw(&self.gpu, &mut pass, &list.overlay, tile);
        drop(pass);

        self.gpu.queue.submit([encoder.finish()]);
        Ok(())
    }

    fn write_frame(&self, list: &DrawList, tile: Tile) {
        let (scale, centre) = tile.in_clip_space();
        let uniform = FrameUniform {
            view_projection: (tile.crop() * list.lens.view_projection()).to_cols_array_2d(),
            size_px: tile.size_px.as_vec2().into(),
            px_per_point: list.lens.px_per_point,
            paper: list.is_on_paper.into(),
            tile_scale: scale.into(),
            tile_centre: centre.into(),
        };
        self.frame.write(&self.gpu, uniform);
    }

    /// Returns the pass, for what goes on top.
    fn draw_scenery(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        list: &DrawList,
        tile: Tile,
        typesetter: &mut Typesetter,
        target: &wgpu::TextureView,
        upload_bytes: usize,
    ) -> Result<wgpu::RenderPass<'static>, RenderError> {
        let gpu = &self.gpu;
        self.starlight.iter_mut().for_each(starlight::StarlightPass::forget_dropped);
        self.scene.iter_mut().for_each(scene::ScenePass::forget_dropped);
        self.bands.upload(gpu, &list.bands);
        self.lines.upload(gpu, &list.lines);
        self.markers.upload(gpu, &list.markers);
        self.globes.upload(gpu, &list.globes, &list.lens, upload_bytes);
        self.sprites.upload(gpu, &sprites::bundled(&list.sprites));
        self.labels.upload(gpu, typesetter, list, tile)?;
        if let Some(glow) = &list.glow {
            self.glow.march(gpu, encoder, &self.frame_group, glow, &list.lens);
        }
        let mut starlight = self.starlight.as_mut().filter(|_| !list.starlight.batches.is_empty());
        if let Some(starlight) = &mut starlight {
            starlight.splat(gpu, encoder, &list.starlight, &list.lens, tile);
        }

        let mut pass = pipeline::begin_pass(encoder, "scenery", target);
        pass.set_bind_group(0, &self.frame_group, &[]);
        if let Some(glow) = &list.glow {
            // It is the glow that makes paper white.
            if list.is_on_paper || tile.scissor(&mut pass, round_box(&list.lens, glow.bounds())) {
                self.glow.draw(&mut pass);
            }
        }
        if let Some(starlight) = starlight
            && tile.scissor(&mut pass, round_box(&list.lens, list.starlight.bounds()))
        {
            starlight.draw(&mut pass);
            pass.set_bind_group(0, &self.frame_group, &[]);
        }
        tile.scissor(&mut pass, EVERYWHERE);
        self.bands.draw(&mut pass);
        self.lines.draw(&mut pass);
        self.sprites.draw(&mut pass);
        self.globes.draw(&mut pass);
        if !list.scene.is_empty() {
            drop(pass);
            let scene = self
                .scene
                .get_or_insert_with(|| scene::ScenePass::new(gpu, &self.frame_layout, self.format));
            scene.draw(gpu, encoder, &self.frame_group, &list.scene, (target, tile.size_px));
            pass = pipeline::resume_pass(encoder, "labels", target, None);
            pass.set_bind_group(0, &self.frame_group, &[]);
            self.markers.draw(&mut pass);
        }
        self.labels.draw(&mut pass)?;
        // The labels bind their own.
        pass.set_bind_group(0, &self.frame_group, &[]);
        Ok(pass)
    }
}
