//! A client on a WebSocket. Full and thin clients differ only in their [`Dialect`].

mod full;
mod seat;
mod thin;
mod watch;
mod wire;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use farpoint::net::{Applied, Pace};
use farpoint::sim::EntityRef;
use farpoint::universe::SystemId;
use farpoint::{EntityId, World};
use futures_util::StreamExt;
use futures_util::future::BoxFuture;
use futures_util::stream::FuturesOrdered;
use prometheus_client::metrics::counter::Counter;
use tokio::time::{Instant, sleep_until, timeout};
use tungstenite::Message;

pub(crate) use self::full::Full;
pub(crate) use self::thin::Thin;
pub(crate) use self::wire::Wire;
use crate::hub::Hub;
use crate::partition::{Denial, Published, Push, Verdict, Wish};
use crate::problem::Problem;

/// For the hello.
const PATIENCE: Duration = Duration::from_secs(10);
/// Between pings. A client that is silent through three is gone.
const PING: Duration = Duration::from_secs(5);
/// Orders of one client that may wait for their answers.
const UNANSWERED: usize = 128;

#[derive(Clone)]
pub(crate) struct Hello {
    pub token: Option<String>,
    pub client: Option<String>,
    pub follow: Option<EntityRef>,
    /// A star or a body, for a client that follows no craft.
    pub place: Option<String>,
    /// For a thin client: the steps from one snapshot to the next.
    pub every: Option<u64>,
}

pub(crate) enum Said {
    Hello(Hello),
    Order(u64, Wish),
    Warp(f64),
}

/// What a client finds on joining a partition.
pub(crate) struct Sight {
    pub system: SystemId,
    pub step: u64,
    pub world: World,
    pub pace: Pace,
    pub follows: Option<EntityId>,
    /// That craft, and then the player's others.
    pub crafts: Vec<EntityId>,
}

pub(crate) trait Dialect: Default + Clone + Send + 'static {
    /// For metrics.
    const KIND: &'static str;

    fn read(&mut self, message: &Message) -> Result<Said, Problem>;
    /// It may be slow.
    fn welcome(&mut self, sight: Sight) -> Result<Message, Problem>;
    fn step(&mut self, published: &Published) -> Option<Message>;
    fn answer(&self, number: u64, step: u64, outcome: Result<Applied, String>) -> Message;
    fn pace(&self, pace: Pace) -> Message;
    fn refusal(&self, problem: &Problem) -> Message;
}

struct Connection<D> {
    id: u64,
    hub: Arc<Hub>,
    wire: Wire,
    dialect: D,
    sent_bytes: Counter,
}

pub(crate) async fn serve<D: Dialect>(wire: Wire, hub: Arc<Hub>, world: String) {
    static CONNECTIONS: AtomicU64 = AtomicU64::new(0);
    let id = CONNECTIONS.fetch_add(1, Ordering::Relaxed);
    let (metrics, kind) = (&hub.services.metrics, [("kind", D::KIND.into())]);
    let clients = metrics.clients.get_or_create(&kind).clone();
    let sent_bytes = metrics.sent_bytes.get_or_create(&kind).clone();
    let mut connection = Connection { id, hub, wire, dialect: D::default(), sent_bytes };
    clients.inc();
    let Err(problem) = connection.talk(&world).await;
    clients.dec();
    tracing::info!(connection = id, world, kind = D::KIND, reason = %problem, "disconnected");
    // After a passing fault the socket just closes, and the client tries again.
    if !problem.is_passing() {
        _ = connection.send(connection.dialect.refusal(&problem)).await;
    }
    connection.wire.close().await;
}

impl<D: Dialect> Connection<D> {
    async fn talk(&mut self, world: &str) -> Result<core::convert::Infallible, Problem> {
        let first = async {
            loop {
                if let Some(said) = self.hear().await? {
                    return Ok::<_, Problem>(said);
                }
            }
        };
        let Ok(Said::Hello(hello)) = timeout(PATIENCE, first).await.ok().transpose()?.ok_or(())
        else {
            return Err(Problem::malformed("the first message must be a hello, within 10 s"));
        };
        let mut seat = self.seat(world, hello, None).await?;
        let mut answers: FuturesOrdered<BoxFuture<'static, (u64, Verdict)>> = FuturesOrdered::new();
        let (mut pings, mut heard) =
            (tokio::time::interval_at(Instant::now() + PING, PING), Instant::now());
        // A client that is over its rate is read later, and so slowed and not refused.
        let mut rested = None;
        let hub = Arc::clone(&self.hub);
        let mut closing = core::pin::pin!(hub.closing());
        loop {
            tokio::select! {
                said = self.hear(), if rested.is_none() && answers.len() < UNANSWERED => {
                    heard = Instant::now();
                    match said? {
                        Some(Said::Hello(hello)) => seat = self.seat(world, hello, seat.warp).await?,
                        Some(Said::Order(number, wish)) => {
                            let verdict = seat.submit(number, wish).await?;
                            answers.push_back(Box::pin(async move { (number, verdict.await) }));
                        }
                        Some(Said::Warp(warp)) => seat.ask_warp(self.id, warp).await?,
                        None => {}
                    }
                    let wait = seat.access.allowance.spend(1.0);
                    rested = (!wait.is_zero()).then(|| heard + wait);
                }
                () = sleep_until(rested.unwrap_or(heard)), if rested.is_some() => rested = None,
                Some((number, verdict)) = answers.next() => self.answer(number, verdict).await?,
                push = seat.pushes.recv() => match push {
                    Some(Push::Step(published)) => {
                        if let Some(message) = self.dialect.step(&published) {
                            self.send(message).await?;
                        }
                    }
                    Some(Push::Pace(pace)) => self.send(self.dialect.pace(pace)).await?,
                    Some(Push::Left) => {
                        // What the old partition has decided is told before the new one's world.
                        while let Some((number, verdict)) = answers.next().await {
                            self.answer(number, verdict).await?;
                        }
                        seat = self.seat(world, seat.hello.clone(), seat.warp).await?;
                    }
                    None => return Err(Problem::unavailable("it fell behind, or the world stopped")),
                },
                _ = pings.tick() => {
                    seat.renew()?;
                    if heard.elapsed() > 3 * PING && rested.is_none() {
                        return Err(Problem::unavailable("it answers no ping"));
                    }
                    self.send(Message::Ping(Default::default())).await?;
                }
                () = &mut closing => return Err(Problem::unavailable("the server is stopping")),
            }
        }
    }

    async fn hear(&mut self) -> Result<Option<Said>, Problem> {
        self.wire.receive().await?.map(|message| self.dialect.read(&message)).transpose()
    }

    async fn send(&mut self, message: Message) -> Result<(), Problem> {
        self.sent_bytes.inc_by(message.len() as u64);
        self.wire.send(message).await
    }

    async fn answer(&mut self, number: u64, (step, outcome): Verdict) -> Result<(), Problem> {
        let outcome = outcome.map_err(|denial| match denial {
            Denial::Absent(entity) => {
                format!("there is no entity {:?} in this system", entity.to_string())
            }
            Denial::Problem(problem) => problem.to_string(),
        });
        self.send(self.dialect.answer(number, step, outcome)).await
    }
}
