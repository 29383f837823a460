// Real maps, in place of generated continents. A raster is named by the place of its first byte.

struct Surveys {
    is_earth: u32,
    earth_height: u32,
    earth_rugged: u32,
    earth_plants: u32,
    earth_ice: u32,
    is_moon: u32,
    moon_brightness: u32,
}

const FINE = 9u;
const COARSE = 7u;
const SEA_LEVEL_CODE = 63.5;
const METRES_PER_CODE = 4.0;
const LAND_PER_CODE_SQUARED = 0.165;
const SEA_PER_CODE_SQUARED = 1.6;
const OVERLAP = 1i << 25u;

fn raster_byte(at: u32) -> f32 {
    return f32((program.rasters[at >> 2u] >> (8u * (at & 3u))) & 0xFFu);
}

fn raster_row(at: u32) -> vec3f {
    return vec3f(raster_byte(at), raster_byte(at + 1u), raster_byte(at + 2u));
}

// The weights of three samples, and their rates of change.
fn spline_basis(t: f32) -> mat2x3f {
    let rest = 1.0 - t;
    return mat2x3f(
        vec3f(rest * 0.5 * rest, t * rest + 0.5, t * 0.5 * t),
        vec3f(t - 1.0, 1.0 - t * 2.0, t),
    );
}

// The spline of the nine samples from `first`, and its slopes across and down.
fn spline(first: u32, side: u32, shares: vec2f) -> vec3f {
    let across = spline_basis(shares.x);
    let down = spline_basis(shares.y);
    let a = raster_row(first);
    let b = raster_row(first + side);
    let c = raster_row(first + 2u * side);
    let codes = vec3f(dot(a, across[0]), dot(b, across[0]), dot(c, across[0]));
    let rates = vec3f(dot(a, across[1]), dot(b, across[1]), dot(c, across[1]));
    return vec3f(dot(codes, down[0]), dot(rates, down[0]), dot(codes, down[1]));
}

fn read_raster(raster: u32, bits: u32) -> Sloped {
    let half_side = (3u << bits) / 4u + 2u;
    let side = 2u * half_side;
    let shift = 30u - bits;
    let greatest = max(max(abs(land.point.x), abs(land.point.y)), abs(land.point.z));

    // The point and the gradient turn with the axis, so that `x` is always along it.
    var point = land.point;
    var sum = Sloped();
    var total = 0.0;
    for (var axis = 0u; axis < 3u; axis++) {
        let lead = abs(point.x) - greatest + OVERLAP;
        if lead > 0 {
            let cell = vec2u((point.yz >> vec2(shift)) + i32(half_side) - 1);
            let first_row = (2u * axis + u32(point.x < 0)) * side;
            let shares = vec2f(point.yz & vec2((1i << shift) - 1)) * ldexp(1.0f, -i32(shift));
            let view = spline(raster + (first_row + cell.y) * side + cell.x, side, shares);
            sum.value += view.x * f32(lead);
            sum.gradient += vec3f(0.0, view.yz * f32(1u << bits) * f32(lead));
            total += f32(lead);
        }
        point = point.yzx;
        sum.gradient = sum.gradient.yzx;
    }
    return Sloped(sum.value / total, sum.gradient / total);
}

fn survey_earth(per_metre: f32) {
    let rasters = program.surveys;
    let coded = read_raster(rasters.earth_height, FINE);
    let code = coded.value - SEA_LEVEL_CODE;
    let growth = max(code * LAND_PER_CODE_SQUARED, code * -SEA_PER_CODE_SQUARED);
    land.height = code * (growth + METRES_PER_CODE);
    land.gradient = coded.gradient * ((growth * 2.0 + METRES_PER_CODE) * per_metre);

    let ice = read_raster(rasters.earth_ice, COARSE).value / 255.0;
    let root = read_raster(rasters.earth_rugged, COARSE).value / 255.0;
    let headroom = (max(land.height, 0.0) + 40.0) / 1500.0;
    let rugged = min(root * root * 1.5, 1.0) * (ease(ice, 0.7, 1.0) * -0.7 + 1.0);
    fill_octaves(min(rugged, headroom), 1.0);
    land.wet = read_raster(rasters.earth_plants, COARSE).value / 255.0;
    let pack_ice = ease(abs(land.up.y), 0.9, 1.0) * ease(land.height, 0.0, -100.0) * 1.25;
    land.cold = max(land.up.y * land.up.y * 0.75 + ice * 0.5, pack_ice);
}

fn survey_moon(relief: f32) {
    let brightness = read_raster(program.surveys.moon_brightness, COARSE).value / 128.0;
    let highland = ease(brightness, 0.55, 0.9);
    land.height = max(land.height * 0.5 + 0.04 * relief, -0.08 * relief) * highland
        - (1.0 - highland) * (0.25 * relief);
    land.tone = blend(brightness, brightness - 0.45, highland) * 3.0 - 1.6;
    land.ejecta = ease(brightness, 1.1, 1.9);
}
