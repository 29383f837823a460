// The noise of this folder, for one point. A point is three integers, in steps of 2⁻³⁰.

// Scalars, so that nothing here is padded.
struct Triple { x: f32, y: f32, z: f32 }
struct Turn { x: Triple, y: Triple, z: Triple }
struct LatticeRow { x: i32, y: i32, z: i32, offset: i32 }

struct Lattice {
    x: LatticeRow,
    y: LatticeRow,
    z: LatticeRow,
    salt: u32,
    spare_bits: u32,
    fraction_bits: u32,
    step: f32,
}

struct Simplex { lattice: Lattice, inward: Turn, outward: Turn }
struct Scatter { lattice: Lattice, outward: Turn, share: f32 }
// One layer of a fractal, whose noise is the sum of its layers' times `amplitude`, and whose
// gradient is the sum of theirs times `slope`.
struct Octave { layer: Simplex, amplitude: f32, slope: f32 }

const POINT_ONE = 1073741824.0;
const KEY_SPREAD = vec3u(0x1DDE90C9u, 0x43C42E4Du, 0x668B6E2Fu);
// The squared distance, in cells, at which a corner's weight ends.
const CORNER_REACH = 0.5;
const PER_WORD = 1.0 / 2147483648.0;
const SIMPLEX_SCALE = 21.8 * PER_WORD;

fn vector(triple: Triple) -> vec3f {
    return vec3f(triple.x, triple.y, triple.z);
}

fn turned(turn: Turn, v: vec3f) -> vec3f {
    return vec3f(dot(v, vector(turn.x)), dot(v, vector(turn.y)), dot(v, vector(turn.z)));
}

fn moved(point: vec3i, offset: vec3f) -> vec3i {
    return point + vec3i(offset * POINT_ONE);
}

fn off_whole(x: f32) -> f32 {
    return x - round(x);
}

fn stir(key: u32) -> u32 {
    return (key ^ (key >> 15u)) * 0x2C1B3C6Du;
}

// Where a point lies in a lattice.
struct Place {
    // From the cell's low corner, in steps and in cells.
    steps: vec3u,
    within: vec3f,
    // Each axis's part of the keys of the cell's low and high corners.
    low: vec3u,
    high: vec3u,
}

// Unsigned, because every shading language lets those wrap.
fn lattice_turn(lattice: Lattice, point: vec3i) -> vec3u {
    let p = vec3u(point);
    return vec3u(vec3i(lattice.x.x, lattice.y.x, lattice.z.x)) * p.x
        + vec3u(vec3i(lattice.x.y, lattice.y.y, lattice.z.y)) * p.y
        + vec3u(vec3i(lattice.x.z, lattice.y.z, lattice.z.z)) * p.z;
}

fn locate(lattice: Lattice, point: vec3i) -> Place {
    let spare = vec3u(lattice.spare_bits);
    var coordinate = lattice_turn(lattice, point >> spare)
        + vec3u(vec3i(lattice.x.offset, lattice.y.offset, lattice.z.offset));
    if lattice.spare_bits > 0u {
        let rest = point & vec3i((1 << lattice.spare_bits) - 1);
        coordinate += vec3u(vec3i(lattice_turn(lattice, rest)) >> spare);
    }
    let steps = coordinate & vec3u((1u << lattice.fraction_bits) - 1u);
    let low = coordinate >> vec3u(lattice.fraction_bits);
    let high = (low + 1u) & vec3u(0xFFFFFFFFu >> lattice.fraction_bits);
    let salt = vec3u(lattice.salt, 0u, 0u);
    let within = vec3f(vec3i(steps)) * lattice.step;
    return Place(steps, within, low * KEY_SPREAD + salt, high * KEY_SPREAD + salt);
}

struct Corner { offset: vec3f, nearness: f32, hash: i32 }
// The four corners around a point.
struct Cell { a: Corner, b: Corner, c: Corner, d: Corner }

fn corner(offset: vec3f, keys: vec3u) -> Corner {
    let nearness = max(CORNER_REACH - dot(offset, offset), 0.0);
    return Corner(offset, nearness, i32(stir(keys.x ^ keys.y ^ keys.z)));
}

fn simplex_cell(lattice: Lattice, point: vec3i) -> Cell {
    let place = locate(lattice, point);
    // The way from the low corner to the high one takes the axes in falling order.
    let xy = place.steps.y < place.steps.x;
    let yz = place.steps.z < place.steps.y;
    let xz = place.steps.z < place.steps.x;
    let first = vec3(xy & xz, !xy & yz, !xz & !yz);
    let second = vec3(xy | xz, !xy | yz, !xz | !yz);

    let offset = place.within + (place.within.x + place.within.y + place.within.z) * (-1.0 / 6.0);
    return Cell(
        corner(offset, place.low),
        corner((offset + 1.0 / 6.0) - vec3f(first), select(place.low, place.high, first)),
        corner((offset + 1.0 / 3.0) - vec3f(second), select(place.low, place.high, second)),
        corner(offset - 0.5, place.high),
    );
}

fn corner_gradient(at: Corner) -> vec3f {
    return vec3f(vec3i(vec3(u32(at.hash)) << vec3u(0u, 8u, 16u)));
}

fn corner_value(at: Corner) -> f32 {
    return at.nearness * at.nearness * at.nearness * dot(corner_gradient(at), at.offset);
}

fn corner_slope(at: Corner) -> vec3f {
    let gradient = corner_gradient(at);
    return (gradient * at.nearness - at.offset * (dot(gradient, at.offset) * 6.0))
        * (at.nearness * at.nearness);
}

// The weight, and the weighted cosine and sine, of a corner's wave.
fn corner_wave(at: Corner, across: vec3f) -> vec3f {
    let phase = off_whole(dot(at.offset, across) + f32(at.hash) * PER_WORD);
    let weight = at.nearness * at.nearness;
    let ramp = abs(phase) * -4.0 + 1.0;
    let cosine = weight * ramp * (ramp * ramp * -0.5 + 1.5);
    return vec3f(weight, cosine, weight * phase * (abs(phase) * -16.0 + 8.0));
}

fn simplex_value(cell: Cell) -> f32 {
    let near = corner_value(cell.a) + corner_value(cell.b);
    return (near + (corner_value(cell.c) + corner_value(cell.d))) * SIMPLEX_SCALE;
}

// For each cell of distance.
fn simplex_gradient(cell: Cell, outward: Turn) -> vec3f {
    let near = corner_slope(cell.a) + corner_slope(cell.b);
    return turned(outward, (near + (corner_slope(cell.c) + corner_slope(cell.d))) * SIMPLEX_SCALE);
}

// The cosine and sine of a phase that grows by one turn for each cell along a unit `across`.
fn simplex_stripes(layer: Simplex, point: vec3i, across: vec3f) -> vec2f {
    let cell = simplex_cell(layer.lattice, point);
    let way = turned(layer.inward, across);
    let sum = (corner_wave(cell.a, way) + corner_wave(cell.b, way))
        + (corner_wave(cell.c, way) + corner_wave(cell.d, way));
    return sum.yz * (1.095 / sqrt(sum.y * sum.y + sum.z * sum.z + sum.x * sum.x * 0.2));
}

// Lengths are in cells. The rest means nothing unless `inside` holds.
struct Ball { inside: bool, offset: vec3f, radius: f32, traits: vec2f }

// A hash's bytes, least significant first, each as a number between 0 and 1.
fn hash_bytes(hash: u32) -> vec4f {
    return (vec4f((vec4(hash) >> vec4u(0u, 8u, 16u, 24u)) & vec4(0xFFu)) + 0.5) * (1.0 / 256.0);
}

// `v`, in a way that no compiler can fuse or reorder with what follows. `zero` must be unknown to it.
fn fenced(v: vec3f, zero: u32) -> vec3f {
    return bitcast<vec3f>(bitcast<vec3u>(v) ^ vec3(zero));
}

// A landform may end in a small step at its ball's edge. So each operation that decides `inside` is
// rounded by itself, as on the CPU.
fn scatter_ball(layer: Scatter, point: vec3i) -> Ball {
    let place = locate(layer.lattice, point);
    let nature = stir(stir(place.low.x ^ place.low.y ^ place.low.z));
    let traits = hash_bytes(nature);
    if traits.w >= layer.share {
        return Ball();
    }
    let zero = layer.lattice.spare_bits >> 8u;
    let seat = hash_bytes(stir(nature));
    let radius = fenced(fenced(fenced(seat.xxx, zero) * 0.23, zero) + 0.25, zero);
    let play = fenced(radius * -2.0 + 1.0, zero);
    let centre = fenced(fenced(fenced(seat.yzw, zero) * play, zero) + radius, zero);
    let offset = fenced(place.within - centre, zero);
    let squares = fenced(offset * offset, zero);
    let squared = fenced(fenced(squares.xxx + squares.y, zero) + squares.z, zero).x;
    return Ball(squared < radius.x * radius.x, turned(layer.outward, offset), radius.x, traits.zy);
}
