//! Strings.

use crate::arcade::cart::lua::{Call, Heap, Kind, Native, Outcome, Reply, Value, fixed};

pub fn functions<H>() -> [(&'static str, Native<H>); 6] {
    [
        ("tostr", |call| {
            let flags = call.whole(1) | i32::from(call.value(1) == true.into());
            let text = call.arguments.first().map(|&value| describe(call.heap, value, flags));
            call.reply_text(&text.unwrap_or_default())
        }),
        ("tonum", tonum),
        ("chr", |call| {
            let codes: Vec<u8> =
                (0..call.arguments.len()).map(|index| call.whole(index) as u8).collect();
            call.reply_text(&codes)
        }),
        ("ord", |call| {
            let Some(text) = call.text(0) else { return Reply::of(Value::NIL) };
            let codes = usize::try_from(call.whole_or(1, 1) - 1)
                .ok()
                .and_then(|start| text.get(start..))
                .unwrap_or_default();
            match (codes, call.whole_or(2, 1)) {
                ([], _) => Reply::of(Value::NIL),
                ([code, ..], 1) => Reply::whole(*code),
                (_, count) => call.reply_many(
                    codes.iter().take(count.max(0) as usize).map(|&code| Value::whole(code.into())),
                ),
            }
        }),
        ("sub", sub),
        ("split", split),
    ]
}

/// As `tostr` writes it. Bit 0 of `flags` asks for hexadecimal, and bit 1 for the bits as a whole number.
pub fn describe(heap: &Heap, value: Value, flags: i32) -> Vec<u8> {
    let bits = value.bits();
    match (value.kind(), flags & 3) {
        (Kind::Number, 1) => format!("0x{:04x}.{:04x}", bits >> 16, bits & 0xffff).into(),
        (Kind::Number, 2) => (bits as i32).to_string().into(),
        (Kind::Number, 3) => format!("0x{bits:08x}").into(),
        (Kind::Number | Kind::Text, _) => {
            let mut text = Vec::new();
            heap.write(value, &mut text);
            text
        }
        (Kind::True | Kind::False, _) => value.is_true().to_string().into(),
        (Kind::Table | Kind::Closure | Kind::Native, 1 | 3) => {
            format!("{}: 0x{:x}{bits:07x}", value.type_name(), value.kind() as u8).into()
        }
        _ => format!("[{}]", value.type_name()).into(),
    }
}

fn tonum<H>(call: &mut Call<'_, H>) -> Outcome {
    let flags = call.heap.as_number(call.value(1)).unwrap_or(0) >> 16;
    let shift = if flags & 2 == 0 { 16 } else { 0 };
    let Some(text) = call.heap.as_text(call.value(0)).cloned() else {
        return match call.value(0).kind() {
            Kind::Number => Reply::of(call.value(0)),
            Kind::True | Kind::False => Reply::number(i32::from(call.flag(0)) << shift),
            _ => Ok(Reply::Nothing),
        };
    };
    call.pay(text.len() / 4);
    let fold = |digits: &[u8], radix: u32| {
        let digit = |&letter: &u8| char::from(letter).to_digit(radix).unwrap_or(0) as i32;
        digits
            .iter()
            .map(digit)
            .fold(0_i32, |sum, digit| sum.wrapping_mul(radix as i32).wrapping_add(digit))
    };
    let number = match flags & 3 {
        0 => fixed::parse(&text),
        2 => {
            let text = text.trim_ascii_start();
            let digits = text.strip_prefix(b"-").or(text.strip_prefix(b"+")).unwrap_or(text);
            let size = fold(
                &digits[..digits.iter().take_while(|letter| letter.is_ascii_digit()).count()],
                10,
            );
            Some(if text.starts_with(b"-") { size.wrapping_neg() } else { size })
        }
        _ => Some(fold(&text, 16) << shift),
    };
    number.or((flags & 4 != 0).then_some(0)).map_or(Ok(Reply::Nothing), Reply::number)
}

fn sub<H>(call: &mut Call<'_, H>) -> Outcome {
    let Some(text) = call.text(0) else { return Ok(Reply::Nothing) };
    let place = |index: i32| if index < 0 { index + text.len() as i32 + 1 } else { index };
    let first = place(call.whole_or(1, 1));
    let last =
        call.heap.as_number(call.value(2)).map_or(text.len() as i32, |number| place(number >> 16));
    let piece = text.get(first.max(1) as usize - 1..last.clamp(0, text.len() as i32) as usize);
    call.reply_text(piece.unwrap_or_default())
}

fn split<H>(call: &mut Call<'_, H>) -> Outcome {
    let Some(text) = call.text(0) else { return Ok(Reply::Nothing) };
    let separator =
        call.heap.as_text(call.value(1)).map_or(Some(b','), |separator| separator.first().copied());
    let pieces: Box<dyn Iterator<Item = &[u8]>> = match (call.value(1).as_number(), separator) {
        (Some(size), _) => Box::new(text.chunks((size >> 16).max(1) as usize)),
        (None, Some(separator)) => Box::new(text.split(move |&letter| letter == separator)),
        (None, None) => Box::new(text.chunks(1)),
    };
    let converts = call.value(2) != false.into();
    let item = |piece: &[u8]| {
        fixed::parse(piece)
            .filter(|_| converts)
            .map_or_else(|| call.heap.text(piece), Value::number)
    };
    let items: Vec<Value> = pieces.take(i16::MAX as usize).map(item).collect();
    call.pay(text.len() + 4 * items.len());
    Reply::of(call.heap.list(&items))
}
