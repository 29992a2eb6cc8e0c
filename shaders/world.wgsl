// Goes before the ground and the sky: the world that the camera is close to, and its air. Lengths are
// in kilometres from the camera, and colours are linear.

struct World {
    // From its own axes.
    orientation: mat3x3f,
    // From its centre, once it is stretched along its pole into a sphere.
    eye: vec3f,
    radius: f32,
    to_sun: vec3f,
    stretch: f32,
    sunlight: vec3f,
    opacity: f32,
    // Optical depths, straight up. Gas scatters evenly, and haze forwards.
    gas: vec3f,
    scale_height: f32,
    haze: vec3f,
    air_top: f32,
    haze_colour: vec3f,
    cloud_cover: f32,
    cloud_colour: vec3f,
    lamp: f32,
    glow: vec3f,
    ship_radius: f32,
    ship: vec3f,
}

@group(1) @binding(0) var<uniform> world: World;

struct Air {
    light: vec3f,
    // The share of what is behind it that shows.
    clear: vec3f,
}

struct Daylight {
    direct: vec3f,
    // What the air has scattered, many times over.
    diffuse: vec3f,
}

fn stretched(vector: vec3f, by: f32) -> vec3f {
    return vector + world.orientation[2] * dot(vector, world.orientation[2]) * (by - 1.0);
}

// How many times the air straight up from the ground lies towards the sun: Chapman's function, roughly.
fn columns_to_sun(height: f32, height_of_sun: f32) -> f32 {
    let radius = world.radius + height;
    let grazing = sqrt(1.57 * radius / world.scale_height);
    let outward = exp(-height / world.scale_height) * grazing / ((grazing - 1.0) * abs(height_of_sun) + 1.0);
    let lowest = radius * sqrt(1.0 - min(height_of_sun * height_of_sun, 1.0)) - world.radius;
    let both_ways = 2.0 * grazing * exp(min(-lowest / world.scale_height, 20.0));
    return select(outward, both_ways - outward, height_of_sun < 0.0);
}

// At a point from the centre, as shares of the sun's light.
fn daylight_at(point: vec3f) -> Daylight {
    let radius = length(point);
    let height = max(radius - world.radius, 0.0);
    let height_of_sun = dot(point, world.to_sun) / radius;
    let depth = world.gas + world.haze;
    // Ozone lies high, and takes the yellow from a low sun's light, which keeps twilight blue.
    let ozone = world.gas.b * vec3f(0.11, 0.12, 0.006) / (abs(height_of_sun) + 0.08) * exp(-0.3 * height / world.scale_height);
    let direct = exp(-depth * columns_to_sun(height, height_of_sun) - ozone);
    let above = depth * exp(-height / world.scale_height);
    let dusk = smoothstep(-0.17, 0.45, height_of_sun);
    let stain = pow(world.haze_colour, min(above * world.haze / max(depth, vec3f(1e-6)), vec3f(1.0)));
    return Daylight(direct, (dusk * sqrt(dusk)) * stain * above / (0.7 + 0.55 * above));
}

// Between the eye and a distance along a unit ray.
fn air_along(ray: vec3f, distance: f32, steps: i32) -> Air {
    var air = Air(vec3f(0.0), vec3f(1.0));
    let to_nearest = -dot(world.eye, ray);
    let nearest = world.eye + ray * to_nearest;
    let top = world.radius + world.air_top;
    let half_chord = sqrt(max(top * top - dot(nearest, nearest), 0.0));
    let first = max(to_nearest - half_chord, 0.0);
    let last = min(to_nearest + half_chord, distance);
    if world.air_top * (last - first) <= 0.0 {
        return air;
    }

    let densest = clamp(to_nearest, first, last);
    let split = clamp((densest - first) / (last - first), 1e-4, 0.9999);
    let depth = world.gas + world.haze;
    var direct = vec3f(0.0);
    var diffuse = vec3f(0.0);
    var start = first;
    var start_height = max(length(world.eye + ray * first) - world.radius, 0.0) / world.scale_height;
    for (var step = 1; step <= steps; step++) {
        // The steps are shortest where the air is densest.
        let along = f32(step) / f32(steps) - split;
        let side = select(vec2f(last - densest, 1.0 - split), vec2f(first - densest, split), along < 0.0);
        let end = densest + side.x * (along * along) / (side.y * side.y);
        let end_height = max(length(world.eye + ray * end) - world.radius, 0.0) / world.scale_height;
        // Exact if the height changes evenly along the step.
        let rise = max(abs(end_height - start_height), 1e-2);
        let density = exp(-min(start_height, end_height)) * (1.0 - exp(-rise)) / rise;
        let passed = exp(-depth * density * (end - start) / world.scale_height);
        let middle = mix(start, end, 0.5 - 0.3 * clamp(end_height - start_height, -3.0, 3.0) / 3.0);
        let daylight = daylight_at(world.eye + ray * middle);
        direct += air.clear * (1.0 - passed) * daylight.direct;
        diffuse += air.clear * (1.0 - passed) * daylight.diffuse;
        air.clear *= passed;
        start = end;
        start_height = end_height;
    }
    let towards_sun = dot(ray, world.to_sun);
    let evenly = 0.3 * (1.0 + towards_sun * towards_sun);
    let forwards = 0.2 + 0.16 * pow(1.49 - 1.4 * towards_sun, -1.5);
    // A sky bright enough from below would be a fog from above.
    let from_above = mix(1.0, 0.45, smoothstep(0.0, 5.0 * world.scale_height, length(world.eye) - world.radius));
    let hazy = world.haze * world.haze_colour;
    air.light = from_above * world.sunlight * (direct * (world.gas * evenly + hazy * forwards) + diffuse * 0.5 * (world.gas + hazy)) / depth;
    return air;
}
