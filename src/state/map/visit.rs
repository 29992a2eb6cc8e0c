//! The system that the map is in, and where to put the camera to show it, or one body, at its best.

use std::f64::consts::TAU;
use std::sync::Arc;

use glam::{DQuat, DVec3};

use super::Camera;
use crate::flight::Space;
use crate::galaxy::{Galaxy, Kind, Star};
use crate::system::units::{G, LY_KM};
use crate::system::{Body, BodyKind, Date, Nature, Site, System};
use crate::universe::curves::log_smoothstep;
use crate::universe::{Comet, Orrery};

const SYSTEM_PITCH: f64 = 32_f64.to_radians();
/// How far round from the sunward side a body is seen, so that some of its night shows.
const PHASE_ANGLE: f64 = 52_f64.to_radians();
/// How far above its equator, on the side that is lit.
const LIFT: f64 = 0.33;
/// In its radii: where a body overflows the screen.
const NEAREST_RADII: f64 = 1.6;
/// The same for a black hole, whose shadow is larger than its horizon.
const NEAREST_SCHWARZSCHILD_RADII: f64 = 5.0;
/// From this many times its radius, all of an orbit is well within the view at any angle.
const WHOLE_ORBIT_RADII: f64 = 3.0;
/// In radians: how far out of its plane a neutron star's equator is seen from, and a disc. From any
/// higher, the near side of a disc would hide the image of its underside.
const GRAZING: f64 = 0.15;
const DISC_GRAZING: f64 = 0.06;
/// In radians: how far to one side of a black hole or a neutron star its companion is put.
const COMPANION_ASIDE: f64 = 0.17;
/// Beyond the planets, and still so near that the sky is the same.
const OUTSKIRTS_LY: f64 = 0.005;
/// The camera tilts from the galaxy's plane to the system's between these distances.
pub(super) const TILTS_LY: [f64; 2] = [0.4, 0.01];

pub struct Visit {
    pub orrery: Orrery,
    /// The body that the camera moves with.
    pub followed: usize,
    pub selected: Option<usize>,
    /// The site that was last chosen, and its body.
    pub(super) picked: Option<(usize, Site)>,
    /// Towards the middle of the galaxy, where the sky is brightest.
    to_core: DVec3,
}

impl Visit {
    pub(in crate::state) fn new(galaxy: &Galaxy, star: &Star, date: Date) -> Self {
        let space = Arc::new(Space::new(System::of(galaxy, star)));
        let [x, z] = galaxy.extent_ly();
        let to_core = (DVec3::new(x, 0.0, z) / 2.0 - star.position_ly).normalize_or(DVec3::X);
        Self {
            orrery: Orrery::new(space, date),
            followed: 0,
            selected: None,
            picked: None,
            to_core,
        }
    }

    pub fn system(&self) -> &System {
        self.orrery.system()
    }

    pub fn star(&self) -> Star {
        self.orrery.star()
    }

    /// Returns how far that moves the body that is followed.
    pub(super) fn set_date(&mut self, date: Date) -> DVec3 {
        let before_ly = self.orrery.offset_ly(self.followed);
        self.orrery = Orrery::new(Arc::clone(self.orrery.space()), date);
        self.orrery.offset_ly(self.followed) - before_ly
    }

    pub(super) fn focus_to_body_ly(&self, camera: &Camera, body: usize) -> DVec3 {
        camera.focus().to(self.orrery.position(body))
    }

    pub fn tilt_at(&self, distance_ly: f64) -> DQuat {
        let share = log_smoothstep(TILTS_LY[0], TILTS_LY[1], distance_ly);
        DQuat::IDENTITY.slerp(self.orrery.tilt(), share.into())
    }

    /// What entering the system shows. A black hole or a neutron star would be lost in the overview.
    pub fn opening(&self, from: Camera) -> Camera {
        match self.star().kind {
            Kind::BlackHole | Kind::NeutronStar => self.portrait(0, from),
            _ => self.overview(from),
        }
    }

    /// The star, its planets and its nearest companion.
    pub fn overview(&self, from: Camera) -> Camera {
        Camera { distance_ly: self.overview_ly(), ..self.planets_view(from) }
    }

    /// The camera's distance in the overview.
    pub fn overview_ly(&self) -> f64 {
        let orbit =
            self.companion().and_then(|star| self.system().bodies[star].ellipse(Date::J2000));
        let companion_ly = orbit.map_or(0.0, |ellipse| ellipse.apsides_km()[1] / LY_KM);
        (2.3 * self.extent_ly(0)).max(WHOLE_ORBIT_RADII * companion_ly)
    }

    /// The star and its planets.
    pub fn planets_view(&self, from: Camera) -> Camera {
        self.family_view(0, Camera { pitch: SYSTEM_PITCH, ..from })
    }

    /// A planet and its moons.
    pub fn family_view(&self, body: usize, from: Camera) -> Camera {
        self.looking_at(body, Camera { distance_ly: 2.3 * self.extent_ly(body), ..from })
    }

    pub fn portrait(&self, index: usize, from: Camera) -> Camera {
        let body = &self.system().bodies[index];
        let radius_km = body.equatorial_radius_km();
        if body.kind() == BodyKind::Star {
            return self.star_portrait(index, from);
        }
        if let Some(comet) = Comet::of(body, self.orrery.date()).filter(Comet::is_showy) {
            return self.comet_portrait(index, &comet, from);
        }
        let distance_km =
            body.rings.as_ref().map_or(0.0, |rings| 2.3 * rings.outer_km).max(3.3 * radius_km);
        let pole = self.orrery.orientation(index) * DVec3::Z;
        let to_sun = (self.orrery.offset_ly(self.orrery.sun_of(index))
            - self.orrery.offset_ly(index))
        .normalize();
        if let Some(shadow) = self.eclipse_on(index, to_sun) {
            return self.seen_from(index, shadow + 0.3 * to_sun, distance_km, from);
        }
        let level = DQuat::from_axis_angle(pole, PHASE_ANGLE)
            * to_sun.reject_from_normalized(pole).normalize_or(pole.any_orthonormal_vector());
        let lift = if body.rings.is_some() {
            LIFT.copysign(to_sun.dot(pole))
        } else {
            to_sun.dot(pole) + 0.15
        };
        self.seen_from(index, level + pole * lift, distance_km, from)
    }

    /// The site that was chosen on the selected body.
    pub fn picked(&self) -> Option<(usize, Site)> {
        self.picked.filter(|&(body, _)| self.selected == Some(body))
    }

    /// The site that has a camera at its zenith.
    pub fn site_below(&self, body: usize, camera: &Camera) -> Site {
        let to_eye = self.orrery.position(body).to(camera.pose().eye);
        Site::below(self.orrery.orientation(body).inverse() * to_eye)
    }

    /// Straight down on a site of the body that is followed.
    pub fn over(&self, site: Site, from: Camera) -> Camera {
        let up = self.orrery.orientation(self.followed) * site.up();
        self.seen_from(self.followed, up, 1.1 * self.nearest_ly() * LY_KM, from)
    }

    /// The body that is followed, with another beside it in the distance. Also gives the field, in radians.
    pub fn before(&self, other: usize, from: Camera) -> (Camera, f64) {
        let (bodies, orrery) = (&self.system().bodies, &self.orrery);
        let (way, away_ly) =
            (orrery.offset_ly(other) - orrery.offset_ly(self.followed)).normalize_and_length();
        let width_km =
            bodies[other].rings.as_ref().map_or(bodies[other].radius_km, |rings| rings.outer_km);
        let field = (3.2 * width_km / (away_ly * LY_KM)).min(1.0);
        let aside = DQuat::from_axis_angle(orrery.tilt() * DVec3::Y, 0.42 * field);
        let distance_km = 4.6 * bodies[self.followed].radius_km / field;
        let mut camera = self.seen_from(self.followed, aside * -way, distance_km, from);
        let tilted = Camera { tilt: orrery.tilt(), ..camera };
        camera.shift(way.reject_from_normalized(tilted.forward()) * 0.5 * camera.distance_ly);
        (camera, field)
    }

    /// Outwards along a direction in the galaxy, with the whole system behind the camera.
    pub fn facing(&self, direction: DVec3, from: Camera) -> Camera {
        let mut camera = self.seen_from(0, -direction, OUTSKIRTS_LY * LY_KM, from);
        camera.shift(2.0 * OUTSKIRTS_LY * direction);
        camera
    }

    /// The direction from a solid body's centre to where a moon hides its sun, or nearly all of it.
    fn eclipse_on(&self, index: usize, to_sun: DVec3) -> Option<DVec3> {
        let (bodies, sun) = (self.system().major_bodies(), self.orrery.sun_of(index));
        let body = bodies.get(index).filter(|body| body.is_landable())?;
        let from_body_km =
            |other| (self.orrery.offset_ly(other) - self.orrery.offset_ly(index)) * LY_KM;
        let size = |other: usize| bodies[other].radius_km / from_body_km(other).length();
        let moons = (0..bodies.len()).filter(|&moon| bodies[moon].parent == Some(index));
        moons.filter(|&moon| size(moon) > 0.85 * size(sun)).find_map(|moon| {
            let axis = from_body_km(moon).reject_from_normalized(to_sun) / body.radius_km;
            (from_body_km(moon).dot(to_sun) > 0.0 && axis.length() < 1.0)
                .then(|| axis + to_sun * (1.0 - axis.length_squared()).sqrt())
        })
    }

    /// Both tails, from the north of the plane that they fan out in.
    fn comet_portrait(&self, index: usize, comet: &Comet<'_>, from: Camera) -> Camera {
        let [pole, downwind] = [comet.pole(), comet.downwind()];
        let to_eye = self.system().to_galaxy * (pole * pole.z.signum() - 0.2 * downwind);
        let camera = self.seen_from(index, to_eye, 1.05 * comet.tail_km, from);
        let middle_km = downwind * 0.3 * comet.tail_km;
        camera.with_focus(self.orrery.position_from(index, middle_km))
    }

    fn star_portrait(&self, index: usize, from: Camera) -> Camera {
        let body = &self.system().bodies[index];
        let distance_km = body.radius_km * portrait_radii(body);
        if !matches!(body.star_kind, Some(Kind::BlackHole | Kind::NeutronStar)) {
            return self.looking_at(index, Camera { distance_ly: distance_km / LY_KM, ..from });
        }
        self.seen_from(index, -self.best_backdrop(index), distance_km, from)
    }

    /// The way to look at a black hole or a neutron star. Behind it is its companion, or else as bright a
    /// part of the galaxy's band as a view from just off its plane allows.
    fn best_backdrop(&self, index: usize) -> DVec3 {
        let (body, to_galaxy) = (&self.system().bodies[index], self.system().to_galaxy);
        if let Some(companion) = body.parent.or(self.companion()) {
            let aside = DQuat::from_axis_angle(to_galaxy * DVec3::Z, COMPANION_ASIDE);
            return aside * (self.orrery.offset_ly(companion) - self.orrery.offset_ly(index));
        }
        let (plane, grazing) = match body.accretion_disc() {
            Some(disc) => (to_galaxy * disc.plane, DISC_GRAZING),
            None if body.nature == Nature::BlackHole => return self.to_core,
            None => (to_galaxy, GRAZING),
        };
        let ways = (0..360).map(|degrees| {
            let (sin, cos) = (TAU * f64::from(degrees) / 360.0).sin_cos();
            plane * DVec3::new(cos, sin, -grazing).normalize()
        });
        // The band is narrow, so nearness to the galaxy's plane counts for more than nearness to its core.
        let brightness = |way: &DVec3| way.dot(self.to_core) - 4.0 * way.y.abs();
        ways.max_by(|a, b| brightness(a).total_cmp(&brightness(b))).unwrap_or(self.to_core)
    }

    /// `to_eye` is along the galaxy's axes.
    fn seen_from(&self, body: usize, to_eye: DVec3, distance_km: f64, from: Camera) -> Camera {
        let to_eye = (self.orrery.tilt().inverse() * to_eye).normalize();
        let camera = Camera {
            distance_ly: distance_km / LY_KM,
            yaw: to_eye.x.atan2(to_eye.z),
            pitch: to_eye.y.asin(),
            ..from
        };
        self.looking_at(body, camera)
    }

    /// The nearest of the first star's.
    fn companion(&self) -> Option<usize> {
        let bodies = &self.system().bodies;
        let axis_km =
            |index: &usize| bodies[*index].ellipse(Date::J2000).map_or(0.0, |it| it.axis_km);
        (1..bodies.len())
            .filter(|&index| {
                bodies[index].kind() == BodyKind::Star && bodies[index].parent == Some(0)
            })
            .min_by(|a, b| axis_km(a).total_cmp(&axis_km(b)))
    }

    pub fn nearest_ly(&self) -> f64 {
        let body = &self.system().bodies[self.followed];
        let is_black_hole = body.nature == Nature::BlackHole;
        let radii = if is_black_hole { NEAREST_SCHWARZSCHILD_RADII } else { NEAREST_RADII };
        radii * body.equatorial_radius_km() / LY_KM
    }

    /// How far a body's own satellites range. A distant companion counts only if there are no planets.
    pub fn extent_ly(&self, index: usize) -> f64 {
        let bodies = &self.system().bodies;
        let farthest_km = |are_stars: bool| {
            let own = self.system().major_bodies().iter().filter(|body| {
                body.parent == Some(index)
                    && body.kind() != BodyKind::Station
                    && (body.kind() == BodyKind::Star) == are_stars
            });
            own.filter_map(|body| body.ellipse(Date::J2000))
                .map(|ellipse| ellipse.apsides_km()[1])
                .reduce(f64::max)
        };
        farthest_km(false).or(farthest_km(true)).unwrap_or(0.0).max(8.0 * bodies[index].radius_km)
            / LY_KM
    }

    /// The period of an orbit as wide as the view, about the body that is followed.
    pub fn orbit_in_view_s(&self, distance_ly: f64) -> f64 {
        let radius_km = 0.5 * distance_ly * LY_KM;
        let body = &self.system().bodies[self.followed];
        let period_s = TAU * (radius_km.powi(3) / (G * body.mass_kg)).sqrt();
        // A body that went round too fast would whirl the view about.
        body.ellipse(self.orrery.date())
            .map_or(period_s, |ellipse| period_s.min(4.0 * ellipse.period_s))
    }

    pub fn looking_at(&self, body: usize, camera: Camera) -> Camera {
        camera.with_focus(self.orrery.position(body))
    }
}

/// How far away a star is seen best, in its radii.
fn portrait_radii(star: &Body) -> f64 {
    match star.star_kind {
        // Its Einstein ring then just fits in the view.
        Some(Kind::BlackHole) => 25.0,
        // With room for its beams.
        Some(Kind::NeutronStar) => 36.0,
        Some(Kind::WhiteDwarf) => 10.0,
        // With room for its corona.
        _ => 3.8,
    }
}
