//! A game's own rules, inside the hash, the save and the replay.

mod context;
mod erased;
mod payload;

use farpoint_space::Tick;
use serde::Serialize;
use serde::de::DeserializeOwned;

pub use context::Context;
pub(crate) use erased::SavedGame;
pub use erased::{Game, Ruleset};
pub use payload::Payload;

use crate::{Command, EntityId, EntityRef, Event};

/// A game's state, and how it answers what happens in the world.
///
/// The value is canonical state: whatever it serializes is hashed, saved and replayed. So it must hold
/// all that its methods depend on, and they must be as deterministic as the engine is. That rules out
/// clocks, threads, `HashMap` iteration, `usize` in the state and std's `sin` and the like. The
/// harness's invariance suite finds most slips.
///
/// No method is called on an ordinary tick. Write the state as a closed form of the tick, and name in
/// [`Self::next_tick`] the one tick on which it next matters. Then warp costs the game nothing.
#[allow(unused_variables)]
pub trait Rules: Clone + Serialize + DeserializeOwned + Send + Sync + 'static {
    /// Names the game in what is stored. A save opens only with rules of the same name.
    const NAME: &'static str;
    /// Raise it when the state's form or the rules' behaviour changes.
    const VERSION: u32 = 1;

    /// The game's own commands, which [`Command::game`] wraps.
    type Command: Serialize + DeserializeOwned;

    /// Refuses one of the game's commands, with the reason.
    fn check(&self, command: &Self::Command, world: &Context<'_>) -> Result<(), String> {
        Ok(())
    }

    /// Carries out one of the game's commands, which [`Self::check`] has passed.
    fn command(&mut self, command: Self::Command, world: &mut Context<'_>);

    /// The craft that one of the game's commands is for. A server takes it from that craft's player,
    /// and one that is for none from its operator alone.
    fn subject(command: &Self::Command) -> Option<EntityRef> {
        None
    }

    /// Refuses an engine command that comes from outside the rules, with the reason.
    fn admit(&self, command: &Command, world: &Context<'_>) -> Result<(), String> {
        Ok(())
    }

    /// Hears that an engine command from outside was carried out, with the entity that it made or acted
    /// on. This is where to charge for one.
    fn applied(&mut self, command: &Command, entity: Option<EntityId>, world: &mut Context<'_>) {}

    /// Hears that an entity was spawned or removed, or that its controls or status may have changed.
    fn changed(&mut self, entity: EntityId, world: &mut Context<'_>) {}

    /// Hears one of the engine's events, on its tick. Refusals and the game's own are left out.
    fn event(&mut self, event: &Event, world: &mut Context<'_>) {}

    /// The next tick on which [`Self::tick`] is wanted. One that is not later means the very next.
    fn next_tick(&self) -> Option<Tick> {
        None
    }

    /// Runs on the tick asked for, after that tick's events and before its commands.
    fn tick(&mut self, world: &mut Context<'_>) {}

    /// Gives up what the game keeps of a craft that is about to leave for another world.
    fn depart(&mut self, entity: EntityId, world: &mut Context<'_>) -> Option<Payload> {
        None
    }

    /// Takes what [`Self::depart`] gave in that world, before [`Self::changed`] hears of the craft.
    fn arrive(&mut self, entity: EntityId, state: Option<&Payload>, world: &mut Context<'_>) {}

    /// The state for another world of the same game that has no craft yet, such as a server makes for
    /// each star system. By default it is a copy of this one.
    #[must_use]
    fn sibling(&self) -> Self {
        self.clone()
    }

    /// Reads the state that an earlier [`Self::VERSION`] stored. By default it is read as the present
    /// form, which suits new fields marked `#[serde(default)]`.
    fn migrate(version: u32, state: &Payload) -> Result<Self, String> {
        state.decode()
    }
}
