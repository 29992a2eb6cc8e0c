//! The many names of a real star, and which of them is its full name.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::{CATALOGUE, Entry};
use crate::galaxy::{Star, StarId, fold_typed, split_designation};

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

struct Index {
    /// Whom each name belongs to, by [`key`].
    owners: HashMap<String, (Star, Member)>,
    /// A system that has none of these goes by its Hipparcos number.
    full_names: HashMap<StarId, String>,
}

static INDEX: LazyLock<Index> = LazyLock::new(|| {
    let has_names = |entry: &&Entry| {
        [entry.proper_name, entry.bayer, entry.flamsteed, entry.gliese]
            .iter()
            .any(|name| !name.is_empty())
    };
    let mut systems: Vec<&Entry> = CATALOGUE.systems.iter().filter(has_names).collect();
    // The brightest has first claim on a name.
    systems.sort_by(|a, b| a.v_mag.total_cmp(&b.v_mag));
    let mut index = Index {
        owners: HashMap::with_capacity(3 * systems.len()),
        full_names: HashMap::with_capacity(systems.len()),
    };
    for &entry in &systems {
        for name in formal_names(entry) {
            let owner = (entry.star, Member::Primary);
            if *index.owners.entry(key(&name)).or_insert(owner) == owner {
                index.full_names.entry(entry.star.id).or_insert(name);
            }
        }
    }
    let companions =
        CATALOGUE.companions.iter().map(|entry| (formal_names(entry).collect(), entry));
    for (names, entry) in systems.iter().map(|&entry| (loose_names(entry), entry)).chain(companions)
    {
        let Some(owner) = owner(entry) else { continue };
        for name in names {
            index.owners.entry(key(&name)).or_insert(owner);
        }
    }
    index
});

/// The best first. As is the custom, a number comes before a Latin letter: 70 Ophiuchi, not p Ophiuchi.
fn formal_names(entry: &Entry) -> impl Iterator<Item = String> {
    let proper = (!entry.proper_name.is_empty()).then(|| entry.proper_name.to_owned());
    let marks = if entry.bayer.starts_with(|first: char| first.is_ascii()) {
        [entry.flamsteed, entry.bayer]
    } else {
        [entry.bayer, entry.flamsteed]
    };
    let [first, second] = marks.map(|mark| designation(entry, mark));
    [proper, first, second, gliese(entry.gliese)].into_iter().flatten()
}

/// Without the mark that tells neighbours apart: Alpha1 Centauri is Alpha Centauri, and GJ 559A is GJ 559.
fn loose_names(entry: &Entry) -> Vec<String> {
    let shorter = |whole: &'static str, is_mark: fn(char) -> bool| {
        Some(whole.trim_end_matches(is_mark)).filter(|&part| part != whole)
    };
    let letter =
        shorter(entry.bayer, char::is_numeric).and_then(|letter| designation(entry, letter));
    letter.into_iter().chain(shorter(entry.gliese, char::is_alphabetic).and_then(gliese)).collect()
}

fn designation(entry: &Entry, mark: &str) -> Option<String> {
    // Some rows have a word where the letter should be.
    let first =
        mark.chars().next().filter(|_| mark.chars().filter(|c| c.is_alphabetic()).count() < 2)?;
    let (_, genitive) = CONSTELLATIONS.get(entry.constellation)?;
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

pub(in crate::galaxy) fn name(id: StarId) -> String {
    INDEX
        .full_names
        .get(&id)
        .cloned()
        .unwrap_or_else(|| format!("HIP {}", id.number - super::FIRST_REAL_NUMBER))
}

/// Its proper name or its Greek letter, if that is its own.
pub(super) fn companion_name(entry: &Entry, primary: &str) -> Option<String> {
    let has_own_letter = entry.bayer.ends_with(char::is_numeric);
    formal_names(entry).next().filter(|name| {
        (has_own_letter || !entry.proper_name.is_empty()) && key(name) != key(primary)
    })
}

/// Every name but the catalogue numbers, with its star.
pub(in crate::galaxy) fn names() -> impl Iterator<Item = (&'static str, Star)> {
    INDEX
        .owners
        .iter()
        .filter(|(key, _)| !key.starts_with("gj"))
        .map(|(key, &(star, _))| (key.as_str(), star))
}

/// Which member of a real system a name is of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Member {
    Primary,
    /// One that has a name of its own in the catalogue.
    Companion,
    /// A known planet or companion, by the primary's name and a letter.
    Lettered,
}

/// The system that a star, a known companion or a known planet of that name belongs to.
pub(in crate::galaxy) fn find(folded: &str) -> Option<(Star, Member)> {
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

fn owner(entry: &Entry) -> Option<(Star, Member)> {
    Some(match entry.primary {
        "" => (entry.star, Member::Primary),
        primary => (Entry::with_hip(primary)?.star, Member::Companion),
    })
}

fn owner_of(folded: &str) -> Option<(Star, Member)> {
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
    keys.iter().find_map(|key| by_number(key).or_else(|| by_name(key)))
}

fn by_name(key: &str) -> Option<(Star, Member)> {
    let nickname =
        NICKNAMES.iter().find(|(nickname, _)| *nickname == key).map(|(_, name)| (*name).to_owned());
    let gliese = ["gliese", "gl", "nn", "wo"]
        .iter()
        .find_map(|prefix| key.strip_prefix(prefix))
        .map(|number| format!("gj{number}"));
    [Some(key.to_owned()), nickname, gliese]
        .into_iter()
        .flatten()
        .find_map(|key| INDEX.owners.get(&key).copied())
}

fn by_number(key: &str) -> Option<(Star, Member)> {
    let (prefix, number) = key.split_at(key.find(|c: char| c.is_ascii_digit())?);
    let field: fn(&Entry) -> &str = match prefix {
        "hip" | "hipparcos" => |entry| entry.hip,
        "hd" => |entry| entry.hd,
        _ => return None,
    };
    let number = Some(number.trim_start_matches('0')).filter(|number| !number.is_empty())?;
    owner(
        CATALOGUE
            .systems
            .iter()
            .chain(&CATALOGUE.companions)
            .find(|entry| field(entry) == number)?,
    )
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
