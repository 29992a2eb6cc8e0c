//! A star of the system that the camera is in, from a point of light through a glaring sun to a surface.
//!
//! No display spans the range from a sun to its planets, so a sun's flux is a compressed function of its
//! magnitude. That flux is spread over its disc, whatever the size, so nothing pops. As the disc comes to
//! fill the view the flux is taken away, as if by a filter, and leaves the surface at about white.

use std::f32::consts::PI;
use std::f64::consts::TAU;

use glam::{DVec2, DVec3, FloatExt, Vec3};
use rand_pcg::Pcg32;

use super::lens::Image;
use super::photosphere::{self, Traits};
use super::{LEAST_GLOBE_RADIUS_PT, MARKER_RADIUS_PT, SystemFrame};
use crate::galaxy::random::unit;
use crate::galaxy::{Kind, dimming};
use crate::render::{Beams, DrawList, Glare, PointLight, Sun, SunSurface};
use crate::system::BodyKind;
use crate::system::units::{DAY_S, LY_KM};
use crate::system::{Body, Date};
use crate::universe::curves::{log_smoothstep, smoothstep};
use crate::universe::{palette, sky};

/// The Sun's from the Earth, and the flux that it is given, in radiance times square points.
const SUNS_MAGNITUDE: f32 = -26.7;
const SUNS_FLUX: f32 = 50_000.0;
/// True flux would grow by 1.33 stops a magnitude.
const STOPS_PER_MAGNITUDE: f32 = 0.42;
/// Glare begins between these magnitudes, and grows no more after the last.
const GLARE_MAGNITUDES: [f32; 3] = [-3.0, -9.0, -29.0];
/// The filter comes in between these radii, as shares of the picture's shorter side.
const FILTERED_RADII: [f64; 2] = [0.012, 0.26];
/// Of the flux, where inner orbits or a pulsar's field lines must stay legible.
const GLARE_AMONG_LINES: f32 = 0.12;
/// A faint yellow looks olive, so glare leans towards pink.
const GLARE_TINT: Vec3 = Vec3::new(1.0, 0.92, 1.0);
/// What is left of the sky's light with a sun in the middle of the view.
const DAZZLED_SKY: f32 = 0.1;
/// In a total eclipse the eye adapts to the corona, and sees it as pearly white.
const CORONA_IN_TOTALITY: f32 = 14.0;
/// It is then bright out to this many of the star's radii.
const BRIGHT_CORONA_RADII: f32 = 3.0;
const CORONA_HUE: Vec3 = Vec3::new(0.88, 0.93, 1.0);
/// A pulsar turns about once a second. Its beams are slowed so that they sweep, and do not flash.
const BEAM_SLOWING: f64 = 12.0;
/// A black hole's lens is for distant light. It moves a star that is this many times as far as itself.
const LENSED_BEYOND: f64 = 3.0;

impl SystemFrame<'_> {
    pub(super) fn draw_sun(&self, index: usize, abs_mag: f32, list: &mut DrawList) {
        let (star, seen) = (&self.system.bodies[index], &self.seen[index]);
        let (direction, away_ly) = seen.from_eye_ly.normalize_and_length();
        let magnitude = abs_mag + dimming(away_ly) as f32;
        let has_lines = self.shot.shows_guides || star.star_kind == Some(Kind::NeutronStar);
        let tamed = if has_lines { GLARE_AMONG_LINES } else { 1.0 };
        let uneclipsed = self.uneclipsed_share(index);
        for (image, transmittance) in self.images(direction.as_vec3(), away_ly) {
            // A lens changes a star's size, and never its radiance.
            let growth = image.magnification.sqrt();
            let radius_pt = seen.radius_pt * growth;
            let flux =
                tamed * flux(magnitude) * image.magnification * self.unfiltered_share(radius_pt);
            let centre = image.direction * (away_ly * LY_KM / star.radius_km) as f32 / growth;
            let sun = self.sun(index, centre, radius_pt, flux);
            list.suns
                .extend(sun.map(|sun| Sun { transmittance: Vec3::splat(transmittance), ..sun }));
            list.glares.extend(glare(
                star,
                image.direction,
                radius_pt,
                flux * uneclipsed * transmittance,
            ));
            // The first star's point is drawn with all the others in the sky.
            if index > 0 {
                let tint = sky::tint(palette::of_temperature(star.temperature_k as f32));
                let flux = self.vision.star_flux(magnitude, sky::NAKED_EYE_LIMIT, self.view);
                let position = image.direction * away_ly as f32;
                list.point_lights.push(PointLight {
                    position,
                    flux: tint * flux * image.magnification,
                    glare_pt: 0.0,
                });
            }
        }
    }

    /// What is left of the sky to an eye that has the system's stars, or a sunlit world, in view.
    pub(super) fn undazzled_share(&self) -> f32 {
        if self.view.is_panoramic {
            return 1.0;
        }
        let projection = &self.view.projection;
        let corner = projection.half_extent.length().atan();
        let dazzle = |(index, star): (usize, &Body)| {
            let (direction, away_ly) = self.seen[index].from_eye_ly.normalize_and_length();
            let magnitude = star.abs_mag? + dimming(away_ly) as f32;
            let radius = (star.radius_km / LY_KM / away_ly).min(1.0).asin() as f32;
            let to_limb = direction.as_vec3().angle_between(projection.forward) - radius;
            let in_view = smoothstep(1.3 * corner, 0.5 * corner, to_limb);
            Some(
                smoothstep(-12.0, SUNS_MAGNITUDE, magnitude)
                    * in_view
                    * self.uneclipsed_share(index),
            )
        };
        let dazzle = self.system.bodies.iter().enumerate().filter_map(dazzle).fold(0.0, f32::max);
        // A black hole's disc dazzles by the share of the view that it fills.
        let disc = self
            .lens
            .and_then(|lens| Some(lens.hole.disc?.outer_radius / lens.hole.centre.length()));
        let disc = 0.4 * smoothstep(0.0, 0.6 * corner, disc.unwrap_or(0.0));
        DAZZLED_SKY.powf(dazzle.max(disc).max(self.worlds_dazzle(corner)))
    }

    /// That of the sunlit world that the camera is near. An observer's vision has already allowed for it.
    fn worlds_dazzle(&self, corner: f32) -> f32 {
        let index = self.shot.followed;
        let (body, (direction, away_ly)) =
            (&self.system.bodies[index], self.seen[index].from_eye_ly.normalize_and_length());
        if body.kind() == BodyKind::Star {
            return 0.0;
        }
        let sine = (body.radius_km / LY_KM / away_ly).min(1.0) as f32;
        let (direction, (to_sun, _)) =
            (direction.as_vec3(), self.orrery.sun_at(index, DVec3::ZERO));
        let to_limb = direction.angle_between(self.view.projection.forward) - sine.asin();
        // From low down, only the ground nearby is seen.
        let sunlit =
            smoothstep(-1.0.lerp(0.05, sine), 0.6.lerp(0.15, sine), -direction.dot(to_sun));
        let size = smoothstep(0.05 * corner, 0.4 * corner, sine.asin() * super::reach(body));
        sunlit * size * smoothstep(corner, 0.4 * corner, to_limb) * (1.0 - self.vision.weight)
    }

    /// Where a star is seen, with the share of its light that gets there past any black hole's disc.
    fn images(&self, direction: Vec3, away_ly: f64) -> Vec<(Image, f32)> {
        let lens =
            self.lens.filter(|_| away_ly > LENSED_BEYOND * self.seen[0].from_eye_ly.length());
        let Some(lens) = lens else { return vec![(Image { direction, magnification: 1.0 }, 1.0)] };
        lens.images(direction).map(|image| (image, lens.transmittance(image.direction))).collect()
    }

    fn unfiltered_share(&self, radius_pt: f32) -> f32 {
        let size = radius_pt / self.view.projection.size_pt().min_element();
        log_smoothstep(FILTERED_RADII[1], FILTERED_RADII[0], size.into()).powi(2)
    }

    /// None if nothing of it would show.
    fn sun(&self, index: usize, centre: Vec3, radius_pt: f32, flux: f32) -> Option<Sun> {
        let (star, date) = (&self.system.bodies[index], self.orrery.date());
        let is_pulsar = star.star_kind == Some(Kind::NeutronStar);
        let beams = Some(beams(star, date, centre.length()))
            .filter(|beams| is_pulsar && beams.radiance > 0.0);
        let opacity = resolved_share(radius_pt);
        if (opacity == 0.0 && beams.is_none()) || centre.length() < 1.0 {
            return None;
        }
        let (surface, orientation) = if is_pulsar || star.star_kind == Some(Kind::WhiteDwarf) {
            (SunSurface::Compact(beams), self.system.to_galaxy)
        } else {
            (
                SunSurface::Gaseous(Box::new(photosphere::of(star, date))),
                self.orrery.orientation(index),
            )
        };
        let Shine { radiance, corona, limb_darkening } = Shine::of(star);
        let totality = self.totality(index);
        let sun = Sun {
            centre,
            orientation: orientation.as_quat(),
            hue: hue(star).lerp(CORONA_HUE, totality),
            radiance: radiance + flux / (PI * radius_pt.max(LEAST_GLOBE_RADIUS_PT).powi(2)),
            corona: corona * 1.0.lerp(CORONA_IN_TOTALITY, totality),
            limb_darkening,
            drift: drift(star, date),
            surface,
            transmittance: Vec3::ONE,
            opacity,
        };
        self.view.may_show(centre, sun.reach()).then_some(sun)
    }

    /// How far a total eclipse's corona is bright round a body, if that is the star or what hides it.
    pub(super) fn corona_round_pt(&self, index: usize) -> f32 {
        let [own, star] = [index, 0].map(|body| self.seen[body].from_eye_ly.normalize());
        let radius = self.system.bodies[0].radius_km / LY_KM / self.seen[0].from_eye_ly.length();
        match own.distance(star) < radius {
            true => BRIGHT_CORONA_RADII * self.seen[0].radius_pt * self.totality(0),
            false => 0.0,
        }
    }

    /// 1 for an observer from whom another body hides a star's whole disc.
    fn totality(&self, star: usize) -> f32 {
        let is_in_sky = |body| body != self.shot.followed;
        let share = || self.orrery.uncovered_share(star, self.eye_ly(), is_in_sky);
        if self.vision.is_observers() {
            self.vision.weight * smoothstep(0.01, 0.0, share())
        } else {
            0.0
        }
    }

    /// Of a star's disc, from the eye.
    fn uneclipsed_share(&self, star: usize) -> f32 {
        self.orrery.uncovered_share(star, self.eye_ly(), |_| true)
    }
}

/// How far a star has turned from a point into a disc.
fn resolved_share(radius_pt: f32) -> f32 {
    smoothstep(LEAST_GLOBE_RADIUS_PT, MARKER_RADIUS_PT, radius_pt)
}

/// A white dwarf is drawn hotter than it is, since nothing else sets a cool one apart from a yellow star.
fn hue(star: &Body) -> Vec3 {
    let is_white_dwarf = star.star_kind == Some(Kind::WhiteDwarf);
    palette::sun_hue(star.temperature_k as f32 * if is_white_dwarf { 1.6 } else { 1.0 })
}

fn glare(star: &Body, direction: Vec3, disc_radius_pt: f32, flux: f32) -> Option<Glare> {
    (flux > 0.0).then(|| Glare {
        direction,
        disc_radius_pt,
        // The dazzled eye sees a paler colour.
        flux: flux * hue(star).powf(0.55) * GLARE_TINT,
        core_share: 1.0 - resolved_share(disc_radius_pt),
        reach_pt: 11.0 * flux.powf(0.37) + 5.0 * disc_radius_pt,
    })
}

fn flux(magnitude: f32) -> f32 {
    let [first, full, last] = GLARE_MAGNITUDES;
    let stops = STOPS_PER_MAGNITUDE * (SUNS_MAGNITUDE - magnitude.max(last));
    SUNS_FLUX * stops.exp2() * smoothstep(first, full, magnitude)
}

/// How a star looks once its flux is filtered away. The fields are as in [`Sun`].
struct Shine {
    radiance: f32,
    corona: f32,
    limb_darkening: f32,
}

impl Shine {
    /// Set by eye, so that the middle of a disc is near white and its detail still shows.
    fn of(star: &Body) -> Self {
        let Traits { convection, bloat, .. } = Traits::of(star);
        let between = |hot: f32, dwarf: f32, giant| hot.lerp(dwarf.lerp(giant, bloat), convection);
        let (radiance, corona, limb_darkening) = match star.star_kind {
            Some(Kind::NeutronStar) => (30.0, 2.5, 0.3),
            Some(Kind::WhiteDwarf) => (5.0, 0.9, 0.75),
            _ => (between(3.4, 2.3, 1.5), between(0.9, 0.5, 0.22), between(0.72, 0.88, 0.92)),
        };
        Self { radiance, corona, limb_darkening }
    }
}

/// They keep their size in the picture as the eye draws back, and fade out beyond the parking orbit.
fn beams(star: &Body, date: Date, distance_radii: f32) -> Beams {
    let tilt = 0.25.lerp(0.6, unit(&mut Pcg32::new(star.seed, 1)));
    let turn_s = star.day_s().unwrap_or(1.0) * BEAM_SLOWING;
    let turned = DVec2::from_angle(TAU * (date.days_since_j2000() * DAY_S / turn_s).fract());
    Beams {
        axis: (turned * f64::sin(tilt)).extend(f64::cos(tilt)).as_vec3(),
        length: 16.0 + 0.5 * distance_radii,
        radiance: 3.0 * log_smoothstep(2e7, 5e5, distance_radii.into()),
    }
}

/// Goes round a wide circle, so that it stays small enough for an f32 on any date.
fn drift(star: &Body, date: Date) -> Vec3 {
    const RADIUS: f64 = 20.0;
    let mut generator = Pcg32::new(star.seed, 2);
    let start = DVec3::from([(); 3].map(|()| 100.0 * unit(&mut generator)));
    let travelled = match star.star_kind {
        Some(Kind::NeutronStar) => date.days_since_j2000() * DAY_S,
        _ => 0.3 * photosphere::churns(star, date),
    };
    (start + (RADIUS * DVec2::from_angle((travelled / RADIUS) % TAU)).extend(0.0)).as_vec3()
}
