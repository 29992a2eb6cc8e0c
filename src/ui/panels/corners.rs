//! The map's panels on a wide screen, where each has a corner.

use egui::{Align2, Context, Rect};

use super::widgets::{self, corner};
use super::{ABOVE_TOOLBAR_PT, Panels, camera, toolbar};
use crate::state::State;
use crate::ui::action::Action;
use crate::universe::VisibleStar;

/// Lower than any desktop's window, as a phone on its side is.
const SHORT_PT: f32 = 500.0;
const SIDE_WIDTH_PT: f32 = 236.0;
const LEFT_WIDTH_PT: f32 = 290.0;

impl Panels {
    /// They keep clear of what is `covered`, and add to it. The left column ends at `free_height_pt`.
    pub(super) fn show_in_corners(
        &mut self,
        context: &Context,
        state: &State,
        on_screen: &[VisibleStar],
        mut free_height_pt: f32,
        covered: &mut Vec<Rect>,
        actions: &mut Vec<Action>,
    ) {
        let screen = context.content_rect();
        if screen.width() < widgets::ROOMY_PT {
            free_height_pt = free_height_pt.min(screen.height() - ABOVE_TOOLBAR_PT);
        }
        covered.push(corner(context, "search", Align2::LEFT_TOP, |ui| {
            ui.set_width(LEFT_WIDTH_PT);
            self.show_left(ui, state, on_screen, free_height_pt, actions);
        }));
        covered.push(corner(context, "toolbar", Align2::RIGHT_BOTTOM, |ui| {
            toolbar::show(ui, state, self.shows_camera, actions);
        }));
        let area = widgets::corner_area("time", Align2::RIGHT_BOTTOM, ABOVE_TOOLBAR_PT);
        covered.extend(self.show_time(context, state, area, actions));
        if self.shows_camera {
            let foot_pt = top_at_right(covered, screen).min(screen.bottom());
            covered.push(camera::show(context, state, Align2::RIGHT_BOTTOM, foot_pt, actions));
        }
        let area = |name: &str| widgets::corner_area(name, Align2::RIGHT_TOP, 0.0);
        let is_short = screen.height() < SHORT_PT;
        let foot_pt = screen.height() - ABOVE_TOOLBAR_PT;
        let foot_pt = match self.editor {
            Some(_) => Some(top_at_right(covered, screen).min(foot_pt)),
            None => is_short.then_some(foot_pt),
        };
        let most_pt = foot_pt.map(|pt| pt - 20.0);
        covered.extend(self.show_card(context, state, &area, (SIDE_WIDTH_PT, most_pt), actions));
    }
}

/// Of the panels along the screen's right side.
fn top_at_right(panels: &[Rect], screen: Rect) -> f32 {
    let at_right = panels.iter().filter(|rect| rect.right() > screen.right() - SIDE_WIDTH_PT);
    at_right.map(Rect::top).fold(f32::INFINITY, f32::min)
}
