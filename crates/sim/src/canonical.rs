//! The one encoding of canonical state, and its hash.
//!
//! A save holds the MessagePack of a [`Header`], each entity and each projectile. The hash is made from those same
//! bytes, so no field can be in one and miss the other.

use core::fmt;
use std::collections::BTreeSet;

use farpoint_space::{Date, Tick};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_128;

use crate::contact::Pair;
use crate::game::SavedGame;
use crate::mutation::Mutations;
use crate::{World, WorldId};

/// Raised whenever the same commands would give another world.
pub const SIMULATION_VERSION: u32 = 1;

/// A 128-bit digest of all that decides a world's future, but for pending commands.
///
/// It finds accidents, such as a desync. It is not proof against forgery.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct StateHash(pub u128);

impl fmt::Display for StateHash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:032x}", self.0)
    }
}

impl fmt::Debug for StateHash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Serialize for StateHash {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match serializer.is_human_readable() {
            true => serializer.collect_str(self),
            false => serializer.serialize_u128(self.0),
        }
    }
}

impl<'de> Deserialize<'de> for StateHash {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match deserializer.is_human_readable() {
            true => u128::from_str_radix(&String::deserialize(deserializer)?, 16)
                .map_err(serde::de::Error::custom),
            false => u128::deserialize(deserializer),
        }
        .map(Self)
    }
}

/// The canonical state that is not an entity's.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Header {
    pub id: WorldId,
    pub seed: String,
    pub start: Date,
    pub tick: Tick,
    pub spawned: u64,
    pub touching: BTreeSet<Pair>,
    pub mutations: Mutations,
    pub game: Option<SavedGame>,
}

impl Header {
    /// The hash of a world whose entities' and projectiles' digests sum to `entities`.
    ///
    /// A sum needs no order and can be kept in parts, so only what has changed is hashed again. Each
    /// digest covers its entity's id, so no two cancel or trade places.
    pub fn hash(&self, entities: u128) -> StateHash {
        StateHash(Digester::default().digest(&(self, entities)))
    }
}

/// Digests values by their encoding, through one buffer.
#[derive(Default)]
pub(crate) struct Digester(Vec<u8>);

impl Digester {
    pub fn digest(&mut self, value: &impl Serialize) -> u128 {
        self.0.clear();
        rmp_serde::encode::write(&mut self.0, value).expect("canonical state always encodes");
        xxh3_128(&self.0)
    }
}

impl World {
    /// The digest of the world's canonical state. Entities that are idle since the last call cost
    /// almost nothing.
    pub fn hash(&self) -> StateHash {
        let mut digester = Digester::default();
        let stepped = self.stepped().map(|entity| digester.digest(&self.current(entity)));
        let craft = stepped.fold(self.entities.idle_digest(&self.workers), u128::wrapping_add);
        self.header().hash(
            self.flying().map(|flying| digester.digest(&flying)).fold(craft, u128::wrapping_add),
        )
    }

    pub(crate) fn header(&self) -> Header {
        Header {
            id: self.id,
            seed: self.seed().into(),
            start: self.sky.start,
            tick: self.tick,
            spawned: self.spawned,
            touching: self.touching.clone(),
            mutations: self.sky.mutations.clone(),
            game: self.game.as_ref().map(|game| game.0.save()),
        }
    }
}
