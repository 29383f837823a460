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

use crate::{Args, Error, Verb};

/// The built-in verbs and a game's own, which take the place of any with the same name.
pub(crate) fn with(own: &[Verb]) -> Vec<Verb> {
    let is_free = |verb: &Verb| own.iter().all(|own| own.name() != verb.name());
    built_in().filter(is_free).chain(own.iter().copied()).collect()
}

/// The verb that the next word names.
pub(crate) fn find(verbs: &[Verb], args: &mut Args<'_>) -> Result<Verb, Error> {
    args.read("a verb", |word| {
        let found = verbs.iter().find(|verb| verb.name().eq_ignore_ascii_case(word));
        let unknown = || Error::unknown("verb", word, verbs.iter().map(Verb::name));
        found.copied().ok_or_else(|| unknown().or_help("`help` lists them"))
    })
}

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
