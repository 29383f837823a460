//! Finding somewhere to go.

use egui::{Key, ScrollArea, Ui};
use serde::Deserialize;

use crate::viewer::desk::{Desk, Question};
use crate::viewer::panels::Field;
use crate::viewer::{theme, words};

const ROW: f32 = 22.0;
/// Each list, with the words that `targets` takes for it.
const LISTS: [(&str, &str); 6] = [
    ("Planets", "planets"),
    ("Moons", "moons"),
    ("Stars", "stars within 25ly"),
    ("Asteroids", "asteroids"),
    ("Temperate", "temperate"),
    ("Ocean", "ocean"),
];

/// A row of `search` or `targets`.
#[derive(Clone, Deserialize)]
pub struct Found {
    pub name: String,
    pub address: String,
    description: String,
    distance: f64,
}

/// What the player has done with a row.
pub enum Choice {
    Select(String),
    GoTo(String),
}

#[derive(Default)]
pub struct Search {
    pub field: Field,
    list: usize,
    /// The verb that `question` asks or `found` answers.
    asked: String,
    question: Question,
    found: Vec<Found>,
    /// Whether Enter is waiting for the answer.
    wants_first: bool,
    /// The body that the lists measure from, as it was when one was last chosen.
    centre: Option<String>,
}

impl Search {
    /// `here` is the body that the camera is at.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        desk: &mut Desk,
        here: &str,
        selected: &str,
        height: f32,
    ) -> Option<Choice> {
        let top = ui.cursor().top();
        let clicked = theme::card(ui, |ui| {
            let response = self.field.show(ui, "Find a star or a world (F)", theme::prose(14.0));
            if Field::got(&response, Key::Enter) {
                self.wants_first = true;
                response.surrender_focus();
            }
            self.lists(ui);
            self.refresh(desk, here);
            ui.separator();
            self.rows(ui, selected, height - (ui.cursor().top() - top) - 2.0 * theme::GAP)
        });
        let is_answered = self.verb(here) == self.asked && self.question.is_idle();
        let first = self.found.first().filter(|_| is_answered && self.wants_first);
        self.wants_first &= !is_answered;
        clicked.or(first.map(|found| Choice::GoTo(found.address.clone())))
    }

    fn lists(&mut self, ui: &mut Ui) {
        ui.horizontal_wrapped(|ui| {
            for (list, (name, _)) in LISTS.iter().enumerate() {
                if theme::toggle(ui, list == self.list && self.field.text.is_empty(), name)
                    .clicked()
                {
                    (self.list, self.centre) = (list, None);
                    self.field.set(String::new());
                }
            }
        });
    }

    fn verb(&mut self, here: &str) -> String {
        match self.field.text.trim() {
            "" => {
                let centre = self.centre.get_or_insert_with(|| here.into());
                format!("targets from {centre} {}", LISTS[self.list].1)
            }
            text => format!("search {}", words::quoted(text)),
        }
    }

    /// One question is out at a time, so that fast typing asks few.
    fn refresh(&mut self, desk: &mut Desk, here: &str) {
        let verb = self.verb(here);
        if self.question.is_idle() && verb != self.asked {
            self.question = desk.ask(verb.clone());
            self.asked = verb;
        }
        if let Some(answer) = desk.hear(&mut self.question) {
            let rows = answer.outcome.map_err(|error| desk.toasts.refusal(&error)).ok();
            let rows = rows.and_then(|reply| serde_json::to_value(reply).ok());
            self.found =
                rows.and_then(|rows| serde_json::from_value(rows).ok()).unwrap_or_default();
        }
    }

    fn rows(&self, ui: &mut Ui, selected: &str, room: f32) -> Option<Choice> {
        if self.found.is_empty() {
            ui.label(theme::faint(if self.question.is_idle() {
                "Nothing was found."
            } else {
                "Looking…"
            }));
            return None;
        }
        let height =
            room.min((ROW + ui.spacing().item_spacing.y) * self.found.len() as f32).max(ROW);
        let area =
            ScrollArea::vertical().id_salt("found").max_height(height).min_scrolled_height(height);
        let mut choice = None;
        area.show_rows(ui, ROW, self.found.len(), |ui, rows| {
            for found in &self.found[rows] {
                let note = match self.field.text.is_empty() {
                    true => words::length(found.distance),
                    false => found.description.clone(),
                };
                let row = theme::item(ui, found.address == selected, &found.name, &note);
                if row.double_clicked() {
                    choice = Some(Choice::GoTo(found.address.clone()));
                } else if row.clicked() {
                    choice = Some(Choice::Select(found.address.clone()));
                }
            }
        });
        choice
    }
}
