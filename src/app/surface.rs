//! The window's swap chain, kept alive through resizing, minimising and loss.

use std::sync::Arc;

use anyhow::{Context, Result, bail};
use glam::UVec2;
use wgpu::{CurrentSurfaceTexture, TextureFormat};
use winit::event_loop::OwnedDisplayHandle;
use winit::window::Window;

use crate::render::{DrawList, Gpu, Renderer, Typesetter};

pub struct WindowSurface {
    pub renderer: Renderer,
    window: Arc<Window>,
    /// None once it is lost.
    surface: Option<wgpu::Surface<'static>>,
    format: TextureFormat,
    /// The size that the surface is set up for, if that still holds.
    configured: Option<UVec2>,
}

pub struct Target(wgpu::SurfaceTexture);

impl Target {
    pub fn size_px(&self) -> UVec2 {
        UVec2::new(self.0.texture.width(), self.0.texture.height())
    }
}

impl WindowSurface {
    pub fn new(window: Arc<Window>, display: OwnedDisplayHandle) -> Result<Self> {
        let descriptor = || {
            wgpu::InstanceDescriptor::new_with_display_handle_from_env(Box::new(display.clone()))
        };
        let gpu = Gpu::find(descriptor, Some(window.clone()))?;
        let surface = gpu.instance.create_surface(Arc::clone(&window))?;
        let offered = surface.get_capabilities(&gpu.adapter).formats;
        let format = [TextureFormat::Bgra8Unorm, TextureFormat::Rgba8Unorm]
            .into_iter()
            .find(|format| offered.contains(format))
            .context("the display offers no 8-bit colour format")?;
        let renderer = Renderer::new(gpu, format);
        Ok(Self { renderer, window, surface: Some(surface), format, configured: None })
    }

    /// The next texture to draw to; none if there is nothing to show it on just now.
    pub fn acquire(&mut self) -> Result<Option<Target>> {
        let gpu = self.renderer.gpu();
        let size = UVec2::from(<[u32; 2]>::from(self.window.inner_size()))
            .min(UVec2::splat(gpu.max_texture_side()));
        if size.min_element() == 0 || self.window.is_minimized() == Some(true) {
            return Ok(None);
        }
        let surface = match &mut self.surface {
            Some(surface) => surface,
            lost => lost.insert(gpu.instance.create_surface(Arc::clone(&self.window))?),
        };
        if self.configured.replace(size) != Some(size) {
            let usual = surface.get_default_config(&gpu.adapter, size.x, size.y);
            let usual = usual.context("the graphics driver can no longer draw to the window")?;
            let configuration = wgpu::SurfaceConfiguration {
                format: self.format,
                present_mode: wgpu::PresentMode::Fifo,
                ..usual
            };
            surface.configure(&gpu.device, &configuration);
        }

        match surface.get_current_texture() {
            CurrentSurfaceTexture::Success(texture) => return Ok(Some(Target(texture))),
            CurrentSurfaceTexture::Suboptimal(texture) => {
                self.configured = None;
                return Ok(Some(Target(texture)));
            }
            CurrentSurfaceTexture::Occluded => return Ok(None),
            CurrentSurfaceTexture::Timeout => {}
            CurrentSurfaceTexture::Outdated => self.configured = None,
            CurrentSurfaceTexture::Lost => (self.surface, self.configured) = (None, None),
            CurrentSurfaceTexture::Validation => {
                bail!("the graphics driver refused to draw to the window")
            }
        }
        self.window.request_redraw();
        Ok(None)
    }

    pub fn present(
        &mut self,
        target: Target,
        list: &mut DrawList,
        typesetter: &mut Typesetter,
    ) -> Result<()> {
        self.renderer.draw(list, typesetter, &target.0.texture.create_view(&Default::default()))?;
        self.window.pre_present_notify();
        self.renderer.gpu().queue.present(target.0);
        Ok(())
    }
}
