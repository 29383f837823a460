// Long fractures: canyons in dry rock, and double ridges in a crust of ice.

struct Lines { noise: u32, presence: u32, threshold: f32, sign: f32 }
struct Canyon { lines: Lines, walls: u32, depth: f32, slope: f32 }
struct Canyons { province: Triple, count: u32, sizes: array<Canyon, 4> }
struct Ridge { lines: Lines, half_width: f32, height: f32, stain: f32 }
struct Ridges { count: u32, sizes: array<Ridge, 24> }

// The signed distance to a line in cells, the way in which it grows, and the line's share of its
// full size, which is zero where there is none.
struct Nearest { apart: f32, way: vec3f, share: f32 }

const CANYON_HALF_WIDTH = 0.075;

fn nearest_line(lines: Lines, reach: f32) -> Nearest {
    let presence = grain[lines.presence] * lines.sign;
    if presence <= lines.threshold {
        return Nearest();
    }
    let layer = program.simplexes[lines.noise];
    let cell = simplex_cell(layer.lattice, land.point);
    let rise = flatten(simplex_gradient(cell, layer.outward));
    let squared = dot(rise, rise);
    let per_rate = 1.0 / sqrt(squared + 0.03);
    let apart = simplex_value(cell) * per_rate;
    let share = ease(presence, lines.threshold, lines.threshold + 0.25) * ease(squared, 0.01, 0.25);
    return Nearest(apart, rise * per_rate, share * ease(abs(apart), reach, 0.7 * reach));
}

fn open_canyons() {
    let toward = dot(land.up, vector(program.canyons.province));
    let province = ease(toward + land.district * 0.08, 0.45, 0.85);
    for (var at = 0u; at < program.canyons.count; at++) {
        let canyon = program.canyons.sizes[at];
        let nearest = nearest_line(canyon.lines, 0.16);
        let share = nearest.share * province;
        if share <= 0.0 {
            continue;
        }
        let ragged = band(canyon.walls) * 0.7;
        let out = abs(nearest.apart) / CANYON_HALF_WIDTH + ragged + (1.0 - share) * 0.6;
        let inside = ease(out, 1.0, 0.35);
        land.height -= inside * share * canyon.depth;
        let wall = inside * (1.0 - inside) * share * 4.0;
        let side = clamp(nearest.apart * 50.0, -1.0, 1.0);
        land_tilts[canyon.walls + 2u] += nearest.way * (wall * side * (2.3 * canyon.slope));
        resurface(canyon.walls + 3u, 0.25 + 3.0 * canyon.slope, wall);
        renew(canyon.walls + 5u, inside * share * 0.8);
        land.tone -= inside * share * 0.5;
    }
}

fn heave_ridges() {
    var height = 0.0;
    var stain = 0.0;
    for (var at = 0u; at < program.ridges.count; at++) {
        let ridge = program.ridges.sizes[at];
        let nearest = nearest_line(ridge.lines, 1.8 * ridge.half_width);
        let out = min(abs(nearest.apart) / ridge.half_width, 2.4);
        let body = ease(out, 1.0, 0.25) * nearest.share;
        let crests = wave(out * 1.5) * -0.33 + 0.67;
        height = height * (body * -0.7 + 1.0) + body * crests * ridge.height;
        let flanks = ease(out + land.mottle * 0.15, 1.5, 0.3) * (ease(out, 0.0, 0.25) * 0.5 + 0.5);
        stain = blend(stain, 1.0, flanks * nearest.share * ridge.stain);
    }
    land.height += height;
    land.lava = max(land.lava, stain);
}
