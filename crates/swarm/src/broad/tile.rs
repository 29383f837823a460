//! Up to [`CAPACITY`] neighbours as 16-bit boxes, sorted along one axis in a frame of their own.

use core::array::from_fn;
use core::ops::{Deref, Range};

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i16x16};

use super::block::{Bits, Block, Cell, EDGE, LANES, Lanes, ROUND, spans};
use super::hull::{Hull, ROUNDING, greater, lesser, magnitude};

/// The most members of a tile. Larger tiles have longer sweeps, and smaller ones more borders.
pub const CAPACITY: usize = 1024;

const BLOCKS: usize = CAPACITY / LANES;
/// Boxes are rounded outward to within this many quanta of the tile's centre.
const REACH: f64 = 32_000.0;

/// Boxes as a scene gives them: relative to a [`Frame`], and holding each member all step long.
pub struct Outlines<const D: usize> {
    /// The extra length keeps the rows out of each other's sets in the CPU's cache.
    pub min: [[f32; CAPACITY + LANES]; D],
    pub max: [[f32; CAPACITY + LANES]; D],
}

impl<const D: usize> Outlines<D> {
    pub fn new() -> Self {
        Self { min: [[0.0; _]; D], max: [[0.0; _]; D] }
    }
}

/// What a tile's outlines are measured from, and whom its members can meet.
#[derive(Clone, Copy, Debug)]
pub struct Frame<const D: usize> {
    /// A point within the outlines.
    pub origin: [f64; D],
    /// How far the frame moves in the step.
    pub shift: [f64; D],
    /// The scene's own note of how much spare room it gave the outlines.
    pub margin: f64,
    /// Every layer that a member is on.
    pub layers: u32,
    /// Every layer that a member meets.
    pub masks: u32,
}

impl<const D: usize> Frame<D> {
    pub fn at_rest(origin: [f64; D]) -> Self {
        Self { origin, shift: [0.0; D], margin: 0.0, layers: !0, masks: !0 }
    }

    pub fn meets(&self, other: &Self) -> bool {
        self.layers & other.masks != 0 && self.masks & other.layers != 0
    }
}

/// All of a tile but its blocks.
#[derive(Clone, Debug)]
pub struct Tile<const D: usize> {
    pub frame: Frame<D>,
    pub hull: Hull<D>,
    /// The slot of member 0.
    pub start: u32,
    pub len: usize,
    /// Where its blocks begin among all tiles' blocks.
    pub first_block: usize,
    pub centre: [f64; D],
    pub quantum: f64,
    pub per_quantum: f64,
    /// The axis that the boxes are sorted along, by the high byte of their lower sides.
    pub lead: usize,
    /// Each block's extent on that axis.
    block_min: [[i16; LANES]; BLOCKS / LANES],
    block_max: [[i16; LANES]; BLOCKS / LANES],
}

impl<const D: usize> Default for Tile<D> {
    fn default() -> Self {
        Self {
            frame: Frame { layers: 0, masks: 0, ..Frame::at_rest([0.0; D]) },
            hull: Hull::default(),
            start: 0,
            len: 0,
            first_block: 0,
            centre: [0.0; D],
            quantum: 1.0,
            per_quantum: 1.0,
            lead: 0,
            block_min: [[i16::MAX; LANES]; BLOCKS / LANES],
            block_max: [[i16::MIN; LANES]; BLOCKS / LANES],
        }
    }
}

impl<const D: usize> Tile<D> {
    /// Sorts one outline for each of `places` into `blocks`, and notes there where each went.
    #[inline(always)]
    pub fn fill<S: Simd>(
        &mut self,
        simd: S,
        outlines: &mut Outlines<D>,
        blocks: &mut [Block<D>],
        places: &mut [u16],
    ) {
        let len = places.len().min(CAPACITY);
        self.len = len;
        let middle = self.measure(simd, outlines, len);
        let scale = self.per_quantum as f32;
        for (k, middle) in middle.into_iter().enumerate() {
            for value in &mut outlines.min[k][..len] {
                *value = (*value - middle) * scale + (ROUND - 1.0);
            }
            for value in &mut outlines.max[k][..len] {
                *value = (*value - middle) * scale + (ROUND + 1.0);
            }
        }

        let keys = &outlines.min[self.lead][..len];
        let bucket = |key: f32| usize::from((key.to_bits() >> 8) as u8 ^ 0x80);
        let mut next = [0_u16; 256];
        for &key in keys {
            next[bucket(key)] += 1;
        }
        next.iter_mut().fold(0, |before, next| before + core::mem::replace(next, before));
        let mut members = [0; CAPACITY];
        for (member, (&key, place)) in (0..).zip(keys.iter().zip(places)) {
            let next = &mut next[bucket(key)];
            (*place, *next) = (*next, *next + 1);
            members[*place as usize % CAPACITY] = member;
        }
        // Unused lanes take an outline that overlaps nothing.
        members[len..len.next_multiple_of(LANES)].fill(len as u16);
        for k in 0..D {
            (outlines.min[k][len], outlines.max[k][len]) = (ROUND + 32_767.0, ROUND - 32_768.0);
        }
        for (block, members) in blocks.iter_mut().zip(members.as_chunks().0) {
            block.member = *members;
            for (lane, &member) in members.iter().enumerate() {
                for k in 0..D {
                    block.min[k][lane] =
                        outlines.min[k][member as usize % CAPACITY].to_bits() as i16;
                    block.max[k][lane] =
                        outlines.max[k][member as usize % CAPACITY].to_bits() as i16;
                }
            }
        }
        // A row that was read as soon as its lanes were written would wait for them.
        for (n, block) in blocks.iter().enumerate() {
            self.block_min.as_flattened_mut()[n] =
                i16x16::load_array_ref(simd, &block.min[self.lead]).reduce_min();
            self.block_max.as_flattened_mut()[n] =
                i16x16::load_array_ref(simd, &block.max[self.lead]).reduce_max();
        }
    }

    /// Sets the hull, the quantum and the leading axis. Gives the centre, from the frame's origin.
    #[inline(always)]
    fn measure<S: Simd>(&mut self, simd: S, outlines: &mut Outlines<D>, len: usize) -> [f32; D] {
        let padded = len.next_multiple_of(16);
        let (mut middle, mut sides) = ([0.0; D], [0.0; D]);
        for k in 0..D {
            let (mins, maxes) = (&mut outlines.min[k][..padded], &mut outlines.max[k][..padded]);
            let (least, most) = (mins[0], maxes[0]);
            mins[len..].fill(least);
            maxes[len..].fill(most);
            let (mut least, mut most) = (f32x8::splat(simd, least), f32x8::splat(simd, most));
            for (min, max) in mins.chunks_exact(16).zip(maxes.chunks_exact(16)) {
                let load = f32x8::from_slice;
                least = least.min(load(simd, &min[..8]).min(load(simd, &min[8..])));
                most = most.max(load(simd, &max[..8]).max(load(simd, &max[8..])));
            }
            let (least, most) = (least.reduce_min(), most.reduce_max());
            (middle[k], sides[k]) = ((least + most) * 0.5, f64::from(most - least));
        }
        let Frame { origin, shift, .. } = self.frame;
        let rounding = (magnitude(origin) + magnitude(shift)) * 4.0 * ROUNDING + 1e-30;
        self.quantum = greater(magnitude(sides) / (2.0 * REACH), rounding);
        self.per_quantum = 1.0 / self.quantum;
        self.centre = from_fn(|k| origin[k] + f64::from(middle[k]));
        self.lead = (0..D).fold(0, |lead, k| if sides[k] > sides[lead] { k } else { lead });
        let half = sides.map(|side| side * 0.5 + 2.0 * self.quantum);
        self.hull = Hull {
            min: from_fn(|k| self.centre[k] - half[k]),
            max: from_fn(|k| self.centre[k] + half[k]),
            shift,
        };
        middle
    }

    pub fn block_range(&self) -> Range<usize> {
        self.first_block..self.first_block + self.len.div_ceil(LANES)
    }

    /// Makes the box at `place` hold `hull` from share `from` of the step on.
    #[inline(always)]
    pub fn replace(&mut self, blocks: &mut [Block<D>], place: usize, hull: &Hull<D>, from: f64) {
        let (cell, n) = (self.cell(&hull.seen_from(self.hull.shift, from, 1.0)), place / LANES);
        blocks[n].set_cell(place, &cell);
        let min = &mut self.block_min.as_flattened_mut()[n];
        *min = cell.min[self.lead].min(*min);
        let max = &mut self.block_max.as_flattened_mut()[n];
        *max = cell.max[self.lead].max(*max);
        self.hull.cover(hull, from);
    }

    /// The longest path through the tile that is treated as the box around it.
    #[inline(always)]
    pub fn stride(&self) -> f64 {
        self.quantum * (REACH / 8.0)
    }

    /// The cell around a hull that moves with the tile.
    #[inline(always)]
    pub fn cell(&self, hull: &Hull<D>) -> Cell<D> {
        let quanta = |value: f64, k: usize, outward: f32| {
            let exact = ((value - self.centre[k]) * self.per_quantum) as f32;
            (lesser(greater(exact, -EDGE), EDGE) + (ROUND + outward)).to_bits() as i16
        };
        Cell {
            min: from_fn(|k| quanta(hull.min[k], k, -1.0)),
            max: from_fn(|k| quanta(hull.max[k], k, 1.0)),
        }
    }

    /// A bit for each block that reaches into `min..max` on the leading axis.
    #[inline(always)]
    pub fn blocks_within<S: Simd>(&self, simd: S, min: i16, max: i16) -> u64 {
        let mut bits = 0;
        for (n, (mins, maxes)) in self.block_min.iter().zip(&self.block_max).enumerate() {
            bits |= spans(simd, mins, maxes, min, max).to_bitmask() << (n * LANES);
        }
        bits
    }

    /// A bit for each block that may overlap `cell`.
    #[inline(always)]
    pub fn blocks_near<S: Simd>(&self, simd: S, cell: &Cell<D>) -> u64 {
        self.blocks_within(simd, cell.min[self.lead], cell.max[self.lead])
    }
}

/// A tile with its blocks. A place is a block's number times [`LANES`], plus a lane.
#[derive(Clone, Copy)]
pub struct View<'a, const D: usize> {
    pub tile: &'a Tile<D>,
    pub blocks: &'a [Block<D>],
}

impl<const D: usize> Deref for View<'_, D> {
    type Target = Tile<D>;

    #[inline(always)]
    fn deref(&self) -> &Tile<D> {
        self.tile
    }
}

impl<const D: usize> View<'_, D> {
    /// Calls `each` with every place in the blocks of `near` that overlaps `cell`.
    #[inline(always)]
    pub fn overlaps<S: Simd>(
        self,
        simd: S,
        near: u64,
        cell: &Cell<D>,
        mut each: impl FnMut(usize),
    ) {
        let mut holders = 0;
        for n in Bits(near) {
            holders |= u64::from(self.blocks[n].overlaps(simd, cell).any_true()) << n;
        }
        for n in Bits(holders) {
            for lane in Lanes::of(self.blocks[n].overlaps(simd, cell)) {
                each(n * LANES + lane);
            }
        }
    }

    /// Calls `each` once with every place whose box `probe` meets from share `from` of the step on,
    /// and perhaps with a few more.
    #[inline(always)]
    pub fn search<S: Simd>(self, simd: S, probe: &Hull<D>, from: f64, mut each: impl FnMut(usize)) {
        let travel = magnitude::<D>(from_fn(|k| probe.shift[k] - self.hull.shift[k]));
        if travel <= self.stride() {
            let cell = self.cell(&probe.seen_from(self.hull.shift, from, 1.0));
            return self.overlaps(simd, self.blocks_near(simd, &cell), &cell, each);
        }
        // The box around a long slanting path is mostly empty, so such a path is cut into pieces.
        let Some((from, to)) = self.hull.meeting(probe, from) else { return };
        let stride = greater(self.stride(), magnitude(probe.sides()) * 0.25);
        let pieces = 1 + ((travel * (to - from) / stride) as usize).min(15);
        let (share, mut seen) = ((to - from) / pieces as f64, [0; BLOCKS]);
        for piece in 0..pieces {
            let (start, end) = (from + share * piece as f64, from + share * (piece + 1) as f64);
            let cell = self.cell(&probe.seen_from(self.hull.shift, start, end));
            for n in Bits(self.blocks_near(simd, &cell)) {
                let lanes = Lanes::of(self.blocks[n].overlaps(simd, &cell)).0 & !seen[n];
                seen[n] |= lanes;
                for lane in Lanes(lanes) {
                    each(n * LANES + lane);
                }
            }
        }
    }

    #[inline(always)]
    pub fn slot(self, place: usize) -> u32 {
        self.start + u32::from(self.blocks[place / LANES].member[place % LANES])
    }

    /// The box at a place, if it has not been replaced.
    #[inline(always)]
    pub fn hull_of(self, place: usize) -> Hull<D> {
        let Cell { min, max } = self.blocks[place / LANES].cell(place);
        Hull {
            min: from_fn(|k| self.centre[k] + f64::from(min[k]) * self.quantum),
            max: from_fn(|k| self.centre[k] + f64::from(max[k]) * self.quantum),
            shift: self.hull.shift,
        }
    }
}
