//! Dates as people write them: ISO 8601, in the Gregorian calendar even before there was one.
//! They are in Universal Time, which UTC follows to within a second.

use jiff::fmt::temporal::Pieces;
use jiff::tz::Offset;
use jiff::{SignedDuration, Timestamp, civil};

use super::host::WallClock;
use crate::system::Date;
use crate::system::units::DAY_S;

/// 1 January 3000 BC and the last second of AD 3000: the span of the planets' tables.
pub const EARLIEST: Date = Date::from_ut_days_since_j2000(-1_825_847.5);
pub const LATEST: Date = Date::from_ut_days_since_j2000(365_607.5 - 1.0 / DAY_S);
const J2000_UNIX_S: f64 = 946_728_000.0;

#[derive(Debug, thiserror::Error)]
pub enum DateError {
    #[error(
        "{0:?} is not an ISO 8601 date: write it year first, as 2026-12-31 or 2026-12-31T18:30Z"
    )]
    Spelling(String),
    #[error("{0:?} is no date or time of the calendar")]
    Impossible(String),
    #[error("{0:?} is out of range: dates run from -2999-01-01, which is 3000 BC, to 3000-12-31")]
    OutOfRange(String),
}

pub fn now(wall: WallClock) -> Date {
    from_timestamp((wall.time)())
}

/// `today` is the date where the user is. A date with no time is at midnight, and a time with no zone is in UTC.
pub fn parse(text: &str, wall: WallClock) -> Result<Date, DateError> {
    let given = || text.trim().chars().take(60).collect::<String>();
    let plain = plain(text);
    if plain == "NOW" {
        return Ok(now(wall));
    }
    let today = || (wall.time)().to_zoned((wall.zone)()).date().to_string();
    let plain = plain.strip_prefix("TODAY").map_or(plain.clone(), |time| today() + time);
    let plain =
        plain.strip_suffix("UTC").map_or(plain.clone(), |rest| format!("{}Z", rest.trim_end()));
    let (day, time) = plain.split_once(['T', ' ']).unwrap_or((&plain, "00:00"));
    let (year, rest) = split_year(day).ok_or_else(|| DateError::Spelling(given()))?;
    let year = i16::try_from(year)
        .ok()
        .filter(|year| year.abs() < 9000)
        .ok_or_else(|| DateError::OutOfRange(given()))?;
    let day = day_of(year, rest)
        .ok_or_else(|| DateError::Spelling(given()))?
        .or(Err(DateError::Impossible(given())))?;

    // The library reads the time and the zone, on a day that it is sure to accept.
    let time = time.replace(' ', "");
    let time = if time.find(':') == Some(1) { format!("0{time}") } else { time };
    let (is_days_end, time) =
        time.strip_prefix("24").map_or((false, time.clone()), |rest| (true, format!("00{rest}")));
    let timed = format!("2000-01-01T{time}");
    let pieces = Pieces::parse(&timed).or(Err(DateError::Impossible(given())))?;
    let day = match is_days_end {
        false => Some(day),
        true => day.tomorrow().ok().filter(|_| pieces.time() == Some(civil::Time::midnight())),
    };
    let day = day.ok_or_else(|| DateError::Impossible(given()))?;
    let zone = pieces.to_numeric_offset().unwrap_or(Offset::UTC);
    let moment =
        zone.to_timestamp(day.to_datetime(pieces.time().unwrap_or_default())).map(from_timestamp);
    moment
        .ok()
        .filter(|date| (EARLIEST.plus_seconds(-0.5)..=LATEST.plus_seconds(0.999)).contains(date))
        .ok_or_else(|| DateError::OutOfRange(given()))
}

/// As [`parse`], and with no text it is now.
pub fn given_or_now(text: Option<&str>, wall: WallClock) -> Result<Date, DateError> {
    text.map_or_else(|| Ok(now(wall)), |text| parse(text, wall))
}

fn plain(text: &str) -> String {
    text.trim().to_uppercase().replace(['−', '–', '‑'], "-")
}

/// The last second of the year, the month, the week or the day that some text names, given its start.
pub fn end_of(text: &str, start: Date) -> Date {
    let plain = plain(text);
    if plain == "NOW" || plain.trim_start_matches("TODAY").contains(['T', ' ']) {
        return start;
    }
    let first = in_calendar(start).date();
    let days = match split_year(&plain).map(|(_, rest)| rest.as_bytes()) {
        Some([]) => first.days_in_year(),
        Some([_] | [_, _]) => first.days_in_month().into(),
        Some([b'W', _, _]) => 7,
        _ => 1,
    };
    start.plus_seconds(f64::from(days) * DAY_S - 1.0)
}

/// In UTC, to the minute: "2026-12-31 18:30".
pub fn written(date: Date) -> String {
    formatted(date, "%m-%d %H:%M")
}

/// In ISO 8601, to the second: "2026-12-31T18:30:05Z".
pub fn iso(date: Date) -> String {
    formatted(date, "%m-%dT%H:%M:%SZ")
}

/// From days since J2000. One that is out of range stops at its ends.
pub fn of_day(day: f64) -> Date {
    Date::from_days_since_j2000(day.clamp(EARLIEST.days_since_j2000(), LATEST.days_since_j2000()))
}

pub fn year_of(date: Date) -> i16 {
    in_calendar(date).year()
}

/// The first moment of a year from -9000 to 9000.
pub fn new_year(year: i16) -> Date {
    let since_unix = civil::date(year, 1, 1).duration_since(civil::date(1970, 1, 1));
    from_timestamp(Timestamp::UNIX_EPOCH + since_unix)
}

/// To the nearest second.
fn in_calendar(date: Date) -> civil::DateTime {
    let unix_s = date.ut_days_since_j2000() * DAY_S + J2000_UNIX_S;
    Offset::UTC
        .to_datetime(Timestamp::UNIX_EPOCH + SignedDuration::from_secs(unix_s.round() as i64))
}

fn formatted(date: Date, after_year: &str) -> String {
    let moment = in_calendar(date);
    let sign = if moment.year() < 0 { "-" } else { "" };
    format!("{sign}{:04}-{}", moment.year().abs(), moment.strftime(after_year))
}

fn from_timestamp(moment: Timestamp) -> Date {
    Date::from_ut_days_since_j2000((moment.as_duration().as_secs_f64() - J2000_UNIX_S) / DAY_S)
}

/// A year has four digits, or more if a sign or a hyphen shows where it ends.
fn split_year(day: &str) -> Option<(i64, &str)> {
    let unsigned = day.trim_start_matches(['+', '-']);
    let digits = unsigned.bytes().take_while(u8::is_ascii_digit).count();
    let is_run_together = unsigned == day && matches!(digits, 7 | 8);
    let (year, rest) =
        day.split_at(day.len() - unsigned.len() + if is_run_together { 4 } else { digits });
    Some((year.parse().ok().filter(|_| digits >= 4)?, rest.strip_prefix('-').unwrap_or(rest)))
}

/// From "12-31", "7-4", "1231", "12", "365", "W53-4" or nothing. None for any other spelling.
fn day_of(year: i16, rest: &str) -> Option<Result<civil::Date, jiff::Error>> {
    let shape: String = rest.chars().map(|c| if c.is_ascii_digit() { '0' } else { c }).collect();
    let number: i16 = rest.replace(['-', 'W'], "").parse().unwrap_or(0);
    let week = |week: i16, day: i16| {
        civil::ISOWeekDate::new(
            year,
            week as i8,
            civil::Weekday::from_monday_one_offset(day as i8)?,
        )
        .map(|day| day.date())
    };
    Some(match shape.as_str() {
        "" => civil::Date::new(year, 1, 1),
        "0" | "00" => civil::Date::new(year, number as i8, 1),
        "0-0" | "00-0" => civil::Date::new(year, (number / 10) as i8, (number % 10) as i8),
        "0-00" | "00-00" | "0000" => {
            civil::Date::new(year, (number / 100) as i8, (number % 100) as i8)
        }
        "000" => civil::date(year, 1, 1).with().day_of_year(number).build(),
        "W00" => week(number, 1),
        "W00-0" | "W000" => week(number / 10, number % 10),
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Half past nine on New Year's Eve in UTC, which is already the new year at UTC+5.
    const WALL: WallClock = WallClock {
        time: || "2026-12-31T21:30Z".parse().unwrap(),
        zone: || jiff::tz::offset(5).to_time_zone(),
    };

    fn parse(text: &str) -> Result<Date, DateError> {
        super::parse(text, WALL)
    }

    #[test]
    fn a_year_a_month_a_week_and_a_day_each_run_to_their_ends() {
        for (text, last_day) in [
            ("2024", "12-31"),
            ("2024-02", "02-29"),
            ("2024-W10", "03-10"),
            ("2024-W10-2", "03-05"),
            ("2024-060", "02-29"),
        ] {
            let end = end_of(text, parse(text).unwrap()).plus_seconds(-30.0);
            assert!(
                iso(end).starts_with(&format!("2024-{last_day}T23:59")),
                "{text}: {}",
                iso(end)
            );
        }
    }

    #[test]
    fn every_iso_spelling_of_a_moment_gives_that_moment() {
        let spellings = [
            "2026-12-31",
            "20261231",
            "2026-365",
            "2026-W53-4",
            "2026-12-31T00",
            "2026-12-31 00:00:00.000",
            " 2026-12-31t00:00z ",
            "20261231T010000+01",
            "2026-12-30T19:00-05:00",
            "2026-12-31 05:30 +0530",
            "2026-12-31 00:00 UTC",
            "+002026-12-31",
        ];
        for text in spellings {
            // Julian day 2,461,405.5 began then.
            let off_s = (parse(text).unwrap().ut_days_since_j2000() - 9860.5) * DAY_S;
            assert!(off_s.abs() < 1e-3, "{text}: {off_s}");
        }
    }

    #[test]
    fn leading_zeros_may_be_left_out_and_today_is_its_midnight() {
        for (short, full) in [
            ("1969-7-20", "1969-07-20 00:00"),
            ("1969-11-2", "1969-11-02 00:00"),
            ("1969-1-2 3:04", "1969-01-02 03:04"),
            ("1969-7", "1969-07-01 00:00"),
        ] {
            assert_eq!(written(parse(short).unwrap()), full);
        }
        assert_eq!(
            ["Today", "today 21:30", "now"].map(|text| written(parse(text).unwrap())),
            ["2027-01-01 00:00", "2027-01-01 21:30", "2026-12-31 21:30"]
        );
    }

    #[test]
    fn the_range_is_3000_bc_to_ad_3000() {
        assert_eq!([EARLIEST, LATEST].map(written), ["-2999-01-01 00:00", "3000-12-31 23:59"]);
        assert_eq!(written(parse("-0043-03-15T12:00").unwrap()), "-0043-03-15 12:00");
        assert_eq!(written(parse("2031-01-01T24:00").unwrap()), "2031-01-02 00:00");
        assert!(parse("-2999").is_ok() && parse("3000-12-31T23:59:59").is_ok());
        for text in ["-3000-12-31", "3001-01-01", "12026-01-01"] {
            assert!(matches!(parse(text), Err(DateError::OutOfRange(_))), "{text}");
        }
    }

    #[test]
    fn other_spellings_and_impossible_days_are_told_apart() {
        for text in
            ["", "31/12/2026", "12-31-2026", "2026/12/31", "Dec 31 2026", "26-12-31", "é", "--2026"]
        {
            assert!(matches!(parse(text), Err(DateError::Spelling(_))), "{text}");
        }
        for text in ["2026-02-30", "2026-13", "2026-12-31T25:00"] {
            assert!(matches!(parse(text), Err(DateError::Impossible(_))), "{text}");
        }
    }
}
