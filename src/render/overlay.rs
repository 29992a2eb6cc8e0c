//! The panels, drawn by egui's own renderer.

use std::borrow::Cow;

use egui::ClippedPrimitive;
use egui::epaint::Primitive;
use egui_wgpu::ScreenDescriptor;

use super::{Gpu, Overlay, Tile};

pub(super) struct OverlayPass(egui_wgpu::Renderer);

impl OverlayPass {
    pub fn new(device: &wgpu::Device, format: wgpu::TextureFormat) -> Self {
        // The panels have no gradients to dither.
        let options = egui_wgpu::RendererOptions { dithering: false, ..Default::default() };
        Self(egui_wgpu::Renderer::new(device, format, options))
    }

    pub fn upload(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        overlay: &mut Overlay,
        tile: Tile,
    ) {
        for (id, changes) in overlay.textures.set.drain() {
            for change in &changes {
                self.0.update_texture(&gpu.device, &gpu.queue, id, change);
            }
        }
        // It returns commands only for paint callbacks, and there are none.
        self.0.update_buffers(
            &gpu.device,
            &gpu.queue,
            encoder,
            &moved(overlay, tile),
            &screen(tile),
        );
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass<'static>, overlay: &Overlay, tile: Tile) {
        self.0.render(pass, &moved(overlay, tile), &screen(tile));
    }

    /// Only once the frame that last used them has been submitted.
    pub fn free_textures(&mut self, overlay: &mut Overlay) {
        for id in overlay.textures.free.drain() {
            self.0.free_texture(&id);
        }
    }
}

fn screen(tile: Tile) -> ScreenDescriptor {
    ScreenDescriptor { size_in_pixels: tile.size_px.into(), pixels_per_point: tile.px_per_point }
}

/// So that the tile's corner is at the origin.
fn moved(overlay: &Overlay, tile: Tile) -> Cow<'_, [ClippedPrimitive]> {
    let by_pt = -egui::Vec2::from((tile.origin_px.as_vec2() / tile.px_per_point).to_array());
    let mut primitives = Cow::from(&overlay.primitives);
    if by_pt != egui::Vec2::ZERO {
        for clipped in primitives.to_mut() {
            clipped.clip_rect = clipped.clip_rect.translate(by_pt);
            if let Primitive::Mesh(mesh) = &mut clipped.primitive {
                mesh.translate(by_pt);
            }
        }
    }
    primitives
}
