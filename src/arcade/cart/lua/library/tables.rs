//! Tables. The only metamethod that these call is `__len`.

use super::wrong_type;
use crate::arcade::cart::lua::table::Table;
use crate::arcade::cart::lua::{Call, Kind, Native, Outcome, Reply, Value};

pub fn functions<H>() -> [(&'static str, Native<H>); 14] {
    [
        ("next", next),
        ("inext", |call| {
            let index = call.whole(1) + 1;
            match call
                .heap
                .as_table(call.value(0))
                .map(|table| table.at(index))
                .filter(|item| !item.is_nil())
            {
                Some(item) => call.reply_many([Value::whole(index), item]),
                None => Reply::of(Value::NIL),
            }
        }),
        ("add", |call| call.with_length(add)),
        ("del", |call| call.with_length(delete_item)),
        ("deli", |call| call.with_length(delete_place)),
        ("count", |call| call.with_length(count)),
        ("pack", |call| {
            let (list, name) = (
                call.heap.list(&call.arguments[..call.arguments.len().min(i16::MAX as usize)]),
                Value::character(b'n'),
            );
            call.heap.set(list, name, Value::whole(call.arguments.len() as i32));
            Reply::of(list)
        }),
        ("unpack", |call| call.with_length(unpack)),
        ("getmetatable", |call| {
            let metatable = call.heap.as_table(call.value(0)).and_then(|table| table.metatable);
            Reply::of(metatable.map_or(Value::NIL, |index| Value::new(Kind::Table, index)))
        }),
        ("setmetatable", |call| {
            table(call, "setmetatable")?;
            let metatable = call.value(1).index(Kind::Table).map(|index| index as u32);
            call.heap.change(call.value(0), |table| table.metatable = metatable);
            Reply::of(call.value(0))
        }),
        ("rawget", |call| Reply::of(table(call, "rawget")?.get(call.value(1)))),
        ("rawset", |call| {
            table(call, "rawset")?;
            let key =
                Some(call.value(1)).filter(|key| !key.is_nil()).ok_or("table index is nil")?;
            let work = call.heap.set(call.value(0), key, call.value(2));
            call.pay(work);
            Reply::of(call.value(0))
        }),
        ("rawequal", |call| Reply::of(call.value(0) == call.value(1))),
        ("rawlen", |call| match call.heap.as_text(call.value(0)) {
            Some(text) => Reply::whole(text.len() as i32),
            None => Reply::whole(table(call, "rawlen")?.border()),
        }),
    ]
}

fn table<'a, H>(call: &'a Call<'_, H>, function: &str) -> Result<&'a Table, String> {
    call.heap.as_table(call.value(0)).ok_or_else(|| wrong_type(function, "table", call.value(0)))
}

fn next<H>(call: &mut Call<'_, H>) -> Outcome {
    let (entry, passed) =
        table(call, "next")?.next(call.value(1)).ok_or("invalid key to 'next'")?;
    call.pay(passed / 4);
    entry.map_or(Reply::of(Value::NIL), |entry| call.reply_many(<[Value; 2]>::from(entry)))
}

fn unpack<H>(call: &mut Call<'_, H>, length: Option<i32>) -> Outcome {
    let Some((table, length)) = call.heap.as_table(call.value(0)).zip(length) else {
        return Ok(Reply::Nothing);
    };
    let places = call.whole_unless_nil(1).unwrap_or(1)..=call.whole_unless_nil(2).unwrap_or(length);
    call.results.extend(places.map(|index| table.at(index)));
    call.reply_many([])
}

fn add<H>(call: &mut Call<'_, H>, length: Option<i32>) -> Outcome {
    let Some(length) = length else { return Ok(Reply::Nothing) };
    let (item, place) =
        (call.value(1), call.whole_unless_nil(2).unwrap_or(length + 1).clamp(1, length + 1));
    let mut work = 0;
    call.heap.change(call.value(0), |table| {
        work += (place..=length)
            .rev()
            .map(|index| 1 + table.set(Value::whole(index + 1), table.at(index)))
            .sum::<usize>();
        work += table.set(Value::whole(place), item);
    });
    call.pay(work);
    Reply::of(item)
}

fn delete_item<H>(call: &mut Call<'_, H>, length: Option<i32>) -> Outcome {
    let Some((table, length)) = call.heap.as_table(call.value(0)).zip(length) else {
        return Ok(Reply::Nothing);
    };
    let place = (1..=length).find(|&index| table.at(index) == call.value(1));
    call.pay(length as usize / 4);
    place.map_or(Ok(Reply::Nothing), |place| remove(call, place, length))
}

fn delete_place<H>(call: &mut Call<'_, H>, length: Option<i32>) -> Outcome {
    let length = length.unwrap_or(0);
    let place = call.whole_or(1, length);
    if (1..=length).contains(&place) { remove(call, place, length) } else { Ok(Reply::Nothing) }
}

fn remove<H>(call: &mut Call<'_, H>, place: i32, length: i32) -> Outcome {
    let (mut item, mut work) = (Value::NIL, 0);
    call.heap.change(call.value(0), |table| {
        item = table.at(place);
        work = (place..length)
            .map(|index| 1 + table.set(Value::whole(index), table.at(index + 1)))
            .sum();
        work += 1 + table.set(Value::whole(length), Value::NIL);
    });
    call.pay(work / 2);
    Reply::of(item)
}

fn count<H>(call: &mut Call<'_, H>, length: Option<i32>) -> Outcome {
    let Some((table, length)) = call.heap.as_table(call.value(0)).zip(length) else {
        return Ok(Reply::Nothing);
    };
    let Some(&item) = call.arguments.get(1) else { return Reply::whole(length) };
    let found = (1..=length).filter(|&index| table.at(index) == item).count();
    call.pay(length as usize / 4);
    Reply::whole(found as i32)
}
