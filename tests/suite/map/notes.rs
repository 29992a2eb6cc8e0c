use egui::{Event, Key, Modifiers};
use tauceti::app;
use tauceti::galaxy::milky_way::SOL_SECTOR;
use tauceti::galaxy::{Place, Star, StarId};
use tauceti::logbook::export::{FileFormat, Selection};
use tauceti::logbook::{Disclosure, Edit, GalaxySource, Log, Logbook, NotedStar};
use tauceti::state::{CockpitAction, ExportOrder, MapAction, Poster, Request, Style};
use tauceti::ui::PanelSet;

use super::player::Player;
use crate::support::MILKY_WAY;
use crate::support::program::Program;

/// A window, and the log on the disk, which it hears of only when it has written there.
struct Desk {
    player: Player,
    log: Log,
}

fn star(name: &str) -> Star {
    MILKY_WAY.find_star(name).unwrap()
}

fn id(name: &str) -> StarId {
    star(name).id
}

fn note(name: &str, text: &str) -> Edit {
    Edit::Bookmark { star: NotedStar::new(&MILKY_WAY, &star(name)), note: Some(text.to_owned()) }
}

fn name(name: &str, own: &str) -> Edit {
    Edit::name(&MILKY_WAY, &star(name), own).unwrap()
}

impl Desk {
    fn with(edits: impl IntoIterator<Item = Edit>) -> Self {
        let mut desk = Self { player: Player::at(SOL_SECTOR, PanelSet::All), log: Log::default() };
        edits.into_iter().for_each(|edit| desk.log.apply(edit).unwrap());
        desk.player.screen.state.set_log(desk.log.clone());
        desk
    }

    fn command(&mut self, key: Key) {
        let event = |pressed| Event::Key {
            key,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers: Modifiers::COMMAND,
        };
        for request in self.player.frame(vec![event(true), event(false)]).requests {
            let edits = match request {
                Request::Edit(edit) => vec![edit],
                Request::Edits(edits) => edits,
                _ => Vec::new(),
            };
            edits.into_iter().for_each(|edit| self.log.apply(edit).unwrap());
            self.player.screen.state.set_log(self.log.clone());
        }
        self.frames();
    }

    fn edit(&mut self, name: &str) {
        self.player.screen.state.apply(MapAction::GoTo(Place::Star(star(name))));
        self.command(Key::D);
    }

    fn type_in(&mut self, text: &str) {
        self.player.frame(vec![Event::Text(text.to_owned())]);
        self.frames();
    }

    fn frames(&mut self) {
        (0..3).for_each(|_| _ = self.player.frame(Vec::new()));
    }

    fn is_editing(&self) -> bool {
        self.player.screen.context().text_edit_focused()
    }

    fn labels(&mut self) -> Vec<String> {
        self.player.still().labels.iter().map(|label| label.text.to_string()).collect()
    }
}

#[test]
fn a_note_is_typed_and_saved_and_an_own_name_is_shown_and_searched() {
    let mut desk = Desk::with([name("Procyon", "Pup")]);
    desk.edit("Sirius");
    desk.type_in("犬 the dog");
    let mut on_closing = desk.log.clone();
    desk.player.screen.unsaved_edits().into_iter().for_each(|edit| on_closing.apply(edit).unwrap());
    desk.command(Key::Enter);
    assert_eq!(desk.log.note(id("Sirius")), Some("犬 the dog"));
    assert!(desk.log == on_closing && !desk.is_editing());

    assert!(desk.labels().contains(&"Pup".to_owned()));
    for (text, name) in [("pup", "Procyon"), ("the dog", "Sirius")] {
        desk.player.search(text);
        assert_eq!(desk.player.selected_name().unwrap(), name);
    }
}

#[test]
fn an_open_editor_undoes_nothing_that_was_written_meanwhile() {
    for hears_of_it in [false, true] {
        let mut desk = Desk::with([note("Vega", "old")]);
        let elsewhere = |desk: &mut Desk, edit| {
            desk.log.apply(edit).unwrap();
            if hears_of_it {
                desk.player.screen.state.set_log(desk.log.clone());
            }
            desk.frames();
        };
        desk.edit("Vega");
        elsewhere(&mut desk, name("Vega", "Harbour"));
        elsewhere(&mut desk, note("Vega", "newer"));
        assert_eq!(desk.player.screen.unsaved_edits(), []);

        desk.type_in("typed");
        elsewhere(&mut desk, note("Vega", "newest"));
        desk.command(Key::Enter);
        let saved = desk.log.note(id("Vega")).unwrap();
        assert!(saved.starts_with("newest\n\n") && saved.contains("typed"), "{saved}");
        assert!(desk.log.own_name(id("Vega")) == Some("Harbour") && !desk.is_editing());
    }
}

#[test]
fn of_two_names_given_at_once_the_earlier_is_kept_in_the_note() {
    let mut desk = Desk::with([]);
    desk.edit("Vega");
    desk.player.press(Key::Tab);
    desk.type_in("Lantern");
    desk.log.apply(name("Vega", "Harbour")).unwrap();
    desk.command(Key::Enter);
    let kept = (desk.log.own_name(id("Vega")), desk.log.note(id("Vega")));
    assert_eq!(kept, (Some("Lantern"), Some("Also named Harbour")));
}

#[test]
fn the_editor_opens_on_what_is_selected_or_not_at_all() {
    let mut desk = Desk::with([]);
    desk.player.screen.state.apply(MapAction::VisitIn(star("Sol"), 3));
    desk.command(Key::D);
    assert!(!desk.is_editing());

    desk.edit("Vega");
    desk.type_in("first");
    desk.player.press(Key::Escape);
    desk.edit("Sirius");
    desk.type_in("second");
    desk.command(Key::Enter);
    assert_eq!(
        ["Vega", "Sirius"].map(|name| desk.log.note(id(name))),
        [Some("first"), Some("second")]
    );
}

#[test]
fn a_star_keeps_its_own_name_inside_its_system_and_its_planets_are_found_by_it() {
    let mut desk = Desk::with([name("Sol", "Hearth"), name("Tau Ceti", "Haven")]);
    desk.player.screen.state.apply(MapAction::Enter(star("Tau Ceti")));
    desk.player.screen.state.clock.is_paused = true;
    assert!(desk.labels().contains(&"Haven".to_owned()));
    assert!(desk.player.screen.title().starts_with("Haven system"));
    for (text, title) in
        [("haven f", "Tau Ceti f"), ("TRAPPIST-1 e", "TRAPPIST-1 e"), ("sirius h", "TRAPPIST-1 e")]
    {
        desk.player.search(text);
        assert!(desk.player.screen.title().starts_with(title), "{text}");
    }

    desk.player.screen.state.board(None);
    desk.player.screen.state.fly(CockpitAction::Aim(0));
    let list = desk.player.frame(Vec::new()).list;
    assert!(list.labels.iter().any(|label| &*label.text == "Hearth"));
}

#[test]
fn the_windows_exports_and_posters_hold_notes_only_if_asked() {
    let made = |edits: Vec<Edit>, disclosure| {
        let home = Program::new();
        let open = GalaxySource::default().open(&Logbook::in_folder(home.path(""))).unwrap();
        edits.into_iter().for_each(|edit| _ = open.book.edit(&open.galaxy, edit).unwrap());
        let logbook = open.book.logbook.clone();
        let (state, _) = app::state_of(open, app::host(), Disclosure::NOTES).unwrap();
        let stars = Selection::Stars(vec![star("Sirius")]);
        let poster = Poster::new([640, 400], Style::Screen).unwrap();
        for order in [
            ExportOrder::Stars(stars, (FileFormat::Csv, false), disclosure),
            ExportOrder::Poster(poster, disclosure),
        ] {
            let task = app::start_export(order, &state, logbook.clone(), &state.host.tasks);
            pollster::block_on(task).unwrap();
        }
        ["stars-0001.csv", "poster-0001.png"]
            .map(|file| std::fs::read(home.path("exports").join(file)).unwrap())
    };
    let named = vec![name("Sirius", "Dog")];
    let noted = [named.clone(), vec![note("Sirius", "ambush"), note("Procyon", "")]].concat();
    let without = made(named, Disclosure::NOTES);
    assert!(made(noted.clone(), Disclosure::PUBLIC) == without);
    assert!(
        made(noted, Disclosure::NOTES).iter().zip(&without).all(|(with, without)| with != without)
    );
}
