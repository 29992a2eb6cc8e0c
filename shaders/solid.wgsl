// A mesh, lit by a sun and by the world below it.

struct Vertex {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    // sRGB, and in alpha how much of it is its own light.
    @location(2) colour: vec4f,
    @location(3) origin: vec3f,
    @location(4) x_axis: vec3f,
    @location(5) y_axis: vec3f,
    @location(6) z_axis: vec3f,
    @location(7) to_sun: vec3f,
    @location(8) sunlight: vec3f,
    @location(9) to_world: vec3f,
    @location(10) worldlight: vec3f,
    @location(11) ambient: vec3f,
}

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) colour: vec3f,
}

@vertex
fn vertex(in: Vertex) -> Varyings {
    let axes = mat3x3f(in.x_axis, in.y_axis, in.z_axis);
    let position = in.origin + axes * in.position;
    let normal = normalize(axes * in.normal);
    let ray = normalize(position);
    let lambert = saturate(dot(normal, in.to_sun));
    let shine = 0.12 * pow(saturate(dot(normal, normalize(in.to_sun - ray))), 12.0) * sqrt(lambert);
    let glow = in.worldlight * saturate(0.45 + 0.55 * dot(normal, in.to_world));
    // Brighter where it faces the eye, so that a shape still shows in shadow.
    let fill = in.ambient * (0.35 + 0.65 * abs(dot(normal, ray)));
    let albedo = pow(in.colour.rgb, vec3f(2.2));
    let light = albedo * (in.sunlight * lambert + glow + fill) + in.sunlight * shine * sqrt(albedo);
    return Varyings(clip_with_depth(position), encode(mix(light, albedo * 1.5, in.colour.a)));
}

@fragment
fn fragment(in: Varyings) -> Shaded {
    return shaded(vec4f(in.colour, 1.0), in.clip);
}
