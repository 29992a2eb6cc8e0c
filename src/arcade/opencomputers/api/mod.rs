//! The hardware as Lua functions. Only the ROM sees them, but each would be safe for a program to
//! call: it checks its arguments, and counts its work against the instruction limit.

mod atlas;
mod files;
mod galaxy;
mod gpu;
mod patterns;
mod pixels;
mod system;
mod unicode;

use std::cell::RefCell;
use std::rc::Rc;

use mlua::{Error, FromLua, FromLuaMulti, IntoLuaMulti, Lua, Result, Table, Value};

use super::hardware::Hardware;

/// About what a call into Rust costs.
const INSTRUCTIONS_PER_CALL: u64 = 40;

/// The ROM's `kernel.hardware`: a table of functions for each device.
pub fn devices(lua: &Lua, hardware: &Rc<RefCell<Hardware>>) -> Result<Table> {
    type Definitions = fn(&Device<'_>) -> Result<()>;
    let devices: [(&str, Definitions); 8] = [
        ("files", files::define),
        ("galaxy", galaxy::define),
        ("gpu", gpu::define),
        ("screen", gpu::define_screen),
        ("patterns", patterns::define),
        ("pixels", pixels::define),
        ("system", system::define),
        ("unicode", unicode::define),
    ];
    let all = lua.create_table()?;
    for (name, define) in devices {
        let device = Device { lua, table: lua.create_table()?, hardware };
        define(&device)?;
        all.set(name, device.table)?;
    }
    Ok(all)
}

struct Device<'a> {
    lua: &'a Lua,
    table: Table,
    hardware: &'a Rc<RefCell<Hardware>>,
}

impl Device<'_> {
    /// `function` must not make Lua values, which could run a finaliser while it holds the hardware.
    fn add<A: FromLuaMulti, R: IntoLuaMulti>(
        &self,
        name: &str,
        function: impl Fn(&mut Hardware, A) -> Result<R> + 'static,
    ) -> Result<()> {
        let hardware = Rc::clone(self.hardware);
        self.add_with_lua(name, move |_, arguments| {
            let mut hardware = hardware.borrow_mut();
            hardware.meter.charge(INSTRUCTIONS_PER_CALL)?;
            function(&mut hardware, arguments)
        })
    }

    fn add_with_lua<A: FromLuaMulti, R: IntoLuaMulti>(
        &self,
        name: &str,
        function: impl Fn(&Lua, A) -> Result<R> + 'static,
    ) -> Result<()> {
        self.table.set(name, self.lua.create_function(function)?)
    }
}

/// Any number, truncated to the range of an `i32` so that sums and products cannot overflow.
#[derive(Clone, Copy)]
struct Whole(i64);

impl FromLua for Whole {
    fn from_lua(value: Value, lua: &Lua) -> Result<Self> {
        Ok(Self((f64::from_lua(value, lua)? as i32).into()))
    }
}

/// Any string or number, with bytes that are not UTF-8 replaced.
struct Text(String);

impl FromLua for Text {
    fn from_lua(value: Value, lua: &Lua) -> Result<Self> {
        Ok(Self(mlua::LuaString::from_lua(value, lua)?.to_string_lossy()))
    }
}

/// Lua's way to report a failure that is no bug: the value, or nil and a message.
fn or_message<T>(result: std::result::Result<T, impl ToString>) -> (Option<T>, Option<String>) {
    match result {
        Ok(value) => (Some(value), None),
        Err(error) => (None, Some(error.to_string())),
    }
}

fn require(holds: bool, problem: &str) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::runtime(problem)) }
}

/// An error in Lua's own words, without the layers that mlua puts round it.
pub fn cause(error: &Error) -> String {
    match error {
        Error::CallbackError { cause: inner, .. } => cause(inner),
        Error::BadArgument { pos, cause: inner, .. } => {
            format!("bad argument #{pos} ({})", cause(inner))
        }
        Error::FromLuaConversionError { from, to, .. } => {
            let expected = match to.as_str() {
                "String" | "BString" | "string" => "string",
                "table" | "Vec" => "table",
                _ => "number",
            };
            format!("{expected} expected, got {from}")
        }
        Error::RuntimeError(message) => {
            message.split("\nstack traceback:").next().unwrap_or_default().to_owned()
        }
        Error::MemoryError(_) => "not enough memory".to_owned(),
        other => other.to_string(),
    }
}
