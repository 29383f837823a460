//! Sessions, verbs and scenarios, through the public API.

mod atlas;
mod dossiers;
mod grids;
mod hosting;
mod scenarios;
mod storage;
mod travel;
mod verbs;
mod view;

use farpoint_harness::{Error, Scenario, Session};
use serde_json::Value;

fn open(text: &str) -> Result<Session, Error> {
    Session::open(&Scenario::parse(text)?)
}

/// One ship, 400 km over Earth.
fn sandbox() -> Session {
    Session::open(&Scenario::built_in("orbit").unwrap()).unwrap()
}

/// Carries out lines, and returns the data of the last one's reply.
#[track_caller]
fn ask(session: &mut Session, lines: &str) -> Value {
    let replies = lines
        .split(';')
        .map(|line| session.execute(line).unwrap_or_else(|e| panic!("{line}: {e}")));
    serde_json::to_value(replies.collect::<Vec<_>>().pop()).unwrap()
}
