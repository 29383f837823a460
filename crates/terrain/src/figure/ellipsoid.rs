//! Ellipsoids along the body's own axes.

use core::f64::consts::PI;

use farpoint_math::lanes::{Lanes, Vec3Lanes};
use farpoint_math::portable::{max, min};
use farpoint_math::{Vec3, vec3};

/// The volume of a sphere of radius one.
pub(super) const UNIT_VOLUME: f64 = 4.0 / 3.0 * PI;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Ellipsoid {
    semi_axes: [f64; 3],
    /// One over the semi-axis along each of X, Y and Z.
    inverse: Vec3,
    least: f64,
    greatest: f64,
}

impl Ellipsoid {
    pub const fn new(semi_axes: [f64; 3]) -> Self {
        let [a, b, c] = semi_axes;
        let (low, high) = if a < b { (a, b) } else { (b, a) };
        Self {
            semi_axes,
            inverse: vec3(1.0 / a, 1.0 / c, 1.0 / b),
            least: if c < low { c } else { low },
            greatest: if c > high { c } else { high },
        }
    }

    pub const fn semi_axes(&self) -> [f64; 3] {
        self.semi_axes
    }

    /// A point, in the space where the ellipsoid is the unit sphere.
    #[inline]
    pub fn shrink(&self, point: Vec3) -> Vec3 {
        point.component_mul(self.inverse)
    }

    #[inline]
    pub fn radius(&self, unit: Vec3) -> f64 {
        // Rounding alone could pass the bounds, and would make a sphere rough in its last bit.
        max(min(1.0 / self.shrink(unit).length(), self.greatest), self.least)
    }

    /// The [`radius`](Self::radius) in each lane.
    #[inline(always)]
    pub fn radii<L: Lanes>(&self, Vec3Lanes { x, y, z }: Vec3Lanes<L>) -> L {
        if self.least == self.greatest {
            return x.splat(self.least);
        }
        let by = self.inverse;
        let shrunk = Vec3Lanes { x: x * by.x, y: y * by.y, z: z * by.z };
        let radius = shrunk.length_squared().sqrt().recip();
        radius.lesser_of(x.splat(self.greatest)).greater_of(x.splat(self.least))
    }

    pub const fn radius_bounds(&self) -> (f64, f64) {
        (self.least, self.greatest)
    }

    /// The normal leans from the radius by at most the angle whose tangent is `(a² - c²) / 2ac`.
    pub fn max_slope(&self) -> f64 {
        (self.greatest - self.least) * (self.greatest + self.least) / (2.0 * self.least)
    }

    pub fn volume(&self) -> f64 {
        let [a, b, c] = self.semi_axes;
        UNIT_VOLUME * a * b * c
    }
}
