//! What every adapter of the two ports must do.

use std::sync::Arc;

use bytes::Bytes;
use farpoint::universe::SystemId;
use futures_util::future::join_all;

use super::{Backend, History, Holder, Key, Log, Reach, StoreError};

fn key(world: &str, system: &str) -> Key {
    Key { world: world.into(), system: system.parse::<SystemId>().unwrap() }
}

fn record(step: u64) -> Bytes {
    format!("record {step}").into()
}

fn image(step: u64) -> Bytes {
    format!("image {step}").into()
}

fn history(step: u64, last: u64) -> Option<History> {
    Some(History { step, image: image(step), records: (step + 1..=last).map(record).collect() })
}

async fn fill(log: &dyn Log, steps: core::ops::RangeInclusive<u64>) {
    for step in steps {
        log.append(step, record(step)).await.unwrap();
    }
}

/// A new log, with a snapshot of step 0.
async fn begin(store: &dyn Backend, key: &Key) -> Arc<dyn Log> {
    let (log, history) = store.open(key, store.claim(key).await.unwrap().unwrap()).await.unwrap();
    assert_eq!(history, None);
    log.put_snapshot(0, image(0), 1).await.unwrap();
    log
}

async fn a_log_gives_back_what_it_took_in_order(store: &dyn Backend) {
    let (key, other) = (key("order", "SOL"), key("order", "HIP32349"));
    let (log, beside) = (begin(store, &key).await, begin(store, &other).await);
    tokio::join!(fill(&*log, 1..=70), fill(&*beside, 1..=5));
    assert_eq!(store.load(&key, Reach::Latest).await.unwrap(), history(0, 70));
    assert_eq!(store.load(&other, Reach::Latest).await.unwrap(), history(0, 5));
    fill(&*log, 71..=71).await;
    for wrong in [71, 73] {
        let (log, found) = store.open(&key, u64::MAX - 1).await.unwrap();
        assert_eq!(found, history(0, 71));
        assert!(log.append(wrong, record(wrong)).await.is_err());
    }
}

async fn snapshots_drop_only_what_is_older_than_those_kept(store: &dyn Backend) {
    let key = key("snapshots", "SOL");
    let log = begin(store, &key).await;
    for step in [10, 20, 30] {
        // The log runs on while a snapshot is encoded.
        fill(&*log, if step == 10 { 1 } else { step - 6 }..=step + 3).await;
        log.put_snapshot(step, image(step), 2).await.unwrap();
    }
    fill(&*log, 34..=60).await;
    assert_eq!(store.load(&key, Reach::Latest).await.unwrap(), history(30, 60));
    assert_eq!(store.load(&key, Reach::Oldest).await.unwrap(), history(20, 60));
}

async fn values_may_be_larger_than_a_message(store: &dyn Backend) {
    let key = key("large", "SOL");
    let large = |seed: u32| Bytes::from_iter((0..1_200_000).map(|n| ((n * seed) >> 7) as u8));
    let log = begin(store, &key).await;
    log.append(1, large(3)).await.unwrap();
    log.append(2, large(5)).await.unwrap();
    log.put_snapshot(1, large(7), 2).await.unwrap();
    let latest = History { step: 1, image: large(7), records: vec![large(5)] };
    assert!(store.load(&key, Reach::Latest).await.unwrap() == Some(latest));
    let oldest = History { step: 0, image: image(0), records: vec![large(3), large(5)] };
    assert!(store.load(&key, Reach::Oldest).await.unwrap() == Some(oldest));
}

async fn a_former_owner_can_neither_write_nor_open(store: &dyn Backend) {
    let key = key("fence", "SOL");
    let first = begin(store, &key).await;
    let early = store.lease(&key).unwrap().epoch;
    fill(&*first, 1..=3).await;
    let (second, found) = store.open(&key, early + 1).await.unwrap();
    assert_eq!(found, history(0, 3));
    assert_eq!(first.append(4, "stale".into()).await, Err(StoreError::Fenced));
    assert_eq!(store.open(&key, early).await.err(), Some(StoreError::Fenced));
    let (third, _) = store.open(&key, early + 1).await.unwrap();
    assert_eq!(second.put_snapshot(3, "stale".into(), 1).await, Err(StoreError::Fenced));
    fill(&*third, 4..=5).await;
    assert_eq!(store.load(&key, Reach::Oldest).await.unwrap(), history(0, 5));
}

async fn a_takeover_in_mid_write_reads_all_that_was_acknowledged(store: &dyn Backend) {
    let key = key("race", "SOL");
    let (mut log, mut step) = (begin(store, &key).await, 0);
    let epoch = store.lease(&key).unwrap().epoch;
    for round in 1..=40 {
        let writing = async {
            let mut taken = step;
            while taken < step + 3 && log.append(taken + 1, record(taken + 1)).await.is_ok() {
                taken += 1;
            }
            taken
        };
        let (acknowledged, opened) = tokio::join!(writing, store.open(&key, epoch + round));
        let (next, found) = opened.unwrap();
        (log, step) = (next, found.as_ref().unwrap().records.len() as u64);
        assert!(step >= acknowledged, "{acknowledged} were acknowledged and {step} read");
        assert_eq!(found, history(0, step));
        step += 1;
        fill(&*log, step..=step).await;
    }
}

async fn of_many_who_change_a_charter_one_succeeds(store: &dyn Backend) {
    let mut before = None;
    for round in 0..10 {
        let offer = |n: u8| Some(Bytes::from(vec![round, n]));
        let swaps = (0..8).map(|n| store.swap_world("charter", before.clone(), offer(n)));
        let won = join_all(swaps).await.into_iter().map(Result::unwrap);
        let winners: Vec<_> = (0..).zip(won).filter_map(|(n, won)| won.then_some(n)).collect();
        assert_eq!(winners.len(), 1);
        before = offer(winners[0]);
        assert_eq!(store.worlds().remove("charter"), before);
    }
    assert!(store.swap_world("charter", before, None).await.unwrap());
    assert!(store.worlds().is_empty());
    assert!(store.swap_world("charter", None, Some("again".into())).await.unwrap());
}

async fn a_lease_is_released_only_by_its_latest_claim(store: &dyn Backend) {
    let key = key("lease", "SOL");
    assert_eq!(store.lease(&key), None);
    let first = store.claim(&key).await.unwrap().unwrap();
    let second = store.claim(&key).await.unwrap().unwrap();
    assert!(second > first);
    store.release(&key, first, Holder::Idle).await.unwrap();
    assert_eq!(store.lease(&key).unwrap().holder, Holder::Node(store.node().into()));
    store.release(&key, second, Holder::Idle).await.unwrap();
    let [(system, lease)] = store.leases("lease").try_into().unwrap();
    assert!((system, lease.holder) == (key.system, Holder::Idle) && lease.epoch > second);
}

async fn erasing_a_world_fences_it_and_leaves_the_others(store: &dyn Backend) {
    let (doomed, spared) = (key("erase", "SOL"), key("erase2", "SOL"));
    let (log, other) = (begin(store, &doomed).await, begin(store, &spared).await);
    tokio::join!(fill(&*log, 1..=3), fill(&*other, 1..=3));
    store.erase("erase").await.unwrap();
    assert!(log.append(4, record(4)).await.is_err());
    assert_eq!(store.load(&doomed, Reach::Latest).await.unwrap(), None);
    assert_eq!(store.leases("erase"), []);
    assert_eq!(store.load(&spared, Reach::Latest).await.unwrap(), history(0, 3));
    fill(&*begin(store, &doomed).await, 1..=1).await;
}

async fn passes(store: &dyn Backend) {
    a_log_gives_back_what_it_took_in_order(store).await;
    snapshots_drop_only_what_is_older_than_those_kept(store).await;
    values_may_be_larger_than_a_message(store).await;
    a_former_owner_can_neither_write_nor_open(store).await;
    a_takeover_in_mid_write_reads_all_that_was_acknowledged(store).await;
    of_many_who_change_a_charter_one_succeeds(store).await;
    a_lease_is_released_only_by_its_latest_claim(store).await;
    erasing_a_world_fences_it_and_leaves_the_others(store).await;
}

#[tokio::test]
async fn sqlite_keeps_the_ports_promises() {
    let folder = tempfile::tempdir().unwrap();
    passes(&super::Sqlite::new(folder.path()).await.unwrap()).await;
}

#[cfg(feature = "cluster")]
#[tokio::test]
#[ignore = "needs nats-server"]
async fn nats_keeps_the_ports_promises_alone_and_replicated() {
    use super::Ownership;
    for servers in [1, 3] {
        let nats = farpoint_rig::Nats::start(servers, "");
        let join = async || {
            let node = Arc::new(crate::Cluster::new(nats.urls()).open(true).await.unwrap().1);
            node.announce(String::new()).await.map(|()| node).unwrap()
        };
        let (first, second) = (join().await, join().await);
        passes(&*first).await;

        let key = key("shared", "SOL");
        let epoch = first.claim(&key).await.unwrap();
        assert_eq!(second.claim(&key).await.unwrap(), None, "its holder is alive");
        drop(first);
        while second.nodes().len() > 1 {
            tokio::time::sleep(core::time::Duration::from_millis(50)).await;
        }
        assert!(second.claim(&key).await.unwrap() > epoch);
    }
}
