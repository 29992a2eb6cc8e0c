//! The worked examples are from Vallado's Fundamentals of Astrodynamics.

use glam::DVec3;
use tauceti::flight::{Ending, MOST_WARP, State};
use tauceti::system::Date;

use super::{at, index, run, throw};
use crate::support::{Dice, assert_within};
use crate::system::system_of;

const MU: f64 = 398_600.441_8;
const EARTH_KM: f64 = 6378.1366;

fn state(position_km: [f64; 3], velocity_km_s: [f64; 3]) -> State {
    State { position_km: position_km.into(), velocity_km_s: velocity_km_s.into() }
}

#[test]
fn forty_minutes_of_falling_is_example_2_4() {
    let end =
        state([1131.340, -2282.343, 6672.423], [-5.64305, 4.30333, 2.42879]).after(MU, 2400.0);
    let error =
        end - state([-4219.7527, 4363.0292, -3958.7666], [3.689_866, -1.916_735, -6.112_511]);
    assert!(error.position_km.length() < 1e-4 && error.velocity_km_s.length() < 1e-6, "{error:?}");
}

#[test]
fn the_state_of_example_2_6_gives_its_shape_back() {
    let conic = state([6525.344, 6861.535, 6449.125], [4.902_276, 5.533_124, -1.975_709]).conic(MU);
    assert_within(conic.eccentricity.length(), 0.83285, 2e-5);
    assert_within(conic.periapsis_km, 11_067.79 / 1.83285, 2e-5);
    assert_within(conic.apoapsis_km, 11_067.79 / (1.0 - 0.83285), 1e-4);
}

#[test]
fn a_hohmann_transfer_found_by_trial_is_example_6_1() {
    let [low_km, high_km] = [191.344_11, 35_781.348_57].map(|km| EARTH_KM + km);
    let leaving = |burn: f64| state([low_km, 0.0, 0.0], [0.0, (MU / low_km).sqrt() + burn, 0.0]);
    let (mut short, mut long) = (0.0, 3.0);
    for _ in 0..50 {
        let burn = f64::midpoint(short, long);
        *(if leaving(burn).conic(MU).apoapsis_km < high_km { &mut short } else { &mut long }) =
            burn;
    }
    let seconds = leaving(short).conic(MU).period_s / 2.0;
    let arrival = leaving(short).after(MU, seconds);
    assert_within(arrival.position_km.length(), high_km, 1e-9);
    assert_within(seconds / 3600.0, 5.256_713, 1e-6);
    assert_within(short + (MU / high_km).sqrt() - arrival.velocity_km_s.length(), 3.935_224, 1e-6);
}

#[test]
fn ellipses_parabolas_and_hyperbolas_agree_with_small_steps() {
    let mut dice = Dice::new(6);
    for escape_share in [0.0, 0.5, 0.8, 0.999_999, 1.0, 1.000_001, 3.0, 500.0] {
        let way = DVec3::new(dice.unit() - 0.2, dice.unit() + 0.5, dice.unit()).normalize();
        let start = State {
            position_km: DVec3::X * 3e4,
            velocity_km_s: way * escape_share * (2.0 * MU / 3e4).sqrt(),
        };
        let (mut position, mut velocity) = (start.position_km, start.velocity_km_s);
        for _ in 0..100_000 {
            position += velocity * 0.025;
            velocity -= position * (0.05 * MU / position.length().powi(3));
            position += velocity * 0.025;
        }
        let end = start.after(MU, 5000.0);
        assert!(end.position_km.distance(position) < 1e-7 * position.length(), "{escape_share}");
        assert!(end.velocity_km_s.distance(velocity) < 1e-7 * velocity.length(), "{escape_share}");
    }
}

#[test]
fn every_bodys_velocity_and_spin_are_the_rates_of_its_place_and_its_turn() {
    let [before, now, after] =
        [-1.0, 0.0, 1.0].map(|seconds| Date::J2000.plus_seconds(1e6 + seconds));
    for body in system_of("Sol")
        .bodies
        .iter()
        .chain(&system_of("Tau Ceti").bodies)
        .filter(|body| body.parent.is_some())
    {
        let velocity = (body.offset_km(after) - body.offset_km(before)) / 2.0;
        assert!(
            body.velocity_km_s(now).distance(velocity) < 2e-4 * velocity.length(),
            "{}",
            body.name
        );
        let spin = (body.orientation(after) * body.orientation(before).inverse()).xyz();
        assert!(body.spin_per_s(now).distance(spin) < 1e-5 * spin.length(), "{}", body.name);
    }
}

#[test]
fn a_coasting_orbit_is_where_it_began_after_a_thousand_turns_at_full_warp() {
    let mut flight = at("Earth");
    throw(&mut flight, DVec3::X * 7000.0, DVec3::new(0.0, 5.0, 7.5));
    flight.assist(true);
    let start = flight.pose().state;
    let mu = flight.space().well(flight.pose().body).mu;
    let axis_km = 1.0 / (2.0 / 7000.0 - start.velocity_km_s.length_squared() / mu);
    assert_eq!(
        run(&mut flight, MOST_WARP, 1000.0 * std::f64::consts::TAU * (axis_km.powi(3) / mu).sqrt()),
        None
    );
    assert!(flight.pose().state.position_km.distance(start.position_km) < 0.001);
}

#[test]
fn the_ships_height_is_always_between_its_closest_and_its_farthest() {
    // Over the poles, where the ground is 21 km lower than at the equator.
    let mut flight = at("Earth");
    let earth = index(&flight, "Earth");
    let orientation = flight.space().orientation(earth, flight.ship().time_s);
    let speed = (flight.space().well(earth).mu / 6778.0).sqrt();
    throw(&mut flight, orientation * DVec3::X * 6778.0, orientation * DVec3::Z * speed);
    for _ in 0..12 {
        let ([closest, farthest], pose) =
            (flight.apsis_heights_km(&flight.forecast().unwrap()), flight.pose());
        let now = flight.space().clearance_km(earth, pose.state.position_km, pose.time_s);
        assert!(390.0 < closest && closest <= now && now <= farthest && farthest < 425.0);
        flight.advance(460.0);
    }
}

#[test]
fn the_forecast_foretells_the_moon_taking_over_and_the_ship_does_not_jolt_there() {
    let mut flight = at("Earth");
    let (earth, moon, time_s) =
        (index(&flight, "Earth"), index(&flight, "Moon"), flight.ship().time_s);
    let ahead = flight.space().state_of(moon, earth, time_s + 1e5).position_km.normalize();
    throw(&mut flight, ahead * 7000.0, ahead * 11.2);
    let Some((ending, seconds)) = flight.forecast().unwrap().ending else {
        panic!("it never ends")
    };
    assert_eq!(ending, Ending::Handover(moon));

    let mut last = flight.pose();
    while flight.pose().body == earth {
        last = flight.pose();
        flight.advance(10.0);
    }
    assert_within(flight.ship().time_s - time_s, seconds, 0.04);
    let jolt = flight.relative_to(&flight.pose(), earth)
        - last.state.after(flight.space().well(earth).mu, 10.0);
    assert!(jolt.position_km.length() < 0.001 && jolt.velocity_km_s.length() < 1e-4, "{jolt:?}");
    // The textbook radius of the Moon's sphere of influence.
    assert_within(flight.pose().state.position_km.length(), 66_100.0, 0.01);
}
