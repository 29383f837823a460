//! A player's ship: its fuel, hull and rounds.

use farpoint::math::portable::max;
use farpoint::sim::{Context, Status};
use farpoint::{Action, Command, EntityId, Tick, Vec3};
use serde::{Deserialize, Serialize};

/// Within this distance of the base, a ship that has landed is home, m.
const PAD: f64 = 120.0;

/// What the rules keep of a ship.
#[derive(Clone, Serialize, Deserialize)]
pub struct Ship {
    /// From 0 to [`Self::HULL`].
    pub hull: u32,
    /// Those left to fire.
    pub rounds: u32,
    /// Whether it stands on the pad.
    pub is_home: bool,
    /// The fuel is a closed form, so the rules sleep through a burn: this much on `since`, less `flow` in
    /// each tick after.
    fuel: f64,
    since: Tick,
    flow: f64,
}

impl Ship {
    /// A full tank, as a change of speed, m/s.
    pub const FUEL: f64 = 5200.0;
    /// An unharmed hull.
    pub const HULL: u32 = 100;
    /// A full magazine.
    pub const ROUNDS: u32 = 600;

    pub(crate) fn fresh(now: Tick) -> Self {
        Self {
            hull: Self::HULL,
            rounds: Self::ROUNDS,
            is_home: true,
            fuel: Self::FUEL,
            since: now,
            flow: 0.0,
        }
    }

    /// The change of speed that it has left, m/s.
    pub fn fuel(&self, now: Tick) -> f64 {
        max(self.fuel - self.flow * now.ticks_since(self.since) as f64, 0.0)
    }

    pub(crate) fn runs_dry(&self) -> Option<Tick> {
        (self.flow > 0.0).then(|| self.since + (self.fuel / self.flow).ceil() as u64)
    }

    /// Reads the gauge and the controls.
    pub(crate) fn update(&mut self, id: EntityId, base: EntityId, world: &mut Context<'_>) {
        let (Ok(craft), now) = (world.entity(id), world.tick()) else { return };
        let is_near = world.relative_state(id, base).is_ok_and(|it| it.position.length() < PAD);
        self.is_home = craft.status == Status::Landed && is_near;
        let (engines, controls) = (craft.thrusters(), craft.controls);
        let thrust =
            controls.throttle * engines.main + controls.translation.length() * engines.lateral;
        (self.fuel, self.since, self.flow) = (self.fuel(now), now, thrust * Tick::SECONDS);
        if self.fuel == 0.0 && self.flow > 0.0 {
            self.flow = 0.0;
            world.emit(Some(id), "out_of_fuel", &());
            for action in
                [Action::CancelBurns, Action::Throttle(0.0), Action::Translate(Vec3::ZERO)]
            {
                _ = world.apply(Command::act(id, action));
            }
        }
    }

    /// Refuses what no pilot could do, and what this one no longer can.
    pub(crate) fn admit(&self, action: &Action, now: Tick) -> Result<(), &'static str> {
        use Action::*;
        match action {
            Rotate(_) | Assist(_) | Hold(_) | CancelBurns => Ok(()),
            Throttle(_) | Translate(_) | Burn(_) | Plan(_) | Amend(..) | Land(..) => {
                (self.fuel(now) > 0.0).then_some(()).ok_or("the tank is empty")
            }
            Fire(_) if self.rounds == 0 => {
                Err("there are no rounds left; land at the base for more")
            }
            Fire(shot) if shot.count == 1 && shot.speed <= 1000.0 && shot.round.mass <= 0.1 => {
                Ok(())
            }
            Fire(_) => Err("the gun fires one round of 0.1 kg at a time, at up to 1 km/s"),
            _ => Err("a pilot cannot do that"),
        }
    }
}
