//! The look of a jump. It is over at once for the ship; this gives the new sky time to be made.

use glam::{Quat, Vec2};
use rand_pcg::Pcg32;

use crate::galaxy::random::unit;
use crate::render::{Colour, DrawList, Line};
use crate::view::curves::smoothstep;

const SECONDS: f64 = 2.4;
/// The share of it after which the new system shows through.
const OPENS_AT: f64 = 0.75;
const STREAKS: u32 = 420;

#[derive(Default)]
pub struct Tunnel {
    left_s: f64,
}

impl Tunnel {
    pub fn enter(&mut self) {
        self.left_s = SECONDS;
    }

    pub fn advance(&mut self, seconds: f64) {
        self.left_s = (self.left_s - seconds).max(0.0);
    }

    pub fn is_open(&self) -> bool {
        self.left_s > 0.0
    }

    pub fn hides_view(&self) -> bool {
        self.left_s > SECONDS * (1.0 - OPENS_AT)
    }

    /// `attitude` takes the ship's axes to the galaxy's.
    pub fn draw(&self, attitude: Quat, list: &mut DrawList) {
        let progress = (1.0 - self.left_s / SECONDS) as f32;
        let strength = smoothstep(1.0, OPENS_AT as f32 - 0.1, progress);
        let mut generator = Pcg32::new(2, 2);
        for _ in (0..STREAKS).filter(|_| self.is_open()) {
            let [bearing, width, phase, hue] = [(); 4].map(|()| unit(&mut generator) as f32);
            let across = Vec2::from_angle(bearing * std::f32::consts::TAU) * (0.3 + 2.5 * width);
            let depth = 0.3 + 14.0 * (phase - 3.0 * progress).rem_euclid(1.0);
            let [start, end] =
                [depth, depth + 5.0 * strength].map(|depth| attitude * across.extend(-depth));
            let colour = Colour::rgb(110 + (130.0 * hue) as u8, 170 + (70.0 * hue) as u8, 255);
            list.lines.push(Line {
                start,
                end,
                taper: [-0.3, 1.0],
                width_pt: 1.0 + 4.0 / depth,
                colour: colour.faded(strength * smoothstep(14.3, 9.0, depth)),
            });
        }
    }
}
