//! A system's random numbers.

use std::f64::consts::TAU;

use glam::DVec3;
use rand_pcg::Pcg32;

use crate::galaxy::random::{Property, mix, unit};

/// Belongs to one star or body. Each of its properties has a stream, so a new one moves nothing.
#[derive(Clone, Copy)]
pub struct Key(pub u64);

impl Key {
    /// The key of its `place`th companion, planet or moon.
    pub fn child(self, family: Property, place: usize) -> Self {
        Self(mix(self.seed(family).wrapping_add(place as u64 + 1)))
    }

    pub fn seed(self, property: Property) -> u64 {
        mix(self.0 ^ mix(property as u64))
    }

    pub fn dice(self, property: Property) -> Dice {
        Dice(Pcg32::new(self.seed(property), property as u64))
    }
}

pub struct Dice(Pcg32);

impl Dice {
    pub fn chance(&mut self, share: f64) -> bool {
        unit(&mut self.0) < share
    }

    pub fn between(&mut self, least: f64, most: f64) -> f64 {
        least + (most - least) * unit(&mut self.0)
    }

    /// Even in the logarithm.
    pub fn scale_between(&mut self, least: f64, most: f64) -> f64 {
        least * libm::exp(libm::log(most / least) * unit(&mut self.0))
    }

    /// From 0 to `most`, and mostly small.
    pub fn slight(&mut self, most: f64) -> f64 {
        most * unit(&mut self.0) * unit(&mut self.0)
    }

    /// Both ends are possible.
    pub fn count(&mut self, least: u32, most: u32) -> usize {
        self.between(least.into(), (most + 1).into()) as usize
    }

    pub fn angles(&mut self) -> DVec3 {
        [(); 3].map(|()| self.between(0.0, TAU)).into()
    }
}
