//! The functions that belong to the language rather than to the console.

mod math;
mod tables;
mod text;

pub use text::describe;

use super::thread::Thread;
use super::{Call, Kind, Native, Outcome, Reply, Value};

/// `next` comes first, as the VM expects.
pub fn library<H>() -> Vec<(&'static str, Native<H>)> {
    let own: [(&str, Native<H>); 7] = [
        ("type", |call| match call.arguments.first() {
            Some(value) => call.reply_text(value.type_name().as_bytes()),
            None => Ok(Reply::Nothing),
        }),
        ("select", select),
        ("assert", assert),
        ("cocreate", |call| match call.value(0) {
            function if function.type_name() == "function" => {
                Reply::of(call.heap.add_thread(Thread::new(&[function])))
            }
            other => Err(wrong_type("cocreate", "function", other)),
        }),
        ("coresume", |call| thread(call, "coresume").map(|_| Reply::Resume)),
        ("costatus", |call| {
            let status = call.heap.threads[thread(call, "costatus")?].status_name();
            call.reply_text(status.as_bytes())
        }),
        ("yield", |_| Ok(Reply::Yield)),
    ];
    [&tables::functions()[..], &math::functions(), &text::functions(), &own].concat()
}

fn wrong_type(function: &str, wanted: &str, value: Value) -> String {
    format!("bad argument to '{function}' ({wanted} expected, got {})", value.type_name())
}

fn thread<H>(call: &Call<'_, H>, function: &str) -> Result<usize, String> {
    call.value(0)
        .index(Kind::Thread)
        .ok_or_else(|| wrong_type(function, "coroutine", call.value(0)))
}

fn select<H>(call: &mut Call<'_, H>) -> Outcome {
    let rest = call.arguments.get(1..).unwrap_or_default();
    let skipped = match call.whole(0) {
        _ if call.value(0) == Value::character(b'#') => return Reply::whole(rest.len() as i32),
        index @ 1.. => Some(index as usize - 1),
        index => rest.len().checked_sub(index.unsigned_abs() as usize).filter(|_| index < 0),
    };
    call.reply_many(
        rest.iter().skip(skipped.ok_or("bad argument to 'select' (index out of range)")?).copied(),
    )
}

fn assert<H>(call: &mut Call<'_, H>) -> Outcome {
    if call.flag(0) {
        return call.reply_many(call.arguments.iter().copied());
    }
    Err(call.text(1).map_or("assertion failed!".to_owned(), |message| {
        crate::arcade::cart::p8scii::decode(&message)
    }))
}
