//! What a host that draws needs: a seat, playback, and verbs that leave it time to draw.

use farpoint_harness::{Mode, Panel, Scenario, Session};
use farpoint_sim::{EventKind, Hold};
use farpoint_space::Tick;
use serde_json::json;

use crate::{ask, sandbox};

fn refusal(session: &mut Session, line: &str) -> String {
    session.execute(line).unwrap_err().message().into()
}

fn plan(session: &Session) -> Vec<(u64, f64)> {
    let burns = session.world().entity("ship").unwrap().burns;
    burns.iter().map(|burn| (burn.start.get() / 64, burn.delta_v)).collect()
}

#[test]
fn one_planned_burn_can_be_changed_or_dropped() {
    let mut session = sandbox();
    ask(&mut session, "burn ship prograde 10 at 100s; burn ship prograde 20 at 200s");
    ask(&mut session, "burn ship prograde 30 at 300s; amend ship 1 normal 15 at 250s");
    assert_eq!(plan(&session), [(200, 20.0), (250, 15.0), (300, 30.0)]);
    assert_eq!(session.world().entity("ship").unwrap().burns[1].hold, Hold::Normal);
    ask(&mut session, "cancel ship 2");
    assert_eq!(plan(&session), [(200, 20.0), (300, 30.0)]);

    let before = session.world().hash();
    assert!(refusal(&mut session, "cancel ship 3").contains("no such planned burn"));
    assert!(refusal(&mut session, "cancel ship 0").contains("whole number"));
    assert!(refusal(&mut session, "amend ship 1 target ship 5").contains("itself"));
    assert_eq!(session.world().hash(), before);
}

#[test]
fn a_burn_fires_on_while_a_later_one_is_changed_and_stops_when_it_is_dropped() {
    let mut session = sandbox();
    ask(&mut session, "burn ship prograde 300 at 20s; burn ship normal 5 at 1h; until 22s");
    assert_eq!(ask(&mut session, "amend ship 2 normal 6 at 2h")["events"], json!([]));
    ask(&mut session, "cancel ship 1");
    let last = &session.events().last().unwrap().kind;
    assert!(matches!(last, EventKind::Cutoff { remaining, .. } if *remaining == 240.0), "{last:?}");
    assert_eq!(session.world().entity("ship").unwrap().controls.throttle, 0.0);
    assert_eq!(plan(&session), [(7200, 6.0)]);
}

#[test]
fn a_playback_passes_through_the_states_that_were_recorded() {
    let mut session = sandbox();
    ask(&mut session, "record start; run 10s; throttle ship 1");
    let hashes =
        ["20s", "50s", "80s"].map(|time| ask(&mut session, &format!("until {time}; hash")));
    ask(&mut session, "record stop trip; playback start trip");
    assert_eq!(session.world().tick(), Tick::ZERO);
    assert!(refusal(&mut session, "throttle ship 0").contains("a recording is playing"));
    assert!(refusal(&mut session, "seek 81s").contains("recording"));

    assert_eq!(ask(&mut session, "seek 50s; hash"), hashes[1]);
    assert_eq!(ask(&mut session, "seek 20s; hash"), hashes[0]);
    assert_eq!(ask(&mut session, "warp 100; play 2s; hash"), hashes[2]);
    assert!(session.clock().is_paused() && session.playback().unwrap().fault().is_none());

    ask(&mut session, "seek 20s; playback stop; throttle ship 0");
    assert_ne!(ask(&mut session, "until 50s; hash"), hashes[1]);
}

#[test]
fn a_run_that_is_spread_over_frames_ends_in_the_same_world() {
    let [mut whole, mut spread] = [sandbox(), sandbox()];
    spread.spread_runs(true);
    for session in [&mut whole, &mut spread] {
        ask(session, "hold ship prograde; throttle ship 0.001; run 2h");
    }
    assert!(spread.world().tick() < whole.world().tick());
    while spread.progress().is_some() {
        spread.frame(1.0 / 60.0);
    }
    assert_eq!(spread.world().hash(), whole.world().hash());

    ask(&mut spread, "run 3d; pause");
    assert!(spread.progress().is_none());
}

#[test]
fn only_a_reading_detaches_and_it_answers_for_the_world_as_it_was() {
    let mut session = sandbox();
    let (then, later) = (session.execute("hash"), session.detach("hash").unwrap());
    ask(&mut session, "run 1min");
    assert_eq!(std::thread::spawn(later).join().unwrap(), then);
    assert_eq!(session.detach("dossier eart").unwrap()(), session.execute("dossier eart"));
    assert!(
        ["step", "throttle ship 1", "nonsense", ""].iter().all(|l| session.detach(l).is_none())
    );
}

#[test]
fn the_seat_keeps_its_choices_while_they_last_and_changes_nothing() {
    let mut session = Session::open(&Scenario::built_in("hop").unwrap()).unwrap();
    let before = session.world().hash();
    assert_eq!(ask(&mut session, "pilot next")["craft"], "capsule");
    assert_eq!(ask(&mut session, "pilot next")["craft"], "eagle");
    assert_eq!(ask(&mut session, "pilot previous")["craft"], "capsule");
    assert!(refusal(&mut session, "target capsule").contains("its own target"));
    assert!(refusal(&mut session, "select 1").contains("no such planned burn"));
    ask(&mut session, "target eagle; mode map; panel help; panel debug; panel debug");
    assert_eq!(session.world().hash(), before);

    let seat = session.seat();
    assert_eq!(seat.mode(), Mode::Map);
    assert!(seat.shows(Panel::Help) && !seat.shows(Panel::Debug));
    assert!(seat.target(session.world()).is_some());
    ask(&mut session, "remove capsule");
    let (seat, world) = (session.seat(), session.world());
    assert_eq!(seat.craft(world), Some(world.entity("eagle").unwrap().id));
    assert_eq!(seat.target(world), None);
}
