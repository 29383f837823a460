//! Comparing what a client drew with what a recording says happened.

use core::fmt;
use std::collections::BTreeSet;

use farpoint_math::Vec3;
use farpoint_save::Replay;
use farpoint_sim::{EntityId, EntityRef, Event, EventKind, World};
use farpoint_space::{FrameTree, Pose, Tick};
use serde::Serialize;

use crate::report::{called, frame_label};
use crate::{Error, text};

/// One thing that a client showed.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sighting {
    /// When, in ticks. A frame between two has a fraction.
    pub tick: f64,
    /// A craft's name, or the id of a craft or a projectile.
    pub entity: String,
    seen: Seen,
}

#[derive(Clone, Debug, PartialEq)]
enum Seen {
    At(Vec3, Option<String>),
    Hit(Option<String>),
}

impl Sighting {
    /// An entity at a position in a frame, or with `None` in its own.
    pub fn position(tick: f64, entity: String, position: Vec3, frame: Option<String>) -> Self {
        Self { tick, entity, seen: Seen::At(position, frame) }
    }

    /// An entity in contact with another, or with `None` with any.
    pub fn hit(tick: f64, entity: String, other: Option<String>) -> Self {
        Self { tick, entity, seen: Seen::Hit(other) }
    }
}

/// The first place where a client and a recording part.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Divergence {
    /// When.
    pub tick: f64,
    /// Whose.
    pub entity: String,
    /// `position`, `missing_entity`, `false_hit` or `missed_hit`.
    pub kind: &'static str,
    /// In words.
    pub detail: String,
    /// Which of the sightings, from 0. A missed hit has none.
    pub sighting: Option<usize>,
}

impl fmt::Display for Divergence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "on tick {}, {} {}", self.tick, self.entity, self.detail)
    }
}

/// How near a client has to be.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Probe {
    /// In position, m.
    pub tolerance: f64,
    /// In the time of a hit, ticks.
    pub slack: f64,
}

impl Default for Probe {
    fn default() -> Self {
        Self { tolerance: 0.01, slack: 1.0 }
    }
}

/// A contact of the recording, with every word for each side.
struct Contact {
    tick: f64,
    sides: [Vec<String>; 2],
}

impl Contact {
    fn of(event: &Event) -> Option<Self> {
        let EventKind::Contact { other, .. } = event.kind else { return None };
        let words = |id: EntityId, name: Option<&str>| vec![called(id, name), id.to_string()];
        let sides = [
            words(event.entity?, event.name.as_deref()),
            words(other, event.other_name.as_deref()),
        ];
        Some(Self { tick: event.tick.get() as f64, sides })
    }

    fn is(&self, sighting: &Sighting, slack: f64) -> bool {
        let Seen::Hit(other) = &sighting.seen else { return false };
        let is_between = |[a, b]: [usize; 2]| {
            self.sides[a].contains(&sighting.entity)
                && other.as_ref().is_none_or(|other| self.sides[b].contains(other))
        };
        (self.tick - sighting.tick).abs() <= slack && (is_between([0, 1]) || is_between([1, 0]))
    }
}

impl Probe {
    /// The first divergence of some sightings, in any order, from a replay at its start.
    ///
    /// Each position is compared. Each hit must be in the recording, and each contact of an entity that
    /// was sighted, between the first sighting and the last, must be among the hits.
    pub fn run(
        &self,
        mut replay: Replay<'_>,
        sightings: &[Sighting],
    ) -> Result<Option<Divergence>, Error> {
        let mut order: Vec<_> = sightings.iter().enumerate().collect();
        order.sort_by(|a, b| a.1.tick.total_cmp(&b.1.tick));
        let (start, end) = (replay.recording().start(), replay.recording().end());
        let span = start.get() as f64..=end.get() as f64;
        if let Some(outside) = sightings.iter().find(|it| !span.contains(&it.tick)) {
            let tick = outside.tick;
            return Err(Error::new(format!(
                "tick {tick} is not in the recording, of {start} to {end}"
            )));
        }

        let (mut contacts, mut misplaced) = (Vec::new(), None);
        for group in order.chunk_by(|a, b| a.1.tick.ceil() == b.1.tick.ceil()) {
            let tick = Tick::new(group[0].1.tick.ceil() as u64);
            replay.run_to(Tick::new(tick.get().saturating_sub(1)).max(start))?;
            let mut unordered = replay.world().clone();
            replay.run_to(tick)?;
            contacts.extend(replay.take_events().iter().filter_map(Contact::of));
            for &(index, sighting) in group {
                if misplaced.is_none()
                    && let Some(fault) = self.fault(replay.world(), sighting)?
                {
                    // A client may have seen this tick before its commands.
                    unordered.run_to(tick);
                    let stands = self.fault(&unordered, sighting)?;
                    misplaced = stands.map(|_| divergence(sighting, index, fault));
                }
            }
        }
        replay.run_to((replay.world().tick() + self.slack.ceil() as u64).min(end))?;
        contacts.extend(replay.take_events().iter().filter_map(Contact::of));
        let found = misplaced.into_iter().chain(self.hit_faults(&order, &contacts));
        Ok(found.min_by(|a, b| a.tick.total_cmp(&b.tick)))
    }

    fn fault(&self, world: &World, sighting: &Sighting) -> Result<Option<Fault>, Error> {
        let Seen::At(drawn, frame) = &sighting.seen else { return Ok(None) };
        let (entity, universe) = (EntityRef::from(sighting.entity.as_str()), world.universe());
        let craft = world.entity(entity.clone()).ok().map(|it| (it.frame, it.pose.state()));
        let round = || {
            let found = world.projectiles().into_iter().find(|it| entity == it.id.into());
            found.map(|it| (it.frame, it.state))
        };
        let Some((own, state)) = craft.or_else(round) else {
            return Ok(Some(("missing_entity", "was drawn, and is not in the world".into())));
        };
        let frame = frame.as_deref().map_or(Ok(own), |name| universe.parse_frame(name))?;
        let pose = universe.reframe(Pose::from_state(state), own, frame, world.date());
        let early = (world.tick().get() as f64 - sighting.tick) * Tick::SECONDS;
        let truth = pose.position - pose.velocity * early;
        let (gap, frame) = (drawn.distance(truth), frame_label(universe, frame));
        let detail = || {
            let [drawn, truth] = [*drawn, truth].map(|at| text::vector(at, 3));
            format!("was drawn {gap:.3} m off: at {drawn} and not {truth}, in {frame}")
        };
        Ok((gap > self.tolerance || gap.is_nan()).then(|| ("position", detail())))
    }

    fn hit_faults(&self, order: &[(usize, &Sighting)], contacts: &[Contact]) -> Vec<Divergence> {
        let hits: Vec<_> = order.iter().filter(|(_, it)| matches!(it.seen, Seen::Hit(_))).collect();
        let is_real = |hit: &Sighting| {
            let from = contacts.partition_point(|it| it.tick < hit.tick - self.slack);
            let mut near =
                contacts[from..].iter().take_while(|it| it.tick <= hit.tick + self.slack);
            near.any(|contact| contact.is(hit, self.slack))
        };
        let is_shown = |contact: &Contact| {
            let from = hits.partition_point(|it| it.1.tick < contact.tick - self.slack);
            let mut near =
                hits[from..].iter().take_while(|it| it.1.tick <= contact.tick + self.slack);
            near.any(|(_, hit)| contact.is(hit, self.slack))
        };
        let false_hit = hits.iter().find(|(_, hit)| !is_real(hit)).map(|&&(index, hit)| {
            divergence(hit, index, ("false_hit", "was shown hit, and was not".into()))
        });

        let sighted: BTreeSet<_> = order.iter().map(|(_, it)| &it.entity).collect();
        let [first, last] = [order.first(), order.last()].map(|it| it.map_or(0.0, |it| it.1.tick));
        let mut watched = contacts.iter().filter(|contact| {
            contact.tick > first
                && contact.tick <= last
                && contact.sides.iter().flatten().any(|word| sighted.contains(word))
        });
        let missed = watched.find(|contact| !is_shown(contact)).map(|contact| Divergence {
            tick: contact.tick,
            entity: contact.sides[0][0].clone(),
            kind: "missed_hit",
            detail: format!("met {}, and that was not shown", contact.sides[1][0]),
            sighting: None,
        });
        false_hit.into_iter().chain(missed).collect()
    }
}

/// A divergence's kind and detail.
type Fault = (&'static str, String);

fn divergence(sighting: &Sighting, index: usize, (kind, detail): Fault) -> Divergence {
    let (tick, entity) = (sighting.tick, sighting.entity.clone());
    Divergence { tick, entity, kind, detail, sighting: Some(index) }
}
