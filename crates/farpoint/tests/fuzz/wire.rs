//! What a client may send to a server, and a server to a client.

use farpoint::harness::Interpreter;
use farpoint::net::host::{Hello, Partition, ToClient, ToServer};
use farpoint::net::{Order, Pace};
use farpoint::{Scenario, Session, World};

use crate::{exercise, fuzz, mutate, why};

const LINES: &str = "throttle shuttle 0.5; rotate shuttle 0.1 0.2 0.3; translate shuttle 1 0 0.5
    hold shuttle orbital 1 2 3; burn shuttle toward 1 2 3 50 in 1s throttle 0.5; land shuttle moon 1 2
    fire shuttle 900 count 3 spread 2; jump shuttle mars; circularize shuttle apoapsis; in 1s impulse shuttle 1 2 3
    spawn a orbit earth 400km 5; teleport shuttle at moon 3e6 1 2 3 4 5; collider shuttle box 1 2 3; field shuttle 3 90
    grid shuttle 1 add flat-hex 2 3 1 3 sparse; cell descartes 1 4 0 3 block; occupant descartes 2 move 1 6 0 3
    alight descartes 1 b; crater moon 1 2 50 5; attach shuttle gun 0 0 -3; face shuttle 1 2 3";

fn world_and_orders() -> (World, Vec<Order>) {
    let world = Session::open(&Scenario::built_in("outpost").unwrap()).unwrap().world().clone();
    let orders = LINES
        .split([';', '\n'])
        .map(|line| Interpreter::new(&[]).order(&world, line).unwrap())
        .collect();
    (world, orders)
}

#[test]
fn orders() {
    let (world, orders) = world_and_orders();
    let messages = orders.into_iter().map(|order| ToServer::Order(7, order));
    let others = [ToServer::Hello(Hello::default()), ToServer::Warp(2.5)];
    let samples = Vec::from_iter(messages.chain(others).map(|message| message.to_bytes()));
    fuzz(
        1000,
        FOUND.iter().map(|it| it.to_vec()),
        |rng| mutate::bytes(rng, &samples),
        |bytes| {
            let ToServer::Order(_, order) = ToServer::from_bytes(bytes).map_err(why)? else {
                return Ok(());
            };
            let (mut served, mut resumed) =
                (Partition::new(world.clone()), Partition::new(world.clone()));
            served.submit(None, order)?;
            resumed.replay(&served.advance(&Pace::default(), 0.05).unwrap().record).unwrap();
            assert_eq!(resumed.world().hash(), served.world().hash());
            exercise(served.world().clone());
            Ok(())
        },
    );
}

#[test]
fn updates() {
    let (world, orders) = world_and_orders();
    let update = |order| {
        let mut served = Partition::new(world.clone());
        _ = served.submit(None, order);
        ToClient::Update(served.advance(&Pace::default(), 0.05).unwrap().update).to_bytes()
    };
    let samples = Vec::from_iter(orders.into_iter().map(update));
    fuzz(
        5000,
        [],
        |rng| mutate::bytes(rng, &samples),
        |bytes| {
            let once = ToClient::from_bytes(bytes).map_err(why)?.to_bytes();
            assert_eq!(ToClient::from_bytes(&once).unwrap().to_bytes(), once);
            Ok(())
        },
    );
}

/// Messages that once panicked.
const FOUND: &[&[u8]] = &[];
