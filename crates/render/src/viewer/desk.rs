//! The one way from a button, a key or a drag to the session.

use core::fmt;
use std::collections::VecDeque;

use farpoint_harness::{Error, Reply, Session};
use farpoint_sim::{EntityState, World};
use farpoint_view::Subject;
use serde::{Serialize, Serializer};
use serde_json::json;

use super::jobs::{Jobs, Task};
use super::panels::Toasts;
use super::words;

/// Exchanges that are kept for a host that never takes them.
const LOGGED: usize = 1024;

/// A verb that the viewer called, and what came of it.
///
/// It serializes as `{verb, reply}` or `{verb, error}`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Exchange {
    /// The verb and its words.
    pub line: String,
    /// The session's answer.
    pub outcome: Result<Reply, Error>,
}

impl fmt::Display for Exchange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.outcome {
            Ok(reply) => write!(f, "> {}\n{reply}", self.line),
            Err(error) => write!(f, "> {}\n{error}", self.line),
        }
    }
}

impl Serialize for Exchange {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match &self.outcome {
            Ok(reply) => json!({ "verb": self.line, "reply": reply }),
            Err(error) => json!({ "verb": self.line, "error": error.message() }),
        }
        .serialize(serializer)
    }
}

/// A verb whose answer may take some frames.
pub(super) type Question = Task<Exchange>;

/// Panels can read its session, and change it only by verbs.
pub(super) struct Desk {
    session: Session,
    pub jobs: Jobs,
    pub toasts: Toasts,
    pub log: VecDeque<Exchange>,
    /// Counts the verbs that may have put a file in the store.
    pub writes: u64,
}

impl Desk {
    pub fn new(mut session: Session) -> Self {
        session.spread_runs(true);
        Self {
            session,
            jobs: Jobs::default(),
            toasts: Toasts::default(),
            log: VecDeque::new(),
            writes: 0,
        }
    }

    pub fn session(&self) -> &Session {
        &self.session
    }

    /// For the frame's own work: running the clock, and taking the scene.
    pub fn host(&mut self) -> &mut Session {
        &mut self.session
    }

    pub fn world(&self) -> &World {
        self.session.world()
    }

    /// The craft that the controls fly.
    pub fn craft(&self) -> Option<EntityState> {
        self.world().entity(self.session.seat().craft(self.world())?).ok()
    }

    pub fn target(&self) -> Option<Subject> {
        self.session.seat().target(self.world())
    }

    pub fn execute(&mut self, line: &str) -> Result<Reply, Error> {
        let outcome = self.session.execute(line);
        self.note(Exchange { line: line.into(), outcome: outcome.clone() });
        outcome
    }

    /// Carries out a verb, and shows the reason if it is refused.
    pub fn call(&mut self, line: impl AsRef<str>) -> Option<Reply> {
        self.execute(line.as_ref()).map_err(|error| self.toasts.refusal(&error)).ok()
    }

    /// As [`Self::call`], and shows the first line of the reply too.
    pub fn announce(&mut self, line: impl AsRef<str>) {
        if let Some(reply) = self.call(line) {
            self.toasts.notice(reply.to_string().lines().next().unwrap_or_default());
        }
    }

    /// Calls a verb whose first word is the craft that the controls fly.
    pub fn order(&mut self, verb: &str, rest: impl fmt::Display) -> Option<Reply> {
        let craft = words::entity(self.world(), self.session.seat().craft(self.world())?);
        self.call(format!("{verb} {craft} {rest}").trim_end())
    }

    /// Begins a verb. One that only reads the world is answered by a job.
    pub fn ask(&mut self, line: String) -> Question {
        match self.session.detach(&line) {
            Some(answer) => Task::start(&self.jobs, || Exchange { line, outcome: answer() }),
            None => Task::done(Exchange { outcome: self.session.execute(&line), line }),
        }
    }

    /// Gives a question's answer once, when it has come.
    pub fn hear(&mut self, question: &mut Question) -> Option<Exchange> {
        question.poll().inspect(|exchange| self.note(exchange.clone()))
    }

    fn note(&mut self, exchange: Exchange) {
        let verb = exchange.line.split_whitespace().next().unwrap_or_default().to_lowercase();
        self.writes += u64::from(verb == "save" || verb == "record");
        self.log.push_back(exchange);
        self.log.drain(..self.log.len().saturating_sub(LOGGED));
    }
}
