use crate::{Desk, assert_holds, vector};

const KESTREL: &str = include_str!("../../../../crates/universe/tests/data/kestrel.toml");

const VISIT: &str = "start = '2026-03-01'\nduration = '1h'\npacks = ['kestrel']
[[entity]]\nname = 'scout'\nframe = 'haven'\norbit = { altitude = '400km' }\n";

fn desk() -> Desk {
    let desk = Desk::with("visit.toml", VISIT);
    std::fs::create_dir(desk.path("packs")).unwrap();
    desk.write("packs/kestrel.toml", KESTREL);
    desk
}

#[test]
fn a_world_in_an_authored_system_resumes_and_replays_only_with_its_pack() {
    let desk = desk();
    let whole = desk.json("run visit.toml --packs packs --record all.rec");
    desk.text("run visit.toml --packs packs --until 20min --save part.save");
    assert_holds(
        &desk.error("run visit.toml"),
        &["unknown pack \"kestrel\"", "visit.toml:3", "--packs FOLDER"],
    );
    for line in ["resume part.save", "replay all.rec"] {
        assert_eq!(desk.json(&format!("{line} --packs packs"))["hash"], whole["hash"]);
        assert_holds(&desk.error(line), &["needs the pack \"kestrel\"", "--packs FOLDER"]);
    }
    assert_eq!(desk.json("diff part.save all.rec --packs packs")["same"], true);
    let script = "save here\nload here\n";
    desk.command("console visit.toml --packs packs").write_stdin(script).assert().success();

    desk.write("packs/kestrel.toml", KESTREL.replace("26h", "27h"));
    assert_holds(&desk.error("resume part.save --packs packs"), &["has other contents"]);
}

#[test]
fn a_fault_in_a_pack_is_shown_with_its_line() {
    let desk = desk();
    desk.write("packs/kestrel.toml", KESTREL.replace("tilt", "tlit"));
    let error = desk.error("where haven --packs packs");
    assert_holds(&error, &["kestrel.toml:19:1", "tlit = 19", "did you mean \"tilt\"?"]);
    assert_holds(&desk.error("where earth --packs nowhere"), &["nowhere: cannot read this folder"]);
}

#[test]
fn a_scenario_finds_its_bodies_under_its_own_seed() {
    let desk = Desk::new();
    let place = |seed| {
        desk.json(&format!("where HIP70890/b:0 --at 2026-03-01 --catalogue nearby --seed {seed}"))
    };
    assert_ne!(vector(&place("one")["position"]), vector(&place("two")["position"]));

    let universe = farpoint::Universe::new().with_seed("one");
    let star = universe.galaxy().nearest(universe.sol().position(), 200).unwrap()[199].id();
    let visit =
        VISIT.replace("packs = ['kestrel']", "seed = 'one'").replace("haven", &format!("s:{star}"));
    desk.write("visit.toml", visit.replace("400km", "0.001ly"));
    assert_eq!(desk.json("run visit.toml")["entities"][0]["frame_id"], format!("s:{star}"));
}

#[cfg(feature = "hipparcos")]
#[test]
fn look_ups_have_the_large_catalogue_and_a_scenario_only_if_it_is_named() {
    let visit = VISIT.replace("haven", "Vega").replace("400km", "1000au");
    let desk = Desk::with("plain.toml", visit.replace("packs = ['kestrel']", ""));
    desk.write("named.toml", visit.replace("packs = ['kestrel']", "catalogue = 'hipparcos'"));
    let light_years = vector(&desk.json("where vega --from sun")["position"]).length() / 9.4607e15;
    assert!((24.5..25.6).contains(&light_years), "{light_years}");

    assert_holds(&desk.error("run plain.toml"), &["unknown body \"Vega\""]);
    let named = desk.json("run named.toml --save far.save");
    assert_eq!(desk.json("run plain.toml --catalogue hipparcos")["hash"], named["hash"]);
    assert_eq!(desk.json("resume far.save")["hash"], named["hash"]);
    assert_holds(&desk.error("where sun --catalogue gaia"), &["there are nearby, hipparcos"]);
}
