//! CSV, and the same with tabs.

use std::borrow::Cow;
use std::collections::BTreeSet;

use anyhow::Result;

use super::columns::column_of_field;
use super::record::{MissingRecord, StarRecord, Written};
use crate::galaxy::Galaxy;
use crate::galaxy::atlas::{Entry, Lore};
use crate::system::{Date, System};

const OF_STARS: &str = "id,name,sector_x,sector_y,number,x_ly,y_ly,z_ly,class,kind,abs_mag,\
    temperature_k,mass_suns,radius_suns,luminosity_suns,catalogue,own_name,note";
const OF_BODIES: &str = "star_id,star,name,kind,type,parent,mass_kg,radius_km,semi_major_axis_km,\
    eccentricity,period_s,gravity_m_s2,temperature_k,atmosphere,pressure_bar,landable,habitable_zone,real";

/// A table has the atlas's columns only if the atlas has anything for them.
pub(super) struct Table<'a> {
    delimiter: u8,
    lists_bodies: bool,
    has_lore: bool,
    has_secrets: bool,
    fields: BTreeSet<&'a str>,
}

impl<'a> Table<'a> {
    pub fn new(galaxy: &'a Galaxy, delimiter: u8, lists_bodies: bool) -> Self {
        let atlas = galaxy.atlas();
        let of_bodies = atlas.entries().filter(|_| lists_bodies).flat_map(Entry::bodies);
        let lores: Vec<&Lore> =
            atlas.entries().map(|it| &it.lore).chain(of_bodies.map(|it| &it.lore)).collect();
        Self {
            delimiter,
            lists_bodies,
            has_lore: atlas.entries().any(|it| it.faction.is_some())
                || lores.iter().any(|it| !it.text.is_empty()),
            has_secrets: atlas.count_secrets() > 0,
            fields: lores.iter().flat_map(|lore| lore.fields.keys()).map(String::as_str).collect(),
        }
    }

    pub fn header(&self) -> Result<Vec<u8>> {
        let mut names: Vec<String> = if self.lists_bodies { OF_BODIES } else { OF_STARS }
            .split(',')
            .map(Into::into)
            .collect();
        names.extend(["faction", "text"].map(Into::into).into_iter().filter(|_| self.has_lore));
        names.extend(
            ["secret_text", "secret", "secret_faction"]
                .map(Into::into)
                .into_iter()
                .filter(|_| self.has_secrets),
        );
        names.extend(
            self.fields
                .iter()
                .map(|name| escape_formulas(column_of_field(name).into()).into_owned()),
        );
        let mut out = Vec::new();
        self.writer(&mut out).write_record(names)?;
        Ok(out)
    }

    pub fn write_stars(
        &self,
        out: &mut Vec<u8>,
        stars: impl Iterator<Item = StarRecord<'a>>,
        missing: impl Iterator<Item = MissingRecord<'a>>,
    ) -> Result<()> {
        let mut writer = self.writer(out);
        let cells = |written: Written<'a>| {
            (written.marked().map(|text| text.map(escape_formulas)), self.cells(written))
        };
        for star in stars {
            writer.serialize((
                (
                    star.id,
                    escape_formulas(star.name.into()),
                    star.sector,
                    star.id.number,
                    star.position_ly,
                ),
                (star.class, star.kind, star.abs_mag, star.temperature_k),
                (star.mass_suns, star.radius_suns, star.luminosity_suns, star.catalogue),
                cells(star.written),
            ))?;
        }
        for MissingRecord { id, name, position_ly, written, .. } in missing {
            writer.serialize((
                (
                    id,
                    escape_formulas(name.into()),
                    [id.sector.x, id.sector.y],
                    id.number,
                    position_ly,
                ),
                ("", "missing", [""; 5], false),
                cells(written),
            ))?;
        }
        Ok(writer.flush()?)
    }

    pub fn write_bodies(&self, out: &mut Vec<u8>, galaxy: &Galaxy, system: &System) -> Result<()> {
        let mut writer = self.writer(out);
        let of_star = Written::of_star(galaxy, system.star.id);
        let name = |index: usize| escape_formulas(system.bodies[index].name.as_str().into());
        for (index, body) in system.bodies.iter().enumerate() {
            let (ellipse, air, authored) =
                (body.ellipse(Date::J2000), body.atmosphere, body.authored.as_deref());
            let (lore, secret) =
                (authored.map(|it| &it.lore), authored.is_some_and(|it| it.is_secret));
            writer.serialize((
                (
                    system.star.id,
                    escape_formulas(galaxy.usual_name(&system.star).into()),
                    name(index),
                ),
                (
                    body.kind_name(),
                    body.type_name(),
                    body.parent.map(name),
                    body.mass_kg,
                    body.radius_km,
                ),
                (
                    ellipse.map(|it| it.axis_km),
                    ellipse.map(|it| it.eccentricity),
                    ellipse.map(|it| it.period_s),
                ),
                (
                    body.gravity_m_s2(),
                    body.temperature_k,
                    air.map(|it| it.gases),
                    air.map(|it| it.pressure_bar),
                ),
                (body.is_landable(), system.is_in_habitable_zone(index), body.is_real),
                self.cells(if index == 0 { of_star } else { Written { lore, secret, ..of_star } }),
            ))?;
        }
        Ok(writer.flush()?)
    }

    fn writer<'w>(&self, out: &'w mut Vec<u8>) -> csv::Writer<&'w mut Vec<u8>> {
        csv::WriterBuilder::new().has_headers(false).delimiter(self.delimiter).from_writer(out)
    }

    /// Of the atlas's columns.
    fn cells<'w>(
        &self,
        Written { faction, secret, secret_faction, lore, .. }: Written<'w>,
    ) -> Vec<Cow<'w, str>> {
        let mut cells = Vec::new();
        cells.extend([faction, lore.map(|it| &*it.text)].into_iter().filter(|_| self.has_lore));
        cells.extend(
            [
                lore.map(|it| &*it.secret_text),
                secret.then_some("true"),
                secret_faction.then_some("true"),
            ]
            .into_iter()
            .filter(|_| self.has_secrets),
        );
        cells.extend(self.fields.iter().map(|&name| Some(lore?.fields.get(name)?.as_str())));
        cells.into_iter().map(|cell| escape_formulas(cell.unwrap_or_default().into())).collect()
    }
}

const CELL_ENDS: [char; 4] = [';', '\t', '\n', '\r'];

fn is_formula(cell: &str) -> bool {
    let start = cell.trim_start_matches(|letter: char| letter.is_whitespace() || letter == '"');
    start.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
}

/// Undoes [`escape_formulas`].
pub(in crate::logbook) fn unescape_formulas(text: &str) -> String {
    let cells = text.split_inclusive(CELL_ENDS);
    cells
        .map(|cell| cell.strip_prefix('\'').filter(|rest| is_formula(rest)).unwrap_or(cell))
        .collect()
}

/// Guards against CSV injection, with an apostrophe before anything that a spreadsheet would run as a
/// formula. A spreadsheet may be set to split at semicolons, tabs or lines, so each such part is checked.
fn escape_formulas(text: Cow<'_, str>) -> Cow<'_, str> {
    let cells = text.split_inclusive(CELL_ENDS);
    if cells.clone().any(is_formula) {
        cells
            .flat_map(|cell| [if is_formula(cell) { "'" } else { "" }, cell])
            .collect::<String>()
            .into()
    } else {
        text
    }
}
