//! The one form that every vantage takes at an instant.

use core::f64::consts::FRAC_PI_2;

use farpoint_math::portable::{atan2, max, min, sin_cos};
use farpoint_math::{Quat, State, Vec3, vec3};
use farpoint_sim::{EntityId, EntityState, Status};
use farpoint_space::{BodyFixedDirection, BodyOrientation, Frame, FrameTree, Pose, UniverseVector};
use farpoint_universe::{Body, FrameId};

use super::{Mount, OrbitArm, SurfaceStance, Vantage};
use crate::moment::Moment;
use crate::stage::size_of;
use crate::{CraftView, Subject, ViewError};

/// The galaxy's size as a subject, m.
pub(super) const GALAXY_RADIUS: f64 = 50_000.0 * farpoint_math::units::LIGHT_YEAR;

/// An eye at the end of an arm.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Perch {
    pub frame: FrameId,
    /// Where the arm is hinged.
    pub pivot: State,
    /// Takes +Z along the arm. An eye with this orientation looks at the pivot.
    pub arm: Quat,
    /// The arm's length up to the subject's surface, and from there on, m.
    pub floor: f64,
    pub height: f64,
    /// From the eye's axes to the arm's.
    pub look: Quat,
}

/// The direction of a body-fixed vector. The zero vector's is latitude and longitude zero.
pub(crate) fn direction_of(fixed: Vec3) -> BodyFixedDirection {
    let direction = BodyOrientation::new(Quat::IDENTITY, Vec3::ZERO).direction_of(fixed);
    direction.unwrap_or_else(|| BodyFixedDirection::from_lat_lon(0.0, 0.0))
}

/// The unit vectors east and north at a place.
pub(crate) fn compass(place: BodyFixedDirection) -> (Vec3, Vec3) {
    let (sine, cosine) = sin_cos(place.longitude());
    let east = vec3(-sine, 0.0, -cosine);
    (east, place.to_vec3().cross(east))
}

/// The heading of a body-fixed direction at a place.
pub(crate) fn heading_of(place: BodyFixedDirection, direction: Vec3) -> f64 {
    let (east, north) = compass(place);
    atan2(direction.dot(east), direction.dot(north))
}

impl Moment<'_> {
    /// From a body's centre to its ground with all that has been done to it, m.
    pub fn ground_radius(&self, body: &Body, place: BodyFixedDirection) -> f64 {
        self.ground(body).map_or(body.radius(), |ground| ground.radius(place))
    }

    /// A craft's pose, in its body's fixed frame if it has landed.
    pub fn craft(&self, id: EntityId) -> Result<(FrameId, Pose), ViewError> {
        let entity = self.entity(id)?;
        let landed = entity.body.filter(|_| entity.status == Status::Landed);
        let frame = landed.map_or(entity.frame, Frame::BodyFixed);
        let pose = self.on_its_legs(entity, self.pose_of(entity));
        Ok((frame, self.universe().reframe(pose, entity.frame, frame, self.date)))
    }

    /// A pose in a craft's own frame, raised to [`CraftView::CLEARANCE`] if it is lower.
    pub fn on_its_legs(&self, craft: &EntityState, pose: Pose) -> Pose {
        let (up, height) = match (craft.status, craft.body) {
            _ if craft.deck().is_some() => return pose,
            (Status::Landed, _) => (Vec3::UP, 0.0),
            (Status::InBand, Some(id)) => {
                let body = self.universe().body(id);
                let fixed = body.orientation_at(self.date).rotation().inverse() * pose.position;
                let ground = self.ground_radius(&body, direction_of(fixed));
                (pose.position.normalize(), pose.position.length() - ground)
            }
            _ => return pose,
        };
        let lift = max(CraftView::CLEARANCE * size_of(craft) - height, 0.0);
        Pose { position: pose.position + up * lift, ..pose }
    }

    /// A frame that does not turn, and a subject's state in it.
    pub fn centre(&self, subject: Subject) -> Result<(FrameId, State), ViewError> {
        let universe = self.universe();
        match subject {
            Subject::Body(id) => self.body(id).map(|_| (universe.frame_of(id), State::ZERO)),
            Subject::Entity(id) => {
                let (given, pose) = self.craft(id)?;
                let frame = given.body().map_or(given, |body| universe.frame_of(body));
                Ok((frame, universe.reframe(pose, given, frame, self.date).state()))
            }
        }
    }

    /// A subject's largest radius, m.
    pub fn radius(&self, subject: Subject) -> Result<f64, ViewError> {
        match subject {
            Subject::Body(id) => self.body(id).map(|body| body.radius()),
            Subject::Entity(id) => self.entity(id).map(size_of),
        }
    }
}

impl Perch {
    /// Where a mount is now. It fails once its subject is gone.
    pub fn of(mount: &Mount, moment: &Moment<'_>) -> Result<Self, ViewError> {
        let perch = match mount.vantage {
            Vantage::Orbit(arm) => Self::orbiting(&arm, moment)?,
            Vantage::Surface(stance) => Self::standing(&stance, moment)?,
            Vantage::Galaxy(boom) => {
                let centre = Frame::Anchor(UniverseVector::ORIGIN);
                Self::on_boom((centre, State::ZERO), boom.rotation(), 0.0, boom.distance)
            }
            Vantage::Chase(id, boom) => {
                let ((frame, pose), radius) =
                    (moment.craft(id)?, moment.radius(Subject::Entity(id))?);
                let arm = pose.orientation * boom.rotation();
                Self::on_boom((frame, pose.state()), arm, radius, boom.distance).swung_clear(moment)
            }
            Vantage::Cockpit(id) => {
                let (frame, pose) = moment.craft(id)?;
                let radius = moment.radius(Subject::Entity(id))?;
                Self {
                    floor: -radius,
                    ..Self::on_boom((frame, pose.state()), pose.orientation, 0.0, radius)
                }
            }
        };
        Ok(Self { look: perch.look * mount.aim.rotation(), ..perch })
    }

    fn on_boom((frame, pivot): (FrameId, State), arm: Quat, radius: f64, distance: f64) -> Self {
        // A subject that has grown since, as a hull can, must leave the arm some height.
        let floor = min(radius, 0.9 * distance);
        Self { frame, pivot, arm, floor, height: distance - floor, look: Quat::IDENTITY }
    }

    fn orbiting(arm: &OrbitArm, moment: &Moment<'_>) -> Result<Self, ViewError> {
        let (centre, radius) = (moment.centre(arm.subject)?, moment.radius(arm.subject)?);
        let perch =
            Self::on_boom(centre, arm.axes * arm.boom.rotation(), radius, arm.boom.distance);
        Ok(if arm.subject.body().is_some() { perch } else { perch.swung_clear(moment) })
    }

    fn standing(stance: &SurfaceStance, moment: &Moment<'_>) -> Result<Self, ViewError> {
        let ((east, north), (sine, cosine)) = (compass(stance.place), sin_cos(stance.heading));
        let (up, ahead) = (stance.place.to_vec3(), north * cosine + east * sine);
        Ok(Self {
            frame: Frame::BodyFixed(stance.body),
            pivot: State::ZERO,
            arm: Quat::from_axes(ahead.cross(up), ahead, up),
            floor: moment.ground_radius(&*moment.body(stance.body)?, stance.place),
            height: stance.height,
            look: Quat::from_axis_angle(Vec3::RIGHT, FRAC_PI_2 + stance.pitch),
        })
    }

    /// The unit vector from the pivot to the eye.
    pub fn bearing(&self) -> Vec3 {
        self.arm * -Vec3::FORWARD
    }

    /// The eye, in the perch's frame.
    pub fn pose(&self) -> Pose {
        Pose {
            position: self.pivot.position + self.bearing() * (self.floor + self.height),
            velocity: self.pivot.velocity,
            orientation: (self.arm * self.look).normalize(),
            ..Pose::IDENTITY
        }
    }

    /// The same perch, given in another frame.
    pub fn reframed(&self, frame: FrameId, moment: &Moment<'_>) -> Self {
        let hinge = Pose { orientation: self.arm, ..Pose::from_state(self.pivot) };
        let hinge = moment.universe().reframe(hinge, self.frame, frame, moment.date);
        Self { frame, pivot: hinge.state(), arm: hinge.orientation, ..*self }
    }
}
