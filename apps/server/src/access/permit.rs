//! Which orders a caller may give.

use farpoint::net::Order;
use farpoint::{Action, Command, EntityId, World};

use super::Access;
use crate::Limits;
use crate::problem::Problem;

impl Access {
    /// Refuses what is not the caller's to order. `subject` is the entity that the order is for now,
    /// and a player's order is tied to it, since a name may later be another's.
    pub fn permit(
        &self,
        order: &mut Order,
        subject: Option<EntityId>,
        world: &World,
        limits: &Limits,
    ) -> Result<(), Problem> {
        check_room(&order.command, world, limits)?;
        let Some(player) = &self.player else { return Ok(()) };
        self.check_is_flying(&order.command)?;
        let Some(craft) = subject else { return self.check_is_operator("a command for no craft") };
        if !player.crafts.contains(&craft) {
            return Err(Problem::forbidden(format!(
                "{craft} is not one of {}'s craft",
                player.name
            )));
        }
        if order.at.is_some() && world.pending().len() >= limits.scheduled {
            return Err(Problem::too_many("scheduled orders", limits.scheduled));
        }
        match &mut order.command {
            Command::Act(_, Action::Fire(shot)) if shot.count as usize > limits.rounds => {
                Err(Problem::too_many("rounds in a shot", limits.rounds))
            }
            Command::Act(entity, _) => {
                *entity = craft.into();
                Ok(())
            }
            // The rules would look its craft up again then.
            _ if order.at.is_some() => self.check_is_operator("scheduling a game's command"),
            _ => Ok(()),
        }
    }

    /// A player may do what a pilot could. Whatever is not listed here is the operator's.
    fn check_is_flying(&self, command: &Command) -> Result<(), Problem> {
        use Action::*;
        self.check_is_operator(match command {
            Command::Game(_)
            | Command::Act(
                _,
                Throttle(_) | Translate(_) | Rotate(_) | Assist(_) | Hold(_) | Burn(_) | Plan(_)
                | CancelBurns | Amend(..) | Land(..) | Jump(_) | Fire(_),
            ) => return Ok(()),
            Command::Spawn(_) | Command::Alight(..) | Command::Launch(_) => "spawning",
            Command::Remove(_) => "removing an entity",
            Command::Act(_, Teleport(_) | Impulse(_) | Orient(_)) => {
                "moving a craft without its engines"
            }
            Command::Act(..) => "rebuilding a craft",
            _ => "changing the universe",
        })
    }
}

fn check_room(command: &Command, world: &World, limits: &Limits) -> Result<(), Problem> {
    let rounds = match command {
        Command::Spawn(_) | Command::Alight(..) if world.entity_count() >= limits.entities => {
            return Err(Problem::too_many("entities", limits.entities));
        }
        Command::Act(_, Action::Fire(shot)) => shot.count as usize,
        Command::Launch(salvo) => salvo.states.len(),
        _ => return Ok(()),
    };
    match world.projectile_count() + rounds > limits.projectiles {
        true => Err(Problem::too_many("projectiles", limits.projectiles)),
        false => Ok(()),
    }
}
