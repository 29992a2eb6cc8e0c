//! The processor, clock, keyboard, speaker and score table.

use mlua::{Error, Result, Table, Value};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use super::{Device, Text, cause, require};
use crate::arcade::computer::{FRAME_RATE, Fault};
use crate::arcade::event::Event;
use crate::arcade::keys;
use crate::arcade::opencomputers::hardware::MEMORY_BYTES;
use crate::arcade::opencomputers::meter::INSTRUCTIONS_PER_FRAME;
use crate::arcade::opencomputers::rom;
use crate::arcade::sound::{Sound, Wave};

const MOST_SOUNDS_A_FRAME: usize = 8;
const MOST_TITLE_LETTERS: usize = 40;
const LONGEST_SOUND_S: f32 = 5.0;
/// A listener that fails on every event must not bury the player in messages.
const MOST_WARNINGS: usize = 5;

pub(super) fn define(device: &Device<'_>) -> Result<()> {
    device.table.set("frameRate", FRAME_RATE)?;
    device.table.set("totalMemory", MEMORY_BYTES)?;
    device.table.set("keyCodes", device.lua.create_table_from(keys::all())?)?;
    device.add_with_lua("usedMemory", |lua, ()| Ok(lua.used_memory()))?;
    device.add_with_lua("compileRom", |lua, (module, environment): (Text, Table)| {
        rom::compile(lua, &module.0, environment)
    })?;
    device.add_with_lua("cause", |_, error: Value| Ok(error.as_error().map(cause)))?;

    device
        .add("charge", |hardware, instructions: f64| hardware.meter.charge(instructions as u64))?;
    // These two are not metered, since the kernel calls them after the limit is reached.
    let meter = std::rc::Rc::clone(&device.hardware.borrow().meter);
    let stopped = std::rc::Rc::clone(&meter);
    device.add_with_lua("isStopping", move |_, ()| Ok(meter.is_stopping()))?;
    device.add_with_lua("stop", move |_, ()| {
        stopped.stop();
        Ok(())
    })?;
    device.add("frame", |hardware, ()| Ok(hardware.frame))?;
    device.add("processorFrames", |hardware, ()| {
        Ok(hardware.meter.total() as f64 / INSTRUCTIONS_PER_FRAME as f64)
    })?;
    device.add("randomBits", |hardware, ()| Ok(hardware.random.next_u64() as i64))?;
    device.add("seed", |hardware, seed: f64| {
        hardware.random = Pcg32::new(seed.to_bits().swap_bytes(), 0);
        Ok(())
    })?;

    device.add("isKeyDown", |hardware, code: i64| {
        Ok(u8::try_from(code).is_ok_and(|code| hardware.held_keys.contains_key(&code)))
    })?;
    device.add("isCharacterDown", |hardware, Text(text)| {
        Ok(hardware.held_keys.values().any(|&typed| text.starts_with(typed)))
    })?;
    device.add(
        "play",
        |hardware, (Text(wave), from_hz, to_hz, seconds): (Text, f32, f32, f32)| {
            let wave = match wave.as_str() {
                "square" => Wave::Square,
                "triangle" => Wave::Triangle,
                "noise" => Wave::Noise,
                _ => return Err(Error::runtime("the wave must be square, triangle or noise")),
            };
            let is_audible = [from_hz, to_hz].iter().all(|hz| (20.0..=20_000.0).contains(hz));
            require(is_audible, "invalid frequency, must be in [20, 20000]")?;
            let sounds = hardware.events.iter().filter(|event| matches!(event, Event::Sound(_)));
            if sounds.count() < MOST_SOUNDS_A_FRAME {
                let sound =
                    Sound::tone(wave, [from_hz, to_hz], seconds.clamp(0.0, LONGEST_SOUND_S));
                hardware.meter.charge(sound.0.len() as u64)?;
                hardware.events.push(Event::Sound(sound));
            }
            Ok(())
        },
    )?;

    device.add("setTitle", |hardware, title: Option<Text>| {
        let shown = |Text(title)| {
            title.chars().filter(|c| !c.is_control()).take(MOST_TITLE_LETTERS).collect()
        };
        hardware.title = title.map(shown);
        Ok(())
    })?;
    device.add("bestScore", |hardware, ()| Ok(hardware.best_score))?;
    device.add("submitScore", |hardware, score: f64| {
        require(score.is_finite(), "a score must be a finite number")?;
        let is_best = hardware.best_score < Some(score as i64);
        hardware.best_score = hardware.best_score.max(Some(score as i64));
        Ok(is_best)
    })?;
    device.add("warn", |hardware, Text(message)| {
        let message = Fault::new(&message, Vec::new()).message;
        if hardware.warnings.len() < MOST_WARNINGS && !hardware.warnings.contains(&message) {
            hardware.warnings.push(message.clone());
            hardware.events.push(Event::Warning(message));
        }
        Ok(())
    })
}
