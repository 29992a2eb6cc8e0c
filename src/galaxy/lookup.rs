//! From what someone typed to a star or a sector.

use super::id::integers;
use super::layer::StarLayer;
use super::names::{self, fold_typed, words_near};
use super::{Error, Galaxy, Member, SOL_LY, Sector, SectorId, Star, StarId};

/// In a galaxy this small, a star's own name alone is looked for everywhere.
const MOST_SCANNED_SECTORS: u32 = 10_000;
pub(super) const MOST_SUGGESTIONS: usize = 5;
/// A real name is suggested once this many of its first letters are typed.
const FEWEST_PREFIX_LETTERS: usize = 5;
/// The greatest edit distance in each word. Two edits take some milliseconds, so they are tried only when one finds nothing.
pub(super) const MOST_SLIPS: usize = 2;
/// Longer than any name, so that a message never repeats a whole pasted page.
const MOST_ECHOED_LETTERS: usize = 60;

/// Somewhere to go.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Place {
    /// A star.
    Star(Star),
    /// A sector on the grid.
    Sector(SectorId),
}

impl Galaxy {
    /// The star with this full name, catalogue name or id `X,Y,N`. Accents and extra spaces do not
    /// matter, and letter case only where it alone tells two stars apart.
    /// The name of a known companion or planet finds its system, and [`Galaxy::find_body`] tells which
    /// body that is. An unknown name's error suggests the closest ones.
    pub fn find_star(&self, text: &str) -> Result<Star, Error> {
        match self.find_place(text) {
            Ok(Place::Star(star)) => Ok(star),
            Ok(Place::Sector(_)) if let Some((star, _)) = self.listed_member(text) => Ok(star),
            Ok(Place::Sector(_)) if integers::<i64>(&fold_typed(text)).is_some() => {
                Err(Error::SectorNotStar { text: echo(text) })
            }
            // One word may be a sector's name by chance, when an own name was meant.
            Ok(Place::Sector(_)) | Err(Error::UnknownSector { .. }) => {
                Err(Error::NotAFullName { text: echo(text) })
            }
            Err(error) => Err(error),
        }
    }

    /// As [`Galaxy::find_star`], but a sector's name or `X,Y` will do too. A name that a sector shares
    /// with a real star is the sector's.
    pub fn find_place(&self, text: &str) -> Result<Place, Error> {
        self.exact_place(text)?.ok_or_else(|| {
            if self.layers().any(|layer| layer.is_missing(text)) {
                return Error::NotInCatalogue { text: echo(text) };
            }
            let places = (1..=MOST_SLIPS)
                .map(|slips| self.places_like(text, slips))
                .find(|places| !places.is_empty())
                .unwrap_or_default();
            let suggestions = places.iter().map(|place| self.place_name(place)).collect();
            if fold_typed(text).contains(' ') || matches!(places.first(), Some(Place::Star(_))) {
                Error::UnknownName { text: echo(text), suggestions }
            } else {
                Error::UnknownSector { text: echo(text), suggestions }
            }
        })
    }

    /// As [`Galaxy::find_place`], but an unknown name is `None` and costs no search for others.
    pub fn exact_place(&self, text: &str) -> Result<Option<Place>, Error> {
        Ok(self.exact_member(text)?.map(|(place, _)| place))
    }

    /// As [`Galaxy::exact_place`], with which member of the system was named.
    pub(crate) fn exact_member(&self, text: &str) -> Result<Option<(Place, Member)>, Error> {
        let itself = |place| (place, Member::Primary);
        if let Some(entry) = self.own_name(text) {
            return Ok(Some(itself(Place::Star(self.star(entry.id)?))));
        }
        let folded = fold_typed(text);
        match integers::<i64>(&folded).as_deref() {
            Some(&[x, y]) => return Ok(Some(itself(Place::Sector(self.sector_at(x, y)?.id())))),
            Some(&[x, y, number]) if let Ok(number) = u32::try_from(number) => {
                let sector = match (u32::try_from(x), u32::try_from(y)) {
                    (Ok(x), Ok(y)) => SectorId { x, y },
                    _ => self.sector_at(x, y)?.id(),
                };
                let id = StarId { sector, number };
                return Ok(Some(itself(Place::Star(self.star(id)?))));
            }
            _ if looks_numeric(&folded) => {
                return Err(Error::BadId { text: echo(text), form: "X,Y or X,Y,N" });
            }
            _ => {}
        }
        // An invented name is frozen, so it comes before a real one that was added later.
        let invented = match folded.split_once(' ') {
            Some((own, sector)) => self.star_named(own, sector).map(Place::Star),
            None => self.sector_named(&folded).map(|sector| Place::Sector(sector.id())),
        };
        let listed = || self.listed_member(text).map(|(star, member)| (Place::Star(star), member));
        Ok(invented.map(itself).or_else(listed))
    }

    /// As [`Galaxy::exact_member`], where a sector will not do. A few real stars have a sector's name.
    pub(crate) fn exact_star(&self, text: &str) -> Option<(Star, Member)> {
        match self.exact_member(text).ok()?? {
            (Place::Star(star), member) => Some((star, member)),
            (Place::Sector(_), _) => self.listed_member(text),
        }
    }

    fn listed_member(&self, text: &str) -> Option<(Star, Member)> {
        self.layers().find_map(|layer| layer.find(text))
    }

    /// The few places whose names are closest to the text, with at most `slips` in each word.
    pub fn places_like(&self, text: &str, slips: usize) -> Vec<Place> {
        let folded = fold_typed(text);
        let words: Vec<&str> =
            folded.split([' ', '-', '_', ',']).filter(|w| !w.is_empty()).collect();
        let mut stars = self.stars_split_from(&words.concat());
        if let [own, sector] = words[..] {
            stars.extend(self.star_named(sector, own).map(|star| (1, star)));
            stars.extend(self.stars_like(own, sector, slips));
        }
        if let [own] = words[..]
            && self.size()[0] * self.size()[1] <= MOST_SCANNED_SECTORS
        {
            let sectors = self.sector_ids().map(|id| Sector::new(self, id));
            let named = sectors
                .filter(|sector| sector.count() > 0)
                .filter_map(|sector| sector.star_named(own));
            stars.extend(named.map(|star| (0, star)));
        }
        stars.extend(self.layer_stars_like(&words.concat(), slips));
        if words.concat().len() >= FEWEST_PREFIX_LETTERS {
            stars.extend(self.real_stars_starting(text).into_iter().map(|star| (slips, star)));
        }
        // A star that people named, or a bright one, is the likelier to have been meant.
        stars.sort_by(|(a_slips, a), (b_slips, b)| {
            (a_slips, b.has_given_name())
                .cmp(&(b_slips, a.has_given_name()))
                .then(a.brighter_first(b))
        });
        let mut places: Vec<Place> = stars.into_iter().map(|(_, star)| Place::Star(star)).collect();

        if let [name] = words[..] {
            let mut sectors = self.sectors_like(name, slips);
            sectors.sort_by_key(|(slips, sector)| (*slips, std::cmp::Reverse(sector.count())));
            places.extend(sectors.iter().map(|(_, sector)| Place::Sector(sector.id())));
        }
        let mut distinct = Vec::new();
        for place in places {
            if distinct.len() < MOST_SUGGESTIONS && !distinct.contains(&place) {
                distinct.push(place);
            }
        }
        distinct
    }

    /// A star's full name, or a sector's name.
    pub fn place_name(&self, place: &Place) -> String {
        match place {
            Place::Star(star) => self.name(star).to_string(),
            Place::Sector(id) => names::sector_name(self.seed, *id).to_string(),
        }
    }

    /// The real stars, and the user's own, with a name that starts with the text, nearest to Sol first.
    pub fn real_stars_starting(&self, text: &str) -> Vec<Star> {
        let start: String = fold_typed(text).chars().filter(|c| c.is_alphanumeric()).collect();
        let names = self.layers().flat_map(StarLayer::search_keys);
        let begun = names.filter(|(name, _)| name.starts_with(&start));
        let mut stars: Vec<Star> =
            begun.filter_map(|(_, number)| self.layer_star(number)).collect();
        let away_ly = |star: &Star| star.position_ly.distance(SOL_LY);
        stars.sort_by(|a, b| away_ly(a).total_cmp(&away_ly(b)).then(a.id.cmp(&b.id)));
        stars.dedup();
        stars
    }

    fn layer_stars_like(&self, letters: &str, most_slips: usize) -> Vec<(usize, Star)> {
        let names = self.layers().flat_map(StarLayer::search_keys);
        let near_in_length =
            names.filter(|(name, _)| name.len().abs_diff(letters.len()) <= most_slips);
        near_in_length
            .map(|(name, number)| (strsim::osa_distance(name, letters), number))
            .filter(|&(slips, _)| slips <= most_slips && 2 * slips < letters.len())
            .filter_map(|(slips, number)| Some((slips, self.layer_star(number)?)))
            .collect()
    }

    pub(super) fn sector_named(&self, name: &str) -> Option<Sector<'_>> {
        self.sector(names::sector_named(self.seed, name)?).ok()
    }

    pub(super) fn star_named(&self, own: &str, sector: &str) -> Option<Star> {
        let sector = names::sector_named(self.seed, sector)?;
        let name = names::sector_name(self.seed, sector);
        let number = names::star_number(self.seed, sector, &name, &own.to_ascii_lowercase())?;
        self.star(StarId { sector, number }).ok()
    }

    /// For a space that was left out or misplaced.
    fn stars_split_from(&self, letters: &str) -> Vec<(usize, Star)> {
        (1..letters.len().min(MOST_ECHOED_LETTERS))
            .filter_map(|place| letters.split_at_checked(place))
            .filter_map(|(own, sector)| Some((0, self.star_named(own, sector)?)))
            .collect()
    }

    fn sectors_like(&self, name: &str, slips: usize) -> Vec<(usize, Sector<'_>)> {
        let names = words_near(name, slips);
        names.iter().filter_map(|(name, &slips)| Some((slips, self.sector_named(name)?))).collect()
    }

    fn stars_like(&self, own: &str, sector: &str, slips: usize) -> Vec<(usize, Star)> {
        let own_names = words_near(own, slips);
        let mut stars = Vec::new();
        for (sector_slips, sector) in self.sectors_like(sector, slips) {
            for (own, own_slips) in &own_names {
                if own_slips + sector_slips <= slips + 1 {
                    stars.extend(
                        sector.star_named(own).map(|star| (own_slips + sector_slips, star)),
                    );
                }
            }
        }
        stars
    }
}

/// Several numbers, whether or not they are whole: "1.5 2", "nan,5".
fn looks_numeric(folded: &str) -> bool {
    (folded.contains([',', ';']) && !folded.contains(char::is_alphabetic))
        || integers::<f64>(folded).is_some_and(|numbers| numbers.len() > 1)
}

pub(crate) fn echo(text: &str) -> String {
    let mut letters = text.trim().chars();
    let mut echoed: String = letters.by_ref().take(MOST_ECHOED_LETTERS).collect();
    echoed.extend(letters.next().map(|_| '…'));
    echoed
}
