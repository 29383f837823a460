//! A cluster as an onlooker sees it.

use std::time::Duration;

use futures_util::future::try_join_all;
use serde::Serialize;
use serde_json::Value;

use crate::realm::Charter;
use crate::store::{Holder, Nats, Ownership, Store};
use crate::{Error, lock};

/// A server that is alive sends several heartbeats in this time.
const WATCH: Duration = Duration::from_secs(1);

/// What [`Cluster::status`](super::Cluster::status) finds.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ClusterStatus {
    /// The servers that are alive.
    pub nodes: Vec<NodeStatus>,
    /// In order of name.
    pub worlds: Vec<WorldStatus>,
    /// What it keeps in JetStream.
    pub streams: Vec<StreamStatus>,
}

/// One of a cluster's servers.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct NodeStatus {
    /// It is new each time that the server starts.
    pub id: String,
    /// Where it listens.
    pub address: String,
    /// Of Farpoint.
    pub version: String,
    /// Those that it runs.
    pub partitions: usize,
    /// Whether it is stopping.
    pub leaving: bool,
}

/// One of a cluster's worlds, and the numbers of its partitions.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct WorldStatus {
    /// Its name.
    pub name: String,
    /// Those that a server runs.
    pub running: usize,
    /// Those that no server has taken up yet.
    pub waiting: usize,
    /// Those that are empty, and cost nothing.
    pub resting: usize,
    /// Whether a move of it is unfinished.
    pub moving: bool,
}

/// One of a cluster's streams.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct StreamStatus {
    /// Its name in JetStream.
    pub name: String,
    /// The NATS server that leads it.
    pub leader: Option<String>,
    /// The copies that it should have.
    pub replicas: usize,
    /// Those that are up to date.
    pub current: usize,
    /// How many it holds.
    pub messages: u64,
    /// Their size.
    pub bytes: u64,
}

impl ClusterStatus {
    /// Whether every partition that needs a server has one, and every stream has all its copies.
    pub fn is_healthy(&self) -> bool {
        self.worlds.iter().all(|world| world.waiting == 0)
            && self.streams.iter().all(|stream| stream.current >= stream.replicas)
    }

    pub(super) async fn of(nats: &Nats) -> Result<Self, Error> {
        let before = lock(&nats.roster).nodes.values().map(|node| node.sequence).max();
        tokio::time::sleep(WATCH).await;
        nats.catch_up().await?;
        let mut nodes = Vec::new();
        for (id, node) in
            lock(&nats.roster).nodes.iter().filter(|(_, it)| Some(it.sequence) > before)
        {
            let (id, address) = (id.clone(), node.last.address.clone());
            let (version, leaving) = (node.last.version.clone(), node.last.is_leaving);
            nodes.push(NodeStatus { id, address, version, partitions: 0, leaving });
        }

        let mut worlds = Vec::new();
        for (name, stored) in nats.worlds() {
            let charter = Charter::from_bytes(&name, &stored)?;
            let moving = charter.moving_to.is_some();
            let mut world = WorldStatus { name, running: 0, waiting: 0, resting: 0, moving };
            for (_, lease) in nats.leases(&charter.id) {
                let holds = |node: &&mut NodeStatus| lease.holder == Holder::Node(node.id.clone());
                match nodes.iter_mut().find(holds) {
                    Some(node) => {
                        (node.partitions, world.running) = (node.partitions + 1, world.running + 1)
                    }
                    None if lease.holder == Holder::Idle => world.resting += 1,
                    None => world.waiting += 1,
                }
            }
            worlds.push(world);
        }

        let streams = nats.layout.streams().map(|stream| async {
            let info = stream.info().await?.unwrap_or_default();
            Ok::<_, Error>(StreamStatus::new(&stream.name, &info))
        });
        Ok(Self { nodes, worlds, streams: try_join_all(Vec::from_iter(streams)).await? })
    }
}

impl StreamStatus {
    fn new(name: &str, info: &Value) -> Self {
        let (cluster, state) = (&info["cluster"], &info["state"]);
        let leader = cluster["leader"].as_str().map(String::from);
        let followers = cluster["replicas"].as_array().into_iter().flatten();
        // A follower of a busy stream is always a message or two behind, so `current` comes and goes.
        let is_keeping_up = |it: &&Value| {
            it["offline"] != true
                && it["active"].as_u64().is_some_and(|ns| ns > 0 && ns < 3_000_000_000)
        };
        let is_led = leader.is_some() || (cluster.is_null() && !state.is_null());
        Self {
            name: name.into(),
            leader,
            replicas: info["config"]["num_replicas"].as_u64().unwrap_or(1) as usize,
            current: usize::from(is_led) + followers.filter(is_keeping_up).count(),
            messages: state["messages"].as_u64().unwrap_or(0),
            bytes: state["bytes"].as_u64().unwrap_or(0),
        }
    }
}
