//! An open device, with its errors and its loss turned into results.

use std::ops::Range;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::Duration;

use super::panics;
use crate::render::{Gpu, RenderError};

/// How long a device may take to finish its work after an error. A loss comes to light only then.
const LOSS_SHOWS_WITHIN: Duration = Duration::from_secs(5);

/// Memory is freed only a whole block at a time. With small blocks, a globe's large maps get their own.
const BLOCK_BYTES: Range<u64> = (8 << 20)..(16 << 20);
/// A software driver's are the process's own memory, and it has no limit on their number.
const SOFTWARE_BLOCK_BYTES: Range<u64> = (4 << 20)..(4 << 20);

#[derive(Clone)]
pub struct Device {
    pub instance: wgpu::Instance,
    pub adapter: wgpu::Adapter,
    pub gpu: Gpu,
    /// wgpu reports errors to a callback, and by default panics there.
    first_error: Arc<Mutex<Option<RenderError>>>,
    /// Why the device was lost, if it has been.
    loss: Arc<OnceLock<String>>,
}

impl Device {
    pub(super) fn open(
        instance: &wgpu::Instance,
        adapter: wgpu::Adapter,
    ) -> Result<Self, RenderError> {
        let is_software = adapter.get_info().device_type == wgpu::DeviceType::Cpu;
        let (device, queue) = pollster::block_on(adapter.request_device(&wgpu::DeviceDescriptor {
            required_features: adapter.features() & Gpu::OPTIONAL_FEATURES,
            required_limits: adapter.limits(),
            memory_hints: wgpu::MemoryHints::Manual {
                suballocated_device_memory_block_size: if is_software {
                    SOFTWARE_BLOCK_BYTES
                } else {
                    BLOCK_BYTES
                },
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
        let gpu = Gpu::new(&adapter, device, queue);
        Ok(Self { instance: instance.clone(), adapter, gpu, first_error, loss })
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
            _ = panics::catch(|| self.gpu.device.poll(wait));
        }
        self.loss.get().map_or(result, |reason| Err(RenderError::Lost(reason.clone())))
    }

    /// Blocks until all that was submitted is done.
    pub fn wait(&self) -> Result<(), RenderError> {
        self.wait_for(None)?;
        self.check()
    }

    /// Blocks until all is done that was submitted before the last call with the same `mark`.
    pub fn wait_for_slice(
        &self,
        mark: &mut Option<wgpu::SubmissionIndex>,
    ) -> Result<(), RenderError> {
        if let Some(earlier) = mark.replace(self.gpu.queue.submit([])) {
            self.wait_for(Some(earlier))?;
        }
        self.check()
    }

    /// On OpenGL, wgpu gives up after two seconds even when it is given no limit.
    fn wait_for(&self, submission_index: Option<wgpu::SubmissionIndex>) -> Result<(), RenderError> {
        let wait = wgpu::PollType::Wait { submission_index, timeout: None };
        loop {
            match self.gpu.device.poll(wait.clone()) {
                Err(wgpu::PollError::Timeout) => {}
                other => return other.map(drop).map_err(RenderError::failed),
            }
        }
    }

    /// The first error since the last check.
    fn check(&self) -> Result<(), RenderError> {
        self.first_error.lock().unwrap_or_else(PoisonError::into_inner).take().map_or(Ok(()), Err)
    }
}
