//! Finding a GPU, and hearing of its errors.

use std::cell::LazyCell;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::Duration;

use super::panics;

#[derive(Debug, thiserror::Error)]
pub enum RenderError {
    #[error("no graphics driver was found: {DRIVER_ADVICE}")]
    NoDriver,
    #[error("the graphics driver would not start ({0}): {DRIVER_ADVICE}")]
    NoDevice(wgpu::RequestDeviceError),
    #[error("the GPU failed: {0}")]
    Failed(String),
    #[error("the GPU was lost ({0})")]
    Lost(String),
    #[error("the GPU was lost, and then {0}")]
    NotRecovered(Box<Self>),
}

/// The most that a device gets to finish its work after an error, which is when a loss comes to light.
const LOSS_SHOWS_WITHIN: Duration = Duration::from_secs(5);

/// Memory goes back only a whole block at a time. With small blocks a globe's large maps get their own.
const BLOCK_BYTES: std::ops::Range<u64> = (8 << 20)..(16 << 20);

const DRIVER_ADVICE: &str = if cfg!(target_os = "linux") {
    "install a Vulkan driver; on Debian or Ubuntu, `sudo apt install mesa-vulkan-drivers` works \
     with or without a GPU"
} else {
    "update the system's graphics driver"
};

impl RenderError {
    pub fn failed(cause: impl ToString) -> Self {
        Self::Failed(cause.to_string().split_whitespace().collect::<Vec<_>>().join(" "))
    }
}

#[derive(Clone)]
pub struct Gpu {
    pub instance: wgpu::Instance,
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    /// wgpu reports errors to a callback, and by default panics there.
    first_error: Arc<Mutex<Option<RenderError>>>,
    /// Why the device was lost, if it has been.
    loss: Arc<OnceLock<String>>,
}

impl Gpu {
    pub fn without_window() -> Result<Self, RenderError> {
        Self::find(wgpu::InstanceDescriptor::new_without_display_handle_from_env, None)
    }

    /// Any card that starts, or else a software driver. NVIDIA's OpenGL does not start. OpenGL is loaded
    /// only if the other backends have no card, and is passed over if its loader panics.
    pub fn find(
        descriptor: impl Fn() -> wgpu::InstanceDescriptor,
        window: Option<Arc<dyn wgpu::DisplayAndWindowHandle>>,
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
                    match panics::catch(|| Self::start(instance, adapter)) {
                        Ok(Ok(gpu)) => return Ok(gpu),
                        Ok(Err(error)) => failure = error,
                        Err(panic) => failure = RenderError::failed(panic),
                    }
                }
            }
        }
        Err(failure)
    }

    fn start(instance: &wgpu::Instance, adapter: wgpu::Adapter) -> Result<Self, RenderError> {
        let (device, queue) = pollster::block_on(adapter.request_device(&wgpu::DeviceDescriptor {
            required_limits: adapter.limits(),
            memory_hints: wgpu::MemoryHints::Manual {
                suballocated_device_memory_block_size: BLOCK_BYTES,
            },
            ..Default::default()
        }))
        .map_err(RenderError::NoDevice)?;

        let first_error = Arc::new(Mutex::new(None));
        let slot = Arc::clone(&first_error);
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
            slot.lock()
                .unwrap_or_else(PoisonError::into_inner)
                .get_or_insert(RenderError::failed(error));
        }));
        let loss = Arc::new(OnceLock::new());
        let slot = Arc::clone(&loss);
        device.set_device_lost_callback(move |reason, message| {
            _ = slot.set(if message.is_empty() { format!("{reason:?}") } else { message });
        });
        Ok(Self { instance: instance.clone(), adapter, device, queue, first_error, loss })
    }

    pub fn is_software(&self) -> bool {
        runs_on_cpu(&self.adapter)
    }

    pub fn max_texture_side(&self) -> u32 {
        self.device.limits().max_texture_dimension_2d
    }

    /// Runs work that uses the device. If that is lost, the error is [`RenderError::Lost`] however the
    /// work failed, even by a panic.
    pub fn guard<T>(
        &self,
        work: impl FnOnce() -> Result<T, RenderError>,
    ) -> Result<T, RenderError> {
        let result = panics::catch(work).unwrap_or_else(|panic| Err(RenderError::failed(panic)));
        let result = result.and_then(|value| self.check().map(|()| value));
        if result.is_err() && self.loss.get().is_none() {
            let timeout = Some(LOSS_SHOWS_WITHIN);
            let wait = wgpu::PollType::Wait { submission_index: None, timeout };
            _ = panics::catch(|| self.device.poll(wait));
        }
        self.loss.get().map_or(result, |reason| Err(RenderError::Lost(reason.clone())))
    }

    /// Until all that was submitted is done.
    pub(super) fn wait(&self) -> Result<(), RenderError> {
        self.device.poll(wgpu::PollType::wait_indefinitely()).map_err(RenderError::failed)?;
        self.check()
    }

    /// The first error since the last check.
    fn check(&self) -> Result<(), RenderError> {
        self.first_error.lock().unwrap_or_else(PoisonError::into_inner).take().map_or(Ok(()), Err)
    }
}

/// Those of one kind that can draw to the window, the best first.
fn adapters(
    instance: &wgpu::Instance,
    window: Option<Arc<dyn wgpu::DisplayAndWindowHandle>>,
    is_software: bool,
) -> Vec<wgpu::Adapter> {
    let Ok(surface) = window.map(|window| instance.create_surface(window)).transpose() else {
        return Vec::new();
    };
    let mut adapters = pollster::block_on(instance.enumerate_adapters(wgpu::Backends::all()));
    adapters.retain(|adapter| {
        runs_on_cpu(adapter) == is_software
            && surface.iter().all(|surface| adapter.is_surface_supported(surface))
    });
    let preferred = match wgpu::PowerPreference::from_env() {
        Some(wgpu::PowerPreference::LowPower) => wgpu::DeviceType::IntegratedGpu,
        _ => wgpu::DeviceType::DiscreteGpu,
    };
    adapters.sort_by_key(|adapter| adapter.get_info().device_type != preferred);
    adapters
}

fn runs_on_cpu(adapter: &wgpu::Adapter) -> bool {
    adapter.get_info().device_type == wgpu::DeviceType::Cpu
}
