//! The many names of a real star, and which of them is its full name.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::{Catalogue, FIRST_REAL_NUMBER, Row, Systems};
use crate::galaxy::{Member, Star, fold_typed, split_designation};

/// From alpha to omega, with the short forms that star catalogues use.
#[rustfmt::skip]
const GREEK: [(char, &str, &str); 24] = [
    ('α', "Alpha", "alf"), ('β', "Beta", "bet"), ('γ', "Gamma", "gam"), ('δ', "Delta", "del"),
    ('ε', "Epsilon", "eps"), ('ζ', "Zeta", "zet"), ('η', "Eta", "eta"), ('θ', "Theta", "tet"),
    ('ι', "Iota", "iot"), ('κ', "Kappa", "kap"), ('λ', "Lambda", "lam"), ('μ', "Mu", "mu"),
    ('ν', "Nu", "nu"), ('ξ', "Xi", "ksi"), ('ο', "Omicron", "omi"), ('π', "Pi", "pi"),
    ('ρ', "Rho", "rho"), ('σ', "Sigma", "sig"), ('τ', "Tau", "tau"), ('υ', "Upsilon", "ups"),
    ('φ', "Phi", "phi"), ('χ', "Chi", "chi"), ('ψ', "Psi", "psi"), ('ω', "Omega", "ome"),
];
/// What people say, and the catalogue's name for it.
const NICKNAMES: [(&str, &str); 8] = [
    ("sun", "sol"),
    ("thesun", "sol"),
    ("proxima", "proximacentauri"),
    ("alphacentauric", "proximacentauri"),
    ("barnardstar", "barnardsstar"),
    ("northstar", "polaris"),
    ("polestar", "polaris"),
    ("uvceti", "luyten7268"),
];

/// By abbreviation: the name and its genitive.
static CONSTELLATIONS: LazyLock<HashMap<&str, (&str, &str)>> = LazyLock::new(|| {
    let rows = include_str!("../../../assets/sky/constellations.csv").lines().skip(1);
    rows.filter_map(|row| {
        row.split_once(',').and_then(|(short, names)| Some((short, names.split_once(',')?)))
    })
    .collect()
});

pub(super) struct NameIndex {
    /// Whom each name belongs to, by [`key`].
    owners: HashMap<String, (Star, Member)>,
    /// By star number. A system that is not here goes by its Hipparcos number.
    full_names: HashMap<u32, String>,
}

impl NameIndex {
    pub fn new(Systems { named, companions, .. }: &Systems) -> Self {
        let mut named: Vec<_> =
            named.iter().map(|(row, star)| (row.apparent_magnitude(), row, star)).collect();
        // The brightest has first claim on a name.
        named.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then_with(|| a.2.id.cmp(&b.2.id)));
        let mut owners = HashMap::with_capacity(3 * named.len());
        let mut full_names = HashMap::with_capacity(named.len());
        for &(_, row, &star) in &named {
            for name in formal_names(row) {
                let owner = (star, Member::Primary);
                if *owners.entry(key(&name)).or_insert(owner) == owner {
                    full_names.entry(star.id.number).or_insert(name);
                }
            }
        }
        let loose =
            named.iter().map(|&(_, row, &star)| (loose_names(row), (star, Member::Primary)));
        let companions = companions
            .iter()
            .map(|(row, primary)| (formal_names(row).collect(), (*primary, Member::Companion)));
        for (names, owner) in loose.chain(companions) {
            for name in names {
                owners.entry(key(&name)).or_insert(owner);
            }
        }
        Self { owners, full_names }
    }

    pub fn full_name(&self, star: &Star) -> String {
        let hip = || format!("HIP {}", star.id.number - FIRST_REAL_NUMBER);
        self.full_names.get(&star.id.number).cloned().unwrap_or_else(hip)
    }

    /// Every name but the catalogue numbers, with its star.
    pub fn search_keys(&self) -> impl Iterator<Item = (&str, Star)> {
        self.owners
            .iter()
            .filter(|(key, _)| !key.starts_with("gj"))
            .map(|(key, &(star, _))| (key.as_str(), star))
    }
}

/// The best first. As is the custom, a number comes before a Latin letter: 70 Ophiuchi, not p Ophiuchi.
fn formal_names(row: &Row) -> impl Iterator<Item = String> {
    let proper = (!row.proper_name.is_empty()).then(|| row.proper_name.to_owned());
    let marks = if row.bayer.starts_with(|first: char| first.is_ascii()) {
        [row.flamsteed, row.bayer]
    } else {
        [row.bayer, row.flamsteed]
    };
    let [first, second] = marks.map(|mark| designation(row, mark));
    [proper, first, second, gliese(row.gliese)].into_iter().flatten()
}

/// Without the mark that tells neighbours apart: Alpha1 Centauri is Alpha Centauri, and GJ 559A is GJ 559.
fn loose_names(row: &Row) -> Vec<String> {
    let shorter = |whole: &'static str, is_mark: fn(char) -> bool| {
        Some(whole.trim_end_matches(is_mark)).filter(|&part| part != whole)
    };
    let letter = shorter(row.bayer, char::is_numeric).and_then(|letter| designation(row, letter));
    letter.into_iter().chain(shorter(row.gliese, char::is_alphabetic).and_then(gliese)).collect()
}

fn designation(row: &Row, mark: &str) -> Option<String> {
    // Some rows have a word where the letter should be.
    let first =
        mark.chars().next().filter(|_| mark.chars().filter(|c| c.is_alphabetic()).count() < 2)?;
    let (_, genitive) = CONSTELLATIONS.get(row.constellation)?;
    Some(match GREEK.iter().find(|(letter, ..)| *letter == first) {
        Some((_, spelled, _)) => [spelled, &mark[first.len_utf8()..], " ", genitive].concat(),
        None => [mark, " ", genitive].concat(),
    })
}

/// The catalogue's NN and Wo numbers continue the GJ ones.
fn gliese(given: &str) -> Option<String> {
    given.split_once(' ').map(|(_, number)| ["GJ ", number].concat())
}

/// Lower case, and with nothing but letters, digits and decimal points.
fn key(name: &str) -> String {
    let mut key = if name.is_ascii() { name.to_ascii_lowercase() } else { fold_typed(name) };
    key.retain(|c| c.is_alphanumeric() || c == '.');
    key
}

/// A companion's proper name or its Greek letter, unless its primary goes by the same.
pub(super) fn companion_name(row: &Row, primary: &Row) -> Option<String> {
    let has_own_name = row.bayer.ends_with(char::is_numeric) || !row.proper_name.is_empty();
    let primarys = formal_names(primary).next().map(|name| key(&name));
    formal_names(row).next().filter(|name| has_own_name && Some(key(name)) != primarys)
}

/// The system that a star, a known companion or a known planet of that name belongs to.
pub(super) fn find(catalogue: &Catalogue, folded: &str) -> Option<(Star, Member)> {
    let owner_of = |name| owner_of(catalogue, name);
    // "Sirius AB" is the pair.
    let pair = folded.strip_suffix("ab").filter(|name| !name.ends_with(char::is_alphabetic));
    if let Some(found) = owner_of(folded).or_else(|| owner_of(pair?)) {
        return Some(found);
    }
    let (name, letter) = split_designation(folded)?;
    let found @ (star, _) = owner_of(name)?;
    let known = star.known_system();
    let is_known = known.planets.iter().any(|planet| letter.parse() == Ok(planet.letter))
        || (letter == "b" && known.companion.is_some());
    if letter == "a" { Some(found) } else { is_known.then_some((star, Member::Lettered)) }
}

fn owner_of(catalogue: &Catalogue, folded: &str) -> Option<(Star, Member)> {
    // "τCet" has no space.
    let is_greek = |c| GREEK.iter().any(|(letter, ..)| *letter == c);
    let folded = match folded.strip_prefix(is_greek) {
        Some(rest) => [&folded[..folded.len() - rest.len()], " ", rest].concat(),
        None => folded.to_owned(),
    };
    let words: Vec<&str> = folded
        .split([' ', '-', '_', '^'])
        .map(|word| word.trim_end_matches('.'))
        .filter(|word| !word.is_empty())
        .collect();
    let keys = [key(&words.concat()), spelled_out(&words)];
    keys.iter()
        .find_map(|key| by_number(catalogue, key).or_else(|| by_name(catalogue.names(), key)))
}

fn by_name(index: &NameIndex, key: &str) -> Option<(Star, Member)> {
    let nickname =
        NICKNAMES.iter().find(|(nickname, _)| *nickname == key).map(|(_, name)| (*name).to_owned());
    let gliese = ["gliese", "gl", "nn", "wo"]
        .iter()
        .find_map(|prefix| key.strip_prefix(prefix))
        .map(|number| format!("gj{number}"));
    [Some(key.to_owned()), nickname, gliese]
        .into_iter()
        .flatten()
        .find_map(|key| index.owners.get(&key).copied())
}

fn by_number(catalogue: &Catalogue, key: &str) -> Option<(Star, Member)> {
    let (prefix, number) = key.split_at(key.find(|c: char| c.is_ascii_digit())?);
    // Sol's 0 is no number of Hipparcos.
    let number = number.parse().ok().filter(|&number| number > 0)?;
    match prefix {
        "hip" | "hipparcos" => catalogue.with_hip(number),
        "hd" => catalogue.with_hd(number),
        _ => None,
    }
}

/// The key of "τ Cet" or "eps eri", with the Greek letter and the constellation in full.
fn spelled_out(words: &[&str]) -> String {
    let Some((first, rest)) = words.split_first() else { return String::new() };
    let letter = first.trim_end_matches(char::is_numeric);
    let is_it = |(greek, spelled, short): &&(char, &str, &str)| {
        letter.parse() == Ok(*greek)
            || letter == *short
            || spelled.get(..3).is_some_and(|start| start.eq_ignore_ascii_case(letter))
    };
    let spelled = GREEK.iter().find(is_it).map_or(letter, |(_, spelled, _)| spelled);

    let (numbers, place) =
        rest.split_at(rest.iter().take_while(|word| word.chars().all(char::is_numeric)).count());
    let place = key(&place.concat());
    let named = CONSTELLATIONS
        .iter()
        .find(|(short, (name, _))| short.eq_ignore_ascii_case(&place) || key(name) == place);
    let index = [&first[letter.len()..], &numbers.concat()].concat();
    key(&[
        spelled,
        index.trim_start_matches('0'),
        named.map_or(&place, |(_, (_, genitive))| genitive),
    ]
    .concat())
}
