//! The lens, the exposure and the layers.

use core::ops::RangeInclusive;

use egui::{Slider, SliderClamping, Ui};
use farpoint_view::{ExposureMode, Lens, Stance};

use crate::viewer::desk::Desk;
use crate::viewer::{theme, words};

/// The focus slider's far end, which stands for infinity, m.
const FARTHEST: f64 = 1e4;
const SLIDER_WIDTH: f32 = 136.0;
const FIGURE_WIDTH: f32 = 68.0;

pub fn optics(ui: &mut Ui, desk: &mut Desk) {
    let observer = desk.session().observer();
    let (optics, (mode, stops), stance) = (observer.lens(), observer.exposure(), observer.stance());
    theme::card(ui, |ui| {
        super::title(ui, desk, "Lens", "camera");
        lens(ui, desk, optics);
        theme::section(ui, "Exposure");
        exposure(ui, desk, optics, mode, stops);
        theme::section(ui, "Layers");
        layers(ui, desk, stance);
    });
}

/// A slider that is logarithmic unless its range holds zero. It returns a value that was changed.
fn slide(
    ui: &mut Ui,
    name: &str,
    figure: String,
    mut value: f64,
    range: RangeInclusive<f64>,
) -> Option<f64> {
    let mut is_changed = false;
    theme::ends(
        ui,
        20.0,
        |ui| drop(ui.label(theme::faint(name))),
        |ui| {
            let width = ui.monospace(figure).rect.width();
            ui.add_space((FIGURE_WIDTH - width).max(0.0));
            ui.spacing_mut().slider_width = SLIDER_WIDTH;
            let slider = Slider::new(&mut value, range.clone()).logarithmic(*range.start() > 0.0);
            is_changed = ui.add(slider.show_value(false).clamping(SliderClamping::Edits)).changed();
        },
    );
    is_changed.then_some(value)
}

fn lens(ui: &mut Ui, desk: &mut Desk, lens: Lens) {
    let field = lens.field_of_view().to_degrees();
    let figure = format!("{field:.*}°", if field < 1.0 { 2 } else { 1 });
    if let Some(degrees) = slide(ui, "Field", figure, field, 0.05..=120.0) {
        desk.call(format!("lens fov {degrees}"));
    }
    let figure = format!("f/{:.1}", lens.f_number);
    if let Some(number) = slide(ui, "Aperture", figure, lens.f_number, 1.0..=32.0) {
        desk.call(format!("lens aperture {number}"));
    }
    let figure = if lens.focus.is_finite() { words::length(lens.focus) } else { "∞".into() };
    match slide(ui, "Focus", figure, lens.focus.clamp(0.0, FARTHEST), 0.5..=FARTHEST) {
        Some(FARTHEST) => drop(desk.call("lens focus infinity")),
        Some(metres) => drop(desk.call(format!("lens focus {metres}"))),
        None => {}
    }
}

fn exposure(ui: &mut Ui, desk: &mut Desk, lens: Lens, chosen: ExposureMode, stops: f64) {
    ui.horizontal(|ui| {
        for (mode, hint) in [
            (ExposureMode::Enhanced, "Ground and stars both show, at any distance"),
            (ExposureMode::Automatic, "Metered, as by a camera"),
            (ExposureMode::Manual, "By the aperture, the shutter and the ISO"),
        ] {
            let button = theme::toggle(ui, mode == chosen, &words::capitalized(mode.name()));
            if button.on_hover_text(hint).clicked() {
                desk.call(format!("exposure {}", mode.name()));
            }
        }
    });
    if let Some(stops) = slide(ui, "Stops", format!("{stops:+.1}"), stops, -8.0..=8.0) {
        desk.call(format!("exposure {stops}"));
    }
    if chosen != ExposureMode::Manual {
        return;
    }
    let figure = match lens.shutter {
        ..0.5 => format!("1/{:.0} s", 1.0 / lens.shutter),
        seconds => format!("{seconds:.1} s"),
    };
    if let Some(seconds) = slide(ui, "Shutter", figure, lens.shutter, 1e-5..=60.0) {
        desk.call(format!("lens shutter {seconds}"));
    }
    if let Some(iso) = slide(ui, "ISO", words::grouped(lens.iso, 0), lens.iso, 25.0..=1e5) {
        desk.call(format!("lens iso {iso}"));
    }
}

fn layers(ui: &mut Ui, desk: &mut Desk, stance: Stance) {
    ui.horizontal(|ui| {
        for (word, is_on) in [
            ("orbits", stance.orbits),
            ("labels", stance.labels),
            ("craft", stance.craft),
            ("flares", stance.flare_artifacts),
        ] {
            if theme::toggle(ui, is_on, &words::capitalized(word)).clicked() {
                desk.call(format!("layers {word} {}", if is_on { "off" } else { "on" }));
            }
        }
    });
}
