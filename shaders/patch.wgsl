// One square of ground. Towards the distance at which a coarser one takes over, its vertices slide to
// where that one has them, so nothing pops. Air and daylight are worked out at the vertices.

// As for a globe, but with slopes along the patch's own axes.
@group(2) @binding(0) var colour_map: texture_2d<f32>;
@group(2) @binding(1) var detail_map: texture_2d<f32>;
@group(1) @binding(1) var smoothly: sampler;
// Tiles: two slopes, and the same as the patch's parent has them.
@group(1) @binding(2) var grit_map: texture_2d<f32>;
@group(1) @binding(3) var tiled: sampler;

const GRIT_TILES = 2.0;

struct Vertex {
    @location(0) position: vec3f,
    @location(1) to_coarser: vec3f,
    @location(2) place: vec2f,
    @location(3) origin: vec3f,
    @location(4) across: vec3f,
    @location(5) coarser_from: f32,
    @location(6) grit: f32,
}

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    // On the patch; how far it has slid; and the strength of the grit.
    @location(1) place: vec4f,
    @location(2) up: vec3f,
    @location(3) east: vec3f,
    // Both as they are once they have come through the air.
    @location(4) direct: vec3f,
    @location(5) diffuse: vec3f,
    // The air's own light, and how much of the ground's own light shows.
    @location(6) air: vec4f,
}

@vertex
fn vertex(in: Vertex) -> Varyings {
    let fine = in.origin + world.orientation * in.position;
    let slid = smoothstep(0.62, 0.98, length(fine) / in.coarser_from);
    let position = fine + world.orientation * in.to_coarser * slid;
    let round = stretched(position, world.stretch);
    let up = normalize(world.eye + round);
    var daylight = Daylight(vec3f(1.0), vec3f(0.0));
    if world.air_top * length(round) > 0.0 {
        daylight = daylight_at(world.eye + round);
    }
    let air = air_along(normalize(round), length(round), 4);
    let to_ship = world.ship - position;
    let from_ship = length(to_ship);
    let lamp = world.lamp * saturate(dot(up, to_ship) / from_ship + 0.25) / (1.0 + 500.0 * from_ship * from_ship);
    let night = 1.0 - 0.85 * smoothstep(-0.15, 0.1, dot(up, world.to_sun)) * f32(world.air_top > 0.0);
    let is_day = smoothstep(-0.03, 0.03, dot(up, world.to_sun));
    return Varyings(
        clip_with_depth(position),
        position,
        vec4f(in.place, slid, in.grit),
        up,
        normalize(in.across - up * dot(in.across, up)),
        daylight.direct * world.sunlight * is_day * air.clear,
        (daylight.diffuse * world.sunlight + AMBIENT + lamp) * air.clear,
        vec4f(air.light, air.clear.g * night),
    );
}

@fragment
fn fragment(in: Varyings) -> Shaded {
    // The outer texels' middles lie on the patch's edge, so neighbours agree there.
    let texel = (in.place.xy * (PATCH_TEXELS - 1.0) + 0.5) / PATCH_TEXELS;
    let distance = length(in.position);
    let ray = in.position / distance;
    let facing = max(-dot(in.up, ray), 0.02);
    let colour = textureSampleBias(colour_map, smoothly, texel, -1.2);
    let detail = textureSampleBias(detail_map, smoothly, texel, -1.2);
    let cloud = detail.z * world.cloud_cover;
    let tiles = textureSampleBias(grit_map, tiled, in.place.xy * GRIT_TILES, -0.7);
    let bumps = (mix(tiles.xy, tiles.zw, in.place.z) - 0.5) * in.place.w * (1.0 - cloud);
    let grit = vec3f(bumps, 0.7 * (bumps.x - bumps.y));

    let slope = (detail.xy * 2.0 - 1.0) * (1.0 - cloud) + grit.xy * (1.0 - 0.6 * colour.a);
    let normal = normalize(in.up - in.east * slope.x - cross(in.up, in.east) * slope.y);
    let lambert = saturate(dot(normal, world.to_sun));
    let lit = select(dusty(lambert, max(facing, 0.3)), lambert, world.air_top > 0.0);

    let to_ship = world.ship - in.position;
    let along = dot(to_ship, world.to_sun);
    let miss = length(to_ship - world.to_sun * along) / world.ship_radius;
    let shade = 1.0 - 0.85 * smoothstep(1.0, 0.7, miss) * saturate(along / world.ship_radius + 0.5) * saturate(1.5 - along);

    let albedo = mix(decode_srgb(colour.rgb) * (1.0 + grit.z * (1.0 - colour.a)), world.cloud_colour, cloud);
    var light = albedo * (in.direct * lit * shade + in.diffuse * (0.5 + 0.5 * dot(normal, in.up)));
    light += world.glow * detail.w * detail.w * (1.0 - 0.7 * cloud) * in.air.a;

    // Water mirrors the sun, and at a low angle the sky.
    let shine = saturate(dot(normal, normalize(world.to_sun - ray)));
    let grazing = 1.0 - saturate(-dot(normal, ray));
    let mirrored = 0.03 + 0.8 * grazing * (grazing * grazing) * (grazing * grazing);
    let glint = (0.4 + 5.0 * mirrored) * glint_of(shine);
    light += colour.a * colour.a * (1.0 - cloud) * (in.direct * glint + in.diffuse * mirrored * 1.5);
    return shaded(vec4f(encode(light + in.air.rgb), 1.0) * world.opacity, in.clip);
}
