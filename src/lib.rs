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
#[cfg(feature = "app")]
#[doc(hidden)]
pub mod arcade;

#[cfg(feature = "app")]
#[doc(hidden)]
pub mod logbook;

#[cfg(feature = "app")]
#[doc(hidden)]
pub mod render;

#[cfg(feature = "app")]
#[doc(hidden)]
pub mod view;

#[cfg(feature = "app")]
#[doc(hidden)]
pub mod app;

#[cfg(feature = "app")]
#[doc(hidden)]
pub mod cli;
