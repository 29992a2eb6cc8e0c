//! What the search box finds: whatever the galaxy knows by that text, and stars near the view by
//! their own names alone.

use super::Map;
use crate::galaxy::{Error, Place, SectorId, Star, fold_typed};

const MOST_MATCHES: usize = 8;
/// With fewer letters than this, nearly every name on the screen would match.
const FEWEST_PREFIX_LETTERS: usize = 2;
/// Stars on the screen whose names are tried, weightiest first.
const MOST_NAMED_STARS: usize = 3000;
/// Sectors each way from the focus in which a star that is not on the screen may be meant.
const SECTORS_AROUND: i32 = 4;

#[derive(Debug, Default)]
pub struct Matches {
    /// The likeliest first.
    pub places: Vec<Place>,
    /// They are only the closest names to a text that names nothing.
    pub are_guesses: bool,
}

impl Map {
    /// Takes a millisecond or two, so it can run on each keystroke.
    pub fn search(&self, text: &str) -> Result<Matches, Error> {
        let galaxy = &self.world.galaxy;
        let exact = galaxy.exact_place(text)?;
        let folded = fold_typed(text);
        let on_screen = self.shown_stars_starting(&folded);
        let (whole, begun): (Vec<Star>, Vec<Star>) =
            on_screen.into_iter().partition(|star| fold_typed(&galaxy.name(star).own()) == folded);

        let mut places = Vec::new();
        let near = self.stars_near_named(&folded);
        let stars = |stars: Vec<Star>| stars.into_iter().map(Place::Star);
        let real = if folded.len() < FEWEST_PREFIX_LETTERS {
            Vec::new()
        } else {
            galaxy.real_stars_starting(text)
        };
        // A real star's name beats an invented one's own.
        let is_real = |place: &Place| matches!(place, Place::Star(star) if star.is_real());
        let first = exact.filter(is_real).into_iter().chain(stars(whole)).chain(exact);
        for place in first.chain(stars(near)).chain(stars(real)).chain(stars(begun)) {
            if places.len() < MOST_MATCHES && !places.contains(&place) {
                places.push(place);
            }
        }
        let are_guesses = places.is_empty();
        Ok(Matches {
            places: if are_guesses { galaxy.places_like(text, 1) } else { places },
            are_guesses,
        })
    }

    fn shown_stars_starting(&self, folded: &str) -> Vec<Star> {
        if folded.len() < FEWEST_PREFIX_LETTERS {
            return Vec::new();
        }
        let mut shown: Vec<_> = self.shown.iter().collect();
        shown.sort_by(|a, b| b.weight.total_cmp(&a.weight));
        let matches = |star: &Star| {
            self.world.galaxy.name(star).to_string().to_lowercase().starts_with(folded)
        };
        shown.iter().take(MOST_NAMED_STARS).map(|shown| shown.mapped.star).filter(matches).collect()
    }

    /// Stars with this own name that are close to the focus or in the listed sector, nearest first.
    fn stars_near_named(&self, own_name: &str) -> Vec<Star> {
        let (galaxy, camera) = (&self.world.galaxy, self.camera());
        let middle = self.sector_in_focus().id();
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
            .chain(self.listed_sector.and_then(named_in))
            .collect();
        stars.sort_by(|a, b| away_ly(a).total_cmp(&away_ly(b)));
        stars
    }
}
