//! Any star or body, at any date. Its selection is the session's target.

mod calendar;
mod dossier;
mod search;

use egui::Ui;
use farpoint_universe::BodyId;
use farpoint_view::{Subject, Vantage};

use self::calendar::Calendar;
use self::dossier::Reader;
use self::search::{Choice, Search};
use super::desk::Desk;
use super::panels::Field;
use super::{theme, words};

#[derive(Default)]
pub struct Planetarium {
    search: Search,
    reader: Reader,
    calendar: Calendar,
}

/// The body that the camera is at.
fn here(desk: &Desk) -> Option<BodyId> {
    match desk.session().observer().vantage().subject()? {
        Subject::Entity(id) => desk.world().entity(id).ok()?.body,
        subject => subject.body().filter(|&body| desk.world().universe().get(body).is_some()),
    }
}

fn selection(desk: &Desk) -> Option<BodyId> {
    desk.target().and_then(Subject::body).or_else(|| here(desk))
}

pub fn go_to_selection(desk: &mut Desk) {
    let subject = desk.target().or_else(|| here(desk).map(Subject::Body));
    subject
        .and_then(|subject| desk.call(format!("look {}", words::subject(desk.world(), subject))));
}

/// Returns whether there is such a body.
fn select(desk: &mut Desk, address: &str) -> bool {
    let body = desk.world().universe().find(address);
    let word = body.map_or_else(|_| address.into(), |body| words::body(desk.world(), body));
    desk.call(format!("target {word}")).is_some()
}

impl Planetarium {
    pub fn search_field(&mut self) -> &mut Field {
        &mut self.search.field
    }

    pub fn search(&mut self, ui: &mut Ui, desk: &mut Desk, height: f32) {
        let centre = words::body(desk.world(), here(desk).unwrap_or(BodyId::SUN));
        let address = |body| desk.world().universe().body(body).address().to_string();
        let selected = selection(desk).map(address).unwrap_or_default();
        match self.search.show(ui, desk, &centre, &selected, height) {
            Some(Choice::Select(address)) => drop(select(desk, &address)),
            Some(Choice::GoTo(address)) if select(desk, &address) => go_to_selection(desk),
            _ => {}
        }
    }

    pub fn dossier(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let Some(body) = selection(desk) else { return };
        let word = words::body(desk.world(), body);
        let Some(page) = self.reader.open(desk, &word) else { return };
        theme::card(ui, |ui| {
            ui.heading(&page.name);
            ui.label(theme::faint(&page.summary));
            ui.add_space(2.0);
            destinations(ui, desk, body, &word);
            ui.add_space(2.0);
            page.show(ui).map(|address| select(desk, address));
        });
    }

    pub fn controls(&mut self, ui: &mut Ui, desk: &mut Desk) {
        theme::card(ui, |ui| {
            let place = whereabouts(desk);
            theme::ends(
                ui,
                22.0,
                |ui| drop(ui.add(egui::Label::new(place).truncate())),
                |ui| moves(ui, desk),
            );
            self.calendar.show(ui, desk);
        });
    }
}

fn destinations(ui: &mut Ui, desk: &mut Desk, body: BodyId, word: &str) {
    let universe = desk.world().universe().clone();
    let (is_solid, is_star) =
        (universe.body(body).is_solid(), universe.body(body).light().is_some());
    ui.horizontal_wrapped(|ui| {
        for (is_offered, text, verb, hint) in [
            (true, "Fly to", "look", "Take the camera there (G)"),
            (is_solid, "Land on", "visit", "Stand on its ground"),
            (is_solid, "Sunset", "sunset", "Stand where its star is going down"),
            (!is_star, "Limb", "limb", "Hang high over its edge"),
        ] {
            if is_offered && ui.button(text).on_hover_text(hint).clicked() {
                desk.call(format!("{verb} {word}"));
            }
        }
        let hint = "Put the craft into orbit about it at once, and fly it";
        let can_jump = desk.craft().is_some_and(|craft| craft.body != Some(body));
        if can_jump
            && ui.button("Jump").on_hover_text(hint).clicked()
            && desk.order("jump", word).is_some()
        {
            desk.call("target off");
            desk.call("mode flight");
        }
    });
}

fn whereabouts(desk: &Desk) -> String {
    let name = |subject| words::name(desk.world(), subject);
    match desk.session().observer().vantage() {
        Vantage::Surface(stance) => format!(
            "{} over {}, {}",
            words::length(stance.height),
            name(Subject::Body(stance.body)),
            words::coordinates(stance.place.latitude(), stance.place.longitude()),
        ),
        Vantage::Orbit(arm) => {
            format!("{} from {}", words::length(arm.boom.distance), name(arm.subject))
        }
        Vantage::Galaxy(boom) => {
            format!("{} from the galaxy's centre", words::length(boom.distance))
        }
        other => other.subject().map(|craft| format!("With {}", name(craft))).unwrap_or_default(),
    }
}

/// From right to left.
fn moves(ui: &mut Ui, desk: &mut Desk) {
    let is_down = matches!(desk.session().observer().vantage(), Vantage::Surface(_));
    let is_solid = here(desk).is_some_and(|body| desk.world().universe().body(body).is_solid());
    for (is_offered, text, line, hint) in [
        (true, "Galaxy", "look galaxy", "See the Milky Way from outside (Y)"),
        (true, "Home", "look earth", "Back to Earth"),
        (is_down, "Ascend", "ascend", "Straight up, to see the whole body"),
        (is_solid && !is_down, "Descend", "drop", "Straight down to the ground"),
    ] {
        if is_offered && ui.button(text).on_hover_text(hint).clicked() {
            desk.call(line);
        }
    }
}
