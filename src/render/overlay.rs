//! The panels, drawn by egui's own renderer.

use egui_wgpu::ScreenDescriptor;

use super::{Gpu, Lens, Overlay};

pub(super) struct OverlayPass(egui_wgpu::Renderer);

impl OverlayPass {
    pub fn new(device: &wgpu::Device, format: wgpu::TextureFormat) -> Self {
        Self(egui_wgpu::Renderer::new(device, format, Default::default()))
    }

    pub fn upload(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        overlay: &mut Overlay,
        lens: &Lens,
    ) {
        for (id, changes) in overlay.textures.set.drain() {
            for change in &changes {
                self.0.update_texture(&gpu.device, &gpu.queue, id, change);
            }
        }
        // It returns commands only for paint callbacks, and there are none.
        self.0.update_buffers(&gpu.device, &gpu.queue, encoder, &overlay.primitives, &screen(lens));
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass<'static>, overlay: &Overlay, lens: &Lens) {
        self.0.render(pass, &overlay.primitives, &screen(lens));
    }

    /// Only once the frame that last used them has been submitted.
    pub fn free_textures(&mut self, overlay: &mut Overlay) {
        for id in overlay.textures.free.drain() {
            self.0.free_texture(&id);
        }
    }
}

fn screen(lens: &Lens) -> ScreenDescriptor {
    ScreenDescriptor { size_in_pixels: lens.size_px.into(), pixels_per_point: lens.px_per_point }
}
