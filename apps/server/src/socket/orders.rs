//! A client's orders, from when they are read until they are answered.

use std::collections::VecDeque;
use std::time::Duration;

use farpoint::net::Applied;
use futures_util::future::BoxFuture;
use futures_util::stream::FuturesOrdered;
use futures_util::{FutureExt, StreamExt};
use tokio::time::{Instant, sleep_until};

use crate::partition::{Denial, Submission, Verdict};
use crate::problem::Problem;
use crate::realm::Handle;

/// Orders of one client that may wait for their answers.
const UNANSWERED: usize = 128;
/// Before held orders are sent again.
const RETRY: Duration = Duration::from_millis(100);

/// An order's number, the step that it was decided in, and what came of it.
pub(super) type Answer = (u64, u64, Result<Applied, String>);

/// An order that meets a failover is held and sent again if that is safe, since to refuse one that may
/// have applied would be a lie. No later one is read meanwhile, so they keep their sequence.
#[derive(Default)]
pub(super) struct Orders {
    sent: FuturesOrdered<BoxFuture<'static, (u64, Submission, Verdict)>>,
    held: VecDeque<(u64, Submission)>,
    /// When the held ones are to go.
    due: Option<Instant>,
}

impl Orders {
    pub fn has_room(&self) -> bool {
        self.held.is_empty() && self.sent.len() < UNANSWERED
    }

    pub fn send(&mut self, handle: &Handle, number: u64, submission: Submission) {
        let verdict = handle.submit(submission.clone());
        self.sent.push_back(verdict.map(move |verdict| (number, submission, verdict)).boxed());
    }

    /// The next answer, however long that takes. It can be dropped at any wait.
    pub async fn next(&mut self, handle: &Handle) -> Answer {
        loop {
            if let Some(answer) = self.settle().await {
                return answer;
            }
            match self.due {
                Some(due) => sleep_until(due).await,
                None => core::future::pending().await,
            }
            self.due = None;
            for (number, submission) in core::mem::take(&mut self.held) {
                self.send(handle, number, submission);
            }
        }
    }

    /// The next answer to an order that has been sent, until all have one or are held.
    pub async fn settle(&mut self) -> Option<Answer> {
        loop {
            let (number, submission, (step, outcome)) = self.sent.next().await?;
            let is_held = match &outcome {
                Err(Denial::Elsewhere) => true,
                Err(Denial::Unsure) => submission.ticket.is_some(),
                Err(Denial::Problem(problem)) => problem.is_outage() && submission.ticket.is_some(),
                _ => false,
            };
            if !is_held {
                return Some((number, step, outcome.map_err(|it| Problem::from(it).to_string())));
            }
            self.held.push_back((number, submission));
            self.due = Some(Instant::now() + RETRY);
        }
    }
}
