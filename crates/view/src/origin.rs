//! Render space.

use farpoint_math::portable::ln;
use farpoint_math::{Quat, Transform, Vec3, vec3};
use farpoint_space::UniverseVector;

/// Where render space's zero is, and how its axes lie.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FloatingOrigin {
    location: UniverseVector,
    axes: Quat,
    generation: u64,
}

impl FloatingOrigin {
    /// The spacing of the points that it can sit on, m. So every shift is exact.
    pub const GRID: f64 = 1024.0;
    /// It moves when the eye is farther from it than this, m.
    pub const REACH: f64 = 4096.0;

    /// The first generation, on the point of the grid that is nearest to an eye.
    pub fn new(eye: UniverseVector, axes: Quat) -> Self {
        let [x, y, z] = eye.offset().to_array().map(|at| (at / Self::GRID).round() * Self::GRID);
        let location = UniverseVector::new(eye.sector(), vec3(x, y, z)).unwrap_or(eye);
        Self { location, axes, generation: 0 }
    }

    /// Rebases if the eye is out of reach or the axes are new, and returns whether it did.
    pub fn follow(&mut self, eye: UniverseVector, axes: Quat) -> bool {
        let moves =
            axes != self.axes || eye.displacement_from(self.location).length() > Self::REACH;
        if moves {
            *self = Self { generation: self.generation + 1, ..Self::new(eye, axes) };
        }
        moves
    }

    /// An absolute position in render space, with no compression.
    pub fn to_render_space(&self, point: UniverseVector) -> Vec3 {
        self.axes.inverse() * point.displacement_from(self.location)
    }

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

impl Placement {
    /// Nothing whose surface is within this distance of the eye is compressed, m.
    pub const NEAR_LIMIT: f64 = 2e6;
    /// A distance at which stars are behind all that is compressed, m.
    pub const STAR_SHELL: f64 = 8e7;

    /// From the axes and metres of something that is placed here, and turned so, to render space.
    pub fn transform(self, rotation: Quat) -> Transform {
        Transform { position: self.position, rotation, scale: Vec3::ONE * self.scale }
    }

    /// Places a sphere that is `offset` from an eye at `eye` in render space. Beyond the near limit,
    /// the distance to its surface grows by its logarithm.
    pub fn compress(eye: Vec3, offset: Vec3, radius: f64) -> Self {
        let distance = offset.length();
        let surface = distance - radius;
        if surface <= Self::NEAR_LIMIT {
            return Self { position: eye + offset, scale: 1.0 };
        }
        // The scale takes the surface, and not the centre, to its compressed distance. So a large far
        // body can never be drawn behind a small one that it hides.
        let scale = Self::NEAR_LIMIT * (1.0 + ln(surface / Self::NEAR_LIMIT)) / surface;
        Self { position: eye + offset * scale, scale }
    }
}
