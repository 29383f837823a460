//! A running partition: a task that steps it, stores each step, and only then tells anyone.

mod audience;
mod intake;
mod runner;

use std::sync::Arc;

use farpoint::net::host::{Parcel, Partition, Ticket, Votes};
use farpoint::net::{Applied, Order};
use farpoint::sim::EntityRef;
use farpoint::universe::SystemId;
use tokio::sync::{mpsc, oneshot};

pub(crate) use self::audience::{Audience, Listener, Published, Push};
use self::runner::Runner;
pub(crate) use self::runner::restore;
use crate::access::Access;
use crate::problem::Problem;
use crate::realm::{Realm, stopped};

/// Requests that may wait for a partition. Callers wait for room beyond that.
const QUEUE: usize = 4096;

/// What callers may see and change between steps, when all of it is stored.
pub(crate) struct Stage {
    pub partition: Partition,
    pub votes: Votes,
    pub audience: Audience,
    /// Why its steps cannot be stored, while they cannot.
    pub fault: Option<Problem>,
}

/// An order as it was given.
#[derive(Clone)]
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

pub(crate) enum Denial {
    /// The order's craft is not in this partition.
    Absent(EntityRef),
    Problem(Problem),
}

impl From<Problem> for Denial {
    fn from(problem: Problem) -> Self {
        Self::Problem(problem)
    }
}

/// The step that an order was decided in, and how.
pub(crate) type Verdict = (u64, Result<Applied, Denial>);

/// What goes into a step.
enum Work {
    Submit(Box<Submission>, oneshot::Sender<Verdict>),
    Receive(Box<Parcel>, oneshot::Sender<bool>),
    Confirm(Box<Parcel>),
}

enum Ask {
    With(Box<dyn FnOnce(&mut Stage) + Send>),
    Stop(oneshot::Sender<()>),
}

#[derive(Clone)]
pub(crate) struct Handle {
    pub system: SystemId,
    work: mpsc::Sender<Work>,
    asks: mpsc::Sender<Ask>,
}

impl Handle {
    /// Claims a stored partition, and runs it.
    pub async fn start(realm: &Arc<Realm>, system: SystemId) -> Result<Self, Problem> {
        let ((work, works), (asks, asked)) = (mpsc::channel(QUEUE), mpsc::channel(QUEUE));
        let runner = Runner::claim(realm, system, works).await?;
        tokio::spawn(runner.run(asked));
        Ok(Self { system, work, asks })
    }

    /// Does something quick between two steps.
    pub async fn with<T: Send + 'static>(
        &self,
        job: impl FnOnce(&mut Stage) -> T + Send + 'static,
    ) -> Result<T, Problem> {
        let (tell, told) = oneshot::channel();
        _ = self.asks.send(Ask::With(Box::new(|stage| drop(tell.send(job(stage)))))).await;
        told.await.or(Err(stopped()))
    }

    /// Queues an order, and gives what will tell its fate once that is stored.
    pub async fn submit(&self, submission: Submission) -> impl Future<Output = Verdict> + use<> {
        let (tell, told) = oneshot::channel();
        _ = self.work.send(Work::Submit(Box::new(submission), tell)).await;
        async { told.await.unwrap_or_else(|_| (0, Err(stopped().into()))) }
    }

    /// Ends it at a snapshot.
    pub async fn stop(&self) {
        let (tell, told) = oneshot::channel();
        _ = self.asks.send(Ask::Stop(tell)).await;
        _ = told.await;
    }
}

/// Takes craft to their partitions, and tells their old one of each arrival that is stored. Whatever
/// fails here is still in the outbox for the next try.
async fn deliver(realm: Arc<Realm>, from: SystemId, parcels: Vec<Parcel>) {
    let mut handed = Vec::new();
    for parcel in parcels {
        if let Ok(to) = realm.partition(parcel.destination()).await {
            let (tell, told) = oneshot::channel();
            _ = to.work.send(Work::Receive(Box::new(parcel.clone()), tell)).await;
            handed.push((parcel, told));
        }
    }
    for (parcel, told) in handed {
        if let (Ok(true), Ok(from)) = (told.await, realm.existing(from)) {
            _ = from.work.send(Work::Confirm(Box::new(parcel))).await;
        }
    }
}
