//! The port that a game plays through.

use farpoint_sim::{Command, EntityId, Event, Refusal, World};
use farpoint_space::Tick;
use serde::{Deserialize, Serialize};

use crate::Pace;

/// A command, and when it is wanted.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Order {
    /// What to do.
    pub command: Command,
    /// On which tick. With none, as soon as it reaches the authority.
    pub at: Option<Tick>,
}

impl Order {
    /// A command for a tick, or with `None` for now.
    pub fn new(command: Command, at: Option<Tick>) -> Self {
        Self { command, at }
    }

    pub(crate) fn carry_out(self, world: &mut World) -> Result<Applied, Refusal> {
        let entity = match self.at.filter(|&tick| tick != world.tick()) {
            Some(tick) => world.schedule(tick, self.command).map(|()| None),
            None => world.apply(self.command),
        }?;
        Ok(Applied { tick: self.at.unwrap_or(world.tick()), entity, repeated: false })
    }
}

impl From<Command> for Order {
    fn from(command: Command) -> Self {
        Self::new(command, None)
    }
}

/// An order that was taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Applied {
    /// The tick on which it applies.
    pub tick: Tick,
    /// The entity that it made or acted on, if it has applied.
    pub entity: Option<EntityId>,
    /// Whether it had been taken before, and this is the answer to a copy. The other fields are then
    /// those of the latest order from the same client.
    pub repeated: bool,
}

/// What an [`Authority`] has to tell.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[allow(clippy::large_enum_variant, reason = "most are events, which a box would each allocate")]
pub enum Notice {
    /// Something happened in the world.
    Event(Event),
    /// What came of the order with this number. The world shows it by now.
    Answered(u64, Result<Applied, String>),
    /// The warp has changed, or who holds it.
    Paced(Pace),
    /// The world has been replaced by the server's: after a lost connection or a desync, or on
    /// following a craft to another system. Events in between are missed.
    Joined,
    /// The world's hash was not the server's on this tick. It is about to be replaced.
    Desynced(Tick),
    /// The connection is lost, for this reason, and is being made again. Orders wait for it.
    Interrupted(String),
    /// The connection is over for good, for this reason.
    Ended(String),
}

/// What decides a world: this program, or a server.
pub trait Authority: Send {
    /// The world, as far as it is certain. It is never a prediction.
    fn world(&self) -> &World;

    /// Hands in an order, and returns the number that its [answer](Notice::Answered) will have.
    fn submit(&mut self, order: Order) -> u64;

    /// Asks for a warp. The lowest that any player asks for is the one that holds.
    fn ask_warp(&mut self, warp: f64) -> Result<(), Refusal>;

    /// The warp that holds.
    fn pace(&self) -> Pace;

    /// Moves the world on for a frame of `elapsed` seconds of wall time.
    fn advance(&mut self, elapsed: f64) -> Vec<Notice>;

    /// For a host with no frames: waits up to `seconds` for news, if the authority is elsewhere, and
    /// takes the world as far as is known.
    fn catch_up(&mut self, seconds: f64) -> Vec<Notice>;

    /// How far the frame is through the world's last tick, from 0 to 1, for drawing.
    fn alpha(&self) -> f64;

    /// The craft that this player has, or follows.
    fn crafts(&self) -> &[EntityId] {
        &[]
    }
}
