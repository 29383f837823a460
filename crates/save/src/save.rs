use farpoint_sim::{Image, Ruleset, World};
use farpoint_space::Tick;
use farpoint_universe::Library;
use serde::{Deserialize, Serialize};

use crate::Error;
use crate::envelope::SAVE;
use crate::provenance::Provenance;

/// Bytes that an entity usually takes.
pub(crate) const ENTITY_BYTES: usize = 200;

/// A world on one tick, with the commands still to come.
///
/// Two worlds with the same state and pending commands give the same bytes, whatever their history.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Save {
    made_with: Provenance,
    planned_end: Option<Tick>,
    image: Image,
}

impl Save {
    /// The version of the format that [`Self::to_bytes`] writes. Every earlier one can be read.
    pub const VERSION: u32 = SAVE.version();

    /// A world as it is now. This is quick, so encoding can be left to another thread.
    pub fn of(world: &World) -> Self {
        Self {
            made_with: Provenance::of(world.universe()),
            planned_end: None,
            image: world.image(),
        }
    }

    /// The same save, noting the tick that its run was meant to reach.
    #[must_use]
    pub fn with_planned_end(self, planned_end: Option<Tick>) -> Self {
        Self { planned_end, ..self }
    }

    /// The tick that its run was meant to reach, if it says.
    pub fn planned_end(&self) -> Option<Tick> {
        self.planned_end
    }

    /// The world as plain data.
    #[doc(hidden)]
    pub fn image(&self) -> &Image {
        &self.image
    }

    /// Why this program, with these rules, might not go on from it as the one that made it would. It
    /// may still open.
    pub fn mismatch(&self, rules: Ruleset) -> Option<String> {
        self.made_with.mismatch().or_else(|| {
            let ((name, theirs), (_, ours)) = self.image.rules().zip(rules.id())?;
            (theirs != ours).then(|| {
                format!(
                    "it has version {theirs} of the rules {name:?}, and this program has {ours}"
                )
            })
        })
    }

    /// The file's contents.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.write_into(&mut bytes);
        bytes
    }

    /// Puts the same in place of what a buffer holds. For a large world that is saved often, this is twice
    /// as fast, since the system need not find fresh pages each time.
    pub fn write_into(&self, bytes: &mut Vec<u8>) {
        SAVE.seal_into(bytes, self, self.image.entity_count() * ENTITY_BYTES);
    }

    /// Reads a file's contents, of this version of the format or an earlier one.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        SAVE.open(bytes)
    }

    /// The live world, with the default settings. `rules` are those that it was made with.
    pub fn into_world(self, rules: Ruleset) -> Result<World, Error> {
        self.into_world_with(rules, &Library::default())
    }

    /// As [`Self::into_world`], for a save that may name a catalogue or packs that are not built in.
    pub fn into_world_with(self, rules: Ruleset, library: &Library) -> Result<World, Error> {
        let universe = self.made_with.universe(library)?;
        Ok(World::from_image_in(self.image, rules, &universe)?)
    }
}
