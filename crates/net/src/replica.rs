//! A copy of a partition's world, kept by its updates.

use std::collections::BTreeMap;

use farpoint_sim::{StateHash, World};
use farpoint_space::Tick;

use crate::protocol::Update;

/// Updates that may wait. A client that is further behind starts again from a snapshot.
const MOST_WAITING: usize = 4096;

/// The world is not the server's on this tick.
pub(crate) struct Desync(pub Tick);

#[derive(Debug)]
pub(crate) struct Replica {
    pub world: World,
    /// The last step whose orders have been carried out, the tick that it ends on and the hash there.
    pub step: u64,
    end: Tick,
    hash: Option<StateHash>,
    waiting: BTreeMap<u64, Update>,
}

impl Replica {
    pub fn new(world: World, step: u64) -> Self {
        Self { end: world.tick(), world, step, hash: None, waiting: BTreeMap::new() }
    }

    /// Keeps an update until its turn. Copies and old ones are dropped.
    pub fn hold(&mut self, update: Update) {
        if update.step > self.step && self.waiting.len() < MOST_WAITING {
            self.waiting.insert(update.step, update);
        }
    }

    /// The tick up to which it knows all that the server did.
    pub fn confirmed(&self) -> Tick {
        self.unbroken().fold(self.end, |tick, update| tick + update.ticks)
    }

    /// Whether an update is missing before one that has come.
    pub fn has_gap(&self) -> bool {
        self.unbroken().count() < self.waiting.len()
    }

    fn unbroken(&self) -> impl Iterator<Item = &Update> {
        let steps = self.waiting.values().zip(self.step + 1..);
        steps.map_while(|(update, step)| (update.step == step).then_some(update))
    }

    /// Runs to a tick, or as far as is confirmed. Only confirmed worlds are ever compared.
    pub fn run_to(&mut self, tick: Tick) -> Result<(), Desync> {
        loop {
            self.world.run_to(tick.min(self.end));
            let now = self.world.tick();
            if now < self.end {
                return Ok(());
            }
            if self.hash.take().is_some_and(|hash| hash != self.world.hash()) {
                return Err(Desync(now));
            }
            let Some(update) = self.waiting.remove(&(self.step + 1)) else { return Ok(()) };
            (self.step, self.hash) = (update.step, update.hash);
            self.end = (now + update.ticks).min(Tick::MAX);
            for order in update.orders {
                order.carry_out(&mut self.world).map_err(|_| Desync(now))?;
            }
        }
    }
}
