//! A deterministic engine for space games.
//!
//! A seed and a list of tick-stamped commands decide the world, bit for bit. Warp, frame rate, thread
//! count and vector width decide only how soon you see it.
//!
//! # A first flight
//!
//! A [`World`] starts on a real date, in the real Solar System. Everything enters it as a [`Command`].
//!
//! ```
//! use farpoint::sim::{Apsis, Manoeuvre};
//! use farpoint::{Action, Command, Craft, Location, World};
//!
//! # fn main() -> Result<(), Box<dyn std::error::Error>> {
//! let mut world = World::new("2026-03-01T00:00:00Z".parse()?);
//! let (earth, moon) = (world.universe().find("earth")?, world.universe().find("moon")?);
//! let parking = Location::circular(&world.universe().body(earth), 200e3);
//! let ship = world.spawn(Craft::new(parking).named("pioneer"))?;
//!
//! // Plan two burns: one to pass 100 km over the Moon, and one to stay there.
//! let depart = Manoeuvre::Transfer { body: moon, altitude: 100e3, flight_time: None };
//! let arrive = Manoeuvre::Circularize { apsis: Apsis::Periapsis, body: Some(moon) };
//! world.apply(Command::act(ship, Action::Plan(depart)))?;
//! world.apply(Command::act(ship, Action::Plan(arrive)))?;
//!
//! // Days of coasting take no time: the world jumps from event to event.
//! world.run_for("5d".parse()?);
//! for event in world.take_events() {
//!     println!("{}: {}", world.date_at(event.tick), event.kind.name());
//! }
//! assert_eq!(world.entity(ship)?.body, Some(moon));
//! # Ok(()) }
//! ```
//!
//! # In a game loop
//!
//! A [`Clock`] turns each frame's wall time into ticks, at any warp. A [`Snapshot`] is what the
//! renderer reads. However the frames fall, the [hash](World::hash) on a given tick is the same.
//!
//! ```
//! use farpoint::{Clock, Command, Craft, Hold, Location, World};
//!
//! # fn main() -> Result<(), Box<dyn std::error::Error>> {
//! let mut world = World::new("2026-03-01T00:00:00Z".parse()?);
//! let mars = world.universe().body(world.universe().find("mars")?);
//! let ship = world.spawn(Craft::new(Location::circular(&mars, 300e3)))?;
//! world.apply(Command::hold(ship, Hold::Prograde))?;
//! world.apply(Command::throttle(ship, 0.1))?;
//! let mut unpaced = world.clone();
//!
//! let mut clock = Clock::new();
//! clock.set_warp(100.0)?;
//! for _frame in 0..120 {
//!     clock.advance(&mut world, 1.0 / 60.0);
//!     for entity in world.snapshot().entities() {
//!         let _matrix = entity.transform().to_matrix(); // In `entity.frame`.
//!     }
//! }
//!
//! unpaced.run_to(world.tick());
//! assert_eq!(world.hash(), unpaced.hash());
//! # Ok(()) }
//! ```
//!
//! # By words
//!
//! A [`Session`] drives a world with the verbs of the console and of scenario files.
//!
//! ```
//! use farpoint::{Scenario, Session};
//!
//! # fn main() -> Result<(), Box<dyn std::error::Error>> {
//! let mut session = Session::open(&Scenario::built_in("orbit")?)?;
//! session.execute("burn ship retrograde 150 in 10min")?;
//! let forecast = session.execute("predict ship 2h")?;
//! assert!(forecast.to_string().contains("ground band"));
//! # Ok(()) }
//! ```
//!
//! # Saving, going back and your own rules
//!
//! A [`Save`] holds only what cannot be worked out again, and a loaded world goes on exactly as the
//! first would have. A [checkpoint](World::checkpoint) does the same in memory, cheaply enough for
//! rollback on every frame.
//!
//! ```
//! use farpoint::{Ruleset, Save, Scenario, Session};
//!
//! # fn main() -> Result<(), Box<dyn std::error::Error>> {
//! let mut world = Session::open(&Scenario::built_in("hop")?)?.world().clone();
//! world.run_for("70s".parse()?); // In the middle of a burn.
//! let bytes = Save::of(&world).to_bytes();
//!
//! let mut loaded = Save::from_bytes(&bytes)?.into_world(Ruleset::NONE)?;
//! loaded.run_for("1h".parse()?);
//! world.run_for("1h".parse()?);
//! assert_eq!(loaded.hash(), world.hash());
//! # Ok(()) }
//! ```
//!
//! The engine has no fuel and deals no damage. A game adds such things as [`Rules`], which are hashed,
//! saved and replayed with the rest; the crate's `fuel` example is a whole one. Test them with
//! [`Invariance`](harness::Invariance).
//!
//! # Conventions
//!
//! Units are SI, and angles are radians. Axes are right-handed with +Y up, and a craft's nose is -Z.
//! A tick is 1/64 s. A [`Vec3`] is always local to a frame; only a
//! [`UniverseVector`](space::UniverseVector) is an absolute position.

#[doc(inline)]
pub use {
    farpoint_galaxy as galaxy, farpoint_grid as grid, farpoint_harness as harness,
    farpoint_math as math, farpoint_net as net, farpoint_orbit as orbit,
    farpoint_procedural as procedural, farpoint_save as save, farpoint_sim as sim,
    farpoint_space as space, farpoint_swarm as swarm, farpoint_tasks as tasks,
    farpoint_terrain as terrain, farpoint_universe as universe, farpoint_view as view,
};

#[doc(no_inline)]
pub use {
    harness::{Scenario, Session},
    math::{Quat, State, Transform, Vec3, vec3},
    save::Save,
    sim::{
        Action, Burn, Clock, Collider, Command, Craft, EntityId, EntityState, Event, EventKind,
        Hold, Location, Refusal, Rules, Ruleset, Settings, Shot, Snapshot, StateHash, World,
    },
    space::{Date, Span, Tick},
    universe::{BodyId, FrameId, Universe},
};
