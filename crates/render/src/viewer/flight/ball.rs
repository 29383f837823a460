//! The attitude ball: the sphere of directions, with the nose at its middle.

use core::f32::consts::{PI, TAU};

use egui::{Align2, Color32, Mesh, Painter, Pos2, Stroke, Vec2, vec2};
use farpoint_math::portable::sin_cos;
use farpoint_math::{Quat, Vec3, vec3};

use super::Readings;
use crate::viewer::theme;

const SKY: Color32 = Color32::from_rgb(52, 122, 186);
const GROUND: Color32 = Color32::from_rgb(150, 96, 48);
/// In the outline, and in each half of it.
const SIDES: u32 = 64;
const POINTS: [&str; 8] = ["N", "45", "E", "135", "S", "225", "W", "315"];

struct Ball<'a> {
    painter: &'a Painter,
    centre: Pos2,
    radius: f32,
    /// From the horizon's axes to the craft's.
    turn: Quat,
}

pub fn paint(painter: &Painter, centre: Pos2, radius: f32, readings: &Readings) {
    let to_craft = readings.pose.orientation.inverse();
    let ball = Ball { painter, centre, radius, turn: to_craft * readings.horizon };
    ball.hemispheres();
    ball.graticule();
    ball.numbers();
    ball.shade();
    painter.circle_stroke(centre, radius + 1.0, Stroke::new(3.0, theme::EDGE));
    for (marker, direction) in readings.markers() {
        if let Some((at, opacity)) = ball.show(to_craft * direction) {
            marker.paint(painter, at, 12.0, opacity);
        }
    }
    ball.nose();
}

/// In the horizon's axes, from degrees.
fn toward(heading: i32, pitch: i32) -> Vec3 {
    let [(east, north), (up, level)] = [heading, pitch].map(|a| sin_cos(f64::from(a).to_radians()));
    vec3(east * level, up, -north * level)
}

impl Ball<'_> {
    /// Where a direction in the craft's axes is, and how plain, unless it is on the far side.
    fn show(&self, direction: Vec3) -> Option<(Pos2, f32)> {
        let at = self.centre + vec2(direction.x as f32, -direction.y as f32) * self.radius;
        (direction.z < 0.0).then(|| (at, (-3.0 * direction.z as f32 - 0.3).clamp(0.0, 1.0)))
    }

    /// The sky is what lies between the horizon's half ellipse and the rim.
    fn hemispheres(&self) {
        self.painter.circle_filled(self.centre, self.radius, GROUND);
        let zenith = self.turn * Vec3::UP;
        let up = Vec2::angled((-zenith.y as f32).atan2(zenith.x as f32)) * self.radius;
        let mut sky = Mesh::default();
        for side in 0..=SIDES {
            let (height, across) = (PI * side as f32 / SIDES as f32).sin_cos();
            let foot = self.centre + up.rot90() * across;
            sky.colored_vertex(foot + up * height, SKY);
            sky.colored_vertex(foot + up * height * zenith.z as f32, SKY);
        }
        (0..2 * SIDES).for_each(|first| sky.add_triangle(first, first + 1, first + 2));
        self.painter.add(sky);
    }

    fn graticule(&self) {
        let fine = Stroke::new(1.0, Color32::from_white_alpha(70));
        for heading in (0..360).step_by(45) {
            self.line((-80..=80).step_by(4).map(|pitch| toward(heading, pitch)), fine);
            for pitch in [-70, -50, -40, -20, -10, 10, 20, 40, 50, 70] {
                self.line([-4, 4].into_iter().map(|side| toward(heading + side, pitch)), fine);
            }
        }
        for pitch in [-80, -60, -30, 0, 30, 60, 80] {
            let stroke = if pitch == 0 { Stroke::new(1.8, theme::TEXT) } else { fine };
            self.line((0..=360).step_by(4).map(|heading| toward(heading, pitch)), stroke);
        }
    }

    fn line(&self, directions: impl Iterator<Item = Vec3>, stroke: Stroke) {
        let points: Vec<_> = directions.map(|direction| self.show(self.turn * direction)).collect();
        for run in points.split(Option::is_none).filter(|run| run.len() > 1) {
            self.painter.line(run.iter().flatten().map(|(at, _)| *at).collect(), stroke);
        }
    }

    fn numbers(&self) {
        for (heading, point) in (0..).step_by(45).zip(POINTS) {
            self.write(toward(heading, 0), point, true);
            for pitch in [-60, -30, 30, 60].into_iter().filter(|_| heading % 90 == 0) {
                self.write(toward(heading, pitch), &pitch.abs().to_string(), false);
            }
        }
    }

    fn write(&self, direction: Vec3, text: &str, is_heading: bool) {
        let Some((at, opacity)) = self.show(self.turn * direction) else { return };
        let colour = Color32::WHITE.gamma_multiply(opacity * opacity * opacity);
        if is_heading {
            let patch = egui::Rect::from_center_size(at, vec2(6.0 * text.len() as f32 + 7.0, 13.0));
            self.painter.rect_filled(patch, 3, theme::WELL.gamma_multiply(opacity * opacity));
        }
        self.painter.text(at, Align2::CENTER_CENTER, text, theme::figures(10.0), colour);
    }

    /// Darkens it toward the rim, as a sphere.
    fn shade(&self) {
        const RINGS: [(f32, u8); 4] = [(0.4, 0), (0.72, 26), (0.9, 78), (1.0, 160)];
        let mut mesh = Mesh::default();
        for side in 0..=SIDES {
            let spoke = Vec2::angled(TAU * side as f32 / SIDES as f32) * self.radius;
            for (reach, alpha) in RINGS {
                mesh.colored_vertex(self.centre + spoke * reach, Color32::from_black_alpha(alpha));
            }
        }
        let count = RINGS.len() as u32;
        for inner in (0..SIDES * count).filter(|vertex| vertex % count != count - 1) {
            mesh.add_triangle(inner, inner + 1, inner + count);
            mesh.add_triangle(inner + 1, inner + count + 1, inner + count);
        }
        self.painter.add(mesh);
    }

    fn nose(&self) {
        let wings = [(-26.0, 0.0), (-9.0, 0.0), (0.0, 8.0), (9.0, 0.0), (26.0, 0.0)];
        for (width, colour) in [(4.5, Color32::from_black_alpha(150)), (2.2, theme::WARNING)] {
            let points = wings.map(|(x, y)| self.centre + vec2(x, y));
            self.painter.line(points.into(), Stroke::new(width, colour));
            self.painter.circle_filled(self.centre, 0.75 * width, colour);
        }
    }
}
