//! Asks the system for the keyboard's layout, of which winit tells only a key at a time as it is pressed.

#[cfg(target_os = "macos")]
mod macos;
#[cfg(target_os = "linux")]
mod wayland;
#[cfg(windows)]
mod windows;
#[cfg(target_os = "linux")]
mod x11;

use winit::keyboard::KeyCode;
use winit::platform::scancode::PhysicalKeyExtScancode;
use winit::window::Window;

use crate::state::Layout;

pub trait LayoutSource {
    /// The one that is in use now.
    fn read(&mut self) -> Option<Layout>;
}

/// It must be dropped while the display is still connected.
pub fn source(window: &Window) -> Option<Box<dyn LayoutSource>> {
    use winit::raw_window_handle::{HasDisplayHandle, RawDisplayHandle};
    match window.display_handle().ok()?.as_raw() {
        #[cfg(target_os = "linux")]
        RawDisplayHandle::Wayland(handle) => Some(Box::new(wayland::Keyboard::connect(handle)?)),
        #[cfg(target_os = "linux")]
        RawDisplayHandle::Xlib(_) => Some(Box::new(x11::Keyboard::connect()?)),
        #[cfg(windows)]
        RawDisplayHandle::Windows(_) => Some(Box::new(windows::Keyboard)),
        #[cfg(target_os = "macos")]
        RawDisplayHandle::AppKit(_) => Some(Box::new(macos::Keyboard)),
        _ => None,
    }
}

/// `typed` is given the system's scancode for a key, and whether Shift is down.
fn from_scancodes(mut typed: impl FnMut(u32, bool) -> Option<char>) -> Layout {
    Layout::from_fn(|us| {
        let scancode = key_code(us).and_then(KeyCode::to_scancode);
        [false, true].map(|is_shifted| typed(scancode?, is_shifted))
    })
}

fn key_code(us: char) -> Option<KeyCode> {
    use KeyCode::*;
    #[rustfmt::skip]
    let rows: [(&str, &[KeyCode]); 5] = [
        ("1234567890", &[Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9, Digit0]),
        ("qwertyuiop", &[KeyQ, KeyW, KeyE, KeyR, KeyT, KeyY, KeyU, KeyI, KeyO, KeyP]),
        ("asdfghjkl;", &[KeyA, KeyS, KeyD, KeyF, KeyG, KeyH, KeyJ, KeyK, KeyL, Semicolon]),
        ("zxcvbnm,./", &[KeyZ, KeyX, KeyC, KeyV, KeyB, KeyN, KeyM, Comma, Period, Slash]),
        ("`-=[]\\'", &[Backquote, Minus, Equal, BracketLeft, BracketRight, Backslash, Quote]),
    ];
    rows.into_iter().find_map(|(characters, codes)| Some(codes[characters.find(us)?]))
}

/// `keysym` is given an XKB keycode, and the shift level.
#[cfg(target_os = "linux")]
fn from_keysyms(mut keysym: impl FnMut(u32, u32) -> Option<u32>) -> Layout {
    use xkeysym::Keysym;
    /// From evdev's scancodes to XKB's keycodes.
    const KEYCODE_OFFSET: u32 = 8;
    from_scancodes(|scancode, is_shifted| {
        match Keysym::new(keysym(scancode + KEYCODE_OFFSET, is_shifted.into())?) {
            Keysym::dead_grave => Some('`'),
            Keysym::dead_acute => Some('´'),
            Keysym::dead_circumflex => Some('^'),
            Keysym::dead_tilde => Some('~'),
            Keysym::dead_diaeresis => Some('¨'),
            other => other.key_char(),
        }
    })
}
