//! A layer's stars, indexed by sector, by sector and tier, and by number.

use std::ops::{Range, RangeInclusive};
use std::sync::OnceLock;

use super::{SectorId, Star, TIERS, kinds};

/// The two secondary indexes are each built on first use, since a short command needs one at most.
pub(super) struct StarIndex {
    /// In order of id: column by column, then row by row, then by number.
    stars: Vec<Star>,
    /// For each tier, its stars' sectors and their offsets in `stars`, in the same order.
    by_tier: OnceLock<[Vec<(SectorId, usize)>; TIERS]>,
    /// Each star's number and its offset in `stars`, sorted.
    by_number: OnceLock<Vec<(u32, usize)>>,
}

impl StarIndex {
    pub fn new(mut stars: Vec<Star>) -> Self {
        stars.sort_by_cached_key(|star| star.id);
        Self { stars, by_tier: OnceLock::new(), by_number: OnceLock::new() }
    }

    /// In order of id.
    #[cfg(test)]
    pub fn all(&self) -> &[Star] {
        &self.stars
    }

    pub fn numbered(&self, number: u32) -> Option<Star> {
        let by_number = self.by_number.get_or_init(|| {
            let mut numbers: Vec<_> =
                self.stars.iter().map(|star| star.id.number).zip(0..).collect();
            numbers.sort_unstable_by_key(|&(number, _)| number);
            numbers
        });
        let found = by_number.binary_search_by_key(&number, |&(number, _)| number).ok()?;
        Some(self.stars[by_number[found].1])
    }

    /// In order of number.
    pub fn in_sector(&self, sector: SectorId) -> &[Star] {
        let rest = &self.stars[self.stars.partition_point(|star| star.id.sector < sector)..];
        &rest[..rest.partition_point(|star| star.id.sector == sector)]
    }

    /// The stars of some tiers in a rectangle of sectors, in order of id. Beyond the stars returned,
    /// it costs two binary searches for each tier in each column that has stars.
    pub fn in_rectangle(
        &self,
        corners: RangeInclusive<SectorId>,
        tiers: Range<usize>,
    ) -> impl Iterator<Item = Star> + use<'_> {
        let (first, last) = corners.into_inner();
        let mut offsets = Vec::new();
        for tier in self.by_tier().iter().take(tiers.end).skip(tiers.start) {
            let mut rest = skip_to(tier, first);
            while let Some(&(SectorId { x, y }, offset)) =
                rest.first().filter(|(id, _)| *id <= last)
            {
                rest = if y < first.y {
                    skip_to(rest, SectorId { x, y: first.y })
                } else if y > last.y {
                    skip_to(rest, SectorId { x: x + 1, y: first.y })
                } else {
                    offsets.push(offset);
                    &rest[1..]
                };
            }
        }
        offsets.sort_unstable();
        offsets.into_iter().map(|offset| self.stars[offset])
    }

    fn by_tier(&self) -> &[Vec<(SectorId, usize)>; TIERS] {
        self.by_tier.get_or_init(|| {
            let mut tiers = [const { Vec::new() }; TIERS];
            for (offset, star) in self.stars.iter().enumerate() {
                tiers[kinds::tier_of(star.magnitude)].push((star.id.sector, offset));
            }
            tiers
        })
    }
}

fn skip_to(entries: &[(SectorId, usize)], sector: SectorId) -> &[(SectorId, usize)] {
    &entries[entries.partition_point(|&(id, _)| id < sector)..]
}
