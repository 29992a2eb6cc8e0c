//! The tables of the atlas file. A value that can be wrong for a galaxy keeps its place in the file.

use std::collections::BTreeMap;

use anyhow::{Result, bail};
use serde::{Deserialize, Serialize};
use toml::{Spanned, Value};

use crate::galaxy::atlas::{Drawn, Lore};

pub type Text = Option<Spanned<String>>;
pub type Fields = BTreeMap<String, Value>;

/// An unknown key is refused, since a misspelt `secret` would give the secret away.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct AtlasFile {
    pub title: Option<String>,
    #[serde(alias = "stars", skip_serializing_if = "Vec::is_empty")]
    pub star: Vec<Spanned<StarRecord>>,
    #[serde(alias = "factions", skip_serializing_if = "Vec::is_empty")]
    pub faction: Vec<Spanned<FactionRecord>>,
    #[serde(alias = "lanes", skip_serializing_if = "Vec::is_empty")]
    pub lane: Vec<Spanned<LaneRecord>>,
}

/// A record, with the keys that every one has after its own.
macro_rules! record {
    ($name:ident { $($(#[$meta:meta])* $field:ident: $type:ty,)+ }) => {
        #[derive(Default, Serialize, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        pub struct $name {
            $($(#[$meta])* pub $field: $type,)+
            pub secret: Option<bool>,
            pub text: Option<String>,
            pub secret_text: Option<String>,
            #[serde(skip_serializing_if = "Fields::is_empty")]
            pub fields: Fields,
        }

        impl $name {
            pub fn with(secret: bool, lore: &Lore) -> Self {
                let given = |text: &String| Some(text.clone()).filter(|text| !text.is_empty());
                Self {
                    secret: secret.then_some(true),
                    text: given(&lore.text),
                    secret_text: given(&lore.secret_text),
                    fields: lore.fields.iter().map(|(name, value)| (name.clone(), value.as_str().into())).collect(),
                    ..Self::default()
                }
            }

            pub fn write_in(&self, secret: &mut bool, lore: &mut Lore) -> Result<()> {
                *secret = self.secret.unwrap_or(*secret);
                write_lore([&self.text, &self.secret_text], &self.fields, lore)
            }
        }
    };
}

record!(StarRecord {
    name: Text,
    id: Text,
    position_ly: Option<Spanned<[f64; 3]>>,
    class: Text,
    faction: Text,
    /// For a table of stars, which has no other place to say so.
    #[serde(skip)]
    secret_faction: bool,
    hidden: Option<bool>,
    note: Option<String>,
    generated_planets: Option<bool>,
    /// Of a generated star that the picture no longer gives.
    drawn: Option<Drawn>,
    #[serde(alias = "planets", skip_serializing_if = "Vec::is_empty")]
    planet: Vec<Spanned<BodyRecord>>,
});

record!(BodyRecord {
    name: Text,
    id: Text,
    r#type: Text,
    orbit_au: Option<Spanned<f64>>,
    orbit_km: Option<Spanned<f64>>,
    mass_earths: Option<Spanned<f64>>,
    radius_km: Option<Spanned<f64>>,
    gravity_g: Option<Spanned<f64>>,
    temperature_k: Option<Spanned<f64>>,
    rings: Option<bool>,
    hidden: Option<bool>,
    #[serde(alias = "moons", skip_serializing_if = "Vec::is_empty")]
    moon: Vec<Spanned<BodyRecord>>,
    #[serde(alias = "stations", skip_serializing_if = "Vec::is_empty")]
    station: Vec<Spanned<BodyRecord>>,
});

record!(FactionRecord {
    name: Text,
    #[serde(alias = "color")]
    colour: Text,
    capital: Text,
    reach_ly: Option<Spanned<f64>>,
});

record!(LaneRecord {
    from: Text,
    to: Text,
    kind: Option<String>,
});

/// An empty value removes a field.
fn write_lore(texts: [&Option<String>; 2], fields: &Fields, lore: &mut Lore) -> Result<()> {
    for (given, text) in texts.into_iter().zip([&mut lore.text, &mut lore.secret_text]) {
        given.iter().for_each(|given| text.clone_from(given));
    }
    for (name, value) in fields {
        match written(value)? {
            value if value.is_empty() => lore.fields.remove(name.trim()),
            value => lore.fields.insert(name.trim().to_owned(), value),
        };
    }
    Ok(())
}

fn written(value: &Value) -> Result<String> {
    Ok(match value {
        Value::String(text) => text.clone(),
        Value::Array(values) => values.iter().map(written).collect::<Result<Vec<_>>>()?.join(", "),
        Value::Table(_) => bail!("a field cannot hold a table"),
        other => other.to_string(),
    })
}
