//! From a galaxy's picture to the volume of light and dust that the renderer marches. It moves no star.

mod dark_clouds;
mod grading;
mod noise;
mod plane;

use glam::{DVec2, UVec2, Vec3, Vec4};
use image::RgbaImage;
use rayon::prelude::*;

use self::grading::{Grading, luminance};
pub use self::noise::fractal;
use self::plane::Plane;
use super::density::DensityPyramid;
use super::stars::Paging;
use super::surface::linear;
use crate::galaxy::Galaxy;
use crate::render::{GalaxyVolume, MAX_DUST, MAX_THIN_LIGHT, MipChain, Remade};

/// Of the picture's white, beside 1.4 for white in sunlight. The true ratio is about a hundred million,
/// and would let no picture show a world and the Milky Way at once.
const RADIANCE: f32 = 0.14;
/// How much contrast a photograph needs, beside the built-in picture, which is a painting.
const PHOTOGRAPHS_FLATNESS: f32 = 0.35;
/// The thin disc's stars are young, and so bluer than the picture's mean.
const YOUNG_LIGHT: Vec4 = Vec4::new(0.92, 1.0, 1.1, 0.0);
/// A grey picture has no colour but this.
const YOUNG_LIGHT_OF_GREY: Vec4 = Vec4::new(0.72, 1.0, 1.65, 0.0);
const SATURATION: f32 = 1.25;
const SMOOTH_SIDE: u32 = 256;
/// The optical depth of a lane that is black beside its surroundings.
const LANE_DUST: f32 = 2.0;
/// No star is given more light than it would have in a galaxy of this many...
const FEWEST_STARS: f64 = 1e9;
/// ...unless that would leave all of them together less than this share.
const LEAST_STARRY_SHARE: f64 = 0.2;

/// `picture_again` gives the same picture. `mean_luminosity` is that of the generator's stars, in Suns.
pub fn volume(
    picture: &RgbaImage,
    picture_again: impl Fn() -> RgbaImage + Send + Sync + 'static,
    is_built_in: bool,
    galaxy: &Galaxy,
    density: &DensityPyramid,
    mean_luminosity: f32,
) -> GalaxyVolume {
    let flatness = if is_built_in { 1.0 } else { PHOTOGRAPHS_FLATNESS };
    let (small, grading) = graded(picture, flatness);
    let thin_again = move || {
        let picture = picture_again();
        thin_disc(&picture, &graded(&picture, flatness).1)
    };

    let extent_ly = DVec2::from(galaxy.extent_ly());
    let total = Plane::from_fn(small.size, |cell| {
        small.at(cell) * grading.thin.at(cell).x + grading.thick.at(cell)
    });
    let (grain, most_grain) = grain(&total, galaxy, density, mean_luminosity);
    let paging = Paging::of(galaxy);
    GalaxyVolume {
        extent_ly: extent_ly.as_vec2(),
        thickness_ly: galaxy.thickness_ly() as f32,
        radiance: RADIANCE,
        thin: Remade::new(thin_disc(picture, &grading), thin_again),
        thin_size: picture.dimensions().into(),
        thick: std::iter::successors(Some(grading.thick.clone()), Plane::halved)
            .map(|Plane { size, texels }| (size, texels))
            .collect(),
        grain: (paging.pages, grain),
        grain_extent_ly: (paging.pages * paging.side).as_vec2() * galaxy.sector_ly() as f32,
        most_grain,
        centre_ly: grading.centre * extent_ly.as_vec2(),
        nucleus: grading.nucleus,
        winding: grading.winding,
        noise: noise::noise(galaxy.seed()),
        dark_clouds: galaxy.has_real_stars().then(dark_clouds::round_sol).unwrap_or_default(),
    }
}

/// With the small copy of its light that the grading is of.
fn graded(picture: &RgbaImage, flatness: f32) -> (Plane, Grading) {
    let size = UVec2::from(picture.dimensions());
    let smooth_size = (size * SMOOTH_SIDE / size.max_element()).clamp(UVec2::ONE, size);
    let small = Plane::shrunk(size, smooth_size, light_of(picture));
    let grading = Grading::of(&small, flatness);
    (small, grading)
}

/// The linear light of each of its pixels.
fn light_of(picture: &RgbaImage) -> impl Fn(UVec2) -> Vec4 + Sync {
    let decoded: [f32; 256] =
        std::array::from_fn(|level| linear(Vec3::splat(level as f32 / 255.0)).x);
    move |cell| {
        let [red, green, blue, alpha] = picture[(cell.x, cell.y)].0;
        Vec3::from([red, green, blue].map(|level| decoded[usize::from(level)])).extend(0.0)
            * (f32::from(alpha) / 255.0)
    }
}

/// A dust lane is where the picture is darker than its surroundings, and more so in blue than in red.
fn thin_disc(picture: &RgbaImage, grading: &Grading) -> MipChain {
    let (size, light) = (UVec2::from(picture.dimensions()), light_of(picture));
    let most = Vec3::splat(MAX_THIN_LIGHT).extend(MAX_DUST).recip();
    let is_grey = |light: &Vec4| light.truncate().min_element() >= 0.98 * light.max_element();
    let young =
        if grading.near.texels.iter().all(is_grey) { YOUNG_LIGHT_OF_GREY } else { YOUNG_LIGHT };
    let mut map = RgbaImage::new(size.x, size.y);
    map.par_chunks_mut(4 * size.x as usize).enumerate().for_each(|(y, row)| {
        for (x, texel) in (0..).zip(row.as_chunks_mut::<4>().0) {
            let cell = UVec2::new(x, y as u32);
            let uv = (cell.as_vec2() + 0.5) / size.as_vec2();
            let (own, near) = (light(cell), grading.near.bilinear(uv));
            let [gain, diffuse, lanes, bulge] = grading.thin.bilinear(uv).into();
            let relative = (own + 0.004) / (near + 0.004);
            let reddening = (relative.x / relative.z - 1.0).clamp(0.0, 1.0);
            let lane = (0.93 - relative.z).max(0.0) * (1.0 + 2.0 * reddening);
            let vivid = Vec4::splat(luminance(own)).lerp(own, SATURATION).max(Vec4::ZERO)
                * young.lerp(Vec4::ONE, bulge);
            let sharpened = vivid * gain * luminance(relative).clamp(0.6, 2.0);
            let value = sharpened.with_w(diffuse + LANE_DUST * lanes * lane) * most;
            *texel = (value.sqrt() * 255.0 + 0.5).as_u8vec4().into();
        }
    });
    MipChain::halved_by(map, shrunk_roots)
}

/// Averages what the texels are the square roots of, so that every mip level has the same light.
fn shrunk_roots(level: &RgbaImage, width: u32, height: u32) -> RgbaImage {
    let square = |cell: UVec2| {
        let root = glam::U8Vec4::from(level[(cell.x, cell.y)].0).as_vec4();
        root * root
    };
    let (from, size) = (UVec2::from(level.dimensions()), UVec2::new(width, height));
    let mut shrunk = RgbaImage::new(width, height);
    shrunk.par_chunks_mut(4 * width as usize).enumerate().for_each(|(y, row)| {
        for (x, texel) in (0..).zip(row.as_chunks_mut::<4>().0) {
            let mean = plane::mean_under(UVec2::new(x, y as u32), [size, from], square);
            *texel = (mean.sqrt() + 0.5).as_u8vec4().into();
        }
    });
    shrunk
}

/// For each page, and then the most that any star is given.
fn grain(
    light: &Plane,
    galaxy: &Galaxy,
    density: &DensityPyramid,
    mean_luminosity: f32,
) -> (Vec<f32>, f32) {
    let (paging, size) = (Paging::of(galaxy), UVec2::from(galaxy.size()).as_vec2());
    let mean_light =
        luminance(light.texels.iter().sum::<Vec4>() / light.texels.len() as f32).max(1e-9);
    let mean_stars = density.total() as f32 / size.element_product();
    let ratio = |light: f32, stars: f32| {
        (light * galaxy.sector_ly().powi(2) as f32 / (stars * mean_luminosity)).log2()
    };
    let fewest = FEWEST_STARS.min(density.total() / LEAST_STARRY_SHARE);
    let most = ratio(mean_light, fewest as f32 / size.element_product());

    let light = light.blurred(0.4 * light.size.x as f32 * paging.side as f32 / size.x);
    let of_page = |cell: UVec2| {
        let uv = (cell.as_vec2() + 0.5) * paging.side as f32 / size;
        // With a trace of each, an empty page has the galaxy's mean.
        let stars = density.block_mean(paging.side, cell) + 1e-6 * mean_stars;
        ratio(luminance(light.bilinear(uv)) + 1e-6 * mean_light, stars).min(most + 6.0)
    };
    (paging.cells().map(of_page).collect(), most)
}
