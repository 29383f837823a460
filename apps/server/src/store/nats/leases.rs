//! Ownership over JetStream: heartbeats, and leases that change by compare-and-set.

use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use farpoint::universe::SystemId;
use serde_json::json;
use tokio::time::{Instant, MissedTickBehavior};

use super::jetstream::{Fault, Stored, Swapped, Which};
use super::layout::{Bucket, tokens};
use super::roster::{Heartbeat, LEASE, LEASE_OF};
use super::{DELETED, Nats};
use crate::lock;
use crate::store::{Holder, Key, Lease, Node, Outcome, Ownership, Pending, StoreError};

const HEARTBEAT: Duration = Duration::from_millis(250);
/// NATS 2.9 passes over an entry that it cannot read just then, so each is read again within this time.
const SECOND_LOOK: Duration = Duration::from_secs(5);
/// Tries at a lease that others keep changing.
const TRIES: usize = 8;

/// How far the two buckets have been read.
pub struct Tail {
    roster: u64,
    nodes: u64,
    /// How far the roster has been read twice, and when that was.
    checked: Option<(u64, Instant)>,
    /// When the last reading began, and how it went.
    last: Option<(Instant, Outcome<()>)>,
}

impl Tail {
    pub const START: Self = Self { roster: 0, nodes: 0, checked: None, last: None };
}

async fn read_after(bucket: &Bucket, mut sequence: u64) -> Result<Vec<Stored>, Fault> {
    let mut news = Vec::new();
    while let Some(entry) = bucket.stream.peek(Which::After(sequence)).await? {
        sequence = entry.sequence;
        news.push(entry);
    }
    Ok(news)
}

impl Nats {
    /// Tells the others of this server, now and until it leaves or is dropped.
    pub async fn announce(self: &Arc<Self>, address: String) -> Outcome<()> {
        let version = env!("CARGO_PKG_VERSION").into();
        *self.heartbeat.lock().await = Some(Heartbeat { address, version, is_leaving: false });
        super::jetstream::persist(|| self.beat()).await?;
        self.catch_up().await?;
        let own = Arc::downgrade(self);
        tokio::spawn(async move {
            let mut beats = tokio::time::interval(HEARTBEAT);
            beats.set_missed_tick_behavior(MissedTickBehavior::Delay);
            while let (_, Some(nats)) = (beats.tick().await, own.upgrade()) {
                nats.keep_watch().await;
            }
        });
        Ok(())
    }

    /// A round counts as one beat however long it took, so a server that was itself held up blames nobody.
    async fn keep_watch(&self) {
        let outcome = async {
            self.beat().await?;
            self.refresh().await
        }
        .await;
        let (mut roster, mut trouble) = (lock(&self.roster), lock(&self.trouble));
        match outcome {
            Ok(()) => {
                roster.pass(HEARTBEAT);
                trouble.take().inspect(|_| tracing::info!("in touch with NATS again"));
            }
            Err(error) => {
                roster.pardon();
                trouble.get_or_insert_with(|| {
                    tracing::warn!(%error, "out of touch with NATS");
                    (Instant::now(), error)
                });
            }
        }
    }

    async fn beat(&self) -> Result<(), Fault> {
        let (heartbeat, nodes) = (self.heartbeat.lock().await, &self.layout.nodes);
        let Some(value) = heartbeat.as_ref().map(|it| json!(it).to_string()) else { return Ok(()) };
        nodes.stream.offer(&nodes.subject(&self.node), &[], value.into()).await.map(drop)
    }

    /// A refresh that waits an election out.
    pub async fn catch_up(&self) -> Outcome<()> {
        let attempt =
            || async { self.refresh().await.map_err(|it| Fault::Passing(it.to_string())) };
        match super::jetstream::persist(attempt).await {
            Err(Fault::Passing(reason)) => Err(StoreError::Failed(reason)),
            outcome => Ok(outcome?),
        }
    }

    /// Leases are read first, so that the holder of each is already known.
    async fn read_on(&self, tail: &mut Tail) -> Outcome<()> {
        let again = tail.checked.filter(|(_, when)| when.elapsed() > SECOND_LOOK);
        let entries = read_after(&self.layout.roster, again.map_or(tail.roster, |it| it.0)).await?;
        let heartbeats = read_after(&self.layout.nodes, tail.nodes).await?;
        if again.is_some() || tail.checked.is_none() {
            tail.checked = Some((tail.roster, Instant::now()));
        }
        let mut roster = lock(&self.roster);
        for Stored { subject, sequence, data } in entries {
            roster.note(self.layout.roster.key(&subject), sequence, data);
            tail.roster = sequence;
        }
        for Stored { subject, sequence, data } in heartbeats {
            roster.note_heartbeat(self.layout.nodes.key(&subject), sequence, &data);
            tail.nodes = sequence;
        }
        Ok(())
    }

    /// Asks for one lease by name, so that no lapse in following the bucket can keep a partition from being claimed.
    async fn read_lease(&self, key: &Key) -> Outcome<()> {
        let (bucket, name) = (&self.layout.roster, format!("{LEASE_OF}{}", tokens(key)));
        let stored = bucket.stream.get(Which::LastOf(&bucket.subject(&name))).await?;
        self.catch_up().await?;
        if let Some(Stored { sequence, data, .. }) = stored {
            let mut roster = lock(&self.roster);
            if roster.lease(key).is_none_or(|heard| heard.epoch < sequence) {
                tracing::warn!(partition = %key, sequence, "a change of its lease was missed");
            }
            roster.note(&name, sequence, data);
        }
        Ok(())
    }

    /// The new epoch, if the lease was still of the old.
    async fn swap_lease(&self, key: &Key, epoch: u64, holder: Holder) -> Outcome<Option<u64>> {
        let value = Bytes::from(json!(holder).to_string());
        match self.swap_entry(&format!("{LEASE_OF}{}", tokens(key)), epoch, value).await? {
            Swapped::At(epoch) => Ok(Some(epoch)),
            _ => Ok(None),
        }
    }
}

impl Ownership for Nats {
    fn node(&self) -> &str {
        &self.node
    }

    fn nodes(&self) -> Vec<Node> {
        lock(&self.roster).living()
    }

    fn lease(&self, key: &Key) -> Option<Lease> {
        lock(&self.roster).lease(key)
    }

    fn leases(&self, world: &str) -> Vec<(SystemId, Lease)> {
        lock(&self.roster).leases(world)
    }

    /// All who wait for one reading to end share the next.
    fn refresh(&self) -> Pending<'_, ()> {
        Box::pin(async {
            let asked = Instant::now();
            let mut tail = self.tail.lock().await;
            if let Some((_, outcome)) = tail.last.as_ref().filter(|(began, _)| *began > asked) {
                return outcome.clone();
            }
            let (began, outcome) = (Instant::now(), self.read_on(&mut tail).await);
            tail.last = Some((began, outcome.clone()));
            outcome
        })
    }

    fn claim<'a>(&'a self, key: &'a Key) -> Pending<'a, Option<u64>> {
        Box::pin(async move {
            for _ in 0..TRIES {
                let epoch = match self.lease(key) {
                    Some(Lease { holder: Holder::Node(node), .. }) if node != self.node => break,
                    lease => lease.map_or(0, |lease| lease.epoch),
                };
                match self.swap_lease(key, epoch, Holder::Node(self.node.clone())).await? {
                    None => self.read_lease(key).await?,
                    claimed => return Ok(claimed),
                }
            }
            Ok(None)
        })
    }

    fn release<'a>(&'a self, key: &'a Key, epoch: u64, to: Holder) -> Pending<'a, ()> {
        Box::pin(async move { self.swap_lease(key, epoch, to).await.map(drop) })
    }

    fn leave(&self, is_gone: bool) -> Pending<'_, ()> {
        Box::pin(async move {
            let (mut heartbeat, nodes) = (self.heartbeat.lock().await, &self.layout.nodes);
            if is_gone {
                *heartbeat = None;
                nodes.stream.offer(&nodes.subject(&self.node), &[DELETED], Bytes::new()).await?;
            } else {
                heartbeat.iter_mut().for_each(|heartbeat| heartbeat.is_leaving = true);
                drop(heartbeat);
                self.beat().await?;
            }
            Ok(())
        })
    }

    fn trouble(&self) -> Option<StoreError> {
        let trouble = lock(&self.trouble).clone();
        trouble.filter(|(since, _)| since.elapsed() > LEASE).map(|(_, error)| error)
    }
}
