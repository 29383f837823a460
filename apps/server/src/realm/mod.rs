//! One served world: its partitions and its players.

mod players;

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use farpoint::net::host::Partition;
use farpoint::sim::EntityRef;
use farpoint::universe::SystemId;
use farpoint::{EntityId, World};
use futures_util::future::join_all;

use self::players::Charter;
use crate::access::Access;
use crate::hub::Services;
use crate::lock;
use crate::partition::Handle;
use crate::problem::Problem;
use crate::store::Key;

/// A craft between partitions is looked for this often, this many times.
const LOOKS: (Duration, u32) = (Duration::from_millis(10), 500);

pub(crate) struct Realm {
    pub name: String,
    pub home: SystemId,
    pub services: Arc<Services>,
    /// As it is stored. It is held while it is being stored, or a partition made. `None` once stopped.
    charter: tokio::sync::Mutex<Option<Charter>>,
    /// By the digest of each one's token.
    players: Mutex<BTreeMap<String, Access>>,
    partitions: Mutex<BTreeMap<SystemId, Handle>>,
}

impl Realm {
    pub async fn create(
        services: &Arc<Services>,
        name: &str,
        world: World,
    ) -> Result<Arc<Self>, Problem> {
        let (home, store) = (Partition::new(world), &services.store);
        let (charter, key) =
            (Charter::new(home.system()), Key { world: name.into(), system: home.system() });
        // The charter is last, so a world is whole or absent. What an earlier try left is cleared.
        store.delete_world(name).await?;
        store
            .put_snapshot(&key, 0, tokio::task::block_in_place(|| home.image().to_bytes()), 1)
            .await?;
        store.put_world(name, charter.to_bytes()).await?;
        Self::resume(services, name, &charter.to_bytes()).await
    }

    pub async fn resume(
        services: &Arc<Services>,
        name: &str,
        charter: &[u8],
    ) -> Result<Arc<Self>, Problem> {
        let charter = Charter::from_bytes(name, charter)?;
        let realm = Arc::new(Self {
            name: name.into(),
            home: charter.home,
            services: Arc::clone(services),
            charter: Some(charter.clone()).into(),
            players: Mutex::default(),
            partitions: Mutex::default(),
        });
        realm.seat(&charter);
        let opening = realm.charter.lock().await;
        for system in services.store.partitions(name).await? {
            realm.run(system).await?;
        }
        drop(opening);
        Ok(realm)
    }

    pub async fn stop(&self) {
        self.charter.lock().await.take();
        join_all(self.partitions().iter().map(Handle::stop)).await;
    }

    pub fn key(&self, system: SystemId) -> Key {
        Key { world: self.name.clone(), system }
    }

    /// Those that it has, the home one first.
    pub fn partitions(&self) -> Vec<Handle> {
        let mut all: Vec<_> = lock(&self.partitions).values().cloned().collect();
        all.sort_by_key(|handle| handle.system != self.home);
        all
    }

    pub fn existing(&self, system: SystemId) -> Result<Handle, Problem> {
        let found = lock(&self.partitions).get(&system).cloned();
        found.ok_or_else(|| Problem::missing(format!("nothing has been to the system {system}")))
    }

    /// Refuses a system that would be one partition too many.
    pub fn check_room_for(&self, system: SystemId) -> Result<(), Problem> {
        let (partitions, limit) = (lock(&self.partitions), self.services.config.limits.partitions);
        match partitions.contains_key(&system) || partitions.len() < limit {
            true => Ok(()),
            false => Err(Problem::too_many("partitions", limit)),
        }
    }

    /// A system's partition. A new one starts at the home partition's tick.
    pub async fn partition(self: &Arc<Self>, system: SystemId) -> Result<Handle, Problem> {
        let charter = self.charter.lock().await;
        if let Ok(handle) = self.existing(system) {
            return Ok(handle);
        }
        charter.as_ref().ok_or_else(stopped)?;
        let home = self.existing(self.home)?;
        let image = home.with(move |stage| stage.partition.sibling(system).image()).await?;
        self.services.store.put_snapshot(&self.key(system), 0, image.to_bytes(), 1).await?;
        tracing::info!(partition = %self.key(system), "created");
        self.run(system).await
    }

    async fn run(self: &Arc<Self>, system: SystemId) -> Result<Handle, Problem> {
        let handle = Handle::start(self, system).await?;
        lock(&self.partitions).insert(system, handle.clone());
        Ok(handle)
    }

    /// The system of a star or a body, or that an id names.
    pub async fn system_named(&self, name: &str) -> Result<SystemId, Problem> {
        let universe =
            self.existing(self.home)?.with(|it| it.partition.world().universe().clone()).await?;
        let found =
            universe.find(name).or_else(|error| universe.find(&format!("s:{name}")).or(Err(error)));
        Ok(found.map_err(farpoint::harness::Error::from)?.system())
    }

    /// The partition that has an entity, once it has arrived there.
    pub async fn locate(&self, entity: &EntityRef) -> Result<(Handle, EntityId), Problem> {
        let mut misses = 0;
        for _ in 0..LOOKS.1 {
            let mut is_travelling = false;
            for handle in self.partitions() {
                let sought = entity.clone();
                let answer = handle.with(move |stage| {
                    let here = stage.partition.world().entity(sought.clone());
                    here.map(|it| it.id).or(Err(stage.partition.is_leaving(&sought)))
                });
                match answer.await? {
                    Ok(id) => return Ok((handle, id)),
                    Err(is_leaving) => is_travelling |= is_leaving,
                }
            }
            // It may have passed from a partition yet to be asked to one that had been.
            misses += u32::from(!is_travelling);
            if misses > 1 {
                return Err(Problem::refused(format!("unknown entity {:?}", entity.to_string())));
            } else if is_travelling {
                tokio::time::sleep(LOOKS.0).await;
            }
        }
        Err(Problem::unavailable(format!("{entity} is between two systems")))
    }

    /// Where a caller belongs: with a craft, with its own first that is left, or else at home.
    pub async fn place_of(
        &self,
        access: &Access,
        craft: Option<&EntityRef>,
    ) -> Result<(Handle, Option<EntityId>), Problem> {
        if let Some(craft) = craft {
            return self.locate(craft).await.map(|(handle, id)| (handle, Some(id)));
        }
        for &craft in access.crafts() {
            match self.locate(&craft.into()).await {
                Err(problem) if !problem.is_passing() => {}
                found => return found.map(|(handle, id)| (handle, Some(id))),
            }
        }
        Ok((self.existing(self.home)?, None))
    }
}

pub(crate) fn stopped() -> Problem {
    Problem::unavailable("the world has stopped")
}
