// A mesh instance, with a metallic-roughness material. Its plating is procedural: seams, rivets and wear
// are cut from its own coordinates, so it needs no texture.
//
// Lengths are in kilometres from the camera, and a mesh's own are in metres. Light is linear.
// lib/reflectance.wesl has the notation.

import constants::IS_FINE;
import package::lib::cascades::{Cascades, cascade_clip, cascade_shadow};
import package::lib::colour::decode_srgb;
import package::lib::depth::{Fragment, fragment_at, to_clip};
import package::lib::reflectance::{fresnel, ggx};

@group(0) @binding(1) var<uniform> cascades: Cascades;
@group(1) @binding(0) var shadow_map: texture_depth_2d;
@group(1) @binding(1) var shadow_sampler: sampler_comparison;

// The radiance of a lamp that is white.
const LAMP = 2.2;

// `MeshVertex` in Rust, and then the instance.
struct Vertex {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) colour: vec4f,
    @location(3) finish: vec4f,
    @location(4) origin: vec3f,
    @location(5) x_axis: vec3f,
    @location(6) y_axis: vec3f,
    @location(7) z_axis: vec3f,
    @location(8) to_sun: vec3f,
    @location(9) sunlight: vec3f,
    @location(10) to_world: vec3f,
    @location(11) worldlight: vec3f,
    @location(12) ambient: vec3f,
    @location(13) gas: vec2f,
}

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) own_position: vec3f,
    @location(3) colour: vec4f,
    @location(4) @interpolate(flat, either) finish: vec4f,
    @location(5) @interpolate(flat, either) to_sun: vec3f,
    @location(6) @interpolate(flat, either) sunlight: vec3f,
    @location(7) @interpolate(flat, either) to_world: vec3f,
    @location(8) @interpolate(flat, either) worldlight: vec3f,
    @location(9) @interpolate(flat, either) ambient: vec3f,
    @location(10) @interpolate(flat, either) gas: vec2f,
}

@vertex
fn vertex(in: Vertex) -> Varyings {
    let axes = mat3x3f(in.x_axis, in.y_axis, in.z_axis);
    let position = in.origin + axes * in.position;
    let colour = vec4f(decode_srgb(in.colour.rgb), in.colour.a);
    // The axes are at right angles, but may be stretched.
    let normal = normalize(axes * (in.normal / vec3f(dot(axes[0], axes[0]), dot(axes[1], axes[1]), dot(axes[2], axes[2]))));
    return Varyings(to_clip(position), position, normal, in.position, colour, in.finish, in.to_sun, in.sunlight, in.to_world, in.worldlight, in.ambient, in.gas);
}

@vertex
fn cast_shadow(in: Vertex) -> @builtin(position) vec4f {
    return cascade_clip(cascades, in.origin + mat3x3f(in.x_axis, in.y_axis, in.z_axis) * in.position);
}

// From 0 to 1. Plates are few, so a sine's poor digits do no harm.
fn hash(cell: vec2f) -> f32 {
    return fract(437.585 * sin(dot(cell, vec2f(12.9898, 78.233))));
}

// What the plating does to the albedo and to the roughness. `size` is a plate's, in metres.
fn plating(place: vec3f, size: f32) -> vec2f {
    let facing = abs(cross(dpdx(place), dpdy(place)));
    let mirrored = vec3f(abs(place.x), place.yz) / size;
    var uv = select(select(mirrored.xy, mirrored.zy, facing.x > facing.z), mirrored.zx, facing.y > max(facing.x, facing.z));
    let footprint = min(fwidth(uv), vec2f(length(fwidth(place)) / size)) + 1e-5;
    // Rows of plates are staggered, and some plates are quartered.
    uv = vec2f(0.6 * uv.x + hash(vec2f(floor(uv.y + 0.37), 3.0)), uv.y + 0.37);
    let scale = select(1.0, 2.0, hash(floor(uv)) > 0.72);
    let shade = hash(floor(uv * scale) + 17.0) - 0.5;
    let from_edge = (0.5 - abs(fract(uv * scale) - 0.5)) / scale;
    let seams = saturate((0.008 - from_edge) / footprint + 0.5) * saturate(0.016 / footprint);
    let grime = 1.0 - saturate(14.0 * min(from_edge.x, from_edge.y));
    let from_rivet = length(vec2f(fract(uv.x * 14.0) - 0.5, 14.0 * (from_edge.y - 0.035)));
    let rivet = saturate((0.1 - from_rivet) / (14.0 * footprint.x) + 0.5) * saturate(0.012 / footprint.x);
    return vec2f((1.0 + 0.2 * shade - 0.1 * grime) * (1.0 - 0.75 * max(seams.x, seams.y)) * (1.0 - 0.4 * rivet), 0.22 * shade);
}

// The sky on one side and the world on the other, blurred by `spread`.
fn surroundings(in: Varyings, direction: vec3f, spread: f32) -> vec3f {
    let worldward = saturate(0.5 + 0.5 * dot(direction, in.to_world) / spread);
    return (in.ambient + (in.worldlight - 0.5 * in.ambient) * worldward) * (1.0 - in.finish.w);
}

@fragment
fn fragment(in: Varyings) -> Fragment {
    let normal = normalize(in.normal);
    let ray = normalize(in.position);
    let plates = mix(vec2f(1.0, 0.0), plating(in.own_position, exp2(10.0 * in.finish.z - 5.0)), f32(in.finish.z > 0.0));
    let albedo = in.colour.rgb * plates.x;
    let roughness = clamp(in.finish.x + plates.y, 0.12, 1.0);
    let metalness = in.finish.y;

    var sunlight = in.sunlight;
    if IS_FINE {
        sunlight *= cascade_shadow(cascades, shadow_map, shadow_sampler, in.position, 1.6 * normal);
    }
    let halfway = normalize(in.to_sun - ray);
    let n_dot_l = saturate(dot(normal, in.to_sun));
    let n_dot_v = max(abs(dot(normal, ray)), 0.05);
    let lobe = ggx(saturate(dot(normal, halfway)), n_dot_l, n_dot_v, roughness * roughness);
    let glint = sunlight * lobe * mix(vec3f(fresnel(-dot(halfway, ray), 0.04)), albedo, metalness);
    let mirrored = surroundings(in, reflect(ray, normal), roughness) * mix(vec3f(fresnel(n_dot_v + 0.5 * roughness, 0.05)), albedo, metalness);
    // The fill is brighter where the surface faces the eye, so that a shape still shows in shadow.
    let diffuse = albedo * (1.0 - 0.8 * metalness) * (sunlight * n_dot_l + surroundings(in, normal, 1.0) * (0.6 + 0.4 * n_dot_v));
    return fragment_at(in.clip, vec4f(mix(diffuse + min(glint, vec3f(40.0)) + mirrored, LAMP * albedo, in.colour.a), 1.0));
}

// A shell of gas or dust, which is densest where the eye looks straight through it.
@fragment
fn shell(in: Varyings) -> Fragment {
    let n_dot_v = abs(dot(normalize(in.normal), normalize(in.position)));
    let amounts = in.gas * in.colour.a * pow(vec2f(n_dot_v + 1e-6), vec2f(2.0, 4.0));
    let light = LAMP * amounts.x + (0.4 * in.sunlight + in.ambient) * amounts.y;
    return fragment_at(in.clip, vec4f(in.colour.rgb * light, amounts.y));
}
