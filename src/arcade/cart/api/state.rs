//! The draw state, and single pixels, flags and tiles.

use glam::IVec2;

use super::{Call, Functions};
use crate::arcade::cart::at::{self, option};
use crate::arcade::cart::console::memory::SIDE;
use crate::arcade::cart::lua::{Outcome, Reply, Value};

const TRANSPARENT: u8 = 0x10;

pub const ALL: Functions = &[
    ("color", |call| {
        let old = std::mem::replace(&mut call.hardware.memory[at::COLOUR], 6);
        set_colour(call, 0);
        Reply::whole(old)
    }),
    ("cursor", |call| {
        let old = [at::CURSOR, at::CURSOR + 1, at::COLOUR, at::MARGIN]
            .map(|address| call.hardware.memory[address]);
        let [x, y] = call.wholes().map(|part| part as u8);
        call.hardware.memory.set(at::CURSOR, &[x, y]);
        call.hardware.memory[at::MARGIN] = x;
        set_colour(call, 2);
        reply_wholes(call, old)
    }),
    ("camera", |call| {
        let (old, new) = (call.hardware.memory.point(at::CAMERA), call.wholes());
        call.hardware.memory.set_point(at::CAMERA, new.into());
        reply_wholes(call, old.to_array())
    }),
    ("clip", clip),
    ("fillp", |call| {
        let ([low, high, mode], new) = (call.hardware.memory.get(at::PATTERN), call.number(0));
        let [_, fraction, new_low, new_high] = new.to_le_bytes();
        call.hardware.memory.set(at::PATTERN, &[new_low, new_high, fraction.reverse_bits() & 7]);
        Reply::number(i32::from_le_bytes([0, mode.reverse_bits(), low, high]))
    }),
    ("pal", pal),
    ("palt", palt),
    ("pget", |call| {
        let point = on_screen(call, 0);
        or_outside(
            call,
            call.hardware.memory.pixel(call.hardware.memory.screen(), point.x, point.y),
            2,
        )
    }),
    ("sget", |call| {
        let [x, y] = call.wholes();
        or_outside(call, call.hardware.memory.pixel(call.hardware.memory.sheet(), x, y), 0)
    }),
    ("sset", |call| {
        let ([x, y], colour) =
            (call.wholes(), call.whole_or(2, call.hardware.memory[at::COLOUR].into()));
        if (0..SIDE).contains(&(x | y)) {
            call.hardware.memory.set_pixel(call.hardware.memory.sheet(), x, y, colour as u8);
        }
        Ok(Reply::Nothing)
    }),
    ("mget", |call| {
        let address = call.hardware.memory.tile_address(call.whole(0), call.whole(1));
        or_outside(call, address.map(|address| call.hardware.memory[address]), 1)
    }),
    ("mset", |call| {
        let [x, y, tile] = call.wholes();
        if let Some(address) = call.hardware.memory.tile_address(x, y) {
            call.hardware.memory[address] = tile as u8;
        }
        Ok(Reply::Nothing)
    }),
    ("fget", |call| {
        let flags = flags_address(call).map_or(0, |address| call.hardware.memory[address]);
        match call.given(1) {
            Some(flag) => Reply::of(flags.unbounded_shr((flag >> 16) as u32) & 1 == 1),
            None => Reply::whole(flags),
        }
    }),
    ("fset", |call| {
        if let Some(address) = flags_address(call) {
            let (old, bit) =
                (call.hardware.memory[address], 1_u8.unbounded_shl(call.whole(1) as u32));
            call.hardware.memory[address] = match call.arguments.len() {
                ..3 => call.whole(1) as u8,
                _ if call.flag(2) => old | bit,
                _ => old & !bit,
            };
        }
        Ok(Reply::Nothing)
    }),
];

pub fn point(call: &Call<'_>, first: usize) -> IVec2 {
    IVec2::new(call.whole(first), call.whole(first + 1))
}

/// A point from two arguments, moved by the camera.
pub fn on_screen(call: &Call<'_>, first: usize) -> IVec2 {
    point(call, first) - call.hardware.memory.point(at::CAMERA)
}

/// Sets the colour from an argument, if it is given. Returns whether it asks for the shape inside out.
#[inline]
pub fn set_colour(call: &mut Call<'_>, index: usize) -> bool {
    let Some([low, high, colour, flags]) = call.given(index).map(i32::to_le_bytes) else {
        return false;
    };
    let memory = &mut call.hardware.memory;
    memory[at::COLOUR] = colour;
    if memory[at::COLOUR_MODE] & 1 != 0 && flags & 0x10 != 0 {
        memory.set(at::PATTERN, &[low, high, flags & 7]);
    }
    memory[at::COLOUR_MODE] & 2 != 0 && flags & 0x18 == 0x18
}

fn reply_wholes<const N: usize>(call: &mut Call<'_>, numbers: [impl Into<i32>; N]) -> Outcome {
    call.reply_many(numbers.map(|number| Value::whole(number.into())))
}

fn or_outside(call: &Call<'_>, inside: Option<u8>, which: u16) -> Outcome {
    let memory = &call.hardware.memory;
    let outside =
        || if memory.has(option::OUT_OF_BOUNDS) { memory[at::OUT_OF_BOUNDS + which] } else { 0 };
    Reply::whole(inside.unwrap_or_else(outside))
}

fn flags_address(call: &Call<'_>) -> Option<u16> {
    u8::try_from(call.whole(0)).ok().map(|sprite| at::FLAGS + u16::from(sprite))
}

fn clip(call: &mut Call<'_>) -> Outcome {
    let [left, top, right, bottom] = call.hardware.memory.get(at::CLIP).map(i32::from);
    let [x, y, width, height] =
        if call.arguments.len() < 4 { [0, 0, SIDE, SIDE] } else { call.wholes() };
    let [mut start, mut end] = [IVec2::new(x, y), IVec2::new(x + width, y + height)];
    if call.flag(4) {
        (start, end) = (start.max(IVec2::new(left, top)), end.min(IVec2::new(right, bottom)));
    }
    let edges = [start.x, start.y, end.x, end.y].map(|edge| edge.clamp(0, SIDE) as u8);
    call.hardware.memory.set(at::CLIP, &edges);
    reply_wholes(call, [left, top, right - left, bottom - top])
}

fn pal(call: &mut Call<'_>) -> Outcome {
    if let Some(table) = call.heap.as_table(call.value(0)) {
        let entries =
            std::iter::successors(Some((Value::NIL, Value::NIL)), |&(key, _)| table.next(key)?.0);
        let colours = |(from, to): (Value, Value)| {
            Some([from.as_number()? >> 16, call.heap.as_number(to)? >> 16, call.whole(1)])
        };
        let (swaps, work): (Vec<_>, _) = (entries.filter_map(colours).collect(), table.bytes() / 8);
        swaps.into_iter().for_each(|swap| _ = swap_colour(call, swap));
        call.pay(work);
    } else if call.arguments.len() > 1 {
        return Reply::whole(swap_colour(call, call.wholes()));
    } else if let Some(palette) = call.whole_unless_nil(0) {
        call.hardware.memory.reset_palette(palette);
    } else {
        (0..3).for_each(|palette| call.hardware.memory.reset_palette(palette));
    }
    Ok(Reply::Nothing)
}

/// Returns the old colour.
fn swap_colour(call: &mut Call<'_>, [from, to, palette]: [i32; 3]) -> u8 {
    let (start, mask) = match palette {
        1 => (at::DISPLAY_PALETTE, 0xff),
        2 => (at::SECOND_PALETTE, 0xff),
        _ => (at::DRAW_PALETTE, 0x0f),
    };
    let entry = &mut call.hardware.memory[start + (from & 15) as u16];
    std::mem::replace(entry, *entry & !mask | to as u8 & mask) & mask
}

fn palt(call: &mut Call<'_>) -> Outcome {
    let palette: [u8; 16] = call.hardware.memory.get(at::DRAW_PALETTE);
    let old = palette.iter().fold(0, |bits, entry| bits << 1 | i32::from(entry & TRANSPARENT != 0));
    let (bit, is_single) = (0x8000 >> (call.whole(0) & 15), call.arguments.len() > 1);
    let new = match is_single {
        true if call.flag(1) => old | bit,
        true => old & !bit,
        false => call.whole_or(0, 0x8000),
    };
    for (colour, entry) in
        call.hardware.memory.bytes_mut(at::DRAW_PALETTE, 16).iter_mut().enumerate()
    {
        *entry = *entry & 15 | if new << colour & 0x8000 == 0 { 0 } else { TRANSPARENT };
    }
    if is_single { Reply::of(old & bit != 0) } else { Reply::whole(old) }
}
