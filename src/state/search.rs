//! What the search box finds: whatever the galaxy knows by that text, stars near the view by
//! their own names alone, bodies, the deep sky, constellations, places on a body, and what is in the log.

use anyhow::Result;

use super::State;
use super::map::Visit;
use crate::galaxy::{DeepSkyObject, Error, Place, SectorId, Star, fold_typed};
use crate::logbook::{Named, NamedBody, PlaceLink, SavedView, guesses};
use crate::system::{Body, Feature, System};
use crate::universe::VisibleStar;

const MOST_MATCHES: usize = 8;
/// With fewer letters than this, nearly every name on the screen would match.
const FEWEST_PREFIX_LETTERS: usize = 2;
const FEWEST_DEEP_SKY_LETTERS: usize = 3;
const FEWEST_FEATURE_LETTERS: usize = 4;
/// Stars on the screen whose names are tried, weightiest first.
const MOST_NAMED_STARS: usize = 3000;
/// Sectors each way from the focus in which a star that is not on the screen may be meant.
const SECTORS_AROUND: i32 = 4;

#[derive(Clone, Debug, PartialEq)]
pub enum Hit {
    Place(Place),
    Body {
        star: Star,
        index: usize,
        name: String,
    },
    DeepSky(DeepSkyObject),
    /// A whole system, a constellation, or a place on a body.
    Other(Named),
    /// The list of the Earth's.
    Eclipses,
    View(SavedView),
    Link(Box<PlaceLink>),
}

impl From<Named> for Hit {
    fn from(named: Named) -> Self {
        match named {
            Named::Star(_) | Named::Sector(_) => Self::Place(named.place()),
            Named::Body(NamedBody { star, index, name, .. }) => Self::Body { star, index, name },
            Named::DeepSky(object) => Self::DeepSky(object),
            other => Self::Other(other),
        }
    }
}

#[derive(Debug, Default)]
pub struct Matches {
    /// The likeliest first.
    pub hits: Vec<Hit>,
    /// They are only the closest names to a text that names nothing.
    pub are_guesses: bool,
}

impl State {
    /// Takes a millisecond or two, so it can run on each keystroke.
    pub fn search(&self, text: &str, on_screen: &[VisibleStar]) -> Result<Matches> {
        let text = &*PlaceLink::target_of(text);
        if PlaceLink::is_in(text) {
            return Ok(Matches {
                hits: vec![Hit::Link(Box::new(text.parse()?))],
                are_guesses: false,
            });
        }
        let folded = fold_typed(text);
        let (whole, partial): (Vec<_>, Vec<_>) =
            self.bodies_and_entries(&folded).partition(|(name, _)| *name == folded);
        let places = self
            .places_named(text, on_screen)
            .or_else(|error| if whole.is_empty() { Err(error) } else { Ok(Vec::new()) })?;
        let is_named = |place: &Place| {
            matches!(place, Place::Star(star) if fold_typed(&self.world.galaxy.name(star).own()) == folded)
                || self.world.galaxy.exact_place(text) == Ok(Some(*place))
        };
        let (named, begun): (Vec<Place>, Vec<Place>) = places.into_iter().partition(is_named);

        let exact = match self.chart().names.exact(&self.world.galaxy, text) {
            Ok(Some(Named::Star(_) | Named::Sector(_))) => Ok(None),
            Ok(named) => Ok(named.map(Hit::from)),
            Err(lacking @ Error::NoSuchBody { .. }) => Err(lacking),
            Err(_) => Ok(None),
        };
        // A place on a body comes after any star that is near and has the name.
        let is_feature = |hit: &Hit| matches!(hit, Hit::Other(Named::Feature(..)));
        let first = exact.clone().ok().flatten().filter(|hit| !is_feature(hit));
        let mut hits = Vec::new();
        let own = |entries: Vec<(String, Hit)>| entries.into_iter().map(|(_, hit)| hit);
        let [named, mut begun] = [named, begun].map(|places| places.into_iter().map(Hit::Place));
        // Stars that only begin with the text leave room for nebulae.
        let first_begun: Vec<Hit> = begun.by_ref().take(MOST_MATCHES / 2).collect();
        for hit in own(whole)
            .chain(first)
            .chain(named)
            .chain(self.features(Feature::all_named(text)))
            .chain(own(partial))
            .chain(self.eclipses_begun(&folded))
            .chain(self.constellations_starting(&folded))
            .chain(first_begun)
            .chain(self.deep_sky_starting(&folded))
            .chain(self.small_bodies_starting(&folded))
            .chain(begun)
            .chain(self.features(
                Feature::all_starting(text).filter(|_| folded.len() >= FEWEST_FEATURE_LETTERS),
            ))
        {
            if hits.len() == MOST_MATCHES {
                break;
            } else if !hits.contains(&hit) {
                hits.push(hit);
            }
        }
        Ok(if hits.is_empty() {
            exact?;
            if let Some(missing @ Error::NotInCatalogue { .. }) =
                guesses::unknown(&self.world.galaxy, text)
            {
                return Err(missing.into());
            }
            self.guesses(text, 1)
        } else {
            Matches { hits, are_guesses: false }
        })
    }

    /// The names closest to a text that names nothing, with at most `slips` in each word of a star's.
    pub fn guesses(&self, text: &str, slips: usize) -> Matches {
        let galaxy = &self.world.galaxy;
        let mut hits: Vec<Hit> =
            guesses::familiar_like(galaxy, text).into_iter().map(Hit::from).collect();
        match galaxy.deep_sky_like(text) {
            Some(objects) => hits.extend(objects.into_iter().cloned().map(Hit::DeepSky)),
            None => hits.extend(galaxy.places_like(text, slips).into_iter().map(Hit::Place)),
        }
        Matches { hits, are_guesses: true }
    }

    /// The star that some text names beyond doubt, or the one in the middle of a sector or a nebula.
    pub fn stop_named(&self, text: &str) -> Result<Star> {
        let galaxy = &self.world.galaxy;
        let named = self.chart().names.find(galaxy, text);
        let near = || self.stars_near_named(&fold_typed(text)).first().copied().map(Named::Star);
        let named = match named {
            Ok(Named::Sector(_)) if let Some((star, _)) = galaxy.exact_star(text) => {
                Named::Star(star)
            }
            Ok(Named::Sector(_) | Named::Feature(..)) | Err(_) => near().map_or(named, Ok)?,
            Ok(named) => named,
        };
        named.star(galaxy)
    }

    fn constellations_starting(&self, folded: &str) -> impl Iterator<Item = Hit> {
        let galaxy = &self.world.galaxy;
        let starts = move |name| {
            folded.len() >= FEWEST_DEEP_SKY_LETTERS && fold_typed(name).starts_with(folded)
        };
        let begun = galaxy.constellations().filter(move |constellation| starts(constellation.name));
        begun
            .filter_map(|constellation| Named::constellation(galaxy, constellation))
            .map(Hit::Other)
    }

    /// "ecli", "solar eclipse".
    fn eclipses_begun(&self, folded: &str) -> Option<Hit> {
        let is_begun =
            |word: &str| word.len() >= FEWEST_FEATURE_LETTERS && "eclipses".starts_with(word);
        (folded.split(' ').any(is_begun) && self.world.galaxy.sol().is_some())
            .then_some(Hit::Eclipses)
    }

    /// Those with a name or a class that starts with the text, so "comet" lists some.
    fn small_bodies_starting(&self, folded: &str) -> Vec<Hit> {
        let galaxy = &self.world.galaxy;
        let Some(star) = galaxy.sol().filter(|_| folded.len() > FEWEST_PREFIX_LETTERS) else {
            return Vec::new();
        };
        let hit = |(index, body): (usize, Body)| {
            let small = body.small_body()?;
            let texts = [&body.name, small.designation, &body.type_name()];
            let is_begun = texts.iter().any(|text| fold_typed(text).starts_with(folded));
            is_begun.then_some(Hit::Body { star, index, name: body.name })
        };
        System::of(galaxy, &star).bodies.into_iter().enumerate().filter_map(hit).collect()
    }

    fn features(&self, features: impl IntoIterator<Item = Feature>) -> impl Iterator<Item = Hit> {
        features
            .into_iter()
            .filter_map(|feature| Named::feature(&self.world.galaxy, feature))
            .map(Hit::Other)
    }

    /// The nebulae and clusters whose name or kind starts with the text, nearest first. So "globular"
    /// and "nebula" list what is near.
    fn deep_sky_starting(&self, folded: &str) -> impl Iterator<Item = Hit> {
        let starts = |text: &str| {
            text.get(..folded.len()).is_some_and(|start| start.eq_ignore_ascii_case(folded))
        };
        let matches = |object: &&DeepSkyObject| {
            let kind = object.kind.to_string();
            folded.len() >= FEWEST_DEEP_SKY_LETTERS
                && (starts(&object.name) || starts(&kind) || kind.split(' ').any(starts))
        };
        let mut objects: Vec<_> = self.world.galaxy.deep_sky().iter().filter(matches).collect();
        let focus_ly = self.map.camera().focus_ly;
        let away_ly = |object: &DeepSkyObject| object.centre_ly.distance(focus_ly);
        objects.sort_by(|a, b| away_ly(a).total_cmp(&away_ly(b)));
        let mut real = self.world.galaxy.real_deep_sky_starting(folded);
        real.retain(|_| folded.len() >= FEWEST_DEEP_SKY_LETTERS);
        real.into_iter().chain(objects).take(MOST_MATCHES).cloned().map(Hit::DeepSky)
    }

    /// What the user wrote, the bodies here and those of Sol, each with the folded text that matched.
    fn bodies_and_entries(&self, folded: &str) -> impl Iterator<Item = (String, Hit)> {
        let (galaxy, log) = (&self.world.galaxy, &self.chart().log);
        let star = |id| Some(Hit::Place(Place::Star(galaxy.star(id).ok()?)));
        let matching = move |text: &str| {
            Some(fold_typed(text))
                .filter(|text| folded.len() >= FEWEST_PREFIX_LETTERS && text.contains(folded))
        };
        let names = self.chart().named.iter();
        let names =
            names.filter_map(move |own| Some((matching(own.name.as_ref()?)?, star(own.id)?)));
        let exact =
            galaxy.own_name(folded).and_then(|own| Some((folded.to_owned(), star(own.id)?)));
        let written = galaxy.atlas().entries().filter(|entry| entry.changes_system());
        let own_bodies =
            written.flat_map(|entry| entry.bodies().into_iter().map(move |body| (entry.id, body)));
        let own_bodies = own_bodies.filter_map(move |(id, body)| {
            let (name, star) = (body.name.clone()?, galaxy.star(id).ok()?);
            let text = matching(&name)?;
            Some((
                text,
                Hit::Body { star, index: System::of(galaxy, &star).find(galaxy, &name)?, name },
            ))
        });
        let views = log
            .views
            .iter()
            .filter_map(move |view| Some((matching(&view.name)?, Hit::View(view.clone()))));
        let notes = self.chart().bookmarks.iter();
        let notes =
            notes.filter_map(move |mark| Some((matching(mark.note.as_ref()?)?, star(mark.id)?)));

        let sol = galaxy.sol();
        let mut bodies = Vec::new();
        for star in self.map.system().map(Visit::star).into_iter().chain(sol) {
            let system = System::of(galaxy, &star);
            for (index, Body { name, .. }) in system.major_bodies().iter().enumerate().skip(1) {
                let begun = matching(name).filter(|name| {
                    name.starts_with(folded) && folded.len() > FEWEST_PREFIX_LETTERS
                        || name == folded
                });
                bodies.extend(
                    begun.map(|text| (text, Hit::Body { star, index, name: name.clone() })),
                );
            }
        }
        let own =
            exact.into_iter().chain(names.take(MOST_MATCHES)).chain(own_bodies.take(MOST_MATCHES));
        own.chain(views).chain(bodies).chain(notes)
    }

    fn places_named(&self, text: &str, on_screen: &[VisibleStar]) -> Result<Vec<Place>, Error> {
        let galaxy = &self.world.galaxy;
        let exact = galaxy.exact_place(text)?;
        let folded = fold_typed(text);
        let on_screen = self.stars_starting(&folded, on_screen);
        let (whole, begun): (Vec<Star>, Vec<Star>) =
            on_screen.into_iter().partition(|star| fold_typed(&galaxy.name(star).own()) == folded);

        let near = self.stars_near_named(&folded);
        let stars = |stars: Vec<Star>| stars.into_iter().map(Place::Star);
        let real = if folded.len() < FEWEST_PREFIX_LETTERS {
            Vec::new()
        } else {
            galaxy.real_stars_starting(text)
        };
        // A name that people gave beats an invented star's own name.
        let is_given = |place: &Place| matches!(place, Place::Star(star) if star.has_given_name());
        let first = exact.filter(is_given).into_iter().chain(stars(whole)).chain(exact);
        Ok(first
            .chain(stars(near))
            .chain(stars(real))
            .chain(stars(begun))
            .take(2 * MOST_MATCHES)
            .collect())
    }

    fn stars_starting(&self, folded: &str, on_screen: &[VisibleStar]) -> Vec<Star> {
        if folded.len() < FEWEST_PREFIX_LETTERS {
            return Vec::new();
        }
        let mut shown: Vec<_> = on_screen.iter().collect();
        shown.sort_by(|a, b| b.weight.total_cmp(&a.weight));
        let matches = |star: &Star| {
            self.world.galaxy.name(star).to_string().to_lowercase().starts_with(folded)
        };
        shown.iter().take(MOST_NAMED_STARS).map(|shown| shown.mapped.star).filter(matches).collect()
    }

    /// Stars with this own name that are close to the focus or in the listed sector, nearest first.
    fn stars_near_named(&self, own_name: &str) -> Vec<Star> {
        let (galaxy, camera) = (&self.world.galaxy, self.map.camera());
        let middle = self.map.sector_in_focus().id();
        let around = |cell: u32| {
            (-SECTORS_AROUND..=SECTORS_AROUND).filter_map(move |step| cell.checked_add_signed(step))
        };
        let named_in = |id| galaxy.sector(id).ok()?.star_named(own_name);
        let away_ly = |star: &Star| star.position_ly.distance(camera.focus_ly);
        let reach_ly = (2.0 * camera.distance_ly).max(galaxy.sector_ly());

        let mut stars: Vec<Star> = around(middle.y)
            .flat_map(|y| around(middle.x).map(move |x| SectorId { x, y }))
            .filter_map(named_in)
            .filter(|star| away_ly(star) <= reach_ly || star.id.sector == middle)
            .chain(self.map.listed_sector().and_then(named_in))
            .collect();
        stars.sort_by(|a, b| away_ly(a).total_cmp(&away_ly(b)));
        stars
    }
}
