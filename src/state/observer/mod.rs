//! The camera of someone who stands on a solid body, with no ship.
//!
//! The map's camera waits above the site, and keeps the selection and the clock. `travel.rs` hands over
//! between the two.

mod choice;
mod descent;
mod passing;
mod stance;
mod sunset;
mod target;
mod travel;

use std::f64::consts::{FRAC_PI_2, PI, TAU};
use std::sync::Arc;

pub use choice::is_earth;
use glam::{DQuat, DVec2, DVec3};
pub(super) use passing::Outlook;
pub use stance::{Horizon, Stance};
pub use sunset::sun_setting_to;
pub(super) use sunset::sunset;
pub use target::Target;
pub use travel::{ObserverAction, Stand};

use self::descent::Descent;
use self::travel::Onward;
use super::map::{Camera, Map};
use super::optics::{Optics, OpticsAction};
use crate::flight::Space;
use crate::galaxy::StarId;
use crate::system::Date;
use crate::system::units::DAY_S;
use crate::universe::{Orrery, Position, Subject, Tick};

/// The tangent of half the usual field of view, which is 60°.
const USUAL_HALF_EXTENT: f64 = 0.577_350_269_189_625_8;
/// Zooming out from this field leaves the ground.
const WIDEST_ZOOM_DEG: f64 = 100.0;
/// A zoom by a factor of e covers this much of the descent, or narrows the field by this power of e.
const PROGRESS_PER_ZOOM: f64 = 0.25;
const FIELD_PER_ZOOM: f64 = 1.3;
/// The time constants of a wheel's step, and of the turn to a target.
const ZOOM_S: f64 = 0.07;
const SLEW_S: f64 = 0.18;
/// A pan by one unit moves the eye this far, plus its own height.
const STRIDE_KM: f64 = 0.03;
/// In half fields. A sky that turns more slowly than the first in a second is held still, until it lags by
/// the second. That lets the renderer finish its stars, which any motion would throw away.
const UNSEEN_DRIFT_PER_S: f64 = 4e-4;
const MOST_LAG: f64 = 0.02;

pub struct Observer {
    pub optics: Optics,
    stance: Stance,
    /// As in [`Horizon`].
    bearing: DVec2,
    target: Option<Target>,
    /// From the target's bearing to the camera's. It decays to nothing.
    slew: DVec2,
    /// The logarithm of the zoom still to come.
    pending_zoom: f64,
    descent: Descent,
    /// As the system looks from here.
    orrery: Orrery,
    horizon: Horizon,
    /// The orientation that is shown on the ground.
    steadied: DQuat,
    /// Whether nothing in the sky moved fast enough to be seen in the last step.
    is_creeping: bool,
    /// What to do once back at the map's camera.
    onward: Option<Onward>,
}

/// All that decides a camera's picture but the date.
#[derive(Clone, Copy, PartialEq)]
pub enum Aim {
    Map(Camera),
    Ground { stance: Stance, orientation: DQuat, progress: f64, optics: Optics },
}

impl Observer {
    /// Still at the map's camera, and bound for the ground.
    fn new(space: &Arc<Space>, date: Date, stance: Stance, bearing: DVec2) -> Self {
        let orrery = Orrery::seen_from(Arc::clone(space), date, stance.body);
        let horizon = stance.horizon(&orrery);
        Self {
            optics: Optics::new(USUAL_HALF_EXTENT),
            stance,
            bearing,
            target: None,
            slew: DVec2::ZERO,
            pending_zoom: 0.0,
            descent: Descent { progress: 0.0, goal: 1.0, top_azimuth: 0.0 },
            orrery,
            horizon,
            steadied: horizon.orientation(bearing),
            is_creeping: false,
            onward: None,
        }
    }

    pub fn stance(&self) -> Stance {
        self.stance
    }

    pub fn orrery(&self) -> &Orrery {
        &self.orrery
    }

    pub fn horizon(&self) -> Horizon {
        self.horizon
    }

    /// The way that it faces, as in [`Horizon`].
    pub fn bearing(&self) -> DVec2 {
        self.bearing
    }

    pub fn bearing_of(&self, position: Position) -> DVec2 {
        self.horizon.bearing(self.horizon.eye.to(position))
    }

    /// As [`Viewpoint::following`](crate::logbook::Viewpoint::following).
    pub(super) fn following(&self) -> Option<(StarId, Option<String>)> {
        match self.target.as_ref()?.subject? {
            Subject::Star(id) => Some((id, None)),
            Subject::Body(body) => {
                Some((self.orrery.star().id, Some(self.orrery.space().body(body).name.clone())))
            }
            Subject::DeepSky(_) => None,
        }
    }

    pub fn target(&self) -> Option<&Target> {
        self.target.as_ref()
    }

    pub fn is_on_ground(&self) -> bool {
        self.descent.progress == 1.0
    }

    pub(super) fn aim(&self) -> Aim {
        let Self { stance, steadied, descent, optics, .. } = *self;
        Aim::Ground { stance, orientation: steadied, progress: descent.progress, optics }
    }

    /// False once the map has been sent to another body.
    pub fn is_below(&self, map: &Map) -> bool {
        let body = map.visit().map(|visit| (visit.star(), visit.followed));
        body == Some((self.orrery.star(), self.stance.body))
    }

    /// At once, and stops following.
    pub fn face(&mut self, bearing: DVec2) {
        (self.target, self.slew) = (None, DVec2::ZERO);
        self.set_bearing(bearing);
        self.steadied = self.horizon.orientation(self.bearing);
    }

    fn set_bearing(&mut self, bearing: DVec2) {
        self.bearing =
            DVec2::new(bearing.x.rem_euclid(TAU), bearing.y.clamp(-FRAC_PI_2, FRAC_PI_2));
    }

    fn turn(&mut self, by: DVec2) {
        self.descent.top_azimuth += by.x;
        self.face(self.bearing + by);
    }

    /// Right, up and ahead.
    fn pan(&mut self, by: DVec3) {
        let radius_km = self.orrery.space().body(self.stance.body).radius_km;
        let step_km = by * (STRIDE_KM + 2.0 * self.stance.height_km);
        self.stance = self.stance.moved(step_km, self.bearing.x, radius_km);
    }

    fn follow(&mut self, target: Option<Target>) {
        self.slew = target.as_ref().map_or(DVec2::ZERO, |target| {
            let gap = self.bearing - self.bearing_of(target.position(&self.orrery));
            gap.with_x((gap.x + PI).rem_euclid(TAU) - PI)
        });
        self.target = target;
    }

    /// Ends the descent and any turn at once.
    fn arrive(&mut self, date: Date) {
        (self.descent.progress, self.descent.goal, self.slew) = (1.0, 1.0, DVec2::ZERO);
        self.advance(date, false, &mut Tick::new(0.0));
        self.steadied = self.horizon.orientation(self.bearing);
    }

    /// A live clock has run on through any sleep, which a tick leaves out.
    fn advance(&mut self, date: Date, is_live: bool, tick: &mut Tick) {
        let (before, bodies_before) = (self.horizon.orientation(self.bearing), self.bodies_up());
        let passed_s = (date.days_since_j2000() - self.orrery.date().days_since_j2000()) * DAY_S;
        let unseen = UNSEEN_DRIFT_PER_S * tick.seconds.max(if is_live { passed_s } else { 0.0 });
        if date != self.orrery.date() {
            let space = Arc::clone(self.orrery.space());
            self.orrery = Orrery::seen_from(space, date, self.stance.body);
        }
        self.horizon = self.stance.horizon(&self.orrery);
        self.advance_zoom(tick);
        self.descent.advance(tick);
        if self.is_on_ground() {
            self.descent.top_azimuth = 0.0;
        }

        let half_extent = USUAL_HALF_EXTENT / self.optics.magnification();
        if let Some(target) = &self.target {
            let slew = self.slew * (-tick.seconds / SLEW_S).exp();
            self.slew = if slew.length() < 1e-3 * half_extent { DVec2::ZERO } else { slew };
            self.set_bearing(self.bearing_of(target.position(&self.orrery)) + self.slew);
            tick.animate_if(self.slew != DVec2::ZERO);
        }
        let now = self.horizon.orientation(self.bearing);
        let is_turning = drift(before, now, half_extent) > unseen;
        if is_turning || drift(self.steadied, now, half_extent) > MOST_LAG {
            self.steadied = now;
        }
        let ahead = now * DVec3::NEG_Z;
        let is_passing = |&(body, was): &(usize, DVec3)| {
            was.distance(ahead) < 3.0 * half_extent
                && was.distance(self.direction_of(body)) > unseen * half_extent
        };
        self.is_creeping =
            self.is_on_ground() && !is_turning && !bodies_before.iter().any(is_passing);
    }

    fn direction_of(&self, body: usize) -> DVec3 {
        self.horizon.eye.to(self.orrery.position(body)).normalize()
    }

    /// The major bodies that are above the horizon, with their directions.
    fn bodies_up(&self) -> Vec<(usize, DVec3)> {
        (0..self.orrery.system().major_bodies().len())
            .map(|body| (body, self.direction_of(body)))
            .filter(|&(_, direction)| self.horizon.bearing(direction).y > 0.0)
            .collect()
    }

    /// On the ground a zoom changes the field. Past the widest, and above the ground, it changes the height.
    fn advance_zoom(&mut self, tick: &mut Tick) {
        let left = self.pending_zoom * (-tick.seconds / ZOOM_S).exp();
        let left = if left.abs() < 1e-3 { 0.0 } else { left };
        let step = std::mem::replace(&mut self.pending_zoom, left) - left;
        tick.animate_if(step != 0.0);
        if step == 0.0 || self.onward.is_some() {
            return;
        }
        let fov_deg = self.optics.fov_deg();
        if self.is_on_ground() && (step < 0.0 || fov_deg < WIDEST_ZOOM_DEG) {
            let zoomed_deg = fov_deg * (FIELD_PER_ZOOM * step).exp();
            self.optics
                .apply(OpticsAction::Field(Some(zoomed_deg.min(WIDEST_ZOOM_DEG.max(fov_deg)))));
        } else {
            self.descent.goal = (self.descent.goal - PROGRESS_PER_ZOOM * step).clamp(0.0, 1.0);
        }
    }
}

/// About how far the picture moves between two orientations, in half fields: by a shift, or by a roll.
fn drift(from: DQuat, to: DQuat, half_extent: f64) -> f64 {
    let turn = 2.0 * (from.inverse() * to).xyz();
    (turn.truncate().length() / half_extent).max(turn.z.abs())
}
