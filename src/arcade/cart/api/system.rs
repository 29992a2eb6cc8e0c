//! Frames, the pause menu, and starting and stopping carts. The boot code takes the names that begin
//! with two underscores for itself.

use std::rc::Rc;

use super::memory::SWAP_FUEL;
use super::{Call, Functions};
use crate::arcade::cart::console::menu::{Item, MOST_LETTERS, SLOTS};
use crate::arcade::cart::console::{Launch, Request};
use crate::arcade::cart::lua::{Outcome, Reply, Value, describe};
use crate::arcade::cart::p8scii;

pub const ALL: Functions = &[
    ("__flip", |call| {
        call.hardware.flip(1);
        Ok(Reply::Pause)
    }),
    ("_set_fps", |call| {
        call.hardware.frame_rate = match call.whole(0) {
            60.. => 60,
            1..=15 => 15,
            _ => 30,
        };
        Ok(Reply::Nothing)
    }),
    ("__label", label),
    ("__choice", |call| match call.hardware.menu.pending.take() {
        Some((slot, buttons)) => {
            call.hardware.menu.last_slot = slot;
            call.reply_many([slot as i32 + 1, buttons.into()].map(Value::whole))
        }
        None => Ok(Reply::Nothing),
    }),
    ("__on_choice", |call| {
        call.hardware.menu_handler = call.value(0);
        Ok(Reply::Nothing)
    }),
    ("__reopen", |call| {
        call.hardware.menu.is_open = true;
        Ok(Reply::Pause)
    }),
    ("printh", |call| {
        // Given a file name, the real console writes to that file. Here a cart may not.
        if !call.arguments.is_empty() && call.value(1).is_nil() {
            let text = describe(call.heap, call.value(0), 0);
            call.pay(100 + 4 * text.len());
            call.hardware.output += &(p8scii::decode(&text) + "\n");
        }
        Ok(Reply::Nothing)
    }),
    ("reset", |call| {
        call.hardware.reset();
        call.pay(32);
        Ok(Reply::Nothing)
    }),
    ("run", |call| {
        let launch = call.hardware.launch.clone();
        let parameter = call.text(0).map_or(launch.parameter, |text| text.to_vec());
        call.hardware.request = Some(Request::Start(Launch { parameter, ..launch }));
        Ok(Reply::Pause)
    }),
    ("load", load),
    ("__stop", stop),
    ("extcmd", |call| {
        match call.text(0).as_deref().unwrap_or_default() {
            b"pause" => call.hardware.menu.open(),
            b"reset" => call.hardware.restart(),
            b"go_back" | b"breadcrumb" => call.hardware.go_back(),
            b"shutdown" => return stop(call),
            _ => return Ok(Reply::Nothing),
        }
        Ok(Reply::Pause)
    }),
];

fn stop(call: &mut Call<'_>) -> Outcome {
    call.hardware.request = Some(Request::Stop);
    Ok(Reply::Pause)
}

/// Sets or removes a menu item's label, and returns the item's number. With no number, it acts on the
/// item chosen last.
fn label(call: &mut Call<'_>) -> Outcome {
    let [number, ignored_buttons, ..] =
        call.whole_unless_nil(0).unwrap_or(call.hardware.menu.last_slot as i32 + 1).to_le_bytes();
    let label = call.text(1).map(|label| label[..label.len().min(MOST_LETTERS)].to_vec());
    if !(1..=SLOTS).contains(&number.into()) {
        return Ok(Reply::Nothing);
    }
    call.hardware.menu.items[usize::from(number) - 1] =
        label.map(|label| Item { label, ignored_buttons });
    Reply::whole(number)
}

/// A forum cart ("#name") is not downloaded, but looked for in the same folder.
fn load(call: &mut Call<'_>) -> Outcome {
    call.pay(SWAP_FUEL);
    let name = p8scii::decode(&call.text(0).filter(|name| name.len() < 256).unwrap_or_default());
    let Some(cart) = call.hardware.storage.cart(name.trim_start_matches('#'))? else {
        let why = call.heap.text(b"could not load");
        return call.reply_many([false.into(), why]);
    };
    let label = call.text(1).filter(|label| !label.is_empty());
    let back = label.map(|label| {
        (label[..label.len().min(MOST_LETTERS)].to_vec(), Rc::clone(&call.hardware.launch.cart))
    });
    let parameter = call.text(2).unwrap_or_default().to_vec();
    let back = back.or(call.hardware.launch.back.clone());
    call.hardware.request = Some(Request::Start(Launch { cart: cart.into(), parameter, back }));
    Ok(Reply::Pause)
}
