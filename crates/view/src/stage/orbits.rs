//! The conics that bodies and craft are on, as lines.

use core::f64::consts::TAU;

use farpoint_math::portable::{acos, atan2, ln, max, min, sin_cos};
use farpoint_math::{State, Vec3};
use farpoint_sim::{EntityId, EntityState, Status};
use farpoint_universe::{Body, BodyId, BodyKind};

use super::Stage;
use crate::curve::smoothstep;
use crate::{OrbitScope, Subject, Trace, TraceKind};

/// A line strays from its curve by no more than this many pixels.
const STRAY: f64 = 0.2;
/// A conic is first cut into this many arcs, and each is halved at most so many times.
const ARCS: u32 = 12;
const HALVINGS: u32 = 22;
/// An orbit fades in between these radii, in pixels.
const SMALLEST: (f64, f64) = (6.0, 30.0);
/// A body's orbit fades out between these multiples of the eye's distance from its subject.
const LARGEST: (f64, f64) = (80.0, 400.0);
/// The most craft whose orbits are drawn.
const MOST_CRAFT: usize = 64;

/// What decides which lines are drawn.
#[derive(Clone, Copy)]
pub(crate) struct Interest {
    pub subject: Option<Subject>,
    /// The subject, or the body that pulls on it.
    pub body: Option<BodyId>,
    pub scope: OrbitScope,
    /// From the eye to the subject, m.
    pub distance: f64,
    pub pixels_per_radian: f64,
}

/// A conic, whose places are unit vectors from its focus.
struct Curve {
    /// From the eye.
    focus: Vec3,
    eccentricity: Vec3,
    latus: f64,
    /// Radians.
    stray: f64,
}

impl Curve {
    /// From a state round to it again, or out to `reach`. A fall straight down has no line.
    fn trace(focus: Vec3, mu: f64, state: State, reach: f64, stray: f64) -> Option<Vec<Vec3>> {
        let momentum = state.position.cross(state.velocity);
        let (out, normal) = (state.position.try_normalize()?, momentum.try_normalize()?);
        let (ahead, latus) = (normal.cross(out), momentum.length_squared() / mu);
        let eccentricity = state.velocity.cross(momentum) / mu - out;
        let leaving = (latus / max(reach, state.position.length()) - 1.0) / eccentricity.length();
        let anomaly = -atan2(eccentricity.dot(ahead), eccentricity.dot(out));
        let sweep = if leaving > -1.0 { acos(min(leaving, 1.0)) - anomaly } else { TAU };

        let curve = Self { focus, eccentricity, latus, stray };
        let place = |arc: u32| {
            let (sine, cosine) = sin_cos(sweep * f64::from(arc) / f64::from(ARCS));
            out * cosine + ahead * sine
        };
        let mut offsets = vec![curve.at(out)];
        (0..ARCS)
            .for_each(|arc| curve.follow([place(arc), place(arc + 1)], HALVINGS, &mut offsets));
        offsets.iter().all(|offset| offset.is_finite()).then_some(offsets)
    }

    fn at(&self, place: Vec3) -> Vec3 {
        self.focus + place * (self.latus / (1.0 + self.eccentricity.dot(place)))
    }

    /// Adds an arc's points, but for its first.
    fn follow(&self, [from, to]: [Vec3; 2], halvings: u32, offsets: &mut Vec<Vec3>) {
        let (start, end, between) = (self.at(from), self.at(to), (from + to).normalize());
        let (middle, chord) = (self.at(between), end - start);
        let bulge = (middle - start).cross(chord.normalize()).length();
        let nearest = max(middle.length() - chord.length(), 0.0);
        if halvings == 0 || bulge <= self.stray * nearest || !bulge.is_finite() {
            return offsets.push(end);
        }
        self.follow([from, between], halvings - 1, offsets);
        self.follow([between, to], halvings - 1, offsets);
    }
}

impl Stage<'_> {
    /// The orbits of the bodies that are of interest.
    pub fn body_orbits(&self, interest: Interest) -> impl Iterator<Item = Trace> {
        let is_standing = |body: &&&Body| !self.moment.now.is_destroyed(body.id());
        self.bodies.iter().filter(is_standing).filter_map(move |body| {
            let (parent, focus) = self.find(body.parent().filter(|_| interest.takes_in(body))?)?;
            let state = self.states[body.ordinal()] - focus;
            let radius = state.position.length();
            let size = ln(radius / interest.distance);
            let opacity = interest.opacity(radius, focus.position)
                * smoothstep(ln(LARGEST.1), ln(LARGEST.0), size);
            let (mu, stray) = (parent.mu() + body.mu(), STRAY / interest.pixels_per_radian);
            let trace = || Curve::trace(focus.position, mu, state, 1e3 * radius, stray);
            let offsets = (opacity > 0.0).then(trace)??;
            Some(Trace::new(TraceKind::BodyOrbit, Subject::Body(body.id()), offsets, opacity))
        })
    }

    /// The conics that craft would coast on, but for one that has a prediction.
    pub fn craft_orbits(
        &self,
        interest: Interest,
        predicted: Option<EntityId>,
    ) -> impl Iterator<Item = Trace> {
        let now = self.moment.now;
        let own = interest.subject.and_then(Subject::entity).and_then(|id| now.entity(id));
        let others = now.entities().iter().filter(move |craft| match interest.scope {
            _ if own.is_some_and(|own| own.id == craft.id) => false,
            OrbitScope::Subject => false,
            OrbitScope::Family => craft.body == interest.body,
            OrbitScope::System => true,
        });
        let flying = own.into_iter().chain(others).filter(|craft| craft.status != Status::Landed);
        let wanted = flying.filter(move |craft| Some(craft.id) != predicted).take(MOST_CRAFT);
        wanted.filter_map(move |craft| self.craft_orbit(craft, interest))
    }

    fn craft_orbit(&self, craft: &EntityState, interest: Interest) -> Option<Trace> {
        let ((body, focus), state) = (self.find(craft.body?)?, self.moment.pose_of(craft).state());
        let opacity = interest.opacity(state.position.length(), focus.position);
        let (reach, stray) = (body.sphere_of_influence(), STRAY / interest.pixels_per_radian);
        let trace = || Curve::trace(focus.position, body.mu(), state, reach, stray);
        let offsets = (opacity > 0.0).then(trace)??;
        Some(Trace::new(TraceKind::CraftOrbit, Subject::Entity(craft.id), offsets, opacity))
    }
}

impl Interest {
    /// Whether a body is within the scope.
    pub fn takes_in(&self, body: &Body) -> bool {
        let is_own = self.subject == Some(Subject::Body(body.id()));
        let mut lineage = core::iter::successors(self.body, |body| body.parent());
        match self.scope {
            OrbitScope::Subject => is_own,
            OrbitScope::Family => lineage.any(|id| {
                let is_major = !matches!(
                    body.kind(),
                    BodyKind::DwarfPlanet | BodyKind::Asteroid | BodyKind::Comet
                );
                id == body.id() || (is_major && Some(id) == body.parent())
            }),
            OrbitScope::System => true,
        }
    }

    fn opacity(&self, radius: f64, focus: Vec3) -> f64 {
        smoothstep(SMALLEST.0, SMALLEST.1, self.pixels_per_radian * radius / focus.length())
    }
}

impl Trace {
    pub(crate) fn new(kind: TraceKind, subject: Subject, offsets: Vec<Vec3>, opacity: f64) -> Self {
        Self { kind, subject, offsets, ticks: Vec::new(), opacity: opacity as f32 }
    }
}
