use farpoint_math::Vec3;
use farpoint_net::host::{Partition, Ticket};
use farpoint_net::{Applied, Order, Pace};
use farpoint_procedural::Seed;
use farpoint_sim::{Action, Burn, Command, Hold, Location, Mutation, Ruleset, Status};
use farpoint_universe::{BodyId, Library};

use crate::{step, world};

fn ticket(number: u64) -> Option<Ticket> {
    Some(Ticket::new(Some("ann".into()), "laptop".into(), number))
}

fn sirius() -> BodyId {
    world().universe().find("sirius").unwrap()
}

/// A partition with what has been stored of it.
struct Kept {
    live: Partition,
    image: Vec<u8>,
    log: Vec<Vec<u8>>,
}

impl Kept {
    fn new(live: Partition) -> Self {
        Self { image: live.image().to_bytes(), live, log: Vec::new() }
    }

    fn step(&mut self) {
        self.log.push(step(&mut self.live).record);
    }

    /// Loses whatever was not stored.
    fn crash(&mut self) {
        self.live = Partition::restore(&self.image, Ruleset::NONE, &Library::default()).unwrap();
        self.log.iter().for_each(|record| drop(self.live.replay(record).unwrap()));
    }
}

#[test]
fn an_order_is_taken_once_in_any_order_and_across_a_restart() {
    let mut kept = Kept::new(Partition::new(world()));
    let push = |kept: &mut Kept, number| {
        let command = Command::act("ship", Action::Impulse(Vec3::UP));
        kept.live.submit(ticket(number), command.into()).map(|it: Applied| it.repeated)
    };
    assert_eq!([2, 1, 2, 4].map(|n| push(&mut kept, n).unwrap()), [false, false, true, false]);
    kept.step();
    let hash = kept.live.world().hash();
    kept.crash();
    assert_eq!([1, 4].map(|n| push(&mut kept, n).unwrap()), [true, true]);
    assert_eq!(kept.live.world().hash(), hash);
    assert_eq!([3, 200].map(|n| push(&mut kept, n).unwrap()), [false, false]);
    assert!(push(&mut kept, 5).unwrap_err().contains("too old"));
}

#[test]
fn craft_arrive_exactly_once_whichever_side_fails_at_whichever_step() {
    let mut rng = Seed::new("crashes").rng();
    for _ in 0..12 {
        let home = Partition::new(world());
        let mut sides = [Kept::new(home.sibling(sirius().system())), Kept::new(home)];
        for name in ["ship", "wing"] {
            sides[1].live.submit(None, Command::act(name, Action::Jump(sirius())).into()).unwrap();
        }
        sides[1].step();
        for _ in 0..60 {
            let [there, here] = &mut sides;
            let outbox = here.live.outbox().to_vec();
            let Some(parcel) = outbox.get(rng.bits() as usize % 2).or(outbox.first()) else {
                break;
            };
            let is_taken = there.live.receive(parcel).is_ok();
            match rng.bits() % 4 {
                0 => there.crash(),
                fate => {
                    there.step();
                    if is_taken && fate > 1 {
                        here.live.confirm(parcel);
                    }
                    if fate == 2 { here.crash() } else { here.step() }
                }
            }
        }
        sides.iter_mut().for_each(Kept::crash);
        assert_eq!(sides.each_ref().map(|side| side.live.world().entity_count()), [2, 0]);
        assert!(sides[1].live.outbox().is_empty());
    }
}

#[test]
fn a_craft_keeps_its_id_its_orbit_its_burn_and_its_receipts_under_another_clock() {
    let mut here = Partition::new(world());
    let mut there = here.sibling(sirius().system());
    there.advance(&Pace::default(), 1000.0);
    let orbit = Location::parking(&here.world().universe().body(sirius()));
    let burn = Burn::new(here.world().tick() + 6400, Hold::Prograde, 25.0);
    let orders =
        [Command::act("ship", Action::Teleport(Box::new(orbit))), Command::burn("ship", burn)];
    (1..).zip(orders).for_each(|(n, order)| _ = here.submit(ticket(n), order.into()).unwrap());
    let before = here.world().entity("ship").unwrap();
    assert_eq!(step(&mut here).departed, [before.id]);

    there.receive(&here.outbox()[0]).unwrap();
    let after = there.world().entity("ship").unwrap();
    assert_eq!((after.id, after.pose, after.status), (before.id, before.pose, Status::Coasting));
    assert_eq!(after.burns[0].start, there.world().tick() + 6400);
    let again = there.submit(ticket(2), Command::throttle("ship", 1.0).into()).unwrap();
    assert!(again.repeated && there.world().entity("ship").unwrap().controls.throttle == 0.0);
}

#[test]
fn a_partition_refuses_what_is_another_s_and_a_log_that_is_not_its_own() {
    let mut kept = Kept::new(Partition::new(world()));
    let address = kept.live.world().universe().body(sirius()).address().clone();
    let mut refusal = |command| kept.live.submit(None, Order::from(command)).unwrap_err();
    assert!(refusal(Command::Mutate(address, Mutation::Destroyed)).contains("partition"));
    assert!(refusal(Command::Depart("ship".into())).contains("flying"));

    kept.live.submit(None, Command::throttle("ship", 0.25).into()).unwrap();
    (0..64).for_each(|_| kept.step());
    let quarter = kept.log[0].windows(2).position(|pair| pair == [0x3f, 0xd0]).unwrap();
    kept.log[0][quarter + 7] ^= 1;
    let mut again = Partition::restore(&kept.image, Ruleset::NONE, &Library::default()).unwrap();
    assert!(again.replay(&kept.log[1]).unwrap_err().to_string().contains("after step 0"));
    let fault = kept.log.iter().find_map(|record| again.replay(record).err()).unwrap();
    assert!(fault.to_string().contains("step 64 of the log gives another hash"), "{fault}");
}

#[test]
fn a_craft_that_flies_to_another_star_stays_until_it_is_there_and_its_burn_goes_on() {
    let mut here = Partition::new(world());
    let reach = here.world().universe().body(sirius()).sphere_of_influence();
    let outside = Location::flying(sirius(), Vec3::UP * (1.1 * reach), Vec3::UP * -2e8);
    here.submit(None, Command::act("ship", Action::Teleport(Box::new(outside))).into()).unwrap();
    assert_eq!(
        (step(&mut here).departed.len(), here.world().entity("ship").unwrap().body),
        (0, None)
    );

    here.advance(&Pace::default(), 0.5 * reach / 2e8);
    let burn = Burn::new(here.world().tick(), Hold::Inertial(Vec3::FORWARD), 3000.0);
    let aim = Command::act("ship", Action::Orient(farpoint_math::Quat::IDENTITY));
    for order in [aim, Command::burn("ship", burn)] {
        here.submit(None, order.into()).unwrap();
    }
    let before = here.world().entity("ship").unwrap();
    assert_eq!((step(&mut here).departed.len(), before.status), (1, Status::Powered));

    let mut there = Partition::new(world()).sibling(sirius().system());
    there.receive(&here.outbox()[0]).unwrap();
    (0..2000).for_each(|_| drop(there.advance(&Pace::default(), 0.125)));
    let after = there.world().entity("ship").unwrap();
    let gained = (after.pose.velocity - before.pose.velocity).dot(Vec3::FORWARD);
    assert!((gained - 3000.0).abs() < 1.0 && after.burns.is_empty(), "{gained} m/s");
}
