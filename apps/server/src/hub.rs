//! All that a server's requests share: its worlds, its stores and its limits.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use farpoint::World;
use farpoint::harness::Interpreter;
use futures_util::future::join_all;
use tokio::sync::{Semaphore, watch};

use crate::access::{Access, Allowance, digest};
use crate::config::Config;
use crate::metrics::Metrics;
use crate::partition::{Denial, Ending, Question};
use crate::problem::Problem;
use crate::realm::{Charter, Realm};
use crate::store::Backend;
use crate::trunk::Trunk;
use crate::{Limits, lock};

/// Slow work for callers that is done at once, and how long more of it waits for a turn.
const SLOW_JOBS: usize = 4;
const TURN: Duration = Duration::from_secs(10);
/// Partitions that are read from the store at once.
const OPENINGS: usize = 32;
/// Between looks at the worlds and the leases.
const TENDING: Duration = Duration::from_millis(100);
/// For a stopping server to store its partitions. What is left is resumed from its log.
const GOODBYE: Duration = Duration::from_secs(60);

/// What every world of a server is given.
pub(crate) struct Services {
    pub config: Config,
    pub interpreter: Interpreter,
    pub backend: Arc<dyn Backend>,
    pub trunk: Arc<Trunk>,
    pub metrics: Metrics,
    pub operator: Access,
    pub openings: Semaphore,
    slow_jobs: Arc<Semaphore>,
}

impl Services {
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

pub(crate) struct Hub {
    pub services: Arc<Services>,
    pub sockets: Arc<Semaphore>,
    realms: Mutex<BTreeMap<String, Arc<Realm>>>,
    is_closing: watch::Sender<bool>,
}

impl Hub {
    pub fn new(config: Config, backend: Arc<dyn Backend>, trunk: Arc<Trunk>) -> Arc<Self> {
        let limits = config.limits;
        let services = Services {
            interpreter: Interpreter::new(&config.verbs),
            config,
            backend,
            trunk,
            metrics: Metrics::new(),
            operator: Access { player: None, allowance: Allowance::new(limits.operator_rate) },
            openings: Semaphore::new(OPENINGS),
            slow_jobs: Arc::new(Semaphore::new(SLOW_JOBS)),
        };
        Arc::new(Self {
            services: Arc::new(services),
            sockets: Arc::new(Semaphore::new(limits.connections.min(Semaphore::MAX_PERMITS))),
            realms: Mutex::default(),
            is_closing: watch::Sender::new(false),
        })
    }

    pub fn limits(&self) -> &Limits {
        &self.services.config.limits
    }

    /// Makes the worlds of `first` that are not stored, and resumes what falls to this server.
    pub async fn open(self: Arc<Self>, first: Vec<(String, World)>) -> Result<(), Problem> {
        self.adopt_worlds()?;
        for (name, world) in first {
            if !self.services.backend.worlds().contains_key(&name) {
                self.create(&name, world).await?;
            }
        }
        for realm in self.realms() {
            realm.tend();
            for local in realm.locals() {
                let answer = local.answer(&self.services, &self.services.operator, Question::Info);
                if let Err(Denial::Problem(problem)) = answer.await {
                    return Err(problem);
                }
            }
        }
        tokio::spawn(self.keep_tending());
        Ok(())
    }

    async fn keep_tending(self: Arc<Self>) {
        while tokio::time::timeout(TENDING, self.closing()).await.is_err() {
            _ = self.adopt_worlds();
            self.realms().iter().for_each(Realm::tend);
            self.services.trunk.keep_only(&self.services.backend.nodes());
        }
    }

    /// Serves the stored worlds and no others. It fails if one is damaged, and serves the rest.
    fn adopt_worlds(&self) -> Result<(), Problem> {
        let (mut realms, mut outcome) = (lock(&self.realms), Ok(()));
        if *self.is_closing.borrow() {
            return outcome;
        }
        let stored = self.services.backend.worlds();
        for (name, realm) in realms.extract_if(.., |_, realm| realm.read_charter().is_err()) {
            let is_moving = stored.get(&name).is_some_and(|charter| {
                Charter::from_bytes(&name, charter).is_ok_and(|charter| charter.id == realm.id)
            });
            let ending = if is_moving { Ending::HandOn } else { Ending::Abandon };
            tokio::spawn(async move { realm.stop(ending).await });
        }
        for (name, charter) in stored {
            if realms.contains_key(&name) {
                continue;
            }
            let realm = Charter::from_bytes(&name, &charter)
                .map(|it| Realm::new(&self.services, &name, it));
            match realm {
                Ok(realm) if realm.read_charter().is_ok() => drop(realms.insert(name, realm)),
                other => outcome = outcome.and(other.map(drop)),
            }
        }
        outcome
    }

    /// Learns what other servers have done.
    async fn catch_up(&self) -> Result<(), Problem> {
        self.services.backend.refresh().await?;
        _ = self.adopt_worlds();
        Ok(())
    }

    /// Stops every partition at a snapshot, and leaves them to the other servers.
    pub async fn close(self: Arc<Self>) {
        self.is_closing.send_replace(true);
        let (backend, realms) = (&self.services.backend, self.realms());
        let goodbye = async {
            _ = backend.leave(false).await;
            join_all(realms.iter().map(|realm| realm.stop(Ending::HandOn))).await;
            _ = backend.leave(true).await;
        };
        _ = tokio::time::timeout(GOODBYE, goodbye).await;
    }

    pub async fn closing(&self) {
        _ = self.is_closing.subscribe().wait_for(|&is_closing| is_closing).await;
    }

    pub fn realms(&self) -> Vec<Arc<Realm>> {
        lock(&self.realms).values().cloned().collect()
    }

    /// A world by its id.
    pub fn realm_with(&self, id: &str) -> Option<Arc<Realm>> {
        lock(&self.realms).values().find(|realm| realm.id == id).cloned()
    }

    /// It looks twice, since another server may have just made it.
    pub async fn realm(&self, name: &str) -> Result<Arc<Realm>, Problem> {
        if !lock(&self.realms).contains_key(name) {
            self.catch_up().await?;
        }
        let found = lock(&self.realms).get(name).cloned();
        found.ok_or_else(|| match self.services.backend.worlds().contains_key(name) {
            true => Problem::unavailable(format!("the world {name:?} is being moved")),
            false => Problem::missing(format!("there is no world {name:?}")),
        })
    }

    /// A world that a caller may be in. To a player, the others do not exist.
    pub async fn enter(&self, name: &str, access: &Access) -> Result<Arc<Realm>, Problem> {
        match access.may_enter(name) {
            true => self.realm(name).await,
            false => Err(Problem::forbidden("the token is for another world")),
        }
    }

    /// Returns false if there is already a world of that name.
    pub async fn create(&self, name: &str, world: World) -> Result<bool, Problem> {
        check_name("a world", name)?;
        self.catch_up().await?;
        let (limits, stored) = (self.limits(), self.services.backend.worlds());
        if stored.contains_key(name) {
            return Ok(false);
        } else if stored.len() >= limits.worlds {
            return Err(Problem::too_many("worlds", limits.worlds));
        } else if world.entity_count() > limits.entities {
            return Err(Problem::too_many("entities", limits.entities));
        }
        let is_new = Realm::create(&*self.services.backend, name, world).await?;
        if is_new {
            tracing::info!(world = name, "created");
        }
        self.catch_up().await.map(|()| is_new)
    }

    pub async fn delete(&self, name: &str) -> Result<(), Problem> {
        self.catch_up().await?;
        let (realm, backend) = (self.realm(name).await?, &self.services.backend);
        if !backend.swap_world(name, Some(realm.read_charter()?), None).await? {
            return Err(Problem::unavailable("the world was changed while it was being deleted"));
        }
        realm.stop(Ending::Abandon).await;
        _ = self.adopt_worlds();
        backend.erase(&realm.id).await?;
        tracing::info!(world = name, "deleted");
        Ok(())
    }

    /// Whose token it is. Digests are compared, so the time taken tells nothing of a token.
    pub async fn identify(&self, token: Option<&str>) -> Result<Access, Problem> {
        let given = match token.map(digest) {
            given if given == self.services.config.token.as_deref().map(digest) => {
                return Ok(self.services.operator.clone());
            }
            given => given.ok_or_else(|| {
                Problem::unknown_caller("this server needs a token")
                    .with_help("send it as `Authorization: Bearer TOKEN`, or in the hello")
            })?,
        };
        let find = || self.realms().iter().find_map(|realm| realm.player_with(&given));
        if find().is_none() {
            self.catch_up().await?;
        }
        find().ok_or_else(|| Problem::unknown_caller("the token is not known here"))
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
