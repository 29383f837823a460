//! What a player has chosen to fly and to see.

use std::collections::BTreeSet;

use farpoint_sim::{EntityId, World};
use farpoint_view::Subject;

use crate::Session;

/// What a viewer shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mode {
    /// The craft, with its instruments.
    #[default]
    Flight,
    /// Its path and its planned burns.
    Map,
    /// Any star or body.
    Planetarium,
}

/// A part of a viewer that opens and closes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Panel {
    /// The keys.
    Help,
    /// A prompt for verbs.
    Console,
    /// Frames, ticks and timings.
    Debug,
    /// Saves and recordings.
    Saves,
    /// The craft, to fly or to aim at.
    Crafts,
    /// The lens, the exposure and the layers.
    Camera,
}

/// A player's choices. They are no part of the world, and are not saved.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Seat {
    pub(crate) craft: Option<EntityId>,
    pub(crate) target: Option<Subject>,
    pub(crate) burn: Option<usize>,
    pub(crate) mode: Mode,
    pub(crate) panels: BTreeSet<Panel>,
}

impl Seat {
    /// The craft that the controls fly: the one chosen while it lasts, and otherwise the first.
    pub fn craft(&self, world: &World) -> Option<EntityId> {
        let chosen = self.craft.filter(|&id| world.entity(id).is_ok());
        chosen.or_else(|| world.entities().next().map(|(id, _)| id))
    }

    /// What the markers point at, while it lasts and is not the craft itself.
    pub fn target(&self, world: &World) -> Option<Subject> {
        self.target.filter(|target| match *target {
            Subject::Body(id) => world.universe().get(id).is_some() && !world.is_destroyed(id),
            Subject::Entity(id) => world.entity(id).is_ok() && Some(id) != self.craft(world),
            _ => false,
        })
    }

    /// The place among the craft's planned burns of the one that is being edited.
    pub fn burn(&self, world: &World) -> Option<usize> {
        let planned = world.entity(self.craft(world)?).ok()?.burns.len();
        self.burn.filter(|&index| index < planned)
    }

    /// What the viewer shows.
    pub fn mode(&self) -> Mode {
        self.mode
    }

    /// Whether a panel is open.
    pub fn shows(&self, panel: Panel) -> bool {
        self.panels.contains(&panel)
    }
}

impl Session {
    /// What the player has chosen to fly and to see.
    pub fn seat(&self) -> &Seat {
        &self.seat
    }
}
