//! From what someone typed to a body.

use super::{Body, BodyKind, Feature, Site, SiteError, System, sol};
use crate::galaxy::atlas::unaccented;
use crate::galaxy::{Error, Galaxy, Member, Star, echo, fold_typed, split_designation};

/// Other names of Sol's major bodies, folded.
const ALIASES: [(&str, &str); 3] =
    [("luna", "moon"), ("terra", "earth"), ("134340 pluto", "pluto")];

/// The IAU's names for the best-known exoplanets, each with its designation.
static PLANET_NAMES: &str = include_str!("../../assets/catalogue/planet_names.csv");

fn designation_of(name: &str) -> Option<&'static str> {
    let folded = fold_typed(name);
    let mut rows = PLANET_NAMES.lines().skip(1).filter_map(|row| row.split_once(','));
    rows.find(|(own, _)| own.eq_ignore_ascii_case(&folded)).map(|(_, designation)| designation)
}

impl System {
    /// The index of the body with a name. A planet's letter alone will do, and so will any of the star's
    /// names before it. Letter case matters only where it tells a companion B from a planet b.
    pub fn find(&self, galaxy: &Galaxy, name: &str) -> Option<usize> {
        if let Some(index) = self.authored_named(name) {
            return Some(index);
        }
        let folded = fold_typed(name);
        let wanted = folded.strip_prefix("the ").unwrap_or(&folded);
        let own = fold_typed(&galaxy.name(&self.star).own());
        let member = |text: &str| match galaxy.exact_star(text) {
            _ if fold_typed(text) == own => Some(Member::Primary),
            Some((star, member)) if star == self.star => Some(member),
            _ => None,
        };
        // "Rigil Kentaurus b" is a planet's very name, though the catalogue takes it for the star B.
        let as_named = self.spelled(wanted).filter(|&index| {
            self.bodies[index].kind() != BodyKind::Star
                && name.trim_end().ends_with(char::is_lowercase)
        });
        let listed = || self.index_of(member(name).or_else(|| member(wanted))?);
        as_named.or_else(listed).or_else(|| {
            let lettered = split_typed(name).and_then(|(star, rest)| Some((member(star)?, rest)));
            match lettered {
                Some((Member::Primary, designation)) => self
                    .designated(galaxy, &designation, name)
                    .or_else(|| self.spelled(wanted).filter(|&index| self.bodies[index].is_real)),
                Some((member, designation)) => {
                    let host = fold_typed(&self.bodies[self.index_of(member)?].name);
                    self.spelled(&format!("{host} {designation}"))
                }
                None => self.designated(galaxy, wanted, name).or_else(|| self.spelled(wanted)),
            }
        })
    }

    /// A site on one of its bodies, by latitude and longitude or by a feature's name.
    pub fn site_named(&self, index: usize, text: &str) -> Result<Site, Error> {
        let body = &self.bodies[index];
        text.parse().or_else(|error: SiteError| {
            let features = Feature::all_named(text);
            let own = features
                .iter()
                .find(|own| self.star.is_sol() && Some(own.body) == body.real_name());
            own.map(|own| own.site).ok_or_else(|| {
                let cause = match features.first() {
                    Some(other) => format!("it is on {}", other.body),
                    None if text.contains(char::is_numeric) => error.to_string(),
                    None => format!("no place there has that name, so {}", SiteError::Form),
                };
                Error::BadSite { text: echo(text), body: body.name.clone(), cause }
            })
        })
    }

    /// The body that follows the star's name with `designation`, such as "c" or "c iv". `typed` is the
    /// whole name, in its own letter case.
    pub(crate) fn designated(
        &self,
        galaxy: &Galaxy,
        designation: &str,
        typed: &str,
    ) -> Option<usize> {
        let name = format!("{} {designation}", fold_typed(&galaxy.name(&self.star).own()));
        let lettered = self.spelled(&name);
        // "Alpha Centauri b" is the star, unless a planet b has been seen or is called just that.
        let means_planet = |&planet: &usize| {
            let is_its_own_name =
                [name.as_str(), designation].contains(&fold_typed(typed).as_str());
            typed.chars().rfind(|c| c.is_alphabetic()).is_some_and(char::is_lowercase)
                && (self.bodies[planet].is_real || is_its_own_name)
        };
        // A real star may have companions that the catalogue lacks, and "Mizar B" is no invented planet.
        let typed = typed.trim();
        let means_star = self.bodies[0].is_real
            && typed.ends_with(['B', 'C', 'D'])
            && designation.len() == 1
            && typed.contains(char::is_lowercase);
        let lettered = lettered.filter(|&index| {
            let body = &self.bodies[index];
            !means_star || body.is_real || body.kind() == BodyKind::Star
        });
        match designation {
            "a" => Some(0),
            _ => lettered.filter(means_planet).or_else(|| self.labelled(designation)).or(lettered),
        }
    }

    /// The error for a name that is none of its bodies'. It lists those.
    pub(crate) fn no_such_body(&self, name: &str) -> Error {
        let bodies = self.major_bodies().iter().map(|body| body.name.clone()).collect();
        Error::NoSuchBody { text: echo(name), bodies }
    }

    fn spelled(&self, folded: &str) -> Option<usize> {
        let major = |name: &str| {
            let by = |is_it: &dyn Fn(&Body) -> bool| self.major_bodies().iter().position(is_it);
            by(&|body| fold_typed(&body.name) == name).or_else(|| {
                by(&|body| body.authored.is_some() && fold_typed(body.former_name()) == name)
            })
        };
        major(folded).or_else(|| {
            if !self.star.is_sol() {
                return None;
            }
            if let Some((_, name)) = ALIASES.iter().find(|(alias, _)| *alias == folded) {
                return major(name);
            }
            let name = sol::small_body_named(folded)?;
            self.bodies.iter().position(|body| body.former_name() == name)
        })
    }

    /// Among the bodies that the user has added or renamed.
    fn authored_named(&self, name: &str) -> Option<usize> {
        let is_it =
            |body: &Body| body.authored.is_some() && unaccented(&body.name) == unaccented(name);
        self.bodies.iter().position(is_it)
    }

    /// The real companion with a label such as "B".
    fn labelled(&self, label: &str) -> Option<usize> {
        let companions = self.star.observed()?.companions;
        let place = companions.iter().position(|it| it.label.eq_ignore_ascii_case(label))?;
        self.index_of(Member::Companion(place))
    }
}

/// As [`split_designation`], but the star's name keeps its letter case.
fn split_typed(typed: &str) -> Option<(&str, String)> {
    let folded = fold_typed(typed);
    let (_, designation) = split_designation(&folded)?;
    let mut letters = typed.char_indices().rev().filter(|(_, c)| c.is_alphabetic());
    let (place, _) = letters.nth(designation.replace(' ', "").len() - 1)?;
    Some((typed[..place].trim_end_matches([' ', '-', '_']), designation.to_owned()))
}

impl Galaxy {
    /// The body to which the user gave a name, or a moon or a station that is named after it: "Eden II".
    #[doc(hidden)]
    pub fn own_body(&self, text: &str) -> Result<Option<(System, usize)>, Error> {
        let shorter =
            text.trim().rmatch_indices(' ').take(2).map(|(space, _)| &text.trim()[..space]);
        let hosts = [text].into_iter().chain(shorter).map(|name| self.hosts_of_own_name(name));
        let hosts = { hosts }.find(|hosts| !hosts.is_empty()).unwrap_or_default();
        let in_system = |id| {
            let system = System::of(self, &self.star(id).ok()?);
            system.authored_named(text).map(|index| (system, index))
        };
        let mut found: Vec<_> = hosts.into_iter().filter_map(in_system).take(3).collect();
        if found.len() > 1 {
            let stars = found.iter().map(|(system, _)| self.usual_name(&system.star)).collect();
            return Err(Error::AmbiguousBody { text: echo(text), stars });
        }
        Ok(found.pop())
    }

    /// The star that has a planet of just this name, if the catalogue takes the name for a star's:
    /// "Fomalhaut b" is a planet of Fomalhaut, and "Fomalhaut B" another star of the map.
    pub(crate) fn host_of_namesake(&self, text: &str) -> Option<Star> {
        let (host, _) = self.exact_star(split_typed(text)?.0)?;
        let is_it = |body: &Body| body.kind() == BodyKind::Planet && body.name == text.trim();
        let is_shared = matches!(self.exact_star(text), Some((_, Member::Primary)));
        (is_shared && System::of(self, &host).bodies.iter().any(is_it)).then_some(host)
    }

    /// The body with this name in any system, as that system and an index: "Saturn", "Sirius B",
    /// "Tau Ceti f", "Karlose Tolmira c II". A star's own name gives index 0.
    ///
    /// It is `None` if the text names no body, and an error that lists a star's bodies if the text is
    /// that star's name and a letter that it lacks.
    pub fn find_body(&self, text: &str) -> Result<Option<(System, usize)>, Error> {
        if self.own_name(text).is_none()
            && let Some(own) = self.own_body(text)?
        {
            return Ok(Some(own));
        }
        let star_named = |text: &str| self.exact_star(text).map(|(star, _)| star);
        let folded = fold_typed(text);
        let host: Option<Star> = (self.host_of_namesake(text))
            .or_else(|| star_named(text))
            .or_else(|| star_named(split_typed(text)?.0));
        if let Some(star) = host {
            let system = System::of(self, &star);
            let index = system.find(self, text).ok_or_else(|| system.no_such_body(text))?;
            return Ok(Some((system, index)));
        }
        let Some(system) = self.sol().map(|sol| System::of(self, &sol)) else { return Ok(None) };
        match system.spelled(folded.strip_prefix("the ").unwrap_or(&folded)) {
            Some(index) => Ok(Some((system, index))),
            None => designation_of(text).map_or(Ok(None), |planet| self.find_body(planet)),
        }
    }
}
