//! The console's functions, as a cart calls them. Those that call back into Lua are in
//! `assets/arcade/cart/boot.p8lua`.

mod graphics;
mod memory;
mod sound;
mod state;
mod status;
mod system;

use super::console::Console;
use super::lua::{self, Vm};
use super::p8scii;

type Call<'a> = lua::Call<'a, Console>;
type Functions = &'static [(&'static str, lua::Native<Console>)];

/// At the console's real speed, in each of the terminal's frames: 8 MHz, and two cycles an instruction.
pub const CONSOLE_FUEL: i64 = 66_667;

pub fn new_vm(code: &[u8]) -> Result<Vm<Console>, lua::SyntaxError> {
    let own =
        [graphics::ALL, state::ALL, memory::ALL, sound::ALL, system::ALL, status::ALL].concat();
    let boot = p8scii::encode(include_str!("../../../../assets/arcade/cart/boot.p8lua"));
    Vm::new([lua::library(), own].concat(), &boot, code)
}
