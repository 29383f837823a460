//! Absolute positions, ticks, dates and reference frames for Farpoint.
//!
//! At the Sun's distance from the galactic centre, neighbouring `f64` values are 33 km apart. So
//! only a [`UniverseVector`] is an absolute position, and everything that moves is held relative to
//! a nearby frame. Frames form a [`FrameTree`], which carries a [`Pose`] from one to another
//! through the nearest frame that they share: what lies above that frame costs no precision.
//!
//! ```
//! use farpoint_math::{Quat, State, Vec3, units::PARSEC, vec3};
//! use farpoint_space::{BodyOrientation, UniverseVector};
//!
//! // An inch is still an inch 8,000 parsecs out.
//! let here = UniverseVector::from_metres(vec3(8000.0 * PARSEC, 0.0, 0.0))?;
//! let there = here.translate(vec3(0.0254, 0.0, 0.0))?;
//! assert!((there.displacement_from(here).x - 0.0254).abs() < 0.000_25);
//!
//! // Standing on the equator is moving at 465 m/s.
//! let earth = BodyOrientation::new(Quat::IDENTITY, Vec3::UP * 7.292_115e-5);
//! let standing = State::new(vec3(6_378_137.0, 0.0, 0.0), Vec3::ZERO);
//! assert_eq!(earth.pose().to_parent(standing).velocity.length().round(), 465.0);
//! # Ok::<(), farpoint_space::PositionError>(())
//! ```
//!
//! Time is counted in whole numbers for the same reason. A [`Tick`] is a step of a simulation, a
//! [`Span`] is a number of steps, and a [`Date`] ties them to the calendar.
//!
//! ```
//! use farpoint_space::{Date, Span, Tick};
//!
//! let start: Date = "2026-03-01".parse()?;
//! let arrival = Tick::ZERO + "3d 4h".parse::<Span>()?;
//! assert_eq!(start.after(arrival).to_string(), "2026-03-04T04:00:00Z");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod date;
mod direction;
mod frame;
mod pose;
mod site;
mod span;
mod tick;
mod tree;
mod universe_vector;

pub use date::{Date, DateError};
pub use direction::{BodyFixedDirection, BodyOrientation};
pub use frame::Frame;
pub use pose::Pose;
pub use site::{Site, SiteError};
pub use span::{Span, SpanError};
pub use tick::Tick;
pub use tree::{FrameTree, Placement};
pub use universe_vector::{PositionError, UniverseVector};
