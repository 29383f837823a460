//! The documents of Ymir's daemon, with what is true of this server. Its identifiers are kept, since
//! its clients look for them.

use std::time::SystemTime;

use hifitime::{Epoch, Unit};
use serde_json::{Value, json};

const PROVIDER: &str = "ymir.physics";
const TITLE: &str = "Farpoint";
const STATUS: &str = "ready";
const MATH: &str = "Farpoint's planar step, in IEEE 754 binary32";
const PERSISTENCE: &str = "None for planar steps; worlds under /v1 are kept in SQLite";

/// The request of `step-sample`: a projectile, a target and a field.
pub const SAMPLE: &str = r#"{"deltaTime": 0.1, "world": {
    "bodies": [
        {"id": "projectile", "position": {"x": -2}, "velocity": {"x": 4}, "radius": 0.1, "mass": 1, "restitution": 0},
        {"id": "target", "position": {"x": 0.5}, "radius": 0.5, "mass": 1, "isStatic": true}
    ],
    "fields": [{"id": "gravity-well", "position": {"y": 1}, "strength": 2, "radius": 8}]
}}"#;

/// The date and time, as Ymir stamps them.
pub fn now() -> String {
    let since = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    let epoch = Epoch::from_unix_duration(Unit::Second * since.as_secs() as i64);
    let (year, month, day, hour, minute, second, _) = epoch.to_gregorian_utc();
    let fraction = since.subsec_nanos() / 100;
    format!("{year:04}-{month:02}-{day:02}T{hour:02}:{minute:02}:{second:02}.{fraction:07}+00:00")
}

pub(crate) fn health() -> String {
    format!("{:#}", json!({ "ok": true, "service": "ymir", "checkedAt": now() }))
}

/// `/provider-advertisement`.
pub fn provider() -> String {
    let document = json!({
        "schema": "gamecult.provider_advertisement.v1",
        "providerId": PROVIDER,
        "title": TITLE,
        "description": "A deterministic engine for space games, which also answers Ymir's planar step.",
        "authority": {
            "owns": ["physics simulation truth", "body integration", "field acceleration", "contact generation"],
            "doesNotOwn": ["a client's scene", "rendering", "gameplay damage policy", "editor authoring truth"],
        },
        "routes": {
            "health": "/health",
            "providerAdvertisement": "/provider-advertisement",
            "operatorState": "/operator-state",
            "operatorSurface": "/eve/operator",
            "step": "/simulate/step",
        },
    });
    format!("{document:#}")
}

fn lanes() -> &'static str {
    farpoint::math::lanes::Simd::default().instruction_set()
}

/// `/operator-state`.
pub fn operator_state() -> String {
    let document = json!({
        "schema": "gamecult.ymir.operator_state.v0",
        "providerId": PROVIDER,
        "status": STATUS,
        "stateOwner": "The caller: a planar step keeps no state",
        "numericSubstrate": MATH,
        "batchKernel": format!("farpoint-swarm on {}", lanes()),
        "persistence": PERSISTENCE,
        "updatedAt": now(),
    });
    format!("{document:#}")
}

pub(crate) fn operator_surface() -> String {
    let children = [
        ("stat", "Status", STATUS),
        ("stat", "Owner", "physics simulation truth"),
        ("stat", "Math", MATH),
        ("stat", "Batch lanes", lanes()),
        ("stat", "Persistence", PERSISTENCE),
        ("route", "Step", "POST /simulate/step"),
    ];
    let child = |(kind, label, value)| json!({ "type": kind, "label": label, "value": value });
    let document = json!({
        "schema": "gamecult.eve.surface.v1",
        "providerId": PROVIDER,
        "title": TITLE,
        "updatedAt": now(),
        "surface": { "root": { "type": "panel", "title": TITLE, "children": Value::from_iter(children.map(child)) } },
    });
    format!("{document:#}")
}
