// How surfaces reflect light.
//
// Notation: n is the surface normal, l points to the light, v to the viewer, and h halfway between
// l and v. `n_dot_l` and the like are cosines. Light is linear, and 1 is white in full sunlight.

const PI = 3.14159265;

// Starlight: enough to show that the night side is there.
const AMBIENT = vec3f(0.0035, 0.0042, 0.0062);

// The Lommel-Seeliger law, μ₀ / (μ₀ + μ), blended with Lambert's: the lunar-Lambert model of McEwen
// (1991). Regolith does not darken towards the limb, which is why the full Moon looks flat.
fn lommel_seeliger(n_dot_l: f32, n_dot_v: f32) -> f32 {
    return mix(n_dot_l, 1.3 * n_dot_l / (n_dot_l + n_dot_v + 0.15), 0.55);
}

// The sun's glint on water: a Blinn-Phong lobe close to pow(n_dot_h, 220).
fn sun_glint(n_dot_h: f32) -> f32 {
    let spread = 1.0 + 55.0 * (1.0 - n_dot_h);
    return 1.0 / (spread * spread * spread * spread);
}

// Schlick's (1994) approximation for water, held below 1 at grazing angles as waves would hold it.
fn fresnel(n_dot_v: f32) -> f32 {
    let grazing = 1.0 - n_dot_v;
    return 0.03 + 0.8 * grazing * (grazing * grazing) * (grazing * grazing);
}
