//! All that a server's requests share: its worlds, its stores and its limits.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use farpoint::World;
use farpoint::harness::Interpreter;
use tokio::sync::{Semaphore, watch};

use crate::access::{Access, Allowance, digest};
use crate::config::Config;
use crate::metrics::Metrics;
use crate::problem::Problem;
use crate::realm::Realm;
use crate::store::{Ownership, Store};
use crate::{Limits, lock};

/// Slow work for callers that is done at once, and how long more of it waits for a turn.
const SLOW_JOBS: usize = 4;
const TURN: Duration = Duration::from_secs(10);

/// What every world of a server is given.
pub(crate) struct Services {
    pub config: Config,
    pub interpreter: Interpreter,
    pub store: Arc<dyn Store>,
    pub ownership: Arc<dyn Ownership>,
    pub metrics: Metrics,
}

pub(crate) struct Hub {
    pub services: Arc<Services>,
    pub sockets: Arc<Semaphore>,
    realms: Mutex<BTreeMap<String, Arc<Realm>>>,
    /// Held while a world is made or deleted.
    changing: tokio::sync::Mutex<()>,
    operator: Access,
    slow_jobs: Arc<Semaphore>,
    is_closing: watch::Sender<bool>,
}

impl Hub {
    pub fn new(config: Config, store: Arc<dyn Store>, ownership: Arc<dyn Ownership>) -> Arc<Self> {
        let (limits, interpreter) = (config.limits, Interpreter::new(&config.verbs));
        let metrics = Metrics::new();
        Arc::new(Self {
            services: Arc::new(Services { config, interpreter, store, ownership, metrics }),
            sockets: Arc::new(Semaphore::new(limits.connections.min(Semaphore::MAX_PERMITS))),
            realms: Mutex::default(),
            changing: Default::default(),
            operator: Access { player: None, allowance: Allowance::new(limits.operator_rate) },
            slow_jobs: Arc::new(Semaphore::new(SLOW_JOBS)),
            is_closing: watch::Sender::new(false),
        })
    }

    pub fn limits(&self) -> &Limits {
        &self.services.config.limits
    }

    /// Resumes the stored worlds, and makes those of `first` that are not among them.
    pub async fn open(self: Arc<Self>, first: Vec<(String, World)>) -> Result<(), Problem> {
        for (name, charter) in self.services.store.worlds().await? {
            let realm = Realm::resume(&self.services, &name, &charter).await?;
            lock(&self.realms).insert(name, realm);
        }
        for (name, world) in first {
            if self.realm(&name).is_err() {
                self.create(&name, world).await?;
            }
        }
        Ok(())
    }

    /// Stops every world at a snapshot.
    pub async fn close(self: Arc<Self>) {
        self.is_closing.send_replace(true);
        let _changing = self.changing.lock().await;
        futures_util::future::join_all(self.realms().iter().map(|realm| realm.stop())).await;
    }

    pub async fn closing(&self) {
        _ = self.is_closing.subscribe().wait_for(|&is_closing| is_closing).await;
    }

    pub fn realms(&self) -> Vec<Arc<Realm>> {
        lock(&self.realms).values().cloned().collect()
    }

    pub fn realm(&self, name: &str) -> Result<Arc<Realm>, Problem> {
        let found = lock(&self.realms).get(name).cloned();
        found.ok_or_else(|| Problem::missing(format!("there is no world {name:?}")))
    }

    /// A world that a caller may be in. To a player, the others do not exist.
    pub fn enter(&self, name: &str, access: &Access) -> Result<Arc<Realm>, Problem> {
        let elsewhere = || Problem::forbidden("the token is for another world");
        access.may_enter(name).then(|| self.realm(name)).ok_or_else(elsewhere)?
    }

    pub async fn create(&self, name: &str, world: World) -> Result<Arc<Realm>, Problem> {
        check_name("a world", name)?;
        let (_changing, limits) = (self.changing.lock().await, self.limits());
        if self.realm(name).is_ok() {
            return Err(Problem::conflict(format!("there is already a world {name:?}")));
        } else if self.realms().len() >= limits.worlds {
            return Err(Problem::too_many("worlds", limits.worlds));
        } else if world.entity_count() > limits.entities {
            return Err(Problem::too_many("entities", limits.entities));
        }
        let realm = Realm::create(&self.services, name, world).await?;
        lock(&self.realms).insert(name.into(), Arc::clone(&realm));
        tracing::info!(world = name, "created");
        Ok(realm)
    }

    pub async fn delete(&self, name: &str) -> Result<(), Problem> {
        let _changing = self.changing.lock().await;
        self.realm(name)?.stop().await;
        self.services.store.delete_world(name).await?;
        lock(&self.realms).remove(name);
        tracing::info!(world = name, "deleted");
        Ok(())
    }

    /// Whose token it is. Digests are compared, so the time taken tells nothing of a token.
    pub fn identify(&self, token: Option<&str>) -> Result<Access, Problem> {
        let own = self.services.config.token.as_deref().map(digest);
        match token.map(digest) {
            given if given == own => Ok(self.operator.clone()),
            None => Err(Problem::unknown_caller("this server needs a token")
                .with_help("send it as `Authorization: Bearer TOKEN`, or in the hello")),
            Some(given) => (self.realms().iter().find_map(|realm| realm.player_with(&given)))
                .ok_or_else(|| Problem::unknown_caller("the token is not known here")),
        }
    }

    /// Does slow work beside the worlds, at a caller's cost.
    pub async fn compute<T: Send + 'static>(
        &self,
        access: &Access,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Problem> {
        let turn = tokio::time::timeout(TURN, Arc::clone(&self.slow_jobs).acquire_owned()).await;
        let turn = turn.or(Err(Problem::unavailable("the server is too busy")))?;
        let allowance = Arc::clone(&access.allowance);
        allowance.check(Duration::from_secs(1))?;
        let job = move || {
            let began = Instant::now();
            let value = work();
            allowance.spend_time(began);
            drop(turn);
            value
        };
        tokio::task::spawn_blocking(job).await.map_err(Problem::unavailable)
    }
}

pub(crate) fn check_name(whose: &str, name: &str) -> Result<(), Problem> {
    let is_plain = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte));
    match is_plain && (1..=64).contains(&name.len()) {
        true => Ok(()),
        false => {
            Err(Problem::refused(format!("the name of {whose} is 1 to 64 letters, digits, - or _")))
        }
    }
}
