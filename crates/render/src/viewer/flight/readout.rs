//! The craft's figures, and what has lately happened to it.

use egui::{RichText, Ui};
use farpoint_math::portable::atan2;
use farpoint_math::{State, Vec3};
use farpoint_orbit::Conic;
use farpoint_sim::{Event, Status, World};
use farpoint_universe::BodyId;
use farpoint_view::Subject;

use super::Readings;
use crate::viewer::desk::Desk;
use crate::viewer::theme::{self, row};
use crate::viewer::words;

/// An orbit rounder than this has no apsides worth timing.
const ROUND: f64 = 1e-5;
const EVENTS_SHOWN: usize = 5;

pub fn readout(ui: &mut Ui, desk: &mut Desk, readings: &Readings) {
    theme::card(ui, |ui| {
        let world = desk.world();
        ui.heading(words::name(world, Subject::Entity(readings.craft.id)));
        ui.label(theme::faint(situation(world, readings)));
        ui.add_space(4.0);
        if let Some(ground) = &readings.ground {
            readings.orbit.inspect(|conic| orbit(ui, world, ground.body, conic));
            row(ui, "Orbital speed", words::speed(readings.pose.velocity.length()));
            row(ui, "Surface speed", words::speed(ground.velocity.length()));
            row(ui, "Over", words::coordinates(ground.latitude, ground.longitude));
        }
        next_burn(ui, world, readings);
        readings.target.inspect(|&(subject, state)| target(ui, desk, subject, state));
    });
}

fn situation(world: &World, readings: &Readings) -> String {
    let Some(ground) = &readings.ground else { return "Between the stars".into() };
    let body = world.universe().body(ground.body);
    let escapes =
        |orbit: &Conic| orbit.apoapsis().is_none_or(|far| far > body.sphere_of_influence());
    let doing = match &readings.orbit {
        _ if readings.craft.status == Status::Landed => "Landed on",
        _ if readings.craft.landing.is_some() => "Autopilot landing on",
        _ if ground.is_low => "Flying low over",
        Some(orbit) if escapes(orbit) && ground.climb > 0.0 => "Leaving",
        Some(orbit) if orbit.periapsis() < body.radius() => "On a path that meets",
        Some(orbit) if escapes(orbit) => "Passing",
        _ => "Orbiting",
    };
    format!("{doing} {}", body.name())
}

fn orbit(ui: &mut Ui, world: &World, body: BodyId, conic: &Conic) {
    let body = world.universe().body(body);
    for (name, radius, wait) in [
        ("Apoapsis", conic.apoapsis(), conic.time_to_apoapsis()),
        ("Periapsis", Some(conic.periapsis()), conic.time_to_periapsis()),
    ] {
        let Some(height) = radius.map(|radius| radius - body.radius()) else { continue };
        let colour = if height < body.ground_band() { theme::WARNING } else { theme::TEXT };
        row(ui, name, RichText::new(words::length(height)).color(colour));
        if let Some(wait) = wait.filter(|_| height > 0.0 && conic.eccentricity() > ROUND) {
            row(ui, "", theme::faint(format!("in {}", words::duration(wait))));
        }
    }
    conic.period().inspect(|&period| row(ui, "Period", words::duration(period)));
    let pole = body.orientation_at(world.date()).rotation() * Vec3::UP;
    let normal = conic.angular_momentum();
    let tilt = atan2(normal.cross(pole).length(), normal.dot(pole));
    row(ui, "Inclination", format!("{:.1}°", tilt.to_degrees()));
}

fn next_burn(ui: &mut Ui, world: &World, readings: &Readings) {
    let Some(burn) = readings.craft.burns.first() else { return };
    let wait = burn.start.seconds_since(world.tick());
    theme::section(ui, if wait > 0.0 { "Next burn" } else { "Burning" });
    row(ui, "Change of speed", words::speed(burn.delta_v));
    let lasting = burn.delta_v / (burn.throttle * readings.craft.thrusters().main);
    row(ui, "Lasting", words::duration(lasting));
    if wait > 0.0 {
        row(ui, "Ignition in", words::duration(wait));
    }
}

fn target(ui: &mut Ui, desk: &mut Desk, subject: Subject, state: State) {
    theme::section(ui, "Target");
    let name = RichText::new(words::name(desk.world(), subject)).color(theme::TARGET);
    theme::ends(
        ui,
        20.0,
        |ui| drop(ui.label(name)),
        |ui| {
            if ui.small_button("Clear").clicked() {
                desk.call("target off");
            }
        },
    );
    row(ui, "Distance", words::length(state.position.length()));
    row(ui, "Relative speed", words::speed(state.velocity.length()));
    row(ui, "Closing at", words::speed(-state.position.normalize().dot(state.velocity)));
}

pub fn events(ui: &mut Ui, desk: &Desk, readings: &Readings) {
    let is_ours = |event: &&Event| event.entity.is_none_or(|id| id == readings.craft.id);
    let latest: Vec<_> = desk.session().events().rev().filter(is_ours).take(EVENTS_SHOWN).collect();
    if latest.is_empty() {
        return;
    }
    theme::card(ui, |ui| {
        theme::caption(ui, "Events");
        for event in latest {
            let ago = words::duration(desk.world().tick().seconds_since(event.tick));
            ui.add_space(2.0);
            ui.label(theme::faint(format!("{ago} ago")).small());
            ui.label(words::capitalized(&desk.session().describe(event)));
        }
    });
}
