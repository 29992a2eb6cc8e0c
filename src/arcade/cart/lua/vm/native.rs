//! What a function written in Rust is given, and what it gives back.

use std::rc::Rc;

use crate::arcade::cart::lua::{Heap, Value};

pub type Outcome = Result<Reply, String>;
pub type Native<H> = fn(&mut Call<'_, H>) -> Outcome;

#[derive(Clone, Copy)]
pub enum Reply {
    Nothing,
    One(Value),
    /// Those in [`Call::results`].
    Many,
    /// Returns nothing, and pauses the VM until it is run again.
    Pause,
    /// Of the coroutine that is the first argument.
    Resume,
    Yield,
    /// Asks to be called again, with the length that its first argument's `__len` gives.
    NeedsLength,
}

/// Missing and mistyped arguments take defaults and raise no error, as on the console.
pub struct Call<'a, H> {
    pub arguments: &'a [Value],
    pub heap: &'a mut Heap,
    pub hardware: &'a mut H,
    pub results: &'a mut Vec<Value>,
    pub fuel: &'a mut i64,
}

impl<H> Call<'_, H> {
    #[inline]
    pub fn value(&self, index: usize) -> Value {
        self.arguments.get(index).copied().unwrap_or(Value::NIL)
    }

    /// None if it is missing. An explicit nil is given, and is 0.
    #[inline]
    pub fn given(&self, index: usize) -> Option<i32> {
        (index < self.arguments.len()).then(|| self.number(index))
    }

    /// Rounded down. For the few arguments where the console takes nil to mean the default.
    #[inline]
    pub fn whole_unless_nil(&self, index: usize) -> Option<i32> {
        (!self.value(index).is_nil()).then(|| self.whole(index))
    }

    /// In 16.16.
    #[inline]
    pub fn number(&self, index: usize) -> i32 {
        self.heap.as_number(self.value(index)).unwrap_or(0)
    }

    /// Rounded down.
    #[inline]
    pub fn whole(&self, index: usize) -> i32 {
        self.number(index) >> 16
    }

    #[inline]
    pub fn whole_or(&self, index: usize, default: i32) -> i32 {
        self.given(index).map_or(default, |number| number >> 16)
    }

    pub fn wholes<const N: usize>(&self) -> [i32; N] {
        std::array::from_fn(|index| self.whole(index))
    }

    pub fn flag(&self, index: usize) -> bool {
        self.value(index).is_true()
    }

    /// A string, or a number as one.
    pub fn text(&self, index: usize) -> Option<Rc<[u8]>> {
        self.heap.as_text(self.value(index)).cloned().or_else(|| {
            let mut text = Vec::new();
            self.heap.write(self.value(index), &mut text).then(|| text.into())
        })
    }

    pub fn pay(&mut self, fuel: usize) {
        *self.fuel -= fuel as i64;
    }

    pub fn reply_text(&mut self, text: &[u8]) -> Outcome {
        self.pay(text.len() / 16);
        Ok(Reply::One(self.heap.text(text)))
    }

    pub fn reply_many(&mut self, values: impl IntoIterator<Item = Value>) -> Outcome {
        self.results.extend(values);
        self.pay(self.results.len());
        Ok(Reply::Many)
    }
}

impl Reply {
    /// From 16.16 bits.
    #[inline]
    pub fn number(bits: i32) -> Outcome {
        Self::of(Value::number(bits))
    }

    #[inline]
    pub fn whole(number: impl Into<i32>) -> Outcome {
        Self::of(Value::whole(number.into()))
    }

    #[inline]
    pub fn of(value: impl Into<Value>) -> Outcome {
        Ok(Self::One(value.into()))
    }
}
