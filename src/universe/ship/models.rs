//! The ship's meshes, and the places in them that others need. Lengths are in metres.

use std::sync::{Arc, LazyLock};

use glam::{DVec3, Vec2, Vec3};

use super::{cabin, dust, hull};
use crate::flight::FEET_M;
use crate::render::Mesh;
use crate::universe::mesh_builder::MeshBuilder;

/// The pilot's eye, from the ship's middle.
pub const EYE_M: Vec3 = Vec3::new(0.0, 1.3, -5.5);
/// From the eye: the middle of the terminal's picture. It faces the pilot.
pub const TERMINAL_M: Vec3 = Vec3::new(0.66, -0.385, -0.9);
pub const TERMINAL_WIDTH_M: f32 = 0.27;
/// The window's lower edge, as a slope down from the eye.
pub const SILL_SLOPE: f32 = 0.335;
/// From the eye: the top left of the instruments' screens, which face the pilot.
pub const SCREENS_M: Vec3 = Vec3::new(-0.64, -0.312, -0.85);
/// Their size, and that of a point of their layout. At 800 x 600 that is a point of the window.
pub const SCREENS_PT: Vec2 = Vec2::new(596.0, 104.0);
pub const SCREEN_POINT_M: f32 = 0.001_643;

/// Whether the cockpit hides a direction, which is along the ship's axes.
pub fn is_under_sill(direction: DVec3) -> bool {
    direction.y < -f64::from(SILL_SLOPE) * direction.x.abs().max(direction.z.abs())
}

type Model = LazyLock<Arc<Mesh>>;

pub(super) static SHIP: Model = LazyLock::new(|| MeshBuilder::build(hull::ship));
pub(super) static LEGS: LazyLock<[Arc<Mesh>; 3]> =
    LazyLock::new(|| FEET_M.map(|foot_m| MeshBuilder::build(|mesh| hull::leg(mesh, foot_m))));
pub(super) static PLUMES: Model = LazyLock::new(|| MeshBuilder::build(hull::plumes));
pub(super) static BOW_SHOCK: Model = LazyLock::new(|| MeshBuilder::build(hull::bow_shock));
pub(super) static PUFF: Model = LazyLock::new(|| MeshBuilder::build(dust::puff));
pub(super) static CABIN: Model = LazyLock::new(|| MeshBuilder::build(cabin::cabin));
