use egui::{Event, Key, Modifiers, PointerButton, Pos2};
use glam::Vec3;
use tauceti::app::{self, Opened};
use tauceti::arcade::{Command, SAMPLE_RATE};
use tauceti::flight::{Flight, GEAR_KM, Status};
use tauceti::galaxy::{RouteRules, SOL_SECTOR};
use tauceti::logbook::{GalaxySource, Logbook};
use tauceti::state::sounds::Cue;
use tauceti::state::{
    BindingAction, CockpitAction, Control, NavigatorAction, Request, State, Warp, sounds,
};
use tauceti::system::Date;
use tauceti::ui::{PadEvent, PanelSet};
use tauceti::universe::Tick;

use super::player::Player;
use crate::support::MILKY_WAY;

fn aboard() -> Player {
    let mut player = Player::at(SOL_SECTOR, PanelSet::All);
    let sol = MILKY_WAY.find_star("Sol").unwrap();
    player.screen.state.ship = Some(Flight::maiden(&MILKY_WAY, &sol, Date::J2000));
    player.press(Key::I);
    player
}

/// A window's state, with a new ship.
fn with_ship(folder: &std::path::Path) -> Opened {
    let open = GalaxySource::default().open(&Logbook::in_folder(folder.to_owned())).unwrap();
    app::resume(open, app::host(), State::launch_ship).unwrap()
}

impl Player {
    fn flight(&self) -> &Flight {
        self.screen.state.ship.as_ref().unwrap()
    }

    /// Returns the sounds on the way.
    fn fly_until(&mut self, title: &str) -> Vec<Cue> {
        let mut cues = Vec::new();
        for _ in 0..6000 {
            if self.screen.title().starts_with(title) {
                return cues;
            }
            let requests = self.frame(Vec::new()).requests;
            cues.extend(requests.iter().filter_map(|request| {
                if let Request::Play(cue) = request { Some(*cue) } else { None }
            }));
        }
        panic!("after 100 seconds it is {:?}", self.screen.title());
    }

    /// In the ship's own axes, after a few frames.
    fn thrust_and_spin(&mut self) -> [Vec3; 2] {
        (0..10).for_each(|_| _ = self.frame(Vec::new()));
        let pose = self.flight().pose();
        [pose.thrust_km_s2, pose.spin_per_s]
            .map(|vector| (pose.attitude.inverse() * vector).as_vec3())
    }
}

fn key(key: Key, pressed: bool) -> Vec<Event> {
    vec![Event::Key { key, physical_key: None, pressed, repeat: false, modifiers: Modifiers::NONE }]
}

#[test]
fn a_new_player_lands_on_the_moon_jumps_to_tau_ceti_and_docks() {
    let mut player = aboard();
    assert!(player.screen.title().starts_with("Flying at Earth"));
    player.press(Key::L);
    assert_eq!(player.fly_until("Landed on Moon"), [Cue::Touchdown]);
    assert_eq!(player.screen.state.cockpit.warp, Warp::Fixed(1.0));

    player.press(Key::M);
    let (landed, labels) = (player.flight().ship().clone(), player.still().labels);
    let label =
        |text: &str| labels.iter().find(|label| &*label.text == text).unwrap().top_left_pt + 8.0;
    label("Your ship");
    player.click(label("Tau Ceti").to_array().into());
    assert_eq!(*player.flight().ship(), landed, "the clock stops on the map");
    player.press(Key::I);
    player.press(Key::J);
    assert_eq!(player.fly_until("Flying at Tau Ceti"), [Cue::Jump]);
    let names_star =
        |_| player.frame(Vec::new()).list.labels.iter().any(|label| &*label.text == "Tau Ceti");
    assert!((0..600).any(names_star));

    player.press(Key::L);
    assert_eq!(player.fly_until("Docked at Tau Ceti f Station"), [Cue::Docked]);
    assert!(player.screen.state.cockpit.is_outside, "to show the station");
    player.press(Key::O);
    assert!(!player.screen.state.cockpit.is_outside);

    let log = &player.screen.state.chart().log;
    let feats: Vec<_> =
        log.discoveries.iter().map(|it| format!("{} {}", it.feat.verb(), it.name)).collect();
    for feat in
        ["Flew to Moon", "Landed on Moon", "Flew to Tau Ceti", "Docked at Tau Ceti f Station"]
    {
        assert!(feats.iter().any(|it| it == feat), "{feats:?}");
    }
}

#[test]
fn the_ground_that_is_drawn_is_the_ground_that_is_hit() {
    let mut player = aboard();
    player.screen.state.cockpit.warp = Warp::Fixed(0.0);
    for (name, place) in
        [("Moon", [0.6, 0.0, 0.8]), ("Earth", [0.105, 0.86, 0.5]), ("Phobos", [0.0, 1.0, 0.0])]
    {
        let flight = player.screen.state.ship.as_mut().unwrap();
        let body = flight.space().system.find(&MILKY_WAY, name).unwrap();
        flight.set_down(body, glam::DVec3::from(place).normalize(), 0.0, 0.0).unwrap();
        let (space, pose) = (flight.space().clone(), flight.pose());
        let world = player.still().scene.world.unwrap();

        // The middle of each quad near the ship, which is where a mesh is farthest from what it stands for.
        let mut errors_m = Vec::new();
        for placed in &world.patches {
            let (quads, side) = (placed.patch.quads, placed.patch.quads + 3);
            for corner in
                (0..quads * quads).map(|quad| (quad / quads + 1) * side + quad % quads + 1)
            {
                let [near, far] =
                    [corner, corner + side + 1].map(|index| placed.patch.vertices[index].position);
                let from_ship = world.planet.orientation
                    * (placed.instance.origin + near.midpoint(far) - world.ship.unwrap());
                let position_km = pose.state.position_km
                    + space.system.to_galaxy.inverse() * from_ship.as_dvec3();
                if from_ship.length() < 0.015 {
                    errors_m.push(
                        1000.0
                            * (space.clearance_km(body, position_km, pose.time_s) + GEAR_KM).abs(),
                    );
                }
            }
        }
        assert!(
            errors_m.len() > 100 && errors_m.iter().all(|&error| error < 0.2),
            "{name}: {errors_m:?}"
        );
    }
}

#[test]
fn a_click_on_the_ground_picks_where_the_ship_lands_and_it_can_wait_there_for_sunset() {
    let mut player = aboard();
    player.screen.state.cockpit.warp = Warp::Fixed(0.0);
    player.still();
    player.click(Pos2::new(640.0, 60.0));
    assert_eq!(player.screen.state.cockpit.picked, None);
    player.click(Pos2::new(640.0, 520.0));
    let (earth, site) = player.screen.state.cockpit.picked.unwrap();
    player.screen.queue(CockpitAction::LandAt(earth, site));
    player.fly_until("Landed on Earth");
    assert!(player.flight().site().unwrap().up().distance(site.up()) * 6378.0 < 0.05);

    let sun_deg = |flight: &Flight| {
        let to_sun = -flight.relative_to(&flight.pose(), 0).position_km;
        90.0 - to_sun.angle_between(flight.pose().state.position_km).to_degrees()
    };
    player.screen.queue(CockpitAction::WaitForSunset);
    player.frame(Vec::new());
    let mut flight = player.flight().clone();
    assert!((sun_deg(&flight) - 3.0).abs() < 0.3, "{}", sun_deg(&flight));
    flight.advance(3600.0);
    assert!(sun_deg(&flight) < 0.0);
}

#[test]
fn the_instruments_are_on_the_dashboard_and_stay_there_as_the_pilot_looks_round() {
    let mut player = aboard();
    player.screen.state.cockpit.warp = Warp::Fixed(0.0);
    let mut span = |look| {
        player.screen.state.cockpit.look = look;
        let list = player.still();
        let meshes = list.ui.primitives.iter().map(|it| match &it.primitive {
            egui::epaint::Primitive::Mesh(mesh) => mesh.calc_bounds(),
            _ => egui::Rect::NOTHING,
        });
        meshes.filter(|bounds| bounds.top() > 400.0).fold(egui::Rect::NOTHING, |all, it| all | it)
    };
    let ahead = span(glam::DVec2::ZERO);
    // The sill is at 568, and the screens are 596 points wide in a window 600 high.
    assert!(
        ahead.top() > 568.0 && ahead.bottom() < 720.0 && (ahead.width() - 715.0).abs() < 15.0,
        "{ahead}"
    );
    let turned = span(glam::DVec2::new(-0.3, -0.2));
    assert!(turned.left() > ahead.left() + 150.0 && turned.top() < ahead.top() - 80.0, "{turned}");
}

#[test]
fn a_ring_is_a_field_of_ice_from_within_but_for_its_gaps() {
    let mut player = aboard();
    player.screen.state.cockpit.warp = Warp::Fixed(0.0);
    let mut tiles_at = |radius_km: f64, height_km: f64| {
        let system = crate::system::system_of("Sol");
        let saturn = system.find(&MILKY_WAY, "Saturn").unwrap();
        let axes = system.bodies[saturn].orientation(Date::J2000);
        let mut flight = Flight::new(system, saturn, Date::J2000);
        let mut pose = flight.pose();
        pose.state.position_km = axes * glam::DVec3::new(radius_km, 0.0, height_km);
        flight.launch(pose);
        player.screen.state.ship = Some(flight);
        player.still().scene.meshes.len() - 1
    };
    // The B ring, the same from above, and the Encke Gap.
    assert!(tiles_at(106_000.0, 0.01) > 10);
    assert_eq!([tiles_at(106_000.0, 50.0), tiles_at(133_580.0, 0.01)], [0, 0]);
}

#[test]
fn keys_the_mouse_and_a_stick_all_fly_it_and_take_it_from_the_autopilot() {
    let mut player = aboard();
    player.press(Key::O);
    player.frame(key(Key::Space, true));
    assert!(player.thrust_and_spin()[0].z < -0.19 && player.flight().ship().autopilot.is_none());
    player.frame(vec![Event::WindowFocused(false)]);
    assert_eq!(player.thrust_and_spin()[0], Vec3::ZERO);

    let moved = |name: &str, level| PadEvent::Moved { player: 0, name: name.to_owned(), level };
    player.frame(vec![Event::WindowFocused(true)]);
    player.screen.handle_pad(moved("Pad RT", 0.25));
    assert!((player.thrust_and_spin()[0].z + 0.049).abs() < 0.001);
    player.screen.handle_pad(moved("Stick left", 0.5));
    assert!((player.thrust_and_spin()[1].y - 0.45).abs() < 0.01);
    player.screen.handle_pad(PadEvent::Unplugged);

    let pos = Pos2::new(640.0, 400.0);
    player.frame(vec![Event::PointerMoved(pos)]);
    player.frame(vec![Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed: true,
        modifiers: Modifiers::NONE,
    }]);
    player.frame(vec![Event::PointerMoved(Pos2::new(640.0, 200.0))]);
    assert!(player.thrust_and_spin()[1].x > 0.4);
}

#[test]
fn an_input_is_rebound_by_pressing_it_and_leaves_its_old_control() {
    let (mut player, folder) = (aboard(), tempfile::tempdir().unwrap());
    let logbook = Logbook::in_folder(folder.path().to_owned());
    // Closing the help calls a rebinding off.
    for closings in [1, 0] {
        player.press(Key::F1);
        player.screen.queue(BindingAction::Listen(Some(Control::Engine)));
        (0..closings).for_each(|_| player.press(Key::F1));
        (0..2).for_each(|_| _ = player.frame(Vec::new()));
        assert_eq!(player.screen.state.controls.listening.is_some(), closings == 0);
    }
    for request in player.frame(key(Key::M, true)).requests {
        if let Request::Bind(control, inputs) = request {
            logbook.bind(control, inputs).unwrap();
        }
    }
    let mut later = aboard();
    later.screen.state.controls.bindings = logbook.bindings().unwrap();
    later.frame(key(Key::M, true));
    assert!(later.thrust_and_spin()[0].z < -0.19 && later.screen.state.cockpit.is_boarded());
}

#[test]
fn the_terminal_takes_the_keys_while_the_autopilot_flies_on() {
    let mut player = aboard();
    player.press(Key::L);
    player.press(Key::T);
    player.frame(Vec::new());
    let requests = player.frame(key(Key::W, true)).requests;
    assert!(matches!(requests[..], [Request::Terminal(Command::Input(_))]));
    player.fly_until("Terminal");
    while player.flight().status() == Status::Flying {
        assert!(player.flight().ship().autopilot.is_some());
        player.frame(Vec::new());
    }
    player.press(Key::Escape);
    assert!(player.screen.title().starts_with("Landed on Moon"));
}

#[test]
fn a_fall_sounds_the_alarm_slows_the_warp_and_can_be_rescued() {
    let mut player = aboard();
    let flight = player.screen.state.ship.as_mut().unwrap();
    flight.set_down(flight.pose().body, glam::DVec3::X, 100.0, 0.0).unwrap();
    flight.assist(false);
    player.frame(Vec::new());
    player.screen.state.cockpit.warp = Warp::Fixed(100_000.0);
    let cues = player.fly_until("Wrecked at Earth");
    assert!(cues.len() > 5 && cues.ends_with(&[Cue::Warning, Cue::Crash]), "{cues:?}");
    player.press(Key::Backspace);
    assert!(player.screen.title().starts_with("Flying at Earth"));
}

#[test]
fn the_engines_loop_has_no_seam_and_no_sound_clips() {
    let engine = sounds::engine().0;
    let steepest = engine.array_windows().map(|[a, b]| (a - b).abs()).fold(0.0, f32::max);
    assert!((engine[0] - engine[engine.len() - 1]).abs() <= steepest);
    for samples in [engine, Cue::Warning.sound().0, Cue::Docked.sound().0, Cue::Jump.sound().0] {
        let peak = samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak));
        assert!((0.1..0.8).contains(&peak) && samples.len() > SAMPLE_RATE as usize / 5, "{peak}");
    }
}

#[test]
fn a_saved_ship_that_no_longer_fits_starts_again_with_its_record() {
    let folder = tempfile::tempdir().unwrap();
    let Opened { mut state, book } = with_ship(folder.path());
    state.ship.as_mut().unwrap().jump(&MILKY_WAY, &MILKY_WAY.find_star("Sirius").unwrap()).unwrap();
    let good = serde_json::to_value(state.saved_ship()).unwrap();
    for (field, value) in [
        ("/body", 999.0),
        ("/target", 999.0),
        ("/fuel_km_s", -1.0),
        ("/time_s", 1e300),
        ("/situation/flying/attitude/0", 7.0),
    ] {
        let mut bad = good.clone();
        *bad["ship"].pointer_mut(field).unwrap() =
            if value == 999.0 { 999.into() } else { value.into() };
        book.set_ship(serde_json::from_value(bad).unwrap()).unwrap();
        app::load_ship(&mut state, &book);
        let flight = state.ship.as_mut().unwrap();
        assert_eq!((flight.advance(1000.0), flight.ship().visited.len()), (None, 2), "{field}");
        assert_eq!(flight.space().body(0).name, "Sirius");
    }
}

#[test]
fn a_burn_drops_the_warp_and_a_dive_in_a_hover_sounds_the_alarm() {
    let mut player = aboard();
    let flight = player.screen.state.ship.as_mut().unwrap();
    flight.set_down(flight.pose().body, glam::DVec3::X, 5.0, 0.0).unwrap();
    player.frame(Vec::new());
    assert_eq!(player.screen.state.cockpit.alarm(player.flight()), None);
    let flight = player.screen.state.ship.as_mut().unwrap();
    let attitude = flight.pose().attitude * glam::DQuat::from_rotation_x(-1.5);
    flight.launch(tauceti::flight::Pose { attitude, ..flight.pose() });
    player.screen.state.cockpit.warp = Warp::Fixed(1000.0);
    player.frame(key(Key::Space, true));
    assert_eq!(player.screen.state.cockpit.warp, Warp::Fixed(1.0));
    assert!(player.fly_until("Wrecked at Earth").contains(&Cue::Warning));
}

#[test]
fn a_pad_flies_leaves_for_the_map_comes_back_and_plays_the_terminal() {
    let mut player = aboard();
    let tap = |player: &mut Player, pad: usize, name: &str| {
        let frames = [1.0, 0.0].map(|level| {
            player.screen.handle_pad(PadEvent::Moved { player: pad, name: name.to_owned(), level });
            player.frame(Vec::new()).requests
        });
        frames.into_iter().flatten().collect::<Vec<_>>()
    };
    tap(&mut player, 0, "Pad Select");
    assert!(!player.screen.state.cockpit.is_boarded());
    tap(&mut player, 0, "Pad South");
    tap(&mut player, 0, "Pad Select");
    assert!(player.screen.title().starts_with("Flying at Earth"), "a press on the map is not kept");
    tap(&mut player, 0, "Pad South");
    assert!(player.screen.title().starts_with("Bound for Moon"));

    player.press(Key::T);
    player.frame(Vec::new());
    let typed: Vec<_> = [(0, "Pad South"), (1, "Stick left")]
        .into_iter()
        .flat_map(|(pad, name)| tap(&mut player, pad, name))
        .filter_map(|request| match request {
            Request::Terminal(Command::Input(tauceti::arcade::Input::Key {
                character,
                is_down,
                ..
            })) => Some((character, is_down)),
            _ => None,
        })
        .collect();
    assert_eq!(typed, [('z', true), ('z', false), ('s', true), ('s', false)]);
}

#[test]
fn a_second_window_takes_up_the_ship_and_its_route_and_cannot_put_it_back() {
    let folder = tempfile::tempdir().unwrap();
    let [Opened { state: mut first, book }, Opened { state: mut second, .. }] =
        [(); 2].map(|()| with_ship(folder.path()));
    let stops = ["Sol", "Arcturus"].map(|name| MILKY_WAY.find_star(name).unwrap());
    first
        .navigator
        .apply(NavigatorAction::Plan { stops: stops.into(), rules: RouteRules::within(15.0) });
    while first.chart().route.is_none() {
        first.advance(&mut Tick::new(0.0));
    }
    let hop = first.next_jump().unwrap();
    first.ship.as_mut().unwrap().jump(&MILKY_WAY, &hop).unwrap();
    book.set_ship(first.saved_ship().unwrap()).unwrap();

    let refusal = book.set_ship(second.saved_ship().unwrap()).unwrap_err();
    assert!(refusal.to_string().contains("another window"));
    second.board(app::take_seat(&book).unwrap().1.as_ref());
    assert_eq!((second.ships_star(), second.next_jump()), (Some(hop), first.next_jump()));
    assert!(second.next_jump().is_some());
}

#[test]
fn a_second_window_cannot_board_or_jump_until_the_first_has_left_the_cockpit() {
    let folder = tempfile::tempdir().unwrap();
    let [first, Opened { mut state, book }] = [(); 2].map(|()| with_ship(folder.path()));
    let [sol, sirius] = ["Sol", "Sirius"].map(|name| MILKY_WAY.find_star(name).unwrap());
    let seat = app::take_seat(&first.book).unwrap();
    state.fly(CockpitAction::JumpTo(sirius));
    assert!(
        matches!(state.outbox.requests[..], [Request::Board]) && app::take_seat(&book).is_err()
    );
    assert_eq!((state.cockpit.is_boarded(), state.ships_star()), (false, Some(sol)));
    drop(seat);
    state.board(app::take_seat(&book).unwrap().1.as_ref());
    assert_eq!((state.cockpit.is_boarded(), state.ships_star()), (true, Some(sirius)));
}

#[test]
fn the_ships_clock_does_not_make_up_the_time_that_the_window_was_hidden() {
    let mut player = aboard();
    player.screen.state.cockpit.warp = Warp::Fixed(60.0);
    let before_s = player.flight().ship().time_s;
    player.screen.pause();
    let an_hour_later = player.screen.idle_input(super::player::SIZE_PX, 1.0, 3600.0);
    player.screen.frame(an_hour_later, super::player::SIZE_PX);
    assert!((player.flight().ship().time_s - before_s - 1.0).abs() < 1e-3);
}

#[test]
fn a_routes_end_is_named_from_afar_even_if_the_ship_has_been_there() {
    let mut player = aboard();
    let [sol, sirius, deneb] =
        ["Sol", "Sirius", "Deneb"].map(|name| MILKY_WAY.find_star(name).unwrap());
    player.screen.state.ship.as_mut().unwrap().jump(&MILKY_WAY, &sirius).unwrap();
    player.press(Key::M);
    player
        .screen
        .queue(NavigatorAction::Plan { stops: vec![sol, deneb], rules: RouteRules::within(50.0) });
    player.rest();
    player.move_camera(|camera| camera.distance_ly = 2900.0);
    assert!(player.still().labels.iter().any(|label| &*label.text == "Sol"));
}

#[test]
fn as_the_ship_turns_bodies_are_named_and_no_label_starts_on_a_panel() {
    let mut player = aboard();
    let mut texts = std::collections::HashSet::new();
    player.frame(key(Key::ArrowLeft, true));
    for frame in 0..1500 {
        let roll = if frame % 200 == 0 { key(Key::Q, frame % 400 == 0) } else { Vec::new() };
        for label in player.frame(roll).list.labels {
            for panel in ["targets", "warp", "guide"] {
                let context = player.screen.context();
                let rect =
                    context.memory(|memory| memory.area_rect(egui::Id::unique(panel))).unwrap();
                assert!(!rect.contains(label.top_left_pt.to_array().into()), "{label:?} {panel}");
            }
            assert!(label.top_left_pt.y < 568.0, "{label:?} is on the dashboard");
            texts.extend(label.text.split(' ').next().map(str::to_owned));
        }
    }
    assert!(["Moon", "Sol", "Mars"].iter().all(|&text| texts.contains(text)), "{texts:?}");
}

/// A frame whose request to board is left unanswered.
fn unanswered(player: &mut Player, events: Vec<Event>) -> tauceti::ui::Frame {
    let input = player.screen.idle_input(super::player::SIZE_PX, 1.0, super::player::FRAME_S);
    player.screen.frame(egui::RawInput { events, ..input }, super::player::SIZE_PX)
}

#[test]
fn keys_pressed_while_the_seat_is_being_taken_go_to_the_ship() {
    let mut player = Player::at(SOL_SECTOR, PanelSet::All);
    for pressed in [Key::I, Key::O] {
        unanswered(&mut player, [key(pressed, true), key(pressed, false)].concat());
    }
    assert!(player.screen.state.map.options.shows_guides);
    player.screen.state.board(None);
    player.frame(Vec::new());
    assert_eq!(player.screen.title(), "Bound for Moon - Tau Ceti");
}

#[test]
fn a_refusal_to_board_wakes_a_window_that_has_gone_to_sleep_and_gives_the_keys_back() {
    let mut player = Player::at(SOL_SECTOR, PanelSet::All);
    player.screen.queue(CockpitAction::Board);
    unanswered(&mut player, Vec::new());
    player.rest();
    player.screen.state.refuse_boarding("Taken".to_owned());
    assert_eq!(player.frame(Vec::new()).good_for, Some(std::time::Duration::ZERO));
    player.press(Key::O);
    assert!(!player.screen.state.map.options.shows_guides);
}
