//! A partition's loop: take orders, run, store, publish.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::{Duration, Instant};

use farpoint::Tick;
use farpoint::net::host::{Partition, Step, Votes};
use farpoint::universe::SystemId;
use tokio::sync::mpsc;
use tokio::task::{JoinHandle, block_in_place};
use tokio::time::MissedTickBehavior;

use super::intake::Held;
use super::{Ask, Audience, QUEUE, Stage, Work, deliver};
use crate::hub::Services;
use crate::problem::Problem;
use crate::realm::Realm;
use crate::store::{Key, Reach};

/// The most that a step spends on taking orders. The rest wait for the next.
const INTAKE: Duration = Duration::from_millis(10);
/// Between tries of a store that has failed.
const RETRY: Duration = Duration::from_secs(1);
/// Between tries to deliver craft.
const REDELIVERY: Duration = Duration::from_millis(100);
/// A log of this many bytes is due a snapshot, however few its steps.
const LOG_BYTES: usize = 16 << 20;

pub(super) struct Runner {
    realm: Arc<Realm>,
    key: Key,
    stage: Stage,
    work: mpsc::Receiver<Work>,
    /// Work that ended a sleep.
    first: Option<Work>,
    /// Whether the partition may be ahead of the store.
    is_unsound: bool,
    last_step: Instant,
    /// The steps and the bytes logged since the last snapshot.
    logged: (usize, usize),
    snapshot: Option<JoinHandle<()>>,
    courier: Option<(JoinHandle<()>, Instant)>,
}

/// A partition at a snapshot, and the records that follow it.
pub(crate) async fn restore(
    services: &Services,
    key: &Key,
    reach: Reach,
) -> Result<(Partition, Vec<Vec<u8>>), Problem> {
    let (history, config) = (services.store.load(key, reach).await?, &services.config);
    let restored =
        block_in_place(|| Partition::restore(&history.image, config.ruleset(), &config.library));
    let mut partition = restored.map_err(|error| cannot_resume(key, error))?;
    partition.set_settings(config.settings);
    Ok((partition, history.records))
}

fn cannot_resume(key: &Key, error: impl core::fmt::Display) -> Problem {
    Problem::unavailable(format!("the partition {key} cannot be resumed: {error}"))
}

/// The partition as it is stored, and the count of the steps that had to be replayed.
async fn resume(
    services: &Services,
    key: &Key,
    audience: &mut Audience,
) -> Result<(Partition, usize), Problem> {
    let (mut partition, records) = restore(services, key, Reach::Latest).await?;
    let mut replayed = Audience::after(partition.steps());
    let mut replay = |record: &Vec<u8>| {
        partition.replay(record).map(|step| replayed.remember(step.update.step, step.events))
    };
    block_in_place(|| records.iter().try_for_each(&mut replay)).map_err(|error| {
        cannot_resume(
            key,
            format_args!("{error}; if another version wrote it, start and stop that one first"),
        )
    })?;
    audience.take_events_of(replayed);
    Ok((partition, records.len()))
}

impl Runner {
    pub async fn claim(
        realm: &Arc<Realm>,
        system: SystemId,
        work: mpsc::Receiver<Work>,
    ) -> Result<Self, Problem> {
        let (key, services, mut audience) =
            (realm.key(system), &realm.services, Audience::default());
        if !services.ownership.claim(&key).await? {
            return Err(cannot_resume(&key, "it is already being run"));
        }
        let resumed = resume(services, &key, &mut audience).await;
        if resumed.is_err() {
            _ = services.ownership.release(&key).await;
        }
        let (partition, replayed) = resumed?;
        let (step, tick, hash) =
            (partition.steps(), partition.world().tick().get(), partition.world().hash());
        tracing::info!(partition = %key, step, tick, %hash, replayed, "resumed");
        services.metrics.partitions.inc();
        Ok(Self {
            realm: Arc::clone(realm),
            key,
            stage: Stage { partition, votes: Votes::default(), audience, fault: None },
            work,
            first: None,
            is_unsound: false,
            last_step: Instant::now(),
            logged: (replayed, 0),
            snapshot: None,
            courier: None,
        })
    }

    pub async fn run(mut self, mut asks: mpsc::Receiver<Ask>) {
        let mut beats = tokio::time::interval(Duration::from_secs_f64(Tick::SECONDS));
        beats.set_missed_tick_behavior(MissedTickBehavior::Skip);
        loop {
            let is_asleep = self.is_asleep();
            let ask = tokio::select! {
                ask = asks.recv() => ask,
                work = self.work.recv(), if is_asleep => {
                    self.first = work;
                    None
                }
                _ = beats.tick(), if !is_asleep => {
                    self.beat().await;
                    None
                }
            };
            if is_asleep {
                self.last_step = Instant::now();
            }
            let waiting = core::iter::from_fn(|| asks.try_recv().ok()).take(QUEUE);
            for ask in ask.into_iter().chain(waiting) {
                match ask {
                    Ask::With(job) if !self.is_unsound => job(&mut self.stage),
                    Ask::With(_) => {}
                    Ask::Stop(done) => {
                        self.stop().await;
                        _ = done.send(());
                        return;
                    }
                }
            }
        }
    }

    /// With nothing in it and nobody watching, it stands still and costs nothing.
    fn is_asleep(&self) -> bool {
        let Stage { partition, audience, fault, .. } = &self.stage;
        partition.is_empty() && audience.len() == 0 && fault.is_none() && self.first.is_none()
    }

    async fn beat(&mut self) {
        if let Some(fault) = self.stage.fault.clone() {
            self.waiting().for_each(|work| work.refuse(&fault));
            if self.last_step.elapsed() < RETRY {
                return;
            }
        }
        let stored = self.step().await;
        match (&stored, &self.stage.fault) {
            (Err(fault), None) => tracing::error!(partition = %self.key, %fault, "stalled"),
            (Ok(()), Some(_)) => tracing::info!(partition = %self.key, "running again"),
            _ => {}
        }
        self.set_fault(stored.err());
        if self.stage.fault.is_none() {
            self.send_craft();
            self.keep_log_short();
        } else {
            _ = self.reload().await;
            self.last_step = Instant::now();
        }
    }

    fn set_fault(&mut self, fault: Option<Problem>) {
        let change = i64::from(fault.is_some()) - i64::from(self.stage.fault.is_some());
        self.realm.services.metrics.stalled.inc_by(change);
        self.stage.fault = fault;
    }

    fn waiting(&mut self) -> impl Iterator<Item = Work> {
        self.first.take().into_iter().chain(core::iter::from_fn(|| self.work.try_recv().ok()))
    }

    async fn step(&mut self) -> Result<(), Problem> {
        self.reload().await?;
        let (realm, mut held) = (Arc::clone(&self.realm), Vec::new());
        let metrics = &realm.services.metrics;
        self.is_unsound = true;
        let step = block_in_place(|| catch_unwind(AssertUnwindSafe(|| self.compute(&mut held))));
        let mut step = step.map_err(|_| Problem::unavailable("the world's step failed"));
        if let Ok(Some(Step { record, update, .. })) = &mut step {
            let (began, record) = (Instant::now(), core::mem::take(record));
            self.logged = (self.logged.0 + 1, self.logged.1 + record.len());
            if let Err(error) = realm.services.store.append(&self.key, update.step, record).await {
                metrics.storage_failures.inc();
                step = Err(error.into());
            }
            metrics.sync_seconds.observe(began.elapsed().as_secs_f64());
        }
        let stored = step.map(|step| {
            let Stage { partition, votes, audience, .. } = &mut self.stage;
            self.is_unsound = false;
            if let Some(step) = step {
                metrics.ticks.inc_by(step.update.ticks);
                audience.publish(step, partition.world(), votes, metrics);
            }
            partition.steps()
        });
        held.into_iter().for_each(|answer| answer.release(&stored, &realm));
        stored.map(drop)
    }

    fn compute(&mut self, held: &mut Vec<Held>) -> Option<Step> {
        let (began, realm) = (Instant::now(), Arc::clone(&self.realm));
        let elapsed = began - core::mem::replace(&mut self.last_step, began);
        while began.elapsed() < INTAKE
            && let Some(work) = { self.waiting().next() }
        {
            held.push(work.take(&mut self.stage.partition, &realm));
        }
        let Stage { partition, votes, audience, fault } = &mut self.stage;
        let pace = audience.settle(votes, &realm.services.metrics);
        // The time of a stall is not made up.
        let elapsed = if fault.is_some() { 2.0 * Tick::SECONDS } else { elapsed.as_secs_f64() };
        let step = partition.advance(&pace, elapsed);
        realm.services.metrics.step_seconds.observe(began.elapsed().as_secs_f64());
        step
    }

    /// After a failure only the store knows whether the last step counts.
    async fn reload(&mut self) -> Result<(), Problem> {
        if self.is_unsound {
            let resumed = resume(&self.realm.services, &self.key, &mut self.stage.audience).await?;
            ((self.stage.partition, self.logged.0), self.is_unsound) = (resumed, false);
        }
        Ok(())
    }

    fn send_craft(&mut self) {
        let outbox = self.stage.partition.outbox();
        let is_free = |(task, sent): &(JoinHandle<()>, Instant)| {
            task.is_finished() && sent.elapsed() > REDELIVERY
        };
        if !outbox.is_empty() && self.courier.as_ref().is_none_or(is_free) {
            let task =
                tokio::spawn(deliver(Arc::clone(&self.realm), self.key.system, outbox.to_vec()));
            self.courier = Some((task, Instant::now()));
        }
    }

    fn keep_log_short(&mut self) {
        let most = self.realm.services.config.limits.snapshot_steps;
        let is_due = self.logged.0 >= most || self.logged.1 >= LOG_BYTES;
        if is_due && self.snapshot.as_ref().is_none_or(JoinHandle::is_finished) {
            self.snapshot = Some(self.take_snapshot());
        }
    }

    fn take_snapshot(&mut self) -> JoinHandle<()> {
        let (services, key) = (Arc::clone(&self.realm.services), self.key.clone());
        let (step, image) = (self.stage.partition.steps(), self.stage.partition.image());
        self.logged = (0, 0);
        tokio::spawn(async move {
            let (bytes, keep) =
                (block_in_place(|| image.to_bytes()), services.config.limits.snapshots);
            if let Err(error) = services.store.put_snapshot(&key, step, bytes, keep).await {
                services.metrics.storage_failures.inc();
                tracing::error!(partition = %key, %error, "no snapshot was stored");
            }
        })
    }

    async fn stop(&mut self) {
        self.courier.take().inspect(|(task, _)| task.abort());
        if let Some(task) = self.snapshot.take() {
            _ = task.await;
        }
        if !self.is_unsound {
            _ = self.take_snapshot().await;
            let (partition, world) = (&self.stage.partition, self.stage.partition.world());
            let (step, tick, hash) = (partition.steps(), world.tick().get(), world.hash());
            tracing::info!(partition = %self.key, step, tick, %hash, "put away");
        }
        _ = self.realm.services.ownership.release(&self.key).await;
        self.realm.services.metrics.partitions.dec();
        self.set_fault(None);
    }
}
