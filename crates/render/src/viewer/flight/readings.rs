//! What the instruments show, worked out from the world.

use farpoint_math::portable::{asin, atan2};
use farpoint_math::{Quat, State, Vec3};
use farpoint_orbit::Conic;
use farpoint_sim::{EntityState, Hold, Status, World};
use farpoint_space::{Frame, FrameTree, Pose};
use farpoint_universe::{BodyId, FrameId};
use farpoint_view::Subject;

use super::Marker;

/// A velocity under this has no direction worth marking, m/s.
const LEAST_SPEED: f64 = 0.05;
/// Nearer than this to another craft, the motion that matters is that between the two, m.
const RENDEZVOUS: f64 = 100e3;

/// Vectors are in the axes of `frame`, which does not turn.
pub struct Readings {
    pub craft: EntityState,
    pub frame: FrameId,
    pub pose: Pose,
    /// From east, up and south to the frame's axes. Between the stars they are the frame's own.
    pub horizon: Quat,
    pub ground: Option<Ground>,
    pub orbit: Option<Conic>,
    /// The target's position and velocity, less the craft's.
    pub target: Option<(Subject, State)>,
}

/// The craft as seen from the body under it.
pub struct Ground {
    pub body: BodyId,
    /// Whether it is in the ground band, where `altitude` is over the ground and not the datum.
    pub is_low: bool,
    pub altitude: f64,
    pub velocity: Vec3,
    pub climb: f64,
    /// Radians.
    pub latitude: f64,
    /// Radians.
    pub longitude: f64,
}

/// Prograde, normal and outward, as a [`Hold::Orbital`] means them.
pub fn orbital_axes(state: State) -> Option<[Vec3; 3]> {
    let prograde = state.velocity.try_normalize()?;
    let normal = state.position.cross(state.velocity).try_normalize()?;
    Some([prograde, normal, prograde.cross(normal)])
}

impl Readings {
    pub fn take(world: &World, craft: EntityState, target: Option<Subject>) -> Self {
        let (universe, date) = (world.universe(), world.date());
        let frame = craft.body.map_or(craft.frame, |body| universe.frame_of(body));
        let pose = universe.reframe(craft.pose, craft.frame, frame, date);
        let relative = |subject: Subject| {
            let (there, from) = match subject {
                Subject::Entity(id) => {
                    world.entity(id).ok().map(|other| (other.pose, other.frame))?
                }
                _ => (Pose::from_state(State::ZERO), universe.frame_of(subject.body()?)),
            };
            Some((subject, universe.reframe(there, from, frame, date).state() - pose.state()))
        };
        let over = craft.body.and_then(|body| Ground::under(world, &craft, body, pose));
        let (ground, horizon) = over.unzip();
        let (orbit, target) = (craft.orbit(universe), target.and_then(relative));
        Self {
            craft,
            frame,
            pose,
            horizon: horizon.unwrap_or(Quat::IDENTITY),
            ground,
            orbit,
            target,
        }
    }

    /// The nose's heading from north and its pitch over the level, in degrees.
    pub fn heading_and_pitch(&self) -> (f64, f64) {
        let nose = self.horizon.inverse() * (self.pose.orientation * Vec3::FORWARD);
        let heading = atan2(nose.x, -nose.z).to_degrees().round().rem_euclid(360.0);
        (heading, asin(nose.y.clamp(-1.0, 1.0)).to_degrees())
    }

    /// The velocity against a near target or near ground, and what that is called.
    pub fn drift(&self) -> Option<(&'static str, Vec3)> {
        match (self.target, &self.ground) {
            (Some((Subject::Entity(_), to)), _) if to.position.length() < RENDEZVOUS => {
                Some(("Target", -to.velocity))
            }
            (_, Some(ground)) if ground.is_low => Some(("Surface", ground.velocity)),
            _ => None,
        }
    }

    /// Each marker that has a direction now, the most important last.
    pub fn markers(&self) -> Vec<(Marker, Vec3)> {
        let moving =
            |velocity: Vec3| (velocity.length() > LEAST_SPEED).then(|| velocity.normalize());
        let normal = self.orbit.and_then(|orbit| orbit.angular_momentum().try_normalize());
        let pairs = [
            (Marker::RadialOut, Marker::RadialIn, self.orbit.map(|_| self.horizon * Vec3::UP)),
            (Marker::Normal, Marker::AntiNormal, normal),
            (
                Marker::Target,
                Marker::AntiTarget,
                self.target.and_then(|t| t.1.position.try_normalize()),
            ),
            (Marker::Drift, Marker::AntiDrift, self.drift().and_then(|(_, drift)| moving(drift))),
            (
                Marker::Prograde,
                Marker::Retrograde,
                moving(self.pose.velocity).filter(|_| self.is_flying()),
            ),
        ];
        let both = pairs.into_iter().flat_map(|(marker, opposite, direction)| {
            direction.into_iter().flat_map(move |along| [(marker, along), (opposite, -along)])
        });
        both.chain(self.next_burn().map(|along| (Marker::Burn, along))).collect()
    }

    fn is_flying(&self) -> bool {
        self.craft.status != Status::Landed
    }

    /// Where the nose would point for the first planned burn, if that were now.
    fn next_burn(&self) -> Option<Vec3> {
        let [prograde, normal, outward] = orbital_axes(self.pose.state())?;
        match self.craft.burns.first()?.hold {
            Hold::Inertial(direction) => direction.try_normalize(),
            Hold::Orbital { prograde: p, normal: n, outward: o } => {
                (prograde * p + normal * n + outward * o).try_normalize()
            }
            _ => None,
        }
    }
}

impl Ground {
    /// With the horizon's axes.
    fn under(world: &World, craft: &EntityState, id: BodyId, pose: Pose) -> Option<(Self, Quat)> {
        let (universe, date) = (world.universe(), world.date());
        let body = universe.body(id);
        let turned = body.orientation_at(date);
        let below = turned.direction_of(pose.position)?;
        let site = farpoint_space::Site::nearest(below);
        let fixed = universe.reframe(craft.pose, craft.frame, Frame::BodyFixed(id), date);
        let velocity = turned.rotation() * fixed.velocity;
        let is_low = matches!(craft.status, Status::InBand | Status::Landed);
        let altitude = match craft.status {
            Status::Landed => 0.0,
            Status::InBand => pose.position.length() - world.ground_radius(id, below),
            _ if body.figure().is_some() => pose.position.length() - body.datum_radius(below),
            _ => pose.position.length() - body.radius(),
        };
        let climb = velocity.dot(pose.position.normalize());
        let (latitude, longitude) = (site.latitude(), site.longitude());
        let ground = Self { body: id, is_low, altitude, velocity, climb, latitude, longitude };
        Some((ground, turned.rotation() * site.axes()))
    }
}
