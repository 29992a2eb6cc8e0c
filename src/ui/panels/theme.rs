//! How panels look.

use egui::{Color32, FontId, Stroke, TextStyle};

use super::fonts;
use crate::render::Colour;
use crate::universe::palette;

pub const TEXT: Color32 = opaque(palette::LABEL);
pub const DIM: Color32 = Color32::from_rgb(140, 156, 172);
pub const GREEN: Color32 = Color32::from_rgb(110, 230, 150);
pub const BLUE: Color32 = opaque(palette::SELECTION);
pub const AMBER: Color32 = Color32::from_rgb(255, 196, 110);
pub const PINK: Color32 = opaque(palette::BOOKMARK);
pub const VIOLET: Color32 = opaque(palette::SECRET);
/// Behind what is chosen, or is the thing to do.
pub const ACCENT: Color32 = Color32::from_rgb(24, 104, 76);
pub const BORDER: Stroke = Stroke { width: 1.0, color: Color32::from_rgb(40, 54, 64) };

/// A colour of the scene, so that a panel matches what it speaks of.
pub const fn opaque(Colour([red, green, blue, _]): Colour) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

pub fn panel() -> egui::Frame {
    egui::Frame::new()
        .fill(Color32::from_rgba_unmultiplied(13, 19, 26, 242))
        .stroke(BORDER)
        .corner_radius(9)
        .inner_margin(9)
}

pub fn apply(context: &egui::Context) {
    fonts::install(context);
    context.set_theme(egui::Theme::Dark);
    context.all_styles_mut(|style| {
        let sizes = [
            (TextStyle::Heading, 16.0),
            (TextStyle::Body, 13.0),
            (TextStyle::Button, 13.0),
            (TextStyle::Small, 11.5),
        ];
        style.text_styles.extend(sizes.map(|(role, size)| (role, FontId::proportional(size))));
        style.spacing.item_spacing = egui::vec2(6.0, 5.0);
        // A scroll bar has room of its own, or it would cover the buttons at the end of a row.
        style.spacing.scroll.bar_width = 6.0;
        style.spacing.scroll.floating_allocated_width = 6.0;
        style.spacing.button_padding = egui::vec2(8.0, 4.0);
        style.interaction.selectable_labels = false;

        let visuals = &mut style.visuals;
        // A blinking cursor would redraw the whole map twice a second.
        visuals.text_cursor.blink = false;
        visuals.extreme_bg_color = Color32::from_rgb(5, 9, 13);
        visuals.weak_text_color = Some(DIM);
        visuals.selection.bg_fill = ACCENT;
        visuals.selection.stroke.color = TEXT;
        (visuals.window_fill, visuals.window_stroke) = (Color32::from_rgb(13, 19, 26), BORDER);
        visuals.slider_trailing_fill = true;
        visuals.widgets.noninteractive.bg_stroke = BORDER;
        let widgets = &mut visuals.widgets;
        let states = [
            (&mut widgets.noninteractive, Color32::TRANSPARENT),
            (&mut widgets.inactive, Color32::from_rgb(31, 43, 54)),
            (&mut widgets.hovered, Color32::from_rgb(45, 63, 76)),
            (&mut widgets.active, Color32::from_rgb(38, 92, 66)),
        ];
        for (state, fill) in states {
            state.fg_stroke.color = TEXT;
            state.weak_bg_fill = fill;
            state.bg_fill = fill.gamma_multiply(1.6);
            state.corner_radius = 6.into();
        }
    });
}
