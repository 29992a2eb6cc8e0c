use glam::DVec3;
use tauceti::flight::{Event, Flight, Goal, JUMP_RANGE_LY, MOST_WARP, Refusal, Status, TANK_KM_S};
use tauceti::galaxy::{Ball, Star};
use tauceti::system::units::{AU_KM, DAY_S};
use tauceti::system::{BodyKind, System};

use super::{SOME_DATE, at, index, next_event, run};
use crate::support::{CORE, MILKY_WAY, assert_within, random_stars};

fn star(name: &str) -> Star {
    MILKY_WAY.find_star(name).unwrap()
}

#[test]
fn a_jump_costs_fuel_and_days_and_arrives_a_few_au_out_in_a_lasting_orbit() {
    let mut flight = at("Earth");
    let start_s = flight.ship().time_s;
    flight.jump(&MILKY_WAY, &star("Tau Ceti")).unwrap();
    assert_eq!(flight.ship().visited, [star("Sol").id, star("Tau Ceti").id]);
    assert_within(TANK_KM_S - flight.pose().fuel_km_s, 11.9 * 200.0, 0.01);
    assert_within(flight.ship().time_s - start_s, 11.9 * 0.35 * DAY_S, 0.01);
    assert_eq!(run(&mut flight, MOST_WARP, 3000.0 * DAY_S), None);
    assert_within(flight.pose().state.position_km.length(), 3.0 * AU_KM, 1e-6);
}

#[test]
fn a_tank_makes_six_long_jumps_and_the_rest_are_refused_with_their_reasons() {
    let mut flight = at("Moon");
    let ends = [star("Sol"), star("Delta Pavonis")];
    assert!(matches!(flight.jump(&MILKY_WAY, &star("Vega")), Err(Refusal::OutOfRange(25.0..25.1))));
    assert!(matches!(flight.jump(&MILKY_WAY, &ends[0]), Err(Refusal::AlreadyThere(_))));
    let mut landed = flight.clone();
    landed.set_down(index(&flight, "Moon"), DVec3::X, 0.0, 0.0).unwrap();
    assert_eq!(landed.jump(&MILKY_WAY, &ends[1]), Err(Refusal::TooClose("Moon".to_owned())));

    assert!((19.0..JUMP_RANGE_LY).contains(&ends[0].distance_ly(&ends[1])));
    for jump in 1..=6 {
        flight.jump(&MILKY_WAY, &ends[jump % 2]).unwrap();
    }
    assert!(matches!(flight.jump(&MILKY_WAY, &ends[1]), Err(Refusal::TooLittleFuelToJump { .. })));
}

#[test]
fn what_a_jump_leaves_in_the_tank_is_enough_to_refuel_at_any_star_that_shines() {
    let mut stars = random_stars(&MILKY_WAY, 100, 3);
    stars.extend(MILKY_WAY.sector(CORE).unwrap().brightest(20));
    for star in stars.iter().filter(|star| star.abs_mag().is_some()) {
        let Some(from) = MILKY_WAY
            .nearest_first(Ball { centre_ly: star.position_ly, radius_ly: 10.0 })
            .unwrap()
            .get(1)
            .copied()
        else {
            continue;
        };
        let mut flight = Flight::maiden(&MILKY_WAY, &from, SOME_DATE);
        flight.jump(&MILKY_WAY, star).unwrap();
        flight.set_fuel(3000.0);
        assert_eq!(flight.range_ly(), 0.0);
        flight.engage(Goal::Orbit, 0).unwrap_or_else(|refusal| panic!("{}: {refusal}", star.id));
        assert_eq!(next_event(&mut flight), Event::InOrbit(0));
        run(&mut flight, MOST_WARP, 3600.0);
        assert_eq!(flight.pose().fuel_km_s, TANK_KM_S, "{}", star.id);
    }
}

#[test]
fn sol_tau_ceti_and_a_share_of_other_systems_have_stations_that_fill_the_tank() {
    let station =
        |system: &System| system.bodies.iter().position(|body| body.kind() == BodyKind::Station);
    let others = random_stars(&MILKY_WAY, 3000, 4);
    let count = others.iter().filter_map(|star| station(&System::of(&MILKY_WAY, star))).count();
    assert!((450..900).contains(&count), "{count}");

    for name in ["Sol", "Tau Ceti"] {
        let mut flight = Flight::maiden(&MILKY_WAY, &star(name), SOME_DATE);
        assert!(flight.space().body(flight.pose().body).is_landable());
        flight.set_fuel(500.0);
        let (goal, source) = flight.fuel_sources()[0];
        flight.engage(goal, source).unwrap();
        next_event(&mut flight);
        assert_eq!((flight.status(), flight.pose().fuel_km_s), (Status::Docked(source), TANK_KM_S));
    }
}
