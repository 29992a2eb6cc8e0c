//! Celestia's star catalogue, `.stc`.
//!
//! Real stars are left out, since Celestia has them all. An entry for one would erase its other names, and
//! would turn a pair's barycentre into a third star.

use std::io::{Result, Write};

use glam::DVec3;

use super::record::{StarRecord, Written};
use crate::galaxy::{EQUATORIAL_TO_GALAXY, Star};
use crate::system::units::SUN_KM;

pub(super) const HEADER: &str =
    "# Stars from Tau Ceti. Put this file in Celestia's extras folder.\n";
/// Celestia needs an absolute magnitude even for a black hole. It gives this one to its own invisible objects.
const NO_LIGHT: f32 = 30.0;

/// `sun_ly` is the place that becomes Celestia's Sun.
pub(super) fn write(
    out: &mut Vec<u8>,
    star: &Star,
    record: &StarRecord<'_>,
    sun_ly: DVec3,
) -> Result<()> {
    if star.is_real() {
        return write_as_comment(out, &record.name, record.written);
    }
    let [own_name, note] = record.written.marked();
    note.iter().try_for_each(|note| comment(out, note))?;
    let names: Vec<String> =
        own_name.as_deref().into_iter().chain([&*record.name]).map(escaped).collect();
    // Celestia reads one digit of a subclass, and would take the coolest white dwarfs for the hottest.
    let class = if record.class.starts_with("DA1") && record.class.len() > 3 {
        "DA9"
    } else {
        &record.class
    };
    let offset_ly = EQUATORIAL_TO_GALAXY.transpose() * (star.position_ly - sun_ly);
    write!(
        out,
        "\"{}\" {{ RA {:.9} Dec {:.9} Distance {:.7} SpectralType \"{}\" AbsMag {:.3} Radius {:.1}",
        names.join(":"),
        libm::atan2(offset_ly.y, offset_ly.x).to_degrees().rem_euclid(360.0),
        libm::atan2(offset_ly.z, offset_ly.truncate().length()).to_degrees(),
        offset_ly.length(),
        class,
        record.abs_mag.unwrap_or(NO_LIGHT),
        record.radius_suns * SUN_KM,
    )?;
    if record.temperature_k > 0.0 {
        write!(out, " Temperature {}", record.temperature_k)?;
    }
    writeln!(out, " }}")
}

/// What the user wrote about a star that gets no entry.
pub(super) fn write_as_comment(out: &mut Vec<u8>, name: &str, written: Written<'_>) -> Result<()> {
    let [own_name, note] = written.marked();
    match (own_name, &note) {
        (Some(own_name), _) => {
            comment(out, &format!("{name}, named {own_name}, has no entry here."))?;
        }
        (None, Some(_)) => comment(out, &format!("{name} has no entry here."))?,
        (None, None) => {}
    }
    note.iter().try_for_each(|note| comment(out, note))
}

fn comment(out: &mut Vec<u8>, text: &str) -> Result<()> {
    let mut lines = text.split(char::is_control).filter(|line| !line.is_empty());
    lines.try_for_each(|line| writeln!(out, "# {line}"))
}

/// Celestia splits names at a colon, even an escaped one, so a ratio sign stands in for it.
fn escaped(name: &str) -> String {
    name.replace('\\', "\\\\").replace('"', "\\\"").replace(':', "∶")
}
