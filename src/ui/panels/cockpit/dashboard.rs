//! The scope and the instruments. From the pilot's seat they are screens: they are laid out off the window,
//! at the size that they have on it, and the cockpit's view then moves them onto the dashboard.

use egui::{Align2, Context, Rect, Ui};
use glam::Vec2;

use super::{Bridge, instruments, scope};
use crate::ui::panels::theme;
use crate::ui::panels::widgets::{corner, show_area};
use crate::ui::views::screens;
use crate::universe::models::SCREENS_PT;

/// The width of the wider pane, and of the gaps at both sides of the window.
const INSTRUMENTS_PT: f32 = 400.0;
const MARGINS_PT: f32 = 24.0;

/// Returns what they cover, unless they are screens.
pub fn show(context: &Context, bridge: &Bridge<'_>) -> Option<Rect> {
    let size_pt = Vec2::from(<[f32; 2]>::from(context.content_rect().size()));
    let Some(zoom) = screens::zoom(bridge.state, size_pt) else {
        return Some(corner(context, "dashboard", Align2::LEFT_BOTTOM, |ui| {
            let room_pt = size_pt.x - MARGINS_PT;
            let is_stacked = room_pt < SCREENS_PT.x && size_pt.y > size_pt.x;
            let zoom = if is_stacked { (room_pt / INSTRUMENTS_PT).clamp(0.5, 1.0) } else { 1.0 };
            contents(ui, bridge, zoom, is_stacked);
        }));
    };
    let area = egui::Area::new(egui::Id::unique("screens")).fixed_pos(screens::STAGE.min);
    show_area(
        context,
        area.constrain_to(screens::STAGE).interactable(false).fade_in(false),
        |ui| {
            ui.set_clip_rect(screens::STAGE);
            contents(ui, bridge, zoom, false);
        },
    );
    None
}

fn contents(ui: &mut Ui, bridge: &Bridge<'_>, zoom: f32, is_stacked: bool) {
    // egui wants its sizes in 32nds of a point.
    let zoom = (32.0 * zoom).floor() / 32.0;
    let style = ui.style_mut();
    style.text_styles.values_mut().for_each(|font| font.size *= zoom);
    style.spacing.item_spacing *= zoom;
    let pane = theme::panel().inner_margin(5.0 * zoom);
    let panes = |ui: &mut Ui| {
        pane.show(ui, |ui| scope::show(ui, bridge, zoom));
        pane.show(ui, |ui| instruments::show(ui, bridge, zoom));
    };
    _ = if is_stacked { ui.vertical(panes) } else { ui.horizontal(panes) };
}
