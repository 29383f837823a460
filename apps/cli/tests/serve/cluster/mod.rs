//! `farpoint serve --cluster`, with real NATS servers.

mod access;
mod faults;
mod moving;
mod sharing;

use std::process::Output;

use farpoint_rig::Nats;
use serde_json::Value;

use crate::served::{Served, eventually, farpoint};

/// Stars that a test's craft go between.
const STARS: [&str; 8] = [
    "sol",
    "sirius",
    "procyon",
    "proxima",
    "tau%20ceti",
    "epsilon%20eridani",
    "wolf%20359",
    "ross%20128",
];

/// Servers, with the NATS that they share. The servers end first.
struct Fleet {
    nodes: Vec<Served>,
    nats: Nats,
}

impl Fleet {
    fn start(nats: Nats, nodes: usize, options: &str) -> Self {
        let options = format!("{options} --cluster {}", nats.urls());
        Self { nodes: (0..nodes).map(|_| Served::start(&options)).collect(), nats }
    }

    fn status(&self) -> Value {
        let output = run(&format!("cluster status --json --cluster {}", self.nats.urls()));
        serde_json::from_slice(&output.stdout).unwrap_or_default()
    }

    /// The status, once it is healthy and a condition holds of it.
    #[track_caller]
    fn once(&self, what: &str, holds: impl Fn(&Value) -> bool) -> Value {
        eventually(what, || Some(self.status()).filter(|it| it["healthy"] == true && holds(it)))
    }
}

impl Drop for Fleet {
    fn drop(&mut self) {
        let tail = |log: String| {
            Vec::from_iter(log.lines().rev().filter(|it| !it.contains("connect to route")).take(40))
                .into_iter()
                .rev()
                .for_each(|it| println!("{it}"))
        };
        if std::thread::panicking() {
            println!("{}", self.status());
            self.nodes.iter().for_each(|node| tail(node.log()));
            (0..self.nats.urls().split(',').count()).for_each(|n| tail(self.nats.log(n)));
        }
    }
}

/// With words that are parted by spaces.
fn run(words: &str) -> Output {
    farpoint(&std::env::temp_dir()).args(words.split_whitespace()).output().unwrap()
}

#[track_caller]
fn assert_refused(words: &str, cause: &str) -> String {
    let output = run(words);
    let said = String::from_utf8_lossy(&output.stderr).into_owned();
    assert!(!output.status.success() && said.contains(cause), "{words}: {said}");
    said
}

/// A star of [`STARS`], as a verb's word.
fn word(star: &str) -> String {
    format!("'{}'", star.replace("%20", " "))
}
