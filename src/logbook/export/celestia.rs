//! Celestia's star catalogue, `.stc`.

use std::io::{Result, Write};

use glam::DVec3;

use super::StarRecord;
use crate::galaxy::{EQUATORIAL_TO_GALAXY, Star};
use crate::system::units::SUN_KM;

pub(super) const HEADER: &str =
    "# Stars from Tau Ceti. Put this file in Celestia's extras folder.\n";
/// Celestia needs one even for a black hole, and gives this to its own unseen things.
const NO_LIGHT: f32 = 30.0;

/// `sun_ly` is the place that becomes Celestia's Sun.
pub(super) fn write(
    out: &mut Vec<u8>,
    star: &Star,
    record: &StarRecord<'_>,
    sun_ly: DVec3,
) -> Result<()> {
    for line in record
        .note
        .iter()
        .flat_map(|note| note.split(char::is_control))
        .filter(|line| !line.is_empty())
    {
        writeln!(out, "# {line}")?;
    }
    // With its number it takes the place of Celestia's own, and is not a second star beside it.
    if let Some(hip) = star.hip() {
        write!(out, "{hip} ")?;
    }
    let names: Vec<String> =
        record.own_name.into_iter().chain([record.name.as_str()]).map(escaped).collect();
    // It reads one figure, and would take the coolest white dwarfs for the hottest.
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

/// A colon parts names, even when it is escaped, so a ratio sign stands in for it.
fn escaped(name: &str) -> String {
    name.replace('\\', "\\\\").replace('"', "\\\"").replace(':', "∶")
}
