// Goes before both parts of the monitor: its place, and the outline of its case. The case is
// measured in points from the middle of the picture, with y down.

struct Monitor {
    corner: vec3f,
    // The picture's pixels to a point.
    case_scale: f32,
    right: vec3f,
    crt: f32,
    down: vec3f,
    size: vec2f,
}

@group(1) @binding(0) var<uniform> monitor: Monitor;
@group(1) @binding(1) var picture: texture_2d<f32>;
@group(1) @binding(2) var smoothly: sampler;

const GLASS_MARGIN = 12.0;
const BEZEL = 26.0;
// What the bezel has at the foot besides, for the lamp and the speaker.
const CHIN = 16.0;
const CASE_RADIUS = 22.0;
const CASE_COLOUR = vec3f(0.20, 0.225, 0.255);

fn glass_half() -> vec2f {
    return 0.5 * monitor.size / monitor.case_scale + GLASS_MARGIN;
}

const CASE_MIDDLE = vec2f(0.0, 0.5 * CHIN);

fn case_half() -> vec2f {
    return glass_half() + BEZEL + CASE_MIDDLE;
}

fn texel_at(point: vec2f) -> vec2f {
    return point * monitor.case_scale + 0.5 * monitor.size;
}

// A point of the case, some way behind its face.
fn position_of(point: vec2f, behind: f32) -> vec3f {
    let texel = texel_at(point);
    let back = cross(normalize(monitor.right), monitor.down) * monitor.case_scale;
    return monitor.corner + monitor.right * texel.x + monitor.down * texel.y + back * behind;
}
