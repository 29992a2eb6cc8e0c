// One patch of a quadtree of terrain. It geomorphs, as in Strugar's CDLOD (2009): towards the distance
// at which its parent takes over, its vertices move to the parent's surface, so nothing pops.
// A draft finds the light and the aerial perspective at the vertices, and a fine picture at every pixel.
//
// lib/planet.wesl has the units.

import constants::{HAS_CLOUDS, HAS_DECK, HAS_SHADOWS, IS_FINE};
import package::lib::atmosphere::{AerialPerspective, aerial_perspective};
import package::lib::cascades::cascade_clip;
import package::lib::depth::{Fragment, fragment_at, to_clip};
import package::lib::frame::gradient_noise;
import package::lib::material::{Illumination, Surface, illumination_at, misted, shade, surface_from, through_air};
import package::lib::near::{behind_clouds, lamplight, shadow_at, sky_at};
import package::lib::planet::{height_of, planet, up_at};
import package::lib::shadows::{ring_shadow, ringshine};
import package::lib::sky_view::sky_place;
import package::lib::waves::waves_at;
import package::lib::weather::{cloud_shadow, deck_over, deck_relief, volume_share};

// The two of `SurfaceMaps` in Rust, and tiling noise that is finer than they are.
@group(3) @binding(0) var colour_map: texture_2d<f32>;
@group(3) @binding(1) var material_map: texture_2d<f32>;
@group(3) @binding(2) var detail_map: texture_2d<f32>;
@group(3) @binding(3) var map_sampler: sampler;
@group(3) @binding(4) var detail_sampler: sampler;

// Across a patch.
const DETAIL_REPEATS = 2.0;
const FOAM = vec3f(0.6);

// `PatchVertex` in Rust, and then the patch's instance.
struct Vertex {
    @location(0) position: vec3f,
    @location(1) morph_offset: vec3f,
    @location(2) uv: vec2f,
    @location(3) origin: vec3f,
    @location(4) tangent: vec3f,
    @location(5) morph_distance: f32,
    @location(6) detail_strength: f32,
}

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    // The uv, the geomorph's weight, and the detail map's strength.
    @location(1) uv_morph_detail: vec4f,
    @location(2) up: vec3f,
    @location(3) tangent: vec3f,
    @location(4) sun: vec3f,
    @location(5) sky: vec3f,
    // The aerial perspective, and the share of the second light.
    @location(6) in_scattering: vec3f,
    @location(7) transmittance_second: vec4f,
}

// The position, and the geomorph's weight.
fn morphed(in: Vertex) -> vec4f {
    let unmorphed = in.origin + in.position;
    let morph = smoothstep(0.62, 0.98, length(unmorphed) / in.morph_distance);
    return vec4f(unmorphed + in.morph_offset * morph, morph);
}

@vertex
fn cast_shadow(in: Vertex) -> @builtin(position) vec4f {
    return cascade_clip(planet.near.cascades, morphed(in).xyz);
}

fn light_at(position: vec3f, up: vec3f) -> Illumination {
    let point = planet.eye + position;
    var light = illumination_at(point, up, height_of(point));
    light.sky += lamplight(position, up);
    return light;
}

// The share of the air before a position that the hills leave in sunlight. It is what makes light shafts.
fn sunlit_share(position: vec3f, pixel: vec2f) -> f32 {
    const TAPS = 8;
    var lit = 0.0;
    for (var tap = 0; tap < TAPS; tap++) {
        // They crowd towards the ground, where the air is thickest.
        let back = (f32(tap) + gradient_noise(pixel)) / f32(TAPS);
        lit += shadow_at(position * (1.0 - 0.8 * back * back), vec3f(0.0));
    }
    return lit / f32(TAPS);
}

@vertex
fn vertex(in: Vertex) -> Varyings {
    let moved = morphed(in);
    let position = moved.xyz;
    let up = up_at(planet.eye + position);
    var light: Illumination;
    var air: AerialPerspective;
    if !IS_FINE {
        light = light_at(position, up);
        air = aerial_perspective(normalize(position), length(position), select(2, 4, HAS_DECK));
        air = misted(air, position, light, up);
    }
    return Varyings(
        to_clip(planet.to_camera * position),
        position,
        vec4f(in.uv, moved.w, in.detail_strength),
        up,
        normalize(in.tangent - up * dot(in.tangent, up)),
        light.sun,
        light.sky,
        air.in_scattering,
        vec4f(air.transmittance, light.second.g / (planet.second_light.colour.g + 1e-9)),
    );
}

// With `taps` of 4 it is filtered anisotropically, by hand, since not every driver does that well.
fn filtered(map: texture_2d<f32>, filtering: sampler, uv: vec2f, taps: i32) -> vec4f {
    let sides = array(dpdx(uv), dpdy(uv));
    let is_wide = dot(sides[0], sides[0]) > dot(sides[1], sides[1]);
    let long = select(sides[1], sides[0], is_wide);
    let width = max(length(select(sides[0], sides[1], is_wide)), length(long) / f32(2 * taps));
    let level = log2(width * f32(textureDimensions(map).x)) - 0.45;
    var sum = vec4f(0.0);
    for (var tap = 0; tap < taps; tap++) {
        sum += textureSampleLevel(map, filtering, uv + long * ((f32(tap) + 0.5) / f32(taps) - 0.5), level);
    }
    return sum / f32(taps);
}

fn surface_of(in: Varyings) -> Surface {
    let uv = in.uv_morph_detail.xy;
    // The centres of the outer texels lie on the patch's edge, so neighbours agree there.
    let texels = f32(textureDimensions(colour_map).x);
    let map_uv = (uv * (texels - 1.0) + 0.5) / texels;
    let sharpness = 1.2 + 4.3 * smoothstep(0.3, 0.9, in.uv_morph_detail.w);
    if !IS_FINE {
        let detail = textureSampleBias(detail_map, detail_sampler, uv * DETAIL_REPEATS, -0.7) - 0.5;
        let colour = textureSampleBias(colour_map, map_sampler, map_uv, -1.2);
        var surface = surface_from(colour, textureSampleBias(material_map, map_sampler, map_uv, -1.2), detail * in.uv_morph_detail.w, sharpness, in.up, in.tangent);
        // The same noise stands in for waves.
        surface.normal += in.tangent * (detail.x + detail.y) * 0.3 * surface.wetness * smoothstep(0.6, 1.0, in.uv_morph_detail.w);
        return surface;
    }
    // The second is as the parent patch shows it.
    let own = filtered(detail_map, detail_sampler, uv * DETAIL_REPEATS, 4) - 0.5;
    let parents = filtered(detail_map, detail_sampler, uv * 0.5 * DETAIL_REPEATS, 4) - 0.5;
    let morph = saturate(in.uv_morph_detail.z);
    // Underfoot, the finest patch is still too coarse.
    let grit = (filtered(detail_map, detail_sampler, uv.yx * 5.0 * DETAIL_REPEATS, 2) - 0.5).yxzw * smoothstep(0.03, 0.006, length(in.position));
    let detail = (own * sqrt(1.0 - morph) + parents * sqrt(morph) + 0.9 * grit) * in.uv_morph_detail.w;
    return surface_from(filtered(colour_map, map_sampler, map_uv, 3), filtered(material_map, map_sampler, map_uv, 4), detail, sharpness, in.up, in.tangent);
}

@fragment
fn fragment(in: Varyings) -> Fragment {
    let distance = length(in.position);
    let ray = in.position / distance;
    let point = planet.eye + in.position;
    let sides = array(dpdx(in.position), dpdy(in.position));
    let footprint = distance * planet.pixel_angle * inverseSqrt(max(-dot(ray, in.up), 0.05));
    var surface = surface_of(in);
    var light = Illumination(in.sun, planet.second_light.colour * in.transmittance_second.w, in.sky);
    var air = AerialPerspective(in.in_scattering, in.transmittance_second.rgb);
    var mirrored = 1.3 * light.sky;
    var on_deck = light;

    if IS_FINE {
        light = light_at(in.position, in.up);
        on_deck = illumination_at(point, in.up, planet.clouds.top);
        air = aerial_perspective(ray, distance, 2 + i32(min(0.5 * sqrt(distance), 10.0)));
        let in_shafts = sunlit_share(in.position, in.clip.xy);
        air.in_scattering *= mix(1.0, 0.6 + 0.4 * in_shafts, volume_share(distance));
        air = misted(air, in.position, Illumination(light.sun * (0.35 + 0.65 * in_shafts), light.second, light.sky), in.up);
        light.sun *= cloud_shadow(point, distance, footprint) * ring_shadow(point);
        light.sky += planet.sun.colour * ringshine(in.up);

        let waves = waves_at(in.position, in.up, sides[0], sides[1], surface.roughness, select(0, 40, surface.wetness > 0.0 && distance < 60.0));
        if surface.wetness > 0.0 && distance < 60.0 {
            surface.normal = normalize(surface.normal - waves.slope * surface.wetness);
            surface.roughness = waves.roughness;
        }
        // Surf lines the shore, where that can be made out.
        surface.albedo = mix(surface.albedo, FOAM, 3.0 * surface.wetness * (1.0 - surface.wetness) * saturate(1.0 - 60.0 * footprint));
        let bounced = reflect(ray, surface.normal);
        let skyward = bounced + in.up * (2.0 * max(-dot(bounced, in.up), 0.0) + 0.7 * surface.roughness);
        mirrored = mix(sky_at(sky_place(skyward)).rgb, 1.3 * light.sky, saturate(height_of(planet.eye) / planet.air.scale_height));
    }
    if HAS_SHADOWS {
        let facet = normalize(cross(sides[1], sides[0]));
        light.sun *= shadow_at(in.position, facet * sign(dot(facet, in.up)) + 0.6 * in.up);
    }

    var deck = vec4f(0.0);
    if HAS_DECK {
        deck = deck_over(point, in.up, ray, distance, footprint, IS_FINE);
        if IS_FINE {
            deck = vec4f(deck.rgb * deck_relief(point, in.up, footprint, true), deck.a);
        }
    }
    var radiance = through_air(shade(surface, light, mirrored, in.up, ray), deck, on_deck, in.up, ray, air);
    if HAS_CLOUDS {
        radiance = behind_clouds(radiance, in.clip.xy, distance);
    }
    return fragment_at(in.clip, vec4f(clamp(radiance, vec3f(0.0), vec3f(1e3)), 1.0) * planet.opacity);
}
