//! What a grid is made from.

use serde::{Deserialize, Serialize};

use crate::exact::{div_ceil, div_floor, div_ties_away};
use crate::honeycomb::{Honeycomb, snapped_last_cell};
use crate::layout::position_of;
use crate::{Bounds, GridError, GridLayout, Point, Topology};

/// Which of a grid's addresses hold voxels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Storage {
    /// All of them.
    #[default]
    Dense,
    /// Only those that are added. The rest are holes.
    Sparse,
}

/// Bounds and topology by value. No two grids of a world have the same
/// [normalized key](GridLayout::grid_key).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct GridKey {
    pub(crate) corners: [Point; 2],
    pub(crate) topology: Topology,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Reach {
    Bounds(Bounds),
    Counts(Point, [u32; 3]),
}

/// The request for a grid: dense unit cubes in scan cells of 8, until told otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GridConfiguration {
    reach: Reach,
    topology: Topology,
    storage: Storage,
    scan_cell_size: u32,
}

impl GridConfiguration {
    /// A grid whose cells' [positions](GridLayout::position) span two corners, given in any order.
    ///
    /// Normalizing snaps them outward to multiples of the cell's size, and the maximum is included:
    /// 0 to 4 gives five unit cubes, which fill 0 to 5. A hex grid keeps the minimum's X and Z as its
    /// first centre, and is a parallelogram that reaches the maximum.
    pub fn from_bounds(a: Point, b: Point) -> Self {
        Self::new(Reach::Bounds(Bounds::new(a, b)))
    }

    /// A grid of exactly `counts` cells, the first positioned at `origin`. Nothing is snapped.
    pub fn from_counts(origin: Point, counts: [u32; 3]) -> Self {
        Self::new(Reach::Counts(origin, counts))
    }

    fn new(reach: Reach) -> Self {
        Self { reach, topology: Topology::default(), storage: Storage::Dense, scan_cell_size: 8 }
    }

    /// Sets the cells' shape and size.
    pub fn with_topology(self, topology: Topology) -> Self {
        Self { topology, ..self }
    }

    /// Sets which addresses hold voxels.
    pub fn with_storage(self, storage: Storage) -> Self {
        Self { storage, ..self }
    }

    /// Sets the width of a scan cell, in voxels.
    pub fn with_scan_cell_size(self, scan_cell_size: u32) -> Self {
        Self { scan_cell_size, ..self }
    }

    /// The cells' shape and size.
    pub fn topology(&self) -> Topology {
        self.topology
    }

    /// Which addresses hold voxels.
    pub fn storage(&self) -> Storage {
        self.storage
    }

    /// The width of a scan cell, in voxels.
    pub fn scan_cell_size(&self) -> u32 {
        self.scan_cell_size
    }

    /// The ordered bounds before any snapping, which are also the bounds key. For a grid given by
    /// counts they run from its first cell's position to its last's.
    pub fn bounds(&self) -> Bounds {
        match self.reach {
            Reach::Bounds(bounds) => bounds,
            Reach::Counts(origin, _) if self.topology.check().is_err() => {
                Bounds::new(origin, origin)
            }
            Reach::Counts(origin, counts) => {
                let last = counts.map(|count| count.saturating_sub(1).into());
                Bounds::new(origin, position_of(origin, &self.topology, last))
            }
        }
    }

    /// The middle of the [bounds](Self::bounds), with ties rounded to the even raw unit.
    pub fn centre(&self) -> Point {
        self.bounds().centre()
    }

    /// The key of the bounds as given. A world compares [normalized keys](GridLayout::grid_key).
    pub fn grid_key(&self) -> GridKey {
        GridKey { corners: self.bounds().into(), topology: self.topology }
    }

    /// Checks and snaps the request exactly as registering it would, without a world.
    pub fn normalize(&self) -> Result<GridLayout, GridError> {
        self.topology.check()?;
        let (origin, counts) = match self.reach {
            Reach::Bounds(bounds) => snap(bounds, &self.topology)?,
            Reach::Counts(origin, counts) => (origin, counts.map(u64::from)),
        };
        GridLayout::new(origin, counts, self.topology, self.scan_cell_size)
    }
}

/// The first cell's position, and the counts.
fn snap(bounds: Bounds, topology: &Topology) -> Result<(Point, [u64; 3]), GridError> {
    let (min, max) = (bounds.min().to_bits(), bounds.max().to_bits());
    let outward = |axis: usize, size: i64| {
        // The quotient is rounded to a raw unit first, as GridForge's is.
        let cells = |at: i64| div_ties_away(i128::from(at) << 32, size.into());
        let (first, last) =
            (div_floor(cells(min[axis]), 1 << 32).0, div_ceil(cells(max[axis]), 1 << 32));
        let start = i64::try_from(first * i128::from(size)).map_err(|_| GridError::OutOfRange)?;
        Ok::<_, GridError>((start, (last - first + 1) as u64))
    };
    let y = outward(1, topology.layer_height().to_bits())?;
    let [x, z] = match *topology {
        Topology::Rectangular { size } => {
            [outward(0, size.x.to_bits())?, outward(2, size.z.to_bits())?]
        }
        Topology::Hex { radius, orientation, .. } => {
            let honeycomb = Honeycomb::new(radius, orientation);
            let span = [0, 2].map(|axis| i128::from(max[axis]) - i128::from(min[axis]));
            let [q, r] = honeycomb.turn(snapped_last_cell(radius, honeycomb.turn(span)));
            [(min[0], q as u64 + 1), (min[2], r as u64 + 1)]
        }
    };
    Ok((Point::from_bits([x.0, y.0, z.0]), [x.1, y.1, z.1]))
}
