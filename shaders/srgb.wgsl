// sRGB with no `pow`, to about one level. A software driver also filters a texture much faster if it is
// left to the shader to decode it.

fn decode_srgb(encoded: vec3f) -> vec3f {
    return encoded * (0.0511 + encoded * (0.4423 + encoded * (0.7334 - 0.2304 * encoded)));
}

fn encode_srgb(linear: vec3f) -> vec3f {
    let root = sqrt(linear);
    let curve = 0.8194 * root + 0.3105 * sqrt(root) - 0.0507 * linear - 0.0796;
    return min(max(curve, vec3f(0.0404)), 12.92 * linear);
}
