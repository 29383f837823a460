//! Who may do what.

use farpoint::net::{Authority, Notice};
use farpoint::{Action, Command};
use serde_json::json;

use crate::served::{Served, farpoint, until};

const TOKEN: &str = "an-operators-token-for-tests";

fn guarded(options: &str) -> Served {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("token"), format!("\u{feff}{TOKEN}\r\n")).unwrap();
    Served::start_in(folder, &format!("hop --token-file token {options}"))
}

#[test]
fn an_address_that_is_not_loopback_is_refused_without_a_good_token() {
    // Both are refused before anything is bound.
    let folder = tempfile::tempdir().unwrap();
    for (token, cause) in [("", "needs an operator's token"), ("short", "16 to 256")] {
        let mut command = farpoint(folder.path());
        let output = command
            .args(["serve", "--bind", "0.0.0.0"])
            .env("FARPOINT_TOKEN", token)
            .output()
            .unwrap();
        assert!(
            !output.status.success() && String::from_utf8_lossy(&output.stderr).contains(cause)
        );
    }
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn with_a_token_set_every_route_that_the_document_guards_needs_one() {
    let server = guarded("");
    let (nobody, operator) = (server.caller(), server.caller().bearing(TOKEN));
    let document = nobody.get("/v1/openapi.json").ok();
    let mut open = Vec::new();
    for (path, methods) in document["paths"].as_object().unwrap() {
        for (method, operation) in methods.as_object().unwrap() {
            let (method, url) = (
                method.to_uppercase(),
                path.replace("{world}", "default").replace("{player}", "ann"),
            );
            if operation["security"].is_null() {
                open.push(path.rsplit('/').next().unwrap());
                continue;
            }
            nobody.json(&method, &url, json!({})).assert_fails(401, "needs a token");
            nobody.bearing("wrong").json(&method, &url, json!({})).assert_fails(401, "not known");
        }
    }
    assert_eq!(open, ["health", "health", "openapi.json", "replica", "stream"]);
    assert_eq!(nobody.verb("hash").headers["connection"], "close", "its body is not read");
    let refusal = farpoint_server::connect(&server.url()).unwrap().join().unwrap_err();
    assert!(refusal.to_string().contains("needs a token"), "{refusal}");
    let mut thin = server.socket("stream");
    thin.say(json!({ "verb": { "number": 1, "line": "remove eagle" } }));
    assert!(thin.hear("error")["error"].as_str().unwrap().contains("hello"));

    // A browser's password opens the page and nothing else.
    let browser = nobody.with("authorization", "Basic OmFuLW9wZXJhdG9ycy10b2tlbi1mb3ItdGVzdHM=");
    assert!(browser.get("/").text().contains("<td>default<td>Sun"));
    browser.get("snapshot").assert_fails(401, "Bearer");
    assert_eq!(operator.get("snapshot").ok()["total"], 2);
}

#[test]
fn a_player_flies_its_own_craft_and_does_nothing_else() {
    let mut server = guarded("");
    let token = server.caller().bearing(TOKEN).player("ann", "capsule");
    server.restart();
    let (operator, ann) = (server.caller().bearing(TOKEN), server.caller().bearing(&token));
    operator.json("POST", "/v1/worlds", json!({ "name": "other" })).ok();
    ann.ask("throttle capsule 0.1; in 1h hold capsule prograde; fire capsule 100; inspect eagle");
    operator.ask("pause");
    let hash = operator.ask("hash");

    for line in ["throttle eagle 1", "in 1s throttle eagle 1", "fire #1 100"] {
        ann.verb(line).assert_fails(403, "not one of ann's craft");
    }
    for line in [
        "spawn mine orbit earth 400km",
        "remove capsule",
        "teleport capsule orbit moon 50km",
        "in 1s teleport capsule orbit moon 50km",
        "impulse capsule 1 0 0",
        "face capsule 1 0 0",
        "mass capsule 1",
        "thrusters capsule 999 9 9",
        "collider capsule sphere 9",
        "field capsule 9 9",
        "attach capsule gun 0 0 1",
        "grid capsule 1 add box 1 2 2 2",
        "destroy phobos",
        "pad moon 0 0 9",
        "warp 100",
        "pause off",
    ] {
        ann.verb(line).assert_fails(403, "operator alone");
    }
    for (method, path) in [
        ("POST", "/v1/worlds"),
        ("DELETE", "/v1/worlds/default"),
        ("PUT", "players/ann"),
        ("DELETE", "players/ann"),
        ("GET", "recording"),
        ("GET", "/metrics"),
        ("GET", "/"),
    ] {
        ann.json(method, path, json!({})).assert_fails(403, "operator alone");
    }
    ann.get("/v1/worlds/other/snapshot").assert_fails(403, "another world");
    assert_eq!(ann.get("/v1/worlds").ok().as_array().unwrap().len(), 1);
    assert!(!ann.get("players").text().contains(&token));

    let mut client = server.join(Some(&token));
    client.submit(Command::act("eagle", Action::Throttle(1.0)).into());
    until(
        &mut client,
        |_, notices| matches!(notices, [.., Notice::Answered(1, Err(why))] if why.contains("ann's")),
    );
    assert_eq!(operator.ask("hash"), hash);

    assert_eq!(operator.send("DELETE", "players/ann", &[]).status, 204);
    ann.verb("hash").assert_fails(401, "not known");
    client.submit(Command::throttle("capsule", 1.0).into());
    until(&mut client, |_, notices| {
        notices.iter().any(|it| matches!(it, Notice::Ended(why) if why.contains("revoked")))
    });
    assert_eq!(operator.ask("hash"), hash);
}

#[test]
fn no_remote_verb_reaches_a_file() {
    let server = Served::start("orbit");
    let (api, files) =
        (server.caller(), || std::fs::read_dir(server.folder.path()).unwrap().count());
    let before = files();
    for line in ["save a", "load a", "saves", "record start", "record stop a", "playback start a"] {
        api.verb(line).assert_fails(422, "not a server");
        api.verb(&format!("in 1s {line}")).assert_fails(422, "does not change the world");
    }
    api.json("POST", "/v1/worlds", json!({ "name": "a", "scenario": "log" }))
        .assert_fails(422, "unknown");
    let toml = "start = '2026-03-01'\n[[command]]\nat = '0s'\ndo = 'save a'";
    api.json("POST", "/v1/worlds", json!({ "name": "a", "toml": toml }))
        .assert_fails(422, "does not change");
    assert_eq!(files(), before);
}

#[test]
fn a_web_page_cannot_drive_a_local_server() {
    let server =
        Served::start("orbit --allow-origin https://game.example --allow-host play.example");
    let api = server.caller();
    for origin in [
        "https://other.example",
        "null",
        "http://127.0.0.1:1",
        "https://game.example.other.example",
    ] {
        api.with("origin", origin).verb("remove ship").assert_fails(403, "--allow-origin");
        api.with("origin", origin).get("stream").assert_fails(403, "--allow-origin");
    }
    api.with("host", "rebound.example").get("snapshot").assert_fails(403, "--allow-host");
    api.with("sec-fetch-site", "cross-site").get("recording").assert_fails(403, "other sites");
    let form = api.with("content-type", "text/plain");
    form.send("POST", "verbs", br#"{"line": "remove ship"}"#).assert_fails(415, "Content-Type");

    let game = api.with("origin", "https://game.example");
    assert_eq!(
        game.send("OPTIONS", "verbs", &[]).headers["access-control-allow-origin"],
        "https://game.example"
    );
    for allowed in [
        game,
        api.with("host", "play.example:443"),
        api.with("origin", &format!("http://{}", server.url())),
    ] {
        assert_eq!(allowed.get("snapshot").ok()["total"], 1);
    }
}
