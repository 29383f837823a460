//! Servers that are this program again, each in a process of its own.

use std::io::{BufRead, BufReader};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};

use farpoint::{Craft, Location, World};
use farpoint_rig::Nats;
use farpoint_server::{Cluster, Server};
use serde_json::Value;
use tungstenite::WebSocket;

/// The build's own disk, since the temporary folder may be in memory.
const DISK: &str = env!("CARGO_TARGET_TMPDIR");

/// Serves until its input ends.
pub fn serve(crafts: usize, urls: Option<&String>) {
    let mut world = World::new("2026-03-01".parse().unwrap());
    let earth = world.universe().body(world.universe().find("earth").unwrap());
    let orbits: Vec<_> =
        (0..crafts).map(|n| Location::circular(&earth, 2e6 + 2e3 * n as f64)).collect();
    for (n, orbit) in orbits.into_iter().enumerate() {
        world.spawn(Craft::new(orbit).named(format!("ship-{n}"))).unwrap();
    }
    let data = tempfile::tempdir_in(DISK).unwrap();
    let builder = urls
        .map_or_else(|| Server::builder(data.path()), |it| Server::in_cluster(Cluster::new(it)));
    let server =
        builder.address(([127, 0, 0, 1], 0).into()).world("default", world).start().unwrap();
    println!("{}", server.address());
    std::io::stdin().lines().for_each(drop);
}

pub struct Node {
    pub process: Child,
    pub address: String,
    agent: ureq::Agent,
}

/// One server on SQLite, or three on three NATS servers.
pub struct Served {
    pub nodes: Vec<Node>,
    pub nats: Option<Nats>,
}

/// What some processes have used, as Linux counts it.
#[derive(Clone, Copy, Default)]
pub struct Usage {
    pub seconds: f64,
    pub megabytes: u64,
}

impl Usage {
    fn of<'a>(processes: impl Iterator<Item = &'a Child>) -> Self {
        processes.fold(Self::default(), |sum, process| {
            let text =
                std::fs::read_to_string(format!("/proc/{}/stat", process.id())).unwrap_or_default();
            let field =
                |n: usize| text.split(' ').nth(n - 1).map_or(0, |it| it.parse::<u64>().unwrap());
            let (seconds, megabytes) =
                ((field(14) + field(15)) as f64 / 100.0, field(24) * 4096 / 1_000_000);
            Self { seconds: sum.seconds + seconds, megabytes: sum.megabytes + megabytes }
        })
    }
}

impl Served {
    pub fn start(crafts: usize, is_cluster: bool) -> Self {
        let nats = is_cluster.then(|| Nats::start_in(DISK.as_ref(), 3, ""));
        let start = |_| Node::start(crafts, nats.as_ref());
        Self { nodes: (0..if is_cluster { 3 } else { 1 }).map(start).collect(), nats }
    }

    /// Of Farpoint's servers, and of NATS.
    pub fn usage(&self) -> [Usage; 2] {
        let nats = self.nats.iter().flat_map(|nats| (0..3).map(|n| nats.process(n)));
        [Usage::of(self.nodes.iter().map(|node| &node.process)), Usage::of(nats)]
    }

    pub fn partitions(&self) -> Vec<Value> {
        serde_json::from_value(
            self.nodes[0].call("GET", "", Value::Null).unwrap()["partitions"].take(),
        )
        .unwrap()
    }
}

/// The cores that were kept busy over some seconds, and the memory at the end.
pub fn describe_usage(before: [Usage; 2], after: [Usage; 2], seconds: f64) -> String {
    let part = |n: usize| {
        format!(
            "{:.2} cores and {} MB",
            (after[n].seconds - before[n].seconds) / seconds,
            after[n].megabytes
        )
    };
    format!("Farpoint takes {}, and NATS {}", part(0), part(1))
}

impl Node {
    pub fn start(crafts: usize, nats: Option<&Nats>) -> Self {
        let mut command = Command::new(std::env::current_exe().unwrap());
        command.args(["serve".into(), crafts.to_string()]).args(nats.map(Nats::urls));
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let address =
            BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let config = ureq::Agent::config_builder().proxy(None).max_idle_connections(256);
        Self { process, address, agent: config.max_idle_connections_per_host(256).build().into() }
    }

    /// With a path under the world `default`.
    pub fn call(&self, method: &str, path: &str, body: Value) -> Result<Value, ureq::Error> {
        let uri = format!("http://{}/v1/worlds/default{path}", self.address);
        let request = ureq::http::Request::builder().method(method).uri(uri);
        let body = if body.is_null() { String::new() } else { body.to_string() };
        let request = request.header("content-type", "application/json").body(body).unwrap();
        Ok(self.agent.run(request)?.into_body().read_to_string()?.parse().unwrap())
    }

    pub fn socket(&self, route: &str) -> WebSocket<TcpStream> {
        let stream = TcpStream::connect(&self.address).unwrap();
        stream.set_nodelay(true).unwrap();
        let config = tungstenite::protocol::WebSocketConfig::default().read_buffer_size(8192);
        let url = format!("ws://{}/v1/worlds/default/{route}", self.address);
        tungstenite::client::client_with_config(url, stream, Some(config)).unwrap().0
    }
}

impl Drop for Node {
    fn drop(&mut self) {
        drop(self.process.stdin.take());
        _ = self.process.wait();
    }
}
