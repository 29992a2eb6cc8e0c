//! Large data that need not stay in memory once it is on the GPU.

use std::sync::{Mutex, PoisonError};

/// The first renderer takes it, and any other has it made again: a poster's, or one on a new device.
pub struct Remade<T> {
    first: Mutex<Option<T>>,
    make: Box<dyn Fn() -> T + Send + Sync>,
}

impl<T> Remade<T> {
    pub fn new(first: T, make: impl Fn() -> T + Send + Sync + 'static) -> Self {
        Self { first: Mutex::new(Some(first)), make: Box::new(make) }
    }

    /// The first is made now.
    pub fn by(make: impl Fn() -> T + Send + Sync + 'static) -> Self {
        Self::new(make(), make)
    }

    pub fn take(&self) -> T {
        let first = self.first.lock().unwrap_or_else(PoisonError::into_inner).take();
        first.unwrap_or_else(&self.make)
    }
}

/// Its contents may be gone, so it is equal only to itself.
impl<T> PartialEq for Remade<T> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}
