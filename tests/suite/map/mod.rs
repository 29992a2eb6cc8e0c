mod console;
mod controls;
mod labels;
mod player;
#[cfg(target_os = "linux")]
mod window;
mod zoom;
