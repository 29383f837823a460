//! The named steps from a cell to its neighbours.

use crate::TopologyKind;

/// A step in a grid of either topology.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Direction {
    /// Among boxes.
    Rectangular(RectangularDirection),
    /// Among hex prisms.
    Hex(HexDirection),
}

impl Direction {
    /// The topology in which this step has a meaning.
    pub fn kind(self) -> TopologyKind {
        match self {
            Self::Rectangular(_) => TopologyKind::Rectangular,
            Self::Hex(_) => TopologyKind::Hex,
        }
    }

    /// The change of index.
    pub fn offset(self) -> [i32; 3] {
        match self {
            Self::Rectangular(direction) => direction.offset(),
            Self::Hex(direction) => direction.offset(),
        }
    }
}

macro_rules! directions {
    ($(#[$meta:meta])* $name:ident as $kind:ident, $count:literal { $($variant:ident = $offset:expr,)* }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum $name {
            $(#[doc = concat!("`", stringify!($offset), "`")] $variant,)*
        }

        impl $name {
            /// Every direction, in the order in which neighbours are listed.
            pub const ALL: [Self; $count] = [$(Self::$variant),*];

            pub(crate) const OFFSETS: [[i32; 3]; $count] = [$($offset),*];

            /// The change of index.
            pub const fn offset(self) -> [i32; 3] {
                Self::OFFSETS[self as usize]
            }

            /// The direction with this change of index.
            pub fn from_offset(offset: [i32; 3]) -> Option<Self> {
                Self::ALL.into_iter().find(|direction| direction.offset() == offset)
            }

            /// The step back.
            pub fn opposite(self) -> Self {
                Self::from_offset(self.offset().map(|part| -part)).expect("steps come in pairs")
            }

            /// Whether the step stays in its layer.
            pub const fn is_planar(self) -> bool {
                self.offset()[1] == 0
            }

            /// Whether the step is straight up or down.
            pub const fn is_vertical(self) -> bool {
                matches!(self.offset(), [0, _, 0])
            }
        }

        impl From<$name> for Direction {
            fn from(direction: $name) -> Self {
                Self::$kind(direction)
            }
        }
    };
}

directions! {
    /// The 26 steps from a box: 6 through faces, 12 over edges and 8 over corners. The names are
    /// GridForge's, and only label the grid's axes: `East` is +X, `North` is +Z and `Above` is +Y.
    RectangularDirection as Rectangular, 26 {
        West = [-1, 0, 0],
        South = [0, 0, -1],
        East = [1, 0, 0],
        North = [0, 0, 1],
        Below = [0, -1, 0],
        Above = [0, 1, 0],
        SouthWest = [-1, 0, -1],
        NorthWest = [-1, 0, 1],
        SouthEast = [1, 0, -1],
        NorthEast = [1, 0, 1],
        BelowWest = [-1, -1, 0],
        BelowSouth = [0, -1, -1],
        BelowEast = [1, -1, 0],
        BelowNorth = [0, -1, 1],
        AboveWest = [-1, 1, 0],
        AboveSouth = [0, 1, -1],
        AboveEast = [1, 1, 0],
        AboveNorth = [0, 1, 1],
        BelowSouthWest = [-1, -1, -1],
        BelowNorthWest = [-1, -1, 1],
        BelowSouthEast = [1, -1, -1],
        BelowNorthEast = [1, -1, 1],
        AboveSouthWest = [-1, 1, -1],
        AboveNorthWest = [-1, 1, 1],
        AboveSouthEast = [1, 1, -1],
        AboveNorthEast = [1, 1, 1],
    }
}

directions! {
    /// The 20 steps from a hex prism. They are named by axial coordinates, so they read alike in both
    /// orientations.
    HexDirection as Hex, 20 {
        QPositive = [1, 0, 0],
        QPositiveRNegative = [1, 0, -1],
        RNegative = [0, 0, -1],
        QNegative = [-1, 0, 0],
        QNegativeRPositive = [-1, 0, 1],
        RPositive = [0, 0, 1],
        Below = [0, -1, 0],
        BelowQPositive = [1, -1, 0],
        BelowQPositiveRNegative = [1, -1, -1],
        BelowRNegative = [0, -1, -1],
        BelowQNegative = [-1, -1, 0],
        BelowQNegativeRPositive = [-1, -1, 1],
        BelowRPositive = [0, -1, 1],
        Above = [0, 1, 0],
        AboveQPositive = [1, 1, 0],
        AboveQPositiveRNegative = [1, 1, -1],
        AboveRNegative = [0, 1, -1],
        AboveQNegative = [-1, 1, 0],
        AboveQNegativeRPositive = [-1, 1, 1],
        AboveRPositive = [0, 1, 1],
    }
}

impl RectangularDirection {
    /// Whether the two cells share a face.
    pub const fn is_primary(self) -> bool {
        (self as usize) < 6
    }
}

impl HexDirection {
    /// Whether the two cells share a face.
    pub const fn is_primary(self) -> bool {
        self.is_planar() || self.is_vertical()
    }
}
