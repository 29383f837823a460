//! A client on a link that delays, loses, repeats and reorders.

use std::sync::{Arc, Mutex};

use farpoint_net::host::{Partition, Ticket, ToClient, ToServer, Welcome};
use farpoint_net::{Arrival, Authority, Joining, Link, LocalAuthority, Notice, Pace};
use farpoint_procedural::{Rng, Seed};
use farpoint_save::Save;
use farpoint_sim::{Action, Command, Shot};

use crate::{step, world};

/// Messages on their way up and down, each with the frame on which it arrives.
struct Wires {
    now: u64,
    flying: [Vec<(u64, Vec<u8>)>; 2],
    /// Of a hundred.
    faults: u64,
    rng: Rng,
}

const UP: usize = 0;
const DOWN: usize = 1;

impl Wires {
    fn put(&mut self, way: usize, message: Vec<u8>) {
        let fate = self.rng.bits() % 100;
        for _ in 0..if fate < self.faults { 2 * (fate % 2) } else { 1 } {
            let delay = self.rng.bits() % (1 + self.faults);
            self.flying[way].push((self.now + delay, message.clone()));
        }
    }

    fn take(&mut self, way: usize) -> Option<Vec<u8>> {
        let due = self.flying[way].iter().position(|(at, _)| *at <= self.now)?;
        Some(self.flying[way].remove(due).1)
    }
}

struct End(Arc<Mutex<Wires>>);

impl Link for End {
    fn send(&mut self, message: Vec<u8>) {
        self.0.lock().unwrap().put(UP, message);
    }

    fn receive(&mut self, _: f64) -> Option<Arrival> {
        self.0.lock().unwrap().take(DOWN).map(Arrival::Message)
    }
}

struct Rig {
    server: Partition,
    wires: Arc<Mutex<Wires>>,
    client: Box<dyn Authority>,
    notices: Vec<Notice>,
    /// Whether to spoil the next update that has an order.
    spoils: bool,
}

fn welcome(server: &Partition) -> Vec<u8> {
    let save = Save::of(server.world()).to_bytes();
    ToClient::Welcome(Welcome::new(server.steps(), save, Vec::new(), Pace::default())).to_bytes()
}

impl Rig {
    fn new(faults: u64) -> Self {
        let server = Partition::new(world());
        let flying = [Vec::new(), vec![(0, welcome(&server))]];
        let wires =
            Arc::new(Mutex::new(Wires { now: 0, flying, faults, rng: Seed::new("link").rng() }));
        let client = Box::new(Joining::new(End(Arc::clone(&wires)), "test").join().unwrap());
        Self { server, wires, client, notices: Vec::new(), spoils: false }
    }

    fn frame(&mut self) {
        let mut wires = self.wires.lock().unwrap();
        let (mut answers, mut is_greeted) = (Vec::new(), false);
        while let Some(bytes) = wires.take(UP) {
            match ToServer::from_bytes(&bytes).unwrap() {
                ToServer::Order(number, order) => {
                    let outcome =
                        self.server.submit(Some(Ticket::new(None, "test".into(), number)), order);
                    answers.push(
                        ToClient::Answer(number, self.server.steps() + 1, outcome).to_bytes(),
                    );
                }
                _ => is_greeted = true,
            }
        }
        let mut update = step(&mut self.server).update;
        if let Some(order) = update.orders.first_mut().filter(|_| self.spoils) {
            (order.command, self.spoils) = (Command::throttle("ship", 0.5_f64.next_up()), false);
        }
        answers.push(ToClient::Update(update).to_bytes());
        answers.extend(is_greeted.then(|| welcome(&self.server)));
        answers.into_iter().for_each(|message| wires.put(DOWN, message));
        wires.now += 1;
        drop(wires);
        self.notices.extend(self.client.advance(1.0 / 64.0));
    }

    fn count(&self, is: impl Fn(&Notice) -> bool) -> usize {
        self.notices.iter().filter(|notice| is(notice)).count()
    }

    fn assert_in_step(&mut self) {
        self.wires.lock().unwrap().faults = 0;
        (0..600).for_each(|_| self.frame());
        self.client.catch_up(0.0);
        assert_eq!(self.client.world().hash(), self.server.world().hash());
    }
}

#[test]
fn a_bad_link_raises_no_alarm_and_each_order_applies_once() {
    let mut rig = Rig::new(12);
    for frame in 0..3000 {
        if frame % 10 == 0 {
            let mut shot = Shot::new(10.0);
            shot.round.lifetime = "1h".parse().unwrap();
            rig.client.submit(Command::fire("ship", shot).into());
        }
        rig.frame();
    }
    rig.assert_in_step();
    assert_eq!(rig.count(|it| matches!(it, Notice::Desynced(_))), 0);
    assert_eq!(rig.count(|it| matches!(it, Notice::Answered(_, Ok(_)))), 300);
    assert_eq!(rig.server.world().projectile_count(), 300);
}

#[test]
fn one_wrong_bit_raises_one_alarm_and_the_client_recovers() {
    let mut rig = Rig::new(0);
    rig.spoils = true;
    rig.client.submit(Command::throttle("ship", 0.5).into());
    rig.assert_in_step();
    assert_eq!(rig.count(|it| matches!(it, Notice::Desynced(tick) if tick.get() == 64)), 1);
    assert_eq!(rig.count(|it| matches!(it, Notice::Desynced(_) | Notice::Joined)), 2);
}

#[test]
fn frames_go_on_evenly_when_updates_do_not() {
    let mut rig = Rig::new(0);
    let mut instants = Vec::new();
    for frame in 0..400 {
        // Updates come two at a time, on every other frame.
        (0..frame % 2 * 2).for_each(|_| {
            let update = ToClient::Update(step(&mut rig.server).update).to_bytes();
            rig.wires.lock().unwrap().put(DOWN, update);
        });
        rig.client.advance(1.0 / 64.0);
        instants.push(rig.client.world().tick().get() as f64 + rig.client.alpha());
    }
    assert!(instants[200..].windows(2).all(|pair| (pair[1] - pair[0] - 1.0).abs() < 0.05));
    assert!(rig.server.world().tick().ticks_since(rig.client.world().tick()) <= 4);
}

#[test]
fn a_game_hears_the_same_alone_as_online() {
    let orders = [Command::act("wing", Action::SetMass(-1.0)), Command::throttle("ship", 1.0)];
    let (mut alone, mut rig) = (LocalAuthority::new(world()), Rig::new(0));
    for order in orders {
        assert_eq!(alone.submit(order.clone().into()), rig.client.submit(order.into()));
    }
    rig.assert_in_step();
    let heard: Vec<_> = (0..600).flat_map(|_| alone.advance(1.0 / 64.0)).collect();
    assert_eq!((heard.len(), heard), (2, rig.notices));
    assert_eq!(alone.world().hash(), rig.client.world().hash());
}
