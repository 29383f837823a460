//! A client's place in a partition.

use std::sync::Arc;

use farpoint::net::host::Ticket;
use tokio::sync::mpsc;

use super::{Connection, Dialect, Hello, Sight};
use crate::access::{Access, digest};
use crate::partition::{Handle, Listener, Push, Submission, Verdict, Wish};
use crate::problem::Problem;
use crate::realm::Realm;

/// Steps that a client may fall behind by: four seconds.
const BACKLOG: usize = 256;
/// What a hello costs of an allowance, besides its time.
const HELLO_COST: f64 = 50.0;

/// A client that has said who it is.
pub(super) struct Seat {
    realm: Arc<Realm>,
    pub hello: Hello,
    pub access: Access,
    /// Of its token, if that is a player's.
    digest: Option<String>,
    /// What it asks for. A player who has said nothing asks for 1.
    pub warp: Option<f64>,
    handle: Handle,
    pub pushes: mpsc::Receiver<Push>,
}

impl<D: Dialect> Connection<D> {
    /// Joins the partition that a hello asks for, and sends the welcome.
    pub(super) async fn seat(
        &mut self,
        world: &str,
        mut hello: Hello,
        warp: Option<f64>,
    ) -> Result<Seat, Problem> {
        let access = self.hub.identify(hello.token.as_deref())?;
        let realm = self.hub.enter(world, &access)?;
        crate::api::check_client(hello.client.as_deref())?;
        tokio::time::sleep(access.allowance.spend(HELLO_COST)).await;
        let warp = warp.or(access.player.as_ref().map(|_| 1.0));
        loop {
            let (handle, follows) = match &hello.place {
                Some(place) => (realm.existing(realm.system_named(place).await?)?, None),
                None => realm.place_of(&access, hello.follow.as_ref()).await?,
            };
            let (sender, pushes) = mpsc::channel(BACKLOG);
            let listener = Listener { pushes: sender, follows, every: hello.every };
            let others = access.crafts().iter().copied().filter(|&craft| Some(craft) != follows);
            let crafts: Vec<_> = follows.into_iter().chain(others).collect();
            let (id, name) = (self.id, voter(&access));
            let sight = handle.with(move |stage| {
                let (partition, world) = (&stage.partition, stage.partition.world());
                follows.map_or(Some(()), |craft| world.entity(craft).ok().map(drop))?;
                stage.audience.add(id, listener);
                warp.map(|warp| stage.votes.ask(id, &name, warp));
                let (system, step, pace) =
                    (partition.system(), partition.steps(), stage.votes.pace());
                Some(Sight { system, step, world: world.clone(), pace, follows, crafts })
            });
            // The craft may have left since it was found.
            let Some(sight) = sight.await? else { continue };
            let mut dialect = self.dialect.clone();
            let welcome = move || dialect.welcome(sight).map(|message| (dialect, message));
            let (dialect, message) = self.hub.compute(&access, welcome).await??;
            self.dialect = dialect;
            self.send(message).await?;
            tracing::info!(connection = id, world, player = access.player_name(), partition = %handle.system, "joined");
            hello.follow = follows.map(Into::into);
            let digest = access.player.as_ref().and(hello.token.as_deref()).map(digest);
            return Ok(Seat { realm, hello, access, digest, warp, handle, pushes });
        }
    }
}

fn voter(access: &Access) -> String {
    access.player_name().unwrap_or_else(|| "the operator".into())
}

impl Seat {
    /// Takes up what the operator has changed for this player.
    pub fn renew(&mut self) -> Result<(), Problem> {
        if let Some(digest) = &self.digest {
            let revoked = || Problem::unknown_caller("the token has been revoked");
            self.access = self.realm.player_with(digest).ok_or_else(revoked)?;
        }
        Ok(())
    }

    pub async fn submit(
        &mut self,
        number: u64,
        wish: Wish,
    ) -> Result<impl Future<Output = Verdict> + use<>, Problem> {
        self.renew()?;
        let access = self.access.clone();
        let ticket = self
            .hello
            .client
            .clone()
            .map(|client| Ticket::new(access.player_name(), client, number));
        Ok(self.handle.submit(Submission { access, ticket, wish }).await)
    }

    pub async fn ask_warp(&mut self, connection: u64, warp: f64) -> Result<(), Problem> {
        let (name, most) = (voter(&self.access), self.realm.services.config.limits.player_warp);
        let warp =
            if self.access.player.is_some() && warp > most as f64 { most as f64 } else { warp };
        let asked = self.handle.with(move |stage| stage.votes.ask(connection, &name, warp)).await?;
        asked.map(|()| self.warp = Some(warp)).map_err(Problem::refused)
    }
}
