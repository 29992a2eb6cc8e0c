//! The land and sea of worlds with life: the Earth's from its maps, and the rest from their seeds.

use glam::{FloatExt, Vec2, Vec3};

use super::look::ROCK_FACE;
use super::photographs::Photograph;
use super::{Look, Noise, Plants, Spot};
use crate::system::Ground;
use crate::universe::curves::smoothstep;

const SAND: Vec3 = Vec3::new(0.76, 0.7, 0.55);
const TUNDRA: Vec3 = Vec3::new(0.39, 0.39, 0.24);
/// For land where the Earth's photograph has only sea, or snow that the ground's own replaces.
const GREEN: Vec3 = Vec3::new(0.22, 0.3, 0.13);

/// What decides a place's plants and snow.
struct Climate {
    /// Of the lowland, from afar.
    colour: Vec3,
    /// The share of it that is wooded.
    lushness: f32,
    tree_line_km: f32,
    snow_line_km: f32,
    /// The share of its trees that have flat crowns.
    parasols: f32,
    /// How thickly palms stand along a desert's rivers.
    oasis: f32,
}

pub fn invented(look: &Look, noise: &Noise, place: Vec3, ground: &Ground) -> Spot {
    let [_, forest, dry, _] = look.colours;
    let chill = place.z.abs() + 0.07 * noise.fbm(place, 4, [3.0, 400.0], 0.6) - look.ice_line;
    if ground.depth_km > 0.0 {
        let floe = smoothstep(0.02, 0.055, chill);
        return Spot { snow: floe, wetness: 1.0 - floe, ..sea(look, ground) };
    }
    let dryness = noise.fbm(place, 6, [2.0, 1500.0], 0.6) + 0.8 * ground.region as f32
        - 0.32
        - 0.22 * (place.z * 8.0).cos();
    let (arid, warmth) = (smoothstep(-0.25, 0.35, dryness), smoothstep(0.06, -0.4, chill));
    let climate = Climate {
        colour: forest.lerp(dry, arid),
        lushness: 1.0 - arid,
        tree_line_km: (-1.5).lerp(3.4, warmth),
        snow_line_km: (-0.8).lerp(5.0, warmth),
        parasols: 0.45,
        oasis: 0.0,
    };
    land(&climate, noise, place, ground)
}

/// `day` and `night` are the Earth's two maps, and `shift_px` hides their texels.
pub fn earth(
    [day, night]: [&Photograph; 2],
    (look, noise): (&Look, &Noise),
    (up, shift_px): (Vec3, Vec2),
    ground: &Ground,
) -> Spot {
    let looks_wet = |colour: Vec3| {
        smoothstep(-0.01, 0.03, colour.z - colour.y) * smoothstep(0.5, 0.35, colour.x)
    };
    let seen = day.at(up, shift_px);
    if ground.depth_km > 0.0 {
        let sea = sea(look, ground);
        // The photograph has the colours of banks and of silt, and much of the sea floor besides.
        let shoal = smoothstep(0.25, 0.45, seen.y) * smoothstep(0.5, 0.3, seen.x);
        return Spot { colour: sea.colour.lerp(seen, 0.2 * looks_wet(seen) + 0.5 * shoal), ..sea };
    }
    let is_lake = looks_wet(seen)
        * smoothstep(0.9, 1.0, ground.region as f32)
        * smoothstep(0.1, 0.03, ground.mountains as f32);
    // Near a coast the photograph's land is mixed with sea, so the reddest of it nearby is taken.
    let around = (0..6).map(|step| day.at(up, shift_px + 1.5 * Vec2::from_angle(step as f32)));
    let inland = around
        .take(if ground.region < 0.999 { 6 } else { 0 })
        .max_by(|a, b| (a.x - a.z).total_cmp(&(b.x - b.z)));
    let colour = seen.lerp(inland.unwrap_or(seen), smoothstep(1.0, 0.7, ground.region as f32));
    let (whiteness, cos_latitude) = (smoothstep(0.3, 0.7, colour.z), up.truncate().length());
    let arid = smoothstep(0.0, 0.1, colour.x - colour.y);
    // Ice sheets are where the photograph has them. Mountains' snow is finer than it is.
    let ice_sheet = whiteness * smoothstep(0.6, 0.5, cos_latitude);
    let colour = (colour * 0.86 + Vec3::new(0.08, 0.085, 0.06))
        .lerp(GREEN, looks_wet(colour).max(smoothstep(0.06, 0.0, colour.x - colour.z) * whiteness));
    // A watered valley in a desert is narrower than a texel, and so is only a little darker and less red.
    let oasis = smoothstep(0.875, 0.91, colour.y / colour.x)
        * smoothstep(0.7, 0.6, colour.x)
        * smoothstep(0.38, 0.48, colour.x)
        * smoothstep(0.5, 0.2, ground.height_km as f32);
    let climate = Climate {
        colour,
        lushness: smoothstep(0.45, 0.22, colour.x) * (1.0 - arid),
        oasis: oasis * smoothstep(0.8, 0.87, cos_latitude),
        tree_line_km: 4.1 * cos_latitude.powf(1.7) - 0.6 * smoothstep(0.4, 0.3, cos_latitude),
        snow_line_km: 5.9 * cos_latitude.powf(2.1) + 1.5 * arid - 4.0 * ice_sheet,
        parasols: smoothstep(0.2, 0.33, colour.x) * smoothstep(0.85, 0.92, cos_latitude),
    };
    let land = land(&climate, noise, up, ground);
    Spot {
        colour: land.colour.lerp(look.colours[0], is_lake),
        wetness: is_lake,
        glow: smoothstep(0.12, 0.9, night.at(up, shift_px).x * (1.0 + 1.5 * ground.grain as f32))
            .sqrt(),
        ..land
    }
}

fn sea(look: &Look, ground: &Ground) -> Spot {
    let ([deep, _, _, shallow], depth_km) = (look.colours, ground.depth_km as f32);
    let colour = deep.lerp(shallow, smoothstep(0.1, -0.02, depth_km).powi(2));
    Spot {
        colour: colour.lerp(0.7 * SAND, 0.6 * smoothstep(0.003, 0.0, depth_km)),
        wetness: 0.6.lerp(1.0, smoothstep(0.0, 0.0005, depth_km)),
        ..Spot::default()
    }
}

/// Beaches, then woods and meadows, tundra, bare rock, and snow.
fn land(climate: &Climate, noise: &Noise, place: Vec3, ground: &Ground) -> Spot {
    let (height_km, grain) = (ground.height_km as f32, ground.grain as f32);
    let patches = noise.fbm(place, 7, [2200.0, 120_000.0], 0.85);
    let ragged_km = height_km + 0.25 * grain + 0.35 * patches;
    let above = |line_km: f32, span_km: f32| smoothstep(-span_km, span_km, ragged_km - line_km);
    let beach =
        smoothstep(0.0025, 0.001, height_km.abs()) * smoothstep(0.2, 0.1, ground.region as f32);
    let lushness = climate.lushness * (1.0 - above(climate.tree_line_km, 0.25)) * (1.0 - beach);
    let wooded = 0.5 * lushness - 0.48 + 0.25 * ground.mountains as f32 * lushness;
    // From afar a texel has both, in their shares.
    let blur = 0.05.lerp(0.4, noise.unresolved(9000.0));
    let woods = smoothstep(-blur, blur, patches + wooded) * smoothstep(0.0, 0.2, lushness);

    let groves = climate.oasis * (0.035 + 0.25 * smoothstep(0.0, 0.4, patches));

    let dappled = climate.colour * (1.0 + Vec3::new(0.2, 0.12, 0.08) * (grain - patches));
    let meadow = dappled * Vec3::ONE.lerp(Vec3::new(1.45, 1.35, 1.15), lushness);
    let alpine = above(climate.tree_line_km, 0.3) * climate.lushness.max(0.25);
    let bare = above(climate.tree_line_km.lerp(climate.snow_line_km, 0.6), 0.25)
        * climate.lushness.max(0.5);
    let colour = (meadow.lerp(0.74 * dappled, woods).lerp(TUNDRA, 0.7 * alpine))
        .lerp(ROCK_FACE * (1.0 + 0.3 * patches), bare)
        .lerp(SAND, beach);
    Spot {
        colour,
        snow: above(climate.snow_line_km, 0.45),
        plants: Plants {
            woods: woods.max(0.03 * lushness.sqrt()).max(groves),
            grass: smoothstep(0.0, 0.4, climate.lushness) * (1.0 - bare) * (1.0 - beach),
            leaves: 0.95 * climate.colour.lerp(GREEN, (4.0 * climate.oasis).min(0.8)),
            conifers: smoothstep(2.4, 0.8, climate.tree_line_km - height_km),
            palms: (0.3 * smoothstep(2.8, 3.6, climate.tree_line_km - 2.0 * height_km))
                .max((4.0 * climate.oasis).min(0.9)),
            parasols: climate.parasols,
        },
        stones: 0.04.lerp(0.6, (1.0 - lushness) * (0.3 + ground.mountains as f32).min(1.0)),
        ..Spot::default()
    }
}
