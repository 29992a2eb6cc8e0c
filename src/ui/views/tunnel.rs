//! The streaks of a jump.

use glam::{Quat, Vec2};
use rand_pcg::Pcg32;

use crate::galaxy::random::unit;
use crate::render::{Colour, DrawList, Line};
use crate::universe::curves::smoothstep;

/// The share of the jump after which the new system shows through.
const OPENS_AT: f32 = 0.75;
const STREAKS: u32 = 420;

pub fn hides_view(progress: f32) -> bool {
    progress < OPENS_AT
}

/// `attitude` takes the ship's axes to the galaxy's.
pub fn draw(progress: f32, attitude: Quat, list: &mut DrawList) {
    let strength = smoothstep(1.0, OPENS_AT - 0.1, progress);
    let mut generator = Pcg32::new(2, 2);
    for _ in 0..STREAKS {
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
