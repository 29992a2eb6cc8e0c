//! Mesa's software OpenGL stands in for other drivers, by the variables that change what it reports.

use std::process::Output;

use image::RgbImage;
use image::imageops::crop_imm;

use crate::support::faulty_drivers::{FaultyVulkan, broken_egl};
use crate::support::program::{Program, assert_refusal};
use crate::support::snapshot::changed_pixels;

type Variables<'a> = &'a [(&'a str, &'a str)];

const VULKAN: Variables = &[("WGPU_BACKEND", "vulkan")];
const GL: Variables = &[("WGPU_BACKEND", "gl")];
const A_GL_CARD: Variables = &[("force_gl_renderer", "Card")];
/// As NVIDIA's is, where wgpu would bind every texture and buffer to the same slot.
const GL_3_3: Variables =
    &[("MESA_GL_VERSION_OVERRIDE", "3.3"), ("MESA_GLSL_VERSION_OVERRIDE", "330")];
const NO_COMPUTE: Variables =
    &[("MESA_EXTENSION_OVERRIDE", "-GL_ARB_compute_shader -GL_ARB_shader_storage_buffer_object")];

const GROUND: &str = "--view cockpit --body Earth --site 45.5,7.7 --height 3";
const FAR_STARS: &str = "--distance 20000";

fn run(program: &Program, view: &str, driver: &[Variables]) -> Output {
    let line =
        format!("render -o a.png --size 480x300 --panels none --date 2000-01-01T12:00 {view}");
    let mut command = program.command(&line.split(' ').collect::<Vec<_>>());
    command.env_remove("WGPU_BACKEND").envs(driver.concat()).output().unwrap()
}

fn draw(view: &str, driver: &[Variables]) -> RgbImage {
    let program = Program::new();
    let output = run(&program, view, driver);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    image::open(program.path("a.png")).unwrap().into_rgb8()
}

#[test]
fn gl_draws_what_vulkan_does() {
    for view in [GROUND, "--view cockpit --body Earth", FAR_STARS] {
        let changed = changed_pixels(&draw(view, &[GL]), &draw(view, &[VULKAN]));
        assert!(changed < 700, "{view}: {changed}");
    }
}

#[test]
fn gl_with_no_compute_shaders_draws_the_map_a_globe_the_ground_and_the_terminal() {
    let cloudless = &GROUND.replace("Earth", "Mars");
    for view in ["--distance 40", FAR_STARS, "--body Saturn", cloudless, "--view terminal"] {
        let glow_alone = draw(&format!("{view} --star-budget 0"), &[GL]);
        let changed = changed_pixels(&draw(view, &[GL, GL_3_3, NO_COMPUTE]), &glow_alone);
        assert_eq!(changed, 0, "{view}");
    }
    // It lacks only the clouds nearby, which are above the ground in this view.
    let low = &GROUND.replace("--height 3", "--height 0.3");
    let below_clouds = |driver| crop_imm(&draw(low, driver), 0, 200, 480, 100).to_image();
    assert_eq!(changed_pixels(&below_clouds(&[GL, GL_3_3, NO_COMPUTE]), &below_clouds(&[GL])), 0);
}

#[test]
fn a_card_goes_before_the_software_driver_unless_it_will_not_start() {
    let software = draw(FAR_STARS, &[VULKAN]);
    let old_card = draw(FAR_STARS, &[GL, GL_3_3, NO_COMPUTE]);
    assert!(old_card != software);
    assert!(draw(FAR_STARS, &[A_GL_CARD, GL_3_3, NO_COMPUTE]) == old_card);

    assert!(draw(FAR_STARS, &[A_GL_CARD, GL_3_3]) == software);
    assert_refusal(&run(&Program::new(), FAR_STARS, &[GL, GL_3_3]), "would not start");
}

/// Tall enough for two strips.
const POSTER: [&str; 8] =
    ["render", "-o", "a.png", "--size", "600x1200", "--panels", "all", "--star-budget=100000"];

#[test]
fn a_picture_is_the_same_whenever_the_device_is_lost_on_the_way() {
    let program = Program::new();
    program.text(&POSTER);
    let expected = std::fs::read(program.path("a.png")).unwrap();
    let driver = FaultyVulkan::build(&program);
    // Each strip is drawn and then read back.
    for submissions in 0..4 {
        std::fs::remove_file(program.path("a.png")).unwrap();
        driver.lose_device_after(submissions);
        let output = driver.command(&POSTER).output().unwrap();
        assert_eq!(String::from_utf8_lossy(&output.stderr), "", "{submissions}");
        assert!(driver.has_lost_device(), "{submissions}");
        assert!(std::fs::read(program.path("a.png")).unwrap() == expected, "{submissions}");
    }
}

#[test]
fn a_device_that_is_always_lost_is_reported_and_the_old_picture_stays() {
    let program = Program::new();
    program.write("a.png", "the old picture");
    let driver = FaultyVulkan::build(&program);
    driver.lose_every_device();
    assert_refusal(&driver.command(&POSTER).output().unwrap(), "the GPU was lost");
    assert_eq!(std::fs::read(program.path("a.png")).unwrap(), b"the old picture");
}

#[test]
fn an_egl_that_cannot_open_its_display_is_passed_over() {
    let program = Program::new();
    let folder = broken_egl(&program);
    let output = run(&program, FAR_STARS, &[&[("LD_LIBRARY_PATH", folder.to_str().unwrap())]]);
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    assert!(image::open(program.path("a.png")).unwrap().into_rgb8() == draw(FAR_STARS, &[VULKAN]));
}
