//! 16.16 fixed-point numbers, in an `i32`. Arithmetic wraps, but division saturates.

use std::f64::consts::TAU;

pub const ONE: i32 = 1 << 16;

#[inline]
pub fn multiply(a: i32, b: i32) -> i32 {
    ((i64::from(a) * i64::from(b)) >> 16) as i32
}

#[inline]
pub fn divide(a: i32, b: i32) -> i32 {
    let quotient =
        (i64::from(a) << 16).checked_div(b.into()).and_then(|wide| i32::try_from(wide).ok());
    quotient.unwrap_or(if (a ^ b) < 0 { -i32::MAX } else { i32::MAX })
}

/// Never negative.
#[inline]
pub fn remainder(a: i32, b: i32) -> i32 {
    a.checked_rem_euclid(b).unwrap_or(0)
}

#[inline]
pub fn floor(a: i32) -> i32 {
    a & !0xffff
}

pub fn square_root(a: i32) -> i32 {
    ((a.max(0) as u64) << 16).isqrt() as i32
}

/// By squares for the exponent's whole part, and by square roots for its fraction.
pub fn power(base: i32, exponent: i32) -> i32 {
    let (base, exponent) =
        (if exponent < 0 { divide(ONE, base) } else { base }, exponent.unsigned_abs());
    let (mut result, mut square, mut whole) = (ONE, base, exponent >> 16);
    while whole > 0 {
        if whole & 1 == 1 {
            result = multiply(result, square);
        }
        (square, whole) = (multiply(square, square), whole >> 1);
    }
    let (mut root, mut fraction) = (base, exponent as u16);
    while fraction > 0 {
        root = square_root(root);
        if fraction >= 0x8000 {
            result = multiply(result, root);
        }
        fraction <<= 1;
    }
    result
}

/// A negative count shifts right, bringing in zeros.
#[inline]
pub fn shift_left(a: i32, count: i32) -> i32 {
    let places = (count >> 16).unsigned_abs();
    (if count < 0 { (a as u32).unbounded_shr(places) } else { (a as u32).unbounded_shl(places) })
        as i32
}

#[inline]
pub fn shift_right(a: i32, count: i32) -> i32 {
    if count < 0 { shift_right_logically(a, count) } else { a >> (count >> 16).min(31) }
}

#[inline]
pub fn shift_right_logically(a: i32, count: i32) -> i32 {
    let places = (count >> 16).unsigned_abs();
    (if count < 0 { (a as u32).unbounded_shl(places) } else { (a as u32).unbounded_shr(places) })
        as i32
}

/// The angle is in turns, and the result is negated since y points down the screen. Angles have 14
/// bits.
pub fn sine(turns: i32) -> i32 {
    let steps = (turns.wrapping_add(2) & 0xffff) >> 2;
    (-libm::sin(f64::from(steps) * TAU / 16_384.0) * f64::from(ONE)).round() as i32
}

pub fn cosine(turns: i32) -> i32 {
    sine(turns.wrapping_sub(ONE / 4))
}

/// In turns, anticlockwise on the screen. The slope has 11 bits.
pub fn arctangent(dx: i32, dy: i32) -> i32 {
    let (run, rise) = (i64::from(dx).abs(), i64::from(dy).abs());
    let of_slope = |less: i64, more: i64| {
        (libm::atan((less * 2048 / more) as f64 / 2048.0) / TAU * f64::from(ONE)).round() as i32
    };
    let angle = match run {
        0 => ONE / 4,
        _ if rise > run => ONE / 4 - of_slope(run, rise),
        _ => of_slope(rise, run),
    };
    let angle = if dx < 0 { ONE / 2 - angle } else { angle };
    if dy > 0 { -angle & 0xffff } else { angle }
}

/// To four decimals. Halves round away from zero, but a fraction under 0.0001 is dropped.
pub fn write(number: i32, text: &mut Vec<u8>) {
    let bits = u64::from(number.unsigned_abs());
    let half = if (bits & 0xffff) * 10_000 < 1 << 16 { 0 } else { 0x8000 };
    let size = (bits * 10_000 + half) >> 16;
    if number < 0 {
        text.push(b'-');
    }
    let start = text.len();
    let mut whole = size / 10_000;
    while whole > 0 || text.len() == start {
        text.push(b'0' + (whole % 10) as u8);
        whole /= 10;
    }
    text[start..].reverse();
    if size % 10_000 > 0 {
        text.extend(format!(".{:04}", size % 10_000).trim_end_matches('0').bytes());
    }
}

/// The numeral at the start of some text, in base 10, 16 or 2, and its length.
pub fn numeral(text: &[u8]) -> Option<(i32, usize)> {
    let (radix, start) = match text {
        [b'0', b'x' | b'X', ..] => (16, 2),
        [b'0', b'b' | b'B', b'0' | b'1' | b'.', ..] => (2, 2),
        _ => (10, 0),
    };
    let digits = |from: usize| {
        text[from..].iter().map_while(move |&letter| char::from(letter).to_digit(radix))
    };
    let (whole, mut end) = digits(start).fold((0_u32, start), |(sum, end), digit| {
        (sum.wrapping_mul(radix).wrapping_add(digit), end + 1)
    });
    let (mut fraction, mut count) = (0, end - start);
    if text.get(end) == Some(&b'.') && text.get(end + 1) != Some(&b'.') {
        let places: Vec<u32> = digits(end + 1).collect();
        // From the last digit back, which rounds down exactly.
        fraction = places.iter().rfold(0, |rest, digit| ((digit << 16) + rest) / radix);
        (end, count) = (end + 1 + places.len(), count + places.len());
    }
    (count > 0).then_some(((whole << 16 | fraction) as i32, end))
}

/// A whole string: a numeral with any sign, exponent and spaces round it.
pub fn parse(text: &[u8]) -> Option<i32> {
    let text = text.trim_ascii();
    let unsigned = text.strip_prefix(b"-").or(text.strip_prefix(b"+")).unwrap_or(text);
    let size = match numeral(unsigned)? {
        (size, length) if length == unsigned.len() => size,
        _ => (str::from_utf8(unsigned).ok()?.parse::<f64>().ok()? * f64::from(ONE)) as i64 as i32,
    };
    Some(if text[0] == b'-' { size.wrapping_neg() } else { size })
}
