mod api;
mod disks;
mod guest;
pub mod player;
mod pong;
mod saves;
mod snake;
mod terminal;
