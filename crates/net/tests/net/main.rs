//! Partitions and clients, with no server and no socket.

mod link;
mod partitions;

use farpoint_net::Pace;
use farpoint_net::host::{Partition, Step};
use farpoint_sim::{Craft, Location, World};

/// Two ships in orbit about Earth.
fn world() -> World {
    let mut world = World::new("2026-03-01".parse().unwrap());
    let earth = world.universe().body(world.universe().find("earth").unwrap());
    let orbits =
        [("ship", 400e3), ("wing", 500e3)].map(|(name, at)| (name, Location::circular(&earth, at)));
    for (name, orbit) in orbits {
        world.spawn(Craft::new(orbit).named(name)).unwrap();
    }
    world
}

/// Ends a step, which runs for a tick.
fn step(partition: &mut Partition) -> Step {
    partition.advance(&Pace::default(), 1.0 / 64.0).unwrap()
}
