//! Render space.

use farpoint_math::{Quat, Vec3};
use farpoint_space::UniverseVector;

/// Where render space's zero is, and how its axes lie.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FloatingOrigin {
    pub(crate) location: UniverseVector,
    pub(crate) axes: Quat,
    pub(crate) generation: u64,
}

impl FloatingOrigin {
    /// Its absolute position.
    pub fn location(&self) -> UniverseVector {
        self.location
    }

    /// From render space's axes to the universe's.
    pub fn axes(&self) -> Quat {
        self.axes
    }

    /// Counts its moves. Whatever was built in render space under another is stale.
    pub fn generation(&self) -> u64 {
        self.generation
    }
}

/// Where to draw something in render space. Scaling about the eye keeps its size in the picture.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Placement {
    /// Its centre.
    pub position: Vec3,
    /// What to multiply its size by: 1 within the near limit, and less beyond.
    pub scale: f64,
}
