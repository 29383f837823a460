//! Standing a session up.

use core::fmt;
use std::collections::VecDeque;

use farpoint_net::Authority;
use farpoint_save::{MemoryStore, Save, SaveStore};
use farpoint_sim::{Clock, Game, Ruleset, Settings, World};
use farpoint_space::Tick;
use farpoint_universe::Library;

use crate::errand::Errands;
use crate::guest::Guest;
use crate::{Attrition, Error, Scenario, Seat, Session, Verb, verbs};

/// What a session is given besides its world.
#[derive(Default)]
#[must_use]
pub struct SessionBuilder {
    settings: Settings,
    game: Option<Game>,
    verbs: Vec<Verb>,
    store: Option<Box<dyn SaveStore>>,
    library: Library,
    record: bool,
}

impl SessionBuilder {
    /// How to compute the world.
    pub fn settings(self, settings: Settings) -> Self {
        Self { settings, ..self }
    }

    /// A game's own rules: in their first state for a scenario, and only as a type for a save.
    pub fn rules(self, rules: impl Into<Game>) -> Self {
        Self { game: Some(rules.into()), ..self }
    }

    /// Adds a game's own verb. It takes the place of a built-in one with the same name.
    pub fn verb(mut self, verb: Verb) -> Self {
        self.verbs.retain(|other| other.name() != verb.name());
        self.verbs.push(verb);
        self
    }

    /// Where `save`, `load` and `record` keep their files. The default is in memory.
    pub fn store(self, store: impl SaveStore + 'static) -> Self {
        Self { store: Some(Box::new(store)), ..self }
    }

    /// The catalogues and packs that saves may name, besides those of the session's first world.
    pub fn library(self, library: Library) -> Self {
        Self { library, ..self }
    }

    /// Whether to record from the first tick, that tick's orders included.
    pub fn record(self, record: bool) -> Self {
        Self { record, ..self }
    }

    /// Stands up a scenario's world, with its orders scheduled.
    pub fn open(mut self, scenario: &Scenario) -> Result<Session, Error> {
        let world = scenario.build(self.game.take())?;
        let mut session = self.adopt(world);
        session.planned_end = scenario.duration().map(|duration| Tick::ZERO + duration);
        scenario.give_orders(&mut session)?;
        Ok(session)
    }

    /// Goes on from a save.
    pub fn resume(self, save: Save) -> Result<Session, Error> {
        let planned_end = save.planned_end();
        let world = save.into_world_with(
            Attrition::unless(self.game.as_ref().map_or(Ruleset::NONE, Game::ruleset)),
            &self.library,
        )?;
        Ok(Session { planned_end, ..self.adopt(world) })
    }

    /// Plays in an authority's world. Orders go to it, and its clock is the one that counts.
    pub fn join(self, authority: impl Authority + 'static) -> Session {
        let mut session = self.record(false).adopt(authority.world().clone());
        session.seat.craft = authority.crafts().first().copied();
        session.guest = Some(Guest::new(Box::new(authority)));
        session
    }

    /// Takes over a world as it is, rules and all, but for its settings.
    pub fn adopt(self, mut world: World) -> Session {
        world.set_settings(self.settings);
        let mut session = Session {
            library: self.library.with_inputs_of(world.universe()),
            world,
            clock: Clock::new(),
            verbs: verbs::with(&self.verbs),
            log: VecDeque::new(),
            logged: 0,
            watcher: None,
            planned_end: None,
            store: self.store.unwrap_or_else(|| Box::new(MemoryStore::default())),
            checkpoint: None,
            recorder: None,
            playback: None,
            guest: None,
            errands: Errands::default(),
            seat: Seat::default(),
            camera: Default::default(),
        };
        if self.record {
            session.record();
        }
        session
    }
}

impl fmt::Debug for SessionBuilder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SessionBuilder").field("settings", &self.settings).finish_non_exhaustive()
    }
}
