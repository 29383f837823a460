//! Who may play in a world, and with which craft.

use std::collections::BTreeMap;
use std::sync::Arc;

use farpoint::EntityId;
use farpoint::universe::SystemId;
use serde::{Deserialize, Serialize};

use super::{Realm, stopped};
use crate::access::{Access, Allowance, Player, digest};
use crate::hub::check_name;
use crate::problem::Problem;
use crate::{lock, random_hex};

/// What is stored of a world besides its partitions. It goes by the version of the database.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Charter {
    pub home: SystemId,
    players: BTreeMap<String, Grant>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Grant {
    digest: String,
    crafts: Vec<EntityId>,
}

impl Charter {
    pub fn new(home: SystemId) -> Self {
        Self { home, players: BTreeMap::new() }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        rmp_serde::to_vec_named(self).expect("a charter always encodes")
    }

    pub fn from_bytes(world: &str, bytes: &[u8]) -> Result<Self, Problem> {
        rmp_serde::from_slice(bytes).map_err(|error| {
            Problem::unavailable(format!("the world {world:?} is damaged: {error}"))
        })
    }
}

impl Realm {
    /// Lets in the charter's players and no others. Each keeps the allowance that it had.
    pub(super) fn seat(&self, charter: &Charter) {
        let (mut seated, rate) = (lock(&self.players), self.services.config.limits.player_rate);
        let access = |(name, grant): (&String, &Grant)| {
            let known = seated.get(&grant.digest).map(|access| Arc::clone(&access.allowance));
            let player = Player {
                world: self.name.clone(),
                name: name.clone(),
                crafts: grant.crafts.clone(),
            };
            let allowance = known.unwrap_or_else(|| Allowance::new(rate));
            (grant.digest.clone(), Access { player: Some(Arc::new(player)), allowance })
        };
        *seated = charter.players.iter().map(access).collect();
    }

    pub fn player_with(&self, digest: &str) -> Option<Access> {
        lock(&self.players).get(digest).cloned()
    }

    /// In order of name.
    pub fn players(&self) -> Vec<Arc<Player>> {
        let mut all: Vec<_> =
            lock(&self.players).values().filter_map(|it| it.player.clone()).collect();
        all.sort_by(|a, b| a.name.cmp(&b.name));
        all
    }

    /// Gives a player these craft and no others. A new player gets a token, which is returned this once.
    pub async fn grant(
        &self,
        name: &str,
        crafts: Vec<EntityId>,
    ) -> Result<Option<String>, Problem> {
        check_name("a player", name)?;
        let limit = self.services.config.limits.players;
        self.amend(|charter| {
            if let Some(grant) = charter.players.get_mut(name) {
                grant.crafts = crafts;
                return Ok(None);
            } else if charter.players.len() >= limit {
                return Err(Problem::too_many("players", limit));
            }
            let token = format!("fp_{}", random_hex::<24>());
            charter.players.insert(name.into(), Grant { digest: digest(&token), crafts });
            Ok(Some(token))
        })
        .await
    }

    pub async fn revoke(&self, name: &str) -> Result<(), Problem> {
        let unknown = || Problem::missing(format!("there is no player {name:?}"));
        self.amend(|charter| charter.players.remove(name).map(drop).ok_or_else(unknown)).await
    }

    async fn amend<T>(
        &self,
        change: impl FnOnce(&mut Charter) -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        let mut stored = self.charter.lock().await;
        let mut charter = stored.clone().ok_or_else(stopped)?;
        let value = change(&mut charter)?;
        self.services.store.put_world(&self.name, charter.to_bytes()).await?;
        self.seat(stored.insert(charter));
        Ok(value)
    }
}
