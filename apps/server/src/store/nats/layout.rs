//! Where in JetStream a cluster keeps what.

use std::time::Duration;

use async_nats::Client;
use farpoint::universe::SystemId;
use futures_util::future::try_join_all;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use xxhash_rust::xxh3::xxh3_64;

use super::jetstream::{Stream, Which};
use super::objects::Objects;
use crate::store::{Key, Outcome, StoreError};

const VERSION: u32 = 1;
const FORMAT: &str = "format";
/// How long a stream knows a message's id. It has only to outlast a race between two writes.
const ID_MEMORY: Duration = Duration::from_secs(20);
/// How long the last heartbeat of a server that died is kept.
const EPITAPH: Duration = Duration::from_secs(600);

/// What is fixed when a cluster is made.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Format {
    version: u32,
    /// Streams that share the partitions' logs.
    shards: usize,
    replicas: usize,
}

impl Format {
    pub fn new(shards: usize, replicas: usize) -> Self {
        Self { version: VERSION, shards, replicas }
    }

    fn stream(self, subjects: Value) -> Value {
        json!({
            "subjects": subjects,
            "storage": "file",
            "num_replicas": self.replicas,
            "discard": "new",
            "allow_rollup_hdrs": true,
            "duplicate_window": ID_MEMORY.as_nanos() as u64,
        })
    }

    fn bucket(self, bucket: &Bucket, lifetime: Duration) -> Value {
        let mut config = self.stream(json!([bucket.subject(">")]));
        config["max_msgs_per_subject"] = json!(1);
        config["max_age"] = json!(lifetime.as_nanos() as u64);
        config
    }
}

/// A key-value bucket.
#[derive(Clone)]
pub struct Bucket {
    pub stream: Stream,
    prefix: String,
}

impl Bucket {
    fn new(client: &Client, name: &str) -> Self {
        let stream = Stream { client: client.clone(), name: format!("KV_{name}") };
        Self { stream, prefix: format!("$KV.{name}.") }
    }

    pub fn subject(&self, key: &str) -> String {
        format!("{}{key}", self.prefix)
    }

    pub fn key<'a>(&self, subject: &'a str) -> &'a str {
        subject.strip_prefix(&self.prefix).unwrap_or_default()
    }
}

pub struct Layout {
    name: String,
    /// Charters and leases.
    pub roster: Bucket,
    /// Heartbeats.
    pub nodes: Bucket,
    pub objects: Objects,
    pub logs: Vec<Stream>,
}

impl Layout {
    /// Finds a cluster's streams. With a format, it makes those that are missing.
    pub async fn open(client: &Client, name: &str, new: Option<Format>) -> Outcome<Self> {
        let roster = Bucket::new(client, &format!("{name}-roster"));
        let Format { version, shards, .. } = match new {
            Some(new) => {
                roster.stream.ensure(new.bucket(&roster, Duration::ZERO)).await?;
                let value = json!(new).to_string().into();
                roster.stream.swap(&roster.subject(FORMAT), 0, &[], value).await?;
                read_format(&roster, name).await?
            }
            None if roster.stream.info().await?.is_some() => read_format(&roster, name).await?,
            None => return Err(absent(name)),
        };
        if version != VERSION {
            return Err(StoreError::new(format!(
                "the cluster {name:?} is of version {version}, and this program reads up to {VERSION}"
            )));
        }
        let log = |shard| Stream { client: client.clone(), name: format!("{name}-log-{shard}") };
        let layout = Self {
            name: name.into(),
            nodes: Bucket::new(client, &format!("{name}-nodes")),
            objects: Objects::new(client, &format!("{name}-snapshots")),
            logs: (0..shards).map(log).collect(),
            roster,
        };
        if new.is_some() {
            layout.make(read_format(&layout.roster, name).await?).await?;
        }
        Ok(layout)
    }

    async fn make(&self, format: Format) -> Outcome<()> {
        let logs = self.logs.iter().enumerate().map(|(shard, log)| {
            (log, format.stream(json!([format!("{}.log.{shard}.>", self.name)])))
        });
        let others = [
            (&self.nodes.stream, format.bucket(&self.nodes, EPITAPH)),
            (&self.objects.stream, format.stream(json!(self.objects.subjects()))),
        ];
        let all = logs.chain(others).map(|(stream, config)| stream.ensure(config));
        try_join_all(Vec::from_iter(all)).await.map(drop)
    }

    pub fn streams(&self) -> impl Iterator<Item = &Stream> {
        [&self.roster.stream, &self.nodes.stream, &self.objects.stream]
            .into_iter()
            .chain(&self.logs)
    }

    /// The stream and the subject of a partition's log.
    pub fn log_of(&self, key: &Key) -> (&Stream, String) {
        let tail = tokens(key);
        let shard = (xxh3_64(tail.as_bytes()) % self.logs.len() as u64) as usize;
        (&self.logs[shard], format!("{}.log.{shard}.{tail}", self.name))
    }

    /// Matches the logs of a world's partitions.
    pub fn logs_of(&self, world: &str) -> String {
        format!("{}.log.*.{world}.>", self.name)
    }

    /// Where servers listen, less the id.
    pub fn trunk_prefix(&self) -> String {
        format!("{}.node.", self.name)
    }
}

/// A partition, as the end of a subject.
pub fn tokens(key: &Key) -> String {
    format!("{}.{}", key.world, key.system)
}

/// The other way.
pub fn key_of(tokens: &str) -> Option<Key> {
    let (world, system) = tokens.split_once('.')?;
    Some(Key { world: world.into(), system: system.parse::<SystemId>().ok()? })
}

async fn read_format(roster: &Bucket, name: &str) -> Outcome<Format> {
    let stored = roster.stream.get(Which::LastOf(&roster.subject(FORMAT))).await?;
    let format = serde_json::from_slice(&stored.ok_or_else(|| absent(name))?.data).ok();
    let damaged = || StoreError::new(format!("the format of the cluster {name:?} is damaged"));
    format.filter(|format: &Format| format.shards > 0).ok_or_else(damaged)
}

fn absent(name: &str) -> StoreError {
    StoreError::new(format!("this NATS has no cluster named {name:?}"))
}
