//! Which of a real body's figures were measured, and which are estimates.

use super::units::AU_KM;
use super::{Body, BodyKind, Date, System};
use crate::galaxy::{Evidence, Kind, Member, ObservedOrbit, Star};

/// One of the numbers that describe a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the astronomers' own terms")]
pub enum Figure {
    AbsoluteMagnitude,
    Temperature,
    Mass,
    Radius,
    Period,
    SemiMajorAxis,
    Eccentricity,
}

/// Where the figures of a real star or an exoplanet come from.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Provenance {
    /// Those that are as they were published.
    pub measured: Vec<Figure>,
    /// Those worked out from the measured ones, or chosen to suit them.
    pub estimated: Vec<Figure>,
    /// The mass is a lower limit, from radial velocities and an orbit of unknown tilt.
    pub is_minimum_mass: bool,
    /// How a planet was found, such as "Radial Velocity".
    pub method: Option<&'static str>,
    /// When.
    pub year: Option<u16>,
}

impl Provenance {
    fn with(mut self, figures: impl IntoIterator<Item = (Figure, bool)>) -> Self {
        for (figure, is_measured) in figures {
            if is_measured { &mut self.measured } else { &mut self.estimated }.push(figure);
        }
        self
    }

    fn of_star(evidence: Evidence) -> Self {
        let has_magnitude = evidence.abs_mag.is_some() && !evidence.is_light_guessed;
        let light = [
            (Figure::AbsoluteMagnitude, has_magnitude),
            (Figure::Temperature, evidence.temperature_k.is_some()),
        ];
        Self::default().with(light.into_iter().filter(|_| evidence.kind() != Kind::BlackHole)).with(
            [
                (Figure::Mass, evidence.mass_suns.is_some()),
                (Figure::Radius, evidence.radius_suns.is_some()),
            ],
        )
    }

    /// A published figure that did not fit the others was replaced, so each is compared with the body's.
    fn with_orbit(self, body: &Body, seen: ObservedOrbit) -> Self {
        let ellipse = body.ellipse(Date::J2000);
        self.with([
            (Figure::Period, seen.period_days.is_some()),
            (
                Figure::SemiMajorAxis,
                seen.axis_au.map(|au| au * AU_KM) == ellipse.map(|it| it.axis_km),
            ),
            (Figure::Eccentricity, seen.eccentricity == ellipse.map(|it| it.eccentricity)),
        ])
    }
}

impl Star {
    /// None for an invented star.
    pub fn provenance(&self) -> Option<Provenance> {
        self.evidence().map(Provenance::of_star)
    }
}

impl System {
    /// None for an invented body, and for those that orbit the Sun.
    pub fn provenance(&self, index: usize) -> Option<Provenance> {
        let body = &self.bodies[index];
        if index == 0 {
            return self.star.provenance();
        }
        let observed = self.star.observed().filter(|_| body.is_real && !self.star.is_sol())?;
        let place = self.real_ones(body.kind()).position(|other| other == index)?;
        if body.kind() == BodyKind::Star {
            let companion = observed.companions.get(place)?;
            return Some(Provenance::of_star(companion.evidence).with_orbit(body, companion.orbit));
        }
        let planet = observed.planets.get(place)?;
        let found = Provenance {
            is_minimum_mass: planet.is_minimum_mass,
            method: Some(planet.method).filter(|method| !method.is_empty()),
            year: planet.year.map(|year| year as u16),
            ..Provenance::default()
        };
        let figures = [
            (Figure::Temperature, false),
            (Figure::Mass, planet.mass_earths.is_some()),
            (Figure::Radius, planet.radius_earths.is_some()),
        ];
        Some(found.with(figures).with_orbit(body, planet.orbit))
    }

    /// The index of a member that a layer has named.
    pub(super) fn index_of(&self, member: Member) -> Option<usize> {
        match member {
            Member::Primary => Some(0),
            Member::Companion(place) => self.real_ones(BodyKind::Star).nth(place),
            Member::Planet(place) => self.real_ones(BodyKind::Planet).nth(place),
        }
    }

    /// After the first star, and in the catalogue's order.
    fn real_ones(&self, kind: BodyKind) -> impl Iterator<Item = usize> {
        let is_one = move |body: &Body| body.is_real && body.kind() == kind;
        (1..self.bodies.len()).filter(move |&index| is_one(&self.bodies[index]))
    }

    /// Without its invented bodies, rings and belts.
    pub(super) fn only_real(mut self) -> Self {
        self.retain(|_, body| body.is_real);
        if !self.star.is_sol() {
            self.bodies.iter_mut().for_each(|body| body.rings = None);
            self.belts.clear();
        }
        self
    }
}
