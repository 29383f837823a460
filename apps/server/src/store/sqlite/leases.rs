//! The leases of a server that is alone.

use std::collections::BTreeMap;

use farpoint::universe::SystemId;

use super::Sqlite;
use crate::lock;
use crate::store::{Holder, Key, Lease, Node, Ownership, Pending, StoreError};

const NODE: &str = "local";

pub struct Leases {
    all: BTreeMap<Key, Lease>,
    epochs: u64,
}

impl Leases {
    /// Which of the stored partitions are empty is not known until each has been run.
    pub fn of(stored: Vec<Key>) -> Self {
        let wanted = |key| (key, Lease { holder: Holder::Wanted, epoch: 0 });
        Self { all: stored.into_iter().map(wanted).collect(), epochs: 0 }
    }

    pub fn forget(&mut self, world: &str) {
        self.all.retain(|key, _| key.world != world);
    }

    fn set(&mut self, key: &Key, holder: Holder) -> u64 {
        self.epochs += 1;
        self.all.insert(key.clone(), Lease { holder, epoch: self.epochs });
        self.epochs
    }
}

fn done<T: Send + 'static>(value: T) -> Pending<'static, T> {
    Box::pin(core::future::ready(Ok(value)))
}

impl Ownership for Sqlite {
    fn node(&self) -> &str {
        NODE
    }

    fn nodes(&self) -> Vec<Node> {
        vec![Node { id: NODE.into(), is_leaving: false, is_settled: true }]
    }

    fn lease(&self, key: &Key) -> Option<Lease> {
        lock(&self.leases).all.get(key).cloned()
    }

    fn leases(&self, world: &str) -> Vec<(SystemId, Lease)> {
        let leases = lock(&self.leases);
        let own = leases.all.iter().filter(|(key, _)| key.world == world);
        own.map(|(key, lease)| (key.system, lease.clone())).collect()
    }

    fn refresh(&self) -> Pending<'_, ()> {
        done(())
    }

    fn claim<'a>(&'a self, key: &'a Key) -> Pending<'a, Option<u64>> {
        done(Some(lock(&self.leases).set(key, Holder::Node(NODE.into()))))
    }

    fn release<'a>(&'a self, key: &'a Key, epoch: u64, to: Holder) -> Pending<'a, ()> {
        let mut leases = lock(&self.leases);
        if leases.all.get(key).is_some_and(|lease| lease.epoch == epoch) {
            leases.set(key, to);
        }
        done(())
    }

    fn leave(&self, _: bool) -> Pending<'_, ()> {
        done(())
    }

    fn trouble(&self) -> Option<StoreError> {
        None
    }
}
