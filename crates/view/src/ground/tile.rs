//! A heightfield, laid over its body's figure.

use farpoint_math::Vec3;
use farpoint_terrain::{Figure, Heightfield, Region};

use super::Bounds;

const CELLS: usize = Heightfield::CELLS as usize;
const STRIDE: usize = Heightfield::STRIDE;
const BORDER: usize = Heightfield::BORDER as usize;
/// Every other sample, borders included.
const HALF_STRIDE: usize = STRIDE.div_ceil(2);

/// A heightfield, laid over its body's figure and ready to draw.
///
/// Its mesh has a vertex at every other sample. Slopes and covers are kept for every sample, so that
/// shading can be twice as fine as the mesh.
#[derive(Clone, Debug)]
pub struct Tile {
    field: Heightfield,
    base: f64,
    rises: Vec<f32>,
    slopes: Vec<[f32; 2]>,
    bounds: Bounds,
}

impl Tile {
    /// The vertices along a side of its mesh.
    pub const VERTICES: usize = CELLS / 2 + 1;
    /// The samples along a side.
    pub const SAMPLES: usize = CELLS + 1;

    /// The tile of a heightfield that was made over this figure.
    pub fn new(field: Heightfield, figure: &Figure) -> Self {
        let middle = Heightfield::CELLS / 2;
        let base = field.position(figure, middle, middle).length();
        let (mut datum, mut rises, mut points) = (
            Vec::with_capacity(HALF_STRIDE * HALF_STRIDE),
            Vec::with_capacity(Self::VERTICES * Self::VERTICES),
            Vec::with_capacity(Self::VERTICES * Self::VERTICES),
        );
        let own = 0..=Heightfield::CELLS;
        for j in Heightfield::RANGE.step_by(2) {
            for i in Heightfield::RANGE.step_by(2) {
                let direction = field.direction(i, j);
                let over_base = figure.radius(direction) - base;
                datum.push(over_base as f32);
                if own.contains(&i) && own.contains(&j) {
                    let rise = over_base + f64::from(field.height(i, j));
                    rises.push(rise as f32);
                    points.push(direction.to_vec3() * (base + rise));
                }
            }
        }
        let bounds = Bounds::around(field.region(), points.into_iter());
        let slopes = slopes(&field, &datum, base);
        let mut tile = Self { field, base, rises, slopes, bounds };
        tile.mend_cube_edges(figure);
        tile
    }

    /// Where it is.
    pub fn region(&self) -> Region {
        self.field.region()
    }

    /// What it was made from.
    pub fn heightfield(&self) -> &Heightfield {
        &self.field
    }

    /// The box around its mesh.
    pub fn bounds(&self) -> &Bounds {
        &self.bounds
    }

    /// From the body's centre to the ground at its middle, m.
    pub fn base(&self) -> f64 {
        self.base
    }

    /// How much further than [`base`](Self::base) each vertex is, in rows from the lowest `i` and
    /// `j`, m.
    pub fn rises(&self) -> &[f32] {
        &self.rises
    }

    /// At each sample, how fast the logarithm of the ground's radius grows along `i` and `j`, in units
    /// in which a face of the cube spans -1 to 1. Tiles of one face can therefore blend their slopes.
    pub fn slopes(&self) -> &[[f32; 2]] {
        &self.slopes
    }

    /// The unit normal at a sample, in body-fixed axes.
    ///
    /// # Panics
    /// If `i` or `j` is not under [`Self::SAMPLES`].
    pub fn normal(&self, i: usize, j: usize) -> Vec3 {
        assert!(i < Self::SAMPLES && j < Self::SAMPLES, "there is no sample {i}, {j}");
        let [right, up, out] = Self::face_axes(self.region());
        let direction = self.field.direction(i as i32, j as i32).to_vec3();
        let on_cube = direction / direction.dot(out);
        let [along_i, along_j] = self.slopes[j * Self::SAMPLES + i].map(f64::from);
        let uphill =
            (right - out * on_cube.dot(right)) * along_i + (up - out * on_cube.dot(up)) * along_j;
        (direction - uphill * on_cube.length()).normalize()
    }

    /// A vertex's body-fixed position, m.
    ///
    /// # Panics
    /// If `i` or `j` is not under [`Self::VERTICES`].
    pub fn vertex(&self, i: usize, j: usize) -> Vec3 {
        assert!(i < Self::VERTICES && j < Self::VERTICES, "there is no vertex {i}, {j}");
        let radius = self.base + f64::from(self.rises[j * Self::VERTICES + i]);
        self.field.direction(2 * i as i32, 2 * j as i32).to_vec3() * radius
    }

    /// The body-fixed axes of a region's face: along `i`, along `j` and out.
    pub fn face_axes(region: Region) -> [Vec3; 3] {
        let (x, y, z) = (Vec3::RIGHT, Vec3::UP, -Vec3::FORWARD);
        [[-z, y, x], [z, y, -x], [x, -z, y], [x, z, -y], [x, y, z], [-x, y, -z]]
            [usize::from(region.face())]
    }

    /// Past an edge of the cube the samples lie askew, so there the slopes come from true normals.
    fn mend_cube_edges(&mut self, figure: &Figure) {
        let region = self.region();
        let last = (1 << region.level()) - 1;
        let [right, up, out] = Self::face_axes(region);
        let mut mend = |i: usize, j: usize| {
            let direction = self.field.direction(i as i32, j as i32).to_vec3();
            let normal = self.field.normal(figure, i as i32, j as i32);
            let uphill = (direction - normal / normal.dot(direction)) * direction.dot(out);
            self.slopes[j * Self::SAMPLES + i] = [right, up].map(|axis| uphill.dot(axis) as f32);
        };
        for (edge, line) in [(0, 0), (last, CELLS)] {
            if region.i() == edge {
                (0..=CELLS).for_each(|j| mend(line, j));
            }
            if region.j() == edge {
                (0..=CELLS).for_each(|i| mend(i, line));
            }
        }
    }
}

/// Central differences. The figure is smooth, so between its samples in `datum` it is interpolated.
fn slopes(field: &Heightfield, datum: &[f32], base: f64) -> Vec<[f32; 2]> {
    let mut rises = field.heights().to_vec();
    for (j, row) in rises.chunks_exact_mut(STRIDE).enumerate() {
        let [below, above] = [j / 2, j.div_ceil(2)].map(|j| &datum[j * HALF_STRIDE..]);
        for (i, rise) in row.iter_mut().enumerate() {
            let (left, right) = (i / 2, i.div_ceil(2));
            *rise += 0.25 * (below[left] + below[right] + above[left] + above[right]);
        }
    }
    let (base, per_unit) = (base as f32, (CELLS << field.region().level()) as f32 / 4.0);
    let mut slopes = Vec::with_capacity(Tile::SAMPLES * Tile::SAMPLES);
    for j in BORDER..=BORDER + CELLS {
        slopes.extend((j * STRIDE + BORDER..j * STRIDE + BORDER + Tile::SAMPLES).map(|at| {
            let scale = per_unit / (base + rises[at]);
            [
                (rises[at + 1] - rises[at - 1]) * scale,
                (rises[at + STRIDE] - rises[at - STRIDE]) * scale,
            ]
        }));
    }
    slopes
}
