//! The register machine's instructions. `to` is the register that gets the result, and `target` an
//! index
//! in the one list of code that all functions share.

use rustc_hash::FxHashMap;

use super::{Kind, fixed};

pub type Register = u8;
/// In place of a count of values: however many there are.
pub const ALL: u8 = u8::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binary {
    Add,
    Subtract,
    Multiply,
    Divide,
    FloorDivide,
    Remainder,
    Power,
    And,
    Or,
    Xor,
    ShiftLeft,
    ShiftRight,
    ShiftRightLogically,
    RotateLeft,
    RotateRight,
    Join,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unary {
    Negate,
    Not,
    Length,
    Invert,
    Peek,
    Peek2,
    Peek4,
}

#[derive(Clone, Copy, Debug)]
pub enum Op {
    Move {
        to: Register,
        from: Register,
    },
    Load {
        to: Register,
        kind: Kind,
        bits: u32,
    },
    GetGlobal {
        to: Register,
        name: u32,
    },
    SetGlobal {
        name: u32,
        from: Register,
    },
    /// Puts the register's value in a new cell, and that in the register.
    NewCell {
        at: Register,
    },
    GetCell {
        to: Register,
        cell: Register,
    },
    SetCell {
        cell: Register,
        from: Register,
    },
    /// Of the running closure's own cells.
    GetCaptured {
        to: Register,
        index: u8,
    },
    SetCaptured {
        index: u8,
        from: Register,
    },
    Get {
        to: Register,
        table: Register,
        key: Register,
    },
    GetField {
        to: Register,
        table: Register,
        name: u32,
    },
    Set {
        table: Register,
        key: Register,
        from: Register,
    },
    SetField {
        table: Register,
        name: u32,
        from: Register,
    },
    /// The method goes to `to`, and its object after it.
    Method {
        to: Register,
        table: Register,
        name: u32,
    },
    NewTable {
        to: Register,
        array: u16,
        others: u16,
    },
    /// From the registers after the table's.
    SetList {
        table: Register,
        count: u8,
        done: u16,
    },
    Closure {
        to: Register,
        function: u32,
    },

    Add {
        to: Register,
        left: Register,
        right: Register,
    },
    AddNumber {
        to: Register,
        left: Register,
        right: i32,
    },
    Subtract {
        to: Register,
        left: Register,
        right: Register,
    },
    SubtractNumber {
        to: Register,
        left: Register,
        right: i32,
    },
    Multiply {
        to: Register,
        left: Register,
        right: Register,
    },
    MultiplyNumber {
        to: Register,
        left: Register,
        right: i32,
    },
    Binary {
        op: Binary,
        to: Register,
        left: Register,
        right: Register,
    },
    BinaryNumber {
        op: Binary,
        to: Register,
        left: Register,
        right: i32,
    },
    Unary {
        op: Unary,
        to: Register,
        from: Register,
    },
    /// If all are strings or numbers, concatenates them at once and skips the `count - 1` pairwise
    /// concatenations that follow.
    JoinAll {
        first: Register,
        count: u8,
    },

    Jump {
        target: u32,
    },
    /// A jump backwards, which is where fuel is charged.
    Loop {
        target: u32,
    },
    /// Pauses the VM until the next frame, in a loop that only waits.
    Idle,
    /// These jump if their answer is `when`.
    Test {
        value: Register,
        when: bool,
        target: u32,
    },
    Equal {
        left: Register,
        right: Register,
        when: bool,
        target: u32,
    },
    EqualConstant {
        left: Register,
        kind: Kind,
        bits: u32,
        when: bool,
        target: u32,
    },
    Less {
        left: Register,
        right: Register,
        or_equal: bool,
        when: bool,
        target: u32,
    },
    LessNumber {
        left: Register,
        right: i32,
        or_equal: bool,
        when: bool,
        target: u32,
    },
    GreaterNumber {
        left: Register,
        right: i32,
        or_equal: bool,
        when: bool,
        target: u32,
    },
    /// The counter, limit, step and visible variable are in a row from `first`.
    ForStart {
        first: Register,
        target: u32,
    },
    ForStep {
        first: Register,
        target: u32,
    },
    /// The function, state and key are in a row from `first`, and the variables after them. If the
    /// function is `next` this is the whole step; else it sets up the call and the `Iterated` that follow.
    Iterate {
        first: Register,
        target: u32,
    },
    Iterated {
        first: Register,
        target: u32,
    },

    /// The arguments follow the function, and the results replace it.
    Call {
        function: Register,
        arguments: u8,
        results: u8,
        is_tail: bool,
    },
    Return {
        first: Register,
        count: u8,
    },
    Varargs {
        to: Register,
        count: u8,
    },
}

/// Where a new closure finds one of its cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UpvalueSource {
    Register(Register),
    Captured(u8),
}

#[derive(Default)]
pub struct Function {
    pub start: u32,
    /// In fuel, for each call.
    pub cost: u32,
    pub parameters: u8,
    pub has_varargs: bool,
    pub captures: Vec<UpvalueSource>,
}

#[derive(Default)]
pub struct Program {
    pub code: Vec<Op>,
    /// Of each instruction; 0 in the console's own code.
    pub lines: Vec<u32>,
    /// What an instruction calls or indexes, for its error message: "global 'x'".
    pub subjects: FxHashMap<u32, String>,
    pub functions: Vec<Function>,
}

impl Binary {
    /// None for concatenation.
    #[inline(always)]
    pub fn of_numbers(self, a: i32, b: i32) -> Option<i32> {
        Some(match self {
            Self::Add => a.wrapping_add(b),
            Self::Subtract => a.wrapping_sub(b),
            Self::Multiply => fixed::multiply(a, b),
            Self::Divide => fixed::divide(a, b),
            Self::FloorDivide => fixed::floor(fixed::divide(a, b)),
            Self::Remainder => fixed::remainder(a, b),
            Self::Power => fixed::power(a, b),
            Self::And => a & b,
            Self::Or => a | b,
            Self::Xor => a ^ b,
            Self::ShiftLeft => fixed::shift_left(a, b),
            Self::ShiftRight => fixed::shift_right(a, b),
            Self::ShiftRightLogically => fixed::shift_right_logically(a, b),
            Self::RotateLeft => a.rotate_left((b >> 16) as u32),
            Self::RotateRight => a.rotate_right((b >> 16) as u32),
            Self::Join => return None,
        })
    }

    pub fn metamethod(self) -> &'static str {
        const NAMES: [&str; 16] = [
            "__add", "__sub", "__mul", "__div", "__idiv", "__mod", "__pow", "__and", "__or",
            "__xor", "__shl", "__shr", "__lshr", "__rotl", "__rotr", "__concat",
        ];
        NAMES[self as usize]
    }
}
