//! A thread that compiles the ground's shaders while a planet is still far off.

use std::thread::JoinHandle;

use super::panics;
use crate::app::pacing::lower_priority;
use crate::render::{Gpu, precompile_near_phase};

pub struct Compiler(Option<JoinHandle<()>>);

impl Compiler {
    /// If there is no thread to be had, the renderer makes each pipeline when it needs it.
    pub fn start(gpu: Gpu) -> Self {
        let work = move || {
            lower_priority();
            _ = panics::catch(move || precompile_near_phase(&gpu));
        };
        Self(std::thread::Builder::new().name("shaders".to_owned()).spawn(work).ok())
    }
}

/// A driver that is unloaded while it compiles would crash.
impl Drop for Compiler {
    fn drop(&mut self) {
        _ = self.0.take().map(JoinHandle::join);
    }
}
