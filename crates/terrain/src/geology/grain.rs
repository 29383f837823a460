//! One bank of noise at every size, which all stages share.
//!
//! Noise is most of the cost of a height. Hills, the wobble of a crater's rim and the lobes of a
//! lava flow all want some at their own size, and none needs noise that the others do not see.

use farpoint_math::lanes::{Singles, Vec3Singles};
use farpoint_procedural::noise::{Point, Points, Simplex, Stack};

use super::grammar::{Grammar, sizes};
use super::program::{Program, words};

/// Enough for half of a radius down to a ten-millionth, and for [`Grain::band`] to read past that.
pub(super) const OCTAVES: usize = 28;

/// The layers, each half the size of the last.
pub(super) struct Bank {
    layers: Vec<Simplex>,
    stack: Stack,
    /// The layers whose gradients are wanted.
    sloped: core::ops::Range<usize>,
}

/// The bank's noise at a point in each lane. It is zero past the finest layer.
pub(super) struct Grain<L> {
    pub values: [L; OCTAVES],
    /// For each cell of distance.
    pub gradients: [Vec3Singles<L>; OCTAVES],
}

/// The cell of each layer, m.
pub(super) fn cells(grammar: &Grammar) -> impl Iterator<Item = f64> {
    sizes(grammar.seed, grammar.size / 2.0, 0.75 * grammar.finest, 2.0).map(|(_, cell)| cell)
}

/// The layer whose cells are nearest to this many metres.
pub(super) fn octave(grammar: &Grammar, cell: f64) -> usize {
    cells(grammar).take_while(|&own| own > 1.41 * cell).count()
}

impl Bank {
    pub fn new(grammar: &Grammar, sloped: core::ops::Range<usize>) -> Self {
        let seed = grammar.seed.child("grain");
        let layer = |(index, cell)| Simplex::new(seed.index(index), grammar.frequency(cell));
        let layers: Vec<_> = (0..).zip(cells(grammar)).map(layer).collect();
        Self { stack: Stack::new(&layers), layers, sloped }
    }

    pub fn write(&self, program: &mut Program) {
        program.put(words![self.sloped.start, self.sloped.end]);
        program.list(OCTAVES, &self.layers, |program, layer| words![program.simplex(layer)]);
    }

    /// What [`read`](Self::read) gives with this point in every lane.
    #[inline(always)]
    pub fn read_one<L: Singles>(&self, zero: L, point: Point, grain: &mut Grain<L>) {
        self.stack.sample(
            point,
            if self.sloped.is_empty() { 0 } else { self.sloped.end },
            |index, noise| {
                grain.values[index] = zero.splat(noise.value);
                if self.sloped.contains(&index) {
                    let Vec3Singles { x, y, z } = noise.gradient;
                    grain.gradients[index] = Vec3Singles::splat(zero, [x, y, z]);
                }
            },
        );
    }

    #[inline(always)]
    pub fn read<L: Singles>(&self, points: Points<L>, grain: &mut Grain<L>) {
        for (index, layer) in self.layers.iter().enumerate() {
            let cell = layer.cell(points);
            grain.values[index] = cell.value();
            if self.sloped.contains(&index) {
                grain.gradients[index] = cell.sloped().gradient;
            }
        }
    }
}

impl<L: Singles> Grain<L> {
    #[inline(always)]
    pub fn new(zero: L) -> Self {
        Self { values: [zero; OCTAVES], gradients: [Vec3Singles::splat(zero, [0.0; 3]); OCTAVES] }
    }

    /// Four octaves from `first` down, with a deviation near 0.25.
    #[inline(always)]
    pub fn band(&self, first: usize) -> L {
        let values = &self.values[first..first + 4];
        (values[0] - values[1] * 0.55) + (values[2] * 0.3 - values[3] * 0.15)
    }
}
