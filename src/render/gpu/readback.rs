//! A buffer that the GPU fills and the CPU polls. Nothing here waits, since a browser cannot.

use std::sync::mpsc::{self, Receiver, TryRecvError};

use wgpu::BufferUsages;

use super::Gpu;
use crate::render::RenderError;

pub struct Readback {
    buffer: wgpu::Buffer,
    mapped: Receiver<Result<(), wgpu::BufferAsyncError>>,
}

impl Readback {
    pub fn new_buffer(gpu: &Gpu, size: u64) -> wgpu::Buffer {
        gpu.buffer("read-back", size, BufferUsages::MAP_READ | BufferUsages::COPY_DST)
    }

    /// The buffer is mapped once the encoder's commands, which fill it, have been submitted and run.
    pub fn after(encoder: &wgpu::CommandEncoder, buffer: wgpu::Buffer) -> Self {
        let (sender, mapped) = mpsc::channel();
        let report = move |result| _ = sender.send(result);
        encoder.map_buffer_on_submit(&buffer, wgpu::MapMode::Read, .., report);
        Self { buffer, mapped }
    }

    /// Calls `read` if the bytes have arrived, which happens once.
    pub fn poll<T>(
        &self,
        gpu: &Gpu,
        read: impl FnOnce(&[u8]) -> T,
    ) -> Result<Option<T>, RenderError> {
        gpu.device.poll(wgpu::PollType::Poll).map_err(RenderError::failed)?;
        match self.mapped.try_recv() {
            Err(TryRecvError::Empty) => return Ok(None),
            other => other.map_err(RenderError::failed)?.map_err(RenderError::failed)?,
        }
        let value = read(&self.buffer.get_mapped_range(..).map_err(RenderError::failed)?);
        self.buffer.unmap();
        Ok(Some(value))
    }

    /// For the next read-back, once this one has been read.
    pub fn into_buffer(self) -> wgpu::Buffer {
        self.buffer
    }
}
