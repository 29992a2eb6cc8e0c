//! The browser's host. It runs in a worker, so nothing that it does can hold the page up, and
//! `worker/main.js` calls it. A second worker, `worker/helper.js`, answers the questions that take long.

mod address;
mod display;
mod helper;
mod input;
mod look_up;
mod opened;
mod page;
mod platform;
mod poster;
mod questions;
mod site;
mod storage;

use tauceti::galaxy::asset::{Asset, Fetcher};
use wasm_bindgen::prelude::*;

// `web/lua/runtime.c`. It comes first, since it replaces parts of the C library.
#[link(name = "setjmp", kind = "static", modifiers = "+whole-archive")]
#[expect(unsafe_code, reason = "it declares nothing")]
unsafe extern "C" {}

// For Lua.
#[link(name = "c", kind = "static")]
#[expect(unsafe_code, reason = "it declares nothing")]
unsafe extern "C" {}

#[wasm_bindgen(start)]
fn start() {
    std::panic::set_hook(Box::new(|panic| page::crash(&panic.to_string())));
    Fetcher { start: page::fetch_soon, wait_for: page::fetch_now }.install();
}

#[wasm_bindgen]
pub fn supply(path: &str, packed: &[u8]) {
    Asset::supply(path, packed);
}

#[wasm_bindgen(js_name = supplyStandIn)]
pub fn supply_stand_in(path: &str, packed: &[u8]) {
    Asset::supply_stand_in(path, packed);
}

fn js_error(error: impl Into<anyhow::Error>) -> JsError {
    JsError::new(&format!("{:#}", error.into()))
}
