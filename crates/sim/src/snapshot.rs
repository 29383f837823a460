//! Reading a world.

use std::sync::Arc;

use farpoint_math::{State, Transform, Vec3};
use farpoint_orbit::{Conic, propagate_batch};
use farpoint_space::{Date, FrameTree, Pose, Site, Tick};
use farpoint_terrain::Edits;
use farpoint_universe::{BodyId, FrameId, Universe};

use crate::entity::{Entity, Rig};
use crate::mutation::Mutations;
use crate::{
    Burn, Collider, Controls, Deck, EntityId, EntityRef, Field, Hold, Name, Part, Projectile,
    Refusal, Status, Thrusters, World,
};

/// One entity on one tick.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct EntityState {
    /// Its identity.
    pub id: EntityId,
    /// Its name.
    pub name: Option<Name>,
    /// The frame that `pose` is in.
    pub frame: FrameId,
    /// The body that pulls on it; none between the stars.
    pub body: Option<BodyId>,
    /// How it is moving.
    pub status: Status,
    /// Its position, velocity, orientation and spin in its frame.
    pub pose: Pose,
    /// The tick from which its rails run, or on which it landed. Otherwise the present tick.
    pub epoch: Tick,
    /// kg.
    pub mass: f64,
    /// The shape that it touches with, or the box round its solid grids if it has any.
    pub collider: Collider,
    /// The share of the closing speed that it rebounds with.
    pub restitution: f64,
    /// Its pull on projectiles.
    pub field: Option<Field>,
    /// kg/m².
    pub ballistic_coefficient: f64,
    /// Its controls.
    pub controls: Controls,
    /// Whether flight assist is on.
    pub assist: bool,
    /// Its attitude hold.
    pub hold: Option<Hold>,
    /// Whether it has finished turning to that hold.
    pub aligned: bool,
    /// Its planned burns in order, each with the change of speed that it has yet to give.
    pub burns: Vec<Burn>,
    /// Where its autopilot is taking it, on `body`.
    pub landing: Option<Site>,
    rig: Option<Arc<Rig>>,
}

impl EntityState {
    /// What its engines can do.
    pub fn thrusters(&self) -> Thrusters {
        self.rig.as_ref().map_or(Thrusters::DEFAULT, |rig| rig.thrusters)
    }

    /// What is attached to it.
    pub fn parts(&self) -> &[Part] {
        self.rig.as_ref().map_or(&[], |rig| &rig.parts)
    }

    /// The grids that ride on it.
    pub fn deck(&self) -> Option<&Deck> {
        self.rig.as_ref()?.deck.as_ref()
    }

    /// Its place in its frame.
    pub fn transform(&self) -> Transform {
        Transform {
            position: self.pose.position,
            rotation: self.pose.orientation,
            scale: Vec3::ONE,
        }
    }

    /// A part's place in the entity's frame: the part's offset inside [`Self::transform`].
    pub fn world_transform(&self, part: &str) -> Option<Transform> {
        let part = self.parts().iter().find(|other| other.name.as_str() == part)?;
        Some(self.transform().compose(part.offset))
    }

    /// The conic that it would coast on, unless it is landed or between the stars.
    pub fn orbit(&self, universe: &Universe) -> Option<Conic> {
        let body = self.body.filter(|_| self.status != Status::Landed)?;
        Some(Conic::new(universe.body(body).mu(), self.pose.state()))
    }
}

/// Every entity of a world on one tick. It never changes, and clones share it.
#[derive(Clone, Debug)]
pub struct Snapshot {
    tick: Tick,
    date: Date,
    universe: Universe,
    mutations: Mutations,
    entities: Arc<Vec<EntityState>>,
    projectiles: Arc<Vec<Projectile>>,
}

impl Snapshot {
    /// The tick.
    pub fn tick(&self) -> Tick {
        self.tick
    }

    /// The date, for placing the universe's bodies.
    pub fn date(&self) -> Date {
        self.date
    }

    /// The bodies and their frames.
    pub fn universe(&self) -> &Universe {
        &self.universe
    }

    /// What a body's earthworks have made of its ground, if it has any. It is the same `Arc` until
    /// there is another.
    pub fn edits_of(&self, body: BodyId) -> Option<&Arc<Edits>> {
        self.mutations.shared_edits(body)
    }

    /// Whether a body has been destroyed.
    pub fn is_destroyed(&self, body: BodyId) -> bool {
        self.mutations.has_destroyed(body)
    }

    /// The entities, in id order.
    pub fn entities(&self) -> &[EntityState] {
        &self.entities
    }

    /// The projectiles, in id order.
    pub fn projectiles(&self) -> &[Projectile] {
        &self.projectiles
    }

    /// One entity.
    pub fn entity(&self, id: EntityId) -> Option<&EntityState> {
        self.entities
            .binary_search_by_key(&id, |entity| entity.id)
            .ok()
            .map(|at| &self.entities[at])
    }
}

impl World {
    /// One entity, now.
    pub fn entity(&self, entity: impl Into<EntityRef>) -> Result<EntityState, Refusal> {
        let entity = self.find(&entity.into())?;
        Ok(self.describe(entity, self.state_of(entity)))
    }

    /// The position and velocity of `entity` less those of `from`, in the axes of the latter's frame.
    ///
    /// It goes through the nearest frame that they share, so it is as precise far out as at home.
    pub fn relative_state(
        &self,
        entity: impl Into<EntityRef>,
        from: impl Into<EntityRef>,
    ) -> Result<State, Refusal> {
        let (entity, from) = (self.entity(entity)?, self.entity(from)?);
        let pose = self.universe().reframe(entity.pose, entity.frame, from.frame, self.date());
        Ok(pose.state() - from.pose.state())
    }

    /// Every entity, now.
    pub fn snapshot(&self) -> Snapshot {
        let universe = self.universe();
        let coasting = self.entities.iter().filter(|entity| entity.status == Status::Coasting);
        let mu: Vec<_> = coasting.clone().map(|entity| entity.place.mu(universe)).collect();
        let dt: Vec<_> =
            coasting.clone().map(|entity| self.tick.seconds_since(entity.epoch)).collect();
        let mut states: Vec<_> = coasting.map(|entity| entity.state).collect();
        propagate_batch(self.settings().simd, &mu, &mut states, &dt)
            .expect("the columns come from one list");

        let mut states = states.into_iter();
        let mut entities = Vec::with_capacity(self.entities.len());
        entities.extend(self.entities.iter().map(|entity| {
            let on_rails = (entity.status == Status::Coasting).then(|| states.next()).flatten();
            self.describe(entity, on_rails.unwrap_or_else(|| self.state_of(entity)))
        }));
        Snapshot {
            tick: self.tick,
            date: self.date(),
            universe: universe.clone(),
            mutations: self.sky.mutations.clone(),
            entities: entities.into(),
            projectiles: self.projectiles().into(),
        }
    }

    fn describe(&self, entity: &Entity, state: State) -> EntityState {
        let (helm, attitude) = (entity.helm(), self.attitude_of(entity));
        let mut burns = helm.burns.clone();
        if let Some(first) = burns.first_mut() {
            first.delta_v = entity.burn_remaining(self.tick);
        }
        EntityState {
            id: entity.id,
            name: entity.name.clone(),
            frame: entity.place.frame(self.universe()),
            body: entity.place.body(),
            status: entity.status,
            pose: self.pose(entity, state, &attitude),
            epoch: if entity.status.is_integrated() { self.tick } else { entity.epoch },
            mass: entity.mass,
            collider: entity.collider(),
            restitution: entity.restitution(),
            field: entity.field(),
            ballistic_coefficient: entity.ballistic_coefficient,
            controls: helm.controls,
            assist: entity.assist,
            hold: helm.holding.as_ref().map(|held| held.hold.clone()),
            aligned: entity.holding().is_some() && entity.is_aligned(&attitude),
            burns,
            landing: helm.autopilot.map(|pilot| pilot.site),
            rig: entity.rig.clone(),
        }
    }
}
