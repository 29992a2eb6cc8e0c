// A mesh instance, with a metallic-roughness material. lib/plating.wesl adds its surface detail.
//
// Lengths are in kilometres from the camera, and a mesh's own are in metres. Light is linear.
// lib/reflectance.wesl has the notation.

import constants::IS_FINE;
import package::lib::cascades::{Cascades, cascade_clip, cascade_shadow};
import package::lib::colour::decode_srgb;
import package::lib::depth::{Fragment, fragment_at, to_clip};
import package::lib::plating::{Finish, bevels, gradient_basis, plating};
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
    @location(14) edges: vec3f,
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
    // The last lanes of these three hold `edges`.
    @location(0) position: vec4f,
    @location(1) normal: vec4f,
    @location(2) own_position: vec4f,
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
    return Varyings(
        to_clip(position), vec4f(position, in.edges.x), vec4f(normal, in.edges.y), vec4f(in.position, in.edges.z),
        colour, in.finish, in.to_sun, in.sunlight, in.to_world, in.worldlight, in.ambient, in.gas,
    );
}

@vertex
fn cast_shadow(in: Vertex) -> @builtin(position) vec4f {
    return cascade_clip(cascades, in.origin + mat3x3f(in.x_axis, in.y_axis, in.z_axis) * in.position);
}

fn finish_of(in: Varyings, normal: vec3f) -> Finish {
    let basis = gradient_basis(in.position.xyz, normal);
    let plates = plating(in.own_position.xyz, exp2(10.0 * in.finish.z - 5.0), basis, IS_FINE);
    let is_plated = f32(in.finish.z > 0.0);
    var finish = Finish(mix(1.0, plates.shade, is_plated), plates.roughness * is_plated, plates.tilt * is_plated);
    if IS_FINE {
        let edges = bevels(vec3f(in.position.w, in.normal.w, in.own_position.w), basis);
        finish = Finish(finish.shade * edges.shade, finish.roughness + edges.roughness, finish.tilt + edges.tilt);
    }
    return finish;
}

// The sky on one side and the world on the other, blurred by `spread`.
fn surroundings(in: Varyings, direction: vec3f, spread: f32) -> vec3f {
    let worldward = saturate(0.5 + 0.5 * dot(direction, in.to_world) / spread);
    return (in.ambient + (in.worldlight - 0.5 * in.ambient) * worldward) * (1.0 - in.finish.w);
}

@fragment
fn fragment(in: Varyings) -> Fragment {
    let smooth_normal = normalize(in.normal.xyz);
    let finish = finish_of(in, smooth_normal);
    let normal = normalize(smooth_normal + finish.tilt);
    let ray = normalize(in.position.xyz);
    let albedo = min(in.colour.rgb * finish.shade, vec3f(1.0));
    let roughness = clamp(in.finish.x + finish.roughness, 0.12, 1.0);
    let metalness = in.finish.y;

    var sunlight = in.sunlight;
    if IS_FINE {
        sunlight *= cascade_shadow(cascades, shadow_map, shadow_sampler, in.position.xyz, 1.6 * smooth_normal);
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
    let n_dot_v = abs(dot(normalize(in.normal.xyz), normalize(in.position.xyz)));
    let amounts = in.gas * in.colour.a * pow(vec2f(n_dot_v + 1e-6), vec2f(2.0, 4.0));
    let light = LAMP * amounts.x + (0.4 * in.sunlight + in.ambient) * amounts.y;
    return fragment_at(in.clip, vec4f(in.colour.rgb * light, amounts.y));
}
