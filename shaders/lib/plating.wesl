// The surface detail of a mesh, with no texture: plates, seams, rivets, hatches and grime are cut from its
// own coordinates, which are in metres, and its creases are bevelled.
//
// A `tilt` is added to the normal. It is found from the screen's derivatives, as in Mikkelsen (2010),
// "Bump Mapping Unparametrized Surfaces on the GPU".

struct Finish {
    // A factor on the albedo, and an addition to the roughness.
    shade: f32,
    roughness: f32,
    tilt: vec3f,
}

// Takes a value's two derivatives on the screen to its gradient on the surface, at some scale.
fn gradient_basis(position: vec3f, normal: vec3f) -> mat2x3f {
    let sides = array(dpdx(position) / length(position), dpdy(position) / length(position));
    let duals = mat2x3f(cross(sides[1], normal), cross(normal, sides[0]));
    return duals * sign(dot(sides[0], duals[0]));
}

// The direction on the surface in which a value rises.
fn uphill(basis: mat2x3f, value: f32) -> vec3f {
    let gradient = basis * vec2f(dpdx(value), dpdy(value));
    return gradient / (length(gradient) + 1e-20);
}

// From 0 to 1. Plates are few, so a sine's poor digits do no harm.
fn hash(cell: vec2f) -> f32 {
    return fract(437.585 * sin(dot(cell, vec2f(12.9898, 78.233))));
}

// From -0.5 to 0.5.
fn value_noise(place: vec2f) -> f32 {
    let cell = floor(place);
    let eased = smoothstep(vec2f(0.0), vec2f(1.0), place - cell);
    let left = vec2f(hash(cell), hash(cell + vec2f(0.0, 1.0)));
    let right = vec2f(hash(cell + vec2f(1.0, 0.0)), hash(cell + 1.0));
    let column = mix(left, right, eased.x);
    return mix(column.x, column.y, eased.y) - 0.5;
}

// How much of a pixel a line covers, given how far it is from the line's middle.
fn stroke(away: vec2f, half_width: f32, footprint: vec2f) -> vec2f {
    return saturate((half_width - away) / footprint + 0.5) * saturate(2.0 * half_width / footprint);
}

// `size` is a plate's. A draft has only the plates' shades and seams.
fn plating(place: vec3f, size: f32, basis: mat2x3f, is_fine: bool) -> Finish {
    // The bias settles a face that is at just 45 degrees.
    let facing = abs(cross(dpdx(place), dpdy(place))) * vec3f(1.0, 1.07, 0.95);
    let mirrored = vec3f(abs(place.x), place.yz) / size;
    let planar = select(select(mirrored.xy, mirrored.zy, facing.x > facing.z), mirrored.zx, facing.y > max(facing.x, facing.z));
    let footprint = min(fwidth(planar), vec2f(length(fwidth(place)) / size)) + 1e-5;
    // Rows of plates are staggered, and some plates are quartered.
    let uv = vec2f(0.6 * planar.x + hash(vec2f(floor(planar.y + 0.37), 3.0)), planar.y + 0.37);
    let scale = select(1.0, 2.0, hash(floor(uv)) > 0.72);
    let luck = hash(floor(uv * scale) + 17.0);
    let within = fract(uv * scale) - 0.5;
    let from_edge = (0.5 - abs(within)) / scale;
    let seams = stroke(from_edge, 0.011, footprint);
    var finish = Finish((0.89 + 0.22 * luck) * (1.0 - 0.8 * max(seams.x, seams.y)), 0.22 * luck - 0.11, vec3f(0.0));
    if !is_fine {
        return finish;
    }

    let from_rivet = length(vec2f(fract(uv.x * 14.0) - 0.5, 14.0 * (from_edge.y - 0.04)));
    let rivet = saturate((0.1 - from_rivet) / (14.0 * footprint.x) + 0.5) * saturate(0.012 / footprint.x);
    // A few plates have a hatch, and fewer have louvres in it.
    let purpose = fract(97.0 * luck);
    let past_rim = abs(within) - vec2f(0.24, 0.27);
    let inside = saturate(0.5 - past_rim / (scale * footprint));
    let rim = stroke(abs(past_rim), 0.012, scale * footprint) * inside.yx;
    let louvres = mix(smoothstep(0.3, 0.7, abs(2.0 * fract(14.0 * within.x) - 1.0)), 0.5, saturate(28.0 * scale * footprint.x - 0.5));
    let hatch = f32(purpose > 0.78) * (0.7 * max(rim.x, rim.y) + inside.x * inside.y * select(0.14, 0.85 * louvres, purpose > 0.91));
    // Grime gathers at the seams, and is drawn out astern.
    let streaks = value_noise(planar * vec2f(0.45, 9.0)) * saturate(2.0 - 14.0 * footprint.y);
    let stains = value_noise(0.6 * planar + 7.0) + 0.5 * value_noise(2.3 * planar);
    let grime = saturate(0.25 + 0.55 * stains + 0.5 * streaks + 0.3 * (1.0 - saturate(9.0 * min(from_edge.x, from_edge.y))));
    finish.shade *= 1.1 * (1.0 - 0.4 * rivet) * (1.0 - min(hatch, 0.85)) * (1.0 - 0.42 * grime);
    finish.roughness += 0.25 * grime - 0.06;
    // No plate lies quite true, and each turns down at its seams.
    let lips = stroke(from_edge, 0.028, footprint) * sign(within);
    let slope = 0.07 * (vec2f(luck, purpose) - 0.5) + 0.06 * within + 0.45 * lips;
    finish.tilt = mat2x3f(uphill(basis, planar.x), uphill(basis, planar.y)) * slope;
    return finish;
}

// `edges` is that of `MeshVertex` in Rust. Paint wears thin on a bevel.
fn bevels(edges: vec3f, basis: mat2x3f) -> Finish {
    let footprint = fwidth(edges);
    let covered = saturate((1.0 - edges) / max(footprint, vec3f(0.5)) + 0.25) / max(footprint, vec3f(1.0));
    let inwards = mat3x3f(uphill(basis, edges.x), uphill(basis, edges.y), uphill(basis, edges.z));
    let wear = max(covered.x, max(covered.y, covered.z));
    return Finish(1.0 + 0.45 * wear, -0.12 * wear, inwards * (-0.8 * covered));
}
