//! The world: its state, and the caches that let it jump.

mod alight;
mod apply;
mod contacts;
mod crossing;
mod firing;
mod ground;
mod history;
mod interest;
mod load;
mod lookout;
mod mutate;
mod orders;
mod pilot;
mod place;
mod pose;
mod projectiles;
mod review;
mod rules;
mod run;
mod solo;
mod travel;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use farpoint_math::State;
use farpoint_space::{Date, Tick};
use farpoint_universe::{BodyId, Universe};

pub use history::Checkpoint;
pub use run::{Effort, Run, Stop};
pub use travel::Traveller;

use crate::agenda::Agenda;
use crate::contact::{Pair, Watch};
use crate::entity::{Attitude, Entity, Place};
use crate::flight::FlightTable;
use crate::rounds::Cloud;
use crate::sky::{Almanac, Sky};
use crate::store::Store;
use crate::workers::Workers;
use crate::{
    Command, EntityId, EntityRef, Event, EventKind, Game, Journal, Refusal, Settings, WorldId,
};

/// One clock, the entities that move by it, and the commands that wait for it.
///
/// On each tick, everything moves; then projectiles meet what they have reached, and craft each other;
/// then each entity's own events happen, in id order; then the game's rules run; then that tick's
/// commands apply, in the order that they were given. A world at rest has done all of that for its tick.
///
/// A clone shares its idle entities with the original until either changes them.
#[derive(Clone, Debug)]
pub struct World {
    pub(crate) id: WorldId,
    pub(crate) sky: Sky,
    pub(crate) tick: Tick,
    /// The serial number of the entity spawned last.
    pub(crate) spawned: u64,
    pub(crate) entities: Store,
    clouds: Arc<Vec<Cloud>>,
    /// The craft whose contact has begun and not ended.
    pub(crate) touching: BTreeSet<Pair>,
    pub(crate) game: Option<Game>,

    /// By tick, then by the order of submission.
    pending: BTreeMap<(Tick, u64), Command>,
    submitted: u64,
    events: Vec<Event>,
    /// The entities that the rules are yet to hear of, if there are rules.
    changed: Option<Vec<EntityId>>,
    journal: Option<Journal>,
    /// The craft that departed last, until it is taken.
    departed: Option<Box<Traveller>>,

    table: FlightTable,
    agenda: Agenda,
    almanac: Almanac,
    /// Each entity that a hold points at, with the craft that holds.
    watched: BTreeSet<(EntityId, EntityId)>,
    /// The craft that thrust while holding on a target, and so are aimed anew each tick.
    chasers: BTreeSet<EntityId>,
    /// The craft that have colliders, and those that have fields.
    colliders: Arc<BTreeSet<EntityId>>,
    emitters: BTreeSet<EntityId>,
    watch: Watch,
    /// The frame of the watch's boxes.
    watched_from: Place,
    /// Whether this is a copy for looking ahead, in which nothing touches and no round flies.
    is_trial: bool,
    settings: Settings,
    pub(crate) workers: Workers,
    effort: Effort,
}

/// The choices that are made once, when a world begins.
#[derive(Clone, Debug)]
#[must_use]
pub struct WorldBuilder {
    id: WorldId,
    seed: Option<String>,
    sky: Sky,
    game: Option<Game>,
    settings: Settings,
}

impl WorldBuilder {
    /// The seed of all that is generated. The default is the universe's own.
    pub fn seed(self, seed: impl Into<String>) -> Self {
        Self { seed: Some(seed.into()), ..self }
    }

    /// The stars, packs and generators. The default is [`Universe::new`].
    pub fn universe(mut self, universe: Universe) -> Self {
        self.sky.universe = universe;
        self
    }

    /// What tells this world's entities from another's. The default is 0.
    pub fn id(self, id: WorldId) -> Self {
        Self { id, ..self }
    }

    /// A game's own [`Rules`](crate::Rules), in their first state.
    pub fn rules(self, rules: impl Into<Game>) -> Self {
        Self { game: Some(rules.into()), ..self }
    }

    /// How to compute it.
    pub fn settings(self, settings: Settings) -> Self {
        Self { settings, ..self }
    }

    /// An empty world on tick zero.
    pub fn build(mut self) -> World {
        if let Some(seed) = &self.seed {
            self.sky.universe = self.sky.universe.with_seed(seed);
        }
        World {
            watched_from: Place::Near(BodyId::SUN),
            id: self.id,
            sky: self.sky,
            tick: Tick::ZERO,
            spawned: 0,
            entities: Store::default(),
            pending: BTreeMap::new(),
            submitted: 0,
            events: Vec::new(),
            changed: self.game.as_ref().map(|_| Vec::new()),
            game: self.game,
            journal: None,
            departed: None,
            table: FlightTable::default(),
            agenda: Agenda::default(),
            almanac: Almanac::default(),
            watched: BTreeSet::new(),
            chasers: BTreeSet::new(),
            clouds: Arc::default(),
            touching: BTreeSet::new(),
            colliders: Arc::default(),
            emitters: BTreeSet::new(),
            watch: Watch::default(),
            is_trial: false,
            settings: self.settings,
            workers: Workers::new(self.settings.threads),
            effort: Effort::default(),
        }
    }
}

impl World {
    /// An empty world whose tick zero is `start`, with the default seed and settings.
    pub fn new(start: Date) -> Self {
        Self::builder(start).build()
    }

    /// The first step to a world with rules, or with another seed, id or settings.
    pub fn builder(start: Date) -> WorldBuilder {
        WorldBuilder {
            id: WorldId::default(),
            seed: None,
            sky: Sky { universe: Universe::new(), mutations: Default::default(), start },
            game: None,
            settings: Settings::default(),
        }
    }

    /// What tells this world's entities from another's.
    pub fn id(&self) -> WorldId {
        self.id
    }

    /// The seed of all that is generated.
    pub fn seed(&self) -> &str {
        self.universe().seed()
    }

    /// The bodies and their frames.
    pub fn universe(&self) -> &Universe {
        &self.sky.universe
    }

    /// The present tick.
    pub fn tick(&self) -> Tick {
        self.tick
    }

    /// The present date.
    pub fn date(&self) -> Date {
        self.date_at(self.tick)
    }

    /// The date on a tick.
    pub fn date_at(&self, tick: Tick) -> Date {
        self.sky.date(tick)
    }

    /// The number of entities.
    pub fn entity_count(&self) -> usize {
        self.entities.len()
    }

    /// Every entity's id and name, in id order.
    pub fn entities(&self) -> impl Iterator<Item = (EntityId, Option<&str>)> {
        self.entities.iter().map(|entity| (entity.id, entity.name.as_deref()))
    }

    /// The commands that wait for later ticks, in the order that they will apply.
    pub fn pending(&self) -> impl ExactSizeIterator<Item = (Tick, &Command)> {
        self.pending.iter().map(|((tick, _), command)| (*tick, command))
    }

    /// The events since the last call, oldest first. They gather until they are taken.
    pub fn take_events(&mut self) -> Vec<Event> {
        core::mem::take(&mut self.events)
    }

    /// How the world is being computed.
    pub fn settings(&self) -> Settings {
        self.settings
    }

    /// Changes how the world is computed, at any moment and with no effect on it.
    pub fn set_settings(&mut self, settings: Settings) {
        let before = core::mem::replace(&mut self.settings, settings);
        if settings.threads != before.threads {
            self.workers = Workers::new(settings.threads);
        }
        if settings.jump && !before.jump {
            self.watch = Watch::default();
            self.reschedule_all();
        }
    }

    pub(crate) fn find(&self, entity: &EntityRef) -> Result<&Entity, Refusal> {
        self.entities.find(entity).ok_or_else(|| Refusal::UnknownEntity(entity.clone()))
    }

    /// A stored entity's present state in its frame.
    pub(crate) fn state_of(&self, entity: &Entity) -> State {
        match entity.cache.row {
            Some(row) if entity.status.is_integrated() => self.table.state(row),
            _ => entity.state_at(self.universe(), self.tick),
        }
    }

    /// A stored entity's attitude, as of its own epoch.
    pub(crate) fn attitude_of(&self, entity: &Entity) -> Attitude {
        entity.cache.row.map_or(entity.attitude, |row| self.table.attitude(row, self.tick))
    }

    /// A copy of a stored entity with its row folded in: its canonical form, and a draft to change.
    pub(crate) fn current(&self, entity: &Entity) -> Entity {
        let mut current = entity.clone();
        current.attitude = self.attitude_of(entity);
        if entity.status.is_integrated() {
            current.set_state(self.state_of(entity), self.tick);
        }
        current
    }

    /// The stored entities that have a row, in no fixed order.
    pub(crate) fn stepped(&self) -> impl Iterator<Item = &Entity> {
        self.table.ids().iter().filter_map(|&id| self.entities.get(id))
    }

    /// An event about a stored entity, or about none.
    pub(crate) fn report(&mut self, entity: Option<EntityId>, kind: EventKind) {
        let other = if let EventKind::Contact { other, .. } = kind { Some(other) } else { None };
        let [name, other_name] = [entity, other].map(|id| self.entities.get(id?)?.name.clone());
        self.events.push(Event { tick: self.tick, entity, name, other_name, kind });
    }

    fn emit(&mut self, entity: &Entity, kind: EventKind) {
        let (tick, name) = (self.tick, entity.name.clone());
        self.events.push(Event { tick, entity: Some(entity.id), name, other_name: None, kind });
    }
}
