//! Example rules, in which hulls lose the cells that rounds hit.

use std::collections::BTreeMap;

use farpoint_sim::{
    Command, Context, EntityId, Event, EventKind, GridEdit, Payload, Rules, Ruleset, Solidity,
};
use serde::{Deserialize, Serialize};

/// The rules that a scenario gets with `rules = "attrition"`.
///
/// A round takes out the hull cell or the wall that it hits. A craft whose last solid cell goes is
/// `destroyed`, and removed.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Attrition {
    lost: BTreeMap<EntityId, u64>,
}

impl Attrition {
    /// Reads any world that a scenario can make: one with these rules, or with none.
    pub fn ruleset() -> Ruleset {
        Ruleset::of::<Self>().or_none()
    }

    /// A game's own ruleset, or else [`Self::ruleset`].
    pub(crate) fn unless(own: Ruleset) -> Ruleset {
        if own.id().is_some_and(|(name, _)| name != Self::NAME) { own } else { Self::ruleset() }
    }

    /// The cells and walls that a craft has lost.
    pub fn lost(&self, craft: EntityId) -> u64 {
        self.lost.get(&craft).copied().unwrap_or(0)
    }
}

impl Rules for Attrition {
    const NAME: &'static str = "attrition";
    type Command = ();

    fn command(&mut self, (): (), _: &mut Context<'_>) {}

    fn depart(&mut self, craft: EntityId, _: &mut Context<'_>) -> Option<Payload> {
        self.lost.remove(&craft).map(|lost| Payload::new(&lost))
    }

    fn arrive(&mut self, craft: EntityId, lost: Option<&Payload>, _: &mut Context<'_>) {
        self.lost.extend(lost.and_then(|lost| Some((craft, lost.decode::<u64>().ok()?))));
    }

    fn sibling(&self) -> Self {
        Self::default()
    }

    fn event(&mut self, event: &Event, world: &mut Context<'_>) {
        let EventKind::Contact { projectile: Some(_), cell: Some(cell), .. } = event.kind else {
            return;
        };
        let Some(craft) = event.entity else { return };
        let deck = |world: &Context<'_>| world.entity(craft).ok()?.deck().cloned();

        // Several rounds can hit one cell in a tick, and only the first finds it there.
        let Some(before) =
            deck(world).filter(|deck| deck.grids().voxel(cell).is_some_and(|it| deck.is_solid(it)))
        else {
            return;
        };
        let edit = match before.solidity(cell.grid) {
            Some(Solidity::Cells) => GridEdit::DestroyVoxel(cell),
            _ => GridEdit::ClearObstacles(cell),
        };
        if world.apply(Command::edit(craft, [edit])).is_ok() {
            *self.lost.entry(craft).or_default() += 1;
        }
        if deck(world).is_some_and(|deck| deck.solid_cells().next().is_none()) {
            world.emit(Some(craft), "destroyed", &self.lost.remove(&craft));
            _ = world.apply(Command::Remove(craft.into()));
        }
    }
}
