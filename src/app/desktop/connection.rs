//! Connecting to the desktop, and saying what to do when that fails.

use anyhow::{Result, anyhow};
use winit::error::EventLoopError;
use winit::event_loop::EventLoop;

const WAYLAND_PACKAGES: &str = "libwayland-client0 libxkbcommon0";
const X11_PACKAGES: &str = "libxkbcommon-x11-0 libxcursor1 libxi6 libx11-xcb1";
const ADVICE: &str = "`tauceti render -o map.png` draws the map to a file without one";

pub fn connect<T>() -> Result<EventLoop<T>> {
    EventLoop::with_user_event().build().map_err(explain)
}

fn explain(error: EventLoopError) -> anyhow::Error {
    let named = [("WAYLAND_DISPLAY", WAYLAND_PACKAGES), ("DISPLAY", X11_PACKAGES)]
        .into_iter()
        .find(|(name, _)| std::env::var_os(name).is_some_and(|value| !value.is_empty()));
    let Some((variable, packages)) = named else {
        return anyhow!("there is no display to open a window on: {ADVICE}");
    };
    // winit's message starts with a path in its own source.
    let message = error.to_string();
    let cause = message.split_once(".rs:").and_then(|(_, rest)| rest.split_once(": "));
    let cause = cause.map_or(message.as_str(), |(_, cause)| cause);
    anyhow!("cannot open the display ({cause}): check {variable}, and install {packages}; {ADVICE}")
}
