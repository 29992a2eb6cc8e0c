//! What the terminal tells its host.

use std::sync::Arc;

use super::cart_file::CartFile;
use super::screen::Picture;
use super::sound::Sound;
use crate::galaxy::Star;

/// Something for the host to do.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    Show(Sight),
    Sound(Sound),
    /// One frame of a cart's sound, which follows the last with no gap.
    Stream(Sound),
    /// A cart's `printh`, for standard output.
    Print(String),
    Select(Option<Star>),
    Export(CartFile),
    /// Something went wrong, and the terminal carried on.
    Warning(String),
}

/// The terminal as a player sees it.
#[derive(Clone, Debug, PartialEq)]
pub struct Sight {
    pub picture: Arc<Picture>,
    pub status: Status,
    pub has_cart: bool,
}

/// What is on the screen. The string is the disk's title.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Status {
    Menu,
    Running(String),
    Stopped(String),
}
