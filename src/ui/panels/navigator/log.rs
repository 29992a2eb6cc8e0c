//! What the user has kept: bookmarks, names, views, routes and other galaxies.

use egui::{RichText, Ui};

use super::{long_list, theme, widgets};
use crate::galaxy::{Place, RouteRules, StarId, atlas};
use crate::logbook::{Edit, GalaxySource, SavedRoute};
use crate::state::{MapAction, NavigatorAction, PlannedRoute, Request, State, format};
use crate::ui::action::{Action, PanelAction, Tab};

#[derive(Default)]
pub struct LogTab {
    view_name: String,
    /// With that name.
    problem: Option<String>,
    /// A removal that has been clicked once.
    doomed: Option<Edit>,
}

/// One line of a list.
struct Entry {
    name: String,
    note: String,
    has_changed: bool,
    open: Vec<Action>,
    remove: Edit,
}

impl LogTab {
    pub fn show(&mut self, ui: &mut Ui, state: &State, actions: &mut Vec<Action>) {
        let (galaxy, log) = (&state.world.galaxy, &state.chart().log);
        ui.horizontal(|ui| {
            if widgets::line_edit(ui, &mut self.view_name, "a name for this view", 86.0)
                | ui.button("Save view").clicked()
            {
                let typed = Some(self.view_name.clone()).filter(|name| !name.trim().is_empty());
                let mut numbered = (1..).map(|number| format!("View {number}"));
                let name = typed.or_else(|| {
                    numbered.find(|name| log.views.iter().all(|old| old.name != *name))
                });
                let edit = Edit::save_view(galaxy, &name.unwrap_or_default(), state.viewpoint());
                let edit = edit.and_then(|edit| (**log).clone().apply(edit.clone()).map(|()| edit));
                self.problem = edit.as_ref().err().map(ToString::to_string);
                if let Ok(edit) = edit {
                    self.view_name.clear();
                    actions.push(edit.into());
                }
            }
        });
        self.problem.iter().for_each(|problem| widgets::problem(ui, problem));
        widgets::buttons(ui, [("Copy place", PanelAction::CopyPlace.into())], actions);

        let (bookmarks, named) = (&state.chart().bookmarks, &state.chart().named);
        self.show_list(ui, "Bookmarks", bookmarks.len(), actions, |place| {
            let note = bookmarks[place].note.as_deref().unwrap_or_default();
            star_entry(state, &bookmarks[place], note, Edit::RemoveBookmark)
        });
        if bookmarks.is_empty() {
            widgets::note(ui, "To bookmark or name a star, select it and press Ctrl+D.");
        }
        self.show_list(ui, "Your names", named.len(), actions, |place| {
            let entry = &named[place];
            let other = if entry.id.is_own() {
                "your star".to_owned()
            } else {
                galaxy.name_of_entry(entry)
            };
            star_entry(state, entry, &other, Edit::RemoveName)
        });
        self.show_list(ui, "Views", log.views.len(), actions, |place| {
            let saved = &log.views[place];
            Entry {
                name: saved.name.clone(),
                note: saved.view.body.clone().unwrap_or_default(),
                has_changed: saved.has_changed(galaxy),
                open: vec![MapAction::Show(saved.view.clone()).into()],
                remove: Edit::RemoveView(saved.name.clone()),
            }
        });
        self.show_routes(ui, state, actions);
        ui.scope(|ui| show_galaxies(ui, state, actions));
        ui.separator();
        let open = state.host.has_file_picker.then(|| ("Open a file", Request::PickFile.into()));
        let save = ("Save logbook", Request::SaveLogbook.into());
        widgets::buttons(ui, [save].into_iter().chain(open), actions);
    }

    fn show_routes(&mut self, ui: &mut Ui, state: &State, actions: &mut Vec<Action>) {
        let routes = &state.chart().log.routes;
        let entry = |place: usize| Entry {
            name: routes[place].name.clone(),
            note: format::jumps(routes[place].stars.len().saturating_sub(1)),
            has_changed: routes[place].has_changed(&state.world.galaxy),
            open: Vec::new(),
            remove: Edit::RemoveRoute(routes[place].name.clone()),
        };
        // Only when it is clicked, since that makes every star on it.
        if let Some(place) = self.show_list(ui, "Routes", routes.len(), actions, entry) {
            actions.extend(open_route(state, &routes[place]));
        }
    }

    /// Returns the place of the one that was clicked.
    fn show_list(
        &mut self,
        ui: &mut Ui,
        title: &str,
        count: usize,
        actions: &mut Vec<Action>,
        entry: impl Fn(usize) -> Entry,
    ) -> Option<usize> {
        let mut clicked = None;
        if count > 0 {
            widgets::section(ui, title);
        }
        let mut row = |ui: &mut Ui, place| {
            let Entry { name, note, has_changed, open, remove } = entry(place);
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Min), |ui| {
                let is_doomed = self.doomed.as_ref() == Some(&remove);
                let label = if is_doomed {
                    RichText::new("Remove?").color(theme::AMBER)
                } else {
                    "×".into()
                };
                if ui.add(egui::Button::new(label).frame_when_inactive(is_doomed)).clicked() {
                    actions.extend(self.doomed.take().filter(|_| is_doomed).map(Action::from));
                    self.doomed = (!is_doomed).then_some(remove);
                }
                let note = if has_changed {
                    RichText::new("repainted").color(theme::AMBER)
                } else {
                    RichText::new(note).color(theme::DIM)
                };
                if widgets::row(ui, &name, note.small(), false).clicked() {
                    (self.doomed, clicked) = (None, Some(place));
                    actions.extend(open);
                }
            });
        };
        ui.push_id(title, |ui| {
            long_list(ui, count, |ui, place| _ = ui.horizontal(|ui| row(ui, place)));
        });
        clicked
    }
}

fn star_entry(
    state: &State,
    entry: &atlas::Entry,
    note: &str,
    remove: fn(StarId) -> Edit,
) -> Entry {
    let galaxy = &state.world.galaxy;
    let go_to = |star| MapAction::GoTo(Place::Star(star));
    Entry {
        name: entry.name.clone().unwrap_or_else(|| galaxy.name_of_entry(entry)),
        note: format::excerpt(note, 12),
        has_changed: entry.is_repainted(),
        open: vec![
            galaxy.star(entry.id).map_or(MapAction::Approach(entry.position_ly), go_to).into(),
        ],
        remove: remove(entry.id),
    }
}

/// Plans it afresh if its sectors have been repainted.
fn open_route(state: &State, saved: &SavedRoute) -> Vec<Action> {
    let galaxy = &state.world.galaxy;
    let stop = |&id| galaxy.star(id).ok().or_else(|| galaxy.star_at(Place::Sector(id.sector)));
    let stops = saved.stops.iter().filter_map(stop).collect();
    let mut actions: Vec<Action> = match PlannedRoute::restore(galaxy, saved) {
        Some(planned) => {
            vec![NavigatorAction::Route(Some(planned)).into(), MapAction::ShowRoute.into()]
        }
        None => {
            vec![NavigatorAction::Plan { stops, rules: RouteRules::within(saved.jump_ly) }.into()]
        }
    };
    actions.push(PanelAction::ToggleTab(Tab::Route).into());
    actions
}

fn show_galaxies(ui: &mut Ui, state: &State, actions: &mut Vec<Action>) {
    if state.library.is_empty() {
        return;
    }
    widgets::section(ui, "Galaxies");
    ui.spacing_mut().item_spacing.y = 0.0;
    let built_in = GalaxySource::default().title();
    for name in [&built_in].into_iter().chain(state.library.iter().map(|kept| &kept.name)) {
        let is_open = *name == state.world.title;
        if widgets::row(ui, name, RichText::default(), is_open).clicked() && !is_open {
            actions.push(
                Request::Open(GalaxySource { picture: Some(name.into()), ..Default::default() })
                    .into(),
            );
        }
    }
}
