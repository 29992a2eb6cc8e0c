//! Compiles shaders before they are needed, since that would be a stall in the middle of a zoom.

use std::sync::Arc;

use glam::{DVec3, Quat, UVec2, Vec2, Vec3, Vec4};
use image::RgbaImage;

use super::gpu::{Setup, Stream};
use super::primitive::Primitive;
use super::primitives::scene::ScenePrimitive;
use super::{
    Atmosphere, Band, Colour, DrawList, GalaxyVolume, Glare, Globe, GlobeMaps, Gpu, Line, MipChain,
    Nebula, NebulaForm, NebulaLook, Nebulae, Phase, Planet, PointLight, Projection, Remade,
    RingProfile, Sky, SkyDetail, Sprite, SpriteShape, StarBudget, Sun, SunSurface, SurfaceMaps,
};

/// A software driver compiles one shader for textures whose sides are powers of two, and one for the rest.
pub const TEXTURE_SIDES: [u32; 2] = [8, 12];

/// Makes the fine or the draft pipelines of a descent, for every renderer on the device. It takes seconds,
/// so a host calls it on another thread.
pub fn precompile_near_phase(gpu: &Gpu, is_fine: bool) {
    // It has one lock for all its work, so the frames would wait.
    if gpu.is_opengl() {
        return;
    }
    let (stream, format) = (&Stream::new(gpu), Phase::LIGHT_FORMAT);
    let setup = Setup { gpu, stream, format, phase: Phase::Near };
    ScenePrimitive::new(&setup).precompile(is_fine, &setup);
}

/// A software driver keeps over 20 MB for these.
pub fn release_fine_near_phase(gpu: &Gpu) {
    ScenePrimitive::FINE_SHADERS.iter().for_each(|shader| gpu.release_pipelines(shader));
}

/// Many drivers finish compiling a shader only when it first draws. These small lists, drawn unseen, have
/// one of each thing that a zoom to a planet brings into view.
pub fn lists(volume: &GalaxyVolume) -> impl Iterator<Item = DrawList> {
    // With two details the sky is a draft, and so there is no bloom.
    let under_skies = [2, 1]
        .map(|details| DrawList { sky: Some(sky(volume, details)), ..list(TEXTURE_SIDES[1]) });
    TEXTURE_SIDES.map(list).into_iter().chain(under_skies)
}

fn sky(volume: &GalaxyVolume, details: usize) -> Sky {
    let budget = StarBudget { most_stars: 0, least_whites: 0.0 };
    let detail = SkyDetail { glow_cell_pt: 1.0, star_cell_pt: 1.0, step_growth: 2.0, budget };
    Sky {
        volume: Arc::new(volume.stand_in()),
        eye_ly: DVec3::ZERO,
        scale_ly: 1.0,
        dust: 1.0,
        white: 1.0,
        stars: None,
        nebulae: Arc::new(nebula_round(DVec3::ZERO)),
        nebula_opacity: 1.0,
        transmittance: 1.0,
        has_only_specks: false,
        details: vec![detail; details],
    }
}

fn nebula_round(centre_ly: DVec3) -> Nebulae {
    let look = NebulaLook {
        form: NebulaForm::Cluster,
        shape: Vec4::ONE,
        seed: Vec3::ZERO,
        colours: [Vec3::ZERO; 3],
    };
    let nebula = Nebula {
        centre_ly,
        radius_ly: 1.0,
        orientation: Quat::IDENTITY,
        look,
        remote_gain: 1.0,
        is_observed: true,
    };
    Nebulae { all: vec![nebula], turbulence: Remade::by(|| (2, vec![Vec4::ZERO; 8])) }
}

fn list(texture_side: u32) -> DrawList {
    let mut list = DrawList::new(Projection::straight(UVec2::splat(texture_side)));
    let picture = |width| MipChain::new(RgbaImage::new(width, width / 2));
    let colour = Colour::rgb(0, 0, 0);
    list.point_lights.push(PointLight { position: Vec3::Z, flux: Vec3::ONE, glare_pt: 0.0 });
    list.bands.push(Band {
        centre: Vec3::Z,
        across: Vec3::X,
        along: Vec3::Y,
        inner_share: 0.5,
        colour,
    });
    // The first picture compiles these with no light target. A software driver compiles them again with one.
    let (start, end) = (Vec3::Z, Vec3::ONE);
    list.lines.push(Line { start, end, taper: [0.0; 2], width_pt: 1.0, colour });
    list.sprites.push(Sprite { position: start, radius_pt: 1.0, colour, shape: SpriteShape::Dot });

    let maps = Arc::new(GlobeMaps::by(move || SurfaceMaps {
        colour: picture(texture_side),
        material: picture(texture_side),
    }));
    let rings = Arc::new(RingProfile { span: Vec2::new(1.2, 2.0), texels: picture(8) });
    let air = Arc::new(Atmosphere::vacuum());
    let bare = Planet { eye: -3.0 * Vec3::Z, radius: 1.0, roundness: 1.0, ..Planet::default() };
    let planets = [
        Planet { air: Some(air), ..bare.clone() },
        Planet { rings: Some(rings), ..bare.clone() },
        bare,
    ];
    list.globes.extend(planets.map(|planet| Globe {
        centre: 3.0 * Vec3::Z,
        planet,
        maps: Arc::clone(&maps),
        coming_maps: None,
        nearer_sun: None,
    }));
    list.suns.push(Sun {
        centre: 3.0 * Vec3::Z,
        orientation: Quat::IDENTITY,
        hue: Vec3::ONE,
        radiance: 1.0,
        corona: 1.0,
        limb_darkening: 0.5,
        drift: Vec3::ZERO,
        surface: SunSurface::Gaseous(Box::default()),
        transmittance: Vec3::ONE,
        opacity: 1.0,
    });
    list.glares.push(Glare {
        direction: Vec3::Z,
        disc_radius_pt: 1.0,
        flux: Vec3::ONE,
        core_share: 1.0,
        reach_pt: 4.0,
    });
    list
}
