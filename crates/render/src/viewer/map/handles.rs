//! Burns on the path, and the handles that size them.

use egui::{
    Align2, Color32, CursorIcon, Painter, Pos2, Rect, Response, Sense, Stroke, Ui, Vec2, vec2,
};
use farpoint_math::portable::{max, min};
use farpoint_sim::{EntityState, PathPoint};
use farpoint_space::Tick;

use super::AXES;
use super::burn::{self, Draft};
use super::plot::Plot;
use crate::viewer::desk::Desk;
use crate::viewer::flight::orbital_axes;
use crate::viewer::{theme, words};

/// From a burn to its handles, in points.
const ARM: f32 = 56.0;
/// A handle that is pulled this many points changes the speed by the craft's own in `PULL_TIME`.
/// The rate goes as the cube, so that a small pull trims.
const FULL_PULL: f32 = 100.0;
const PULL_TIME: f64 = 8.0;
/// A stalled frame counts as no longer than this, s.
const LONGEST_FRAME: f64 = 0.25;
/// A burn slides at most this many radians round its body for each forecast.
const LONGEST_SLIDE: f64 = 0.3;

/// Each planned burn, where it ignites.
pub fn nodes(ui: &mut Ui, desk: &mut Desk, plot: &Plot<'_>, craft: &EntityState, elapsed: f64) {
    let selected = desk.session().seat().burn(desk.world());
    for (index, (burn, ignition)) in craft.burns.iter().zip(&plot.forecast.ignitions).enumerate() {
        let Some(point) = ignition.filter(|_| burn.start > desk.world().tick()) else { continue };
        let Some(at) = plot.point_of(&point) else { continue };
        let is_selected = selected == Some(index);
        let id = ui.scope_id().with(("burn", (!is_selected).then_some(index)));
        let node =
            ui.interact(Rect::from_center_size(at, Vec2::splat(22.0)), id, Sense::click_and_drag());
        let node = node.on_hover_cursor(CursorIcon::Grab);
        if !is_selected && (node.clicked() || node.drag_started()) {
            desk.call(format!("select {}", index + 1));
        }
        if let Some(before) = Draft::of(burn, Some(point.state)).filter(|_| is_selected) {
            let mut draft = before;
            pull(ui, plot, (at, &point), &mut draft, min(elapsed, LONGEST_FRAME));
            slide(&node, plot, (at, &point), &mut draft);
            if draft != before {
                draft.amend(desk, index);
            }
        }
        let painter = ui.painter();
        painter.circle(at, 8.5, theme::GLASS, Stroke::new(2.0, theme::ACCENT));
        painter.text(at, Align2::CENTER_CENTER, index + 1, theme::figures(10.5), Color32::WHITE);
    }
}

/// The way in the picture of each of a burn's three speeds. Where two would lie together, as when
/// the orbit is seen edge on, the later one is turned aside so that it can be reached.
fn ways(plot: &Plot<'_>, (at, point): (Pos2, &PathPoint)) -> Option<[Vec2; 3]> {
    const APART: f32 = 0.88;
    let step = 1e-3 * point.state.position.length();
    let mut ways = orbital_axes(point.state)?.map(|axis| {
        let mut moved = *point;
        moved.state.position += axis * step;
        Vec2::angled(plot.point_of(&moved).map_or(0.0, |there| (there - at).angle()))
    });
    for (later, earlier) in [(2, &[0][..]), (1, &[0, 2])] {
        let turns = [0.0, 0.3, -0.3, 0.6, -0.6, 0.9, -0.9, 1.2, -1.2];
        let mut tries = turns.map(|turn| Vec2::angled(ways[later].angle() + turn)).into_iter();
        let is_clear = |way: &Vec2| earlier.iter().all(|&other| way.dot(ways[other]).abs() < APART);
        ways[later] = tries.find(is_clear).unwrap_or(ways[later]);
    }
    Some(ways)
}

fn pull(
    ui: &mut Ui,
    plot: &Plot<'_>,
    (at, point): (Pos2, &PathPoint),
    draft: &mut Draft,
    elapsed: f64,
) {
    let Some(ways) = ways(plot, (at, point)) else { return };
    let full_rate = max(point.state.velocity.length(), 1.0) / PULL_TIME;
    for ((speed, (_, forward, backward)), way) in draft.speeds.iter_mut().zip(AXES).zip(ways) {
        for (marker, sign) in [(forward, 1.0), (backward, -1.0)] {
            let (way, rest) = (way * sign, at + way * sign * ARM);
            let id = ui.scope_id().with(("handle", marker as u8));
            let handle =
                ui.interact(Rect::from_center_size(rest, Vec2::splat(26.0)), id, Sense::drag());
            let grip = ui.input(|input| input.pointer.press_origin()).filter(|_| handle.dragged());
            let pulled = grip
                .zip(handle.interact_pointer_pos())
                .map_or(0.0, |(from, to)| (to - from).dot(way));
            let share = f64::from(pulled.clamp(-FULL_PULL, 1.5 * FULL_PULL) / FULL_PULL);
            *speed += f64::from(sign) * share * share * share * full_rate * elapsed;

            let end = rest + way * pulled.clamp(-0.6 * ARM, 1.5 * FULL_PULL);
            let painter = ui.painter();
            painter.line_segment(
                [at, end - way * 12.0],
                Stroke::new(1.2, marker.colour().gamma_multiply(0.6)),
            );
            painter.circle_filled(end, 13.0, theme::GLASS.gamma_multiply(0.75));
            marker.paint(
                painter,
                end,
                if handle.hovered() || handle.dragged() { 13.0 } else { 10.5 },
                1.0,
            );
            handle.on_hover_cursor(CursorIcon::Grab);
        }
    }
}

/// Moves a burn along the orbit, toward the pointer.
fn slide(node: &Response, plot: &Plot<'_>, (at, point): (Pos2, &PathPoint), draft: &mut Draft) {
    let Some(pointer) = node.interact_pointer_pos().filter(|_| node.dragged()) else { return };
    let radian = point.state.position.length() / point.state.velocity.length();
    let mut ahead = *point;
    ahead.state.position += point.state.velocity * (1e-2 * radian);
    let Some(along) = plot.point_of(&ahead).map(|there| (there - at) * 100.0) else { return };
    let radians = f64::from((pointer - at).dot(along) / along.length_sq());
    if radians.is_finite() && (pointer - at).dot(along.normalized()).abs() > 1.0 {
        let ticks = radians.clamp(-LONGEST_SLIDE, LONGEST_SLIDE) * radian / Tick::SECONDS;
        draft.start = Tick::new(point.tick.get().saturating_add_signed(ticks as i64));
    }
}

/// Shows where on the path a click would add a burn, and adds it. Returns whether there is such a place.
pub fn offer_burn(painter: &Painter, desk: &mut Desk, plot: &Plot<'_>, world: &Response) -> bool {
    let now = desk.world().tick();
    let pointer = world.hover_pos().filter(|_| !world.dragged());
    let Some((at, tick)) = pointer.and_then(|pointer| plot.nearest(pointer, now)) else {
        return false;
    };
    painter.circle(at, 5.0, theme::ACCENT, Stroke::new(1.5, Color32::WHITE));
    let text = format!("Add a burn in {}", words::duration(tick.seconds_since(now)));
    theme::tag(painter, at + vec2(0.0, 24.0), &text, theme::TEXT);
    if world.clicked() {
        burn::add(desk, Some(tick));
    }
    true
}
