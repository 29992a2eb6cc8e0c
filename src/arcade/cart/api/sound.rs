//! Sound and music.

use super::{Call, Functions};
use crate::arcade::cart::console::audio::{CHANNELS, NOTES, SOUNDS, Sfx};
use crate::arcade::cart::lua::{Outcome, Reply};

const STREAM_PORT: i32 = 0x808;

pub const ALL: Functions = &[
    ("sfx", sfx),
    ("music", |call| {
        let [pattern, fade_ms, reserved] = call.wholes();
        let (audio, memory, fade_ms) =
            (&mut call.hardware.audio, &call.hardware.memory, fade_ms.max(0) as u32);
        match pattern {
            ..0 => audio.stop_music(memory, fade_ms),
            0..64 => audio.start_music(memory, pattern as u8, fade_ms, reserved as u8),
            _ => {}
        }
        Ok(Reply::Nothing)
    }),
    // The other ports lead to the host's files and pins.
    ("serial", |call| {
        let [port, start, count] = call.wholes();
        let count = if port == STREAM_PORT { count.max(0) } else { 0 };
        call.hardware.audio.feed(call.hardware.memory.peek_many(start as u16, count as usize));
        call.pay(count as usize / 4);
        Reply::whole(count)
    }),
];

fn sfx(call: &mut Call<'_>) -> Outcome {
    let Some(sound) = call.given(0).map(|number| number >> 16) else { return Ok(Reply::Nothing) };
    let (channel, note) = (call.whole_or(1, -1), call.whole(2).clamp(0, i32::from(NOTES) - 1));
    let notes = u32::try_from(call.whole(3)).ok().filter(|&notes| notes > 0);
    let (audio, sfx) = (&mut call.hardware.audio, Sfx(sound as u8));
    let chosen = (0..CHANNELS).filter(|&index| channel < 0 || channel == index as i32);
    match sound {
        -1 => chosen.for_each(|index| audio.stop(index)),
        -2 => chosen.for_each(|index| audio.release(index)),
        _ if !(0..SOUNDS.into()).contains(&sound) || channel >= CHANNELS as i32 => {}
        _ if channel == -2 => audio.stop_sound(sfx),
        _ => {
            let used =
                audio.play(&call.hardware.memory, sfx, channel.try_into().ok(), note as u8, notes);
            return Reply::whole(used.map_or(-1, |index| index as i32));
        }
    }
    Ok(Reply::Nothing)
}
