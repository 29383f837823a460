// Craters, from basins a quarter of a world across down to pits of a metre or two.

struct Craters { count: u32, layers: array<CraterLayer, 64> }

struct CraterLayer {
    scatter: u32,
    wobble: u32,
    depth: f32,
    settled: f32,
    complex: f32,
    ring: f32,
    least_age: f32,
    fresh: f32,
    bright: f32,
}

// Where the surface cuts a ball: the cut's radius in cells, and the point's share of the way from
// its centre to its edge.
struct Cut { extent: f32, out: f32 }

const EJECTA = 1.8f;
const RIM = 0.23f;

fn cut_ball(ball: Ball) -> Cut {
    let above = dot(ball.offset, land.up);
    let squared = max(ball.radius * ball.radius - above * above, 1e-12);
    let along = flatten(ball.offset);
    return Cut(sqrt(squared), sqrt(min(dot(along, along) / squared, 1.0)));
}

fn strike_craters(era: u32) {
    var recent = 0.0;
    for (var at = 0u; at < program.eras[era].count; at++) {
        let layer = program.eras[era].layers[at];
        let settled = recent * layer.settled;
        land.height += settled;
        recent -= settled;
        let ball = scatter_ball(program.scatters[layer.scatter], land.point);
        if ball.inside {
            recent = dig_crater(layer, ball, recent);
        }
    }
    land.height += recent;
}

fn dig_crater(layer: CraterLayer, ball: Ball, recent: f32) -> f32 {
    let cut = cut_ball(ball);
    let when = ball.traits.x;
    let wear = ball.traits.y;
    let present = saturate((max(land_age[layer.wobble], layer.least_age) * 1.25 - when) * 4.0);
    let cubed = wear * wear * wear;
    let fresh = blend(cubed * cubed, sqrt(wear), layer.fresh);
    let noise = band(layer.wobble);

    let fade = 1.0 - cut.out * cut.out;
    let r = cut.out * EJECTA * (noise * fade * (0.13 + 0.07 * layer.complex) + 1.0);
    let bottom = 0.66 * layer.complex;
    let wall = max((r - bottom) * (1.0 / (1.0 - bottom)), 0.0);
    let steps = wave(wall * 3.0 + noise) * min(wall, 1.0) * (0.035 * layer.complex);
    let bowl = wall * wall + steps + (RIM - 1.0);
    let inward = max((r - EJECTA) * (1.0 / (1.0 - EJECTA)), 0.0);
    let apron = inward * inward * (inward * 0.6 + 0.4) * RIM;
    let summit = ease(abs(r - layer.ring) * (4.0 + 9.0 * layer.ring), 1.0, -0.25);
    let peak = summit * max(noise * 1.3 + (0.55 - 0.8 * layer.ring), 0.0) * layer.complex;
    let shape = soft_min(bowl, apron, fresh * -0.55 + 0.62) + peak + noise * fade * fade * 0.05;

    let weight = cut.extent * present;
    let depth = weight * (fresh * 0.76 + 0.24) * layer.depth;
    let wiped = ease(r, 1.4, 0.5) * min(weight * 3.0, 0.9) * weight * 2.3;
    let splash = saturate(fade + noise * 0.8) * fade;
    land.ejecta = max(land.ejecta, splash * ease(wear, 0.93, 1.0) * weight * (2.2 * layer.bright));
    return recent * (1.0 - wiped) + shape * depth;
}
