//! Writes the packed catalogue, whose layout `src/galaxy/catalogue/packed.rs` describes.

use std::collections::HashMap;
use std::fmt::Write;
use std::path::Path;

use anyhow::{Result, ensure};
use glam::Vec3;
use tauceti::galaxy::packing::{FIRST_PLANET, LEFT_OUT, with_kinds};
use tauceti::galaxy::{EQUATORIAL_TO_GALAXY, FIRST_REAL_NUMBER, SECTOR_LY, SOL_LY, dimming};

use crate::designation::key;
use crate::names::{Names, Owner};
use crate::sky::{LY_PER_PARSEC, Planet, Sky, Star};
use crate::table;

const FIRST_EXTRA_NUMBER: u32 = FIRST_REAL_NUMBER + 200_000;
const SUN_ABS_MAG: f64 = 4.83;
const COLUMNS: u32 = 2720;

/// Each map star's N. A star that Hipparcos lacks keeps the one that is stored under any of its names.
pub fn numbers(sky: &Sky, names: &Names, path: &Path) -> Result<HashMap<usize, u32>> {
    let (mut numbers, mut next) = (HashMap::new(), FIRST_EXTRA_NUMBER);
    for row in table::read(path)? {
        let (name, number) = (row.text("name"), row.text("number").parse::<u32>()?);
        let star = names.owners.get(&key(name)).map(|(owner, _)| owner.star);
        let is_on_map = |star: &Star| star.distance_pc.is_some() && star.link.is_none();
        let star = star.filter(|&star| is_on_map(&sky.stars[star]));
        let is_kept = star.is_some_and(|star| numbers.insert(star, number).is_none());
        ensure!(is_kept, "{name} would lose its number");
        next = next.max(number + 1);
    }
    let mut stored = std::fs::read_to_string(path)?;
    for star in sky.map_stars() {
        if let Some(hip) = sky.stars[star].hip {
            numbers.entry(star).or_insert(FIRST_REAL_NUMBER + hip);
        } else if *numbers.entry(star).or_insert(next) == next {
            ensure!(names.full.contains_key(&star), "{:?} are all taken", sky.stars[star].names);
            writeln!(stored, "{next},{}", names.full[&star])?;
            next += 1;
        }
    }
    std::fs::write(path, stored)?;
    Ok(numbers)
}

pub fn pack(sky: &Sky, names: &Names, numbers: &HashMap<usize, u32>) -> Result<Vec<u8>> {
    let sector = |star: usize| {
        let position_ly = SOL_LY + offset_ly(&sky.stars[star]).as_dvec3();
        [position_ly.x, position_ly.z].map(|ly| (ly / SECTOR_LY) as u32)
    };
    let mut order: Vec<usize> = sky.map_stars().collect();
    order.sort_by_cached_key(|&star| (sector(star), numbers[&star]));
    let rows: HashMap<usize, usize> = order.iter().copied().zip(0..).collect();

    let mut text = Text { all: "\n".to_owned(), spectra: HashMap::new() };
    let mut stars = Vec::new();
    for &place in &order {
        let star = &sky.stars[place];
        stars.extend(three_bytes((numbers[&place] - FIRST_REAL_NUMBER) as usize));
        let abs_mag = abs_mag(star, star).map_or(f32::NAN, |magnitude| magnitude as f32);
        stars.extend(offset_ly(star).extend(abs_mag).to_array().map(f32::to_le_bytes).concat());
        stars.extend(star.b_v.map_or(i16::MIN, |b_v| (1000.0 * b_v).round() as i16).to_le_bytes());
        stars.extend(text.spectrum(&star.spectrum));
        stars.extend(text.add(&details(sky, names, place)?));
        let has_figures = star.physique.iter().any(Option::is_some);
        let flags = [star.has_rough_distance, star.is_in_first_edition, has_figures];
        stars.push(flags.into_iter().zip(0..).map(|(flag, bit)| u8::from(flag) << bit).sum());
    }
    let columns = (0..=COLUMNS).map(|x| order.partition_point(|&star| sector(star)[0] < x));
    let mut by_number: Vec<usize> = (0..order.len()).collect();
    by_number.sort_by_cached_key(|&row| numbers[&order[row]]);
    // Of two stars with one number, the one that had it in the first edition, or else the brighter.
    let mut by_hd: Vec<_> =
        order.iter().filter_map(|star| Some((sky.stars[*star].hd? as usize, *star))).collect();
    by_hd.sort_by_key(|&(hd, star)| {
        let star = &sky.stars[star];
        (hd, !star.is_in_first_edition, star.v_mag.map(|v| (100.0 * v) as i32))
    });
    by_hd.dedup_by_key(|(hd, _)| *hd);

    let mut by_name = Vec::new();
    for (key, &(owner, is_suggested)) in &names.owners {
        let row = rows.get(&sky.primary_of(owner.star));
        by_name.extend([text.add(key), three_bytes(row.copied().unwrap_or(0))].concat());
        by_name.push(row.map_or(LEFT_OUT, |_| member(sky, owner)));
        by_name.push((is_suggested && row.is_some()).into());
    }
    let sections: [Vec<u8>; 6] = [
        stars,
        columns.flat_map(three_bytes).collect(),
        by_number.into_iter().flat_map(three_bytes).collect(),
        by_hd.into_iter().flat_map(|(hd, star)| [hd, rows[&star]]).flat_map(three_bytes).collect(),
        by_name,
        text.all.into_bytes(),
    ];
    let lengths = sections.iter().flat_map(|section| three_bytes(section.len()));
    Ok(with_kinds(lengths.chain(sections.concat()).collect()))
}

struct Text {
    all: String,
    spectra: HashMap<String, [u8; 3]>,
}

impl Text {
    fn add(&mut self, line: &str) -> [u8; 3] {
        if line.is_empty() {
            return [0; 3];
        }
        let start = self.all.len();
        self.all.extend([line, "\n"]);
        three_bytes(start)
    }

    fn spectrum(&mut self, spectrum: &str) -> [u8; 3] {
        let start = self.spectra.get(spectrum).copied().unwrap_or_else(|| self.add(spectrum));
        *self.spectra.entry(spectrum.to_owned()).or_insert(start)
    }
}

fn three_bytes(number: usize) -> [u8; 3] {
    let [bytes @ .., high] = (number as u32).to_le_bytes();
    assert_eq!(high, 0, "{number} does not fit in three bytes");
    bytes
}

fn offset_ly(star: &Star) -> Vec3 {
    let distance_ly = star.distance_pc.unwrap_or_default() * LY_PER_PARSEC;
    (EQUATORIAL_TO_GALAXY * star.direction * distance_ly).as_vec3()
}

fn abs_mag(star: &Star, primary: &Star) -> Option<f64> {
    match primary.distance_pc? {
        0.0 => Some(SUN_ABS_MAG),
        distance_pc => Some(star.v_mag? - dimming(distance_pc * LY_PER_PARSEC)),
    }
}

fn members(sky: &Sky, primary: usize) -> Vec<usize> {
    [&[primary], sky.companions(primary)].concat()
}

/// Each with its star, in the order of the details.
fn planets(sky: &Sky, primary: usize) -> impl Iterator<Item = (Owner, &Planet)> {
    members(sky, primary).into_iter().flat_map(|star| {
        let owner = move |place| Owner { star, planet: Some(place) };
        (0..).map(owner).zip(&sky.stars[star].planets)
    })
}

fn member(sky: &Sky, owner: Owner) -> u8 {
    let primary = sky.primary_of(owner.star);
    let planet = planets(sky, primary).position(|(other, _)| other == owner);
    let star = members(sky, primary).iter().position(|&star| star == owner.star);
    planet.map(|place| usize::from(FIRST_PLANET) + place).or(star).expect("it is in its own system")
        as u8
}

fn details(sky: &Sky, names: &Names, primary: usize) -> Result<String> {
    let cells = |figures: &[Option<f64>]| {
        let cell = |figure: &Option<f64>| figure.map(|it| it.to_string()).unwrap_or_default();
        figures.iter().map(cell).collect::<Vec<_>>().join("\t")
    };
    let rounded = |figure: f64| (1000.0 * figure).round() / 1000.0;
    let (first, stars) = (&sky.stars[primary], members(sky, primary));
    let place_of = |star| stars.iter().position(|&other| other == star).unwrap_or_default();
    let name = names.full.get(&primary).map_or("", String::as_str);
    let mut parts = vec![format!("{name}\t{}", cells(&first.physique))];
    for &place in &stars[1..] {
        let (star, link) = (&sky.stars[place], sky.link(place));
        ensure!(place_of(link.parent) < place_of(place), "{name}'s companions are out of order");
        let separation_au = link.separation_arcsec.zip(first.distance_pc).map(|(a, pc)| a * pc);
        let figures = [abs_mag(star, first).map(rounded), separation_au.map(rounded)];
        parts.push(format!(
            "*{}\t{}\t{}\t{}\t{}",
            names.full[&place],
            link.label,
            place_of(link.parent),
            star.spectrum,
            cells(&[&star.physique[..], &figures, &link.orbit].concat()),
        ));
    }
    for (Owner { star, .. }, planet) in planets(sky, primary) {
        parts.push(format!(
            "{}\t{}\t{}\t{}\t{}\t{}",
            planet.letter.map_or_else(|| planet.names[0].clone(), String::from),
            place_of(star),
            planet.method,
            cells(&[planet.year.map(f64::from), planet.mass_earths, planet.radius_earths]),
            if planet.is_minimum_mass { "1" } else { "" },
            cells(&planet.orbit),
        ));
    }
    Ok(parts.iter().map(|part| part.trim_end()).collect::<Vec<_>>().join("|"))
}
