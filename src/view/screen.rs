//! One frame, from input to draw list. The window and `render` both come through here.

use glam::UVec2;

use super::panels::Panels;
use super::typeahead::Typeahead;
use super::{Action, Map, Notice, PanelSet, Request, controls};
use crate::render::{DrawList, Overlay, Typesetter};

/// A longer gap between frames is a pause, and nothing should leap to make up for it.
const LONGEST_STEP_S: f64 = 0.5;
/// The step after a rest, when there is no last frame to measure from.
const FIRST_STEP_S: f64 = 1.0 / 60.0;

pub struct Screen {
    pub map: Map,
    pub typesetter: Typesetter,
    context: egui::Context,
    panels: Panels,
    typeahead: Typeahead,
    /// When the last frame was, if it left something moving.
    moving_since_s: Option<f64>,
}

pub struct Frame {
    pub list: DrawList,
    pub requests: Vec<Request>,
    pub platform: egui::PlatformOutput,
    /// How long the picture stays right without input; none for ever.
    pub good_for: Option<std::time::Duration>,
}

impl Screen {
    pub fn new(map: Map, panels: PanelSet) -> Self {
        let context = egui::Context::default();
        let panels = Panels::new(&context, panels);
        Self {
            map,
            typesetter: Typesetter::default(),
            context,
            panels,
            typeahead: Typeahead::default(),
            moving_since_s: None,
        }
    }

    pub fn context(&self) -> &egui::Context {
        &self.context
    }

    pub fn show_map(&mut self, map: Map) {
        self.map = map;
        self.panels.forget_galaxy();
    }

    pub fn notify(&mut self, notice: Notice) {
        self.panels.notify(notice);
    }

    pub fn frame(&mut self, mut input: egui::RawInput, size_px: UVec2) -> Frame {
        input.events = self.typeahead.pass(input.events, self.context.text_edit_focused());
        let since_s = input.time.zip(self.moving_since_s).map(|(now, then)| now - then);
        let seconds = since_s.map_or(FIRST_STEP_S, |seconds| seconds.min(LONGEST_STEP_S));
        let now_s = input.time;

        let mut actions = Vec::new();
        let mut covered = Vec::new();
        let output = self.context.run_ui(input, |ui| {
            let first_new = actions.len();
            controls::read(ui, &self.map, seconds, &mut actions);
            covered = self.panels.show(ui.ctx(), &self.map, &mut actions);
            for action in actions.split_off(first_new) {
                match action {
                    Action::Panel(action) => {
                        actions.extend(self.panels.apply(ui.ctx(), &self.map, action));
                    }
                    other => actions.push(other),
                }
            }
        });

        // The panels were drawn from the map as it was, so a change needs one more frame.
        let changed = !actions.is_empty() || self.map.is_changing();
        let mut requests = Vec::new();
        for action in actions {
            match action {
                Action::Map(action) => self.map.apply(action),
                Action::Request(request) => requests.push(request),
                Action::Panel(_) => {}
            }
        }
        self.map.advance(seconds);
        let px_per_point = output.pixels_per_point;
        let mut list =
            self.map.draw(size_px, px_per_point, &covered, &mut self.typesetter, seconds);
        list.overlay = Overlay {
            primitives: self.context.tessellate(output.shapes, px_per_point),
            textures: output.textures_delta,
        };

        let moving = changed || self.map.is_changing() || self.typeahead.is_holding();
        self.moving_since_s = now_s.filter(|_| moving);
        let panels_good_for =
            output.viewport_output.values().map(|viewport| viewport.repaint_delay).min();
        let good_for = if moving { Some(std::time::Duration::ZERO) } else { panels_good_for };
        Frame {
            list,
            requests,
            platform: output.platform_output,
            good_for: good_for.filter(|&time| time != std::time::Duration::MAX),
        }
    }

    /// The picture once every star is generated and everything has come to rest.
    pub fn still(&mut self, size_px: UVec2, px_per_point: f32) -> DrawList {
        /// egui measures a panel in one frame and places it in the next.
        const LEAST_FRAMES: u32 = 4;
        self.map.wait_for_stars();
        let size_pt = size_px.as_vec2() / px_per_point;
        let mut textures = egui::TexturesDelta::default();
        let mut frames = 0;
        loop {
            let mut input = egui::RawInput {
                screen_rect: Some(egui::Rect::from_min_size(
                    egui::Pos2::ZERO,
                    size_pt.to_array().into(),
                )),
                time: Some(self.context.time() + 1.0),
                ..Default::default()
            };
            input.viewports.entry(input.viewport_id).or_default().native_pixels_per_point =
                Some(px_per_point);
            // Laid out afresh each time, so that the result does not depend on the frames before.
            self.map.forget_labels();
            let mut list = self.frame(input, size_px).list;
            textures.append(std::mem::take(&mut list.overlay.textures));
            frames += 1;
            if frames >= LEAST_FRAMES && !self.map.is_changing() {
                list.overlay.textures = textures;
                return list;
            }
        }
    }
}
