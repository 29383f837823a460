//! Where a camera can be, and the pose that each place gives.

mod bounds;
mod flight;
mod framing;
mod outlook;
mod perch;
mod sites;
mod steer;

use farpoint_math::units::LIGHT_YEAR;
use farpoint_math::{Quat, Vec3};
use farpoint_sim::EntityId;
use farpoint_space::BodyFixedDirection;
use farpoint_universe::BodyId;

pub(crate) use flight::Flight;
pub use framing::Framing;
pub use outlook::Outlook;
pub(crate) use perch::Perch;
pub use sites::SurveySite;

use crate::Subject;

/// Where a camera is. It keeps its place as its subject moves.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Vantage {
    /// The observatory, looking at a body or a craft.
    Orbit(OrbitArm),
    /// The observatory, standing on a body or hanging over it.
    Surface(SurfaceStance),
    /// The observatory, looking at the centre of the galaxy.
    Galaxy(Boom),
    /// Outside a craft and turning with it. The boom is in the craft's axes.
    Chase(EntityId, Boom),
    /// Inside a craft, looking along its nose.
    Cockpit(EntityId),
}

/// A place from which to look at a centre.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Boom {
    /// From the centre, m.
    pub distance: f64,
    /// About the pole, in radians. At zero the eye is toward +Z, and at a right angle toward +X.
    pub azimuth: f64,
    /// Toward the pole, in radians.
    pub elevation: f64,
}

/// A boom on a body or a craft, in axes that do not turn.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct OrbitArm {
    /// What is at the centre.
    pub subject: Subject,
    /// From the boom's axes, whose +Y is its pole, to those of the subject's system.
    pub axes: Quat,
    /// Where the eye is.
    pub boom: Boom,
}

/// Where a viewer stands on a body.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SurfaceStance {
    /// Which.
    pub body: BodyId,
    /// The latitude and longitude.
    pub place: BodyFixedDirection,
    /// Over the ground there, with its pads and craters, m.
    pub height: f64,
    /// From north toward east, in radians.
    pub heading: f64,
    /// Over the level, in radians.
    pub pitch: f64,
}

/// A turn of the head, in radians. It lasts until the vantage is replaced.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Aim {
    /// To the right.
    pub yaw: f64,
    /// Upward.
    pub pitch: f64,
    /// Clockwise, as the viewer leans.
    pub roll: f64,
}

/// A vantage and the turn of the head there.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Mount {
    pub vantage: Vantage,
    pub aim: Aim,
}

impl Vantage {
    /// What it is on or looks at. The galaxy is no subject.
    pub fn subject(&self) -> Option<Subject> {
        match *self {
            Self::Orbit(arm) => Some(arm.subject),
            Self::Surface(stance) => Some(Subject::Body(stance.body)),
            Self::Galaxy(_) => None,
            Self::Chase(entity, _) | Self::Cockpit(entity) => Some(Subject::Entity(entity)),
        }
    }

    /// Whether it is one of the observatory's, and does not ride with a craft.
    pub fn is_observatory(&self) -> bool {
        !matches!(self, Self::Chase(..) | Self::Cockpit(_))
    }

    pub(crate) fn entity(&self) -> Option<EntityId> {
        self.subject()?.entity()
    }
}

impl Boom {
    /// The longest, m. It keeps the eye inside the universe.
    pub const LONGEST: f64 = 200_000.0 * LIGHT_YEAR;

    /// A boom from its three figures.
    pub fn new(distance: f64, azimuth: f64, elevation: f64) -> Self {
        Self { distance, azimuth, elevation }
    }

    /// The boom that reaches along a direction.
    pub(crate) fn toward(direction: Vec3, distance: f64) -> Self {
        use farpoint_math::portable::{atan2, hypot};
        let Vec3 { x, y, z } = direction;
        Self::new(distance, atan2(x, z), atan2(y, hypot(x, z)))
    }

    /// Takes +Z to the eye's direction, and +Y toward the pole.
    pub(crate) fn rotation(&self) -> Quat {
        Quat::from_axis_angle(Vec3::UP, self.azimuth)
            * Quat::from_axis_angle(Vec3::RIGHT, -self.elevation)
    }
}

impl OrbitArm {
    /// The eye comes no nearer to a body's centre than this many radii.
    pub const LEAST_RADII: f64 = 1.5;

    /// The unit vector from the subject to the eye, in the axes of the subject's system.
    pub fn direction(&self) -> Vec3 {
        self.axes * self.boom.rotation() * -Vec3::FORWARD
    }
}

impl SurfaceStance {
    /// An eye's height, which is the least, m.
    pub const LEAST_HEIGHT: f64 = 2.0;
    /// The greatest height in radii, which is where the orbit arm takes over.
    pub const MOST_RADII: f64 = OrbitArm::LEAST_RADII - 1.0;

    /// At an eye's height, looking level and north.
    pub fn new(body: BodyId, place: BodyFixedDirection) -> Self {
        Self { body, place, height: Self::LEAST_HEIGHT, heading: 0.0, pitch: 0.0 }
    }
}

impl Aim {
    /// A turn from its three angles.
    pub fn new(yaw: f64, pitch: f64, roll: f64) -> Self {
        Self { yaw, pitch, roll }
    }

    pub(crate) fn rotation(&self) -> Quat {
        Quat::from_axis_angle(Vec3::UP, -self.yaw)
            * Quat::from_axis_angle(Vec3::RIGHT, self.pitch)
            * Quat::from_axis_angle(Vec3::FORWARD, self.roll)
    }
}

impl From<Vantage> for Mount {
    fn from(vantage: Vantage) -> Self {
        Self { vantage, aim: Aim::default() }
    }
}
