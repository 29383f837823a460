//! The bars that show a place in a stretch of time.

use egui::{ProgressBar, RichText, Slider, Ui};
use farpoint_space::Tick;

use crate::viewer::desk::Desk;
use crate::viewer::{deeds, theme, words};

const SPEEDS: [f64; 4] = [0.25, 1.0, 4.0, 100.0];

/// The controls of the recording that is playing, if one is.
pub fn playback(ui: &mut Ui, desk: &mut Desk) {
    let Some(playback) = desk.session().playback() else { return };
    let (start, end, fault) = (playback.start(), playback.end(), playback.fault().cloned());
    let now = desk.session().progress().map_or(desk.world().tick(), |progress| progress.until);
    theme::card(ui, |ui| {
        let [gone, whole] = [now, end].map(|tick| words::duration(tick.seconds_since(start)));
        theme::ends(
            ui,
            22.0,
            |ui| drop(ui.monospace(format!("{gone} of {whole}"))),
            |ui| {
                buttons(ui, desk, (now >= end).then_some(start));
            },
        );
        let mut tick = now.get();
        ui.spacing_mut().slider_width = ui.available_width();
        let bar =
            Slider::new(&mut tick, start.get()..=end.get()).show_value(false).smart_aim(false);
        if ui.add(bar).changed() {
            desk.call(format!("seek {}", words::tick(Tick::new(tick))));
        }
        fault.inspect(|fault| drop(ui.label(RichText::new(fault.message()).color(theme::WARNING))));
    });
}

/// From right to left. At the end, playing starts again from `rewind_to`.
fn buttons(ui: &mut Ui, desk: &mut Desk, rewind_to: Option<Tick>) {
    if ui.button("Take over").on_hover_text("Stop the playback, and fly on from here").clicked() {
        desk.announce("playback stop");
    }
    ui.add_space(theme::GAP);
    for speed in SPEEDS.into_iter().rev() {
        if theme::toggle(ui, desk.session().clock().warp() == speed, &words::warp(speed)).clicked()
        {
            desk.call(format!("warp {speed}"));
        }
    }
    ui.add_space(theme::GAP);
    let is_paused = desk.session().clock().is_paused();
    if ui.button(if is_paused { "▶ Play" } else { "■ Pause" }).clicked() {
        if let Some(start) = rewind_to {
            desk.call(format!("seek {}", words::tick(start)));
        }
        deeds::toggle_pause(desk);
    }
}

/// How far a long run has got, if there is one.
pub fn progress(ui: &mut Ui, desk: &mut Desk) {
    let Some(run) = desk.session().progress() else { return };
    let share = run.tick.seconds_since(run.from) / run.until.seconds_since(run.from);
    let text =
        format!("Running ahead: {} to go", words::duration(run.until.seconds_since(run.tick)));
    theme::card(ui, |ui| {
        theme::ends(
            ui,
            22.0,
            |ui| drop(ui.label(text)),
            |ui| {
                if ui.button("Stop").clicked() {
                    desk.call("warp 1");
                }
            },
        );
        ui.add(ProgressBar::new(share as f32).desired_height(6.0));
    });
}
