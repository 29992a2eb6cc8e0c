//! The integration tests, in one binary because each would link wgpu.

mod arcade;
mod cart;
mod cli;
mod flight;
mod frozen;
mod galaxy;
mod layers;
mod logbook;
mod map;
mod render;
mod support;
mod system;
mod tasks;
mod universe;
