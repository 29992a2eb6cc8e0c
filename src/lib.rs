//! A picture of a galaxy becomes billions of named stars, the same on every machine and stored
//! nowhere.
//!
//! The public API is [`galaxy`], [`system`] and [`flight`]. With `default-features = false` they are
//! the whole crate, and it uses no GPU, window, thread or file.

#![warn(missing_docs)]

pub mod flight;
pub mod galaxy;
pub mod system;

// The program's own layers, lowest first. They are public only for its binary, tests and benchmarks.
#[cfg(feature = "arcade")]
#[doc(hidden)]
pub mod arcade;

#[cfg(feature = "viewer")]
#[doc(hidden)]
pub mod tasks;

#[cfg(feature = "viewer")]
#[doc(hidden)]
pub mod logbook;

#[cfg(feature = "viewer")]
#[doc(hidden)]
pub mod render;

#[cfg(feature = "viewer")]
#[doc(hidden)]
pub mod universe;

#[cfg(feature = "viewer")]
#[doc(hidden)]
pub mod state;

#[cfg(feature = "viewer")]
#[doc(hidden)]
pub mod ui;

#[cfg(feature = "viewer")]
#[doc(hidden)]
pub mod app;

#[cfg(feature = "app")]
#[doc(hidden)]
pub mod cli;
