//! A hundred billion stars at three levels of detail: the few thousand that stand out as sprites, the
//! next millions or billions as points that the GPU makes and sums, and all the rest as a glow.

mod chunk;
mod far_field;
mod filter;
mod listed;
mod lod;
mod plan;
mod sky_layer;
mod starfield;
mod visible;

use std::sync::Arc;

pub use far_field::{FarField, Paging, generator};
pub use filter::{Colouring, StarFilter};
use glam::UVec2;
pub use lod::Lod;
pub use starfield::MappedStar;
pub use visible::{Pin, VisibleStar};

use self::starfield::Starfield;
use super::Shot;
use super::density::{DensityPyramid, Surroundings};
use super::quality::Quality;
use super::tick::Tick;
use super::view::{Focus, View};
use super::world::World;
use crate::render::{DrawList, PointLight, Projection};
use crate::tasks::{Priority, Task, Tasks};

pub struct Stars {
    world: Arc<World>,
    tasks: Tasks,
    starfield: Starfield,
    /// Of the far field.
    preparing: Option<Task<()>>,
    /// Round the last focus. Working it out takes thousands of samples, and turning does not change it.
    surroundings: Option<(glam::DVec3, Surroundings)>,
    /// Whether its lists are from the abridged catalogue.
    is_abridged: bool,
}

impl Stars {
    pub fn new(world: &Arc<World>, tasks: &Tasks) -> Self {
        Self {
            world: Arc::clone(world),
            starfield: Starfield::new(Arc::clone(world), tasks.clone()),
            tasks: tasks.clone(),
            preparing: None,
            surroundings: None,
            is_abridged: world.galaxy.lacks_catalogue(),
        }
    }

    pub fn advance(&mut self, tick: &mut Tick) {
        if self.is_abridged && !self.world.galaxy.lacks_catalogue() {
            self.is_abridged = false;
            self.world.relist_stars();
            self.starfield.refill();
        }
        Task::take(&mut self.preparing);
        self.starfield.advance(tick);
    }

    pub fn set_world(&mut self, world: &Arc<World>) {
        self.world = Arc::clone(world);
        self.starfield.set_world(Arc::clone(world));
    }

    pub fn have_arrived(&self) -> bool {
        self.starfield.has_arrived()
    }

    pub fn lod(&mut self, focus: Focus, quality: Quality) -> Lod {
        // From beyond the galaxy's bounds, its stars are seen as from that far off their nearest point.
        let (world, [low_ly, high_ly]) = (&self.world, self.world.bounds_ly());
        let centre_ly = focus.centre_ly.clamp(low_ly, high_ly);
        let distance_ly = focus.distance_ly.hypot(centre_ly.distance(focus.centre_ly));
        let focus = Focus { centre_ly, distance_ly };
        let is_near =
            |old_ly: glam::DVec3| old_ly.distance(centre_ly) < DensityPyramid::RESOLUTION_LY;
        self.surroundings.take_if(|(old_ly, _)| !is_near(*old_ly));
        let (_, surroundings) = self
            .surroundings
            .get_or_insert_with(|| (centre_ly, world.density.around(&world.galaxy, centre_ly)));
        Lod::new(world, *surroundings, focus, quality)
    }

    /// Returns those that are drawn as sprites.
    pub fn draw(&mut self, shot: &Shot<'_>, lod: &Lod, list: &mut DrawList) -> Vec<VisibleStar> {
        self.starfield.request(lod, shot.filter);
        // After the near stars, which are missed more.
        let far_field = self.world.far_field();
        if !far_field.is_prepared() {
            let prepare = || self.tasks.spawn(Priority::Normal, async move { far_field.prepare() });
            self.preparing.get_or_insert_with(prepare);
        }
        list.exposure = sky_layer::exposure(&self.world, lod, shot);
        list.sky = Some(sky_layer::sky(&self.world, lod, shot, list.exposure));
        let stars = visible::in_view(&self.starfield, shot.pins, &shot.view, lod);
        if lod.sky_weight < 1.0 {
            list.sprites.extend(stars.iter().map(|star| star.symbol(lod)));
        }
        if lod.sky_weight > 0.0 {
            let lights = stars.iter().filter_map(|star| star.light(&shot.view, lod));
            list.point_lights.extend(lights);
        }
        stars
    }

    /// The sky's point lights in every direction, since a lens may bring any of them into the view.
    pub fn lights_all_round(&self, view: &View, lod: &Lod) -> impl Iterator<Item = PointLight> {
        // Large, so that the margins by which the faces overlap are thin.
        Projection::cube_faces(UVec2::splat(4096)).into_iter().flat_map(move |projection| {
            let stars = visible::in_view(&self.starfield, &[], &View { projection, ..*view }, lod);
            let is_own = move |star: &VisibleStar| {
                star.position.dot(projection.forward) >= star.position.abs().max_element()
            };
            stars.into_iter().filter(is_own).filter_map(|star| star.light(view, lod))
        })
    }
}
