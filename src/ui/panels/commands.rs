//! What the panels do when a key or a button asks: open, close, copy and dismiss.

use egui::Context;

use super::{PanelSet, Panels, annotator};
use crate::galaxy::Star;
use crate::logbook::Disclosure;
use crate::state::{MapAction, NavigatorAction, Notice, Request, SightsAction, State};
use crate::ui::action::{Action, PanelAction, Tab};
use crate::universe::Subject;

impl Panels {
    fn annotate(&mut self, state: &State, star: Star) -> Option<Action> {
        if !state.author.disclosure.notes {
            self.notify(Notice::Refused(
                "The players' view has no notes: change it in the Atlas tab.".to_owned(),
            ));
            return None;
        }
        if let Some(body @ Subject::Body(1..)) = state.map.selection() {
            let (body, star) = (state.names().name(body, true), state.names().star(&star));
            self.notify(Notice::Refused(format!(
                "Only a system's first star takes a note or a name: select {star}, not {body}."
            )));
            return None;
        }
        self.reveal();
        if self.annotator.as_mut().is_some_and(|open| open.refocus(&star)) {
            return None;
        }
        // What was typed about another star is saved, as it is when the window closes.
        let unsaved = self.unsaved_edits(state);
        self.annotator = Some(annotator::Annotator::new(state, star));
        (!unsaved.is_empty()).then(|| Request::Edits(unsaved).into())
    }

    /// May pass something on for the map to do.
    pub fn apply(
        &mut self,
        context: &Context,
        state: &State,
        action: PanelAction,
    ) -> Option<Action> {
        context.request_repaint();
        match action {
            PanelAction::FocusSearch => {
                self.reveal();
                self.search.focus();
            }
            PanelAction::ToggleHelp => self.shows_help = !self.shows_help,
            PanelAction::ToggleHidden if self.set == PanelSet::None => self.set = PanelSet::All,
            PanelAction::ToggleHidden => self.set = PanelSet::None,
            PanelAction::ToggleCamera => {
                self.shows_camera = !self.is_camera_in_sight();
                self.reveal();
            }
            PanelAction::CopyName => {
                let name = state.names().name(state.map.selection()?, true);
                self.notify(Notice::Done(format!("Copied “{name}”")));
                context.copy_text(name);
            }
            PanelAction::CopyPlace
                if state.author.has_secrets
                    && state
                        .author
                        .log
                        .hides_view(&state.galaxy_with(Disclosure::PUBLIC), &state.viewpoint()) =>
            {
                self.notify(Notice::Refused(
                    "This place is secret, so it has no link to copy.".to_owned(),
                ));
            }
            PanelAction::CopyPlace => {
                context.copy_text(state.place_link(state.viewpoint()).to_string());
                self.notify(Notice::Done(
                    "Copied this place. Anyone can paste it into the search box.".to_owned(),
                ));
                return Some(Request::PinPainting.into());
            }
            PanelAction::ToggleTab(tab) => {
                self.reveal();
                self.tabs.open = Some(tab).filter(|_| self.tabs.open != Some(tab));
            }
            PanelAction::OpenTab(tab) => self.tabs.open = Some(tab),
            PanelAction::Annotate(star) => return self.annotate(state, star),
            PanelAction::RouteTo(star) => {
                self.reveal();
                self.tabs.open = Some(Tab::Route);
                return self.tabs.route.plan_to(state, &star);
            }
            PanelAction::Dismiss if self.shows_help => self.shows_help = false,
            PanelAction::Dismiss if self.notices.dismiss() => {}
            PanelAction::Dismiss if self.is_camera_in_sight() => self.shows_camera = false,
            PanelAction::Dismiss if state.navigator.planning.is_some() => {
                return Some(NavigatorAction::Route(None).into());
            }
            PanelAction::Dismiss if state.navigator.finding.is_some() => {
                return Some(NavigatorAction::Find(None).into());
            }
            PanelAction::Dismiss
                if self.tabs.open == Some(Tab::Export) && state.navigator.exporting.is_some() =>
            {
                return Some(NavigatorAction::CancelExport.into());
            }
            PanelAction::Dismiss if self.tabs.open.take().is_some() => {}
            PanelAction::Dismiss if state.chart().measured_from.is_some() => {
                return Some(NavigatorAction::MeasureFrom(None).into());
            }
            PanelAction::Dismiss if state.map.selection().is_some() => {
                return Some(MapAction::Select(None).into());
            }
            PanelAction::Dismiss
                if state.sights.is_welcoming && state.map.listed_sector().is_none() =>
            {
                return Some(SightsAction::EndWelcome.into());
            }
            PanelAction::Dismiss => return Some(MapAction::List(None).into()),
        }
        None
    }
}
