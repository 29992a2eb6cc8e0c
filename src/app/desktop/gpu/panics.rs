//! Turns a panic into an error. wgpu and glyphon panic in several calls once a device is lost, and so does
//! wgpu's EGL loader on a broken driver. No check beforehand can rule either out.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

thread_local! {
    static IS_CATCHING: Cell<bool> = const { Cell::new(false) };
    static REPORT: Cell<String> = const { Cell::new(String::new()) };
}

/// The error is the panic's place and message, which are not printed.
pub fn catch<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if IS_CATCHING.get() { REPORT.set(info.to_string()) } else { usual(info) }
        }));
    });
    let was_catching = IS_CATCHING.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    IS_CATCHING.set(was_catching);
    result.map_err(|_| REPORT.take())
}

/// For whatever belongs to a lost device.
pub fn discard<T>(thing: T) {
    _ = catch(|| drop(thing));
}
