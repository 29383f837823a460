//! The world: craft that fly, coast and land, decided bit for bit by tick-stamped commands.
//!
//! Everything enters a [`World`] as a [`Command`], and what happens leaves it as [`Event`]s and
//! [`Snapshot`]s. Each event is defined as the first tick on which a condition holds. The world
//! reaches that tick by jumping, so warp, [`Settings`] and the way a run is split into calls change
//! its speed and never its [`StateHash`].
//!
//! ```
//! use farpoint_sim::{Command, Craft, EventKind, Location, World};
//!
//! # fn main() -> Result<(), Box<dyn std::error::Error>> {
//! let mut world = World::new("2026-03-01T00:00:00Z".parse()?);
//! let moon = world.universe().find("moon")?;
//! let orbit = Location::circular(&world.universe().body(moon), 100e3);
//! let lander = world.spawn(Craft::new(orbit).named("lander"))?;
//!
//! // Lose 100 m/s, and the far side of the orbit is under the ground.
//! let brake = farpoint_sim::Burn::new(world.tick(), farpoint_sim::Hold::Retrograde, 100.0);
//! world.apply(Command::burn(lander, brake))?;
//! world.run_for("2h".parse()?);
//!
//! let last = world.take_events().pop().unwrap();
//! assert!(matches!(last.kind, EventKind::Touchdown { hard: true, .. }));
//! # Ok(()) }
//! ```

mod agenda;
mod autopilot;
mod boundary;
mod canonical;
mod clock;
mod command;
mod contact;
mod craft;
mod deck;
mod entity;
mod event;
mod flight;
mod game;
mod ground;
mod horizon;
mod id;
mod image;
mod journal;
pub mod limits;
mod mutation;
mod plan;
mod predict;
mod refusal;
mod rounds;
mod settings;
mod sky;
mod snapshot;
mod stars;
mod store;
mod workers;
mod world;

pub use canonical::{SIMULATION_VERSION, StateHash};
pub use clock::{Clock, FrameReport};
pub use command::{Action, Command};
pub use contact::Collider;
pub use craft::{Craft, Location, Part, Plane, Thrusters};
pub use deck::{Deck, GridEdit, Solidity};
pub use entity::{Burn, Controls, Hold, Status, Target};
pub use event::{Event, EventKind, Hit};
pub use game::{Context, Game, Payload, Rules, Ruleset};
pub use id::{EntityId, EntityRef, Name, WorldId};
pub use image::ImageError;
#[doc(hidden)]
pub use image::{Delta, Image};
#[doc(hidden)]
pub use journal::Journal;
pub use mutation::{Earthwork, Mutation};
pub use plan::{Apsis, Manoeuvre};
pub use predict::{PathPoint, Prediction};
pub use refusal::Refusal;
pub use rounds::{Field, Projectile, Round, Salvo, Shot};
pub use settings::Settings;
pub use snapshot::{EntityState, Snapshot};
pub use world::{Checkpoint, Effort, Run, Stop, Traveller, World, WorldBuilder};

/// The length of a tick, s.
const DT: f64 = farpoint_space::Tick::SECONDS;
