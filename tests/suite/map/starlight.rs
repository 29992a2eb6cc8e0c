use std::sync::Arc;

use glam::{DVec3, UVec2, Vec2, Vec3};
use image::RgbImage;
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;
use tauceti::app::gpu::DesktopRenderer;
use tauceti::render::{DrawList, FarStar, Projection, RenderError, Starlight, Typesetter};

const SIZE_PX: UVec2 = UVec2::new(200, 120);
/// The camera is inside it, so that some stars are behind it and many are off the screen.
const CORNER: DVec3 = DVec3::new(-40.0, -9.0, -10.0);
const SIZE: DVec3 = DVec3::new(90.0, 20.0, 100.0);
const FULL_WITHIN: f32 = 30.0;
const GAIN: f32 = 0.4;
const COLOURS: [Vec3; 2] = [Vec3::new(0.2, 0.5, 1.0), Vec3::new(1.0, 0.6, 0.1)];

/// A place in the box, a light, and whether it is red.
type Star = (DVec3, f32, bool);

/// A tenth of them are heaped on one spot.
fn stars() -> Vec<Star> {
    let mut random = Pcg32::new(2, 2);
    let mut unit = || f64::from(random.next_u32()) / f64::from(u32::MAX);
    let star = |index: u32| {
        let place = if index.is_multiple_of(10) {
            DVec3::new(0.6, 0.5, 0.7)
        } else {
            DVec3::new(unit(), unit(), unit())
        };
        (place, (0.2 + 0.8 * unit()) as f32, unit() < 0.3)
    };
    (0..30_001).map(star).collect()
}

fn list(px_per_point: f32) -> DrawList {
    let forward = Vec3::new(0.3, -0.1, 1.0).normalize();
    let right = forward.cross(Vec3::Y).normalize();
    let (up, half_extent) = (right.cross(forward), Vec2::new(0.5, 0.3));
    let mut list = DrawList::new(Projection {
        right,
        up,
        forward,
        half_extent,
        near: 0.5,
        size_px: SIZE_PX,
        px_per_point,
    });
    let pack = |batch: &[Star]| {
        Arc::new(
            batch
                .iter()
                .map(|&(place, light, is_red)| FarStar::new(place, light, is_red))
                .collect(),
        )
    };
    list.starlight = Starlight {
        batches: stars().chunks(7000).map(pack).collect(),
        corner: CORNER,
        size: SIZE,
        full_within: FULL_WITHIN.into(),
        gain: GAIN,
        colours: COLOURS,
    };
    list
}

/// What the splat is meant to do, with no packing and no GPU.
fn twin(projection: &Projection) -> RgbImage {
    let mut sums = vec![Vec3::ZERO; SIZE_PX.element_product() as usize];
    for (place, light, is_red) in stars() {
        let position = (CORNER + place * SIZE).as_vec3();
        let is_on_screen =
            |point: &Vec2| point.min_element() >= 0.0 && point.cmplt(SIZE_PX.as_vec2()).all();
        if let Some(point) = projection.project(position).filter(is_on_screen) {
            let falloff = (FULL_WITHIN / position.dot(projection.forward)).powi(2).min(1.0);
            sums[point.y as usize * SIZE_PX.x as usize + point.x as usize] +=
                COLOURS[usize::from(is_red)] * light * falloff * GAIN;
        }
    }
    RgbImage::from_fn(SIZE_PX.x, SIZE_PX.y, |x, y| {
        let sum = sums[(y * SIZE_PX.x + x) as usize];
        (sum / (1.0 + sum.max_element()) * 255.0).round().as_u8vec3().to_array().into()
    })
}

#[test]
fn the_splat_draws_what_its_twin_does() {
    let mut list = list(1.0);
    let drawn = DesktopRenderer::without_window()
        .unwrap()
        .capture(&mut list, &mut Typesetter::default())
        .unwrap();
    let expected = twin(&list.projection);
    let lit = expected.pixels().filter(|pixel| pixel[1] > 4).count();
    let is_wrong = |(a, b): &(&image::Rgb<u8>, &image::Rgb<u8>)| {
        (0..3).any(|channel| a[channel].abs_diff(b[channel]) > 2)
    };
    let wrong = drawn.pixels().zip(expected.pixels()).filter(is_wrong).count();
    // Packing moves a few stars over the edge of a pixel.
    assert!(lit > 5000 && wrong < lit / 200, "{wrong} of {lit}");
    assert!(drawn.pixels().any(|pixel| pixel[2] > 250), "the heap does not wrap round");
}

#[test]
fn tiles_meet_with_no_seam_at_any_scale() {
    let (mut renderer, mut typesetter) =
        (DesktopRenderer::without_window().unwrap(), Typesetter::default());
    for px_per_point in [1.0, 3.0] {
        let (mut list, mut tiled) = (list(px_per_point), Vec::new());
        let take = |strip: RgbImage| {
            tiled.extend(strip.into_raw());
            Ok::<(), RenderError>(())
        };
        DesktopRenderer::without_window()
            .unwrap()
            .capture_strips(&mut list, &mut typesetter, UVec2::new(64, 50), take)
            .unwrap();
        assert!(tiled == renderer.capture(&mut list, &mut typesetter).unwrap().into_raw());
    }
}
