//! CSV, and the same with tabs.

use std::borrow::Cow;

use anyhow::Result;

use super::record::{MissingRecord, StarRecord, Written};

const HEADER: &str = "id,name,sector_x,sector_y,number,x_ly,y_ly,z_ly,class,kind,abs_mag,\
    temperature_k,mass_suns,radius_suns,luminosity_suns,catalogue,own_name,note\n";

pub(super) fn header(delimiter: u8) -> Vec<u8> {
    HEADER.bytes().map(|byte| if byte == b',' { delimiter } else { byte }).collect()
}

pub(super) fn write<'a>(
    out: &mut Vec<u8>,
    delimiter: u8,
    stars: impl Iterator<Item = StarRecord<'a>>,
    missing: impl Iterator<Item = MissingRecord<'a>>,
) -> Result<()> {
    let mut writer =
        csv::WriterBuilder::new().has_headers(false).delimiter(delimiter).from_writer(out);
    let cells = |written: Written<'a>| written.marked().map(|text| text.map(escape_formulas));
    for star in stars {
        writer.serialize((
            (star.id, star.name, star.sector, star.id.number, star.position_ly),
            (star.class, star.kind, star.abs_mag, star.temperature_k),
            (star.mass_suns, star.radius_suns, star.luminosity_suns, star.catalogue),
            cells(star.written),
        ))?;
    }
    for MissingRecord { id, name, position_ly, written, .. } in missing {
        writer.serialize((
            (id, name, [id.sector.x, id.sector.y], id.number, position_ly),
            ("", "missing", [""; 5], false),
            cells(written),
        ))?;
    }
    Ok(writer.flush()?)
}

/// Guards against CSV injection, with an apostrophe before anything that a spreadsheet would run as a
/// formula. A spreadsheet may be set to split at semicolons, tabs or lines, so each such part is checked.
fn escape_formulas(text: Cow<'_, str>) -> Cow<'_, str> {
    let is_formula = |cell: &str| {
        let start = cell.trim_start_matches(|letter: char| letter.is_whitespace() || letter == '"');
        start.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
    };
    let cells = text.split_inclusive([';', '\t', '\n', '\r']);
    if cells.clone().any(is_formula) {
        cells
            .flat_map(|cell| [if is_formula(cell) { "'" } else { "" }, cell])
            .collect::<String>()
            .into()
    } else {
        text
    }
}
