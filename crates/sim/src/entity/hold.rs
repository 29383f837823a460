//! Directions that a craft can keep its nose on.

use farpoint_math::{Quat, Vec3, vec3};
use farpoint_universe::{BodyId, Universe};
use serde::{Deserialize, Serialize};

use crate::craft::check_body;
use crate::refusal::check_components;
use crate::{EntityId, EntityRef, Refusal};

/// A direction for a craft's nose. The craft turns to it within its torque, then follows it exactly.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Hold {
    /// Along the velocity in its frame.
    Prograde,
    /// Against the velocity in its frame.
    Retrograde,
    /// Along the orbit's angular momentum.
    Normal,
    /// Against the orbit's angular momentum.
    AntiNormal,
    /// Straight away from the body.
    RadialOut,
    /// Straight toward the body.
    RadialIn,
    /// A mix of directions that turns with the orbit, of any length.
    Orbital {
        /// Along the velocity.
        prograde: f64,
        /// Along the angular momentum.
        normal: f64,
        /// Square to both, away from the body.
        outward: f64,
    },
    /// A fixed direction in the axes of its frame, of any length.
    Inertial(Vec3),
    /// Toward something.
    Target(Target),
}

/// Something to point at.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Target {
    /// Another entity.
    Entity(EntityRef),
    /// A body's centre.
    Body(BodyId),
}

/// The axes that a held attitude is measured from.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Reference<'a> {
    Frame,
    /// Forward along the velocity, up along the angular momentum.
    Velocity,
    /// Forward away from the body, up along the angular momentum.
    Radius,
    /// Forward toward the target.
    Sight(&'a Target),
}

impl Hold {
    /// Toward another entity.
    pub fn at(entity: impl Into<EntityRef>) -> Self {
        Self::Target(Target::Entity(entity.into()))
    }

    pub(crate) fn reference(&self) -> Reference<'_> {
        match self {
            Self::Inertial(_) => Reference::Frame,
            Self::RadialOut | Self::RadialIn => Reference::Radius,
            Self::Target(target) => Reference::Sight(target),
            _ => Reference::Velocity,
        }
    }

    /// Where the nose belongs in the reference's axes, at unit length.
    fn nose(&self) -> Vec3 {
        match *self {
            Self::Prograde | Self::RadialOut | Self::Target(_) => Vec3::FORWARD,
            Self::Retrograde | Self::RadialIn => -Vec3::FORWARD,
            Self::Normal => Vec3::UP,
            Self::AntiNormal => -Vec3::UP,
            Self::Orbital { prograde, normal, outward } => {
                vec3(outward, normal, -prograde).normalize()
            }
            Self::Inertial(direction) => direction.normalize(),
        }
    }

    /// The orientation that puts the nose in place by the shortest turn from `orientation`.
    pub(crate) fn goal_from(&self, orientation: Quat) -> Quat {
        /// A nose this near is in place already, rad. It is what rounding leaves of a change of frame.
        const IN_PLACE: f64 = 1e-12;

        let (from, to) = (orientation * Vec3::FORWARD, self.nose());
        if from.distance(to) < IN_PLACE {
            return orientation;
        }
        (Quat::from_arc(from, to) * orientation).normalize()
    }

    pub(crate) fn target_entity(&self) -> Option<&EntityRef> {
        match self {
            Self::Target(Target::Entity(entity)) => Some(entity),
            _ => None,
        }
    }

    /// The entity aimed at. A world stores targets by id only.
    pub(crate) fn target_id(&self) -> Option<EntityId> {
        match self.target_entity()? {
            EntityRef::Id(id) => Some(*id),
            EntityRef::Name(_) => None,
        }
    }

    pub(crate) fn check(&self, universe: &Universe) -> Result<(), Refusal> {
        let direction = match *self {
            Self::Orbital { prograde, normal, outward } => vec3(outward, normal, prograde),
            Self::Inertial(direction) => direction,
            Self::Target(Target::Body(body)) => return check_body(universe, body),
            _ => return Ok(()),
        };
        check_components("direction", direction, f64::MAX)?;
        direction.try_normalize().map(drop).ok_or(Refusal::Zero { field: "direction" })
    }
}
