//! A small picture of a body, made with no GPU from the same surface that its globe has.

use std::f64::consts::TAU;

use glam::{DVec3, FloatExt, Quat, Vec2, Vec3};
use image::{Rgb, RgbImage};

use super::curves::smoothstep;
use super::palette;
use super::surface::{Look, Painter};
use crate::system::{Body, BodyKind, Nature};

/// sRGB.
const BACKGROUND: Vec3 = Vec3::new(11.0 / 255.0, 14.0 / 255.0, 22.0 / 255.0);
/// In the picture's axes: x right, y up and z towards the eye.
const TO_SUN: Vec3 = Vec3::new(-0.58, 0.38, 0.72);
const SEA_GLINT: f32 = 0.35;

pub fn portrait(body: &Body, side_px: u32) -> RgbImage {
    let rings = body
        .rings
        .as_ref()
        .map(|it| [it.inner_km, it.outer_km].map(|km| (km / body.radius_km) as f32));
    let is_star = body.kind() == BodyKind::Star;
    let half_radii = if is_star { 1.7 } else { rings.map_or(1.14, |[_, outer]| 1.04 * outer) };
    let pixel = 2.0 * half_radii / side_px as f32;
    let globe =
        matches!(body.kind(), BodyKind::Planet | BodyKind::Moon).then(|| Globe::new(body, pixel));
    // From the picture's axes to the body's, whose pole leans towards the eye.
    let to_body = Quat::from_rotation_x(1.2) * Quat::from_rotation_z(-0.3);
    RgbImage::from_fn(side_px, side_px, |x, y| {
        let point =
            (Vec2::new(x as f32 + 0.5, y as f32 + 0.5) * pixel - half_radii) * Vec2::new(1.0, -1.0);
        let cover = smoothstep(1.0 + 0.6 * pixel, 1.0 - 0.6 * pixel, point.length());
        let normal = point.clamp_length_max(0.999).extend(0.0);
        let normal = normal.with_z((1.0 - normal.length_squared()).sqrt());
        let mut colour = match &globe {
            Some(globe) => globe.shade(normal, to_body * normal, point.length(), cover),
            None if is_star => star(body, normal.z, point.length(), cover),
            None => wheel(to_body, point, pixel),
        };
        if let Some([inner, outer]) = rings {
            let (radius, depth) = on_equator(to_body, point);
            let within = smoothstep(inner - pixel, inner + pixel, radius)
                * smoothstep(outer + pixel, outer - pixel, radius);
            let opacity = within
                * (0.62 + 0.2 * (11.0 * radius).sin())
                * if depth > 0.0 { 1.0 } else { 1.0 - cover };
            colour = colour.lerp(Vec3::new(0.8, 0.74, 0.64), opacity);
        }
        Rgb((colour.clamp(Vec3::ZERO, Vec3::ONE) * 255.0).round().as_u8vec3().into())
    })
}

/// Where the line of sight through a point meets the equator's plane: how far out, and how far towards the eye.
fn on_equator(to_body: Quat, point: Vec2) -> (f32, f32) {
    let pole = to_body.inverse() * Vec3::Z;
    let depth = -point.dot(pole.truncate()) / pole.z;
    (point.extend(depth).length(), depth)
}

struct Globe<'a> {
    ground: Painter<'a>,
    clouds: Option<Painter<'a>>,
    look: Look,
    /// The colour of its limb.
    air: Option<Vec3>,
}

impl<'a> Globe<'a> {
    fn new(body: &'a Body, pixel: f32) -> Self {
        let (look, texel_km) =
            (Look::of(body), (f64::from(pixel) * body.radius_km).min(TAU * body.radius_km / 64.0));
        let has_air = body.atmosphere.is_some_and(|air| air.pressure_bar > 0.05);
        let is_blue = matches!(body.nature, Nature::Terran | Nature::Ocean);
        Self {
            ground: Painter::new(body, texel_km),
            clouds: (look.is_overcast || look.cloudiness > 0.0)
                .then(|| Painter::of_clouds(body, texel_km)),
            air: has_air
                .then(|| if is_blue { Vec3::new(0.35, 0.58, 1.0) } else { look.colours[2] }),
            look,
        }
    }

    fn shade(&self, normal: Vec3, up: Vec3, from_middle: f32, cover: f32) -> Vec3 {
        let sunlight = (1.25 * normal.dot(TO_SUN).max(0.0) + 0.006).powf(1.0 / 2.2);
        let halo = self
            .air
            .map_or(Vec3::ZERO, |air| air * 0.5 * sunlight * smoothstep(1.1, 0.98, from_middle));
        if cover == 0.0 {
            return BACKGROUND + halo;
        }
        let spot = self.ground.seen_from_space(DVec3::from(up).normalize());
        let glint = normal.dot((TO_SUN + Vec3::Z).normalize()).max(0.0).powi(60)
            * smoothstep(0.4, 0.6, spot.wetness);
        let ground = (spot.colour + SEA_GLINT * glint)
            .lerp(Vec3::splat(0.95), smoothstep(0.4, 0.6, spot.snow));
        let cloud = self.clouds.as_ref().map(|clouds| clouds.cloud(up)).unwrap_or_default();
        let haze = 0.08.lerp(0.6, (1.0 - normal.z).powi(3));
        let surface = ground.lerp(cloud.truncate(), cloud.w);
        let lit = self.air.map_or(surface, |air| surface.lerp(air, haze)) * sunlight;
        (BACKGROUND + halo).lerp(lit + self.look.emissive.clamp_length_max(1.0) * spot.glow, cover)
    }
}

fn star(body: &Body, cos_view: f32, from_middle: f32, cover: f32) -> Vec3 {
    let is_dark = body.nature == Nature::BlackHole;
    let hue =
        palette::linear_of_temperature(if is_dark { 3500.0 } else { body.temperature_k as f32 })
            .powf(1.0 / 2.2);
    let glow = BACKGROUND + hue * 0.7 * smoothstep(1.7, 0.9, from_middle).powi(3);
    glow.lerp(if is_dark { Vec3::ZERO } else { hue.lerp(Vec3::ONE, 0.7 * cos_view) }, cover)
}

/// A station: its rim, its spokes and its hub.
fn wheel(to_body: Quat, point: Vec2, pixel: f32) -> Vec3 {
    let (radius, depth) = on_equator(to_body, point);
    let across = (to_body * point.extend(depth)).truncate().abs().min_element();
    let gap = ((radius - 0.88).abs() - 0.14)
        .min(point.length() - 0.15)
        .min((across - 0.03).max(radius - 0.9));
    BACKGROUND
        .lerp(Vec3::new(0.72, 0.76, 0.82) * (0.9 - 0.15 * point.x), smoothstep(pixel, -pixel, gap))
}
