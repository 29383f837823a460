//! One layer of smooth noise, on a lattice of tetrahedra.

use core::ops::{Add, Mul};

use farpoint_math::lanes::{Singles, Vec3Singles};

use super::Points;
use super::lattice::{Lattice, Place, narrow, random_axes, stir, transpose, usable};
use crate::Seed;

/// The squared distance, in cells, at which a corner's weight ends: that of the opposite face.
const REACH: f32 = 0.5;

/// Turns a word into a number from -1 to 1.
const PER_WORD: f32 = 1.0 / (1_u32 << 31) as f32;

/// Brings the sum of the corners to within ±1. With every corner's gradient at its worst, that sum
/// peaks at 0.0458.
const SCALE: f32 = 21.8 * PER_WORD;

/// One layer of simplex noise: smooth, between -1 and 1, with a standard deviation near 0.21. A hill
/// and the next hollow together span about one and a half cells.
#[derive(Clone, Debug)]
pub struct Simplex {
    pub(super) lattice: Lattice,
    /// From a point's axes to the lattice's, before its skew, and back. Neither scales by frequency.
    pub(super) inward: [[f32; 3]; 3],
    pub(super) outward: [[f32; 3]; 3],
}

/// A number and its gradient, in each lane.
#[derive(Clone, Copy, Debug)]
pub struct Sloped<L> {
    /// The number.
    pub value: L,
    /// How fast it grows along each axis.
    pub gradient: Vec3Singles<L>,
}

/// The four corners around a point in each lane. Its methods are the kinds of noise.
#[derive(Clone, Copy)]
pub struct Cell<'a, L: Singles> {
    layer: &'a Simplex,
    corners: Corners<L>,
}

#[derive(Clone, Copy)]
pub(super) struct Corners<L: Singles>([Corner<L>; 4]);

#[derive(Clone, Copy)]
struct Corner<L: Singles> {
    /// From the corner to the point, in cells.
    offset: Vec3Singles<L>,
    /// Falls to zero at [`REACH`].
    nearness: L,
    hash: L::Words,
}

impl Simplex {
    /// A layer with `frequency` cells to a unit of length, from 1/64 to 2²⁷.
    pub fn new(seed: Seed, frequency: f64) -> Self {
        Self::stretched(seed, frequency, 1.0)
    }

    /// A layer whose cells are drawn out into plates, `stretch` times as wide as they are thick,
    /// from 1 to 8. A surface cuts them into long streaks.
    pub fn stretched(seed: Seed, frequency: f64, stretch: f64) -> Self {
        let (mut rng, frequency) = (seed.rng(), usable(frequency));
        let stretch = if stretch.is_nan() { 1.0 } else { stretch.clamp(1.0, 8.0) };
        let [thin, wide, long] = random_axes(&mut rng);
        let squeezed = [thin, wide / stretch, long / stretch];
        let rows = random_axes(&mut rng).map(|row| {
            (squeezed[0] * row.x + squeezed[1] * row.y + squeezed[2] * row.z) * frequency
        });
        let skew = (rows[0] + rows[1] + rows[2]) / 3.0;
        let (lattice, rows) =
            Lattice::new(&mut rng, rows.map(|row| row + skew), 8.0 * stretch.sqrt());
        let unskew = (rows[0] + rows[1] + rows[2]) / 6.0;
        let rows = rows.map(|row| (row - unskew) / frequency);
        Self { lattice, inward: narrow(rows), outward: narrow(transpose(rows)) }
    }

    /// The cell around each point.
    #[inline(always)]
    pub fn cell<L: Singles>(&self, points: Points<L>) -> Cell<'_, L> {
        Cell { layer: self, corners: Corners::new(&self.lattice.locate(points)) }
    }
}

impl<L: Singles> Corners<L> {
    #[inline(always)]
    pub fn new(place: &Place<L>) -> Self {
        let (low, high) = (place.low_keys(), place.high_keys());
        let Vec3Singles { x, y, z } = place.within;

        // The way from the low corner to the high one takes the axes in falling order.
        let (xy, yz, xz) = (y.less(x), z.less(y), z.less(x));
        let first = [xy & xz, !xy & yz, !xz & !yz];
        let second = [xy | xz, !xy | yz, !xz | !yz];

        let offset = shifted(place.within, (x + y + z) * (-1.0 / 6.0));
        Self([
            Corner::new(offset, low[0] ^ low[1] ^ low[2]),
            Corner::between(shifted(offset, x.splat(1.0 / 6.0)), first, low, high),
            Corner::between(shifted(offset, x.splat(1.0 / 3.0)), second, low, high),
            Corner::new(shifted(offset, x.splat(-0.5)), high[0] ^ high[1] ^ high[2]),
        ])
    }

    #[inline(always)]
    pub fn value(&self) -> L {
        let [a, b, c, d] = &self.0;
        ((a.value() + b.value()) + (c.value() + d.value())) * SCALE
    }

    /// The gradient, in the lattice's axes.
    #[inline(always)]
    pub fn slope(&self) -> Vec3Singles<L> {
        let [a, b, c, d] = &self.0;
        ((a.slope() + b.slope()) + (c.slope() + d.slope())).scale(SCALE)
    }
}

#[inline(always)]
fn shifted<L: Singles>(v: Vec3Singles<L>, by: L) -> Vec3Singles<L> {
    Vec3Singles { x: v.x + by, y: v.y + by, z: v.z + by }
}

impl<L: Singles> Corner<L> {
    #[inline(always)]
    fn new(offset: Vec3Singles<L>, key: L::Words) -> Self {
        let nearness = (offset.x.splat(REACH) - offset.length_squared()).at_least(0.0);
        Self { offset, nearness, hash: stir(key) }
    }

    /// The corner that is one cell further along each axis where `steps` holds.
    #[inline(always)]
    fn between(
        offset: Vec3Singles<L>,
        steps: [L::Mask; 3],
        low: [L::Words; 3],
        high: [L::Words; 3],
    ) -> Self {
        let one = offset.x.splat(1.0);
        let step =
            Vec3Singles { x: one.only(steps[0]), y: one.only(steps[1]), z: one.only(steps[2]) };
        let key = L::select_words(steps[0], high[0], low[0])
            ^ L::select_words(steps[1], high[1], low[1])
            ^ L::select_words(steps[2], high[2], low[2]);
        Self::new(offset - step, key)
    }

    /// Anywhere in a cube of half-width 2³¹.
    #[inline(always)]
    fn gradient(&self) -> Vec3Singles<L> {
        let hash = self.hash;
        Vec3Singles {
            x: L::from_words(hash),
            y: L::from_words(hash << 8),
            z: L::from_words(hash << 16),
        }
    }

    #[inline(always)]
    fn value(&self) -> L {
        self.nearness * self.nearness * self.nearness * self.gradient().dot(self.offset)
    }

    #[inline(always)]
    fn slope(&self) -> Vec3Singles<L> {
        let gradient = self.gradient();
        (gradient * self.nearness - self.offset * (gradient.dot(self.offset) * 6.0))
            * (self.nearness * self.nearness)
    }

    /// The weight, and the weighted cosine and sine, of this corner's wave.
    #[inline(always)]
    fn wave(&self, across: Vec3Singles<L>) -> Vec3Singles<L> {
        let phase = (self.offset.dot(across) + L::from_words(self.hash) * PER_WORD).off_whole();
        let (weight, from_crest) = (self.nearness * self.nearness, phase.abs());
        let ramp = from_crest * -4.0 + 1.0;
        Vec3Singles {
            x: weight,
            y: weight * ramp * (ramp * ramp * -0.5 + 1.5),
            z: weight * phase * (from_crest * -16.0 + 8.0),
        }
    }
}

impl<L: Singles> Cell<'_, L> {
    /// The noise.
    #[inline(always)]
    pub fn value(&self) -> L {
        self.corners.value()
    }

    /// The noise, and its gradient for each cell of distance.
    #[inline(always)]
    pub fn sloped(&self) -> Sloped<L> {
        Sloped {
            value: self.value(),
            gradient: self.corners.slope().transform(&self.layer.outward),
        }
    }

    /// Stripes that fork and merge: the cosine and sine of a phase that grows by one turn for each
    /// cell of distance along a unit `across`. Both fade where stripes fork.
    #[inline(always)]
    pub fn stripes(&self, across: Vec3Singles<L>) -> (L, L) {
        let ([a, b, c, d], across) = (&self.corners.0, across.transform(&self.layer.inward));
        let Vec3Singles { x: weight, y: cosine, z: sine } =
            (a.wave(across) + b.wave(across)) + (c.wave(across) + d.wave(across));
        // The weight keeps a fork, where the waves cancel, from becoming a cliff.
        let length = (cosine * cosine + sine * sine + weight * weight * 0.2).sqrt();
        let gain = length.splat(1.095) / length;
        (cosine * gain, sine * gain)
    }
}

impl<L: Singles> Sloped<L> {
    /// A number that is the same everywhere.
    #[inline(always)]
    pub fn level(value: L) -> Self {
        Self { value, gradient: Vec3Singles::splat(value, [0.0; 3]) }
    }

    /// The value times `height`, and the gradient times `slope`.
    #[inline(always)]
    pub fn scale(self, height: f32, slope: f32) -> Self {
        Self { value: self.value * height, gradient: self.gradient.scale(slope) }
    }
}

impl<L: Singles> Add for Sloped<L> {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { value: self.value + other.value, gradient: self.gradient + other.gradient }
    }
}

/// The factor is taken to be level.
impl<L: Singles> Mul<L> for Sloped<L> {
    type Output = Self;
    #[inline(always)]
    fn mul(self, factor: L) -> Self {
        Self { value: self.value * factor, gradient: self.gradient * factor }
    }
}
