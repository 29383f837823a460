// The height function. Each file here follows the `.rs` file of its name line by line, and the
// reasons for each line are given there.

struct Program {
    squash: Triple,
    limit: f32,
    bank: Bank,
    continents: Continents,
    surveys: Surveys,
    canyons: Canyons,
    volcanoes: Volcanoes,
    eras: array<Craters, 3>,
    rays: Rays,
    maria: Maria,
    dunes: Dunes,
    hills: Hills,
    ridges: Ridges,
    mantle: Mantle,
    simplexes: array<Simplex, 96>,
    octaves: array<Octave, 32>,
    scatters: array<Scatter, 232>,
    rasters: array<u32>,
}

// A point on the way in. On the way out, a height and the two halves of a cover.
struct Slot { x: u32, y: u32, z: u32 }

@group(0) @binding(0) var<storage, read> program: Program;
@group(0) @binding(1) var<storage, read_write> slots: array<Slot>;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= arrayLength(&slots) {
        return;
    }
    let slot = slots[id.x];
    let point = vec3i(vec3u(slot.x, slot.y, slot.z));
    read_grain(point);
    clear_land(point);
    shape_land();
    let cover = lay_mantle();
    slots[id.x] = Slot(bitcast<u32>(land.height), cover.x, cover.y);
}

fn shape_land() {
    raise_continents();
    open_canyons();
    erupt_volcanoes();

    // One loop, so that the craters' code is inlined once.
    var before_hills = 0.0;
    for (var era = 0u; era < 3u; era++) {
        strike_craters(era);
        if era == 0u {
            before_hills = land.height;
            raise_hills();
        } else if era == 1u {
            flood_maria(before_hills);
        }
    }

    gather_sand();
    roughen_hills();
    heap_dunes();
    heave_ridges();
    strike_rays();
    land.height = soft_limit(land.height, program.limit);
}
