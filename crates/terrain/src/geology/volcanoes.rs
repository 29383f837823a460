//! Volcanoes, and the lava that floods a dead world's basins.

use farpoint_math::lanes::Singles;
use farpoint_math::portable::min;
use farpoint_procedural::Seed;
use farpoint_procedural::noise::Scatter;

use super::craters::cut;
use super::grain;
use super::grammar::{Grammar, ramp, sizes};
use super::land::{Land, soft_min};
use super::program::{Program, words};

/// Layers of volcanoes, from shields down to cinder cones.
pub(super) struct Volcanoes(Vec<Layer>);

struct Layer {
    scatter: Scatter,
    /// The grain that makes lobes of the foot and the flows.
    lobes: usize,
    /// For each cell of the foot's radius, m.
    height: f32,
    /// The height over the foot's radius.
    slope: f32,
    /// They stand where the district is above this.
    district: f32,
    /// The share of the flanks under fresh lava.
    flows: f32,
}

impl Volcanoes {
    pub fn new(grammar: &Grammar) -> Self {
        let vigour = ramp(grammar.activity, 0.12, 1.0) * grammar.round * (1.0 - grammar.icy);
        if vigour == 0.0 || grammar.survey.is_some() {
            return Self(Vec::new());
        }
        // Where no plates carry the crust off its hot spots, a volcano grows far larger.
        let largest = grammar.size * if grammar.seas > 0.2 { 0.06 } else { 0.33 };
        let layer = |(seed, cell): (Seed, f64)| {
            let (radius, frequency) = (0.4 * cell, grammar.frequency(cell));
            let height = min(0.25 * radius, 0.75 * grammar.relief * radius / (radius + 35e3));
            let giant = ramp(cell / grammar.size, 0.02, 0.2);
            let share = (0.05 + 0.2 * vigour * vigour)
                * (1.0 + (4.5 - 3.0 * vigour) * giant)
                * (1.0 - 0.7 * grammar.seas);
            Layer {
                scatter: Scatter::new(seed.child("places"), frequency, share),
                lobes: grain::octave(grammar, cell / 5.0),
                height: (height / 0.4) as f32,
                slope: (height / radius) as f32,
                district: (0.8 - 1.6 * giant - vigour * (1.0 - grammar.air)) as f32,
                flows: (0.25 + 0.75 * vigour * (1.0 - 0.8 * grammar.air)) as f32,
            }
        };
        Self(sizes(grammar.seed.child("volcanoes"), largest, 4000.0, 2.3).map(layer).collect())
    }

    pub fn write(&self, program: &mut Program) {
        program.list(32, &self.0, |program, layer| {
            let Layer { ref scatter, lobes, height, slope, district, flows } = *layer;
            words![program.scatter(scatter), lobes, height, slope, district, flows]
        });
    }

    #[inline(always)]
    pub fn erupt<L: Singles>(&self, land: &mut Land<L>) {
        for layer in &self.0 {
            let Some(ball) = layer.scatter.ball(land.points) else { continue };
            let (extent, out) = cut(land, &ball);
            let present = land.district.ease(layer.district, layer.district + 0.5);
            let noise = land.grain.band(layer.lobes);
            let out = out * (noise * out.complement() * 0.6 + 1.0);
            let rise = out.complement().at_least(0.0);
            let cone = rise * rise * (rise * 0.4 + 0.8);
            let vent = ball.traits[0] * 0.09 + 0.04;
            let caldera = (out - vent * 0.6).at_least(0.0) * 3.0 + (vent * -3.6 + 1.14);
            let shape = soft_min(cone, caldera, out.splat(0.03));
            let stature = (ball.traits[1] * 0.55 + 0.45) * present;
            land.height = land.height + shape * stature * extent * layer.height;

            let flat = ball.offset.flatten(land.up);
            let fall = rise * (rise * 1.2 + 1.6) * stature * out.ease(0.05, 0.2) * layer.slope;
            let size = extent.ease(0.0, 0.25) * present;
            let tilt = &mut land.tilts[layer.lobes];
            *tilt = *tilt - flat * (fall * size / (flat.length_squared() + 1e-4).sqrt());
            let built = rise.ease(0.0, 0.55) * size;
            land.resurface(layer.lobes + 1, out.splat(0.05 + 1.2 * layer.slope), built);
            land.renew(layer.lobes + 3, built * 0.9);
            let flow = (rise + noise * rise * 2.5).ease(0.45, 0.95) * size * layer.flows;
            land.lava = land.lava.greater_of(flow);
            land.tone = land.tone
                + (ball.traits[0] * 5.0 - 2.8) * rise.ease(0.0, 0.35) * size * layer.flows;
        }
    }
}

/// Lava that has risen to one level in the lowest ground.
pub(super) struct Maria {
    /// m.
    level: f32,
    relief: f32,
    /// The first octave that is narrower than their shores.
    shore: usize,
}

impl Maria {
    pub fn new(grammar: &Grammar) -> Option<Self> {
        let melts = grammar.size > 1e6 && grammar.icy < 0.3 && grammar.seas == 0.0;
        let relief = grammar.relief as f32;
        (melts && grammar.air < 0.2 && grammar.activity < 0.5).then_some(Self {
            level: -0.16 * relief,
            relief,
            shore: grain::octave(grammar, 0.1 * grammar.relief),
        })
    }

    pub fn write(maria: Option<&Self>, program: &mut Program) {
        program.list(1, maria, |_, &Self { level, relief, shore }| words![level, relief, shore]);
    }

    /// `floor` is the ground's height before hills and all but the largest craters.
    #[inline(always)]
    pub fn flood<L: Singles>(&self, land: &mut Land<L>, floor: L) {
        // The lava's level falls away under the highlands, where only a very deep crater finds it.
        let above = floor - self.level;
        let table = above.up_to(0.0) * 0.12 - above.at_least(0.0) * 2.4 + self.level;
        // Under deep lava, only the ghosts of old craters show.
        let sunk = (table - floor).ease(0.0, 0.15 * self.relief);
        let ground = land.height.mix(floor, sunk * 0.5);
        let flooded = (table - ground).ease(-0.012 * self.relief, 0.006 * self.relief);
        land.height = -soft_min(-ground, -table, table.splat(0.02 * self.relief));
        // Impacts have mixed the soils, so the colour changes more slowly than the ground.
        let dark = (table - ground + land.mottle * (0.006 * self.relief))
            .ease(-0.07 * self.relief, 0.04 * self.relief);
        land.lava = land.lava.greater_of(dark * 0.8 + sunk * 0.2);
        land.resurface(self.shore, land.zero, flooded * 0.93);
        land.renew(0, (table - floor).ease(-0.25 * self.relief, 0.03 * self.relief) * 0.85);
        land.renew(self.shore + 2, flooded * 0.6);
        land.ejecta = land.ejecta * (flooded * -0.7 + 1.0);
    }
}
