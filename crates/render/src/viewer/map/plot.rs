//! The marks on a predicted path, and the place on it that the pointer is at.

use egui::{Color32, Painter, Pos2, Rect, Stroke, vec2};
use farpoint_sim::{EventKind, PathPoint, World};
use farpoint_space::{Frame, Tick};
use farpoint_view::{Subject, TraceKind};

use super::Forecast;
use crate::viewer::projection::Projection;
use crate::viewer::{theme, words};

/// The pointer is on the path within this many points.
const REACH: f32 = 9.0;
/// An orbit rounder than this has no apsides worth marking.
const ROUND: f64 = 1e-3;
const MOST_MARKS: usize = 12;

pub struct Plot<'a> {
    view: Projection<'a>,
    pub forecast: &'a Forecast,
}

impl<'a> Plot<'a> {
    pub fn new(view: Projection<'a>, forecast: &'a Forecast) -> Self {
        Self { view, forecast }
    }

    pub fn point_of(&self, point: &PathPoint) -> Option<Pos2> {
        self.view.point_of(self.view.scene.offset_of(point)?)
    }

    /// Marks the events and the apsides to come, the events first, where there is room.
    pub fn paint(&self, painter: &Painter, world: &World) {
        let mut taken: Vec<Rect> = Vec::new();
        for (point, text, colour) in self.events(world).chain(self.apsides(world)) {
            let offset = self.view.scene.offset_of(&point).filter(|_| point.tick > world.tick());
            let seen = offset.filter(|&offset| !self.view.scene.is_hidden(offset, None));
            let Some(at) = seen.and_then(|offset| self.view.point_of(offset)) else { continue };
            let above = at - vec2(0.0, 17.0);
            let room = Rect::from_center_size(above, vec2(7.0 * text.len() as f32, 20.0));
            if taken.len() < MOST_MARKS && !taken.iter().any(|other| other.intersects(room)) {
                painter.circle(at, 3.5, theme::GLASS, Stroke::new(1.5, colour));
                taken.push(theme::tag(painter, above, &text, colour));
            }
        }
    }

    fn events(&self, world: &World) -> impl Iterator<Item = (PathPoint, String, Color32)> {
        let Forecast { path, events, .. } = self.forecast;
        events.iter().filter_map(move |event| {
            let name = |body| words::name(world, Subject::Body(body));
            let (text, colour) = match event.kind {
                EventKind::Touchdown { hard: true, .. } => ("Impact".into(), theme::WARNING),
                EventKind::Touchdown { .. } => ("Landing".into(), theme::PROGRADE),
                EventKind::FrameChange { from, frame, .. } => match (from.body(), frame.body()) {
                    (_, Some(body))
                        if body
                            .parent()
                            .is_some_and(|it| world.universe().frame_of(it) == from) =>
                    {
                        (format!("Meets {}", name(body)), theme::TARGET)
                    }
                    (left, _) => (format!("Leaves {}", name(left?)), theme::FAINT),
                },
                _ => return None,
            };
            Some((*path.get(path.partition_point(|point| point.tick < event.tick))?, text, colour))
        })
    }

    /// Where a coast turns from climbing to falling, or back. The last come first, as they are the
    /// ones that a plan is for.
    fn apsides(&self, world: &World) -> impl Iterator<Item = (PathPoint, String, Color32)> {
        self.forecast.path.windows(2).rev().filter_map(move |pair| {
            let [from, to] = [pair[0], pair[1]];
            let is_falling =
                |point: PathPoint| point.state.position.dot(point.state.velocity) < 0.0;
            let turns =
                from.frame == to.frame && !from.thrusting && is_falling(from) != is_falling(to);
            let body = match from.frame {
                Frame::Inertial(body) if turns => world.universe().body(body),
                Frame::System(system) if turns => {
                    world.universe().body(farpoint_universe::BodyId::star_of(system))
                }
                _ => return None,
            };
            let conic = farpoint_orbit::Conic::new(body.mu(), from.state);
            let (name, radius, wait) = match is_falling(from) {
                true => ("Periapsis", conic.periapsis(), conic.time_to_periapsis()?),
                false => ("Apoapsis", conic.apoapsis()?, conic.time_to_apoapsis()?),
            };
            let mut point = from;
            point.state = farpoint_orbit::propagate(body.mu(), from.state, wait);
            point.tick = from.tick + (wait / Tick::SECONDS) as u64;
            let text = format!("{name} {}", words::length(radius - body.radius()));
            (conic.eccentricity() > ROUND).then_some((point, text, theme::ACCENT))
        })
    }

    /// The place on a coast that is under the pointer, and its tick. Of laps that lie together it is
    /// the first.
    pub fn nearest(&self, pointer: Pos2, now: Tick) -> Option<(Pos2, Tick)> {
        let scene = self.view.scene;
        let mut best = (REACH, None);
        for trace in scene.traces.iter().filter(|trace| trace.kind == TraceKind::Coast) {
            for (ends, ticks) in trace.offsets.windows(2).zip(trace.ticks.windows(2)) {
                let Some((from, to)) = self.view.point_of(ends[0]).zip(self.view.point_of(ends[1]))
                else {
                    continue;
                };
                let share = (pointer - from).dot(to - from) / (to - from).length_sq().max(1e-6);
                let share = share.clamp(0.0, 1.0);
                let at = from.lerp(to, share);
                let tick =
                    ticks[0] + (ticks[1].ticks_since(ticks[0]) as f64 * f64::from(share)) as u64;
                if at.distance(pointer) < best.0 && tick > now && !scene.is_hidden(ends[0], None) {
                    best = (at.distance(pointer) - 0.5, Some((at, tick)));
                }
            }
        }
        best.1
    }
}
