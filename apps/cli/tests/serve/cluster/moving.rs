//! A world that goes from a folder to a cluster, and back.

use farpoint_rig::Nats;
use serde_json::{Value, json};

use super::{Fleet, assert_refused, run};
use crate::durability::{assert_holds_the_fixture, fixtures};
use crate::served::{Caller, Served, eventually};

fn hashes(api: &Caller) -> [Value; 2] {
    ["sol", "sirius"].map(|star| api.get(&format!("snapshot?partition={star}")).ok()["hash"].take())
}

#[test]
#[ignore = "needs nats-server"]
fn a_world_moves_either_way_with_its_hashes_players_and_tickets() {
    let mut alone = Served::start("hop");
    let (api, jump) =
        (alone.caller(), json!({ "line": "jump capsule sirius", "client": "c", "number": 1 }));
    let token = api.player("ann", "capsule");
    api.bearing(&token).json("POST", "verbs", jump.clone()).ok();
    api.get("snapshot?entity=capsule").ok();
    for star in ["sirius", "sol"] {
        api.json("POST", "verbs", json!({ "line": "pause", "partition": star })).ok();
    }
    let before = hashes(&api);
    let fleet = Fleet::start(Nats::start(1, ""), 2, "orbit --world taken");
    let places = format!(
        "--data {} --cluster {}",
        alone.folder.path().join("farpoint-data").display(),
        fleet.nats.urls()
    );
    assert_refused(&format!("cluster import {places}"), "another server is using it");
    alone.kill();
    assert_refused(&format!("cluster import --as taken {places}"), "already a world \"taken\"");
    assert_refused(&format!("cluster import other {places}"), "no world \"other\"");

    assert!(run(&format!("cluster import {places}")).status.success());
    let api = fleet.nodes[1].caller();
    assert_eq!(hashes(&api), before);
    assert_eq!(api.bearing(&token).json("POST", "verbs", jump).ok()["data"]["repeated"], true);
    assert_refused(&format!("cluster import {places}"), "no world \"default\"");

    api.bearing(&token).ask("throttle capsule 0.5");
    let changed = hashes(&api);
    assert_ne!(changed, before);
    assert!(run(&format!("cluster export {places}")).status.success());
    eventually("the cluster let it go", || (api.get("snapshot").status == 404).then_some(()));
    alone.restart();
    assert_eq!(hashes(&alone.caller()), changed);
    assert_eq!(alone.caller().bearing(&token).get("snapshot").ok()["partition"], "HIP32349");
}

#[test]
#[ignore = "needs nats-server"]
fn a_cluster_of_every_released_version_opens() {
    let mut nats = Nats::start(1, "");
    nats.stop(0, true);
    let mut tar = std::process::Command::new("tar");
    tar.arg("-xzf").arg(fixtures().join("cluster-v1.tar.gz")).arg("-C").arg(nats.data(0));
    assert!(tar.status().unwrap().success());
    nats.revive(0);
    assert_holds_the_fixture(&Fleet::start(nats, 1, "").nodes[0]);
}
