//! Keeps the scenery as a picture while a monitor plays in front of it. A game changes sixty times a
//! second and the stars behind it do not, and on a software driver they are most of a frame's cost.

use super::shaders::Shader;
use super::{Band, DrawList, Globe, Glow, Label, Lens, Line, Sprite, Tile, pipeline};

/// All of a draw list that lies behind the monitor.
/// Of the far stars, their number and gain are enough: the lens and the glow fix the rest.
type Scenery = (
    Tile,
    Lens,
    Option<Glow>,
    (usize, f32),
    Vec<Band>,
    Vec<Line>,
    Vec<Sprite>,
    Vec<Globe>,
    Vec<Label>,
);

pub(super) struct Backdrop {
    pipeline: wgpu::RenderPipeline,
    layout: wgpu::BindGroupLayout,
    format: wgpu::TextureFormat,
    kept: Option<Kept>,
}

struct Kept {
    scenery: Scenery,
    view: wgpu::TextureView,
    group: wgpu::BindGroup,
}

impl Backdrop {
    pub fn new(
        device: &wgpu::Device,
        frame: &wgpu::BindGroupLayout,
        format: wgpu::TextureFormat,
    ) -> Self {
        let layout = pipeline::layout(device, "backdrop", &[pipeline::TEXTURE]);
        let pipeline =
            pipeline::strips(device, Shader::Backdrop, &[frame, &layout], None, format.into());
        Self { pipeline, layout, format, kept: None }
    }

    /// Where to draw the list's scenery, unless that is kept already.
    pub fn stale_target(
        &mut self,
        device: &wgpu::Device,
        list: &DrawList,
        tile: Tile,
    ) -> Option<wgpu::TextureView> {
        let scenery = (
            tile,
            list.lens,
            list.glow.clone(),
            (list.starlight.count(), list.starlight.gain),
            list.bands.clone(),
            list.lines.clone(),
            list.sprites.clone(),
            list.globes.clone(),
            list.labels.clone(),
        );
        let size = tile.size_px;
        match &mut self.kept {
            Some(kept) if kept.scenery == scenery => return None,
            Some(kept) if kept.scenery.0.size_px == size => kept.scenery = scenery,
            _ => {
                let usage =
                    wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING;
                let texture = device.create_texture(&pipeline::texture_descriptor(
                    "backdrop",
                    size,
                    self.format,
                    usage,
                ));
                let view = texture.create_view(&Default::default());
                let group = pipeline::group(
                    device,
                    &self.layout,
                    [wgpu::BindingResource::TextureView(&view)],
                );
                self.kept = Some(Kept { scenery, view, group });
            }
        }
        self.kept.as_ref().map(|kept| kept.view.clone())
    }

    pub fn forget(&mut self) {
        self.kept = None;
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>) {
        if let Some(kept) = &self.kept {
            pass.set_pipeline(&self.pipeline);
            pass.set_bind_group(1, &kept.group, &[]);
            pass.draw(0..3, 0..1);
        }
    }
}
