//! The projectiles of one frame, in columns.

use farpoint_math::lanes::{Kernel, Lanes, MAX_WIDTH, Mask, Simd, Vec3Lanes};
use farpoint_math::{State, Vec3, vec3};
use farpoint_space::Tick;
use serde::{Deserialize, Serialize};

use super::sieve::{Sieve, Sifting, Suspect};
use super::{Field, Flying};
use crate::EntityId;
use crate::entity::Place;
use crate::flight::{Air, Midway};
use crate::workers::Workers;

/// Blocks in a job for another thread.
const JOB: usize = 512;

/// What a projectile carries besides its motion. A tick of plain flight does not read it.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Tag {
    pub id: EntityId,
    pub owner: Option<EntityId>,
    /// The tick on which it is gone.
    pub expires: Tick,
    pub mass: f64,
    pub radius: f64,
}

/// Position, velocity and ballistic coefficient, for eight projectiles.
#[derive(Clone, Debug)]
#[repr(align(64))]
pub(super) struct Block(pub [[f64; MAX_WIDTH]; 7]);

/// No result depends on the order of the projectiles.
#[derive(Clone, Debug)]
pub(crate) struct Cloud {
    pub place: Place,
    blocks: Vec<Block>,
    tags: Vec<Tag>,
    /// None expires before this, and none has a greater radius.
    first_expiry: Tick,
    largest: f64,
}

/// What acts on a cloud for one tick.
pub(crate) struct Forces {
    pub mu: f64,
    pub air: Option<Air<f64>>,
    /// Each with its centre at the middle of the tick, in the order of their craft's ids.
    pub fields: Vec<(Vec3, Field)>,
}

impl Cloud {
    pub fn new(place: Place) -> Self {
        Self { place, blocks: Vec::new(), tags: Vec::new(), first_expiry: Tick::MAX, largest: 0.0 }
    }

    pub fn len(&self) -> usize {
        self.tags.len()
    }

    pub fn largest_radius(&self) -> f64 {
        self.largest
    }

    pub fn tag(&self, index: usize) -> &Tag {
        &self.tags[index]
    }

    #[inline]
    pub fn state(&self, index: usize) -> State {
        let [x, y, z, vx, vy, vz, _] = self.values(index);
        State::new(vec3(x, y, z), vec3(vx, vy, vz))
    }

    pub fn get(&self, index: usize) -> Flying {
        let (tag, place) = (self.tags[index], self.place.clone());
        Flying {
            tag,
            place,
            state: self.state(index),
            ballistic_coefficient: self.values(index)[6],
        }
    }

    pub fn push(&mut self, flying: &Flying) {
        let Flying {
            tag, state: State { position: p, velocity: v }, ballistic_coefficient, ..
        } = *flying;
        if self.len().is_multiple_of(MAX_WIDTH) {
            self.blocks.push(Block([[1.0; MAX_WIDTH]; 7]));
        }
        self.set_values(self.len(), [p.x, p.y, p.z, v.x, v.y, v.z, ballistic_coefficient]);
        self.first_expiry = self.first_expiry.min(tag.expires);
        self.largest = farpoint_math::portable::max(self.largest, tag.radius);
        self.tags.push(tag);
    }

    /// Removes a projectile, and moves the last into its place.
    pub fn remove(&mut self, index: usize) {
        self.set_values(index, self.values(self.len() - 1));
        self.tags.swap_remove(index);
        self.blocks.truncate(self.len().div_ceil(MAX_WIDTH));
    }

    pub fn expire(&mut self, now: Tick) {
        if now < self.first_expiry {
            return;
        }
        for index in (0..self.len()).rev() {
            if self.tags[index].expires <= now {
                self.remove(index);
            }
        }
        self.first_expiry = self.tags.iter().map(|tag| tag.expires).min().unwrap_or(Tick::MAX);
    }

    /// Flies one tick. Returns a bound on how far any projectile's velocity now is from `usual`.
    pub fn step(&mut self, forces: &Forces, usual: Vec3, simd: Simd, workers: &Workers) -> f64 {
        // The lanes past the end fly too, so they are given a projectile to follow.
        for spare in self.len()..self.blocks.len() * MAX_WIDTH {
            self.set_values(spare, self.values(self.len() - 1));
        }
        let mut spreads = vec![0.0; self.blocks.len().div_ceil(JOB)];
        workers.share(self.blocks.chunks_mut(JOB).zip(&mut spreads), |(blocks, spread)| {
            *spread = simd.run(Step { blocks, forces, usual });
        });
        spreads.into_iter().fold(0.0, farpoint_math::portable::max).sqrt()
    }

    /// What `judge` makes of the projectiles that a sieve keeps, where it makes something, by index.
    pub fn sift<T: Send>(
        &self,
        sieve: Sieve<'_>,
        (simd, workers): (Simd, &Workers),
        judge: impl Fn(Suspect) -> Option<T> + Sync,
    ) -> Vec<(usize, T)> {
        let mut found: Vec<Vec<_>> = self.blocks.chunks(JOB).map(|_| Vec::new()).collect();
        workers.share(
            self.blocks.chunks(JOB).zip(&mut found).enumerate(),
            |(job, (blocks, found))| {
                let suspects = simd.run(Sifting { sieve, blocks, first: job * JOB * MAX_WIDTH });
                let real = suspects.into_iter().take_while(|suspect| suspect.index < self.len());
                found.extend(real.filter_map(|suspect| Some((suspect.index, judge(suspect)?))));
            },
        );
        found.into_iter().flatten().collect()
    }

    #[inline]
    fn values(&self, index: usize) -> [f64; 7] {
        let block = &self.blocks[index / MAX_WIDTH].0;
        core::array::from_fn(|column| block[column][index % MAX_WIDTH])
    }

    fn set_values(&mut self, index: usize, values: [f64; 7]) {
        let columns = self.blocks[index / MAX_WIDTH].0.iter_mut();
        columns.zip(values).for_each(|(column, value)| column[index % MAX_WIDTH] = value);
    }
}

struct Step<'a> {
    blocks: &'a mut [Block],
    forces: &'a Forces,
    usual: Vec3,
}

impl Kernel for Step<'_> {
    /// The greatest squared difference from the usual velocity.
    type Output = f64;

    #[inline(always)]
    fn run<L: Lanes>(self, zero: L) -> f64 {
        let (Forces { mu, air, fields }, mut spread) = (self.forces, zero);
        for Block([x, y, z, vx, vy, vz, ballistic]) in self.blocks {
            for at in (0..MAX_WIDTH).step_by(L::WIDTH) {
                let position = Vec3Lanes {
                    x: zero.load(&x[at..]),
                    y: zero.load(&y[at..]),
                    z: zero.load(&z[at..]),
                };
                let velocity = Vec3Lanes {
                    x: zero.load(&vx[at..]),
                    y: zero.load(&vy[at..]),
                    z: zero.load(&vz[at..]),
                };
                let midway = Midway::new(position, velocity, zero.splat(*mu));
                let air = match air {
                    Some(air)
                        if (midway.radius - air.datum).less(zero.splat(air.ceiling)).any() =>
                    {
                        Some(air.splat(zero.load(&ballistic[at..])))
                    }
                    _ => None,
                };
                let push = pull(fields, midway.position);
                let (position, velocity) = midway.finish(push, air);

                spread = spread
                    .greater_of((velocity - Vec3Lanes::splat(zero, self.usual)).length_squared());
                let values =
                    [position.x, position.y, position.z, velocity.x, velocity.y, velocity.z];
                for (column, value) in [&mut *x, y, z, vx, vy, vz].into_iter().zip(values) {
                    value.store(&mut column[at..]);
                }
            }
        }
        let mut lanes = [0.0; MAX_WIDTH];
        spread.store(&mut lanes);
        lanes.into_iter().fold(0.0, farpoint_math::portable::max)
    }
}

/// The sum of the fields at a position.
#[inline(always)]
fn pull<L: Lanes>(fields: &[(Vec3, Field)], position: Vec3Lanes<L>) -> Vec3Lanes<L> {
    /// Within this squared distance of a centre, m², the pull falls off to zero.
    const CORE: f64 = 1e-8;

    let mut sum = Vec3Lanes::splat(position.x, Vec3::ZERO);
    for &(centre, Field { strength, radius }) in fields {
        let toward = Vec3Lanes::splat(position.x, centre) - position;
        let squared = toward.length_squared();
        let inside = squared.less(squared.splat(radius * radius));
        if inside.any() {
            let per_metre =
                (squared.greater_of(squared.splat(CORE)).sqrt().recip() - 1.0 / radius) * strength;
            sum = Vec3Lanes::select(inside, sum + toward * per_metre, sum);
        }
    }
    sum
}
