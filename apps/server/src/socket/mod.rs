//! A client on a WebSocket. Full and thin clients differ only in their [`Dialect`].

mod full;
mod orders;
mod relay;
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
use prometheus_client::metrics::counter::Counter;
use tokio::time::{Instant, sleep_until, timeout};
use tungstenite::Message;

pub(crate) use self::full::Full;
use self::orders::{Answer, Orders};
pub(crate) use self::relay::{Booking, Packet, relay};
use self::seat::Seat;
pub(crate) use self::thin::Thin;
pub(crate) use self::wire::Wire;
use crate::hub::Hub;
use crate::partition::{Published, Push, Wish};
use crate::problem::Problem;

/// For the hello.
const PATIENCE: Duration = Duration::from_secs(10);
/// Between pings. A client that is silent through three is gone.
const PING: Duration = Duration::from_secs(5);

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

pub(crate) trait Dialect: Default + Clone + Send + Sync + 'static {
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
    /// The last hello as it came, from which another server can learn the dialect.
    greeting: Packet,
    sent_bytes: Counter,
}

/// A number for a client, in this server's partitions.
fn next_id() -> u64 {
    static CONNECTIONS: AtomicU64 = AtomicU64::new(0);
    CONNECTIONS.fetch_add(1, Ordering::Relaxed)
}

pub(crate) async fn serve<D: Dialect>(wire: Wire, hub: Arc<Hub>, world: String) {
    let id = next_id();
    let (metrics, kind) = (&hub.services.metrics, [("kind", D::KIND.into())]);
    let clients = metrics.clients.get_or_create(&kind).clone();
    let sent_bytes = metrics.sent_bytes.get_or_create(&kind).clone();
    let mut connection = Connection {
        id,
        hub: Arc::clone(&hub),
        wire,
        dialect: D::default(),
        greeting: Packet::default(),
        sent_bytes,
    };
    clients.inc();
    let Err(problem) = tokio::select! {
        ended = connection.talk(&world) => ended,
        () = hub.closing() => Err(Problem::unavailable("the server is stopping")),
    };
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
        let mut orders = Orders::default();
        let (mut pings, mut heard) =
            (tokio::time::interval_at(Instant::now() + PING, PING), Instant::now());
        // A client that is over its rate is read later, and so slowed and not refused.
        let mut rested = None;
        loop {
            let is_reading = rested.is_none() && orders.has_room();
            tokio::select! {
                said = self.hear(), if is_reading => {
                    heard = Instant::now();
                    match said? {
                        Some(Said::Hello(hello)) => seat = self.seat(world, hello, seat.warp).await?,
                        Some(Said::Order(number, wish)) => {
                            let submission = seat.submission(number, wish)?;
                            orders.send(&seat.handle, number, submission);
                        }
                        Some(Said::Warp(warp)) => seat.ask_warp(self.id, warp).await?,
                        None => {}
                    }
                    let wait = seat.access.allowance.spend(1.0);
                    rested = (!wait.is_zero()).then(|| heard + wait);
                }
                () = sleep_until(rested.unwrap_or(heard)), if rested.is_some() => rested = None,
                answer = orders.next(&seat.handle) => self.answer(answer).await?,
                push = seat.pushes.recv() => {
                    let push = push.ok_or_else(|| Problem::unavailable("it fell behind"))?;
                    match render(&mut self.dialect, push) {
                        Ok(Some(message)) => self.send(message).await?,
                        Ok(None) => {}
                        Err(_) => {
                            seat = self.follow(world, seat, &mut orders).await?;
                            heard = Instant::now();
                        }
                    }
                }
                _ = pings.tick() => {
                    seat.renew()?;
                    if !is_reading {
                        heard = Instant::now();
                    } else if heard.elapsed() > 3 * PING {
                        return Err(Problem::unavailable("it answers no ping"));
                    }
                    self.send(Message::Ping(Default::default())).await?;
                }
            }
        }
    }

    /// Finds the craft or the partition again. What was decided is told before the new world.
    async fn follow(
        &mut self,
        world: &str,
        seat: Seat,
        orders: &mut Orders,
    ) -> Result<Seat, Problem> {
        while let Some(answer) = orders.settle().await {
            self.answer(answer).await?;
        }
        self.seat(world, seat.hello.clone(), seat.warp).await
    }

    async fn hear(&mut self) -> Result<Option<Said>, Problem> {
        let Some(message) = self.wire.receive().await? else { return Ok(None) };
        let said = self.dialect.read(&message)?;
        if let Said::Hello(_) = said {
            self.greeting = message.into();
        }
        Ok(Some(said))
    }

    async fn send(&mut self, message: Message) -> Result<(), Problem> {
        self.sent_bytes.inc_by(message.len() as u64);
        self.wire.send(message).await
    }

    async fn answer(&mut self, (number, step, outcome): Answer) -> Result<(), Problem> {
        self.send(self.dialect.answer(number, step, outcome)).await
    }
}

/// The seat is of no more use, because its craft has left or its partition has.
struct Vacated;

/// What a client is to be told of a push, if anything.
fn render(dialect: &mut impl Dialect, push: Push) -> Result<Option<Message>, Vacated> {
    match push {
        Push::Step(published) => Ok(dialect.step(&published)),
        Push::Pace(pace) => Ok(Some(dialect.pace(pace))),
        Push::Relayed(message) => Ok(Some(message)),
        Push::Moved => Err(Vacated),
    }
}
