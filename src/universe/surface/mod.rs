//! Paints a body's surface, from its nature, its seed and its terrain. Many of Sol's have real maps.

mod gas;
mod living;
mod look;
mod noise;
mod photographs;
mod solid;

use std::f64::consts::{PI, TAU};
use std::future::poll_fn;
use std::task::Poll;

use glam::{DVec2, DVec3, FloatExt, Vec2, Vec3, Vec4};
use image::RgbaImage;
pub use look::{Look, linear};
pub use noise::Noise;
use photographs::Photograph;
pub use photographs::forget_decoded;
use rayon::prelude::*;

use super::curves::{log_smoothstep, smoothstep};
use crate::render::{GlobeMaps, MipChain, SurfaceMaps};
use crate::system::{Body, Ground, Nature, Terrain};
use crate::tasks::yield_now;

/// Over a wide texel true slopes are too slight to see, so from afar they are made this much steeper.
const MOST_EXAGGERATION: f32 = 2.8;
/// A dusty sky lights every slope alike, so relief needs more.
const MOST_EXAGGERATION_IN_DUST: f32 = 4.6;
/// A giant's bright clouds stand above its dark ones: white over black, by this share of its radius.
const CLOUD_RELIEF: f32 = 0.002;
/// Spots are several times the size of texels, so only this many rows of a globe are held at once.
const BAND_ROWS: u32 = 32;

/// One place on a surface. Colours are sRGB, and all but the height run from 0 to 1.
#[derive(Clone, Copy)]
pub struct Spot {
    pub colour: Vec3,
    pub height_km: f32,
    /// There is water, or snow, where these are over a half.
    pub wetness: f32,
    pub snow: f32,
    pub glow: f32,
    pub plants: Plants,
    /// How thickly boulders lie.
    pub stones: f32,
}

#[derive(Clone, Copy, Default)]
pub struct Plants {
    /// How thickly trees stand, and grass grows.
    pub woods: f32,
    pub grass: f32,
    pub leaves: Vec3,
    /// Shares of the trees.
    pub conifers: f32,
    pub palms: f32,
    pub parasols: f32,
}

impl Default for Spot {
    fn default() -> Self {
        let ([height_km, wetness, snow, glow], plants) = ([0.0; 4], Plants::default());
        Self { colour: Vec3::ZERO, height_km, wetness, snow, glow, plants, stones: 1.0 }
    }
}

/// Paints one body at one resolution, so a globe and the ground under a ship agree.
pub struct Painter<'a> {
    body: &'a Body,
    look: Look,
    noise: Noise,
    terrain: Option<Terrain>,
    /// Of its ground or its cloud tops, of its cities' lights, and of the clouds over its ground.
    photograph: Option<Photograph>,
    lights: Option<Photograph>,
    clouds: Option<Photograph>,
    texel_km: f64,
}

impl<'a> Painter<'a> {
    pub fn new(body: &'a Body, texel_km: f64) -> Self {
        Self::over(Terrain::of(body).as_ref().map(Terrain::unshared), body, texel_km)
    }

    pub fn over(terrain: Option<Terrain>, body: &'a Body, texel_km: f64) -> Self {
        let photograph = |layer| Photograph::of(body, layer, TAU * body.radius_km / texel_km);
        Self {
            terrain,
            photograph: photograph(""),
            lights: photograph("lights"),
            ..Self::without_maps(body, texel_km)
        }
    }

    /// It can paint nothing else.
    pub fn of_clouds(body: &'a Body, texel_km: f64) -> Self {
        let clouds = Photograph::of(body, "clouds", TAU * body.radius_km / texel_km);
        Self { clouds, ..Self::without_maps(body, texel_km) }
    }

    fn without_maps(body: &'a Body, texel_km: f64) -> Self {
        let noise = Noise::new(body.seed, (TAU * body.radius_km / texel_km) as f32);
        let [photograph, lights, clouds] = [None, None, None];
        Self {
            body,
            look: Look::of(body),
            noise,
            terrain: None,
            photograph,
            lights,
            clouds,
            texel_km,
        }
    }

    /// What a slope that is measured between its texels is multiplied by.
    pub fn exaggeration(&self) -> f32 {
        let most = match self.body.nature {
            Nature::Desert => MOST_EXAGGERATION_IN_DUST,
            _ => MOST_EXAGGERATION,
        };
        1.0.lerp(most, log_smoothstep(0.3, 20.0, self.texel_km))
    }

    /// Its clouds' colour, and their cover.
    pub fn cloud(&self, place: Vec3) -> Vec4 {
        let photographed = self.clouds.as_ref().map(|clouds| clouds.at(place, Vec2::ZERO));
        if self.look.is_overcast {
            return photographed
                .unwrap_or_else(|| gas::bands(&self.look, &self.noise, place).colour)
                .extend(1.0);
        }
        // The Earth's map makes thin cloud look thick.
        let invented = || gas::clouds(&self.noise, place, self.look.cloudiness);
        Vec3::ONE.extend(photographed.map_or_else(invented, |level| 0.92 * level.x.powf(2.8)))
    }

    /// As it looks from space, where the vertical is `up`.
    pub fn seen_from_space(&self, up: DVec3) -> Spot {
        match (&self.terrain, &self.photograph) {
            // It stands in until the clouds' own map is made.
            _ if self.look.is_overcast => Spot { colour: self.look.colours[1], ..Spot::default() },
            (Some(_), _) => self.ground(up.with_z(up.z * self.body.roundness.powi(2)).normalize()),
            (None, photograph) => {
                let spot = match photograph {
                    Some(it) => Spot { colour: it.at(up.as_vec3(), Vec2::ZERO), ..Spot::default() },
                    None => gas::bands(&self.look, &self.noise, up.as_vec3()),
                };
                Spot {
                    height_km: CLOUD_RELIEF * self.body.radius_km as f32 * spot.colour.y,
                    ..spot
                }
            }
        }
    }

    /// A solid body's surface.
    pub fn ground(&self, direction: DVec3) -> Spot {
        let Self { look, noise, .. } = self;
        let place = direction.as_vec3();
        let terrain = self.terrain.as_ref();
        let ground =
            terrain.map(|terrain| terrain.pitted_at(direction, self.texel_km)).unwrap_or_default();
        let painter = match self.body.nature {
            Nature::Terran | Nature::Ocean => living::invented,
            Nature::Desert => solid::desert,
            Nature::Ice => solid::ice,
            Nature::Lava => solid::lava,
            Nature::Volcanic => solid::sulphur,
            Nature::Hazy | Nature::Greenhouse => solid::murk,
            _ => solid::rock,
        };
        let spot = match &self.photograph {
            Some(photograph) => self.photographed(photograph, direction, &ground),
            None => painter(look, noise, place, &ground),
        };
        Spot { colour: weathered(spot.colour, &ground), height_km: ground.height_km as f32, ..spot }
    }

    fn photographed(&self, photograph: &Photograph, direction: DVec3, ground: &Ground) -> Spot {
        let up = direction.with_z(direction.z / self.body.roundness.powi(2)).normalize().as_vec3();
        // Seen closely, texels would show as a grid. Jittered, they pass for detail.
        let frequencies = [0.5, 10.0].map(|cycles| cycles / photograph.texel_angle());
        let shift_px =
            1.4 * Vec2::from([0, 1].map(|layer| self.noise.fbm(up, layer, frequencies, 0.7)));
        match &self.lights {
            Some(lights) => living::earth(
                [photograph, lights],
                (&self.look, &self.noise),
                (up, shift_px),
                ground,
            ),
            None if ground.depth_km > 0.0 => solid::murk(&self.look, &self.noise, up, ground),
            None => Spot { colour: photograph.at(up, shift_px), ..Spot::default() },
        }
    }

    /// Steep ground is bare of snow and leaves.
    pub fn on_slope(&self, spot: Spot, slope: f32) -> Spot {
        let cliff =
            self.look.cliff.map_or(0.85 * spot.colour, |cliff| cliff.lerp(spot.colour, 0.15));
        Spot {
            colour: spot
                .colour
                .lerp(cliff, 0.9 * smoothstep(0.55, 0.95, slope - 0.2 * spot.plants.woods)),
            snow: spot.snow * smoothstep(1.35, 0.35, slope),
            ..spot
        }
    }
}

fn weathered(colour: Vec3, ground: &Ground) -> Vec3 {
    if ground.depth_km > 0.0 {
        return colour;
    }
    let lightness = ground.lightness as f32;
    (colour * (1.0 + 0.13 * ground.grain as f32 + 0.5 * lightness.min(0.3)))
        .lerp(Vec3::splat(0.92), 0.5 * smoothstep(0.2, 0.9, lightness))
}

impl Spot {
    /// Its texel of each map, given its slope along their two axes.
    pub fn texels(self, slope: Vec2) -> [[u8; 4]; 2] {
        let root = (0.5 * slope).abs().map(f32::sqrt).copysign(slope);
        let material = (128.0 / 255.0 + 0.5 * root).extend(self.snow).extend(self.glow);
        [self.colour.extend(self.wetness).to_array(), material.to_array()]
            .map(|values| values.map(|value| (value * 255.0 + 0.5) as u8))
    }
}

/// From [`Spot::texels`], in rows.
pub fn maps([width, height]: [u32; 2], texels: impl Iterator<Item = [[u8; 4]; 2]>) -> SurfaceMaps {
    let both: (Vec<_>, Vec<_>) = texels.map(<(_, _)>::from).unzip();
    let [colour, material] = <[_; 2]>::from(both).map(|texels| {
        let image = RgbaImage::from_raw(width, height, texels.into_flattened());
        MipChain::new(image.expect("the rows are whole"))
    });
    SurfaceMaps { colour, material }
}

/// In one colour, at once. It has mip levels, or a software driver would compile the shader again.
pub fn plain(body: &Body) -> SurfaceMaps {
    let spot = Spot { colour: Look::of(body).colours[1], ..Spot::default() };
    maps([4, 2], [spot.texels(Vec2::ZERO); 8].into_iter())
}

/// Until a [`Painter`] of the body would not have to wait for a file.
pub async fn files_for(body: &Body, texels_round: f64) {
    let files = Photograph::files_of(body, texels_round).chain(Terrain::file_of(body));
    // Polled together, they are fetched together.
    let mut arrivals: Vec<_> = files.map(|file| Box::pin(file.arrival())).collect();
    poll_fn(|context| {
        arrivals.retain_mut(|arrival| arrival.as_mut().poll(context).is_pending());
        if arrivals.is_empty() { Poll::Ready(()) } else { Poll::Pending }
    })
    .await;
}

/// Each band of rows is one slice.
pub async fn paint(body: &Body, maps: &GlobeMaps) {
    files_for(body, maps.width().into()).await;
    for (index, band) in (0..).zip(bands(body, maps.width())) {
        maps.add(index * BAND_ROWS, band);
        yield_now().await;
    }
}

/// A globe's, from north to south. Each row runs from 180 degrees west eastwards.
pub fn bands(body: &Body, width: u32) -> impl Iterator<Item = SurfaceMaps> {
    /// A painter keeps all that it has read of the maps and the heights, so each does only this many.
    const ROWS_PER_PAINTER: u32 = 8 * BAND_ROWS;
    let (rows, step) = (width / 2, TAU / f64::from(width));
    let mut painter = Painter::new(body, step * body.radius_km);
    let per_km = painter.exaggeration() / (2.0 * painter.texel_km as f32);
    let from_pole = move |y: u32| step * (f64::from(y) + 0.5);
    let band = move |top: u32| {
        if top > 0 && top.is_multiple_of(ROWS_PER_PAINTER) {
            painter = Painter::new(body, painter.texel_km);
        }
        // With a row above and a row below, for the slopes.
        let spot = |index: u32| {
            let (longitude, from_pole) = (
                step * (f64::from(index % width) + 0.5) - PI,
                from_pole(top + index / width) - step,
            );
            painter.seen_from_space(
                (DVec2::from_angle(longitude) * from_pole.sin()).extend(from_pole.cos()),
            )
        };
        let spots: Vec<Spot> = (0..width * (BAND_ROWS + 2)).into_par_iter().map(spot).collect();
        let texel = |index: u32| {
            let (x, y) = (index % width, index / width + 1);
            let at = |x: u32, y: u32| spots[(y * width + x % width) as usize];
            let rise_km = Vec2::new(
                at(x + 1, y).height_km - at(x + width - 1, y).height_km,
                at(x, y - 1).height_km - at(x, y + 1).height_km,
            );
            let girth = (from_pole(top + y - 1) as f32).sin().max(0.05);
            at(x, y).texels(rise_km * per_km / Vec2::new(girth, 1.0))
        };
        maps([width, BAND_ROWS], (0..width * BAND_ROWS).map(texel))
    };
    (0..rows).step_by(BAND_ROWS as usize).map(band)
}
