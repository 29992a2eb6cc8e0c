// The shadows of other bodies and of rings, at any point of a planet, its air or its rings.
// lib/planet.wesl has the units.

import constants::SCATTERED_INTO_UMBRA;
import package::lib::planet::{clamped, planet, ring_profile};

// Shares of the sunlight.
struct Eclipse {
    direct: vec3f,
    // Air outside an umbra lights the air within it.
    scattered: vec3f,
}

// About how much of the sun's disc a sphere leaves in sight. `universe/occultation.rs` has its twin.
fn uncovered_share(to_centre: vec3f, radius: f32) -> f32 {
    let along = dot(to_centre, planet.sun.direction);
    let sun_radius = max(along * planet.sun.angular_radius, 1e-3 * radius + 1e-6);
    let apart = length(to_centre - along * planet.sun.direction);
    let smaller = min(radius, sun_radius);
    let egress = saturate((apart - abs(radius - sun_radius)) / (2.0 * smaller + 1e-6));
    // Like discs part as a crescent, and unlike ones as at a straight edge.
    let parted = egress * mix(egress * (3.0 - 2.0 * egress), 1.27 - 0.27 * egress * egress, smaller / max(radius, sun_radius));
    return select(1.0, 1.0 - smaller * smaller / (sun_radius * sun_radius) * (1.0 - parted), along > 0.0);
}

fn uneclipsed(point: vec3f) -> Eclipse {
    let direct = mix(planet.occluder.umbra, vec3f(1.0), uncovered_share(planet.occluder.centre - point, planet.occluder.radius));
    return Eclipse(direct, max(direct, vec3f(SCATTERED_INTO_UMBRA)));
}

// sRGB albedo, and the optical depth face on. `footprint` is a pixel's extent along the radius.
fn rings_at(radius: f32, footprint: f32) -> vec4f {
    let width = max(planet.ring_span.y - planet.ring_span.x, 1e-3);
    let level = log2(footprint / width * f32(textureDimensions(ring_profile).x));
    let texel = textureSampleLevel(ring_profile, clamped, vec2f((radius - planet.ring_span.x) / width, 0.5), level);
    let inside = min(radius - planet.ring_span.x, planet.ring_span.y - radius);
    return vec4f(texel.rgb, -log(1.0 - 0.995 * texel.a * saturate(0.5 + inside / footprint)));
}

// The share of sunlight that gets through the rings.
fn ring_shadow(point: vec3f) -> f32 {
    let elevation = max(abs(planet.sun.direction.z), 1e-3);
    let crossing = point + planet.sun.direction * abs(point.z) / elevation;
    let optical_depth = rings_at(length(crossing.xy), 0.01 * planet.radius).a;
    return select(1.0, mix(exp(-optical_depth / elevation), 1.0, 0.03), point.z * planet.sun.direction.z < 0.0);
}

// The share of sunlight that the rings send to the ground. It is a fit by eye: from the equator they are
// edge on, near a pole they have set, and at midnight the planet's shadow lies on them.
fn ringshine(up: vec3f) -> f32 {
    let in_view = smoothstep(0.0, 0.35, abs(up.z)) * (1.0 - smoothstep(0.3, 0.95, abs(up.z)));
    let face = select(0.2, 1.0, up.z * planet.sun.direction.z > 0.0);
    let in_sunlight = 1.0 - 0.55 * saturate(-dot(up, planet.sun.direction));
    return 0.11 * abs(planet.sun.direction.z) * in_view * face * in_sunlight * f32(planet.ring_span.y > 0.0);
}
