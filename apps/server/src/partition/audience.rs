//! Those who hear of a partition's steps.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use bytes::Bytes;
use farpoint::harness::event_json;
use farpoint::net::Pace;
use farpoint::net::host::{Step, ToClient, Votes};
use farpoint::{EntityId, Event, EventKind, Snapshot, World};
use serde_json::Value;
use tokio::sync::mpsc::{self, error::TrySendError};
use tungstenite::Message;

use crate::metrics::Metrics;

/// The events that are kept for those who poll, and that one step sends to thin clients.
const EVENTS: usize = 4096;

/// A step that has been stored.
pub(crate) struct Published {
    pub step: u64,
    /// The message for full clients.
    pub update: Bytes,
    /// If a thin client is due one.
    pub snapshot: Option<Snapshot>,
    /// If there are thin clients: each event as JSON, with the entities that it concerns.
    pub events: Vec<([Option<EntityId>; 3], Value)>,
}

pub(crate) enum Push {
    Step(Arc<Published>),
    Pace(Pace),
    /// The listener's craft has left, or the partition is no longer run there. Nothing comes after.
    Moved,
    /// A step or a pace, as the server that runs the partition has put it for this client.
    Relayed(Message),
}

pub(crate) struct Listener {
    pub pushes: mpsc::Sender<Push>,
    pub follows: Option<EntityId>,
    /// For a thin client: the steps from one snapshot to the next.
    pub every: Option<u64>,
}

#[derive(Default)]
pub(crate) struct Audience {
    listeners: BTreeMap<u64, Listener>,
    /// As they were last told.
    pace: Pace,
    /// Each with its step, and the last step of which some may be missing.
    events: VecDeque<(u64, Event)>,
    forgotten: u64,
}

impl Audience {
    /// One that knows of no event up to a step.
    pub fn after(step: u64) -> Self {
        Self { forgotten: step, ..Self::default() }
    }

    pub fn take_events_of(&mut self, other: Self) {
        (self.events, self.forgotten) = (other.events, other.forgotten);
    }

    pub fn len(&self) -> usize {
        self.listeners.len()
    }

    pub fn add(&mut self, connection: u64, listener: Listener) {
        self.listeners.insert(connection, listener);
    }

    /// The events of the steps after one, and whether some are no longer kept.
    pub fn events_after(&self, step: u64) -> (Vec<Event>, bool) {
        let from = self.events.partition_point(|(its, _)| *its <= step);
        (self.events.range(from..).map(|(_, event)| event.clone()).collect(), step < self.forgotten)
    }

    pub fn remember(&mut self, step: u64, events: Vec<Event>) {
        self.events.extend(events.into_iter().map(|event| (step, event)));
        let dropped = self.events.drain(..self.events.len().saturating_sub(EVENTS)).next_back();
        self.forgotten = dropped.map_or(self.forgotten, |(step, _)| step);
    }

    /// Forgets those who have gone, with their votes, and tells the rest if the pace has changed.
    pub fn settle(&mut self, votes: &mut Votes, standing: &Pace, metrics: &Metrics) -> Pace {
        let gone = self.listeners.extract_if(.., |_, listener| listener.pushes.is_closed());
        gone.for_each(|(connection, _)| votes.withdraw(connection));
        let pace = votes.pace(standing);
        if core::mem::replace(&mut self.pace, pace.clone()) != pace {
            self.tell(votes, metrics, |_| Push::Pace(pace.clone()));
        }
        pace
    }

    pub fn publish(&mut self, step: Step, world: &World, votes: &mut Votes, metrics: &Metrics) {
        let number = step.update.step;
        if !self.listeners.is_empty() {
            let mut thin = self.listeners.values().filter_map(|listener| listener.every);
            let described = if thin.clone().next().is_some() { EVENTS } else { 0 };
            let published = Arc::new(Published {
                step: number,
                update: ToClient::Update(step.update).to_bytes().into(),
                snapshot: thin.any(|every| number.is_multiple_of(every)).then(|| world.snapshot()),
                events: step.events.iter().take(described).map(|it| describe(world, it)).collect(),
            });
            self.tell(votes, metrics, |listener| match listener.follows {
                Some(craft) if step.departed.contains(&craft) => Push::Moved,
                _ => Push::Step(Arc::clone(&published)),
            });
        }
        self.remember(number, step.events);
    }

    /// Has them all look for the partition again.
    pub fn dismiss(&mut self) {
        let listeners = core::mem::take(&mut self.listeners);
        listeners.values().for_each(|listener| drop(listener.pushes.try_send(Push::Moved)));
    }

    /// It never waits. A listener with no room is dropped.
    fn tell(&mut self, votes: &mut Votes, metrics: &Metrics, push: impl Fn(&Listener) -> Push) {
        self.listeners.retain(|&connection, listener| {
            let sent = listener.pushes.try_send(push(listener));
            if let Err(TrySendError::Full(_)) = sent {
                metrics.slow_clients.inc();
                tracing::warn!(connection, "dropped a client that is too slow");
            }
            sent.inspect_err(|_| votes.withdraw(connection)).is_ok()
        });
    }
}

fn describe(world: &World, event: &Event) -> ([Option<EntityId>; 3], Value) {
    let (other, owner) = match event.kind {
        EventKind::Contact { other, projectile, .. } => {
            (Some(other), projectile.and_then(|it| it.owner))
        }
        EventKind::Impact { owner, .. } => (None, owner),
        _ => (None, None),
    };
    let json = serde_json::to_value(event_json(world, event)).unwrap_or_default();
    ([event.entity, other, owner], json)
}
