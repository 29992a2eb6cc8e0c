//! A renderer keeps things from frame to frame. The truth here is a new one, which has kept nothing.

use std::sync::Arc;
use std::time::Duration;

use glam::{UVec2, Vec2, Vec3};
use image::{RgbImage, RgbaImage};
use tauceti::app::common::Screenshots;
use tauceti::app::gpu::DesktopRenderer;
use tauceti::render::{
    Colour, DrawList, Label, Monitor, Phase, PointLight, Projection, Sprite, SpriteShape,
    Typesetter,
};

const RED: Colour = Colour::rgb(255, 0, 0);

fn dot(x: f32) -> Sprite {
    Sprite {
        position: Vec3::new(x, 0.0, 1.0),
        radius_pt: 4.0,
        colour: RED,
        shape: SpriteShape::Dot,
    }
}

/// A dot, a label under it, and a grey monitor in the top left corner.
fn list(dot_x: f32, text: &str, monitor_grey: Option<u8>) -> DrawList {
    let mut list = DrawList::new(Projection::straight(UVec2::new(160, 100)));
    list.sprites.push(dot(dot_x));
    list.labels.push(Label { text: text.into(), top_left_pt: Vec2::new(80.0, 70.0), colour: RED });
    list.monitor = monitor_grey.map(|grey| Monitor {
        picture: Arc::new(RgbaImage::from_pixel(16, 16, [grey; 4].into())),
        corner: Vec3::new(-0.7, 0.4, 1.0),
        right: Vec3::X * 0.01,
        down: Vec3::Y * -0.01,
        case_scale: 0.1,
        has_crt_look: false,
    });
    list
}

fn draw(renderer: &mut DesktopRenderer, mut list: DrawList) -> RgbImage {
    renderer.capture(&mut list, &mut Typesetter::default()).unwrap()
}

fn renderer() -> DesktopRenderer {
    DesktopRenderer::without_window().unwrap()
}

#[test]
fn a_frame_does_not_depend_on_the_frames_before_it() {
    let (mut used, mut pictures) = (renderer(), Vec::new());
    // Each changes one thing.
    for (dot_x, text, monitor) in [
        (0.0, "Sol", None),
        (0.2, "Sol", None),
        (0.2, "Vega", None),
        (0.2, "Vega", Some(80)),
        (0.2, "Vega", Some(160)),
        (0.4, "Vega", Some(160)),
        (0.4, "Sol", Some(160)),
        (0.4, "Sol", None),
    ] {
        let picture = draw(&mut used, list(dot_x, text, monitor));
        assert!(picture == draw(&mut renderer(), list(dot_x, text, monitor)), "{}", pictures.len());
        assert!(!pictures.contains(&picture), "{}", pictures.len());
        pictures.push(picture);
    }
}

#[test]
fn a_frame_of_several_megabytes_is_uploaded_whole() {
    let mut crowded = list(0.0, "Sol", Some(80));
    // They are off the screen, and come before all that is on it.
    crowded.sprites.splice(..0, vec![dot(50.0); 150_001]);
    let mut renderer = renderer();
    let expected = draw(&mut renderer, list(0.0, "Sol", Some(80)));
    assert_eq!(expected[(80, 50)].0, [255, 0, 0]);
    assert!(draw(&mut renderer, crowded) == expected);
}

#[test]
fn the_timers_report_the_phases_that_ran_and_change_no_pixel() {
    let with_a_light = || {
        let mut list = list(0.0, "Sol", None);
        list.point_lights.push(PointLight { position: Vec3::Z, flux: Vec3::ONE, glare_pt: 0.0 });
        list
    };
    let mut renderer = renderer();
    let untimed = draw(&mut renderer, with_a_light());
    assert_eq!(renderer.run(|it| it.phase_times()).unwrap(), None);

    let has_timestamps =
        renderer.device().adapter.features().contains(wgpu::Features::TIMESTAMP_QUERY);
    assert_eq!(renderer.run(|it| Ok(it.set_timing(true))).unwrap(), has_timestamps);
    // More frames than there are read-back buffers.
    for _ in 0..6 {
        assert!(draw(&mut renderer, with_a_light()) == untimed);
        let times = renderer.run(|it| it.phase_times()).unwrap();
        assert_eq!(times.is_some(), has_timestamps);
        if let Some(times) = times {
            assert!(
                times.keys().eq(&[Phase::Far, Phase::Post, Phase::Guides, Phase::Annotations]),
                "{times:?}"
            );
            assert!(times.values().sum::<Duration>() > Duration::ZERO);
        }
        assert_eq!(renderer.run(|it| it.phase_times()).unwrap(), None);
    }
}

#[test]
fn a_screenshot_shows_the_frame_that_asked_for_it_and_is_saved_once() {
    let (mut renderer, mut screenshots, mut saved) =
        (renderer(), Screenshots::default(), Vec::new());
    screenshots.request(1);
    for text in ["Sol", "Vega", "Vega"] {
        let (list, typesetter) = (&mut list(0.0, text, None), &mut Typesetter::default());
        renderer
            .run(|it| screenshots.advance(it, list, typesetter, |shot| saved.push(shot)))
            .unwrap();
        renderer.device().wait().unwrap();
    }
    assert!(!screenshots.are_pending());
    assert!(saved == [draw(&mut renderer, list(0.0, "Sol", None))]);
}
