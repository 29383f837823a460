//! Who is calling, and how often they may.

mod permit;

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use axum::http::StatusCode;
use farpoint::EntityId;
use farpoint::math::portable::{max, min};
use serde::{Deserialize, Serialize};
use sha2::{Digest as _, Sha256};

use crate::lock;
use crate::problem::Problem;

/// An allowance holds this many seconds' worth.
const BURST: f64 = 2.0;

/// What is kept of a token.
pub(crate) fn digest(token: &str) -> String {
    Sha256::digest(token).iter().map(|byte| format!("{byte:02x}")).collect()
}

/// A caller.
#[derive(Clone, Debug)]
pub(crate) struct Access {
    /// `None` for the operator.
    pub player: Option<Arc<Player>>,
    pub allowance: Arc<Allowance>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Player {
    /// Of its token.
    pub digest: String,
    pub world: String,
    pub name: String,
    pub crafts: Vec<EntityId>,
}

impl Access {
    pub fn player_name(&self) -> Option<String> {
        self.player.as_ref().map(|player| player.name.clone())
    }

    pub fn crafts(&self) -> &[EntityId] {
        self.player.as_ref().map_or(&[], |player| &player.crafts)
    }

    pub fn may_enter(&self, world: &str) -> bool {
        self.player.as_ref().is_none_or(|player| player.world == world)
    }

    /// `what` is a noun, such as "deleting a world".
    pub fn check_is_operator(&self, what: &str) -> Result<(), Problem> {
        match self.player {
            Some(_) => Err(Problem::forbidden(format!("{what} is for the operator alone"))),
            None => Ok(()),
        }
    }
}

/// Requests that a caller may make, over all its connections. Slow ones put it in debt.
#[derive(Debug)]
pub(crate) struct Allowance {
    rate: f64,
    left: Mutex<(f64, Instant)>,
}

impl Allowance {
    pub fn new(rate: usize) -> Arc<Self> {
        let rate = rate.max(1) as f64;
        Arc::new(Self { rate, left: Mutex::new((BURST * rate, Instant::now())) })
    }

    /// Spends some, and returns how long it is until there is one more.
    pub fn spend(&self, cost: f64) -> Duration {
        let (mut left, now) = (lock(&self.left), Instant::now());
        let earned = now.saturating_duration_since(left.1).as_secs_f64() * self.rate;
        *left = (min(left.0 + earned, BURST * self.rate) - cost, now);
        Duration::from_secs_f64(max(1.0 - left.0, 0.0) / self.rate)
    }

    /// Spends one for each millisecond since an instant.
    pub fn spend_time(&self, since: Instant) {
        self.spend(since.elapsed().as_secs_f64() * 1e3);
    }

    /// Spends one, if there is one.
    pub fn take(&self) -> Result<(), Problem> {
        self.check(Duration::ZERO).map(|()| _ = self.spend(1.0))
    }

    /// Refuses a caller who is further in debt than this.
    pub fn check(&self, debt: Duration) -> Result<(), Problem> {
        if self.spend(0.0) <= debt {
            return Ok(());
        }
        let error = format!("too many requests: this server's limit is {} a second", self.rate);
        Err(Problem::new(StatusCode::TOO_MANY_REQUESTS, error)
            .with_help("a slow request counts once for each millisecond that it takes"))
    }
}
