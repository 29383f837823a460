// The few young craters whose bright ejecta streak far across an airless world.

struct Rays { count: u32, layers: array<RayLayer, 8> }
struct RayLayer { scatter: u32, streaks: u32, clumps: u32, depth: f32 }

const RAY_LENGTH = 16.0;

fn strike_rays() {
    for (var at = 0u; at < program.rays.count; at++) {
        let layer = program.rays.layers[at];
        let ball = scatter_ball(program.scatters[layer.scatter], land.point);
        if !ball.inside {
            continue;
        }
        let cut = cut_ball(ball);
        let r = cut.out * RAY_LENGTH;
        let apron = max((r - 2.5) * (-1.0 / 1.5), 0.0);
        let shape = soft_min(r * r + (RIM - 1.0), apron * apron * apron * RIM, 0.1);
        land.height += shape * cut.extent * layer.depth;

        let along = flatten(ball.offset);
        let bearing = along * (0.45 / sqrt(dot(along, along) + 1e-12));
        let streak = fractal_value(layer.streaks, moved(land.point, bearing - land.up * 0.9));
        let clumps = band(layer.clumps) + band(layer.clumps + 1u) * 0.6;
        let ray = saturate(streak * ease(r, 1.0, 4.0) * 1.5 + clumps * 0.55 + 0.42 - cut.out * 0.6);
        let halo = ease(r + clumps * 2.0, 5.0, 0.5);
        let bright = (ray * (1.0 - cut.out) * 0.8 + halo * 0.45) * ease(cut.extent, 0.0, 0.2);
        land.ejecta = max(land.ejecta, bright);
    }
}
