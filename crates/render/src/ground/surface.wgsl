// Group 3: one body's materials, and the tiles of all.

const UNMAPPED = 0u;
const EARTH = 1u;
const MOON = 2u;
const TILE_CELLS = 64.0;
const SHORE_KNEE = 6.0;

struct Surface {
    // The terrain's `Palette`.
    soil: array<vec3f, 3>,
    rock: vec3f,
    sand: vec3f,
    lava: vec3f,
    ejecta: vec3f,
    plants: array<vec3f, 2>,
    ice: vec3f,
    sea: array<vec3f, 2>,
    // The luminance of molten rock, where there is any.
    glow: vec3f,
    // Turns a point on the figure into its normal.
    squash: vec3f,
    stained: f32,
    // From 0 to 1.
    airless: f32,
    cratered: f32,
    has_sea: f32,
    molten_sea: f32,
    // Which real map it has.
    map: u32,
    // The octave at which a pattern repeats in about 30 m.
    near_octave: i32,
    // 1 where the driver has no anisotropic filter.
    isotropic: f32,
}

@group(3) @binding(0) var<uniform> surface: Surface;
@group(3) @binding(1) var rises: texture_2d_array<f32>;
@group(3) @binding(2) var slopes: texture_2d_array<f32>;
@group(3) @binding(3) var covers: texture_2d_array<f32>;
@group(3) @binding(4) var patterns: texture_2d_array<f32>;
@group(3) @binding(5) var map_luma: texture_2d<f32>;
@group(3) @binding(6) var map_chroma: texture_2d<f32>;

// A tile's sample.
struct Lie {
    slope: vec2f,
    // The height over the sea, companded to ±1; ice; plants; sand.
    soft: vec4f,
    // Rock, lava, ejecta and tone.
    hard: vec4f,
}

// The place on the ground that a pixel shows. Vectors are in the body's axes.
struct Spot {
    point: vec3f,
    up: vec3f,
    to_eye: vec3f,
    // The gradients of the face's two coordinates, scaled to lengths of about 1.
    across: mat2x3f,
    // The metres across the whole face, at this spot's scale.
    face_metres: f32,
    // The tile's corner in 2⁻³² of the face, and the way from there in whole faces.
    corner: vec2u,
    within: vec2f,
    // A pixel's width in metres; its short and long sides on the ground, in whole faces.
    pixel: f32,
    narrow: vec2f,
    long: vec2f,
}

fn read_tile(slot: u32, share: vec2f) -> Lie {
    let place = atlas_place(slot);
    let in_tile = (saturate(share) * TILE_CELLS + 0.5) / (TILE_CELLS + 1.0);
    let at = (vec2f(place.xy) + in_tile) / f32(PAGE);
    let soft_at = (vec2f(place.xy) + in_tile * vec2f(0.5, 1.0)) / f32(PAGE);
    let soft = textureSampleLevel(covers, clamped, soft_at, place.z, 0.0);
    return Lie(
        textureSampleLevel(slopes, clamped, at, place.z, 0.0).xy,
        vec4f((soft.x * 255.0 - 127.5) / 127.0, soft.yzw),
        textureSampleLevel(covers, clamped, soft_at + vec2f(0.5 / f32(PAGE), 0.0), place.z, 0.0),
    );
}

fn blend_lies(a: Lie, b: Lie, share: f32) -> Lie {
    return Lie(mix(a.slope, b.slope, share), mix(a.soft, b.soft, share), mix(a.hard, b.hard, share));
}

// Metres over the sea.
fn shore_height(lie: Lie) -> f32 {
    let root = SHORE_KNEE * lie.soft.x / max(1.0 - abs(lie.soft.x), 0.02);
    return root * abs(root);
}

// The terrain's `Palette::albedo`, on land.
fn cover_albedo(soft: vec4f, hard: vec4f) -> vec3f {
    let tone = hard.w;
    let shade = 0.7 + 0.6 * tone;
    var colour = mix(surface.soil[1], select(surface.soil[0], surface.soil[2], tone > 0.5), abs(2.0 * tone - 1.0));
    colour = mix(colour, surface.lava * shade, hard.y * (1.0 - surface.stained));
    colour = mix(colour, surface.rock * shade, hard.x);
    colour = mix(colour, surface.sand * shade, soft.w);
    colour = mix(colour, mix(surface.plants[0], surface.plants[1], soft.z) * shade, min(2.2 * soft.z, 1.0));
    colour = mix(colour, surface.ice, soft.y);
    colour = mix(colour, surface.lava, hard.y * surface.stained);
    return mix(colour, surface.ejecta, hard.z * mix(1.0 - soft.y, 1.0, surface.stained));
}

// The real map's sRGB in a direction, for a pixel of this many metres.
fn read_map(up: vec3f, pixel: f32) -> vec3f {
    let at = vec2f(0.5 + atan2(-up.z, up.x) / TAU, atan2(length(up.xz), up.y) / PI);
    let size = vec2f(textureDimensions(map_luma));
    let level = log2(pixel * size.x / (TAU * body.radius));
    let within = vec2f(at.x, clamp(at.y, 0.01, 0.99));
    let luma = textureSampleLevel(map_luma, repeated, within, level).r;
    if surface.map == MOON {
        return vec3f(luma);
    }
    let chroma = textureSampleLevel(map_chroma, repeated, within, level - 1.0).rg - 128.0 / 255.0;
    return saturate(luma + mat2x3f(0.0, -0.344136, 1.772, 1.402, -0.714136, 0.0) * chroma);
}
