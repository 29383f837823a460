//! Balls strewn through space, for craters, volcanoes and whatever else comes one at a time.

use farpoint_math::lanes::{Mask, Singles, Vec3Singles};

use super::Points;
use super::lattice::{Lattice, Place, narrow, random_axes, stir, transpose, usable};
use crate::Seed;

/// One layer of balls of many sizes. Each lies wholly in a cubic cell of its own, so a point need
/// look at only one, and a surface meets it once whatever its own seams.
#[derive(Clone, Debug)]
pub struct Scatter {
    pub(super) lattice: Lattice,
    pub(super) outward: [[f32; 3]; 3],
    pub(super) share: f32,
    pub(super) frequency: f32,
}

/// The ball of the cell around a point, in each lane. Lengths are in cells.
#[derive(Clone, Copy)]
pub struct Ball<L: Singles> {
    /// Whether the cell has a ball and the point is in it. The rest means nothing elsewhere.
    pub inside: L::Mask,
    /// From the centre to the point.
    pub offset: Vec3Singles<L>,
    /// From 0.25 to 0.48.
    pub radius: L,
    /// Two numbers of the ball's own, each even over `0..1`.
    pub traits: [L; 2],
}

impl Scatter {
    /// A layer with `frequency` cells to a unit of length, from 1/64 to 2²⁷, and a ball in `share`
    /// of them.
    pub fn new(seed: Seed, frequency: f64, share: f64) -> Self {
        let (mut rng, frequency) = (seed.rng(), usable(frequency));
        let rows = random_axes(&mut rng).map(|row| row * frequency);
        let (lattice, rows) = Lattice::new(&mut rng, rows, 32.0);
        let outward = narrow(transpose(rows.map(|row| row / frequency)));
        Self { lattice, outward, share: share as f32, frequency: frequency as f32 }
    }

    /// The balls around the points, or `None` if no lane is inside one.
    #[inline(always)]
    pub fn ball<L: Singles>(&self, points: Points<L>) -> Option<Ball<L>> {
        let place = self.lattice.locate(points);
        let nature = nature(&place);
        let present = byte::<L>(nature, 3).less(place.within.x.splat(self.share));
        if !present.any() {
            return None;
        }
        let (offset, radius) = seat(&place, nature);
        let inside = present & offset.length_squared().less(radius * radius);
        if !inside.any() {
            return None;
        }
        let traits = [byte(nature, 2), byte(nature, 1)];
        Some(Ball { inside, offset: offset.transform(&self.outward), radius, traits })
    }
}

/// The hash of a cell's ball.
#[inline(always)]
pub(super) fn nature<L: Singles>(place: &Place<L>) -> L::Words {
    let [x, y, z] = place.low_keys();
    stir(stir(x ^ y ^ z))
}

/// The way from a ball's centre to the place, in the lattice's axes, and its radius.
#[inline(always)]
pub(super) fn seat<L: Singles>(place: &Place<L>, nature: L::Words) -> (Vec3Singles<L>, L) {
    let hash = stir(nature);
    let radius = byte::<L>(hash, 0) * 0.23 + 0.25;
    let play = radius * -2.0 + 1.0;
    let centre = Vec3Singles {
        x: byte::<L>(hash, 1) * play + radius,
        y: byte::<L>(hash, 2) * play + radius,
        z: byte::<L>(hash, 3) * play + radius,
    };
    (place.within - centre, radius)
}

/// One byte of a hash, as a number between 0 and 1.
#[inline(always)]
pub(super) fn byte<L: Singles>(hash: L::Words, index: u32) -> L {
    (L::from_words((hash >> (8 * index)) & 0xFF) + 0.5) * (1.0 / 256.0)
}
