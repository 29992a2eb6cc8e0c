//! The window's swap chain, kept alive through resizing and the loss of the surface or the device.

use std::sync::Arc;
use std::time::{Duration, Instant};

use glam::UVec2;
use wgpu::{CurrentSurfaceTexture, TextureFormat};
use winit::event_loop::OwnedDisplayHandle;
use winit::window::Window;

use super::gpu::{DesktopRenderer, Device, MAX_DEVICE_LOSSES, discard};
use crate::app::common::Screenshots;
use crate::render::{DrawList, RenderError, Typesetter};

/// Losses of the device that are further apart than this have nothing to do with each other.
const LOSS_COUNTS_FOR: Duration = Duration::from_secs(30);

pub struct WindowSurface {
    pub renderer: DesktopRenderer,
    pub screenshots: Screenshots,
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
        let (device, format) = find_device(&window, &display)?;
        Ok(Self {
            renderer: DesktopRenderer::new(device, format),
            screenshots: Screenshots::default(),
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
        if self.device_losses.len() >= MAX_DEVICE_LOSSES {
            discard(self);
            return Err(loss);
        }
        discard(self.surface.take());
        discard(self.screenshots.recall());
        let renderer = self.renderer.on_new_device(|| find_device(&self.window, &self.display))?;
        Ok(Self { renderer, configured: None, ..self })
    }

    /// Whether there is work left that only a frame will finish.
    pub fn needs_another_frame(&self) -> bool {
        self.renderer.is_catching_up() || self.screenshots.are_pending()
    }

    /// The next texture to draw to; none if there is nothing to show it on just now.
    pub fn acquire(&mut self) -> Result<Option<Target>, RenderError> {
        self.renderer.device().clone().guard(|| self.next_texture())
    }

    fn next_texture(&mut self) -> Result<Option<Target>, RenderError> {
        let Device { instance, adapter, gpu, .. } = self.renderer.device();
        let size = UVec2::from(<[u32; 2]>::from(self.window.inner_size()))
            .min(UVec2::splat(gpu.max_texture_side()));
        if size.min_element() == 0 {
            return Ok(None);
        }
        let surface = match &mut self.surface {
            Some(surface) => surface,
            lost => lost.insert(
                instance.create_surface(Arc::clone(&self.window)).map_err(RenderError::failed)?,
            ),
        };
        if self.configured.replace(size) != Some(size) {
            let usual = surface.get_default_config(adapter, size.x, size.y);
            let usual = usual.ok_or(RenderError::failed("it can no longer draw to the window"))?;
            let configuration = wgpu::SurfaceConfiguration {
                format: self.renderer.format(),
                present_mode: wgpu::PresentMode::Fifo,
                ..usual
            };
            gpu.configure(surface, &configuration);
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
        self.renderer.run(|renderer| {
            renderer.gpu().queue.present(target.0);
            Ok(())
        })
    }
}

fn find_device(
    window: &Arc<Window>,
    display: &OwnedDisplayHandle,
) -> Result<(Device, TextureFormat), RenderError> {
    let descriptor =
        || wgpu::InstanceDescriptor::new_with_display_handle_from_env(Box::new(display.clone()));
    let device = Device::find(descriptor, Some(window.clone()))?;
    let surface =
        device.instance.create_surface(Arc::clone(window)).map_err(RenderError::failed)?;
    let offered = surface.get_capabilities(&device.adapter).formats;
    let format = [TextureFormat::Bgra8Unorm, TextureFormat::Rgba8Unorm]
        .into_iter()
        .find(|format| offered.contains(format))
        .ok_or(RenderError::failed("the display offers no 8-bit colour format"))?;
    Ok((device, format))
}
