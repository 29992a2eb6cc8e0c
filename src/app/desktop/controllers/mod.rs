//! Gamepads and joysticks, as named inputs. A thread of their own sleeps until one moves.

mod names;

use gilrs::ev::filter::{Jitter, axis_dpad_to_button, deadzone};
use gilrs::{Button, Event, EventType, Filter, Gilrs, GilrsBuilder, MappingSource};
use winit::event_loop::EventLoopProxy;

use self::names::{Backend, Description, Element, Kind};
use super::Message;
use crate::ui::PadEvent;

/// On a system with no way to read them, nothing comes of it.
pub fn listen(window: EventLoopProxy<Message>) {
    std::thread::spawn(move || {
        let builder = GilrsBuilder::new().with_default_filters(false).set_update_state(false);
        let Ok(mut gilrs) = builder.build() else { return };
        let mut in_order_of_use = Vec::new();
        loop {
            let Some((event, kind)) = next_event(&mut gilrs) else { continue };
            let levels = levels(event.event, kind);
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

/// Only a gamepad gets all of gilrs's filters. They would give a joystick's hat the codes of its
/// buttons, and move the middle of an axis that gilrs takes for a trigger.
fn next_event(gilrs: &mut Gilrs) -> Option<(Event, Kind)> {
    let event = gilrs.next_event_blocking(None)?;
    let device = gilrs.gamepad(event.id);
    let kind = Backend::HERE.kind(&Description {
        name: device.os_name(),
        uuid: device.uuid(),
        is_in_database: device.mapping_source() == MappingSource::SdlMappings,
        has_south_button: device.button_code(Button::South).is_some(),
    });
    let event = match kind {
        Kind::Gamepad => event
            .filter_ev(&axis_dpad_to_button, gilrs)
            .filter_ev(&Jitter::new(), gilrs)
            .filter_ev(&deadzone, gilrs),
        Kind::Joystick => event.filter_ev(&Jitter::new(), gilrs),
    }?;
    gilrs.update(&event);
    Some((event, kind))
}

fn levels(event: EventType, kind: Kind) -> Vec<(String, f32)> {
    let (element, value, code) = match event {
        EventType::ButtonChanged(button, level, code) => (Element::Button(button), level, code),
        EventType::AxisChanged(axis, value, code) => (Element::Axis(axis), value, code),
        _ => return Vec::new(),
    };
    Backend::HERE.levels(kind, element, code.into_u32(), value)
}
