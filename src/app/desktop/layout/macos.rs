//! The layout from Text Input Sources, which must be asked on the main thread.

use std::ffi::{c_ulong, c_void};

use super::{LayoutSource, from_scancodes};
use crate::state::Layout;

/// `kUCKeyActionDisplay`, `kUCKeyTranslateNoDeadKeysMask`, and `shiftKey >> 8`.
const FOR_DISPLAY: u16 = 3;
const NO_DEAD_KEYS: u32 = 1;
const SHIFT: u32 = 2;

#[expect(unsafe_code, reason = "no crate that is already in use binds these")]
#[link(name = "Carbon", kind = "framework")]
unsafe extern "C" {
    static kTISPropertyUnicodeKeyLayoutData: *const c_void;
    fn TISCopyCurrentKeyboardLayoutInputSource() -> *const c_void;
    fn TISGetInputSourceProperty(source: *const c_void, key: *const c_void) -> *const c_void;
    fn LMGetKbdType() -> u8;
    fn UCKeyTranslate(
        layout: *const u8,
        key_code: u16,
        action: u16,
        modifiers: u32,
        keyboard_type: u32,
        options: u32,
        dead_key_state: *mut u32,
        room: c_ulong,
        length: *mut c_ulong,
        text: *mut u16,
    ) -> i32;
    fn CFDataGetBytePtr(data: *const c_void) -> *const u8;
    fn CFRelease(object: *const c_void);
}

pub struct Keyboard;

impl LayoutSource for Keyboard {
    fn read(&mut self) -> Option<Layout> {
        #[expect(
            unsafe_code,
            reason = "each pointer is checked, and is used only until the release"
        )]
        unsafe {
            let source = TISCopyCurrentKeyboardLayoutInputSource();
            if source.is_null() {
                return None;
            }
            let data = TISGetInputSourceProperty(source, kTISPropertyUnicodeKeyLayoutData);
            let typed = |scancode: u32, is_shifted| {
                let (mut dead_key_state, mut length, mut text) = (0, 0, [0; 8]);
                let status = UCKeyTranslate(
                    CFDataGetBytePtr(data),
                    scancode as u16,
                    FOR_DISPLAY,
                    if is_shifted { SHIFT } else { 0 },
                    LMGetKbdType().into(),
                    NO_DEAD_KEYS,
                    &mut dead_key_state,
                    text.len() as c_ulong,
                    &mut length,
                    text.as_mut_ptr(),
                );
                char::from_u32(text[0].into()).filter(|_| status == 0 && length == 1)
            };
            let layout = (!data.is_null()).then(|| from_scancodes(typed));
            CFRelease(source);
            layout
        }
    }
}
