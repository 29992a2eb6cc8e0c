//! Named places on the Solar System's worlds: craters, seas, mountains and the Earth's cities.

use std::sync::LazyLock;

use super::Site;
use crate::galaxy::asset::asset;
use crate::galaxy::fold_typed;

/// By body, with the Earth first, and then the largest first.
static TABLE: LazyLock<&str> = LazyLock::new(|| {
    str::from_utf8(asset!("assets/sky/surface_features.csv").bytes()).expect("the table is UTF-8")
});

/// English for what the gazetteer has in Latin, and other spellings.
const ALIASES: [(&str, &str); 14] = [
    ("sea of tranquility", "mare tranquillitatis"),
    ("sea of tranquillity", "mare tranquillitatis"),
    ("sea of serenity", "mare serenitatis"),
    ("sea of crises", "mare crisium"),
    ("sea of rains", "mare imbrium"),
    ("ocean of storms", "oceanus procellarum"),
    ("bay of rainbows", "sinus iridum"),
    ("tranquility base", "apollo 11"),
    ("tranquillity base", "apollo 11"),
    ("everest", "mount everest"),
    ("fuji", "mount fuji"),
    ("mount kilimanjaro", "kilimanjaro"),
    ("new york city", "new york"),
    ("washington dc", "washington"),
];

/// A named place on a real world.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Feature {
    /// No other on its body has it.
    pub name: &'static str,
    /// The name of its body, in Sol's system.
    pub body: &'static str,
    /// In words: "crater", "city".
    pub kind: &'static str,
    /// Its middle.
    pub site: Site,
    /// 0 for a point.
    pub diameter_km: f64,
}

impl Feature {
    /// Those of one body, the largest first.
    pub fn all_on(body: &str) -> impl Iterator<Item = Self> {
        rows().filter(move |row| row.split(',').nth(1) == Some(body)).map(Self::of_row)
    }

    /// Every one that some text may mean: "Copernicus", "Copernicus, Moon", "Tycho crater". The Earth's
    /// comes first. Case, accents and extra spaces do not matter.
    pub fn all_named(text: &str) -> Vec<Self> {
        let folded = fold_typed(text);
        let parted = folded.rsplit_once(',').or_else(|| folded.rsplit_once(" on "));
        let (name, body) = parted.map_or((&*folded, None), |(name, body)| (name, Some(body)));
        let [name, body] = [Some(name), body].map(|part| part.map(without_article));
        let name = name.unwrap_or_default();
        let name = ALIASES.iter().find(|(alias, _)| *alias == name).map_or(name, |alias| alias.1);
        let name = name.strip_suffix(" crater").unwrap_or(name);
        let is_on_body =
            |feature: &Self| body.is_none_or(|body| feature.body.eq_ignore_ascii_case(body));
        matching(|own| own.eq_ignore_ascii_case(name)).filter(is_on_body).collect()
    }

    /// Those whose names start with some text.
    pub fn all_starting(text: &str) -> impl Iterator<Item = Self> {
        let start = fold_typed(text);
        matching(move |own| {
            own.get(..start.len()).is_some_and(|own| own.eq_ignore_ascii_case(&start))
        })
    }

    /// "Copernicus, Moon", which names no other.
    pub fn full_name(&self) -> String {
        format!("{}, {}", self.name, self.body)
    }

    fn of_row(row: &'static str) -> Self {
        let mut cells = row.split(',');
        let [name, body, kind] = [(); 3].map(|()| cells.next().unwrap_or_default());
        let [latitude_deg, longitude_deg, diameter_km] = [(); 3].map(|()| {
            cells.next().and_then(|cell| cell.parse().ok()).expect("a row ends in numbers")
        });
        Self { name, body, kind, site: Site { latitude_deg, longitude_deg }, diameter_km }
    }
}

fn rows() -> impl Iterator<Item = &'static str> {
    TABLE.lines().skip(1)
}

/// `is_match` is given each name with no accents. Few have any, so this costs less than making an index.
fn matching(is_match: impl Fn(&str) -> bool) -> impl Iterator<Item = Feature> {
    let has_match = move |row: &&str| {
        let name = row.split_once(',').map_or(*row, |(name, _)| name);
        if name.is_ascii() { is_match(name) } else { is_match(&fold_typed(name)) }
    };
    rows().filter(has_match).map(Feature::of_row)
}

fn without_article(text: &str) -> &str {
    text.trim().trim_start_matches("the ")
}
