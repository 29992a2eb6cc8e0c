//! What a cart can ask: the buttons, the time and `stat`.

use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::Offset;

use super::{CONSOLE_FUEL, Call, Functions};
use crate::arcade::cart::at;
use crate::arcade::cart::console::Console;
use crate::arcade::cart::lua::{Outcome, Reply, Value};
use crate::arcade::computer::FRAME_RATE;

/// The version of the manual that this follows, as the console numbers it.
const VERSION: i32 = 43;

pub const ALL: Functions = &[
    ("btn", |call| buttons(call, u16::from_le_bytes(call.hardware.memory.get(at::BUTTONS)))),
    ("btnp", |call| {
        buttons(
            call,
            call.hardware.controls.pressed(&call.hardware.memory, call.hardware.frame_rate),
        )
    }),
    ("time", time),
    ("t", time),
    ("stat", stat),
];

fn buttons(call: &mut Call<'_>, bits: u16) -> Outcome {
    call.hardware.has_acted = true;
    match call.wholes() {
        _ if call.arguments.is_empty() => Reply::whole(bits),
        [button @ 0..8, player @ 0..2] => Reply::of(bits >> (8 * player + button) & 1 == 1),
        _ => Reply::of(false),
    }
}

fn time(call: &mut Call<'_>) -> Outcome {
    call.hardware.clock_reads += 1;
    Reply::number(((call.hardware.ticks << 16) / u64::from(FRAME_RATE)) as i32)
}

/// The date and time, in UTC or local time. In a repeatable run it is always the start of 1970.
fn calendar(console: &Console, is_local: bool) -> DateTime {
    let host = console.storage.disk.host;
    let mut seconds = 0;
    if !console.is_repeatable {
        let offset_s = if is_local { host.utc_offset_s() } else { 0 };
        seconds = host.unix_time().as_secs() as i64 + i64::from(offset_s);
    }
    Offset::UTC.to_datetime(Timestamp::from_second(seconds).unwrap_or_default())
}

fn stat(call: &mut Call<'_>) -> Outcome {
    let code = call.whole(0);
    // Waiting for the keyboard or the mouse is like waiting for a button.
    call.hardware.has_acted |= matches!(code, 28..=36);
    let console = &*call.hardware;
    let (music, has_devkit) = (console.audio.music.as_ref(), console.memory[at::DEVKIT] & 1 == 1);
    let playing = |channel: i32, part: usize| {
        console.audio.playing(channel as usize).map_or(-1, |at| at[part].into())
    };
    let whole = match code {
        // In KB, scaled so that a cart within this heap's limit reports less than the real console's
        // 2 MB.
        0 => return Reply::number((call.heap.used_bytes() * 8) as i32),
        1 | 2 => {
            let budget = CONSOLE_FUEL * i64::from(FRAME_RATE / console.frame_rate);
            return Reply::number(
                (((console.fuel_at_flip - *call.fuel) << 16) / budget).min(i32::MAX.into()) as i32,
            );
        }
        4 => return call.reply_text(&call.hardware.controls.pasted.clone()),
        5 => VERSION,
        6 => return call.reply_text(&call.hardware.launch.parameter.clone()),
        7..=9 => console.frame_rate as i32,
        11 => 1,
        16..=19 | 46..=49 => playing((code - 16) % 30, 0),
        20..=23 | 50..=53 => playing((code - 20) % 30, 1),
        24 | 54 => music.map_or(-1, |music| music.pattern.into()),
        25 | 55 => music.map_or(0, |music| music.patterns_played as i32),
        26 | 56 => music.map_or(0, |music| music.ticks() as i32),
        57 => return Reply::of(music.is_some()),
        28 => return Reply::of(console.controls.is_usb_key_down(call.whole(1))),
        30 => return Reply::of(has_devkit && !console.controls.typed.is_empty()),
        31 => {
            let letter = call.hardware.controls.typed.pop_front().filter(|_| has_devkit);
            return call.reply_text(letter.as_slice());
        }
        32 | 33 if has_devkit => console.controls.mouse[code as usize - 32],
        34 if has_devkit => console.controls.clicks.into(),
        36 if has_devkit => console.controls.wheel,
        80..=85 | 90..=95 => {
            let now = calendar(console, code >= 90);
            let rest = [now.month(), now.day(), now.hour(), now.minute(), now.second()];
            (code as usize % 10)
                .checked_sub(1)
                .map_or(now.year().into(), |index| rest[index].into())
        }
        100 => match console.menu.breadcrumb.clone() {
            Some(label) => return call.reply_text(&label),
            None => return Reply::of(Value::NIL),
        },
        101 => return Reply::of(Value::NIL),
        108 => console.audio.stream.len() as i32,
        110 | 120..=122 => return Reply::of(false),
        124 => return call.reply_text(b"/"),
        _ => 0,
    };
    Reply::whole(whole)
}
