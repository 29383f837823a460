//! Discs in the plane, in `f32`, with the same bits and the same order of contacts as Ymir.
//!
//! ```
//! use farpoint_swarm::planar::{Body, Stepper, World};
//!
//! let mut world = World::default();
//! world.push_body(Body::new("shell", [0.0, 0.0], 0.5).with_velocity([4.0, 0.0]))?;
//! world.push_body(Body::new("wall", [1.5, 0.0], 0.5).fixed())?;
//!
//! let mut stepper = Stepper::default();
//! let contacts = stepper.step(&mut world, 0.25)?;
//! assert_eq!((contacts[0].penetration, contacts[0].relative_speed), (0.5, -4.0));
//! assert_eq!(world.body(0).unwrap().position, [0.5, 0.0]);
//! # Ok::<(), farpoint_swarm::Error>(())
//! ```
//!
//! [`json`] reads Ymir's requests and writes its replies, and [`state`] its stored worlds.

mod continuous;
mod discs;
pub mod json;
mod motion;
mod resolve;
pub mod state;
mod step;
mod world;

pub use step::{Contact, Stepper};
pub use world::{Body, Field, World};

/// No coordinate or radius may be larger, so that differences of them are finite.
const MAX_LENGTH: f32 = 1e30;
/// Lesser masses count as this.
const MIN_MASS: f32 = 1e-4;
