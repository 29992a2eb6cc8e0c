//! The map's panels on a phone. Each is as wide as the screen, and they stack from its top and its foot.

use egui::{Align2, Context, Rect};

use super::widgets::{corner, stacked_area};
use super::{Panels, camera, toolbar};
use crate::state::State;
use crate::ui::action::Action;
use crate::universe::VisibleStar;

/// Of the screen's height: how far down a list may reach, and how tall a card may be.
const LIST_SHARE: f32 = 0.29;
const CARD_SHARE: f32 = 0.34;
const CARD_SHARE_IN_SYSTEM: f32 = 0.23;

impl Panels {
    /// Returns what they cover.
    pub(super) fn show_stacked(
        &mut self,
        context: &Context,
        state: &State,
        on_screen: &[VisibleStar],
        width_pt: f32,
        actions: &mut Vec<Action>,
    ) -> Vec<Rect> {
        let (height_pt, foot) = (context.content_rect().height(), Align2::RIGHT_BOTTOM);
        let mut covered = vec![corner(context, "toolbar", foot, |ui| {
            toolbar::show(ui, state, self.shows_camera, actions);
        })];
        let top_of = |covered: &[Rect]| covered.iter().map(Rect::top).fold(height_pt, f32::min);
        let area = stacked_area(context, "time", foot, top_of(&covered));
        covered.extend(self.show_time(context, state, area, actions));

        let (edge_pt, is_writing) = (top_of(&covered), self.annotator.is_some());
        let has_tab = self.tabs.open.is_some();
        if is_writing {
            // The keyboard takes the lower half.
            let area = |name: &str| stacked_area(context, name, Align2::RIGHT_TOP, 5.0);
            covered.extend(self.show_card(context, state, &area, (width_pt, None), actions));
            return covered;
        } else if self.shows_camera {
            covered.push(camera::show(context, state, foot, edge_pt, actions));
        } else if !has_tab || self.editor.is_some() {
            let area = |name: &str| stacked_area(context, name, foot, edge_pt);
            let share =
                if state.map.system().is_some() { CARD_SHARE_IN_SYSTEM } else { CARD_SHARE };
            let size = (width_pt, Some(share * height_pt));
            covered.extend(self.show_card(context, state, &area, size, actions));
        }
        let foot_pt = if has_tab { top_of(&covered) } else { LIST_SHARE * height_pt };
        covered.push(corner(context, "search", Align2::LEFT_TOP, |ui| {
            ui.set_width(width_pt);
            self.show_left(ui, state, on_screen, foot_pt, actions);
        }));
        covered
    }
}
