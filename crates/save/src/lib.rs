//! Saves and recordings: worlds as bytes.
//!
//! A [`Save`] is a world on one tick. A [`Recording`] is a start, the commands that followed and hashes
//! along the way, which a [`Replay`] checks. Both are versioned, checksummed MessagePack, and reading
//! one never trusts it. [`diff`] names the first place where two of them part.
//!
//! ```
//! use farpoint_save::{Recorder, Recording, Replay};
//! use farpoint_sim::{Command, Craft, Location, Ruleset, World};
//!
//! # fn main() -> Result<(), Box<dyn std::error::Error>> {
//! let mut world = World::new("2026-03-01".parse()?);
//! let mut recorder = Recorder::start(&mut world);
//!
//! let earth = world.universe().body(world.universe().find("earth")?);
//! let ship = world.spawn(Craft::new(Location::circular(&earth, 400e3)))?;
//! for frame in 0..600 {
//!     world.apply(Command::throttle(ship, f64::from(frame % 7) / 10.0))?;
//!     world.step();
//!     recorder.observe(&mut world);
//! }
//! let bytes = recorder.finish(&mut world).to_bytes();
//!
//! let recording = Recording::from_bytes(&bytes)?;
//! let mut replay = Replay::new(&recording, Ruleset::NONE)?;
//! replay.run_to(recording.end())?;
//! assert_eq!(replay.world().hash(), world.hash());
//! # Ok(()) }
//! ```

mod diff;
mod envelope;
mod error;
mod provenance;
mod recorder;
mod recording;
mod replay;
mod save;
mod store;
mod stored;

#[doc(hidden)]
pub use diff::diff_images;
pub use diff::{Difference, diff, diff_with};
pub use envelope::MAX_BYTES;
pub use error::Error;
pub use recorder::Recorder;
pub use recording::Recording;
pub use replay::Replay;
pub use save::Save;
#[cfg(feature = "files")]
pub use store::{FileStore, write_atomically};
pub use store::{MemoryStore, SaveStore, StoreError};
pub use stored::Stored;
