// Everything from massifs down to grit.

struct Hills {
    first: u32,
    coarse: u32,
    count: u32,
    octaves: array<HillOctave, OCTAVES>,
    has_silt: u32,
    silt: Silt,
}

struct HillOctave {
    cell: f32,
    plain_slope: f32,
    rugged_slope: f32,
    mottle: f32,
    has_valleys: u32,
    valleys: Valleys,
}

struct Silt { has_sea: u32, from_rugged: f32, least: f32 }

fn raise_hills() {
    var height = 0.0;
    var flank = vec3f();
    drainage = Drainage(land.gradient, 0.0, 1.0);
    for (var index = 0u; index < program.hills.first; index++) {
        flank += land_tilts[index];
    }
    for (var at = 0u; at < program.hills.coarse; at++) {
        let octave = program.hills.octaves[at];
        let index = program.hills.first + at;
        let rugged = land_rugged[index];
        flank += land_tilts[index];
        if octave.has_valleys != 0u {
            drain_flank(flank, octave.cell);
            land.gradient += flank;
            flank = vec3f();
            height += cut_valleys(octave.valleys, rugged, octave.cell, height);
        }
        let slope = rugged * octave.rugged_slope + octave.plain_slope;
        height += grain[index] * slope * octave.cell;
        drainage.uphill += grain_gradient(index) * slope;
        land.mottle += grain[index] * octave.mottle;
    }
    if program.hills.has_silt != 0u {
        let room = silt_room(program.hills.silt, height);
        let kept = room / (room + abs(height));
        height *= kept;
        land.gradient *= kept * kept;
    }
    land.height += height;
}

fn silt_room(silt: Silt, hills: f32) -> f32 {
    let room = land_rugged[0] * silt.from_rugged + silt.least;
    if silt.has_sea == 0u {
        return select(1e9, room, hills < 0.0);
    }
    return room - min(land.height, 0.0) + max(land.height, 0.0) * select(8.0, 1.1, hills < 0.0);
}

fn roughen_hills() {
    let bare = land.sand * -0.85 + 1.0;
    for (var at = program.hills.coarse; at < program.hills.count; at++) {
        let octave = program.hills.octaves[at];
        let index = program.hills.first + at;
        let slope = (land_rugged[index] * octave.rugged_slope + octave.plain_slope) * bare;
        land.height += grain[index] * slope * octave.cell;
        land.mottle += grain[index] * octave.mottle;
    }
}
