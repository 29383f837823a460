//! A region's points, in vector lanes. They are most of the CPU's share of a heightfield.

use farpoint_math::Vec3;
use farpoint_math::lanes::{Kernel, Lanes, MAX_WIDTH};
use farpoint_procedural::noise::Point;

use super::{SLOTS, Slot};
use crate::{Heightfield, Region, Terrain};

/// A row of samples, padded to whole registers.
const ROW: usize = Heightfield::STRIDE.next_multiple_of(MAX_WIDTH);

pub(super) struct Points<'a> {
    pub terrain: &'a Terrain,
    pub region: Region,
    pub slots: &'a mut [Slot; SLOTS],
}

impl Kernel for Points<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self, zero: L) {
        let Self { terrain, region, slots } = self;
        let (figure, per_metre) = (terrain.figure(), 1.0 / terrain.size());
        let columns: [f64; ROW] =
            core::array::from_fn(|at| f64::from(at as i32 - Heightfield::BORDER));
        let [mut x, mut y, mut z] = [[0.0; ROW]; 3];
        for (j, row) in Heightfield::RANGE.zip(slots.chunks_mut(Heightfield::STRIDE)) {
            for at in (0..ROW).step_by(L::WIDTH) {
                let (i, j) = (zero.load(&columns[at..]), zero.splat(j.into()));
                let unit = region.grid_directions(Heightfield::CELLS, i, j);
                let scale = figure.radii_along(unit) * per_metre;
                (unit.x * scale).store(&mut x[at..]);
                (unit.y * scale).store(&mut y[at..]);
                (unit.z * scale).store(&mut z[at..]);
            }
            for (at, slot) in row.iter_mut().enumerate() {
                *slot = Point::new(Vec3::new(x[at], y[at], z[at])).0.map(i32::cast_unsigned);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use farpoint_procedural::Seed;

    use super::*;
    use crate::kernel::write_points;
    use crate::{Facts, Figure};

    #[test]
    fn the_points_are_those_of_the_canonical_heightfield_on_every_figure_face_and_edge() {
        let (seed, axes) = (Seed::new("points"), [9e3, 7e3, 5e3]);
        let figures =
            [Figure::sphere(6.4e6), Figure::ellipsoid(axes), Figure::generated(seed, axes, 0.1)];
        let deep = ["0.24.0.16777215", "3.13.4000.0", "5.6.20.33"].map(|at| at.parse().unwrap());
        for figure in figures {
            let terrain = Terrain::new(&Facts::new(seed, figure)).unwrap();
            for region in Region::FACES.into_iter().chain(deep) {
                let mut slots = [Slot::default(); SLOTS];
                write_points(&terrain, region, &mut slots);
                let places =
                    Heightfield::RANGE.flat_map(|j| Heightfield::RANGE.map(move |i| (i, j)));
                for ((i, j), slot) in places.zip(slots) {
                    let direction = region.grid_direction(Heightfield::CELLS, i, j);
                    let scale = terrain.datum_radius(direction) * (1.0 / terrain.size());
                    let canonical = Point::new(direction.to_vec3() * scale);
                    assert_eq!(Point(slot.map(u32::cast_signed)), canonical, "{region} {i} {j}");
                }
            }
        }
    }
}
