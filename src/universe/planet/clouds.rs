//! A world's clouds: a map of their cover, and the layer that they fill.

use std::f64::consts::TAU;

use glam::{Vec2, Vec3};
use image::RgbaImage;
use rayon::prelude::*;

use crate::render::{CloudLayer, CloudMap, Medium, MipChain, Remade};
use crate::system::{Body, Date};
use crate::tasks::yield_now;
use crate::universe::surface::{Look, Painter, files_for};

/// In scale heights: the base above the ground, and the thickness. A shroud lies far higher.
const BASE: f32 = 0.17;
const THICKNESS: f32 = 0.3;
const SHROUD: f32 = 2.5;
const WIND_KM_S: f64 = 0.012;

pub fn has_any(look: &Look) -> bool {
    look.is_overcast || look.cloudiness > 0.0
}

/// As it is seen from space.
pub fn layer(body: &Body, look: &Look, air: &Medium, date: Date) -> CloudLayer {
    let base = air.scale_height * if look.is_overcast { SHROUD } else { BASE };
    let turned = (WIND_KM_S * 86_400.0 * date.days_since_j2000() / body.radius_km) % TAU;
    CloudLayer {
        base,
        top: base + THICKNESS * air.scale_height,
        drift: Vec2::from_angle(turned as f32),
        deck_opacity: 1.0,
        air_above: if look.is_overcast { 0.3 } else { 0.75 },
        is_broken: f32::from(!look.is_overcast),
        volume_opacity: 0.0,
    }
}

/// Each face is one slice.
pub async fn paint(body: Body, side: u32) -> CloudMap {
    // No map of clouds has zones.
    files_for(&body, 0.0).await;
    let (painter, mut faces) = (painter_of(&body, side), Vec::new());
    for index in 0..6 {
        faces.push(face(&painter, side, index));
        yield_now().await;
    }
    let faces = faces.try_into().ok().expect("a cube has six");
    let again = move || {
        let painter = painter_of(&body, side);
        std::array::from_fn(|index| face(&painter, side, index))
    };
    CloudMap { faces: Remade::new(faces, again) }
}

fn painter_of(body: &Body, side: u32) -> Painter<'_> {
    Painter::of_clouds(body, TAU * body.radius_km / f64::from(4 * side))
}

fn face(painter: &Painter<'_>, side: u32, face: usize) -> MipChain {
    let texel = |index: u32| {
        let place = (Vec2::new((index % side) as f32, (index / side) as f32) + 0.5) / side as f32;
        let colour = painter.cloud(cube_direction(face, 2.0 * place - 1.0));
        colour.to_array().map(|value| (255.0 * value + 0.5) as u8)
    };
    let texels: Vec<[u8; 4]> = (0..side * side).into_par_iter().map(texel).collect();
    MipChain::new(RgbaImage::from_raw(side, side, texels.into_flattened()).expect("it is whole"))
}

/// As WebGPU lays a cube map out.
fn cube_direction(face: usize, Vec2 { x: u, y: v }: Vec2) -> Vec3 {
    let faces = [[1., -v, -u], [-1., -v, u], [u, 1., v], [u, -1., -v], [u, -v, 1.], [-u, -v, -1.]];
    Vec3::from(faces[face]).normalize()
}
