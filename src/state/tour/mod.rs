//! A tour as it plays. It drives the map's camera, the observer and the clock, and is a function of its own
//! time alone, so that a film of it repeats exactly.

mod key;
mod leg;

use std::sync::Arc;
use std::time::Duration;

use self::key::{Anchor, Key};
use self::leg::Leg;
use super::{ClockAction, CockpitAction, Control, MapOptions, State, TerminalAction};
use crate::galaxy::Galaxy;
use crate::logbook::{Overlays, Stop, Tour};
use crate::system::Date;
use crate::universe::Tick;

/// A caption fades out over the start of a flight, and the next fades in over its end.
const CAPTION_FADE_S: f64 = 0.6;

#[derive(Clone, Debug, PartialEq)]
pub enum TourAction {
    /// Flies from the present view to this stop, and goes on from there.
    Play(Arc<Tour>, usize),
    TogglePause,
    Skip {
        is_back: bool,
    },
    End,
}

pub struct Playing {
    pub tour: Arc<Tour>,
    /// Of the stop that the camera is at, or bound for.
    pub index: usize,
    /// The user then has the camera.
    pub is_paused: bool,
    leg: Leg,
    /// Whether the leg starts at the stop before, and not at a view of the user's.
    is_from_stop: bool,
    /// Of the leg, and then of the stay.
    elapsed_s: f64,
    /// The user's own, which come back at the end.
    options: MapOptions,
}

impl Playing {
    /// The stop whose caption shows, and its opacity.
    pub fn caption(&self) -> (&Stop, f32) {
        let (flight_s, stops) = (self.leg.seconds(), &self.tour.stops);
        let fade_s = CAPTION_FADE_S.min(flight_s / 2.0);
        match self.elapsed_s {
            now_s if now_s >= flight_s || self.is_paused => (&stops[self.index], 1.0),
            now_s if now_s < fade_s && self.is_from_stop => {
                (&stops[self.index - 1], (1.0 - now_s / fade_s) as f32)
            }
            now_s => (&stops[self.index], (1.0 - (flight_s - now_s) / fade_s).max(0.0) as f32),
        }
    }

    /// Whether the camera came to this stop by a cut.
    pub fn is_after_cut(&self) -> bool {
        self.leg.seconds() == 0.0
    }

    pub fn is_flying(&self) -> bool {
        !self.is_paused && self.elapsed_s < self.leg.seconds()
    }

    /// Until the camera moves on. None while it is paused.
    pub fn time_left(&self) -> Option<Duration> {
        (!self.is_paused)
            .then(|| Duration::from_secs_f64((self.length_s() - self.elapsed_s).max(0.0)))
    }

    fn length_s(&self) -> f64 {
        self.leg.seconds() + self.tour.stops[self.index].seconds.max(0.0)
    }

    /// On the way, only what both ends have.
    fn overlays(&self) -> Overlays {
        let own = self.tour.stops[self.index].overlays;
        let left = self.tour.stops[self.index - usize::from(self.is_from_stop && self.is_flying())]
            .overlays;
        Overlays {
            grid: own.grid && left.grid,
            labels: own.labels && left.labels,
            constellations: own.constellations && left.constellations,
        }
    }
}

/// From the start of its first stop to the end of its last.
pub fn length_s(galaxy: &Galaxy, tour: &Tour) -> f64 {
    let first = Leg::at_rest(Key::of(galaxy, &tour.stops[0].view, Date::J2000));
    let legs = tour.stops[1..].iter().scan(first, |leg, stop| {
        *leg = leg_to(galaxy, leg.end(), stop, stop.flight_seconds);
        Some(leg.seconds())
    });
    legs.chain(tour.stops.iter().map(|stop| stop.seconds)).sum()
}

fn leg_to(galaxy: &Galaxy, from: &Key, stop: &Stop, seconds: Option<f64>) -> Leg {
    let date = from.anchor.as_ref().map_or(Date::J2000, |anchor| anchor.date);
    Leg::plan(from.clone(), Key::of(galaxy, &stop.view, date), seconds)
}

impl State {
    pub fn tour(&self) -> Option<&Playing> {
        self.tour.as_ref()
    }

    pub fn conduct(&mut self, action: TourAction) {
        let playing = self.tour.as_ref().map(|it| (Arc::clone(&it.tour), it.index, it.is_paused));
        match (action, playing) {
            (TourAction::Play(tour, index), _) => {
                self.map.depart();
                self.fly_to_stop(&tour, index);
            }
            (TourAction::TogglePause, Some((tour, index, true))) => self.fly_to_stop(&tour, index),
            (TourAction::TogglePause, Some(_)) => self.pause_tour(),
            (TourAction::Skip { is_back: true }, Some((tour, index, _))) => {
                self.fly_to_stop(&tour, index.saturating_sub(1));
            }
            (TourAction::Skip { .. }, Some((tour, index, _))) if index + 1 < tour.stops.len() => {
                self.fly_to_stop(&tour, index + 1);
            }
            _ => self.end_tour(),
        }
    }

    /// At its first stop, with no flight there.
    pub fn start_tour(&mut self, tour: &Tour) {
        let Some(tour) = self.ready_for(tour) else { return };
        let leg = Leg::at_rest(Key::of(&self.world.galaxy, &tour.stops[0].view, Date::J2000));
        self.begin(tour, 0, leg);
    }

    /// Hands the camera to the user, until the tour is resumed.
    pub fn pause_tour(&mut self) {
        self.tour.iter_mut().for_each(|playing| playing.is_paused = true);
    }

    pub fn end_tour(&mut self) {
        self.map.options = self.tour.take().map_or(self.map.options, |playing| playing.options);
    }

    /// False if no tour has the camera.
    pub(super) fn advance_tour(&mut self, tick: &mut Tick) -> bool {
        let Some(mut playing) = self.tour.take_if(|playing| !playing.is_paused) else {
            return false;
        };
        // The window sleeps through a stay, and no more than that is made up for.
        let stay_left_s = playing.length_s() - playing.elapsed_s;
        let slept_s = if playing.is_flying() { 0.0 } else { tick.waited_s.min(stay_left_s) };
        tick.animate_if(playing.is_flying());
        playing.elapsed_s += tick.seconds.max(slept_s);
        while playing.elapsed_s >= playing.length_s()
            && let Some(next) = playing.tour.stops.get(playing.index + 1)
        {
            playing.elapsed_s -= playing.length_s();
            playing.leg = leg_to(&self.world.galaxy, playing.leg.end(), next, next.flight_seconds);
            (playing.index, playing.is_from_stop) = (playing.index + 1, true);
            tick.animate_if(true);
        }
        let is_over = playing.elapsed_s >= playing.length_s();
        self.take_pose(playing);
        if is_over {
            self.end_tour();
            tick.animate_if(true);
        }
        true
    }

    fn fly_to_stop(&mut self, tour: &Tour, index: usize) {
        let here = self.tour.as_ref().filter(|playing| playing.is_flying()).map(|playing| {
            let ([from, to], share) = playing.leg.at(playing.elapsed_s);
            let ground = from.descent_towards(to, share).map(|([_, to], down)| (to, down));
            Key { ground, ..from.towards(to, share).0 }
        });
        let Some(tour) = self.ready_for(tour) else { return };
        let (galaxy, index) = (&self.world.galaxy, index.min(tour.stops.len() - 1));
        let here = here.unwrap_or_else(|| Key::of(galaxy, &self.viewpoint(), self.clock.date));
        let leg = leg_to(galaxy, &here, &tour.stops[index], None);
        self.begin(tour, index, leg);
    }

    /// Leaves whatever else has the window. Gives as much of the tour as may be seen.
    fn ready_for(&mut self, tour: &Tour) -> Option<Tour> {
        self.end_tour_or_photo_mode();
        self.operate(TerminalAction::Close);
        if self.cockpit.is_boarded() {
            self.fly(CockpitAction::Press(Control::Map));
        }
        self.author.log.tour_seen_in(&self.world.galaxy, tour)
    }

    fn begin(&mut self, tour: Tour, index: usize, leg: Leg) {
        let (tour, options) = (Arc::new(tour), self.map.options);
        self.take_pose(Playing {
            tour,
            index,
            is_paused: false,
            leg,
            is_from_stop: false,
            elapsed_s: 0.0,
            options,
        });
    }

    fn take_pose(&mut self, playing: Playing) {
        let ([from, to], share) = playing.leg.at(playing.elapsed_s);
        let (key, has_crossed) = from.towards(to, share);
        let far = if has_crossed { from } else { to };
        if let Some(anchor) = key.anchor.as_ref().or(far.anchor.as_ref()) {
            self.clock.apply(ClockAction::Set(anchor.date));
        }
        let ends = [far, &key].map(|key| key.anchor.as_ref().map(Anchor::place));
        self.map.pass(key.camera, ends, self.clock.date);
        self.map.optics.blend_field([from.fov_deg, to.fov_deg], share, 0.0);
        self.map.options.show_only(playing.overlays());
        let is_leaving = playing.is_from_stop && playing.elapsed_s < playing.leg.seconds() / 2.0;
        self.map.select_as_in(&playing.tour.stops[playing.index - usize::from(is_leaving)].view);

        self.observer = None;
        if let Some((ends, down)) = from.descent_towards(to, share) {
            self.pass_on_ground(ends.each_ref(), share, down);
        }
        self.tour = Some(playing);
    }
}
