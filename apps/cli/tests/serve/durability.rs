//! What a server has acknowledged, it keeps.

use std::collections::BTreeSet;
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use farpoint::net::{Authority, Notice};
use farpoint::procedural::Seed;
use farpoint::save::{Recording, Replay};
use farpoint::{Ruleset, Tick};
use serde_json::json;

use crate::served::{Caller, FARPOINT, Served, eventually, farpoint, until};

/// Sends orders one at a time, each until it is acknowledged, and returns how many were.
fn insist(api: &Caller, client: &str, is_over: &AtomicBool, line: impl Fn(u64) -> String) -> u64 {
    let mut done = 0;
    while !is_over.load(Ordering::Relaxed) {
        let request = json!({ "line": line(done), "client": client, "number": done + 1 });
        eventually("an order was taken", || {
            let response =
                api.try_json("POST", "verbs", &request).ok().filter(|it| it.status != 503)?;
            Some(response.ok())
        });
        done += 1;
    }
    done
}

#[test]
fn fifty_kills_under_load_lose_no_command_repeat_none_and_take_back_no_tick() {
    let mut server = Served::start("hop --limit snapshot_steps=40 --limit snapshots=1000");
    let (api, is_over, mut rng) =
        (server.caller(), AtomicBool::new(false), Seed::new("kills").rng());
    let mut watcher = server.join(None);
    let mut seen = Vec::new();
    let spawned = std::thread::scope(|scope| {
        // A name can be spawned once, so an order that applied twice would be refused.
        let spawn = |client: &'static str| {
            let (api, is_over) = (&api, &is_over);
            scope.spawn(move || {
                insist(api, client, is_over, |n| format!("spawn {client}{n} orbit mars 900km"))
            })
        };
        let spawners = ["a", "b", "c"].map(spawn);
        let there_and_back =
            |n: u64| format!("jump capsule {}", ["sirius", "venus"][n as usize % 2]);
        let (api, is_over) = (&api, &is_over);
        let jumper = scope.spawn(move || insist(api, "jumper", is_over, there_and_back));
        for kill in 1..=50 {
            std::thread::sleep(Duration::from_millis(20 + rng.bits() % 200));
            server.restart();
            until(&mut watcher, |_, notices| kill % 3 > 0 || notices.contains(&Notice::Joined));
            seen.push((watcher.world().tick(), watcher.world().entity("eagle").unwrap()));
        }
        is_over.store(true, Ordering::Relaxed);
        assert!(jumper.join().unwrap() > 5);
        spawners.map(|thread| thread.join().unwrap())
    });

    let names = eventually("the capsule arrived", || {
        let names = [api.names_in("sol"), api.names_in("sirius")].concat();
        names.contains(&"capsule".into()).then_some(names)
    });
    let acknowledged = ["a", "b", "c"]
        .iter()
        .zip(spawned)
        .flat_map(|(client, count)| (0..count).map(move |n| format!("{client}{n}")));
    let expected: BTreeSet<_> = acknowledged.chain(["eagle".into(), "capsule".into()]).collect();
    assert!(expected.len() > 100, "{} orders", expected.len());
    assert_eq!((names.len(), BTreeSet::from_iter(names)), (expected.len(), expected));

    // All that the watcher was ever shown is still the world's history.
    assert!(seen.is_sorted_by_key(|(tick, _)| *tick));
    let recording = Recording::from_bytes(&api.get("recording").bytes).unwrap();
    let mut replay = Replay::new(&recording, Ruleset::NONE).unwrap();
    assert_eq!(recording.start(), Tick::ZERO);
    for (tick, eagle) in seen {
        replay.run_to(tick).unwrap();
        assert_eq!(replay.world().entity("eagle").unwrap(), eagle);
    }
    replay.run_to(recording.end()).unwrap();
}

#[test]
fn a_restart_resumes_with_the_same_hash_and_replays_no_more_than_the_limit() {
    let mut server = Served::start("orbit --limit snapshot_steps=8 --limit snapshots=2");
    server.caller().ask("throttle ship 0.3; fire ship 50 count 9 spread 3");
    eventually("it ran", || {
        (server.caller().get("snapshot").ok()["step"].as_u64() > Some(60)).then_some(())
    });
    server.caller().ask("pause");
    let before = server.caller().get("snapshot").ok();
    let recording = Recording::from_bytes(&server.caller().get("recording").bytes).unwrap();
    assert!(recording.start() > Tick::ZERO, "old history is dropped");
    server.restart();
    let resumed = &server.logged("resumed")[0];
    assert_eq!([&resumed["tick"], &resumed["hash"]], [&before["tick"], &before["hash"]]);
    assert!(resumed["replayed"].as_u64() < Some(32), "{resumed}");

    let second = farpoint(server.folder.path()).args(["serve", "--port", "0"]).output().unwrap();
    assert!(String::from_utf8_lossy(&second.stderr).contains("another server is using it"));
}

#[cfg(unix)]
#[test]
fn sigterm_ends_it_at_a_snapshot() {
    let mut server = Served::start("orbit");
    let _client = server.join(None);
    server.caller().ask("throttle ship 1");
    server.terminate();
    let last = server.logged("put away").remove(0);
    server.restart();
    let resumed = &server.logged("resumed")[0];
    assert_eq!([&resumed["hash"], &resumed["replayed"]], [&last["hash"], &json!(0)]);
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs prlimit"]
fn a_full_disk_refuses_commands_until_there_is_room_and_spoils_nothing() {
    let mut server = Served::start("orbit");
    // Its files cannot grow past a limit, and a write that would fails.
    let mut cramped = Command::new("sh");
    cramped.current_dir(server.folder.path()).env_remove("FARPOINT_TOKEN");
    cramped.args(["-c", "trap '' XFSZ; ulimit -S -f 1500; exec \"$0\" \"$@\"", FARPOINT]);
    server.restart_as(cramped);
    let (api, mut client) = (server.caller(), server.join(None));
    let spawn = |n: usize| api.verb(&format!("spawn a{n} orbit mars 900km"));
    let mut answers = (0..100_000).map(spawn).enumerate();
    let (taken, refusal) = answers.find(|(_, answer)| answer.status != 200).unwrap();
    assert!(taken > 0);
    refusal.assert_fails(503, "disk");
    eventually("it says so", || (api.get("/v1/health").status == 503).then_some(()));
    assert_eq!(api.get("snapshot").ok()["total"], taken + 1);
    until(&mut client, |client, _| json!(client.world().hash()) == api.ask("hash")["hash"]);

    let id = server.process.id().to_string();
    assert!(
        Command::new("prlimit")
            .args(["--fsize=unlimited", "--pid", &id])
            .status()
            .unwrap()
            .success()
    );
    eventually("there is room", || (spawn(taken).status == 200).then_some(()));
    until(&mut client, |client, _| client.world().entity_count() == taken + 2);
    server.restart();
    assert_eq!(server.caller().get("snapshot").ok()["total"], taken + 2);
}

pub fn fixtures() -> std::path::PathBuf {
    std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../server/tests/fixtures")
}

pub fn assert_holds_the_fixture(server: &Served) {
    let ann = server
        .caller()
        .bearing(std::fs::read_to_string(fixtures().join("v1.token")).unwrap().trim());
    let capsule = ann.get("snapshot").ok();
    assert_eq!([&capsule["partition"], &capsule["entities"][0]["name"]], ["HIP32349", "capsule"]);
    assert_eq!(
        capsule["entities"][0]["assist"], false,
        "it is in the log, after the last snapshot"
    );
    let again = json!({ "line": "jump capsule sirius", "client": "fixture", "number": 1 });
    assert_eq!(ann.json("POST", "verbs", again).ok()["data"]["repeated"], true);
}

#[test]
fn data_of_every_released_version_opens_and_other_files_are_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::copy(fixtures().join("v1.db"), folder.path().join("farpoint.db")).unwrap();
    let server = Served::start_in(folder, "--data .");
    assert_holds_the_fixture(&server);

    let (folder, text) = (tempfile::tempdir().unwrap(), "not a database ".repeat(99));
    std::fs::write(folder.path().join("farpoint.db"), &text).unwrap();
    let output =
        farpoint(folder.path()).args(["serve", "--port", "0", "--data", "."]).output().unwrap();
    assert!(
        String::from_utf8_lossy(&output.stderr).contains("farpoint.db: file is not a database")
    );
    assert_eq!(std::fs::read_to_string(folder.path().join("farpoint.db")).unwrap(), text);
}
