//! Values that a shell has split, because they were typed without quotes.

use std::ffi::OsString;

use super::quantities::{acceleration, degrees, light_years, seconds, speed, stops};

type Parser = fn(&str) -> Result<f64, &'static str>;

/// For the options that take a unit.
fn parser_of(option: &str) -> Option<Parser> {
    Some(match option {
        "--radius" | "--jump" | "--distance" | "--width-ly" | "--thickness-ly" | "--height" => {
            light_years
        }
        "--fov" | "--heading" | "--sun" | "--roll" => degrees,
        "--seconds" | "--flight" => seconds,
        "--speed" => speed,
        "--accel" => acceleration,
        "--exposure" => stops,
        _ => return None,
    })
}

/// Joins a value that was typed without quotes: `--radius 10 light years`, `--date 1969-07-20 20:17`.
pub fn rejoined(arguments: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let mut arguments: Vec<OsString> = arguments.collect();
    let mut place = 0;
    while place < arguments.len() && arguments[place] != "--" {
        let words: Vec<&str> =
            arguments[place..].iter().take(4).map_while(|word| word.to_str()).collect();
        if let Some((value, rest)) = value_and_rest(&words) {
            let joined = words[value..=value + rest].join(" ");
            arguments.splice(place + value..=place + value + rest, [joined.into()]);
        }
        place += 1;
    }
    arguments
}

/// If the words start with an option: which of them holds its value, and how many more belong to that.
fn value_and_rest(words: &[&str]) -> Option<(usize, usize)> {
    let (option, value, place) = match words.first()?.split_once('=') {
        Some((option, value)) => (option, value, 0),
        None => (words[0], *words.get(1)?, 1),
    };
    let is_time = |word: &str| word.contains(':') && word.starts_with(|c: char| c.is_ascii_digit());
    let continues = |more: &[&str]| match more {
        [time] | [time, "UTC" | "utc"] if option == "--date" => is_time(time),
        _ => {
            let is_unit = !more[0].starts_with(|c: char| c.is_ascii_digit() || c == '.');
            let has_none = !value.ends_with(char::is_alphabetic);
            let whole = format!("{value} {}", more.join(" "));
            is_unit && has_none && parser_of(option).is_some_and(|parse| parse(&whole).is_ok())
        }
    };
    let after = &words[place + 1..];
    let after = &after[..after.iter().take_while(|word| !word.starts_with('-')).count()];
    Some((place, (1..=after.len().min(2)).rfind(|&count| continues(&after[..count]))?))
}
