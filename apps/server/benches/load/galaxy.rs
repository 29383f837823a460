//! A cluster with many partitions, and the loss of one of its servers.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread::sleep;
use std::time::{Duration, Instant};

use farpoint::Session;
use farpoint_server::Cluster;
use serde_json::{Value, json};

use crate::served::{Node, Served, describe_usage};

const WATCHED: Duration = Duration::from_secs(70);
/// Requests that are under way at once.
const CALLERS: usize = 32;

fn in_parallel(count: usize, work: impl Fn(usize) + Sync) {
    let next = AtomicUsize::new(0);
    let turns = || {
        core::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed)).take_while(|&n| n < count)
    };
    std::thread::scope(|scope| {
        (0..CALLERS).for_each(|_| drop(scope.spawn(|| turns().for_each(&work))))
    });
}

fn insist(node: &Node, request: Value) {
    let began = Instant::now();
    while let Err(error) = node.call("POST", "/verbs", request.clone()) {
        assert!(began.elapsed() < Duration::from_secs(60), "{request}: {error}");
    }
}

/// Three servers, with a ship under thrust in each of some systems besides Sol.
fn settle(systems: usize) -> Served {
    let served = Served::start(systems + 1, true);
    let mut session =
        Session::builder().open(&farpoint::Scenario::built_in("orbit").unwrap()).unwrap();
    let near = json!(session.execute("targets from sun within 60ly star all").unwrap());
    let stars = near.as_array().unwrap().iter().filter_map(|it| it["address"].as_str());
    let stars = Vec::from_iter(stars.filter(|it| !it.contains("SOL")));
    in_parallel(systems, |n| {
        for line in [format!("jump ship-{n} {}", stars[n]), format!("throttle ship-{n} 0.001")] {
            insist(&served.nodes[n % 3], json!({ "line": line }));
        }
    });
    served
}

pub fn partitions() {
    let began = Instant::now();
    let mut served = settle(999);
    let (made, before, usage, began) =
        (began.elapsed(), served.partitions(), served.usage(), Instant::now());
    sleep(WATCHED);
    let (seconds, used, after) =
        (began.elapsed().as_secs_f64(), served.usage(), served.partitions());
    let [ticks, steps] = ["tick", "step"].map(|key| {
        let sum = |all: &[Value]| all.iter().map(|it| it[key].as_f64().unwrap()).sum::<f64>();
        (sum(&after) - sum(&before)) / seconds / after.len() as f64
    });
    let status = Cluster::new(served.nats.as_ref().unwrap().urls()).status().unwrap();
    let shares = Vec::from_iter(status.nodes.iter().map(|node| node.partitions));
    println!(
        "partitions: {} made in {made:.1?}, shared as {shares:?}; each runs {ticks:.1} ticks and stores {steps:.2} steps a second",
        after.len()
    );
    println!("partitions: {}", describe_usage(usage, used, seconds));
    fail_over("partitions", &mut served, true);
}

pub fn failover() {
    let mut served = settle(29);
    for is_killed in [true, true, true, true, true, false] {
        // A new server is handed its share once it has been up for three seconds.
        sleep(Duration::from_secs(6));
        fail_over("failover", &mut served, is_killed);
        served.nodes.push(Node::start(0, served.nats.as_ref()));
    }
    sleep(Duration::from_secs(6));
    let (systems, began) = (served.partitions(), Instant::now());
    let status = Cluster::new(served.nats.as_ref().unwrap().urls()).status().unwrap();
    let (leader, watched) =
        (status.streams.last().unwrap().leader.as_ref().unwrap(), began.elapsed());
    served.nats.as_mut().unwrap().stop(leader.parse().unwrap(), false);
    order_each(&served, &systems);
    println!(
        "failover: NATS leader killed; all {} take orders after {:.2?}",
        systems.len(),
        began.elapsed() - watched
    );
    served.nats.as_mut().unwrap().revive(leader.parse().unwrap());
}

/// Stores an order in each partition.
fn order_each(served: &Served, partitions: &[Value]) {
    in_parallel(partitions.len(), |n| {
        insist(
            &served.nodes[n % served.nodes.len()],
            json!({ "line": "warp 1", "partition": partitions[n]["system"] }),
        );
    });
}

/// Times from the end of the oldest server until each of its partitions has stored an order.
fn fail_over(name: &str, served: &mut Served, is_killed: bool) {
    let status = Cluster::new(served.nats.as_ref().unwrap().urls()).status().unwrap();
    let victim = &status.nodes.iter().find(|it| it.address == served.nodes[0].address).unwrap().id;
    let mut orphans = served.partitions();
    orphans.retain(|it| it["node"] == **victim);
    let (mut node, began) = (served.nodes.remove(0), Instant::now());
    if is_killed {
        node.process.kill().unwrap();
    }
    drop(node);
    order_each(served, &orphans);
    let how = if is_killed { "killed" } else { "stopped" };
    println!(
        "{name}: node {how}; all its {} partitions take orders after {:.2?}",
        orphans.len(),
        began.elapsed()
    );
}
