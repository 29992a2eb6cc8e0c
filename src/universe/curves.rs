//! Smooth steps, from which every fade is made.

/// 0 up to `from` and 1 from `to` on. `from` may be the larger.
#[inline]
pub fn smoothstep(from: f32, to: f32, value: f32) -> f32 {
    let t = ((value - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// The same over a logarithmic scale, which is how zooming is felt.
pub fn log_smoothstep(from: f64, to: f64, value: f64) -> f32 {
    smoothstep(from.ln() as f32, to.ln() as f32, value.ln() as f32)
}

/// About `value` while that is small, and never as much as `most`.
pub fn levelled(value: f32, most: f32) -> f32 {
    most * value / (value * value + most * most).sqrt()
}
