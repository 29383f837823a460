//! The shape and size of a grid's cells.

use fixed::traits::ToFixed;
use serde::{Deserialize, Serialize};

use crate::limits::{MAX_CELL_SIZE, MIN_CELL_SIZE};
use crate::{Fixed, GridError, HexDirection, Point, RectangularDirection};

/// The two shapes of cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TopologyKind {
    /// Boxes, indexed by `(x, y, z)`.
    Rectangular,
    /// Upright hexagonal prisms, indexed by `(q, layer, r)`.
    Hex,
}

/// Which way hexagons are turned in the XZ plane.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum HexOrientation {
    /// Corners point along Z, and q runs along X.
    PointyTop,
    /// Corners point along X, and r runs along Z.
    FlatTop,
}

/// The shape and size of a grid's cells. The default is unit cubes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
#[non_exhaustive]
pub enum Topology {
    /// Boxes.
    Rectangular {
        /// Width, layer height and length.
        size: Point,
    },
    /// Upright hexagonal prisms.
    Hex {
        /// From the centre to a corner.
        #[serde(with = "raw")]
        radius: Fixed,
        /// The height of a layer.
        #[serde(with = "raw")]
        layer_height: Fixed,
        /// Which way the corners point.
        orientation: HexOrientation,
    },
}

/// Which cells of a grid count as joined.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Connectivity {
    /// Those that share a face: 6 for a box, 8 for a hex prism.
    Faces,
    /// Those that touch at all: 26 for a box, 20 for a hex prism.
    Touching,
}

impl Topology {
    /// Cubes with edges of `size`. Panics as [`Point::new`] does.
    pub fn cubes(size: impl ToFixed + Copy) -> Self {
        Self::rectangular(size, size, size)
    }

    /// Boxes. Panics as [`Point::new`] does.
    pub fn rectangular(
        width: impl ToFixed,
        layer_height: impl ToFixed,
        length: impl ToFixed,
    ) -> Self {
        Self::Rectangular { size: Point::new(width, layer_height, length) }
    }

    /// Hex prisms, with `radius` from centre to corner. Panics as [`Point::new`] does.
    pub fn hex(
        radius: impl ToFixed,
        layer_height: impl ToFixed,
        orientation: HexOrientation,
    ) -> Self {
        let size = Point::new(radius, layer_height, 0);
        Self::Hex { radius: size.x, layer_height: size.y, orientation }
    }

    /// The shape alone.
    pub fn kind(&self) -> TopologyKind {
        match self {
            Self::Rectangular { .. } => TopologyKind::Rectangular,
            Self::Hex { .. } => TopologyKind::Hex,
        }
    }

    /// The height of a layer.
    pub fn layer_height(&self) -> Fixed {
        match *self {
            Self::Rectangular { size } => size.y,
            Self::Hex { layer_height, .. } => layer_height,
        }
    }

    pub(crate) fn check(&self) -> Result<(), GridError> {
        let sizes = match *self {
            Self::Rectangular { size } => [size.x, size.y, size.z],
            Self::Hex { radius, layer_height, .. } => [radius, layer_height, radius],
        };
        let wrong = sizes.into_iter().find(|size| !(MIN_CELL_SIZE..=MAX_CELL_SIZE).contains(size));
        wrong.map_or(Ok(()), |size| Err(GridError::CellSize(size)))
    }

    /// The index offsets of a cell's neighbours, in direction order.
    pub(crate) fn steps(&self, connectivity: Connectivity) -> &'static [[i32; 3]] {
        const HEX_FACES: [[i32; 3]; 8] = {
            let all = HexDirection::OFFSETS;
            [all[0], all[1], all[2], all[3], all[4], all[5], all[6], all[13]]
        };
        match (self.kind(), connectivity) {
            (TopologyKind::Rectangular, Connectivity::Faces) => &RectangularDirection::OFFSETS[..6],
            (TopologyKind::Rectangular, Connectivity::Touching) => &RectangularDirection::OFFSETS,
            (TopologyKind::Hex, Connectivity::Faces) => &HEX_FACES,
            (TopologyKind::Hex, Connectivity::Touching) => &HexDirection::OFFSETS,
        }
    }
}

impl Default for Topology {
    fn default() -> Self {
        Self::cubes(1)
    }
}

/// Stores a number as its raw units.
mod raw {
    use serde::{Deserialize, Deserializer, Serializer};

    use crate::Fixed;

    pub fn serialize<S: Serializer>(number: &Fixed, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_i64(number.to_bits())
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Fixed, D::Error> {
        i64::deserialize(deserializer).map(Fixed::from_bits)
    }
}
