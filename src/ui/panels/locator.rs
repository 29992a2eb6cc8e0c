//! A small galaxy that shows where the focus is and which way the camera faces.

use egui::{Color32, Sense, Stroke, TextureHandle, Ui, vec2};
use glam::DVec3;

use super::{theme, widgets};
use crate::state::{MapAction, State};
use crate::ui::action::Action;

/// In a small window, and in a roomy one.
const SIDES_PT: [f32; 2] = [88.0, 116.0];
const SIGHT_LENGTH_PT: f32 = 17.0;

#[derive(Default)]
pub struct Locator {
    texture: Option<TextureHandle>,
}

impl Locator {
    pub fn show(&mut self, ui: &mut Ui, state: &State, actions: &mut Vec<Action>) {
        let world = &state.world;
        let texture = self.texture.get_or_insert_with(|| {
            let picture = &world.thumbnail;
            let size = [picture.width() as usize, picture.height() as usize];
            let image = egui::ColorImage::from_rgba_unmultiplied(size, picture.as_raw());
            ui.ctx().load_texture("locator", image, egui::TextureOptions::LINEAR)
        });

        let side_pt = SIDES_PT[usize::from(ui.ctx().content_rect().width() >= widgets::ROOMY_PT)];
        let (frame, response) = ui.allocate_exact_size(egui::Vec2::splat(side_pt), Sense::CLICK);
        let pt_per_ly = f64::from(side_pt - 4.0) / world.width_ly();
        let on_locator = |position_ly: DVec3| {
            let offset = (position_ly - world.centre_ly()) * pt_per_ly;
            frame.center() + vec2(offset.x as f32, offset.z as f32)
        };
        let painter = ui.painter_at(frame);
        painter.rect(frame, 6, Color32::BLACK, theme::BORDER, egui::StrokeKind::Inside);
        let picture =
            egui::Rect::from_two_pos(on_locator(DVec3::ZERO), on_locator(2.0 * world.centre_ly()));
        egui::Image::new(&*texture).paint_at(ui, picture);

        if let Ok(home) = world.galaxy.sector(state.map.home) {
            painter.circle_stroke(
                on_locator(home.centre_ly()),
                4.0,
                Stroke::new(1.0, theme::AMBER),
            );
        }
        let camera = state.map.camera();
        let focus = on_locator(camera.focus_ly);
        // In a system the camera is tilted, so its own right may be no direction on the picture.
        let ahead = vec2(camera.ahead().x as f32, camera.ahead().z as f32).normalized();
        let sight = |side: f32| focus + (ahead - ahead.rot90() * side) * SIGHT_LENGTH_PT;
        let wedge = vec![focus, sight(-0.45), sight(0.45)];
        painter.add(egui::Shape::convex_polygon(
            wedge,
            theme::GREEN.gamma_multiply(0.45),
            Stroke::NONE,
        ));
        painter.circle(focus, 2.5, theme::GREEN, Stroke::new(1.0, Color32::BLACK));

        let response = response.on_hover_cursor(egui::CursorIcon::Crosshair);
        if let Some(pointer) = response.interact_pointer_pos().filter(|_| response.clicked()) {
            let offset = pointer - frame.center();
            let point_ly =
                world.centre_ly() + DVec3::new(offset.x.into(), 0.0, offset.y.into()) / pt_per_ly;
            actions.push(MapAction::Approach(point_ly).into());
        }
    }
}
