//! The console, the Python example and the probe.

use std::path::Path;
use std::process::{Command, Output};

use farpoint::{Scenario, Session};
use serde_json::{Value, json};

use crate::served::{Served, farpoint};

fn probe(folder: &Path, log: &str) -> Value {
    std::fs::write(folder.join("drawn.jsonl"), log).unwrap();
    let Output { status, stdout, stderr } =
        farpoint(folder).args(["probe", "drawn.jsonl", "run.rec", "--json"]).output().unwrap();
    let report =
        serde_json::from_slice(&stdout).unwrap_or_else(|_| json!(String::from_utf8_lossy(&stderr)));
    assert_eq!(status.success(), report["same"] == true, "{report}");
    report
}

#[test]
fn the_console_plays_on_a_server() {
    let server = Served::start("hop");
    let mut console = farpoint(server.folder.path());
    console.args(["console", "--json", "--keep-going", "--connect", &server.url()]);
    console.env("FARPOINT_TOKEN", server.caller().player("ann", "capsule"));
    let script = "burn capsule prograde 5\nthrottle eagle 1\nwarp 40\nrun 30s\ninspect capsule\nload x\nsave mine";
    let output = assert_cmd::Command::from_std(console).write_stdin(script).output().unwrap();
    let replies: Vec<Value> =
        String::from_utf8(output.stdout).unwrap().lines().map(|it| it.parse().unwrap()).collect();
    assert_eq!(replies[0]["entity"], "capsule");
    assert!(replies[1]["error"].as_str().unwrap().contains("not one of ann's"));
    assert_eq!((&replies[2]["warp"], &replies[2]["held_by"]), (&json!(40.0), &json!("ann")));
    assert!(replies[3]["tick"].as_u64() >= Some(30 * 64) && replies[4]["burns"] == json!([]));
    assert!(replies[5]["error"].as_str().unwrap().contains("shared world"));
    assert!(server.folder.path().join("mine.save").is_file());
}

#[test]
fn the_probe_finds_the_first_place_where_a_client_parts_from_a_recording() {
    let mut session = Session::open(&Scenario::built_in("orbit").unwrap()).unwrap();
    for line in
        ["teleport ship at universe 0 0 0", "face ship 1 0 0", "spawn wall at universe 110 0 0"]
    {
        session.execute(line).unwrap();
    }
    session.record();
    for line in ["collider wall sphere 9.5", "fire ship 64", "run 3s"] {
        session.execute(line).unwrap();
    }
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("run.rec"), session.finish_recording().unwrap().to_bytes())
        .unwrap();

    // The round goes a metre in each tick, and meets the wall in the 101st.
    let at = |tick: f64, x: f64, entity: &str| {
        json!({ "tick": tick, "entity": entity, "frame": "universe", "position": { "x": x, "y": 0, "z": 0 } }).to_string()
    };
    let hit = |tick: u32| {
        json!({ "tick": tick, "kind": "contact", "entity": "wall", "other": "#3" }).to_string()
    };
    let flight = |bend: f64| {
        let ticks = (1..40).map(|frame| f64::from(frame) * 2.5);
        Vec::from_iter(ticks.map(|tick| at(tick, tick + bend * (tick - 2.5) * (97.5 - tick), "#3")))
            .join("\r\n")
    };
    let wall = at(150.0, 110.0, "wall");
    let parted = |lines: &[&str]| probe(folder.path(), &lines.join("\n\n"))["divergence"].clone();
    assert_eq!(parted(&["\u{feff}", &flight(0.0), &hit(101), &wall]), Value::Null);

    // This flight is right at both its ends.
    let found = parted(&[&flight(1e-5), &hit(101), &wall]);
    assert_eq!(
        (&found["kind"], &found["tick"], &found["line"]),
        (&json!("position"), &json!(15.0), &json!(6))
    );
    assert_eq!(parted(&[&flight(0.0), &hit(90), &wall])["kind"], "false_hit");
    assert_eq!(parted(&[&flight(0.0), &wall])["kind"], "missed_hit");
    assert_eq!(parted(&[&hit(101), &at(105.0, 105.0, "#3")])["kind"], "missing_entity");
    for (log, cause) in [
        ("{\"tick\": 1}", "line 1: missing field `entity`"),
        ("", "no position"),
        (&hit(999), "not in the recording"),
    ] {
        assert!(probe(folder.path(), log).as_str().unwrap().contains(cause), "{log}");
    }
}

#[test]
#[ignore = "needs Python"]
fn the_python_example_flies_and_its_log_agrees_with_the_recording() {
    let server = Served::start("orbit");
    let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples/client.py");
    let mut python = Command::new("python3");
    python.arg(script).arg(format!("http://{}", server.url())).current_dir(server.folder.path());
    let output = python.env_remove("FARPOINT_TOKEN").env("no_proxy", "*").output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    assert!(String::from_utf8_lossy(&output.stdout).contains("cutoff"));
    let log = std::fs::read_to_string(server.folder.path().join("drawn.jsonl")).unwrap();
    assert_eq!(probe(server.folder.path(), &log)["same"], true);
}
