//! The integration tests, in one binary because each would link wgpu.

mod cli;
mod galaxy;
mod map;
mod support;
