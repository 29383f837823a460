//! A partition's loop: take orders, run, store, publish.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use farpoint::Tick;
use farpoint::net::host::{Step, Votes};
use tokio::sync::mpsc;
use tokio::task::{JoinHandle, block_in_place};
use tokio::time::{Instant, MissedTickBehavior, sleep, sleep_until};

use super::intake::Held;
use super::tenure::{Resumed, resume};
use super::{Ask, Denial, Ending, Local, QUEUE, Stage, Work, deliver};
use crate::lock;
use crate::problem::Problem;
use crate::realm::Realm;
use crate::store::{Holder, Key, Log};

/// The most that a step spends on taking orders. The rest wait for the next.
const INTAKE: Duration = Duration::from_millis(10);
/// Between the steps of a partition that nobody watches or orders.
const DOZE: Duration = Duration::from_secs(1);
/// Between tries of a store that has failed.
const RETRY: Duration = Duration::from_secs(1);
/// Between tries to deliver craft.
const REDELIVERY: Duration = Duration::from_millis(100);
/// A log of this many bytes, or that took this long to compute, is due a snapshot however short it is.
const LOG_BYTES: usize = 16 << 20;
const LOG_WORK: Duration = Duration::from_secs(1);
const BEAT: Duration = Duration::from_micros((Tick::SECONDS * 1e6) as u64);

/// What has been logged since the last snapshot.
#[derive(Default)]
struct Logged {
    /// A step that follows a doze counts as all that a watched partition would have taken.
    steps: usize,
    bytes: usize,
    work: Duration,
}

struct Runner {
    realm: Arc<Realm>,
    local: Local,
    key: Key,
    epoch: u64,
    log: Arc<dyn Log>,
    stage: Stage,
    work: mpsc::Receiver<Work>,
    /// Work that ended a doze.
    first: Option<Work>,
    /// Whether the partition may be ahead of the store.
    is_unsound: bool,
    /// The last step that anyone may have heard of.
    told: u64,
    last_step: Instant,
    logged: Logged,
    snapshot: Option<JoinHandle<()>>,
    courier: Option<(JoinHandle<()>, Instant)>,
}

/// A partition's whole time on this server. Whatever is still queued at the end is dropped unread.
pub(super) async fn run(
    realm: Arc<Realm>,
    local: Local,
    mut work: mpsc::Receiver<Work>,
    mut asks: mpsc::Receiver<Ask>,
) {
    let key = realm.key(local.system);
    match claim(&realm, &local, &key).await {
        Ok((epoch, resumed)) => {
            let mut runner = Runner::new(&realm, &local, key, epoch, resumed, work);
            let ending = runner.serve(&mut asks).await;
            runner.end(ending).await;
        }
        Err(Denial::Problem(problem)) => {
            tracing::error!(partition = %key, %problem, "cannot be taken up");
            *lock(&local.standing.failure) = Some(problem);
            work.close();
            asks.close();
            drop((work, asks));
            // It keeps its place meanwhile, so that callers are refused and start no new try.
            let stalled = &realm.services.metrics.stalled;
            stalled.inc();
            sleep(RETRY).await;
            stalled.dec();
        }
        Err(denial) => tracing::info!(partition = %key, ?denial, "another server has it"),
    }
    realm.forget(local.system);
}

async fn claim(realm: &Arc<Realm>, local: &Local, key: &Key) -> Result<(u64, Resumed), Denial> {
    let epoch = realm.services.backend.claim(key).await?.ok_or(Denial::Elsewhere)?;
    local.standing.epoch.store(epoch, Ordering::Relaxed);
    Ok((epoch, resume(realm, key, epoch).await?))
}

impl Runner {
    fn new(
        realm: &Arc<Realm>,
        local: &Local,
        key: Key,
        epoch: u64,
        Resumed { partition, log, audience, replayed }: Resumed,
        work: mpsc::Receiver<Work>,
    ) -> Self {
        let (step, tick, hash) =
            (partition.steps(), partition.world().tick().get(), partition.world().hash());
        tracing::info!(partition = %key, step, tick, %hash, replayed, "resumed");
        realm.services.metrics.partitions.inc();
        Self {
            realm: Arc::clone(realm),
            local: local.clone(),
            key,
            epoch,
            log,
            stage: Stage { partition, votes: Votes::default(), audience, fault: None },
            work,
            first: None,
            is_unsound: false,
            told: step,
            last_step: Instant::now(),
            logged: Logged { steps: replayed, ..Logged::default() },
            snapshot: None,
            courier: None,
        }
    }

    async fn serve(&mut self, asks: &mut mpsc::Receiver<Ask>) -> Ending {
        let mut beats = tokio::time::interval(BEAT);
        beats.set_missed_tick_behavior(MissedTickBehavior::Skip);
        loop {
            let (is_eager, mut ask) = (self.is_eager(), None);
            let waking = self.last_step + self.patience();
            let is_due = tokio::select! {
                asked = asks.recv() => {
                    ask = asked;
                    false
                }
                _ = beats.tick(), if is_eager => true,
                work = self.work.recv(), if !is_eager => {
                    self.first = work;
                    false
                }
                () = sleep_until(waking), if !is_eager => {
                    if self.stage.partition.is_empty() {
                        return Ending::Rest;
                    }
                    true
                }
            };
            if is_due && let Err(ending) = self.beat().await {
                return ending;
            }
            let waiting = core::iter::from_fn(|| asks.try_recv().ok()).take(QUEUE);
            for ask in Vec::from_iter(ask.into_iter().chain(waiting)) {
                if let Err(ending) = self.attend(ask).await {
                    return ending;
                }
            }
        }
    }

    /// Whether it steps on every beat.
    fn is_eager(&self) -> bool {
        self.stage.audience.len() > 0 || self.stage.fault.is_some() || self.first.is_some()
    }

    /// How long after its last step it acts unasked.
    fn patience(&self) -> Duration {
        let (partition, limits) = (&self.stage.partition, &self.realm.services.config.limits);
        match (partition.is_empty(), partition.outbox().is_empty()) {
            (true, _) => Duration::from_secs(limits.idle_seconds.min(1 << 30) as u64),
            (_, true) => DOZE,
            (_, false) => REDELIVERY,
        }
    }

    async fn attend(&mut self, ask: Ask) -> Result<(), Ending> {
        let (job, is_fresh) = match ask {
            Ask::With(job, is_fresh) => (job, is_fresh),
            Ask::End(ending) => return Err(ending),
        };
        if is_fresh && !self.is_eager() && self.last_step.elapsed() > BEAT {
            self.beat().await?;
        }
        if !self.is_unsound {
            job(&mut self.stage);
        }
        Ok(())
    }

    async fn beat(&mut self) -> Result<(), Ending> {
        if let Some(fault) = self.stage.fault.clone() {
            self.waiting().for_each(|work| work.refuse(&fault));
            if self.last_step.elapsed() < RETRY {
                return Ok(());
            }
        }
        let fault = fault_of(self.step().await)?;
        match (&fault, &self.stage.fault) {
            (Some(fault), None) => tracing::error!(partition = %self.key, %fault, "stalled"),
            (None, Some(_)) => tracing::info!(partition = %self.key, "running again"),
            _ => {}
        }
        self.set_fault(fault);
        if self.stage.fault.is_none() {
            self.send_craft();
            self.keep_log_short();
        } else {
            fault_of(self.reload().await)?;
            self.last_step = Instant::now();
        }
        Ok(())
    }

    fn set_fault(&mut self, fault: Option<Problem>) {
        let change = i64::from(fault.is_some()) - i64::from(self.stage.fault.is_some());
        self.realm.services.metrics.stalled.inc_by(change);
        lock(&self.local.standing.failure).clone_from(&fault);
        self.stage.fault = fault;
    }

    fn waiting(&mut self) -> impl Iterator<Item = Work> {
        self.first.take().into_iter().chain(core::iter::from_fn(|| self.work.try_recv().ok()))
    }

    async fn step(&mut self) -> Result<(), Denial> {
        self.reload().await?;
        let (realm, mut held) = (Arc::clone(&self.realm), Vec::new());
        let metrics = &realm.services.metrics;
        let before = self.stage.partition.world().tick();
        self.is_unsound = true;
        let step = block_in_place(|| catch_unwind(AssertUnwindSafe(|| self.compute(&mut held))));
        let mut step = step.map_err(|_| Problem::unavailable("the world's step failed").into());
        if let Ok(Some(Step { record, update, .. })) = &mut step {
            let (began, record) = (Instant::now(), core::mem::take(record));
            self.logged.bytes += record.len();
            if let Err(error) = self.log.append(update.step, record.into()).await {
                metrics.storage_failures.inc();
                step = Err(Denial::from(error));
            }
            metrics.sync_seconds.observe(began.elapsed().as_secs_f64());
        }
        let stored = step.map(|step| {
            let Stage { partition, votes, audience, .. } = &mut self.stage;
            self.is_unsound = false;
            metrics.ticks.inc_by(partition.world().tick().ticks_since(before));
            if let Some(step) = step {
                audience.publish(step, partition.world(), votes, metrics);
            }
            self.told = partition.steps();
            self.told
        });
        held.into_iter().for_each(|answer| answer.release(&stored, &realm));
        stored.map(drop)
    }

    fn compute(&mut self, held: &mut Vec<Held>) -> Option<Step> {
        let (began, realm) = (Instant::now(), Arc::clone(&self.realm));
        let metrics = &realm.services.metrics;
        let elapsed = (began - core::mem::replace(&mut self.last_step, began)).as_secs_f64();
        let Stage { partition, votes, audience, fault } = &mut self.stage;
        let pace = audience.settle(votes, partition.standing(), metrics);
        // The time of a stall is not made up, and an empty partition stands still while unwatched.
        let elapsed = match (fault.is_some(), audience.len()) {
            (true, _) => 2.0 * Tick::SECONDS,
            (_, 0) if partition.is_empty() => 0.0,
            _ => elapsed,
        };
        // An order is for now, and not for when a dozing partition last stepped.
        let left = if audience.len() == 0 {
            partition.catch_up(&pace, elapsed);
            0.0
        } else {
            elapsed
        };

        let intake = Instant::now();
        while intake.elapsed() < INTAKE
            && let Some(work) = { self.waiting().next() }
        {
            held.push(work.take(&mut self.stage.partition, &realm));
        }
        let Stage { partition, votes, audience, .. } = &mut self.stage;
        let step = partition.advance(&audience.settle(votes, partition.standing(), metrics), left);
        metrics.step_seconds.observe(began.elapsed().as_secs_f64());
        if step.is_some() {
            self.logged.steps += ((elapsed / Tick::SECONDS).round() as usize).max(1);
            self.logged.work += began.elapsed();
        }
        step
    }

    /// After a failure only the store knows whether the last step counts.
    async fn reload(&mut self) -> Result<(), Denial> {
        if self.is_unsound {
            let resumed = resume(&self.realm, &self.key, self.epoch).await?;
            // A step that turns out to be stored was never told to those who are listening.
            if resumed.partition.steps() != self.told {
                self.stage.audience.dismiss();
                self.stage.votes = Votes::default();
            }
            self.told = resumed.partition.steps();
            self.stage.audience.take_events_of(resumed.audience);
            (self.stage.partition, self.log) = (resumed.partition, resumed.log);
            (self.logged.steps, self.is_unsound) = (resumed.replayed, false);
        }
        Ok(())
    }

    fn send_craft(&mut self) {
        let outbox = self.stage.partition.outbox();
        let is_free = |(task, sent): &(JoinHandle<()>, Instant)| {
            task.is_finished() && sent.elapsed() > REDELIVERY
        };
        if !outbox.is_empty() && self.courier.as_ref().is_none_or(is_free) {
            let delivery = deliver(Arc::clone(&self.realm), self.local.clone(), outbox.to_vec());
            self.courier = Some((tokio::spawn(delivery), Instant::now()));
        }
    }

    fn keep_log_short(&mut self) {
        let (most, logged) = (self.realm.services.config.limits.snapshot_steps, &self.logged);
        let is_due = logged.steps >= most || logged.bytes >= LOG_BYTES || logged.work >= LOG_WORK;
        if is_due && self.snapshot.as_ref().is_none_or(JoinHandle::is_finished) {
            self.snapshot = Some(self.take_snapshot());
        }
    }

    fn take_snapshot(&mut self) -> JoinHandle<()> {
        let (services, key) = (Arc::clone(&self.realm.services), self.key.clone());
        let (step, image) = (self.stage.partition.steps(), self.stage.partition.image());
        let log = Arc::clone(&self.log);
        self.logged = Logged::default();
        tokio::spawn(async move {
            let bytes = block_in_place(|| image.to_bytes()).into();
            if let Err(error) =
                log.put_snapshot(step, bytes, services.config.limits.snapshots).await
            {
                services.metrics.storage_failures.inc();
                tracing::error!(partition = %key, %error, "no snapshot was stored");
            }
        })
    }

    async fn end(mut self, ending: Ending) {
        self.courier.take().inspect(|(task, _)| task.abort());
        if ending == Ending::Abandon {
            self.snapshot.take().inspect(|task| task.abort());
            tracing::warn!(partition = %self.key, "given up");
        } else {
            self.put_away().await;
            let to = if ending == Ending::Rest { Holder::Idle } else { Holder::Wanted };
            _ = self.realm.services.backend.release(&self.key, self.epoch, to).await;
        }
        self.realm.services.metrics.partitions.dec();
        self.set_fault(None);
        self.stage.audience.dismiss();
    }

    async fn put_away(&mut self) {
        if let Some(task) = self.snapshot.take() {
            _ = task.await;
        }
        if !self.is_unsound {
            _ = self.take_snapshot().await;
            let (partition, world) = (&self.stage.partition, self.stage.partition.world());
            let (step, tick, hash) = (partition.steps(), world.tick().get(), world.hash());
            tracing::info!(partition = %self.key, step, tick, %hash, "put away");
        }
    }
}

/// Any failure but a problem means that another server has the log.
fn fault_of(outcome: Result<(), Denial>) -> Result<Option<Problem>, Ending> {
    match outcome {
        Ok(()) => Ok(None),
        Err(Denial::Problem(fault)) => Ok(Some(fault)),
        Err(_) => Err(Ending::Abandon),
    }
}
