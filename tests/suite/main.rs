//! The integration tests, in one binary because each would link wgpu.

mod arcade;
mod cli;
mod flight;
mod galaxy;
mod logbook;
mod map;
mod support;
mod system;
