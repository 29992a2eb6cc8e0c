//! Star layers: stars that are listed rather than generated, laid over the generator's.
//!
//! Each layer owns a range of N above every generated star's, so a number alone says which layer to
//! ask. The rest of the crate reaches the layers through the [`Galaxy`] methods here, and does not know
//! which there are.

use std::fmt::Debug;
use std::ops::{Range, RangeInclusive};
use std::panic::RefUnwindSafe;

use glam::Vec3Swizzles;

use super::star_index::StarIndex;
use super::{Ball, Galaxy, SectorId, Star};

/// Every generated star's number is lower, and every layer's range starts at or above it.
pub(super) const FIRST_LAYER_NUMBER: u32 = 20_000_000;

pub(super) trait StarLayer: Debug + Send + Sync + RefUnwindSafe {
    /// Its range of N, which overlaps no other layer's.
    fn numbers(&self) -> Range<u32>;

    /// Holds all its stars. A query that misses it does not call [`Self::index`], so a layer can put
    /// off loading until then.
    fn bounds(&self) -> Ball;

    fn index(&self) -> &StarIndex;

    /// The full name of one of its stars.
    fn name(&self, star: &Star) -> String;

    /// The system that a name belongs to. The name has been through [`fold_typed`](super::fold_typed).
    fn find(&self, folded: &str) -> Option<(Star, Member)>;

    /// The names to suggest for a misspelt or unfinished one: in lower case, and with no spaces.
    fn search_keys(&self) -> Box<dyn Iterator<Item = (&str, Star)> + '_>;

    /// [`Galaxy::map_rank`] for one of its stars.
    fn map_rank(&self, star: &Star) -> f64;
}

/// Which member of a system a name refers to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Member {
    Primary,
    /// A companion, by a name of its own.
    Companion,
    /// A known planet or companion, by the primary's name and a letter.
    Lettered,
}

impl Star {
    /// Whether people named it, rather than the generator. Such a name is the likelier one to be typed
    /// or recognised.
    pub fn has_given_name(&self) -> bool {
        self.id.number >= FIRST_LAYER_NUMBER
    }
}

impl Galaxy {
    /// As [`Galaxy::max_height_ly`], for the real stars, which need not keep to the disc. It is 0 in a
    /// galaxy that has none.
    pub fn max_layer_height_ly(&self) -> f64 {
        let height_ly = |bounds: Ball| bounds.centre_ly.y.abs() + bounds.radius_ly;
        self.layers().map(|layer| height_ly(layer.bounds())).fold(0.0, f64::max)
    }

    pub(super) fn layers(&self) -> impl Iterator<Item = &dyn StarLayer> {
        self.layers.iter().map(|layer| &**layer)
    }

    /// The layer whose range holds a number.
    pub(super) fn layer_of(&self, number: u32) -> Option<&dyn StarLayer> {
        self.layers().find(|layer| layer.numbers().contains(&number))
    }

    /// A layer's star by its number alone.
    pub(super) fn layer_star(&self, number: u32) -> Option<Star> {
        self.layer_of(number)?.index().numbered(number)
    }

    /// In order of number.
    pub(super) fn layer_stars_of(&self, sector: SectorId) -> impl Iterator<Item = Star> {
        self.indexes_over(sector..=sector).flat_map(move |index| index.in_sector(sector)).copied()
    }

    /// Layer by layer, and then in order of id.
    pub(crate) fn layer_stars_in(&self, ball: Ball, tiers: Range<usize>) -> Vec<Star> {
        let corner = |side: f64| self.sector_nearest_id(ball.centre_ly + side * ball.radius_ly);
        let corners = corner(-1.0)..=corner(1.0);
        self.indexes_over(corners.clone())
            .flat_map(|index| index.in_rectangle(corners.clone(), tiers.clone()))
            .filter(|star| ball.contains(star.position_ly))
            .collect()
    }

    /// The indexes of the layers whose bounds reach a rectangle of sectors.
    fn indexes_over(&self, corners: RangeInclusive<SectorId>) -> impl Iterator<Item = &StarIndex> {
        let (low, high) =
            (self.corners_ly(*corners.start())[0], self.corners_ly(*corners.end())[1]);
        let reaches = move |Ball { centre_ly, radius_ly }| {
            let nearest = centre_ly.xz().max(low).min(high);
            nearest.distance_squared(centre_ly.xz()) <= radius_ly * radius_ly
        };
        self.layers().filter(move |layer| reaches(layer.bounds())).map(StarLayer::index)
    }
}
