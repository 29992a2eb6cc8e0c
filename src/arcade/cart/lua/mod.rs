//! PICO-8's Lua: 5.2 with 16.16 fixed-point numbers and some shorthand. `syntax` makes a tree, `compile`
//! turns that into register code, and `vm` runs it.

mod compile;
pub mod fixed;
mod heap;
mod library;
mod op;
mod syntax;
mod table;
mod thread;
mod value;
mod vm;

pub use heap::{GLOBALS, Heap};
pub use library::{describe, library};
pub use syntax::{SyntaxError, survey};
pub use value::{Kind, Value};
pub use vm::{Call, Hardware, Native, Outcome, Reply, Stop, Vm};
