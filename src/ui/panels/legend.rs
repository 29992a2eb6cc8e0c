//! Says that the map is filtered or shows secrets, and what its colours mean.

use egui::{RichText, Ui};

use super::theme;
use crate::state::State;
use crate::system::Filter;
use crate::universe::{Colouring, StarFilter};

/// Only a window says who it is for.
fn audience(state: &State, is_window: bool) -> Option<RichText> {
    let text = match state.author.disclosure {
        shown if shown.secrets && state.author.has_secrets => {
            RichText::new("Secrets are shown").color(theme::VIOLET)
        }
        shown if !shown.notes && state.author.has_secrets => {
            RichText::new("The players' view").color(theme::GREEN)
        }
        _ => return None,
    };
    is_window.then(|| text.small())
}

pub fn has_contents(state: &State, is_window: bool) -> bool {
    state.chart().filter != StarFilter::default() || audience(state, is_window).is_some()
}

pub fn show(ui: &mut Ui, state: &State, is_window: bool) {
    let filter = state.chart().filter;
    theme::panel().inner_margin(5).show(ui, |ui| {
        audience(state, is_window).into_iter().for_each(|text| _ = ui.label(text));
        if filter.is_only_real {
            ui.label(RichText::new("Only what has been observed").small().color(theme::AMBER));
        }
        if filter.terms != Filter::default() {
            ui.label(RichText::new(format!("Only: {}", filter.terms)).small().color(theme::AMBER));
        }
        if filter.colouring == Colouring::Class {
            return;
        }
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            if filter.colouring == Colouring::Brightness {
                ui.label(RichText::new("Mag.").small().color(theme::DIM));
            }
            for &(meaning, colour) in filter.colouring.legend() {
                let (dot, _) =
                    ui.allocate_exact_size(egui::Vec2::splat(12.0), egui::Sense::empty());
                ui.painter().circle_filled(dot.center(), 3.5, theme::opaque(colour));
                ui.label(RichText::new(meaning).small());
            }
        });
    });
}
