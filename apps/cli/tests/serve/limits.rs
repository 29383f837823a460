//! What a server refuses, and that it goes on afterwards.

use std::io::Read;
use std::net::TcpStream;

use farpoint::net::Authority;
use serde_json::json;

use crate::served::{Served, eventually, until};

#[test]
fn counts_stop_at_their_limits() {
    let limits = "worlds=2 entities=2 players=1 projectiles=30 rounds=20 scheduled=1 partitions=1";
    let server = Served::start(&format!("orbit --limit {}", limits.replace(' ', " --limit ")));
    let api = server.caller();
    let make = |name: &str, scenario: &str| {
        api.json("POST", "/v1/worlds", json!({ "name": name, "scenario": scenario }))
    };
    make("big", "skirmish").assert_fails(422, "too many entities");
    make("second", "hop").ok();
    make("third", "hop").assert_fails(422, "too many worlds: this server's limit is 2");
    api.ask("spawn wing orbit earth 500km");
    api.verb("spawn extra orbit earth 600km").assert_fails(422, "too many entities");

    let ann = api.bearing(&api.player("ann", "ship"));
    api.json("PUT", "players/bob", json!({ "crafts": [] })).assert_fails(422, "too many players");
    ann.verb("fire ship 10 count 21").assert_fails(422, "too many rounds");
    ann.ask("fire ship 10 count 20 life 1h; in 1h throttle ship 0");
    ann.verb("fire ship 10 count 20").assert_fails(422, "too many projectiles");
    ann.verb("in 2h throttle ship 0").assert_fails(422, "too many scheduled");
    ann.verb("jump ship sirius").assert_fails(422, "too many partitions");
    api.get("snapshot?limit=10001").assert_fails(422, "offset");
    assert_eq!(api.get("snapshot?offset=1&limit=1").ok()["entities"][0]["name"], "wing");
}

#[test]
fn a_players_warp_and_a_planar_steps_contacts_are_limited() {
    let server = Served::start("orbit --limit player_warp=50 --limit planar_contacts=2");
    let mut ann = server.join(Some(&server.caller().player("ann", "ship")));
    ann.ask_warp(1e12).unwrap();
    until(&mut ann, |ann, _| ann.pace().warp == 50.0);

    let bodies = ["a", "b", "c"].map(|id| json!({ "id": id, "radius": 1, "isStatic": true }));
    let request = json!({ "deltaTime": 1, "world": { "bodies": bodies, "fields": [] } });
    server.caller().json("POST", "/simulate/step", request).assert_fails(422, "too many contacts");
}

#[test]
fn bodies_and_messages_are_limited_in_size_and_nesting() {
    let server = Served::start("orbit --limit body_bytes=9000 --limit message_bytes=2000");
    let api = server.caller();
    let ann = api.bearing(&api.player("ann", "ship"));
    api.verb(&"x".repeat(9000)).assert_fails(413, "9000 bytes");
    ann.verb(&"x".repeat(2000)).assert_fails(413, "2000 bytes");
    api.verb(&"x".repeat(5000)).assert_fails(422, "longer than 4096");
    api.send("POST", "/simulate/step", &[b'['; 5000]).assert_fails(400, "");

    let nested = format!(r#"{{"command": {{"game": {}{}}}}}"#, "[".repeat(2000), "]".repeat(2000));
    api.with("content-type", "application/json")
        .send("POST", "commands", nested.as_bytes())
        .assert_fails(400, "recursion");
    let packed = [&b"\x81\xa7command\x81\xa4game"[..], &[0x91; 5000]].concat();
    api.with("content-type", "application/msgpack")
        .send("POST", "commands", &packed)
        .assert_fails(400, "depth");

    let mut thin = server.thin(json!({}));
    thin.say(json!({ "verb": { "number": 1, "line": "x".repeat(2000) } }));
    assert!(thin.hear("error")["error"].as_str().unwrap().contains("2000"));
    assert_eq!(api.get("/v1/health").ok()["ok"], true);
}

#[test]
fn a_player_over_its_rate_is_refused_and_others_are_not() {
    let server = Served::start("hop --limit player_rate=2");
    let api = server.caller();
    let [ann, bob] = [("ann", "eagle"), ("bob", "capsule")]
        .map(|(name, craft)| api.bearing(&api.player(name, craft)));
    let refused = (0..200).map(|_| ann.get("players")).find(|reply| reply.status != 200).unwrap();
    refused.assert_fails(429, "2 a second");
    assert_eq!(refused.headers["retry-after"], "1");
    bob.get("players").ok();
    eventually("it may ask again", || (ann.get("players").status == 200).then_some(()));
}

#[test]
fn slow_requests_cost_their_time() {
    let server = Served::start("orbit --limit player_rate=5");
    let ann = server.caller().bearing(&server.caller().player("ann", "ship"));
    // This looks through hundreds of systems, and the allowance holds ten milliseconds.
    ann.ask("targets within 30ly ocean");
    ann.verb("hash").assert_fails(429, "each millisecond");
}

#[test]
fn connections_past_the_limit_are_closed() {
    let server = Served::start("orbit --limit connections=2");
    let _sockets = [server.thin(json!({})), server.thin(json!({}))];
    let refusal = farpoint_server::connect(&server.url()).unwrap().join().unwrap_err();
    assert!(refusal.to_string().contains("too many connections"), "{refusal}");
    let plain = [0, 1, 2].map(|_| TcpStream::connect(server.url()).unwrap());
    plain.iter().for_each(|stream| stream.set_nonblocking(true).unwrap());
    let is_closed = |mut stream: &TcpStream| matches!(stream.read(&mut [0]), Ok(0));
    let closed = eventually("one was closed", || {
        Some(plain.iter().filter(|stream| is_closed(stream)).count()).filter(|&count| count > 0)
    });
    assert!(closed < 3, "they were refused, and did not all grow idle");
}

#[test]
fn a_client_that_does_not_read_is_dropped_and_holds_up_nobody() {
    let server = Served::start("orbit");
    let api = server.caller();
    api.ask("fire ship 1 count 1500 spread 90 life 1h");
    let _stuck =
        server.thin(json!({ "token": api.player("ann", "ship"), "rate": 64, "most": 1500 }));
    let mut other = server.join(None);
    assert_eq!(other.pace().held_by.as_deref(), Some("ann"));
    until(&mut other, |client, notices| {
        assert!(!notices.contains(&farpoint::net::Notice::Joined));
        client.pace().held_by.is_none()
    });
    assert_eq!(api.partitions()[0]["clients"], 1);
}
