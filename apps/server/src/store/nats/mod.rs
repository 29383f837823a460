//! Both ports on NATS JetStream, which supplies the consensus and the storage.

mod chain;
mod jetstream;
mod layout;
mod leases;
mod objects;
mod roster;
mod writer;

use std::collections::BTreeMap;
use std::sync::Mutex;

use async_nats::Client;
use bytes::Bytes;
use futures_util::{StreamExt, TryStreamExt, stream};
use tokio::time::Instant;

use self::jetstream::Swapped;
pub(crate) use self::layout::Format;
use self::layout::Layout;
use self::leases::Tail;
use self::roster::{ERASED, Heartbeat, LEASE_OF, Roster, WORLD};
use super::{History, Key, Opened, Outcome, Pending, Reach, Store, StoreError};
use crate::{lock, random_hex};

/// Marks an empty value as a deletion, for other readers of a bucket.
const DELETED: (&str, &str) = ("KV-Operation", "DEL");
/// Requests that one job has under way at once.
const AT_ONCE: usize = 32;

pub(crate) struct Nats {
    pub layout: Layout,
    pub roster: Mutex<Roster>,
    /// New for each process.
    node: String,
    tail: tokio::sync::Mutex<Tail>,
    /// `None` unless it is serving. It is held while one is sent, so none follows the farewell.
    heartbeat: tokio::sync::Mutex<Option<Heartbeat>>,
    /// Since when heartbeats have failed, and why.
    trouble: Mutex<Option<(Instant, StoreError)>>,
}

impl Nats {
    /// With a format, it makes the cluster's streams if need be.
    pub async fn new(client: &Client, name: &str, new: Option<Format>) -> Outcome<Self> {
        let nats = Self {
            layout: Layout::open(client, name, new).await?,
            roster: Mutex::default(),
            node: random_hex::<6>(),
            tail: Tail::START.into(),
            heartbeat: None.into(),
            trouble: Mutex::default(),
        };
        nats.catch_up().await.map(|()| nats)
    }

    /// Changes an entry of the roster, there and here, if it is still of a sequence.
    async fn swap_entry(&self, key: &str, expected: u64, value: Bytes) -> Outcome<Swapped> {
        let bucket = &self.layout.roster;
        let headers: &[_] = if value.is_empty() { &[DELETED] } else { &[] };
        let swapped =
            bucket.stream.swap(&bucket.subject(key), expected, headers, value.clone()).await?;
        if let Swapped::At(sequence) = swapped {
            lock(&self.roster).note(key, sequence, value);
        }
        Ok(swapped)
    }
}

async fn for_each<T, F: Future<Output = Outcome<()>>>(
    items: Vec<T>,
    act: impl Fn(T) -> F,
) -> Outcome<()> {
    let jobs = Vec::from_iter(items.into_iter().map(act));
    stream::iter(jobs).buffer_unordered(AT_ONCE).try_collect().await
}

impl Store for Nats {
    fn worlds(&self) -> BTreeMap<String, Bytes> {
        lock(&self.roster).worlds()
    }

    fn swap_world<'a>(
        &'a self,
        name: &'a str,
        before: Option<Bytes>,
        after: Option<Bytes>,
    ) -> Pending<'a, bool> {
        Box::pin(async move {
            self.catch_up().await?;
            let (sequence, known) = lock(&self.roster).charter(name);
            if known != before {
                return Ok(false);
            }
            match self
                .swap_entry(&format!("{WORLD}{name}"), sequence, after.unwrap_or_default())
                .await?
            {
                Swapped::Unsure => {
                    Err(StoreError::new("NATS lost the answer to a change of a world"))
                }
                swapped => Ok(swapped != Swapped::Beaten),
            }
        })
    }

    fn erase<'a>(&'a self, world: &'a str) -> Pending<'a, ()> {
        Box::pin(async move {
            let (layout, roster) = (&self.layout, &self.layout.roster);
            let leases =
                roster.stream.subjects(&roster.subject(&format!("{LEASE_OF}{world}.>"))).await?;
            for_each(leases, |it| async move { roster.stream.clear(&it).await }).await?;
            // Readers are not told of what is removed, so this tells them.
            let key = format!("{ERASED}{}", world.rsplit_once('-').map_or(world, |(name, _)| name));
            let id = Bytes::from(world.to_owned());
            let sequence = roster.stream.put(&roster.subject(&key), &[], id.clone()).await?;
            lock(&self.roster).note(&key, sequence, id);
            for log in &layout.logs {
                let subjects = log.subjects(&layout.logs_of(world)).await?;
                for_each(subjects, |it| async move { log.clear(&it).await }).await?;
            }
            layout.objects.remove_all_of(world).await
        })
    }

    fn open<'a>(&'a self, key: &'a Key, epoch: u64) -> Pending<'a, Opened> {
        Box::pin(writer::open(&self.layout, key, epoch))
    }

    fn load<'a>(&'a self, key: &'a Key, reach: Reach) -> Pending<'a, Option<History>> {
        Box::pin(writer::load(&self.layout, key, reach))
    }
}
