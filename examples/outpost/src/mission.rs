//! The rules: who is still flying, and whether they have won.

use std::collections::BTreeMap;
use std::fmt;

use farpoint::sim::{Context, EntityRef, Status};
use farpoint::{Action, Command, EntityId, Event, EventKind, Rules, Tick};
use serde::{Deserialize, Serialize};

use crate::{Raider, SHIPS, Ship, ascent, raider};

/// The raider shells the base then, unless it has been beaten.
pub const DEADLINE: Tick = Tick::new(45 * 60 * Tick::PER_SECOND);
/// Ticks until wreckage is cleared away.
const WRECKAGE: u64 = 180 * Tick::PER_SECOND;
/// What a round takes from a hull, and what each m/s of a crash does past the first few.
const ROUND_DAMAGE: u32 = 3;
const CRASH_DAMAGE: f64 = 5.0;
const SAFE_SPEED: f64 = 6.0;

/// The game's own commands.
#[derive(Serialize, Deserialize)]
pub enum Order {
    /// Sets the pieces up. After it, only a pilot's orders are taken.
    Begin {
        /// 1 or 2.
        players: u8,
    },
    /// Hands a ship that is on the ground to the autopilot, for the way to orbit.
    Launch(EntityRef),
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Outcome {
    /// The raider is beaten, and every ship that can be is home.
    Won,
    /// Every ship is destroyed, or adrift with no fuel.
    ShipsLost,
    /// The deadline passed.
    BaseLost,
}

/// All of the game's state.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Mission {
    base: Option<EntityId>,
    ships: BTreeMap<EntityId, Ship>,
    raider: Option<Raider>,
    outcome: Option<Outcome>,
    /// What is next to be done for a craft, and when.
    chores: BTreeMap<EntityId, (Tick, Chore)>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
enum Chore {
    Ascend,
    Hunt,
    ClearAway,
}

impl Mission {
    /// A player's ship, unless it has been destroyed.
    pub fn ship(&self, id: EntityId) -> Option<&Ship> {
        self.ships.get(&id)
    }

    /// The raider, until it is beaten.
    pub fn raider(&self) -> Option<&Raider> {
        self.raider.as_ref()
    }

    /// How it ended, once it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    fn begin(&mut self, players: u8, world: &mut Context<'_>) {
        let find = |name: &str, world: &Context<'_>| world.entity(name).ok().map(|it| it.id);
        (self.base, self.raider) =
            (find("haven", world), find(raider::NAME, world).map(Raider::new));
        let (flown, spare) = SHIPS.split_at(players.into());
        self.ships = flown
            .iter()
            .filter_map(|name| Some((find(name, world)?, Ship::fresh(world.tick()))))
            .collect();
        spare.iter().for_each(|&name| _ = world.apply(Command::Remove(name.into())));
    }

    /// The ships whose orbits clear the ground, and that have no burn to come.
    fn in_orbit(&self, world: &Context<'_>) -> Vec<EntityId> {
        let is_in_orbit = |&ship: &EntityId| {
            let craft =
                world.entity(ship).ok().filter(|it| it.burns.is_empty() && it.landing.is_none())?;
            let moon = world.universe().body(craft.body?);
            (craft.orbit(world.universe())?.periapsis() > moon.radius() + moon.ground_band())
                .then_some(ship)
        };
        self.ships.keys().filter_map(is_in_orbit).collect()
    }

    fn harm(&mut self, ship: EntityId, damage: u32, world: &mut Context<'_>) {
        let Some(state) = self.ships.get_mut(&ship) else { return };
        state.hull = state.hull.saturating_sub(damage);
        if state.hull == 0 {
            self.ships.remove(&ship);
            world.emit(Some(ship), "destroyed", &());
            _ = world.apply(Command::Remove(ship.into()));
        }
    }

    fn judge(&mut self, world: &mut Context<'_>) {
        let able = || self.ships.values().filter(|ship| ship.fuel(world.tick()) > 0.0);
        let outcome = match self.raider {
            _ if self.base.is_none() || self.outcome.is_some() => return,
            _ if able().next().is_none() => Outcome::ShipsLost,
            Some(_) if world.tick() >= DEADLINE => Outcome::BaseLost,
            None if able().all(|ship| ship.is_home) => Outcome::Won,
            _ => return,
        };
        self.outcome = Some(outcome);
        world.emit(None, if outcome == Outcome::Won { "mission_won" } else { "mission_lost" }, &());
    }

    /// Returns the ticks until it is due again, if it is.
    fn do_chore(&mut self, craft: EntityId, chore: Chore, world: &mut Context<'_>) -> Option<u64> {
        match chore {
            Chore::Ascend => {
                let has_fuel = self.ships.get(&craft)?.fuel(world.tick()) > 0.0;
                (has_fuel && ascent::steer(craft, world)).then_some(ascent::BEAT)
            }
            Chore::Hunt => {
                let ships = if self.outcome.is_none() { self.in_orbit(world) } else { Vec::new() };
                self.raider.as_mut()?.hunt(&ships, world);
                (!ships.is_empty()).then_some(raider::BEAT)
            }
            Chore::ClearAway => world.apply(Command::Remove(craft.into())).ok().and(None),
        }
    }
}

impl Rules for Mission {
    const NAME: &'static str = "outpost";
    type Command = Order;

    fn subject(order: &Order) -> Option<EntityRef> {
        if let Order::Launch(ship) = order { Some(ship.clone()) } else { None }
    }

    fn check(&self, order: &Order, world: &Context<'_>) -> Result<(), String> {
        let reason = match order {
            Order::Begin { players: 1 | 2 } if self.base.is_none() => return Ok(()),
            Order::Begin { .. } => "a game begins once, with one player or two",
            Order::Launch(ship) => {
                self.admit(&Command::throttle(ship.clone(), 1.0), world)?;
                match world.entity(ship.clone()) {
                    Ok(craft) if craft.status == Status::Landed => return Ok(()),
                    _ => "it is not on the ground",
                }
            }
        };
        Err(reason.into())
    }

    fn command(&mut self, order: Order, world: &mut Context<'_>) {
        match order {
            Order::Begin { players } => self.begin(players, world),
            Order::Launch(ship) => {
                self.chores
                    .extend(world.entity(ship).map(|it| (it.id, (world.tick(), Chore::Ascend))));
            }
        }
    }

    fn admit(&self, command: &Command, world: &Context<'_>) -> Result<(), String> {
        match command {
            _ if self.base.is_none() => Ok(()),
            Command::Act(craft, action) => {
                let ship =
                    self.ships.get(&world.entity(craft.clone()).map_err(|it| it.to_string())?.id);
                Ok(ship.ok_or("that is not a player's ship")?.admit(action, world.tick())?)
            }
            _ => Err("a pilot cannot do that".into()),
        }
    }

    fn applied(&mut self, command: &Command, craft: Option<EntityId>, _: &mut Context<'_>) {
        let (Command::Act(_, action), Some(craft)) = (command, craft) else { return };
        match (action, self.ships.get_mut(&craft)) {
            (Action::Fire(_), Some(ship)) => ship.rounds -= 1,
            // The pilot has taken over from the autopilot.
            _ => drop(self.chores.remove(&craft)),
        }
    }

    fn changed(&mut self, craft: EntityId, world: &mut Context<'_>) {
        let (Some(ship), Some(base)) = (self.ships.get_mut(&craft), self.base) else { return };
        ship.update(craft, base, world);
        if let Some(raider) = self.raider.as_ref().filter(|_| !self.in_orbit(world).is_empty()) {
            self.chores
                .entry(raider.id)
                .or_insert((world.tick() + 10 * Tick::PER_SECOND, Chore::Hunt));
        }
    }

    fn event(&mut self, event: &Event, world: &mut Context<'_>) {
        let Some(craft) = event.entity else { return };
        let crash = |speed: f64| ((speed - SAFE_SPEED) * CRASH_DAMAGE) as u32;
        match event.kind {
            EventKind::Touchdown { speed, .. } => {
                self.harm(craft, crash(speed), world);
                if let Some(ship) = self.ships.get_mut(&craft).filter(|ship| ship.is_home) {
                    *ship = Ship::fresh(world.tick());
                }
            }
            EventKind::Contact { projectile: None, other, velocity, .. } => {
                [craft, other]
                    .into_iter()
                    .for_each(|it| self.harm(it, crash(velocity.length()), world));
            }
            EventKind::Contact { cell: None, .. } => self.harm(craft, ROUND_DAMAGE, world),
            EventKind::Contact { cell: Some(cell), .. } => {
                let Some(raider) = self.raider.as_mut().filter(|it| it.id == craft) else { return };
                let (wreckage, is_finished) = raider.take_hit(cell, world);
                let due = (world.tick() + WRECKAGE, Chore::ClearAway);
                self.chores.extend(wreckage.into_iter().map(|wreck| (wreck, due)));
                if is_finished {
                    self.raider = None;
                    world.emit(None, "raider_beaten", &());
                }
            }
            _ => return,
        }
        self.judge(world);
    }

    fn next_tick(&self) -> Option<Tick> {
        let deadline = self.raider.as_ref().filter(|_| self.outcome.is_none()).map(|_| DEADLINE);
        let chores = self.chores.values().map(|(due, _)| *due);
        self.ships.values().filter_map(Ship::runs_dry).chain(chores).chain(deadline).min()
    }

    fn tick(&mut self, world: &mut Context<'_>) {
        let now = world.tick();
        let dry =
            self.ships.iter().filter(|(_, ship)| ship.runs_dry().is_some_and(|tick| tick <= now));
        Vec::from_iter(dry.map(|(&id, _)| id))
            .into_iter()
            .for_each(|ship| self.changed(ship, world));
        for (craft, (_, chore)) in
            Vec::from_iter(self.chores.extract_if(.., |_, (due, _)| *due <= now))
        {
            let wait = self.do_chore(craft, chore, world);
            self.chores.extend(wait.map(|wait| (craft, (now + wait, chore))));
        }
        self.judge(world);
    }
}

impl fmt::Display for Mission {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match (self.outcome, &self.raider) {
            (Some(Outcome::Won), _) => "You won. The base is safe, and you are home.",
            (Some(Outcome::ShipsLost), _) => "You lost. No ship can fly any more.",
            (Some(Outcome::BaseLost), _) => "You lost. The raider has shelled the base.",
            (None, Some(Raider { prey: None, .. })) => {
                "A raider is coming to shell the base. Meet it in orbit."
            }
            (None, Some(_)) => {
                "Shoot through to the reactor, in the raider's middle. Its guns are on its wings."
            }
            (None, None) => "The raider is beaten. Land at the base.",
        })
    }
}
