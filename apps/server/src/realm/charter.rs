//! What is stored of a world besides its partitions. It goes by the version of its store.

use std::collections::BTreeMap;

use bytes::Bytes;
use farpoint::EntityId;
use farpoint::universe::SystemId;
use serde::{Deserialize, Serialize};

use crate::problem::Problem;
use crate::random_hex;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Charter {
    /// What its partitions are stored under. No other world ever has it, so a server that is late to hear
    /// of a deletion cannot touch a new world of the same name.
    pub id: String,
    pub home: SystemId,
    pub players: BTreeMap<String, Grant>,
    /// While it is being moved to another store: the id that it is to have there. Nobody serves it.
    pub moving_to: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Grant {
    pub digest: String,
    pub crafts: Vec<EntityId>,
}

impl Charter {
    pub fn new(name: &str, home: SystemId) -> Self {
        Self { id: Self::new_id(name), home, players: BTreeMap::new(), moving_to: None }
    }

    pub fn new_id(name: &str) -> String {
        format!("{name}-{}", random_hex::<6>())
    }

    pub fn to_bytes(&self) -> Bytes {
        rmp_serde::to_vec_named(self).expect("a charter always encodes").into()
    }

    pub fn from_bytes(world: &str, bytes: &[u8]) -> Result<Self, Problem> {
        rmp_serde::from_slice(bytes).map_err(|error| {
            Problem::unavailable(format!("the world {world:?} is damaged: {error}"))
        })
    }
}
