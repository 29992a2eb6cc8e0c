//! Runs the carts' Lua without the console, for tests and benchmarks against standard Lua.

use super::lua::{Hardware, Native, Reply, Vm, describe, library};
use super::p8scii;

const BOOT: &[u8] = b"function pairs(table) return next, table end answer((...)())";

#[derive(Default)]
struct Bare {
    answer: Vec<u8>,
}

impl Hardware for Bare {
    fn read_byte(&self, _: u16) -> u8 {
        0
    }

    fn locate(&self, line: u32) -> String {
        format!("line {line}")
    }
}

/// Runs trusted code to its end, and gives what it returns as `tostr` would.
pub fn evaluate(code: &str) -> Result<String, String> {
    let answer: Native<Bare> = |call| {
        call.hardware.answer = describe(call.heap, call.value(0), 0);
        Ok(Reply::Nothing)
    };
    let mut vm =
        Vm::new([library(), vec![("answer", answer)]].concat(), BOOT, &p8scii::encode(code))
            .map_err(|error| format!("line {}: {}", error.line, error.message))?;
    let mut hardware = Bare::default();
    vm.fuel = i64::MAX;
    vm.run(&mut hardware).map_err(|failure| failure.message)?;
    Ok(p8scii::decode(&hardware.answer))
}
