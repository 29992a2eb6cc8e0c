// Air, after Hillaire (2020), "A Scalable and Production Ready Sky and Atmosphere Rendering Technique".
// A ray is marched for single scattering, and a table adds all the higher orders.
//
// `render/primitives/planet/atmosphere.rs` makes the tables. Their rows are heights, and their columns
// the light's angle from the zenith. Each holds square roots, so that twilight fits in half floats.
// lib/planet.wesl has the units.

import package::lib::planet::{Light, clamped, crossings, height_of, planet, scattering_table, skylight_table, to_lowest, transmittance_table, up_at};
import package::lib::reflectance::PI;
import package::lib::shadows::uneclipsed;

// What the air along a ray does to the light behind it.
struct AerialPerspective {
    in_scattering: vec3f,
    transmittance: vec3f,
}

// The radiance of a moonless night's air, where it is too thick to see through. It is far brighter than true.
const AIRGLOW = vec3f(0.0125, 0.0155, 0.019);

fn look_up(table: texture_2d<f32>, column: f32, height: f32) -> vec3f {
    let size = vec2f(textureDimensions(table));
    let place = vec2f(column, sqrt(max(height, 0.0) / planet.air.top));
    let root = textureSampleLevel(table, clamped, (place * (size - 1.0) + 0.5) / size, 0.0).rgb;
    return root * root;
}

// The columns crowd towards the horizontal, where twilight is.
fn twilight_column(cos_zenith: f32) -> f32 {
    return 0.5 + 0.5 * sign(cos_zenith) * sqrt(abs(cos_zenith));
}

// The share of a light that arrives past the horizon and through the air.
fn transmittance_to(light: Light, height: f32, cos_zenith: f32) -> vec3f {
    let above_ground = max(height, 0.0);
    let cos_horizon = -sqrt(above_ground * (2.0 * planet.radius + above_ground)) / (planet.radius + above_ground);
    let elevation = cos_zenith - cos_horizon;
    let through_air = look_up(transmittance_table, sqrt(max(elevation, 0.0) / (1.0 - cos_horizon)), height);
    return through_air * saturate(0.5 + 0.5 * elevation / max(light.angular_radius, 0.004));
}

// The share of a light that the sky sends to level ground.
fn skylight(height: f32, cos_zenith: f32) -> vec3f {
    return look_up(skylight_table, twilight_column(cos_zenith), height);
}

fn rayleigh_phase(cos_angle: f32) -> f32 {
    return 3.0 / (16.0 * PI) * (1.0 + cos_angle * cos_angle);
}

fn henyey_greenstein(cos_angle: f32, g: vec3f) -> vec3f {
    let spread = 1.0 + g * (g - 2.0 * cos_angle);
    return (1.0 - g * g) / (4.0 * PI) * inverseSqrt(spread) / spread;
}

// Of the gas and of the aerosols, over a step. It is exact if the height changes linearly along it.
fn mean_densities(start_height: f32, end_height: f32) -> vec2f {
    let per_height = 1.0 / vec2f(planet.air.scale_height, planet.air.mie_scale_height);
    let rise = max(abs(end_height - start_height) * per_height, vec2f(1e-2));
    return exp(-min(start_height, end_height) * per_height) * (1.0 - exp(-rise)) / rise;
}

// A tent, which on the Earth peaks at 25 km.
fn ozone_density(height: f32) -> f32 {
    return saturate(1.0 - abs(height / planet.air.scale_height - 3.0) / 1.8);
}

// Marches along a unit ray, from and to the distances of `span`. Only a sun can be eclipsed.
fn march_air(origin: vec3f, ray: vec3f, span: vec2f, steps: i32, light: Light, is_sun: bool) -> AerialPerspective {
    let inside = crossings(origin, ray, planet.air.top);
    let first = max(inside.x, span.x);
    let last = min(inside.y, span.y);
    let densest = clamp(to_lowest(origin, ray), first, last);
    let split = clamp((densest - first) / max(last - first, 1e-6), 1e-4, 0.9999);
    let cos_angle = dot(ray, light.direction);
    let rayleigh_lobe = planet.air.rayleigh * rayleigh_phase(cos_angle);
    let mie_lobe = planet.air.mie_scattering * henyey_greenstein(cos_angle, planet.air.anisotropy);

    var air = AerialPerspective(vec3f(0.0), vec3f(1.0));
    var start = first;
    var start_height = max(height_of(origin + ray * first), 0.0);
    let count = select(0, steps, planet.air.rayleigh.b * (last - first) > 0.0);
    for (var index = 1; index <= count; index++) {
        // The steps grow quadratically away from the densest point.
        let along = f32(index) / f32(steps) - split;
        let side = select(vec2f(last - densest, 1.0 - split), vec2f(first - densest, split), along < 0.0);
        let end = densest + side.x * (along * along) / (side.y * side.y);
        let end_height = max(height_of(origin + ray * end), 0.0);
        // The light is sampled towards the step's denser end.
        let share = 0.5 - 0.1 * clamp((end_height - start_height) / planet.air.scale_height, -3.5, 3.5);
        let point = origin + ray * mix(start, end, share);
        let height = mix(start_height, end_height, share);
        let cos_zenith = dot(up_at(point), light.direction);

        let density = mean_densities(start_height, end_height);
        let extinction = planet.air.rayleigh * density.x + planet.air.mie_extinction * density.y + planet.air.ozone * ozone_density(height);
        let single = (rayleigh_lobe * density.x + mie_lobe * density.y) * transmittance_to(light, height, cos_zenith);
        let multiple = (planet.air.rayleigh * density.x + planet.air.mie_scattering * density.y) * look_up(scattering_table, twilight_column(cos_zenith), height);
        var lit = single + multiple;
        if is_sun {
            let shadow = uneclipsed(point);
            // The penumbra is brightened, so that totality has its sunset all round.
            lit = single * pow(shadow.direct, vec3f(0.38, 0.58, 0.9)) + multiple * shadow.scattered;
        }
        let optical_depth = extinction * (end - start);
        let step_transmittance = exp(-optical_depth);
        // The mean transmittance over the step, which for thin air would lose its digits.
        let mean = select((1.0 - step_transmittance) / optical_depth, vec3f(1.0), optical_depth < vec3f(1e-3));
        air.in_scattering += air.transmittance * mean * lit * (end - start);
        air.transmittance *= step_transmittance;
        start = end;
        start_height = end_height;
    }
    air.in_scattering *= PI * light.colour;
    return air;
}

// From the eye, in sunlight and airglow.
fn aerial_perspective(ray: vec3f, distance: f32, steps: i32) -> AerialPerspective {
    let air = march_air(planet.eye, ray, vec2f(0.0, distance), steps, planet.sun, true);
    let opacity = 1.0 - air.transmittance;
    let airglow = AIRGLOW * planet.near.airglow * sqrt(opacity * opacity.g);
    return AerialPerspective(air.in_scattering + airglow, air.transmittance);
}
