//! Saves and recordings.

use egui::{Key, Ui};

use super::Field;
use crate::viewer::desk::Desk;
use crate::viewer::{theme, words};

#[derive(Default)]
pub struct Saves {
    name: Field,
    /// What the store held when it was last asked.
    files: Option<Vec<String>>,
    /// The desk's count of writes then.
    writes: u64,
}

impl Saves {
    /// Has it ask the store again when it is next shown.
    pub fn forget(&mut self) {
        self.files = None;
    }

    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk) {
        theme::card(ui, |ui| {
            super::title(ui, desk, "Saves and recordings", "saves");
            self.keep(ui, desk);
            if core::mem::replace(&mut self.writes, desk.writes) != desk.writes {
                self.forget();
            }
            let files = self.files.get_or_insert_with(|| {
                let listed = desk.call("saves").and_then(|reply| serde_json::to_value(reply).ok());
                listed.and_then(|names| serde_json::from_value(names).ok()).unwrap_or_default()
            });
            for file in files {
                let (verb, note) = if file.ends_with(".rec") {
                    ("playback start", "play")
                } else {
                    ("load", "load")
                };
                if theme::item(ui, false, file, note).clicked() {
                    desk.announce(format!("{verb} {}", words::quoted(file)));
                }
            }
        });
    }

    fn keep(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let response = self.name.show(ui, "A name, or else quick", theme::prose(13.5));
        let name = Some(self.name.text.trim()).filter(|name| !name.is_empty());
        let name = words::quoted(name.unwrap_or("quick"));
        ui.horizontal(|ui| {
            if ui.button("Save").clicked() || Field::got(&response, Key::Enter) {
                desk.announce(format!("save {name}"));
            }
            let is_recording = desk.world().journal().is_some();
            let text = if is_recording { "Stop and keep the recording" } else { "Record" };
            match theme::toggle(ui, is_recording, text).clicked() {
                true if is_recording => desk.announce(format!("record stop {name}")),
                true => desk.announce("record start"),
                false => {}
            }
        });
    }
}
