//! The galaxy's glow and its far stars, as the renderer draws them.

use std::f64::consts::PI;
use std::sync::Arc;

use glam::{DVec3, UVec2, Vec2};
use image::{RgbImage, RgbaImage};
use tauceti::app::gpu::DesktopRenderer;
use tauceti::cli::StoredStars;
use tauceti::galaxy::{Ball, SOL_SECTOR, SectorId, TIERS};
use tauceti::render::{
    DrawList, Globe, GlobeMaps, MipChain, Planet, Projection, SkyDetail, StarBudget, SurfaceMaps,
    Typesetter,
};
use tauceti::state::{Camera, MapAction};
use tauceti::ui::{PanelSet, Screen};

use crate::support::{CORE, WORLD, state_at};

const SIZE_PX: UVec2 = UVec2::new(320, 200);

/// The sky alone, with no symbol, line or body before it.
pub fn sky_from(sector: SectorId, change: impl FnOnce(&mut Camera)) -> DrawList {
    let mut state = state_at(sector);
    let mut camera = state.map.camera();
    change(&mut camera);
    state.map.set_camera(camera);
    let full = pollster::block_on(Screen::new(state, PanelSet::None).still(SIZE_PX, 1.0));
    let mut list = DrawList::new(full.projection);
    (list.sky, list.exposure) = (full.sky, full.exposure);
    list
}

pub fn set_budget(list: &mut DrawList, most_stars: u64) {
    let details = &mut list.sky.as_mut().unwrap().details;
    let budget = StarBudget { most_stars, least_whites: 0.0 };
    *details = vec![SkyDetail { budget, ..*details.last().unwrap() }];
}

/// With how many far stars were in view.
pub fn draw(renderer: &mut DesktopRenderer, list: &mut DrawList) -> (RgbImage, u64) {
    let picture = renderer.capture(list, &mut Typesetter::default()).unwrap();
    (picture, renderer.count_stars().unwrap())
}

pub fn renderer() -> DesktopRenderer {
    DesktopRenderer::without_window().unwrap()
}

pub fn mean(picture: &RgbImage) -> f64 {
    picture.iter().map(|&level| f64::from(level)).sum::<f64>() / picture.len() as f64
}

fn differing_pixels(one: &RgbImage, other: &RgbImage, levels: u8) -> usize {
    let differ = |(a, b): &(&image::Rgb<u8>, &image::Rgb<u8>)| {
        (0..3).any(|at| a[at].abs_diff(b[at]) > levels)
    };
    one.pixels().zip(other.pixels()).filter(differ).count()
}

#[test]
fn the_shader_makes_the_stars_that_the_cpu_does() {
    let mut renderer = renderer();
    // Beside Sol some stars are listed, in the core a sector has millions, and at the rim it has a few.
    let rim = SectorId { x: 420, y: 1500 };
    for (sector, distance_ly) in [(SOL_SECTOR, 900.0), (CORE, 700.0), (rim, 5000.0)] {
        let mut list = sky_from(sector, |camera| camera.distance_ly = distance_ly);
        set_budget(&mut list, 150_000);
        let (made, made_count) = draw(&mut renderer, &mut list);
        list.sky.as_mut().unwrap().stars.as_mut().unwrap().source =
            StoredStars::of(&WORLD.far_field());
        let (stored, _) = draw(&mut renderer, &mut list);
        set_budget(&mut list, 0);
        let (glow, _) = draw(&mut renderer, &mut list);

        let (starry, wrong) =
            (differing_pixels(&stored, &glow, 12), differing_pixels(&stored, &made, 12));
        assert!(starry > 1500 && wrong * 100 < starry, "{sector}: {wrong} of {starry}");
        assert!((5000..=150_000).contains(&made_count), "{sector}: {made_count}");
    }
}

#[test]
fn with_no_limit_every_star_in_view_is_drawn() {
    // Straight down on the rim through a narrow field, so that the CPU can count them.
    let sector = SectorId { x: 700, y: 1500 };
    for distance_ly in [6000.0, 400_000.0] {
        let mut list =
            sky_from(sector, |camera| (camera.distance_ly, camera.pitch) = (distance_ly, 1.5));
        list.projection.half_extent *= 2000.0 / distance_ly as f32;
        // From afar a pixel is wider than a sector, and stars are merged.
        list.projection.size_px = if distance_ly > 1e5 { UVec2::new(32, 20) } else { SIZE_PX };
        set_budget(&mut list, u64::MAX);
        let (eye_ly, projection) = (list.sky.as_ref().unwrap().eye_ly, list.projection);
        let ball =
            Ball { centre_ly: WORLD.galaxy.sector(sector).unwrap().centre_ly(), radius_ly: 6000.0 };
        let is_in_view =
            |point: Vec2| point.min_element() >= 0.0 && point.cmplt(projection.size_pt()).all();
        let points = WORLD
            .galaxy
            .stars_in(ball, 0..TIERS)
            .filter_map(|star| projection.project((star.position_ly - eye_ly).as_vec3()));
        let expected = points.filter(|&point| is_in_view(point)).count() as f64;
        let drawn = draw(&mut renderer(), &mut list).1 as f64;
        assert!(expected > 1e5 && (drawn / expected - 1.0).abs() < 0.002, "{drawn} of {expected}");
    }
}

#[test]
fn the_budget_changes_a_pictures_grain_and_not_its_brightness() {
    let mut renderer = renderer();
    for (sector, distance_ly, pitch) in [
        (CORE, 130_000.0, 0.7),
        (CORE, 130_000.0, 0.02),
        (SOL_SECTOR, 20_000.0, 0.35),
        (SOL_SECTOR, 4000.0, 0.5),
        (SOL_SECTOR, 0.05, 0.0),
    ] {
        let mut list =
            sky_from(sector, |camera| (camera.distance_ly, camera.pitch) = (distance_ly, pitch));
        let means = [0, 100_000, 10_000_000].map(|budget| {
            set_budget(&mut list, budget);
            let (picture, count) = draw(&mut renderer, &mut list);
            assert!(count <= budget && count >= budget / 40, "{count} of {budget}");
            mean(&picture)
        });
        assert!(
            means.iter().all(|one| means.iter().all(|other| one / other < 1.1)),
            "{distance_ly}: {means:?}"
        );
    }
}

#[test]
fn a_far_star_glides_across_the_pixels_and_keeps_its_light() {
    let (mut renderer, mut list) =
        (renderer(), sky_from(SOL_SECTOR, |camera| camera.distance_ly = 3000.0));
    set_budget(&mut list, 3000);
    // Dim enough that no star clips, and with no glow to speak of.
    list.exposure = tauceti::render::Exposure { longest: 0.1, key: 1.0, stops: 0.0 };
    let (first, _) = draw(&mut renderer, &mut list);
    let inside =
        |&(x, y, _): &(u32, u32, &image::Rgb<u8>)| (20..300).contains(&x) && (20..180).contains(&y);
    let (x, y, _) = first
        .enumerate_pixels()
        .filter(inside)
        .filter(|(_, _, pixel)| pixel[1] < 130)
        .max_by_key(|(_, _, pixel)| pixel[1])
        .unwrap();
    let linear = |level: u8| ((f32::from(level) / 255.0 + 0.055) / 1.055).powf(2.4);
    let (mut fluxes, mut places) = (Vec::new(), Vec::new());
    for _ in 0..8 {
        let Projection { right, up, forward, .. } = list.projection;
        let turn = glam::Quat::from_axis_angle(up, 0.125 * list.projection.pixel_angle());
        (list.projection.forward, list.projection.right) = (turn * forward, turn * right);
        let picture = draw(&mut renderer, &mut list).0;
        let patch = image::imageops::crop_imm(&picture, x - 2, y - 2, 6, 5).to_image();
        let moments = patch
            .enumerate_pixels()
            .map(|(x, _, pixel)| Vec2::new(1.0, x as f32) * linear(pixel[1]));
        let [flux, moment] = moments.sum::<Vec2>().into();
        fluxes.push(flux);
        places.push(moment / flux);
    }
    assert!(
        fluxes.iter().all(|flux| *flux > 0.2 && (flux / fluxes[4] - 1.0).abs() < 0.08),
        "{fluxes:?}"
    );
    assert!(
        places.array_windows().all(|[from, to]| (0.05..0.2).contains(&(to - from))),
        "{places:?}"
    );
}

#[test]
fn dust_darkens_and_reddens_the_middle_of_a_disc_seen_edge_on() {
    let mut list = sky_from(CORE, |camera| (camera.distance_ly, camera.pitch) = (90_000.0, 0.0));
    list.projection.half_extent /= 8.0;
    set_budget(&mut list, 0);
    let mut renderer = renderer();
    let row = |picture: &RgbImage, y: u32| {
        (100..220).map(|x| DVec3::from(picture[(x, y)].0.map(f64::from))).sum::<DVec3>() / 120.0
    };
    let dusty = draw(&mut renderer, &mut list).0;
    list.sky.as_mut().unwrap().dust = 0.0;
    let clear = draw(&mut renderer, &mut list).0;
    assert!(row(&clear, 100).y > row(&clear, 70).y);
    assert!(row(&dusty, 100).y < 0.6 * row(&dusty, 70).y.min(row(&dusty, 130).y));
    // At the lane's edge some light gets through, and more of the red.
    let redness = |picture| (85..96).map(|y| row(picture, y).x / row(picture, y).z).sum::<f64>();
    assert!(redness(&dusty) > 1.03 * redness(&clear));
}

#[test]
fn a_resting_window_fills_in_to_the_posters_picture_and_then_sleeps() {
    let mut state = state_at(SOL_SECTOR);
    state.apply(MapAction::ShowGalaxy);
    state.map.finish_glide();
    let mut screen = Screen::new(state, PanelSet::None);
    let mut list = pollster::block_on(screen.still(SIZE_PX, 1.0));
    list.step_s = 1.0 / 60.0;
    let (poster, poster_count) = draw(&mut renderer(), &mut list);

    let mut window = renderer();
    let target = window.gpu().render_target(
        "window",
        SIZE_PX,
        window.format(),
        wgpu::TextureUsages::empty(),
    );
    let mut counts = Vec::new();
    while counts.is_empty() || window.is_catching_up() {
        window.run(|it| it.draw(&mut list, &mut screen.typesetter, &target)).unwrap();
        counts.push(window.count_stars().unwrap());
        assert!(counts.len() < 1000);
    }
    assert!(
        counts.is_sorted() && counts[0] < poster_count / 20 && counts.last() == Some(&poster_count)
    );
    let tile = tauceti::render::Tile::whole(&list.projection);
    let shown = window.run(|it| it.capture(&mut list, tile, &mut screen.typesetter)).unwrap();
    assert_eq!(differing_pixels(&window.wait_for(&shown).unwrap(), &poster, 1), 0);
}

#[test]
fn the_eye_adapts_to_more_light_only_in_part_so_the_cores_sky_blazes() {
    let in_the_sky =
        |sector| sky_from(sector, |camera| (camera.distance_ly, camera.pitch) = (0.05, 0.1));
    let [mut home, mut core] = [SOL_SECTOR, CORE].map(in_the_sky);
    let mut renderer = renderer();
    let [at_home, at_core] = [&mut home, &mut core].map(|list| {
        set_budget(list, 200_000);
        mean(&draw(&mut renderer, list).0)
    });
    assert!(at_core > 1.8 * at_home && at_core < 200.0, "{at_home} and {at_core}");

    // Thirty times the light is shown brighter, but by far less than the five stops that it is.
    let mut brighter = sky_from(CORE, |camera| camera.distance_ly = 2500.0);
    set_budget(&mut brighter, 0);
    let usual = mean(&draw(&mut renderer, &mut brighter).0);
    brighter.exposure.longest *= 32.0;
    let adapted = mean(&draw(&mut renderer, &mut brighter).0);
    brighter.exposure = tauceti::render::Exposure {
        longest: brighter.exposure.longest / 32.0,
        stops: 5.0,
        ..brighter.exposure
    };
    let unadapted = mean(&draw(&mut renderer, &mut brighter).0);
    assert!(
        usual < adapted && adapted < usual.midpoint(unadapted),
        "{usual}, {adapted}, {unadapted}"
    );
}

#[test]
fn in_a_draft_a_body_hides_the_sky_behind_it_and_no_other() {
    let (mut renderer, mut list) = (renderer(), sky_from(CORE, |camera| camera.distance_ly = 0.05));
    list.is_draft = true;
    // With a key this high, the meter cannot make up for a change.
    list.exposure.key = 1e6;
    let (bare, _) = draw(&mut renderer, &mut list);

    let black = || MipChain::new(RgbaImage::new(8, 4));
    let centre = 8.0 * list.projection.forward;
    list.globes.push(Globe {
        centre,
        planet: Planet {
            eye: -centre,
            radius: 1.0,
            roundness: 1.0,
            opacity: 1.0,
            ..Planet::default()
        },
        maps: Arc::new(GlobeMaps::by(move || SurfaceMaps { colour: black(), material: black() })),
        coming_maps: None,
        nearer_sun: None,
    });
    let (covered, _) = draw(&mut renderer, &mut list);
    let radius_px = f64::from(63_f32.sqrt().recip() / list.projection.pixel_angle());
    let hidden = differing_pixels(&bare, &covered, 2) as f64 / (PI * radius_px * radius_px);
    assert!((hidden - 1.0).abs() < 0.1, "{hidden}");
    assert_eq!(covered[(SIZE_PX.x / 2, SIZE_PX.y / 2)].0, [0; 3]);

    list.sky.as_mut().unwrap().transmittance = 0.25;
    assert!(mean(&draw(&mut renderer, &mut list).0) < 0.8 * mean(&covered));
}
