//! The hosts. `common` is all that they share, `desktop` is the window, and the browser's is in `web/site`.

pub mod common;
#[cfg(feature = "app")]
mod desktop;

pub use common::{Opened, load_ship, resume, state_of, take_seat};
#[cfg(feature = "app")]
pub use desktop::*;
