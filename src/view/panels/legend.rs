//! Says that the map is filtered, and what its colours mean.

use egui::{RichText, Ui};

use super::theme;
use crate::system::Filter;
use crate::view::navigator::{Colouring, Sift};

pub fn show(ui: &mut Ui, sift: Sift) {
    theme::panel().inner_margin(5).show(ui, |ui| {
        if sift.filter != Filter::default() {
            ui.label(RichText::new(format!("Only: {}", sift.filter)).small().color(theme::AMBER));
        }
        if sift.colouring == Colouring::Class {
            return;
        }
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            if sift.colouring == Colouring::Brightness {
                ui.label(RichText::new("Mag.").small().color(theme::DIM));
            }
            for &(meaning, colour) in sift.colouring.legend() {
                let (dot, _) =
                    ui.allocate_exact_size(egui::Vec2::splat(12.0), egui::Sense::empty());
                ui.painter().circle_filled(dot.center(), 3.5, theme::opaque(colour));
                ui.label(RichText::new(meaning).small());
            }
        });
    });
}
