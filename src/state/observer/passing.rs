//! The observer on a tour, which sets all of its state in each frame.

use std::f64::consts::{PI, TAU};

use glam::{DVec2, DVec3, FloatExt};

use super::{Horizon, Stance};
use crate::logbook::GroundView;
use crate::state::{OpticsAction, State};
use crate::system::Site;
use crate::universe::Orrery;

/// A turn is made in a field at least as wide as itself, up to this.
const WIDEST_TURNING_FIELD_DEG: f64 = 50.0;

/// A view from the ground, with its sky's axes on its own date.
#[derive(Clone, Copy)]
pub struct Outlook {
    pub view: GroundView,
    stance: Stance,
    horizon: Horizon,
}

impl Outlook {
    /// None unless the body is solid.
    pub fn new(view: GroundView, orrery: &Orrery, body: usize) -> Option<Self> {
        let site = Site::new(view.site_deg[0], view.site_deg[1]).ok();
        let site = site.filter(|_| orrery.space().body(body).is_landable())?;
        let stance = Stance::new(body, site, view.height_km);
        Some(Self { view, stance, horizon: stance.horizon(orrery) })
    }

    /// In radians, about their body's centre.
    pub fn angle_to(&self, other: &Self) -> f64 {
        self.stance.site.up().distance(other.stance.site.up())
    }

    fn bearing(&self) -> DVec2 {
        self.view.facing_deg.map(f64::to_radians).into()
    }
}

impl State {
    /// A share of the way between two views on the body that the map is at. `progress` is of the descent.
    pub(in crate::state) fn pass_on_ground(
        &mut self,
        [from, to]: [&Outlook; 2],
        share: f64,
        progress: f64,
    ) {
        let up = from.stance.site.up().lerp(to.stance.site.up(), share);
        let site =
            if from.stance.site == to.stance.site { to.stance.site } else { Site::below(up) };
        let height_km =
            from.stance.height_km * (to.stance.height_km / from.stance.height_km).powf(share);
        let site_deg = [site.latitude_deg, site.longitude_deg];
        self.descend_to(Some(GroundView { site_deg, height_km, ..to.view }));
        let Some(observer) = &mut self.observer else { return };

        // As time passes it follows the sky, if that is the smaller turn: the two views are then of one thing.
        let ends = [from, to];
        let in_sky: [DVec3; 2] = ends.map(|end| end.horizon.direction(end.bearing()));
        let on_land = ends.map(|end| observer.horizon.direction(end.bearing()));
        let [sky_turn, land_turn] = [in_sky, on_land].map(|[from, to]| from.angle_between(to));
        let mut turn = to.bearing() - from.bearing();
        turn.x = (turn.x + PI).rem_euclid(TAU) - PI;
        let follows_sky = sky_turn < 0.5 * land_turn && share < 1.0;
        observer.face(match follows_sky {
            true => observer.horizon.bearing(in_sky[0].slerp(in_sky[1], share)),
            false => from.bearing() + turn * share,
        });

        let turn_deg = land_turn.lerp(sky_turn, f64::from(follows_sky)).to_degrees();
        observer.optics.set_picture_size(self.picture_px);
        let fields = ends.map(|end| end.view.fov_deg);
        observer.optics.blend_field(fields, share, turn_deg.min(WIDEST_TURNING_FIELD_DEG));
        observer.optics.apply(OpticsAction::Exposure(self.map.optics.exposure_stops()));
        observer.optics.apply(OpticsAction::Roll(self.map.optics.roll_deg()));
        (observer.descent.progress, observer.descent.goal) = (progress, progress.round());
    }
}
