//! A craft's predicted path, as lines.
//!
//! Each point is drawn where it will be from one body when it is reached. So a path through several
//! spheres of influence is unbroken, and shows its true shape about the body that is looked at.

use farpoint_math::Vec3;
use farpoint_sim::{EntityId, PathPoint, Snapshot};
use farpoint_space::{Date, FrameTree, Pose, Tick};
use farpoint_universe::{BodyId, Universe};

use crate::{Scene, Subject, Trace, TraceKind};

/// The body that paths are drawn about, and a tick whose date is known.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Plotting {
    centre: BodyId,
    epoch: (Tick, Date),
}

impl Plotting {
    pub fn new(centre: BodyId, snapshot: &Snapshot) -> Self {
        Self { centre, epoch: (snapshot.tick(), snapshot.date()) }
    }

    fn place(&self, universe: &Universe, point: &PathPoint) -> Vec3 {
        let (frame, (tick, date)) = (universe.frame_of(self.centre), self.epoch);
        let date = date.plus_seconds(point.tick.seconds_since(tick));
        universe.reframe(Pose::from_state(point.state), point.frame, frame, date).position
    }
}

#[derive(Debug)]
pub(crate) struct Path {
    pub craft: EntityId,
    points: Vec<PathPoint>,
    /// Each point from a body's centre. Placing them costs an ephemeris apiece.
    placed: Option<(BodyId, Vec<Vec3>)>,
}

impl Path {
    pub fn new(craft: EntityId, points: Vec<PathPoint>) -> Self {
        Self { craft, points, placed: None }
    }

    /// A trace for each burn and each coast that is still to come, starting at the craft.
    pub fn traces(&mut self, scene: &Scene) -> Vec<Trace> {
        let Some(plotting) = scene.plotting else { return Vec::new() };
        let Some(centre) = scene.body(plotting.centre) else { return Vec::new() };
        self.placed.take_if(|(body, _)| *body != plotting.centre);
        let (_, places) = self.placed.get_or_insert_with(|| {
            let places = self.points.iter().map(|point| plotting.place(&scene.universe, point));
            (plotting.centre, places.collect())
        });

        let (now, subject) = (plotting.epoch.0, Subject::Entity(self.craft));
        let next = self.points.partition_point(|point| point.tick <= now).max(1);
        let mut start = scene.locate(subject).map(|(offset, _)| (offset, now));
        let mut traces: Vec<Trace> = Vec::new();
        for at in next..self.points.len() {
            let before = &self.points[at - 1];
            let kind = if before.thrusting { TraceKind::Burn } else { TraceKind::Coast };
            let (offset, tick) =
                start.take().unwrap_or((centre.offset + places[at - 1], before.tick));
            if traces.last().is_none_or(|trace| trace.kind != kind) {
                traces.push(Trace {
                    ticks: vec![tick],
                    ..Trace::new(kind, subject, vec![offset], 1.0)
                });
            }
            let trace = traces.last_mut().expect("one has just been begun");
            trace.offsets.push(centre.offset + places[at]);
            trace.ticks.push(self.points[at].tick);
        }
        traces
    }
}

impl Scene {
    /// From the eye to where a point of a prediction is drawn, unless the eye is far from any body.
    pub fn offset_of(&self, point: &PathPoint) -> Option<Vec3> {
        let plotting = self.plotting?;
        Some(self.body(plotting.centre)?.offset + plotting.place(&self.universe, point))
    }
}
