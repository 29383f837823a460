// A point of light as a lens spreads it: a narrow core in a faint skirt. A `flux` is the sum of the
// values that it gives to all pixels.

// The core's deviation in pixels. It is wide enough that the sum over pixels changes by under a
// thousandth as the point moves between them.
const SPOT_CORE = 0.65;
// The skirt's width in cores, and its share of the light.
const SKIRT_WIDTH = 2.4;
const SKIRT_SHARE = 0.14;
// A value too small to see on black.
const UNSEEN = 2.0e-4;
// With this flux the middle pixel is about as bright as a half float allows.
const MOST_FLUX = 20000.0;

struct Spot {
    @builtin(position) clip: vec4f,
    // From its middle, in cores.
    @location(0) place: vec2f,
    // Its flux for each square core, and its reach in cores.
    @location(1) @interpolate(flat) light: vec4f,
}

// A corner of the strip that holds a point at `clip`.
fn spot(vertex: u32, clip: vec4f, flux: vec3f) -> Spot {
    let core = SPOT_CORE * max(frame.size.y / 1080.0, 1.0);
    let asked = max(flux.r, max(flux.g, flux.b)) / (core * core);
    if asked < 4.0 * UNSEEN || clip.w <= 0.0 {
        return Spot(vec4f(0.0, 0.0, -1.0, 1.0), vec2f(0.0), vec4f(0.0));
    }
    let peak = min(asked, 3.0 * MOST_FLUX);
    // The skirt falls as the fourth power.
    let reach = clamp(sqrt(sqrt(peak * SKIRT_SHARE * SKIRT_WIDTH * SKIRT_WIDTH / (PI * UNSEEN))), 3.3, 64.0);
    let place = (vec2f(vec2u(vertex & 1u, vertex >> 1u)) * 2.0 - 1.0) * reach;
    let middle = clip.xyz / clip.w;
    let corner = vec4f(middle.xy + place * core * 2.0 / frame.size, middle.z, 1.0);
    return Spot(corner, place, vec4f(flux * (peak / (asked * core * core)), reach));
}

@fragment
fn shine(in: Spot) -> @location(0) vec4f {
    let square = dot(in.place, in.place);
    let width = SKIRT_WIDTH * SKIRT_WIDTH;
    let rim = in.light.w * in.light.w;
    // The skirt is lowered to meet zero at its reach, and what that takes from it goes to the core.
    let inner = 1.0 / (1.0 + square / width);
    let outer = 1.0 / (1.0 + rim / width);
    let skirt = max(inner * inner - outer * outer, 0.0) / (PI * width);
    let kept = (1.0 - outer) * (1.0 - outer);
    let core = exp(-0.5 * square) / TAU;
    return vec4f(in.light.rgb * (SKIRT_SHARE * skirt + (1.0 - SKIRT_SHARE * kept) * core), 0.0);
}
