// Seas of sand, where there is wind and no rain.

struct Dunes { upland: f32, count: u32, sizes: array<Dune, 3> }
struct Dune { layer: u32, height: f32, axis: Triple }

fn gather_sand() {
    if program.dunes.count == 0u {
        return;
    }
    let basin = ease(land.upland, program.dunes.upland, program.dunes.upland - 1.0);
    let calm = ease(land_rugged[0], 0.2, 0.07) * ease(land.wet, 0.16, 0.04);
    land.sand = basin * calm * ease(land.cold, 0.95, 0.75);
}

fn heap_dunes() {
    if land.sand <= 0.0 {
        return;
    }
    var heaped = 0.0;
    var room = 1.0;
    for (var at = 0u; at < program.dunes.count; at++) {
        let size = program.dunes.sizes[at];
        let circling = cross(vector(size.axis), land.up);
        let wind = circling * (1.2 / sqrt(dot(circling, circling) + 0.01));
        let stripes = simplex_stripes(program.simplexes[size.layer], land.point, wind);
        let cosine = stripes.x;
        let sine = stripes.y;
        let rise = cosine / (abs(cosine) + sqrt(sine * sine + 0.002) + 0.1) * 0.55 + 0.5;
        let dune = rise * (rise * 0.6 + 0.4) + sine * 0.1;
        heaped += dune * room * size.height;
        room = saturate(dune) * 0.7 + 0.45;
    }
    land.height += heaped * land.sand;
    land.sand = ease(land.sand * (land.mottle * 0.2 + heaped * 0.012 + 0.8), 0.0, 0.9);
}
