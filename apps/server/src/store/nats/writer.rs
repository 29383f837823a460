//! Adding to a partition's log. Each write names the sequence that it follows, so it fails if anyone else has
//! written since, however long ago that was and whatever any clock says.

use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use tokio::sync::Mutex;

use super::chain::{Chain, Keyframe, Link, Records, Snapshot, encode, link_of};
use super::jetstream::{ROLLUP, Stream, Swapped, Which};
use super::layout::{Layout, tokens};
use super::objects::Objects;
use crate::store::{History, Key, Log, Opened, Outcome, Pending, Reach, StoreError};

/// Every this many links, one repeats the records of the others, and a reader skips those.
const PACK: usize = 16;
const PACK_BYTES: usize = 64 << 10;
/// Larger records go to the object store. A message may have 1 MiB.
const LINK_BYTES: usize = 512 << 10;
/// Tries to get a word in while another server writes, or to read while it takes snapshots.
const TRIES: u32 = 32;
const PAUSE: Duration = Duration::from_millis(2);

struct Writer {
    stream: Stream,
    objects: Objects,
    subject: String,
    owner: String,
    epoch: u64,
    nonce: u64,
    /// `None` after a write whose fate is unknown.
    tip: Mutex<Option<Tip>>,
}

struct Tip {
    chain: Chain,
    sequence: u64,
    /// The sequence of the link before the next pack, and how many of the records it leaves out.
    packed: (u64, usize),
}

/// Fences the log, and only then reads it, so nothing can be added that was not read.
pub async fn open(layout: &Layout, key: &Key, epoch: u64) -> Outcome<Opened> {
    let ((stream, subject), objects) = (layout.log_of(key), &layout.objects);
    let nonce = getrandom::u64().map_err(StoreError::new)?;
    let (owner, tip) = (tokens(key), Mutex::new(None));
    let mut writer = Writer {
        stream: stream.clone(),
        objects: objects.clone(),
        subject,
        owner,
        epoch,
        nonce,
        tip,
    };
    let (sequence, chain, history) = patiently(|| async {
        let Some((before, fence)) = writer.fence().await? else { return Ok(None) };
        let Some(chain) = Chain::read((stream, &writer.subject), objects, before).await? else {
            return Ok(None);
        };
        Ok(chain.history(objects, Reach::Latest).await?.map(|history| (fence, chain, history)))
    })
    .await?;
    *writer.tip.get_mut() = Some(Tip { packed: (sequence, chain.records.len()), chain, sequence });
    Ok((Arc::new(writer), history))
}

/// Reads the log, and writes nothing.
pub async fn load(layout: &Layout, key: &Key, reach: Reach) -> Outcome<Option<History>> {
    let ((stream, subject), objects) = (layout.log_of(key), &layout.objects);
    patiently(|| async {
        let last = stream.get(Which::LastOf(&subject)).await?.map_or(0, |last| last.sequence);
        let Some(chain) = Chain::read((stream, &subject), objects, last).await? else {
            return Ok(None);
        };
        chain.history(objects, reach).await
    })
    .await
}

async fn patiently<T, F: Future<Output = Outcome<Option<T>>>>(
    attempt: impl Fn() -> F,
) -> Outcome<T> {
    for tries in 0..TRIES {
        match attempt().await? {
            Some(value) => return Ok(value),
            None => tokio::time::sleep(PAUSE * tries).await,
        }
    }
    Err(StoreError::new("a log keeps changing as it is read, or part of it is missing"))
}

impl Writer {
    fn link(&self, previous: u64, snapshots: Vec<Snapshot>, records: Records) -> Bytes {
        encode(&Link { epoch: self.epoch, writer: self.nonce, previous, snapshots, records })
    }

    /// Adds a link with no records. It gives the sequence that it follows, and its own.
    async fn fence(&self) -> Outcome<Option<(u64, u64)>> {
        let last = self.stream.get(Which::LastOf(&self.subject)).await?;
        let expected = last.as_ref().map_or(0, |last| last.sequence);
        let previous = match link_of(last)? {
            Some(link) if link.epoch > self.epoch => return Err(StoreError::Fenced),
            link => link.map_or(0, |_| expected),
        };
        let fence = self.link(previous, Vec::new(), Records::Here(Vec::new()));
        Ok(match self.stream.swap(&self.subject, expected, &[], fence).await? {
            Swapped::At(sequence) => Some((previous, sequence)),
            _ => None,
        })
    }

    /// Adds a link with the records from a place on.
    async fn write(
        &self,
        tip: &mut Tip,
        (previous, from): (u64, usize),
        snapshots: Vec<Snapshot>,
    ) -> Outcome<()> {
        let records = tip.chain.records[from..].to_vec();
        let records = if size(&records) > LINK_BYTES {
            let object = self.objects.put(&self.owner, encode(&records)).await?;
            tip.chain.spilled.push(object.clone());
            Records::In(object)
        } else {
            Records::Here(records)
        };
        let headers: &[_] = if snapshots.is_empty() { &[] } else { &[ROLLUP] };
        let link = self.link(previous, snapshots, records);
        match self.stream.swap(&self.subject, tip.sequence, headers, link).await? {
            Swapped::At(sequence) => tip.sequence = sequence,
            _ => return Err(StoreError::Fenced),
        }
        Ok(())
    }

    /// The records up to a step, which must be in the log since its latest snapshot.
    fn approach<'a>(&self, tip: &'a Option<Tip>, step: u64) -> Outcome<&'a [Bytes]> {
        let chain = &tip.as_ref().ok_or_else(spoilt)?.chain;
        let count = chain.snapshots.last().map_or(Some(0), |last| step.checked_sub(last.step));
        let records = count.and_then(|count| chain.records.get(..count as usize));
        records.ok_or_else(|| {
            StoreError::new(format!("step {step} is not in the log of {}", self.owner))
        })
    }
}

impl Log for Writer {
    fn append(&self, step: u64, record: Bytes) -> Pending<'_, ()> {
        Box::pin(async move {
            let mut place = self.tip.lock().await;
            let mut tip = place.take().ok_or_else(spoilt)?;
            let count = tip.chain.records.len();
            if tip.chain.snapshots.last().is_none_or(|last| last.step + count as u64 + 1 != step) {
                return Err(StoreError::new(format!(
                    "step {step} is not the next of {}",
                    self.owner
                )));
            }
            tip.chain.records.push(record);
            let loose = &tip.chain.records[tip.packed.1..];
            let (is_due, is_small) = (loose.len() >= PACK, size(loose) <= PACK_BYTES);
            let start = if is_due && is_small { tip.packed } else { (tip.sequence, count) };
            self.write(&mut tip, start, Vec::new()).await?;
            if is_due {
                tip.packed = (tip.sequence, count + 1);
            }
            *place = Some(tip);
            Ok(())
        })
    }

    fn put_snapshot(&self, step: u64, image: Bytes, keep: usize) -> Pending<'_, ()> {
        Box::pin(async move {
            let approach = self.approach(&*self.tip.lock().await, step)?.to_vec();
            let object =
                self.objects.put(&self.owner, encode(&Keyframe { image, approach })).await?;

            let mut place = self.tip.lock().await;
            let covered = self.approach(&place, step)?.len();
            let mut tip = place.take().ok_or_else(spoilt)?;
            let Chain { snapshots, records, spilled } = &mut tip.chain;
            records.drain(..covered);
            snapshots.push(Snapshot { step, object });
            let dropped = snapshots.drain(..snapshots.len().saturating_sub(keep.max(1)));
            let litter: Vec<_> = dropped.map(|it| it.object).chain(spilled.drain(..)).collect();
            let snapshots = snapshots.clone();
            self.write(&mut tip, (0, 0), snapshots).await?;
            tip.packed = (tip.sequence, tip.chain.records.len());
            *place = Some(tip);
            drop(place);

            for object in litter {
                self.objects.remove(&object).await?;
            }
            Ok(())
        })
    }
}

fn size(records: &[Bytes]) -> usize {
    records.iter().map(Bytes::len).sum()
}

fn spoilt() -> StoreError {
    StoreError::new("an earlier write to the log failed")
}
