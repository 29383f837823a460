//! The panels that every mode has.

mod bar;
mod console;
mod crafts;
mod debug;
mod field;
mod help;
mod optics;
mod playback;
mod saves;
mod toasts;

pub(super) use bar::bar;
pub(super) use console::Console;
pub(super) use crafts::Crafts;
pub(super) use debug::DebugOverlay;
use egui::Ui;
pub(super) use field::Field;
pub(super) use help::help;
pub(super) use optics::optics;
pub(super) use playback::{playback, progress};
pub(super) use saves::Saves;
pub(super) use toasts::Toasts;

use super::desk::Desk;
use super::theme;

/// A panel's caption, and the button that closes it. `word` is its name to the `panel` verb.
fn title(ui: &mut Ui, desk: &mut Desk, text: &str, word: &str) {
    theme::ends(
        ui,
        18.0,
        |ui| theme::caption(ui, text),
        |ui| {
            if ui.add(egui::Button::new("×").small().frame_when_inactive(false)).clicked() {
                desk.call(format!("panel {word} off"));
            }
        },
    );
}
