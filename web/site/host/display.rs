//! The canvas, and the device that draws on it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};

use anyhow::{Context, Result, anyhow, bail};
use glam::UVec2;
use tauceti::render::{DrawList, Gpu, Renderer, Typesetter};
use wasm_bindgen::prelude::*;
use wgpu::{CurrentSurfaceTexture, TextureFormat};

use crate::{js_error, page};

/// A browser would queue any number on a slow GPU, and input would lag behind them all.
const MOST_FRAMES_IN_FLIGHT: u32 = 2;

#[wasm_bindgen]
pub struct Display {
    pub(crate) renderer: Renderer,
    surface: wgpu::Surface<'static>,
    configuration: wgpu::SurfaceConfiguration,
    in_flight: Arc<InFlight>,
}

#[derive(Default)]
struct InFlight {
    frames: AtomicU32,
    is_frame_owed: AtomicBool,
}

#[wasm_bindgen]
impl Display {
    pub async fn open(canvas: web_sys::OffscreenCanvas) -> Result<Self, JsError> {
        Self::on(canvas).await.map_err(js_error)
    }
}

impl Display {
    async fn on(canvas: web_sys::OffscreenCanvas) -> Result<Self> {
        let (instance, adapter, gpu) = open_device().await?;
        gpu.device.set_device_lost_callback(|_, reason| page::want_device(&reason));
        let surface = instance.create_surface(wgpu::SurfaceTarget::OffscreenCanvas(canvas));
        let surface = surface.map_err(|error| anyhow!("{error}"))?;
        let mut configuration =
            surface.get_default_config(&adapter, 0, 0).context("it cannot draw")?;
        if configuration.format != TextureFormat::Bgra8Unorm {
            configuration.format = TextureFormat::Rgba8Unorm;
        }
        let renderer = Renderer::new(gpu, configuration.format);
        Ok(Self { renderer, surface, configuration, in_flight: Arc::default() })
    }

    /// If it is not, it asks for a frame as soon as it is.
    pub(crate) fn is_ready(&self) -> bool {
        let is_ready = self.in_flight.frames.load(Ordering::Relaxed) < MOST_FRAMES_IN_FLIGHT;
        self.in_flight.is_frame_owed.store(!is_ready, Ordering::Relaxed);
        is_ready
    }

    pub(crate) fn show(&mut self, list: &mut DrawList, typesetter: &mut Typesetter) -> Result<()> {
        let (size_px, configuration) = (list.projection.size_px, &mut self.configuration);
        if UVec2::new(configuration.width, configuration.height) != size_px {
            (configuration.width, configuration.height) = size_px.into();
            self.surface.configure(&self.renderer.gpu().device, configuration);
        }
        let CurrentSurfaceTexture::Success(target) = self.surface.get_current_texture() else {
            bail!("the browser refused to draw on the canvas");
        };
        self.renderer.draw(list, typesetter, &target.texture.create_view(&Default::default()))?;
        let (queue, in_flight) = (&self.renderer.gpu().queue, Arc::clone(&self.in_flight));
        queue.present(target);
        in_flight.frames.fetch_add(1, Ordering::Relaxed);
        queue.on_submitted_work_done(move || {
            in_flight.frames.fetch_sub(1, Ordering::Relaxed);
            if in_flight.is_frame_owed.swap(false, Ordering::Relaxed) {
                page::want_frame(0.0);
            }
        });
        Ok(())
    }
}

pub async fn open_device() -> Result<(wgpu::Instance, wgpu::Adapter, Gpu)> {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle());
    let options = wgpu::RequestAdapterOptions {
        power_preference: wgpu::PowerPreference::HighPerformance,
        ..Default::default()
    };
    let adapter = instance.request_adapter(&options).await.map_err(|error| anyhow!("{error}"))?;
    let wanted = wgpu::DeviceDescriptor { required_limits: adapter.limits(), ..Default::default() };
    let (device, queue) =
        adapter.request_device(&wanted).await.map_err(|error| anyhow!("{error}"))?;
    let gpu = Gpu::new(&adapter, device, queue);
    Ok((instance, adapter, gpu))
}
