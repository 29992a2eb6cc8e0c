//! The ship's terminal: input in, a picture and sound samples out. It has no GPU, window or audio
//! device, and it reaches files and clocks only through a [`Host`].
//!
//! A [`Terminal`] runs one [`Disk`] on one of two [`Computer`]s, and adds the boot menu, saving and
//! reloading. Each row imports only from those below it:
//!
//! ```text
//!                  terminal
//!      opencomputers       cart
//!                  computer
//!      saves               event
//!      disk    screen    sound    input    cart_file
//!      host    keys
//! ```

mod cart;
mod cart_file;
mod computer;
mod disk;
mod event;
mod host;
mod input;
pub mod keys;
#[cfg(feature = "lua")]
mod opencomputers;
mod saves;
pub mod screen;
mod sound;
mod terminal;

pub use cart::{Cartridge, STARTER_CART, evaluate, export_cart};
pub use cart_file::{CartFile, CartFormat};
pub use computer::{Computer, FRAME_RATE, Fault, Interrupt, MapLink, Script, Setup, State};
pub use disk::{Claim, Disk, DiskError, Identity, KnownGames, Location, Origin, STARTER};
pub use event::{Event, Sight, Status};
pub use host::{FileId, FileKind, FileSystem, Host, Metadata};
pub use input::{Gesture, Input};
pub use saves::{Change, Changes, Overlay, Records, SaveStore};
pub use screen::Picture;
pub use sound::{SAMPLE_RATE, Sound, Wave};
pub use terminal::{Command, RealTime, Terminal, boot};
