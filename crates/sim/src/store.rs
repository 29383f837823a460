//! Entities in id order, in pages that copies of a world share until one of them writes.

use core::fmt;
use core::ops::Deref;
use std::sync::{Arc, OnceLock};

use hashbrown::HashTable;
use serde::de::{Error, SeqAccess, Visitor};
use serde::ser::SerializeSeq;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use xxhash_rust::xxh3::xxh3_64;

use crate::canonical::Digester;
use crate::entity::{Cache, Entity};
use crate::workers::Workers;
use crate::{EntityId, EntityRef};

/// Entities in a full page. A write after a copy clones this many.
const PAGE: usize = 128;

#[derive(Clone, Debug, Default)]
struct Page {
    entities: Vec<Entity>,
    /// The sum of the digests of those that have no row, in halves to need less alignment.
    digest: OnceLock<[u64; 2]>,
}

impl Page {
    fn new(entities: Vec<Entity>) -> Arc<Self> {
        Arc::new(Self { entities, digest: OnceLock::new() })
    }

    /// The entities, to be changed.
    fn edit(self: &mut Arc<Self>) -> &mut Vec<Entity> {
        let page = Arc::make_mut(self);
        page.digest.take();
        &mut page.entities
    }

    fn digest(&self, digester: &mut Digester) -> u128 {
        let [high, low] = *self.digest.get_or_init(|| {
            let idle = self.entities.iter().filter(|entity| entity.cache.row.is_none());
            let sum = idle.map(|entity| digester.digest(entity)).fold(0, u128::wrapping_add);
            [(sum >> 64) as u64, sum as u64]
        });
        u128::from(high) << 64 | u128::from(low)
    }
}

impl Deref for Page {
    type Target = Vec<Entity>;
    fn deref(&self) -> &Self::Target {
        &self.entities
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Store {
    /// None is empty.
    pages: Vec<Arc<Page>>,
    /// For each page, an id that is above all those of earlier pages and not above any of its own.
    starts: Vec<EntityId>,
    /// The ids of named entities, hashed by name. Never iterated.
    names: Arc<HashTable<EntityId>>,
    len: usize,
}

impl Store {
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn iter(&self) -> impl Iterator<Item = &Entity> + Clone {
        self.pages.iter().flat_map(|page| page.iter())
    }

    pub fn get(&self, id: EntityId) -> Option<&Entity> {
        let (page, slot) = self.locate(id)?;
        Some(&self.pages[page][slot.ok()?])
    }

    /// The caller neither gives a row nor takes one away.
    pub fn cache_mut(&mut self, id: EntityId) -> Option<&mut Cache> {
        let (page, slot) = self.locate(id)?;
        let slot = slot.ok()?;
        Some(&mut Arc::make_mut(&mut self.pages[page]).entities[slot].cache)
    }

    /// The sum of the digests of the entities that have no row.
    pub fn idle_digest(&self, workers: &Workers) -> u128 {
        /// Pages in a job for another thread.
        const JOB: usize = 16;
        let stale: Vec<_> = self.pages.iter().filter(|page| page.digest.get().is_none()).collect();
        workers.share(stale.chunks(JOB), |pages| {
            let mut digester = Digester::default();
            pages.iter().for_each(|page| _ = page.digest(&mut digester));
        });
        let mut digester = Digester::default();
        self.pages.iter().map(|page| page.digest(&mut digester)).fold(0, u128::wrapping_add)
    }

    pub fn named(&self, name: &str) -> Option<&Entity> {
        let has_name = |id: &EntityId| self.name_of(*id) == Some(name);
        self.get(*self.names.find(xxh3_64(name.as_bytes()), has_name)?)
    }

    pub fn find(&self, entity: &EntityRef) -> Option<&Entity> {
        match entity {
            EntityRef::Id(id) => self.get(*id),
            EntityRef::Name(name) => self.named(name),
        }
    }

    /// Adds `entity`, or replaces the one with its id, whose name it must have kept.
    pub fn put(&mut self, entity: Entity) {
        let id = entity.id;
        let (page, slot) = self.locate(id).unwrap_or((0, Err(0)));
        let slot = match slot {
            Ok(slot) => return self.pages[page].edit()[slot] = entity,
            Err(slot) => slot,
        };
        let name_hash = entity.name.as_ref().map(|name| xxh3_64(name.as_bytes()));
        let (page, slot) = self.make_room(id, page, slot);
        self.pages[page].edit().insert(slot, entity);
        self.starts[page] = self.starts[page].min(id);
        self.len += 1;

        if let Some(hash) = name_hash {
            let mut names = core::mem::take(Arc::make_mut(&mut self.names));
            names.insert_unique(hash, id, |&id| self.name_hash(id));
            *Arc::make_mut(&mut self.names) = names;
        }
    }

    pub fn remove(&mut self, id: EntityId) -> Option<Entity> {
        let (page, slot) = self.locate(id)?;
        let slot = slot.ok()?;
        let entity = self.pages[page].edit().remove(slot);
        self.len -= 1;
        self.shrink(page);
        if let Some(name) = &entity.name {
            let names = Arc::make_mut(&mut self.names);
            if let Ok(entry) = names.find_entry(xxh3_64(name.as_bytes()), |&other| other == id) {
                entry.remove();
            }
        }
        Some(entity)
    }

    fn name_hash(&self, id: EntityId) -> u64 {
        xxh3_64(self.name_of(id).unwrap_or("").as_bytes())
    }

    fn name_of(&self, id: EntityId) -> Option<&str> {
        self.get(id)?.name.as_deref()
    }

    /// The page where `id` belongs, and its slot there or the slot that it would take.
    fn locate(&self, id: EntityId) -> Option<(usize, Result<usize, usize>)> {
        // What has just been spawned is on the last page.
        let index = match *self.starts.last()? <= id {
            true => self.starts.len() - 1,
            false => self.starts.partition_point(|&start| start <= id).saturating_sub(1),
        };
        let page = &self.pages[index];
        // Serial numbers are consecutive until something is removed.
        let guess = id.serial().wrapping_sub(self.starts[index].serial()) as usize;
        if page.get(guess).is_some_and(|entity| entity.id == id) {
            return Some((index, Ok(guess)));
        }
        if page.last().is_none_or(|last| last.id < id) {
            return Some((index, Err(page.len())));
        }
        Some((index, page.binary_search_by_key(&id, |entity| entity.id)))
    }

    /// Splits a full page at the point of insertion, so that appending leaves full pages behind.
    fn make_room(&mut self, id: EntityId, page: usize, slot: usize) -> (usize, usize) {
        if self.pages.get(page).is_some_and(|page| page.len() < PAGE) {
            return (page, slot);
        }
        if self.pages.is_empty() || slot == PAGE {
            let at = page + usize::from(slot == PAGE);
            self.pages.insert(at, Arc::default());
            self.starts.insert(at, id);
            return (at, 0);
        }
        let tail = self.pages[page].edit().split_off(slot);
        self.starts.insert(page + 1, tail[0].id);
        self.pages.insert(page + 1, Page::new(tail));
        (page, slot)
    }

    /// Gives back the memory of a page that has emptied, wholly or mostly.
    fn shrink(&mut self, index: usize) {
        let page = self.pages[index].edit();
        if page.is_empty() {
            self.pages.remove(index);
            self.starts.remove(index);
        } else if page.len() * 4 <= page.capacity() {
            page.shrink_to_fit();
        }
    }
}

impl Serialize for Store {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut list = serializer.serialize_seq(Some(self.len))?;
        self.iter().try_for_each(|entity| list.serialize_element(entity))?;
        list.end()
    }
}

impl<'de> Deserialize<'de> for Store {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Self::default())
    }
}

/// Fills an empty store, page by page.
impl<'de> Visitor<'de> for Store {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of entities")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<Self, A::Error> {
        let (mut page, mut named, mut last) = (Vec::new(), Vec::new(), None);
        while let Some(entity) = list.next_element::<Entity>()? {
            if last.replace(entity.id) >= Some(entity.id) {
                return Err(A::Error::custom(format!("entity {} is out of order", entity.id)));
            }
            named.extend(entity.name.as_ref().map(|name| (xxh3_64(name.as_bytes()), entity.id)));
            if page.is_empty() {
                self.starts.push(entity.id);
                page.reserve_exact(list.size_hint().map_or(PAGE, |left| PAGE.min(left + 1)));
            }
            page.push(entity);
            self.len += 1;
            if page.len() == PAGE {
                self.pages.push(Page::new(core::mem::take(&mut page)));
            }
        }
        self.pages.extend((!page.is_empty()).then(|| Page::new(page)));

        let mut names = HashTable::with_capacity(named.len());
        for (hash, id) in named {
            if names.find(hash, |&other| self.name_of(other) == self.name_of(id)).is_some() {
                return Err(A::Error::custom(format!("entity {id} has another's name")));
            }
            names.insert_unique(hash, id, |&id| self.name_hash(id));
        }
        Ok(Self { names: Arc::new(names), ..self })
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use farpoint_math::{Quat, State, Vec3};
    use farpoint_space::Tick;
    use farpoint_universe::{BodyId, SystemId};

    use super::*;
    use crate::entity::{Attitude, Place};
    use crate::{Status, WorldId};

    /// Spawning one would compile the whole world a second time.
    fn entity(id: EntityId, mass: f64) -> Entity {
        Entity {
            id,
            name: Some(id.to_string().as_str().into()),
            place: Place::Near(BodyId::star_of(SystemId::SOL)),
            status: Status::Coasting,
            epoch: Tick::ZERO,
            state: State::new(Vec3::ONE, Vec3::ZERO),
            attitude: Attitude { epoch: Tick::ZERO, orientation: Quat::IDENTITY, spin: Vec3::ZERO },
            assist: false,
            mass,
            radius: 0.0,
            ballistic_coefficient: 1.0,
            rig: None,
            helm: None,
            cache: Cache::default(),
        }
    }

    #[test]
    fn the_store_and_its_copies_behave_as_ordered_maps() {
        let (mut store, mut map, mut copies) = (Store::default(), BTreeMap::new(), Vec::new());
        for step in 0..60_000_u64 {
            let random = xxh3_64(&step.to_le_bytes());
            let id = EntityId::new(WorldId(random % 2), (random >> 8) % 400);
            let name = id.to_string();
            // Stretches of mostly adding and of mostly removing fill pages and empty them.
            if (random >> 32) % 100 < [90, 50, 97, 2][(step / 3000 % 4) as usize] {
                let entity = entity(id, step as f64);
                store.put(entity.clone());
                map.insert(id, entity);
            } else {
                assert_eq!(store.remove(id), map.remove(&id));
            }
            assert_eq!((store.get(id), store.named(&name)), (map.get(&id), map.get(&id)));
            if step % 1000 == 0 {
                copies.push((store.clone(), map.clone()));
            }
        }
        for (store, map) in copies {
            assert!(store.len() == map.len() && store.iter().eq(map.values()));
            assert!(map.values().all(|e| store.named(e.name.as_ref().unwrap()) == Some(e)));
        }
    }
}
