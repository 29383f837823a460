//! The box around a tile.

use farpoint_math::Vec3;
use farpoint_math::portable::{max, min};
use farpoint_terrain::Region;

/// A box in body-fixed axes that holds a tile's mesh, however it is morphed.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Bounds {
    /// From the body's centre, m.
    pub centre: Vec3,
    /// Unit vectors: two that are level, then up.
    pub axes: [Vec3; 3],
    /// From the centre to a side, along each axis, m.
    pub half: [f64; 3],
    /// No vertex is further from the body's centre, m.
    pub(super) summit: f64,
}

impl Bounds {
    pub(super) fn around(region: Region, points: impl Iterator<Item = Vec3>) -> Self {
        let up = region.centre().to_vec3();
        let along = region.direction(1.0, 0.5).to_vec3() - up;
        let second = up.cross(along).normalize();
        let axes = [second.cross(up), second, up];
        let (mut low, mut high, mut summit) = ([f64::MAX; 3], [f64::MIN; 3], 0.0);
        for point in points {
            for axis in 0..3 {
                let reach = axes[axis].dot(point);
                (low[axis], high[axis]) = (min(low[axis], reach), max(high[axis], reach));
            }
            summit = max(summit, point.length_squared());
        }
        let [a, b, c] = [0, 1, 2].map(|axis| axes[axis] * (0.5 * (low[axis] + high[axis])));
        let half = [0, 1, 2].map(|axis| 0.5 * (high[axis] - low[axis]));
        Self { centre: a + b + c, axes, half, summit: summit.sqrt() }
    }

    /// From a point to the nearest part of the box, m. It is zero inside.
    #[inline]
    pub fn distance(&self, point: Vec3) -> f64 {
        let from_centre = point - self.centre;
        let gap = |axis: usize| max(self.axes[axis].dot(from_centre).abs() - self.half[axis], 0.0);
        Vec3::new(gap(0), gap(1), gap(2)).length()
    }

    /// How far the box reaches from its centre along a unit vector, m.
    #[inline]
    pub fn reach(&self, direction: Vec3) -> f64 {
        let part = |axis: usize| self.axes[axis].dot(direction).abs() * self.half[axis];
        part(0) + part(1) + part(2)
    }

    /// Its longer level side, m.
    #[inline]
    pub fn width(&self) -> f64 {
        2.0 * max(self.half[0], self.half[1])
    }
}
