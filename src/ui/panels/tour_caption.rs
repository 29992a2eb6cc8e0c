//! A tour's caption, which is the same in the window and in a film.

use egui::text::LayoutJob;
use egui::{Align, Color32, Context, FontId, LayerId, Order, Rect, TextFormat, pos2};

use super::{bidi, theme};
use crate::state::Playing;

/// Of the picture's shorter side, and the least and the most in points.
const TEXT_SHARE: f32 = 0.028;
const TEXT_PT: [f32; 2] = [8.0, 28.0];
const MOST_LINE_LETTERS: f32 = 70.0;
/// A letter's mean width, over the font's size.
const LETTER_WIDTH: f32 = 0.5;

/// At the foot of the picture, and `lift_pt` above that. Returns what it covers.
pub fn show(context: &Context, playing: &Playing, lift_pt: f32) -> Option<Rect> {
    let ((stop, opacity), screen) = (playing.caption(), context.content_rect());
    let size_pt = (TEXT_SHARE * screen.size().min_elem()).clamp(TEXT_PT[0], TEXT_PT[1]).round();
    let width_pt = (MOST_LINE_LETTERS * LETTER_WIDTH * size_pt).min(screen.width() - 4.0 * size_pt);
    let mut job = LayoutJob { halign: Align::Center, ..LayoutJob::default() };
    job.wrap.max_width = width_pt;
    for (text, scale, colour) in
        [(&stop.title, 1.4, Color32::WHITE), (&stop.caption, 1.0, theme::TEXT)]
    {
        if !text.trim().is_empty() {
            let shown = bidi::for_display(
                text.trim(),
                (width_pt / (LETTER_WIDTH * scale * size_pt)) as usize,
            );
            let line = if job.is_empty() { shown.to_string() } else { format!("\n{shown}") };
            let font = FontId::proportional(scale * size_pt);
            job.append(
                &line,
                0.0,
                TextFormat {
                    line_height: Some(1.35 * font.size),
                    ..TextFormat::simple(font, colour)
                },
            );
        }
    }
    if job.is_empty() || opacity == 0.0 {
        return None;
    }
    let mut painter =
        context.layer_painter(LayerId::new(Order::Middle, egui::Id::unique("caption")));
    painter.set_opacity(opacity);
    let galley = painter.layout_job(job);
    let top = pos2(screen.center().x, screen.bottom() - lift_pt - 1.6 * size_pt - galley.size().y);
    let plate = galley.rect.translate(top.to_vec2()).expand2(size_pt * egui::vec2(0.9, 0.45));
    painter.rect_filled(plate, 0.5 * size_pt, Color32::from_black_alpha(150));
    painter.galley(top, galley, theme::TEXT);
    Some(plate)
}
