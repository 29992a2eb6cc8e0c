// Boulders and plants, as ray-traced impostors. A boulder is an ellipsoid with some faces cut off it, a
// tree is a trunk with tufts of leaves, and grass is flat blades. Each is traced in its own frame: z is
// up, and its height is 1.
//
// lib/planet.wesl has the other units.

import constants::{CASCADE_DEPTH, NEAR_KM};
import package::lib::atmosphere::aerial_perspective;
import package::lib::cascades::cascade_clip;
import package::lib::colour::decode_srgb;
import package::lib::depth::to_clip;
import package::lib::frame::quad_corner;
import package::lib::material::{Illumination, Surface, illumination_at, misted, shade};
import package::lib::near::{behind_clouds, lamplight, shadow_at};
import package::lib::planet::{billows, height_of, planet, repeating, up_at};
import package::lib::weather::cloud_shadow;

const MISS = 1e9;
const BARK = vec3f(0.05, 0.036, 0.025);
// The kinds of `PropKind` in Rust.
const BOULDER = 0u;
const CONIFER = 1u;
const PALM = 3u;
const PARASOL = 4u;
const GRASS = 5u;

// `Prop` in Rust.
struct Prop {
    @location(0) foot: vec3f,
    @location(1) height: f32,
    @location(2) colour: vec4f,
    @location(3) kind_seed: vec2u,
}

struct Varyings {
    @builtin(position) clip: vec4f,
    // On the quad, from the foot.
    @location(0) offset: vec3f,
    @location(1) @interpolate(flat, either) foot_height: vec4f,
    @location(2) @interpolate(flat, either) kind_seed: vec2u,
    @location(3) @interpolate(flat, either) albedo: vec3f,
    @location(4) @interpolate(flat, either) sun: vec3f,
    @location(5) @interpolate(flat, either) second: vec3f,
    @location(6) @interpolate(flat, either) sky: vec3f,
    @location(7) @interpolate(flat, either) in_scattering: vec3f,
    @location(8) @interpolate(flat, either) transmittance: vec3f,
}

struct Hit {
    distance: f32,
    normal: vec3f,
    is_bark: bool,
}

struct Tuft {
    centre: vec3f,
    radii: vec3f,
}

struct Shaded {
    @location(0) colour: vec4f,
    @builtin(frag_depth) depth: f32,
}

// The pcg3d hash of Jarzynski and Olano (2020), from -0.5 to 0.5.
fn scatter(cell: vec3u) -> vec3f {
    var bits = cell * 1664525u + 1013904223u;
    bits += bits.yzx * bits.zxy;
    bits ^= bits >> vec3u(16u);
    bits += bits.yzx * bits.zxy;
    return vec3f(bits >> vec3u(8u)) / 16777216.0 - 0.5;
}

fn upright(up: vec3f) -> mat3x3f {
    let east = normalize(vec3f(-up.y, up.x, 0.0) + 1e-5);
    return mat3x3f(east, cross(up, east), up);
}

// A quad round the prop, which faces along `towards`.
fn billboard(prop: Prop, index: u32, towards: vec3f) -> Varyings {
    let up = up_at(planet.eye + prop.foot);
    let across = normalize(cross(towards, up + 1e-4));
    let is_boulder = prop.kind_seed.x == BOULDER;
    let of_plant = select(vec2f(0.52, 0.6), vec2f(0.8, 0.5), prop.kind_seed.x == GRASS);
    let corner = quad_corner(index) * select(of_plant, vec2f(1.15), is_boulder);
    var out: Varyings;
    out.offset = select(0.5, 0.2, is_boulder) * up + across * corner.x + cross(across, towards) * corner.y;
    out.foot_height = vec4f(prop.foot, prop.height);
    out.kind_seed = prop.kind_seed;
    return out;
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, prop: Prop) -> Varyings {
    let distance = length(prop.foot);
    var out = billboard(prop, index, prop.foot / distance);
    let point = planet.eye + prop.foot;
    let light = illumination_at(point, up_at(point), height_of(point));
    let air = misted(aerial_perspective(prop.foot / distance, distance, 2), prop.foot, light, up_at(point));
    out.clip = to_clip(planet.to_camera * (prop.foot + out.offset * prop.height));
    out.albedo = decode_srgb(prop.colour.rgb);
    out.sun = light.sun * cloud_shadow(point, distance, prop.height);
    out.second = light.second;
    out.sky = light.sky + lamplight(prop.foot, up_at(point));
    out.in_scattering = air.in_scattering;
    out.transmittance = air.transmittance;
    return out;
}

@vertex
fn cast_shadow(@builtin(vertex_index) index: u32, prop: Prop) -> Varyings {
    var out = billboard(prop, index, -planet.sun.direction);
    out.clip = cascade_clip(planet.near.cascades, prop.foot + out.offset * prop.height);
    return out;
}

// Where a ray enters and leaves an ellipsoid at the origin. If it misses, the first is the larger.
fn through_ellipsoid(origin: vec3f, ray: vec3f, radii: vec3f) -> vec2f {
    let place = origin / radii;
    let way = ray / radii;
    let middle = -dot(place, way) / dot(way, way);
    let inside = (1.0 - dot(place + way * middle, place + way * middle)) / dot(way, way);
    return select(vec2f(MISS, -MISS), middle + vec2f(-1.0, 1.0) * sqrt(max(inside, 0.0)), inside > 0.0);
}

fn trace_boulder(from_foot: vec3f, ray: vec3f, seed: u32) -> Hit {
    let origin = from_foot - vec3f(0.0, 0.0, 0.15);
    let radii = vec3f(0.9, 0.9, 0.7) + 0.4 * scatter(vec3u(seed));
    var span = through_ellipsoid(origin, ray, radii);
    var normal = normalize((origin + ray * span.x) / (radii * radii));
    for (var index = 0u; index < 22u; index++) {
        let face = normalize(scatter(vec3u(seed, index, 1u)));
        let distance = ((0.62 + 0.009 * f32(index)) * length(face * radii) - dot(origin, face)) / dot(ray, face);
        if dot(ray, face) > 0.0 {
            span.y = min(span.y, distance);
        } else if distance > span.x {
            span.x = distance;
            normal = face;
        }
    }
    // Weathering has rounded its edges.
    return Hit(select(MISS, span.x, span.x < span.y), normal + 0.6 * normalize(origin + ray * span.x), false);
}

// `rise` runs from 0 to 1 through the tufts. `build` is from -0.5 for a slender tree to 0.5 for a spreading one.
fn tuft(kind: u32, rise: f32, build: f32, random: vec3f) -> Tuft {
    if kind == CONIFER {
        let girth = (1.02 - rise) * (1.0 + 0.5 * build);
        return Tuft(vec3f(random.xy * girth * 0.24, 0.18 + 0.76 * rise), vec3f(vec2f(0.02 + 0.17 * girth), 0.07));
    }
    if kind == PARASOL {
        let outwards = vec2f(cos(48.0 * rise + random.x), sin(48.0 * rise + random.x));
        return Tuft(vec3f(outwards * 0.31 * sqrt(1.0 - rise), 0.73 + (0.17 - 0.1 * build) * rise + 0.09 * random.z), vec3f(0.15, 0.15, 0.06));
    }
    let girth = 1.3 * sqrt(rise * (1.05 - rise)) * min(0.8 + 1.3 * build, 0.9);
    return Tuft(vec3f(random.xy * girth, 0.36 + 0.48 * rise + 0.2 * min(build, 0.0) * (1.0 - rise)), vec3f(0.15, 0.15, 0.12) * (0.95 + 0.6 * random.z + 0.3 * build));
}

// Where a ray comes nearest to a segment: the way from the ray to it, and the share of its length.
fn nearest_on(start: vec3f, end: vec3f, origin: vec3f, ray: vec3f) -> vec4f {
    let apart = start - origin - ray * dot(start - origin, ray);
    let across = end - start - ray * dot(end - start, ray);
    let along = saturate(-dot(apart, across) / dot(across, across));
    return vec4f(apart + across * along, along);
}

// Each frond arches out in its own upright plane, and is as wide as the ray's miss of its rib.
fn trace_palm(origin: vec3f, ray: vec3f, seed: u32, grain: f32) -> Hit {
    const CROWN = vec3f(0.0, 0.0, 0.82);
    let trunk = through_ellipsoid(origin, ray, vec3f(0.02, 0.02, 0.95));
    var hit = Hit(select(trunk.x, MISS, origin.z + ray.z * trunk.x > CROWN.z), vec3f((origin + ray * trunk.x).xy, 0.0), true);
    for (var index = 0u; index < 16u; index++) {
        let random = scatter(vec3u(seed, index, 3u));
        let outwards = vec3f(cos(2.4 * f32(index) + random.x), sin(2.4 * f32(index) + random.x), 0.0);
        let lift = 0.04 * f32(index) - 0.1;
        var start = CROWN;
        for (var part = 1.0; part < 3.5; part += 1.0) {
            let end = CROWN + (outwards * (0.36 - 0.25 * lift) + vec3f(0.0, 0.0, lift - 0.075 * part)) * part / 3.0;
            let rib = nearest_on(start, end, origin, ray);
            let share = (part - 1.0 + rib.w) / 3.0;
            let leaflets = mix(abs(2.0 * fract(13.0 * share) - 1.0), 0.6, saturate(40.0 * grain - 0.6));
            let distance = dot(mix(start, end, rib.w) - origin, ray);
            if length(rib.xyz) < 0.075 * sqrt(share * (1.02 - share)) * (0.25 + leaflets) && distance < hit.distance {
                hit = Hit(distance, outwards * share + vec3f(0.0, 0.0, 0.7) - 14.0 * rib.xyz, false);
            }
            start = end;
        }
    }
    return hit;
}

// The blades lie in the quad. `pixel` is in the tuft's heights.
fn trace_grass(origin: vec3f, ray: vec3f, seed: u32, pixel: f32) -> Hit {
    let across = normalize(cross(ray, vec3f(1e-4, 1e-4, 1.0)));
    let place = vec2f(dot(origin, across), 0.5 + dot(origin - vec3f(0.0, 0.0, 0.5), cross(across, ray)));
    var hit = Hit(MISS, vec3f(0.0, 0.0, 1.0), false);
    for (var index = 0u; index < 22u; index++) {
        let random = scatter(vec3u(seed, index, 4u));
        let rise = place.y / (0.7 + 0.6 * random.z);
        let middle = 0.9 * random.x + (0.3 * random.x + 0.45 * random.y) * rise * rise;
        if abs(place.x - middle) < max(0.014, 0.45 * pixel) * (1.0 - rise * rise * rise) {
            hit = Hit(0.0, vec3f(1.3 * random.yx, 0.25 + 0.6 * rise), false);
        }
    }
    return hit;
}

// `grain` is the size of a leaf, or of a pixel if that is larger.
fn trace_tree(origin: vec3f, ray: vec3f, seed: u32, kind: u32, grain: f32) -> Hit {
    const TUFTS = 20u;
    let trunk = through_ellipsoid(origin, ray, vec3f(0.024, 0.024, 0.78));
    var hit = Hit(trunk.x, vec3f((origin + ray * trunk.x).xy, 0.0), true);
    let build = scatter(vec3u(seed)).x;
    // A parasol's limbs hold up its outer tufts.
    for (var index = 0u; index < select(0u, 6u, kind == PARASOL); index++) {
        let fork = vec3f(0.0, 0.0, 0.3 + 0.04 * f32(index));
        let tip = tuft(PARASOL, (f32(index) + 0.5) / f32(TUFTS), build, scatter(vec3u(seed, index, 2u))).centre;
        let limb = nearest_on(fork, tip, origin, ray);
        let distance = dot(mix(fork, tip, limb.w) - origin, ray);
        if length(limb.xyz) < mix(0.013, 0.005, limb.w) && distance < hit.distance {
            hit = Hit(distance, -limb.xyz - 0.005 * ray, true);
        }
    }
    for (var index = 0u; index < TUFTS; index++) {
        let shape = tuft(kind, (f32(index) + 0.5) / f32(TUFTS), build, scatter(vec3u(seed, index, 2u)));
        let centre = shape.centre;
        let radii = shape.radii;
        let span = through_ellipsoid(origin - centre, ray, radii);
        let outwards = (origin + ray * span.x - centre) / radii;
        // Leaves are sparse where the ray only grazes the tuft.
        let leaf = scatter(bitcast<vec3u>(vec3i(floor(outwards * radii / grain))) + index);
        let thickness = (span.y - span.x) / radii.x;
        if span.x < hit.distance && thickness > 0.75 + 1.6 * leaf.x {
            hit = Hit(span.x, normalize(outwards + 4.0 * (centre - vec3f(0.0, 0.0, 0.4))) + 1.2 * leaf * (0.016 / grain), false);
        }
    }
    return hit;
}

// The normal comes back along the planet's axes.
fn trace(in: Varyings, ray: vec3f) -> Hit {
    let axes = upright(up_at(planet.eye + in.foot_height.xyz));
    let pixel = length(in.foot_height.xyz) * planet.pixel_angle / in.foot_height.w;
    let grain = max(0.016, exp2(floor(log2(pixel))));
    let origin = in.offset * axes;
    var hit: Hit;
    if in.kind_seed.x == BOULDER {
        hit = trace_boulder(origin, ray * axes, in.kind_seed.y);
    } else if in.kind_seed.x == GRASS {
        hit = trace_grass(origin, ray * axes, in.kind_seed.y, pixel);
    } else if in.kind_seed.x == PALM {
        hit = trace_palm(origin, ray * axes, in.kind_seed.y, grain);
    } else {
        hit = trace_tree(origin, ray * axes, in.kind_seed.y, in.kind_seed.x, grain);
    }
    return Hit(hit.distance, axes * normalize(hit.normal), hit.is_bark);
}

@fragment
fn shadow_depth(in: Varyings) -> @builtin(frag_depth) f32 {
    let hit = trace(in, -planet.sun.direction);
    if hit.distance >= MISS {
        discard;
    }
    return saturate(in.clip.z - 0.5 * hit.distance * in.foot_height.w / (CASCADE_DEPTH * planet.near.cascades.drawn_radius));
}

@fragment
fn fragment(in: Varyings) -> Shaded {
    let ray = normalize(in.foot_height.xyz + in.offset * in.foot_height.w);
    let hit = trace(in, ray);
    if hit.distance >= MISS {
        discard;
    }
    let offset = in.offset + ray * hit.distance;
    let position = in.foot_height.xyz + offset * in.foot_height.w;
    let up = up_at(planet.eye + position);
    let place = 0.45 * offset + scatter(vec3u(in.kind_seed.y));
    let mottling = textureSampleLevel(billows, repeating, place, 0.0).r - 0.5;
    let bump = textureSampleLevel(billows, repeating, place + 0.012 * planet.sun.direction, 0.0).r - 0.5 - mottling;

    // A leaf lets some light through, so it is never quite edge on.
    let towards_sun = select(0.45, -2.0 * bump, in.kind_seed.x == BOULDER);
    let normal = normalize(hit.normal + planet.sun.direction * towards_sun);
    let surface = Surface(select(in.albedo, BARK, hit.is_bark) * (1.0 + 0.7 * mottling), normal, 0.0, 1.0, 0.0);
    let openness = saturate(0.45 + 0.8 * dot(offset, up));
    let sunlit = shadow_at(position, hit.normal + planet.sun.direction);
    let from_ground = 0.1 * in.sun * saturate(dot(up, planet.sun.direction));
    let radiance = shade(surface, Illumination(in.sun * sunlit, in.second, (in.sky + from_ground) * openness), vec3f(0.0), up, ray);
    let seen = behind_clouds(radiance * in.transmittance + in.in_scattering, in.clip.xy, length(position));
    return Shaded(vec4f(seen, 1.0), NEAR_KM / max(to_clip(planet.to_camera * position).w, NEAR_KM));
}
