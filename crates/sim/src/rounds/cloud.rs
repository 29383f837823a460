//! The projectiles of one frame, in columns.

use farpoint_math::lanes::{Lanes, MAX_WIDTH, Simd, Vec3Lanes};
use farpoint_math::{State, Vec3, vec3};
use farpoint_space::Tick;
use serde::{Deserialize, Serialize};

use super::Flying;
use super::sieve::{Sieve, Sifting, Suspect};
use super::step::{Forces, Step};
use crate::EntityId;
use crate::entity::Place;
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

impl Block {
    /// The positions from lane `at` on.
    #[inline(always)]
    pub fn position<L: Lanes>(&self, zero: L, at: usize) -> Vec3Lanes<L> {
        let [x, y, z, ..] = &self.0;
        Vec3Lanes { x: zero.load(&x[at..]), y: zero.load(&y[at..]), z: zero.load(&z[at..]) }
    }

    #[inline(always)]
    pub fn velocity<L: Lanes>(&self, zero: L, at: usize) -> Vec3Lanes<L> {
        let [_, _, _, x, y, z, _] = &self.0;
        Vec3Lanes { x: zero.load(&x[at..]), y: zero.load(&y[at..]), z: zero.load(&z[at..]) }
    }

    #[inline(always)]
    pub fn set_motion<L: Lanes>(
        &mut self,
        at: usize,
        position: Vec3Lanes<L>,
        velocity: Vec3Lanes<L>,
    ) {
        let [x, y, z, vx, vy, vz, _] = &mut self.0;
        position.x.store(&mut x[at..]);
        position.y.store(&mut y[at..]);
        position.z.store(&mut z[at..]);
        velocity.x.store(&mut vx[at..]);
        velocity.y.store(&mut vy[at..]);
        velocity.z.store(&mut vz[at..]);
    }
}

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
