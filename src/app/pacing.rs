//! Keeps the window's frames even: its detail, and what would otherwise stall one.

use std::time::{Duration, Instant};

use thread_priority::ThreadPriority;
use winit::window::Window;

use super::gpu::DesktopRenderer;
use crate::render::{Gpu, RenderError};
use crate::state::Aim;
use crate::ui::{Governor, Screen};
use crate::universe::{Quality, World};

/// Of 100, where 50 is usual. Any lower and a software driver would leave them no time at all.
const WORKER_PRIORITY: u8 = 30;
const COLLECT_EVERY: Duration = Duration::from_secs(1);
/// A map that has stood still for this long gets back any detail that it gave up.
const RESTS_AFTER: Duration = Duration::from_millis(300);
/// The display that the governor's rates are for.
const USUAL_MILLIHERTZ: u32 = 60_000;

/// Lowers the worker threads' priority, and compiles every shader that a zoom will need.
pub fn prepare(renderer: &mut DesktopRenderer, world: &World) -> Result<(), RenderError> {
    rayon::spawn_broadcast(|_| lower_priority());
    renderer.run(|renderer| renderer.warm_up(&world.any_sky()))
}

/// Where the system refuses, frames are only less even.
pub fn lower_priority() {
    let modest = WORKER_PRIORITY.try_into().expect("it is below 100");
    _ = ThreadPriority::Crossplatform(modest).set_for_current();
}

pub struct Pacing {
    governor: Governor,
    /// Below 1 on a slow display, which is no reason to give up detail.
    leniency: f64,
    began: Instant,
    collected: Instant,
    /// Whether the last frame was the governor's, and asked for another at once.
    is_timed: bool,
    has_kept_sky: bool,
    last_move: Option<(Aim, Instant)>,
}

impl Pacing {
    pub fn new(window: &Window, gpu: &Gpu) -> Self {
        let millihertz =
            window.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz());
        let millihertz = millihertz.filter(|rate| (20_000..USUAL_MILLIHERTZ).contains(rate));
        // What a software driver has to spare in one view is no sign that it can draw millions in the next.
        let most = if gpu.is_software() { Quality::default() } else { Quality::MOST };
        Self {
            governor: Governor::up_to(most),
            leniency: f64::from(millihertz.unwrap_or(USUAL_MILLIHERTZ))
                / f64::from(USUAL_MILLIHERTZ),
            began: Instant::now(),
            collected: Instant::now(),
            is_timed: false,
            has_kept_sky: false,
            last_move: None,
        }
    }

    pub fn begin_frame(&mut self, screen: &mut Screen) {
        let (now, aim) = (Instant::now(), screen.state.aim());
        if self.is_timed {
            self.governor
                .record((now - self.began).as_secs_f64() * self.leniency, self.has_kept_sky);
        }
        self.began = now;
        if now - self.collected > COLLECT_EVERY {
            self.collected = now;
            #[cfg(all(target_os = "linux", target_env = "gnu"))]
            super::memory::collect();
        }
        self.last_move.take_if(|(last, _)| *last != aim || screen.state.cockpit.is_boarded());
        let is_resting = now - self.last_move.get_or_insert((aim, now)).1 >= RESTS_AFTER;
        let quality = self.governor.quality();
        screen.state.quality =
            if is_resting && quality < Quality::default() { Quality::default() } else { quality };
    }

    /// The gap until the next frame will be no sign of a slow machine.
    pub fn pause(&mut self) {
        self.is_timed = false;
    }

    /// Takes how long the picture stays right, and gives how long to wait for the next.
    pub fn end_frame(
        &mut self,
        screen: &Screen,
        good_for: Option<Duration>,
        has_kept_sky: bool,
    ) -> Option<Duration> {
        self.has_kept_sky = has_kept_sky;
        self.is_timed =
            good_for == Some(Duration::ZERO) && screen.state.quality == self.governor.quality();
        let is_owed_detail =
            screen.state.quality < Quality::default() && !screen.state.cockpit.is_boarded();
        good_for.into_iter().chain(is_owed_detail.then_some(RESTS_AFTER)).min()
    }
}
