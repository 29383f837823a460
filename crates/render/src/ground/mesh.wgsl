// A tile's vertices, from its rises. The shader that this is part of declares `rises`.
//
// A `local` is metres from the eye in the body's axes.

const MESH_CELLS = 32;
// Tiles each way on a layer of the atlas.
const PAGE = 8u;
// A skirt hangs this many cells below an edge and juts this far out. It fills the pinholes that
// rounding leaves where two tiles meet.
const SKIRT_DROP = 0.1;
const SKIRT_JUT = 0.01;

struct Leaf {
    // The local of the ground at the tile's middle, and its distance from the body's centre.
    @location(0) anchor: vec4f,
    // At each corner, from the parent's shape at 0 to its own at 1.
    @location(1) detail: vec4f,
    // i, j, level and face.
    @location(2) region: vec4u,
    // Its own and its parent's.
    @location(3) slots: vec2u,
}

struct MeshPoint {
    local: vec3f,
    // From 0 to 1 across the tile.
    share: vec2f,
    detail: f32,
    // The metres by which a skirt hangs.
    sunk: f32,
}

// Along i, along j and out.
fn face_axes(face: u32) -> mat3x3f {
    let side = 1.0 - 2.0 * f32(face & 1u);
    switch face >> 1u {
        case 0u: { return mat3x3f(0.0, 0.0, -side, 0.0, 1.0, 0.0, side, 0.0, 0.0); }
        case 1u: { return mat3x3f(1.0, 0.0, 0.0, 0.0, 0.0, -side, 0.0, side, 0.0); }
        default: { return mat3x3f(side, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, side); }
    }
}

// A tile's width, where a face spans -1 to 1.
fn tile_width(region: vec4u) -> f32 {
    return 2.0 / f32(1u << region.z);
}

fn on_face(region: vec4u, share: vec2f) -> vec3f {
    let middle = vec2i(2u * region.xy + 1u) - (1i << region.z);
    return vec3f((0.5 * vec2f(middle) + (share - 0.5)) * tile_width(region), 1.0);
}

// A slot's column, row and layer.
fn atlas_place(slot: u32) -> vec3u {
    return vec3u(slot % PAGE, slot / PAGE % PAGE, slot / (PAGE * PAGE));
}

// From the anchor, in the face's axes. Only differences of small numbers are taken, so it is exact
// to the tile's own size on a body of any radius.
fn from_anchor(leaf: Leaf, grid: vec2i, jut: vec2f, drop: f32) -> vec3f {
    let place = atlas_place(leaf.slots.x);
    let rise = textureLoad(rises, vec2i(place.xy) * (MESH_CELLS + 1) + grid, place.z, 0).r;
    let middle = on_face(leaf.region, vec2f(0.5));
    let shrink = inverseSqrt(dot(middle, middle));
    let cell = tile_width(leaf.region) * shrink / f32(MESH_CELLS);
    let up = middle * shrink;
    let aside = vec3f((vec2f(grid - MESH_CELLS / 2) + jut) * cell, 0.0);
    let growth = dot(2.0 * up + aside, aside);
    let stretch = sqrt(1.0 + growth);
    let turn = (aside - up * (growth / (stretch + 1.0))) / stretch;
    return turn * leaf.anchor.w + (up + turn) * (rise - drop * cell * leaf.anchor.w);
}

fn mesh_point(leaf: Leaf, vertex: u32) -> MeshPoint {
    let side = u32(MESH_CELLS + 3);
    let skirted = vec2i(vec2u(vertex % side, vertex / side)) - 1;
    let grid = clamp(skirted, vec2i(0), vec2i(MESH_CELLS));
    let jut = vec2f(skirted - grid) * SKIRT_JUT;
    let drop = select(0.0, SKIRT_DROP, any(skirted != grid));

    let share = vec2f(grid) / f32(MESH_CELLS);
    let edges = mix(leaf.detail.xz, leaf.detail.yw, share.x);
    let detail = mix(edges.x, edges.y, share.y);
    var position = from_anchor(leaf, grid, jut, drop);
    let odd = grid & vec2i(1);
    if detail < 1.0 && any(odd != vec2i(0)) {
        let ends = from_anchor(leaf, grid - odd, jut, drop) + from_anchor(leaf, grid + odd, jut, drop);
        position = mix(0.5 * ends, position, detail);
    }
    let sunk = drop * tile_width(leaf.region) / length(on_face(leaf.region, vec2f(0.5))) / f32(MESH_CELLS) * leaf.anchor.w;
    return MeshPoint(leaf.anchor.xyz + face_axes(leaf.region.w) * position, share, detail, sunk);
}
