mod api;
mod disks;
mod guest;
mod host;
pub mod player;
mod pong;
mod saves;
mod snake;
mod terminal;
