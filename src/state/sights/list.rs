//! The places worth seeing: a galaxy's best, and the wonders nearest to a point.

use std::sync::LazyLock;

use glam::DVec3;

use super::framing::Framer;
use crate::galaxy::{DeepSkyKind, DeepSkyObject, FIRST_REAL_NUMBER, Galaxy, Star};
use crate::logbook::{PlaceLink, Stop, Tour, Viewpoint};
use crate::state::State;
use crate::state::format::rounded;
use crate::system::{System, Wonder};

/// `scripts/draw-sights` draws its stops, in order, as the pictures.
static BEST: LazyLock<PlaceLink> =
    LazyLock::new(|| built_in(include_str!("../../../assets/sights/sights.tour")));
static GRAND_TOUR: LazyLock<PlaceLink> =
    LazyLock::new(|| built_in(include_str!("../../../assets/sights/grand.tour")));

/// With the title of the best sight that stands for each in a picture.
const DEEP_SKY_WONDERS: [(DeepSkyKind, &str); 5] = [
    (DeepSkyKind::Emission, "The Orion Nebula"),
    (DeepSkyKind::Planetary, "The Ring Nebula"),
    (DeepSkyKind::SupernovaRemnant, "The Crab Nebula"),
    (DeepSkyKind::OpenCluster, "The Pleiades"),
    (DeepSkyKind::GlobularCluster, "The Hercules Cluster"),
];
/// Of each of those kinds, in a galaxy from a picture.
const LARGEST_OF_KIND: usize = 5;

#[derive(Clone, Debug, PartialEq)]
pub struct Sight {
    pub name: String,
    pub caption: String,
    pub view: Viewpoint,
    /// Its place among the pictures. A wonder has that of another of its kind.
    pub picture: Option<usize>,
}

fn built_in(text: &str) -> PlaceLink {
    PlaceLink::from_tour_text(text).expect("the built-in tours are sound")
}

fn picture_of(title: &str) -> Option<usize> {
    BEST.tour.as_ref()?.stops.iter().position(|stop| stop.title == title)
}

fn example_of(wonder: Wonder) -> &'static str {
    match wonder {
        Wonder::BlackHole => "Sagittarius A*",
        Wonder::NeutronStar => "A neutron star",
        Wonder::Supergiant => "Betelgeuse",
        Wonder::EarthLike => "Another Earth",
        Wonder::RingedEarthLike => "Under the rings",
        Wonder::RingedGiant => "Saturn",
        Wonder::DoubleSunset => "A double sunset",
    }
}

/// "A black hole", "An Earth-like world".
pub fn with_article(what: impl ToString) -> String {
    let what = what.to_string();
    format!("{} {what}", if what.starts_with(['a', 'e', 'E', 'i', 'o']) { "An" } else { "A" })
}

/// The grand tour, from the Earth to the whole spiral and down to another world, and then the best sights one
/// after another. Only the Milky Way has them.
pub fn built_in_tours(galaxy: &Galaxy, fingerprint: u64) -> Vec<Tour> {
    let links = [&GRAND_TOUR, &BEST].into_iter().filter(|_| galaxy.has_real_stars());
    let tours = links.filter_map(|link| {
        let mut tour = Tour::clone(link.tour.as_ref()?);
        // Another seed has the same real things, and none of the invented ones.
        let is_real = |view: &Viewpoint| view.star.is_none_or(|id| id.number >= FIRST_REAL_NUMBER);
        tour.stops.retain(|stop| link.fingerprint == fingerprint || is_real(&stop.view));
        Some(tour)
    });
    tours.collect()
}

impl State {
    pub fn built_in_tours(&self) -> Vec<Tour> {
        built_in_tours(&self.world.galaxy, self.world.fingerprint)
    }

    pub fn best_sights(&self) -> Vec<Sight> {
        if let Some(tour) = self.built_in_tours().pop() {
            let sight = |stop: Stop| Sight {
                picture: Some(stop.id as usize),
                name: stop.title,
                caption: stop.caption,
                view: stop.view,
            };
            return tour.stops.into_iter().map(sight).collect();
        }
        let mut framer = Framer::new(self);
        let mut sights = framer.whole_galaxy();
        for (kind, example) in DEEP_SKY_WONDERS {
            let mut objects: Vec<_> =
                self.world.galaxy.deep_sky().iter().filter(|it| it.kind == kind).collect();
            objects.sort_by(|a, b| b.radius_ly.total_cmp(&a.radius_ly));
            sights.extend(objects.into_iter().take(LARGEST_OF_KIND).map(|object| {
                let caption =
                    format!("{}, {} ly across.", with_article(kind), rounded(object.diameter_ly()));
                Sight {
                    name: object.name.clone(),
                    caption,
                    view: framer.deep_sky(object),
                    picture: picture_of(example),
                }
            }));
        }
        sights
    }

    /// One of each kind, the nearest first. `stars` are from [`Wonder::survey`].
    pub fn wonders_among(&self, stars: &[Star], centre_ly: DVec3) -> Vec<Sight> {
        let (galaxy, mut framer, mut found) = (&self.world.galaxy, Framer::new(self), Vec::new());
        let caption = |what: String, away_ly: f64| match away_ly {
            ..0.05 => format!("{what}, here."),
            _ => format!("{what}, {} ly away.", rounded(away_ly)),
        };
        let away_ly = |star: &Star| star.position_ly.distance(centre_ly);
        let mut systems: Vec<System> = stars.iter().map(|star| System::of(galaxy, star)).collect();
        systems.sort_by(|a, b| away_ly(&a.star).total_cmp(&away_ly(&b.star)));
        for wonder in Wonder::ALL {
            let nearest = systems.iter().find_map(|system| Some((system, wonder.body_in(system)?)));
            found.extend(nearest.map(|(system, body)| {
                let (name, away_ly) =
                    (self.names().body(system, body).to_owned(), away_ly(&system.star));
                let (view, picture) =
                    (framer.wonder(wonder, system, body), picture_of(example_of(wonder)));
                (
                    away_ly,
                    Sight { name, caption: caption(with_article(wonder), away_ly), view, picture },
                )
            }));
        }
        for (kind, example) in DEEP_SKY_WONDERS {
            let away_ly = |object: &DeepSkyObject| object.centre_ly.distance(centre_ly);
            let objects = galaxy.deep_sky().iter().filter(|object| object.kind == kind);
            found.extend(objects.min_by(|a, b| away_ly(a).total_cmp(&away_ly(b))).map(|object| {
                let (name, caption) =
                    (object.name.clone(), caption(with_article(kind), away_ly(object)));
                (
                    away_ly(object),
                    Sight {
                        name,
                        caption,
                        view: framer.deep_sky(object),
                        picture: picture_of(example),
                    },
                )
            }));
        }
        found.sort_by(|a, b| a.0.total_cmp(&b.0));
        found.into_iter().map(|(_, sight)| sight).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_of_wonder_has_a_picture() {
        let titles = Wonder::ALL.map(example_of).into_iter().chain(DEEP_SKY_WONDERS.map(|it| it.1));
        assert_eq!(titles.filter(|title| picture_of(title).is_none()).collect::<Vec<_>>(), [""; 0]);
    }
}
