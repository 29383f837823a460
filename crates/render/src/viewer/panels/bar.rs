//! The top bar: the modes, the clock and the panels.

use egui::{Align, Button, Layout, Rect, RichText, Stroke, Ui, UiBuilder, vec2};
use farpoint_harness::{Mode, Panel};

use crate::viewer::desk::Desk;
use crate::viewer::{deeds, theme, words};

/// The achieved warp is flagged when it is under this share of the one asked for.
const KEEPING_UP: f64 = 0.9;
const CLOCK_WIDTH: f32 = 470.0;

const MODES: [(Mode, &str, &str); 3] = [
    (Mode::Flight, "Flight", "Fly the craft"),
    (Mode::Map, "Map", "Plan burns (M)"),
    (Mode::Planetarium, "Planetarium", "Visit any star or body (O)"),
];
const PANELS: [(Panel, &str, &str, &str); 5] = [
    (Panel::Help, "help", "Help", "The keys (F1)"),
    (Panel::Console, "console", "Console", "Type verbs (`)"),
    (Panel::Saves, "saves", "Saves", "Saves and recordings (F4)"),
    (Panel::Camera, "camera", "Camera", "Lens, exposure and layers (C)"),
    (Panel::Crafts, "crafts", "Craft", "Choose a craft or a target (Tab)"),
];

pub fn bar(ui: &mut Ui, desk: &mut Desk) {
    let rect = ui.max_rect();
    ui.painter().rect_filled(rect, 0, theme::GLASS);
    ui.painter().hline(rect.x_range(), rect.bottom() - 0.5, Stroke::new(1.0, theme::EDGE));

    let inner = rect.shrink2(vec2(theme::GAP, 0.0));
    let middle = Rect::from_center_size(inner.center(), vec2(CLOCK_WIDTH, inner.height()));
    let (rightward, leftward) =
        (Layout::left_to_right(Align::Center), Layout::right_to_left(Align::Center));
    let part = |rect, layout| UiBuilder::new().max_rect(rect).layout(layout);
    ui.scope_builder(part(inner, rightward), |ui| modes(ui, desk));
    ui.scope_builder(part(middle, rightward), |ui| clock(ui, desk));
    ui.scope_builder(part(inner, leftward), |ui| panels(ui, desk));
}

fn modes(ui: &mut Ui, desk: &mut Desk) {
    for (mode, name, hint) in MODES {
        let tab = Button::selectable(desk.session().seat().mode() == mode, name);
        if ui.add(tab.min_size(vec2(64.0, 24.0))).on_hover_text(hint).clicked() {
            desk.call(format!("mode {}", name.to_lowercase()));
        }
    }
}

fn clock(ui: &mut Ui, desk: &mut Desk) {
    let clock = desk.session().clock().clone();
    let held = desk.session().observer().held();
    let date = RichText::new(words::date(held.unwrap_or(desk.world().date()))).monospace();
    ui.label(date.color(if held.is_some() { theme::ACCENT } else { theme::TEXT }));
    ui.add_space(theme::GAP);

    let pause = Button::new("Pause").selected(clock.is_paused());
    if ui.add(pause).on_hover_text("Stop or start the clock (P)").clicked() {
        deeds::toggle_pause(desk);
    }
    if ui.button("◀").on_hover_text("Less warp (,)").clicked() {
        deeds::change_warp(desk, false);
    }
    let asked = Button::new(RichText::new(words::warp(clock.warp())).monospace());
    let asked = ui.add_sized(vec2(64.0, 22.0), asked.selected(clock.warp() != 1.0));
    if asked.on_hover_text("The warp asked for. Click for real time (/)").clicked() {
        desk.call("warp 1");
    }
    if ui.button("▶").on_hover_text("More warp (.)").clicked() {
        deeds::change_warp(desk, true);
    }
    if let Some(pace) = desk.session().authority().map(|authority| authority.pace()) {
        let is_held = pace.paused || pace.warp < clock.warp();
        let text = match (pace.paused, pace.held_by.filter(|_| is_held)) {
            (true, _) => "paused by the server".into(),
            (_, Some(player)) => format!("held at {} by {player}", words::warp(pace.warp)),
            _ => format!("online at {}", words::warp(pace.warp)),
        };
        let colour = if is_held { theme::WARNING } else { theme::FAINT };
        ui.label(RichText::new(text).small().color(colour));
    } else if !clock.is_paused() {
        let is_behind = clock.achieved_warp() < KEEPING_UP * clock.warp();
        let text = RichText::new(format!("achieved {}", words::warp(clock.achieved_warp())));
        ui.label(text.small().color(if is_behind { theme::WARNING } else { theme::FAINT }));
    }
}

fn panels(ui: &mut Ui, desk: &mut Desk) {
    ui.spacing_mut().item_spacing.x = 2.0;
    for (panel, word, name, hint) in PANELS {
        let is_open = desk.session().seat().shows(panel);
        if ui.add(Button::selectable(is_open, name)).on_hover_text(hint).clicked() {
            desk.call(format!("panel {word}"));
        }
    }
}
