//! A client as its partition's server knows it, whichever server has its socket.

use std::sync::Arc;

use bytes::Bytes;
use farpoint::EntityId;
use serde::{Deserialize, Serialize};
use tokio::sync::mpsc;
use tungstenite::Message;

use super::{Dialect, Full, Sight, Thin, next_id, render};
use crate::access::Access;
use crate::hub::Services;
use crate::partition::{Denial, Listener, Local, Push};
use crate::trunk::{BACKLOG, Guest};

/// A WebSocket's message between two servers.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Packet {
    is_text: bool,
    pub bytes: Bytes,
}

impl From<Message> for Packet {
    fn from(message: Message) -> Self {
        Self { is_text: message.is_text(), bytes: message.into_data() }
    }
}

impl From<Packet> for Message {
    fn from(Packet { is_text, bytes }: Packet) -> Self {
        let text = is_text.then(|| bytes.clone().try_into().ok()).flatten();
        text.map_or(Self::Binary(bytes), Self::Text)
    }
}

/// What a client asks of a partition.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Booking {
    pub(super) kind: String,
    pub(super) greeting: Packet,
    pub(super) follows: Option<EntityId>,
    pub(super) every: Option<u64>,
    pub(super) warp: Option<f64>,
}

/// A client's place in a partition on this server.
pub(super) struct Admission<D> {
    pub dialect: D,
    pub welcome: Message,
    pub pushes: mpsc::Receiver<Push>,
}

/// It is denied as absent if the craft has left since it was found.
pub(super) async fn admit<D: Dialect>(
    services: &Services,
    local: &Local,
    (id, access): (u64, &Access),
    &Booking { follows, every, warp, .. }: &Booking,
    mut dialect: D,
) -> Result<Admission<D>, Denial> {
    let (sender, pushes) = mpsc::channel(BACKLOG);
    let others = access.crafts().iter().copied().filter(|&craft| Some(craft) != follows);
    let (crafts, name) = (follows.into_iter().chain(others).collect(), voter(access));
    let sight = local.with(true, move |stage| {
        let world = stage.partition.world().clone();
        if let Some(craft) = follows.filter(|&craft| world.entity(craft).is_err()) {
            return Err(Denial::Absent(craft.into()));
        }
        stage.audience.add(id, Listener { pushes: sender, follows, every });
        warp.map(|warp| stage.votes.ask(id, &name, warp));
        let (system, step) = (stage.partition.system(), stage.partition.steps());
        Ok(Sight { system, step, world, pace: stage.pace(), follows, crafts })
    });
    let sight = sight.await??;
    let welcome =
        move || dialect.welcome(sight).map(|welcome| Admission { dialect, welcome, pushes });
    Ok(services.compute(access, welcome).await??)
}

/// If the partition has gone, the client asks again at its next seat.
pub(super) async fn vote(local: &Local, (id, access): (u64, &Access), warp: f64) {
    let name = voter(access);
    _ = local.with(false, move |stage| stage.votes.ask(id, &name, warp)).await;
}

fn voter(access: &Access) -> String {
    access.player_name().unwrap_or_else(|| "the operator".into())
}

/// Serves a client of another server, until either side ends it.
pub(crate) async fn relay(
    services: Arc<Services>,
    local: Local,
    access: Access,
    booking: Booking,
    guest: Guest,
) {
    match booking.kind.as_str() {
        Thin::KIND => relay_as::<Thin>(&services, &local, &access, &booking, guest).await,
        _ => relay_as::<Full>(&services, &local, &access, &booking, guest).await,
    }
}

async fn relay_as<D: Dialect>(
    services: &Services,
    local: &Local,
    access: &Access,
    booking: &Booking,
    mut guest: Guest,
) {
    let (client, mut dialect) = ((next_id(), access), D::default());
    let admitted = match dialect.read(&booking.greeting.clone().into()) {
        Ok(_) => admit(services, local, client, booking, dialect).await,
        Err(problem) => Err(problem.into()),
    };
    let Admission { mut dialect, welcome, mut pushes } = match admitted {
        Ok(admission) => admission,
        Err(denial) => return guest.welcome(Err(denial)),
    };
    guest.welcome(Ok(welcome.into()));
    loop {
        tokio::select! {
            push = pushes.recv() => match push.map(|push| render(&mut dialect, push)) {
                Some(Ok(message)) => message.into_iter().for_each(|it| guest.tell(it.into())),
                _ => return,
            },
            warp = guest.warps.recv() => match warp {
                Some(warp) => vote(local, client, warp).await,
                None => return,
            },
        }
    }
}
