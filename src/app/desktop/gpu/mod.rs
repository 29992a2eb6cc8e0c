//! The desktop's side of the renderer: all that blocks, and all that a browser would do differently.

mod adapters;
mod compiler;
mod device;
mod panics;
mod renderer;

pub use compiler::lower_workers_priority;
pub use device::Device;
pub use panics::discard;
pub use renderer::{DesktopRenderer, MAX_DEVICE_LOSSES};

/// Lets labels and panels fall back on the system's fonts, which are scanned when first needed.
pub fn use_system_fonts() {
    crate::render::set_system_fonts(glyphon::FontSystem::new);
}
