// A body with its air and rings, traced in its own frame: z is its pole, and its equatorial radius is
// 1. AIR_TOP and CORONA_EDGE come from Rust. Colours are linear until the last line.

struct Globe {
    outline: mat3x3f,
    to_body: mat3x3f,
    eye: vec3f,
    roundness: f32,
    to_light: vec3f,
    // As an angle.
    light_radius: f32,
    light: vec3f,
    // As an angle.
    pixel: f32,
    // The optical depth of its air, straight up.
    air: vec3f,
    opacity: f32,
    glow: vec3f,
    // The centre and radius of a body that may shade it.
    eclipser: vec4f,
    // Inner and outer radii, where the great gap is between them, and how dense they are.
    rings: vec4f,
    ring_colour: vec3f,
    map_width: f32,
}

@group(1) @binding(0) var<uniform> globe: Globe;
// Its colour, and in alpha its gloss.
@group(1) @binding(1) var colour_map: texture_2d<f32>;
// The ground's slope east and north, its cloud, and its own light.
@group(1) @binding(2) var detail_map: texture_2d<f32>;
@group(1) @binding(3) var smoothly: sampler;

const PI = 3.14159265;

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) ray: vec3f,
}

// Round the unit circle, as a strip of eight.
fn octagon_corner(vertex: u32) -> vec2f {
    let angle = (f32(vertex / 2u) + 0.5) * PI / 4.0;
    return vec2f(cos(angle), sin(angle) * (f32(vertex & 1u) * 2.0 - 1.0)) / cos(PI / 8.0);
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Varyings {
    let ray = globe.outline * vec3f(1.0, octagon_corner(index));
    let clip = frame.view_projection * vec4f(ray, 0.0);
    return Varyings(vec4f(clip.xy, 0.5 * clip.w, clip.w), globe.to_body * ray);
}

// The share of the light that gets past a sphere, to a point that far from it.
fn past_sphere(to_centre: vec3f, radius: f32) -> f32 {
    let along = dot(to_centre, globe.to_light);
    let blur = max(along * globe.light_radius, 0.004 * radius);
    let miss = length(to_centre - along * globe.to_light);
    // A sphere smaller than the light's disc cannot hide it all.
    let depth = 0.95 * saturate(radius * radius / (blur * blur));
    return select(1.0, 1.0 - depth * (1.0 - smoothstep(radius - blur, radius + blur, miss)), along > 0.0);
}

fn sunlight_at(point: vec3f) -> vec3f {
    var share = 1.0;
    if globe.eclipser.w * length(point) > 0.0 {
        share *= past_sphere(globe.eclipser.xyz - point, globe.eclipser.w);
    }
    if HAS_RINGS && point.z * globe.to_light.z < 0.0 {
        let crossing = point - globe.to_light * point.z / globe.to_light.z;
        share *= 1.0 - 0.9 * ring_cover(length(crossing.xy), 0.008, abs(globe.to_light.z));
    }
    return globe.light * share;
}

fn map_place(normal: vec3f) -> vec2f {
    return vec2f(atan2(normal.y, normal.x) / (2.0 * PI) + 0.5, acos(clamp(normal.z, -1.0, 1.0)) / PI);
}

// `footprint` is a pixel's width there, in radii.
fn ground(up: vec3f, ray: vec3f, footprint: f32) -> vec3f {
    let facing = max(-dot(up, ray), 0.02);
    let level = log2(footprint * inverseSqrt(facing) * globe.map_width / (2.0 * PI)) - 0.3;
    let texel = textureSampleLevel(colour_map, smoothly, map_place(up), level);
    let colour = vec4f(decode_srgb(texel.rgb), texel.a);
    let detail = textureSampleLevel(detail_map, smoothly, map_place(up), level);
    if IS_STAR {
        // Darker and redder towards the limb, where only its cooler, higher gas is seen.
        return colour.rgb * mix(globe.glow * globe.glow * 0.9, globe.glow * 1.7 + 0.3, pow(facing, 0.8));
    }

    let east = normalize(vec3f(-up.y, up.x, 0.0) + 1e-6);
    let slope = (detail.xy * 2.0 - 1.0) * (1.0 - detail.z);
    let normal = normalize(up - east * slope.x - cross(up, east) * slope.y);
    let height_of_sun = dot(up, globe.to_light);
    let has_air = globe.air.b > 0.0;
    let lambert = saturate(dot(normal, globe.to_light)) * smoothstep(-0.03, 0.08, height_of_sun);
    let lit = select(dusty(lambert, facing), lambert, has_air);

    let sunlight = sunlight_at(up) * through_air(0.0, height_of_sun);
    let shine = saturate(dot(up, normalize(globe.to_light - ray)));
    let glint = colour.a * (1.0 - detail.z) * (0.4 * glint_of(shine) + 0.06 * pow(shine, 24.0)) * step(0.0, height_of_sun);
    let albedo = mix(colour.rgb, vec3f(0.86), detail.z);
    let night = 1.0 - 0.85 * smoothstep(-0.15, 0.1, height_of_sun) * f32(has_air);
    let own_light = globe.glow * detail.w * detail.w * night * (1.0 - 0.7 * detail.z);
    return albedo * (sunlight * lit + AMBIENT) + sunlight * glint + own_light;
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    let true_ray = normalize(in.ray);
    // Stretched along the pole, the body is a sphere.
    let stretch = vec3f(1.0, 1.0, 1.0 / globe.roundness);
    let ray = normalize(true_ray * stretch);
    let eye = globe.eye * stretch;
    let to_nearest = max(-dot(eye, ray), 0.0);
    let nearest = eye + ray * to_nearest;
    let miss = length(nearest);
    let half_chord = sqrt(max(1.0 - miss * miss, 0.0));
    let footprint = globe.pixel * max(to_nearest - half_chord, 0.01);

    var cover = saturate((1.0 - miss) / footprint + 0.5);
    var light = vec3f(0.0);
    if cover > 0.0 {
        light = cover * ground(normalize(nearest - ray * half_chord), ray, footprint);
    }
    if IS_STAR {
        let edge = saturate((CORONA_EDGE - miss) / (CORONA_EDGE - 1.0));
        let beyond = max(miss, 1.0);
        light += (1.0 - cover) * globe.glow * edge * edge * edge * (0.55 * globe.glow / pow(beyond, 12.0) + 0.2 * sqrt(globe.glow) / pow(beyond, 4.0));
    } else if globe.air.b * (AIR_TOP - miss) > 0.0 {
        let haze = scatter(nearest, ray, miss, half_chord);
        light = light * haze.clear + haze.light * sunlight_at(normalize(nearest - ray * half_chord));
        cover = max(cover, 1.0 - haze.clear.g);
    }

    var colour = vec4f(encode(light), cover);
    if HAS_RINGS && globe.eye.z * true_ray.z < 0.0 {
        let distance = -globe.eye.z / true_ray.z;
        let point = globe.eye + true_ray * distance;
        let ring = ring_at(point, true_ray, globe.pixel * distance);
        let layer = vec4f(encode(ring.rgb), 1.0) * ring.a;
        let is_in_front = dot(point, true_ray) < 0.0;
        colour = select(colour + layer * (1.0 - colour.a), layer + colour * (1.0 - layer.a), is_in_front);
    }
    return saturate(colour) * globe.opacity;
}
