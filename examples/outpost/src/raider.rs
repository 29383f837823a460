//! The raider: how it hunts, and how it comes apart.

use std::collections::BTreeMap;

use farpoint::grid::{GridId, VoxelAddress, VoxelIndex};
use farpoint::sim::{Context, Deck, GridEdit, Part};
use farpoint::{
    Action, Command, Craft, EntityId, EntityState, Hold, Location, Quat, Shot, State, Tick,
    Transform, Vec3, vec3,
};
use serde::{Deserialize, Serialize};

pub(crate) const NAME: &str = "red-raider";
/// Ticks between its decisions, from its coming to its first shot, and between volleys.
pub(crate) const BEAT: u64 = 32;
const WARNING: u64 = 20 * Tick::PER_SECOND;
const RELOAD: u64 = 4 * BEAT;
/// How long it lets one ship be before it looks for another that is far away, in ticks.
const PATIENCE: u64 = 60 * Tick::PER_SECOND;
/// It jumps in this far ahead of its prey, closes to the second distance, and jumps again past the third, m.
const RANGES: [f64; 3] = [700.0, 250.0, 10e3];
/// It circles at this speed, m/s, so shots that are aimed straight at it stray along its wings.
const CIRCLING: f64 = 30.0;
const ROUND_SPEED: f64 = 400.0;
/// The hits that a cell takes.
const ARMOUR: u8 = 3;
/// Cells of the drawing in `mission.toml`.
const REACTOR: VoxelIndex = VoxelIndex::new(7, 2, 4);
const GUNS: [VoxelIndex; 2] = [VoxelIndex::new(0, 2, 1), VoxelIndex::new(14, 2, 1)];
const CELL_MASS: f64 = 2000.0;

/// What the rules keep of the raider.
#[derive(Clone, Serialize, Deserialize)]
pub struct Raider {
    /// Its craft.
    pub id: EntityId,
    /// The ship that it is after.
    pub prey: Option<EntityId>,
    /// When it came to that ship.
    since: Tick,
    /// The hits on each cell that still stands.
    dents: BTreeMap<VoxelAddress, u8>,
}

fn cell(index: VoxelIndex) -> VoxelAddress {
    VoxelAddress::new(GridId(1), index)
}

impl Raider {
    pub(crate) fn new(id: EntityId) -> Self {
        Self { id, prey: None, since: Tick::ZERO, dents: BTreeMap::new() }
    }

    /// One beat's decisions, given the ships that are in orbit.
    pub(crate) fn hunt(&mut self, ships: &[EntityId], world: &mut Context<'_>) -> Option<()> {
        let stay = world.tick().ticks_since(self.since);
        let next = ships.iter().find(|&&ship| Some(ship) > self.prey).or(ships.first());
        let kept = self.prey.filter(|prey| ships.contains(prey) && stay < PATIENCE);
        let Some(prey) = kept.or(next.copied()) else {
            self.prey = None;
            return self.act(Action::Translate(Vec3::ZERO), world);
        };
        let mut seen = world.relative_state(prey, self.id).ok()?;
        if seen.position.length() > RANGES[2] {
            self.ambush(&world.entity(prey).ok()?, world)?;
            seen = world.relative_state(prey, self.id).ok()?;
        } else if self.prey != Some(prey) {
            self.since = world.tick();
        }
        if self.prey.replace(prey) != Some(prey) {
            self.act(Action::Hold(Some(Hold::at(prey))), world);
        }

        let own = world.entity(self.id).ok()?;
        let to_own = own.pose.orientation.inverse();
        let seen = State::new(to_own * seen.position, to_own * seen.velocity);
        let closing = ((seen.position.length() - RANGES[1]) / 5.0).clamp(-20.0, 20.0);
        let wanted = seen.position.normalize() * closing + Vec3::RIGHT * CIRCLING;
        self.act(Action::Translate((wanted + seen.velocity) / own.thrusters().lateral), world);

        let stay = world.tick().ticks_since(self.since);
        if stay >= WARNING && stay % RELOAD < BEAT {
            GUNS.into_iter().for_each(|gun| _ = self.fire(gun, &own, seen, world));
        }
        Some(())
    }

    fn act(&self, action: Action, world: &mut Context<'_>) -> Option<()> {
        world.apply(Command::act(self.id, action)).ok().map(drop)
    }

    fn ambush(&mut self, prey: &EntityState, world: &mut Context<'_>) -> Option<()> {
        let (ahead, up) = (prey.pose.velocity.normalize(), prey.pose.position.normalize());
        let state = State::new(prey.pose.position + ahead * RANGES[0], prey.pose.velocity);
        self.act(Action::Teleport(Box::new(Location::Flying(prey.frame, state))), world)?;
        self.act(Action::Orient(Quat::look_at(-ahead, up)), world)?;
        (self.prey, self.since) = (None, world.tick());
        world.emit(Some(prey.id), "ambushed", &());
        Some(())
    }

    /// Turns a gun that it still has to where its prey will be, and fires a burst.
    fn fire(
        &self,
        gun: VoxelIndex,
        own: &EntityState,
        prey: State,
        world: &mut Context<'_>,
    ) -> Option<()> {
        let position = own.deck()?.centre_of(cell(gun))?;
        let aim = prey.position - position + prey.velocity * (prey.position.length() / ROUND_SPEED);
        let turret =
            Transform { position, rotation: Quat::look_at(aim, Vec3::UP), scale: Vec3::ONE };
        self.act(Action::Attach(Box::new(Part::new("turret", turret))), world)?;
        let mut burst = Shot::new(ROUND_SPEED);
        (burst.muzzle, burst.count, burst.spread) = (Some("turret".into()), 4, 0.028);
        self.act(Action::Fire(Box::new(burst)), world)
    }

    /// Takes a round in a cell. It returns the wreckage, and whether the raider is finished.
    pub(crate) fn take_hit(
        &mut self,
        hit: VoxelAddress,
        world: &mut Context<'_>,
    ) -> (Vec<EntityId>, bool) {
        let dents = self.dents.entry(hit).or_default();
        *dents += 1;
        let Some(own) = world.entity(self.id).ok().filter(|_| *dents == ARMOUR) else {
            return (vec![], false);
        };
        let Some(deck) =
            own.deck().and_then(|deck| deck.clone().edited([GridEdit::DestroyVoxel(hit)]).ok())
        else {
            return (vec![], false);
        };

        // Whatever no longer hangs on the reactor drifts off. With the reactor gone, that is each half.
        let is_finished = hit == cell(REACTOR);
        let halves = |piece: Vec<VoxelAddress>| {
            let (port, starboard): (Vec<_>, _) =
                piece.into_iter().partition(|it| is_finished && it.index.x < REACTOR.x);
            [port, starboard]
        };
        let pieces = deck.pieces().into_iter().filter(|piece| !piece.contains(&cell(REACTOR)));
        let loose: Vec<Vec<_>> =
            pieces.flat_map(halves).filter(|piece| !piece.is_empty()).collect();
        let lost = loose.iter().flatten().chain([&hit]).map(|&it| GridEdit::DestroyVoxel(it));
        _ = world.apply(if is_finished {
            Command::Remove(self.id.into())
        } else {
            Command::edit(self.id, lost)
        });
        (
            loose.iter().filter_map(|piece| break_away(&own, &deck, piece, world)).collect(),
            is_finished,
        )
    }
}

/// Makes a craft of some of a hull's cells, which moves off from the middle.
fn break_away(
    from: &EntityState,
    deck: &Deck,
    piece: &[VoxelAddress],
    world: &mut Context<'_>,
) -> Option<EntityId> {
    let others = deck.solid_cells().map(|it| it.address()).filter(|it| !piece.contains(it));
    let outward =
        piece.iter().filter_map(|&it| deck.centre_of(it)).fold(Vec3::ZERO, |sum, it| sum + it);
    let push = from.pose.orientation * outward.normalize();
    let state = State::new(from.pose.position + push * 0.5, from.pose.velocity + push * 3.0);
    let mut wreck = Craft::new(Location::Flying(from.frame, state));
    wreck.deck = Some(deck.clone().edited(others.map(GridEdit::DestroyVoxel)).ok()?);
    (wreck.orientation, wreck.mass) = (from.pose.orientation, CELL_MASS * piece.len() as f64);
    (wreck.assist, wreck.angular_velocity) = (false, push.cross(vec3(0.02, 0.05, 0.03)));
    world.emit(Some(from.id), "cells_broke_away", &piece.len());
    world.apply(Command::spawn(wreck)).ok()?
}
