//! The mission's panel, and the one key that does whatever comes next.

use farpoint::sim::Status;
use farpoint::{EntityState, Session};
use farpoint_render::egui::{Color32, Key, ProgressBar, RichText, Ui};
use farpoint_render::viewer::Extension;
use outpost::{DEADLINE, Mission, Ship};

/// What a pilot has to do.
#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Launch,
    Wait,
    Fight,
    GoHome,
    Over,
}

#[derive(Default)]
pub struct Hud {
    stage: Option<Stage>,
}

fn own_craft(session: &Session) -> Option<EntityState> {
    session.world().entity(session.seat().craft(session.world())?).ok()
}

impl Stage {
    fn of(session: &Session) -> Option<Self> {
        let (mission, craft) = (session.world().rules::<Mission>()?, own_craft(session)?);
        let ship = mission.ship(craft.id)?;
        let is_near = |id| {
            session.world().relative_state(id, craft.id).is_ok_and(|it| it.position.length() < 10e3)
        };
        Some(match mission.raider() {
            _ if mission.outcome().is_some() => Self::Over,
            _ if craft.landing.is_some() => Self::Wait,
            Some(_) if craft.status == Status::Landed => Self::Launch,
            Some(raider) if is_near(raider.id) && ship.rounds > 0 => Self::Fight,
            Some(_) if ship.rounds > 0 => Self::Wait,
            _ if ship.is_home => Self::Wait,
            _ => Self::GoHome,
        })
    }

    /// Its button's words, and the verbs behind it.
    fn step(self, ship: &str) -> Option<(&'static str, Vec<String>)> {
        // Each ship has its own side of the pad.
        let longitude = if ship == outpost::SHIPS[0] { 15.5012 } else { 15.4988 };
        Some(match self {
            Self::Launch => ("Launch", vec![format!("launch {ship}")]),
            Self::Wait => ("Let time pass", vec!["warp 100".into()]),
            Self::Fight => (
                "Aim at it, then Space fires",
                vec!["target red-raider".into(), format!("hold {ship} target red-raider")],
            ),
            Self::GoHome => (
                "Fly home",
                vec!["target haven".into(), format!("land {ship} moon -8.97 {longitude}")],
            ),
            Self::Over => return None,
        })
    }
}

fn next_step(session: &Session) -> Option<(&'static str, Vec<String>)> {
    Stage::of(session)?.step(&own_craft(session)?.name?)
}

fn gauge(ui: &mut Ui, share: f64, text: String) {
    let colour =
        if share < 0.25 { Color32::from_rgb(170, 70, 40) } else { Color32::from_rgb(33, 76, 118) };
    ui.add(ProgressBar::new(share as f32).text(text).fill(colour).corner_radius(3));
}

impl Extension for Hud {
    fn panel(&mut self, ui: &mut Ui, session: &Session, verbs: &mut Vec<String>) {
        let (world, now) = (session.world(), session.world().tick());
        let Some(mission) = world.rules::<Mission>() else { return };
        let size = if mission.outcome().is_some() { 20.0 } else { 14.0 };
        ui.label(RichText::new(mission.to_string()).size(size));
        if let Some(ship) = own_craft(session).and_then(|craft| mission.ship(craft.id)) {
            gauge(ui, ship.fuel(now) / Ship::FUEL, format!("Fuel {:.0} m/s", ship.fuel(now)));
            gauge(ui, f64::from(ship.hull) / f64::from(Ship::HULL), format!("Hull {}", ship.hull));
            gauge(
                ui,
                f64::from(ship.rounds) / f64::from(Ship::ROUNDS),
                format!("Rounds {}", ship.rounds),
            );
        }
        if mission.raider().is_some() && mission.outcome().is_none() {
            let left = DEADLINE.seconds_since(now);
            gauge(
                ui,
                left / DEADLINE.get() as f64 * 64.0,
                format!("{:.0} min to the shelling", left / 60.0),
            );
        }
        if let Some((words, step)) = next_step(session)
            && ui.button(format!("R   {words}")).clicked()
        {
            verbs.extend(step);
        }
    }

    fn key(&mut self, key: Key, session: &Session, verbs: &mut Vec<String>) {
        verbs.extend(
            next_step(session).filter(|_| key == Key::R).into_iter().flat_map(|(_, step)| step),
        );
    }

    /// Whenever there is something new to do, time goes back to its own pace.
    fn update(&mut self, session: &Session, verbs: &mut Vec<String>) {
        let stage = Stage::of(session);
        if core::mem::replace(&mut self.stage, stage) != stage && stage != Some(Stage::Wait) {
            verbs.push("warp 1".into());
        }
    }
}
