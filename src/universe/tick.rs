//! One step of real time.

/// Goes to everything that moves or fades. Whatever has not come to rest asks it for another frame, so
/// nothing else needs to know what can move.
pub struct Tick {
    pub seconds: f64,
    /// The same, with any time that the window has slept.
    pub waited_s: f64,
    is_animating: bool,
}

impl Tick {
    pub fn new(seconds: f64) -> Self {
        Self { seconds, waited_s: seconds, is_animating: false }
    }

    pub fn animate_if(&mut self, is_moving: bool) {
        self.is_animating |= is_moving;
    }

    pub fn is_animating(&self) -> bool {
        self.is_animating
    }
}
