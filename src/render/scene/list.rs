//! The part of a draw list that is near enough to need a depth buffer. Lengths are in kilometres from
//! the camera, and colours are linear.

use std::sync::Arc;

use bytemuck::NoUninit;
use glam::{Mat3, Quat, Vec2, Vec3};

use crate::render::GlobeMaps;

/// Along each side of a patch.
pub const PATCH_QUADS: usize = 12;
pub const PATCH_TEXELS: u32 = 64;
/// With a ring outside them for the skirt, which hides any crack beside a coarser neighbour.
pub const PATCH_SIDE_VERTICES: usize = PATCH_QUADS + 3;

#[derive(Clone, Default)]
pub struct Scene {
    pub world: Option<NearWorld>,
    pub solids: Vec<Solid>,
}

impl Scene {
    pub fn is_empty(&self) -> bool {
        self.world.is_none() && self.solids.is_empty()
    }
}

/// A planet or a moon, as ground and sky.
#[derive(Clone)]
pub struct NearWorld {
    pub centre: Vec3,
    pub orientation: Quat,
    /// At the equator.
    pub radius: f32,
    pub roundness: f32,
    /// The nearest first.
    pub patches: Vec<PlacedPatch>,
    pub air: Option<SkyAir>,
    pub to_sun: Vec3,
    pub sunlight: Vec3,
    pub cloud_colour: Vec3,
    /// Clouds are painted on the ground, so they fade out as the camera nears it.
    pub cloud_cover: f32,
    pub glow: Vec3,
    /// The place and radius of what casts a shadow, and carries a lamp.
    pub ship: (Vec3, f32),
    pub lamp: f32,
    pub opacity: f32,
}

#[derive(Clone, Copy, Default)]
pub struct SkyAir {
    /// Optical depths, straight up.
    pub gas: Vec3,
    pub haze: Vec3,
    /// The share of the light that haze stops which it sends on.
    pub haze_colour: Vec3,
    pub scale_height: f32,
    pub top: f32,
}

/// A square of ground, in its world's own axes.
pub struct Patch {
    /// In rows, anticlockwise from above.
    pub vertices: Vec<PatchVertex>,
    pub maps: GlobeMaps,
}

#[repr(C)]
#[derive(Clone, Copy, NoUninit)]
pub struct PatchVertex {
    /// From the patch's origin.
    pub position: Vec3,
    /// To where the next coarser patch has it.
    pub to_coarser: Vec3,
    /// From 0 to 1 across the patch.
    pub place: Vec2,
}

#[derive(Clone)]
pub struct PlacedPatch {
    pub patch: Arc<Patch>,
    pub placing: PatchPlacing,
}

#[repr(C)]
#[derive(Clone, Copy, NoUninit)]
pub struct PatchPlacing {
    pub origin: Vec3,
    /// The direction of the maps' first axis.
    pub across: Vec3,
    /// The distance from which the next coarser patch is drawn.
    pub coarser_from: f32,
    /// The strength of detail finer than its maps.
    pub grit: f32,
}

/// Three vertices a triangle.
pub struct Mesh(pub Vec<MeshVertex>);

#[repr(C)]
#[derive(Clone, Copy, NoUninit)]
pub struct MeshVertex {
    pub position: Vec3,
    pub normal: Vec3,
    /// sRGB, and how much of that is its own light.
    pub colour: [u8; 4],
}

#[derive(Clone)]
pub struct Solid {
    pub mesh: Arc<Mesh>,
    pub origin: Vec3,
    /// From the mesh's axes and units.
    pub axes: Mat3,
    pub lighting: Lighting,
}

#[repr(C)]
#[derive(Clone, Copy, NoUninit)]
pub struct Lighting {
    pub to_sun: Vec3,
    pub sunlight: Vec3,
    pub to_world: Vec3,
    pub worldlight: Vec3,
    pub ambient: Vec3,
}
