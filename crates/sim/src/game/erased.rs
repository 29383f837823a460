//! Rules of any type, so that a world needs no type parameter.

use core::any::Any;
use core::fmt;

use farpoint_space::Tick;
use serde::{Deserialize, Serialize};

use super::{Context, Payload, Rules};
use crate::{Command, EntityId, EntityRef, Event, Refusal};

/// [`Rules`] without its generic parts.
pub(crate) trait AnyRules: Any + Send + Sync {
    fn duplicate(&self) -> Box<dyn AnyRules>;
    fn ruleset(&self) -> Ruleset;
    fn save(&self) -> SavedGame;
    fn admit(&self, command: &Command, world: &Context<'_>) -> Result<(), Refusal>;
    fn command(&mut self, command: &Payload, world: &mut Context<'_>) -> Result<(), Refusal>;
    fn applied(&mut self, command: &Command, entity: Option<EntityId>, world: &mut Context<'_>);
    fn changed(&mut self, entity: EntityId, world: &mut Context<'_>);
    fn event(&mut self, event: &Event, world: &mut Context<'_>);
    fn next_tick(&self) -> Option<Tick>;
    fn tick(&mut self, world: &mut Context<'_>);
    fn subject(&self, command: &Payload) -> Option<EntityRef>;
    fn depart(&mut self, entity: EntityId, world: &mut Context<'_>) -> Option<Payload>;
    fn arrive(&mut self, entity: EntityId, state: Option<&Payload>, world: &mut Context<'_>);
    fn sibling(&self) -> Box<dyn AnyRules>;
}

impl<R: Rules> AnyRules for R {
    fn duplicate(&self) -> Box<dyn AnyRules> {
        Box::new(self.clone())
    }

    fn ruleset(&self) -> Ruleset {
        Ruleset::of::<R>()
    }

    fn save(&self) -> SavedGame {
        SavedGame { name: R::NAME.into(), version: R::VERSION, state: Payload::new(self) }
    }

    fn admit(&self, command: &Command, world: &Context<'_>) -> Result<(), Refusal> {
        Rules::admit(self, command, world).map_err(Refusal::Rules)
    }

    fn command(&mut self, command: &Payload, world: &mut Context<'_>) -> Result<(), Refusal> {
        let foreign = |why| Refusal::Rules(format!("not a command of {:?}: {why}", R::NAME));
        let command = command.decode().map_err(foreign)?;
        self.check(&command, world).map_err(Refusal::Rules)?;
        Rules::command(self, command, world);
        Ok(())
    }

    fn applied(&mut self, command: &Command, entity: Option<EntityId>, world: &mut Context<'_>) {
        Rules::applied(self, command, entity, world);
    }

    fn changed(&mut self, entity: EntityId, world: &mut Context<'_>) {
        Rules::changed(self, entity, world);
    }

    fn event(&mut self, event: &Event, world: &mut Context<'_>) {
        Rules::event(self, event, world);
    }

    fn next_tick(&self) -> Option<Tick> {
        Rules::next_tick(self)
    }

    fn tick(&mut self, world: &mut Context<'_>) {
        Rules::tick(self, world);
    }

    fn subject(&self, command: &Payload) -> Option<EntityRef> {
        R::subject(&command.decode().ok()?)
    }

    fn depart(&mut self, entity: EntityId, world: &mut Context<'_>) -> Option<Payload> {
        Rules::depart(self, entity, world)
    }

    fn arrive(&mut self, entity: EntityId, state: Option<&Payload>, world: &mut Context<'_>) {
        Rules::arrive(self, entity, state, world);
    }

    fn sibling(&self) -> Box<dyn AnyRules> {
        Box::new(Rules::sibling(self))
    }
}

/// A value of some [`Rules`], ready to go into a world.
pub struct Game(pub(crate) Box<dyn AnyRules>);

impl Game {
    /// Which rules these are.
    pub fn ruleset(&self) -> Ruleset {
        self.0.ruleset()
    }

    pub(crate) fn downcast<R: Rules>(&self) -> Option<&R> {
        (&*self.0 as &dyn Any).downcast_ref()
    }
}

impl<R: Rules> From<R> for Game {
    fn from(rules: R) -> Self {
        Self(Box::new(rules))
    }
}

impl Clone for Game {
    fn clone(&self) -> Self {
        Self(self.0.duplicate())
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.save().fmt(f)
    }
}

/// A game's canonical state.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct SavedGame {
    pub name: String,
    pub version: u32,
    pub state: Payload,
}

/// Which rules a program has for reading stored worlds: those of one game, or none.
#[derive(Clone, Copy, Debug)]
pub struct Ruleset {
    reader: Option<Reader>,
    is_optional: bool,
}

#[derive(Clone, Copy, Debug)]
struct Reader {
    name: &'static str,
    version: u32,
    read: fn(&SavedGame) -> Result<Game, String>,
}

impl Default for Ruleset {
    fn default() -> Self {
        Self::NONE
    }
}

impl Ruleset {
    /// For worlds that have no game in them.
    pub const NONE: Self = Self { reader: None, is_optional: true };

    /// For worlds that have the rules `R`.
    pub fn of<R: Rules>() -> Self {
        let read = |saved: &SavedGame| {
            let current = saved.version == R::VERSION;
            if current { saved.state.decode() } else { R::migrate(saved.version, &saved.state) }
                .map(Game::from)
        };
        Self {
            reader: Some(Reader { name: R::NAME, version: R::VERSION, read }),
            is_optional: false,
        }
    }

    /// The same, and also for worlds that have no game in them.
    #[must_use]
    pub fn or_none(self) -> Self {
        Self { is_optional: true, ..self }
    }

    /// The rules' name and version.
    pub fn id(self) -> Option<(&'static str, u32)> {
        self.reader.map(|reader| (reader.name, reader.version))
    }

    pub(crate) fn read(self, saved: Option<&SavedGame>) -> Result<Option<Game>, String> {
        let describe = |id: Option<(&str, u32)>| {
            id.map_or("no game rules".into(), |(name, version)| {
                format!("version {version} of the rules {name:?}")
            })
        };
        match (saved, self.reader) {
            (None, _) if self.is_optional => Ok(None),
            (Some(saved), Some(reader))
                if saved.name == reader.name && saved.version <= reader.version =>
            {
                (reader.read)(saved)
                    .map(Some)
                    .map_err(|why| format!("the game's state cannot be read: {why}"))
            }
            _ => Err(format!(
                "it was made with {}, and this program has {}",
                describe(saved.map(|saved| (saved.name.as_str(), saved.version))),
                describe(self.id()),
            )),
        }
    }
}
