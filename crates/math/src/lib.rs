//! Plain `f64` records and functions that give the same bits on every platform.
//!
//! Axes are right-handed with +Y up, and things look along their own -Z. Angles are radians,
//! rotations are unit quaternions and matrices are column-major, all as in three.js.
//!
//! ```
//! use core::f64::consts::FRAC_PI_2;
//! use farpoint_math::{Quat, Transform, Vec3, vec3};
//!
//! // A ship yawed a quarter turn to the left, with a gun two metres ahead of its centre.
//! let ship = Transform {
//!     position: vec3(10.0, 0.0, 0.0),
//!     rotation: Quat::from_axis_angle(Vec3::UP, FRAC_PI_2),
//!     ..Transform::IDENTITY
//! };
//! let gun = Transform { position: Vec3::FORWARD * 2.0, ..Transform::IDENTITY };
//!
//! assert!(ship.compose(gun).position.distance(vec3(8.0, 0.0, 0.0)) < 1e-12);
//! ```
//!
//! Each operation is a method or an operator, and the common ones are free functions too:
//! [`quat_rotate`]`(q, v)` is `q * v`. The records convert to and from [`mint`]'s, and so to those
//! of glam, nalgebra and most other libraries.
//!
//! Code whose results must repeat takes `sin` and the like from [`portable`], never from std, and
//! uses vector instructions as [`Simd`] chooses.

mod bounds;
mod camera;
mod helpers;
mod interop;
#[doc(hidden)]
pub mod lanes;
mod mat4;
pub mod portable;
mod quat;
mod state;
mod transform;
pub mod units;
mod vec2;
mod vec3;

pub use bounds::{Box3, Rect};
pub use camera::{Camera, CameraError, Ray};
pub use helpers::*;
#[doc(inline)]
pub use lanes::Simd;
pub use mat4::Mat4;
pub use quat::{Quat, quat};
pub use state::State;
pub use transform::Transform;
pub use vec2::{Vec2, vec2};
pub use vec3::{Vec3, vec3};
