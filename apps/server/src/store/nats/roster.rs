//! This server's copy of the charters, the leases and the heartbeats.
//!
//! A server is dead to an observer that has been in touch with NATS for two seconds and heard nothing from
//! it. No two clocks are compared, and time when NATS is away counts against nobody.

use std::collections::BTreeMap;
use std::time::Duration;

use bytes::Bytes;
use farpoint::universe::SystemId;
use serde::{Deserialize, Serialize};

use super::layout::key_of;
use crate::store::{Holder, Key, Lease, Node};

pub const LEASE: Duration = Duration::from_secs(2);
/// How long a server is heard from before running partitions are handed to it. It is longer than a lease, so
/// the last heartbeat of one that is dead never settles.
const SETTLING: Duration = Duration::from_secs(3);
const FORGOTTEN: Duration = Duration::from_secs(600);

/// Keys of the roster's bucket start with these. An empty value is a deletion.
pub const WORLD: &str = "world.";
pub const LEASE_OF: &str = "lease.";
/// Its value is the id of the world that was last erased under this name.
pub const ERASED: &str = "erased.";

#[derive(Clone, Serialize, Deserialize)]
pub struct Heartbeat {
    pub address: String,
    pub version: String,
    pub is_leaving: bool,
}

pub struct Heard {
    pub last: Heartbeat,
    pub sequence: u64,
    silence: Duration,
    /// How long it has been alive without a break.
    age: Duration,
}

#[derive(Default)]
pub struct Roster {
    /// With the sequence of each, which a deleted one keeps.
    charters: BTreeMap<String, (u64, Bytes)>,
    leases: BTreeMap<String, BTreeMap<SystemId, Lease>>,
    pub nodes: BTreeMap<String, Heard>,
}

impl Roster {
    /// Takes in an entry of the roster's bucket, unless it has a later one.
    pub fn note(&mut self, key: &str, sequence: u64, value: Bytes) {
        if let Some(name) = key.strip_prefix(WORLD) {
            let known = self.charters.entry(name.into()).or_default();
            if known.0 < sequence {
                *known = (sequence, value);
            }
        } else if key.starts_with(ERASED) {
            self.leases.remove(&*String::from_utf8_lossy(&value));
        } else if let Some(Key { world, system }) = key.strip_prefix(LEASE_OF).and_then(key_of)
            && let Ok(holder) = serde_json::from_slice(&value)
        {
            let leases = self.leases.entry(world).or_default();
            if leases.get(&system).is_none_or(|known| known.epoch < sequence) {
                leases.insert(system, Lease { holder, epoch: sequence });
            }
        }
    }

    pub fn note_heartbeat(&mut self, node: &str, sequence: u64, value: &[u8]) {
        let known = self.nodes.remove(node).filter(|known| known.silence < LEASE);
        if let Ok(last) = serde_json::from_slice(value) {
            let age = known.map_or(Duration::ZERO, |known| known.age);
            self.nodes.insert(node.into(), Heard { last, sequence, silence: Duration::ZERO, age });
        }
    }

    /// Counts time during which every heartbeat would have been heard.
    pub fn pass(&mut self, time: Duration) {
        self.nodes.retain(|_, node| {
            (node.silence, node.age) = (node.silence + time, node.age + time);
            node.silence < FORGOTTEN
        });
    }

    /// Gives the living a whole lease to find NATS again.
    pub fn pardon(&mut self) {
        let living = self.nodes.values_mut().filter(|node| node.silence < LEASE);
        living.for_each(|node| node.silence = Duration::ZERO);
    }

    pub fn living(&self) -> Vec<Node> {
        let living = self.nodes.iter().filter(|(_, node)| node.silence < LEASE);
        let node = |(id, node): (&String, &Heard)| Node {
            id: id.clone(),
            is_leaving: node.last.is_leaving,
            is_settled: node.age > SETTLING,
        };
        living.map(node).collect()
    }

    pub fn charter(&self, name: &str) -> (u64, Option<Bytes>) {
        let (sequence, charter) = self.charters.get(name).cloned().unwrap_or_default();
        (sequence, Some(charter).filter(|charter| !charter.is_empty()))
    }

    pub fn worlds(&self) -> BTreeMap<String, Bytes> {
        let names = self.charters.keys();
        names.filter_map(|name| Some((name.clone(), self.charter(name).1?))).collect()
    }

    pub fn lease(&self, key: &Key) -> Option<Lease> {
        Some(self.in_force(self.leases.get(&key.world)?.get(&key.system)?))
    }

    pub fn leases(&self, world: &str) -> Vec<(SystemId, Lease)> {
        let leases = self.leases.get(world).into_iter().flatten();
        leases.map(|(&system, lease)| (system, self.in_force(lease))).collect()
    }

    fn in_force(&self, lease: &Lease) -> Lease {
        match &lease.holder {
            Holder::Node(id) if self.nodes.get(id).is_none_or(|node| node.silence >= LEASE) => {
                Lease { holder: Holder::Wanted, epoch: lease.epoch }
            }
            _ => lease.clone(),
        }
    }
}
