// Volcanoes, and the lava that floods a dead world's basins.

struct Volcanoes { count: u32, layers: array<VolcanoLayer, 32> }
struct VolcanoLayer { scatter: u32, lobes: u32, height: f32, slope: f32, district: f32, flows: f32 }
struct Maria { count: u32, level: f32, relief: f32, shore: u32 }

fn erupt_volcanoes() {
    for (var at = 0u; at < program.volcanoes.count; at++) {
        let layer = program.volcanoes.layers[at];
        let ball = scatter_ball(program.scatters[layer.scatter], land.point);
        if ball.inside {
            build_volcano(layer, ball);
        }
    }
}

fn build_volcano(layer: VolcanoLayer, ball: Ball) {
    let cut = cut_ball(ball);
    let present = ease(land.district, layer.district, layer.district + 0.5);
    let noise = band(layer.lobes);
    let out = cut.out * (noise * (1.0 - cut.out) * 0.6 + 1.0);
    let rise = max(1.0 - out, 0.0);
    let cone = rise * rise * (rise * 0.4 + 0.8);
    let vent = ball.traits.x * 0.09 + 0.04;
    let caldera = max(out - vent * 0.6, 0.0) * 3.0 + (vent * -3.6 + 1.14);
    let stature = (ball.traits.y * 0.55 + 0.45) * present;
    land.height += soft_min(cone, caldera, 0.03) * stature * cut.extent * layer.height;

    let along = flatten(ball.offset);
    let fall = rise * (rise * 1.2 + 1.6) * stature * ease(out, 0.05, 0.2) * layer.slope;
    let size = ease(cut.extent, 0.0, 0.25) * present;
    land_tilts[layer.lobes] -= along * (fall * size / sqrt(dot(along, along) + 1e-4));
    let built = ease(rise, 0.0, 0.55) * size;
    resurface(layer.lobes + 1u, 0.05 + 1.2 * layer.slope, built);
    renew(layer.lobes + 3u, built * 0.9);
    land.lava = max(land.lava, ease(rise + noise * rise * 2.5, 0.45, 0.95) * size * layer.flows);
    land.tone += (ball.traits.x * 5.0 - 2.8) * ease(rise, 0.0, 0.35) * size * layer.flows;
}

fn flood_maria(before_hills: f32) {
    let own = program.maria;
    if own.count == 0u {
        return;
    }
    let above = before_hills - own.level;
    let table = min(above, 0.0) * 0.12 - max(above, 0.0) * 2.4 + own.level;
    let sunk = ease(table - before_hills, 0.0, 0.15 * own.relief);
    let ground = blend(land.height, before_hills, sunk * 0.5);
    let flooded = ease(table - ground, -0.012 * own.relief, 0.006 * own.relief);
    land.height = -soft_min(-ground, -table, 0.02 * own.relief);
    let mixed = table - ground + land.mottle * (0.006 * own.relief);
    let dark = ease(mixed, -0.07 * own.relief, 0.04 * own.relief);
    land.lava = max(land.lava, dark * 0.8 + sunk * 0.2);
    resurface(own.shore, 0.0, flooded * 0.93);
    renew(0u, ease(table - before_hills, -0.25 * own.relief, 0.03 * own.relief) * 0.85);
    renew(own.shore + 2u, flooded * 0.6);
    land.ejecta *= flooded * -0.7 + 1.0;
}
