//! Noise in three dimensions, from the size of a planet down to a billionth of it.
//!
//! An `f32` cannot tell two pebbles apart on a planet, and a GPU may have nothing wider. So a
//! [`Point`] is three integers, each layer of noise finds its cell in wrapping 32-bit arithmetic,
//! and only the place within that cell becomes an `f32`. The result has the same bits for one point
//! as in vector lanes, on every platform.
//!
//! Every layer has a lattice of its own, turned and shifted by its seed, so no direction or place
//! is special. [`Fractal`] sums layers.
//!
//! ```
//! use farpoint_math::{lanes::Simd, vec3};
//! use farpoint_procedural::Seed;
//! use farpoint_procedural::noise::{Fractal, Point};
//!
//! let clouds = Fractal::new(Seed::new("clouds"), 4.0, 6, 0.5);
//! let points = [0.0, 0.1, 0.2].map(|x| Point::new(vec3(x, 0.5, -0.5)));
//!
//! let mut values = [0.0; 3];
//! clouds.fill(Simd::Auto, &points, &mut values);
//! assert_eq!(values, points.map(|point| clouds.at(point)));
//! ```

mod fractal;
mod lattice;
mod point;
mod scatter;
mod shader;
mod sieve;
mod simplex;
mod stack;

pub use fractal::Fractal;
pub use point::Point;
#[doc(hidden)]
pub use point::Points;
#[doc(hidden)]
pub use scatter::{Ball, Scatter};
#[doc(hidden)]
pub use shader::WGSL;
#[doc(hidden)]
pub use sieve::Sieve;
#[doc(hidden)]
pub use simplex::{Cell, Simplex, Sloped};
#[doc(hidden)]
pub use stack::Stack;
