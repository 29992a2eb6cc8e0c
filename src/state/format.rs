//! Numbers as people read them, for panels and tables alike.

pub use crate::logbook::counts::{counted, grouped};
use crate::system::units::{AU_KM, DAY_S, EARTH_KG, LY_KM, SUN_KG, YEAR_DAYS};
use crate::system::{BodyKind, Figure, Nature, Provenance, System};

/// Three significant digits, or a whole number: "0.00123", "12.3", "12,346".
pub fn rounded(value: f64) -> String {
    match value.abs() {
        0.0 => "0".to_owned(),
        size @ 99.95.. => {
            format!("{}{}", if value < 0.0 { "-" } else { "" }, grouped(size.round() as u64))
        }
        size => {
            let decimals = (2.0 - size.log10().floor()) as usize;
            format!("{value:.decimals$}").trim_end_matches('0').trim_end_matches('.').to_owned()
        }
    }
}

/// In the unit that suits it: "384,400 km", "5.2 AU", "11.9 ly".
pub fn length(km: f64) -> String {
    let (name, unit_km) = unit_of_length(km);
    format!("{} {name}", rounded(km / unit_km))
}

/// As [`length`], but down to metres: "12 m", "2.4 km".
pub fn height(km: f64) -> String {
    if km.abs() < 0.9995 { format!("{:.0} m", (1000.0 * km).round() + 0.0) } else { length(km) }
}

/// "15 °C". Adding 0 keeps it from "-0".
pub fn celsius(kelvin: f64) -> String {
    format!("{:.0} °C", (kelvin - 273.15).round() + 0.0)
}

/// "1.5 m/s", "-320 m/s", "7.67 km/s".
pub fn speed(km_s: f64) -> String {
    match km_s.abs() {
        ..0.000_05 => "0 m/s".to_owned(),
        ..0.009_95 => format!("{:.1} m/s", 1000.0 * km_s),
        ..0.9995 => format!("{:.0} m/s", 1000.0 * km_s),
        _ => format!("{} km/s", rounded(km_s)),
    }
}

/// Its name, and its size in kilometres.
pub fn unit_of_length(km: f64) -> (&'static str, f64) {
    let units = [("ly", LY_KM, 0.099), ("AU", AU_KM, 0.0099)];
    units
        .into_iter()
        .find(|&(_, unit_km, least)| km >= least * unit_km)
        .map_or(("km", 1.0), |(name, unit_km, _)| (name, unit_km))
}

/// "0.78 × Sun", "318 × Earth", "1.1e16 kg".
pub fn mass(kg: f64) -> String {
    match kg / EARTH_KG {
        20_000.0.. => format!("{} × Sun", rounded(kg / SUN_KG)),
        earths @ 1e-3.. => format!("{} × Earth", rounded(earths)),
        _ => format!("{kg:.1e} kg"),
    }
}

/// "45 s", "9.93 hours", "11.9 years".
pub fn duration(seconds: f64) -> String {
    let units =
        [("years", YEAR_DAYS * DAY_S), ("days", DAY_S), ("hours", 3600.0), ("minutes", 60.0)];
    let (name, unit_s) =
        units.into_iter().find(|&(_, unit_s)| seconds >= 1.99 * unit_s).unwrap_or(("s", 1.0));
    format!("{} {name}", rounded(seconds / unit_s))
}

/// "4 min 08 s".
pub fn minutes_and_seconds(seconds: f64) -> String {
    let whole = seconds.round() as u64;
    format!("{} min {:02} s", whole / 60, whole % 60)
}

/// The nearest of the eight to an azimuth: "N", "SW".
pub fn compass_point(azimuth_deg: f64) -> &'static str {
    ["N", "NE", "E", "SE", "S", "SW", "W", "NW"]
        [(azimuth_deg.rem_euclid(360.0) / 45.0).round() as usize % 8]
}

/// "1 star", "1,234 stars".
pub fn stars(count: u64) -> String {
    counted(count, "star")
}

/// "1 jump", "1,234 jumps".
pub fn jumps(count: usize) -> String {
    counted(count as u64, "jump")
}

/// "1 stop", "12 stops".
pub fn stops(count: usize) -> String {
    counted(count as u64, "stop")
}

/// "5 planets, 9 moons and a station. Eden is Earth-like."
pub fn what_orbits(system: &System) -> String {
    let bodies = &system.major_bodies()[1..];
    let count = |kind| bodies.iter().filter(|body| body.kind() == kind).count();
    let counts = [
        (count(BodyKind::Star), "companion"),
        (count(BodyKind::Planet), "planet"),
        (count(BodyKind::Moon), "moon"),
        (system.belts.len(), "belt"),
        (count(BodyKind::Station), "station"),
    ];
    let counts = counts.into_iter().filter(|(count, _)| *count > 0);
    let parts: Vec<_> = counts.map(|(count, what)| counted(count as u64, what)).collect();
    let list = match parts.split_last() {
        None => return "Nothing orbits it.".to_owned(),
        Some((last, [])) => last.clone(),
        Some((last, rest)) => format!("{} and {last}", rest.join(", ")),
    };
    let of_nature = |nature, what| {
        Some(format!(" {} is {what}.", bodies.iter().find(|body| body.nature == nature)?.name))
    };
    let best = of_nature(Nature::Terran, "Earth-like")
        .or_else(|| of_nature(Nature::Ocean, "an ocean world"));
    format!("{list}.{}", best.unwrap_or_default())
}

/// "210 bytes", "21.4 TB".
pub fn bytes(count: u64) -> String {
    let units = [("PB", 1e15), ("TB", 1e12), ("GB", 1e9), ("MB", 1e6), ("kB", 1e3)];
    let (name, unit) =
        units.into_iter().find(|&(_, unit)| count as f64 >= unit).unwrap_or(("bytes", 1.0));
    format!("{} {name}", rounded(count as f64 / unit))
}

/// The start of the first line.
pub fn excerpt(text: &str, most_letters: usize) -> String {
    let start: String =
        text.trim().chars().take(most_letters).take_while(|letter| !letter.is_control()).collect();
    if start.len() < text.trim().len() { start + "…" } else { start }
}

/// Drops the star's name from a long one, since it is the ending that tells bodies apart.
pub fn body_in_brief(name: &str, kind: BodyKind, star_name: &str, most_letters: usize) -> String {
    let ending = name.strip_prefix(star_name).and_then(|rest| rest.strip_prefix(' '));
    match (ending.filter(|_| name.chars().count() > most_letters), kind) {
        (Some(ending), BodyKind::Station) => ending.to_owned(),
        (Some(ending), _) => format!("{kind} {ending}"),
        (None, _) => excerpt(name, most_letters),
    }
}

/// A real body's figure, with a mark before it unless it was measured.
pub fn marked(provenance: Option<&Provenance>, figure: Figure, text: String) -> String {
    match provenance {
        Some(provenance) if provenance.estimated.contains(&figure) => format!("~{text}"),
        Some(provenance) if provenance.is_minimum_mass && figure == Figure::Mass => {
            format!(">{text}")
        }
        _ => text,
    }
}

/// What the marks of [`marked`] mean. None if these need none.
pub fn marks_legend(provenances: &[Provenance]) -> Option<String> {
    let has_minimum = provenances.iter().any(|provenance| provenance.is_minimum_mass);
    let minimum = if has_minimum { ", and > a lower limit" } else { "" };
    let has_estimate = provenances.iter().any(|provenance| !provenance.estimated.is_empty());
    has_estimate.then(|| format!("~ marks an estimate{minimum}."))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_rounds_to_minus_zero() {
        assert_eq!([celsius(273.0), height(-0.0002)], ["0 °C", "0 m"]);
    }

    #[test]
    fn a_long_body_name_keeps_its_ending() {
        let cases = [
            ("Lalande 21185 b", BodyKind::Planet, "planet b"),
            ("Lalande 21185 c III", BodyKind::Moon, "moon c III"),
            ("Lalande 21185 c Station", BodyKind::Station, "c Station"),
            ("Lalande 21185", BodyKind::Star, "Lalande 21185"),
        ];
        for (name, kind, brief) in cases {
            assert_eq!(body_in_brief(name, kind, "Lalande 21185", 13), brief);
        }
        assert_eq!(body_in_brief("Ran b I", BodyKind::Moon, "Ran", 13), "Ran b I");
    }

    #[test]
    fn numbers_keep_three_digits_and_group_thousands() {
        let cases = [
            (0.0, "0"),
            (0.001_234, "0.00123"),
            (10.0, "10"),
            (12.34, "12.3"),
            (99.97, "100"),
            (-1234.6, "-1,235"),
            (1e6, "1,000,000"),
        ];
        for (value, text) in cases {
            assert_eq!(rounded(value), text);
        }
    }
}
