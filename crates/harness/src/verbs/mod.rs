//! The one table of verbs.

mod atlas;
mod camera;
mod combat;
mod grids;
mod help;
mod mutations;
mod orders;
mod playback;
mod queries;
mod seat;
mod storage;
mod time;

use farpoint_sim::{EntityRef, EntityState, World};

pub(crate) use help::complete;
pub(crate) use orders::HOLDS;

use crate::{Error, Verb};

pub(crate) fn built_in() -> impl Iterator<Item = Verb> {
    [
        help::VERBS,
        queries::VERBS,
        atlas::VERBS,
        time::VERBS,
        storage::VERBS,
        playback::VERBS,
        seat::VERBS,
        camera::PLACES,
        camera::MOVES,
        camera::SETTINGS,
        camera::REPORTS,
        orders::VERBS,
        combat::VERBS,
        grids::VERBS,
        mutations::VERBS,
    ]
    .into_iter()
    .flatten()
    .copied()
}

/// An entity, or an error that suggests what was meant.
pub(crate) fn find_entity(world: &World, entity: &EntityRef) -> Result<EntityState, Error> {
    world.entity(entity.clone()).map_err(|_| {
        let names: Vec<_> = world.entities().filter_map(|(_, name)| name).collect();
        Error::unknown("entity", &entity.to_string(), names).or_help("`entities` lists them")
    })
}
