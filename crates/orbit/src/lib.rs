//! Two-body motion that gives the same bits on every platform, alone or in vector lanes.
//!
//! A craft that only falls follows a conic, so its state at any time is a formula of one earlier
//! state: a year costs no more than a second. [`propagate`] is that formula, for circles,
//! hyperbolas and straight drops alike. [`Propagator`] asks one orbit many times, and
//! [`propagate_batch`] many orbits once. [`Conic`] and [`Elements`] describe an orbit, and
//! [`lambert`] finds the one that joins two points.
//!
//! Units are SI and radians. `mu` is the attractor's gravitational parameter `GM`, and states are
//! measured from its centre in axes that do not turn. +Y is the pole.
//!
//! ```
//! use farpoint_orbit::{Conic, State, Vec3, lambert, propagate};
//!
//! const EARTH: f64 = 3.986_004_418e14;
//!
//! // Leave a low orbit so as to be at geostationary height, on the far side, in five hours.
//! let (from, to) = (Vec3::new(7.0e6, 0.0, 0.0), Vec3::new(-4.2164e7, 0.0, 0.0));
//! let transfer = lambert(EARTH, from, to, 18_000.0, Vec3::UP)?;
//! let start = State::new(from, transfer.departure);
//!
//! assert!(propagate(EARTH, start, 18_000.0).position.distance(to) < 1e-6);
//! assert!(Conic::new(EARTH, start).periapsis() > 6.9e6);
//! # Ok::<(), farpoint_orbit::OrbitError>(())
//! ```

mod anomaly;
mod apsis;
mod batch;
mod conic;
mod elements;
mod error;
mod functions;
mod kepler;
mod lambert;
pub mod limits;
mod propagate;
mod root;

pub use anomaly::eccentric_anomaly;
pub use batch::propagate_batch;
pub use conic::Conic;
pub use elements::Elements;
pub use error::OrbitError;
pub use farpoint_math::lanes::Simd;
pub use farpoint_math::{State, Vec3};
pub use lambert::{Transfer, lambert, lambert_revolutions};
#[doc(hidden)]
pub use propagate::check_propagation;
pub use propagate::{Propagator, propagate, try_propagate};
