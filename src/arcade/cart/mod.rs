//! The cartridge slot: an independent runtime for PICO-8 carts.
//!
//! `file` reads a cart, `lua` compiles and runs its code, `console` is the hardware, and `api` hands the
//! one to the other. A [`Cartridge`] is all of that on the terminal's clock.

mod api;
mod bare;
mod cartridge;
mod console;
mod file;
mod lua;
mod p8scii;
mod storage;

pub use bare::evaluate;
pub use cartridge::Cartridge;
pub(super) use file::is_cart_file;
