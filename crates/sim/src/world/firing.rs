//! Putting projectiles into flight.

use core::f64::consts::TAU;
use std::sync::Arc;

use farpoint_math::portable::{cos, sin_cos};
use farpoint_math::{State, Transform, Vec3, vec3};
use farpoint_space::{FrameTree, Pose};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::World;
use crate::entity::{Entity, Place};
use crate::refusal::check_count;
use crate::rounds::{Cloud, Flying, Tag};
use crate::{EntityId, Projectile, Refusal, Round, Salvo, Shot, limits};

impl World {
    /// The number of projectiles in flight.
    pub fn projectile_count(&self) -> usize {
        self.clouds.iter().map(Cloud::len).sum()
    }

    /// The projectiles in flight, in id order.
    pub fn projectiles(&self) -> Vec<Projectile> {
        // Keys are far smaller than projectiles to move about.
        let mut keys = Vec::with_capacity(self.projectile_count());
        for (at, cloud) in (0_u32..).zip(self.clouds.iter()) {
            keys.extend((0..cloud.len()).map(|index| (cloud.tag(index).id, at, index as u32)));
        }
        keys.sort_by_key(|(id, ..)| *id);
        let frames: Vec<_> =
            self.clouds.iter().map(|cloud| cloud.place.frame(self.universe())).collect();
        let view = |&(id, at, index): &(EntityId, u32, u32)| {
            let (cloud, frame) = (&self.clouds[at as usize], frames[at as usize]);
            let Tag { owner, radius, .. } = *cloud.tag(index as usize);
            Projectile { id, owner, frame, state: cloud.state(index as usize), radius }
        };
        keys.iter().map(view).collect()
    }

    /// The projectiles in canonical form, in no fixed order.
    pub(crate) fn flying(&self) -> impl Iterator<Item = Flying> {
        self.clouds.iter().flat_map(|cloud| (0..cloud.len()).map(|index| cloud.get(index)))
    }

    pub(super) fn fire(&mut self, craft: &Entity, shot: &Shot) -> Result<(), Refusal> {
        let parts = craft.rig.iter().flat_map(|rig| &rig.parts);
        let muzzle = match &shot.muzzle {
            Some(name) => {
                parts
                    .clone()
                    .find(|part| part.name == *name)
                    .ok_or(Refusal::UnknownPart(name.clone()))?
                    .offset
            }
            None => Transform::IDENTITY,
        };
        let place = craft.place.body().map_or(craft.place.clone(), Place::Near);
        let (universe, pose) =
            (self.universe(), self.draft_pose(craft, craft.state_at(self.universe(), self.tick)));
        let muzzle = pose.compose(Pose {
            position: muzzle.position,
            orientation: muzzle.rotation,
            ..Pose::IDENTITY
        });
        let muzzle = universe.reframe(
            muzzle,
            craft.place.frame(universe),
            place.frame(universe),
            self.date(),
        );

        let (seed, first, flattest) =
            (xxh3_64(self.seed().as_bytes()), self.spawned, cos(shot.spread));
        let states = (1..=u64::from(shot.count)).map(|n| {
            let velocity = muzzle.orientation * scattered(seed, first + n, flattest) * shot.speed;
            State::new(muzzle.position, muzzle.velocity + velocity)
        });
        self.loose(place, states.collect(), Some(craft.id), shot.round)
    }

    pub(super) fn launch(
        &mut self,
        Salvo { frame, mut states, owner, round }: Salvo,
    ) -> Result<(), Refusal> {
        let universe = self.universe();
        let place =
            Place::within(frame, states.first().map_or(Vec3::ZERO, |first| first.position))?;
        let seen = universe.reframe(Pose::IDENTITY, frame, place.frame(universe), self.date());
        states.iter_mut().for_each(|state| *state = seen.to_parent(*state));
        self.loose(place, states, owner, round)
    }

    fn loose(
        &mut self,
        place: Place,
        states: Vec<State>,
        owner: Option<EntityId>,
        round: Round,
    ) -> Result<(), Refusal> {
        check_count("projectiles", self.projectile_count() + states.len(), limits::PROJECTILES)?;
        place
            .body()
            .map_or(Ok(()), |body| self.sky.mutations.check_stands(&self.universe().body(body)))?;
        let Round { mass, radius, ballistic_coefficient, lifetime } = round;
        for state in states {
            self.spawned += 1;
            let tag = Tag {
                id: EntityId::new(self.id, self.spawned),
                owner,
                expires: self.tick + lifetime,
                mass,
                radius,
            };
            self.put_in_flight(&Flying { tag, place: place.clone(), state, ballistic_coefficient });
        }
        Ok(())
    }

    pub(super) fn put_in_flight(&mut self, flying: &Flying) {
        if self.is_trial {
            return;
        }
        let clouds = Arc::make_mut(&mut self.clouds);
        let index =
            clouds.iter().rposition(|cloud| cloud.place == flying.place).unwrap_or_else(|| {
                clouds.push(Cloud::new(flying.place.clone()));
                clouds.len() - 1
            });
        clouds[index].push(flying);
    }
}

/// A direction drawn evenly from the cone about -Z whose half angle has the cosine `flattest`.
fn scattered(seed: u64, serial: u64, flattest: f64) -> Vec3 {
    let bits = xxh3_64_with_seed(&serial.to_le_bytes(), seed);
    let [a, b] = [bits >> 32, bits & 0xffff_ffff].map(|half| half as f64 / (1_u64 << 32) as f64);
    let along = 1.0 - a * (1.0 - flattest);
    let (across, (sine, cosine)) = ((1.0 - along * along).sqrt(), sin_cos(TAU * b));
    vec3(across * cosine, across * sine, -along)
}
