//! Numbers and lengths as people type them.

use std::str::FromStr;

use crate::galaxy::LY_PER_PARSEC;
use crate::system::Body;
use crate::system::units::{AU_KM, LIGHT_KM_S, LY_KM};

/// Each unit's spellings, without spaces, hyphens or a plural's "s", and its length in light years.
const UNITS: [(&[&str], f64); 7] = [
    (&["ly", "lyr", "lightyear"], 1.0),
    (&["kly"], 1000.0),
    (&["pc", "parsec"], LY_PER_PARSEC),
    (&["kpc", "kiloparsec"], 1000.0 * LY_PER_PARSEC),
    (&["au", "astronomicalunit"], AU_KM / LY_KM),
    (&["km", "kilometre", "kilometer"], 1.0 / LY_KM),
    (&["m", "metre", "meter"], 0.001 / LY_KM),
];
const ONE_G: f64 = Body::STANDARD_GRAVITY_M_S2;
const DEGREES: [&str; 4] = ["°", "deg", "degree", "degrees"];
const STOPS: [&str; 3] = ["ev", "stop", "stops"];

/// A number of light years, or a length with its unit: "50 ly", "1kpc", "5au", "10 light years".
pub fn light_years(text: &str) -> Result<f64, &'static str> {
    length_in(1.0, text)
}

/// As [`light_years`], in kilometres.
pub fn kilometres(text: &str) -> Result<f64, &'static str> {
    length_in(1.0 / LY_KM, text)
}

fn length_in(usual_unit_ly: f64, text: &str) -> Result<f64, &'static str> {
    let digits = text.trim_end_matches(|c: char| !c.is_ascii_digit());
    match &text[digits.len()..] {
        unit if digits.is_empty() || !unit.contains(char::is_alphabetic) => number(text),
        unit => {
            let unit_ly = unit_ly(unit).ok_or("its unit should be ly, pc, kpc, au, km or m")?;
            Ok(number(digits)? * (unit_ly / usual_unit_ly))
        }
    }
}

fn unit_ly(text: &str) -> Option<f64> {
    let word = text.to_lowercase().replace([' ', '-', '.', '\u{a0}'], "");
    let singular = word.strip_suffix('s').filter(|rest| rest.len() > 1).unwrap_or(&word);
    UNITS.iter().find(|(names, _)| names.contains(&singular)).map(|&(_, unit_ly)| unit_ly)
}

/// Reads "1e11", "100_000" and "100,000". "1,5" is refused, since that comma may be a decimal point.
pub fn number(text: &str) -> Result<f64, &'static str> {
    ungrouped(text)?.parse().or(Err("it is not a number"))
}

/// An angle, with or without its unit: "20", "0.5°", "20deg".
pub fn degrees(text: &str) -> Result<f64, &'static str> {
    number(without_unit(&text.to_lowercase(), &DEGREES))
}

/// A change of exposure, as photographers write it: "-2", "+1.5", "-1/3", "−2 EV".
pub fn stops(text: &str) -> Result<f64, &'static str> {
    let text = text.to_lowercase().replace('−', "-");
    let value = without_unit(&text, &STOPS);
    match value.split_once('/') {
        Some((numerator, denominator)) => Ok(number(numerator)? / number(denominator)?),
        None => number(value),
    }
}

/// "5", "2.5s", "1 min".
pub fn seconds(text: &str) -> Result<f64, &'static str> {
    let units = [
        ("minutes", 60.0),
        ("minute", 60.0),
        ("seconds", 1.0),
        ("second", 1.0),
        ("min", 60.0),
        ("sec", 1.0),
        ("s", 1.0),
    ];
    in_units(text, &units).or(Err("write it as 5, 2.5s or 1min"))
}

/// A share of the speed of light: "0.1c", "10%", "30000 km/s".
pub fn speed(text: &str) -> Result<f64, &'static str> {
    let units = [
        ("km/s", 1.0 / LIGHT_KM_S),
        ("m/s", 0.001 / LIGHT_KM_S),
        ("%c", 0.01),
        ("%", 0.01),
        ("c", 1.0),
    ];
    in_units(text, &units).or(Err("write it as 0.1c, 10% or 30000km/s"))
}

/// In m/s²: "1g", "0.5 m/s2". A bare number is in g.
pub fn acceleration(text: &str) -> Result<f64, &'static str> {
    let units = [("m/s2", 1.0), ("m/s²", 1.0), ("m/s^2", 1.0), ("g", ONE_G), ("", ONE_G)];
    in_units(text, &units).or(Err("write it as 1g or 9.8m/s2"))
}

/// By the first of some units that it ends in.
fn in_units(text: &str, units: &[(&str, f64)]) -> Result<f64, &'static str> {
    let text = text.to_lowercase().replace(' ', "");
    let unit = units.iter().find_map(|&(name, size)| Some((text.strip_suffix(name)?, size)));
    let (digits, size) = unit.unwrap_or((&text, 1.0));
    Ok(number(digits)? * size)
}

/// In g. One number stands for a tenth either side of it.
pub fn gravities(text: &str) -> Result<[f64; 2], &'static str> {
    range(&text.to_lowercase().replace('g', ""), 0.0, |g| [0.9 * g, 1.1 * g])
}

/// In kelvin, unless it has a C. One number stands for ten degrees either side of it.
pub fn temperatures(text: &str) -> Result<[f64; 2], &'static str> {
    let text = text.to_lowercase();
    let zero = if text.contains('c') { 273.15 } else { 0.0 };
    range(&text.replace(['c', 'k', '°'], ""), zero, |kelvin| [kelvin - 10.0, kelvin + 10.0])
}

/// "1..2", "1:2", "1-2", "..2" or "1..". `zero` is added to each end that is given.
fn range(text: &str, zero: f64, round: fn(f64) -> [f64; 2]) -> Result<[f64; 2], &'static str> {
    let text = text.replace('−', "-").replace('–', "..").replace(' ', "");
    let by_hyphen = || {
        text.char_indices()
            .skip(1)
            .find(|&(_, it)| it == '-')
            .map(|(at, _)| (&text[..at], &text[at + 1..]))
    };
    let end = |text: &str, usual| {
        if text.is_empty() { Ok(usual) } else { number(text).map(|value| value + zero) }
    };
    let [least, most] = match text.split_once("..").or(text.split_once(':')).or_else(by_hyphen) {
        Some((least, most)) => [end(least, 0.0)?, end(most, 1e12)?],
        None => round(number(&text)? + zero),
    };
    (least <= most && least >= -10.0)
        .then_some([least, most])
        .ok_or("write it as LEAST..MOST, from 0 up")
}

fn without_unit<'a>(text: &'a str, units: &[&str]) -> &'a str {
    units.iter().find_map(|unit| text.trim_end().strip_suffix(unit)).unwrap_or(text)
}

/// As [`number`], for a count or a seed.
pub fn whole<T: FromStr>(text: &str) -> Result<T, &'static str> {
    // Through a float only if it must, since that would round a long seed.
    let in_full = || number(text).ok().filter(|value| *value < 1e15)?.to_string().parse().ok();
    ungrouped(text)?
        .parse()
        .ok()
        .or_else(in_full)
        .ok_or("it is not a whole number in range, from 0 up")
}

fn ungrouped(text: &str) -> Result<String, &'static str> {
    let whole_part = text.trim().split('.').next().unwrap_or_default();
    let groups_of_three = whole_part.split(',').skip(1).all(|group| group.len() == 3);
    if text.contains(',')
        && (!groups_of_three
            || whole_part.trim_start_matches(['+', '-']).starts_with("0,")
            || !whole_part.contains(','))
    {
        return Err("a comma may only group thousands; write a fraction with a point, as in 1.5");
    }
    Ok(text.trim().replace([',', '_'], ""))
}
