//! Compiles shaders before they would stall a frame: a zoom's at the start, and the ground's on a thread
//! of their own while a planet is still far off.

use std::thread::JoinHandle;

use thread_priority::ThreadPriority;

use super::{DesktopRenderer, panics};
use crate::render::{Gpu, RenderError, precompile_near_phase};
use crate::universe::World;

/// Of 100, where 50 is usual. Any lower and a software driver would leave them no time at all.
const WORKER_PRIORITY: u8 = 30;

/// Lowers the worker threads' priority, and compiles every shader that a zoom will need.
pub fn prepare(renderer: &mut DesktopRenderer, world: &World) -> Result<(), RenderError> {
    rayon::spawn_broadcast(|_| lower_priority());
    renderer.run(|renderer| renderer.warm_up(&world.any_sky()))
}

/// Where the system refuses, frames are only less even.
fn lower_priority() {
    let modest = WORKER_PRIORITY.try_into().expect("it is below 100");
    _ = ThreadPriority::Crossplatform(modest).set_for_current();
}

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
