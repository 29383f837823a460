//! The ports for what must outlast a server: who runs a partition, and what it has done.

mod sqlite;

use farpoint::universe::SystemId;
use futures_util::future::BoxFuture;

pub(crate) use self::sqlite::Sqlite;

#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub(crate) struct StoreError(pub String);

/// Work that has begun. It is done in the order begun, and is durable once it gives `Ok`.
pub(crate) type Pending<T> = BoxFuture<'static, Result<T, StoreError>>;

/// Names a partition.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Key {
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
pub(crate) struct History {
    pub image: Vec<u8>,
    pub records: Vec<Vec<u8>>,
}

pub(crate) trait Store: Send + Sync {
    /// Each world's name and charter.
    fn worlds(&self) -> Pending<Vec<(String, Vec<u8>)>>;

    /// Writes a world's charter, which makes the world exist.
    fn put_world(&self, name: &str, charter: Vec<u8>) -> Pending<()>;

    /// Removes a world with all its partitions.
    fn delete_world(&self, name: &str) -> Pending<()>;

    /// The systems that have a snapshot.
    fn partitions(&self, world: &str) -> Pending<Vec<SystemId>>;

    /// Adds a snapshot, and drops all that is older than the latest `keep`.
    fn put_snapshot(&self, key: &Key, step: u64, image: Vec<u8>, keep: usize) -> Pending<()>;

    /// Adds a record. It fails unless `step` is the next, so a former owner can add nothing.
    fn append(&self, key: &Key, step: u64, record: Vec<u8>) -> Pending<()>;

    fn load(&self, key: &Key, reach: Reach) -> Pending<History>;
}

/// Which server runs a partition.
pub(crate) trait Ownership: Send + Sync {
    /// Whether this server now has it, and did not before.
    fn claim(&self, key: &Key) -> Pending<bool>;

    fn release(&self, key: &Key) -> Pending<()>;
}
