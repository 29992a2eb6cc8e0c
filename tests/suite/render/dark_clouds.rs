//! The Milky Way's real dark clouds.

use std::sync::Arc;

use glam::{DVec3, UVec2, Vec2};
use tauceti::app::gpu::DesktopRenderer;
use tauceti::galaxy::{SOL_LY, SOL_SECTOR};
use tauceti::render::{DrawList, Nebulae};

use super::sky::{draw, mean, renderer, set_budget, sky_from};

/// The glow alone, three degrees of it at a time, at one exposure.
struct Photometer {
    renderer: DesktopRenderer,
    list: DrawList,
}

impl Photometer {
    fn new() -> Self {
        let mut list = sky_from(SOL_SECTOR, |camera| camera.distance_ly = 0.05);
        set_budget(&mut list, 0);
        let sky = list.sky.as_mut().unwrap();
        let turbulence = tauceti::render::Remade::by(|| (2, vec![glam::Vec4::ZERO; 8]));
        sky.nebulae = Arc::new(Nebulae { all: Vec::new(), turbulence });
        list.projection.size_px = UVec2::splat(32);
        list.projection.half_extent = Vec2::splat(1.5_f32.to_radians());
        (list.exposure.longest, list.exposure.key) = (0.3, 1.0);
        Self { renderer: renderer(), list }
    }

    fn read(&mut self, eye_ly: DVec3, direction: DVec3) -> f64 {
        let (projection, forward) = (&mut self.list.projection, direction.normalize().as_vec3());
        projection.right = forward.cross(glam::Vec3::Y).normalize();
        (projection.up, projection.forward) = (projection.right.cross(forward), forward);
        self.list.sky.as_mut().unwrap().eye_ly = eye_ly;
        mean(&draw(&mut self.renderer, &mut self.list).0)
    }
}

fn towards(longitude_deg: f64, latitude_deg: f64) -> DVec3 {
    let [l, b] = [longitude_deg, latitude_deg].map(f64::to_radians);
    DVec3::new(-l.sin() * b.cos(), b.sin(), -l.cos() * b.cos())
}

#[test]
fn the_rift_is_darker_than_the_band_beside_it_from_cygnus_to_ophiuchus() {
    let mut photometer = Photometer::new();
    // Each bright place is at least as far from the plane, so a plain band would fail.
    for (name, dark, bright) in [
        ("Cygnus", (74.0, -1.5), (71.0, 3.5)),
        ("Vulpecula", (57.0, 1.0), (57.0, -4.5)),
        ("Aquila", (38.0, 1.5), (38.0, -5.0)),
        ("Serpens", (28.0, 4.0), (27.0, -4.0)),
        ("Ophiuchus", (14.0, 8.0), (14.0, -8.0)),
        ("Rho Ophiuchi", (353.5, 16.5), (353.5, -16.5)),
        ("the Coalsack", (303.0, -0.5), (296.0, 1.0)),
    ] {
        let [dark, bright] = [dark, bright].map(|(l, b)| photometer.read(SOL_LY, towards(l, b)));
        assert!(dark < 0.8 * bright, "{name}: {dark} beside {bright}");
    }
}

#[test]
fn the_coalsack_shifts_against_the_band_as_a_cloud_600_light_years_away_would() {
    let (mut photometer, from_sol) = (Photometer::new(), towards(303.0, -0.5));
    let step_ly = 130.0 * towards(33.0, 0.0);
    let [there, where_it_was] = [600.0 * from_sol - step_ly, from_sol]
        .map(|direction| photometer.read(SOL_LY + step_ly, direction));
    assert!(there < 0.7 * where_it_was, "{there} beside {where_it_was}");
}
