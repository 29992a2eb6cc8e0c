//! A table of stars, as a spreadsheet saves it or as `export` writes it. An empty cell changes nothing.

use anyhow::{Context, Result, anyhow, ensure};
use toml::Spanned;

use super::line_at;
use super::records::{AtlasFile, StarRecord};
use crate::galaxy::fold_typed;
use crate::logbook::export::{Column, column_of, key_of, unescape_formulas};

/// The header may come after this many rows of titles.
const MOST_TITLE_ROWS: usize = 30;
/// As spreadsheets write them, in the commonest languages.
const YES: [&str; 13] =
    ["true", "yes", "y", "1", "1.0", "x", "✓", "wahr", "ja", "vrai", "oui", "verdadero", "si"];
const TOTALS: [&str; 7] = ["total", "totals", "grandtotal", "sum", "summe", "gesamt", "totale"];
const NO: [&str; 11] =
    ["false", "no", "n", "0", "0.0", "-", "falsch", "nein", "faux", "non", "falso"];

/// Each with its offset in the file.
type Row = (usize, Vec<String>);

pub(super) fn from_csv(text: &str) -> Result<AtlasFile> {
    let is_header = |(_, cells): &Row| {
        cells.iter().any(|cell| {
            matches!(key_of(cell).as_str(), "name" | "id") && !cell.contains([',', ';', '\t', '|'])
        }) && cells.iter().filter(|cell| !cell.is_empty()).count() > 1
    };
    let header_by = |delimiter: u8| {
        let header = rows(text, delimiter).take(MOST_TITLE_ROWS).find(is_header)?;
        Some((header, delimiter))
    };
    let found =
        b"|\t;,".iter().copied().filter_map(header_by).max_by_key(|((_, cells), _)| cells.len());
    let ((start, headings), delimiter) = found
        .context("line 1: its header needs the column name, and then id or x_ly, y_ly and z_ly")?;
    let at_line = |offset: usize| {
        move |error: anyhow::Error| anyhow!("line {}: {error:#}", line_at(text, offset))
    };
    let is_export = headings.iter().any(|heading| key_of(heading) == "luminositysuns");
    let columns: Vec<Column> = headings
        .iter()
        .map(|heading| column_of(heading, is_export))
        .collect::<Result<_>>()
        .map_err(at_line(start))?;
    let is_repeat = |&place: &usize| {
        columns[place] != Column::Ignored && columns[..place].contains(&columns[place])
    };
    if let Some(place) = (0..columns.len()).find(is_repeat) {
        return Err(at_line(start)(anyhow!("there are two columns for {:?}", headings[place])));
    }

    let is_data = |(offset, cells): &Row| {
        let is_comment = cells[0].starts_with('#') && cells[1..].iter().all(String::is_empty);
        *offset > start
            && *cells != headings
            && !is_comment
            && cells.iter().any(|cell| !cell.is_empty())
    };
    let mut data: Vec<Row> = rows(text, delimiter).filter(is_data).collect();
    if data.len() > 1 {
        data.pop_if(|(_, cells)| TOTALS.contains(&&*key_of(&cells[0])));
    }
    let numbers = data.iter().flat_map(|(_, cells)| cells.iter().zip(&columns));
    let numbers = numbers.filter(|(_, column)| matches!(column, Column::Axis(_)));
    let marks: Vec<char> = numbers.filter_map(|(cell, _)| decimal_mark_of(cell)).collect();
    let usual = (delimiter == b',' && !marks.contains(&',')).then_some('.');
    let decimal =
        marks.first().copied().filter(|first| marks.iter().all(|mark| mark == first)).or(usual);
    let record = |(offset, cells): Row| {
        let has_extra = cells
            .iter()
            .enumerate()
            .any(|(place, cell)| !cell.is_empty() && place >= columns.len());
        let cells =
            columns.iter().cloned().zip(cells.into_iter().map(|cell| unescape_formulas(&cell)));
        let record = match has_extra {
            true => Err(anyhow!(
                "it has more cells than the header: put text with a {:?} in quotes",
                char::from(delimiter)
            )),
            false => star_of(offset, cells, decimal),
        };
        record.map_err(at_line(offset))
    };
    Ok(AtlasFile {
        star: data.into_iter().map(record).collect::<Result<_>>()?,
        ..AtlasFile::default()
    })
}

fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = Row> {
    let mut builder = csv::ReaderBuilder::new();
    let reader =
        builder.has_headers(false).flexible(true).delimiter(delimiter).from_reader(text.as_bytes());
    reader.into_records().map_while(Result::ok).map(|record| {
        // A record's position is that of any empty lines before it.
        let offset = record.position().map_or(0, |position| position.byte() as usize);
        let offset =
            offset + text.as_bytes()[offset..].iter().take_while(|&&byte| byte == b'\n').count();
        (offset, record.iter().map(|cell| cell.trim().to_owned()).collect())
    })
}

pub(super) fn from_json_lines(text: &str) -> Result<AtlasFile> {
    use serde_json::Value;
    let written = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let record = |offset: usize, line: &str| {
        let mut cells = Vec::new();
        for (key, value) in serde_json::from_str::<serde_json::Map<_, _>>(line)? {
            match (key.as_str(), &value) {
                (_, Value::Null) | ("hidden", _) => {}
                ("position_ly", Value::Array(axes)) => {
                    cells.extend((0..3).map(Column::Axis).zip(axes.iter().map(written)));
                }
                ("fields", Value::Object(fields)) => {
                    cells.extend(
                        fields
                            .iter()
                            .map(|(name, value)| (Column::Field(name.clone()), written(value))),
                    );
                }
                _ => cells.push((column_of(&key, true)?, written(&value))),
            }
        }
        star_of(offset, cells.into_iter(), Some('.'))
    };
    let (mut file, mut offset) = (AtlasFile::default(), 0);
    for (number, line) in (1..).zip(text.split_inclusive('\n')) {
        if !line.trim().is_empty() {
            file.star
                .push(record(offset, line).map_err(|error| anyhow!("line {number}: {error:#}"))?);
        }
        offset += line.len();
    }
    Ok(file)
}

fn star_of(
    offset: usize,
    cells: impl Iterator<Item = (Column, String)>,
    decimal: Option<char>,
) -> Result<Spanned<StarRecord>> {
    let (mut star, mut own_name, mut axes) = (StarRecord::default(), None, [None; 3]);
    let given = |cell: String| Some(Spanned::new(offset..offset, cell));
    for (column, cell) in cells.filter(|(_, cell)| !cell.is_empty()) {
        match column {
            Column::Name => star.name = given(cell),
            Column::OwnName => own_name = given(cell),
            Column::Id => star.id = given(cell),
            Column::Axis(axis) => axes[axis] = Some(number(&cell, decimal)?),
            Column::Class => star.class = given(cell),
            Column::Faction => star.faction = given(cell),
            Column::Text => star.text = Some(cell),
            Column::SecretText => star.secret_text = Some(cell),
            Column::Secret => star.secret = Some(yes_or_no(&cell)?),
            Column::SecretFaction => star.secret_faction = yes_or_no(&cell)?,
            Column::Hidden => star.hidden = Some(yes_or_no(&cell)?),
            Column::Note => star.note = Some(cell),
            Column::Field(name) => _ = star.fields.insert(name, cell.into()),
            Column::Ignored => {}
        }
    }
    ensure!(
        axes.iter().all(Option::is_some) || axes == [None; 3],
        "a position needs x_ly, y_ly and z_ly"
    );
    star.position_ly =
        axes[0].map(|_| Spanned::new(offset..offset, axes.map(Option::unwrap_or_default)));
    star.name = own_name.or(star.name);
    Ok(Spanned::new(offset..offset, star))
}

fn yes_or_no(cell: &str) -> Result<bool> {
    let word = fold_typed(cell);
    ensure!(YES.contains(&&*word) || NO.contains(&&*word), "{cell:?} is neither yes nor no");
    Ok(YES.contains(&&*word))
}

/// None if the number has no mark, or one that may group thousands, as in 1,234.
fn decimal_mark_of(cell: &str) -> Option<char> {
    let last = cell.rfind([',', '.'])?;
    let (mark, other) = if cell[last..].starts_with(',') { (',', '.') } else { ('.', ',') };
    let whole = cell[..last].trim_start_matches(['-', '+', '−']);
    let decimals = cell[last + 1..].bytes().take_while(u8::is_ascii_digit).count();
    let may_group = decimals == 3 && (1..=3).contains(&whole.len()) && !whole.starts_with('0');
    if whole.contains(mark) { Some(other) } else { (!may_group).then_some(mark) }
}

/// `decimal` is the mark that the rest of the file uses.
fn number(cell: &str, decimal: Option<char>) -> Result<f64> {
    let mark = decimal_mark_of(cell).or(decimal);
    ensure!(
        mark.is_some() || !cell.contains([',', '.']),
        "{cell:?} may be a fraction or thousands: write it with fewer decimals, or with no separator"
    );
    let is_kept = |c: &char| {
        !c.is_whitespace() && !"'’_".contains(*c) && (!",.".contains(*c) || Some(*c) == mark)
    };
    let plain: String = cell.trim_end_matches("ly").chars().filter(is_kept).collect();
    let plain = plain.replace(',', ".").replace('−', "-");
    let in_brackets = plain
        .strip_prefix('(')
        .and_then(|rest| rest.strip_suffix(')'))
        .map(|size| format!("-{size}"));
    in_brackets
        .unwrap_or(plain)
        .parse()
        .ok()
        .filter(|value: &f64| value.is_finite())
        .with_context(|| format!("{cell:?} is not a number"))
}
