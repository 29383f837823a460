//! The discs as the broad phase sees them, with neighbours in space kept together in memory.

use core::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use bytemuck::{cast, cast_slice};

use crate::broad::tile::{CAPACITY, Frame, Outlines};
use crate::broad::{Scene, Span, layout, tile_room};
use crate::workers::{Team, fit};

/// Boxes have spare room of this share of the radius, so that most corrections stay inside them.
pub const MARGIN: f32 = 0.45;

/// What the broad phase needs of the body in a slot.
#[derive(Clone, Copy, Debug, Default)]
pub struct Disc {
    pub centre: [f32; 2],
    pub radius: f32,
    pub body: u32,
}

impl Disc {
    /// The offset to `other`, its length, and the depth of their overlap.
    #[inline(always)]
    pub fn against(&self, other: &Self) -> ([f32; 2], f32, f32) {
        let (dx, dy) = (other.centre[0] - self.centre[0], other.centre[1] - self.centre[1]);
        let distance = (dx * dx + dy * dy).sqrt();
        ([dx, dy], distance, (self.radius + other.radius) - distance)
    }

    #[inline(always)]
    pub fn overlaps(&self, other: &Self) -> bool {
        self.against(other).2 > 0.0
    }

    /// The radius, with room for [`Self::against`] to round and to underflow.
    #[inline(always)]
    pub fn reach(&self) -> f32 {
        self.radius * 1.000_01 + 1e-18
    }
}

/// Two bodies' indices, the lesser in the upper half so that pairs sort in Ymir's order, and their
/// slots.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pair {
    pub bodies: u64,
    pub slots: [u32; 2],
}

#[derive(Debug, Default)]
pub struct Discs {
    /// By slot. Any thread may write one, since a job's bodies have slots all over.
    centres: Vec<AtomicU64>,
    /// By slot, the radius and the body. They seldom change.
    kept: Vec<(f32, u32)>,
    /// By body.
    slots: Vec<u32>,
    /// By body, the radii that are in `kept`.
    radii: Vec<f32>,
    /// Working space for a new layout: each tile's next free slot.
    free: Vec<u32>,
}

impl Discs {
    pub fn len(&self) -> usize {
        self.slots.len()
    }

    /// Gives each body a slot in its tile. Slots follow the bodies' order within a tile, so that
    /// filling them is a few steady streams.
    pub fn arrange(&mut self, spans: &[Span], records: &[layout::Record]) {
        fit(&mut self.centres, records.len());
        fit(&mut self.kept, records.len());
        fit(&mut self.slots, records.len());
        self.radii.clear();
        self.free.clear();
        self.free.reserve(tile_room(records.len()).max(spans.len()));
        for (tile, span) in (0..).zip(spans) {
            self.free.push(span.start as u32);
            for record in &records[span.slots()] {
                self.slots[layout::item(record) as usize] = tile;
            }
        }
        for slot in &mut self.slots {
            let free = &mut self.free[*slot as usize];
            (*slot, *free) = (*free, *free + 1);
        }
    }

    /// Copies the bodies into their slots.
    pub fn load(&mut self, team: Team, [xs, ys]: &[Vec<f32>; 2], radii: &[f32]) {
        let Self { centres, kept, slots, radii: known, .. } = self;
        let keep_radii = || {
            if cast_slice::<_, u8>(known) != cast_slice::<_, u8>(radii) {
                fit(known, radii.len());
                known.copy_from_slice(radii);
                for ((&slot, &radius), body) in slots.iter().zip(radii).zip(0..) {
                    kept[slot as usize] = (radius, body);
                }
            }
        };
        // Long runs keep the threads out of each other's cache lines.
        let run = slots.len().div_ceil(team.threads).max(1);
        let runs = slots.chunks(run).zip(xs.chunks(run).zip(ys.chunks(run)));
        let move_centres = || {
            team.share(runs, |(slots, (xs, ys))| {
                for (&slot, (&x, &y)) in slots.iter().zip(xs.iter().zip(ys)) {
                    centres[slot as usize].store(cast([x, y]), Relaxed);
                }
            });
        };
        team.join(move_centres, keep_radii);
    }

    #[inline(always)]
    pub fn get(&self, slot: usize) -> Disc {
        let (radius, body) = self.kept[slot];
        Disc { centre: cast(self.centres[slot].load(Relaxed)), radius, body }
    }

    #[inline(always)]
    pub fn set_centre(&mut self, slot: usize, centre: [f32; 2]) {
        *self.centres[slot].get_mut() = cast(centre);
    }

    #[inline(always)]
    pub fn pair(&self, a: usize, b: usize) -> Pair {
        let [a, b] = [a, b].map(|slot| u64::from(self.kept[slot].1) << 32 | slot as u64);
        let (first, second) = (a.min(b), a.max(b));
        Pair { bodies: first >> 32 << 32 | second >> 32, slots: [first as u32, second as u32] }
    }
}

impl Scene<2> for Discs {
    type Hit = Pair;

    #[inline(always)]
    fn outline(&self, slots: Range<usize>, out: &mut Outlines<2>) -> Frame<2> {
        let origin = self.get(slots.start).centre;
        // A loop over atomics is not vectorised, so they are first copied out.
        let mut centres = [[0.0_f32; 2]; CAPACITY];
        for (to, centre) in centres.iter_mut().zip(&self.centres[slots.clone()]) {
            *to = cast(centre.load(Relaxed));
        }
        let ([min_x, min_y], [max_x, max_y]) = (&mut out.min, &mut out.max);
        for (member, (centre, &(radius, _))) in centres.iter().zip(&self.kept[slots]).enumerate() {
            let (x, y) = (centre[0] - origin[0], centre[1] - origin[1]);
            let reach = Disc { radius, ..Disc::default() }.reach() * (1.0 + MARGIN);
            (min_x[member], max_x[member]) = (x - reach, x + reach);
            (min_y[member], max_y[member]) = (y - reach, y + reach);
        }
        Frame::at_rest(origin.map(f64::from))
    }

    #[inline(always)]
    fn meet(&self, a: usize, b: usize) -> Option<Pair> {
        self.get(a).overlaps(&self.get(b)).then(|| self.pair(a, b))
    }
}
