//! Pairs whose members are in one tile.
//!
//! A row of boxes slides along the sorted rest, a place at a time, until all have been passed. It
//! compares only the high byte of each side, and the few places that it notes are then tested in full.

use fearless_simd::prelude::*;
use fearless_simd::{i8x32, i16x16, mask16x16};

use super::block::{Bits, Block, LANES, Lanes};
use super::tile::{CAPACITY, View};

/// The boxes that slide together.
const WIDTH: usize = 2 * LANES;
/// The places slid between two looks at whether to stop.
const STRIDE: usize = 4;
/// With room to read past the last box.
const LENGTH: usize = CAPACITY + 2 * WIDTH;

/// A tile's boxes end to end, with the leading axis first.
struct Rows<T, const D: usize> {
    min: [[T; LENGTH]; D],
    max: [[T; LENGTH]; D],
}

/// One thread's working space.
pub struct Within<const D: usize> {
    fine: Rows<i16, D>,
    coarse: Rows<i8, D>,
    /// The places at which the sliding boxes may overlap.
    noted: [u16; CAPACITY],
}

impl<const D: usize> Within<D> {
    pub fn new() -> Self {
        Self {
            fine: Rows { min: [[0; _]; D], max: [[0; _]; D] },
            coarse: Rows { min: [[0; _]; D], max: [[0; _]; D] },
            noted: [0; _],
        }
    }

    /// Calls `each` with the slots of every two members whose boxes overlap.
    #[inline(always)]
    pub fn pairs<S: Simd>(&mut self, simd: S, tile: View<'_, D>, mut each: impl FnMut(u32, u32)) {
        self.lay_out(tile);
        let len = tile.len.min(CAPACITY);
        for own in (0..len).step_by(WIDTH) {
            let count = self.slide(simd, own, len);
            for at in self.noted[..count].iter().map(|&at| usize::from(at) % CAPACITY) {
                let low = self.overlaps(simd, own, at);
                let high = self.overlaps(simd, own + LANES, at + LANES);
                for lane in Bits(u64::from(low.0) | u64::from(high.0) << 32).map(|bit| bit / 2) {
                    each(tile.slot(own + lane), tile.slot(at + lane));
                }
            }
        }
    }

    #[inline(always)]
    fn lay_out(&mut self, tile: View<'_, D>) {
        let (Self { fine, coarse, .. }, past) = (self, Block::default());
        for row in 0..D {
            let k = (tile.lead + row) % D;
            let sides = [
                (&mut fine.min[row], &mut coarse.min[row], true),
                (&mut fine.max[row], &mut coarse.max[row], false),
            ];
            for (fine, coarse, is_min) in sides {
                let side = |block: &Block<D>| if is_min { block.min[k] } else { block.max[k] };
                let (chunks, count) = (fine.as_chunks_mut().0, tile.blocks.len());
                chunks.iter_mut().zip(tile.blocks).for_each(|(to, block)| *to = side(block));
                chunks[count..][..2 * WIDTH / LANES].fill(side(&past));
                let fine = &fine[..count * LANES + 2 * WIDTH];
                coarse.iter_mut().zip(fine).for_each(|(to, side)| *to = (side >> 8) as i8);
            }
        }
    }

    /// Notes where the boxes from place `own` on may overlap later ones, and gives the count.
    #[inline(always)]
    fn slide<S: Simd>(&mut self, simd: S, own: usize, len: usize) -> usize {
        let (Rows { min, max }, mut count) = (&self.coarse, 0);
        let [mut own_min, mut own_max] = [[i8x32::splat(simd, 0); D]; 2];
        for k in 0..D {
            (own_min[k], own_max[k]) = (bytes(simd, &min[k], own), bytes(simd, &max[k], own));
        }
        for first in (own + 1..len).step_by(STRIDE) {
            let first = first % CAPACITY;
            for at in first..first + STRIDE {
                let mut apart = bytes(simd, &min[0], at).simd_gt(own_max[0]);
                for k in 1..D {
                    apart |= bytes(simd, &min[k], at).simd_gt(own_max[k]);
                    apart |= own_min[k].simd_gt(bytes(simd, &max[k], at));
                }
                // Writing every place, needed or not, spares a branch.
                self.noted[count % CAPACITY] = at as u16;
                count += usize::from(!apart.all_true());
            }
            // The boxes are sorted by just this byte.
            if bytes(simd, &min[0], first + STRIDE).simd_gt(own_max[0]).all_true() {
                break;
            }
        }
        count
    }

    /// The lanes in which the boxes from one place on overlap those from another.
    #[inline(always)]
    fn overlaps<S: Simd>(&self, simd: S, a: usize, b: usize) -> Lanes {
        let Rows { min, max } = &self.fine;
        let mut all = below(simd, &min[0][a..], &max[0][b..]);
        for k in 0..D {
            all &= below(simd, &min[k][a..], &max[k][b..]);
            all &= below(simd, &min[k][b..], &max[k][a..]);
        }
        Lanes::of(all)
    }
}

#[inline(always)]
fn bytes<S: Simd>(simd: S, row: &[i8; LENGTH], at: usize) -> i8x32<S> {
    i8x32::from_slice(simd, &row[at..][..WIDTH])
}

#[inline(always)]
fn below<S: Simd>(simd: S, lows: &[i16], highs: &[i16]) -> mask16x16<S> {
    i16x16::from_slice(simd, &lows[..LANES]).simd_lt(i16x16::from_slice(simd, &highs[..LANES]))
}
