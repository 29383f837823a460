//! A prompt for verbs, with history and completion.

use std::collections::VecDeque;

use egui::{Color32, Key, Label, RichText, ScrollArea, Ui};

use super::Field;
use crate::viewer::desk::{Desk, Question};
use crate::viewer::theme;

const LINES_KEPT: usize = 2000;
/// Of the replies, in points.
const HEIGHT: f32 = 160.0;
/// Completions that are listed at once.
const OFFERED: usize = 16;

#[derive(Default)]
pub struct Console {
    pub field: Field,
    is_open: bool,
    lines: VecDeque<(Color32, String)>,
    history: Vec<String>,
    /// How many lines back in the history the field is.
    recalled: usize,
    /// Entered while an earlier line was still being answered.
    queued: VecDeque<String>,
    question: Question,
}

impl Console {
    /// Moves its lines along, whether it is open or not.
    pub fn update(&mut self, desk: &mut Desk, is_open: bool) {
        if is_open && !self.is_open {
            self.field.want_focus();
        }
        self.is_open = is_open;
        if self.question.is_idle()
            && desk.session().progress().is_none()
            && let Some(line) = self.queued.pop_front()
        {
            self.print(theme::ACCENT, &format!("> {line}"));
            self.question = desk.ask(line);
        }
        match desk.hear(&mut self.question).map(|exchange| exchange.outcome) {
            Some(Ok(reply)) => self.print(theme::TEXT, &reply.to_string()),
            Some(Err(error)) => self.print(theme::WARNING, &error.to_string()),
            None => {}
        }
    }

    fn print(&mut self, colour: Color32, text: &str) {
        self.lines.extend(text.lines().map(|line| (colour, line.into())));
        self.lines.drain(..self.lines.len().saturating_sub(LINES_KEPT));
    }

    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk) {
        theme::card(ui, |ui| {
            self.replies(ui);
            let hint = "A verb, such as help. Tab completes, and Up recalls";
            let response = self.field.show(ui, hint, theme::figures(12.5));
            let got = |key| Field::got(&response, key);
            if got(Key::Enter) {
                self.enter(desk);
            } else if got(Key::Tab) {
                self.complete(desk);
            } else if got(Key::ArrowUp) || got(Key::ArrowDown) {
                self.recall(if got(Key::ArrowUp) { 1 } else { -1 });
            } else if got(Key::Escape) {
                desk.call("panel console off");
            }
            ui.add(Label::new(theme::faint(self.usage(desk)).monospace()).truncate());
        });
    }

    fn replies(&self, ui: &mut Ui) {
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            let row = ui.text_style_height(&egui::TextStyle::Monospace);
            let area = ScrollArea::both().max_height(HEIGHT).min_scrolled_height(HEIGHT);
            area.auto_shrink(false).stick_to_bottom(true).show_rows(
                ui,
                row,
                self.lines.len(),
                |ui, rows| {
                    for (colour, line) in self.lines.range(rows) {
                        ui.add(Label::new(RichText::new(line).monospace().color(*colour)).extend());
                    }
                },
            );
        });
    }

    /// That of the verb being typed, or else the verbs that it could become.
    fn usage(&self, desk: &Desk) -> String {
        let Some(typed) = self.field.text.split_whitespace().next() else {
            return if self.question.is_idle() { " " } else { "Working…" }.into();
        };
        let verbs = desk.session().verbs().iter().filter(|verb| verb.name().starts_with(typed));
        match verbs.clone().find(|verb| verb.name() == typed) {
            Some(verb) => verb.usage().into(),
            None => verbs.map(|verb| format!("{}  ", verb.name())).collect::<String>() + " ",
        }
    }

    fn enter(&mut self, desk: &mut Desk) {
        let line = core::mem::take(&mut self.field.text).trim().to_owned();
        self.recalled = 0;
        if !line.is_empty() {
            self.history.retain(|earlier| *earlier != line);
            self.history.push(line.clone());
            self.queued.push_back(line);
            self.update(desk, self.is_open);
        }
    }

    fn recall(&mut self, further: isize) {
        self.recalled = self.recalled.saturating_add_signed(further).min(self.history.len());
        let line = self.history.get(self.history.len() - self.recalled);
        self.field.set(line.cloned().unwrap_or_default());
    }

    /// Types as much as all the completions share, and lists them if there are several.
    fn complete(&mut self, desk: &Desk) {
        self.field.want_focus();
        let (start, words) = desk.session().complete(&self.field.text);
        let Some(first) = words.first() else { return };
        let is_shared = |end: &usize| words.iter().all(|word| word.starts_with(&first[..*end]));
        let ends = (0..=first.len()).filter(|&end| first.is_char_boundary(end));
        let shared = &first[..ends.rev().find(is_shared).unwrap_or(0)];
        let space = if words.len() == 1 { " " } else { "" };
        if start + shared.len() >= self.field.text.len() {
            self.field.set(format!("{}{shared}{space}", &self.field.text[..start]));
        }
        if words.len() > 1 {
            let more = if words.len() > OFFERED { "  …" } else { "" };
            self.print(theme::FAINT, &(words[..words.len().min(OFFERED)].join("  ") + more));
        }
    }
}
