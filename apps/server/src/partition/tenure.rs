//! Taking a partition up from the store, under a lease.

use std::sync::Arc;

use farpoint::net::host::Partition;
use tokio::task::block_in_place;

use super::{Audience, Denial, Question};
use crate::hub::Services;
use crate::problem::Problem;
use crate::realm::Realm;
use crate::store::{History, Key, Log, StoreError};

/// A partition as it is stored, with the log that only this server can now add to.
pub(super) struct Resumed {
    pub partition: Partition,
    pub log: Arc<dyn Log>,
    /// It has the events of the steps that were replayed.
    pub audience: Audience,
    pub replayed: usize,
}

impl From<StoreError> for Denial {
    fn from(error: StoreError) -> Self {
        if error == StoreError::Fenced { Self::Unsure } else { Problem::from(error).into() }
    }
}

pub(super) async fn resume(realm: &Arc<Realm>, key: &Key, epoch: u64) -> Result<Resumed, Denial> {
    let services = &realm.services;
    let turn = services.openings.acquire().await;
    let (log, history) = services.backend.open(key, epoch).await?;
    let history = match history {
        Some(history) => history,
        None => {
            // The home partition may need a turn of its own.
            drop(turn);
            found(realm, key, &*log).await?
        }
    };
    let mut partition = restore(services, key, &history.image)?;
    let mut audience = Audience::after(partition.steps());
    let mut replay = |record: &[u8]| {
        partition.replay(record).map(|step| audience.remember(step.update.step, step.events))
    };
    block_in_place(|| history.records.iter().try_for_each(|it| replay(it))).map_err(|error| {
        let advice = "if another version wrote it, start and stop that one first";
        cannot_resume(key, format_args!("{error}; {advice}"))
    })?;
    Ok(Resumed { partition, log, audience, replayed: history.records.len() })
}

/// Stores a new partition, which starts at the home partition's tick.
async fn found(realm: &Arc<Realm>, key: &Key, log: &dyn Log) -> Result<History, Denial> {
    if key.system == realm.home {
        return Err(cannot_resume(key, "it has no snapshot").into());
    }
    // A move that began before the claim was stored does not know of this partition.
    realm.services.backend.refresh().await?;
    realm.read_charter()?;
    let (home, operator) = (realm.partition(realm.home), &realm.services.operator);
    let image = home.ask(operator, Question::Sibling(key.system)).await?.bytes()?;
    log.put_snapshot(0, image.clone(), 1).await?;
    tracing::info!(partition = %key, "created");
    Ok(History { step: 0, image, records: Vec::new() })
}

/// The partition of a snapshot.
pub(crate) fn restore(services: &Services, key: &Key, image: &[u8]) -> Result<Partition, Problem> {
    let config = &services.config;
    let restored = block_in_place(|| Partition::restore(image, config.ruleset(), &config.library));
    let mut partition = restored.map_err(|error| cannot_resume(key, error))?;
    partition.set_settings(config.settings);
    Ok(partition)
}

fn cannot_resume(key: &Key, error: impl core::fmt::Display) -> Problem {
    Problem::unavailable(format!("the partition {key} cannot be resumed: {error}"))
}
