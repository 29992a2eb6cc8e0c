//! Stars, routes and views as a log holds them. Each has the stamp of its sectors, which shows if the
//! picture has been repainted under it since.

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

use super::Viewpoint;
use crate::galaxy::atlas::{Drawn, Entry};
use crate::galaxy::{Galaxy, Route, SectorId, Star, StarId};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct NotedStar {
    pub id: StarId,
    /// Its full name and where it was, in case it is there no longer.
    pub name: String,
    pub position_ly: [f64; 3],
    pub(super) stamp: String,
    #[serde(skip)]
    drawn: Option<Drawn>,
}

/// By what is stored.
impl PartialEq for NotedStar {
    fn eq(&self, other: &Self) -> bool {
        (self.id, &self.name, self.position_ly, &self.stamp)
            == (other.id, &other.name, other.position_ly, &other.stamp)
    }
}

impl NotedStar {
    pub fn new(galaxy: &Galaxy, star: &Star) -> Self {
        Self {
            id: star.id,
            name: galaxy.name(star).to_string(),
            position_ly: star.position_ly.into(),
            stamp: stamp(galaxy, [star.id.sector]),
            drawn: galaxy.atlas().entry(star.id).and_then(|it| it.drawn).or(Drawn::of(star)),
        }
    }

    /// With nothing written yet.
    pub(super) fn entry(&self) -> Entry {
        Entry {
            id: self.id,
            position_ly: self.position_ly.into(),
            drawn: self.drawn,
            ..Entry::default()
        }
    }

    /// Whether its sector has been repainted. If so, its id may now be another star's, or none.
    pub fn has_changed(&self, galaxy: &Galaxy) -> bool {
        let is_kept = |star: Star| self.id.is_own() || star.position_ly == self.position_ly.into();
        !(galaxy.keeps(self.id) && galaxy.star(self.id).is_ok_and(is_kept))
            && self.stamp != stamp(galaxy, [self.id.sector])
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedRoute {
    pub name: String,
    pub jump_ly: f64,
    /// The ends and the waypoints.
    pub stops: Vec<StarId>,
    pub stars: Vec<StarId>,
    /// It was planned by a star or a lane that the players do not know of.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) secret: bool,
    is_fewest: bool,
    stamp: String,
}

impl SavedRoute {
    pub fn new(galaxy: &Galaxy, name: &str, route: &Route, stops: &[Star], jump_ly: f64) -> Self {
        let ids = |stars: &[Star]| stars.iter().map(|star| star.id).collect();
        let atlas = galaxy.atlas();
        let is_secret = |star: &Star| atlas.entry(star.id).is_some_and(|entry| entry.secret);
        let has_secret_lane =
            |[from, to]: &[Star; 2]| atlas.lanes_between(from.id, to.id).any(|it| it.secret);
        Self {
            secret: route.stars.iter().any(is_secret)
                || route.stars.array_windows().any(has_secret_lane),
            name: name.to_owned(),
            jump_ly,
            stops: ids(stops),
            stars: ids(&route.stars),
            is_fewest: route.is_fewest,
            stamp: stamp(galaxy, route.stars.iter().map(|star| star.id.sector)),
        }
    }

    pub fn has_changed(&self, galaxy: &Galaxy) -> bool {
        self.route(galaxy).is_none()
    }

    /// None once a star of it has been repainted, removed or dragged out of range.
    pub fn route(&self, galaxy: &Galaxy) -> Option<Route> {
        let stars = self.stars.iter().map(|&id| galaxy.star(id).ok()).collect::<Option<_>>()?;
        let route = Route { stars, is_fewest: self.is_fewest };
        let are_kept = self.stars.iter().all(|&id| galaxy.keeps(id));
        let is_as_painted = || self.stamp == stamp(galaxy, self.stars.iter().map(|id| id.sector));
        let is_in_range = |[from, to]: &[Star; 2]| {
            !(galaxy.keeps(from.id) || galaxy.keeps(to.id)) || from.distance_ly(to) <= self.jump_ly
        };
        ((are_kept || is_as_painted()) && route.stars.array_windows().all(is_in_range))
            .then_some(route)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedView {
    pub name: String,
    pub view: Viewpoint,
    sector: SectorId,
    stamp: String,
}

impl SavedView {
    pub fn new(galaxy: &Galaxy, name: &str, view: Viewpoint) -> Self {
        let sector = view.sector(galaxy);
        Self { name: name.to_owned(), view, sector, stamp: stamp(galaxy, [sector]) }
    }

    pub fn has_changed(&self, galaxy: &Galaxy) -> bool {
        self.stamp != stamp(galaxy, [self.sector])
    }
}

pub(super) fn stamp(galaxy: &Galaxy, sectors: impl IntoIterator<Item = SectorId>) -> String {
    let mut hash = Xxh3::new();
    sectors.into_iter().for_each(|id| hash.update(&galaxy.sector_stamp(id).to_le_bytes()));
    format!("{:016x}", hash.digest())
}
