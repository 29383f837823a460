//! Craft that pass between worlds.

use farpoint_harness::Invariance;
use farpoint_sim::{Command, Status, WorldId};

use crate::{ask, sandbox};

#[test]
fn arrivals_and_departures_give_one_world_at_any_warp_and_through_any_save() {
    let mut session = sandbox();
    ask(
        &mut session,
        "grid ship 1 add box 1 3 2 4; grid ship 1 solid cells; burn ship prograde 300",
    );
    ask(&mut session, "spawn spinner orbit moon 90km; rotate spinner 0.2 0.1 0");
    ask(&mut session, "spawn lander on moon 10 20; run 8s");
    let mut here = session.world().clone();
    let mut there = here.sibling(WorldId(7));
    there.run_for("100s".parse().unwrap());
    assert_eq!(here.entity("ship").unwrap().status, Status::Powered);

    let start = there.tick();
    for (ticks, name) in [(5, "ship"), (70, "spinner"), (200, "lander")] {
        let traveller = Box::new(here.depart(name).unwrap());
        there.schedule(start + ticks, Command::Arrive(traveller)).unwrap();
    }
    there.schedule(start + 900, Command::Depart("spinner".into())).unwrap();
    Invariance::new(&there, start + 1500).check().unwrap();

    there.run_to(start + 1500);
    let [ship, lander] = ["ship", "lander"].map(|name| there.entity(name).unwrap());
    assert_eq!((here.entity_count(), there.entity_count()), (0, 2));
    assert_eq!((ship.status, lander.status), (Status::Coasting, Status::Landed));
    assert_eq!(ship.deck().unwrap().solid_cells().count(), 3 * 2 * 4);
}
