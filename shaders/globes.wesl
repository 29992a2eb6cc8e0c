// A planet or a moon from afar, as a ray-traced impostor: the ellipsoid, its air and its rings are all
// traced in the fragment shader of one octagon. It is the terrain's coarsest level, and is lit by the same code.
//
// lib/planet.wesl has the units; besides those:
//   impact       the impact parameter: how near a ray's line comes to the body's centre
//   footprint    a pixel's width at the point being shaded

import constants::{HAS_AIR, HAS_RINGS, IS_FINE};
import package::lib::atmosphere::{AerialPerspective, march_air};
import package::lib::colour::decode_srgb;
import package::lib::impostor::{clip_of_ray, impostor_ray};
import package::lib::material::{STARLIGHT, illumination_at, shade, surface_from, through_air};
import package::lib::planet::{planet, stretched, to_lowest, up_at};
import package::lib::reflectance::PI;
import package::lib::shadows::{ring_shadow, rings_at, ringshine};
import package::lib::weather::{billow, deck_over, deck_relief};

// The two of `SurfaceMaps` in Rust, equirectangular.
@group(2) @binding(0) var colour_map: texture_2d<f32>;
@group(2) @binding(1) var material_map: texture_2d<f32>;
@group(2) @binding(2) var map_sampler: sampler;

const ICE_FIELD_KM = vec2f(0.0, 1.6);

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) ray: vec3f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Varyings {
    let ray = impostor_ray(planet.impostor.bounds, index);
    return Varyings(clip_of_ray(ray), ray * planet.to_camera);
}

// Premultiplied. The ring is a slab of particles that scatter once (Chandrasekhar 1960).
fn shade_rings(point: vec3f, ray: vec3f, footprint: f32) -> vec4f {
    let radius = length(point.xy);
    let cos_view = max(abs(ray.z), 0.01);
    let cos_sun = max(abs(planet.sun.direction.z), 0.02);
    // Seen at a slant, a pixel spans more of the radius in front and behind than at the sides.
    let slant = dot(point.xy, ray.xy) / radius / cos_view;
    let ring = rings_at(radius, 0.8 * footprint * sqrt(1.0 + slant * slant));
    let through = exp(-ring.a / vec2f(cos_view, cos_sun));
    let reflected = cos_sun / (cos_view + cos_sun) * (1.0 - through.x * through.y);
    // The unlit side is brightest where the rings are neither empty nor opaque.
    let transmitted = 0.5 * ring.a / cos_view * sqrt(through.x * through.y) + 0.02 * (1.0 - through.x);
    let phase = 1.15 - 0.45 * dot(ray, planet.sun.direction);
    // The planet's shadow is that of a sphere, in the space where it is one.
    let sunward = normalize(stretched(planet.sun.direction));
    let along = -dot(stretched(point), sunward);
    let impact = length(stretched(point) + along * sunward);
    let penumbra = along * planet.sun.angular_radius + footprint / sqrt(cos_view);
    let shadow = select(1.0, smoothstep(-1.0, 1.0, (impact - planet.radius) / penumbra), along > 0.0);
    let lit = select(transmitted, reflected, ray.z * planet.sun.direction.z < 0.0) * phase * mix(0.008, 1.0, shadow);
    return vec4f(decode_srgb(ring.rgb) * (planet.sun.colour * lit + STARLIGHT * (1.0 - through.x)), 1.0 - through.x);
}

fn equirectangular_uv(up: vec3f) -> vec2f {
    return vec2f(atan2(up.y, up.x) / (2.0 * PI) + 0.5, acos(clamp(up.z, -1.0, 1.0)) / PI);
}

// A giant's eddies, as detail for `surface_from`. Its jets carry them, and each half of the period a fresh set
// fades in before the shear can draw the last out too far, as in Vlachos (2010), "Water Flow in Portal 2".
fn eddies(point: vec3f, up: vec3f, east: vec3f, footprint: f32) -> vec4f {
    const JET_REACH = 0.09;
    const DRAWN_OUT = vec3f(1.0, 1.0, 2.4);
    var sum = vec4f(0.0);
    for (var half = 0; half < 2; half++) {
        let age = fract(planet.impostor.flow + 0.5 * f32(half)) - 0.5;
        var place = point - east * planet.radius * JET_REACH * age * cos(19.0 * up.z) * (1.0 - up.z * up.z);
        var period = 0.31 * planet.radius;
        for (var octave = 0; octave < 4; octave++) {
            let value = billow(place * DRAWN_OUT, period, footprint) - 0.5;
            let slope = vec2f(
                billow((place + east * 0.02 * period) * DRAWN_OUT, period, footprint),
                billow((place + cross(up, east) * 0.01 * period) * DRAWN_OUT, period, footprint),
            ) - 0.5 - value;
            sum += vec4f(0.22 * slope, 0.1 * value, 0.0) * sqrt(1.0 - 2.0 * abs(age));
            // Small eddies curl round large ones.
            place += (east * slope.y - cross(up, east) * slope.x) * 0.05 * period;
            period *= 0.27;
        }
    }
    return sum;
}

fn shade_ground(point: vec3f, ray: vec3f, face_on_footprint: f32, air: AerialPerspective) -> vec3f {
    let up = up_at(point);
    let footprint = 0.8 * face_on_footprint * inverseSqrt(max(-dot(up, ray), 0.02));
    // Found by hand, since derivatives would jump at the maps' seam and at the limb.
    let level = log2(footprint * planet.impostor.map_width / (2.0 * PI * planet.radius));
    let east = normalize(vec3f(-up.y, up.x, 0.0) + 1e-6);
    var detail = vec4f(0.0);
    if IS_FINE && planet.impostor.flow >= 0.0 {
        detail = eddies(point, up, east, footprint);
    }
    let uv = equirectangular_uv(up) + 0.006 * detail.yx;
    let surface = surface_from(textureSampleLevel(colour_map, map_sampler, uv, level), textureSampleLevel(material_map, map_sampler, uv, level), detail, 1.0, up, east);

    var light = illumination_at(point, up, 0.0);
    var on_deck = light;
    var deck = vec4f(0.0);
    var lit_air = air;
    if HAS_AIR {
        deck = deck_over(point, up, ray, 1e9, footprint, false);
        if IS_FINE {
            deck = vec4f(deck.rgb * deck_relief(point, up, footprint, false), deck.a);
            on_deck = illumination_at(point, up, planet.clouds.top);
            light.sun *= 1.0 - 0.8 * deck_over(point, up, -planet.sun.direction, 1e9, footprint, false).a;
        }
    }
    if HAS_RINGS {
        let shadow = ring_shadow(point);
        light.sun *= shadow;
        light.sky = light.sky * shadow + planet.sun.colour * ringshine(up);
        on_deck.sun *= shadow;
        lit_air.in_scattering *= shadow;
    }
    return through_air(shade(surface, light, 1.3 * light.sky, up, ray), deck, on_deck, up, ray, lit_air);
}

// Suns are drawn before globes, so a globe leaves out whatever of itself is behind one.
fn clear_of_sun(ray: vec3f) -> f32 {
    let along = dot(planet.impostor.nearer_sun, ray);
    let clearance = length(cross(planet.impostor.nearer_sun, ray)) - 1.0;
    return select(1.0, saturate(0.5 + clearance / (along * planet.pixel_angle)), along > 0.0);
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    let ray = normalize(in.ray);
    // All else is measured from here, since the eye may be too far off for an f32.
    let to_nearest = max(to_lowest(planet.eye, ray), 0.0);
    let nearest = planet.eye + ray * to_nearest;
    let impact = length(stretched(nearest));
    let half_chord = sqrt(max((planet.radius - impact) * (planet.radius + impact), 0.0)) / length(stretched(ray));
    let footprint = planet.pixel_angle * max(to_nearest - half_chord, 0.01 * planet.radius);
    let coverage = saturate((planet.radius - impact) / footprint + 0.5);

    var air = AerialPerspective(vec3f(0.0), vec3f(1.0));
    if HAS_AIR {
        let steps = select(select(2, 4, impact > 0.97 * planet.radius), 12, IS_FINE);
        // A limb that is thinner than a pixel is spread over one, or it would be a row of dots.
        let resolved = select(min(2.5 * planet.air.scale_height / footprint, 1.0), 1.0, impact < planet.radius);
        let lowered = nearest * mix(planet.radius / impact, 1.0, resolved);
        air = march_air(lowered, ray, vec2f(-to_nearest, select(1e9, -half_chord, impact < planet.radius)), steps, planet.sun, true);
        air = AerialPerspective(air.in_scattering * resolved, mix(vec3f(1.0), air.transmittance, resolved));
    }
    let ground = shade_ground(nearest * min(planet.radius / impact, 1.0) - ray * half_chord, ray, footprint, air);
    var colour = mix(vec4f(air.in_scattering, 1.0 - air.transmittance.g), vec4f(ground, 1.0), coverage);

    if HAS_RINGS && planet.eye.z * ray.z < 0.0 {
        let beyond = -nearest.z / ray.z;
        // Near the eye, chunks of ice take over.
        let unresolved = smoothstep(ICE_FIELD_KM.x, ICE_FIELD_KM.y, -planet.eye.z / ray.z);
        let rings = unresolved * shade_rings(nearest + ray * beyond, ray, planet.pixel_angle * (to_nearest + beyond));
        colour = select(colour + rings * (1.0 - colour.a), rings + colour * (1.0 - rings.a), beyond < 0.0);
    }
    return clamp(colour, vec4f(0.0), vec4f(1e3)) * planet.opacity * clear_of_sun(ray);
}
