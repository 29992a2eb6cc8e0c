//! Reads a picture as a galaxy: where its sky, its arms and its bulges are.
//!
//! A published picture is tone-mapped flat, and a photograph has a sky and a frame. This gives the
//! contrast back, and takes those away.

use glam::{FloatExt, UVec2, Vec2, Vec3, Vec4};

use super::plane::Plane;
use crate::universe::curves::smoothstep;
use crate::universe::palette::LUMINANCE;

/// In texels of a plane 256 wide: the blurs that show an arm's neighbourhood, and the disc under the arms.
const NEAR_BLUR: f32 = 1.3;
const WIDE_BLUR: f32 = 7.0;
/// The level that keeps its light as contrast is added, and the power on an arm's excess over the disc.
const MID_TONE: f32 = 0.12;
const ARM_CONTRAST: f32 = 1.7;
/// The thick disc's share of the light, away from a bulge and in one.
const THICK_SHARES: [f32; 2] = [0.14, 0.8];
/// Its scale heights, in thicknesses.
const THICK_HEIGHTS: [f32; 2] = [0.22, 0.55];
/// Old stars are warmer than the picture's mean, and a bulge's are golden.
const OLD_LIGHT: [Vec3; 2] = [Vec3::new(1.35, 0.95, 0.62), Vec3::new(1.25, 0.65, 0.29)];
/// The face-on optical depth of the dust that the picture does not show, where it is white.
const DIFFUSE_DUST: f32 = 0.4;
/// How many times as much again an arm's inner edge has.
const EDGE_DUST: f32 = 4.0;
/// The power on a bulge's blurred light, which gives back the peak that the picture has clipped.
const BULGE_CONTRAST: f32 = 2.0;

/// It draws a round cloud out to about three times its width.
const MOST_WINDING: f32 = 1.3;

pub fn luminance(light: Vec4) -> f32 {
    light.truncate().dot(LUMINANCE)
}

pub struct Grading {
    /// The picture, slightly blurred.
    pub near: Plane,
    /// The factor from the picture to the thin disc; the diffuse dust; the weight of dust lanes; and how much
    /// it is a bulge.
    pub thin: Plane,
    /// The thick disc's light, and its scale height.
    pub thick: Plane,
    /// In texture coordinates.
    pub centre: Vec2,
    /// From 0 to 1.
    pub nucleus: f32,
    /// As in [`GalaxyVolume`](crate::render::GalaxyVolume).
    pub winding: f32,
}

impl Grading {
    /// `flatness` is how much contrast to add, from 0 to 1.
    pub fn of(picture: &Plane, flatness: f32) -> Self {
        let scale = picture.size.max_element() as f32 / 256.0;
        let near = picture.blurred(NEAR_BLUR * scale);
        let wide = near.blurred(WIDE_BLUR * scale);
        let peak = near.texels.iter().copied().map(luminance).fold(1e-6, f32::max);
        let (sky, bulges) = (sky_level(picture).min(0.12 * peak), bulge_weight(&near, peak));

        // The gain on the picture's light, its level, its contrast with the disc, and how much it is a bulge.
        let fields = Plane::from_fn(picture.size, |cell| {
            let (level, around) =
                (luminance(near.at(cell)) / peak, luminance(wide.at(cell)) / peak);
            let bulge = bulges * smoothstep(0.25, 0.8, level) * smoothstep(0.2, 0.45, around);
            let arm = ((level + 1e-3) / (around + 1e-3)).clamp(0.4, 1.8);
            let contrast = (level / MID_TONE).powf(0.5 * flatness)
                * arm.powf(ARM_CONTRAST * flatness * (1.0 - bulge))
                * (around / 0.6 + 1e-3).powf(BULGE_CONTRAST * flatness * bulge);
            // A photograph's foreground stars stand on its sky, and go with it.
            let standing = level.min(around * around / level.max(1e-6) * 3.0);
            let gain = 1.0.lerp(0.55, flatness)
                * contrast
                * unframed(picture.uv_of(cell), standing, sky / peak)
                / peak.sqrt();
            Vec4::new(gain, level, arm, bulge)
        });
        let thick = Plane::from_fn(picture.size, |cell| {
            let [gain, _, _, bulge] = fields.at(cell).into();
            let share = THICK_SHARES[0].lerp(THICK_SHARES[1], bulge);
            let light = near.at(cell).truncate() * OLD_LIGHT[0].lerp(OLD_LIGHT[1], bulge);
            (light * gain * share).extend(THICK_HEIGHTS[0].lerp(THICK_HEIGHTS[1], bulge))
        });
        let thick = thick.blurred(NEAR_BLUR * scale);
        let centre = centre_of(&Plane::from_fn(wide.size, |cell| {
            thick.at(cell) * luminance(wide.at(cell)).powi(2)
        }));
        let thin = Plane::from_fn(picture.size, |cell| {
            let [gain, level, arm, bulge] = fields.at(cell).into();
            let lit = (level * gain * peak.sqrt()).min(0.5).sqrt();
            // Dust thins outwards far more slowly than light, which gives a disc seen edge on its dark lane.
            let even = DIFFUSE_DUST * (lit * arm).powf(0.35);
            // Gas piles up as it overtakes an arm, so the lanes lie along the arms' inner edges.
            let uv = picture.uv_of(cell);
            let outwards = ((uv - centre) * picture.size.as_vec2()).normalize_or_zero();
            let arm_at = |texels: f32| {
                fields.bilinear(uv + texels * scale * outwards / picture.size.as_vec2()).z
            };
            let lane = smoothstep(0.02, 0.3, arm_at(0.3) - arm_at(-2.0)) * (1.0 - bulge);
            let diffuse = even * (flatness.sqrt() + EDGE_DUST * flatness.powi(2) * lane);
            let share = 1.0 - THICK_SHARES[0].lerp(THICK_SHARES[1], bulge);
            Vec4::new(gain * share, diffuse, smoothstep(0.0, 0.25, lit), bulge)
        });
        let nucleus = fields.bilinear(centre).w * peak.sqrt();
        Self { winding: winding(&near, centre), near, thin, thick, centre, nucleus }
    }
}

/// The middle of the brightest light that is near the brightest texel.
fn centre_of(light: &Plane) -> Vec2 {
    let level = |cell: &UVec2| luminance(light.at(*cell));
    let brightest = light.cells().max_by(|a, b| level(a).total_cmp(&level(b))).unwrap_or_default();
    let is_near = |cell: &UVec2| light.uv_of(*cell).distance(light.uv_of(brightest)) < 0.05;
    let weighted = |cell: UVec2| {
        light.uv_of(cell).extend(1.0) * ((level(&cell) - 0.8 * level(&brightest)).max(0.0) + 1e-12)
    };
    let sum: Vec3 = light.cells().filter(is_near).map(weighted).sum();
    sum.truncate() / sum.z
}

/// Across a spiral arm the light changes both outwards and round, and their product says which way it winds.
fn winding(near: &Plane, centre: Vec2) -> f32 {
    let level = |uv: Vec2| luminance(near.bilinear(uv)).sqrt();
    let (size, mut sums) = (near.size.as_vec2(), Vec2::ZERO);
    for uv in near.cells().map(|cell| near.uv_of(cell)) {
        let outwards = ((uv - centre) * size).normalize_or_zero();
        let [radial, round] = [outwards, outwards.perp()]
            .map(|step| level(uv + step / size) - level(uv - step / size));
        sums += Vec2::new(radial * round, radial * radial + round * round);
    }
    (-MOST_WINDING * 12.0 * sums.x / (sums.y + 1e-12)).clamp(-MOST_WINDING, MOST_WINDING)
}

/// The luminance that most of the border is below.
fn sky_level(picture: &Plane) -> f32 {
    let last = picture.size - 1;
    let rows = (0..=last.x).flat_map(|x| [UVec2::new(x, 0), UVec2::new(x, last.y)]);
    let columns = (0..=last.y).flat_map(|y| [UVec2::new(0, y), UVec2::new(last.x, y)]);
    let mut border: Vec<f32> =
        rows.chain(columns).map(|cell| luminance(picture.at(cell))).collect();
    let rank = border.len() * 2 / 3;
    *border.select_nth_unstable_by(rank, f32::total_cmp).1
}

/// A bulge is a small part of a galaxy. Where much of a picture is near its peak, it is a sketch, and has none.
fn bulge_weight(near: &Plane, peak: f32) -> f32 {
    let above = |level: f32| {
        near.texels.iter().filter(|&&light| luminance(light) > level * peak).count() as f32
    };
    smoothstep(0.35, 0.15, above(0.5) / above(0.03).max(1.0))
}

/// The share of the light that is kept. The sky's goes, and towards the edges ever brighter light too, so
/// what is left ends along its own contours and not along the frame.
fn unframed(uv: Vec2, level: f32, sky: f32) -> f32 {
    let radius = (2.0 * uv - 1.0).length();
    let floor = 1.5 * sky + (6.0 * sky + 0.05) * smoothstep(0.62, 1.15, radius);
    let margin = 0.11.lerp(0.2, smoothstep(0.0, 0.005, sky));
    let inside = uv.min(1.0 - uv).map(|from_edge| smoothstep(0.0, margin, from_edge));
    inside.element_product() * level * level / (level * level + floor * floor + 1e-12)
}
