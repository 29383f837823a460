//! Loads servers on loopback: `cargo bench -p farpoint-server --features cluster -- [NAME]... [SECONDS]`.
//!
//! Servers, clients and NATS all share this machine's cores.

mod galaxy;
mod pilot;
mod served;

use std::sync::Barrier;
use std::time::{Duration, Instant};

use serde_json::json;
use tungstenite::Message;

use self::pilot::{PERIOD, Pilot, read_until};
use self::served::{Served, describe_usage};

const ENTITIES: usize = 10_000;

fn main() {
    let words: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    if words.first().is_some_and(|word| word == "serve") {
        return served::serve(words[1].parse().unwrap(), words.get(2));
    }
    let seconds = words.iter().find_map(|word| word.parse().ok());
    let length = Duration::from_secs(seconds.unwrap_or(150));
    let scenes: [(&str, &dyn Fn()); 5] = [
        ("load", &|| load("load", length, false)),
        ("bandwidth", &|| [0, 50].into_iter().for_each(bandwidth)),
        ("cluster", &|| load("cluster", length, true)),
        ("failover", &galaxy::failover),
        ("partitions", &galaxy::partitions),
    ];
    let is_asked = |name: &str| words.iter().any(|word| word == name);
    let is_all = !scenes.iter().any(|(name, _)| is_asked(name));
    scenes.iter().filter(|(name, _)| is_all || is_asked(name)).for_each(|(_, scene)| scene());
}

/// Flies some players, evenly out of step, and meanwhile does `beside` from when they start.
fn fleet(
    server: &Served,
    players: u32,
    length: Duration,
    rounds: u32,
    beside: impl FnOnce(&Served),
) -> Vec<Pilot> {
    let (start, landed) = (
        Instant::now() + Duration::from_secs(3) + Duration::from_millis(80) * players,
        &Barrier::new(players as usize),
    );
    std::thread::scope(|scope| {
        let launch = |n: u32| {
            let mut pilot = Pilot::new(&server.nodes[n as usize % server.nodes.len()], n as usize);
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

fn load(name: &str, length: Duration, is_cluster: bool) {
    let mut report = String::new();
    let pilots = fleet(&Served::start(ENTITIES, is_cluster), 200, length, 0, |server| {
        let (before, usage, began) =
            (server.partitions().remove(0), server.usage(), Instant::now());
        std::thread::sleep(length - PERIOD);
        let (after, seconds) = (server.partitions().remove(0), began.elapsed().as_secs_f64());
        let (first, usage) = (usage[0].megabytes, describe_usage(usage, server.usage(), seconds));
        let [ticks, steps] = ["tick", "step"]
            .map(|key| (after[key].as_f64().unwrap() - before[key].as_f64().unwrap()) / seconds);
        report = format!(
            "{ticks:.1} ticks and {steps:.1} steps a second; {usage}; Farpoint began with {first} MB"
        );
    });
    let mut waits: Vec<_> = pilots.iter().flat_map(|pilot| &pilot.waits).copied().collect();
    waits.sort_by(f64::total_cmp);
    let [median, high, worst] =
        [0.5, 0.99, 1.0].map(|share| waits[((waits.len() - 1) as f64 * share) as usize]);
    let (rate, each) = (
        waits.len() as f64 / length.as_secs_f64(),
        pilots[0].bytes as f64 / length.as_secs_f64() / 1e3,
    );
    println!("{name}: 200 full clients among {ENTITIES} entities; {report}");
    println!(
        "{name}: {rate:.0} commands a second, acknowledged in {median:.1} ms, 99% in {high:.1}, all in {worst:.1}; {each:.0} kB/s each"
    );
}

fn bandwidth(rounds: u32) {
    let (length, watched) = (Duration::from_secs(35), Duration::from_secs(4));
    let mut report = String::new();
    let pilots = fleet(&Served::start(ENTITIES, false), 16, length, rounds, |server| {
        std::thread::sleep(length - 2 * watched - Duration::from_secs(1));
        let hello = json!({ "hello": { "follow": "ship-0", "radius": 31e3 } });
        let [text, packed] =
            [Message::text(hello.to_string()), Message::binary(rmp_serde::to_vec(&hello).unwrap())]
                .map(|hello| {
                    let (mut socket, end) =
                        (server.nodes[0].socket("stream"), Instant::now() + watched);
                    socket.send(hello).unwrap();
                    let bytes: usize =
                        std::iter::from_fn(|| read_until(&mut socket, end)).map(|it| it.1).sum();
                    bytes as f64 / watched.as_secs_f64() / 1e3
                });
        let flying = &server.partitions()[0]["projectiles"];
        report = format!(
            "{flying} projectiles: thin {text:.0} kB/s in JSON and {packed:.0} in MessagePack"
        );
    });
    println!(
        "bandwidth: 16 players, {report}; full {:.1} kB/s",
        pilots[0].bytes as f64 / length.as_secs_f64() / 1e3
    );
}
