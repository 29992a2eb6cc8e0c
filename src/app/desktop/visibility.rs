//! Whether the window can be seen. Each system tells in its own way.
//!
//! | System | When the window is minimised |
//! | --- | --- |
//! | macOS | `Occluded` |
//! | Windows | `Resized`, and `is_minimized` says so |
//! | X11 | It loses the focus, and soon `is_minimized` says so |
//! | Wayland | It loses the focus, and a frame that is asked for does not come until it is restored |

use std::time::{Duration, Instant};

use winit::event::WindowEvent;

/// How often a window without the focus is checked, and how long a frame may then take to come.
const CHECK_EVERY: Duration = Duration::from_millis(500);

pub struct Visibility {
    is_occluded: bool,
    is_minimised: bool,
    is_focused: bool,
    probe: Probe,
    checked_at: Instant,
}

/// A frame that is asked for only to see whether it comes.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Probe {
    Answered,
    Waiting,
    Unanswered,
}

impl Visibility {
    pub fn new(now: Instant) -> Self {
        Self {
            is_occluded: false,
            is_minimised: false,
            is_focused: false,
            probe: Probe::Answered,
            checked_at: now,
        }
    }

    pub fn is_hidden(&self) -> bool {
        self.is_occluded || self.is_minimised || self.probe == Probe::Unanswered
    }

    /// `is_minimised` asks the system, and is none where that cannot tell.
    pub fn handle(
        &mut self,
        event: &WindowEvent,
        now: Instant,
        is_minimised: impl FnOnce() -> Option<bool>,
    ) {
        match *event {
            WindowEvent::Occluded(is_occluded) => self.is_occluded = is_occluded,
            WindowEvent::Focused(is_focused) => self.is_focused = is_focused,
            WindowEvent::RedrawRequested | WindowEvent::Resized(_) => {}
            _ => return,
        }
        self.is_minimised = is_minimised() == Some(true);
        if matches!(event, WindowEvent::RedrawRequested | WindowEvent::Focused(true)) {
            (self.probe, self.checked_at) = (Probe::Answered, now);
        }
    }

    /// When [`Self::check`] is next due, if there is anything to pause.
    pub fn next_check(&self) -> Option<Instant> {
        let is_in_doubt =
            (!self.is_focused || self.is_minimised) && self.probe != Probe::Unanswered;
        is_in_doubt.then(|| self.checked_at + CHECK_EVERY)
    }

    /// Returns whether to ask for a frame.
    pub fn check(&mut self, now: Instant, is_minimised: impl FnOnce() -> Option<bool>) -> bool {
        if self.next_check().is_none_or(|due| now < due) {
            return false;
        }
        self.checked_at = now;
        match (is_minimised(), self.probe) {
            (Some(is_minimised), _) => self.is_minimised = is_minimised,
            (None, Probe::Answered) => self.probe = Probe::Waiting,
            (None, _) => self.probe = Probe::Unanswered,
        }
        self.probe == Probe::Waiting
    }
}

#[cfg(test)]
mod tests {
    use winit::dpi::PhysicalSize;

    use super::*;

    #[test]
    fn on_windows_it_is_hidden_from_the_resize_that_minimises_it_to_the_one_that_restores_it() {
        let now = Instant::now();
        let mut window = Visibility::new(now);
        window.handle(&WindowEvent::Resized(PhysicalSize::new(0, 0)), now, || Some(true));
        assert!(window.is_hidden());
        window.handle(&WindowEvent::Resized(PhysicalSize::new(1280, 720)), now, || Some(false));
        assert!(!window.is_hidden());
    }

    #[test]
    fn on_wayland_it_is_hidden_only_while_it_has_no_focus_and_its_frames_do_not_come() {
        let start = Instant::now();
        let at = |seconds| start + Duration::from_secs(seconds);
        let mut window = Visibility::new(start);
        window.handle(&WindowEvent::Focused(true), start, || None);
        assert!(!window.check(at(1), || None) && window.next_check().is_none());

        window.handle(&WindowEvent::Focused(false), at(1), || None);
        for second in 2..6 {
            assert!(window.check(at(second), || None) && !window.is_hidden());
            window.handle(&WindowEvent::RedrawRequested, at(second), || None);
        }
        assert!(window.check(at(6), || None) && !window.check(at(7), || None));
        assert!(window.is_hidden() && window.next_check().is_none());
        window.handle(&WindowEvent::RedrawRequested, at(60), || None);
        assert!(!window.is_hidden());
    }
}
