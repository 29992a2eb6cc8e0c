//! Finding a GPU, and hearing of its errors.

use std::sync::{Arc, Mutex, PoisonError};

#[derive(Debug, thiserror::Error)]
pub enum RenderError {
    #[error("no graphics driver was found: {DRIVER_ADVICE}")]
    NoDriver,
    #[error("the graphics driver would not start ({0}): {DRIVER_ADVICE}")]
    NoDevice(wgpu::RequestDeviceError),
    #[error("the GPU failed: {0}")]
    Failed(String),
}

/// Memory goes back only a whole block at a time. With small blocks a globe's large maps get their own.
const BLOCK_BYTES: std::ops::Range<u64> = (8 << 20)..(16 << 20);

const DRIVER_ADVICE: &str = if cfg!(target_os = "linux") {
    "install a Vulkan driver; on Debian or Ubuntu, `sudo apt install mesa-vulkan-drivers` works \
     with or without a GPU"
} else {
    "update the system's graphics driver"
};

impl RenderError {
    pub(super) fn failed(cause: impl ToString) -> Self {
        Self::Failed(cause.to_string().split_whitespace().collect::<Vec<_>>().join(" "))
    }
}

#[derive(Clone)]
pub struct Gpu {
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    /// wgpu reports errors to a callback, and by default panics there.
    first_error: Arc<Mutex<Option<RenderError>>>,
}

impl Gpu {
    pub fn without_window() -> Result<Self, RenderError> {
        let descriptor = wgpu::InstanceDescriptor::new_without_display_handle_from_env();
        Self::new(&wgpu::Instance::new(descriptor), None)
    }

    /// The best there is or, if that will not start, a software driver. NVIDIA's OpenGL will not.
    pub fn new(
        instance: &wgpu::Instance,
        surface: Option<&wgpu::Surface<'_>>,
    ) -> Result<Self, RenderError> {
        let options = wgpu::RequestAdapterOptions {
            // With no preference wgpu takes the first that it finds, which may be a software driver.
            power_preference: wgpu::PowerPreference::from_env()
                .unwrap_or(wgpu::PowerPreference::HighPerformance),
            compatible_surface: surface,
            ..Default::default()
        };
        let software = wgpu::RequestAdapterOptions { force_fallback_adapter: true, ..options };
        Self::start(instance, &options)
            .or_else(|error| Self::start(instance, &software).or(Err(error)))
    }

    fn start(
        instance: &wgpu::Instance,
        options: &wgpu::RequestAdapterOptions<'_, '_>,
    ) -> Result<Self, RenderError> {
        let adapter =
            pollster::block_on(instance.request_adapter(options)).or(Err(RenderError::NoDriver))?;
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
        Ok(Self { adapter, device, queue, first_error })
    }

    pub fn max_texture_side(&self) -> u32 {
        self.device.limits().max_texture_dimension_2d
    }

    /// Until all that was submitted is done.
    pub(super) fn wait(&self) -> Result<(), RenderError> {
        self.device.poll(wgpu::PollType::wait_indefinitely()).map_err(RenderError::failed)?;
        self.check()
    }

    /// The first error since the last check.
    pub(super) fn check(&self) -> Result<(), RenderError> {
        self.first_error.lock().unwrap_or_else(PoisonError::into_inner).take().map_or(Ok(()), Err)
    }
}
