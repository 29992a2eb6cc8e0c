//! Mouse, trackpad and keyboard, turned into actions.

use egui::{Key, Modifiers, PointerButton};
use glam::{DVec2, DVec3, Vec2};

use super::{atlas, observer};
use crate::galaxy::Place;
use crate::logbook::Edit;
use crate::state::{
    AtlasAction, Camera, ClockAction, CockpitAction, MapAction, NavigatorAction, ObserverAction,
    OpticsAction, Request, Stand, State, TerminalAction, TourAction,
};
use crate::ui::action::{Action, PanelAction, Tab};
use crate::ui::views::MapView;
use crate::universe::Subject;

pub const TURN_PER_POINT: f64 = 0.006;
const ZOOM_PER_WHEEL_LINE: f64 = 0.2;
const ZOOM_PER_SCROLLED_POINT: f64 = 0.005;
const TURN_PER_SECOND: f64 = 1.4;
const PAN_PER_SECOND: f64 = 0.7;
const ZOOM_PER_SECOND: f64 = 2.2;
/// A tap counts as holding the key this long, even if it falls between two frames.
const TAP_SECONDS: f64 = 0.05;

/// A key that types a character reaches the map only if it is in one of these lists.
#[rustfmt::skip]
pub const KEYS_BY_PLACE: [Key; 17] = [
    Key::W, Key::A, Key::S, Key::D, Key::R, Key::F, Key::E, Key::Q,
    Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5, Key::Num7, Key::Num8, Key::Num9, Key::Num0,
];
#[rustfmt::skip]
pub const KEYS_BY_LABEL: [Key; 27] = [
    Key::B, Key::C, Key::G, Key::H, Key::I, Key::J, Key::K, Key::L, Key::M, Key::N, Key::O, Key::P,
    Key::T, Key::V, Key::Y, Key::Slash, Key::Comma, Key::Period, Key::Plus, Key::Minus,
    Key::OpenBracket, Key::CloseBracket, Key::Equals, Key::Questionmark, Key::U, Key::X, Key::Z,
];

pub fn read(
    ui: &egui::Ui,
    state: &State,
    view: &MapView,
    (seconds, is_authoring): (f64, bool),
    actions: &mut Vec<Action>,
) {
    // Not focusable, or a click on the map would take the keyboard from it.
    let sense = egui::Sense::CLICK | egui::Sense::DRAG;
    let response = ui.interact(ui.ctx().content_rect(), egui::Id::unique("map"), sense);
    if let Some(standing) = state.observer() {
        actions.extend(observer::drag(&response, standing));
        actions.extend(observer::click(&response, state, view));
    } else if !(is_authoring && atlas::read(&response, state, view, actions)) {
        actions.extend(drag(&response, state).map(Action::from));
        actions.extend(click(&response, state, view));
    }
    if response.contains_pointer() {
        actions.extend(ui.input(wheel_and_pinch).map(Action::from));
    }
    if ui.ctx().text_edit_focused() {
        let untyped: [(Key, Action); 3] = [
            (Key::F1, PanelAction::ToggleHelp.into()),
            (Key::F11, Request::ToggleFullScreen.into()),
            (Key::F12, Request::Screenshot.into()),
        ];
        let pressed =
            untyped.into_iter().filter(|(key, _)| ui.input(|input| input.key_pressed(*key)));
        return actions.extend(pressed.map(|(_, action)| action));
    }
    // A button that Tab has reached takes the arrows and Enter, and leaves the map the rest.
    let is_on_button = ui.ctx().egui_wants_keyboard_input();
    let is_for_map = |action: &Action| {
        !(is_on_button
            && matches!(
                action,
                Action::Map(
                    MapAction::Turn(_)
                        | MapAction::GoTo(_)
                        | MapAction::GoToDeepSky(_)
                        | MapAction::Enter(_)
                        | MapAction::Visit(_)
                        | MapAction::Clock(ClockAction::TogglePause)
                ) | Action::Observer(ObserverAction::Follow(_))
                    | Action::Tour(TourAction::TogglePause)
            ))
    };
    let narrowing = state.optics().narrowing();
    ui.input(|input| {
        let commands = input.events.iter().filter_map(|event| command(event, state));
        actions.extend(
            held_keys(input, seconds, narrowing)
                .map(Action::from)
                .chain(commands)
                .filter(is_for_map),
        );
    });
}

fn drag(response: &egui::Response, state: &State) -> Option<MapAction> {
    let (camera, optics) = (state.map.camera(), state.map.optics);
    let fingers = response.ctx.multi_touch().filter(|_| response.contains_pointer());
    let moved = fingers.map_or(response.drag_delta(), |fingers| fingers.translation_delta);
    let moved = DVec2::new(moved.x.into(), moved.y.into());
    if moved == DVec2::ZERO {
        return None;
    }
    let modifiers = response.ctx.input(|input| input.modifiers);
    let span = Camera::span_in_distances() / optics.magnification();
    let dragged = moved * span / f64::from(response.rect.size().min_elem());
    // The grid keeps pace with the pointer, short of the angles at which that would be a leap.
    let foreshortened = |by: f64| dragged.y / by.abs().max(0.35).copysign(by);
    Some(if response.dragged_by(PointerButton::Middle) || modifiers.ctrl || modifiers.alt {
        MapAction::Pan(DVec3::Y * foreshortened(camera.pitch.cos().abs()))
    } else if response.dragged_by(PointerButton::Secondary) || modifiers.shift || fingers.is_some()
    {
        MapAction::Pan(DVec3::new(-dragged.x, 0.0, foreshortened(camera.pitch.sin())))
    } else {
        MapAction::Turn(DVec2::new(-moved.x, moved.y) * TURN_PER_POINT / optics.narrowing())
    })
}

fn click(response: &egui::Response, state: &State, view: &MapView) -> Option<Action> {
    let pointer = response.interact_pointer_pos().or(response.hover_pos())?;
    let point = Vec2::new(pointer.x, pointer.y);
    let subject = view.subject_at(point);
    if subject.is_some() && !response.dragged() {
        response.ctx.set_cursor_icon(egui::CursorIcon::PointingHand);
    }
    if let Some(Subject::Body(body)) = subject
        && response.clicked()
        && let Some((site, visit)) = view.site_at(state, body, point).zip(state.map.system())
    {
        Some(if response.double_clicked() || response.triple_clicked() {
            ObserverAction::from(Stand::at(visit.star(), body, site)).into()
        } else {
            MapAction::Pick(body, site).into()
        })
    } else if response.double_clicked() || response.triple_clicked() {
        let closer = match subject.and_then(|subject| go_to(state, subject)) {
            Some(MapAction::GoTo(Place::Star(star))) => Some(MapAction::Approach(star.position_ly)),
            closer => closer.or(view.grid_point_at(state, point).map(MapAction::Approach)),
        };
        closer.map(Action::from)
    } else {
        response.clicked().then(|| MapAction::Select(subject).into())
    }
}

/// To a body or a nebula; to a star; or, from beside that star, into its system.
fn go_to(state: &State, subject: Subject) -> Option<MapAction> {
    Some(match subject {
        Subject::Body(body) => MapAction::Visit(body),
        Subject::DeepSky(id) => MapAction::GoToDeepSky(id),
        Subject::Star(id) => {
            let star = state.world.galaxy.star(id).ok()?;
            if state.map.is_beside(&star) {
                MapAction::Enter(star)
            } else {
                MapAction::GoTo(Place::Star(star))
            }
        }
    })
}

/// From the events themselves: egui's scroll is smoothed for lists, and the rig does its own.
fn wheel_and_pinch(input: &egui::InputState) -> Option<MapAction> {
    let zoom_in = |event: &egui::Event| match *event {
        egui::Event::MouseWheel { unit: egui::MouseWheelUnit::Point, delta, .. } => {
            f64::from(delta.y) * ZOOM_PER_SCROLLED_POINT
        }
        egui::Event::MouseWheel { delta, .. } => f64::from(delta.y) * ZOOM_PER_WHEEL_LINE,
        egui::Event::Zoom(factor) => f64::from(factor).ln(),
        _ => 0.0,
    };
    let touch = input.multi_touch().map_or(0.0, |touch| f64::from(touch.zoom_delta).ln());
    let total = input.events.iter().map(zoom_in).sum::<f64>() + touch;
    (total != 0.0 && total.is_finite()).then(|| MapAction::Zoom((-total).exp()))
}

fn held_keys(
    input: &egui::InputState,
    seconds: f64,
    narrowing: f64,
) -> impl Iterator<Item = MapAction> + use<> {
    let held_s = |key: Key| {
        let is_tap = |event: &&egui::Event| {
            matches!(event, egui::Event::Key { key: tapped, pressed: true, repeat: false, modifiers, .. }
                if *tapped == key && !modifiers.command)
        };
        match input.events.iter().filter(is_tap).count() {
            0 if input.key_down(key) && !input.modifiers.command => seconds,
            taps => taps as f64 * TAP_SECONDS,
        }
    };
    let axis = |less: &[Key], more: &[Key]| {
        let sum = |keys: &[Key]| keys.iter().copied().map(held_s).sum::<f64>();
        sum(more) - sum(less)
    };
    let turn = DVec2::new(
        axis(&[Key::ArrowLeft], &[Key::ArrowRight]),
        axis(&[Key::ArrowDown], &[Key::ArrowUp]),
    );
    let pan = DVec3::new(
        axis(&[Key::A], &[Key::D]),
        axis(&[Key::F], &[Key::R]),
        axis(&[Key::S], &[Key::W]),
    );
    let zoom =
        axis(&[Key::Plus, Key::Equals, Key::E, Key::PageUp], &[Key::Minus, Key::Q, Key::PageDown]);
    [
        (turn != DVec2::ZERO).then_some(MapAction::Turn(turn * TURN_PER_SECOND / narrowing)),
        (pan != DVec3::ZERO).then_some(MapAction::Pan(pan * PAN_PER_SECOND / narrowing)),
        (zoom != 0.0).then_some(MapAction::Zoom((zoom * ZOOM_PER_SECOND).exp())),
    ]
    .into_iter()
    .flatten()
}

/// Whether a key gives the keyboard to the search box, a note or the terminal.
pub fn moves_keyboard(key: Key, modifiers: Modifiers) -> bool {
    matches!((key, modifiers.command), (Key::F | Key::D, true) | (Key::Slash | Key::T, false))
}

fn command(event: &egui::Event, state: &State) -> Option<Action> {
    let (key, Modifiers { shift, command, .. }) = match *event {
        egui::Event::Copy => return Some(PanelAction::CopyName.into()),
        egui::Event::PointerButton {
            button: button @ (PointerButton::Extra1 | PointerButton::Extra2),
            pressed: true,
            ..
        } => {
            return Some(MapAction::Retrace { is_back: button == PointerButton::Extra1 }.into());
        }
        egui::Event::Key { key, pressed: true, repeat: false, modifiers, .. } => (key, modifiers),
        _ => return None,
    };
    let here = state.map.sector_in_focus().id();
    let clock = |action| state.map.system().map(|_| MapAction::Clock(action).into());
    Some(match key {
        Key::F if command => PanelAction::FocusSearch.into(),
        Key::D if command => PanelAction::Annotate(state.map.selected()?).into(),
        Key::Z if command && !shift && state.author.can_edit() => AtlasAction::Undo.into(),
        Key::Z | Key::Y if command && state.author.can_edit() => AtlasAction::Redo.into(),
        _ if command => return None,
        Key::Space if state.tour().is_some() => TourAction::TogglePause.into(),
        Key::OpenBracket | Key::CloseBracket if state.tour().is_some() => {
            TourAction::Skip { is_back: key == Key::OpenBracket }.into()
        }
        Key::F3 => PanelAction::ToggleTab(Tab::Sights).into(),
        Key::F4 => Action::TogglePhotoMode,
        Key::Num1 => PanelAction::ToggleTab(Tab::Route).into(),
        Key::Num2 => PanelAction::ToggleTab(Tab::Find).into(),
        Key::Num3 => PanelAction::ToggleTab(Tab::Log).into(),
        Key::Num4 => PanelAction::ToggleTab(Tab::Export).into(),
        Key::Num5 => PanelAction::ToggleCamera.into(),
        Key::F2 => PanelAction::ToggleTab(Tab::Atlas).into(),
        Key::Z => ObserverAction::Toggle.into(),
        Key::Num7 => OpticsAction::Narrower.into(),
        Key::Num8 => OpticsAction::Wider.into(),
        Key::Num9 => OpticsAction::Darker.into(),
        Key::Num0 => OpticsAction::Brighter.into(),
        Key::U => OpticsAction::Reset.into(),
        Key::J => PanelAction::RouteTo(state.map.selected()?).into(),
        Key::M => NavigatorAction::MeasureFrom(
            state.map.selected().filter(|_| state.chart().measured_from.is_none()),
        )
        .into(),
        Key::Y => PanelAction::CopyPlace.into(),
        Key::OpenBracket => MapAction::Retrace { is_back: true }.into(),
        Key::CloseBracket => MapAction::Retrace { is_back: false }.into(),
        Key::Slash => PanelAction::FocusSearch.into(),
        Key::I => CockpitAction::Board.into(),
        Key::T => TerminalAction::Open.into(),
        Key::F1 | Key::Questionmark => PanelAction::ToggleHelp.into(),
        Key::V => PanelAction::ToggleHidden.into(),
        Key::Escape => PanelAction::Dismiss.into(),
        Key::N => Action::SelectNext { backwards: shift },
        Key::Enter if state.observer().is_some() => {
            observer::follow(state, state.map.selection()?)?
        }
        Key::Enter => go_to(state, state.map.selection()?)?.into(),
        Key::Backspace => MapAction::BackOut.into(),
        Key::K => MapAction::ToggleConstellations.into(),
        Key::O => MapAction::ToggleGuides.into(),
        Key::Space => clock(ClockAction::TogglePause)?,
        Key::B => clock(ClockAction::Reverse)?,
        Key::Comma => clock(ClockAction::Slower)?,
        Key::Period => clock(ClockAction::Faster)?,
        Key::L => {
            MapAction::List(Some(here).filter(|&id| Some(id) != state.map.listed_sector())).into()
        }
        Key::H if shift => Edit::Home(here).into(),
        Key::H | Key::Home => MapAction::GoHome.into(),
        Key::G => MapAction::ShowGalaxy.into(),
        Key::X => MapAction::ToggleGrid.into(),
        Key::C => MapAction::ToggleClassicGrid.into(),
        Key::P | Key::F12 => Request::Screenshot.into(),
        Key::F11 => Request::ToggleFullScreen.into(),
        _ => return None,
    })
}
