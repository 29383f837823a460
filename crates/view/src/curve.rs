//! Small functions that shape moves and fades.

use core::f64::consts::LN_2;

use farpoint_math::Vec3;
use farpoint_math::portable::{asin, atan2, exp, ln, max, min};

/// From 0 at `from` to 1 at `to`, with no slope at either. With no room between them it is a step.
pub(crate) fn smoothstep(from: f64, to: f64, at: f64) -> f64 {
    let share = min(max((at - from) / (to - from), 0.0), 1.0);
    share * share * (3.0 - 2.0 * share)
}

pub(crate) fn mix(from: f64, to: f64, share: f64) -> f64 {
    from + (to - from) * share
}

/// As [`mix`], in even ratios.
pub(crate) fn mix_ratio(from: f64, to: f64, share: f64) -> f64 {
    from * exp(ln(to / from) * share)
}

pub(crate) fn log2(value: f64) -> f64 {
    ln(value) / LN_2
}

pub(crate) fn exp2(power: f64) -> f64 {
    exp(power * LN_2)
}

/// The angle between two vectors of any length, in radians.
pub(crate) fn angle_between(a: Vec3, b: Vec3) -> f64 {
    atan2(a.cross(b).length(), a.dot(b))
}

/// Of a sphere, in radians. From inside it is a right angle.
pub(crate) fn angular_radius(radius: f64, distance: f64) -> f64 {
    asin(min(radius / distance, 1.0))
}
