//! The computer that runs PICO-8 carts: an independent runtime, in pure Rust.
//!
//! `file` reads a cart, `lua` compiles and runs its code, `console` is the hardware, and `api` exposes
//! the hardware to the code. A [`Cartridge`] is all of that on the terminal's clock.

mod api;
mod at;
mod bare;
mod cartridge;
mod console;
mod file;
mod lua;
mod p8scii;
mod storage;

pub use bare::evaluate;
pub use cartridge::Cartridge;
