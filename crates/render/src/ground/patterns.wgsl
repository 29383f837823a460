// Relief that is finer than the terrain, and is only drawn.
//
// Octave k lays a pattern on the cube's face, turned and shrunk by (3 + 2i)^k. That is a matrix of
// integers, so a tile's place in the pattern is exact at any depth and never moves under the camera.

// The layers of `patterns.rs`.
const GRIT = 0;
const POCKS = 1;
const CRATERS = 2;
const LUMPS = 3;
const PEBBLES = 4;
const WAVES = 5;
const PATTERN_TEXELS = 512.0;
// What a texel's 1 stands for: a slope, and a height in texels.
const PATTERN_SLOPE = 1.5;
const PATTERN_HEIGHT = 8.0;

const OCTAVES = 17;
const OCTAVE_STOPS = 1.85022;
var<private> octave_turns: array<vec2i, OCTAVES> = array(
    vec2i(1, 0), vec2i(3, 2), vec2i(5, 12), vec2i(-9, 46), vec2i(-119, 120), vec2i(-597, 122),
    vec2i(-2035, -828), vec2i(-4449, -6554), vec2i(-239, -28560), vec2i(56403, -86158),
    vec2i(341525, -145668), vec2i(1315911, 246046), vec2i(3455641, 3369960),
    vec2i(3627003, 17021162), vec2i(-23161315, 58317492), vec2i(-186118929, 128629846),
    vec2i(-815616479, 13651680),
);

// A spot in one octave's pattern.
struct Laid {
    at: vec2f,
    // From the face's directions to the pattern's.
    turn: mat2x2f,
    narrow: vec2f,
    long: vec2f,
    // How many of its texels a pixel spans, as a power of two.
    level: f32,
}

struct Relief {
    // Uphill, in the body's axes.
    slope: vec3f,
    // From -1 to 1.
    tone: f32,
    height: f32,
}

fn lay_pattern(spot: Spot, octave: i32) -> Laid {
    let whole = octave_turns[clamp(octave, 0, OCTAVES - 1)];
    let bits = bitcast<vec2u>(whole);
    let corner = bits * spot.corner.x + vec2u(0u - bits.y, bits.x) * spot.corner.y;
    let turn = mat2x2f(vec2f(whole), vec2f(vec2i(-whole.y, whole.x)));
    let narrow = turn * spot.narrow;
    let long = turn * spot.long;
    return Laid(
        vec2f(corner >> vec2u(8u)) / 16777216.0 + turn * spot.within,
        turn * (1.0 / length(turn[0])),
        narrow,
        long,
        0.5 * log2(length(narrow) * length(long)) + log2(PATTERN_TEXELS),
    );
}

fn pattern_texel(laid: Laid, layer: i32, shift: vec2f) -> vec4f {
    return textureSampleGrad(patterns, repeated, laid.at + shift, layer, laid.narrow, laid.long);
}

fn relief_of(spot: Spot, laid: Laid, layer: i32, shift: vec2f) -> Relief {
    let texel = pattern_texel(laid, layer, shift);
    return Relief(spot.across * (texel.xy * laid.turn) * PATTERN_SLOPE, texel.w, texel.z);
}

// Stands in for what is smaller than a tile's cells, with two octaves of about a texel to a pixel.
fn grain_of(spot: Spot, layer: i32) -> Relief {
    let pixel = sqrt(length(spot.narrow) * sqrt(length(spot.narrow) * length(spot.long)));
    let octave = clamp(-log2(pixel * PATTERN_TEXELS) / OCTAVE_STOPS, 0.0, f32(OCTAVES - 2));
    let coarse = relief_of(spot, lay_pattern(spot, i32(octave)), layer, vec2f(0.0));
    let fine = relief_of(spot, lay_pattern(spot, i32(octave) + 1), layer, vec2f(0.0));
    let shares = sqrt(vec2f(1.0 - fract(octave), fract(octave)));
    return Relief(coarse.slope * shares.x + fine.slope * shares.y, dot(vec2f(coarse.tone, fine.tone), shares), 0.0);
}

// The share of the star that a pattern's own bumps leave, on ground with this normal.
fn pattern_shadow(spot: Spot, laid: Laid, layer: i32, height: f32, strength: f32, normal: vec3f) -> f32 {
    let rise = dot(body.sun, normal);
    if rise > 0.75 || rise <= 0.0 || laid.level > 3.0 {
        return 1.0;
    }
    let run = laid.turn * ((body.sun - normal * rise) * spot.across);
    let way = normalize(run) / PATTERN_TEXELS;
    var horizon = 0.0;
    for (var texels = 1.6; texels < 20.0; texels *= 2.1) {
        horizon = max(horizon, (pattern_texel(laid, layer, way * texels).z - height) / texels);
    }
    let clear = rise / length(run) - horizon * PATTERN_HEIGHT * strength;
    return mix(smoothstep(-0.06, 0.02, clear), 1.0, smoothstep(1.5, 3.0, laid.level));
}
