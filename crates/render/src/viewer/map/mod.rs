//! The map: where the craft is going, and the burns that change that.

mod burn;
mod forecast;
mod handles;
mod planner;
mod plot;
mod timeline;

use egui::{Response, Ui};
use farpoint_harness::Mode;
use farpoint_sim::EntityState;

pub(super) use self::burn::{add as add_burn, drop_selected as drop_burn};
use self::forecast::{Forecast, Forecaster};
use self::planner::Planner;
use self::plot::Plot;
use super::desk::Desk;
use super::flight::Marker;
use super::projection::Projection;

/// A burn's three speeds, each with the markers of its two ends.
const AXES: [(&str, Marker, Marker); 3] = [
    ("Prograde", Marker::Prograde, Marker::Retrograde),
    ("Normal", Marker::Normal, Marker::AntiNormal),
    ("Radial out", Marker::RadialOut, Marker::RadialIn),
];

#[derive(Default)]
pub struct Map {
    forecaster: Forecaster,
    planner: Planner,
}

impl Map {
    /// Keeps the forecast fresh while the map is shown.
    pub fn update(&mut self, desk: &mut Desk, elapsed: f64) {
        let craft = desk.craft().filter(|_| desk.session().seat().mode() == Mode::Map);
        if self.forecaster.update(desk, craft.as_ref(), elapsed) {
            let path = self.forecaster.latest().map(|latest| (latest.craft, latest.path.clone()));
            desk.host().observer_mut().show_path(path);
        }
    }

    /// Marks the path and handles the mouse on it. Returns whether the pointer is the path's.
    pub fn over_the_world(
        &self,
        ui: &mut Ui,
        desk: &mut Desk,
        view: Projection<'_>,
        world: &Response,
        craft: &EntityState,
        elapsed: f64,
    ) -> bool {
        let Some(forecast) = self.forecaster.latest() else { return false };
        let plot = Plot::new(view, forecast);
        plot.paint(ui.painter(), desk.world());
        handles::nodes(ui, desk, &plot, craft, elapsed);
        handles::offer_burn(ui.painter(), desk, &plot, world)
    }

    pub fn planner(&mut self, ui: &mut Ui, desk: &mut Desk, craft: &EntityState) {
        self.planner.show(ui, desk, craft, self.forecaster.latest());
    }

    pub fn timeline(&self, ui: &mut Ui, desk: &mut Desk) {
        self.forecaster.latest().inspect(|forecast| timeline::timeline(ui, desk, forecast));
    }
}
