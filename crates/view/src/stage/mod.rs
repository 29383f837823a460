//! Puts a world around an eye.

mod bodies;
mod crafts;
mod orbits;
mod roster;

use farpoint_math::units::LIGHT_YEAR;
use farpoint_math::{Quat, State, Vec3};
use farpoint_space::{Frame, FrameTree, Pose};
use farpoint_universe::{Body, BodyId, FrameId, System, SystemId};

pub(crate) use crafts::{Footings, size_of};
pub(crate) use orbits::Interest;
pub(crate) use roster::{Roster, glow_of};

use crate::moment::Moment;

/// Beyond this distance from its star, a system is one more point of the starfield, m.
const SYSTEM_REACH: f64 = 1000.0 * LIGHT_YEAR;

/// The system that a frame is in.
pub(crate) fn system_of(frame: FrameId) -> Option<SystemId> {
    match frame {
        Frame::System(system) => Some(system),
        _ => frame.body().map(BodyId::system),
    }
}

/// An eye, and where every body of its system is from there.
///
/// Its axes are the system's, or the universe's between the stars. Those are render space's too.
pub(crate) struct Stage<'a> {
    pub moment: Moment<'a>,
    /// A frame that does not turn, and the eye in it.
    pub frame: FrameId,
    pub eye: Pose,
    /// The body whose fixed frame the eye was given in, and its position there.
    standing: Option<(BodyId, Vec3)>,
    /// The system, unless the eye is far from any.
    pub system: Option<&'a System>,
    roster: &'a Roster,
    /// The system's bodies by ordinal, and each one's state from the eye.
    bodies: Vec<&'a Body>,
    states: Vec<State>,
}

impl<'a> Stage<'a> {
    /// Around an eye with a pose in a frame. `system` is that frame's, and `roster` that system's.
    pub fn new(
        moment: Moment<'a>,
        (given, pose): (FrameId, Pose),
        system: Option<&'a System>,
        roster: &'a Roster,
    ) -> Self {
        let universe = moment.universe();
        let frame = given.body().map_or(given, |body| universe.frame_of(body));
        let eye = universe.reframe(pose, given, frame, moment.date);
        let standing = if let Frame::BodyFixed(body) = given { Some(body) } else { None };
        let system = system.filter(|_| eye.position.length() < SYSTEM_REACH);
        let bodies: Vec<_> = system.into_iter().flat_map(System::bodies).collect();
        let centre = system.zip(frame.body()).and_then(|(system, body)| system.get(body));
        let states = roster.states_from(&bodies, centre.map_or(0, Body::ordinal), eye, moment.date);
        let standing = standing.map(|body| (body, pose.position));
        Self { moment, frame, eye, standing, system, roster, bodies, states }
    }

    /// From the stage's axes to the universe's.
    pub fn axes(&self) -> Quat {
        let system = system_of(self.frame).map(|system| self.moment.universe().system(system));
        system.map_or(Quat::IDENTITY, |system| system.orientation())
    }

    /// A body of the system, and its state from the eye.
    pub fn find(&self, body: BodyId) -> Option<(&'a Body, State)> {
        self.system?.get(body).map(|body| (body, self.states[body.ordinal()]))
    }

    /// The origin of a frame that does not turn, from the eye. Other systems' are out of sight.
    pub fn origin_of(&self, frame: FrameId) -> Option<Pose> {
        let body = match frame {
            Frame::System(system) => BodyId::star_of(system),
            Frame::Inertial(body) => body,
            _ => {
                let (universe, date) = (self.moment.universe(), self.moment.date);
                let pose = universe.reframe(Pose::IDENTITY, frame, self.frame, date);
                let State { position, velocity } = pose.state() - self.eye.state();
                return (position.length() < SYSTEM_REACH).then_some(Pose {
                    position,
                    velocity,
                    ..pose
                });
            }
        };
        self.find(body).map(|(_, state)| Pose::from_state(state))
    }
}
