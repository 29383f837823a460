//! The camera's verbs: for each mode, and for the mouse and the keys.

use egui::{Event, MouseWheelUnit, PointerButton, Response};
use farpoint_harness::Mode;
use farpoint_math::portable::{exp, max, min, tan};
use farpoint_sim::{EntityId, EntityState};
use farpoint_universe::BodyId;
use farpoint_view::{Subject, Vantage};

use super::desk::Desk;
use super::input::{Axis, Intent};
use super::projection::Projection;
use super::words;

/// What a held key does in a second: degrees of swing, powers of e of height, and heights walked.
const SWING_RATE: f64 = 70.0;
const ZOOM_RATE: f64 = 1.6;
const WALK_RATE: f64 = 2.5;
/// A stalled frame moves the camera no more than one this long, s.
const LONGEST_FRAME: f64 = 0.25;
/// Powers of e of height for a line of the wheel, and the points that count as a line.
const WHEEL_RATE: f64 = 0.2;
const LINE: f32 = 40.0;
/// The map looks down on the equator from this many degrees, with this much room round the orbit.
const MAP_TILT: f64 = 65.0;
const MAP_MARGIN: f64 = 2.2;
/// How long the camera takes between modes.
const CHANGE: &str = "in 1s";

/// Sends the camera where a mode wants it, once, so that the player can then move it.
#[derive(Default)]
pub struct Director {
    staged: Option<(Mode, Option<EntityId>)>,
}

impl Director {
    pub fn stage(&mut self, desk: &mut Desk) {
        let mode = desk.session().seat().mode();
        let craft = desk.session().seat().craft(desk.world()).filter(|_| mode != Mode::Planetarium);
        let before = self.staged.replace((mode, craft));
        if before.is_none_or(|(was, _)| was != mode) {
            dress(desk, mode);
        }
        if before != self.staged {
            place(desk);
        }
    }
}

fn dress(desk: &mut Desk, mode: Mode) {
    desk.call(match mode {
        Mode::Map => "layers orbits family labels on",
        Mode::Planetarium => "layers orbits off labels on",
        _ => "layers orbits off labels off",
    });
    if desk.session().observer().held().is_some() {
        desk.call("instant live");
    }
}

/// Puts the camera where the mode starts it.
pub fn place(desk: &mut Desk) {
    let Some(craft) = desk.craft() else { return };
    match (desk.session().seat().mode(), craft.body) {
        (Mode::Map, Some(body)) => frame_map(desk, body, reach_of(desk, &craft, body)),
        (Mode::Planetarium, Some(body)) => {
            desk.call(format!("look {} {CHANGE}", words::body(desk.world(), body)));
        }
        _ => drop(desk.order("follow", CHANGE)),
    }
}

/// How far from its body a craft's present orbit goes, m.
fn reach_of(desk: &Desk, craft: &EntityState, body: BodyId) -> f64 {
    let (universe, now) = (desk.world().universe(), craft.pose.position.length());
    let far = craft.orbit(universe).map_or(0.0, |orbit| orbit.apoapsis().unwrap_or(2.0 * now));
    max(min(far, universe.body(body).sphere_of_influence()), universe.body(body).radius())
}

/// Looks down on a body from where all within `reach` of it shows between the panels.
pub fn frame_map(desk: &mut Desk, body: BodyId, reach: f64) {
    let half_field = tan(desk.session().observer().lens().field_of_view() / 2.0);
    let (body, distance) = (words::body(desk.world(), body), MAP_MARGIN * reach / half_field);
    desk.call(format!("look {body} from {distance:.4e} tilt {MAP_TILT} {CHANGE}"));
}

pub fn recentre(desk: &mut Desk) {
    match desk.session().seat().mode() {
        Mode::Planetarium => drop(desk.call("aim off")),
        _ => place(desk),
    }
}

/// Chase, cockpit, and outside without turning with the craft.
pub fn next_view(desk: &mut Desk) {
    if desk.session().seat().mode() != Mode::Flight {
        desk.call("mode flight");
        return;
    }
    match desk.session().observer().vantage() {
        Vantage::Chase(..) => desk.order("follow", "cockpit in 0s"),
        Vantage::Cockpit(_) => desk.order("look", "in 0s"),
        _ => desk.order("follow", "in 0s"),
    };
}

pub fn steer(desk: &mut Desk, intent: &Intent, elapsed: f64) {
    let moved = |axis| f64::from(intent.axis(axis)) * min(elapsed, LONGEST_FRAME);
    let [right, up] = [Axis::Swing, Axis::Tilt].map(|axis| SWING_RATE * moved(axis));
    if [right, up] != [0.0; 2] {
        desk.call(format!("swing {right:.3} {up:.3}"));
    }
    zoom(desk, ZOOM_RATE * moved(Axis::Zoom));
    let [ahead, aside] = [Axis::Walk, Axis::Sidestep].map(moved);
    match desk.session().observer().vantage() {
        _ if [ahead, aside] == [0.0; 2] => {}
        Vantage::Surface(stance) => {
            let pace = WALK_RATE * min(stance.height, 3e5);
            desk.call(format!("walk {:.3} {:.3}", pace * ahead, pace * aside));
        }
        _ => drop(desk.call(format!("swing {:.3} {:.3}", SWING_RATE * aside, SWING_RATE * ahead))),
    }
}

/// `nearer` is in powers of e.
fn zoom(desk: &mut Desk, nearer: f64) {
    if nearer != 0.0 {
        desk.call(format!("dolly {:.4}", exp(-nearer.clamp(-4.0, 4.0))));
    }
}

pub fn drag(desk: &mut Desk, view: Projection<'_>, world: &Response) {
    let pixels = world.drag_delta() * view.scale;
    if pixels != egui::Vec2::ZERO && world.dragged_by(PointerButton::Middle) {
        let (aim, lens) = (desk.session().observer().aim(), view.scene.lens);
        let turn = |pixels: f32| f64::from(pixels) / lens.pixels_per_radian(view.scene.viewport);
        let [yaw, pitch] =
            [aim.yaw - turn(pixels.x), aim.pitch + turn(pixels.y)].map(f64::to_degrees);
        desk.call(format!("aim {:.4} {:.4}", yaw % 360.0, pitch.clamp(-90.0, 90.0)));
    } else if pixels != egui::Vec2::ZERO {
        desk.call(format!("drag {} {}", pixels.x, pixels.y));
    }
    if world.contains_pointer() {
        let lines = world.ctx.input(|input| input.events.iter().map(lines_of).sum::<f32>());
        zoom(desk, WHEEL_RATE * f64::from(lines));
    }
}

fn lines_of(event: &Event) -> f32 {
    match event {
        Event::MouseWheel { unit: MouseWheelUnit::Point, delta, .. } => delta.y / LINE,
        Event::MouseWheel { delta, .. } => delta.y,
        Event::Zoom(factor) => factor.ln() / WHEEL_RATE as f32,
        _ => 0.0,
    }
}

/// A click chooses the target, and a second goes there.
pub fn click(desk: &mut Desk, view: Projection<'_>, world: &Response) {
    let at = world.interact_pointer_pos().filter(|_| world.clicked());
    let Some(subject) = at.and_then(|at| view.pick(at)) else { return };
    let (word, mode) = (words::subject(desk.world(), subject), desk.session().seat().mode());
    let craft = desk.craft();
    let is_own = craft.as_ref().is_some_and(|craft| subject == Subject::Entity(craft.id));
    let is_underfoot =
        craft.is_some_and(|craft| craft.body.is_some() && craft.body == subject.body());
    match (world.double_clicked(), mode, subject.body()) {
        (true, Mode::Map, Some(body)) => {
            let radius = desk.world().universe().body(body).radius();
            frame_map(desk, body, 3.0 * radius);
        }
        (true, Mode::Map | Mode::Planetarium, _) => drop(desk.call(format!("look {word}"))),
        _ if is_own || (is_underfoot && mode != Mode::Planetarium) => {}
        _ => drop(desk.call(format!("target {word}"))),
    }
}
