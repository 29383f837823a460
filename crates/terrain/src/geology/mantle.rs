//! What lies on the finished ground: ice, plants and bare rock. None of it changes a height.

use farpoint_math::lanes::{MAX_SINGLES, Singles, Words};

use super::grain::OCTAVES;
use super::grammar::Grammar;
use super::land::Land;
use super::program::{Program, words};
use crate::Cover;

pub(super) struct Mantle {
    /// How much colder each metre of height is.
    lapse: f32,
    crust: Crust,
    plants: f32,
    weathered: f32,
    has_sea: bool,
}

/// How much of an icy crust shows through its dirt.
struct Crust {
    mean: f32,
    contrast: f32,
    most: f32,
}

impl Mantle {
    pub fn new(grammar: &Grammar) -> Self {
        let snows = grammar.caps > 0.0 || grammar.survey == Some(crate::Survey::Earth);
        let lapse = if snows { (1.0 - 0.93 * grammar.arid) / (0.72 * grammar.relief) } else { 0.0 };
        // Dust darkens a crust that is not renewed, and what settles from thick air buries it.
        let (icy, stale) = (grammar.icy, grammar.icy * (1.0 - grammar.activity));
        let crust = Crust {
            mean: (0.95 * icy - 0.45 * stale) as f32,
            contrast: (2.0 - 1.75 * icy + 0.8 * stale) as f32,
            most: (icy.sqrt() * (1.0 - 0.97 * grammar.air.sqrt())) as f32,
        };
        Self {
            lapse: lapse as f32,
            crust,
            plants: grammar.plants as f32,
            weathered: grammar.erosion as f32,
            has_sea: grammar.seas > 0.0,
        }
    }

    pub fn write(&self, program: &mut Program) {
        let Self { lapse, crust: Crust { mean, contrast, most }, plants, weathered, has_sea } =
            *self;
        program.put(words![lapse, mean, contrast, most, plants, weathered, has_sea]);
    }

    #[inline(always)]
    pub fn lay<L: Singles>(&self, land: &Land<L>, covers: &mut [Cover]) {
        let Land { mottle, crest, height, .. } = *land;
        let rugged = land.rugged[OCTAVES - 1];
        let steepness = land.gradient.flatten(land.up).length_squared().sqrt();
        let rock = (steepness + mottle * 0.06 + crest * 0.1).ease(0.42, 0.85) * self.weathered;

        let cold = land.cold + height.at_least(0.0) * self.lapse + mottle * 0.011;
        let snow = (cold - crest * rugged * 0.09).ease(0.98, 1.02) * (rock * -0.75 + 1.0);
        // On a crust of dirty ice, the ground that is young or freshly dug is the cleanest.
        let clean = land.tone * 0.2
            + land.age[OCTAVES - 1].complement() * 0.35
            + land.ejecta
            + mottle * 0.04;
        let crust = (clean * self.crust.contrast + self.crust.mean).saturate() * self.crust.most;

        let damp = land.wet + mottle * 0.05 - crest * (rugged * 0.1 + 0.05);
        let plants = damp.ease(0.05, 1.0) * cold.ease(0.93, 0.6) * rock.complement() * self.plants;
        let shore = if self.has_sea { (height + mottle * 0.4).ease(2.2, 0.8) } else { land.zero };
        let tone = land.tone + mottle * 0.13 + crest * 0.15;

        let shares = [
            land.zero,
            snow.greater_of(crust),
            plants * shore.complement(),
            land.sand.greater_of(shore),
            rock,
            land.lava,
            land.ejecta,
            tone * 0.3 + 0.5,
        ];
        let mut columns = [[0; MAX_SINGLES]; 8];
        for (share, column) in shares.into_iter().zip(&mut columns) {
            (share.saturate() * 255.0 + 0.5).truncate().store(column);
        }
        for (lane, cover) in covers.iter_mut().enumerate() {
            *cover =
                Cover::from_bytes(core::array::from_fn(|channel| columns[channel][lane] as u8));
        }
    }
}
