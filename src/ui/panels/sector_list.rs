//! The stars of one sector, brightest first.

use std::sync::{Arc, Weak};

use egui::Ui;

use super::{theme, widgets};
use crate::galaxy::{Galaxy, Place, Sector, SectorId, Star};
use crate::logbook::Edit;
use crate::state::{MapAction, State, format};
use crate::ui::action::Action;
use crate::universe::Subject;

/// Listed at first, and added each time the end is scrolled to.
const PAGE: usize = 500;
/// Any more would take a noticeable time to sort between two frames.
const MOST_LISTED: usize = 20_000;

#[derive(Default)]
pub struct SectorList {
    sector: Option<SectorId>,
    /// With the atlas that it was listed by.
    galaxy: Weak<Galaxy>,
    stars: Vec<Star>,
}

impl SectorList {
    /// `foot_pt` is how far down the window the list may reach.
    pub fn show(&mut self, ui: &mut Ui, state: &State, foot_pt: f32, actions: &mut Vec<Action>) {
        let Some(sector) =
            state.map.listed_sector().and_then(|id| state.world.galaxy.sector(id).ok())
        else {
            return;
        };
        let galaxy = Arc::downgrade(&state.world.galaxy);
        if self.sector != Some(sector.id()) || !self.galaxy.ptr_eq(&galaxy) {
            *self = Self { sector: Some(sector.id()), galaxy, stars: sector.brightest(PAGE) };
        }
        theme::panel().show(ui, |ui| {
            if widgets::heading(ui, &sector.name().to_string(), theme::GREEN) {
                actions.push(MapAction::List(None).into());
            }
            let count = format::stars(sector.count().into());
            widgets::note(ui, format!("Sector {} · {count}", sector.id()));
            if sector.id() == state.map.home {
                widgets::note(ui, "This is home.");
            } else if ui.button("Make this home").clicked() {
                actions.push(Edit::Home(sector.id()).into());
            }
            let height_pt =
                (foot_pt - ui.cursor().top() - 20.0).clamp(widgets::ROW_HEIGHT_PT, 460.0);
            self.show_stars(ui, state, &sector, height_pt, actions);
        });
    }

    fn show_stars(
        &mut self,
        ui: &mut Ui,
        state: &State,
        sector: &Sector<'_>,
        height_pt: f32,
        actions: &mut Vec<Action>,
    ) {
        ui.spacing_mut().item_spacing.y = 0.0;
        let scroll = egui::ScrollArea::vertical()
            .id_salt(sector.id())
            .max_height(height_pt)
            .min_scrolled_height(height_pt);
        let is_cut_short =
            self.stars.len() >= MOST_LISTED && self.stars.len() < sector.count() as usize;
        let rows = self.stars.len() + usize::from(is_cut_short);
        let shown = scroll.show_rows(ui, widgets::ROW_HEIGHT_PT, rows, |ui, rows| {
            for row in rows.clone() {
                let Some(star) = self.stars.get(row) else {
                    widgets::note(ui, "`tauceti sector --all` lists the rest.");
                    continue;
                };
                let name = state.names().label(Subject::Star(star.id), false);
                if widgets::row(
                    ui,
                    &name,
                    widgets::class(star),
                    state.map.selected() == Some(*star),
                )
                .clicked()
                {
                    actions.push(MapAction::GoTo(Place::Star(*star)).into());
                }
            }
            rows
        });
        if shown.inner.end >= self.stars.len()
            && self.stars.len() < MOST_LISTED.min(sector.count() as usize)
        {
            self.stars = sector.brightest(self.stars.len() + PAGE);
        }
    }
}
