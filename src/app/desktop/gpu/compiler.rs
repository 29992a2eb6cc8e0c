//! Compiles shaders before they would stall a frame, on threads of their own: a zoom's once the first
//! picture is shown, and the ground's while a planet is still far off.

use std::sync::Arc;
use std::thread::JoinHandle;

use thread_priority::ThreadPriority;

use super::panics;
use crate::app::desktop::memory;
use crate::render::{
    DrawList, NearWorld, Renderer, precompile_near_phase, release_fine_near_phase,
};

/// Of 100, where 50 is usual. Any lower and a software driver would leave them no time at all.
const WORKER_PRIORITY: u8 = 30;
/// An eye that has risen by this is leaving the ground.
const LEAVING_KM: f32 = 0.1;

/// So that they give way to the frames.
pub fn lower_workers_priority() {
    rayon::spawn_broadcast(|_| lower_priority());
}

/// Where the system refuses, frames are only less even.
fn lower_priority() {
    let modest = WORKER_PRIORITY.try_into().expect("it is below 100");
    _ = ThreadPriority::Crossplatform(modest).set_for_current();
}

#[derive(Default)]
pub struct Compiler {
    has_shown_picture: bool,
    zoom: Option<Job>,
    ground: Option<Job>,
    /// Only for a software driver. With the height that the eye had when it was started.
    fine_ground: Option<(Job, f32)>,
}

impl Compiler {
    /// Starts on whatever may follow a list that has just been drawn.
    pub fn anticipate(&mut self, list: &DrawList, renderer: &Renderer) {
        if !std::mem::replace(&mut self.has_shown_picture, true) {
            return;
        }
        let (gpu, format) = (renderer.gpu(), renderer.format());
        if let (None, Some(sky)) = (&self.zoom, &list.sky) {
            let (gpu, volume) = (gpu.clone(), Arc::clone(&sky.volume));
            let is_opengl = gpu.is_opengl();
            let mut job = Job::start(move || {
                _ = Renderer::new(gpu.clone(), format).warm_up(&volume);
                // Compiling slows such a driver's frames, which would show in the zoom to the first planet.
                if gpu.is_software() {
                    precompile_near_phase(&gpu, false);
                }
            });
            // It has one lock for all its work, and gives up on a long wait for that.
            if is_opengl {
                job.join();
            }
            self.zoom = Some(job);
        }
        if self.ground.is_none() && !(list.globes.is_empty() && list.scene.is_empty()) {
            let gpu = gpu.clone();
            self.ground = Some(Job::start(move || {
                if !gpu.is_software() {
                    precompile_near_phase(&gpu, true);
                }
                precompile_near_phase(&gpu, false);
            }));
        }
        if gpu.is_software() {
            self.hold_fine_ground_while_near(list, renderer);
        }
    }

    /// Such a driver draws the fine picture only at rest, after the sky, and its pipelines are the process's own memory.
    fn hold_fine_ground_while_near(&mut self, list: &DrawList, renderer: &Renderer) {
        let height_km = list.scene.world.as_ref().map(NearWorld::height);
        let is_left = |(job, from_km): &mut (Job, f32)| {
            !job.is_running() && height_km.is_none_or(|km| km > *from_km + LEAVING_KM)
        };
        if self.fine_ground.take_if(is_left).is_some() {
            release_fine_near_phase(renderer.gpu());
        }
        if let (None, Some(km)) = (&self.fine_ground, height_km)
            && list.is_resting
            && renderer.is_sky_final()
        {
            let gpu = renderer.gpu().clone();
            self.fine_ground = Some((Job::start(move || precompile_near_phase(&gpu, true)), km));
        }
    }

    pub fn wait_for_zoom(&mut self) {
        self.zoom.iter_mut().for_each(Job::join);
    }
}

struct Job(Option<JoinHandle<()>>);

impl Job {
    /// If it panics, or there is no thread to be had, the renderer makes each pipeline when it needs it.
    fn start(compile: impl FnOnce() + Send + 'static) -> Self {
        let work = move || {
            lower_priority();
            memory::with_sparse_slabs(|| _ = panics::catch(compile));
        };
        Self(std::thread::Builder::new().name("shaders".to_owned()).spawn(work).ok())
    }

    fn is_running(&self) -> bool {
        self.0.as_ref().is_some_and(|thread| !thread.is_finished())
    }

    fn join(&mut self) {
        _ = self.0.take().map(JoinHandle::join);
    }
}

/// A driver that is unloaded while it compiles would crash.
impl Drop for Job {
    fn drop(&mut self) {
        self.join();
    }
}
