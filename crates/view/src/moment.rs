//! The one instant that a frame shows.

use farpoint_math::{Quat, State};
use farpoint_sim::{EntityId, EntityState, Snapshot};
use farpoint_space::{Date, FrameTree, Pose, Tick};
use farpoint_universe::{BodyId, BodyRef, Universe};

use crate::ViewError;

/// Snapshots further apart than this say nothing of the last tick, s.
const LONGEST_SPAN: f64 = 8.0 * Tick::SECONDS;
/// A craft that ends this far from where its velocities lead has been teleported, m.
const JUMP: f64 = 0.5;

/// The latest snapshot, and an earlier one if that is recent.
#[derive(Clone, Debug)]
pub(crate) struct Timeline {
    pub now: Snapshot,
    before: Option<Snapshot>,
}

impl Timeline {
    pub fn new(now: Snapshot) -> Self {
        Self { now, before: None }
    }

    /// Takes another snapshot. One of the same instant replaces the latest.
    pub fn push(&mut self, next: Snapshot) {
        let span = next.date().seconds_since(self.now.date());
        let latest = core::mem::replace(&mut self.now, next);
        if span != 0.0 {
            self.before = Some(latest).filter(|_| (0.0..=LONGEST_SPAN).contains(&span));
        }
    }

    /// Whether an entity has been teleported between the latest snapshot and `next`.
    pub fn jumps(&self, entity: EntityId, next: &Snapshot) -> bool {
        let span = next.date().seconds_since(self.now.date());
        (0.0..=LONGEST_SPAN).contains(&span)
            && next.entity(entity).is_some_and(|now| {
                self.now
                    .entity(entity)
                    .and_then(|then| earlier_pose(&self.now, then, now, span))
                    .is_none()
            })
    }

    /// The instant `alpha` of the way through the latest tick, or one that is held.
    pub fn at(&self, alpha: f64, held: Option<Date>) -> Moment<'_> {
        let back = (1.0 - alpha) * Tick::SECONDS;
        let before = self.before.as_ref().filter(|_| back > 0.0);
        Moment {
            now: &self.now,
            before: before.map(|before| (before, self.now.date().seconds_since(before.date()))),
            back,
            date: held.unwrap_or_else(|| self.now.date().plus_seconds(-back)),
            is_held: held.is_some(),
        }
    }
}

/// Where an entity was in an earlier snapshot, in the frame that it is in now, if it flew from there.
fn earlier_pose(
    before: &Snapshot,
    then: &EntityState,
    now: &EntityState,
    span: f64,
) -> Option<Pose> {
    let pose = match then.frame == now.frame {
        true => then.pose,
        false => before.universe().reframe(then.pose, then.frame, now.frame, before.date()),
    };
    let led_to = pose.position + (pose.velocity + now.pose.velocity) * (span / 2.0);
    let leeway = JUMP + pose.velocity.distance(now.pose.velocity) * span;
    (led_to.distance(now.pose.position) <= leeway).then_some(pose)
}

/// A render time. Camera, bodies, craft and traces all take it from here.
#[derive(Clone, Copy)]
pub(crate) struct Moment<'a> {
    pub now: &'a Snapshot,
    /// With the seconds from it to `now`.
    pub before: Option<(&'a Snapshot, f64)>,
    /// Seconds from this instant to `now`: at most a tick.
    pub back: f64,
    pub date: Date,
    /// Whether the date is a photographer's, at which no craft is known.
    pub is_held: bool,
}

impl<'a> Moment<'a> {
    pub fn universe(&self) -> &'a Universe {
        self.now.universe()
    }

    /// A body that exists and still stands.
    pub fn body(&self, id: BodyId) -> Result<BodyRef<'a>, ViewError> {
        let body = self.universe().get(id).ok_or(ViewError::UnknownBody)?;
        match self.now.is_destroyed(id) {
            true => Err(ViewError::Destroyed(body.name().into())),
            false => Ok(body),
        }
    }

    pub fn entity(&self, id: EntityId) -> Result<&'a EntityState, ViewError> {
        self.now.entity(id).ok_or(ViewError::UnknownEntity(id))
    }

    /// An entity's pose at this instant, in the frame that the latest snapshot has it in.
    ///
    /// Under warp there is no recent snapshot to go by, and it is stepped back along its velocity.
    pub fn pose_of(&self, entity: &EntityState) -> Pose {
        self.pose_since(self.before.and_then(|(before, _)| before.entity(entity.id)), entity)
    }

    /// Every entity with its [`Self::pose_of`], by one pass through both snapshots.
    pub fn poses(&self) -> impl Iterator<Item = (&'a EntityState, Pose)> {
        let mut earlier =
            self.before.map_or(&[][..], |(before, _)| before.entities()).iter().peekable();
        self.now.entities().iter().map(move |entity| {
            while earlier.next_if(|then| then.id < entity.id).is_some() {}
            (entity, self.pose_since(earlier.next_if(|then| then.id == entity.id), entity))
        })
    }

    fn pose_since(&self, then: Option<&EntityState>, entity: &EntityState) -> Pose {
        let now = entity.pose;
        if self.back == 0.0 {
            return now;
        }
        let earlier = self
            .before
            .and_then(|(before, span)| Some((earlier_pose(before, then?, entity, span)?, span)));
        let Some((then, span)) = earlier else {
            let turn = Quat::from_rotation_vector(now.angular_velocity * -self.back);
            let position = now.position - now.velocity * self.back;
            return Pose { position, orientation: turn * now.orientation, ..now };
        };
        let share = self.back / span;
        let State { position, velocity } = hermite(now.state(), then.state(), -span, share);
        let orientation = match then.orientation == now.orientation {
            true => now.orientation,
            false => now.orientation.slerp(then.orientation, share),
        };
        Pose { position, velocity, orientation, ..now }
    }
}

/// The cubic through two states that are `span` seconds apart, `share` of the way from the first.
pub(crate) fn hermite(from: State, to: State, span: f64, share: f64) -> State {
    let (chord, start, end) =
        (to.position - from.position, from.velocity * span, to.velocity * span);
    let (square, cube) = (chord * 3.0 - start * 2.0 - end, start + end - chord * 2.0);
    let position = from.position + (start + (square + cube * share) * share) * share;
    State::new(position, from.velocity.lerp(to.velocity, share))
}
