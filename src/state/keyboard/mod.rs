//! Keys on any layout.
//!
//! A *place* is a physical key, named for what it types on a US keyboard. A *label* is what it types on the
//! user's. Movement goes by place, so that it keeps its shape, and a mnemonic goes by label.

mod layout;
mod press;
mod shortcuts;

pub use layout::Layout;
pub use press::Press;
pub use shortcuts::{Shortcut, Shortcuts};
