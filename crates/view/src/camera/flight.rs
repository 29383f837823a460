//! The move from one vantage to another.
//!
//! The pivot and the height follow the path of van Wijk and Nuij (2003), on which the picture seems to
//! move at one speed: it climbs until both ends are in sight, crosses, and falls by even ratios.

use farpoint_math::portable::{acosh, asinh, atan2, cosh, max, min, sinh};
use farpoint_math::{Quat, State, Vec3, vec3};
use farpoint_space::{FrameTree, UniverseVector};

use super::{Mount, Perch};
use crate::curve::{angle_between, mix, smoothstep};
use crate::moment::Moment;

/// A move that is given no time takes this long, and [`PACE`] more for each unit of its path, s.
const SHORTEST: f64 = 0.9;
const PACE: f64 = 0.3;
/// The arm turns only above this share of the path's top, or above the subject's own size.
const TURNING_HEIGHT: f64 = 0.3;
/// The eye turns between its own look and the pivot over at least this share of the path.
const GLANCE: f64 = 0.3;

/// A semicircle in the plane of height and distance crossed. A place on it is its hyperbolic angle.
struct Arc {
    radius: f64,
    start: f64,
    end: f64,
}

impl Arc {
    fn new(from: f64, to: f64, across: f64) -> Self {
        let across = max(across, 1e-6 * max(from, to));
        let rise = (to - from) * (to + from);
        let angle = |height: f64, side: f64| {
            -asinh((rise + side * across * across) / (2.0 * height * across))
        };
        let (start, end) = (angle(from, 1.0), angle(to, -1.0));
        Self { radius: from * cosh(start), start, end }
    }

    /// Both ends are in one frame.
    fn between(from: &Perch, to: &Perch) -> Self {
        let round =
            angle_between(from.bearing(), to.bearing()) * max(min(from.floor, to.floor), 0.0);
        Self::new(from.height, to.height, from.pivot.position.distance(to.pivot.position) + round)
    }

    fn height(&self, at: f64) -> f64 {
        self.radius / cosh(at)
    }

    fn top(&self) -> f64 {
        self.height(min(max(0.0, self.start), self.end))
    }

    /// The share of the way across between a place and one of the ends. It stays exact however small.
    fn share(&self, at: f64, end: f64) -> f64 {
        let span = |a: f64, b: f64| sinh(b - a).abs() / (cosh(a) * cosh(b));
        span(at, end) / span(self.start, self.end)
    }

    /// The shares of the path between which it is high enough for the arm to turn.
    fn turning(&self, from: &Perch, to: &Perch) -> (f64, f64) {
        let level =
            |perch: &Perch| min(TURNING_HEIGHT * self.top(), max(perch.floor, perch.height));
        let reach = |perch: &Perch| acosh(max(self.radius / level(perch), 1.0));
        let share = |at: f64| ((at - self.start) / (self.end - self.start)).clamp(0.0, 1.0);
        (share(-reach(from)), share(reach(to)))
    }
}

/// A move in progress. Both of its ends go on moving with their subjects.
#[derive(Clone, Debug)]
pub(crate) struct Flight {
    /// Where it began, unless that was part of the way through another move.
    mount: Option<Mount>,
    /// That place as it was last seen.
    from: Perch,
    /// Seconds.
    duration: f64,
    elapsed: f64,
    /// From the first arm to the second. Remembering it keeps the turn going the same way round.
    turn: Quat,
}

impl Flight {
    pub fn new(
        mount: Option<Mount>,
        from: Perch,
        to: &Perch,
        seconds: Option<f64>,
        moment: &Moment<'_>,
    ) -> Self {
        let there = from.reframed(to.frame, moment);
        let arc = Arc::between(&there, to);
        let turn = there.pose().orientation.angle_to(to.pose().orientation);
        let duration = seconds.unwrap_or(SHORTEST + PACE * (arc.end - arc.start + turn));
        Self { mount, from, duration, elapsed: 0.0, turn: Quat::IDENTITY }
    }

    /// Seconds.
    pub fn remaining(&self) -> f64 {
        self.duration - self.elapsed
    }

    /// Goes on by some seconds. Returns the eye's perch, and where the end that is nearer is.
    pub fn advance(
        &mut self,
        to: &Perch,
        elapsed: f64,
        moment: &Moment<'_>,
    ) -> (Perch, Option<UniverseVector>) {
        self.elapsed += elapsed;
        self.from =
            self.mount.and_then(|mount| Perch::of(&mount, moment).ok()).unwrap_or(self.from);
        let (from, progress) = (self.from, smoothstep(0.0, self.duration, self.elapsed));
        let there = from.reframed(to.frame, moment);
        let arc = Arc::between(&there, to);
        let at = mix(arc.start, arc.end, progress);

        // Everything is measured from the nearer end, where it has to be exact.
        let is_arriving = arc.share(at, arc.end) < 0.5;
        let (near, far, share) = match is_arriving {
            true => (*to, there, arc.share(at, arc.end)),
            false => (from, to.reframed(from.frame, moment), arc.share(at, arc.start)),
        };
        let (position, velocity) = (near.pivot.position, near.pivot.velocity);
        let pivot = State::new(
            position.lerp(far.pivot.position, share),
            velocity.lerp(far.pivot.velocity, share),
        );

        let turn = there.arm.inverse() * to.arm;
        self.turn = if turn.dot(self.turn) < 0.0 { -turn } else { turn };
        let turning = arc.turning(&from, to);
        let turned = smoothstep(turning.0, turning.1, progress) - f64::from(u8::from(is_arriving));
        let perch = Perch {
            frame: near.frame,
            pivot,
            arm: near.arm * power(self.turn, turned),
            floor: mix(near.floor, far.floor, share),
            height: arc.height(at),
            look: look(&from, to, &arc, turning, progress),
        };
        let end = moment.universe().locate(near.pose().position, near.frame, moment.date);
        (perch.lifted_clear(moment), end.ok())
    }
}

/// On a long move the eye looks at the pivot, and comes round to its own look at each end.
fn look(from: &Perch, to: &Perch, arc: &Arc, turning: (f64, f64), progress: f64) -> Quat {
    let leaving = smoothstep(0.0, max(turning.0, GLANCE), progress);
    let arriving = smoothstep(min(turning.1, 1.0 - GLANCE), 1.0, progress);
    let by_the_pivot = from.look.slerp(Quat::IDENTITY, leaving).slerp(to.look, arriving);
    let is_long =
        smoothstep(0.02, 0.4, arc.top() / max(min(from.floor, to.floor), arc.top() * 1e-9));
    from.look.slerp(to.look, progress).slerp(by_the_pivot, is_long)
}

/// A share of a rotation, which may be more than half a turn.
fn power(rotation: Quat, share: f64) -> Quat {
    let axis = vec3(rotation.x, rotation.y, rotation.z);
    let angle = 2.0 * atan2(axis.length(), rotation.w);
    Quat::from_axis_angle(axis.try_normalize().unwrap_or(Vec3::UP), angle * share)
}
