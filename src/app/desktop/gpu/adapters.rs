//! Chooses an adapter.

use std::cell::LazyCell;
use std::sync::Arc;

use super::{Device, panics};
use crate::render::RenderError;

type Window = Arc<dyn wgpu::DisplayAndWindowHandle>;

impl Device {
    pub fn without_window() -> Result<Self, RenderError> {
        Self::find(wgpu::InstanceDescriptor::new_without_display_handle_from_env, None)
    }

    /// Any card that starts, or else a software driver. NVIDIA's OpenGL does not start. OpenGL is loaded
    /// only if the other backends have no card, and is passed over if its loader panics.
    pub fn find(
        descriptor: impl Fn() -> wgpu::InstanceDescriptor,
        window: Option<Window>,
    ) -> Result<Self, RenderError> {
        let instances = [wgpu::Backends::PRIMARY, wgpu::Backends::GL].map(|backends| {
            let usual = descriptor();
            LazyCell::new(move || {
                let backends = usual.backends & backends;
                panics::catch(|| {
                    wgpu::Instance::new(wgpu::InstanceDescriptor { backends, ..usual })
                })
            })
        });
        let mut failure = RenderError::NoDriver;
        for is_software in [false, true] {
            for instance in instances.iter().filter_map(|loaded| loaded.as_ref().ok()) {
                let adapters = panics::catch(|| adapters(instance, window.clone(), is_software));
                for adapter in adapters.unwrap_or_default() {
                    match panics::catch(|| Self::open(instance, adapter)) {
                        Ok(Ok(gpu)) => return Ok(gpu),
                        Ok(Err(error)) => failure = error,
                        Err(panic) => failure = RenderError::failed(panic),
                    }
                }
            }
        }
        Err(failure)
    }
}

/// The software adapters, or else the cards, that can draw to the window, the best first.
fn adapters(
    instance: &wgpu::Instance,
    window: Option<Window>,
    is_software: bool,
) -> Vec<wgpu::Adapter> {
    let Ok(surface) = window.map(|window| instance.create_surface(window)).transpose() else {
        return Vec::new();
    };
    let mut adapters = pollster::block_on(instance.enumerate_adapters(wgpu::Backends::all()));
    adapters.retain(|adapter| {
        (adapter.get_info().device_type == wgpu::DeviceType::Cpu) == is_software
            && surface.iter().all(|surface| adapter.is_surface_supported(surface))
    });
    let preferred = match wgpu::PowerPreference::from_env() {
        Some(wgpu::PowerPreference::LowPower) => wgpu::DeviceType::IntegratedGpu,
        _ => wgpu::DeviceType::DiscreteGpu,
    };
    adapters.sort_by_key(|adapter| adapter.get_info().device_type != preferred);
    adapters
}
