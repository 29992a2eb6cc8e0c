//! Star layers: stars that are listed rather than generated, laid over the generator's.
//!
//! Each layer owns a range of N above every generated star's, so a number alone says which layer to
//! ask. The rest of the crate reaches the layers through the [`Galaxy`] methods here, and does not know
//! which there are.

use std::fmt::Debug;
use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use glam::{DVec3, Vec3Swizzles};

use super::{Ball, Galaxy, SectorId, Star};

/// Every generated star's number is lower, and every layer's range starts at or above it.
pub(super) const FIRST_LAYER_NUMBER: u32 = 20_000_000;

pub(super) trait StarLayer: Debug + Send + Sync {
    /// Its range of N, which overlaps no other layer's.
    fn numbers(&self) -> Range<u32>;

    /// Holds all its stars. A query that misses it asks the layer nothing more.
    fn bounds(&self) -> Ball;

    /// None of its stars is farther above or below the plane.
    fn max_height_ly(&self) -> f64;

    /// Where it has every star that there is, so that no invented one is listed.
    fn hides(&self) -> Option<Ball>;

    fn count(&self) -> u64;

    fn numbered(&self, number: u32) -> Option<Star>;

    /// In order of number.
    fn in_sector(&self, sector: SectorId) -> Vec<Star>;

    /// Those in a rectangle of sectors whose positions pass a test, in order of id.
    fn in_region(
        &self,
        holds: &dyn Fn(DVec3) -> bool,
        corners: RangeInclusive<SectorId>,
        tiers: Range<usize>,
    ) -> Vec<Star>;

    /// The full name of one of its stars.
    fn name(&self, star: &Star) -> String;

    /// The system that a name belongs to, as it was typed.
    fn find(&self, typed: &str) -> Option<(Star, Member)>;

    /// Whether a name that it does not have is one of the sort that it lists.
    fn is_missing(&self, typed: &str) -> bool;

    /// The names to suggest for a misspelt or unfinished one, in lower case and with no spaces. Each has
    /// its star's number.
    fn search_keys(&self) -> Box<dyn Iterator<Item = (&str, u32)> + '_>;

    /// [`Galaxy::map_rank`] for one of its stars.
    fn map_rank(&self, star: &Star) -> f64;
}

/// Which member of a system a name refers to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Member {
    Primary,
    /// By its place among the system's known companions.
    Companion(usize),
    /// By its place among the known planets.
    Planet(usize),
}

impl Star {
    /// Whether people named it, rather than the generator. Such a name is the likelier one to be typed
    /// or recognised.
    pub fn has_given_name(&self) -> bool {
        self.id.number >= FIRST_LAYER_NUMBER
    }
}

impl Galaxy {
    /// As [`Galaxy::max_height_ly`], for the real stars and the user's own, which need not keep to the
    /// disc. It is 0 in a galaxy that has none.
    pub fn max_layer_height_ly(&self) -> f64 {
        self.layers().map(StarLayer::max_height_ly).fold(0.0, f64::max)
    }

    /// The same galaxy with only what has been observed. Its queries list no invented star, and its real
    /// stars' systems have no invented body. Making one is cheap.
    pub fn only_real(&self) -> Self {
        Self { is_only_real: true, ..self.clone() }
    }

    /// Whether it came from [`Galaxy::only_real`].
    pub fn is_only_real(&self) -> bool {
        self.is_only_real
    }

    /// Whether a star is left out of every list, as the invented ones within 10 parsecs of Sol are. It
    /// still answers to its id and its name.
    pub fn is_hidden(&self, star: &Star) -> bool {
        let is_covered = |ball: Ball| ball.contains(star.position_ly);
        self.atlas().entry(star.id).is_some_and(|entry| entry.hidden)
            || (self.is_only_real && !star.is_real())
            || (!star.has_given_name() && self.hidden_in(star.id.sector).is_some_and(is_covered))
    }

    /// The numbers in a sector that the atlas hides or stands in for, in order.
    #[inline]
    pub(super) fn removed_in(&self, sector: SectorId) -> Option<&Arc<[u32]>> {
        self.atlas.as_ref()?.removed_in(sector)
    }

    fn is_hidden_real(&self, star: &Star) -> bool {
        star.is_real()
            && self.removed_in(star.id.sector).is_some_and(|all| all.contains(&star.id.number))
    }

    /// The region in which a layer hides invented stars, if that reaches a sector.
    #[inline]
    pub(super) fn hidden_in(&self, sector: SectorId) -> Option<Ball> {
        let mut balls = self.layers.iter().filter_map(|layer| layer.hides());
        balls.find(|&ball| self.reaches(ball, sector..=sector))
    }

    pub(super) fn layers(&self) -> impl Iterator<Item = &dyn StarLayer> {
        let atlas = self.atlas.iter().filter(|_| !self.is_only_real);
        self.layers.iter().map(|layer| &**layer).chain(atlas.map(|layer| &**layer as _))
    }

    /// The layer whose range holds a number.
    pub(super) fn layer_of(&self, number: u32) -> Option<&dyn StarLayer> {
        let atlas = self.atlas.iter().map(|layer| &**layer as &dyn StarLayer);
        let mut all = self.layers.iter().map(|layer| &**layer).chain(atlas);
        all.find(|layer| layer.numbers().contains(&number))
    }

    /// A layer's star by its number alone.
    pub(super) fn layer_star(&self, number: u32) -> Option<Star> {
        self.layer_of(number)?.numbered(number)
    }

    /// In order of number.
    pub(super) fn layer_stars_of(&self, sector: SectorId) -> impl Iterator<Item = Star> {
        let stars =
            self.layers_over(sector..=sector).flat_map(move |layer| layer.in_sector(sector));
        stars.filter(|star| !self.is_hidden_real(star))
    }

    /// Layer by layer, and then in order of id.
    pub(crate) fn layer_stars_in(&self, ball: Ball, tiers: Range<usize>) -> Vec<Star> {
        self.layer_stars_in_shell(ball, f64::NEG_INFINITY, tiers)
    }

    /// As [`Galaxy::layer_stars_in`], but only those farther than `inner_ly` from the centre.
    pub(crate) fn layer_stars_in_shell(
        &self,
        ball: Ball,
        inner_ly: f64,
        tiers: Range<usize>,
    ) -> Vec<Star> {
        let holds =
            |at_ly: DVec3| ball.contains(at_ly) && at_ly.distance(ball.centre_ly) > inner_ly;
        let corner = |side: f64| self.sector_nearest_id(ball.centre_ly + side * ball.radius_ly);
        let corners = corner(-1.0)..=corner(1.0);
        let layers = self.layers_over(corners.clone());
        let stars =
            layers.flat_map(|layer| layer.in_region(&holds, corners.clone(), tiers.clone()));
        stars.filter(|star| !self.is_hidden_real(star)).collect()
    }

    fn layers_over(
        &self,
        corners: RangeInclusive<SectorId>,
    ) -> impl Iterator<Item = &dyn StarLayer> {
        self.layers().filter(move |layer| self.reaches(layer.bounds(), corners.clone()))
    }

    /// Whether a ball reaches a rectangle of sectors.
    fn reaches(&self, ball: Ball, corners: RangeInclusive<SectorId>) -> bool {
        let (low, high) =
            (self.corners_ly(*corners.start())[0], self.corners_ly(*corners.end())[1]);
        let centre = ball.centre_ly.xz();
        centre.max(low).min(high).distance_squared(centre) <= ball.radius_ly * ball.radius_ly
    }
}
