//! Between a live world and its image.

use farpoint_space::Tick;
use farpoint_universe::Universe;

use super::World;
use crate::canonical::Header;
use crate::entity::{Cache, Entity};
use crate::horizon::is_confined;
use crate::refusal::check_count;
use crate::{EntityId, Image, ImageError, Refusal, Ruleset, limits};

fn invalid(part: impl ToString) -> impl FnOnce(Refusal) -> ImageError {
    move |reason| ImageError::Invalid { part: part.to_string(), reason }
}

impl World {
    /// The world as plain data. It shares idle entities with the world, so it is cheap to make.
    #[doc(hidden)]
    pub fn image(&self) -> Image {
        let mut entities = self.entities.clone();
        for entity in self.stepped() {
            entities.put(Entity { cache: Cache::default(), ..self.current(entity) });
        }
        let pending = self.pending().map(|(tick, command)| (tick, command.clone())).collect();
        let mut projectiles: Vec<_> = self.flying().collect();
        projectiles.sort_by_key(|flying| flying.tag.id);
        Image { world: self.header(), entities, projectiles, pending }
    }

    /// The world that an image holds, with the default universe and settings, and no events.
    #[doc(hidden)]
    pub fn from_image(image: Image, rules: Ruleset) -> Result<Self, ImageError> {
        Self::from_image_in(image, rules, &Universe::new())
    }

    /// As [`Self::from_image`], in `universe` with the image's seed.
    #[doc(hidden)]
    pub fn from_image_in(
        image: Image,
        rules: Ruleset,
        universe: &Universe,
    ) -> Result<Self, ImageError> {
        let Image {
            world: Header { id, seed, start, tick, spawned, touching, mutations, game },
            entities,
            projectiles,
            pending,
        } = image;
        let mut builder = World::builder(start).id(id).universe(universe.clone()).seed(seed);
        builder.game = rules.read(game.as_ref()).map_err(ImageError::Rules)?;
        let mut world = World { tick, spawned, entities, touching, ..builder.build() };
        world.sky.mutations = mutations.replayed(world.universe()).map_err(invalid("the world"))?;

        world.check_header().map_err(invalid("the world"))?;
        let mut active = Vec::new();
        for entity in world.entities.iter() {
            world
                .check_entity(entity)
                .map_err(|reason| invalid(format!("entity {}", entity.id))(reason))?;
            if entity.cache != Cache::default() || !world.is_dormant(entity) {
                active.push(Entity { cache: Cache::default(), ..entity.clone() });
            }
        }
        active.into_iter().for_each(|entity| world.store(entity));

        world.check_counts(projectiles.len()).map_err(invalid("the world"))?;
        let mut last = None;
        for flying in projectiles {
            let id = flying.tag.id;
            let is_in_order = last.replace(id) < Some(id) && world.entities.get(id).is_none();
            flying
                .check(world.universe(), tick)
                .and_then(|()| world.check_id(id, is_in_order))
                .map_err(|reason| invalid(format!("projectile {id}"))(reason))?;
            world.put_in_flight(&flying);
        }

        for (at, command) in pending {
            let scheduled = match at > tick {
                true => world.schedule(at, command),
                false => Err(Refusal::BadTick { tick: at, now: tick }),
            };
            scheduled.map_err(invalid("a pending command"))?;
        }
        Ok(world)
    }

    /// Whether an entity needs no entry in any cache.
    fn is_dormant(&self, entity: &Entity) -> bool {
        entity.helm.is_none()
            && entity.collider().reach() == 0.0
            && entity.field().is_none()
            && !entity.needs_row(&entity.attitude)
            && is_confined(&self.sky, entity)
    }

    fn check_header(&self) -> Result<(), Refusal> {
        if self.tick > Tick::MAX || self.spawned > u64::MAX / 2 {
            return Err(Refusal::Impossible("its tick or its count of ids is out of range"));
        }
        check_count("entities", self.entities.len(), limits::ENTITIES)
    }

    fn check_counts(&self, projectiles: usize) -> Result<(), Refusal> {
        check_count("projectiles", projectiles, limits::PROJECTILES)?;
        check_count("craft with colliders", self.colliders.len(), limits::COLLIDERS)?;
        check_count("fields", self.emitters.len(), limits::FIELDS)?;
        match self.touching.iter().all(|(a, b)| a < b) {
            true => Ok(()),
            false => Err(Refusal::Impossible("a touching pair is out of order")),
        }
    }

    pub(super) fn check_id(&self, id: EntityId, is_unique: bool) -> Result<(), Refusal> {
        match is_unique && (id.origin() != self.id || id.serial() <= self.spawned) {
            true => Ok(()),
            false => Err(Refusal::Impossible("its id has not been issued, or is another's")),
        }
    }

    fn check_entity(&self, entity: &Entity) -> Result<(), Refusal> {
        entity.check(&self.sky, self.tick)?;
        self.check_id(entity.id, true)?;
        let target = entity.helm().holding.as_ref().and_then(|held| held.hold.target_entity());
        target.map_or(Ok(()), |target| self.find(target).map(drop))
    }
}
