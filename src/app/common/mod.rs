//! What every host does between its own events and the shared layers. Like them, it never blocks.

mod exports;
mod io_queue;
mod loading;
mod memory_store;
mod pacing;
mod screenshots;
mod sound;
mod viewer;

pub use exports::{POSTER_TILE_PX, StarExport, poster_encoder};
pub use io_queue::{Errand, Errands, IoQueue, Outcome};
pub use loading::{Opened, load_ship, resume, state_of, take_seat};
pub use memory_store::MemoryStore;
pub use pacing::Pacing;
pub use screenshots::Screenshots;
pub use sound::Order;
pub use viewer::{Platform, Viewer, WindowRequests};
