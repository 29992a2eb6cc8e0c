// Billboards of a constant size on screen. The SHAPE_ constants come from `SpriteShape`.

struct Sprite {
    @location(0) position: vec3f,
    @location(1) radius_pt: f32,
    @location(2) colour: vec4f,
    @location(3) shape: u32,
}

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) offset_px: vec2f,
    @location(1) @interpolate(flat, either) colour: vec4f,
    // Its radius and a star's reach in pixels, and its shape.
    @location(2) @interpolate(flat, either) form: vec3f,
}

// A smaller point would twinkle as it crossed pixels, so it is drawn this size and dimmer.
const LEAST_RADIUS_PX = 0.9;
const HALO_RADII = 4.0;
// Beyond this share of its reach a star's light is too faint to see.
const LIT_SHARE = 0.88;
const ROOT_3 = 1.7320508;

fn corner(sprite: Sprite, index: u32) -> Varyings {
    let wanted_px = sprite.radius_pt * frame.px_per_point;
    let radius_px = max(wanted_px, LEAST_RADIUS_PX);
    let dimming = (wanted_px * wanted_px) / (radius_px * radius_px);

    // Small stars are the many, and get no room for a halo: it would be most of the pixels drawn.
    let star_reach_px = radius_px * mix(1.9, HALO_RADII, smoothstep(1.0, 2.5, sprite.radius_pt));
    let drawn_px = select(radius_px + 2.0 * frame.px_per_point, LIT_SHARE * star_reach_px, sprite.shape == SHAPE_STAR);

    // The triangle round a circle.
    let offset_px = vec2f(ROOT_3 * (f32(index) - 1.0), 3.0 * f32(index & 1u) - 1.0) * drawn_px;
    let clip = moved_on_screen(frame.view_projection * vec4f(sprite.position, 1.0), offset_px);
    let colour = vec4f(sprite.colour.rgb, sprite.colour.a * dimming);
    return Varyings(clip, offset_px, colour, vec3f(radius_px, star_reach_px, f32(sprite.shape)));
}

fn star(tint: vec3f, distance_px: f32, radius_px: f32, reach_px: f32) -> vec3f {
    let r2 = distance_px * distance_px / (radius_px * radius_px);
    let core = 1.5 / (1.0 + 1.5 * r2 * r2 * r2 + r2);
    let window = saturate(1.0 - distance_px / reach_px);
    let halo = 0.6 * window * window;
    // An overexposed middle burns out to white, as it does in a photograph.
    let burn = 0.55 * saturate(core - 0.8) * smoothstep(1.0, 3.0, radius_px);
    return saturate(tint * min(core * saturate(window * 4.0) + halo, 1.0) + burn);
}

fn glare(offset: vec2f) -> f32 {
    let away = length(offset);
    let edge = saturate(1.0 - away);
    // Six spikes, as from a lens's iris.
    let arms = abs(offset * mat3x2f(vec2f(0.259, 0.966), vec2f(-0.707, 0.707), vec2f(0.966, 0.259)));
    let spikes = exp(-min(arms.x, min(arms.y, arms.z)) * 210.0) * edge * edge * edge;
    return 0.0022 / (0.0022 + away * away) * edge + 0.16 * edge * edge * edge + 0.4 * spikes;
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    let radius_px = in.form.x;
    let distance_px = length(in.offset_px);
    let outside_px = distance_px - radius_px;
    // A marker covers what is behind it; starlight mostly adds to it.
    let marker = vec4f(in.colour.rgb, 1.0) * in.colour.a;
    switch u32(in.form.z) {
        case SHAPE_DOT: {
            return marker * saturate(0.5 - outside_px);
        }
        case SHAPE_RING: {
            return marker * saturate(0.5 + 0.7 * frame.px_per_point - abs(outside_px));
        }
        case SHAPE_GLARE: {
            return vec4f(marker.rgb * glare(in.offset_px / radius_px), 0.0);
        }
        default: {
            let light = star(in.colour.rgb, distance_px, radius_px, in.form.y);
            return vec4f(light, 0.6 * light.g) * in.colour.a;
        }
    }
}
