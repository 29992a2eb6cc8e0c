//! Plays the map frame by frame, with no window or GPU.

use egui::{Event, Key, Modifiers, PointerButton, Pos2};
use glam::UVec2;
use tauceti::galaxy::{Place, SectorId};
use tauceti::render::DrawList;
use tauceti::state::{Camera, Request};
use tauceti::ui::{Frame, PanelSet, Screen};

use crate::support::{WORLD, state_at};

pub const SIZE_PX: UVec2 = UVec2::new(1280, 720);
pub const FRAME_S: f64 = 1.0 / 60.0;

pub struct Player {
    pub screen: Screen,
}

impl Player {
    pub fn at(sector: SectorId, panels: PanelSet) -> Self {
        let mut player = Self { screen: Screen::new(state_at(sector), panels) };
        player.screen.state.clock.date = tauceti::system::Date::J2000;
        player.still();
        player
    }

    pub fn camera(&self) -> Camera {
        self.screen.state.map.camera()
    }

    pub fn move_camera(&mut self, change: impl FnOnce(&mut Camera)) {
        let mut camera = self.camera();
        change(&mut camera);
        self.screen.state.map.set_camera(camera);
    }

    pub fn selected_name(&self) -> Option<String> {
        self.screen.state.map.selected().map(|star| WORLD.galaxy.place_name(&Place::Star(star)))
    }

    pub fn still(&mut self) -> DrawList {
        pollster::block_on(self.screen.still(SIZE_PX, 1.0))
    }

    pub fn frame(&mut self, events: Vec<Event>) -> Frame {
        let input = egui::RawInput {
            screen_rect: Some(egui::Rect::from_min_size(
                Pos2::ZERO,
                SIZE_PX.as_vec2().to_array().into(),
            )),
            time: Some(self.screen.context().time() + FRAME_S),
            events,
            ..Default::default()
        };
        let frame = self.screen.frame(input, SIZE_PX);
        if frame.requests.iter().any(|request| matches!(request, Request::Board)) {
            self.screen.state.board(None);
        }
        frame
    }

    /// Plays until the screen asks for no more frames.
    pub fn rest(&mut self) -> Frame {
        let frames = std::iter::repeat_with(|| self.frame(Vec::new()));
        frames.take(10_000).find(|frame| frame.good_for.is_none()).expect("it comes to rest")
    }

    pub fn press(&mut self, key: Key) {
        for pressed in [true, false] {
            let modifiers = Modifiers::NONE;
            self.frame(vec![Event::Key {
                key,
                physical_key: None,
                pressed,
                repeat: false,
                modifiers,
            }]);
        }
    }

    pub fn search(&mut self, text: &str) {
        self.press(Key::Slash);
        self.frame(vec![Event::Text(text.to_owned())]);
        self.press(Key::Enter);
    }

    pub fn drag(&mut self, button: PointerButton, from: Pos2, to: Pos2) {
        let set = |pos, pressed| Event::PointerButton {
            pos,
            button,
            pressed,
            modifiers: Modifiers::NONE,
        };
        for event in
            [Event::PointerMoved(from), set(from, true), Event::PointerMoved(to), set(to, false)]
        {
            self.frame(vec![event]);
        }
    }

    pub fn click(&mut self, at: Pos2) {
        self.drag(PointerButton::Primary, at, at);
    }
}
