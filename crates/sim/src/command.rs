//! The one way into a world.

use farpoint_grid::OccupantId;
use farpoint_math::{Quat, Vec3};
use farpoint_space::Site;
use farpoint_universe::{Address, BodyId, Universe};
use serde::{Deserialize, Serialize};

use crate::craft::{check_body, check_rotation};
use crate::refusal::{check_components, check_count, check_range};
use crate::{
    Burn, Collider, Craft, EntityRef, Field, GridEdit, Hold, Location, Manoeuvre, Mutation, Name,
    Part, Payload, Refusal, Rules, Salvo, Shot, Thrusters, Traveller, limits,
};

/// A change to a world, applied whole on one tick or refused.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Command {
    /// Adds a craft.
    Spawn(Box<Craft>),
    /// Removes an entity. Whatever aims at it stops doing so.
    Remove(EntityRef),
    /// Does something to one craft.
    Act(EntityRef, Action),
    /// Takes an occupant off a craft's grids, and spawns it as a craft of 120 kg, perhaps with a name. It
    /// has the velocity of the place where it stood, spin included.
    Alight(EntityRef, OccupantId, Option<Name>),
    /// Puts many projectiles into flight at once.
    Launch(Box<Salvo>),
    /// Changes something generated, for good.
    Mutate(Address, Mutation),
    /// One of a game's own commands.
    Game(Payload),
    /// Removes a craft so that it can arrive in another world. Rules cannot refuse it.
    Depart(EntityRef),
    /// Takes in a craft from another world. Rules cannot refuse it. If its name is taken, it has none.
    Arrive(Box<Traveller>),
}

/// What can be done to one craft.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Action {
    /// Sets the main engine, from 0 to 1. Ends a planned burn that has begun.
    Throttle(f64),
    /// Sets the translation axes, each clamped to ±1: +X is right, +Y up and -Z forward.
    Translate(Vec3),
    /// Sets the rotation axes, each clamped to ±1: pitch about X, yaw about Y and roll about Z.
    /// Any input releases the hold, and ends a planned burn that has begun.
    Rotate(Vec3),
    /// Turns flight assist on or off. It damps spin about each axis that has no input.
    Assist(bool),
    /// Turns the nose to a direction and keeps it there, or lets go. Ends a planned burn that has
    /// begun.
    Hold(Option<Hold>),
    /// Plans a burn.
    Burn(Burn),
    /// Works out the burn for a manoeuvre, and plans it.
    Plan(Manoeuvre),
    /// Drops every planned burn, and cuts off one that is firing.
    CancelBurns,
    /// Replaces or drops one planned burn, by its place among them from 0. If it is firing it is cut
    /// off first.
    Amend(u32, Option<Burn>),
    /// Has the autopilot land at a site on the body whose sphere the craft is in. It drops any planned
    /// burns, and gives up at any other order that steers or moves the craft, but for an impulse.
    Land(BodyId, Site),
    /// Adds momentum in the axes of the craft's frame, kg·m/s.
    Impulse(Vec3),
    /// Puts the craft somewhere else.
    Teleport(Box<Location>),
    /// Puts the craft into the [parking orbit](Location::parking) of a star or any other body, however
    /// far, with its engines cut and no burns planned. A game's rules can refuse it or charge for it.
    Jump(BodyId),
    /// Sets the craft's axes in its frame at once, stops its spin and releases its hold.
    Orient(Quat),
    /// Sets the mass, kg.
    SetMass(f64),
    /// Replaces the thrusters. A burn that is firing goes on until it has its change of speed.
    SetThrusters(Thrusters),
    /// Replaces the shape that it touches with.
    SetCollider(Collider),
    /// Gives it a field that pulls on projectiles, or takes that away.
    SetField(Option<Field>),
    /// Fires rounds. There is no recoil.
    Fire(Box<Shot>),
    /// Attaches a part, or moves the part of that name.
    Attach(Box<Part>),
    /// Removes a part.
    Detach(Name),
    /// Changes its grids: all of the edits in order, or none.
    Edit(Vec<GridEdit>),
}

impl Command {
    /// [`Command::Spawn`].
    pub fn spawn(craft: Craft) -> Self {
        Self::Spawn(Box::new(craft))
    }

    /// [`Command::Act`].
    pub fn act(entity: impl Into<EntityRef>, action: Action) -> Self {
        Self::Act(entity.into(), action)
    }

    /// [`Action::Throttle`].
    pub fn throttle(entity: impl Into<EntityRef>, throttle: f64) -> Self {
        Self::act(entity, Action::Throttle(throttle))
    }

    /// [`Action::Hold`].
    pub fn hold(entity: impl Into<EntityRef>, hold: Hold) -> Self {
        Self::act(entity, Action::Hold(Some(hold)))
    }

    /// [`Action::Burn`].
    pub fn burn(entity: impl Into<EntityRef>, burn: Burn) -> Self {
        Self::act(entity, Action::Burn(burn))
    }

    /// [`Action::Fire`].
    pub fn fire(entity: impl Into<EntityRef>, shot: Shot) -> Self {
        Self::act(entity, Action::Fire(Box::new(shot)))
    }

    /// [`Action::Edit`].
    pub fn edit(entity: impl Into<EntityRef>, edits: impl IntoIterator<Item = GridEdit>) -> Self {
        Self::act(entity, Action::Edit(edits.into_iter().collect()))
    }

    /// [`Command::Game`], for the rules `R`.
    pub fn game<R: Rules>(command: &R::Command) -> Self {
        Self::Game(Payload::new(command))
    }

    /// The existing entity that the command is for.
    pub fn subject(&self) -> Option<&EntityRef> {
        match self {
            Self::Spawn(_) | Self::Launch(_) | Self::Mutate(..) | Self::Game(_) => None,
            Self::Remove(entity) | Self::Act(entity, _) | Self::Alight(entity, ..) => Some(entity),
            Self::Depart(entity) => Some(entity),
            Self::Arrive(_) => None,
        }
    }

    /// The name of the craft that the command makes, if it makes one with a name.
    pub fn new_name(&self) -> Option<&Name> {
        match self {
            Self::Spawn(craft) => craft.name.as_ref(),
            Self::Alight(.., name) => name.as_ref(),
            _ => None,
        }
    }

    /// The other entity that the command aims at.
    pub fn target(&self) -> Option<&EntityRef> {
        match self {
            Self::Act(
                _,
                Action::Hold(Some(hold))
                | Action::Burn(Burn { hold, .. })
                | Action::Amend(_, Some(Burn { hold, .. })),
            ) => hold.target_entity(),
            _ => None,
        }
    }

    /// Finds the faults that do not depend on the world's state.
    pub(crate) fn check(&self, universe: &Universe) -> Result<(), Refusal> {
        match self {
            Self::Spawn(craft) => craft.check(universe),
            Self::Remove(_) | Self::Depart(_) | Self::Arrive(_) => Ok(()),
            Self::Alight(.., name) => name.as_ref().map_or(Ok(()), Name::check),
            Self::Launch(salvo) => salvo.check(universe),
            Self::Mutate(address, mutation) => mutation.check(universe, address).map(drop),
            Self::Game(payload) => {
                check_count("bytes in a game's command", payload.len(), limits::GAME_COMMAND_BYTES)
            }
            Self::Act(_, action) => action.check(universe),
        }
    }
}

impl Action {
    /// Whether it takes the craft from its autopilot.
    pub(crate) fn takes_the_helm(&self) -> bool {
        matches!(
            self,
            Self::Throttle(_)
                | Self::Translate(_)
                | Self::Rotate(_)
                | Self::Hold(_)
                | Self::Burn(_)
                | Self::Plan(_)
                | Self::CancelBurns
                | Self::Amend(..)
                | Self::Teleport(_)
                | Self::Jump(_)
                | Self::Orient(_)
        )
    }

    fn check(&self, universe: &Universe) -> Result<(), Refusal> {
        match self {
            Self::Throttle(throttle) => check_range("throttle", *throttle, 0.0..=1.0),
            Self::Translate(axes) => check_components("translation", *axes, f64::MAX),
            Self::Rotate(axes) => check_components("rotation", *axes, f64::MAX),
            Self::Hold(Some(hold)) => hold.check(universe),
            Self::Burn(burn) | Self::Amend(_, Some(burn)) => burn.check(universe),
            Self::Plan(manoeuvre) => manoeuvre.check(universe),
            Self::Impulse(momentum) => {
                check_components("impulse", *momentum, limits::MASS.end() * limits::SPEED)
            }
            Self::Teleport(location) => location.check(universe),
            Self::Jump(body) | Self::Land(body, _) => check_body(universe, *body),
            Self::Orient(orientation) => check_rotation("orientation", *orientation),
            Self::SetMass(mass) => check_range("mass", *mass, limits::MASS),
            Self::SetThrusters(thrusters) => thrusters.check(),
            Self::SetCollider(collider) => collider.check(),
            Self::SetField(field) => field.as_ref().map_or(Ok(()), Field::check),
            Self::Fire(shot) => shot.check(),
            Self::Attach(part) => part.check(),
            Self::Edit(edits) => check_count("edits", edits.len(), limits::GRID_EDITS),
            Self::Assist(_)
            | Self::Hold(None)
            | Self::CancelBurns
            | Self::Amend(_, None)
            | Self::Detach(_) => Ok(()),
        }
    }
}
