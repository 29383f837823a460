//! The few young craters whose bright ejecta streak far across an airless world.

use farpoint_math::lanes::Singles;
use farpoint_math::portable::{min, pow};
use farpoint_procedural::Seed;
use farpoint_procedural::noise::{Fractal, Scatter};

use super::craters::{DEPTH, RIM, cut};
use super::grain::{self, OCTAVES};
use super::grammar::{Grammar, sizes};
use super::land::{Land, soft_min};
use super::program::{Program, words};

/// Layers of them, largest first.
#[derive(Default)]
pub(super) struct Rays(Vec<RayLayer>);

struct RayLayer {
    scatter: Scatter,
    /// The streaks, by their bearing from the crater.
    streaks: Fractal,
    /// The grain that breaks them up.
    clumps: usize,
    /// In metres for each cell of the rays' length.
    depth: f32,
}

impl Rays {
    /// The rays' length, in the crater's radii.
    const LENGTH: f32 = 16.0;

    pub fn new(grammar: &Grammar, seed: Seed) -> Self {
        let smallest = if grammar.air == 0.0 { grammar.size / 40.0 } else { f64::INFINITY };
        let largest = grammar.size * if grammar.survey.is_some() { 0.2 } else { 1.2 };
        let layer = |(seed, cell): (Seed, f64)| {
            let radius = cell * 0.35 / f64::from(Self::LENGTH);
            let slumped = DEPTH * radius * min(1.0, pow(radius / grammar.complex_crater, -0.68));
            let share = 0.4 * (cell / grammar.size).sqrt() * grammar.retention.sqrt();
            RayLayer {
                scatter: Scatter::new(seed.child("places"), grammar.frequency(cell), share),
                streaks: Fractal::new(seed.child("streaks"), 10.0, 2, 0.7),
                clumps: grain::octave(grammar, cell / 25.0).min(OCTAVES - 5),
                depth: (min(slumped, 0.3 * grammar.relief) * 0.8 / 0.35) as f32,
            }
        };
        Self(sizes(seed, largest, smallest, 2.2).map(layer).collect())
    }

    pub fn write(&self, program: &mut Program) {
        program.list(8, &self.0, |program, RayLayer { scatter, streaks, clumps, depth }| {
            words![program.scatter(scatter), program.fractal(streaks), *clumps, *depth]
        });
    }

    #[inline(always)]
    pub fn strike<L: Singles>(&self, land: &mut Land<L>, with_cover: bool) {
        for layer in &self.0 {
            let Some(ball) = layer.scatter.ball(land.points) else { continue };
            let (extent, out) = cut(land, &ball);
            let r = out * Self::LENGTH;
            let apron = ((r - 2.5) * (-1.0 / 1.5)).at_least(0.0);
            let shape = soft_min(r * r + (RIM - 1.0), apron * apron * apron * RIM, r.splat(0.1));
            land.height = land.height + shape * extent * layer.depth;
            if with_cover {
                let flat = ball.offset.flatten(land.up);
                let bearing = flat * (r.splat(0.45) / (flat.length_squared() + 1e-12).sqrt());
                let streak =
                    layer.streaks.value(land.zero, land.points.moved(bearing - land.up.scale(0.9)));
                let clumps =
                    land.grain.band(layer.clumps) + land.grain.band(layer.clumps + 1) * 0.6;
                let ray =
                    (streak * r.ease(1.0, 4.0) * 1.5 + clumps * 0.55 + 0.42 - out * 0.6).saturate();
                let halo = (r + clumps * 2.0).ease(5.0, 0.5);
                let bright = (ray * out.complement() * 0.8 + halo * 0.45) * extent.ease(0.0, 0.2);
                land.ejecta = land.ejecta.greater_of(bright);
            }
        }
    }
}
