//! The computer that runs PICO-8 carts: an independent runtime, in pure Rust.
//!
//! `file` reads a cart, `lua` compiles and runs its code, `console` is the hardware, and `api` exposes
//! the hardware to the code. A [`Cartridge`] is all of that on the terminal's clock. `export` writes carts out.

mod api;
mod at;
mod bare;
mod cartridge;
mod console;
mod export;
mod file;
mod lua;
mod p8scii;
mod palette;
mod storage;

pub use bare::evaluate;
pub use cartridge::Cartridge;
pub use export::{STARTER_CART, export_cart};
pub use file::{LABEL_SIDE, label_of};
