//! The nearest stars of a class or a brightness, or with certain worlds.

use std::fmt;
use std::ops::{ControlFlow, RangeInclusive};

use glam::DVec3;

use super::invent::may_have_habitable_planet;
use super::{Body, BodyKind, Nature, System, Wonder};
use crate::galaxy::atlas::{Entry, NameKey};
use crate::galaxy::{
    Ball, ClassPattern, Error, Galaxy, Kind, MAX_RADIUS_LY, Physique, Place, SOL_LY, Star, TIERS,
    magnitudes_where, tiers_down_to,
};

/// How far a search looks unless it is told.
pub const DEFAULT_RADIUS_LY: f64 = 1000.0;
/// The most stars that a search may return.
pub const MAX_FOUND: usize = 1_000_000;
/// Each ball is this much wider than the last, so all the smaller ones cost less than the last.
const GROWTH: f64 = 1.3;
const STARS_PER_REPORT: usize = 1024;

/// What is asked of a star. It must meet every term that is given.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Filter {
    /// Its spectral class.
    pub class: Option<ClassPattern>,
    /// Its absolute magnitude is at most this.
    pub brighter_than: Option<f32>,
    /// See [`System::has_habitable_world`].
    pub habitable: bool,
    /// See [`System::has_ringed_giant`].
    pub ringed_giant: bool,
    /// What is asked of one of its planets or moons.
    pub world: WorldFilter,
    /// It has a station.
    pub station: bool,
    /// It has a companion star.
    pub binary: bool,
    /// It is one of these, or has one.
    pub wonder: Option<Wonder>,
    #[doc(hidden)]
    pub faction: Option<NameKey>,
    /// The name of a field of the star's or of one of its bodies', and any value that it must have.
    #[doc(hidden)]
    pub field: Option<(NameKey, Option<NameKey>)>,
}

/// What is asked of a world. One and the same must meet every term that is given.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct WorldFilter {
    /// Its type. With none, it must have ground or sea to stand on.
    pub nature: Option<Nature>,
    /// The least and the most at its surface, in standard gravities.
    pub gravity_g: Option<[f64; 2]>,
    /// The least and the most at its surface.
    pub temperature_k: Option<[f64; 2]>,
}

impl WorldFilter {
    /// Whether a body meets its terms.
    pub fn matches(&self, body: &Body) -> bool {
        let is_in = |range: Option<[f64; 2]>, value| {
            range.is_none_or(|[least, most]| (least..=most).contains(&value))
        };
        self.nature.map_or(body.is_landable(), |nature| body.nature == nature)
            && is_in(self.gravity_g, body.gravity_m_s2() / Body::STANDARD_GRAVITY_M_S2)
            && is_in(self.temperature_k, body.temperature_k)
    }
}

impl Filter {
    /// Makes the star's system only if a term needs it, and the star could meet them all.
    pub fn matches(&self, galaxy: &Galaxy, star: &Star) -> bool {
        let has_the_bodies = |system: System| {
            let has = |is_it: &dyn Fn(&Body) -> bool| system.major_bodies()[1..].iter().any(is_it);
            (!self.habitable || system.has_habitable_world())
                && (!self.ringed_giant || system.has_ringed_giant())
                && (self.world == WorldFilter::default() || has(&|body| self.world.matches(body)))
                && (!self.station || has(&|body| body.kind() == BodyKind::Station))
                && (!self.binary || has(&|body| body.kind() == BodyKind::Star))
                && self.wonder.is_none_or(|wonder| wonder.body_in(&system).is_some())
        };
        if *self == Self::default() {
            return true;
        }
        // Known and authored planets are where they are, whatever the rules for inventing them say.
        let entry = galaxy.atlas().entry(star.id);
        let is_invented = !entry.is_some_and(Entry::changes_system)
            && star.observed().is_none_or(|seen| seen.planets.is_empty());
        let of_star =
            if is_invented { *self } else { Self { class: self.class, ..Self::default() } };
        (!self.needs_entry() || entry.is_some_and(|entry| self.allows_entry(entry)))
            && self
                .brighter_than
                .is_none_or(|limit| star.abs_mag().is_some_and(|abs_mag| abs_mag <= limit))
            && (!of_star.needs_physique() || of_star.allows(star.kind, &star.physique()))
            && (!self.needs_system() || has_the_bodies(System::of(galaxy, star)))
    }

    /// From "port" or "port=A". None if it is blank.
    #[doc(hidden)]
    pub fn field_term(text: &str) -> Option<(NameKey, Option<NameKey>)> {
        let (name, value) =
            text.split_once('=').map_or((text, None), |(name, value)| (name, Some(value)));
        (!name.trim().is_empty()).then(|| (NameKey::of(name), value.map(NameKey::of)))
    }

    fn needs_system(&self) -> bool {
        self.habitable
            || self.ringed_giant
            || self.station
            || self.binary
            || self.wonder.is_some()
            || self.world != WorldFilter::default()
    }

    fn needs_entry(&self) -> bool {
        self.faction.is_some() || self.field.is_some()
    }

    fn needs_life(&self) -> bool {
        self.habitable || self.world.nature == Some(Nature::Terran)
    }

    fn allows_entry(&self, entry: &Entry) -> bool {
        let has_field = |(name, value): (NameKey, Option<NameKey>)| {
            let lores = entry.bodies().into_iter().map(|body| &body.lore).chain([&entry.lore]);
            lores.flat_map(|lore| &lore.fields).any(|(its_name, its_value)| {
                NameKey::of(its_name) == name && value.is_none_or(|it| it == NameKey::of(its_value))
            })
        };
        self.faction.is_none_or(|key| entry.faction.as_deref().map(NameKey::of) == Some(key))
            && self.field.is_none_or(has_field)
    }

    /// Whether its terms can all hold for one star. If not, no radius will find any.
    pub fn can_match(&self, galaxy: &Galaxy) -> bool {
        let everywhere = Ball { centre_ly: SOL_LY, radius_ly: MAX_RADIUS_LY };
        if self.needs_entry() {
            return written_stars(galaxy).any(|star| self.matches(galaxy, &star));
        }
        (Prefilter::new(self).tiers > 0 && !galaxy.is_only_real())
            || galaxy
                .layer_stars_in(everywhere, 0..TIERS)
                .iter()
                .any(|star| self.matches(galaxy, star))
    }

    fn needs_physique(&self) -> bool {
        self.class.is_some() || self.needs_life() || self.wonder.is_some()
    }

    /// What can be told of an invented star without its magnitude or its system.
    fn allows(&self, kind: Kind, physique: &Physique) -> bool {
        self.class.is_none_or(|class| class.matches(physique.class))
            && (!self.needs_life() || may_have_habitable_planet(kind, physique))
            && self.wonder.is_none_or(|wonder| wonder.may_be_at(kind, physique))
    }
}

impl fmt::Display for Filter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let terms = [
            self.class.map(|class| format!("class {class}")),
            self.brighter_than.map(|limit| format!("magnitude {limit} or brighter")),
            self.habitable.then(|| "a habitable world".to_owned()),
            self.ringed_giant.then(|| "a ringed giant".to_owned()),
            self.world.nature.map(|nature| nature.to_string()),
            self.world.gravity_g.map(|range| written_range(range, "g")),
            self.world.temperature_k.map(|range| written_range(range, "K")),
            self.station.then(|| "a station".to_owned()),
            self.binary.then(|| "a companion".to_owned()),
            self.wonder.map(|wonder| wonder.to_string()),
            self.faction.map(|_| "that faction".to_owned()),
            self.field.map(|_| "that field".to_owned()),
        ];
        f.write_str(&terms.into_iter().flatten().collect::<Vec<_>>().join(", "))
    }
}

fn written_range([least, most]: [f64; 2], unit: &str) -> String {
    let [least, most] = [least, most].map(|value| (100.0 * value).round() / 100.0);
    if most > 1e9 { format!("{least} {unit} or more") } else { format!("{least} to {most} {unit}") }
}

/// The stars on the map that the atlas has an entry for.
fn written_stars(galaxy: &Galaxy) -> impl Iterator<Item = Star> {
    let stars = galaxy.atlas().entries().filter_map(|entry| galaxy.star(entry.id).ok());
    stars.filter(|star| !galaxy.is_hidden(star))
}

impl System {
    /// Whether a planet or a moon in the habitable zone has seas of water.
    pub fn has_habitable_world(&self) -> bool {
        self.bodies.iter().enumerate().any(|(index, body)| {
            matches!(body.nature, Nature::Terran | Nature::Ocean)
                && self.is_in_habitable_zone(index)
        })
    }

    /// Whether a gas giant or an ice giant has rings.
    pub fn has_ringed_giant(&self) -> bool {
        self.bodies.iter().any(|body| {
            body.kind() == BodyKind::Planet
                && body.rings.is_some()
                && matches!(body.nature, Nature::GasGiant | Nature::IceGiant)
        })
    }
}

/// A search for the stars nearest to a point that pass a filter.
///
/// ```
/// # #[cfg(feature = "milky-way")] {
/// use tauceti::galaxy::{SOL_LY, Settings, milky_way};
/// use tauceti::system::{Filter, Search};
///
/// let galaxy = milky_way::galaxy(&Settings::default())?;
/// let filter = Filter { class: Some("A".parse()?), ..Filter::default() };
/// let found = Search { limit: 1, ..Search::new(SOL_LY, filter) }.run(&galaxy)?;
/// assert_eq!(galaxy.name(&found[0]).to_string(), "Sirius");
/// # }
/// # Ok::<(), tauceti::galaxy::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Search {
    /// Where to look from.
    pub centre_ly: DVec3,
    /// How far to look.
    pub radius_ly: f64,
    /// What to look for.
    pub filter: Filter,
    /// How many to find.
    pub limit: usize,
}

impl Search {
    /// For ten stars, within [`DEFAULT_RADIUS_LY`].
    pub fn new(centre_ly: DVec3, filter: Filter) -> Self {
        Self { centre_ly, radius_ly: DEFAULT_RADIUS_LY, filter, limit: 10 }
    }

    /// The stars found, nearest first. It looks only as far as it must.
    pub fn run(&self, galaxy: &Galaxy) -> Result<Vec<Star>, Error> {
        self.run_with_progress(galaxy, |_| ControlFlow::Continue(()))
    }

    /// As [`Search::run`]. Every few milliseconds `progress` is told the share done, from 0 to 1, and
    /// may cancel; the result is then the nearest stars found so far.
    pub fn run_with_progress(
        &self,
        galaxy: &Galaxy,
        mut progress: impl FnMut(f64) -> ControlFlow<()>,
    ) -> Result<Vec<Star>, Error> {
        Error::check_range("radius in ly", self.radius_ly, 1e-6, MAX_RADIUS_LY)?;
        Error::check_range("limit", self.limit as f64, 1.0, MAX_FOUND as f64)?;
        let brightness = self.filter.brighter_than.unwrap_or(0.0).into();
        Error::check_range("magnitude", brightness, -100.0, 100.0)?;

        let prefilter = Prefilter::new(&self.filter);
        let away_ly = |star: &Star| star.position_ly.distance(self.centre_ly);
        if self.filter.needs_entry() {
            let is_found =
                |star: &Star| away_ly(star) <= self.radius_ly && self.filter.matches(galaxy, star);
            let mut found = written_stars(galaxy).filter(is_found).collect();
            self.keep_nearest(&mut found);
            return Ok(found);
        }
        let [x, z] = galaxy.extent_ly();
        let height_ly = 8.0 * galaxy.thickness_ly() + galaxy.max_layer_height_ly();
        let farthest_ly = self.radius_ly.min(self.centre_ly.length() + x + z + height_ly);
        let (mut found, mut covered_ly) = (Vec::new(), -1.0_f64);
        while found.len() < self.limit && covered_ly < farthest_ly {
            let radius_ly = (GROWTH * covered_ly).max(galaxy.sector_ly() / 50.0).min(farthest_ly);
            let looked = covered_ly.max(0.0) / farthest_ly;
            let share = (looked * looked).max(found.len() as f64 / self.limit as f64);
            let ball = Ball { centre_ly: self.centre_ly, radius_ly };
            let generated =
                (prefilter.tiers > 0).then(|| galaxy.generated_stars_in(ball, 0..prefilter.tiers));
            let generated =
                generated.into_iter().flatten().map(|star| (star, prefilter.passes(&star)));
            // A listed star's class need not follow from its magnitude, so it skips the prefilter.
            let listed = galaxy.layer_stars_in_shell(ball, covered_ly, 0..TIERS);
            let listed = listed.into_iter().map(|star| (star, true));
            let mut shell = Vec::new();
            for (count, (star, may_match)) in generated.chain(listed).enumerate() {
                if count % STARS_PER_REPORT == 0 && progress(share).is_break() {
                    return Ok(found);
                }
                if may_match && away_ly(&star) > covered_ly && self.filter.matches(galaxy, &star) {
                    shell.push(star);
                }
                if shell.len() > 2 * self.limit {
                    self.keep_nearest(&mut shell);
                }
            }
            found.append(&mut shell);
            self.keep_nearest(&mut found);
            covered_ly = radius_ly;
        }
        Ok(found)
    }

    fn keep_nearest(&self, stars: &mut Vec<Star>) {
        let away = |star: &Star| star.position_ly.distance_squared(self.centre_ly);
        stars.sort_by(|a, b| away(a).total_cmp(&away(b)).then(a.id.cmp(&b.id)));
        stars.truncate(self.limit);
    }
}

/// Rules most generated stars out by tier, kind and magnitude, which costs far less than the filter.
struct Prefilter {
    /// None if every kind passes at every magnitude.
    magnitudes: Option<Vec<(Kind, RangeInclusive<f32>)>>,
    /// 0 if no invented star can match.
    tiers: usize,
}

impl Prefilter {
    fn new(filter: &Filter) -> Self {
        if !filter.needs_physique() {
            let tiers = filter.brighter_than.map_or(TIERS, tiers_down_to);
            return Self { magnitudes: None, tiers };
        }
        let limit = filter.brighter_than.unwrap_or(f32::INFINITY);
        let mut magnitudes = magnitudes_where(|kind, physique| filter.allows(kind, physique));
        magnitudes.retain(|(kind, range)| {
            *range.start() <= limit && (*kind != Kind::BlackHole || filter.brighter_than.is_none())
        });
        let faintest = magnitudes.iter().map(|(_, range)| range.end().min(limit)).reduce(f32::max);
        Self { tiers: faintest.map_or(0, tiers_down_to), magnitudes: Some(magnitudes) }
    }

    fn passes(&self, star: &Star) -> bool {
        let is_on = |(kind, range): &(Kind, RangeInclusive<f32>)| {
            *kind == star.kind && star.abs_mag().is_none_or(|abs_mag| range.contains(&abs_mag))
        };
        self.magnitudes.as_ref().is_none_or(|kinds| kinds.iter().any(is_on))
    }
}

impl Galaxy {
    /// A star itself, or the one nearest to a sector's middle. None only in a galaxy with no stars.
    pub fn star_at(&self, place: Place) -> Option<Star> {
        match place {
            Place::Star(star) => Some(star),
            Place::Sector(id) => self.star_nearest(self.sector(id).ok()?.centre_ly()),
        }
    }

    /// The star nearest to a point. None only in a galaxy with no stars.
    pub fn star_nearest(&self, position_ly: DVec3) -> Option<Star> {
        let search = Search::new(position_ly, Filter::default());
        Search { radius_ly: MAX_RADIUS_LY, limit: 1, ..search }.run(self).ok()?.pop()
    }
}
