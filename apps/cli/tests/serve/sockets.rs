//! Thin clients, and the handshake of full ones.

use farpoint::harness::Attrition;
use farpoint::net::host::{Hello, ToClient, ToServer};
use farpoint::{Ruleset, Vec3};
use serde_json::{Value, json};
use tungstenite::Message;

use crate::served::{Served, eventually};

fn names(step: &Value) -> Vec<&str> {
    step["entities"].as_array().unwrap().iter().map(|it| it["name"].as_str().unwrap()).collect()
}

#[test]
fn a_thin_client_is_sent_what_is_near_and_what_happens_to_it() {
    let server = Served::start("orbit");
    let api = server.caller();
    api.ask("teleport ship at earth 1e8 0 0; face ship 0 1 0; spawn far orbit moon 90km");
    api.ask("spawn wall at earth 1e8 300 0; collider wall sphere 50");
    let mut thin =
        server.thin(json!({ "token": api.player("ann", "ship"), "radius": 1000, "client": "a" }));
    let step = thin.hear("step");
    assert_eq!((names(&step), step["frame"].as_str()), (vec!["ship", "wall"], Some("earth")));

    api.ask("burn far prograde 1");
    thin.say(json!({ "verb": { "number": 7, "line": "fire ship 300" } }));
    assert_eq!(thin.hear("taken")["number"], 7);
    let round = eventually("it flew", || thin.hear("step")["projectiles"].get(0).cloned());
    assert!((round["velocity"]["y"].as_f64().unwrap() - 300.0).abs() < 1e-3, "{round}");
    let event = eventually("it hit", || thin.hear("step")["events"].get(0).cloned());
    assert_eq!([&event["kind"], &event["entity"], &event["owner"]], ["contact", "wall", "ship"]);
    thin.say(json!({ "verb": { "number": 8, "line": "throttle wall 1" } }));
    assert_eq!(thin.hear("refused")["number"], 8);
}

#[test]
fn a_thin_client_can_watch_a_point_of_a_turning_frame_in_message_pack() {
    let server = Served::start("hop");
    let mut thin = server.socket("stream");
    let hello = json!({ "hello": { "frame": "bf:moon", "radius": 2e6, "rate": 64 } });
    thin.0.send(Message::binary(rmp_serde::to_vec(&hello).unwrap())).unwrap();
    let step = thin.hear("step");
    assert_eq!(names(&step), ["eagle"]);
    let [position, velocity] = ["position", "velocity"]
        .map(|key| serde_json::from_value::<Vec3>(step["entities"][0][key].clone()).unwrap());
    // It stands at 0.674° north.
    assert!((position.y / position.length() - 0.011_763).abs() < 1e-5 && velocity.length() < 1e-6);
}

#[test]
fn the_handshake_names_what_differs() {
    let folder = tempfile::tempdir().unwrap();
    let scenario = "start = '2026-03-01'\nrules = 'attrition'";
    std::fs::write(folder.path().join("ruled.toml"), scenario).unwrap();
    let server = Served::start_in(folder, "ruled.toml");
    let join = |rules: Ruleset, world: &str| {
        let joining = farpoint_server::connect(&format!("{}/{world}", server.url())).unwrap();
        joining.rules(rules).join().map(drop).map_err(|error| error.to_string())
    };
    assert!(join(Ruleset::NONE, "").unwrap_err().contains("the rules \"attrition\""));
    assert!(join(Attrition::ruleset(), "other").unwrap_err().contains("no world \"other\""));
    assert_eq!(join(Attrition::ruleset(), "default"), Ok(()));

    let (mut socket, mut hello) =
        (server.socket("replica"), ToServer::Hello(Hello::default()).to_bytes());
    hello[0] = 9;
    socket.0.send(Message::binary(hello)).unwrap();
    let answer = ToClient::from_bytes(&socket.0.read().unwrap().into_data()).unwrap();
    assert!(matches!(&answer, ToClient::Refused(why) if why.contains("version 9")), "{answer:?}");
}

#[test]
fn a_client_without_the_servers_catalogue_is_told_which_it_lacks() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("packs")).unwrap();
    std::fs::write(
        folder.path().join("stars.csv"),
        "id,hip,proper,ra,dec,dist,mag,spect\n1,7,Test,1,2,30,5,G2V\n",
    )
    .unwrap();
    let mut import = crate::served::farpoint(folder.path());
    let import = import
        .args("import stars stars.csv -o packs/mine.stars --name mine".split(' '))
        .output()
        .unwrap();
    assert!(import.status.success(), "{}", String::from_utf8_lossy(&import.stderr));
    let server = Served::start_in(folder, "orbit --packs packs --catalogue mine");
    let refusal = farpoint_server::connect(&server.url()).unwrap().join().unwrap_err();
    assert!(refusal.to_string().contains("mine"), "{refusal}");
}

#[test]
fn a_thin_client_is_sent_the_nearest_of_a_crowd() {
    let server = Served::start("orbit");
    server.caller().ask("fire ship 900 count 300 life 1h; fire ship 0.01 count 200 life 1h");
    let mut thin = server.thin(json!({ "follow": "ship", "radius": 1e9, "most": 200 }));
    let step = thin.hear("step");
    assert_eq!([&step["projectiles"][0]["id"], &step["omitted"]], [&json!("#302"), &json!(300)]);
    thin.say(json!({ "hello": { "most": 5000 } }));
    assert!(thin.hear("error")["error"].as_str().unwrap().contains("4096"));
}
