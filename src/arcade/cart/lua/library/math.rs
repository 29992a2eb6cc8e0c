//! Numbers.

use crate::arcade::cart::lua::op::Binary;
use crate::arcade::cart::lua::{Call, Native, Outcome, Reply, fixed};

fn binary<H>(call: &Call<'_, H>, op: Binary) -> Outcome {
    Reply::number(op.of_numbers(call.number(0), call.number(1)).unwrap_or(0))
}

pub fn functions<H>() -> [(&'static str, Native<H>); 20] {
    [
        ("max", |call| Reply::number(call.number(0).max(call.number(1)))),
        ("min", |call| Reply::number(call.number(0).min(call.number(1)))),
        ("mid", |call| {
            let [a, b, c] = [0, 1, 2].map(|index| call.number(index));
            Reply::number(c.clamp(a.min(b), a.max(b)))
        }),
        ("flr", |call| Reply::number(fixed::floor(call.number(0)))),
        ("ceil", |call| Reply::number(fixed::floor(call.number(0).wrapping_add(0xffff)))),
        ("abs", |call| Reply::number(call.number(0).saturating_abs())),
        ("sgn", |call| Reply::whole(if call.number(0) < 0 { -1 } else { 1 })),
        ("sqrt", |call| Reply::number(fixed::square_root(call.number(0)))),
        ("sin", |call| Reply::number(fixed::sine(call.number(0)))),
        ("cos", |call| Reply::number(fixed::cosine(call.number(0)))),
        ("atan2", |call| Reply::number(fixed::arctangent(call.number(0), call.number(1)))),
        ("bnot", |call| Reply::number(!call.number(0))),
        ("band", |call| binary(call, Binary::And)),
        ("bor", |call| binary(call, Binary::Or)),
        ("bxor", |call| binary(call, Binary::Xor)),
        ("shl", |call| binary(call, Binary::ShiftLeft)),
        ("shr", |call| binary(call, Binary::ShiftRight)),
        ("lshr", |call| binary(call, Binary::ShiftRightLogically)),
        ("rotl", |call| binary(call, Binary::RotateLeft)),
        ("rotr", |call| binary(call, Binary::RotateRight)),
    ]
}
