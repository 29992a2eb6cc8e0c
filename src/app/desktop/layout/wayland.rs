//! The layout from a Wayland keyboard of our own. It shares the window's connection, since only the client
//! that has the focus is told which of the keymap's layouts is in use.

use std::fs::File;
use std::os::unix::fs::FileExt;

use wayland_client::backend::Backend;
use wayland_client::globals::{GlobalListContents, registry_queue_init};
use wayland_client::protocol::wl_keyboard::{self, WlKeyboard};
use wayland_client::protocol::wl_registry::{self, WlRegistry};
use wayland_client::protocol::wl_seat::{self, Capability, WlSeat};
use wayland_client::{Connection, Dispatch, EventQueue, QueueHandle, WEnum};
use winit::raw_window_handle::WaylandDisplayHandle;
use xkbcommon_dl::{xkb_context_flags, xkb_keymap_compile_flags, xkb_keymap_format};

use super::{LayoutSource, from_keysyms};
use crate::state::Layout;

pub struct Keyboard {
    queue: EventQueue<State>,
    state: State,
}

#[derive(Default)]
struct State {
    keyboard: Option<WlKeyboard>,
    layouts: Vec<Layout>,
    in_use: usize,
}

impl Keyboard {
    pub fn connect(display: WaylandDisplayHandle) -> Option<Self> {
        #[expect(unsafe_code, reason = "this is dropped before the window's display")]
        let backend = unsafe { Backend::from_foreign_display(display.display.as_ptr().cast()) };
        let (globals, mut queue) = registry_queue_init(&Connection::from_backend(backend)).ok()?;
        globals.bind::<WlSeat, _, _>(&queue.handle(), 1..=3, ()).ok()?;
        let mut state = State::default();
        // The first brings the seat's keyboard, and the second its keymap.
        for _ in 0..2 {
            queue.roundtrip(&mut state).ok()?;
        }
        Some(Self { queue, state })
    }
}

impl LayoutSource for Keyboard {
    fn read(&mut self) -> Option<Layout> {
        self.queue.dispatch_pending(&mut self.state).ok()?;
        self.state.layouts.get(self.state.in_use).cloned()
    }
}

impl Dispatch<WlRegistry, GlobalListContents> for State {
    fn event(
        _: &mut Self,
        _: &WlRegistry,
        _: wl_registry::Event,
        _: &GlobalListContents,
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
    }
}

impl Dispatch<WlSeat, ()> for State {
    fn event(
        state: &mut Self,
        seat: &WlSeat,
        event: wl_seat::Event,
        (): &(),
        _: &Connection,
        queue: &QueueHandle<Self>,
    ) {
        if let wl_seat::Event::Capabilities { capabilities: WEnum::Value(capabilities) } = event {
            let old = state.keyboard.take();
            state.keyboard = capabilities
                .contains(Capability::Keyboard)
                .then(|| old.unwrap_or_else(|| seat.get_keyboard(queue, ())));
        }
    }
}

impl Dispatch<WlKeyboard, ()> for State {
    fn event(
        state: &mut Self,
        _: &WlKeyboard,
        event: wl_keyboard::Event,
        (): &(),
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
        match event {
            wl_keyboard::Event::Keymap { fd, size, .. } => {
                let mut keymap = vec![0; size as usize];
                // Other clients may share the file's offset.
                let read = File::from(fd).read_exact_at(&mut keymap, 0);
                state.layouts = read.ok().and_then(|()| layouts(keymap)).unwrap_or_default();
            }
            wl_keyboard::Event::Modifiers { group, .. } => state.in_use = group as usize,
            _ => {}
        }
    }
}

/// Of a keymap in XKB's text format.
fn layouts(mut text: Vec<u8>) -> Option<Vec<Layout>> {
    let xkb = xkbcommon_dl::xkbcommon_option()?;
    text.push(0);
    #[expect(
        unsafe_code,
        reason = "each pointer is checked, and is used only until it is released"
    )]
    unsafe {
        let context = (xkb.xkb_context_new)(xkb_context_flags::XKB_CONTEXT_NO_DEFAULT_INCLUDES);
        if context.is_null() {
            return None;
        }
        let keymap = (xkb.xkb_keymap_new_from_string)(
            context,
            text.as_ptr().cast(),
            xkb_keymap_format::XKB_KEYMAP_FORMAT_TEXT_V1,
            xkb_keymap_compile_flags::XKB_KEYMAP_COMPILE_NO_FLAGS,
        );
        (xkb.xkb_context_unref)(context);
        if keymap.is_null() {
            return None;
        }
        let layout = |group| {
            from_keysyms(|keycode, level| {
                let mut keysyms = std::ptr::null();
                let get = &xkb.xkb_keymap_key_get_syms_by_level;
                (get(keymap, keycode, group, level, &mut keysyms) > 0).then(|| *keysyms)
            })
        };
        let layouts = (0..(xkb.xkb_keymap_num_layouts)(keymap)).map(layout).collect();
        (xkb.xkb_keymap_unref)(keymap);
        Some(layouts)
    }
}
