// What the passes after the scene's share.

// Bloom spreads light up to this value. More would show the texels of its small levels, so a sun's
// light beyond it is measured, and its glare is drawn from a formula.
const BLOOM_LIMIT = 32.0;

struct Covered {
    @builtin(position) pixel: vec4f,
    @location(0) uv: vec2f,
}

@vertex
fn cover(@builtin(vertex_index) vertex: u32) -> Covered {
    let corner = whole_picture(vertex);
    return Covered(corner, corner.xy * vec2f(0.5, -0.5) + 0.5);
}

fn peak_of(colour: vec3f) -> f32 {
    return max(colour.r, max(colour.g, colour.b));
}

// Takes out negatives, infinities and NaNs, of which one would spread over the whole picture. The test
// is on bits, because a compiler may assume that there are none.
fn finite(light: vec3f) -> vec3f {
    let bits = bitcast<vec3u>(light);
    return select(min(light, vec3f(65504.0)), vec3f(0.0), bits > vec3u(0x7f800000u));
}

// The part of a pixel's light that blooms.
fn blooming(light: vec3f) -> vec3f {
    return light * (BLOOM_LIMIT / max(peak_of(light), BLOOM_LIMIT));
}
