mod api;
mod disks;
mod guest;
pub mod player;
mod pong;
mod snake;
mod terminal;
