//! The computer that runs Lua disks, with the API of the OpenComputers mod, on Lua 5.3 through mlua.
//!
//! Rust is the `hardware`, which `api` exposes to Lua. The operating system is Lua, in
//! `assets/arcade/rom`. A [`Machine`] is both of them on the terminal's clock.

mod api;
mod canvas;
mod display;
mod gpu;
mod hardware;
mod machine;
mod meter;
mod pattern;
mod rom;
mod volume;

pub use machine::Machine;
