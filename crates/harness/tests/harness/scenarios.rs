use farpoint_harness::Scenario;
use farpoint_math::vec3;

use crate::{ask, open};

const START: &str = "start = '2026-03-01T00:00:00Z'\n";
const PROBE: &str =
    "[[entity]]\nname = 'probe'\nframe = 'earth'\nposition = { x = 7e6, y = 0, z = 0 }\n";

#[test]
fn the_manuals_example_runs() {
    let manual = include_str!("../../../../docs/scenarios.md");
    let example = manual.split("```toml\n").nth(1).unwrap().split("```").next().unwrap();
    let run = ask(&mut open(example).unwrap(), "run 2h");
    assert_eq!(
        run["events"].as_array().unwrap().iter().map(|e| &e["kind"]).collect::<Vec<_>>(),
        ["ignition", "cutoff"]
    );
}

#[test]
fn other_spellings_make_the_same_world() {
    let clean =
        open(&format!("{START}{PROBE}mass = 2000\n[[command]]\nat = '1h'\ndo = 'remove probe'"))
            .unwrap();
    let loose = "\u{feff}Start = 2026-03-01\r\nversion = 1\r\n[Entity]\r\nNAME = 'probe'\r\nframe = 'b:2'\r\n\
                 position = ['7_000 km', 0, 0x0]\r\nmass = '2t'\r\n[command]\r\nat = 2026-03-01T02:00:00+01:00\r\ndo = 'REMOVE probe'";
    let loose = open(loose).unwrap();
    assert_eq!(loose.world().hash(), clean.world().hash());
    assert!(loose.world().pending().eq(clean.world().pending()));
}

#[test]
fn an_orbit_has_the_heights_and_tilt_asked_for() {
    let text = "[[entity]]\nname='a'\nframe='mars'\norbit={altitude='300km', apoapsis='9000km', inclination=63.4, node=70, anomaly=120}";
    let orbit = &ask(&mut open(&format!("{START}{text}")).unwrap(), "inspect a")["orbit"];
    let near = |key: &str, expected: f64| {
        assert!((orbit[key].as_f64().unwrap() / expected - 1.0).abs() < 1e-9, "{orbit}")
    };
    near("periapsis", 3_396_190.0 + 300e3);
    near("apoapsis", 3_396_190.0 + 9000e3);
    near("inclination", 63.4_f64.to_radians());
}

#[test]
fn a_part_takes_absent_fields_from_the_identity() {
    let text = format!(
        "{START}{PROBE}orientation = [0, 1, 0, 1]\nparts = [{{ name = 'gun', position = [0, 0, -2] }}]"
    );
    let gun = open(&text).unwrap().world().entity("probe").unwrap().world_transform("gun").unwrap();
    assert!(
        gun.position.distance(vec3(7e6 - 2.0, 0.0, 0.0)) < 1e-6 && gun.scale == vec3(1.0, 1.0, 1.0)
    );
}

#[test]
fn a_fleet_fills_its_band_and_each_member_depends_on_seed_and_name_alone() {
    let fleet = |seed: &str, count| {
        let text = format!(
            "seed='{seed}'\n{START}[[fleet]]\nname='s'\nframe='earth'\ncount={count}\naltitude=[4e5, 8e5]"
        );
        open(&text).unwrap().world().snapshot()
    };
    let (few, many, other) = (fleet("a", 3), fleet("a", 2000), fleet("b", 3));
    assert_eq!(few.entities(), &many.entities()[..3]);
    assert_ne!(few.entities(), other.entities());
    let heights: Vec<_> =
        many.entities().iter().map(|e| e.pose.position.length() - 6_378_136.6).collect();
    assert!(heights.iter().all(|height| (4e5..8e5).contains(height)));
    assert!((900..1100).contains(&heights.iter().filter(|&&height| height < 6e5).count()));
}

#[test]
fn every_double_keeps_its_bits() {
    let mut seed = 7_u64;
    let random = core::iter::repeat_with(|| {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        f64::from_bits(seed)
    });
    let awkward = [0.091_443_385_120_928_87, 5e-324, -2.225_073_858_507_201e-308];
    let numbers: Vec<_> =
        awkward.into_iter().chain(random.filter(|n| n.abs() < 1e8)).take(30_000).collect();
    let entity =
        |v: &[f64]| format!("[[entity]]\nframe='sun'\nposition=[0,1e13,0]\nvelocity={v:?}\n");
    let session =
        open(&(START.to_owned() + &numbers.chunks(3).map(entity).collect::<String>())).unwrap();
    let snapshot = session.world().snapshot();
    let read = snapshot.entities().iter().flat_map(|entity| entity.pose.velocity.to_array());
    assert!(read.map(f64::to_bits).eq(numbers.iter().map(|n| n.to_bits())));
}

#[test]
fn each_fault_is_named_at_its_line() {
    let cases = [
        ("velocity = [inf, 0, 0]", 6, "finite"),
        ("velocity = [1, 2]", 6, "velocity must be"),
        ("velocity = { x = 1, y = 2 }", 6, "needs the key \"z\""),
        ("velocity = [3e8, 0, 0]", 6, "velocity must be from"),
        ("radius = -1", 6, "radius must be from"),
        ("mass = true", 6, "a number"),
        ("mass = 1\nMass = 2", 6, "twice"),
        ("thrusters = { main = -1 }", 6, "thrusters.main"),
        ("orientation = [0, 0, 0, 0]", 6, "must not be zero"),
        ("orbit = { altitude = 1e6 }", 5, "not both"),
        ("mass = ", 6, "not valid TOML"),
        (PROBE, 7, "is taken"),
        ("[[entity]]\nframe = 'earth'", 6, "needs the key \"position\""),
        ("[[entity]]\nframe = 'earth'\norbit = { altitude = -5e5 }", 8, "inside Earth"),
        (
            "[[entity]]\nframe = 'earth'\norbit = { altitude = 5e5, eccentricity = -1 }",
            8,
            "impossible orbit",
        ),
        ("[[entity]]\nframe = 'moon'\nlanded = { latitude = 91, longitude = 0 }", 8, "latitude"),
        (
            "[[fleet]]\nname = 's'\nframe = 'earth'\naltitude = 5e5\ncount = 9_000_000_000",
            10,
            "too many entities",
        ),
        ("[[command]]\nat = 5\ndo = 'remove probe'", 7, "needs a unit"),
        ("[[command]]\nat = '5s'\ndo = 'status'", 8, "does not change the world"),
        ("[[command]]\nat = '5s'\ndo = 'throttle probe 2'", 8, "from 0 to 1"),
        ("[[command]]\nat = '5s'\ndo = ''", 8, "missing a verb"),
        (
            "[[command]]\nat = '9s'\ndo = 'spawn b on moon 0 0'\n[[command]]\nat = '5s'\ndo = 'remove b'",
            11,
            "unknown entity",
        ),
    ];
    for (addition, line, message) in cases {
        let error = open(&format!("{START}{PROBE}{addition}")).unwrap_err();
        assert!(
            error.line() == Some(line) && error.message().contains(message),
            "{addition}: {error}"
        );
    }
}

#[test]
fn a_newer_format_is_refused_by_name_before_its_keys_are() {
    let error = Scenario::parse("wormholes = 3\nversion = 2").unwrap_err();
    assert!(
        error.message().contains("version 2") && error.message().contains("up to 1"),
        "{error}"
    );
}

#[test]
fn deep_nesting_is_refused() {
    assert!(Scenario::parse(&format!("start = {}", "[".repeat(100_000))).is_err());
}

#[test]
fn a_scenario_of_every_released_version_makes_the_world_that_it_did() {
    let session = open(include_str!("../fixtures/v1.toml")).unwrap();
    assert_eq!(session.world().hash().to_string(), "2f6fb7bf84c539812d9f88991f44ed84");
    assert_eq!(session.world().pending().len(), 7);
}
