//! The engine's bindings for JavaScript.
//!
//! They are no public surface: `apps/web/engine` wraps them, checks the types of arguments and is what
//! users import. Small answers cross as JSON, and bulk ones as typed arrays.

mod crossing;
mod ground;
mod opening;
mod orbit;
mod ports;
mod scene;
mod session;
mod swarm;
mod tasks;

pub use crossing::{Fault, reply_to_js, to_js};
pub use session::RawSession;
pub use tasks::Crew;
