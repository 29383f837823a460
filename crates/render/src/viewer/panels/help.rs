//! The keys, from the table that binds them.

use egui::{Label, RichText, Ui, vec2};
use farpoint_harness::Mode;

use crate::viewer::desk::Desk;
use crate::viewer::input::{BINDINGS, Scope};
use crate::viewer::theme;

const KEYS_WIDTH: f32 = 88.0;
const GAMEPAD: &str = "The left stick steers, the bumpers roll and the triggers work the throttle. \
    A fires, B cuts the engine, X holds prograde and Y is the map. The right stick turns the camera, \
    the pad zooms and warps, and Start pauses.";

pub fn help(ui: &mut Ui, desk: &mut Desk) {
    let mode = desk.session().seat().mode();
    theme::card(ui, |ui| {
        super::title(ui, desk, "Keys", "help");
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.columns(2, |columns| {
            for binding in BINDINGS.iter().filter(|binding| binding.scope.covers(mode)) {
                let is_general = matches!(binding.scope, Scope::Always | Scope::Anywhere);
                line(&mut columns[usize::from(is_general)], binding.keys, binding.meaning);
            }
        });
        theme::section(ui, "Mouse");
        ui.label(mouse(mode));
        theme::section(ui, "Gamepad");
        ui.label(GAMEPAD);
    });
}

fn line(ui: &mut Ui, keys: &str, meaning: &str) {
    let layout = egui::Layout::left_to_right(egui::Align::Center);
    ui.allocate_ui_with_layout(vec2(ui.available_width(), 17.0), layout, |ui| {
        let width = ui.label(RichText::new(keys).monospace().color(theme::WARNING)).rect.width();
        ui.add_space((KEYS_WIDTH - width).max(0.0));
        ui.add(Label::new(meaning).truncate());
    });
}

fn mouse(mode: Mode) -> &'static str {
    match mode {
        Mode::Map => {
            "Click the path to add a burn, pull its handles to size it, and drag its middle to move it. \
             Click a body to target it, and double-click to centre on it."
        }
        Mode::Planetarium => {
            "Click to select, and double-click to go there. Drag to go round, or with the middle button \
             to turn your head. The wheel takes you from orbit down to the ground."
        }
        _ => {
            "Drag to turn the camera, and scroll to zoom. Drag the ball to steer, and the bar beside it \
             to set the throttle. Click a craft or a body to target it."
        }
    }
}
