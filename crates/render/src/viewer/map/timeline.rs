//! What is to come, with a way to skip to each thing.

use egui::Ui;
use farpoint_sim::EventKind;
use farpoint_space::Tick;

use super::Forecast;
use crate::viewer::desk::Desk;
use crate::viewer::{theme, words};

const MOST_SHOWN: usize = 10;
/// A skip stops this many seconds short, so that the event can be watched.
const NOTICE: u64 = 15;

pub fn timeline(ui: &mut Ui, desk: &mut Desk, forecast: &Forecast) {
    let now = desk.world().tick();
    let to_come = forecast
        .events
        .iter()
        .filter(|event| event.tick > now && !matches!(event.kind, EventKind::Planned { .. }));
    theme::card(ui, |ui| {
        theme::caption(ui, "Ahead");
        if to_come.clone().next().is_none() {
            ui.label(theme::faint("Nothing happens on this path."));
        }
        for event in to_come.take(MOST_SHOWN) {
            let wait = format!("in {}", words::duration(event.tick.seconds_since(now)));
            let before = Tick::new(event.tick.get().saturating_sub(NOTICE * Tick::PER_SECOND));
            theme::ends(
                ui,
                18.0,
                |ui| drop(ui.label(theme::faint(wait).small())),
                |ui| {
                    let skip = egui::Button::new(theme::faint("Skip to it").small()).small();
                    if before > now && ui.add(skip).clicked() {
                        desk.call("warp 1");
                        desk.call(format!("until {}", words::tick(before)));
                    }
                },
            );
            ui.label(words::capitalized(&desk.session().describe(event)));
            ui.add_space(2.0);
        }
    });
}
