//! The window's swap chain, kept alive through resizing and the loss of the surface or the device.

use std::sync::Arc;
use std::time::{Duration, Instant};

use glam::UVec2;
use wgpu::{CurrentSurfaceTexture, TextureFormat};
use winit::event_loop::OwnedDisplayHandle;
use winit::window::Window;

use crate::render::{self, DrawList, Gpu, MOST_DEVICE_LOSSES, RenderError, Renderer, Typesetter};

/// Losses of the device that are further apart than this have nothing to do with each other.
const LOSS_COUNTS_FOR: Duration = Duration::from_secs(30);

pub struct WindowSurface {
    pub renderer: Renderer,
    window: Arc<Window>,
    display: OwnedDisplayHandle,
    /// None until it is first drawn to, and once it is lost.
    surface: Option<wgpu::Surface<'static>>,
    /// The size that the surface is set up for, if that still holds.
    configured: Option<UVec2>,
    device_losses: Vec<Instant>,
}

pub struct Target(wgpu::SurfaceTexture);

impl Target {
    pub fn size_px(&self) -> UVec2 {
        UVec2::new(self.0.texture.width(), self.0.texture.height())
    }
}

impl WindowSurface {
    pub fn new(window: Arc<Window>, display: OwnedDisplayHandle) -> Result<Self, RenderError> {
        let (gpu, format) = find_gpu(&window, &display)?;
        Ok(Self {
            renderer: Renderer::new(gpu, format),
            window,
            display,
            surface: None,
            configured: None,
            device_losses: Vec::new(),
        })
    }

    /// Gives `loss` back if the device keeps being lost.
    pub fn on_new_device(mut self, loss: RenderError) -> Result<Self, RenderError> {
        self.device_losses.retain(|time| time.elapsed() < LOSS_COUNTS_FOR);
        self.device_losses.push(Instant::now());
        if self.device_losses.len() >= MOST_DEVICE_LOSSES {
            render::discard(self);
            return Err(loss);
        }
        render::discard(self.surface.take());
        let renderer = self.renderer.on_new_device(|| find_gpu(&self.window, &self.display))?;
        Ok(Self { renderer, configured: None, ..self })
    }

    /// The next texture to draw to; none if there is nothing to show it on just now.
    pub fn acquire(&mut self) -> Result<Option<Target>, RenderError> {
        self.renderer.gpu().clone().guard(|| self.next_texture())
    }

    fn next_texture(&mut self) -> Result<Option<Target>, RenderError> {
        let gpu = self.renderer.gpu();
        let size = UVec2::from(<[u32; 2]>::from(self.window.inner_size()))
            .min(UVec2::splat(gpu.max_texture_side()));
        if size.min_element() == 0 {
            return Ok(None);
        }
        let surface = match &mut self.surface {
            Some(surface) => surface,
            lost => lost.insert(
                gpu.instance
                    .create_surface(Arc::clone(&self.window))
                    .map_err(RenderError::failed)?,
            ),
        };
        if self.configured.replace(size) != Some(size) {
            let usual = surface.get_default_config(&gpu.adapter, size.x, size.y);
            let usual = usual.ok_or(RenderError::failed("it can no longer draw to the window"))?;
            let configuration = wgpu::SurfaceConfiguration {
                format: self.renderer.format(),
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
                return Err(RenderError::failed("it refused to draw to the window"));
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
    ) -> Result<(), RenderError> {
        self.renderer.draw(list, typesetter, &target.0.texture.create_view(&Default::default()))?;
        self.window.pre_present_notify();
        let gpu = self.renderer.gpu();
        gpu.guard(|| {
            gpu.queue.present(target.0);
            Ok(())
        })
    }
}

fn find_gpu(
    window: &Arc<Window>,
    display: &OwnedDisplayHandle,
) -> Result<(Gpu, TextureFormat), RenderError> {
    let descriptor =
        || wgpu::InstanceDescriptor::new_with_display_handle_from_env(Box::new(display.clone()));
    let gpu = Gpu::find(descriptor, Some(window.clone()))?;
    let surface = gpu.instance.create_surface(Arc::clone(window)).map_err(RenderError::failed)?;
    let offered = surface.get_capabilities(&gpu.adapter).formats;
    let format = [TextureFormat::Bgra8Unorm, TextureFormat::Rgba8Unorm]
        .into_iter()
        .find(|format| offered.contains(format))
        .ok_or(RenderError::failed("the display offers no 8-bit colour format"))?;
    Ok((gpu, format))
}
