//! Whether one picture is an edit of another.
//!
//! A retouched picture keeps part of its detail exactly. One that was brightened, blurred, resized or
//! saved as a JPEG keeps none, but its edges still run the same way. Unrelated pictures do neither, even
//! two galaxies that are both brightest in the middle.

use glam::{DVec2, UVec2};

use crate::galaxy::DensityMap;

/// Unrelated photographs and drawings share under a tenth.
const LEAST_SHARED_DETAIL: f64 = 0.25;
/// Photographs of different spirals reach 0.2. One that is brightened, blurred or resized keeps 0.7.
const LEAST_ALIGNED_GRADIENT: f64 = 0.5;
/// Two gradients within about 11 degrees run the same way.
const ALIGNED_COSINE: f64 = 0.98;
const MOST_SAMPLES_ACROSS: u32 = 512;
const THUMBNAIL_SIDE: u32 = 32;
/// The contrast given to a lit pixel with no edge; the sharpest edge has 4,096. It is small enough to
/// matter only in a picture with no edges at all.
const FLAT_DETAIL: f64 = 0.01;

pub(super) fn resembles(one: &DensityMap, other: &DensityMap) -> bool {
    shared_detail(one, other) >= LEAST_SHARED_DETAIL
        || aligned_gradient(one, other) >= LEAST_ALIGNED_GRADIENT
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

/// The share of a thumbnail's gradient that points the same way as the other's, for whichever has more.
/// Unlike a correlation, it is not swamped by one bright stroke.
fn aligned_gradient(one: &DensityMap, other: &DensityMap) -> f64 {
    let (mut aligned, mut totals) = (DVec2::ZERO, DVec2::ZERO);
    for (a, b) in gradients(one).into_iter().zip(gradients(other)) {
        let lengths = DVec2::new(a.length(), b.length());
        totals += lengths;
        if a.dot(b) > ALIGNED_COSINE * lengths.element_product() {
            aligned += lengths;
        }
    }
    (aligned / totals.max(DVec2::ONE)).max_element()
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
