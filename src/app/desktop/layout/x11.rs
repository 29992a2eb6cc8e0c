//! The layout from the X server's XKB extension, over a connection of its own.

use x11rb::protocol::xkb::{ConnectionExt, ID, MapPart};
use x11rb::rust_connection::RustConnection;

use super::{LayoutSource, from_keysyms};
use crate::state::Layout;

/// The bits of a key's `group_info` that count its groups.
const GROUP_COUNT_MASK: u8 = 0x0f;

pub struct Keyboard(RustConnection);

impl Keyboard {
    pub fn connect() -> Option<Self> {
        let (connection, _) = RustConnection::connect(None).ok()?;
        let has_xkb = connection.xkb_use_extension(1, 0).ok()?.reply().ok()?.supported;
        has_xkb.then_some(Self(connection))
    }
}

impl LayoutSource for Keyboard {
    fn read(&mut self) -> Option<Layout> {
        let (device, none) = (ID::USE_CORE_KBD.into(), MapPart::from(0_u16));
        let state = self.0.xkb_get_state(device).ok()?;
        // The zeros are the ranges of the parts that are not wanted in full.
        #[rustfmt::skip]
        let map = self.0.xkb_get_map(
            device, MapPart::KEY_SYMS, none, 0, 0, 0, 0, 0, 0, 0, 0, 0_u16.into(), 0, 0, 0, 0, 0, 0,
        );
        let (group, reply) = (u8::from(state.reply().ok()?.group), map.ok()?.reply().ok()?);
        let keys = reply.map.syms_rtrn?;
        Some(from_keysyms(|keycode, level| {
            let key = keys.get(keycode.checked_sub(reply.first_key_sym.into())? as usize)?;
            let group = group.checked_rem(key.group_info & GROUP_COUNT_MASK)?;
            let levels = key.syms.chunks(key.width.max(1).into()).nth(group.into())?;
            levels.get(level as usize).copied()
        }))
    }
}
