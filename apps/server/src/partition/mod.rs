//! A partition that runs on this server: a task that steps it, stores each step, and only then tells anyone.

mod audience;
mod intake;
mod question;
mod runner;
mod tenure;

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

use farpoint::net::host::{Parcel, Partition, Ticket, Votes};
use farpoint::net::{Applied, Order, Pace};
use farpoint::sim::EntityRef;
use farpoint::universe::SystemId;
use serde::{Deserialize, Serialize};
use tokio::sync::{mpsc, oneshot};

pub(crate) use self::audience::{Audience, Listener, Published, Push};
pub(crate) use self::question::{Events, Found, PartitionInfo, Question, Reply, Snapshot};
pub(crate) use self::tenure::restore;
use crate::access::Access;
use crate::lock;
use crate::problem::Problem;
use crate::realm::Realm;

/// Requests that may wait for a partition.
const QUEUE: usize = 16_384;

/// What callers may see and change between steps, when all of it is stored.
pub(crate) struct Stage {
    pub partition: Partition,
    pub votes: Votes,
    pub audience: Audience,
    /// Why its steps cannot be stored, while they cannot.
    pub fault: Option<Problem>,
}

impl Stage {
    pub fn pace(&self) -> Pace {
        self.votes.pace(self.partition.standing())
    }
}

/// An order as it was given.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) enum Wish {
    Line(String),
    Order(Order),
}

#[derive(Clone)]
pub(crate) struct Submission {
    pub access: Access,
    pub ticket: Option<Ticket>,
    pub wish: Wish,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Denial {
    /// The order's craft is not in this partition.
    Absent(EntityRef),
    /// The partition is not run there, or no longer. Nothing was done.
    Elsewhere,
    /// The partition or the way to it was lost, and it may have been done.
    Unsure,
    Problem(#[serde(with = "crate::problem::relayed")] Problem),
}

impl From<Problem> for Denial {
    fn from(problem: Problem) -> Self {
        Self::Problem(problem)
    }
}

impl From<Denial> for Problem {
    fn from(denial: Denial) -> Self {
        match denial {
            Denial::Absent(entity) => {
                Self::refused(format!("there is no entity {:?} in this system", entity.to_string()))
            }
            Denial::Elsewhere => Self::unavailable("no server is running the partition just now"),
            Denial::Unsure => {
                Self::unavailable("the partition's server was lost before it answered").with_help(
                    "an order may have applied; one with `client` and `number` is safe to repeat",
                )
            }
            Denial::Problem(problem) => problem,
        }
    }
}

/// The step that an order was decided in, and how.
pub(crate) type Verdict = (u64, Result<Applied, Denial>);

/// A change that is no order. It says why it is refused.
type Change = Box<dyn FnOnce(&mut Partition) -> Result<(), String> + Send>;

/// What goes into a step.
enum Work {
    Submit(Box<Submission>, oneshot::Sender<Verdict>),
    Change(Change, oneshot::Sender<Result<(), Denial>>),
}

/// How a partition stops running here.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    /// At a snapshot, for another server or a later start.
    HandOn,
    /// The same, until something comes to it.
    Rest,
    /// At once: it is another server's, or deleted.
    Abandon,
}

enum Ask {
    /// With true, a partition that is dozing catches up first.
    With(Box<dyn FnOnce(&mut Stage) + Send>, bool),
    End(Ending),
}

#[derive(Default)]
struct Standing {
    /// Of its lease, once it has one.
    epoch: AtomicU64,
    /// Why it cannot answer, while it cannot.
    failure: Mutex<Option<Problem>>,
}

#[derive(Clone)]
pub(crate) struct Local {
    pub system: SystemId,
    work: mpsc::Sender<Work>,
    asks: mpsc::Sender<Ask>,
    standing: Arc<Standing>,
}

impl Local {
    /// Claims a partition and runs it, making it if it is new. Requests wait for that.
    pub fn start(realm: &Arc<Realm>, system: SystemId) -> Self {
        let ((work, works), (asks, asked)) = (mpsc::channel(QUEUE), mpsc::channel(QUEUE));
        let local = Self { system, work, asks, standing: Arc::default() };
        tokio::spawn(runner::run(Arc::clone(realm), local.clone(), works, asked));
        local
    }

    /// Of its lease, once it has one.
    pub fn epoch(&self) -> Option<u64> {
        Some(self.standing.epoch.load(Ordering::Relaxed)).filter(|&epoch| epoch > 0)
    }

    /// Does something quick between two steps. With `is_fresh`, the world is that of this moment.
    pub async fn with<T: Send + 'static>(
        &self,
        is_fresh: bool,
        job: impl FnOnce(&mut Stage) -> T + Send + 'static,
    ) -> Result<T, Denial> {
        let (tell, told) = oneshot::channel();
        let job = Box::new(|stage: &mut Stage| drop(tell.send(job(stage))));
        _ = self.asks.send(Ask::With(job, is_fresh)).await;
        told.await.map_err(|_| self.silence())
    }

    /// Queues an order at once, and gives what will tell its fate once that is stored.
    pub fn submit(&self, submission: Submission) -> impl Future<Output = Verdict> + use<> {
        let ((tell, told), this) = (oneshot::channel(), self.clone());
        if let Err(mpsc::error::TrySendError::Full(work)) =
            self.work.try_send(Work::Submit(Box::new(submission), tell))
        {
            work.refuse(&Problem::unavailable("the partition has too many orders waiting"));
        }
        async move { told.await.unwrap_or_else(|_| (0, Err(this.silence()))) }
    }

    /// Makes a change in a step, and returns once that is stored.
    async fn change(
        &self,
        change: impl FnOnce(&mut Partition) -> Result<(), String> + Send + 'static,
    ) -> Result<(), Denial> {
        let (tell, told) = oneshot::channel();
        _ = self.work.send(Work::Change(Box::new(change), tell)).await;
        told.await.map_err(|_| self.silence())?
    }

    /// Does not wait, and may have to be said again.
    pub fn tell_to_end(&self, ending: Ending) {
        _ = self.asks.try_send(Ask::End(ending));
    }

    /// Returns once it has ended.
    pub async fn end(&self, ending: Ending) {
        _ = self.asks.send(Ask::End(ending)).await;
        self.asks.closed().await;
    }

    /// Why a request was dropped unread.
    fn silence(&self) -> Denial {
        lock(&self.standing.failure).clone().map_or(Denial::Elsewhere, Denial::Problem)
    }
}

/// Takes craft to their partitions, and tells their old one of each arrival that is stored. Whatever
/// fails here is still in the outbox for the next try.
async fn deliver(realm: Arc<Realm>, from: Local, mut parcels: Vec<Parcel>) {
    parcels.sort_by_key(Parcel::destination);
    let (realm, from) = (&realm, &from);
    let hand_over = |parcels: &[Parcel]| {
        let (parcels, last) = (parcels.to_vec(), parcels[parcels.len() - 1].clone());
        async move {
            let to = realm.partition(last.destination());
            to.ask(&realm.services.operator, Question::Receive(parcels)).await?;
            Ok(from
                .change(move |partition| {
                    partition.confirm(&last);
                    Ok(())
                })
                .await?)
        }
    };
    let batches = parcels.chunk_by(|a, b| a.destination() == b.destination());
    let outcomes: Vec<Result<(), Problem>> =
        futures_util::future::join_all(Vec::from_iter(batches.map(hand_over))).await;
    for problem in outcomes.into_iter().filter_map(Result::err) {
        tracing::warn!(from = %from.system, %problem, "a craft cannot arrive yet");
    }
}
