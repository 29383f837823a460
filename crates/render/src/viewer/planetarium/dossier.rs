//! A body's dossier, as a page.

use egui::{CollapsingHeader, Label, Ui};
use serde::Deserialize;

use crate::viewer::desk::{Desk, Question};
use crate::viewer::{theme, words};

/// Groups that start open.
const OPEN: usize = 2;
const LABEL_WIDTH: f32 = 122.0;

/// The data of the `dossier` verb.
#[derive(Deserialize)]
pub struct Page {
    pub name: String,
    pub summary: String,
    groups: Vec<Group>,
    satellites: Vec<Satellite>,
}

#[derive(Deserialize)]
struct Group {
    title: String,
    facts: Vec<Fact>,
}

#[derive(Deserialize)]
struct Fact {
    label: String,
    value: Option<String>,
    note: Option<String>,
    reason: Option<String>,
}

#[derive(Deserialize)]
struct Satellite {
    name: String,
    address: String,
    semi_major_axis: f64,
}

#[derive(Default)]
pub struct Reader {
    body: String,
    question: Question,
    page: Option<Page>,
}

impl Reader {
    /// The page of a body, once it has come.
    pub fn open(&mut self, desk: &mut Desk, body: &str) -> Option<&Page> {
        if self.body != body {
            (self.body, self.page) = (body.into(), None);
            self.question = desk.ask(format!("dossier {body}"));
        }
        if let Some(answer) = desk.hear(&mut self.question) {
            let data = answer.outcome.ok().and_then(|reply| serde_json::to_value(reply).ok());
            self.page = data.and_then(|data| serde_json::from_value(data).ok());
        }
        self.page.as_ref()
    }
}

impl Page {
    /// Returns the address of a satellite that is clicked.
    pub fn show(&self, ui: &mut Ui) -> Option<&str> {
        for (place, group) in self.groups.iter().enumerate() {
            part(ui, &group.title, place < OPEN, |ui| {
                group.facts.iter().for_each(|fact| fact.show(ui))
            });
        }
        let mut clicked = None;
        if !self.satellites.is_empty() {
            part(ui, "Satellites", false, |ui| {
                for moon in &self.satellites {
                    if theme::item(ui, false, &moon.name, &words::length(moon.semi_major_axis))
                        .clicked()
                    {
                        clicked = Some(moon.address.as_str());
                    }
                }
            });
        }
        clicked
    }
}

fn part(ui: &mut Ui, title: &str, is_open: bool, add: impl FnOnce(&mut Ui)) {
    CollapsingHeader::new(theme::caption_text(title))
        .default_open(is_open)
        .show_unindented(ui, add);
}

impl Fact {
    /// Its note, or the reason that it is empty, shows under the pointer.
    fn show(&self, ui: &mut Ui) {
        let row = ui.horizontal_top(|ui| {
            ui.vertical(|ui| {
                ui.set_width(LABEL_WIDTH);
                ui.label(theme::faint(&self.label).size(12.5));
            });
            let text = match &self.value {
                Some(value) => egui::RichText::new(value),
                None => theme::faint(self.reason.as_deref().unwrap_or_default()).italics(),
            };
            ui.add(Label::new(text.size(12.5)).wrap())
        });
        self.note.as_ref().map(|note| row.inner.on_hover_text(note));
    }
}
