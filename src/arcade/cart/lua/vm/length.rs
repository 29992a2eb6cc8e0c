//! How a native function honours `__len`, though it cannot call Lua. It replies that it needs the
//! length, and the VM calls a Lua shim in its place. The shim takes `#list`, and calls the native
//! function again with itself, as a marker, and that length before the arguments.

use super::calls::Step;
use super::{Call, Hardware, Outcome, Reply, Vm};
use crate::arcade::cart::lua::thread::Wanted;

pub const SHIM: &[u8] =
    b"return (function(shim, native, ...) return native(shim, #(...), ...) end)(...)";

impl<H> Call<'_, H> {
    /// Runs `act` with the length of the table that is the first argument; none if that is no table.
    #[inline]
    pub fn with_length(&mut self, act: impl FnOnce(&mut Self, Option<i32>) -> Outcome) -> Outcome {
        let length = match self.heap.as_table(self.value(0)) {
            Some(table) if self.heap.has_length_metamethod(table) => return Ok(Reply::NeedsLength),
            Some(table) => Some(table.border()),
            None if self.value(0) == self.heap.length_shim => {
                let length = self.whole(1).max(0);
                self.arguments = &self.arguments[2..];
                Some(length)
            }
            None => None,
        };
        act(self, length)
    }
}

impl<H: Hardware> Vm<H> {
    /// The native function is at `floor` on the stack, with its arguments after it.
    pub(super) fn call_length_shim(
        &mut self,
        hardware: &mut H,
        floor: usize,
        count: usize,
        wanted: Wanted,
    ) -> Step {
        self.reach(floor + count + 3)?;
        self.thread.stack.copy_within(floor..=floor + count, floor + 2);
        self.thread.stack[floor..floor + 2].fill(self.heap.length_shim);
        self.call(hardware, floor, count + 2, wanted)
    }
}
