//! Whole games. `FARPOINT_BLESS=1` records the playthrough again.

use farpoint::harness::Invariance;
use farpoint::save::{Recording, Replay};
use farpoint::{Ruleset, Session, Tick};
use farpoint_server::Server;
use outpost::{DEADLINE, Mission, Outcome, SHIPS, Ship, builder, new_game};

const PLAYTHROUGH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/playthrough.rec");

fn mission(session: &Session) -> &Mission {
    session.world().rules().unwrap()
}

fn blue(session: &Session) -> &Ship {
    mission(session).ship(session.world().entity("blue").unwrap().id).unwrap()
}

#[track_caller]
fn say(session: &mut Session, lines: &str) {
    lines.split(';').for_each(|line| drop(session.execute(line).unwrap()));
}

/// Runs until something holds, which must be within three hours.
#[track_caller]
fn wait(session: &mut Session, holds: impl Fn(&Mission) -> bool) {
    while !holds(mission(session)) {
        assert!(session.world().tick() < Tick::new(3 * 3600 * 64), "{}", mission(session));
        say(session, "run 2s");
    }
}

fn reach_the_raider(session: &mut Session) {
    say(session, "launch blue");
    wait(session, |it| it.raider().unwrap().prey.is_some());
}

fn fight(session: &mut Session) {
    say(session, "hold blue target red-raider; run 20s");
    while mission(session).raider().is_some() {
        say(session, "fire blue 1km/s life 15s; step 8");
    }
}

fn count(session: &Session, kind: &str) -> usize {
    session.events().filter(|event| event.kind.name() == kind).count()
}

#[test]
fn a_pilot_who_launches_fights_and_lands_wins_across_a_save() {
    let mut session = new_game(builder().record(true), 1).unwrap();
    reach_the_raider(&mut session);
    // A circle 40 km over the Moon is flown at 1,660 m/s.
    let spent = Ship::FUEL - blue(&session).fuel(session.world().tick());
    assert!((1660.0..2100.0).contains(&spent), "{spent} m/s");
    let (save, began) = (session.save(), session.world().tick());
    fight(&mut session);
    println!(
        "{:.0} s, {} hull, {} rounds",
        session.world().tick().seconds_since(began),
        blue(&session).hull,
        blue(&session).rounds
    );
    assert!(blue(&session).hull < Ship::HULL && blue(&session).rounds < Ship::ROUNDS);
    assert!(count(&session, "cells_broke_away") > 2, "more than its two halves");

    let mut again = builder().resume(save).unwrap();
    fight(&mut again);
    assert_eq!(again.world().hash(), session.world().hash());

    say(&mut session, "land blue moon -8.97 15.5012");
    wait(&mut session, |it| it.outcome().is_some());
    assert_eq!(mission(&session).outcome(), Some(Outcome::Won));
    if std::env::var_os("FARPOINT_BLESS").is_some() {
        std::fs::write(PLAYTHROUGH, session.finish_recording().unwrap().to_bytes()).unwrap();
    }
}

#[test]
fn the_recorded_playthrough_keeps_its_hashes_and_is_won() {
    let recording = Recording::from_bytes(&std::fs::read(PLAYTHROUGH).unwrap()).unwrap();
    let mut replay = Replay::new(&recording, Ruleset::of::<Mission>()).unwrap();
    replay.run_to(recording.end()).unwrap();
    assert_eq!(replay.world().rules::<Mission>().unwrap().outcome(), Some(Outcome::Won));
}

#[test]
fn a_fight_is_the_same_at_any_warp() {
    let mut session = new_game(builder(), 1).unwrap();
    reach_the_raider(&mut session);
    say(&mut session, "hold blue target red-raider");
    (0..150).for_each(|n| {
        say(&mut session, &format!("in {}ticks fire blue 1km/s life 2s", 1280 + 8 * n))
    });
    Invariance::new(session.world(), session.world().tick() + 45 * 64).check().unwrap();
}

#[test]
fn there_are_four_ways_to_lose() {
    let ending = |lines: &str| {
        let mut session = new_game(builder(), 1).unwrap();
        say(&mut session, lines);
        wait(&mut session, |it| it.outcome().is_some());
        (mission(&session).outcome().unwrap(), session)
    };
    let (outcome, idle) = ending("status");
    assert_eq!((outcome, idle.events().last().unwrap().tick), (Outcome::BaseLost, DEADLINE));
    let (outcome, dry) = ending("throttle blue 1");
    // 5,200 m/s at 12 m/s² lasts 433⅓ s.
    assert_eq!((outcome, dry.events().last().unwrap().tick.get()), (Outcome::ShipsLost, 27_734));
    for lines in ["throttle blue 1; in 5s throttle blue 0", "launch blue"] {
        let (outcome, session) = ending(lines);
        assert_eq!((outcome, count(&session, "destroyed")), (Outcome::ShipsLost, 1), "{lines}");
    }
}

#[test]
fn nobody_can_cheat() {
    let mut session = new_game(builder(), 1).unwrap();
    for line in [
        "remove red-raider",
        "teleport blue orbit moon 40km",
        "throttle red-raider 1",
        "fire blue 1km/s count 99",
    ] {
        assert!(session.execute(line).is_err(), "{line}");
    }
}

/// A server keeps the wall's time, so a fight through one would be lost by a slow computer.
fn after_a_fight_of_two() -> Session {
    let mut session = new_game(builder(), 2).unwrap();
    say(&mut session, "launch green");
    reach_the_raider(&mut session);
    say(&mut session, "hold blue target red-raider; hold green target red-raider; run 20s");
    while mission(&session).raider().is_some() {
        say(&mut session, "fire blue 1km/s life 15s; fire green 1km/s life 15s; step 8");
    }
    say(&mut session, "run 15s");
    session
}

#[test]
fn two_players_come_home_together_through_a_server() {
    let (data, world) = (tempfile::tempdir().unwrap(), after_a_fight_of_two().world().clone());
    let server = Server::builder(data.path()).address(([127, 0, 0, 1], 0).into());
    let server = server.rules(Mission::default()).world("default", world).start().unwrap();
    let mut pilots = SHIPS.map(|ship| {
        let joining = farpoint_server::connect(&server.address().to_string()).unwrap();
        let joining = joining.token(server.invite("default", ship, [ship]).unwrap());
        builder().join(joining.rules(Ruleset::of::<Mission>()).join().unwrap())
    });
    assert!(pilots[0].execute("land green moon 0 0").is_err());
    say(&mut pilots[0], "land blue moon -8.97 15.5012; warp 2000");
    say(&mut pilots[1], "land green moon -8.97 15.4988; warp 2000");
    while pilots.iter().any(|pilot| mission(pilot).outcome().is_none()) {
        pilots.iter_mut().for_each(|pilot| say(pilot, "step"));
    }
    assert!(pilots.iter().all(|pilot| mission(pilot).outcome() == Some(Outcome::Won)));
    assert!(
        pilots.iter_mut().all(|pilot| pilot.take_news().is_empty()),
        "neither fell out of step"
    );
}
