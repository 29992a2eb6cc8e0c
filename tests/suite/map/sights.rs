use std::collections::HashSet;

use egui::Key;
use tauceti::app;
use tauceti::flight::Status;
use tauceti::galaxy::SOL_SECTOR;
use tauceti::logbook::{Feat, GalaxySource, Logbook, Record};
use tauceti::state::{CockpitAction, SightsAction, State};
use tauceti::ui::PanelSet;
use tauceti::universe::Tick;

use super::player::Player;
use crate::support::state_at;

fn wait_for_search(state: &mut State) {
    state.advance(&mut Tick::new(0.0));
    while state.sights.is_busy() {
        pollster::block_on(state.host.tasks.idle());
        state.advance(&mut Tick::new(0.0));
    }
}

fn at_sight(name: &str) -> Player {
    let mut player = Player::at(SOL_SECTOR, PanelSet::All);
    let state = &mut player.screen.state;
    state.jump_to(&state.best_sights().into_iter().find(|sight| sight.name == name).unwrap().view);
    player.screen.queue(CockpitAction::Bring);
    player.frame(Vec::new());
    player
}

#[test]
fn only_the_first_start_has_a_welcome() {
    let folder = tempfile::tempdir().unwrap();
    let start = || {
        let open =
            GalaxySource::default().open(&Logbook::in_folder(folder.path().to_owned())).unwrap();
        app::resume(open, app::host(), |_| false).unwrap()
    };
    let first = start();
    first.book.set_trail(first.state.trail()).unwrap();
    assert!(first.state.sights.is_welcoming && !start().state.sights.is_welcoming);
}

#[test]
fn each_surprise_is_new_even_after_all_the_best_sights() {
    let (mut state, mut places) = (state_at(SOL_SECTOR), HashSet::new());
    for _ in 0..state.best_sights().len() + 8 {
        state.sightsee(SightsAction::Surprise);
        wait_for_search(&mut state);
        // Long enough to rise from any ground, and to glide.
        (0..40).for_each(|_| state.advance(&mut Tick::new(0.5)));
        assert!(places.insert(state.place_link(state.viewpoint()).to_string()));
    }
}

#[test]
fn the_ship_is_brought_to_a_site_and_that_is_no_discovery() {
    let player = at_sight("Tranquility Base");
    let (state, flight) = (&player.screen.state, player.screen.state.ship.as_ref().unwrap());
    let site = flight.site().unwrap();
    assert!(player.screen.title().starts_with("Landed on Moon"));
    assert!((site.latitude_deg - 0.67).abs() + (site.longitude_deg - 23.47).abs() < 0.01);
    assert!(state.chart().log.discoveries.is_empty());

    let mut player = at_sight("Saturn");
    player.press(Key::O);
    (0..300).for_each(|_| _ = player.frame(Vec::new()));
    assert!(player.screen.state.ship.as_ref().unwrap().ship().autopilot.is_none());
    assert!(player.screen.state.chart().log.discoveries.is_empty());
}

#[test]
fn a_landing_is_logged_with_its_records_and_the_next_wonder_is_another() {
    let mut player = at_sight("Another Earth");
    wait_for_search(&mut player.screen.state);
    assert_eq!(player.screen.state.sights.suggestion.as_ref().unwrap().name, "Bezea f");
    player.press(Key::L);
    let has_landed = |_| {
        player.frame(Vec::new());
        matches!(player.screen.state.ship.as_ref().unwrap().status(), Status::Landed(_))
    };
    assert!((0..6000).any(has_landed));

    let state = &player.screen.state;
    let log = &state.chart().log;
    let [landing] = &log.discoveries[..] else { panic!("{:?}", log.discoveries) };
    assert_eq!(
        (landing.feat, &*landing.name, &*landing.kind),
        (Feat::Landed, "Bezea f", "Earth-like world")
    );
    assert_eq!(Record::Farthest.holder(&log.discoveries), Some(0));
    assert_ne!(state.sights.suggestion.as_ref().unwrap().name, "Bezea f");
}
