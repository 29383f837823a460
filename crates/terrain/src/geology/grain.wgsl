// One bank of noise at every size, which all stages share.

const OCTAVES = 28u;

struct Bank { sloped_first: u32, sloped_end: u32, count: u32, layers: array<u32, OCTAVES> }

var<private> grain: array<f32, OCTAVES>;

fn read_grain(point: vec3i) {
    for (var at = 0u; at < program.bank.count; at++) {
        let lattice = program.simplexes[program.bank.layers[at]].lattice;
        grain[at] = simplex_value(simplex_cell(lattice, point));
    }
}

// Few layers have one, and each is read once, so none is kept.
fn grain_gradient(at: u32) -> vec3f {
    if at < program.bank.sloped_first || at >= min(program.bank.sloped_end, program.bank.count) {
        return vec3f();
    }
    let layer = program.simplexes[program.bank.layers[at]];
    return simplex_gradient(simplex_cell(layer.lattice, land.point), layer.outward);
}

fn band(first: u32) -> f32 {
    return (grain[first] - grain[first + 1u] * 0.55)
        + (grain[first + 2u] * 0.3 - grain[first + 3u] * 0.15);
}
