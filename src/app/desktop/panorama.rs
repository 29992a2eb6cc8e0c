//! The whole sky in one equirectangular picture, resampled from the six faces of a cube.
//!
//! The faces overlap and are feathered into one another, since bloom and glare end at each one's edge. For
//! the same reason, the cube is turned so that the brightest sun is in the middle of a face. They share one
//! exposure, which is the mean of their own.

use std::f64::consts::{FRAC_PI_2, PI, TAU};
use std::io::Write;
use std::ops::ControlFlow;
use std::path::Path;

use anyhow::Result;
use glam::{DQuat, DVec3, UVec2, Vec2, Vec3};
use image::RgbImage;
use image::imageops::interpolate_bilinear;
use rayon::prelude::*;

use super::gpu::DesktopRenderer;
use super::write_whole;
use crate::app::common::poster_encoder;
use crate::render::{Glare, Projection};
use crate::ui::{Face, Screen};
use crate::universe::curves::smoothstep;

pub const MOST_PANORAMA_SIDE_PX: u32 = 16_384;
/// The tangent of half a face's field. At 1 they would just meet.
const HALF_EXTENT: f32 = 1.1;
/// In a larger face than this, the stars grow with it.
const LARGEST_UNSCALED_PX: f32 = 1500.0;
const ROWS_PER_STRIP: u32 = 64;

/// Its middle is straight ahead, and its equator is level. `progress` is told the share done, and may cancel.
pub fn write_panorama(
    path: &Path,
    screen: &mut Screen,
    size_px: UVec2,
    mut progress: impl FnMut(f64) -> ControlFlow<()>,
) -> Result<()> {
    // A pixel in a face's middle is as wide as one on the equator.
    let px_per_radian = f64::from(size_px.x.max(2 * size_px.y)) / TAU;
    let side_px = (2.0 * HALF_EXTENT * px_per_radian as f32).ceil().max(2.0);
    let px_per_point = (side_px / LARGEST_UNSCALED_PX).max(1.0);
    let face_towards = |screen: &mut Screen, orientation: DQuat| {
        let face = Face { orientation, half_extent: HALF_EXTENT };
        let mut list = pollster::block_on(screen.face(face, side_px as u32, px_per_point));
        list.glares.iter_mut().for_each(|glare| fit(glare, &list.projection));
        list.has_narrow_bloom = true;
        list
    };
    // This also lets the camera tilt to a system's plane.
    let glares = face_towards(screen, DQuat::IDENTITY).glares;
    let level = screen.state.level_orientation();
    let sun = glares.iter().max_by(|a, b| a.flux.y.total_cmp(&b.flux.y));
    let to_sun = sun.map(|sun| level.inverse() * sun.direction.as_dvec3().normalize());
    let cube = DQuat::from_rotation_arc(DVec3::NEG_Z, to_sun.unwrap_or(DVec3::NEG_Z));
    let sides = [0.0, 1.0, 2.0, 3.0].map(|quarters| DQuat::from_rotation_y(quarters * FRAC_PI_2));
    let ends = [FRAC_PI_2, -FRAC_PI_2].map(DQuat::from_rotation_x);
    let turns: Vec<DQuat> = sides.into_iter().chain(ends).map(|turn| cube * turn).collect();
    let list_of = |screen: &mut Screen, turn: &DQuat| face_towards(screen, level * *turn);

    write_whole(path, |file| {
        let (mut renderer, mut faces) = (DesktopRenderer::without_window()?, Vec::new());
        for (count, turn) in (1_u8..).zip(&turns) {
            let mut preview = list_of(screen, turn).preview();
            (preview.adaptation, preview.is_draft) = (Some(1.0 / f32::from(count)), true);
            (renderer, _) =
                renderer.capture_frame(&mut preview, &mut screen.typesetter, |_| progress(0.0))?;
        }
        for (done, turn) in (0_u8..).zip(&turns) {
            let (mut list, picture);
            list = list_of(screen, turn);
            list.adaptation = Some(0.0);
            let progress = |share| progress((f64::from(done) + share) / turns.len() as f64);
            (renderer, picture) =
                renderer.capture_frame(&mut list, &mut screen.typesetter, progress)?;
            faces.push((turn.inverse(), picture));
        }
        let mut writer = poster_encoder(file, size_px).write_header()?;
        let mut rows = writer.stream_writer_with_size(1 << 20)?;
        for top in (0..size_px.y).step_by(ROWS_PER_STRIP as usize) {
            let strip = (top..size_px.y.min(top + ROWS_PER_STRIP)).into_par_iter();
            let row = |y| {
                (0..size_px.x)
                    .flat_map(|x| sample(&faces, direction(UVec2::new(x, y), size_px)))
                    .collect()
            };
            rows.write_all(&strip.map(row).collect::<Vec<Vec<u8>>>().concat())?;
        }
        rows.finish()?;
        Ok(writer.finish()?)
    })
}

/// Makes it fade out before the face's edge would cut it.
fn fit(glare: &mut Glare, face: &Projection) {
    let across = Vec2::new(glare.direction.dot(face.right), glare.direction.dot(face.up));
    let depth = glare.direction.dot(face.forward).max(f32::EPSILON);
    let room = (1.0 - across.abs().max_element() / (depth * HALF_EXTENT)).max(0.0);
    glare.reach_pt = glare.reach_pt.min(room * face.size_pt().x / 2.0);
}

/// Along a level camera's axes.
fn direction(pixel: UVec2, size_px: UVec2) -> DVec3 {
    let from_middle = (pixel.as_dvec2() + 0.5) / size_px.as_dvec2() - 0.5;
    let ((right, ahead), (down, level)) =
        ((TAU * from_middle.x).sin_cos(), (PI * from_middle.y).sin_cos());
    DVec3::new(right * level, -down, -ahead * level)
}

/// Each face comes with the rotation into its own axes.
fn sample(faces: &[(DQuat, RgbImage)], direction: DVec3) -> [u8; 3] {
    let (mut sum, mut weights) = (Vec3::ZERO, 0.0);
    for (rotation, picture) in faces {
        let ray = (*rotation * direction).as_vec3();
        let across = Vec2::new(ray.x, -ray.y) / -ray.z;
        let weight = smoothstep(HALF_EXTENT, 2.0 - HALF_EXTENT, across.abs().max_element());
        if ray.z < 0.0 && weight > 0.0 {
            let side_px = picture.width() as f32;
            let at_px = ((across / HALF_EXTENT + 1.0) * side_px / 2.0 - 0.5)
                .clamp(Vec2::ZERO, Vec2::splat(side_px - 1.0));
            let pixel = interpolate_bilinear(picture, at_px.x, at_px.y).map_or([0; 3], |it| it.0);
            (sum, weights) = (sum + weight * Vec3::from(pixel.map(f32::from)), weights + weight);
        }
    }
    (sum / weights).round().to_array().map(|channel| channel as u8)
}
