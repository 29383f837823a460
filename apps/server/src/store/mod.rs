//! The ports for what must outlast a server: who runs a partition, and what it has done.
//!
//! Leases decide who should run a partition, and may be wrong for a while. The log decides who can:
//! whoever opened it last. So a mistaken lease costs time and nothing else.

#[cfg(feature = "cluster")]
pub(crate) mod migration;
#[cfg(feature = "cluster")]
mod nats;
mod sqlite;
#[cfg(test)]
mod suite;

use std::collections::BTreeMap;
use std::sync::Arc;

use bytes::Bytes;
use farpoint::universe::SystemId;
use futures_util::future::BoxFuture;
use serde::{Deserialize, Serialize};

#[cfg(feature = "cluster")]
pub(crate) use self::nats::{Format, Nats};
pub(crate) use self::sqlite::Sqlite;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(crate) enum StoreError {
    /// The write may or may not have been done, and this log takes no more.
    #[error("another server has taken the partition over")]
    Fenced,
    #[error("{0}")]
    Failed(String),
}

impl StoreError {
    pub fn new(reason: impl ToString) -> Self {
        Self::Failed(reason.to_string())
    }
}

pub(crate) type Outcome<T> = Result<T, StoreError>;

/// What it writes is durable once it gives `Ok`.
pub(crate) type Pending<'a, T> = BoxFuture<'a, Outcome<T>>;

/// Names a partition.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Key {
    /// The world's id, which a later world of the same name does not share.
    pub world: String,
    pub system: SystemId,
}

impl core::fmt::Display for Key {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        write!(f, "{}/{}", self.world, self.system)
    }
}

/// Which of a partition's snapshots.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Reach {
    Latest,
    Oldest,
}

/// A snapshot, and the records of every step since.
#[derive(Debug, PartialEq)]
pub(crate) struct History {
    /// The snapshot's.
    pub step: u64,
    pub image: Bytes,
    pub records: Vec<Bytes>,
}

/// A partition's log, and what it held when it was opened. A new one has no history.
pub(crate) type Opened = (Arc<dyn Log>, Option<History>);

pub(crate) trait Store: Send + Sync {
    /// Each world's charter by its name, as of the last [`Ownership::refresh`].
    fn worlds(&self) -> BTreeMap<String, Bytes>;

    /// Writes or removes a world's charter, and returns true, if it is still `before`.
    fn swap_world<'a>(
        &'a self,
        name: &'a str,
        before: Option<Bytes>,
        after: Option<Bytes>,
    ) -> Pending<'a, bool>;

    /// Removes the partitions of a world's id, with their leases.
    fn erase<'a>(&'a self, world: &'a str) -> Pending<'a, ()>;

    /// Takes a partition's log from whoever had it. It is fenced if that was under a later claim.
    fn open<'a>(&'a self, key: &'a Key, epoch: u64) -> Pending<'a, Opened>;

    /// Reads a partition, and leaves its log with whoever has it.
    fn load<'a>(&'a self, key: &'a Key, reach: Reach) -> Pending<'a, Option<History>>;
}

/// After any error, open it again to learn what it holds.
pub(crate) trait Log: Send + Sync {
    /// Adds a record. It fails unless `step` is the next, and nobody has opened the log since.
    fn append(&self, step: u64, record: Bytes) -> Pending<'_, ()>;

    /// Adds a snapshot, and drops all that is older than the latest `keep`. Appends may go on beside it.
    fn put_snapshot(&self, step: u64, image: Bytes, keep: usize) -> Pending<'_, ()>;
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Holder {
    Node(String),
    /// Nobody has it, and it may have something in it.
    Wanted,
    /// Nobody has it, and it is empty.
    Idle,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Lease {
    /// A dead node's lease reads as wanted.
    pub holder: Holder,
    /// Rises with each change.
    pub epoch: u64,
}

/// A server that is alive.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Node {
    pub id: String,
    /// It takes no more partitions.
    pub is_leaving: bool,
    /// It has been there long enough to be handed running partitions.
    pub is_settled: bool,
}

/// Which server runs a partition. What it says without waiting is as of the last refresh.
pub(crate) trait Ownership: Send + Sync {
    /// This server's id.
    fn node(&self) -> &str;

    fn nodes(&self) -> Vec<Node>;

    /// A partition that was never claimed has none.
    fn lease(&self, key: &Key) -> Option<Lease>;

    fn leases(&self, world: &str) -> Vec<(SystemId, Lease)>;

    /// Learns all that other servers had changed when it was called.
    fn refresh(&self) -> Pending<'_, ()>;

    /// The epoch of this server's new lease, unless another that is alive has it.
    fn claim<'a>(&'a self, key: &'a Key) -> Pending<'a, Option<u64>>;

    /// Gives a lease up, if it is still of that epoch.
    fn release<'a>(&'a self, key: &'a Key, epoch: u64, to: Holder) -> Pending<'a, ()>;

    /// Tells the others that this server takes no more partitions, or with `is_gone` that it has none.
    fn leave(&self, is_gone: bool) -> Pending<'_, ()>;

    /// Why the others cannot hear from this server, if they cannot.
    fn trouble(&self) -> Option<StoreError>;
}

/// Both ports, as one adapter serves them.
pub(crate) trait Backend: Store + Ownership {}

impl<T: Store + Ownership> Backend for T {}
