//! Ymir's routes and verbs, against exchanges recorded from its own daemon.

use serde_json::Value;

use crate::served::{Served, farpoint};

fn cases(file: &str) -> Vec<Value> {
    let path = format!("{}/../../crates/swarm/tests/data/{file}", env!("CARGO_MANIFEST_DIR"));
    let mut all: Value = serde_json::from_str(&std::fs::read_to_string(path).unwrap()).unwrap();
    serde_json::from_value(all["cases"].take()).unwrap()
}

/// What a client can rely on: keys in order, types, and the values that identify things.
fn shape(value: &Value, key: &str) -> String {
    match value {
        Value::Object(fields) => {
            fields.iter().map(|(key, it)| format!("{key}:{{{}}}", shape(it, key))).collect()
        }
        Value::Array(items) if key == "children" => items.iter().map(|it| shape(it, "")).collect(),
        Value::Array(items) => format!("[{}]", shape(&items[0], "")),
        Value::String(text) if text.starts_with('/') => text.clone(),
        Value::String(text) if key.ends_with("At") => {
            text.replace(|c: char| c.is_ascii_digit(), "0")
        }
        Value::String(_)
            if !["schema", "providerId", "service", "type", "label"].contains(&key) =>
        {
            "text".into()
        }
        other => other.to_string(),
    }
}

#[test]
fn every_recorded_exchange_is_answered_as_ymir_would_but_for_its_500s() {
    let (server, cases) = (Served::start(""), cases("http-cases.json"));
    assert_eq!(cases.len(), 29);
    for case in cases {
        let text = |key: &str| case[key].as_str().unwrap_or_default();
        let ours =
            server.caller().send(text("method"), text("path"), text("requestText").as_bytes());
        assert_eq!(ours.headers["content-type"], text("contentType"), "{}", text("name"));
        match case["status"].as_u64().unwrap() as u16 {
            200 if text("method") == "POST" => assert_eq!(ours.text(), text("responseText")),
            200 => {
                assert_eq!(shape(&ours.ok(), ""), shape(&text("responseText").parse().unwrap(), ""))
            }
            500 => {
                let cause = match text("name") {
                    "missing-dt" | "nan-dt" | "response-posted-back" => "deltaTime",
                    name => name.strip_prefix("missing-").unwrap_or(""),
                };
                ours.assert_fails(if ours.status == 400 { 400 } else { 422 }, cause);
            }
            status => ours.assert_fails(status, ""),
        }
    }
}

#[test]
fn its_command_line_verbs_work() {
    let folder = tempfile::tempdir().unwrap();
    let run = |words: &str| {
        let output = farpoint(folder.path()).args(words.split_whitespace()).output().unwrap();
        assert!(output.status.success(), "{words}");
        String::from_utf8(output.stdout).unwrap()
    };
    let json = |words: &str| run(words).parse::<Value>().unwrap();
    let sample =
        cases("step-cases.json").into_iter().find(|case| case["name"] == "sample").unwrap();
    assert_eq!(json("step-sample"), sample["response"]);
    let saved = json("save-sample");
    assert_eq!((&saved["record"], &saved["bodyCount"]), (&"ymir:world:sample".into(), &2.into()));
    assert_eq!(json("step --load .ymir/worlds.cc")["world"], sample["response"]["world"]);
    assert_eq!(json("provider")["routes"]["step"], "/simulate/step");
    assert_eq!(json("operator-state")["schema"], "gamecult.ymir.operator_state.v0");
    assert!(["", "help", "-h"].map(run).iter().all(|usage| usage.contains("serve")));
}
