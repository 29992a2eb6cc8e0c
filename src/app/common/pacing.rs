//! Keeps the frames even, by fitting their detail to the machine.

use std::time::Duration;

use web_time::Instant;

use crate::render::Gpu;
use crate::state::Aim;
use crate::ui::{Governor, Screen};
use crate::universe::Quality;

/// A map that has stood still for this long gets back any detail that it gave up.
const RESTS_AFTER: Duration = Duration::from_millis(300);
/// The display that the governor's rates are for.
const USUAL_MILLIHERTZ: u32 = 60_000;

pub struct Pacing {
    governor: Governor,
    /// Below 1 on a slow display, which is no reason to give up detail.
    leniency: f64,
    began: Instant,
    /// Whether the last frame was the governor's, and asked for another at once.
    is_timed: bool,
    has_kept_sky: bool,
    last_move: Option<(Aim, Instant)>,
}

impl Pacing {
    /// With the display's rate, if that is known.
    pub fn new(millihertz: Option<u32>, gpu: &Gpu) -> Self {
        let millihertz = millihertz.filter(|rate| (20_000..USUAL_MILLIHERTZ).contains(rate));
        // What a software driver has to spare in one view is no sign that it can draw millions in the next.
        let most = if gpu.is_software() { Quality::default() } else { Quality::MOST };
        Self {
            governor: Governor::up_to(most),
            leniency: f64::from(millihertz.unwrap_or(USUAL_MILLIHERTZ))
                / f64::from(USUAL_MILLIHERTZ),
            began: Instant::now(),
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
