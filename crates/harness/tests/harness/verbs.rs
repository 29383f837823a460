use farpoint_harness::{Reply, Scenario, Session, Verb};
use farpoint_math::{Vec3, vec3};
use farpoint_sim::{Command, Hold, Status, Target, Thrusters};
use farpoint_space::Tick;
use serde_json::json;

use crate::{ask, sandbox};

#[test]
fn help_explains_every_verb() {
    let mut session = sandbox();
    let listing = session.execute("help").unwrap().to_string();
    for verb in session.verbs().to_vec() {
        assert!(listing.contains(&format!("\n  {} ", verb.name())), "{}", verb.name());
        assert!(
            session
                .execute(&format!("help {}", verb.name()))
                .unwrap()
                .to_string()
                .starts_with(verb.usage())
        );
    }
}

#[test]
fn the_manual_lists_every_verb_as_it_is() {
    let manual = include_str!("../../../../docs/console.md");
    for verb in sandbox().verbs() {
        assert!(
            manual.contains(&format!("`{}`", verb.usage().replace('|', "\\|"))),
            "{}",
            verb.usage()
        );
    }
}

#[test]
fn orders_set_what_they_say() {
    let mut session = sandbox();
    ask(
        &mut session,
        "spawn 'Space Tug' on Moon 10 -20; mass ship 2t; thrusters ship 5 1 0.5; assist ship off",
    );
    ask(
        &mut session,
        "throttle ship 25%; translate ship 0, 7, -0.5; hold ship target \"Space Tug\"",
    );
    ask(&mut session, "attach ship gun 0 0 -2; attach ship dish 1 0 0; detach ship dish");
    ask(&mut session, "burn #1 Radial_Out 1.5km/s at 2026-03-01T01:00Z throttle 0.5");
    let (ship, tug) =
        (session.world().entity("ship").unwrap(), session.world().entity("Space Tug").unwrap());
    assert_eq!(
        (ship.mass, ship.thrusters(), ship.assist),
        (2000.0, Thrusters::new(5.0, 1.0, 0.5), false)
    );
    assert_eq!((ship.controls.throttle, ship.controls.translation), (0.25, vec3(0.0, 1.0, -0.5)));
    assert_eq!(ship.hold, Some(Hold::Target(Target::Entity(tug.id.into()))));
    assert_eq!(
        ship.parts().iter().map(|part| part.offset.position).collect::<Vec<_>>(),
        [vec3(0.0, 0.0, -2.0)]
    );
    let burn = &ship.burns[0];
    assert_eq!(
        (burn.start, &burn.hold, burn.delta_v, burn.throttle),
        (Tick::new(3600 * 64), &Hold::RadialOut, 1500.0, 0.5)
    );
    assert_eq!(ask(&mut session, "inspect #2")["frame"], "sf:moon@0.174533,-0.349066");

    ask(
        &mut session,
        "remove #2; cancel ship; throttle ship 0; translate ship 0 0 0; face ship 0 2 0",
    );
    ask(&mut session, "teleport ship at mars 1e4km 0 0 0 0 -2km/s; impulse ship 4000 0 0");
    let ship = session.world().entity("ship").unwrap();
    assert_eq!(
        (session.world().entity_count(), ship.status, ship.burns.len()),
        (1, Status::Coasting, 0)
    );
    assert_eq!(
        (ship.pose.position, ship.pose.velocity),
        (vec3(1e7, 0.0, 0.0), vec3(2.0, 0.0, -2000.0))
    );
    assert!((ship.pose.orientation * Vec3::FORWARD).distance(Vec3::UP) < 1e-12);
}

#[test]
fn next_warps_to_each_predicted_event_in_turn() {
    let mut session = sandbox();
    let forecast = ask(&mut session, "in 1h burn ship retrograde 200; predict ship 1d");
    let events = forecast["events"].as_array().unwrap();
    assert_eq!(
        events.iter().map(|e| &e["kind"]).collect::<Vec<_>>(),
        ["ignition", "cutoff", "band_entry", "touchdown"]
    );
    for event in events {
        let reply = ask(&mut session, "next");
        assert_eq!((&reply["tick"], &reply["events"]), (&event["tick"], &json!([event])));
    }
    assert_eq!(ask(&mut session, "events 2"), json!(events[2..]));
}

#[test]
fn play_goes_by_the_clock() {
    let mut session = sandbox();
    let played = ask(&mut session, "warp 600; play 2s");
    assert!((played["tick"].as_i64().unwrap() - 2 * 600 * 64).abs() <= 1);
    assert_eq!(ask(&mut session, "pause; play 5s")["tick"], played["tick"]);
}

#[test]
fn a_bad_line_points_at_its_word_and_changes_nothing() {
    let cases = [
        ("throttle ship fast", "fast", "cannot read"),
        ("throttle ship 1 now", "now", "unexpected"),
        ("throttle ship", "ship", "missing the throttle"),
        ("throttle shp 1", "shp", "unknown entity"),
        ("hold ship target nobody", "nobody", "unknown entity"),
        ("impulse ship 0 NaN 0", "NaN", "finite"),
        ("spawn x orbit pluton 5km", "pluton", "unknown body"),
        ("spawn 'x orbit", "'", "never closed"),
        ("run 5min please", "please", "unexpected"),
        ("step -1", "-1", "not a count"),
        ("at 1999-01-01 remove ship", "1999-01-01", "before the start"),
    ];
    let mut session = sandbox();
    let before = session.world().hash();
    for (line, word, message) in cases {
        let error = session.execute(line).unwrap_err();
        assert!(
            &line[error.span().unwrap()] == word && error.message().contains(message),
            "{line}: {error:?}"
        );
    }
    assert!(session.execute("in 1h status").unwrap_err().message().contains("does not change"));
    assert_eq!((session.world().hash(), session.world().pending().count()), (before, 0));
}

#[test]
fn no_jumble_of_words_panics() {
    let words = "ship #1 #9@2 moon sun 0 -1 1e308 5km 2s orbit on at in target toward prograde periapsis é ' \" , # sf:moon@1,1 universe 2026-03-02";
    let (words, mut session, mut seed) = (words.split(' ').collect::<Vec<_>>(), sandbox(), 1_u64);
    let mut pick = |n: usize| {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (seed >> 33) as usize % n
    };
    let orders: Vec<_> = session
        .verbs()
        .iter()
        .filter(|v| v.changes_world() && v.name() != "remove")
        .map(Verb::name)
        .collect();
    let mut accepted = 0;
    for _ in 0..30_000 {
        let mut line = format!("{} {}", orders[pick(orders.len())], words[pick(3)]);
        (0..pick(7)).for_each(|_| line = format!("{line} {}", words[pick(words.len())]));
        session.complete(&line);
        match session.execute(&line) {
            Ok(_) => accepted += 1,
            Err(error) => {
                assert!(error.span().is_none_or(|span| line.get(span).is_some()), "{line}")
            }
        }
    }
    assert!(accepted > 100 && ask(&mut session, "step; inspect ship")["position"]["x"].is_number());
}

#[test]
fn completion_offers_what_can_stand_there() {
    let session = sandbox();
    let offers = |line| session.complete(line).1;
    assert_eq!(offers("thr"), ["throttle", "thrusters"]);
    assert_eq!(session.complete("hold s"), (5, vec!["ship".into()]));
    assert_eq!(offers("hold ship ret"), ["retrograde"]);
    assert_eq!(offers("in 5min transfer ship mo"), ["moon"]);
    assert_eq!(offers("spawn x orbit Ti"), ["titan", "titania"]);
}

#[test]
fn a_game_adds_verbs_that_serve_in_scenarios_too() {
    let floor_it = Verb::order("floor ENTITY", "Full throttle.", |_, args| {
        Ok(Command::throttle(args.entity()?, 1.0))
    });
    let count =
        Verb::query("count", "Counts.", |world, _| Ok(Reply::new("", world.entity_count())));
    let text = format!(
        "{}\n[[command]]\nat = '1s'\ndo = 'floor ship'",
        Scenario::built_in("orbit").unwrap().source()
    );
    let mut session = Session::builder()
        .verb(floor_it)
        .verb(count)
        .open(&Scenario::parse(&text).unwrap())
        .unwrap();
    assert_eq!(ask(&mut session, "run 2s; count"), 1);
    assert_eq!(session.world().entity("ship").unwrap().controls.throttle, 1.0);
}

#[test]
fn a_watcher_can_stop_a_long_run() {
    let mut session = sandbox();
    session.watch(|progress| progress.tick < Tick::new(1000));
    let stopped = ask(&mut session, "throttle ship 1e-9; run 100y")["tick"].as_u64().unwrap();
    assert!((1000..10_000_000).contains(&stopped));
}

#[test]
fn bodies_and_mutations_reach_other_systems() {
    let mut session = sandbox();
    let listed = ask(&mut session, "jump ship proxima; discover 'proxima b' me; mutations");
    assert_eq!(listed[0]["address"], "g:milky-way/s:HIP70890/b:0");
    assert_eq!(ask(&mut session, "bodies proxima")[1]["name"], "Proxima Centauri b");
}
