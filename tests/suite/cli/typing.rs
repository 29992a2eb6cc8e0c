use crate::support::assert_within;
use crate::support::program::{Program, split};

#[test]
fn values_as_people_type_them_give_what_the_clean_ones_do() {
    let program = Program::new();
    let spellings = [
        (
            "near Sol --radius 10",
            "near Sol --radius 10 ly|near --radius=10 light years Sol|near Sol --radius 10_Light-Years",
        ),
        ("near Sol --radius 3pc", "near Sol --radius 3 parsecs|near Sol --radius 0.003kpc"),
        (
            "sector 1360 1882 --limit 1000",
            "sector 1360;1882 --limit 1,000|sector 1360, 1882 --limit 1e3",
        ),
        ("star 1360,1882,8000", "star 1360;1882;8000|star 1360 1882 8000|star 1360, 1882, 8000"),
        (
            "route 1360,1882 1361,1882 --jump 20",
            "route 1360 1882 1361 1882 --jump 20 ly|route 1360, 1882 1361;1882 --jump 20|route Sol 1361 1882 --jump 20",
        ),
        (
            "distance Sol Vega --speed 300km/s",
            "distance Sol Vega --speed 300000 m/s|distance --speed 300 km/s Sol Vega",
        ),
        ("distance Sol Vega --accel 9.8m/s2", "distance Sol Vega --accel 9.8 m/s²"),
        (
            "view copy --body Mars --date 2030 --heading 90",
            "view copy --body Mars --date 2030 --heading 90 deg",
        ),
        ("distance 1360,1882 61_Cygni", "distance 1360 1882 61 Cygni"),
        ("distance HIP_8102 1361,1882", "distance HIP 8102 1361 1882"),
        ("distance 1360,1882,1 1360,1882,2", "distance 1360 1882 1 1360 1882 2"),
        (
            "system Sol --date 1969-07-20T20:17",
            "system --date 1969-7-20 20:17 Sol|system Sol --date 1969-7-20 20:17 UTC",
        ),
        (
            "info --width-ly 3000 --seed 1000",
            "info --width-ly 3,000 ly --seed 1,000|info --width-ly 3kly --seed 1000",
        ),
    ];
    for (clean, others) in spellings {
        let expected = program.json_lines(&split(clean));
        others
            .split('|')
            .for_each(|line| assert!(program.json_lines(&split(line)) == expected, "{line}"));
    }
    program.text(&split("system Sol --date today"));
    let place = program.text(&split("view copy --distance 1kpc"));
    let distance = place.split('/').find_map(|field| field.strip_prefix("distance=")).unwrap();
    assert_within(distance.parse().unwrap(), 3261.56, 1e-5);
}

#[test]
fn what_could_be_read_in_two_ways_is_refused() {
    let program = Program::new();
    program.refuses(&split("route Sol Vega --jump 50 --via 1360 1882 1361 1882 1360 1881"), "X,Y");
    for line in [
        "sector 1360 1882 --limit 1,5",
        "sector 1360 1882 --limit 2.5",
        "near Sol --radius 10furlongs",
        "view copy --body Mars --sun -0,500",
    ] {
        assert_eq!(
            program.command(&split(line)).output().unwrap().status.code(),
            Some(2),
            "{line}"
        );
    }
}
