use std::hash::Hash;
use std::str::FromStr;

use tauceti::galaxy::milky_way::SOL_LY;
use tauceti::galaxy::{Ball, DensityMap, GENERATOR_VERSION, Galaxy, SectorId, Settings, StarId};

use crate::support::{MILKY_WAY, assert_within, galaxy_of};

#[test]
fn it_holds_a_hundred_billion_stars() {
    assert_eq!(MILKY_WAY.size(), [2720, 2720]);
    assert!((100_000_000_000..110_000_000_000).contains(&MILKY_WAY.count_stars()));
}

#[test]
fn the_density_near_sol_is_the_measured_one() {
    for radius_ly in [40.0, 200.0] {
        let stars = MILKY_WAY.nearest_first(Ball { centre_ly: SOL_LY, radius_ly }).unwrap();
        let density = stars.len() as f64 / (4.0 / 3.0 * std::f64::consts::PI * radius_ly.powi(3));
        println!("{density} stars a cubic light year within {radius_ly} ly");
        assert_within(density, 0.0023, 0.25);
    }
}

/// If this fails, ids and names that users have kept point to other stars.
#[test]
fn the_generator_is_unchanged() {
    let settings =
        Settings { seed: 7, width_ly: Some(900.0), thickness_ly: Some(33.0), stars: Some(4e6) };
    let other = galaxy_of([150, 70], |x, y| x * y * (DensityMap::WHITE / 20_000), settings);
    let fingerprints = [&*MILKY_WAY, &other]
        .map(|galaxy| format!("{:016x}", tauceti::system::fingerprint(galaxy)));
    assert_eq!(
        (GENERATOR_VERSION, fingerprints),
        (1, ["2df8ac4782755d9d", "ccdc3e5542f48493"].map(String::from))
    );
}

/// What a game that embeds the galaxy relies on.
const _: () = {
    const fn is_shareable<T: Send + Sync>() {}
    const fn is_key<T: Copy + Hash + FromStr>() {}
    is_shareable::<Galaxy>();
    is_key::<StarId>();
    is_key::<SectorId>();
};
