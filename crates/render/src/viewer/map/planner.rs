//! The list of burns, the selected one's figures, and the manoeuvres that the engine works out.

use egui::{ComboBox, DragValue, RichText, Ui, vec2};
use farpoint_orbit::Conic;
use farpoint_sim::{EntityState, EventKind};
use farpoint_space::{Span, Tick};
use farpoint_universe::BodyId;
use farpoint_view::Subject;

use super::burn::{self, Draft};
use super::{AXES, Forecast};
use crate::viewer::desk::Desk;
use crate::viewer::{theme, words};

const FIELD_WIDTH: f32 = 104.0;

/// The figures that the buttons will use.
pub struct Planner {
    /// Of a transfer's pass, km.
    altitude: f64,
    /// Of a landing, in degrees.
    site: [f64; 2],
}

impl Default for Planner {
    fn default() -> Self {
        Self { altitude: 200.0, site: [0.0; 2] }
    }
}

impl Planner {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        desk: &mut Desk,
        craft: &EntityState,
        forecast: Option<&Forecast>,
    ) {
        theme::card(ui, |ui| {
            burns(ui, desk, craft);
            if let Some(index) = desk.session().seat().burn(desk.world()) {
                editor(ui, desk, craft, index, forecast);
            }
        });
        let Some(body) = craft.body else { return };
        theme::card(ui, |ui| {
            self.transfer(ui, desk, body);
            circularize(ui, desk, forecast);
            self.land(ui, desk, body);
        });
    }

    fn transfer(&mut self, ui: &mut Ui, desk: &mut Desk, centre: BodyId) {
        let universe = desk.world().universe().clone();
        let centre = universe.body(centre);
        let choices = centre.children().iter().filter(|body| !desk.world().is_destroyed(body.id()));
        let choices: Vec<_> = choices.collect();
        let is_target = |id| desk.target() == Some(Subject::Body(id));
        let Some(chosen) = choices.iter().find(|body| is_target(body.id())).or(choices.first())
        else {
            return;
        };
        theme::caption(ui, "Transfer");
        ui.horizontal(|ui| {
            let list = ComboBox::from_id_salt("transfer").width(92.0).truncate();
            list.selected_text(chosen.name()).show_ui(ui, |ui| {
                for body in &choices {
                    if ui.selectable_label(body.id() == chosen.id(), body.name()).clicked() {
                        desk.call(format!("target {}", words::body(desk.world(), body.id())));
                    }
                }
            });
            let altitude =
                DragValue::new(&mut self.altitude).range(0.0..=1e7).speed(5).suffix(" km");
            ui.add(altitude.max_decimals(0)).on_hover_text("The height of the pass");
            if ui.button("Plan").clicked() {
                let body = words::body(desk.world(), chosen.id());
                plan(desk, "transfer", format!("{body} {}km", self.altitude));
            }
        });
        ui.add_space(6.0);
    }

    fn land(&mut self, ui: &mut Ui, desk: &mut Desk, body: BodyId) {
        theme::section(ui, &format!("Land on {}", words::name(desk.world(), Subject::Body(body))));
        ui.horizontal(|ui| {
            for (angle, (limit, unit)) in self.site.iter_mut().zip([(90.0, "° N"), (180.0, "° E")])
            {
                ui.add(
                    DragValue::new(angle)
                        .range(-limit..=limit)
                        .speed(0.2)
                        .suffix(unit)
                        .max_decimals(3),
                );
            }
            if ui.button("Land").on_hover_text("The autopilot flies the craft down").clicked() {
                let [north, east] = self.site;
                desk.order("land", format!("{} {north} {east}", words::body(desk.world(), body)));
            }
        });
    }
}

/// Orders a manoeuvre, and selects its burn.
fn plan(desk: &mut Desk, verb: &str, rest: String) {
    if desk.order(verb, rest).is_some() {
        desk.call(format!("select {}", desk.craft().map_or(0, |craft| craft.burns.len())));
    }
}

fn burns(ui: &mut Ui, desk: &mut Desk, craft: &EntityState) {
    let name = words::name(desk.world(), Subject::Entity(craft.id));
    theme::ends(
        ui,
        20.0,
        |ui| theme::caption(ui, &format!("Burns of {name}")),
        |ui| {
            let has_plans = !craft.burns.is_empty() || craft.landing.is_some();
            if has_plans && ui.small_button("Cancel all").clicked() {
                desk.order("cancel", "");
            }
        },
    );
    if craft.burns.is_empty() {
        let hint = if craft.landing.is_some() {
            "The autopilot is landing."
        } else {
            "Click the path to add one."
        };
        ui.label(theme::faint(hint));
    }
    let (now, selected) = (desk.world().tick(), desk.session().seat().burn(desk.world()));
    for (index, burn) in craft.burns.iter().enumerate() {
        let when = match burn.start > now {
            true => format!("in {}", words::duration(burn.start.seconds_since(now))),
            false => "now".into(),
        };
        let (number, is_selected) = (index + 1, selected == Some(index));
        if theme::item(
            ui,
            is_selected,
            &format!("{number}   {}", words::speed(burn.delta_v)),
            &when,
        )
        .clicked()
        {
            desk.call(if is_selected { "select off".into() } else { format!("select {number}") });
        }
    }
    let orbit = craft.orbit(desk.world().universe());
    ui.horizontal(|ui| {
        if ui.button("Add").on_hover_text("Ten minutes after the last (B)").clicked() {
            burn::add(desk, None);
        }
        let apsides: [(_, fn(&Conic) -> _); 2] =
            [("At periapsis", Conic::time_to_periapsis), ("At apoapsis", Conic::time_to_apoapsis)];
        for (text, wait) in apsides {
            let wait = orbit.as_ref().and_then(wait).and_then(|wait| Span::from_seconds(wait).ok());
            let wait = wait.filter(|_| craft.burns.is_empty());
            if wait.is_some() && ui.button(text).clicked() {
                burn::add(desk, wait.map(|wait| now + wait));
            }
        }
    });
}

fn editor(
    ui: &mut Ui,
    desk: &mut Desk,
    craft: &EntityState,
    index: usize,
    forecast: Option<&Forecast>,
) {
    let (now, ignition) = (desk.world().tick(), forecast.and_then(|f| *f.ignitions.get(index)?));
    let Some(burn) = craft.burns.get(index) else { return };
    ui.separator();
    if let Some(before) =
        Draft::of(burn, ignition.map(|point| point.state)).filter(|_| burn.start > now)
    {
        let mut draft = before;
        for (speed, (name, marker, _)) in draft.speeds.iter_mut().zip(AXES) {
            let name = RichText::new(name).color(marker.colour());
            let value = DragValue::new(speed).speed(0.5).fixed_decimals(1).suffix(" m/s");
            field(ui, name, value.update_while_editing(false));
        }
        timing(ui, &mut draft.start, now);
        if draft != before {
            draft.amend(desk, index);
        }
    }
    let lasting = words::duration(burn.delta_v / (burn.throttle * craft.thrusters().main));
    theme::ends(
        ui,
        22.0,
        |ui| drop(ui.label(theme::faint(format!("It lasts {lasting}")))),
        |ui| {
            if ui.button("Drop").on_hover_text("Delete").clicked() {
                burn::drop_selected(desk);
            }
        },
    );
}

fn field(ui: &mut Ui, name: RichText, value: DragValue<'_>) -> bool {
    let mut is_changed = false;
    theme::ends(
        ui,
        22.0,
        |ui| drop(ui.label(name)),
        |ui| {
            is_changed = ui.add_sized(vec2(FIELD_WIDTH, 22.0), value).changed();
        },
    );
    is_changed
}

fn timing(ui: &mut Ui, start: &mut Tick, now: Tick) {
    let mut wait = start.seconds_since(now);
    let speed = 1.0 + wait / 2000.0;
    let value = DragValue::new(&mut wait).speed(speed).update_while_editing(false);
    let value = value.custom_formatter(|seconds, _| words::duration(seconds));
    let value =
        value.custom_parser(|text| Some(text.replace(' ', "").parse::<Span>().ok()?.seconds()));
    if field(ui, theme::faint("Ignition in"), value) {
        *start = Span::from_seconds(wait).map_or(*start, |wait| now + wait);
    }
}

/// About the target if the path comes into its sphere, and otherwise about the craft's own body.
fn circularize(ui: &mut Ui, desk: &mut Desk, forecast: Option<&Forecast>) {
    let events = forecast.iter().flat_map(|forecast| &forecast.events);
    let mut entered = events.filter_map(|event| match event.kind {
        EventKind::FrameChange { from, frame, .. } => {
            let body = frame.body()?;
            (desk.world().universe().frame_of(body.parent()?) == from).then_some(body)
        }
        _ => None,
    });
    let target = desk.target().and_then(Subject::body);
    let body = entered.clone().find(|&body| Some(body) == target).or_else(|| entered.next());
    let about =
        body.map(|body| format!(" about {}", words::name(desk.world(), Subject::Body(body))));
    theme::caption(ui, &format!("Circularize{}", about.unwrap_or_default()));
    let body = body.map(|body| words::body(desk.world(), body)).unwrap_or_default();
    ui.horizontal(|ui| {
        for apsis in ["periapsis", "apoapsis"] {
            if ui.button(words::capitalized(apsis)).clicked() {
                plan(desk, "circularize", format!("{apsis} {body}"));
            }
        }
    });
}
