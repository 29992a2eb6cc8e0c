//! What the host asks of its worker's script, which is the global `host` in `worker/main.js`.

use jiff::Timestamp;
use jiff::tz::{Offset, TimeZone};
use serde::Serialize;
use tauceti::app::common::Order;
use tauceti::arcade::Sound;
use tauceti::state::{WallClock, sounds};
use wasm_bindgen::prelude::*;

pub const WALL_CLOCK: WallClock = WallClock { time: now, zone };

#[wasm_bindgen(js_namespace = host)]
extern "C" {
    pub fn crash(report: &str);
    #[wasm_bindgen(js_name = fetchSoon)]
    pub fn fetch_soon(path: &str);
    #[wasm_bindgen(js_name = fetchNow)]
    pub fn fetch_now(path: &str) -> Vec<u8>;
    pub fn download(name: &str, bytes: &[u8]);
    pub fn print(text: &str);
    #[wasm_bindgen(js_name = tell)]
    fn tell_json(news: &str);
    #[wasm_bindgen(js_name = sound)]
    fn sound_samples(speaker: &str, order: &str, samples: &[f32], level: f32);

    /// Each asks for one call: of `Site::frame`, `work` or `runErrands`. A negative delay withdraws a later one.
    #[wasm_bindgen(js_name = wantFrame)]
    pub fn want_frame(delay_ms: f64);
    #[wasm_bindgen(js_name = wantWork)]
    pub fn want_work(delay_ms: f64);
    #[wasm_bindgen(js_name = wantStorage)]
    pub fn want_storage();
    #[wasm_bindgen(js_name = wantDevice)]
    pub fn want_device(reason: &str);

    /// To a helper of its own, with the files that it will need.
    pub fn ask(id: u32, question: &str, files: js_sys::Map);
    #[wasm_bindgen(js_name = withdraw)]
    pub fn withdraw_question(id: u32);
    /// From a helper.
    #[wasm_bindgen(js_name = reportProgress)]
    pub fn report_progress(share_done: f64);
}

/// What the page is to show or do.
#[derive(Serialize)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum News<'a> {
    Looks(&'a Looks),
    /// With `left`, the address before keeps that fragment, and Back leads to it.
    Address {
        fragment: &'a str,
        left: Option<&'a str>,
    },
    Copy {
        text: &'a str,
    },
    ToggleFullScreen,
    PickFile,
}

#[derive(Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Looks {
    pub title: String,
    /// A CSS value.
    pub cursor: &'static str,
    pub is_typing: bool,
    pub is_at_terminal: bool,
    pub has_unsaved_text: bool,
    /// Whether all has arrived and stands still. The sky may yet be refined.
    pub is_resting: bool,
}

pub fn tell(news: &News<'_>) {
    tell_json(&serde_json::to_string(news).expect("it has no maps"));
}

/// The ship and the terminal have a speaker each.
pub fn sound(speaker: &str, order: Order) {
    match order {
        Order::Play(Sound(samples)) => sound_samples(speaker, "play", &samples, 1.0),
        Order::Stream(Sound(samples)) => sound_samples(speaker, "stream", &samples, 1.0),
        Order::Engine(level) => sound_samples(speaker, "engine", &[], level),
        Order::Gain(gain) => sound_samples(speaker, "gain", &[], gain),
        Order::Close => sound_samples(speaker, "close", &[], 0.0),
    }
}

pub fn send_engines_sound() {
    sound_samples("ship", "loop", &sounds::engine().0, 0.0);
}

pub fn now() -> Timestamp {
    Timestamp::from_millisecond(js_sys::Date::now() as i64).unwrap_or_default()
}

pub fn utc_offset_s() -> i32 {
    (-60.0 * js_sys::Date::new_0().get_timezone_offset()) as i32
}

/// Today's offset serves for every date.
fn zone() -> TimeZone {
    TimeZone::fixed(Offset::from_seconds(utc_offset_s()).unwrap_or(Offset::UTC))
}
