//! One served world: its partitions, wherever they run, and its players.

mod charter;
mod handle;
mod placement;
mod players;
mod search;

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use bytes::Bytes;
use farpoint::net::host::Partition;
use farpoint::universe::SystemId;
use farpoint::{Universe, World};
use futures_util::future::join_all;
use tokio::sync::OnceCell;

pub(crate) use self::charter::Charter;
pub(crate) use self::handle::Handle;
pub(crate) use self::placement::Route;
use crate::access::Access;
use crate::hub::Services;
use crate::lock;
use crate::partition::{Ending, Local, Question, restore};
use crate::problem::Problem;
use crate::store::{Backend, Holder, Key};

pub(crate) struct Realm {
    pub name: String,
    pub id: String,
    pub home: SystemId,
    pub services: Arc<Services>,
    /// As it was last read.
    charter: Mutex<Bytes>,
    /// Held while the charter is being changed from here.
    amending: tokio::sync::Mutex<()>,
    /// By the digest of each one's token.
    players: Mutex<BTreeMap<String, Access>>,
    /// The partitions that run on this server. `None` once it has stopped.
    running: Mutex<Option<BTreeMap<SystemId, Local>>>,
    /// Where each entity that was looked for was last found.
    hints: Mutex<BTreeMap<String, SystemId>>,
    universe: OnceCell<Universe>,
}

impl Realm {
    /// Stores a new world, and returns false if there is one of that name.
    pub async fn create(backend: &dyn Backend, name: &str, world: World) -> Result<bool, Problem> {
        let home = Partition::new(world);
        let charter = Charter::new(name, home.system());
        let key = Key { world: charter.id.clone(), system: home.system() };
        let epoch = backend.claim(&key).await?.ok_or_else(stopped)?;
        let (log, _) = backend.open(&key, epoch).await?;
        log.put_snapshot(0, tokio::task::block_in_place(|| home.image().to_bytes()).into(), 1)
            .await?;
        backend.release(&key, epoch, Holder::Wanted).await?;
        // The charter is last, so a world is whole or absent.
        let is_first = backend.swap_world(name, None, Some(charter.to_bytes())).await?;
        if !is_first {
            backend.erase(&charter.id).await?;
        }
        Ok(is_first)
    }

    pub fn new(services: &Arc<Services>, name: &str, charter: Charter) -> Arc<Self> {
        Arc::new(Self {
            name: name.into(),
            id: charter.id,
            home: charter.home,
            services: Arc::clone(services),
            charter: Mutex::default(),
            amending: Default::default(),
            players: Mutex::default(),
            running: Mutex::new(Some(BTreeMap::new())),
            hints: Mutex::default(),
            universe: OnceCell::new(),
        })
    }

    pub async fn stop(&self, ending: Ending) {
        let running = lock(&self.running).take().unwrap_or_default();
        join_all(running.values().map(|local| local.end(ending))).await;
    }

    pub fn key(&self, system: SystemId) -> Key {
        Key { world: self.id.clone(), system }
    }

    /// A system's partition, which is made when it is first asked anything.
    pub fn partition(self: &Arc<Self>, system: SystemId) -> Handle {
        Handle { realm: Arc::clone(self), system }
    }

    pub async fn existing(self: &Arc<Self>, system: SystemId) -> Result<Handle, Problem> {
        if !self.has(system) {
            self.services.backend.refresh().await?;
        }
        let none = || Problem::missing(format!("nothing has been to the system {system}"));
        self.has(system).then(|| self.partition(system)).ok_or_else(none)
    }

    fn has(&self, system: SystemId) -> bool {
        self.services.backend.lease(&self.key(system)).is_some()
    }

    /// Refuses a system that would be one partition too many.
    pub fn check_room_for(&self, system: SystemId) -> Result<(), Problem> {
        let limit = self.services.config.limits.partitions;
        match self.has(system) || self.services.backend.leases(&self.id).len() < limit {
            true => Ok(()),
            false => Err(Problem::too_many("partitions", limit)),
        }
    }

    /// The system of a star or a body, or that an id names.
    pub async fn system_named(self: &Arc<Self>, name: &str) -> Result<SystemId, Problem> {
        let universe = self.universe.get_or_try_init(|| self.fetch_universe()).await?;
        let found =
            universe.find(name).or_else(|error| universe.find(&format!("s:{name}")).or(Err(error)));
        Ok(found.map_err(farpoint::harness::Error::from)?.system())
    }

    /// An empty partition is the least that names it.
    async fn fetch_universe(self: &Arc<Self>) -> Result<Universe, Problem> {
        let (home, services) = (self.partition(self.home), &self.services);
        let image = home.ask(&services.operator, Question::Sibling(self.home)).await?.bytes()?;
        Ok(restore(services, &self.key(self.home), &image)?.world().universe().clone())
    }
}

pub(crate) fn stopped() -> Problem {
    Problem::unavailable("the world has stopped")
}
