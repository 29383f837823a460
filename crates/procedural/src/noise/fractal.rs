//! Sums of layers.

use farpoint_math::lanes::{Simd, SingleKernel, Singles};

use super::lattice::usable;
use super::shader::joined;
use super::{Point, Points, Simplex, Sloped, Stack};
use crate::Seed;

/// Octaves of [`Simplex`] noise, each with twice the frequency of the last.
#[derive(Clone, Debug)]
pub struct Fractal {
    octaves: Vec<Octave>,
    stack: Stack,
}

#[derive(Clone, Debug)]
struct Octave {
    layer: Simplex,
    amplitude: f32,
    /// The amplitude times the frequency.
    slope: f32,
}

impl Fractal {
    /// The first octave has `frequency` cells to a unit of length and an amplitude of 1. Each later
    /// one has `gain` times the amplitude of the last. More octaves leave the first ones as they are.
    pub fn new(seed: Seed, frequency: f64, octaves: u8, gain: f64) -> Self {
        let (mut frequency, mut amplitude) = (usable(frequency), 1.0);
        let octave = |index: u8| {
            let layer = Simplex::new(seed.index(index.into()), frequency);
            let made = Octave {
                layer,
                amplitude: amplitude as f32,
                slope: (amplitude * frequency) as f32,
            };
            (frequency, amplitude) = (usable(frequency * 2.0), amplitude * gain);
            made
        };
        let octaves: Vec<_> = (0..octaves).map(octave).collect();
        Self { stack: Stack::new(octaves.iter().map(|octave| &octave.layer)), octaves }
    }

    /// The noise at one point. Its octaves share vector lanes.
    pub fn at(&self, point: Point) -> f32 {
        let mut sum = 0.0;
        self.stack
            .sample(point, 0, |index, noise| sum += noise.value * self.octaves[index].amplitude);
        sum
    }

    /// The noise at one point, and its gradient for each unit of length.
    pub fn sloped_at(&self, point: Point) -> Sloped<f32> {
        let mut sum = Sloped::level(0.0);
        self.stack.sample(point, usize::MAX, |index, noise| {
            let octave = &self.octaves[index];
            sum = sum + noise.scale(octave.amplitude, octave.slope);
        });
        sum
    }

    /// The noise at each point, with the bits of [`at`](Self::at).
    ///
    /// # Panics
    /// If the slices differ in length.
    pub fn fill(&self, simd: Simd, points: &[Point], values: &mut [f32]) {
        assert_eq!(points.len(), values.len(), "each point needs a place for its value");
        simd.run_singles(Fill { fractal: self, points, values });
    }

    /// Each octave, as the `Octave` of [`WGSL`](super::WGSL) lies in a storage buffer.
    #[doc(hidden)]
    pub fn to_words(&self) -> impl ExactSizeIterator<Item = [u32; 36]> + '_ {
        self.octaves.iter().map(|Octave { layer, amplitude, slope }| {
            joined(&[&layer.to_words(), &[amplitude.to_bits(), slope.to_bits()]])
        })
    }

    /// The noise in each lane, for use in a kernel.
    #[inline(never)]
    #[doc(hidden)]
    pub fn value<L: Singles>(&self, zero: L, points: Points<L>) -> L {
        zero.apart(
            #[inline(always)]
            || {
                let mut sum = zero;
                for octave in &self.octaves {
                    sum = sum + octave.layer.cell(points).value() * octave.amplitude;
                }
                sum
            },
        )
    }

    /// The noise and its gradient for each unit of length, for use in a kernel.
    #[inline(never)]
    #[doc(hidden)]
    pub fn sloped<L: Singles>(&self, zero: L, points: Points<L>) -> Sloped<L> {
        zero.apart(
            #[inline(always)]
            || {
                let mut sum = Sloped::level(zero);
                for octave in &self.octaves {
                    sum = sum
                        + octave.layer.cell(points).sloped().scale(octave.amplitude, octave.slope);
                }
                sum
            },
        )
    }
}

struct Fill<'a> {
    fractal: &'a Fractal,
    points: &'a [Point],
    values: &'a mut [f32],
}

impl SingleKernel for Fill<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Singles>(self, zero: L) {
        for (points, values) in self.points.chunks(L::WIDTH).zip(self.values.chunks_mut(L::WIDTH)) {
            self.fractal.value(zero, Points::load(zero, points)).store_up_to(values);
        }
    }
}
