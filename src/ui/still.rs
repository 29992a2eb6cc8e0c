//! Pictures in which everything has arrived and come to rest: for `render`, posters and tests.

use glam::UVec2;

use super::screen::Screen;
use crate::render::DrawList;
use crate::state::{Poster, Style};

/// egui measures a panel in one frame and places it in the next.
const LEAST_FRAMES: u32 = 4;
/// Of the panels' letters, which on a poster are large. Every desktop GPU can hold it.
const ATLAS_SIDE: usize = 8192;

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

    pub async fn poster(&mut self, poster: Poster) -> DrawList {
        self.map_view.names_all = poster.names_all;
        let mut list = self.still(poster.size_px, poster.px_per_point).await;
        if poster.style == Style::Print {
            super::print::put_on_paper(&mut list);
        }
        list
    }
}
