//! Moving a world from one store to another.
//!
//! Each stage is stored before the next begins, so a move that is cut short is finished by asking again,
//! and the world is never served from both.

use std::collections::BTreeSet;
use std::time::Duration;

use futures_util::{StreamExt, TryStreamExt, stream};

use super::{Backend, Holder, Key};
use crate::hub::check_name;
use crate::problem::Problem;
use crate::realm::Charter;

/// Later than any lease, so a log that is opened under it takes no more.
const SEALED: u64 = u64::MAX;
const AT_ONCE: usize = 16;
/// Looks at whether the world's servers have put it away. One that has not is fenced.
const LOOKS: usize = 50;
const PAUSE: Duration = Duration::from_millis(100);

/// Returns how many partitions were copied.
pub(crate) async fn move_world(
    (from, name): (&dyn Backend, &str),
    (to, new_name): (&dyn Backend, &str),
) -> Result<usize, Problem> {
    check_name("a world", new_name)?;
    let unknown = || Problem::missing(format!("there is no world {name:?} to move"));
    let changed =
        || Problem::unavailable(format!("{name:?} was changed as it was being moved; try again"));
    let taken = || {
        Problem::refused(format!("there is already a world {new_name:?} there"))
            .with_help("give it another name")
    };
    let stored = from.worlds().remove(name).ok_or_else(unknown)?;
    let mut charter = Charter::from_bytes(name, &stored)?;
    let new_id = charter.moving_to.get_or_insert_with(|| Charter::new_id(new_name)).clone();
    let is_copy = |(name, stored): (String, bytes::Bytes)| {
        Charter::from_bytes(&name, &stored).is_ok_and(|it| it.id == new_id)
    };
    let has_arrived = to.worlds().into_iter().any(is_copy);
    if !has_arrived && to.worlds().contains_key(new_name) {
        return Err(taken());
    }

    let marked = charter.to_bytes();
    from.swap_world(name, Some(stored), Some(marked.clone()))
        .await?
        .then_some(())
        .ok_or_else(changed)?;
    let mut copied = 0;
    if !has_arrived {
        wait_for_servers(from, &charter.id).await?;
        to.erase(&new_id).await?;
        copied = copy_partitions((from, &charter.id), (to, &new_id)).await?;
        let arrival = Charter { id: new_id, moving_to: None, ..charter.clone() };
        to.swap_world(new_name, None, Some(arrival.to_bytes()))
            .await?
            .then_some(())
            .ok_or_else(taken)?;
    }
    from.erase(&charter.id).await?;
    from.swap_world(name, Some(marked), None).await?.then_some(copied).ok_or_else(changed)
}

async fn wait_for_servers(from: &dyn Backend, world: &str) -> Result<(), Problem> {
    for _ in 0..LOOKS {
        from.refresh().await?;
        if !from.leases(world).iter().any(|(_, lease)| matches!(lease.holder, Holder::Node(_))) {
            break;
        }
        tokio::time::sleep(PAUSE).await;
    }
    Ok(())
}

/// A partition can send a craft to a new one until it is sealed, so this goes on until it finds no more.
async fn copy_partitions(
    (from, old_id): (&dyn Backend, &str),
    (to, new_id): (&dyn Backend, &str),
) -> Result<usize, Problem> {
    let mut done = BTreeSet::new();
    loop {
        from.refresh().await?;
        let systems = from.leases(old_id).into_iter().map(|(system, _)| system);
        let copy = |system| async move {
            let [old, new] = [old_id, new_id].map(|world| Key { world: world.into(), system });
            copy_partition((from, &old), (to, &new)).await
        };
        let copies: Vec<_> = systems.filter(|&system| done.insert(system)).map(copy).collect();
        if copies.is_empty() {
            return Ok(done.len());
        }
        stream::iter(copies).buffer_unordered(AT_ONCE).try_collect::<()>().await?;
    }
}

async fn copy_partition(
    (from, old): (&dyn Backend, &Key),
    (to, new): (&dyn Backend, &Key),
) -> Result<(), Problem> {
    let (_, Some(history)) = from.open(old, SEALED).await? else { return Ok(()) };
    let busy = || Problem::unavailable(format!("a server has the partition {new}"));
    let epoch = to.claim(new).await?.ok_or_else(busy)?;
    let (log, _) = to.open(new, epoch).await?;
    log.put_snapshot(history.step, history.image, 1).await?;
    for (step, record) in (history.step + 1..).zip(history.records) {
        log.append(step, record).await?;
    }
    Ok(to.release(new, epoch, Holder::Wanted).await?)
}
