//! Whether one picture is an edit of another.
//!
//! A retouched picture keeps part of its detail exactly. One that was brightened, blurred, resized or
//! saved as a JPEG keeps none, but its edges still run the same way. Unrelated pictures do neither, even
//! two galaxies that are both brightest in the middle. The margins are left out, since unrelated pictures
//! often share a frame or a title there.

use glam::{DVec2, UVec2};

use crate::galaxy::DensityMap;

/// Both limits part pictures of unrelated galaxies from brightened, blurred and resized copies.
const LEAST_SHARED_DETAIL: f64 = 0.25;
const LEAST_ALIGNED_GRADIENT: f64 = 0.5;
/// Two gradients within about 11 degrees run the same way.
const ALIGNED_COSINE: f64 = 0.98;
const MOST_SAMPLES_ACROSS: u32 = 512;
const MOST_AVERAGED_ACROSS: u32 = 2048;
const THUMBNAIL_SIDE: u32 = 32;
/// The contrast given to a lit pixel with no edge; the sharpest edge has 4,096. It is small enough to
/// matter only in a picture with no edges at all.
const FLAT_DETAIL: f64 = 0.01;
/// Each margin is one part in this many of a side.
const MARGIN: u32 = 8;

/// A picture less some rows and columns at each edge.
#[derive(Clone, Copy)]
struct Crop<'a> {
    map: &'a DensityMap,
    origin: UVec2,
    size: UVec2,
}

impl<'a> Crop<'a> {
    fn new(map: &'a DensityMap, margin: UVec2) -> Self {
        Self { map, origin: margin, size: UVec2::from(map.size()) - 2 * margin }
    }

    /// None off the picture.
    fn density(self, x: u32, y: u32) -> Option<u32> {
        (x < self.size.x && y < self.size.y)
            .then(|| self.map.get(self.origin.x + x, self.origin.y + y))
    }
}

pub(super) fn resembles(one: &DensityMap, other: &DensityMap) -> bool {
    let [ours, theirs] = [one, other].map(|map| UVec2::from(map.size()) / MARGIN);
    let detail_within = |margin| shared_detail(Crop::new(one, margin), Crop::new(other, margin));
    // If either is black within its margins, only they can tell.
    let detail = detail_within(ours.min(theirs)).or_else(|| detail_within(UVec2::ZERO));
    detail.is_some_and(|share| share >= LEAST_SHARED_DETAIL)
        || aligned_gradient(Crop::new(one, ours), Crop::new(other, theirs))
            >= LEAST_ALIGNED_GRADIENT
}

/// The share of the plainer picture's local contrast that lies in pixels which are equal in both.
fn shared_detail(one: Crop<'_>, other: Crop<'_>) -> Option<f64> {
    let size = one.size.max(other.size);
    let step = size.max_element().div_ceil(MOST_SAMPLES_ACROSS);
    let along = |side: u32| (0..side).step_by(step as usize);
    let (mut shared, mut totals) = (0.0, DVec2::ZERO);
    for (x, y) in along(size.y).flat_map(|y| along(size.x).map(move |x| (x, y))) {
        let details = DVec2::from([one, other].map(|map| contrast(map, x, y, step)));
        totals += details;
        if one.density(x, y) == other.density(x, y) {
            shared += details.min_element();
        }
    }
    (totals.min_element() > 0.0).then(|| shared / totals.min_element())
}

/// The largest difference between a pixel and those a step from it. 0 off the picture.
fn contrast(map: Crop<'_>, x: u32, y: u32, step: u32) -> f64 {
    let at = |(x, y): (u32, u32)| map.density(x, y).map(lightness);
    let Some(here) = at((x, y)) else { return 0.0 };
    let around =
        [(x + step, y), (x.wrapping_sub(step), y), (x, y + step), (x, y.wrapping_sub(step))];
    let differences = around.into_iter().filter_map(at).map(|there| (there - here).abs());
    differences.fold(here.min(FLAT_DETAIL), f64::max)
}

/// The share of a thumbnail's gradient that points the same way as the other's, for whichever has more.
/// Unlike a correlation, it is not swamped by one bright stroke.
fn aligned_gradient(one: Crop<'_>, other: Crop<'_>) -> f64 {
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

fn gradients(map: Crop<'_>) -> Vec<DVec2> {
    let step = map.size.max_element().div_ceil(MOST_AVERAGED_ACROSS) as usize;
    let span = |cell: u32, side: u32| {
        let start = cell * side / THUMBNAIL_SIDE;
        (start..((cell + 1) * side / THUMBNAIL_SIDE).max(start + 1)).step_by(step)
    };
    let mean = |x, y| {
        let pixels = span(y, map.size.y).flat_map(|y| span(x, map.size.x).map(move |x| (x, y)));
        let (sum, count) = pixels
            .filter_map(|(x, y)| map.density(x, y))
            .fold((0, 0), |(sum, count), density| (sum + u64::from(density), count + 1));
        lightness((sum / count) as u32)
    };
    let thumbnail: Vec<f64> = (0..THUMBNAIL_SIDE.pow(2))
        .map(|cell| mean(cell % THUMBNAIL_SIDE, cell / THUMBNAIL_SIDE))
        .collect();
    let at = |x, y| thumbnail[(y * THUMBNAIL_SIDE + x) as usize];
    let cells = (1..THUMBNAIL_SIDE).flat_map(|y| (1..THUMBNAIL_SIDE).map(move |x| (x, y)));
    cells.map(|(x, y)| at(x, y) - DVec2::new(at(x - 1, y), at(x, y - 1))).collect()
}

/// About as the eye sees it, so that a bright core does not outweigh the rest.
fn lightness(density: u32) -> f64 {
    f64::from(density).sqrt()
}
