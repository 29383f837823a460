// The ground at this invocation's point, as it passes from stage to stage.

struct Land {
    point: vec3i,
    up: vec3f,
    height: f32,
    gradient: vec3f,
    wet: f32,
    cold: f32,
    district: f32,
    upland: f32,
    mottle: f32,
    crest: f32,
    tone: f32,
    lava: f32,
    ejecta: f32,
    sand: f32,
}

var<private> land: Land;
// Apart from the rest, which can then stay in registers.
var<private> land_tilts: array<vec3f, OCTAVES>;
var<private> land_rugged: array<f32, OCTAVES>;
var<private> land_age: array<f32, OCTAVES>;

const LEAST_NORMAL = 1.17549435e-38;

struct Sloped { value: f32, gradient: vec3f }

fn clear_land(point: vec3i) {
    let normal = vec3f(point) * (1.0 / POINT_ONE) * vector(program.squash);
    land.point = point;
    land.up = normal * (1.0 / sqrt(dot(normal, normal) + 1e-30));
    land.district = band(0u) * 4.0;
    land.upland = land.district;
}

fn fill_octaves(rugged: f32, age: f32) {
    for (var octave = 0u; octave < OCTAVES; octave++) {
        land_rugged[octave] = rugged;
        land_age[octave] = age;
    }
}

// A fractal is named by the places of its first octave and of the one past its last.
fn fractal_value(fractal: u32, point: vec3i) -> f32 {
    var sum = 0.0;
    for (var at = fractal & 0xFFFFu; at < (fractal >> 16u); at++) {
        let cell = simplex_cell(program.octaves[at].layer.lattice, point);
        sum += simplex_value(cell) * program.octaves[at].amplitude;
    }
    return sum;
}

fn fractal_sloped(fractal: u32, point: vec3i) -> Sloped {
    var sum = Sloped();
    for (var at = fractal & 0xFFFFu; at < (fractal >> 16u); at++) {
        let octave = program.octaves[at];
        let cell = simplex_cell(octave.layer.lattice, point);
        sum.value += simplex_value(cell) * octave.amplitude;
        sum.gradient += simplex_gradient(cell, octave.layer.outward) * octave.slope;
    }
    return sum;
}

fn resurface(first: u32, rugged: f32, share: f32) {
    for (var octave = first; octave < OCTAVES; octave++) {
        land_rugged[octave] = blend(land_rugged[octave], rugged, share);
    }
}

fn renew(first: u32, share: f32) {
    for (var octave = first; octave < OCTAVES; octave++) {
        land_age[octave] *= 1.0 - share;
    }
}

// The part that lies along the ground.
fn flatten(v: vec3f) -> vec3f {
    return v - land.up * dot(v, land.up);
}

fn blend(a: f32, b: f32, share: f32) -> f32 {
    return a + (b - a) * share;
}

// Unlike `smoothstep`, it may run downward.
fn ease(x: f32, start: f32, end: f32) -> f32 {
    let t = saturate((x - start) * (1.0 / (end - start)));
    return t * t * (t * -2.0 + 3.0);
}

fn soft_min(a: f32, b: f32, width: f32) -> f32 {
    let overlap = max(width - abs(a - b), 0.0);
    return min(a, b) - overlap * overlap / (width * 4.0);
}

fn soft_limit(x: f32, limit: f32) -> f32 {
    let knee = 0.6 * limit;
    let room = 0.399 * limit;
    let over = max(abs(x) - knee, 0.0);
    let size = min(abs(x), knee) + over / (over + (room + LEAST_NORMAL)) * room;
    return select(size, -size, x < 0.0);
}

fn wave(turns: f32) -> f32 {
    let ramp = abs(off_whole(turns)) * -4.0 + 1.0;
    return ramp * (ramp * ramp * -0.5 + 1.5);
}
