//! Loads a server on loopback: `cargo bench -p farpoint-server -- [load] [bandwidth] [SECONDS]`.
//!
//! The server is this program again, in a process of its own. Its clients share the same cores.

use std::io::{BufRead, BufReader, ErrorKind};
use std::net::TcpStream;
use std::process::{Child, Stdio};
use std::sync::Barrier;
use std::time::{Duration, Instant};

use farpoint::net::host::{Hello, ToClient, ToServer};
use farpoint::{Action, Command, Craft, Location, Shot, World, vec3};
use farpoint_server::Server;
use serde_json::{Value, json};
use tungstenite::{Message, WebSocket};

const ENTITIES: usize = 10_000;
/// Between one client's commands.
const PERIOD: Duration = Duration::from_millis(100);

fn main() {
    let words: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let asks = |name: &str| words.iter().any(|word| word == name);
    if asks("serve") {
        return serve();
    }
    let seconds = words.iter().find_map(|word| word.parse().ok());
    if asks("load") || !asks("bandwidth") {
        load(Duration::from_secs(seconds.unwrap_or(150)));
    }
    if asks("bandwidth") || !asks("load") {
        [0, 50].into_iter().for_each(bandwidth);
    }
}

/// Serves until its input ends, and answers each line with its resident memory.
fn serve() {
    let mut world = World::new("2026-03-01".parse().unwrap());
    let earth = world.universe().body(world.universe().find("earth").unwrap());
    let orbits: Vec<_> =
        (0..ENTITIES).map(|n| Location::circular(&earth, 2e6 + 2e3 * n as f64)).collect();
    for (n, orbit) in orbits.into_iter().enumerate() {
        world.spawn(Craft::new(orbit).named(format!("ship-{n}"))).unwrap();
    }
    // On the build's own disk, since the temporary folder may be in memory.
    let data = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let builder = Server::builder(data.path()).address(([127, 0, 0, 1], 0).into());
    let server = builder.world("default", world).start().unwrap();
    println!("{}", server.address());
    for _ in std::io::stdin().lines() {
        println!("{}", memory_stats::memory_stats().map_or(0, |it| it.physical_mem));
    }
}

struct Served {
    process: Child,
    address: String,
    agent: ureq::Agent,
}

impl Served {
    fn start() -> Self {
        let mut command = std::process::Command::new(std::env::current_exe().unwrap());
        let process =
            command.arg("serve").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let agent = ureq::Agent::config_builder().proxy(None).build().into();
        let mut served = Self { process, address: String::new(), agent };
        served.address = served.line();
        served
    }

    fn line(&mut self) -> String {
        BufReader::new(self.process.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap()
    }

    fn megabytes(&mut self) -> u64 {
        std::io::Write::write_all(self.process.stdin.as_mut().unwrap(), b"\n").unwrap();
        self.line().parse::<u64>().unwrap() / 1_000_000
    }

    fn partition(&self) -> Value {
        let reply =
            self.agent.get(format!("http://{}/v1/worlds/default", self.address)).call().unwrap();
        reply.into_body().read_to_string().unwrap().parse::<Value>().unwrap()["partitions"][0]
            .take()
    }

    fn socket(&self, route: &str) -> WebSocket<TcpStream> {
        let stream = TcpStream::connect(&self.address).unwrap();
        stream.set_nodelay(true).unwrap();
        let config = tungstenite::protocol::WebSocketConfig::default().read_buffer_size(8192);
        let url = format!("ws://{}/v1/worlds/default/{route}", self.address);
        tungstenite::client::client_with_config(url, stream, Some(config)).unwrap().0
    }

    /// A full client of a new player, which has been sent the world.
    fn pilot(&self, n: usize) -> Pilot {
        let url = format!("http://{}/v1/worlds/default/players/p{n}", self.address);
        let body = json!({ "crafts": [format!("ship-{n}")] }).to_string();
        let reply = self.agent.put(url).content_type("application/json").send(body).unwrap();
        let reply: Value = reply.into_body().read_to_string().unwrap().parse().unwrap();
        let (mut socket, mut hello) = (self.socket("replica"), Hello::default());
        (hello.token, hello.client) = (reply["token"].as_str().map(Into::into), "bench".into());
        socket.send(Message::binary(ToServer::Hello(hello).to_bytes())).unwrap();
        let welcome = ToClient::from_bytes(&socket.read().unwrap().into_data()).unwrap();
        let ToClient::Welcome(welcome) = welcome else { panic!("{welcome:?}") };
        Pilot { socket, craft: welcome.crafts[0], waits: Vec::new(), bytes: 0 }
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        drop(self.process.stdin.take());
        _ = self.process.wait();
    }
}

struct Pilot {
    socket: WebSocket<TcpStream>,
    craft: farpoint::EntityId,
    /// From each command to its acknowledgement, ms.
    waits: Vec<f64>,
    bytes: usize,
}

/// The next message and its bytes with their WebSocket frame, unless an instant comes first.
fn read_until(socket: &mut WebSocket<TcpStream>, end: Instant) -> Option<(Message, usize)> {
    let left = end.checked_duration_since(Instant::now()).filter(|left| !left.is_zero())?;
    socket.get_ref().set_read_timeout(Some(left)).unwrap();
    match socket.read() {
        Err(tungstenite::Error::Io(error))
            if [ErrorKind::WouldBlock, ErrorKind::TimedOut].contains(&error.kind()) =>
        {
            None
        }
        read => read
            .map(|it| (it.len() + if it.len() < 126 { 2 } else { 4 }, it))
            .map(|(n, it)| Some((it, n)))
            .unwrap(),
    }
}

impl Pilot {
    /// Steers and works the throttle by turns, or fires `rounds` with every third command.
    fn fly(&mut self, start: Instant, length: Duration, rounds: u32) {
        while read_until(&mut self.socket, start).is_some() {}
        let mut sent = Vec::new();
        for n in 0..length.div_duration_f64(PERIOD) as u32 {
            let (share, mut shot) = (f64::from(n % 7) / 7.0, Shot::new(900.0));
            (shot.count, shot.spread) = (rounds, 0.02);
            let action = match n % 3 {
                0 => Action::Throttle(0.01 * share),
                1 if rounds > 0 => Action::Fire(Box::new(shot)),
                _ => Action::Rotate(vec3(0.5 - share, 0.1, 0.0)),
            };
            let order = ToServer::Order(n.into(), Command::act(self.craft, action).into());
            sent.push(Instant::now());
            self.socket.send(Message::binary(order.to_bytes())).unwrap();
            while let Some((message, bytes)) =
                read_until(&mut self.socket, start + PERIOD * (n + 1))
            {
                self.bytes += bytes;
                // Updates, which are named `u`, are not decoded.
                let Message::Binary(bytes) = message else { continue };
                if bytes[3] != b'u'
                    && let ToClient::Answer(number, _, outcome) =
                        ToClient::from_bytes(&bytes).unwrap()
                {
                    outcome.unwrap();
                    self.waits.push(sent[number as usize].elapsed().as_secs_f64() * 1e3);
                }
            }
        }
    }
}

/// Flies some players, evenly out of step, and meanwhile does `beside` from when they start.
fn fleet(
    server: &mut Served,
    players: u32,
    length: Duration,
    rounds: u32,
    beside: impl FnOnce(&mut Served),
) -> Vec<Pilot> {
    let (start, landed) = (
        Instant::now() + Duration::from_secs(3) + Duration::from_millis(40) * players,
        &Barrier::new(players as usize),
    );
    std::thread::scope(|scope| {
        let launch = |n: u32| {
            let mut pilot = server.pilot(n as usize);
            scope.spawn(move || {
                pilot.fly(start + PERIOD * n / players, length, rounds);
                landed.wait();
                pilot
            })
        };
        let threads: Vec<_> = (0..players).map(launch).collect();
        std::thread::sleep(
            start.checked_duration_since(Instant::now()).expect("all joined in time"),
        );
        beside(server);
        threads.into_iter().map(|thread| thread.join().unwrap()).collect()
    })
}

fn load(length: Duration) {
    let mut report = String::new();
    let pilots = fleet(&mut Served::start(), 200, length, 0, |server| {
        let (before, began) = (server.partition(), Instant::now());
        let sample = |_| {
            std::thread::sleep(length / 10 - PERIOD / 10);
            server.megabytes()
        };
        let memory: Vec<_> = (0..10).map(sample).collect();
        let (after, seconds) = (server.partition(), began.elapsed().as_secs_f64());
        let [ticks, steps] = ["tick", "step"]
            .map(|key| (after[key].as_f64().unwrap() - before[key].as_f64().unwrap()) / seconds);
        report = format!("{ticks:.1} ticks and {steps:.1} steps a second; resident MB {memory:?}");
    });
    let mut waits: Vec<_> = pilots.iter().flat_map(|pilot| &pilot.waits).copied().collect();
    waits.sort_by(f64::total_cmp);
    let [median, high, worst] =
        [0.5, 0.99, 1.0].map(|share| waits[((waits.len() - 1) as f64 * share) as usize]);
    let (rate, each) = (
        waits.len() as f64 / length.as_secs_f64(),
        pilots[0].bytes as f64 / length.as_secs_f64() / 1e3,
    );
    println!("load: 200 full clients among {ENTITIES} entities; {report}");
    println!(
        "load: {rate:.0} commands a second, acknowledged in {median:.1} ms, 99% in {high:.1}, all in {worst:.1}; {each:.0} kB/s each"
    );
}

fn bandwidth(rounds: u32) {
    let (length, watched) = (Duration::from_secs(35), Duration::from_secs(4));
    let mut report = String::new();
    let pilots = fleet(&mut Served::start(), 16, length, rounds, |server| {
        std::thread::sleep(length - 2 * watched - Duration::from_secs(1));
        let hello = json!({ "hello": { "follow": "ship-0", "radius": 31e3 } });
        let [text, packed] =
            [Message::text(hello.to_string()), Message::binary(rmp_serde::to_vec(&hello).unwrap())]
                .map(|hello| {
                    let (mut socket, end) = (server.socket("stream"), Instant::now() + watched);
                    socket.send(hello).unwrap();
                    let bytes: usize =
                        std::iter::from_fn(|| read_until(&mut socket, end)).map(|it| it.1).sum();
                    bytes as f64 / watched.as_secs_f64() / 1e3
                });
        let flying = &server.partition()["projectiles"];
        report = format!(
            "{flying} projectiles: thin {text:.0} kB/s in JSON and {packed:.0} in MessagePack"
        );
    });
    println!(
        "bandwidth: 16 players, {report}; full {:.1} kB/s",
        pilots[0].bytes as f64 / length.as_secs_f64() / 1e3
    );
}
