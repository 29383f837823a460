//! What is near a point, for a thin client.

use farpoint::harness::frame_label;
use farpoint::space::{FrameTree, Pose};
use farpoint::{EntityId, FrameId, Quat, Snapshot, Tick, Vec3};
use serde::Serialize;

#[derive(Clone)]
pub(super) struct Watch {
    follows: Option<EntityId>,
    /// Where that craft was last, or the point that is watched.
    centre: (FrameId, Vec3),
    radius: f64,
    /// The most craft in a message, and the most projectiles. The nearest are sent.
    most: usize,
    /// The craft of the last message, in order.
    near: Vec<EntityId>,
}

/// All of it is in one frame, the centre's.
#[derive(Serialize)]
pub(super) struct States<'a> {
    tick: Tick,
    frame: String,
    centre: Vec3,
    entities: Vec<Seen<'a>>,
    projectiles: Vec<Seen<'a>>,
    /// How many more are within the radius.
    omitted: usize,
}

#[derive(Serialize)]
struct Seen<'a> {
    #[serde(serialize_with = "as_text")]
    id: EntityId,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
    position: Vec3,
    velocity: Vec3,
    #[serde(skip_serializing_if = "Option::is_none")]
    orientation: Option<Quat>,
}

fn as_text<S: serde::Serializer>(id: &EntityId, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(id)
}

impl Watch {
    pub fn new(
        follows: Option<EntityId>,
        centre: (FrameId, Vec3),
        radius: f64,
        most: usize,
    ) -> Self {
        Self { follows, centre, radius, most, near: follows.into_iter().collect() }
    }

    /// Whether an event about these entities is for this client. One about none is for all.
    pub fn concerns(&self, entities: &[Option<EntityId>]) -> bool {
        let mut entities = entities.iter().flatten().peekable();
        entities.peek().is_none() || entities.any(|id| self.near.binary_search(id).is_ok())
    }

    pub fn look<'a>(&mut self, snapshot: &'a Snapshot) -> States<'a> {
        if let Some(craft) = self.follows.and_then(|id| snapshot.entity(id)) {
            self.centre = (craft.frame, craft.pose.position);
        }
        let ((frame, centre), universe) = (self.centre, snapshot.universe());
        // Neighbours in id order are mostly in one frame.
        let mut known = (frame, Pose::IDENTITY);
        let mut place = |from: FrameId, pose: Pose| {
            if from != frame && from != known.0 {
                known = (from, universe.reframe(Pose::IDENTITY, from, frame, snapshot.date()));
            }
            let pose = if from == frame { pose } else { known.1.compose(pose) };
            ((pose.position - centre).length_squared() <= self.radius * self.radius).then_some(pose)
        };
        let entities = snapshot.entities().iter().filter_map(|craft| {
            let Pose { position, velocity, orientation, .. } = place(craft.frame, craft.pose)?;
            let (id, name) = (craft.id, craft.name.as_deref());
            Some(Seen { id, name, position, velocity, orientation: Some(orientation) })
        });
        let mut entities: Vec<_> = entities.collect();
        let projectiles = snapshot.projectiles().iter().filter_map(|round| {
            let Pose { position, velocity, .. } =
                place(round.frame, Pose::from_state(round.state))?;
            Some(Seen { id: round.id, name: None, position, velocity, orientation: None })
        });
        let mut projectiles: Vec<_> = projectiles.collect();
        let omitted =
            trim(&mut entities, self.most, centre) + trim(&mut projectiles, self.most, centre);
        self.near = entities.iter().map(|seen| seen.id).collect();
        let (tick, frame) = (snapshot.tick(), frame_label(universe, frame));
        States { tick, frame, centre, entities, projectiles, omitted }
    }
}

/// Keeps the nearest, in id order, and returns how many it dropped.
fn trim(seen: &mut Vec<Seen<'_>>, most: usize, centre: Vec3) -> usize {
    let dropped = seen.len().saturating_sub(most);
    if dropped > 0 {
        let distance = |seen: &Seen<'_>| (seen.position - centre).length_squared();
        seen.select_nth_unstable_by(most, |a, b| distance(a).total_cmp(&distance(b)));
        seen.truncate(most);
        seen.sort_unstable_by_key(|seen| seen.id);
    }
    dropped
}
