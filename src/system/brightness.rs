//! How bright a body looks: a star by its own light, and any other by the light that it reflects.

use glam::DVec3;

use super::units::LY_KM;
use super::{Body, Date, Nature, System};
use crate::galaxy::dimming;

/// Geometric albedos in visible light, where they are not those of a body's nature.
#[rustfmt::skip]
const KNOWN_ALBEDOS: [(&str, f64); 22] = [
    ("Mercury", 0.132), ("Venus", 0.689), ("Earth", 0.434), ("Moon", 0.12), ("Mars", 0.17),
    ("Phobos", 0.07), ("Deimos", 0.07), ("Jupiter", 0.538), ("Io", 0.63), ("Europa", 0.67),
    ("Ganymede", 0.43), ("Callisto", 0.17), ("Saturn", 0.499), ("Enceladus", 1.38), ("Tethys", 1.23),
    ("Dione", 1.0), ("Rhea", 0.95), ("Titan", 0.22), ("Uranus", 0.488), ("Neptune", 0.442),
    ("Triton", 0.76), ("Pluto", 0.52),
];
/// Of icy rings and of rocky ones, over their whole width. The first is fitted to Saturn's.
const RING_ALBEDOS: [f64; 2] = [0.32, 0.02];

impl System {
    /// A body's apparent visual magnitude, from a place in the system's frame or however far beyond it.
    /// None if no light comes from it. Eclipses are left out.
    pub fn magnitude(&self, index: usize, date: Date, eye_km: DVec3) -> Option<f64> {
        let (body, place_km) = (&self.bodies[index], self.position_km(index, date));
        let (to_eye, away_km) = (eye_km - place_km).normalize_and_length();
        if let Some(abs_mag) = body.abs_mag {
            return Some(f64::from(abs_mag) + dimming(away_km / LY_KM));
        }
        if let Some(small) = body.small_body() {
            return Some(small.magnitude(-place_km, eye_km - place_km));
        }
        let pole = body.orientation(date) * DVec3::Z;
        let reflected = |(star, sun): (usize, &Body)| {
            let abs_mag = f64::from(sun.abs_mag?);
            let (to_sun, sun_km) = (self.position_km(star, date) - place_km).normalize_and_length();
            let phase_deg = libm::acos(to_sun.dot(to_eye).clamp(-1.0, 1.0)).to_degrees();
            let sunlight = flux(abs_mag + dimming(sun_km / LY_KM) + phase_dimming(body, phase_deg));
            Some(sunlight * white_area_km2(body, pole.dot(to_sun) * pole.dot(to_eye)))
        };
        let light: f64 = self.major_bodies().iter().enumerate().filter_map(reflected).sum();
        (light > 0.0 && body.nature != Nature::BlackHole)
            .then(|| -2.5 * libm::log10(light / (away_km * away_km)))
    }
}

pub(super) fn flux(magnitude: f64) -> f64 {
    libm::exp10(-0.4 * magnitude)
}

/// The squared radius of a white disc that would reflect as much. `tilts` is the product of the sines of
/// the sun's and the eye's heights above its equator.
fn white_area_km2(body: &Body, tilts: f64) -> f64 {
    let known = KNOWN_ALBEDOS.iter().find(|(name, _)| body.real_name() == Some(name));
    let albedo = known.map_or_else(|| usual_albedo(body.nature), |&(_, albedo)| albedo);
    let of_rings = body.rings.as_ref().map_or(0.0, |rings| {
        let area_km2 = rings.outer_km * rings.outer_km - rings.inner_km * rings.inner_km;
        RING_ALBEDOS[usize::from(!rings.are_icy)] * area_km2 * tilts.max(0.0).sqrt()
    });
    albedo * body.radius_km * body.radius_km + of_rings
}

fn usual_albedo(nature: Nature) -> f64 {
    match nature {
        Nature::Greenhouse | Nature::Volcanic | Nature::Station => 0.65,
        Nature::GasGiant | Nature::IceGiant | Nature::Ice => 0.5,
        Nature::Terran | Nature::Ocean | Nature::MiniNeptune => 0.4,
        Nature::Desert | Nature::Hazy => 0.2,
        _ => 0.12,
    }
}

/// In magnitudes. Bare ground fades as the Moon does, and cloud as Venus does. Its curve and Mercury's are
/// Mallama and Hilton's (2018).
fn phase_dimming(body: &Body, phase_deg: f64) -> f64 {
    let polynomial = |terms: &[f64]| terms.iter().rfold(0.0, |sum, term| (sum + term) * phase_deg);
    if body.real_name() == Some("Mercury") {
        return polynomial(&[6.328e-2, -1.6336e-3, 3.3644e-5, -3.4265e-7, 1.6893e-9, -3.0334e-12]);
    }
    let bare = polynomial(&[0.026, 0.0, 0.0, 4e-9]);
    let cloudy = polynomial(&[-1.044e-3, 3.687e-4, -2.814e-6, 8.938e-9]);
    let cloud = match body.atmosphere.map(|air| air.pressure_bar) {
        None => 0.0,
        Some(..0.1) => 0.45,
        Some(_) => 1.0,
    };
    bare + cloud * (cloudy - bare)
}
