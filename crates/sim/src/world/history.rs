//! Going back: checkpoints, and the journal of commands that a recording is made from.

use super::World;
use crate::Journal;

/// A world as it was, held in memory.
///
/// It shares idle entities with the live world, so taking and restoring one costs a pointer for every
/// 128 entities and a copy of what is active: craft being stepped, queued events, pending commands and
/// the game's state.
#[derive(Clone, Debug)]
pub struct Checkpoint(World);

impl Checkpoint {
    /// The world as it was. Clone it to try something there.
    pub fn world(&self) -> &World {
        &self.0
    }
}

impl World {
    /// The world as it is now, with its pending commands and its untaken events.
    pub fn checkpoint(&self) -> Checkpoint {
        Checkpoint(self.clone())
    }

    /// Goes back to a checkpoint of this world. The settings stay as they are.
    pub fn restore(&mut self, checkpoint: &Checkpoint) {
        let settings = self.settings;
        *self = checkpoint.0.clone();
        self.set_settings(settings);
    }

    /// Starts noting the commands that come from outside, in place of any earlier journal.
    #[doc(hidden)]
    pub fn start_journal(&mut self) -> &Journal {
        self.journal.insert(Journal::new())
    }

    /// Stops noting them.
    #[doc(hidden)]
    pub fn stop_journal(&mut self) {
        self.journal = None;
    }

    /// The commands noted so far, if they are being noted.
    #[doc(hidden)]
    pub fn journal(&self) -> Option<&Journal> {
        self.journal.as_ref()
    }
}
