//! Memory, ROM and saved data, and the random numbers that live in memory.

use super::{Call, Functions};
use crate::arcade::cart::at;
use crate::arcade::cart::file::{ROM_BYTES, Rom};
use crate::arcade::cart::lua::fixed::ONE;
use crate::arcade::cart::lua::{Outcome, Reply, Value};
use crate::arcade::cart::p8scii;
use crate::arcade::cart::storage::Slot;

const MOST_ID_LETTERS: usize = 64;
/// The fuel charged for reading another cart, which is slow on the host.
pub const SWAP_FUEL: usize = 1_000_000;

pub const ALL: Functions = &[
    ("peek", peek::<1>),
    ("peek2", peek::<2>),
    ("peek4", peek::<4>),
    ("poke", poke::<1>),
    ("poke2", poke::<2>),
    ("poke4", poke::<4>),
    ("memcpy", |call| {
        let ([to, from], count) = (call.wholes().map(|address| address as u16), length(call, 0));
        let bytes: Vec<u8> = call.hardware.memory.peek_many(from, count).collect();
        write(call, to, &bytes)
    }),
    ("memset", |call| {
        let bytes = vec![call.whole(1) as u8; length(call, 0)];
        write(call, call.whole(0) as u16, &bytes)
    }),
    ("reload", |call| {
        let ([to, from], count) =
            (call.wholes().map(|address| address as u16), length(call, ROM_BYTES));
        let other = other_rom(call)?;
        let rom = other.as_ref().map_or(Some(&call.hardware.rom), |(_, rom)| rom.as_ref());
        let bytes = rom.and_then(|rom| rom.get(from.into()..)).unwrap_or_default();
        let bytes = bytes[..count.min(bytes.len())].to_vec();
        write(call, to, &bytes).and(Reply::whole(bytes.len() as i32))
    }),
    ("cstore", cstore),
    ("cartdata", |call| {
        match call.text(0).filter(|id| (1..=MOST_ID_LETTERS).contains(&id.len())) {
            Some(id) => Reply::of(call.hardware.open_cart_data(&p8scii::decode(&id))?),
            None => Err(format!("cartdata needs an id of 1 to {MOST_ID_LETTERS} characters")),
        }
    }),
    ("dget", |call| {
        Reply::number(
            slot(call).map_or(0, |address| i32::from_le_bytes(call.hardware.memory.get(address))),
        )
    }),
    ("dset", |call| match slot(call) {
        Some(address) => write(call, address, &call.number(1).to_le_bytes()),
        None => Ok(Reply::Nothing),
    }),
    ("srand", |call| {
        let seed = call.number(0);
        call.hardware.memory.seed_random(seed);
        call.pay(32);
        Reply::whole(0)
    }),
    ("rnd", |call| call.with_length(random)),
];

fn random(call: &mut Call<'_>, length: Option<i32>) -> Outcome {
    if let Some((table, length)) = call.heap.as_table(call.value(0)).zip(length) {
        let index = (call.hardware.memory.random() >> 8).checked_rem(length as u32);
        return Reply::of(index.map_or(Value::NIL, |index| table.at(index as i32 + 1)));
    }
    match call.given(0).unwrap_or(ONE) as u32 {
        0 => Reply::number(0),
        limit => Reply::number((call.hardware.memory.random() % limit) as i32),
    }
}

/// Which of a 16.16 number's four bytes a peek or poke of this width uses.
const fn first_byte(size: usize) -> usize {
    if size == 4 { 0 } else { 2 }
}

fn peek<const SIZE: usize>(call: &mut Call<'_>) -> Outcome {
    let (start, count, memory) = (call.whole(0), call.whole_or(1, 1), &call.hardware.memory);
    let read = |index: i32| {
        let mut bytes = [0; 4];
        let found = memory.peek_many((start + index * SIZE as i32) as u16, SIZE);
        bytes[first_byte(SIZE)..].iter_mut().zip(found).for_each(|(byte, found)| *byte = found);
        Value::number(i32::from_le_bytes(bytes))
    };
    if count == 1 {
        return Reply::of(read(0));
    }
    call.results.extend((0..count).map(read));
    call.reply_many([])
}

fn poke<const SIZE: usize>(call: &mut Call<'_>) -> Outcome {
    let start = call.whole(0) as u16;
    for index in 0..call.arguments.len().max(2) - 1 {
        let bytes =
            call.number(index + 1).to_le_bytes().into_iter().skip(first_byte(SIZE)).take(SIZE);
        call.hardware.memory.poke_many(start.wrapping_add((index * SIZE) as u16), bytes);
    }
    call.hardware.has_acted |= start & 0xe000 == at::SCREEN;
    Ok(Reply::Nothing)
}

fn length(call: &Call<'_>, default: usize) -> usize {
    call.whole_or(2, default as i32).max(0) as usize
}

fn write(call: &mut Call<'_>, start: u16, bytes: &[u8]) -> Outcome {
    call.hardware.memory.poke_many(start, bytes.iter().copied());
    call.hardware.has_acted |= start & 0xe000 == at::SCREEN;
    call.pay(bytes.len() / 4);
    Ok(Reply::Nothing)
}

fn slot(call: &Call<'_>) -> Option<u16> {
    Some(call.whole(0))
        .filter(|index| (0..64).contains(index))
        .map(|index| at::CART_DATA + 4 * index as u16)
}

/// If the fourth argument names a cart.
fn other_rom(call: &mut Call<'_>) -> Result<Option<(Slot, Option<Rom>)>, String> {
    call.pay(ROM_BYTES / 64);
    let Some(name) = call.text(3).filter(|name| (1..=255).contains(&name.len())) else {
        return Ok(None);
    };
    call.pay(SWAP_FUEL);
    call.hardware.storage.named_rom(&p8scii::decode(&name)).map(Some)
}

fn cstore(call: &mut Call<'_>) -> Outcome {
    let ([to, from], count) =
        (call.wholes().map(|address| address as u16), length(call, ROM_BYTES));
    let own = call.hardware.storage.rom(&call.hardware.launch.cart);
    let (slot, rom) = other_rom(call)?.unwrap_or_else(|| (own.0.clone(), Some(own.1)));
    let mut rom = rom.unwrap_or_else(|| Box::new([0; ROM_BYTES]));
    let place = rom.iter_mut().skip(to.into());
    place.zip(call.hardware.memory.peek_many(from, count)).for_each(|(byte, new)| *byte = new);
    call.hardware.storage.store_rom(&slot, &rom)?;
    if slot.entry == own.0.entry {
        call.hardware.rom = rom;
    }
    call.pay(ROM_BYTES + call.hardware.launch.cart.code.len() / 8);
    Reply::whole(count as i32)
}
