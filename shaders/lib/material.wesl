// A planet's surface and the light on it, from orbit to the ground. lib/planet.wesl has the units, and
// lib/reflectance.wesl the notation.

import package::lib::atmosphere::{AIRGLOW, AerialPerspective, skylight, transmittance_to};
import package::lib::colour::{decode_srgb, luminance};
import package::lib::planet::{height_of, planet};
import package::lib::reflectance::{fresnel, ggx, lommel_seeliger};
import package::lib::shadows::uneclipsed;
import package::lib::weather::valley_mist;

const SNOW = vec3f(0.8, 0.84, 0.9);
const CLOUD_ALBEDO = 0.85;
// Enough to show that the night side is there.
const STARLIGHT = vec3f(0.0011, 0.0013, 0.002);
const UMBRAL_GLOW = vec3f(2.2, 1.0, 0.3);
// The root mean square slope of the sea's waves in a fresh breeze, after Cox and Munk (1954).
const SEA_SLOPE = 0.17;
// How much of the sky dry ground reflects at a grazing angle, over what water does.
const DRY_SHEEN = 0.3;

struct Surface {
    albedo: vec3f,
    normal: vec3f,
    // From 0 for dry ground to 1 for water.
    wetness: f32,
    // The slope of what is too small to be seen.
    roughness: f32,
    emission: f32,
}

// The first two fall on a surface that faces them, and the last on level ground.
struct Illumination {
    sun: vec3f,
    second: vec3f,
    sky: vec3f,
}

fn illumination_at(point: vec3f, up: vec3f, height: f32) -> Illumination {
    let cos_zenith = dot(up, planet.sun.direction);
    let shadow = uneclipsed(point);
    let second = planet.second_light.colour * saturate(8.0 * dot(up, planet.second_light.direction) + 0.3);
    let has_air = f32(planet.air.rayleigh.b > 0.0);
    // Within an umbra, much of the sky's light is from the sunset all round.
    let scattered = shadow.scattered + UMBRAL_GLOW * (shadow.scattered - shadow.direct);
    return Illumination(
        planet.sun.colour * shadow.direct * transmittance_to(planet.sun, height, cos_zenith),
        second,
        planet.sun.colour * scattered * skylight(height, cos_zenith) + 0.1 * has_air * second + 0.9 * AIRGLOW * planet.near.airglow + STARLIGHT,
    );
}

// `light` is that on the mist.
fn misted(air: AerialPerspective, position: vec3f, light: Illumination, up: vec3f) -> AerialPerspective {
    let mist = valley_mist(planet.eye + position, length(position));
    let forwards = saturate(dot(normalize(position), planet.sun.direction));
    let radiance = 0.9 * light.sky + light.sun * (0.12 + 0.4 * saturate(dot(up, planet.sun.direction)) + 0.6 * pow(forwards, 5.0));
    return AerialPerspective(air.in_scattering + air.transmittance * mist * radiance, air.transmittance * (1.0 - mist));
}

// `colour` and `material` are texels of `SurfaceMaps` in Rust. `detail` is noise that is finer than
// they are, from about -0.5 to 0.5: two slopes, a shade and a height. At a `sharpness` of 1, a texel that is
// partly snow or water is a blend, and above that it has an edge.
fn surface_from(colour: vec4f, material: vec4f, detail: vec4f, sharpness: f32, up: vec3f, tangent: vec3f) -> Surface {
    let root = 2.0 * material.xy - 256.0 / 255.0;
    let mapped_slope = 2.0 * root * abs(root);
    // The noise decides where an edge falls within a texel, which makes it sharp.
    let snow = saturate(0.5 + sharpness * (material.z - 0.5 - 0.8 * (1.0 - 1.0 / sharpness) * detail.w));
    let wetness = saturate(0.5 + sharpness * (colour.a - 0.5 - 0.5 * (1.0 - 1.0 / sharpness) * detail.w));
    let craggy = (0.55 + saturate(dot(mapped_slope, mapped_slope) * 2.0)) * (1.0 - 0.7 * snow) * (1.0 - wetness);
    // On a slope that the sun barely reaches, bumps would shade one another, and not stand out as lit specks.
    let bitangent = cross(up, tangent);
    let facing = dot(up - tangent * mapped_slope.x - bitangent * mapped_slope.y, planet.sun.direction);
    let slope = mapped_slope + detail.xy * min(craggy, 0.12 + 2.6 * abs(facing));
    return Surface(
        mix(decode_srgb(colour.rgb) * (1.0 + 1.1 * detail.z * craggy), SNOW, snow),
        normalize(up - tangent * slope.x - bitangent * slope.y),
        wetness,
        SEA_SLOPE,
        material.w * material.w,
    );
}

// What is lit by a moon alone shows little colour.
fn scotopic(albedo: vec3f) -> vec3f {
    return mix(albedo, vec3f(luminance(albedo)), 0.6 * planet.near.airglow);
}

// The radiance towards the eye. `mirrored` is that of the sky where water reflects it.
fn shade(surface: Surface, light: Illumination, mirrored: vec3f, up: vec3f, ray: vec3f) -> vec3f {
    let n_dot_l = saturate(dot(surface.normal, planet.sun.direction));
    let n_dot_v = max(-dot(surface.normal, ray), 0.02);
    let has_air = planet.air.rayleigh.b > 0.0;
    let reflectance = select(lommel_seeliger(n_dot_l, max(-dot(up, ray), 0.3)), n_dot_l, has_air);
    let cos_zenith = dot(up, planet.sun.direction);
    // A slope sees less sky, and more of the sunlit ground beside it.
    let openness = 0.5 + 0.5 * dot(surface.normal, up);
    let bounce = surface.albedo * light.sun * saturate(cos_zenith) * (1.0 - openness);
    // The sky is brightest towards the sun, so even ground in shadow has some relief.
    let skylit = openness * (1.0 + 0.7 * dot(surface.normal - up, planet.sun.direction));
    let second = light.second * saturate(dot(surface.normal, planet.second_light.direction));
    let diffuse = scotopic(surface.albedo) * (light.sun * reflectance + second + light.sky * max(skylit, 0.0) + bounce);

    let halfway = normalize(planet.sun.direction - ray);
    let glitter = ggx(saturate(dot(surface.normal, halfway)), n_dot_l, n_dot_v, surface.roughness) * fresnel(-dot(halfway, ray), 0.02);
    // Waves hide the troughs that would reflect the most.
    let sheen = mirrored * fresnel(n_dot_v + 0.6 * surface.roughness, 0.02);
    // A city's lights are off by day.
    let is_lit = 1.0 - 0.97 * smoothstep(-0.12, 0.03, cos_zenith) * f32(has_air && planet.emissive.g > 0.5);
    return diffuse + surface.wetness * light.sun * glitter + max(surface.wetness, DRY_SHEEN) * sheen + planet.emissive * surface.emission * is_lit;
}

// The ground through its air, and through a deck of cloud that lies within that.
fn through_air(ground: vec3f, deck: vec4f, on_deck: Illumination, up: vec3f, ray: vec3f, true_air: AerialPerspective) -> vec3f {
    // From space some of the haze is taken out, as it is from photographs. The limb keeps it all.
    let clearing = 0.62 * smoothstep(0.2, 2.0, height_of(planet.eye) / planet.air.top) * sqrt(saturate(-2.6 * dot(up, ray)));
    let air = AerialPerspective(true_air.in_scattering * (1.0 - clearing), mix(true_air.transmittance, vec3f(1.0), clearing));
    // Clouds are heaped, so their sides catch a low sun.
    let sunlit = saturate(0.9 * dot(up, planet.sun.direction) + 0.1);
    let cloud = CLOUD_ALBEDO * decode_srgb(deck.rgb) * (on_deck.sun * sunlit + on_deck.second * saturate(dot(up, planet.second_light.direction)) + on_deck.sky);
    let over_deck = cloud * mix(vec3f(1.0), air.transmittance, planet.clouds.air_above) + air.in_scattering * planet.clouds.air_above;
    return mix(ground * air.transmittance + air.in_scattering, over_deck, deck.a);
}
