//! How quickly the eye follows a change of light, and when it has done so.

/// The time in which it goes about two thirds of the way.
const TIME_CONSTANT_S: f32 = 0.25;
/// With this share of a change left, it takes the rest at once.
const SETTLED: f32 = 0.03;

/// The reading never leaves the GPU, so this counts what could be left of any change.
#[derive(Default)]
pub struct Adaptation {
    /// None before the first frame.
    left: Option<f32>,
}

impl Adaptation {
    /// After this long, what is left of a change cannot be seen.
    pub const SETTLES_S: f32 = 5.0 * TIME_CONSTANT_S;

    /// The share of the way to go in a step.
    pub fn share(step_s: f32) -> f32 {
        1.0 - (-step_s / TIME_CONSTANT_S).exp()
    }

    /// The share of the way to go in a frame that lasts this long.
    pub fn advance(&mut self, step_s: f32, has_changed: bool) -> f32 {
        let kept = 1.0 - Self::share(step_s);
        let left = self.left.map_or(0.0, |left| kept * if has_changed { 1.0 } else { left });
        let is_settled = left < SETTLED;
        self.left = Some(if is_settled { 0.0 } else { left });
        if is_settled { 1.0 } else { 1.0 - kept }
    }

    pub fn is_settled(&self) -> bool {
        self.left.is_none_or(|left| left == 0.0)
    }
}
