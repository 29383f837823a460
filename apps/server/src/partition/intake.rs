//! Judging what is handed to a partition.

use std::time::{Duration, Instant};

use farpoint::net::Applied;
use farpoint::net::host::Partition;
use farpoint::{Action, Command};
use tokio::sync::oneshot;

use super::{Denial, Submission, Verdict, Wish, Work};
use crate::problem::Problem;
use crate::realm::Realm;

/// A caller whose slow orders have put it this far in debt has the rest refused unread.
const DEBT: Duration = Duration::from_millis(100);

/// An answer that waits for its step to be stored.
pub(super) enum Held {
    Verdict(Result<Applied, Denial>, oneshot::Sender<Verdict>),
    Change(Result<(), Denial>, oneshot::Sender<Result<(), Denial>>),
}

impl Work {
    pub(super) fn take(self, partition: &mut Partition, realm: &Realm) -> Held {
        match self {
            Self::Submit(submission, tell) => {
                let (allowance, began) = (submission.access.allowance.clone(), Instant::now());
                let outcome = judge(*submission, partition, realm);
                allowance.spend_time(began);
                Held::Verdict(outcome, tell)
            }
            Self::Change(change, tell) => {
                Held::Change(change(partition).map_err(|why| Problem::refused(why).into()), tell)
            }
        }
    }

    pub(super) fn refuse(self, fault: &Problem) {
        match self {
            Self::Submit(_, tell) => drop(tell.send((0, Err(fault.clone().into())))),
            Self::Change(_, tell) => drop(tell.send(Err(fault.clone().into()))),
        }
    }
}

impl Held {
    /// `stored` has the partition's steps so far, or why the last may be lost.
    pub fn release(self, stored: &Result<u64, Denial>, realm: &Realm) {
        let metrics = &realm.services.metrics;
        match self {
            Self::Verdict(outcome, tell) => {
                let outcome = stored.clone().and(outcome);
                match outcome {
                    Ok(Applied { repeated: false, .. }) => _ = metrics.taken.inc(),
                    Err(Denial::Problem(_)) => _ = metrics.refused.inc(),
                    _ => {}
                }
                _ = tell.send((stored.clone().unwrap_or(0), outcome));
            }
            Self::Change(outcome, tell) => drop(tell.send(stored.clone().and(outcome))),
        }
    }
}

fn judge(
    Submission { access, ticket, wish }: Submission,
    partition: &mut Partition,
    realm: &Realm,
) -> Result<Applied, Denial> {
    if let Some(answer) = ticket.as_ref().and_then(|ticket| partition.repeat(ticket)) {
        return Ok(answer.map_err(Problem::conflict)?);
    }
    access.allowance.check(DEBT)?;
    let (world, services) = (partition.world(), &realm.services);
    let mut order = match wish {
        Wish::Line(line) => services.interpreter.order(world, &line).map_err(Problem::from)?,
        Wish::Order(order) => order,
    };
    let subject = world.subject_of(&order.command);
    let subject =
        subject.map(|entity| world.entity(entity.clone()).or(Err(Denial::Absent(entity))));
    let subject = subject.transpose()?.map(|entity| entity.id);
    access.permit(&mut order, subject, world, &services.config.limits)?;
    if let Command::Act(_, Action::Jump(body)) = order.command {
        realm.check_room_for(body.system())?;
    }
    Ok(partition.submit(ticket, order).map_err(Problem::refused)?)
}
