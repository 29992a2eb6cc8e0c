use std::collections::VecDeque;
use std::ops::ControlFlow;

use glam::DVec2;
use tauceti::galaxy::{
    Ball, DensityMap, Galaxy, Place, Route, RouteError, SOL_LY, SectorId, Settings, Star,
};

use crate::support::{CORE, Dice, MILKY_WAY, RIM, galaxy_of};

fn star_in(galaxy: &Galaxy, x: u32, y: u32) -> Star {
    galaxy.star_at(Place::Sector(SectorId { x, y })).unwrap()
}

fn length_ly(from: &Star, to: &Star) -> f64 {
    (from.position_ly - to.position_ly).length()
}

/// Plans it, and checks that it is a route.
#[track_caller]
fn planned(galaxy: &Galaxy, stops: &[Star], range_ly: f64) -> Route {
    let route = galaxy.route(stops, range_ly).unwrap_or_else(|error| panic!("{error}"));
    assert_eq!((route.stars.first(), route.stars.last()), (stops.first(), stops.last()));
    for [from, to] in route.stars.array_windows() {
        assert!(length_ly(from, to) <= range_ly && galaxy.star(to.id) == Ok(*to) && from != to);
    }
    route
}

/// The fewest jumps from the first of some stars to each.
fn breadth_first(stars: &[Star], start: usize, range_ly: f64) -> Vec<Option<usize>> {
    let mut jumps = vec![None; stars.len()];
    jumps[start] = Some(0);
    let mut queue = VecDeque::from([start]);
    while let Some(from) = queue.pop_front() {
        for to in 0..stars.len() {
            if jumps[to].is_none() && length_ly(&stars[from], &stars[to]) <= range_ly {
                jumps[to] = jumps[from].map(|count| count + 1);
                queue.push_back(to);
            }
        }
    }
    jumps
}

/// A ring 4,000 ly across, cut at the top, and at the bottom too if asked.
fn ring(is_cut_twice: bool) -> Galaxy {
    let density = |x: u32, y: u32| {
        let radius = DVec2::new(x.into(), y.into()).distance(DVec2::splat(50.0));
        let is_in_cut = (48..53).contains(&x) && (y < 50 || is_cut_twice);
        u32::from((30.0..40.0).contains(&radius) && !is_in_cut) * DensityMap::WHITE / 20
    };
    galaxy_of([100, 100], density, Settings::default())
}

#[test]
fn in_patchy_galaxies_it_agrees_with_breadth_first_search_on_jumps_and_on_what_has_no_route() {
    let (mut dice, mut counts) = (Dice::new(5), [0; 2]);
    for seed in 0..12 {
        let patches: Vec<u32> = (0..64).map(|_| [0, 1, 3, 10][dice.below(4)] * 100_000).collect();
        let settings =
            Settings { seed, stars: Some(2500.0), thickness_ly: Some(40.0), ..Settings::default() };
        let galaxy = galaxy_of([16, 16], |x, y| patches[(x / 2 + 8 * (y / 2)) as usize], settings);
        let stars: Vec<Star> =
            galaxy.sector_ids().flat_map(|id| galaxy.sector(id).unwrap().stars()).collect();
        for range_ly in [24.0, 35.0, 60.0, 130.0] {
            let start = dice.below(stars.len());
            let truth = breadth_first(&stars, start, range_ly);
            for goal in (0..10).map(|_| dice.below(stars.len())) {
                let stops = [stars[start], stars[goal]];
                counts[usize::from(truth[goal].is_some())] += 1;
                if let Some(jumps) = truth[goal] {
                    let route = planned(&galaxy, &stops, range_ly);
                    assert_eq!((route.stars.len() - 1, route.is_fewest), (jumps, true));
                } else {
                    let refusal = galaxy.route(&stops, range_ly);
                    assert!(matches!(refusal, Err(RouteError::NoRoute(_))), "{refusal:?}");
                }
            }
        }
    }
    assert!(counts.iter().all(|&count| count > 80), "{counts:?}");
}

#[test]
fn around_sol_short_routes_have_as_few_jumps_as_breadth_first_search_finds() {
    let stars = MILKY_WAY.nearest_first(Ball { centre_ly: SOL_LY, radius_ly: 100.0 }).unwrap();
    let mut dice = Dice::new(6);
    for range_ly in [10.0, 14.0, 25.0] {
        let truth = breadth_first(&stars, 0, range_ly);
        // With so few jumps, no shorter route can have left the ball.
        let is_safe = |goal: &usize| {
            truth[*goal].is_some_and(|jumps| {
                (jumps as f64 - 1.0) * range_ly + length_ly(&stars[0], &stars[*goal]) < 200.0
            })
        };
        for goal in std::iter::repeat_with(|| dice.below(stars.len())).filter(is_safe).take(40) {
            assert_eq!(
                Some(planned(&MILKY_WAY, &[stars[0], stars[goal]], range_ly).stars.len() - 1),
                truth[goal]
            );
        }
    }
}

#[test]
fn sol_to_the_core_takes_within_three_percent_of_the_bound() {
    let stops = [MILKY_WAY.find_star("Sol").unwrap(), star_in(&MILKY_WAY, CORE.x, CORE.y)];
    let excess = (planned(&MILKY_WAY, &stops, 50.0).stars.len() - 1) as f64
        / (length_ly(&stops[0], &stops[1]) / 50.0);
    println!("{excess:.4}");
    assert!(excess <= 1.03);
}

/// Progress is reported after equal amounts of work, so its reports count the work.
#[test]
fn ten_times_the_length_is_ten_times_the_work() {
    let galaxy = galaxy_of([3000, 20], |_, _| DensityMap::WHITE / 4, Settings::default());
    let [short, long] = [300, 2910].map(|x| {
        let mut reports = 0;
        let count = |_| {
            reports += 1;
            ControlFlow::Continue(())
        };
        galaxy
            .route_with_progress(&[star_in(&galaxy, 10, 10), star_in(&galaxy, x, 10)], 15.0, count)
            .unwrap();
        f64::from(reports)
    });
    assert!(short > 5.0 && long / short < 11.0, "{short} {long}");
}

#[test]
fn it_goes_round_a_void_by_nearly_the_shortest_way() {
    let galaxy = ring(false);
    let route = planned(&galaxy, &[star_in(&galaxy, 45, 15), star_in(&galaxy, 56, 15)], 40.0);
    // Two tangents to the hole, and the arc between them.
    let tangent = (35.4_f64.powi(2) - 900.0).sqrt();
    let shortest_ly = 50.0
        * (2.0 * tangent + 30.0 * (std::f64::consts::TAU - 0.31 - 2.0 * (tangent / 30.0).atan()));
    assert!((0.98..1.08).contains(&(route.length_ly() / shortest_ly)), "{}", route.length_ly());
}

#[test]
fn a_wall_that_is_empty_or_only_thin_is_passed_at_every_range_and_a_maze_is_solved() {
    for wall in [0, DensityMap::WHITE / 100_000] {
        let density =
            |x, y| if (48..53).contains(&x) && y <= 90 { wall } else { DensityMap::WHITE / 2 };
        let galaxy = galaxy_of([100, 100], density, Settings::default());
        let stops = [star_in(&galaxy, 40, 5), star_in(&galaxy, 60, 5)];
        for range_ly in [10.0, 50.0, 100.0, 175.0, 240.0] {
            assert!(planned(&galaxy, &stops, range_ly).length_ly() < 1.15 * 8900.0, "{range_ly}");
        }
        assert!(planned(&galaxy, &stops, 270.0).stars.len() < 8);
    }
    // Corridors joined at alternate ends.
    let is_wall =
        |x: u32, y: u32| x % 12 >= 6 && if (x / 12).is_multiple_of(2) { y < 114 } else { y >= 6 };
    let maze = galaxy_of(
        [120, 120],
        |x, y| u32::from(!is_wall(x, y)) * DensityMap::WHITE / 2,
        Settings::default(),
    );
    for range_ly in [20.0, 100.0, 290.0] {
        planned(&maze, &[star_in(&maze, 2, 2), star_in(&maze, 110, 2)], range_ly);
    }
}

#[test]
fn it_crosses_the_sparse_rim_and_comes_down_from_the_heights() {
    let rim = [star_in(&MILKY_WAY, RIM.x, RIM.y), star_in(&MILKY_WAY, 1360, 2400)];
    planned(&MILKY_WAY, &rim, 90.0);
    let high = |x| {
        let stars = MILKY_WAY.sector(SectorId { x, y: 1800 }).unwrap().stars();
        stars
            .filter(|star| star.position_ly.y > 1500.0)
            .min_by(|a, b| a.position_ly.y.total_cmp(&b.position_ly.y))
            .unwrap()
    };
    planned(&MILKY_WAY, &[high(1300), high(1400)], 20.0);
}

#[test]
fn empty_sectors_prove_that_there_is_no_route_and_the_gap_is_at_their_edge() {
    let galaxy = ring(true);
    let stops = [star_in(&galaxy, 15, 50), star_in(&galaxy, 85, 50)];
    let Err(RouteError::NoRoute(gap)) = galaxy.route(&stops, 40.0) else { panic!("it is cut") };
    let width_ly = length_ly(&gap.edge, &gap.beyond.unwrap());
    assert!(gap.edge.id.sector.x == 47 && (250.0..270.0).contains(&width_ly), "{gap}");
    planned(&galaxy, &stops, width_ly);
}

#[test]
fn a_gap_that_it_cannot_prove_is_only_not_found() {
    let galaxy =
        galaxy_of([41, 20], |x, _| u32::from(x != 20) * DensityMap::WHITE, Settings::default());
    let stops = [star_in(&galaxy, 5, 10), star_in(&galaxy, 35, 10)];
    let Err(RouteError::NotFound(gap)) = galaxy.route(&stops, 50.0) else {
        panic!("the strip is 50 ly wide")
    };
    assert_eq!(gap.edge.id.sector.x, 19);
}

#[test]
fn waypoints_are_visited_in_order_and_planning_can_be_cancelled() {
    let stops =
        ["Sol", "Vega", "Vega", "Sirius", "Sol"].map(|name| MILKY_WAY.find_star(name).unwrap());
    let stars = planned(&MILKY_WAY, &stops, 11.0).stars;
    assert!(
        stars.iter().position(|star| *star == stops[1])
            < stars.iter().rposition(|star| *star == stops[3])
    );
    assert_eq!(planned(&MILKY_WAY, &[stops[0]; 2], 1.0).stars, [stops[0]]);

    let far = [stops[0], star_in(&MILKY_WAY, CORE.x, CORE.y)];
    let mut shares = Vec::new();
    let stop_halfway = |share| {
        shares.push(share);
        if share < 0.5 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    assert_eq!(MILKY_WAY.route_with_progress(&far, 20.0, stop_halfway), Err(RouteError::Cancelled));
    assert!(shares.len() > 3 && shares.is_sorted());
}

#[test]
fn each_of_many_waypoints_costs_far_less_than_one_failed_proof() {
    let near = tauceti::galaxy::Ball { centre_ly: tauceti::galaxy::SOL_LY, radius_ly: 500.0 };
    let stops: Vec<_> = MILKY_WAY.stars_in(near, 0..11).collect();
    let mut dice = Dice::new(8);
    let stops: Vec<_> = (0..101).map(|_| stops[dice.below(stops.len())]).collect();
    // Progress is reported once for a fixed amount of work.
    let work = |stops: &[_]| {
        let mut reports = 0;
        let route = MILKY_WAY.route_with_progress(stops, 20.0, |_| {
            reports += 1;
            std::ops::ControlFlow::Continue(())
        });
        assert!(route.unwrap().legs_ly().all(|leg_ly| leg_ly <= 20.0));
        reports
    };
    let (half, whole) = (work(&stops[..51]), work(&stops));
    assert!(whole - half < half / 3, "{half} {whole}");
}
