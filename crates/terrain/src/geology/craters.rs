//! Craters, from basins a quarter of a world across down to pits of a metre or two.

use farpoint_math::lanes::Singles;
use farpoint_math::portable::{max, min, pow};
use farpoint_procedural::Seed;
use farpoint_procedural::noise::{Ball, Scatter, Sieve};

use super::grain;
use super::grammar::{Grammar, ramp, sizes};
use super::land::{Land, soft_min, wave};
use super::program::{Program, words};
use super::rays::Rays;
use crate::Survey;

/// A crater's ejecta end this many of its radii from its centre.
const EJECTA: f32 = 1.8;
/// A typical crater's radius, in cells of its layer.
const RADIUS: f64 = 0.19;
/// From the floor to the rim of a fresh bowl, in its radii.
pub(super) const DEPTH: f64 = 0.36;
/// The rim's share of that.
pub(super) const RIM: f32 = 0.23;

/// Layers of craters, largest first.
#[derive(Default)]
pub(super) struct Craters {
    layers: Vec<Layer>,
    pub sieve: Sieve,
}

struct Layer {
    scatter: Scatter,
    /// The grain that takes the rim out of round and heaps the ejecta.
    wobble: usize,
    /// From floor to rim, in metres for each cell of the ejecta's radius.
    depth: f32,
    /// The share of the larger craters that this layer can no longer wipe out.
    settled: f32,
    /// 0 for a bowl, and toward 1 for a flat floor with terraced walls and a peak.
    complex: f32,
    /// The radius of the ring that the peak opens into in a basin, in the crater's radii.
    ring: f32,
    /// The least age that ground has for these craters: small ones come quickly.
    least_age: f32,
    /// How many are still sharp.
    fresh: f32,
    /// How bright their ejecta are.
    bright: f32,
}

/// The craters of each era.
#[derive(Default)]
pub(super) struct Bombardment {
    pub basins: Craters,
    /// Lava may flood these.
    pub early: Craters,
    pub late: Craters,
    pub rays: Rays,
}

impl Bombardment {
    pub fn new(grammar: &Grammar) -> Self {
        let (seed, mut all) = (grammar.seed.child("craters"), Self::default());
        if grammar.retention < 0.002 {
            return all;
        }
        let basin = grammar.size / 12.0;
        let large = max(grammar.size / 250.0, grammar.least_crater);
        let largest = grammar.size * (0.2 + 0.05 * grammar.round);
        for (seed, radius) in sizes(seed.child("early"), largest, large, 1.13) {
            if radius <= basin {
                let share = 1.0 - 0.25 * ramp(radius / basin, 0.3, 0.0);
                all.early.add(grammar, seed, radius, share, 0.55);
            } else if grammar.survey != Some(Survey::Moon) {
                all.basins.add(grammar, seed, radius, 0.4, 0.6);
            }
        }
        for (seed, radius) in sizes(seed.child("young"), grammar.size / 40.0, large, 1.7) {
            all.late.add(grammar, seed, radius, 0.05, 1.0);
        }
        for (seed, radius) in sizes(seed.child("late"), large, grammar.least_crater, 1.3) {
            // Wind fills small craters sooner than large ones.
            let buried = grammar.air.sqrt() * ramp(radius, 3000.0, 100.0);
            all.late.add(grammar, seed, radius, 0.75 * (1.0 - 0.96 * buried), 0.2);
        }
        for era in [&mut all.basins, &mut all.early, &mut all.late] {
            era.sieve = Sieve::new(era.layers.iter().map(|layer| &layer.scatter));
        }
        all.rays = Rays::new(grammar, seed.child("rays"));
        all
    }

    pub fn write(&self, program: &mut Program) {
        for era in [&self.basins, &self.early, &self.late] {
            program.list(64, &era.layers, |program, layer| {
                let Layer {
                    wobble, depth, settled, complex, ring, least_age, fresh, bright, ..
                } = *layer;
                let scatter = program.scatter(&layer.scatter);
                words![scatter, wobble, depth, settled, complex, ring, least_age, fresh, bright]
            });
        }
        self.rays.write(program);
    }
}

impl Craters {
    /// Adds a layer of craters of about this radius, in `share` of the cells of a dead world.
    fn add(&mut self, grammar: &Grammar, seed: Seed, radius: f64, share: f64, fresh: f64) {
        let (cell, past) = (radius / RADIUS, radius / grammar.complex_crater);
        let complex = ramp(1.0 / past, 1.3, 0.25);
        let slumped = DEPTH * radius * min(1.0, pow(past, -0.68));
        let depth = slumped / (1.0 + slumped / ((2.0 - 0.9 * grammar.round) * grammar.relief))
            * (1.0 - 0.35 * grammar.air);

        let frequency = grammar.frequency(cell);
        let depth = (depth / RADIUS) as f32 / EJECTA;
        let kept = self.layers.last().map_or(0.0, |last| 0.82 * (depth / last.depth).min(1.0));
        self.layers.push(Layer {
            scatter: Scatter::new(seed.child("places"), frequency, share * grammar.retention),
            wobble: grain::octave(grammar, cell / 7.0),
            depth,
            settled: 1.0 - kept,
            complex: complex as f32,
            ring: (0.45 * ramp(radius / grammar.size, 0.035, 0.07)) as f32,
            least_age: if fresh < 1.0 { ramp(radius, 600.0, 60.0) as f32 } else { 1.0 },
            fresh: fresh as f32,
            bright: ((0.22 + 0.3 * ramp(radius / grammar.size, 0.0, 0.005))
                * (1.0 - grammar.arid)
                * ramp(radius / grammar.size, 0.05, 0.02)) as f32,
        });
    }

    /// `near` has a bit for each layer that may have a crater here.
    #[inline(always)]
    pub fn strike<L: Singles>(&self, land: &mut Land<L>, near: u64) {
        // A crater wipes out those of its own size that it falls on, and only dents larger ones.
        let mut recent = land.zero;
        for (index, layer) in self.layers.iter().enumerate() {
            let settled = recent * layer.settled;
            (land.height, recent) = (land.height + settled, recent - settled);
            if near >> index & 1 == 1
                && let Some(ball) = layer.scatter.ball(land.points)
            {
                recent = layer.dig(land, ball, recent);
            }
        }
        land.height = land.height + recent;
    }
}

/// Where the surface cuts a ball: the cut's radius in cells, and the point's share of the way from
/// its centre to its edge. Lanes outside the ball are at the edge of a cut of no size.
#[inline(always)]
pub(super) fn cut<L: Singles>(land: &Land<L>, ball: &Ball<L>) -> (L, L) {
    let above = ball.offset.dot(land.up);
    let squared = (ball.radius * ball.radius - above * above).at_least(1e-12);
    let share = (ball.offset.flatten(land.up).length_squared() / squared).up_to(1.0).sqrt();
    (squared.sqrt().only(ball.inside), L::select(ball.inside, share, share.splat(1.0)))
}

impl Layer {
    /// The height that recent craters leave once this one has fallen on them.
    #[inline(always)]
    fn dig<L: Singles>(&self, land: &mut Land<L>, ball: Ball<L>, recent: L) -> L {
        let (extent, out) = cut(land, &ball);
        let [when, wear] = ball.traits;
        let present =
            ((land.age[self.wobble].at_least(self.least_age) * 1.25 - when) * 4.0).saturate();
        let cubed = wear * wear * wear;
        let fresh = (cubed * cubed).mix(wear.sqrt(), wear.splat(self.fresh));
        let noise = land.grain.band(self.wobble);

        let fade = (out * out).complement();
        let r = out * EJECTA * (noise * fade * (0.13 + 0.07 * self.complex) + 1.0);
        let floor = 0.66 * self.complex;
        let wall = ((r - floor) * (1.0 / (1.0 - floor))).at_least(0.0);
        let steps = wave(wall * 3.0 + noise) * wall.up_to(1.0) * (0.035 * self.complex);
        let bowl = wall * wall + steps + (RIM - 1.0);
        let apron = ((r - EJECTA) * (1.0 / (1.0 - EJECTA))).at_least(0.0);
        let apron = apron * apron * (apron * 0.6 + 0.4) * RIM;
        let summit = ((r - self.ring).abs() * (4.0 + 9.0 * self.ring)).ease(1.0, -0.25);
        let peak = summit * (noise * 1.3 + (0.55 - 0.8 * self.ring)).at_least(0.0) * self.complex;
        let shape = soft_min(bowl, apron, fresh * -0.55 + 0.62) + peak + noise * fade * fade * 0.05;

        let weight = extent * present;
        let depth = weight * (fresh * 0.76 + 0.24) * self.depth;
        let wiped = r.ease(1.4, 0.5) * (weight * 3.0).up_to(0.9) * weight * 2.3;
        let splash = (fade + noise * 0.8).saturate() * fade;
        let bright = splash * wear.ease(0.93, 1.0) * weight * (2.2 * self.bright);
        land.ejecta = land.ejecta.greater_of(bright);
        recent * wiped.complement() + shape * depth
    }
}
