//! A partition's log as it is stored: messages of one subject, each of which names the one to read before it.
//!
//! The oldest is a base, which lists the snapshots. Reading goes backwards from the newest, by sequence, so
//! it needs no consumer and never scans the other partitions' messages.

use bytes::Bytes;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::jetstream::{Stored, Stream, Which};
use super::objects::{Object, Objects};
use crate::store::{History, Outcome, Reach, StoreError};

/// One message. It goes by the version of its cluster.
#[derive(Serialize, Deserialize)]
pub struct Link {
    /// Of the lease that its writer opened the log under.
    pub epoch: u64,
    /// Tells apart two writers that would write the same.
    pub writer: u64,
    /// The sequence of the link whose records come just before these, or 0.
    pub previous: u64,
    /// Oldest first. Only a base has any.
    pub snapshots: Vec<Snapshot>,
    pub records: Records,
}

#[derive(Serialize, Deserialize)]
pub enum Records {
    Here(Vec<Bytes>),
    /// They are too large for a message.
    In(Object),
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Snapshot {
    pub step: u64,
    /// Holds a [`Keyframe`].
    pub object: Object,
}

#[derive(Serialize, Deserialize)]
pub struct Keyframe {
    pub image: Bytes,
    /// The records that lead to it from the snapshot before.
    pub approach: Vec<Bytes>,
}

/// All of a log but its snapshots' contents.
#[derive(Default)]
pub struct Chain {
    pub snapshots: Vec<Snapshot>,
    /// Those since the latest snapshot.
    pub records: Vec<Bytes>,
    /// The objects that hold some of those.
    pub spilled: Vec<Object>,
}

pub fn encode(value: &impl Serialize) -> Bytes {
    rmp_serde::to_vec(value).expect("links always encode").into()
}

pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Outcome<T> {
    rmp_serde::from_slice(bytes)
        .map_err(|error| StoreError::new(format!("a log is damaged: {error}")))
}

/// An empty message is what is left while a log is being erased.
pub fn link_of(message: Option<Stored>) -> Outcome<Option<Link>> {
    message.filter(|it| !it.data.is_empty()).map(|it| decode(&it.data)).transpose()
}

impl Chain {
    /// Reads back from a sequence. It gives `None` if a snapshot has replaced some of it meanwhile.
    pub async fn read(
        (stream, subject): (&Stream, &str),
        objects: &Objects,
        mut sequence: u64,
    ) -> Outcome<Option<Self>> {
        let (mut chain, mut pieces) = (Self::default(), Vec::new());
        while sequence > 0 {
            let message = stream.get(Which::At(sequence)).await?;
            let Some(link) = link_of(message.filter(|it| it.subject == subject))? else {
                return Ok(None);
            };
            pieces.push(match link.records {
                Records::Here(records) => records,
                Records::In(object) => {
                    let Some(bytes) = objects.get(&object).await? else { return Ok(None) };
                    chain.spilled.push(object);
                    decode(&bytes)?
                }
            });
            (chain.snapshots, sequence) = (link.snapshots, link.previous.min(sequence - 1));
        }
        chain.records = pieces.into_iter().rev().flatten().collect();
        Ok(Some(chain))
    }

    /// The outer `None` means that a snapshot has been dropped meanwhile.
    pub async fn history(
        &self,
        objects: &Objects,
        reach: Reach,
    ) -> Outcome<Option<Option<History>>> {
        let first =
            if let Reach::Latest = reach { self.snapshots.len().saturating_sub(1) } else { 0 };
        let mut history: Option<History> = None;
        for Snapshot { step, object } in &self.snapshots[first..] {
            let Some(bytes) = objects.get(object).await? else { return Ok(None) };
            let Keyframe { image, approach } = decode(&bytes)?;
            match &mut history {
                Some(history) => history.records.extend(approach),
                None => history = Some(History { step: *step, image, records: Vec::new() }),
            }
        }
        history.iter_mut().for_each(|history| history.records.extend_from_slice(&self.records));
        Ok(Some(history))
    }
}
