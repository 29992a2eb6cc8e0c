//! Gamepads and joysticks, as named inputs. A thread of their own sleeps until one moves.

use gilrs::{Axis, Button, EventType, Gilrs};
use winit::event_loop::EventLoopProxy;

use super::Message;
use crate::view::PadEvent;

/// A stick at rest wanders by less than this.
const DEAD_ZONE: f32 = 0.12;
/// Where Linux starts to number a joystick's buttons.
const FIRST_JOYSTICK_BUTTON: u32 = 0x120;

/// On a system with no way to read them, nothing comes of it.
pub fn listen(window: EventLoopProxy<Message>) {
    std::thread::spawn(move || {
        let Ok(mut gilrs) = Gilrs::new() else { return };
        let mut in_order_of_use = Vec::new();
        loop {
            let Some(event) = gilrs.next_event_blocking(None) else { continue };
            let levels = levels(event.event);
            if !in_order_of_use.contains(&event.id) && levels.iter().any(|&(_, level)| level > 0.0)
            {
                in_order_of_use.push(event.id);
            }
            let Some(player) = in_order_of_use.iter().position(|&id| id == event.id) else {
                continue;
            };
            let mut events: Vec<_> = levels
                .into_iter()
                .map(|(name, level)| PadEvent::Moved { player, name, level })
                .collect();
            if event.event == EventType::Disconnected {
                in_order_of_use.remove(player);
                events.push(PadEvent::Unplugged);
            }
            if events.into_iter().any(|event| window.send_event(Message::Pad(event)).is_err()) {
                return;
            }
        }
    });
}

/// The two halves of an axis are two inputs.
fn levels(event: EventType) -> Vec<(String, f32)> {
    match event {
        EventType::ButtonChanged(button, level, code) => {
            vec![(button_name(button, code.into_u32()), past_dead_zone(level))]
        }
        EventType::AxisChanged(axis, value, code) => axis_names(axis, code.into_u32())
            .into_iter()
            .zip([-value, value].map(past_dead_zone))
            .collect(),
        _ => Vec::new(),
    }
}

fn past_dead_zone(value: f32) -> f32 {
    ((value - DEAD_ZONE) / (1.0 - DEAD_ZONE)).clamp(0.0, 1.0)
}

/// The low half of a code is its number, and the high half its kind.
fn number(code: u32) -> u32 {
    code & 0xffff
}

fn button_name(button: Button, code: u32) -> String {
    let name = match button {
        Button::LeftTrigger => "LB",
        Button::RightTrigger => "RB",
        Button::LeftTrigger2 => "LT",
        Button::RightTrigger2 => "RT",
        Button::LeftThumb => "L3",
        Button::RightThumb => "R3",
        Button::DPadUp => "up",
        Button::DPadDown => "down",
        Button::DPadLeft => "left",
        Button::DPadRight => "right",
        Button::Unknown => {
            return format!(
                "Joy button {}",
                number(code).checked_sub(FIRST_JOYSTICK_BUTTON).unwrap_or(number(code)) + 1
            );
        }
        other => return format!("Pad {other:?}"),
    };
    format!("Pad {name}")
}

/// Of its negative half, and its positive one.
fn axis_names(axis: Axis, code: u32) -> [String; 2] {
    match axis {
        Axis::LeftStickX => ["Stick left", "Stick right"].map(str::to_owned),
        Axis::LeftStickY => ["Stick back", "Stick forward"].map(str::to_owned),
        Axis::RightStickX => ["Right stick left", "Right stick right"].map(str::to_owned),
        Axis::RightStickY => ["Right stick back", "Right stick forward"].map(str::to_owned),
        _ => ["−", "+"].map(|half| format!("Joy axis {} {half}", number(code) + 1)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::view::CONTROLS;

    #[test]
    fn every_default_binding_to_a_controller_is_a_name_that_one_can_send() {
        use Button::*;
        let buttons = [
            South,
            East,
            North,
            West,
            LeftTrigger,
            LeftTrigger2,
            RightTrigger,
            RightTrigger2,
            Select,
            Start,
            LeftThumb,
            RightThumb,
            DPadUp,
            DPadDown,
            DPadLeft,
            DPadRight,
        ];
        let mut names: Vec<String> = buttons.map(|button| button_name(button, 0)).into();
        // BTN_TRIGGER and BTN_THUMB, as EV_KEY events.
        names.extend([0x1_0120, 0x1_0121].map(|code| button_name(Unknown, code)));
        names.extend(
            [Axis::LeftStickX, Axis::LeftStickY, Axis::RightStickX, Axis::RightStickY]
                .into_iter()
                .flat_map(|axis| axis_names(axis, 0)),
        );

        let defaults = crate::logbook::Bindings::default();
        let mut bound: Vec<&str> =
            CONTROLS.iter().flat_map(|entry| entry.control.inputs(&defaults)).collect();
        bound.retain(|input| ["Pad", "Joy", "tick"].iter().any(|word| input.contains(word)));
        bound.sort_unstable();
        names.sort_unstable();
        assert_eq!(bound, names);
    }
}
