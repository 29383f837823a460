//! Faults under load. `FARPOINT_FAULTS=N` runs N of them, where the default is one of each kind.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::thread::sleep;
use std::time::{Duration, Instant};

use farpoint::net::{Authority, Notice};
use farpoint::procedural::Seed;
use farpoint::save::{Recording, Replay};
use farpoint::{Ruleset, Tick};
use farpoint_rig::{Nats, signal};
use serde_json::{Value, json};

use super::{Fleet, STARS, word};
use crate::served::{Caller, eventually};

const JUMPERS: usize = 3;
const SPAWNERS: usize = 4;

#[derive(Clone, Copy, Debug)]
enum Fault {
    KillNode,
    PauseNode,
    KillLeader,
    TakeNatsAway,
    StopNode,
}

const FAULTS: [Fault; 5] =
    [Fault::KillNode, Fault::PauseNode, Fault::KillLeader, Fault::TakeNatsAway, Fault::StopNode];

/// Clients that each send one order at a time, to any node, until it is acknowledged.
struct Load {
    nodes: Vec<Caller>,
    done: [AtomicU64; JUMPERS + SPAWNERS],
    is_over: AtomicBool,
}

fn destination(jumper: usize, jump: u64) -> &'static str {
    STARS[(jumper + (2 * jumper + 1) * (jump as usize + 1)) % STARS.len()]
}

impl Load {
    fn order(client: usize, n: u64) -> Value {
        let Some(spawner) = client.checked_sub(JUMPERS) else {
            return json!({ "line": format!("jump ship{client} {}", word(destination(client, n))) });
        };
        // A name can be spawned once, so an order that applied twice would be refused.
        let star = STARS[spawner];
        json!({ "line": format!("spawn {client}-{n} orbit {} 1au", word(star)), "partition": star.replace("%20", " ") })
    }

    fn insist(&self, client: usize) {
        let mut turn = client;
        while !self.is_over.load(Ordering::Relaxed) {
            let n = self.done[client].load(Ordering::Relaxed);
            let mut request = Self::order(client, n);
            (request["client"], request["number"]) = (json!(client.to_string()), json!(n + 1));
            eventually("an order was taken", || {
                turn += 1;
                let sent = self.nodes[turn % self.nodes.len()].try_json("POST", "verbs", &request);
                Some(sent.ok().filter(|it| it.status != 503)?.ok())
            });
            self.done[client].fetch_add(1, Ordering::Relaxed);
            sleep(Duration::from_millis(30));
        }
    }

    fn counts(&self) -> Vec<u64> {
        self.done.iter().map(|count| count.load(Ordering::Relaxed)).collect()
    }

    /// Waits until every client has had two more orders taken, so at least one that was sent after now.
    fn wait_for_progress(&self) {
        let before = self.counts();
        let has_moved = || self.counts().iter().zip(&before).all(|(now, then)| *now >= then + 2);
        eventually("every client got on", || has_moved().then_some(()));
    }
}

/// Ends the load when the faults end, even by a panic.
struct Ending<'a>(&'a Load);

impl Drop for Ending<'_> {
    fn drop(&mut self) {
        self.0.is_over.store(true, Ordering::Relaxed);
    }
}

impl Fleet {
    /// One of the nodes that have a partition.
    fn busy_node(&self, choice: u64) -> usize {
        let status = self.once("all were there", |it| it["nodes"].as_array().unwrap().len() == 3);
        let is_busy = |n: &usize| {
            let mut nodes = status["nodes"].as_array().unwrap().iter();
            nodes.any(|it| it["address"] == self.nodes[*n].url() && it["partitions"] != 0)
        };
        let busy = Vec::from_iter((0..3).filter(is_busy));
        busy[choice as usize % busy.len()]
    }

    fn suffer(&mut self, fault: Fault, choice: u64, load: &Load) {
        match fault {
            Fault::KillNode | Fault::StopNode => {
                let n = self.busy_node(choice);
                if let Fault::KillNode = fault {
                    self.nodes[n].kill()
                } else {
                    self.nodes[n].terminate()
                }
                load.wait_for_progress();
                self.nodes[n].restart();
            }
            Fault::PauseNode => {
                let n = self.busy_node(choice);
                signal(&self.nodes[n].process, "STOP");
                self.once("the others took over", |it| it["nodes"].as_array().unwrap().len() == 2);
                signal(&self.nodes[n].process, "CONT");
            }
            Fault::KillLeader => {
                let status = self.once("every stream had a leader", |_| true);
                let streams = status["streams"].as_array().unwrap();
                let leader = streams[choice as usize % streams.len()]["leader"].as_str().unwrap();
                self.nats.stop(leader.parse().unwrap(), false);
                load.wait_for_progress();
                self.nats.revive(leader.parse().unwrap());
            }
            Fault::TakeNatsAway => {
                self.once("every stream had its copies", |_| true);
                (0..3).for_each(|n| self.nats.stop(n, choice.is_multiple_of(2)));
                let is_refusing =
                    || self.nodes.iter().all(|it| it.caller().get("/v1/health").status == 503);
                eventually("the nodes said so", || is_refusing().then_some(()));
                (0..3).for_each(|n| self.nats.revive(n));
            }
        }
        load.wait_for_progress();
    }
}

#[test]
#[ignore = "needs nats-server"]
fn no_fault_loses_or_repeats_an_order_or_a_ship_and_each_log_replays_to_its_hash() {
    let count = std::env::var("FARPOINT_FAULTS").map_or(FAULTS.len(), |it| it.parse().unwrap());
    let options =
        "orbit --limit snapshot_steps=600 --limit snapshots=100000 --limit idle_seconds=1";
    let mut fleet = Fleet::start(Nats::start(3, ""), 3, options);
    let api = fleet.nodes[0].caller();
    let mut expected = BTreeMap::from([("ship".to_owned(), "sol")]);
    for &star in &STARS[1..SPAWNERS] {
        api.ask(&format!("spawn at-{star} orbit mars 900km; jump at-{star} {star}"));
        api.get(&format!("snapshot?entity=at-{star}")).ok();
        expected.insert(format!("at-{star}"), star);
    }
    (0..JUMPERS).for_each(|n| drop(api.ask(&format!("spawn ship{n} orbit mars 900km"))));
    let nodes = fleet.nodes.iter().map(|node| node.caller()).collect();
    let load = Load { nodes, done: Default::default(), is_over: false.into() };

    let (mut rng, mut watcher, mut seen) =
        (Seed::new("faults").rng(), fleet.nodes[1].join(None), Vec::new());
    std::thread::scope(|scope| {
        let (load, _ending) = (&load, Ending(&load));
        (0..JUMPERS + SPAWNERS).for_each(|client| drop(scope.spawn(move || load.insist(client))));
        scope.spawn(|| {
            while !load.is_over.load(Ordering::Relaxed) {
                let notices = watcher.catch_up(0.2);
                assert!(!notices.iter().any(|it| matches!(it, Notice::Desynced(_))), "{notices:?}");
                seen.push((watcher.world().tick(), watcher.world().entity_count()));
                sleep(Duration::from_millis(200));
            }
        });
        for (n, &fault) in FAULTS.iter().cycle().take(count).enumerate() {
            sleep(Duration::from_millis(rng.bits() % 500));
            let began = Instant::now();
            fleet.suffer(fault, rng.bits() >> 8, load);
            println!("{}: {fault:?}, {:.1?}; orders {:?}", n + 1, began.elapsed(), load.counts());
        }
    });

    for (client, done) in load.counts().into_iter().enumerate() {
        match client.checked_sub(JUMPERS) {
            Some(spawner) => {
                expected.extend((0..done).map(|n| (format!("{client}-{n}"), STARS[spawner])))
            }
            None => drop(expected.insert(format!("ship{client}"), destination(client, done - 1))),
        }
    }
    fleet.once("it settled", |it| it["nodes"].as_array().unwrap().len() == 3);
    (0..JUMPERS).for_each(|n| drop(api.get(&format!("snapshot?entity=ship{n}")).ok()));
    let mut found = Vec::from_iter(
        STARS.iter().flat_map(|&star| api.names_in(star).into_iter().map(move |it| (it, star))),
    );
    found.sort();
    let strays =
        Vec::from_iter(found.iter().filter(|(name, star)| expected.get(name) != Some(star)));
    assert!(
        strays.is_empty() && found.len() == expected.len(),
        "{} of {}, with {strays:?}",
        found.len(),
        expected.len()
    );
    assert!(found.into_iter().eq(expected), "one is doubled, and another lost");

    assert!(
        seen.is_sorted_by_key(|(tick, _)| *tick),
        "a client was shown a tick that was taken back"
    );
    for star in STARS {
        api.json(
            "POST",
            "verbs",
            json!({ "line": "pause", "partition": star.replace("%20", " ") }),
        )
        .ok();
        let live = api.get(&format!("snapshot?limit=0&partition={star}")).ok();
        let recording =
            Recording::from_bytes(&api.get(&format!("recording?partition={star}")).bytes).unwrap();
        assert!(star != "sol" || recording.start() == Tick::ZERO);
        let mut replay = Replay::new(&recording, Ruleset::NONE).unwrap();
        replay.run_to(recording.end()).unwrap();
        assert_eq!(json!(replay.world().hash()), live["hash"], "{star}");
    }
}
