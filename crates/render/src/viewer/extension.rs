//! A game's own part of the viewer.

use egui::{Key, Ui};
use farpoint_harness::Session;

use super::desk::Desk;

/// A game's own panel and keys.
///
/// Like the viewer's own, they read the session and change it only by verbs: each line that is pushed to
/// `verbs` is carried out, and a refusal is shown to the player.
#[allow(unused_variables)]
pub trait Extension: 'static {
    /// Fills a card at the top of the right-hand column.
    fn panel(&mut self, ui: &mut Ui, session: &Session, verbs: &mut Vec<String>);

    /// Hears a key that the viewer has no use for in its present mode.
    fn key(&mut self, key: Key, session: &Session, verbs: &mut Vec<String>) {}

    /// Runs once a frame, after the world has, whether or not the panels are shown.
    fn update(&mut self, session: &Session, verbs: &mut Vec<String>) {}
}

/// Calls an extension, and carries out its verbs.
pub(super) fn consult(desk: &mut Desk, call: impl FnOnce(&Session, &mut Vec<String>)) {
    let mut verbs = Vec::new();
    call(desk.session(), &mut verbs);
    verbs.into_iter().for_each(|line| drop(desk.call(line)));
}
