//! Three servers as one.

use farpoint::net::{Authority, Notice};
use farpoint_rig::Nats;
use serde_json::{Value, json};

use super::{Fleet, STARS, word};
use crate::served::{eventually, until};

fn counts(status: &Value) -> Vec<u64> {
    status["nodes"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| it["partitions"].as_u64().unwrap())
        .collect()
}

#[test]
#[ignore = "needs nats-server"]
fn a_client_follows_its_ship_from_any_node_through_jumps_and_a_failover() {
    let mut fleet = Fleet::start(Nats::start(1, ""), 3, "orbit");
    let token = fleet.nodes[0].caller().player("ann", "ship");
    let (mut full, mut thin) =
        (fleet.nodes[1].join(Some(&token)), fleet.nodes[1].thin(json!({ "token": token })));
    let mut visited = Vec::new();
    for (n, star) in STARS[1..].iter().enumerate() {
        fleet.nodes[n % 3].caller().bearing(&token).ask(&format!("jump ship {}", word(star)));
        let partition =
            fleet.nodes[2].caller().get("snapshot?entity=ship").ok()["partition"].take();
        assert_eq!(thin.hear("welcome")["partition"], partition);
        until(&mut full, |_, notices| notices.contains(&Notice::Joined));
        assert!(full.world().entity("ship").is_ok() && !visited.contains(&partition));
        visited.push(partition);
    }

    // Whichever had the ship, the clients' own node is the only one left.
    fleet.nodes[0].kill();
    fleet.nodes[2].kill();
    thin.say(json!({ "verb": { "number": 1, "line": "throttle ship 0.5" } }));
    let api = fleet.nodes[1].caller();
    eventually("it took over", || (api.verb("assist ship off").status == 200).then_some(()));
    until(&mut full, |it, _| it.world().entity("ship").is_ok_and(|ship| !ship.assist));
}

#[test]
#[ignore = "needs nats-server"]
fn partitions_spread_over_nodes_are_handed_on_at_a_snapshot_and_rest_when_empty() {
    let mut fleet = Fleet::start(Nats::start(1, ""), 1, "orbit --limit idle_seconds=1");
    let api = fleet.nodes[0].caller();
    let stars = api.ask("targets from sun within 15ly star all");
    let stars = stars.as_array().unwrap().iter().filter_map(|it| it["address"].as_str());
    let mut stars = Vec::from_iter(stars.filter(|it| !it.contains("SOL")));
    stars.truncate(30);
    for (n, star) in stars.iter().enumerate() {
        api.ask(&format!("spawn s{n} orbit mars 900km; jump s{n} {star}"));
    }
    fleet.once("one node had all", |it| counts(it) == [31]);

    let options = format!("--limit idle_seconds=1 --cluster {}", fleet.nats.urls());
    fleet.nodes.push(crate::served::Served::start(&options));
    fleet.once("they shared", |it| {
        counts(it).len() == 2 && counts(it).iter().all(|&count| count >= 4)
    });
    fleet.nodes[0].terminate();
    fleet.once("the other had all", |it| counts(it) == [31]);
    for last in fleet.nodes[0].logged("put away") {
        let resumed = fleet.nodes[1].logged("resumed");
        let resumed = resumed.iter().find(|it| it["partition"] == last["partition"]).unwrap();
        assert_eq!([&resumed["hash"], &resumed["replayed"]], [&last["hash"], &json!(0)]);
    }

    let api = fleet.nodes[1].caller();
    (0..30).for_each(|n| drop(api.ask(&format!("jump s{n} mars"))));
    fleet.once("the empty ones rested", |it| counts(it) == [1] && it["worlds"][0]["resting"] == 30);
    api.ask(&format!("jump s0 {}", stars[7]));
    fleet.once("one woke", |it| counts(it) == [2]);

    api.send("DELETE", "/v1/worlds/default", &[]).ok();
    let status = fleet.once("it was gone", |it| it["worlds"] == json!([]));
    let held = status["streams"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|it| !it["name"].as_str().unwrap().starts_with("KV_"));
    assert_eq!(held.map(|it| it["messages"].as_u64().unwrap()).sum::<u64>(), 0);
}
