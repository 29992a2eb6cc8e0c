//! What a controller's buttons and axes are called.
//!
//! gilrs gives a device that is not in SDL's database a gamepad's mapping. On Windows and macOS that goes
//! by index, so a joystick's trigger is a face button and its throttle may be a pad's trigger. A joystick
//! is therefore named by its raw codes, whose high half is a kind and whose low half is a number.

use gilrs::{Axis, Button};

/// A stick at rest wanders by less than this.
const DEAD_ZONE: f32 = 0.12;
/// Linux's `BTN_TRIGGER`.
const FIRST_EVDEV_JOYSTICK_BUTTON: u32 = 0x120;

/// Where gilrs gets its codes.
#[derive(Clone, Copy, Debug)]
pub enum Backend {
    Evdev,
    WindowsGamingInput,
    IoKit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Gamepad,
    Joystick,
}

pub struct Description<'a> {
    pub name: &'a str,
    pub uuid: [u8; 16],
    pub is_in_database: bool,
    pub has_south_button: bool,
}

/// What gilrs took a code for.
#[derive(Clone, Copy)]
pub enum Element {
    Button(Button),
    Axis(Axis),
}

impl Backend {
    pub const HERE: Self = if cfg!(windows) {
        Self::WindowsGamingInput
    } else if cfg!(target_os = "macos") {
        Self::IoKit
    } else {
        Self::Evdev
    };

    pub fn kind(self, device: &Description<'_>) -> Kind {
        let fits_default_mapping = match self {
            Self::Evdev => device.has_south_button,
            // gilrs gives no id to a device that Windows itself knows as a gamepad.
            Self::WindowsGamingInput => device.uuid == [0; 16],
            // gilrs hides the device's HID usage, and its default mapping is in an Xbox pad's order.
            Self::IoKit => device.name.to_lowercase().contains("xbox"),
        };
        if device.is_in_database || fits_default_mapping { Kind::Gamepad } else { Kind::Joystick }
    }

    /// The inputs that an event sets, each from 0 to 1. The two halves of an axis are two inputs.
    pub fn levels(self, kind: Kind, element: Element, code: u32, value: f32) -> Vec<(String, f32)> {
        let button = |button| vec![(self.button_name(button, code), past_dead_zone(value))];
        let axis = |axis, value: f32| {
            axis_names(axis, code).into_iter().zip([-value, value].map(past_dead_zone)).collect()
        };
        match (kind, element) {
            (Kind::Gamepad, Element::Button(known)) => button(known),
            (Kind::Gamepad, Element::Axis(known))
            | (
                Kind::Joystick,
                Element::Axis(
                    known @ (Axis::LeftStickX | Axis::LeftStickY | Axis::DPadX | Axis::DPadY),
                ),
            ) => axis(known, value),
            (Kind::Joystick, Element::Axis(_)) => axis(Axis::Unknown, value),
            (Kind::Joystick, Element::Button(_)) if self.is_button(code) => button(Button::Unknown),
            // Taken for a trigger, so its whole travel was scaled from 0 to 1.
            (Kind::Joystick, Element::Button(_)) => axis(Axis::Unknown, 2.0 * value - 1.0),
        }
    }

    fn is_button(self, code: u32) -> bool {
        // `EV_KEY`, gilrs's `EvCodeKind::Button`, and HID's button page.
        let kind = match self {
            Self::Evdev => 1,
            Self::WindowsGamingInput => 0,
            Self::IoKit => 9,
        };
        code >> 16 == kind
    }

    /// From 1, as it is printed on a joystick.
    fn button_number(self, code: u32) -> u32 {
        let number = number(code);
        match self {
            Self::Evdev => number.checked_sub(FIRST_EVDEV_JOYSTICK_BUTTON).unwrap_or(number) + 1,
            Self::WindowsGamingInput => number + 1,
            Self::IoKit => number,
        }
    }

    fn button_name(self, button: Button, code: u32) -> String {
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
            Button::Unknown => return format!("Joy button {}", self.button_number(code)),
            other => return format!("Pad {other:?}"),
        };
        format!("Pad {name}")
    }
}

fn past_dead_zone(value: f32) -> f32 {
    ((value - DEAD_ZONE) / (1.0 - DEAD_ZONE)).clamp(0.0, 1.0)
}

fn number(code: u32) -> u32 {
    code & 0xffff
}

/// Of its negative half, and its positive one.
fn axis_names(axis: Axis, code: u32) -> [String; 2] {
    match axis {
        Axis::LeftStickX => ["Stick left", "Stick right"].map(str::to_owned),
        Axis::LeftStickY => ["Stick back", "Stick forward"].map(str::to_owned),
        Axis::RightStickX => ["Right stick left", "Right stick right"].map(str::to_owned),
        Axis::RightStickY => ["Right stick back", "Right stick forward"].map(str::to_owned),
        Axis::DPadX => ["Pad left", "Pad right"].map(str::to_owned),
        Axis::DPadY => ["Pad down", "Pad up"].map(str::to_owned),
        _ => ["−", "+"].map(|half| format!("Joy axis {} {half}", number(code) + 1)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::state::CONTROLS;

    /// The inputs that are pushed all the way.
    fn pushed(backend: Backend, kind: Kind, element: Element, code: u32, value: f32) -> String {
        let levels = backend.levels(kind, element, code, value);
        assert!(levels.iter().all(|&(_, level)| level == 0.0 || level == 1.0), "{levels:?}");
        levels.into_iter().filter(|&(_, level)| level == 1.0).map(|(name, _)| name).collect()
    }

    /// The codes, and what each is taken for, are those of gilrs-core 0.6's `native_ev_codes`.
    #[test]
    fn a_joysticks_trigger_is_its_button_1_and_its_other_axes_are_no_pads() {
        use Backend::*;
        let (button, axis) = (Element::Button, Element::Axis);
        for (backend, element, code, value, name) in [
            (Evdev, button(Button::Unknown), 0x1_0120, 1.0, "Joy button 1"),
            (Evdev, axis(Axis::RightStickX), 0x3_0003, 1.0, "Joy axis 4 +"),
            (Evdev, axis(Axis::DPadY), 0x3_0011, 1.0, "Pad up"),
            (WindowsGamingInput, button(Button::West), 0, 1.0, "Joy button 1"),
            (WindowsGamingInput, button(Button::South), 1, 1.0, "Joy button 2"),
            (WindowsGamingInput, axis(Axis::LeftStickY), 0x1_0001, 1.0, "Stick forward"),
            (WindowsGamingInput, axis(Axis::RightStickX), 0x1_0002, -1.0, "Joy axis 3 −"),
            (WindowsGamingInput, button(Button::LeftTrigger2), 0x1_0003, 1.0, "Joy axis 4 +"),
            (WindowsGamingInput, button(Button::LeftTrigger2), 0x1_0003, 0.5, ""),
            (WindowsGamingInput, button(Button::LeftTrigger2), 0x1_0003, 0.0, "Joy axis 4 −"),
            (IoKit, button(Button::South), 0x9_0001, 1.0, "Joy button 1"),
            (IoKit, button(Button::DPadUp), 0x9_0010, 1.0, "Joy button 16"),
            (IoKit, axis(Axis::RightStickY), 0x1_0035, 1.0, "Joy axis 54 +"),
            (IoKit, axis(Axis::DPadX), 0x1_0039, -1.0, "Pad left"),
        ] {
            assert_eq!(pushed(backend, Kind::Joystick, element, code, value), name, "{backend:?}");
        }
        let trigger = button(Button::LeftTrigger2);
        assert_eq!(pushed(WindowsGamingInput, Kind::Gamepad, trigger, 0x1_0003, 1.0), "Pad LT");
    }

    #[test]
    fn a_device_is_a_gamepad_only_if_the_database_or_the_system_says_so() {
        use Backend::*;
        // On Windows and macOS the default mapping gives any device a south button.
        let stick = Description {
            name: "Saitek X52 Flight Controller",
            uuid: [3; 16],
            is_in_database: false,
            has_south_button: true,
        };
        for (backend, device, kind) in [
            (WindowsGamingInput, Description { ..stick }, Kind::Joystick),
            (WindowsGamingInput, Description { uuid: [0; 16], ..stick }, Kind::Gamepad),
            (WindowsGamingInput, Description { is_in_database: true, ..stick }, Kind::Gamepad),
            (IoKit, Description { ..stick }, Kind::Joystick),
            (IoKit, Description { name: "Xbox Wireless Controller", ..stick }, Kind::Gamepad),
            (Evdev, Description { has_south_button: false, ..stick }, Kind::Joystick),
            (Evdev, Description { ..stick }, Kind::Gamepad),
        ] {
            assert_eq!(backend.kind(&device), kind, "{backend:?}");
        }
    }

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
        let mut names: Vec<String> =
            buttons.map(|button| Backend::Evdev.button_name(button, 0)).into();
        // BTN_TRIGGER and BTN_THUMB, as EV_KEY events.
        names.extend([0x1_0120, 0x1_0121].map(|code| Backend::Evdev.button_name(Unknown, code)));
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
