//! A world as plain data, for storing and comparing.

use farpoint_space::Tick;
use serde::{Deserialize, Serialize};

use crate::canonical::{Digester, Header};
use crate::entity::Entity;
use crate::rounds::Flying;
use crate::store::Store;
use crate::workers::Workers;
use crate::{Command, EntityId, StateHash};

/// All of a world that cannot be worked out again: its canonical state and its pending commands.
///
/// It can be read, hashed and compared without the game's rules. One that has been deserialized is
/// not trusted until [`World::from_image`](crate::World::from_image) has checked it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Image {
    pub(crate) world: Header,
    pub(crate) entities: Store,
    /// In id order.
    pub(crate) projectiles: Vec<Flying>,
    pub(crate) pending: Vec<(Tick, Command)>,
}

/// The canonical state of one [`Image`], less the entities that are the same in another.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Delta {
    world: Header,
    /// In id order.
    entities: Vec<Entity>,
    removed: Vec<EntityId>,
    /// All of them, since none stays the same.
    projectiles: Vec<Flying>,
}

/// Why an [`Image`] makes no world.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum ImageError {
    /// It holds a state that no world can be in.
    #[error("{part}: {reason}")]
    #[non_exhaustive]
    Invalid {
        /// Where, such as `entity #7`.
        part: String,
        /// What is wrong there.
        reason: crate::Refusal,
    },
    /// The program's rules cannot read its game.
    #[error("{0}")]
    Rules(String),
}

impl Image {
    /// The world's tick.
    pub fn tick(&self) -> Tick {
        self.world.tick
    }

    /// The world's hash.
    pub fn hash(&self) -> StateHash {
        let mut digester = Digester::default();
        let projectiles = self.projectiles.iter().map(|flying| digester.digest(flying));
        self.world.hash(
            projectiles.fold(self.entities.idle_digest(&Workers::default()), u128::wrapping_add),
        )
    }

    /// The number of entities.
    pub fn entity_count(&self) -> usize {
        self.entities.len()
    }

    /// The name and version of the rules that it was made with.
    pub fn rules(&self) -> Option<(&str, u32)> {
        self.world.game.as_ref().map(|game| (game.name.as_str(), game.version))
    }

    /// The commands that wait for later ticks, in the order that they will apply.
    pub fn pending(&self) -> &[(Tick, Command)] {
        &self.pending
    }

    /// The same canonical state, with no command to come.
    #[must_use]
    pub fn without_pending(self) -> Self {
        Self { pending: Vec::new(), ..self }
    }

    /// What [`Self::patched`] needs to make this canonical state from `base`.
    pub fn delta_from(&self, base: &Self) -> Delta {
        let mut digester = Digester::default();
        // Digests tell apart what `==` would not, such as the two zeros.
        let mut differs = |entity: &&Entity| {
            base.entities.get(entity.id).is_none_or(|other| {
                !core::ptr::eq(*entity, other) && digester.digest(entity) != digester.digest(other)
            })
        };
        let gone = base.entities.iter().map(|entity| entity.id);
        Delta {
            world: self.world.clone(),
            entities: self.entities.iter().filter(&mut differs).cloned().collect(),
            removed: gone.filter(|&id| self.entities.get(id).is_none()).collect(),
            projectiles: self.projectiles.clone(),
        }
    }

    /// The image that `delta` was taken from, given the base that it was taken against.
    #[must_use]
    pub fn patched(&self, delta: &Delta) -> Self {
        let mut entities = self.entities.clone();
        for &id in delta.removed.iter().chain(delta.entities.iter().map(|entity| &entity.id)) {
            entities.remove(id);
        }
        delta.entities.iter().cloned().for_each(|entity| entities.put(entity));
        Self {
            world: delta.world.clone(),
            entities,
            projectiles: delta.projectiles.clone(),
            pending: Vec::new(),
        }
    }
}

impl Delta {
    /// The tick of the image that it was taken from.
    pub fn tick(&self) -> Tick {
        self.world.tick
    }
}
