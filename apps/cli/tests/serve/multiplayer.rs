//! Several full clients in one world.

use std::collections::BTreeMap;

use farpoint::net::host::ToClient;
use farpoint::net::{Arrival, Authority, Joining, Link, Notice};
use farpoint::sim::Status;
use farpoint::{Action, Command, Settings, Shot, StateHash};
use serde_json::json;
use tungstenite::Message;

use crate::served::{Served, Socket, eventually, until};

#[test]
fn a_late_joiner_has_the_servers_hash_for_ten_thousand_ticks() {
    let server = Served::start("hop");
    let api = server.caller();
    // The server has had entities that the client never sees, in another order.
    api.ask("spawn a orbit earth 300km; spawn b at earth 9e6 0 0; spawn c at earth 9e6 90 0 0 -20 0; remove a");
    api.ask("collider b sphere 9; collider c box 9 9 9; throttle capsule 0.01; warp 100");
    let joining = farpoint_server::connect(&server.url()).unwrap();
    let mut client =
        joining.settings(Settings::default().simd(false).jump(false).threads(2)).join().unwrap();
    let end = client.world().tick() + 10_000;
    until(&mut client, |client, notices| {
        assert!(!notices.contains(&Notice::Joined));
        api.ask("fire capsule 300 count 3 spread 5 life 5s");
        client.world().tick() >= end
    });
    api.ask("pause");
    let hash = api.ask("hash")["hash"].clone();
    until(&mut client, |client, _| json!(client.world().hash()) == hash);
}

/// A link to a real server that spoils the first order that comes down it.
struct Spoiler(Socket, Option<Arrival>, bool);

impl Link for Spoiler {
    fn send(&mut self, message: Vec<u8>) {
        self.0.0.send(Message::binary(message)).unwrap();
    }

    fn receive(&mut self, seconds: f64) -> Option<Arrival> {
        if seconds == 0.0 || self.1.is_some() {
            return self.1.take();
        }
        let Message::Binary(bytes) = self.0.0.read().unwrap() else { return None };
        let mut message = ToClient::from_bytes(&bytes).unwrap();
        if let ToClient::Update(update) = &mut message
            && let Some(order) = update.orders.first_mut().filter(|_| self.2)
        {
            (order.command, self.2) = (Command::throttle("ship", 0.5_f64.next_up()), false);
        }
        Some(Arrival::Message(message.to_bytes()))
    }
}

#[test]
fn a_real_corruption_raises_one_alarm_and_is_mended() {
    let server = Served::start("orbit");
    let link = Spoiler(server.socket("replica"), Some(Arrival::Opened), true);
    let (mut client, mut notices) = (Joining::new(link, "spoilt").join().unwrap(), Vec::new());
    server.caller().ask("throttle ship 0.5");
    let end = client.world().tick() + 256;
    eventually("it ran on", || {
        notices.extend(client.catch_up(1.0));
        (client.world().tick() > end && notices.contains(&Notice::Joined)).then_some(())
    });
    assert!(matches!(notices[..], [Notice::Desynced(_), Notice::Joined]), "{notices:?}");
    assert_eq!(client.world().entity("ship").unwrap().controls.throttle, 0.5);
}

#[test]
fn the_lowest_warp_holds_and_all_are_told_whose_it_is() {
    let server = Served::start("orbit");
    let api = server.caller();
    api.ask("spawn lander orbit moon 15km; land lander moon 0 60");
    let [mut ann, mut bob] = [("ann", "ship"), ("bob", "lander")]
        .map(|(name, craft)| server.join(Some(&api.player(name, craft))));
    let is_held = |client: &dyn Authority, warp: f64, by: &str| {
        client.pace().warp == warp && client.pace().held_by.as_deref() == Some(by)
    };
    ann.ask_warp(10_000.0).unwrap();
    until(&mut ann, |ann, _| is_held(ann, 1.0, "bob"));
    bob.ask_warp(1500.0).unwrap();

    let mut hashes: [BTreeMap<_, StateHash>; 2] = Default::default();
    eventually("bob landed", || {
        for (client, hashes) in [&mut ann, &mut bob].into_iter().zip(&mut hashes) {
            assert!(!client.catch_up(0.01).iter().any(|it| matches!(it, Notice::Desynced(_))));
            hashes.insert(client.world().tick(), client.world().hash());
        }
        let has_landed = |client: &dyn Authority| {
            client.world().entity("lander").unwrap().status == Status::Landed
        };
        (has_landed(&ann) && has_landed(&bob)).then_some(())
    });
    let shared: Vec<_> =
        hashes[0].iter().filter_map(|(tick, hash)| Some(hash == hashes[1].get(tick)?)).collect();
    assert!(!shared.is_empty() && !shared.contains(&false));
    assert!(is_held(&ann, 1500.0, "bob") && is_held(&bob, 1500.0, "bob"));
    drop(bob);
    until(&mut ann, |ann, _| is_held(ann, 10_000.0, "ann"));
}

#[test]
fn a_client_follows_its_ship_to_another_system_which_has_its_own_clock() {
    let mut server = Served::start("hop");
    let api = server.caller();
    let tokens = [api.player("ann", "capsule"), api.player("bob", "eagle")];
    let [mut ann, mut bob] = tokens.each_ref().map(|token| server.join(Some(token)));
    let mut thin = server.thin(json!({ "follow": "capsule" }));
    let sirius = ann.world().universe().find("sirius").unwrap();
    ann.submit(Command::act("capsule", Action::Jump(sirius)).into());
    until(&mut ann, |_, notices| notices.contains(&Notice::Joined));
    until(&mut bob, |bob, _| bob.world().entity_count() == 1);
    assert_eq!(thin.hear("welcome")["partition"], "HIP32349");
    assert_eq!(ann.world().entities().collect::<Vec<_>>(), [(ann.crafts()[0], Some("capsule"))]);

    ann.ask_warp(1e6).unwrap();
    until(&mut ann, |ann, _| ann.world().tick().get() > 1_000_000);
    until(&mut bob, |bob, _| bob.pace().warp == 1.0);
    assert!(bob.world().tick().get() < 100_000);

    // An order that is given while the server is down waits for it, and so does the warp.
    ann.ask_warp(1.0).unwrap();
    server.kill();
    until(&mut ann, |_, notices| notices.iter().any(|it| matches!(it, Notice::Interrupted(_))));
    ann.submit(Command::fire("capsule", Shot::new(9.0)).into());
    server.restart();
    until(&mut ann, |ann, _| ann.world().projectile_count() == 1);
    server.caller().bearing(&tokens[0]).ask("jump capsule mars; assist capsule off");
    assert_eq!(server.caller().get("snapshot?entity=capsule").ok()["partition"], "SOL");
    assert_eq!(
        Vec::from_iter(server.caller().partitions().iter().map(|it| it["entities"].clone())),
        [2, 0]
    );
}
