//! Draws a [`DrawList`] with wgpu, and knows nothing of what it shows.
//!
//! A frame runs in named [`Phase`]s. Each kind of thing drawn is a primitive: a file in `primitives`
//! that implements one trait, a shader, and a line in `draw_list.rs`.
//!
//! The host hands over a device, and owns its errors and its loss. Nothing here blocks, starts a
//! thread or opens a file, so the same code can run in a browser.
//!
//! Everything physical writes linear radiance, which `post` takes to the display once. What is drawn
//! after that blends sRGB-encoded values, as egui expects. So a target must not have an sRGB format.

mod adaptation;
mod backdrop;
mod capture;
mod colour;
mod draw_list;
mod error;
mod gpu;
mod mip_chain;
mod mosaic;
mod phase;
mod post;
mod primitive;
mod primitives;
mod projection;
mod remade;
mod renderer;
mod scenery;
mod sky;
mod stillness;
mod system_fonts;
mod tile;
mod typesetter;
mod warm_up;

pub use adaptation::Adaptation;
pub use capture::Capture;
pub use colour::Colour;
pub use draw_list::DrawList;
pub use error::RenderError;
pub(crate) use gpu::shader;
pub use gpu::{Constant, Gpu, PhaseTimes, Shader};
pub use mip_chain::MipChain;
pub use mosaic::Mosaic;
pub use phase::Phase;
pub use post::Exposure;
pub use primitives::data::*;
pub use projection::Projection;
pub use remade::Remade;
pub use renderer::Renderer;
pub use sky::{
    ARM_WINDING, DISC_SCALE_LENGTH, DarkCloud, DarkClouds, FarStars, Frustum, GalaxyVolume,
    Generator, LIST_BLOCK, ListedStar, Luminosities, MAX_DUST, MAX_THIN_LIGHT, Nebula, NebulaForm,
    NebulaLook, Nebulae, NoiseVolume, SectorRecord, Sight, Sky, SkyDetail, Slot, StarBatch,
    StarBudget, StarCount, StarList, StarPlan, StarSource, TIER_FADE,
};
pub use system_fonts::{ColourGlyph, SystemFont, set_system_fonts};
pub use tile::Tile;
pub use typesetter::{FONT, FontId, Glyph, Typesetter};
pub use warm_up::{precompile_near_phase, release_fine_near_phase};

/// Every shader that the renderer may compile.
pub fn shaders() -> impl Iterator<Item = Shader> {
    let of_primitives = draw_list::slots().into_iter().flat_map(|slot| slot.shaders());
    of_primitives.copied().chain(sky::shaders()).chain(post::shaders()).chain([backdrop::SHADER])
}
