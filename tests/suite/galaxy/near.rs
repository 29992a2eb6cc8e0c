use glam::DVec3;
use tauceti::galaxy::milky_way::SOL_LY;
use tauceti::galaxy::{Ball, DensityMap, Error, Galaxy, Settings, Star, TIERS};

use crate::support::{CORE, Dice, MILKY_WAY, galaxy_of};

fn by_brute_force(stars: impl Iterator<Item = Star>, ball: Ball) -> Vec<Star> {
    let away = |star: &Star| (star.position_ly - ball.centre_ly).length();
    let mut inside: Vec<Star> = stars.filter(|star| away(star) <= ball.radius_ly).collect();
    inside.sort_by(|a, b| away(a).total_cmp(&away(b)));
    inside
}

fn all_stars(galaxy: &Galaxy) -> Vec<Star> {
    galaxy.sector_ids().flat_map(|id| galaxy.sector(id).unwrap().stars()).collect()
}

#[test]
fn any_ball_holds_the_stars_that_brute_force_finds() {
    let patchy = |x: u32, y: u32| (x * 7 + y * 13) % 5 * (DensityMap::WHITE / 900);
    let small = Settings { width_ly: Some(90.0), ..Settings::default() };
    let mut dice = Dice::new(7);
    for settings in [Settings::default(), small] {
        let galaxy = galaxy_of([16, 12], patchy, settings);
        let (stars, [width, depth]) = (all_stars(&galaxy), galaxy.extent_ly());
        let mut found = 0;
        for _ in 0..200 {
            // Some lie partly or wholly off the grid.
            let spread = DVec3::new(dice.unit(), dice.unit(), dice.unit()) * 1.4 - 0.2;
            let centre_ly = spread * DVec3::new(width, 60.0, depth) - DVec3::Y * 30.0;
            let ball = Ball { centre_ly, radius_ly: 0.01 + width * dice.unit().powi(4) };
            let truth = by_brute_force(stars.iter().copied(), ball);
            found += truth.len();
            assert_eq!(galaxy.nearest_first(ball).unwrap(), truth, "{ball:?}");
        }
        assert!(found > 100_000);
    }
}

#[test]
fn a_ball_in_the_core_holds_the_stars_that_brute_force_finds() {
    let sector = MILKY_WAY.sector(CORE).unwrap();
    let ball = Ball { centre_ly: sector.centre_ly() + DVec3::Y * 300.0, radius_ly: 9.0 };
    let truth = by_brute_force(sector.stars(), ball);
    assert!(truth.len() > 100);
    assert_eq!(MILKY_WAY.nearest_first(ball).unwrap(), truth);
}

#[test]
fn a_ball_near_sol_holds_the_real_and_moved_stars_that_brute_force_finds() {
    let sectors =
        (1356..=1364).flat_map(|x| (1878..=1886).map(move |y| MILKY_WAY.sector_at(x, y).unwrap()));
    let stars: Vec<Star> = sectors
        .flat_map(|sector| sector.stars())
        .filter(|star| star.position_ly.y.abs() < 250.0)
        .collect();
    let mut dice = Dice::new(12);
    for _ in 0..60 {
        let offset = DVec3::new(dice.unit(), dice.unit(), dice.unit()) * 2.0 - 1.0;
        let ball = Ball {
            centre_ly: SOL_LY + offset * 120.0 * dice.unit(),
            radius_ly: 5.0 + 60.0 * dice.unit(),
        };
        assert_eq!(
            MILKY_WAY.nearest_first(ball).unwrap(),
            by_brute_force(stars.iter().copied(), ball)
        );
    }
}

#[test]
fn a_star_exactly_on_a_balls_surface_is_in_it() {
    let galaxy = galaxy_of([2, 2], |_, _| DensityMap::WHITE / 200, Settings::default());
    let centre_ly = DVec3::new(31.7, 2.9, 58.3);
    for star in all_stars(&galaxy) {
        let holds = |radius_ly| {
            galaxy.stars_in(Ball { centre_ly, radius_ly }, 0..TIERS).any(|other| other == star)
        };
        let away_ly = centre_ly.distance(star.position_ly);
        assert!(holds(away_ly) && !holds(away_ly.next_down()), "{star:?}");
    }
}

#[test]
fn a_ball_of_too_many_stars_or_no_size_is_refused() {
    let near = |radius_ly| MILKY_WAY.nearest_first(Ball { centre_ly: SOL_LY, radius_ly });
    assert!(matches!(near(1e6), Err(Error::BallTooFull { .. })));
    for radius_ly in [0.0, -1.0, f64::NAN, f64::INFINITY] {
        assert!(matches!(near(radius_ly), Err(Error::OutOfRange { .. })));
    }
}
