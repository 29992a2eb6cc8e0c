//! What the headings of a table of stars mean, both to an export and to an import.

use anyhow::{Result, bail};

use crate::galaxy::fold_typed;

/// Our own exports have these, which follow from the rest.
#[rustfmt::skip]
const DERIVED: [&str; 20] = [
    "sector", "sectorx", "sectory", "number", "kind", "absmag", "temperaturek", "masssuns", "radiussuns",
    "luminositysuns", "catalogue", "roughdistance", "measured", "estimated", "minimummass", "distancely",
    "changed", "missing", "discoverymethod", "discoveryyear",
];
const PRIVATE: [&str; 8] =
    ["private", "gm", "dm", "referee", "spoiler", "spoilers", "confidential", "hidden"];
/// Marks a field whose name is another column's.
const FIELD_PREFIX: &str = "field:";

#[derive(Clone, Debug, PartialEq)]
pub(in crate::logbook) enum Column {
    Name,
    OwnName,
    Id,
    Axis(usize),
    Class,
    Faction,
    Text,
    SecretText,
    Secret,
    SecretFaction,
    Hidden,
    Note,
    Field(String),
    Ignored,
}

pub(in crate::logbook) fn key_of(heading: &str) -> String {
    fold_typed(heading).chars().filter(|c| c.is_alphanumeric()).collect()
}

pub(in crate::logbook) fn column_of(heading: &str, is_export: bool) -> Result<Column> {
    if let Some(name) = heading.strip_prefix(FIELD_PREFIX) {
        return Ok(Column::Field(name.to_owned()));
    }
    Ok(match key_of(heading).as_str() {
        _ if heading.trim().is_empty() => Column::Ignored,
        "name" => Column::Name,
        "ownname" => Column::OwnName,
        "id" => Column::Id,
        "x" | "xly" => Column::Axis(0),
        "y" | "yly" => Column::Axis(1),
        "z" | "zly" => Column::Axis(2),
        "class" => Column::Class,
        "faction" => Column::Faction,
        "text" => Column::Text,
        "secrettext" => Column::SecretText,
        "secret" => Column::Secret,
        "hidden" => Column::Hidden,
        "note" | "notes" => Column::Note,
        "secretfaction" => Column::SecretFaction,
        key if is_export && DERIVED.contains(&key) => Column::Ignored,
        _ if sounds_private(heading) => bail!(
            "the players would see the column {heading:?}: call it secret, secret_text or note, or {FIELD_PREFIX}{heading} to show it"
        ),
        _ => Column::Field(heading.trim().to_owned()),
    })
}

fn sounds_private(heading: &str) -> bool {
    let (folded, key) = (fold_typed(heading), key_of(heading));
    let mut words = folded.split(|c: char| !c.is_alphanumeric());
    key.split("secretar").any(|part| part.contains("secret"))
        || ["gmnote", "dmnote"].iter().any(|start| key.starts_with(start))
        || words.any(|word| PRIVATE.contains(&word) || strsim::osa_distance(word, "secret") == 1)
}

/// The heading under which a field is exported.
pub(super) fn column_of_field(name: &str) -> String {
    let is_plain =
        column_of(name, true).is_ok_and(|column| column == Column::Field(name.to_owned()));
    let is_safe = name.starts_with(char::is_alphanumeric);
    if is_plain && is_safe { name.to_owned() } else { format!("{FIELD_PREFIX}{name}") }
}
