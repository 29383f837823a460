//! Which panels each mode shows, and where.

use egui::{Context, Rect, Sense, Ui, Vec2};
use farpoint_harness::{Mode, Panel};
use farpoint_view::Scene;

use super::desk::Desk;
use super::extension::{Extension, consult};
use super::flight::{self, Readings};
use super::input::{Axis, Focus, Intent};
use super::layout::{self, Regions};
use super::map::Map;
use super::panels::{self, Console, Crafts, DebugOverlay, Saves};
use super::planetarium::Planetarium;
use super::projection::Projection;
use super::{camera, theme};

#[derive(Default)]
pub struct Chrome {
    pub planetarium: Planetarium,
    pub extensions: Vec<Box<dyn Extension>>,
    map: Map,
    console: Console,
    crafts: Crafts,
    saves: Saves,
    debug: DebugOverlay,
    /// How far the mouse was pulling the ball in the last frame.
    stick: Vec2,
}

impl Chrome {
    /// Call it once a frame.
    pub fn focus(&mut self, context: &Context) -> Focus {
        let fields = [&mut self.console.field, self.planetarium.search_field()];
        match fields.map(|field| field.is_coming()) {
            [false, false] if context.text_edit_focused() => Focus::Text,
            [false, false] => Focus::Controls,
            _ => Focus::Coming,
        }
    }

    pub fn steer(&mut self, intent: &mut Intent) {
        let pull = core::mem::take(&mut self.stick);
        intent.push(Axis::Yaw, -pull.x);
        intent.push(Axis::Pitch, -pull.y);
    }

    /// Moves along what goes on whether it is shown or not.
    pub fn update(&mut self, desk: &mut Desk, elapsed: f64) {
        desk.toasts.age(elapsed);
        self.console.update(desk, desk.session().seat().shows(Panel::Console));
        self.map.update(desk, elapsed);
    }

    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk, scene: &Scene, elapsed: f64) {
        let (context, window) = (&ui.ctx().clone(), ui.ctx().content_rect());
        let readings = desk.craft().map(|craft| Readings::take(desk.world(), craft, desk.target()));
        let has_chrome = desk.session().observer().stance().chrome;
        self.over_the_world(
            ui,
            desk,
            Projection::new(scene, window),
            readings.as_ref().filter(|_| has_chrome),
            elapsed,
        );

        let (bar, mut below) = layout::split_bar(window);
        if desk.session().seat().shows(Panel::Console) {
            let foot =
                layout::from_top(context, "console", below, |ui| self.console.show(ui, desk));
            below = below.with_min_y(foot);
        }
        let Regions { left, right, mut middle } = Regions::of(below);
        if has_chrome {
            let readings = readings.as_ref();
            layout::filling(context, "bar", bar, |ui| panels::bar(ui, desk));
            layout::from_top(context, "left", left, |ui| self.left(ui, desk, readings, left));
            layout::from_top(context, "right", right, |ui| {
                self.right(ui, desk, readings, scene, elapsed)
            });
            middle =
                layout::on_bottom(context, "bottom", middle, |ui| self.bottom(ui, desk, readings));
        }
        notices(context, desk, middle);
    }

    /// What the mouse does to the picture itself, and what is marked on it.
    fn over_the_world(
        &mut self,
        ui: &mut Ui,
        desk: &mut Desk,
        view: Projection<'_>,
        readings: Option<&Readings>,
        elapsed: f64,
    ) {
        let world = ui.interact(view.window, ui.scope_id().with("world"), Sense::click_and_drag());
        let mode = desk.session().seat().mode();
        let mut is_taken = false;
        match (mode, readings) {
            (Mode::Flight, Some(readings)) => flight::sights(ui.painter(), view, readings),
            (Mode::Map, Some(readings)) => {
                is_taken =
                    self.map.over_the_world(ui, desk, view, &world, &readings.craft, elapsed);
            }
            _ => {}
        }
        if let Some(target) = desk.target().filter(|_| desk.session().observer().stance().chrome) {
            flight::bracket(ui.painter(), view, desk.world(), target);
        }
        camera::drag(desk, view, &world);
        if !is_taken {
            camera::click(desk, view, &world);
        }
    }

    fn left(&mut self, ui: &mut Ui, desk: &mut Desk, readings: Option<&Readings>, region: Rect) {
        match (desk.session().seat().mode(), readings) {
            (Mode::Planetarium, _) => self.planetarium.search(ui, desk, region.height()),
            (Mode::Map, Some(readings)) => self.map.planner(ui, desk, &readings.craft),
            (_, Some(readings)) => flight::readout(ui, desk, readings),
            (_, None) => {
                theme::card(ui, |ui| {
                    ui.label("This world has no craft. The planetarium needs none, or the console adds one:");
                    ui.monospace("spawn ship orbit earth 400km");
                })
            }
        }
    }

    fn right(
        &mut self,
        ui: &mut Ui,
        desk: &mut Desk,
        readings: Option<&Readings>,
        scene: &Scene,
        elapsed: f64,
    ) {
        for extension in &mut self.extensions {
            consult(desk, |session, verbs| {
                theme::card(ui, |ui| extension.panel(ui, session, verbs))
            });
        }
        let seat = desk.session().seat().clone();
        if seat.shows(Panel::Debug) {
            self.debug.show(ui, desk, scene, elapsed);
        }
        if seat.shows(Panel::Crafts) {
            self.crafts.show(ui, desk);
        }
        if seat.shows(Panel::Camera) {
            panels::optics(ui, desk);
        }
        match seat.shows(Panel::Saves) {
            true => self.saves.show(ui, desk),
            false => self.saves.forget(),
        }
        match (seat.mode(), readings) {
            (Mode::Planetarium, _) => self.planetarium.dossier(ui, desk),
            (Mode::Map, _) => self.map.timeline(ui, desk),
            (_, Some(readings)) => flight::events(ui, desk, readings),
            (_, None) => {}
        }
    }

    fn bottom(&mut self, ui: &mut Ui, desk: &mut Desk, readings: Option<&Readings>) {
        match (desk.session().seat().mode(), readings) {
            (Mode::Planetarium, _) => self.planetarium.controls(ui, desk),
            (_, Some(readings)) => self.stick = flight::cluster(ui, desk, readings),
            (_, None) => {}
        }
        panels::playback(ui, desk);
    }
}

/// The help and a run's progress, and under them the toasts, which the mouse goes through.
fn notices(context: &Context, desk: &mut Desk, mut region: Rect) {
    let shows_help = desk.session().seat().shows(Panel::Help);
    if shows_help || desk.session().progress().is_some() {
        let foot = layout::from_top(context, "middle", region, |ui| {
            panels::progress(ui, desk);
            if shows_help {
                panels::help(ui, desk);
            }
        });
        region = region.with_min_y(foot);
    }
    layout::passing(context, "toasts", region, |ui| desk.toasts.show(ui));
}
