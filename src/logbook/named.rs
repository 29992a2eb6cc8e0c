//! Anything that has a name.

use anyhow::{Context, Result, bail};

use crate::galaxy::{Constellation, DeepSkyObject, Galaxy, Place, SOL_LY, SectorId, Star};
use crate::system::{BodyKind, Feature, Sighting, SmallBodyClass, System, Vantage};

#[derive(Clone, Debug, PartialEq)]
pub enum Named {
    Star(Star),
    Sector(SectorId),
    Body(NamedBody),
    /// A star with all that orbits it: "the Solar System".
    System(Star),
    DeepSky(DeepSkyObject),
    /// With its brightest star.
    Constellation(Constellation, Star),
    Feature(NamedBody, Feature),
}

/// A member of a system other than its first star.
#[derive(Clone, Debug, PartialEq)]
pub struct NamedBody {
    pub star: Star,
    pub index: usize,
    pub name: String,
    pub kind: BodyKind,
    pub small_class: Option<SmallBodyClass>,
}

impl NamedBody {
    pub fn of(system: &System, index: usize) -> Self {
        let body = &system.bodies[index];
        let small_class = body.small_body().map(|small| small.class);
        Self { star: system.star, index, name: body.name.clone(), kind: body.kind(), small_class }
    }
}

impl Named {
    pub fn in_system(system: &System, index: usize) -> Self {
        match index {
            0 => Self::Star(system.star),
            _ => Self::Body(NamedBody::of(system, index)),
        }
    }

    pub fn constellation(galaxy: &Galaxy, constellation: Constellation) -> Option<Self> {
        Some(Self::Constellation(constellation, galaxy.figure(constellation)?.brightest()))
    }

    /// None if the galaxy lacks its body.
    pub fn feature(galaxy: &Galaxy, feature: Feature) -> Option<Self> {
        let system = System::of(galaxy, &galaxy.sol()?);
        let index = system.bodies.iter().position(|body| body.real_name() == Some(feature.body))?;
        Some(Self::Feature(NamedBody::of(&system, index), feature))
    }

    /// A body's place is its star, a constellation's its brightest, and a nebula's its sector.
    pub fn place(&self) -> Place {
        match self {
            Self::Star(star) | Self::System(star) | Self::Constellation(_, star) => {
                Place::Star(*star)
            }
            Self::Body(body) | Self::Feature(body, _) => Place::Star(body.star),
            Self::Sector(id) => Place::Sector(*id),
            Self::DeepSky(object) => Place::Sector(object.sector),
        }
    }

    /// The star that stands for it where only a star will do.
    pub fn star(&self, galaxy: &Galaxy) -> Result<Star> {
        let star = match self {
            Self::DeepSky(object) if !galaxy.is_among_stars(object) => {
                bail!("{} is {} far from any charted star", object.name, self.describe(galaxy))
            }
            Self::DeepSky(object) => galaxy.star_nearest(object.centre_ly),
            named => galaxy.star_at(named.place()),
        };
        star.context("this galaxy has no stars")
    }

    /// The body that it is, or is on.
    pub fn body(&self) -> Option<&NamedBody> {
        match self {
            Self::Body(body) | Self::Feature(body, _) => Some(body),
            _ => None,
        }
    }

    pub fn name(&self, galaxy: &Galaxy) -> String {
        match self {
            Self::Star(_) | Self::Sector(_) | Self::System(_) => galaxy.place_name(&self.place()),
            Self::Body(body) => body.name.clone(),
            Self::DeepSky(object) => object.name.clone(),
            Self::Constellation(constellation, _) => constellation.name.to_owned(),
            Self::Feature(_, feature) => feature.name.to_owned(),
        }
    }

    /// In a word or two: "planet", "globular cluster".
    pub fn kind(&self) -> String {
        match self {
            Self::Star(_) | Self::System(_) => "star".to_owned(),
            Self::Sector(_) => "sector".to_owned(),
            Self::Body(NamedBody { small_class: Some(class), .. }) => class.to_string(),
            Self::Body(body) => body.kind.to_string(),
            Self::DeepSky(object) => object.kind.to_string(),
            Self::Constellation(..) => "constellation".to_owned(),
            Self::Feature(_, feature) => feature.kind.to_owned(),
        }
    }

    /// For a message: "the star Vega", "sector 1360,1882", "a moon of Sol's system".
    pub fn describe(&self, galaxy: &Galaxy) -> String {
        match self {
            Self::Star(star) => format!("the star {} ({})", galaxy.name(star), star.id),
            Self::Sector(id) => format!("sector {id}"),
            Self::System(star) => format!("the system of {}", galaxy.name(star)),
            Self::DeepSky(object) => object.kind.with_article(),
            Self::Constellation(..) => "a constellation".to_owned(),
            Self::Feature(body, _) => {
                format!("a place on {} in the system of {}", body.name, galaxy.name(&body.star))
            }
            Self::Body(NamedBody { star, kind: BodyKind::Star, .. }) => {
                format!("a companion of {}", galaxy.name(star))
            }
            Self::Body(NamedBody { star, .. }) => {
                let kind = self.kind();
                let article = if kind.starts_with(['a', 'i']) { "an" } else { "a" };
                format!("{article} {kind} in the system of {}", galaxy.name(star))
            }
        }
    }

    /// Whether the user may give its name to a star or a view. Many are names that a story would want.
    pub fn yields_its_name(&self) -> bool {
        matches!(self, Self::System(_) | Self::Constellation(..) | Self::Feature(..))
            || matches!(self, Self::DeepSky(object) if object.is_real())
            || self.is_small_body()
    }

    pub fn is_small_body(&self) -> bool {
        matches!(self, Self::Body(NamedBody { small_class: Some(_), .. }))
    }

    /// A constellation's is of its middle, at its brightest star's distance.
    pub fn sighting(&self, galaxy: &Galaxy, vantage: &Vantage<'_>) -> Sighting {
        match self {
            Self::Star(star) | Self::System(star) => vantage.star(star),
            Self::Sector(id) => vantage
                .point(galaxy.sector(*id).map(|sector| sector.centre_ly()).unwrap_or_default()),
            Self::Body(body) => vantage.body(&System::of(galaxy, &body.star), body.index),
            Self::DeepSky(object) => {
                let sighting = vantage.point(object.centre_ly);
                let nearness =
                    object.centre_ly.distance(SOL_LY) / sighting.distance_ly.max(object.radius_ly);
                let from_here = |magnitude| f64::from(magnitude) - 5.0 * nearness.log10();
                Sighting { magnitude: object.apparent_magnitude().map(from_here), ..sighting }
            }
            Self::Constellation(constellation, brightest) => {
                let mut sighting = vantage.point(brightest.position_ly);
                let eye_ly = brightest.position_ly - sighting.direction * sighting.distance_ly;
                if let Some(figure) = galaxy.figure(*constellation) {
                    sighting.direction = figure.direction_from(eye_ly);
                }
                sighting
            }
            Self::Feature(body, feature) => {
                let system = System::of(galaxy, &body.star);
                let place_km = feature.site.place_km(&system.bodies[body.index], 0.0);
                let mut sighting = vantage.on_body(&system, body.index, place_km);
                sighting.magnitude = None;
                sighting
            }
        }
    }
}

impl From<Place> for Named {
    fn from(place: Place) -> Self {
        match place {
            Place::Star(star) => Self::Star(star),
            Place::Sector(id) => Self::Sector(id),
        }
    }
}
