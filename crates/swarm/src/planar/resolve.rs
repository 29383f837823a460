//! Ymir's pass over all pairs, without the pairs that cannot touch.
//!
//! Ymir resolves pairs in order of index, and each sees the corrections made before it. A pair
//! overlaps at its turn only if it did at the start, or just after one of the two last moved. So the
//! queue starts with the first kind, and every correction adds the second.

use core::cmp::Reverse;
use core::hint::black_box;
use std::collections::BinaryHeap;

use fearless_simd::Level;

use super::discs::{Disc, Discs, MARGIN, Pair};
use super::motion::Next;
use super::{Contact, MAX_LENGTH, MIN_MASS, World};
use crate::broad::hull::{Hull, greater, lesser};
use crate::broad::{Company, FETCH, Index};
use crate::{Error, MAX_CONTACTS};

#[derive(Debug, Default)]
pub struct Resolver {
    /// The pairs that overlap before any correction.
    pub pairs: Vec<Pair>,
    pub contacts: Vec<Contact>,
    /// The pairs that corrections have brought together.
    later: BinaryHeap<Reverse<Pair>>,
    /// The slots of each contact's bodies.
    touched: Vec<[u32; 2]>,
    near: Vec<u32>,
}

/// What a pass works on. Corrections move the discs, and `next` keeps the boxes' centres meanwhile.
pub struct Pass<'a> {
    pub level: Level,
    pub world: &'a World,
    pub next: &'a mut Next,
    pub discs: &'a mut Discs,
    pub index: &'a mut Index<2>,
}

impl Resolver {
    pub fn run(&mut self, mut pass: Pass<'_>) -> Result<(), Error> {
        self.later.clear();
        self.touched.clear();
        self.pairs.sort_unstable_by_key(|pair| pair.bodies);
        let (mut played, mut fetched, mut previous) = (0, 0, 0);
        while let Some(pair) = self.next(&mut played) {
            if played > fetched {
                self.fetch(&pass, fetched);
                fetched += FETCH;
            }

            if core::mem::replace(&mut previous, pair.bodies) != pair.bodies {
                self.resolve(&mut pass, pair)?;
                pass.index.check_work()?;
                if self.contacts.len() > MAX_CONTACTS || self.later.len() > 4 * MAX_CONTACTS {
                    return Err(Error::TooManyContacts);
                }
            }
        }
        for &slot in self.touched.as_flattened() {
            let Disc { centre, body, .. } = pass.discs.get(slot as usize);
            (0..2).for_each(|k| pass.next.position[k][body as usize] = centre[k]);
        }
        Ok(())
    }

    /// Reads what the pairs from `first` on will need, so that their cache misses overlap.
    fn fetch(&self, pass: &Pass<'_>, first: usize) {
        let (
            World { mass, dynamic, restitution, .. },
            Next { position: [x, y], velocity: [vx, vy] },
        ) = (pass.world, &*pass.next);
        for pair in self.pairs[first..].iter().take(FETCH) {
            for (slot, body) in pair.slots.into_iter().zip([pair.bodies >> 32, pair.bodies]) {
                let columns = [x, y, vx, vy, mass, dynamic, restitution];
                black_box(columns.map(|column| column[body as u32 as usize]));
                black_box((pass.discs.get(slot as usize), pass.index.company(slot as usize, 0)));
            }
        }
    }

    fn next(&mut self, played: &mut usize) -> Option<Pair> {
        match self.pairs.get(*played) {
            Some(first) if self.later.peek().is_none_or(|later| first.bodies <= later.0.bodies) => {
                *played += 1;
                Some(*first)
            }
            _ => self.later.pop().map(|later| later.0),
        }
    }

    /// Ymir's rule for one pair. Its bits depend on every grouping here.
    fn resolve(&mut self, pass: &mut Pass<'_>, pair: Pair) -> Result<(), Error> {
        let slots = pair.slots.map(|slot| slot as usize);
        let before = slots.map(|slot| pass.discs.get(slot));
        let (offset, distance, penetration) = before[0].against(&before[1]);
        if penetration <= 0.0 {
            return Ok(());
        }
        let (world, [a, b]) = (pass.world, before.map(|disc| disc.body as usize));
        let normal = if distance > 1e-4 { offset.map(|d| d / distance) } else { [1.0, 0.0] };
        let arm = before[0].radius - penetration * 0.5;
        let point = [0, 1].map(|k| before[0].centre[k] + normal[k] * arm);
        let [vx, vy] = &pass.next.velocity;
        let speed = (vx[b] - vx[a]) * normal[0] + (vy[b] - vy[a]) * normal[1];
        self.contacts.push(Contact {
            a,
            b,
            point,
            normal,
            penetration,
            relative_speed: speed,
            time_of_impact: None,
        });
        self.touched.push(pair.slots);

        let [weight_a, weight_b] =
            [a, b].map(|body| world.dynamic[body] / greater(world.mass[body], MIN_MASS));
        let weight = weight_a + weight_b;
        let mut after = before;
        let mut finite = speed.is_finite();
        if weight != 0.0 {
            let restitution = lesser(world.restitution[a], world.restitution[b]);
            let (push, impulse) = (penetration / weight, (-(1.0 + restitution) * speed) / weight);
            for (k, velocity) in pass.next.velocity.iter_mut().enumerate() {
                after[0].centre[k] -= normal[k] * push * weight_a;
                after[1].centre[k] += normal[k] * push * weight_b;
                if speed < 0.0 {
                    velocity[a] -= normal[k] * impulse * weight_a;
                    velocity[b] += normal[k] * impulse * weight_b;
                }
                finite &= velocity[a].is_finite() & velocity[b].is_finite();
                finite &= after.iter().all(|disc| disc.centre[k].abs() <= MAX_LENGTH);
            }
        }
        if !finite {
            let (a, b) = (world.view(a).id, world.view(b).id);
            return Err(Error::Overflow(format!("the contact of bodies {a:?} and {b:?}")));
        }
        (0..2).for_each(|side| pass.discs.set_centre(slots[side], after[side].centre));
        for (side, partner) in [(0, slots[1]), (1, slots[0])] {
            if after[side].centre != before[side].centre {
                self.look_around(pass, slots[side], &before[side], partner, pair);
            }
        }
        Ok(())
    }

    /// Queues the pairs after `current` that a moved disc has newly made.
    #[inline]
    fn look_around(
        &mut self,
        pass: &mut Pass<'_>,
        slot: usize,
        before: &Disc,
        partner: usize,
        current: Pair,
    ) {
        let (discs, disc) = (&*pass.discs, pass.discs.get(slot));
        let mut consider = |other: usize| {
            let theirs = &discs.get(other);
            if disc.overlaps(theirs) && other != slot && !before.overlaps(theirs) {
                self.later
                    .extend(Some(Reverse(discs.pair(slot, other))).filter(|pair| pair.0 > current));
            }
        };
        let strayed = |k: usize| (disc.centre[k] - pass.next.position[k][disc.body as usize]).abs();
        let boxed = greater(strayed(0), strayed(1)) <= disc.radius * MARGIN;
        match pass.index.company(slot, partner) {
            Company::None if boxed => {}
            Company::One(other) if boxed => consider(other),
            _ => {
                let hull = Hull::of_ball(disc.centre.map(f64::from), disc.reach().into(), [0.0; 2]);
                pass.index.reroute(pass.level, slot, &hull, 0.0, &mut self.near);
                self.near.iter().for_each(|&other| consider(other as usize));
            }
        }
    }
}
