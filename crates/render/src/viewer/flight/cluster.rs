//! The ball and what stands round it. All of it can be flown with the mouse.

use egui::{Align2, Button, Color32, Painter, Rect, Response, Sense, Stroke, Ui, Vec2, pos2, vec2};
use farpoint_sim::Hold;

use super::{Marker, Readings, ball};
use crate::viewer::desk::Desk;
use crate::viewer::{deeds, theme, words};

const SIZE: Vec2 = vec2(440.0, 172.0);
const BALL_RADIUS: f32 = 76.0;
const KEY: f32 = 30.0;
const HOLDS: [(Marker, Hold, &str); 6] = [
    (Marker::Prograde, Hold::Prograde, "prograde"),
    (Marker::Retrograde, Hold::Retrograde, "retrograde"),
    (Marker::Normal, Hold::Normal, "normal"),
    (Marker::AntiNormal, Hold::AntiNormal, "antinormal"),
    (Marker::RadialOut, Hold::RadialOut, "radial-out"),
    (Marker::RadialIn, Hold::RadialIn, "radial-in"),
];

/// Returns how far the mouse is pulling the ball, in its radii.
pub fn cluster(ui: &mut Ui, desk: &mut Desk, readings: &Readings) -> Vec2 {
    let (_, room) = ui.allocate_space(vec2(ui.available_width(), SIZE.y + theme::GAP / 2.0));
    let rect = Align2::CENTER_TOP.align_size_within_rect(SIZE, room);
    let frame = theme::glass().inner_margin(0).corner_radius(10);
    ui.painter().add(frame.paint(rect));

    let (inner, centre) = (rect.shrink(12.0), rect.center());
    figures(ui.painter(), inner, readings);
    ball::paint(ui.painter(), centre, BALL_RADIUS, readings);
    let right = inner.with_min_x(centre.x + BALL_RADIUS + 14.0);
    throttle(ui, desk, right.with_max_x(right.left() + 38.0), readings.craft.controls.throttle);
    holds(ui, desk, right.with_min_x(right.right() - 2.0 * KEY - 4.0), readings);
    stick(ui, Rect::from_center_size(centre, Vec2::splat(2.0 * BALL_RADIUS)))
}

fn figures(painter: &Painter, rect: Rect, readings: &Readings) {
    let (against, velocity) = readings.drift().unwrap_or(("Orbit", readings.pose.velocity));
    let (heading, pitch) = readings.heading_and_pitch();
    let height = readings.ground.as_ref().map(|ground| {
        (if ground.is_low { "Over ground" } else { "Altitude" }, words::length(ground.altitude))
    });
    let climb = readings.ground.as_ref().map(|ground| ("Vertical", words::speed(ground.climb)));
    let nose = ("Heading, pitch", format!("{heading:03.0}° {}°", words::grouped(pitch, 0)));
    let rows = [Some((against, words::speed(velocity.length()))), height, climb, Some(nose)];
    for (line, (name, figure)) in rows.into_iter().flatten().enumerate() {
        let at = rect.min + vec2(0.0, 38.5 * line as f32 - 1.0);
        painter.text(at, Align2::LEFT_TOP, name, theme::prose(11.5), theme::FAINT);
        let below = at + vec2(0.0, 14.0);
        painter.text(below, Align2::LEFT_TOP, figure, theme::figures(15.0), theme::TEXT);
    }
}

/// Dragging on the ball pulls the nose that way.
fn stick(ui: &mut Ui, rect: Rect) -> Vec2 {
    let response = ui.interact(rect, ui.scope_id().with("stick"), Sense::drag());
    let grip = ui.input(|input| input.pointer.press_origin()).filter(|_| response.dragged());
    let pointer = response.on_hover_text("Drag to steer").interact_pointer_pos();
    let Some((from, to)) = grip.zip(pointer) else { return Vec2::ZERO };
    ui.painter().line_segment([from, to], Stroke::new(1.5, theme::WARNING));
    (to - from) / BALL_RADIUS
}

fn throttle(ui: &mut Ui, desk: &mut Desk, rect: Rect, throttle: f64) {
    let track = Rect::from_x_y_ranges(
        rect.center().x - 7.0..=rect.center().x + 7.0,
        rect.top()..=rect.bottom() - 19.0,
    );
    let response = ui.interact(rect, ui.scope_id().with("throttle"), Sense::drag());
    if let Some(pointer) = response.interact_pointer_pos().filter(|_| response.dragged()) {
        let percent = (100.0 * (track.bottom() - pointer.y) / track.height()).clamp(0.0, 100.0);
        if response.drag_started() || response.drag_delta().y != 0.0 {
            desk.order("throttle", format_args!("{percent:.0}%"));
        }
    }
    response.on_hover_text("Throttle (Shift, Ctrl, Z, X)");

    let (painter, level) = (ui.painter(), track.bottom() - throttle as f32 * track.height());
    painter.rect_filled(track, 3, theme::WELL);
    painter.rect_filled(track.with_min_y(level), 3, theme::WARNING);
    painter.hline(track.x_range().expand(4.0), level, Stroke::new(2.0, theme::TEXT));
    let (text, font) = (format!("{:.0}%", 100.0 * throttle), theme::figures(12.0));
    painter.text(rect.center_bottom(), Align2::CENTER_BOTTOM, text, font, theme::TEXT);
}

fn holds(ui: &mut Ui, desk: &mut Desk, rect: Rect, readings: &Readings) {
    let pitch = vec2(rect.width() - KEY, (rect.height() - KEY) / 3.0);
    let key = |ui: &mut Ui, place: usize, is_on: bool, text: &str| -> Response {
        let corner = rect.min + pitch * vec2((place % 2) as f32, (place / 2) as f32);
        let button = Button::new("").selected(is_on).min_size(Vec2::splat(KEY));
        let response = ui.place(Rect::from_min_size(corner, Vec2::splat(KEY)), button);
        let middle = pos2(corner.x + KEY / 2.0, corner.y + KEY / 2.0);
        ui.painter().text(
            middle,
            Align2::CENTER_CENTER,
            text,
            theme::figures(10.5),
            Color32::WHITE,
        );
        response
    };
    let held = readings.craft.hold.as_ref();
    for (place, (marker, hold, word)) in HOLDS.iter().enumerate() {
        let is_on = held == Some(hold);
        let response = key(ui, place, is_on, "");
        marker.paint(ui.painter(), response.rect.center(), 11.0, 1.0);
        if response.on_hover_text(format!("Hold {word} ({})", place + 1)).clicked() {
            desk.order("hold", if is_on { "off" } else { word });
        }
    }

    let is_on = matches!(held, Some(Hold::Target(_)));
    let response = key(ui, 6, is_on, "");
    let opacity = if readings.target.is_some() { 1.0 } else { 0.35 };
    Marker::Target.paint(ui.painter(), response.rect.center(), 11.0, opacity);
    match response.on_hover_text("Hold on the target (7)").clicked() {
        true if is_on => drop(desk.order("hold", "off")),
        true => deeds::hold_target(desk),
        false => {}
    }
    let response = key(ui, 7, readings.craft.assist, "SAS");
    if response.on_hover_text("Flight assist, which damps spin (T)").clicked() {
        deeds::toggle_assist(desk);
    }
}
