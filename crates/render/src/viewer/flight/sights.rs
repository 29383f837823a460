//! Markers in the view itself.

use egui::{Align2, Color32, Painter, Stroke, vec2};
use farpoint_math::Vec3;
use farpoint_sim::World;
use farpoint_view::Subject;

use super::{Marker, Readings};
use crate::viewer::projection::Projection;
use crate::viewer::{theme, words};

/// A target that is larger than this share of the window's height needs no bracket.
const PLAIN_TO_SEE: f32 = 0.2;

pub fn sights(painter: &Painter, view: Projection<'_>, readings: &Readings) {
    let axes = view.axes_of(readings.frame);
    for (marker, direction) in readings.markers() {
        let is_wanted = matches!(
            marker,
            Marker::Prograde
                | Marker::Retrograde
                | Marker::Drift
                | Marker::AntiDrift
                | Marker::Burn
        );
        if let Some(at) = view.point_of(axes * direction).filter(|_| is_wanted) {
            marker.paint(painter, at, 14.0, 0.85);
        }
    }
    let craft = view.scene.crafts.iter().find(|craft| craft.id == readings.craft.id);
    let orientation = craft.map_or(axes * readings.pose.orientation, |craft| craft.orientation);
    if let Some(nose) = view.point_of(orientation * Vec3::FORWARD) {
        let stroke = Stroke::new(1.5, theme::WARNING.gamma_multiply(0.8));
        for way in [vec2(1.0, 0.0), vec2(-1.0, 0.0), vec2(0.0, 1.0)] {
            painter.line_segment([nose + way * 4.0, nose + way * 11.0], stroke);
        }
    }
}

/// Four corners round the target, with its name and its distance from the eye.
pub fn bracket(painter: &Painter, view: Projection<'_>, world: &World, target: Subject) {
    let Some((offset, radius)) = view.locate(target) else { return };
    let half = view.scene.pixel_radius(offset, radius) / view.scale.y + 9.0;
    let is_wanted = half < PLAIN_TO_SEE * view.window.height();
    let Some(centre) = view.point_of(offset).filter(|_| is_wanted) else { return };
    let colour = theme::TARGET.gamma_multiply(if view.scene.is_hidden(offset, target.body()) {
        0.45
    } else {
        1.0
    });
    for way in [vec2(1.0, 1.0), vec2(1.0, -1.0), vec2(-1.0, 1.0), vec2(-1.0, -1.0)] {
        let corner = centre + way * half;
        let points = vec![corner - vec2(6.0 * way.x, 0.0), corner, corner - vec2(0.0, 6.0 * way.y)];
        painter.line(points, Stroke::new(1.5, colour));
    }
    let is_labelled = view.scene.labels.iter().any(|label| label.subject == target);
    let name = if is_labelled { String::new() } else { words::name(world, target) + "  " };
    let text = name + &words::length(offset.length());
    for (shift, colour) in [(1.0, Color32::from_black_alpha(160)), (0.0, colour)] {
        let at = centre + vec2(shift, half + 4.0 + shift);
        painter.text(at, Align2::CENTER_TOP, &text, theme::prose(12.0), colour);
    }
}
