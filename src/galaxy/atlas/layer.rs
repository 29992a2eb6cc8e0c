//! An atlas as a star layer. It lists the user's own stars, and stands in for each generated one that
//! differs from its entry. Its indexes are built when first needed, so a look-up pays only for one.

use std::collections::HashMap;
use std::ops::{Range, RangeInclusive};
use std::sync::{Arc, LazyLock, OnceLock};

use glam::DVec3;

use super::names::NameIndex;
use super::{Atlas, Entry, OWN_NUMBERS, Roster, is_same_name};
use crate::galaxy::kinds::tier_of;
use crate::galaxy::layer::{Member, StarLayer};
use crate::galaxy::{Ball, Galaxy, MAX_RADIUS_LY, SectorId, Star, StarId, fold_typed};

#[derive(Debug)]
pub(in crate::galaxy) struct AtlasLayer {
    atlas: Atlas,
    /// With no atlas.
    under: Galaxy,
    places: OnceLock<Places>,
    star_names: OnceLock<NameIndex>,
    body_names: OnceLock<NameIndex>,
    search_keys: OnceLock<Vec<(String, u32)>>,
    rosters: OnceLock<Vec<Roster>>,
}

#[derive(Debug, Default)]
struct Places {
    /// By sector and then number, each with its tier.
    listed: Vec<(SectorId, u8, Star)>,
    /// The numbers that the galaxy beneath must not list, in order.
    removed: HashMap<SectorId, Arc<[u32]>>,
    max_height_ly: f64,
}

impl AtlasLayer {
    /// None if the entry leaves its star to the galaxy beneath.
    fn star_of(&self, entry: &Entry) -> Option<Star> {
        let mut star = entry.star()?;
        if star.id.is_own() {
            star.id.sector = self.under.sector_nearest_id(star.position_ly);
        }
        Some(star)
    }

    pub fn star(&self, id: StarId) -> Option<Star> {
        self.star_of(self.atlas.entry(id)?)
    }

    pub fn removed_in(&self, sector: SectorId) -> Option<&Arc<[u32]>> {
        self.places().removed.get(&sector)
    }

    fn places(&self) -> &Places {
        self.places.get_or_init(|| {
            let (mut places, mut removed) = (Places::default(), HashMap::<_, Vec<u32>>::new());
            for entry in self.atlas.entries() {
                let own = self.star_of(entry);
                let beneath =
                    (!entry.id.is_own()).then(|| self.under.star(entry.id).ok()).flatten();
                // A search judges a generated star's worlds by the star alone, and a listed star's by its system.
                let stands_in = own.is_some() && (own != beneath || entry.changes_system());
                if let Some(star) = beneath.filter(|_| stands_in || entry.hidden) {
                    removed.entry(star.id.sector).or_default().push(star.id.number);
                }
                if let Some(star) =
                    own.filter(|star| stands_in && !entry.hidden && !self.under.is_hidden(star))
                {
                    let sector = self.under.sector_nearest_id(star.position_ly);
                    places.listed.push((sector, tier_of(star.magnitude) as u8, star));
                    places.max_height_ly = places.max_height_ly.max(star.position_ly.y.abs());
                }
            }
            places.listed.sort_unstable_by_key(|(sector, _, star)| (*sector, star.id.number));
            removed.values_mut().for_each(|numbers| numbers.sort_unstable());
            places.removed =
                removed.into_iter().map(|(id, numbers)| (id, numbers.into())).collect();
            places
        })
    }

    fn listed_in(&self, sectors: RangeInclusive<SectorId>) -> &[(SectorId, u8, Star)] {
        let listed = &self.places().listed;
        let from = &listed[listed.partition_point(|(sector, ..)| sector < sectors.start())..];
        &from[..from.partition_point(|(sector, ..)| sector <= sectors.end())]
    }
}

impl StarLayer for AtlasLayer {
    fn numbers(&self) -> Range<u32> {
        OWN_NUMBERS
    }

    fn bounds(&self) -> Ball {
        Ball { centre_ly: DVec3::ZERO, radius_ly: MAX_RADIUS_LY }
    }

    fn max_height_ly(&self) -> f64 {
        self.places().max_height_ly
    }

    fn hides(&self) -> Option<Ball> {
        None
    }

    fn count(&self) -> u64 {
        self.places().listed.len() as u64
    }

    fn numbered(&self, number: u32) -> Option<Star> {
        self.star(StarId { sector: SectorId::default(), number })
    }

    fn in_sector(&self, sector: SectorId) -> Vec<Star> {
        self.listed_in(sector..=sector).iter().map(|&(.., star)| star).collect()
    }

    fn in_region(
        &self,
        holds: &dyn Fn(DVec3) -> bool,
        corners: RangeInclusive<SectorId>,
        tiers: Range<usize>,
    ) -> Vec<Star> {
        let (first, last) = corners.into_inner();
        let column = |x| self.listed_in(SectorId { x, ..first }..=SectorId { x, ..last });
        let is_wanted = |(_, tier, star): &&(SectorId, u8, Star)| {
            tiers.contains(&usize::from(*tier)) && holds(star.position_ly)
        };
        (first.x..=last.x).flat_map(column).filter(is_wanted).map(|&(.., star)| star).collect()
    }

    fn name(&self, star: &Star) -> String {
        let name = self.atlas.entry(star.id).and_then(|entry| entry.name.clone());
        name.unwrap_or_else(|| star.id.to_string())
    }

    /// The user's names come before all others, so [`Galaxy::own_name`] has been asked already.
    fn find(&self, _: &str) -> Option<(Star, Member)> {
        None
    }

    fn is_missing(&self, _: &str) -> bool {
        false
    }

    fn search_keys(&self) -> Box<dyn Iterator<Item = (&str, u32)> + '_> {
        let keys = self.search_keys.get_or_init(|| {
            let key = |entry: &Entry| {
                let mut key = fold_typed(entry.name.as_ref()?);
                key.retain(char::is_alphanumeric);
                Some((key, entry.id.number))
            };
            self.atlas.entries().filter(|entry| entry.id.is_own()).filter_map(key).collect()
        });
        Box::new(keys.iter().map(|(key, number)| (key.as_str(), *number)))
    }

    fn map_rank(&self, star: &Star) -> f64 {
        star.share_brighter()
    }
}

#[doc(hidden)]
impl Galaxy {
    /// In place of any that it has. Making one is cheap.
    pub fn with_atlas(&self, atlas: Atlas) -> Self {
        let under = self.without_atlas();
        if atlas == Atlas::default() {
            return under;
        }
        let (places, star_names, body_names, search_keys, rosters) = Default::default();
        let layer = AtlasLayer {
            atlas,
            under: Self { is_only_real: false, ..under.clone() },
            places,
            star_names,
            body_names,
            search_keys,
            rosters,
        };
        Self { atlas: Some(Arc::new(layer)), ..under }
    }

    pub fn without_atlas(&self) -> Self {
        Self { atlas: None, ..self.clone() }
    }

    pub fn atlas(&self) -> &Atlas {
        static NONE: LazyLock<Atlas> = LazyLock::new(Atlas::default);
        self.atlas.as_ref().map_or(&NONE, |layer| &layer.atlas)
    }

    /// In order of name.
    pub fn factions(&self) -> &[Roster] {
        self.atlas.as_ref().map_or(&[], |layer| layer.rosters.get_or_init(|| layer.atlas.rosters()))
    }

    pub fn faction_of(&self, star: StarId) -> Option<&Roster> {
        self.faction_named(self.atlas().entry(star)?.faction.as_ref()?).ok()
    }

    /// The stars of which the atlas says more than a bookmark does, unless it hides them.
    pub fn authored_stars(&self) -> impl Iterator<Item = Star> {
        let entries = self.atlas().entries().filter(|it| !it.hidden && !it.is_only_noted());
        entries.filter_map(|entry| self.star(entry.id).ok())
    }

    /// Builds the indexes that a map needs, so that no frame has to.
    pub fn index_atlas(&self) {
        self.atlas.iter().for_each(|layer| _ = layer.places());
        self.factions();
        self.own_name("");
    }

    /// The star to which the user gave a name. Accents count only where they alone tell two names apart.
    pub fn own_name(&self, text: &str) -> Option<&Entry> {
        let layer = self.atlas.as_ref()?;
        let alike = layer.star_names.get_or_init(|| NameIndex::of_stars(&layer.atlas)).find(text);
        let mut alike = alike.filter_map(|id| layer.atlas.entry(id));
        let is_as_written = |entry: &&Entry| entry.name.iter().any(|name| is_same_name(name, text));
        alike
            .clone()
            .find(is_as_written)
            .or_else(|| alike.next().filter(|_| alike.next().is_none()))
    }

    /// The stars that have a body to which the user gave a name.
    pub fn hosts_of_own_name(&self, text: &str) -> Vec<StarId> {
        let Some(layer) = &self.atlas else { return Vec::new() };
        layer.body_names.get_or_init(|| NameIndex::of_bodies(&layer.atlas)).find(text).collect()
    }

    /// The user's name for a star, or else its full name.
    pub fn usual_name(&self, star: &Star) -> String {
        let own = self.atlas().entry(star.id).and_then(|entry| entry.name.clone());
        own.unwrap_or_else(|| self.name(star).to_string())
    }

    /// The full name of an entry's star, even if that has been painted out.
    pub fn name_of_entry(&self, entry: &Entry) -> String {
        match self.star(entry.id) {
            Ok(star) => self.name(&star).to_string(),
            Err(_) if entry.id.number < crate::galaxy::FIRST_LAYER_NUMBER => {
                crate::galaxy::names::full_name(self.seed, entry.id).to_string()
            }
            Err(_) => entry.name.clone().unwrap_or_else(|| entry.id.to_string()),
        }
    }

    /// Whether the atlas, and not the picture, decides what this id's star is.
    pub fn keeps(&self, id: StarId) -> bool {
        self.atlas.as_ref().is_some_and(|layer| layer.star(id).is_some())
    }
}
