//! A session, and what it has lent to C.

use std::collections::{BTreeMap, VecDeque};
use std::ffi::CString;

use farpoint::harness::{event_json, frame_label};
use farpoint::space::{FrameTree, Pose};
use farpoint::{Event, EventKind, FrameId, Session, World};

use crate::boundary::{Fault, Lent, c_string};
use crate::{FarpointEntity, FarpointEvent, FarpointProjectile};

/// Events that wait to be read. Past it, the oldest are dropped.
const BACKLOG: usize = 1 << 20;

/// A world, its clock and its verbs.
pub struct FarpointSession {
    pub(crate) session: Session,
    /// Set during a call, so it stays set after a panic.
    pub(crate) is_unsound: bool,
    pub(crate) reply: CString,
    pub(crate) hash: CString,
    pub(crate) save: Vec<u8>,
    unread: VecDeque<Event>,
    entities: Lent<FarpointEntity>,
    projectiles: Vec<FarpointProjectile>,
    events: Lent<FarpointEvent>,
}

/// Measures from one craft, in its frame's axes.
struct Origin<'w> {
    world: &'w World,
    frame: FrameId,
    pose: Pose,
}

impl<'w> Origin<'w> {
    fn at(world: &'w World, craft: &str) -> Result<Self, Fault> {
        Ok(world.entity(craft).map(|craft| Self { world, frame: craft.frame, pose: craft.pose })?)
    }

    fn see(&self, pose: Pose, frame: FrameId) -> Pose {
        let reframe = || self.world.universe().reframe(pose, frame, self.frame, self.world.date());
        let mut seen = if frame == self.frame { pose } else { reframe() };
        (seen.position, seen.velocity) =
            (seen.position - self.pose.position, seen.velocity - self.pose.velocity);
        seen
    }
}

impl FarpointSession {
    pub(crate) fn new(session: Session) -> Self {
        let (reply, hash, save, entities, projectiles, events) = Default::default();
        let unread = session.events().cloned().collect();
        Self {
            session,
            is_unsound: false,
            reply,
            hash,
            save,
            unread,
            entities,
            projectiles,
            events,
        }
    }

    pub(crate) fn note(&mut self, events: Vec<Event>) {
        self.unread.extend(events);
        self.unread.drain(..self.unread.len().saturating_sub(BACKLOG));
    }

    pub(crate) fn execute(&mut self, line: &str) -> Result<(), Fault> {
        let (before, reply) = (self.session.event_count(), self.session.execute(line)?);
        let count = (self.session.event_count() - before) as usize;
        let mut events = Vec::from_iter(self.session.events().rev().take(count).cloned());
        events.reverse();
        self.note(events);
        self.reply =
            c_string(serde_json::json!({ "text": reply.to_string(), "data": reply }).to_string());
        Ok(())
    }

    pub(crate) fn entities(&mut self, origin: Option<&str>) -> Result<&[FarpointEntity], Fault> {
        let (world, lent) = (self.session.world(), &mut self.entities);
        let (origin, mut labels) =
            (origin.map(|it| Origin::at(world, it)).transpose()?, BTreeMap::new());
        lent.clear();
        for craft in world.snapshot().entities() {
            let seen = |origin: &Origin<'_>| (origin.frame, origin.see(craft.pose, craft.frame));
            let (frame, pose) = origin.as_ref().map_or((craft.frame, craft.pose), seen);
            let record = FarpointEntity {
                id: craft.id.into(),
                name: lent.keep(craft.name.as_deref().unwrap_or_default()),
                frame: *labels
                    .entry(frame)
                    .or_insert_with(|| lent.keep(frame_label(world.universe(), frame))),
                position: pose.position.into(),
                velocity: pose.velocity.into(),
                orientation: pose.orientation.into(),
                angular_velocity: pose.angular_velocity.into(),
                throttle: craft.controls.throttle,
                status: craft.status.into(),
            };
            lent.records.push(record);
        }
        Ok(&lent.records)
    }

    pub(crate) fn projectiles(&mut self, origin: &str) -> Result<&[FarpointProjectile], Fault> {
        let world = self.session.world();
        let origin = Origin::at(world, origin)?;
        self.projectiles.clear();
        self.projectiles.extend(world.projectiles().iter().map(|round| {
            let pose = origin.see(Pose::from_state(round.state), round.frame);
            FarpointProjectile {
                id: round.id.into(),
                position: pose.position.into(),
                velocity: pose.velocity.into(),
            }
        }));
        Ok(&self.projectiles)
    }

    pub(crate) fn events(&mut self) -> &[FarpointEvent] {
        self.events.clear();
        for event in self.unread.drain(..) {
            let other =
                if let EventKind::Contact { other, .. } = event.kind { Some(other) } else { None };
            let [entity, other] =
                [event.entity, other].map(|id| id.map(Into::into).unwrap_or_default());
            let kind = self.events.keep(event.kind.name());
            let json = self
                .events
                .keep(serde_json::json!(event_json(self.session.world(), &event)).to_string());
            self.events.records.push(FarpointEvent {
                tick: event.tick.get(),
                entity,
                other,
                kind,
                json,
            });
        }
        &self.events.records
    }
}
