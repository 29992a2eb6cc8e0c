//! Pictures in which everything has arrived and come to rest: for `render`, posters and tests.

use glam::UVec2;

use super::screen::Screen;
use super::views::Face;
use crate::render::DrawList;
use crate::state::{Poster, Style};
use crate::universe::Tick;

/// egui measures a panel in one frame and places it in the next.
const LEAST_FRAMES: u32 = 4;
/// Of the panels' letters, which on a poster are large. Every desktop GPU can hold it.
const ATLAS_SIDE: usize = 8192;
/// Long enough for any star to fade in.
const FADED_S: f64 = 10.0;

impl Screen {
    /// What a window would report this long after the last frame, if nobody touched it.
    pub fn idle_input(&self, size_px: UVec2, px_per_point: f32, seconds: f64) -> egui::RawInput {
        let size_pt = (size_px.as_vec2() / px_per_point).to_array();
        let mut input = egui::RawInput {
            screen_rect: Some(egui::Rect::from_min_size(egui::Pos2::ZERO, size_pt.into())),
            time: Some(self.context().time() + seconds),
            max_texture_side: (px_per_point > 4.0).then_some(ATLAS_SIDE),
            ..Default::default()
        };
        input.viewports.entry(input.viewport_id).or_default().native_pixels_per_point =
            Some(px_per_point);
        input
    }

    pub async fn still(&mut self, size_px: UVec2, px_per_point: f32) -> DrawList {
        let (mut textures, mut frames) = (egui::TexturesDelta::default(), 0);
        loop {
            // Laid out afresh each time, so that the result does not depend on the frames before.
            self.map_view.forget_labels();
            let mut list = self.frame(self.idle_input(size_px, px_per_point, 1.0), size_px).list;
            textures.append(std::mem::take(&mut list.ui.textures));
            frames += 1;
            if frames >= LEAST_FRAMES && !self.is_changing {
                (list.ui.textures, list.is_resting) = (textures, true);
                return list;
            }
            self.universe.tasks().idle().await;
        }
    }

    /// The state as it is, with no panels, once all its stars and ground have come. Only the labels move on,
    /// by one step.
    pub async fn whole_list(
        &mut self,
        size_px: UVec2,
        px_per_point: f32,
        covered: &[egui::Rect],
        step_s: f64,
    ) -> DrawList {
        let labels = self.map_view.labels.clone();
        loop {
            self.map_view.labels = labels.clone();
            let mut fading = Tick::new(FADED_S);
            self.universe.advance(&mut fading);
            let list = self.draw(size_px, px_per_point, covered, &mut Tick::new(step_s));
            if !fading.is_animating() && self.universe.tasks().pending() == 0 {
                return list;
            }
            self.universe.tasks().idle().await;
        }
    }

    pub async fn face(&mut self, face: Face, side_px: u32, px_per_point: f32) -> DrawList {
        self.face = Some(face);
        let list = self.still(UVec2::splat(side_px), px_per_point).await;
        self.face = None;
        list
    }

    pub async fn poster(&mut self, poster: Poster) -> DrawList {
        self.map_view.names_all = poster.names_all;
        let mut list = self.still(poster.size_px, poster.px_per_point).await;
        if poster.style == Style::Print {
            super::print::put_on_paper(&mut list);
        }
        list
    }
}
