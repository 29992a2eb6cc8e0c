use std::collections::HashSet;

use rustrict::{CensorStr, Type};
use tauceti::galaxy::milky_way::SOL_SECTOR;
use tauceti::galaxy::{Error, Place, SectorId, Settings, Star};

use crate::support::{CORE, Dice, MILKY_WAY, galaxy_of, random_stars};

fn name(star: &Star) -> String {
    MILKY_WAY.name(star).to_string()
}

/// The stars that people read off the map, whose names are the shortest.
fn bright_stars(count: usize) -> Vec<Star> {
    let sectors = random_stars(&MILKY_WAY, count / 10, 2).into_iter().map(|star| star.id.sector);
    sectors
        .flat_map(|id| MILKY_WAY.sector(id).unwrap().brightest(10))
        .filter(|star| !star.is_real())
        .collect()
}

fn with_one_slip(name: &str, dice: &mut Dice) -> String {
    loop {
        let mut letters = name.to_lowercase().into_bytes();
        let place = dice.below(letters.len());
        let letter = b'a' + dice.below(26) as u8;
        match dice.below(4) {
            0 => letters[place] = letter,
            1 => letters.insert(place, letter),
            2 => _ = letters.remove(place),
            _ => letters.swap(place, place.saturating_sub(1)),
        }
        let slipped = String::from_utf8(letters).unwrap();
        if slipped != name.to_lowercase() {
            return slipped;
        }
    }
}

#[test]
fn a_name_and_an_id_each_lead_back_to_their_star() {
    for star in random_stars(&MILKY_WAY, 50_000, 1).into_iter().chain(bright_stars(5000)) {
        assert_eq!(MILKY_WAY.find_star(&name(&star)), Ok(star));
        assert_eq!(MILKY_WAY.find_star(&star.id.to_string()), Ok(star));
        assert_eq!(star.id.to_string().parse(), Ok(star.id));
    }
}

#[test]
fn no_two_stars_of_the_core_sector_share_a_name() {
    let sector = MILKY_WAY.sector(CORE).unwrap();
    let names: HashSet<_> = sector.stars().map(|star| MILKY_WAY.name(&star).own()).collect();
    assert!(sector.count() > 1_000_000);
    assert_eq!(names.len(), sector.count() as usize);
}

#[test]
fn no_two_sectors_share_a_name() {
    let galaxy = galaxy_of([900, 700], |_, _| 1, Settings { seed: 5, ..Settings::default() });
    let names: HashSet<_> =
        galaxy.sector_ids().map(|id| galaxy.sector(id).unwrap().name()).collect();
    assert_eq!(names.len(), 900 * 700);
}

#[test]
fn a_sectors_name_leads_back_to_it() {
    for id in MILKY_WAY.sector_ids().step_by(397) {
        let name = MILKY_WAY.sector(id).unwrap().name().to_string();
        assert_eq!(MILKY_WAY.find_place(&name), Ok(Place::Sector(id)));
    }
}

#[test]
fn names_average_twenty_letters_at_most_and_can_be_said() {
    let names: Vec<String> = random_stars(&MILKY_WAY, 20_000, 3).iter().map(name).collect();
    let letters: usize = names.iter().map(|name| name.len() - 1).sum();
    assert!(letters <= 20 * names.len(), "{}", letters as f64 / names.len() as f64);
    for name in names.iter().map(|name| name.to_lowercase()) {
        let consonants = name.split(['a', 'e', 'i', 'o', 'u', ' ']);
        assert!(consonants.map(str::len).all(|run| run <= 2), "{name}");
    }
}

#[test]
fn an_outside_filter_finds_no_slur_or_obscenity() {
    let is_bad =
        |word: &String| word.is((Type::PROFANE | Type::OFFENSIVE | Type::SEXUAL) & Type::SEVERE);
    let names = random_stars(&MILKY_WAY, 10_000, 4).into_iter().chain(bright_stars(10_000));
    let names: Vec<String> = names.filter(|star| !star.is_real()).map(|star| name(&star)).collect();
    let bad: Vec<String> =
        names.iter().flat_map(|name| name.split(' ')).map(str::to_owned).filter(is_bad).collect();
    // It also guesses at disguised spellings, and these guesses are wrong.
    assert_eq!(bad, ["Huxivan", "Tinilor", "Zuviva"]);
}

#[test]
fn at_least_95_in_100_slips_name_no_star() {
    let mut dice = Dice::new(5);
    for stars in [random_stars(&MILKY_WAY, 10_000, 5), bright_stars(10_000)] {
        let slips = stars.iter().map(|star| with_one_slip(&name(star), &mut dice));
        let wrong =
            slips.filter(|slip| matches!(MILKY_WAY.exact_place(slip), Ok(Some(Place::Star(_)))));
        let wrong = wrong.count();
        println!("{wrong} of {} slips name a star", stars.len());
        assert!(wrong * 20 <= stars.len());
    }
}

#[test]
fn a_slip_gets_the_meant_name_among_real_suggestions() {
    let mut dice = Dice::new(6);
    let (mut refused, mut helped) = (0, 0);
    for star in bright_stars(300) {
        let slip = with_one_slip(&name(&star), &mut dice);
        if let Err(Error::UnknownName { suggestions, .. }) = MILKY_WAY.find_star(&slip) {
            assert!(suggestions.iter().all(|name| MILKY_WAY.find_place(name).is_ok()));
            refused += 1;
            helped += usize::from(suggestions.contains(&name(&star)));
        }
    }
    assert!(refused > 270 && helped * 100 >= refused * 98, "{helped} of {refused}");
}

#[test]
fn a_name_is_found_however_it_is_typed() {
    let star = MILKY_WAY.sector(SOL_SECTOR).unwrap().star(0).unwrap();
    let plain = name(&star);
    let accented = plain.replace('e', "é").replace('a', "a\u{308}").replace('i', "ï");
    let typed = [
        plain.to_uppercase(),
        format!("  {}\t", plain.replace(' ', "   ")),
        plain.replace(' ', "\u{a0}"),
        format!("\u{feff}“{plain}”"),
        accented,
        format!("({}, {}, {})", SOL_SECTOR.x, SOL_SECTOR.y, star.id.number),
    ];
    for text in typed {
        assert_eq!(MILKY_WAY.find_star(&text), Ok(star), "{text:?}");
    }
}

#[test]
fn widening_the_canvas_renames_nothing() {
    let [narrow, wide] =
        [40, 90].map(|columns| galaxy_of([columns, 30], |_, _| 9000, Settings::default()));
    let id = SectorId { x: 17, y: 23 };
    let names =
        [&narrow, &wide].map(|galaxy| galaxy.name(&galaxy.sector(id).unwrap().star(3).unwrap()));
    assert_eq!(names[0], names[1]);
}

#[test]
fn slurs_of_other_languages_name_no_sector_and_no_bright_star() {
    let fragments = ["pidor", "pidar", "yupin", "kontol", "memek", "orospu", "moskal", "kagar"];
    let sectors =
        (0..2720).step_by(3).flat_map(|x| (0..2720).step_by(3).map(move |y| SectorId { x, y }));
    let names = sectors
        .map(|id| MILKY_WAY.sector(id).unwrap().name().to_string())
        .chain(bright_stars(10_000).iter().map(name).collect::<Vec<_>>());
    for name in names.map(|name| name.to_lowercase()) {
        assert!(!fragments.iter().any(|fragment| name.contains(fragment)), "{name}");
    }
}

#[test]
fn in_a_small_galaxy_an_own_name_alone_is_offered_its_star() {
    let settings = Settings { stars: Some(500.0), ..Settings::default() };
    let galaxy = galaxy_of([64, 64], |_, _| 1000, settings);
    for star in random_stars(&galaxy, 20, 6) {
        assert!(galaxy.places_like(&galaxy.name(&star).own(), 1).contains(&Place::Star(star)));
    }
}
