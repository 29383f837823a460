//! The world's craft, to fly or to aim at.

use egui::{Label, ScrollArea, Ui};
use farpoint_sim::EntityId;
use farpoint_view::Subject;

use super::Field;
use crate::viewer::desk::Desk;
use crate::viewer::{theme, words};

const ROW: f32 = 22.0;
/// A longer list scrolls, and has a filter.
const ROWS_SHOWN: usize = 7;

#[derive(Default)]
pub struct Crafts {
    filter: Field,
}

impl Crafts {
    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk) {
        theme::card(ui, |ui| {
            let count = desk.world().entity_count();
            super::title(ui, desk, &format!("{} craft", words::grouped(count as f64, 0)), "crafts");
            if count > ROWS_SHOWN || !self.filter.text.is_empty() {
                self.filter.show(ui, "Part of a name", theme::prose(13.5));
            }
            let wanted = self.filter.text.trim();
            let named =
                desk.world().entities().filter(|(_, name)| name.unwrap_or("").contains(wanted));
            let ids: Vec<_> = named.map(|(id, _)| id).collect();
            let height = (ROW + ui.spacing().item_spacing.y) * ids.len().min(ROWS_SHOWN) as f32;
            let area = ScrollArea::vertical().id_salt("crafts").max_height(height);
            area.min_scrolled_height(height).show_rows(ui, ROW, ids.len(), |ui, rows| {
                ids[rows].iter().for_each(|&id| row(ui, desk, id));
            });
        });
    }
}

fn row(ui: &mut Ui, desk: &mut Desk, id: EntityId) {
    let (world, subject) = (desk.world(), Subject::Entity(id));
    let (name, word) = (words::name(world, subject), words::entity(world, id));
    let flown = desk.session().seat().craft(world);
    let range =
        flown.filter(|&from| from != id).and_then(|from| world.relative_state(id, from).ok());
    let is_target = desk.target() == Some(subject);
    theme::ends(
        ui,
        ROW,
        |ui| drop(ui.add(Label::new(name).truncate())),
        |ui| {
            ui.add_space(theme::GAP);
            if theme::toggle(ui, flown == Some(id), "Fly").clicked() {
                desk.call(format!("pilot {word}"));
            }
            let Some(range) = range else { return };
            if theme::toggle(ui, is_target, "Target").clicked() {
                desk.call(format!("target {}", if is_target { "off" } else { &word }));
            }
            ui.label(theme::faint(words::length(range.position.length())).small());
        },
    );
}
