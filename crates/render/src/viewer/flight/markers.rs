//! The signs for directions, as players of orbital games know them.

use core::f32::consts::TAU;

use egui::{Color32, Painter, Pos2, Shape, Stroke, Vec2};

use crate::viewer::theme;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Marker {
    Prograde,
    Retrograde,
    Normal,
    AntiNormal,
    RadialOut,
    RadialIn,
    Target,
    AntiTarget,
    /// The motion over the ground, or against a near target.
    Drift,
    AntiDrift,
    Burn,
}

/// Draws in shares of a marker's radius, and in turns clockwise from the top.
struct Pen<'a> {
    painter: &'a Painter,
    centre: Pos2,
    radius: f32,
    stroke: Stroke,
}

const THIRDS: [f32; 3] = [0.0, 1.0 / 3.0, 2.0 / 3.0];
const INVERTED: [f32; 3] = [1.0 / 6.0, 0.5, 5.0 / 6.0];
const DIAGONALS: [f32; 4] = [0.125, 0.375, 0.625, 0.875];

impl Marker {
    pub fn colour(self) -> Color32 {
        match self {
            Self::Prograde | Self::Retrograde => theme::PROGRADE,
            Self::Normal | Self::AntiNormal => theme::NORMAL,
            Self::RadialOut | Self::RadialIn => theme::RADIAL,
            Self::Target | Self::AntiTarget => theme::TARGET,
            Self::Drift | Self::AntiDrift => Color32::WHITE,
            Self::Burn => theme::ACCENT,
        }
    }

    /// With a dark edge, so that it shows against a bright sky.
    pub fn paint(self, painter: &Painter, centre: Pos2, radius: f32, opacity: f32) {
        for (width, colour) in [(3.4, Color32::from_black_alpha(130)), (1.6, self.colour())] {
            let stroke = Stroke::new(width, colour.gamma_multiply(opacity));
            self.trace(&Pen { painter, centre, radius, stroke });
        }
    }

    fn trace(self, pen: &Pen<'_>) {
        match self {
            Self::Prograde | Self::Drift => {
                pen.ring(0.55).dot().spokes(&[0.0, 0.25, 0.75], 0.55, 1.0)
            }
            Self::Retrograde | Self::AntiDrift => {
                pen.ring(0.55).spokes(&DIAGONALS, 0.0, 0.55).spokes(&THIRDS, 0.55, 1.0)
            }
            Self::Normal => pen.triangle(THIRDS).dot(),
            Self::AntiNormal => pen.triangle(INVERTED).dot().spokes(&THIRDS, 0.42, 0.9),
            Self::RadialOut => pen.ring(0.55).dot().spokes(&DIAGONALS, 0.55, 1.0),
            Self::RadialIn => pen.ring(0.75).spokes(&DIAGONALS, 0.3, 0.75),
            Self::Target => pen.ring(0.75).dot().spokes(&[0.0, 0.25, 0.5, 0.75], 0.45, 1.0),
            Self::AntiTarget => pen.dot().spokes(&THIRDS, 0.35, 0.9),
            Self::Burn => pen.ring(0.3).spokes(&THIRDS, 0.55, 1.1),
        };
    }
}

impl Pen<'_> {
    fn at(&self, turn: f32, reach: f32) -> Pos2 {
        self.centre + Vec2::angled(TAU * (turn - 0.25)) * reach * self.radius
    }

    fn ring(&self, reach: f32) -> &Self {
        self.painter.circle_stroke(self.centre, reach * self.radius, self.stroke);
        self
    }

    fn dot(&self) -> &Self {
        self.painter.circle_filled(self.centre, 0.7 * self.stroke.width, self.stroke.color);
        self
    }

    fn spokes(&self, turns: &[f32], from: f32, to: f32) -> &Self {
        for &turn in turns {
            self.painter.line_segment([self.at(turn, from), self.at(turn, to)], self.stroke);
        }
        self
    }

    fn triangle(&self, turns: [f32; 3]) -> &Self {
        self.painter
            .add(Shape::closed_line(turns.map(|turn| self.at(turn, 0.85)).into(), self.stroke));
        self
    }
}
