//! Choosing an orbit arm for the picture that it gives.

use core::f64::consts::{FRAC_PI_2, PI};

use farpoint_math::portable::{acos, cos, hypot, max, min, sin_cos, tan};
use farpoint_math::{Quat, Vec3};
use farpoint_space::{BodyFixedDirection, FrameTree, Pose};
use farpoint_universe::{Body, BodyId, FrameId};

use super::perch::GALAXY_RADIUS;
use super::{Boom, OrbitArm, Vantage};
use crate::error::{check_angle, check_range};
use crate::moment::Moment;
use crate::stage::{glow_of, system_of};
use crate::{Lens, Subject, ViewError, Viewport};

/// What a [`Framing`] leaves open, in degrees.
const PHASE: f64 = 40.0;
const BESIDE: f64 = 16.0;
const TILT: f64 = 14.0;
const RING_TILT: f64 = 20.0;
const GALAXY_TILT: f64 = 42.0;

/// How a subject is to sit in the picture. What is left out is chosen so that it is well lit and whole.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Framing {
    /// From its centre, m. It takes the place of `fill`.
    pub distance: Option<f64>,
    /// The share of the picture that it spans, with its rings.
    pub fill: Option<f64>,
    /// The angle at it between its star and the eye, in radians. A positive one lights its left side.
    pub phase: Option<f64>,
    /// The eye's angle over its equator or a craft's horizon, in radians.
    pub tilt: Option<f64>,
    /// The place on a body that is under the eye, in place of `phase` and `tilt`.
    pub over: Option<BodyFixedDirection>,
    /// What is to be seen behind it. `phase` is then the angle between the two.
    pub toward: Option<Subject>,
}

/// The tangents of half a picture's width and height.
#[derive(Clone, Copy)]
struct Field(f64, f64);

impl Field {
    fn fits_ball(self, radius: f64) -> f64 {
        radius * hypot(1.0, 1.0 / min(self.0, self.1))
    }

    fn fits_disc(self, radius: f64, tilt: f64) -> f64 {
        let (sine, cosine) = sin_cos(tilt);
        radius * max(hypot(cosine, 1.0 / self.0), cosine + sine.abs() / self.1)
    }
}

impl Moment<'_> {
    /// A subject's centre from a point of a frame that does not turn, in that frame's axes.
    pub fn sight(
        &self,
        (frame, point): (FrameId, Vec3),
        subject: Subject,
    ) -> Result<Vec3, ViewError> {
        let (there, state) = self.centre(subject)?;
        Ok(self.universe().reframe(Pose::from_state(state), there, frame, self.date).position
            - point)
    }

    /// The star that is brightest at a point of a frame, and the way there.
    pub fn key_star(&self, place: (FrameId, Vec3)) -> Option<(BodyId, Vec3)> {
        let system = self.universe().system(system_of(place.0)?);
        let lights = system.bodies().filter_map(|star| {
            let (glow, toward) =
                (glow_of(star)?, self.sight(place, Subject::Body(star.id())).ok()?);
            Some((glow / toward.length_squared(), star.id(), toward))
        });
        lights.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, star, toward)| (star, toward))
    }
}

impl Framing {
    /// The vantage that frames a subject, or with none the galaxy.
    pub(crate) fn vantage(
        &self,
        subject: Option<Subject>,
        (lens, viewport): (&Lens, Viewport),
        moment: &Moment<'_>,
    ) -> Result<Vantage, ViewError> {
        self.check()?;
        let field = |usual: f64| {
            let half = self.fill.unwrap_or(usual) * tan(lens.field_of_view() / 2.0);
            Field(half * viewport.aspect(), half)
        };
        let Some(subject) = subject else {
            let tilt = self.tilt.unwrap_or(GALAXY_TILT.to_radians());
            let distance =
                self.distance.unwrap_or_else(|| field(1.05).fits_disc(GALAXY_RADIUS, tilt));
            // With no phase, the Sun is on the near side.
            return Ok(Vantage::Galaxy(Boom::new(
                distance,
                self.phase.unwrap_or(0.0) - FRAC_PI_2,
                tilt,
            )));
        };
        let body = subject.body().map(|id| moment.body(id)).transpose()?;
        let (axes, mut boom) = self.bearing(subject, body.as_deref(), moment)?;
        boom.distance = match (self.distance, body.as_deref()) {
            (Some(distance), _) => distance,
            (None, Some(star)) if star.light().is_some() => field(0.55).fits_ball(star.radius()),
            (None, Some(body)) => {
                let ball = body.figure().map_or(body.radius(), |figure| figure.reach());
                let rings = body.facts().rings.filter(|rings| rings.opacity > 0.1);
                let disc = rings.map(|rings| field(0.9).fits_disc(rings.outer, boom.elevation));
                max(field(0.82).fits_ball(ball), disc.unwrap_or(0.0))
            }
            (None, None) => field(0.7).fits_ball(moment.radius(subject)?),
        };
        Ok(Vantage::Orbit(OrbitArm { subject, axes, boom }))
    }

    fn check(&self) -> Result<(), ViewError> {
        self.fill.map_or(Ok(()), |fill| check_range("the fill", fill, 1e-9..=100.0, ""))?;
        self.phase.map_or(Ok(()), |phase| check_angle("the phase", phase, -180.0..=180.0))?;
        self.tilt.map_or(Ok(()), |tilt| check_angle("the tilt", tilt, -90.0..=90.0))
    }

    /// The boom's axes, and a boom of no length.
    fn bearing(
        &self,
        subject: Subject,
        body: Option<&Body>,
        moment: &Moment<'_>,
    ) -> Result<(Quat, Boom), ViewError> {
        let (frame, centre) = moment.centre(subject)?;
        let (place, turned) =
            ((frame, centre.position), body.map(|b| b.orientation_at(moment.date).rotation()));
        let overhead = frame.body().and(centre.position.try_normalize());
        let pole = turned.map(|turned| turned * Vec3::UP).or(overhead).unwrap_or(Vec3::UP);
        let axes = Quat::from_arc(Vec3::UP, pole);
        let along = |direction: Vec3| Boom::toward(axes.inverse() * direction, 0.0);
        if let Some(over) = self.over {
            let no_ground = || ViewError::Impossible("only a body has latitudes".into());
            return Ok((axes, along(turned.ok_or_else(no_ground)? * over.to_vec3())));
        }

        let (from, usual) = match self.toward {
            Some(other) => (along(-moment.sight(place, other)?), BESIDE),
            None => (along(moment.key_star(place).map_or(Vec3::ZERO, |(_, toward)| toward)), PHASE),
        };
        let phase = self.phase.unwrap_or(usual.to_radians());
        let wanted = match (self.toward, body) {
            (Some(_), _) => from.elevation + phase.abs() / 2.0,
            (_, Some(body)) if body.facts().rings.is_some() => {
                RING_TILT.to_radians().copysign(from.elevation)
            }
            (_, Some(_)) => from.elevation / 2.0 + TILT.to_radians(),
            (_, None) => TILT.to_radians(),
        };
        let is_exact = self.phase.is_some() || body.is_some();
        let tilt = self.tilt.unwrap_or(if is_exact {
            nearest_tilt(wanted, from.elevation, phase)
        } else {
            wanted
        });
        let aside = if is_exact { turn_for(phase, tilt, from.elevation) } else { phase };
        Ok((axes, Boom::new(0.0, from.azimuth + aside, tilt)))
    }
}

/// The tilt nearest to one that is wanted at which a light with this elevation can have a phase.
fn nearest_tilt(wanted: f64, light: f64, phase: f64) -> f64 {
    let (toward, away) = (phase.abs(), PI - phase.abs());
    min(max(wanted, max(light - toward, -light - away)), min(light + toward, away - light))
}

/// The azimuth from a light at which an eye with a tilt sees it at a phase, or as near as can be.
fn turn_for(phase: f64, tilt: f64, light: f64) -> f64 {
    let ((sin_tilt, cos_tilt), (sin_light, cos_light)) = (sin_cos(tilt), sin_cos(light));
    let cosine = (cos(phase) - sin_tilt * sin_light) / (cos_tilt * cos_light);
    acos(min(max(cosine, -1.0), 1.0)).copysign(phase)
}
