//! Drives a world by words: the same verbs serve the console, scenario files and scripts.
//!
//! A [`Scenario`] describes a world, a [`Session`] stands it up, and each line given to
//! [`Session::execute`] is a verb whose [`Reply`] reads as text or as JSON.
//!
//! ```
//! use farpoint_harness::{Scenario, Session};
//!
//! # fn main() -> Result<(), farpoint_harness::Error> {
//! let mut session = Session::open(&Scenario::built_in("orbit")?)?;
//! session.execute("burn ship prograde 250")?;
//! println!("{}", session.execute("run 10min")?);
//!
//! let world = session.world();
//! let orbit = world.entity("ship")?.orbit(world.universe()).unwrap();
//! assert!(orbit.eccentricity() > 0.06);
//! # Ok(()) }
//! ```

mod args;
mod attrition;
mod camera;
mod chart;
mod checks;
mod dossier;
mod drawing;
mod errand;
mod error;
mod guest;
mod interpreter;
mod invariance;
mod playback;
mod plot;
mod probe;
mod quantity;
mod reply;
mod report;
mod scenario;
mod seat;
mod session;
mod setup;
mod targets;
mod text;
mod verb;
mod verbs;

pub use args::Args;
pub use attrition::Attrition;
pub use chart::{neighbourhood_map, system_map};
pub use checks::{Check, run_checks};
pub use dossier::{Dossier, Fact, FactGroup, Satellite};
pub use error::Error;
#[doc(hidden)]
pub use interpreter::{Intent, Interpreter};
pub use invariance::{Breach, Invariance, Way};
pub use playback::Playback;
pub use plot::Plot;
pub use probe::{Divergence, Probe, Sighting};
pub use quantity::parse_length;
pub use reply::Reply;
#[doc(hidden)]
pub use report::{Axes, whereabouts};
pub use report::{entity_json, event_json, frame_label, summary, summary_text};
pub use scenario::Scenario;
pub use seat::{Mode, Panel, Seat};
pub use session::{Progress, Session};
pub use setup::SessionBuilder;
pub use targets::{TargetFilter, search, targets};
pub use verb::Verb;
