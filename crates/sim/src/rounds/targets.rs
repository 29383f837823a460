//! The craft that one cloud's projectiles could have hit in a tick, found by where a projectile is.

use farpoint_math::Vec3;
use farpoint_math::lanes::{Lanes, Vec3Lanes};
use farpoint_math::portable::max;

use crate::contact::{Shape, Solid};
use crate::{DT, EntityId};

/// Buckets for each target. Most projectiles are near none, and should find an empty one.
const BUCKETS_EACH: usize = 256;
const MOST_BUCKETS: usize = 1 << 20;

/// A hashed grid in which each target is listed in every cell that a projectile which hit it can be in.
pub(crate) struct Targets {
    pub shapes: Vec<(EntityId, Shape)>,
    /// One over the edge of a cell, 1/m.
    fineness: f64,
    /// Each bucket's part of `members` is from its own start to the next one's.
    starts: Vec<u32>,
    members: Vec<u32>,
    /// Whether each bucket has a member, in little enough memory to stay in the cache.
    occupied: Vec<bool>,
}

impl Targets {
    /// Projectiles are no larger than `radius`, and their velocities are within `spread` of `usual`.
    /// Cells follow the speeds relative to the targets, so a shared velocity costs nothing.
    pub fn new(shapes: Vec<(EntityId, Shape)>, radius: f64, usual: Vec3, spread: f64) -> Self {
        let range = |solid: &Solid| {
            let travel = (solid.state.velocity.distance(usual) + spread) * DT;
            1.001 * (solid.collider.reach() + radius + travel)
                + 1e-3
                + 1e-12 * solid.state.position.length()
        };
        let widest = shapes.iter().map(|(_, shape)| range(&shape.solid)).fold(1.0, max);
        let buckets = (shapes.len() * BUCKETS_EACH).next_power_of_two().min(MOST_BUCKETS);
        let mut grid = Self {
            shapes,
            fineness: 0.499 / widest,
            starts: vec![0; buckets + 1],
            members: Vec::new(),
            occupied: vec![false; buckets],
        };

        // A cell is wider than any target's range, so the corners of that range name all its cells.
        let mut entries = Vec::new();
        for (index, (_, Shape { solid, .. })) in grid.shapes.iter().enumerate() {
            let range = range(solid);
            let side =
                |corner: usize, bit: usize| if corner >> bit & 1 == 0 { -range } else { range };
            let corners = (0..8)
                .map(|n| solid.state.position + Vec3::new(side(n, 0), side(n, 1), side(n, 2)));
            let keys = corners.map(|corner| grid.key(Vec3Lanes::splat(0.0, corner)));
            entries.extend(keys.map(|key| (grid.bucket(key), index as u32)));
        }
        entries.sort_unstable();
        entries.dedup();
        for &(bucket, _) in &entries {
            grid.starts[bucket + 1] += 1;
            grid.occupied[bucket] = true;
        }
        (0..buckets).for_each(|bucket| grid.starts[bucket + 1] += grid.starts[bucket]);
        grid.members = entries.into_iter().map(|(_, index)| index).collect();
        grid
    }

    /// The targets that a projectile with this [`Self::key`] may have hit, in id order.
    #[inline]
    pub fn near(&self, key: f64) -> impl Iterator<Item = &(EntityId, Shape)> {
        let bucket = self.bucket(key);
        let members = &self.members[self.starts[bucket] as usize..self.starts[bucket + 1] as usize];
        members.iter().map(|&index| &self.shapes[index as usize])
    }

    /// Whether [`Self::near`] gives any.
    #[inline(always)]
    pub fn any_near(&self, key: f64) -> bool {
        self.occupied[self.bucket(key)]
    }

    /// A number that depends only on a position's cell, and whose low bits look random.
    #[inline(always)]
    pub fn key<L: Lanes>(&self, position: Vec3Lanes<L>) -> L {
        /// Adding this rounds to a whole number, which lands in the low bits. A range is never under
        /// 10⁻¹² of its distance, so the cells that hold a target are well within its 2⁵¹.
        const ROUND: f64 = 1.5 * (1_u64 << 52) as f64;
        /// Negative powers of the root of x⁴ = x + 1, whose multiples spread a lattice most evenly.
        const STRIDES: [f64; 3] = [0.819_172_513_396, 0.671_043_606_704, 0.549_700_477_902];

        let [x, y, z] = STRIDES.map(|stride| stride * self.occupied.len() as f64);
        (position.x * self.fineness + ROUND - ROUND) * x
            + (position.y * self.fineness + ROUND - ROUND) * y
            + (position.z * self.fineness + ROUND - ROUND) * z
            + ROUND
    }

    #[inline(always)]
    fn bucket(&self, key: f64) -> usize {
        key.to_bits() as usize & (self.occupied.len() - 1)
    }
}
