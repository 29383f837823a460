@group(1) @binding(0) var source: texture_2d<f32>;

// The share of a level that comes from all the wider ones. At this rate the spread falls off a little
// more slowly than the cube of the distance.
const WIDER = 0.6;

fn corner(uv: vec2f, texels: vec2f) -> vec3f {
    return textureSampleLevel(source, clamped, uv + texels / vec2f(textureDimensions(source)), 0.0).rgb;
}

fn square(uv: vec2f, reach: f32) -> vec3f {
    return 0.25 * (corner(uv, vec2f(-reach, -reach)) + corner(uv, vec2f(reach, -reach))
        + corner(uv, vec2f(-reach, reach)) + corner(uv, vec2f(reach, reach)));
}

// The limit applies to each pixel before any are averaged, so a star blooms alike wherever it falls.
@fragment
fn first(in: Covered) -> @location(0) vec4f {
    let size = textureDimensions(source);
    let start = vec2u(in.pixel.xy) * 2u;
    var sum = vec3f(0.0);
    for (var i = 0u; i < 4u; i++) {
        sum += blooming(finite(textureLoad(source, min(start + vec2u(i & 1u, i >> 1u), size - 1u), 0).rgb));
    }
    return vec4f(0.25 * sum, 1.0);
}

// Weighs texels 1, 3, 3, 1 each way.
@fragment
fn halve(in: Covered) -> @location(0) vec4f {
    return vec4f(square(in.uv, 0.75), 1.0);
}

@fragment
fn enlarge(in: Covered) -> @location(0) vec4f {
    return vec4f(square(in.uv, 0.6), WIDER);
}
