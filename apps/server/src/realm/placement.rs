//! Which server runs which partition.
//!
//! Every server ranks the living ones in the same way for each partition, by a hash of the two. So they
//! agree with no talk, the counts come out even, and a server that comes or goes moves only its own share.

use std::sync::Arc;

use farpoint::universe::SystemId;
use xxhash_rust::xxh3::xxh3_64;

use super::{Realm, stopped};
use crate::lock;
use crate::partition::{Denial, Ending, Local};
use crate::store::{Holder, Node};

/// Running partitions that a server hands to another in one round of tending.
const HANDED_AT_ONCE: usize = 16;

pub(crate) enum Route {
    Here(Local),
    There(String),
}

impl Realm {
    fn preferred<'a>(&self, system: SystemId, nodes: &'a [Node]) -> Option<&'a Node> {
        let rank = |node: &&Node| xxh3_64(format!("{} {} {system}", node.id, self.id).as_bytes());
        nodes.iter().filter(|node| !node.is_leaving).max_by_key(rank)
    }

    /// The way to a partition, as far as this server knows. One that falls to it is started.
    pub fn route(self: &Arc<Self>, system: SystemId) -> Result<Route, Denial> {
        let (mut running, backend) = (lock(&self.running), &self.services.backend);
        let running = running.as_mut().ok_or(Denial::Elsewhere)?;
        if let Some(local) = running.get(&system) {
            return Ok(Route::Here(local.clone()));
        }
        let node = match backend.lease(&self.key(system)).map(|lease| lease.holder) {
            Some(Holder::Node(node)) => node,
            _ => self.preferred(system, &backend.nodes()).ok_or(Denial::Elsewhere)?.id.clone(),
        };
        if node != backend.node() {
            return Ok(Route::There(node));
        }
        Ok(Route::Here(running.entry(system).or_insert_with(|| Local::start(self, system)).clone()))
    }

    /// Fails once this server has stopped serving the world.
    pub fn check_is_served(&self) -> Result<(), crate::problem::Problem> {
        lock(&self.running).as_ref().map(drop).ok_or_else(stopped)
    }

    /// The partitions that run on this server.
    pub fn locals(&self) -> Vec<Local> {
        lock(&self.running).iter().flat_map(|running| running.values().cloned()).collect()
    }

    /// Called by a partition's task as it ends.
    pub fn forget(&self, system: SystemId) {
        lock(&self.running).as_mut().map(|running| running.remove(&system));
    }

    /// Takes up what falls to this server, and lets go of what does not.
    pub fn tend(self: &Arc<Self>) {
        let backend = &self.services.backend;
        let (nodes, me, mut room) = (backend.nodes(), backend.node(), HANDED_AT_ONCE);
        for (system, lease) in backend.leases(&self.id) {
            let local = lock(&self.running).as_ref().and_then(|all| all.get(&system).cloned());
            let Some(local) = local else {
                if lease.holder != Holder::Idle {
                    _ = self.route(system);
                }
                continue;
            };
            let Some(epoch) = local.epoch() else { continue };
            let is_anothers = |node: &Node| node.id != me && node.is_settled;
            let ending = if lease.epoch > epoch && lease.holder != Holder::Node(me.into()) {
                Ending::Abandon
            } else if room > 0 && self.preferred(system, &nodes).is_some_and(is_anothers) {
                room -= 1;
                Ending::HandOn
            } else {
                continue;
            };
            local.tell_to_end(ending);
        }
    }
}
