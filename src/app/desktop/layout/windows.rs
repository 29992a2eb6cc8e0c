//! The layout of the window's thread, from user32.

use windows_sys::Win32::UI::Input::KeyboardAndMouse::{
    MAPVK_VSC_TO_VK, MapVirtualKeyW, ToUnicode, VK_SHIFT,
};

use super::{LayoutSource, from_scancodes};
use crate::state::Layout;

const KEY_IS_DOWN: u8 = 0x80;
/// A flag of `ToUnicode`. Without it, asking about a dead key would put its accent on the next letter typed.
const KEEP_KEYBOARD_STATE: u32 = 1 << 2;

pub struct Keyboard;

impl LayoutSource for Keyboard {
    fn read(&mut self) -> Option<Layout> {
        Some(from_scancodes(|scancode, is_shifted| {
            let (mut keys, mut text) = ([0; 256], [0; 8]);
            keys[usize::from(VK_SHIFT)] = if is_shifted { KEY_IS_DOWN } else { 0 };
            #[expect(
                unsafe_code,
                reason = "both buffers are as long as the call is told or expects"
            )]
            let length = unsafe {
                let key = MapVirtualKeyW(scancode, MAPVK_VSC_TO_VK);
                let (buffer, room) = (text.as_mut_ptr(), text.len() as i32);
                ToUnicode(key, scancode, keys.as_ptr(), buffer, room, KEEP_KEYBOARD_STATE)
            };
            // A dead key gives its accent and a negative length. An accent that is waiting comes first.
            let last = usize::try_from(length.abs() - 1).ok()?;
            char::from_u32((*text.get(last)?).into())
        }))
    }
}
