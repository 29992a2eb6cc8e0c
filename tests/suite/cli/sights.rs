use std::collections::HashSet;

use serde_json::Value;
use tauceti::logbook::PlaceLink;
use tauceti::system::System;

use crate::support::MILKY_WAY;
use crate::support::program::{Program, split};

fn link(sight: &Value) -> PlaceLink {
    sight["place"].as_str().unwrap().parse().unwrap()
}

fn captioned<'a>(sights: &'a [Value], start: &str) -> &'a Value {
    sights.iter().find(|sight| sight["caption"].as_str().unwrap().starts_with(start)).expect(start)
}

#[test]
fn every_sight_is_of_something_that_is_there() {
    let sights = Program::new().json_lines(&["sights"]);
    assert_eq!(
        sights.iter().map(|sight| sight["name"].as_str()).collect::<HashSet<_>>().len(),
        sights.len()
    );
    assert!(sights.len() >= 30);
    for PlaceLink { view, fingerprint, .. } in sights.iter().map(link) {
        assert_eq!(fingerprint, tauceti::system::fingerprint(&MILKY_WAY));
        assert!(
            view.nebula.iter().all(|name| MILKY_WAY.deep_sky_named(name).is_some()),
            "{view:?}"
        );
        let system = view.star.map(|id| System::of(&MILKY_WAY, &MILKY_WAY.star(id).unwrap()));
        assert!(
            view.body.is_none() || view.body_in(&MILKY_WAY, &system.unwrap()).is_some(),
            "{view:?}"
        );
    }
}

#[test]
fn the_nearest_wonders_are_those_that_a_search_finds() {
    let program = Program::new();
    let sights = program.json_lines(&split("sights --near 1200,1500"));
    for (caption, terms) in
        [("A black hole", "--class X"), ("An Earth-like world", "--world Earth-like")]
    {
        let nearest = program.json(&split(&format!("find --near 1200,1500 --limit 1 {terms}")));
        assert_eq!(link(captioned(&sights, caption)).view.star.unwrap().to_string(), nearest["id"]);
    }
}

#[test]
fn at_a_double_sunset_both_suns_are_low_and_going_down() {
    let program = Program::new();
    let sights = program.json_lines(&split("sights --near Sol"));
    let view = link(captioned(&sights, "A double sunset")).view;
    let system = System::of(&MILKY_WAY, &MILKY_WAY.star(view.star.unwrap()).unwrap());
    let (planet, ground) = (&view.body.unwrap(), view.ground.unwrap());
    let index = system.bodies.iter().position(|body| body.name == *planet).unwrap();
    let up = tauceti::system::Site::new(ground.site_deg[0], ground.site_deg[1]).unwrap().up();
    let altitude_deg = |sun: usize, days: f64| {
        let date = tauceti::system::Date::from_days_since_j2000(view.day.unwrap() + days);
        let to_sun = (system.position_km(sun, date) - system.position_km(index, date)).normalize();
        to_sun.dot(system.bodies[index].orientation(date) * up).asin().to_degrees()
    };
    for sun in
        (0..system.bodies.len()).filter(|&body| system.bodies[body].abs_mag.is_some()).take(2)
    {
        assert!(
            (1.0..10.0).contains(&altitude_deg(sun, 0.0))
                && altitude_deg(sun, 0.001) < altitude_deg(sun, 0.0)
        );
    }
}

#[test]
fn a_small_galaxy_has_sights_of_its_own_which_open() {
    let program = Program::new();
    let sketch = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/generator-1/sketch.png");
    let galaxy = ["--galaxy", sketch, "--invert", "--width-ly", "200", "--stars", "300"];
    let sights = program.json_lines(&[&["sights"], &galaxy[..]].concat());
    let place = captioned(&sights, "A ringed giant")["place"].as_str().unwrap();
    program.text(&[&["view", "copy", "--at", place], &galaxy[..]].concat());
    assert_eq!(sights[0]["name"], "The whole galaxy");
}

#[test]
fn a_black_hole_that_is_a_companion_has_a_view() {
    let place = Program::new().text(&split("view copy --at Cygnus_X-1 --body B"));
    assert_eq!(place.parse::<PlaceLink>().unwrap().view.body.unwrap(), "Cygnus X-1 B");
}
