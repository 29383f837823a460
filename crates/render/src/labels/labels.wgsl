// Letters, a texel to a pixel, each with a dark edge so that it reads on any ground.

@group(1) @binding(0) var letters: texture_2d<f32>;

struct Letter {
    // Its top left pixel.
    @location(0) corner: vec2f,
    // Left, top, width and height.
    @location(1) texels: vec4f,
    @location(2) colour: vec4f,
}

struct Set {
    @builtin(position) clip: vec4f,
    @location(0) texel: vec2f,
    @location(1) @interpolate(flat) colour: vec4f,
}

@vertex
fn letter(@builtin(vertex_index) vertex: u32, in: Letter) -> Set {
    let within = vec2f(vec2u(vertex & 1u, vertex >> 1u)) * in.texels.zw;
    let clip = ((in.corner + within) / frame.size * 2.0 - 1.0) * vec2f(1.0, -1.0);
    return Set(vec4f(clip, 0.0, 1.0), in.texels.xy + within, in.colour);
}

fn cover_at(texel: vec2f) -> f32 {
    return textureSampleLevel(letters, clamped, texel / vec2f(textureDimensions(letters)), 0.0).r;
}

@fragment
fn ink(in: Set) -> @location(0) vec4f {
    // The type is light, so its strokes are thickened.
    let own = sqrt(cover_at(in.texel));
    var edge = 0.0;
    for (var tap = 0; tap < 4; tap++) {
        edge += cover_at(in.texel + vec2f(vec2i(tap & 1, tap >> 1u)) * 1.4 - 0.7);
    }
    return vec4f(in.colour.rgb * own, max(own, 0.6 * saturate(edge))) * in.colour.a;
}
