//! Passing a craft from one world to another.

use farpoint_space::Tick;
use farpoint_universe::{BodyId, SystemId};
use serde::{Deserialize, Serialize};

use super::{World, WorldBuilder};
use crate::entity::{Cache, Entity, Phase};
use crate::refusal::check_count;
use crate::{
    Action, Command, EntityId, EntityRef, Game, Location, Payload, Refusal, WorldId, limits,
};

/// A craft between two worlds, with its grids, its plans and what the rules keep of it.
///
/// [`World::depart`] makes one, and [`Command::Arrive`] takes it in. It keeps its id. The worlds' clocks
/// may differ, so it keeps its place about its body, and its burns their distance from the present.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Traveller {
    tick: Tick,
    entity: Entity,
    game: Option<Payload>,
}

impl Traveller {
    /// Which craft it is.
    pub fn id(&self) -> EntityId {
        self.entity.id
    }

    /// Whether an id or a name means it.
    pub fn is(&self, entity: &EntityRef) -> bool {
        match entity {
            EntityRef::Id(id) => self.entity.id == *id,
            EntityRef::Name(name) => self.entity.name.as_ref() == Some(name),
        }
    }

    /// The system that it is in, unless it is between the stars.
    pub fn system(&self) -> Option<SystemId> {
        self.entity.place.body().map(BodyId::system)
    }
}

impl World {
    /// A world with no entities that can trade them with this one: the same universe, earthworks and
    /// tick, and the rules' [`sibling`](crate::Rules::sibling).
    pub fn sibling(&self, id: WorldId) -> World {
        let game = self.game.as_ref().map(|game| Game(game.0.sibling()));
        let (sky, settings) = (self.sky.clone(), self.settings);
        World { tick: self.tick, ..WorldBuilder { id, seed: None, sky, game, settings }.build() }
    }

    /// The craft that are in another system than this one. Those between the stars are in none.
    #[doc(hidden)]
    pub fn entities_outside(&self, system: SystemId) -> impl Iterator<Item = EntityId> {
        let is_outside =
            move |entity: &&Entity| entity.place.body().is_some_and(|body| body.system() != system);
        self.entities.iter().filter(is_outside).map(|entity| entity.id)
    }

    /// Carries out [`Command::Depart`], and returns the craft.
    pub fn depart(&mut self, entity: impl Into<EntityRef>) -> Result<Traveller, Refusal> {
        self.apply(Command::Depart(entity.into()))?;
        Ok(*self.departed.take().expect("a departure leaves its traveller"))
    }

    pub(super) fn export(&mut self, entity: &EntityRef) -> Result<EntityId, Refusal> {
        let id = self.find(entity)?.id;
        self.cut_ties(id)?;
        let game = self.with_game(|game, world| game.0.depart(id, world)).flatten();
        let mut entity = Entity { cache: Cache::default(), ..self.current(self.find(&id.into())?) };
        entity.set_state(entity.state_at(self.universe(), self.tick), self.tick);
        entity.attitude = entity.attitude.at(self.tick);
        self.departed = Some(Box::new(Traveller { tick: self.tick, entity, game }));
        self.remove(&id.into())
    }

    /// Ends whatever a craft is doing that needs another craft or the ground.
    fn cut_ties(&mut self, id: EntityId) -> Result<(), Refusal> {
        let mut draft = self.current(self.find(&id.into())?);
        self.disengage(&mut draft);
        if draft.helm().burns.iter().any(|burn| burn.hold.target_id().is_some()) {
            self.act(&mut draft, Action::CancelBurns)?;
        }
        if draft.helm().holding.as_ref().is_some_and(|held| held.hold.target_id().is_some()) {
            self.set_hold(&mut draft, None);
        }
        self.commit(draft);
        Ok(())
    }

    pub(super) fn import(&mut self, traveller: Traveller) -> Result<EntityId, Refusal> {
        let Traveller { tick, entity: mut draft, game } = traveller;
        let id = draft.id;
        check_count("entities", self.entities.len() + 1, limits::ENTITIES)?;
        self.check_id(id, self.entities.get(id).is_none())?;
        let pristine = crate::sky::Sky { mutations: Default::default(), ..self.sky.clone() };
        draft.check(&pristine, tick)?;
        let helm = draft.helm();
        let mut holds =
            helm.holding.iter().map(|it| &it.hold).chain(helm.burns.iter().map(|it| &it.hold));
        if draft.epoch != tick
            || helm.autopilot.is_some()
            || holds.any(|it| it.target_id().is_some())
        {
            return Err(Refusal::Impossible("it did not leave its world by departing"));
        }
        self.check_room_for(&draft)?;
        let fields = self.emitters.len() + usize::from(draft.field().is_some());
        check_count("fields", fields, limits::FIELDS)?;

        draft.name.take_if(|name| self.entities.named(name).is_some());
        retime(&mut draft, tick, self.tick);
        self.settle_in(&mut draft)?;
        self.commit(draft);
        self.with_game(|rules, world| rules.0.arrive(id, game.as_ref(), world));
        Ok(id)
    }

    /// Its body may be gone here, or its ground another shape.
    fn settle_in(&mut self, draft: &mut Entity) -> Result<(), Refusal> {
        if let Some(body) = draft.place.body().filter(|&body| self.is_destroyed(body)) {
            let orbit = Location::parking(&self.universe().body(BodyId::star_of(body.system())));
            self.let_go(draft);
            return self.teleport(draft, orbit);
        }
        match draft.place.ground() {
            Some((body, site)) => {
                self.stand(draft, body, site, site.direction(), draft.attitude.orientation);
            }
            None => self.cross_boundaries(draft, 0.0),
        }
        Ok(())
    }
}

/// Moves a craft's ticks from one clock to another.
fn retime(craft: &mut Entity, from: Tick, to: Tick) {
    let shifted = |tick: Tick| (to + tick.max(from).ticks_since(from)).min(Tick::MAX);
    (craft.epoch, craft.attitude.epoch) = (to, to);
    if let Some(helm) = &mut craft.helm {
        helm.burns.iter_mut().for_each(|burn| burn.start = shifted(burn.start));
        if let Phase::FiringUntil(end) = &mut helm.phase {
            *end = shifted(*end);
        }
    }
}
