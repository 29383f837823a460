//! The date that the planetarium shows. The world keeps its own.

use egui::{Key, Ui, vec2};

use crate::viewer::desk::Desk;
use crate::viewer::panels::Field;
use crate::viewer::{theme, words};

const DAY: f64 = 86_400.0;
const STEPS: [(&str, f64); 4] =
    [("1y", 365.25 * DAY), ("30d", 30.0 * DAY), ("1d", DAY), ("1h", 3600.0)];
const FIELD_WIDTH: f32 = 156.0;

#[derive(Default)]
pub struct Calendar {
    field: Field,
    is_editing: bool,
}

impl Calendar {
    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let held = desk.session().observer().held();
        let shown = held.unwrap_or(desk.world().date());
        let step = |ui: &mut Ui, desk: &mut Desk, text: String, seconds: f64| {
            if ui.button(text).clicked() {
                desk.call(format!("instant {:.0}", shown.plus_seconds(seconds)));
            }
        };
        ui.horizontal(|ui| {
            ui.spacing_mut().button_padding.x = 6.0;
            ui.spacing_mut().item_spacing.x = 4.0;
            STEPS.iter().for_each(|(name, seconds)| step(ui, desk, format!("−{name}"), -seconds));
            if !self.is_editing {
                self.field.text = format!("{shown:.0}");
            }
            ui.allocate_ui(vec2(FIELD_WIDTH, 22.0), |ui| self.entry(ui, desk));
            STEPS
                .iter()
                .rev()
                .for_each(|(name, seconds)| step(ui, desk, format!("+{name}"), *seconds));
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                let live = theme::toggle(ui, held.is_none(), "Live");
                if live.on_hover_text("Go on with the world's own clock").clicked() {
                    desk.call("instant live");
                }
            });
        });
    }

    fn entry(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let response = self.field.show(ui, "1999-08-11T11:03Z", theme::figures(11.5));
        self.is_editing = response.has_focus();
        let line = || format!("instant {}", words::quoted(&self.field.text));
        if Field::got(&response, Key::Enter) && desk.call(line()).is_some() {
            response.surrender_focus();
        }
    }
}
