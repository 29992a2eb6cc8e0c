//! Another galaxy's bulge, disc and arms, from its Hubble type and its shape in the sky.
//!
//! Lengths are in its radii. `shaders/lib/far_galaxy.wesl` draws its light, and its stars are placed here.

use std::f32::consts::{PI, TAU};

use glam::{FloatExt, Mat3, Quat, Vec2, Vec3, vec3, vec4};

use super::dice::Dice;
use super::{photometry, showpieces};
use crate::galaxy::{DeepSkyKind, DeepSkyObject};
use crate::render::{ARM_WINDING, DISC_SCALE_LENGTH, NebulaForm, NebulaLook};

/// A disc's thickness over its width, as it looks edge on.
const EDGE_ON_AXIS_RATIO: f32 = 0.13;
/// The intensity of one that is seen face on and has no measured magnitude.
const USUAL_INTENSITY: f32 = 0.25;
/// Over its true light, as in a long exposure.
const GAIN: f32 = 3.0;
const OLD_LIGHT: Vec3 = vec3(1.25, 0.95, 0.66);
/// A dwarf's stars have few metals, and so are less red.
const DWARF_LIGHT: Vec3 = vec3(1.08, 0.99, 0.88);
/// Shares of the light, where much of it is drawn as points.
const DWARF_GLOW: f32 = 0.3;
const IRREGULAR_GLOW: f32 = 0.7;
const H_II_LIGHT: Vec3 = vec3(1.0, 0.16, 0.3);

#[derive(Clone, Copy)]
pub struct GalaxyModel {
    /// From its own axes, in which z is its pole and any bar lies along x.
    pub orientation: Quat,
    pub intensity: f32,
    /// Its intensity if it were seen face on.
    pub surface_brightness: f32,
    /// Of the light. The rest is the disc's.
    pub bulge_share: f32,
    bulge_radius: f32,
    bulge_flatness: f32,
    /// Along Hubble's sequence: 0 is lenticular, 0.1 is Sa, 0.5 is Sc and 1 is irregular.
    pub stage: f32,
    bar_length: f32,
    pub is_dwarf: bool,
}

impl GalaxyModel {
    pub fn of(object: &DeepSkyObject) -> Option<Self> {
        let seen = object.observation.as_ref().filter(|_| object.kind == DeepSkyKind::Galaxy)?;
        let (morphology, axis_ratio) =
            (seen.morphology.unwrap_or("S"), seen.size_arcmin[1] / seen.size_arcmin[0]);
        let stage = stage(morphology);
        let is_dwarf = morphology == "dwarf";

        // Hubble's formula gives a disc's inclination. A spheroid is taken to be seen from its side.
        let thinnest = EDGE_ON_AXIS_RATIO.powi(2);
        let cosine = ((axis_ratio.powi(2) - thinnest) / (1.0 - thinnest)).max(1e-3).sqrt();
        let cosine = if stage.is_some() { cosine } else { 0.0 };
        let cosine = showpieces::inclination(object).map_or(cosine, f32::cos);
        let (major, to_sol) = (seen.major_axis.as_vec3(), object.facing.as_vec3());
        let pole = to_sol * cosine + to_sol.cross(major) * (1.0 - cosine * cosine).max(0.0).sqrt();
        let tilt = Quat::from_mat3(&Mat3::from_cols(major, pole.cross(major), pole));

        let (bulge_share, bulge_radius, bulge_flatness) = match stage {
            Some(stage) => {
                (0.7 * (-2.8 * stage).exp() * (1.0 - stage), 0.24.lerp(0.04, stage.sqrt()), 0.62)
            }
            None if is_dwarf => (1.0, 0.3, axis_ratio),
            None => (1.0, 0.26, axis_ratio),
        };
        let intensity = photometry::intensity(object).unwrap_or(USUAL_INTENSITY * axis_ratio);
        let is_barred = morphology.starts_with("SB") || morphology == "Irr";
        let turns = if morphology == "Irr" { 0.0 } else { Dice::new(object, 1).unit() };
        let bar_angle = showpieces::bar_angle(object).unwrap_or(TAU * turns);
        Some(Self {
            orientation: tilt * Quat::from_rotation_z(bar_angle),
            intensity: GAIN * intensity,
            surface_brightness: GAIN * intensity / axis_ratio,
            bulge_share,
            bulge_radius,
            bulge_flatness,
            stage: stage.unwrap_or(0.0),
            bar_length: if is_barred { 0.2.lerp(0.38, stage.unwrap_or(0.0).powi(2)) } else { 0.0 },
            is_dwarf,
        })
    }

    pub fn look(&self, seed: Vec3) -> NebulaLook {
        let bulge =
            if self.is_dwarf { DWARF_GLOW * DWARF_LIGHT } else { OLD_LIGHT } * self.bulge_share;
        let disc = (1.0 - self.bulge_share) * 1.0.lerp(IRREGULAR_GLOW, self.stage.powi(4));
        // A dwarf has no cusp, which the sign tells the shader.
        let radius = if self.is_dwarf { -self.bulge_radius } else { self.bulge_radius };
        NebulaLook {
            form: NebulaForm::Galaxy,
            shape: vec4(radius, self.bulge_flatness, self.stage, self.bar_length),
            seed,
            colours: [bulge, Vec3::splat(disc), H_II_LIGHT * disc]
                .map(|light| light * self.intensity),
        }
    }

    /// Whether its brightest stars are young ones in a disc, and not old ones in a spheroid.
    pub fn forms_stars(&self) -> bool {
        self.stage > 0.0
    }

    /// Where one of those is, along the galaxy's axes. `ball` is a place in a round cluster.
    pub fn star(&self, ball: Vec3, dice: &mut Dice) -> Vec3 {
        if !self.forms_stars() {
            return self.orientation * (ball * vec3(1.0, 1.0, self.bulge_flatness));
        }
        // Two exponential draws make an exponential disc. What would fall beyond a soft edge is folded in.
        let lengths = -(dice.unit() * dice.unit()).max(1e-9).ln();
        let radius = (1.2 * DISC_SCALE_LENGTH * lengths) % 0.45.lerp(0.95, dice.unit());
        let winding = ARM_WINDING[0].lerp(ARM_WINDING[1], self.stage);
        let arm =
            winding * (radius.hypot(0.08).max(self.bar_length) / self.bar_length.max(0.08)).ln();
        let scatter = (dice.unit() - dice.unit()) * dice.unit() * 2.2.lerp(5.0, self.stage.powi(4));
        let angle = arm + scatter + if dice.unit() < 0.5 { PI } else { 0.0 };
        let height = (dice.unit() - dice.unit()) * 0.012.lerp(0.05, self.stage.powi(4));
        self.orientation * (radius * Vec2::from_angle(angle)).extend(height)
    }
}

/// None if it has no disc.
fn stage(morphology: &str) -> Option<f32> {
    Some(match morphology.trim_start_matches(['S', 'B']) {
        "E" | "dwarf" => return None,
        "0" => 0.0,
        "a" => 0.1,
        "ab" => 0.2,
        "bc" => 0.4,
        "c" => 0.5,
        "cd" => 0.6,
        "d" => 0.7,
        "dm" => 0.8,
        "m" => 0.9,
        "Irr" => 1.0,
        _ => 0.3,
    })
}
