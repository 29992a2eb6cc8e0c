//! The memory map. Sprites are at 0.

pub const MAP: u16 = 0x2000;
pub const FLAGS: u16 = 0x3000;
pub const MUSIC: u16 = 0x3100;
pub const SFX: u16 = 0x3200;
pub const FONT: u16 = 0x5600;
pub const CART_DATA: u16 = 0x5e00;

/// Bit 4 of an entry makes that colour transparent in sprites.
pub const DRAW_PALETTE: u16 = 0x5f00;
pub const DISPLAY_PALETTE: u16 = 0x5f10;
/// Left, top, right and bottom.
pub const CLIP: u16 = 0x5f20;
pub const MARGIN: u16 = 0x5f24;
pub const COLOUR: u16 = 0x5f25;
pub const CURSOR: u16 = 0x5f26;
pub const CAMERA: u16 = 0x5f28;
pub const SCREEN_MODE: u16 = 0x5f2c;
pub const DEVKIT: u16 = 0x5f2d;
/// 1 stops the sound, and 2 keeps it going in the pause menu.
pub const AUDIO_PAUSE: u16 = 0x5f2f;
pub const SKIPS_MENU: u16 = 0x5f30;
pub const PATTERN: u16 = 0x5f31;
pub const PATTERN_MODE: u16 = 0x5f33;
/// Bit 0 lets colours carry a pattern, and bit 1 lets them turn a shape inside out.
pub const COLOUR_MODE: u16 = 0x5f34;
pub const HAS_NO_LINE_END: u16 = 0x5f35;
pub const OPTIONS: u16 = 0x5f36;
/// `tline`'s width, height and offset.
pub const TEXTURE: u16 = 0x5f38;
pub const LINE_END: u16 = 0x5f3c;
/// Half speed, reverb, distortion and dampening, each with a bit for each channel.
pub const AUDIO_EFFECTS: u16 = 0x5f40;
pub const RANDOM: u16 = 0x5f44;
pub const BUTTONS: u16 = 0x5f4c;
pub const SHEET_PAGE: u16 = 0x5f54;
pub const SCREEN_PAGE: u16 = 0x5f55;
pub const MAP_PAGE: u16 = 0x5f56;
pub const MAP_WIDTH: u16 = 0x5f57;
pub const PRINT_DEFAULTS: u16 = 0x5f58;
/// For `sget`, `mget` and `pget`.
pub const OUT_OF_BOUNDS: u16 = 0x5f59;
pub const REPEAT_DELAYS: u16 = 0x5f5c;
/// Masks for writing and, above that, for reading.
pub const PLANES: u16 = 0x5f5e;
pub const SCANLINE_MODE: u16 = 0x5f5f;
pub const SECOND_PALETTE: u16 = 0x5f60;
pub const SCANLINES: u16 = 0x5f70;
pub const GPIO: u16 = 0x5f80;
pub const SCREEN: u16 = 0x6000;
pub const UPPER: u16 = 0x8000;

/// The bits of [`OPTIONS`].
pub mod option {
    pub const HALF_RADII: u8 = 0x02;
    pub const NO_NEWLINE: u8 = 0x04;
    pub const DRAWS_TILE_ZERO: u8 = 0x08;
    pub const OUT_OF_BOUNDS: u8 = 0x10;
    pub const NO_SCROLL: u8 = 0x40;
    pub const WRAPS: u8 = 0x80;
}
