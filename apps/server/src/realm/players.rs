//! Who may play in a world, and with which craft.

use std::sync::Arc;

use bytes::Bytes;
use farpoint::EntityId;

use super::charter::{Charter, Grant};
use super::{Realm, stopped};
use crate::access::{Access, Allowance, Player, digest};
use crate::hub::check_name;
use crate::problem::Problem;
use crate::{lock, random_hex};

/// Tries at a change while other servers keep making their own.
const TRIES: usize = 32;

impl Realm {
    /// Takes up the stored charter if it has changed, unless it is now another world's or moving.
    pub fn read_charter(&self) -> Result<Bytes, Problem> {
        let mut known = lock(&self.charter);
        let stored = self.services.backend.worlds().remove(&self.name).ok_or_else(stopped)?;
        if stored.as_ptr() != known.as_ptr() {
            let charter = Charter::from_bytes(&self.name, &stored)?;
            if charter.id != self.id || charter.moving_to.is_some() {
                return Err(stopped());
            }
            self.seat(&charter);
            *known = stored.clone();
        }
        Ok(stored)
    }

    /// Lets in the charter's players and no others. Each keeps the allowance that it had.
    fn seat(&self, charter: &Charter) {
        let (mut seated, rate) = (lock(&self.players), self.services.config.limits.player_rate);
        let access = |(name, grant): (&String, &Grant)| {
            let known = seated.get(&grant.digest).map(|access| Arc::clone(&access.allowance));
            let player = Player {
                digest: grant.digest.clone(),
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
        self.amend(|charter| match charter.players.get_mut(name) {
            Some(grant) => {
                grant.crafts.clone_from(&crafts);
                Ok(None)
            }
            None => self.enrol(charter, name, &crafts).map(Some),
        })
        .await
    }

    /// The same, with a new token whether or not the player is new.
    pub async fn invite(&self, name: &str, crafts: Vec<EntityId>) -> Result<String, Problem> {
        self.amend(|charter| self.enrol(charter, name, &crafts)).await
    }

    fn enrol(
        &self,
        charter: &mut Charter,
        name: &str,
        crafts: &[EntityId],
    ) -> Result<String, Problem> {
        check_name("a player", name)?;
        let (token, limit) =
            (format!("fp_{}", random_hex::<24>()), self.services.config.limits.players);
        charter
            .players
            .insert(name.into(), Grant { digest: digest(&token), crafts: crafts.to_vec() });
        if charter.players.len() > limit {
            Err(Problem::too_many("players", limit))
        } else {
            Ok(token)
        }
    }

    pub async fn revoke(&self, name: &str) -> Result<(), Problem> {
        let unknown = || Problem::missing(format!("there is no player {name:?}"));
        self.amend(|charter| charter.players.remove(name).map(drop).ok_or_else(unknown)).await
    }

    async fn amend<T>(
        &self,
        change: impl Fn(&mut Charter) -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        let (_amending, backend) = (self.amending.lock().await, &self.services.backend);
        for _ in 0..TRIES {
            backend.refresh().await?;
            let before = self.read_charter()?;
            let mut charter = Charter::from_bytes(&self.name, &before)?;
            let value = change(&mut charter)?;
            if backend.swap_world(&self.name, Some(before), Some(charter.to_bytes())).await? {
                return self.read_charter().map(|_| value);
            }
        }
        Err(Problem::unavailable("other servers keep changing the world's players"))
    }
}
