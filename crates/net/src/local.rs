//! The authority of solo play.

use farpoint_sim::{Clock, Refusal, World};

use crate::{Authority, Notice, Order, Pace};

/// A world that this program decides. Orders apply at once.
#[derive(Debug)]
pub struct LocalAuthority {
    world: World,
    clock: Clock,
    orders: u64,
    notices: Vec<Notice>,
}

impl LocalAuthority {
    /// The authority over a world, at warp 1.
    pub fn new(world: World) -> Self {
        Self { world, clock: Clock::new(), orders: 0, notices: Vec::new() }
    }

    fn gather_events(&mut self) {
        self.notices.extend(self.world.take_events().into_iter().map(Notice::Event));
    }
}

impl Authority for LocalAuthority {
    fn world(&self) -> &World {
        &self.world
    }

    fn submit(&mut self, order: Order) -> u64 {
        let outcome = order.carry_out(&mut self.world).map_err(|refusal| refusal.to_string());
        self.gather_events();
        self.orders += 1;
        self.notices.push(Notice::Answered(self.orders, outcome));
        self.orders
    }

    fn ask_warp(&mut self, warp: f64) -> Result<(), Refusal> {
        self.clock.set_warp(warp).map(|()| self.notices.push(Notice::Paced(self.pace())))
    }

    fn pace(&self) -> Pace {
        Pace { warp: self.clock.warp(), ..Pace::default() }
    }

    fn advance(&mut self, elapsed: f64) -> Vec<Notice> {
        self.clock.advance(&mut self.world, elapsed);
        self.gather_events();
        core::mem::take(&mut self.notices)
    }

    fn catch_up(&mut self, seconds: f64) -> Vec<Notice> {
        self.advance(if self.notices.is_empty() { seconds } else { 0.0 })
    }

    fn alpha(&self) -> f64 {
        self.clock.alpha()
    }
}
