//! The server of `farpoint serve`, for a game to embed, and the WebSocket that its clients use.
//!
//! A game serves its own [`Rules`](farpoint::Rules) in a few lines:
//!
//! ```no_run
//! use farpoint::harness::Attrition as MyRules;
//! use farpoint::{Scenario, Session};
//! use farpoint_server::Server;
//!
//! let first = Session::builder().rules(MyRules::default()).open(&Scenario::built_in("orbit")?)?;
//! Server::builder("my-game-data")
//!     .rules(MyRules::default())
//!     .world("default", first.world().clone())
//!     .run(|server| Ok(println!("ann's token is {}", server.invite("default", "ann", ["ship"])?)))?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! and its players join with [`connect`].

mod access;
mod api;
mod client;
#[cfg(feature = "cluster")]
mod cluster;
mod config;
mod error;
mod hub;
mod listen;
mod metrics;
mod partition;
mod problem;
mod realm;
mod server;
mod socket;
#[cfg_attr(not(feature = "cluster"), allow(dead_code))]
mod store;
#[cfg_attr(not(feature = "cluster"), allow(dead_code))]
mod trunk;
#[doc(hidden)]
pub mod ymir;

pub use client::connect;
#[cfg(feature = "cluster")]
pub use cluster::{Cluster, ClusterStatus, NodeStatus, StreamStatus, WorldStatus};
pub use config::{Builder, Limits};
pub use error::Error;
pub use server::Server;

/// The server's OpenAPI document, as JSON.
pub fn openapi() -> String {
    format!("{:#}", api::document())
}

/// A poisoned lock holds plain data that is still whole.
fn lock<T>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}

/// Random bytes from the system, in hexadecimal.
fn random_hex<const BYTES: usize>() -> String {
    let mut bytes = [0; BYTES];
    getrandom::fill(&mut bytes).expect("the system gives random numbers");
    bytes.map(|byte| format!("{byte:02x}")).concat()
}
