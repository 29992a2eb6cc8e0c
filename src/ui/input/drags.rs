//! Spreads a drag over frames. egui loses any movement that shares a frame with the press or the
//! release, and on a slow machine that can be all of it.

use egui::{Event, Pos2, Rect};

/// A pointer that strays less than this may still be clicking.
const CLICK_PT: f32 = 6.0;

#[derive(Default)]
pub struct Drags {
    held: Vec<Event>,
    /// Where the last button went down, until one comes up.
    pressed_at: Option<Pos2>,
}

impl Drags {
    pub fn is_holding(&self) -> bool {
        !self.held.is_empty()
    }

    /// Leaves the events that this frame should see.
    pub fn pass(&mut self, events: &mut Vec<Event>, window: Rect) {
        self.held.append(events);
        let count = self.count_for_frame(window);
        events.extend(self.held.drain(..count));
    }

    fn count_for_frame(&mut self, window: Rect) -> usize {
        let (mut has_pressed, mut dragged_until) = (false, None);
        for (index, event) in self.held.iter().enumerate() {
            match *event {
                Event::PointerButton { pos, pressed, .. } => {
                    if let Some(count) = dragged_until {
                        return count;
                    }
                    (self.pressed_at, has_pressed) = (pressed.then_some(pos), pressed);
                }
                // A host cancels a tap by moving the pointer out of the window.
                Event::PointerMoved(to) if window.contains(to) && self.is_drag(to) => {
                    if has_pressed {
                        return index;
                    }
                    dragged_until = Some(index + 1);
                }
                _ => {}
            }
        }
        self.held.len()
    }

    fn is_drag(&self, to: Pos2) -> bool {
        self.pressed_at.is_some_and(|from| from.distance(to) > CLICK_PT)
    }
}
