//! A value is a kind and 32 bits: a number, or the index of something in the heap. So values are
//! `Copy`, and equal exactly when their bits are.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Kind {
    Number,
    Nil,
    False,
    True,
    Text,
    Table,
    Closure,
    Native,
    Thread,
    /// A variable that closures share. A program never sees one.
    Cell,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Value(u64);

impl Default for Value {
    fn default() -> Self {
        Self::NIL
    }
}

impl Value {
    pub const NIL: Self = Self::new(Kind::Nil, 0);

    #[inline]
    pub const fn new(kind: Kind, bits: u32) -> Self {
        Self((kind as u64) << 32 | bits as u64)
    }

    /// From 16.16 bits.
    #[inline]
    pub const fn number(bits: i32) -> Self {
        Self::new(Kind::Number, bits as u32)
    }

    #[inline]
    pub const fn whole(number: i32) -> Self {
        Self::number(number << 16)
    }

    /// The first 256 strings in a heap are the single characters.
    pub const fn character(code: u8) -> Self {
        Self::new(Kind::Text, code as u32)
    }

    #[inline]
    pub fn kind(self) -> Kind {
        use Kind::*;
        [Number, Nil, False, True, Text, Table, Closure, Native, Thread, Cell]
            [(self.0 >> 32) as usize]
    }

    #[inline]
    pub fn is(self, kind: Kind) -> bool {
        (self.0 >> 32) as u32 == kind as u32
    }

    #[inline]
    pub fn bits(self) -> u32 {
        self.0 as u32
    }

    /// Its index, if it is of this kind.
    #[inline]
    pub fn index(self, kind: Kind) -> Option<usize> {
        self.is(kind).then_some(self.bits() as usize)
    }

    #[inline]
    pub fn as_number(self) -> Option<i32> {
        self.is(Kind::Number).then_some(self.bits() as i32)
    }

    #[inline]
    pub fn both_numbers(self, other: Self) -> Option<(i32, i32)> {
        ((self.0 | other.0) >> 32 == 0).then_some((self.bits() as i32, other.bits() as i32))
    }

    #[inline]
    pub fn is_nil(self) -> bool {
        self == Self::NIL
    }

    #[inline]
    pub fn is_true(self) -> bool {
        (self.0 >> 32).wrapping_sub(Kind::Nil as u64) > 1
    }

    pub fn type_name(self) -> &'static str {
        match self.kind() {
            Kind::Number => "number",
            Kind::Nil | Kind::Cell => "nil",
            Kind::False | Kind::True => "boolean",
            Kind::Text => "string",
            Kind::Table => "table",
            Kind::Closure | Kind::Native => "function",
            Kind::Thread => "thread",
        }
    }
}

impl From<bool> for Value {
    #[inline]
    fn from(truth: bool) -> Self {
        Self::new(if truth { Kind::True } else { Kind::False }, 0)
    }
}
