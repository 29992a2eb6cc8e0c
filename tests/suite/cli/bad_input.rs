use image::{GrayImage, Luma};

use crate::support::SPIRAL_PICTURE;
use crate::support::program::{Program, assert_refusal};

#[test]
fn a_file_that_is_no_galaxy_gets_one_line_with_the_cause() {
    let program = Program::new();
    let jpeg = std::fs::read(SPIRAL_PICTURE).unwrap();
    program.write("cut.jpg", &jpeg[..jpeg.len() / 2]);
    program.write("page.png", "<!doctype html>");
    program.write("empty.png", "");
    GrayImage::new(9, 9).save(program.path("black.png")).unwrap();
    GrayImage::from_pixel(16_385, 1, Luma([9])).save(program.path("wide.png")).unwrap();
    let causes = [
        ("missing.png", "missing.png"),
        ("cut.jpg", "cut off"),
        ("page.png", "not a PNG"),
        ("empty.png", "not a PNG"),
        ("black.png", "all black"),
        ("wide.png", "16384"),
        (".", "folder"),
        ("two\nlines.png", "lines.png"),
    ];
    for (file, cause) in causes {
        program.refuses(&["info", "--galaxy", file], cause);
    }
}

#[test]
fn a_value_out_of_range_gets_one_line_with_the_cause() {
    let program = Program::new();
    let causes = [
        ("sector 2720 0", "off the grid"),
        ("sector nan 5", "whole numbers"),
        ("info --width-ly 819200 --stars 1e14", "a sector can name"),
        ("sector -1 5", "off the grid"),
        ("star 1360,1882,999999", "no star 1360,1882,999999"),
        ("star 1360,1882", "is a sector"),
        ("star Karlose Nowhere", "no star is named"),
        ("near 1360,1882,0 --radius NaN", "radius"),
        ("near 1360,1882,0 --radius 0", "radius"),
        ("near 1360,1882,0 --radius 50000", "smaller radius"),
        ("info --width-ly 0", "width"),
        ("info --width-ly 1e9", "width"),
        ("info --thickness-ly nan", "thickness"),
        ("info --stars -5", "number of stars"),
        ("info --stars 1e13", "a sector can name"),
        ("render -o a.png --size 0x600", "0x600"),
        ("render -o a.png --size 99999x99999", "60000"),
        ("bench hitch --size 9000x600", "8192"),
        ("bench hitch --detail 6", "detail"),
        ("render -o a.png --distance nan", "distance"),
        ("render -o a.png --pitch 91", "pitch"),
        ("render -o a.png --at 9999,1", "off the grid"),
        ("render -o a.jpg", ".png"),
        ("arcade pong --frames 1,000 --screenshot a.gif", ".png"),
        ("arcade pong --frames 1 --wav a.mp3", ".wav"),
        ("render -o nowhere/a.png --size 8x8", "no folder"),
        ("map", "tauceti render"),
    ];
    for (line, cause) in causes {
        program.refuses(&line.split(' ').collect::<Vec<_>>(), cause);
    }
    assert!(!program.path("a.png").exists());
}

#[test]
fn wrong_usage_exits_with_2() {
    for line in ["sector", "frobnicate", "near 1,1,1", "info --stars many", "info --width-ly 1,5"] {
        let output = Program::new().command(&line.split(' ').collect::<Vec<_>>()).output().unwrap();
        assert_eq!(output.status.code(), Some(2), "{line}");
    }
}

#[test]
fn with_no_driver_only_drawing_fails_and_it_says_what_to_install() {
    let program = Program::new();
    let run = |arguments| program.command(arguments).env("WGPU_BACKEND", "noop").output().unwrap();
    assert_refusal(&run(&["render", "-o", "a.png"]), "driver");
    assert!(run(&["sector", "1360", "1882"]).status.success());
}
