//! Whether one picture is an edit of another.
//!
//! A retouched picture keeps part of its detail exactly. One that was brightened, blurred, resized or
//! saved as a JPEG keeps none, but its edges still run the same way. Unrelated pictures do neither, even
//! two galaxies that are both brightest in the middle.

use glam::{DVec2, UVec2};

use crate::galaxy::DensityMap;

/// Unrelated photographs and drawings share under a tenth.
const LEAST_SHARED_DETAIL: f64 = 0.25;
/// Photographs of different spirals reach 0.5, and one that was brightened or resized passes 0.95.
const LEAST_GRADIENT_CORRELATION: f64 = 0.85;
const MOST_SAMPLES_ACROSS: u32 = 512;
const THUMBNAIL_SIDE: u32 = 32;
/// Of a flat, lit pixel, where the sharpest edge has 4,096. It decides only if there are no edges.
const FLAT_DETAIL: f64 = 0.01;

pub(super) fn resembles(one: &DensityMap, other: &DensityMap) -> bool {
    shared_detail(one, other) >= LEAST_SHARED_DETAIL
        || gradient_correlation(one, other) >= LEAST_GRADIENT_CORRELATION
}

/// The share of the plainer picture's local contrast that lies in pixels which are equal in both.
fn shared_detail(one: &DensityMap, other: &DensityMap) -> f64 {
    let size = UVec2::from(one.size()).max(other.size().into());
    let step = size.max_element().div_ceil(MOST_SAMPLES_ACROSS);
    let along = |side: u32| (0..side).step_by(step as usize);
    let (mut shared, mut totals) = (0.0, DVec2::ZERO);
    for (x, y) in along(size.y).flat_map(|y| along(size.x).map(move |x| (x, y))) {
        let details = DVec2::from([one, other].map(|map| contrast(map, x, y, step)));
        totals += details;
        if one.get(x, y) == other.get(x, y) {
            shared += details.min_element();
        }
    }
    shared / totals.min_element()
}

/// The largest difference between a pixel and those a step from it. 0 off the picture.
fn contrast(map: &DensityMap, x: u32, y: u32, step: u32) -> f64 {
    let [columns, rows] = map.size();
    let at = |(x, y): (u32, u32)| (x < columns && y < rows).then(|| lightness(map, x, y));
    let Some(here) = at((x, y)) else { return 0.0 };
    let around =
        [(x + step, y), (x.wrapping_sub(step), y), (x, y + step), (x, y.wrapping_sub(step))];
    let differences = around.into_iter().filter_map(at).map(|there| (there - here).abs());
    differences.fold(here.min(FLAT_DETAIL), f64::max)
}

/// The cosine between the two thumbnails' fields of gradients.
fn gradient_correlation(one: &DensityMap, other: &DensityMap) -> f64 {
    let [one, other] = [one, other].map(gradients);
    let dot = |a: &[DVec2], b: &[DVec2]| a.iter().zip(b).map(|(a, b)| a.dot(*b)).sum::<f64>();
    dot(&one, &other) / (dot(&one, &one) * dot(&other, &other)).sqrt()
}

fn gradients(map: &DensityMap) -> Vec<DVec2> {
    let thumbnail =
        map.clone().resampled(THUMBNAIL_SIDE, THUMBNAIL_SIDE).expect("that side is in range");
    let at = |x, y| lightness(&thumbnail, x, y);
    let cells = (1..THUMBNAIL_SIDE).flat_map(|y| (1..THUMBNAIL_SIDE).map(move |x| (x, y)));
    cells.map(|(x, y)| at(x, y) - DVec2::new(at(x - 1, y), at(x, y - 1))).collect()
}

/// About as the eye sees it, so that a bright core does not outweigh the rest.
fn lightness(map: &DensityMap, x: u32, y: u32) -> f64 {
    f64::from(map.get(x, y)).sqrt()
}
