use crate::support::program::Program;

#[test]
fn a_system_lists_bodies_whose_parents_are_listed_and_that_move_with_the_date() {
    let program = Program::new();
    let systems = program.json_lines(&[
        "system",
        "Sol",
        "tau",
        "ceti",
        "1360,1882,8000",
        "--date",
        "2000-01-01T12:00Z",
    ]);
    assert_eq!(
        systems
            .iter()
            .map(|system| system["star"]["catalogue"].as_bool().unwrap())
            .collect::<Vec<_>>(),
        [true, true, false]
    );
    for bodies in systems.iter().map(|system| system["bodies"].as_array().unwrap()) {
        assert!(bodies[0]["parent"].is_null() && bodies[0]["kind"] == "star");
        assert!(
            bodies[1..]
                .iter()
                .all(|body| bodies.iter().any(|parent| parent["name"] == body["parent"]))
        );
    }
    let earth = &systems[0]["bodies"][3];
    assert!(
        earth["name"] == "Earth" && earth["landable"] == true && earth["habitable_zone"] == true
    );
    // At J2000 the Sun's longitude was 280.4 degrees.
    let longitude =
        earth["position_km"][1].as_f64().unwrap().atan2(earth["position_km"][0].as_f64().unwrap());
    assert!((longitude.to_degrees() - 100.4).abs() < 0.1);
    assert_eq!(program.json(&["system", "Sol", "--date", "2000-01-01 07:00-05:00"]), systems[0]);
    assert_ne!(program.json(&["system", "Sol", "--date", "-0500-03-01"]), systems[0]);
    let sirius = program.json(&["system", "Sirius"]);
    assert_eq!(sirius["bodies"].as_array().unwrap().last().unwrap()["type"], "white dwarf");
}

#[test]
fn names_typed_without_quotes_are_put_together_again() {
    let stars = Program::new().json_lines(&[
        "star", "Sirius", "Vega", "HIP", "8102", "61", "Cyg", "Van", "Maanen's", "Star",
    ]);
    assert_eq!(
        stars.iter().map(|star| star["name"].as_str().unwrap()).collect::<Vec<_>>(),
        ["Sirius", "Vega", "Tau Ceti", "61 Cygni", "Van Maanen's Star"]
    );
}

#[test]
fn a_bad_date_or_body_gets_one_line_with_the_cause() {
    let causes = [
        ("system Sol --date 31/12/2026", "ISO 8601"),
        ("system Sol --date 2026-02-30", "calendar"),
        ("system Sol --date 3001-01-01", "out of range"),
        (
            "render -o a.png --view system --body Vulcan",
            "Mercury, Venus, Earth, Earth Station, Moon",
        ),
        ("render -o a.png --view map --body Earth", "--view system"),
    ];
    for (line, cause) in causes {
        Program::new().refuses(&line.split(' ').collect::<Vec<_>>(), cause);
    }
}
