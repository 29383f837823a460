//! The routes under /v1, and the document that describes them.

use farpoint::save::{Recording, Replay};
use farpoint::{Ruleset, Save};
use serde_json::{Value, json};

use crate::served::{Served, eventually, farpoint};

#[test]
fn a_world_is_made_flown_downloaded_and_deleted() {
    let server = Served::start("");
    let api = server.caller();
    assert_eq!(api.get("/v1/worlds").ok(), json!([]));
    assert_eq!(api.json("POST", "/v1/worlds", json!({ "name": "default" })).status, 201);
    api.json("POST", "/v1/worlds", json!({ "name": "default" })).assert_fails(409, "already");
    api.json("POST", "/v1/worlds", json!({ "name": "../x" })).assert_fails(422, "letters");
    api.json("POST", "/v1/worlds", json!({ "name": "b", "toml": "start = 1" }))
        .assert_fails(422, "line 1");

    api.ask("burn ship prograde 20 in 2s; warp 50");
    let events = eventually("the burn ended", || {
        Some(api.get("events").ok()).filter(|it| it["events"][1].is_object())
    });
    assert_eq!(
        [&events["events"][0]["kind"], &events["events"][1]["kind"]],
        ["ignition", "cutoff"]
    );
    assert_eq!(api.get(&format!("events?after={}", events["step"])).ok()["events"], json!([]));
    api.verb("throtle ship 1").assert_fails(422, "throttle");
    api.verb("throttle shop 1").assert_fails(422, "unknown entity");

    api.ask("pause");
    let snapshot = api.get("snapshot").ok();
    assert!(snapshot["entities"][0]["orbit"]["eccentricity"].as_f64().unwrap() > 0.005);
    let saved =
        Save::from_bytes(&api.get("save").bytes).unwrap().into_world(Ruleset::NONE).unwrap();
    let recording = Recording::from_bytes(&api.get("recording").bytes).unwrap();
    let mut replay = Replay::new(&recording, Ruleset::NONE).unwrap();
    replay.run_to(recording.end()).unwrap();
    assert_eq!(
        [saved.hash(), replay.world().hash()].map(|it| json!(it)),
        [0, 1].map(|_| snapshot["hash"].clone())
    );
    assert_eq!((api.metric("commands_taken_total"), recording.commands().len()), (1.0, 1));

    assert_eq!(api.send("DELETE", "/v1/worlds/default", &[]).status, 204);
    api.get("snapshot").assert_fails(404, "no world");
    assert_eq!(api.metric("partitions"), 0.0);
}

#[test]
fn message_pack_has_the_shape_of_json_and_its_nans_change_nothing() {
    let server = Served::start("orbit");
    let (api, packed) =
        (server.caller(), server.caller().with("content-type", "application/msgpack"));
    api.ask("pause");
    let before = api.get("snapshot").ok();
    let reply = api.with("accept", "application/msgpack").get("snapshot");
    assert_eq!(rmp_serde::from_slice::<Value>(&reply.bytes).unwrap(), before);

    for (action, number, cause) in [
        (json!({ "throttle": 0.25 }), f64::NAN, "throttle must be finite"),
        (
            json!({ "impulse": { "x": 0.25, "y": 0, "z": 0 } }),
            f64::INFINITY,
            "impulse must be finite",
        ),
        (json!({ "set_mass": 0.25 }), -1.0, "mass must be from"),
    ] {
        let mut bytes =
            rmp_serde::to_vec(&json!({ "command": { "act": [{ "name": "ship" }, action] } }))
                .unwrap();
        let at = bytes.windows(8).position(|it| it == 0.25_f64.to_be_bytes()).unwrap();
        bytes[at..at + 8].copy_from_slice(&number.to_be_bytes());
        packed.send("POST", "commands", &bytes).assert_fails(422, cause);
    }
    api.verb("teleport ship at earth NaN 0 0").assert_fails(422, "");
    assert_eq!(api.get("snapshot").ok()["hash"], before["hash"]);
}

#[test]
fn a_request_that_is_sent_again_applies_once() {
    let mut server = Served::start("orbit");
    let fire = json!({ "line": "fire ship 10 life 1h", "client": "script", "number": 1 });
    assert_eq!(server.caller().json("POST", "verbs", fire.clone()).ok()["data"]["repeated"], false);
    server.restart();
    assert_eq!(server.caller().json("POST", "verbs", fire).ok()["data"]["repeated"], true);
    assert_eq!(server.caller().get("snapshot").ok()["projectiles"], 1);
}

/// Whether a value has what a schema requires, and nothing that it does not list.
fn fits(value: &Value, schema: &Value, document: &Value) -> bool {
    if let Some(pointer) = schema["$ref"].as_str() {
        return fits(value, document.pointer(&pointer[1..]).unwrap(), document);
    }
    let allows = |kind: &str| {
        let stated = &schema["type"];
        stated.is_null()
            || stated == kind
            || stated.as_array().is_some_and(|all| all.contains(&kind.into()))
    };
    match value {
        Value::Object(fields) if schema["properties"].is_object() => {
            let mut required = schema["required"].as_array().into_iter().flatten();
            let listed = |key: &String| schema["properties"].get(key);
            required.all(|key| fields.contains_key(key.as_str().unwrap()))
                && fields
                    .iter()
                    .all(|(key, it)| listed(key).is_some_and(|schema| fits(it, schema, document)))
        }
        Value::Object(_) => allows("object"),
        Value::Array(items) => {
            allows("array") && items.iter().all(|it| fits(it, &schema["items"], document))
        }
        Value::Number(number) => allows("number") || (allows("integer") && !number.is_f64()),
        Value::String(_) => allows("string"),
        Value::Bool(_) => allows("boolean"),
        Value::Null => allows("null"),
    }
}

#[test]
fn the_openapi_document_agrees_with_the_server() {
    let server = Served::start("orbit");
    let (api, document) = (server.caller(), server.caller().get("/v1/openapi.json").ok());
    let printed = farpoint(server.folder.path()).args(["serve", "--openapi"]).output().unwrap();
    assert_eq!(serde_json::from_slice::<Value>(&printed.stdout).unwrap(), document);
    let bodies = json!({
        "create_world": { "name": "second", "scenario": "hop" },
        "run_verb": { "line": "inspect ship" },
        "send_command": { "command": { "act": [{ "name": "ship" }, { "throttle": 0.5 }] } },
        "put_player": { "crafts": ["ship"] },
        "ymir_step": { "deltaTime": 1, "world": { "bodies": [], "fields": [] } },
    });
    let mut called = 0;
    for method in ["post", "put", "get", "patch", "delete"] {
        for (path, methods) in document["paths"].as_object().unwrap().iter().rev() {
            let (url, operation) =
                (path.replace("{world}", "default").replace("{player}", "ann"), &methods[method]);
            let body = &bodies[operation["operationId"].as_str().unwrap_or_default()];
            let response = api.json(&method.to_uppercase(), &url, body.clone());
            if operation.is_null() || operation["responses"].get("101").is_some() {
                response.assert_fails(if operation.is_null() { 404 } else { 400 }, "route");
                assert!(fits(
                    &response.text().parse().unwrap(),
                    &json!({ "$ref": "#/components/schemas/Problem" }),
                    &document
                ));
                continue;
            }
            assert!(
                fits(
                    body,
                    &operation["requestBody"]["content"]["application/json"]["schema"],
                    &document
                ),
                "{path}"
            );
            let stated = operation["responses"].get(response.status.to_string());
            let stated = stated.unwrap_or_else(|| panic!("{method} {path}: {}", response.text()));
            if let Some(kind) = response.headers.get("content-type") {
                let kind = kind.to_str().unwrap().split(';').next().unwrap();
                let schema = &stated["content"]
                    .get(kind)
                    .unwrap_or_else(|| panic!("{path} gave {kind}"))["schema"];
                assert!(
                    kind != "application/json" || fits(&response.ok(), schema, &document),
                    "{method} {path}"
                );
            }
            called += 1;
        }
    }
    assert_eq!(called, 23);
}
