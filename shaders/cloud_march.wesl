// Marches the clouds near the eye, into two textures that may be coarser than the tile. Light is scattered
// many times by the octaves of Wrenninge, Kulla and Lundqvist (2013), "Oz: The Great and Volumetric".
// lib/planet.wesl has the units, and lib/weather.wesl the clouds' shapes.

import constants::{IS_FINE, VOLUME_REACH_KM, WORKGROUP_SIDE};
import package::lib::atmosphere::{aerial_perspective, henyey_greenstein};
import package::lib::frame::{frame, gradient_noise};
import package::lib::material::illumination_at;
import package::lib::planet::{crossings, height_of, planet, up_at};
import package::lib::reflectance::PI;
import package::lib::weather::{billow, cloud_rise, cloud_shape, drifted, local_cover, volume_share};

// In the thick of a cloud, per kilometre.
const CLOUD_EXTINCTION = 30.0;
// The periods of the noise that heaps a cloud's surface, and of the two that fray it.
const HEAPS_KM = 2.9;
const WISPS_KM = 0.83;
const TUFTS_KM = 0.23;
// Steps grow in proportion to their distance from this far behind the eye.
const STEP_ORIGIN_KM = 4.0;
// In scale heights above the other clouds' top.
const CIRRUS_RISE = 0.5;

// lib/near.wesl describes them.
@group(2) @binding(0) var light_target: texture_storage_2d<rgba16float, write>;
@group(2) @binding(1) var distance_target: texture_storage_2d<rgba16float, write>;

// Premultiplied by the opacity.
struct Layer {
    radiance: vec3f,
    opacity: f32,
    distance: f32,
}

// The first stretch of a ray that is between the clouds' base and top, and above the ground.
fn span_in_layer(ray: vec3f) -> vec2f {
    let outer = crossings(planet.eye, ray, planet.clouds.top);
    let inner = crossings(planet.eye, ray, planet.clouds.base);
    let ground = crossings(planet.eye, ray, 0.0);
    var span = vec2f(max(outer.x, 0.0), select(outer.y, inner.x, inner.x > 0.0 && inner.y > inner.x));
    if inner.x < 0.0 && inner.y > 0.0 {
        span = vec2f(inner.y, select(outer.y, 0.0, ground.y > max(ground.x, 0.0)));
    }
    return vec2f(span.x, min(span.y, VOLUME_REACH_KM));
}

// From 0 to 1. The noise only ever cuts into the shape, which therefore says where there is nothing to see.
fn density_at(point: vec3f, shape: f32, footprint: f32, octaves: i32) -> f32 {
    var cut = 0.09;
    if octaves > 0 {
        cut = 0.2 * (1.0 - billow(drifted(point).yzx, HEAPS_KM, footprint));
    }
    if octaves > 1 {
        cut += 0.11 * (0.65 - billow(drifted(point).zxy, WISPS_KM, footprint));
    }
    if octaves > 2 {
        cut += 0.05 * (0.5 - billow(drifted(point), TUFTS_KM, footprint));
    }
    // Scraps that break off at the edge are thin.
    return saturate(18.0 * (shape - max(cut, 0.0))) * smoothstep(0.0, 0.15, shape);
}

// The optical depth from a point in a cloud towards the sun.
fn depth_to_sun(point: vec3f, cover: f32, footprint: f32, count: i32) -> f32 {
    var depth = 0.0;
    var stride = select(0.3, 0.035, IS_FINE);
    for (var index = 0; index < count; index++) {
        let nearer = point + planet.sun.direction * stride;
        depth += density_at(nearer, cloud_shape(nearer, cover), footprint, select(0, 2 - (index + 1) / 2, IS_FINE)) * stride;
        stride *= 2.4;
    }
    return depth * CLOUD_EXTINCTION;
}

// A factor on a cloud's light. Its creases are darker, and so is its base, where heaps stand over that.
fn occlusion(point: vec3f, footprint: f32) -> f32 {
    var heaps = 0.5;
    var wisps = 0.5;
    if IS_FINE {
        heaps = billow(drifted(point).zyx, HEAPS_KM, footprint);
        wisps = billow(drifted(point).zxy, WISPS_KM, footprint);
    }
    return mix(1.25 - 1.05 * heaps, 1.0, smoothstep(0.02, 0.25, cloud_rise(point))) * (0.55 + 0.8 * wisps);
}

fn cumulus(ray: vec3f, jitter: f32) -> Layer {
    let span = span_in_layer(ray);
    let most_steps = select(0, i32(planet.near.cloud_steps) * select(1, 4, IS_FINE), span.y > span.x);
    let growth = pow(max(span.y + STEP_ORIGIN_KM, 1e-3) / (span.x + STEP_ORIGIN_KM), 1.0 / planet.near.cloud_steps) - 1.0;
    let lobes = PI * henyey_greenstein(dot(ray, planet.sun.direction), vec3f(0.8, 0.4, -0.05));

    var layer = Layer(vec3f(0.0), 0.0, 0.0);
    // The weights of the sun's light and of the sky's, which are looked up only once.
    var lit = vec2f(0.0);
    var distance = span.x + (span.x + STEP_ORIGIN_KM) * growth * jitter * select(1.0, 0.25, IS_FINE);
    var index = 0;
    while index < most_steps && distance < span.y && layer.opacity < 0.99 {
        let cover = local_cover(planet.eye + ray * distance);
        for (let last = index + select(4, 2, IS_FINE); index < last; index++) {
            let point = planet.eye + ray * distance;
            let footprint = 0.4 * distance * planet.pixel_angle;
            let shape = cloud_shape(point, cover);
            // Steps shorten as they near a cloud.
            let stride = (distance + STEP_ORIGIN_KM) * growth * select(1.0, clamp(-5.0 * shape, 0.2, 1.3), IS_FINE);
            if shape > 0.0 {
                // A draft's clouds are soft, or its cells would show as blocks.
                var opacity = 0.9 * smoothstep(0.02, 0.3, shape);
                if IS_FINE {
                    opacity = 1.0 - exp(-CLOUD_EXTINCTION * density_at(point, shape, footprint, 3) * stride);
                }
                let weight = (1.0 - layer.opacity) * opacity * volume_share(distance);
                let depth = depth_to_sun(point, cover, footprint, select(0, select(1, 5, IS_FINE), weight > 0.0));
                let direct = dot(lobes * vec3f(0.5, 1.1, 1.5), exp(-depth * vec3f(1.0, 0.3, 0.06)));
                // The sky reaches the heaps more than the creases between them.
                lit += weight * occlusion(point, footprint) * vec2f(direct, (0.5 + 1.1 * saturate(cloud_rise(point))) * (1.25 - 2.5 * min(shape, 0.25)));
                layer.opacity += weight;
                layer.distance += weight * distance;
            }
            distance += stride;
        }
    }
    // The last hundredth would let the sun through.
    layer.opacity = min(layer.opacity / 0.99, 1.0);
    let point = planet.eye + ray * layer.distance / max(layer.opacity, 1e-4);
    let up = up_at(point);
    let light = illumination_at(point, up, height_of(point));
    let from_ground = 0.1 * light.sun * saturate(dot(up, planet.sun.direction));
    layer.radiance = light.sun * lit.x + (light.sky + 0.4 * light.second) * lit.y + from_ground * layer.opacity;
    return layer;
}

// A thin sheet of streaks, far above the rest.
fn cirrus(ray: vec3f) -> Layer {
    let height = planet.clouds.top + CIRRUS_RISE * planet.air.scale_height;
    let distance = crossings(planet.eye, ray, height).y;
    let point = planet.eye + ray * distance;
    let up = up_at(point);
    let place = drifted(point);
    let footprint = distance * planet.pixel_angle / max(dot(ray, up), 0.03);
    let patches = billow(place, 370.0, 0.0);
    let streaks = (place + 22.0 * patches) * vec3f(0.45, 0.45, 2.2);
    let fibres = 0.65 * billow(streaks, 71.0, footprint) + 0.35 * billow(streaks.yzx, 13.0, 0.5 * footprint);
    let ground = crossings(planet.eye, ray, 0.0);
    let is_seen = saturate(height - 1.0 - height_of(planet.eye)) * f32(ground.y <= max(ground.x, 0.0));
    let opacity = 0.4 * smoothstep(0.48, 0.95, 0.55 * patches + 0.6 * fibres - 0.04) * is_seen * planet.clouds.volume_opacity;
    let light = illumination_at(point, up, height);
    let lobes = PI * henyey_greenstein(dot(ray, planet.sun.direction), vec3f(0.75, 0.0, 0.0));
    return Layer(opacity * (light.sun * (0.4 * lobes.x + 1.8 * lobes.y) + light.sky + 0.4 * light.second), opacity, opacity * distance);
}

fn hazed(layer: Layer, ray: vec3f) -> vec4f {
    let air = aerial_perspective(ray, layer.distance / max(layer.opacity, 1e-4), select(2, 6, IS_FINE));
    return vec4f(layer.radiance * air.transmittance + air.in_scattering * layer.opacity, layer.opacity);
}

@compute @workgroup_size(WORKGROUP_SIDE, WORKGROUP_SIDE)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let size = textureDimensions(light_target);
    if any(id.xy >= size) {
        return;
    }
    let cell = vec2f(id.xy) + 0.5;
    let on_tile = (2.0 * cell / vec2f(size) - 1.0) * vec2f(1.0, -1.0);
    let ray = normalize(planet.near.view * vec3f(on_tile * frame.tile_scale + frame.tile_centre, 1.0));
    // In a draft its grain would be too large.
    let jitter = select(0.5, gradient_noise(cell), IS_FINE);
    let low = cumulus(ray, jitter);
    let high = cirrus(ray);
    let light = hazed(low, ray) + hazed(high, ray) * (1.0 - low.opacity);
    textureStore(light_target, id.xy, min(light, vec4f(1e4)));
    textureStore(distance_target, id.xy, vec4f(low.distance + high.distance * (1.0 - low.opacity)));
}
