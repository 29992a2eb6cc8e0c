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

    pub fn rng(self, property: Property) -> Rng {
        Rng(Pcg32::new(self.seed(property), property as u64))
    }
}

pub struct Rng(Pcg32);

impl Rng {
    pub fn chance(&mut self, share: f64) -> bool {
        unit(&mut self.0) < share
    }

    pub fn uniform(&mut self, least: f64, most: f64) -> f64 {
        least + (most - least) * unit(&mut self.0)
    }

    pub fn log_uniform(&mut self, least: f64, most: f64) -> f64 {
        least * libm::exp(libm::log(most / least) * unit(&mut self.0))
    }

    /// From 0 to `most`, as the product of two uniform numbers.
    pub fn mostly_small(&mut self, most: f64) -> f64 {
        most * unit(&mut self.0) * unit(&mut self.0)
    }

    /// From `least` to `most`, both included.
    pub fn count(&mut self, least: u32, most: u32) -> usize {
        self.uniform(least.into(), (most + 1).into()) as usize
    }

    pub fn angles(&mut self) -> DVec3 {
        [(); 3].map(|()| self.uniform(0.0, TAU)).into()
    }
}
