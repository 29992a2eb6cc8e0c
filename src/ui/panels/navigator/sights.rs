//! Places worth seeing, with the user's tours and the pilot's discoveries on pages of their own.

use egui::{ColorImage, Rect, RichText, Sense, TextureHandle, Ui, UiBuilder, pos2, vec2};

use super::tours::ToursPage;
use super::{choice, discoveries, theme, widgets};
use crate::galaxy::asset::{Asset, asset};
use crate::logbook::Edit;
use crate::state::{CockpitAction, MapAction, Sight, SightsAction, State};
use crate::tasks::{Priority, Task};
use crate::ui::action::Action;
use crate::ui::panels::bidi;

/// In rows, as `scripts/draw-sights` lays them out.
const PICTURES: Asset = asset!("assets/sights/pictures.jpg");
const PICTURE_PX: [usize; 2] = [208, 144];
const PICTURE_PT: egui::Vec2 = vec2(92.0, 64.0);
const PADDING_PT: f32 = 4.0;

#[derive(Clone, Copy, Default, PartialEq)]
enum Page {
    #[default]
    Best,
    Nearby,
    Tours,
    Discoveries,
}

#[derive(Default)]
pub struct SightsTab {
    page: Page,
    tours: ToursPage,
    decoding: Option<Task<Option<ColorImage>>>,
    pictures: Option<TextureHandle>,
    has_asked: bool,
}

impl SightsTab {
    pub fn unsaved(&self) -> Option<Edit> {
        self.tours.unsaved()
    }

    /// It stays put while a page scrolls.
    pub fn show_header(&mut self, ui: &mut Ui, actions: &mut Vec<Action>) {
        let pages = [
            (Page::Best, "Best"),
            (Page::Nearby, "Nearby"),
            (Page::Tours, "Tours"),
            (Page::Discoveries, "Discoveries"),
        ];
        choice(ui, &mut self.page, pages);
        if matches!(self.page, Page::Best | Page::Nearby) {
            ui.horizontal(|ui| {
                if widgets::primary(ui, "Surprise me").clicked() {
                    actions.push(SightsAction::Surprise.into());
                }
                if ui
                    .button("Bring the ship here")
                    .on_hover_text("Board it at the place in view")
                    .clicked()
                {
                    actions.push(CockpitAction::Bring.into());
                }
            });
        }
    }

    pub fn show(&mut self, ui: &mut Ui, state: &State, actions: &mut Vec<Action>) {
        let sights = match self.page {
            Page::Tours => return self.tours.show(ui, state, actions),
            Page::Discoveries => return discoveries::show(ui, state, actions),
            Page::Best => &state.sights.best,
            Page::Nearby => &state.sights.nearest,
        };
        if state.world.galaxy.lacks_catalogue() {
            return widgets::note(ui, "Waiting for the catalogue of real stars…");
        }
        if self.page == Page::Best && sights.is_empty() {
            actions.push(SightsAction::List.into());
        } else if self.page == Page::Nearby && state.sights.is_surveying() {
            widgets::note(ui, "Looking round…");
        } else if self.page == Page::Nearby && state.are_sights_stale() {
            actions.push(SightsAction::Survey.into());
        } else if sights.is_empty() {
            widgets::note(ui, "No wonder is near.");
        } else if self.page == Page::Nearby {
            widgets::note(ui, "The nearest of each kind. The pictures are examples.");
        }
        self.load_pictures(ui, state);
        let here = state.viewpoint();
        ui.spacing_mut().item_spacing.y = 1.0;
        ui.push_id(self.page as u8, |ui| {
            for sight in sights.iter() {
                let is_here = sight.view.is_like(&here) && sight.view.day == here.day;
                if self.row(ui, sight, is_here).clicked() {
                    actions.push(MapAction::Show(sight.view.clone()).into());
                }
            }
        });
    }

    fn load_pictures(&mut self, ui: &Ui, state: &State) {
        if !std::mem::replace(&mut self.has_asked, true) {
            self.decoding = Some(state.host.tasks.spawn(Priority::Normal, async {
                PICTURES.arrival().await;
                let picture = image::load_from_memory(PICTURES.bytes()).ok()?.into_rgb8();
                Some(ColorImage::from_rgb(
                    [picture.width() as usize, picture.height() as usize],
                    &picture,
                ))
            }));
        }
        if let Some(picture) = Task::take(&mut self.decoding).flatten() {
            self.pictures =
                Some(ui.ctx().load_texture("sights", picture, egui::TextureOptions::LINEAR));
        } else if self.decoding.is_some() {
            ui.ctx().request_repaint_after_secs(0.05);
        }
    }

    fn row(&self, ui: &mut Ui, sight: &Sight, is_here: bool) -> egui::Response {
        let background = ui.painter().add(egui::Shape::Noop);
        let row = ui.scope_builder(UiBuilder::new().sense(Sense::click()), |ui| {
            egui::Frame::new().inner_margin(PADDING_PT).show(ui, |ui| {
                ui.set_width(ui.available_width());
                ui.horizontal_top(|ui| {
                    sight.picture.into_iter().for_each(|place| self.picture(ui, place));
                    ui.vertical(|ui| {
                        ui.add(
                            egui::Label::new(RichText::new(bidi::for_display(&sight.name, 24)))
                                .wrap(),
                        );
                        widgets::note(ui, &sight.caption);
                    });
                });
            });
        });
        let response = row.response.on_hover_cursor(egui::CursorIcon::PointingHand);
        if is_here || response.hovered() || response.has_focus() {
            let fill = if is_here {
                theme::ACCENT.gamma_multiply(0.45)
            } else {
                ui.visuals().widgets.inactive.weak_bg_fill
            };
            ui.painter().set(background, egui::Shape::rect_filled(response.rect, 7, fill));
        }
        response
    }

    fn picture(&self, ui: &mut Ui, place: usize) {
        let (rect, _) = ui.allocate_exact_size(PICTURE_PT, Sense::empty());
        let Some(texture) = &self.pictures else { return };
        let columns = texture.resolution()[0] / PICTURE_PX[0];
        let size = vec2(PICTURE_PX[0] as f32, PICTURE_PX[1] as f32) / texture.resolution_vec2();
        let corner = pos2((place % columns) as f32 * size.x, (place / columns) as f32 * size.y);
        // Clear of the next picture, which filtering would blend in.
        let uv = Rect::from_min_size(corner, size).shrink2(0.01 * size);
        egui::Image::new(texture).uv(uv).corner_radius(5).paint_at(ui, rect);
    }
}
