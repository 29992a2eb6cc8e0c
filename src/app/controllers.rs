//! Gamepads and joysticks, as the cockpit's named inputs.

use gilrs::{Axis, Button, EventType, Gilrs};

use crate::view::Inputs;

/// A stick at rest wanders by less than this.
const DEAD_ZONE: f32 = 0.12;
/// Where Linux starts to number a joystick's buttons.
const FIRST_JOYSTICK_BUTTON: u32 = 0x120;

/// Nothing is opened until the cockpit is. The inner None is a system with no way to read them.
#[derive(Default)]
pub struct Controllers(Option<Option<Gilrs>>);

impl Controllers {
    pub fn read(&mut self, inputs: &mut Inputs) {
        let Some(gilrs) = self.0.get_or_insert_with(|| Gilrs::new().ok()) else { return };
        while let Some(event) = gilrs.next_event() {
            match event.event {
                EventType::ButtonChanged(button, level, code) => {
                    inputs.set(&button_name(button, code.into_u32()), past_dead_zone(level));
                }
                EventType::AxisChanged(axis, value, code) => {
                    inputs.set_axis(
                        axis_names(axis, code.into_u32()).each_ref().map(String::as_str),
                        past_dead_zone(value),
                    );
                }
                EventType::Disconnected => inputs.release_all(),
                _ => {}
            }
        }
    }
}

fn past_dead_zone(value: f32) -> f32 {
    ((value.abs() - DEAD_ZONE).max(0.0) / (1.0 - DEAD_ZONE)).copysign(value) + 0.0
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
