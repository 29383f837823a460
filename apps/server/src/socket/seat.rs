//! A client's place in a partition, as the server that has its socket knows it.

use farpoint::EntityId;
use farpoint::net::host::{Ticket, Votes};
use tokio::sync::mpsc;
use tungstenite::Message;

use super::relay::{Admission, admit, vote};
use super::{Booking, Connection, Dialect, Hello};
use crate::access::Access;
use crate::partition::{Denial, Local, Push, Submission, Wish};
use crate::problem::Problem;
use crate::realm::{Handle, Route};
use crate::trunk::Berth;

/// What a hello costs of an allowance, besides its time.
const HELLO_COST: f64 = 50.0;

/// A client that has said who it is.
pub(super) struct Seat {
    pub hello: Hello,
    pub access: Access,
    /// What it asks for. A player who has said nothing asks for 1.
    pub warp: Option<f64>,
    pub handle: Handle,
    post: Post,
    pub pushes: mpsc::Receiver<Push>,
}

enum Post {
    Here(Local),
    There(Berth),
}

impl<D: Dialect> Connection<D> {
    /// Joins the partition that a hello asks for, and sends the welcome.
    pub(super) async fn seat(
        &mut self,
        world: &str,
        mut hello: Hello,
        warp: Option<f64>,
    ) -> Result<Seat, Problem> {
        let access = self.hub.identify(hello.token.as_deref()).await?;
        let realm = self.hub.enter(world, &access).await?;
        crate::api::check_client(hello.client.as_deref())?;
        tokio::time::sleep(access.allowance.spend(HELLO_COST)).await;
        let warp = warp.or(access.player.as_ref().map(|_| 1.0));
        loop {
            let (handle, follows) = match &hello.place {
                Some(place) => (realm.existing(realm.system_named(place).await?).await?, None),
                None => realm.place_of(&access, hello.follow.as_ref()).await?,
            };
            let booking = self.booking(follows, hello.every, warp);
            let attempt = || sit(&handle, (self.id, &access), &booking, self.dialect.clone());
            let (post, Admission { dialect, welcome, pushes }) =
                match handle.persist(true, attempt).await {
                    Err(Denial::Absent(_)) => continue,
                    seated => seated?,
                };
            self.dialect = dialect;
            self.send(welcome).await?;
            tracing::info!(connection = self.id, world, player = access.player_name(), partition = %handle.system, "joined");
            hello.follow = follows.map(Into::into);
            return Ok(Seat { hello, access, warp, handle, post, pushes });
        }
    }

    fn booking(&self, follows: Option<EntityId>, every: Option<u64>, warp: Option<f64>) -> Booking {
        Booking { kind: D::KIND.into(), greeting: self.greeting.clone(), follows, every, warp }
    }
}

async fn sit<D: Dialect>(
    Handle { realm, system }: &Handle,
    client: (u64, &Access),
    booking: &Booking,
    dialect: D,
) -> Result<(Post, Admission<D>), Denial> {
    match realm.route(*system)? {
        Route::Here(local) => {
            let admission = admit(&realm.services, &local, client, booking, dialect).await?;
            Ok((Post::Here(local), admission))
        }
        Route::There(node) => {
            let booked =
                realm.services.trunk.sit(&node, realm.key(*system), client.1, booking.clone());
            let (berth, welcome, pushes) = booked.await?;
            Ok((Post::There(berth), Admission { dialect, welcome: Message::from(welcome), pushes }))
        }
    }
}

impl Seat {
    /// Takes up what the operator has changed for this player.
    pub fn renew(&mut self) -> Result<(), Problem> {
        if let Some(player) = &self.access.player {
            let revoked = || Problem::unknown_caller("the token has been revoked");
            self.access = self.handle.realm.player_with(&player.digest).ok_or_else(revoked)?;
        }
        Ok(())
    }

    pub fn submission(&mut self, number: u64, wish: Wish) -> Result<Submission, Problem> {
        self.renew()?;
        let (access, client) = (self.access.clone(), self.hello.client.clone());
        let ticket = client.map(|client| Ticket::new(access.player_name(), client, number));
        Ok(Submission { access, ticket, wish })
    }

    pub async fn ask_warp(&mut self, connection: u64, warp: f64) -> Result<(), Problem> {
        let most = self.handle.realm.services.config.limits.player_warp as f64;
        let warp = if self.access.player.is_some() && warp > most { most } else { warp };
        Votes::default().ask(connection, "", warp).map_err(Problem::refused)?;
        self.warp = Some(warp);
        match &self.post {
            Post::Here(local) => vote(local, (connection, &self.access), warp).await,
            Post::There(berth) => berth.ask_warp(warp),
        }
        Ok(())
    }
}
