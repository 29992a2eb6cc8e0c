//! A hundred billion stars at three levels of detail: the few thousand that stand out as sprites, the
//! next millions as points that the GPU sums, and all the rest as a glow.

mod chunk;
mod farfield;
mod filter;
mod glow;
mod lod;
mod starfield;
mod visible;

use std::sync::Arc;

pub use filter::{Colouring, StarFilter};
pub use lod::Lod;
pub use starfield::MappedStar;
pub use visible::{Pin, VisibleStar};

use self::farfield::Farfield;
use self::starfield::Starfield;
use super::density::{DensityPyramid, Surroundings};
use super::quality::Quality;
use super::tick::Tick;
use super::view::{Focus, View};
use super::world::World;
use crate::render::DrawList;
use crate::tasks::Tasks;

pub struct Stars {
    world: Arc<World>,
    starfield: Starfield,
    farfield: Farfield,
    /// Round the last focus. Working it out takes thousands of samples, and turning does not change it.
    surroundings: Option<(glam::DVec3, Surroundings)>,
}

impl Stars {
    pub fn new(world: &Arc<World>, tasks: &Tasks) -> Self {
        Self {
            world: Arc::clone(world),
            starfield: Starfield::new(Arc::clone(world), tasks.clone()),
            farfield: Farfield::new(Arc::clone(world), tasks.clone()),
            surroundings: None,
        }
    }

    pub fn advance(&mut self, tick: &mut Tick) {
        self.starfield.advance(tick);
        self.farfield.advance(tick);
    }

    pub fn have_arrived(&self) -> bool {
        self.starfield.has_arrived()
    }

    pub fn lod(&mut self, focus: Focus, quality: Quality) -> Lod {
        let (world, centre_ly) = (&self.world, focus.centre_ly);
        let is_near =
            |old_ly: glam::DVec3| old_ly.distance(centre_ly) < DensityPyramid::RESOLUTION_LY;
        self.surroundings.take_if(|(old_ly, _)| !is_near(*old_ly));
        let (_, surroundings) = self
            .surroundings
            .get_or_insert_with(|| (centre_ly, world.density.around(&world.galaxy, centre_ly)));
        Lod::new(world, *surroundings, focus, quality)
    }

    /// Returns those that are drawn as sprites.
    pub fn draw(
        &mut self,
        view: &View,
        lod: &Lod,
        filter: StarFilter,
        pins: &[Pin],
        list: &mut DrawList,
    ) -> Vec<VisibleStar> {
        self.starfield.request(lod, filter);
        list.glow = Some(glow::glow(&self.world, view, lod));
        // Far stars can be neither filtered nor recoloured.
        if filter == StarFilter::default() {
            list.starlight = self.farfield.starlight(view, lod);
        }
        let stars = visible::in_view(&self.starfield, pins, view, lod);
        list.sprites.extend(stars.iter().map(|star| star.sprite(lod)));
        stars
    }
}
