// From within the disc the volume is all there is, and is exposed already.

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    return dithered(textureSampleLevel(volume, smoothly, in.uv, 0.0).rgb, in.clip.xy);
}
