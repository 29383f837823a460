//! A tick in the life of projectiles: flight, then craft and the ground, then spheres of influence.

use std::sync::{Arc, OnceLock};

use farpoint_math::State;
use farpoint_space::{FrameTree, Pose, Site};
use farpoint_universe::BodyId;

use super::World;
use crate::boundary::{entered, leaves};
use crate::contact::{Shape, Solid, Touch};
use crate::entity::Place;
use crate::flight::Air;
use crate::ground::{Contact, is_low};
use crate::rounds::{Clearing, Cloud, Flying, Forces, Sieve, Suspect, Tag, Targets};
use crate::{DT, EntityId, EventKind};

/// The end of a projectile's flight.
enum Fate {
    /// Boxed, so that the many rounds that meet nothing have little to return.
    Craft(EntityId, Box<(Solid, Touch)>),
    Ground(BodyId, Contact),
}

impl Fate {
    /// Seconds before the end of the tick.
    fn ago(&self) -> f64 {
        match self {
            Self::Craft(_, strike) => strike.1.ago,
            Self::Ground(_, contact) => contact.ago,
        }
    }
}

impl World {
    /// What acts on each cloud in the coming tick. Craft have not moved yet.
    pub(super) fn forces(&self) -> Vec<Forces> {
        let on = |cloud: &Cloud| {
            let (universe, body) = (self.universe(), cloud.place.body());
            let carriers = self.emitters.iter().filter_map(|&id| self.entities.get(id));
            let fields = carriers.filter_map(|entity| {
                let centre = self.shape(entity, cloud.place.frame(universe)).solid.state;
                Some((centre.position + centre.velocity * (DT / 2.0), entity.field()?))
            });
            let air = body.and_then(|body| Air::of(&self.sky, &universe.body(body), self.tick));
            Forces { mu: cloud.place.mu(universe), air, fields: fields.collect() }
        };
        self.clouds.iter().map(on).collect()
    }

    /// Takes every projectile through the tick that craft have just flown.
    pub(super) fn fly_projectiles(&mut self, forces: &[Forces]) {
        let mut clouds = core::mem::take(Arc::make_mut(&mut self.clouds));
        let (mut spent, mut migrants) = (Vec::new(), Vec::new());
        for (cloud, forces) in clouds.iter_mut().zip(forces) {
            self.effort.work += cloud.len() as u64;
            let usual = cloud.state(0).velocity;
            let spread = cloud.step(forces, usual, self.settings.simd, &self.workers);
            let targets =
                Targets::new(self.craft_near(&cloud.place), cloud.largest_radius(), usual, spread);
            self.effort.count_reviews(targets.shapes.len() as u64);
            let travel = (usual.length() + spread) * DT;
            for (index, hit) in self.eventful(cloud, &targets, travel).into_iter().rev() {
                let flying = cloud.get(index);
                if let Some(fate) = hit {
                    spent.push((flying, fate));
                } else if let Some(moved) = self.migrated(flying) {
                    migrants.push(moved);
                } else {
                    continue;
                }
                cloud.remove(index);
            }
            cloud.expire(self.tick);
        }
        clouds.retain(|cloud| cloud.len() > 0);
        *Arc::make_mut(&mut self.clouds) = clouds;
        migrants.retain(|flying| flying.tag.expires > self.tick);
        migrants.iter().for_each(|flying| self.put_in_flight(flying));

        spent.sort_unstable_by(|a, b| {
            b.1.ago().total_cmp(&a.1.ago()).then(a.0.tag.id.cmp(&b.0.tag.id))
        });
        spent.into_iter().for_each(|(flying, fate)| self.spend(&flying, fate));
    }

    /// The colliders that are in a frame or in one that borders it, as seen from there.
    fn craft_near(&self, place: &Place) -> Vec<(EntityId, Shape)> {
        let (universe, here) = (self.universe(), place.body());
        let parent = |body: Option<BodyId>| body.map(|body| universe.body(body).parent());
        let borders =
            |there| there == here || parent(there) == Some(here) || parent(here) == Some(there);
        let craft = self.colliders.iter().filter_map(|&id| self.entities.get(id));
        let near = craft.filter(|entity| borders(entity.place.body()));
        near.map(|entity| (entity.id, self.shape(entity, place.frame(universe)))).collect()
    }

    /// The projectiles that have met something, and those that may have left their frame. None goes
    /// further than `travel` in a tick.
    fn eventful(
        &self,
        cloud: &Cloud,
        targets: &Targets,
        travel: f64,
    ) -> Vec<(usize, Option<Fate>)> {
        let body = cloud.place.body().map(|body| self.universe().body(body));
        let body = body.as_deref();
        let (everyone, turned) = (!self.settings.jump, OnceLock::new());
        let clearing = &match everyone {
            true => Clearing::NONE,
            false => {
                Clearing::new(&self.sky, &cloud.place, cloud.state(0).position, travel, self.tick)
            }
        };

        let (sieve, means) = (Sieve { targets, clearing }, (self.settings.simd, &self.workers));
        cloud.sift(sieve, means, |Suspect { index, key, is_in_clearing }| {
            let state = cloud.state(index);
            let hit = match everyone {
                true => first_hit(targets.shapes.iter(), cloud, index, state),
                false => first_hit(targets.near(key), cloud, index, state),
            };
            if is_in_clearing {
                return hit.map(Some);
            }
            let impact = body.filter(|body| is_low(body, state, DT)).and_then(|body| {
                let turned = *turned.get_or_init(|| body.orientation_at(self.date()));
                Some(Fate::Ground(body.id(), self.sky.ground(body).contact(turned, state, DT)?))
            });
            Some(
                hit.into_iter()
                    .chain(impact)
                    .reduce(|hit, impact| if impact.ago() > hit.ago() { impact } else { hit }),
            )
        })
    }

    /// The same projectile in the frame that it has crossed into, if it has.
    fn migrated(&mut self, mut flying: Flying) -> Option<Flying> {
        let from = flying.place.clone();
        while let Some(body) = flying.place.body().map(|body| self.universe().body(body))
            && leaves(&self.sky, &body, flying.state)
            && let Some(outer) = body
                .parent()
                .map(Place::Near)
                .or_else(|| self.anchor_at(&flying.place, flying.state))
        {
            self.reframe_projectile(&mut flying, outer);
        }
        while let Some(body) =
            entered(&self.sky, &mut self.almanac, &flying.place, flying.state, self.tick)
        {
            self.reframe_projectile(&mut flying, Place::Near(body));
        }
        (flying.place != from).then_some(flying)
    }

    fn reframe_projectile(&self, flying: &mut Flying, place: Place) {
        let (universe, pose) = (self.universe(), Pose::from_state(flying.state));
        flying.state = universe
            .reframe(pose, flying.place.frame(universe), place.frame(universe), self.date())
            .state();
        flying.place = place;
    }

    /// Moves the projectiles of a body that has been destroyed into its parent's frame.
    pub(super) fn evict_projectiles(&mut self, body: BodyId, outer: BodyId) {
        let Some(index) = self.clouds.iter().position(|cloud| cloud.place == Place::Near(body))
        else {
            return;
        };
        let cloud = Arc::make_mut(&mut self.clouds).remove(index);
        for mut flying in (0..cloud.len()).map(|index| cloud.get(index)) {
            self.reframe_projectile(&mut flying, Place::Near(outer));
            self.put_in_flight(&flying);
        }
    }

    fn spend(&mut self, flying: &Flying, fate: Fate) {
        let Tag { id, owner, mass, .. } = flying.tag;
        match fate {
            Fate::Ground(body, Contact { direction, speed, .. }) => {
                self.report(
                    Some(id),
                    EventKind::Impact { body, site: Site::nearest(direction), speed, owner },
                );
            }
            Fate::Craft(target, strike) => {
                let (solid, touch) = *strike;
                let velocity = flying.state.velocity - solid.state.velocity;
                self.report(
                    Some(target),
                    EventKind::contact(
                        id,
                        Some(crate::Hit { owner, mass }),
                        &solid,
                        touch,
                        velocity,
                    ),
                );
                let share =
                    self.entities.get(target).map_or(0.0, |craft| mass / (craft.mass + mass));
                let change = State::new(velocity * (share * touch.ago), velocity * share);
                self.jolt(target, flying.place.frame(self.universe()), change);
            }
        }
    }
}

/// The craft that a projectile met first, other than its owner. Of two at once, the lower id.
#[inline]
fn first_hit<'a>(
    candidates: impl Iterator<Item = &'a (EntityId, Shape)>,
    cloud: &Cloud,
    index: usize,
    state: State,
) -> Option<Fate> {
    let mut first: Option<(EntityId, &Solid, Touch)> = None;
    for (target, shape) in candidates {
        let Tag { owner, radius, .. } = *cloud.tag(index);
        if owner != Some(*target)
            && let Some(touch) = shape.shot_by(state, radius, DT)
            && first.is_none_or(|(.., earlier)| touch.ago > earlier.ago)
        {
            first = Some((*target, &shape.solid, touch));
        }
    }
    first.map(|(target, solid, touch)| Fate::Craft(target, Box::new((*solid, touch))))
}
