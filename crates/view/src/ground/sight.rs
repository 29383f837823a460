//! How coarse a tile looks from the eye.

use farpoint_math::Vec3;
use farpoint_math::portable::{max, min};
use farpoint_terrain::Heightfield;

use super::Bounds;
use crate::{BodyView, Scene};

/// Outside the picture a cell may be this wide, in radians: fine enough to cast shadows into it.
const ASIDE_CELL: f64 = 1.0 / 80.0;
/// Tiles are refined this many of their widths outside the picture, so that a pan finds them ready.
const MARGIN: f64 = 0.3;
/// A cell that is seen edge on counts as no smaller than this share of its width.
const LEAST_FORESHORTENING: f64 = 0.5;

/// One camera's view of one body, in the body's axes.
pub(super) struct Sight {
    eye: Vec3,
    /// The inward normals of the picture's four sides.
    sides: [Vec3; 4],
    /// The radius of a sphere that is all under ground, m.
    core: f64,
    /// From the eye to that sphere's horizon, m.
    horizon: f64,
    /// How wide a cell may be in the picture and outside it, in radians.
    cell: f64,
    aside_cell: f64,
}

impl Sight {
    /// `coarsening` multiplies the size that a cell may have.
    pub fn new(scene: &Scene, body: &BodyView, core: f64, pixels: f64, coarsening: f64) -> Self {
        let pixels_per_radian = scene.lens.pixels_per_radian(scene.viewport);
        let [wide, tall] = [scene.viewport.width, scene.viewport.height]
            .map(|side| 0.5 * f64::from(side) / pixels_per_radian);
        let to_body = body.orientation.inverse() * scene.eye.orientation;
        let sides = [(1.0, 0.0, wide), (-1.0, 0.0, wide), (0.0, 1.0, tall), (0.0, -1.0, tall)]
            .map(|(x, y, tangent)| to_body * Vec3::new(x, y, -tangent).normalize());
        let cell = pixels / pixels_per_radian;
        Self {
            eye: body.eye,
            sides,
            core,
            horizon: max(body.eye.length_squared() - core * core, 0.0).sqrt(),
            cell: cell * coarsening,
            aside_cell: max(ASIDE_CELL, 2.0 * cell) * coarsening,
        }
    }

    /// How many times too large a tile's cells look. Past 1 it wants its children.
    pub fn urgency(&self, bounds: &Bounds) -> f64 {
        let (distance, width) = (bounds.distance(self.eye), bounds.width());
        if self.is_past_horizon(bounds, distance) {
            return 0.0;
        }
        let angle = width / (f64::from(Heightfield::CELLS) * max(distance, 1e-3 * width));
        if !self.is_framed(bounds, MARGIN * width) {
            return angle / self.aside_cell;
        }
        // The side of a square with the cell's area in the picture. Rough ground has slopes that face
        // the eye from any side.
        let to_eye = self.eye - bounds.centre;
        let facing = to_eye.dot(bounds.axes[2]).abs() / max(to_eye.length(), width);
        let foreshortening = min(facing + 4.0 * bounds.half[2] / width, 1.0).sqrt();
        angle * max(foreshortening, LEAST_FORESHORTENING) / self.cell
    }

    pub fn shows(&self, bounds: &Bounds) -> bool {
        self.is_framed(bounds, 0.0) && !self.is_past_horizon(bounds, bounds.distance(self.eye))
    }

    fn is_framed(&self, bounds: &Bounds, margin: f64) -> bool {
        let offset = bounds.centre - self.eye;
        self.sides.iter().all(|&side| side.dot(offset) + bounds.reach(side) + margin >= 0.0)
    }

    fn is_past_horizon(&self, bounds: &Bounds, distance: f64) -> bool {
        // A peak may stand between the samples.
        let summit = bounds.summit + bounds.width() / 1024.0;
        distance > self.horizon + max(summit * summit - self.core * self.core, 0.0).sqrt()
    }
}
