//! One file for each kind of thing drawn: its plain data first, and then its GPU side.

pub mod bands;
pub mod black_hole;
mod cascades;
pub mod fills;
pub mod gaussians;
pub mod glares;
mod globe_maps;
pub mod globes;
mod impostor;
pub mod labels;
pub mod lines;
pub mod monitor;
pub mod planet;
pub mod point_lights;
pub mod scene;
pub mod sprites;
pub mod suns;
pub mod ui;

/// What the layers above fill a draw list with.
pub mod data {
    pub use super::bands::Band;
    pub use super::black_hole::{BlackHole, Disc};
    pub use super::cascades::{CASCADES, Shadows};
    pub use super::fills::Fill;
    pub use super::gaussians::Gaussian;
    pub use super::glares::Glare;
    pub use super::globe_maps::GlobeMaps;
    pub use super::globes::Globe;
    pub use super::labels::Label;
    pub use super::lines::Line;
    pub use super::monitor::Monitor;
    pub use super::planet::atmosphere::{Atmosphere, Medium};
    pub use super::planet::{
        BILLOWS_SIDE, CloudLayer, CloudMap, FLOW_PERIOD_S, Light, Occluder, Planet, RingProfile,
        SCATTERED_INTO_UMBRA, SurfaceMaps, VOLUME_REACH_KM, WAVE_PERIOD_S, WAVE_TILE_KM,
    };
    pub use super::point_lights::PointLight;
    pub use super::scene::Scene;
    pub use super::scene::meshes::{Gas, Lighting, Mesh, MeshInstance, MeshVertex};
    pub use super::scene::props::{Prop, PropKind, Scatter};
    pub use super::scene::terrain::{Patch, PatchInstance, PatchVertex, PlacedPatch};
    pub use super::scene::world::NearWorld;
    pub use super::sprites::{Sprite, SpriteShape};
    pub use super::suns::{ActiveRegion, Beams, Photosphere, Sun, SunSurface};
    pub use super::ui::{UiMeshes, UiTextures};
}
