//! Whose warp holds.

use std::collections::BTreeMap;

use farpoint_sim::{Clock, Refusal};
use serde::{Deserialize, Serialize};

/// How fast a world is asked to run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Pace {
    /// World seconds in each real one.
    pub warp: f64,
    /// The player who asks for no more than that, if there is one.
    pub held_by: Option<String>,
    /// Whether the operator has stopped the clock.
    pub paused: bool,
}

impl Default for Pace {
    fn default() -> Self {
        Self { warp: 1.0, held_by: None, paused: false }
    }
}

/// The warps that are asked for in one partition. The lowest holds, and of equals the one who came first.
#[derive(Clone, Debug, Default)]
pub struct Votes {
    asked: BTreeMap<u64, (String, f64)>,
}

pub(crate) fn check_warp(warp: f64) -> Result<(), Refusal> {
    Clock::new().set_warp(warp)
}

impl Votes {
    /// Notes what the player on a connection asks for, in place of what it last asked.
    pub fn ask(&mut self, connection: u64, player: &str, warp: f64) -> Result<(), Refusal> {
        check_warp(warp).map(|()| drop(self.asked.insert(connection, (player.into(), warp))))
    }

    /// Forgets a connection.
    pub fn withdraw(&mut self, connection: u64) {
        self.asked.remove(&connection);
    }

    /// What they come to. `standing` holds when nobody asks, and its pause whatever is asked.
    pub fn pace(&self, standing: &Pace) -> Pace {
        match self.asked.values().min_by(|a, b| a.1.total_cmp(&b.1)) {
            Some((player, warp)) => {
                Pace { warp: *warp, held_by: Some(player.clone()), paused: standing.paused }
            }
            None => standing.clone(),
        }
    }
}
