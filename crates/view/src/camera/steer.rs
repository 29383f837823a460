//! The small changes that a mouse makes on every frame.

use core::f64::consts::{FRAC_PI_2, PI, TAU};

use farpoint_math::portable::{ln, max, min, sin_cos};
use farpoint_math::{Quat, Vec3};
use farpoint_space::Frame;
use farpoint_universe::BodyId;

use super::outlook::dip;
use super::perch::{compass, direction_of, heading_of};
use super::{Aim, Boom, Mount, OrbitArm, Perch, SurfaceStance, Vantage};
use crate::curve::{mix, smoothstep};
use crate::moment::Moment;
use crate::{Subject, ViewError};

/// A drag swings a boom by at most this many times the angle of its pixels.
const FASTEST_DRAG: f64 = 3.0;
/// The heights, in radii, between which a falling eye comes up from the nadir to the horizon.
const LEVELLING: (f64, f64) = (0.004, SurfaceStance::MOST_RADII);

fn wrapped(angle: f64) -> f64 {
    (angle + PI).rem_euclid(TAU) - PI
}

fn upright(angle: f64) -> f64 {
    angle.clamp(-FRAC_PI_2, FRAC_PI_2)
}

/// The pitch that suits a height: straight down at the ceiling, and the horizon near the ground.
fn natural_pitch(radius: f64, height: f64) -> f64 {
    let high = smoothstep(ln(LEVELLING.0), ln(LEVELLING.1), ln(height / radius));
    mix(-dip(radius, height), -FRAC_PI_2, high)
}

impl Mount {
    /// Moves a boom's eye to its right and up by these angles. With no boom, it turns the head.
    pub fn swing(&mut self, right: f64, up: f64) {
        if let Some(boom) = self.vantage.boom_mut() {
            (boom.azimuth, boom.elevation) =
                (wrapped(boom.azimuth + right), upright(boom.elevation + up));
        } else {
            self.turn(right, up);
        }
    }

    /// Turns the head. On the ground that is the stance's own heading, so the horizon stays level.
    pub fn turn(&mut self, right: f64, up: f64) {
        let (yaw, pitch) = match &mut self.vantage {
            Vantage::Surface(stance) => (&mut stance.heading, &mut stance.pitch),
            _ => (&mut self.aim.yaw, &mut self.aim.pitch),
        };
        (*yaw, *pitch) = (wrapped(*yaw + right), upright(*pitch + up));
    }

    /// The swing for each radian of a drag that keeps what was grabbed under the pointer.
    pub fn drag_rate(&self, perch: &Perch) -> f64 {
        match self.vantage {
            Vantage::Surface(_) | Vantage::Cockpit(_) => 1.0,
            Vantage::Orbit(OrbitArm { subject: Subject::Body(_), .. }) => {
                min(perch.height / perch.floor, FASTEST_DRAG)
            }
            _ => FASTEST_DRAG,
        }
    }

    /// With its height over the subject multiplied. It passes between a solid body's two arms.
    pub fn dollied(&self, factor: f64, moment: &Moment<'_>) -> Result<Self, ViewError> {
        let perch = Perch::of(self, moment)?;
        let (height, mut vantage) = (perch.height * factor, self.vantage);
        let body =
            self.vantage.subject().and_then(Subject::body).map(|id| moment.body(id)).transpose()?;
        let is_low = body.as_ref().map(|body| {
            body.light().is_none() && height < SurfaceStance::MOST_RADII * body.radius()
        });
        match (self.vantage, is_low) {
            (Vantage::Orbit(_) | Vantage::Surface(_), Some(true)) => {
                return Ok(Self {
                    vantage: Vantage::Surface(self.stance_at(height, moment)?),
                    ..*self
                });
            }
            (Vantage::Surface(stance), _) => {
                vantage = Vantage::Orbit(perch.orbit_arm(stance.body, moment)?);
            }
            _ => {}
        }
        if let Some(length) = vantage.length_mut() {
            *length = perch.floor + height;
        }
        Ok(Self { vantage: vantage.bounded(moment)?, ..*self })
    }

    /// The stance at a height under the eye, or over its present place.
    pub fn stance_at(&self, height: f64, moment: &Moment<'_>) -> Result<SurfaceStance, ViewError> {
        let perch = Perch::of(self, moment)?;
        let nowhere = || ViewError::Impossible("there is no body under the eye".into());
        let body = moment.body(perch.frame.body().ok_or_else(nowhere)?)?;
        let (radius, least) = (body.radius(), SurfaceStance::LEAST_HEIGHT);
        let height = max(min(height, SurfaceStance::MOST_RADII * radius), least);
        if let Vantage::Surface(stance) = self.vantage {
            let pitch =
                stance.pitch + natural_pitch(radius, height) - natural_pitch(radius, stance.height);
            return Ok(SurfaceStance { height, pitch: upright(pitch), ..stance });
        }
        let eye = perch.reframed(Frame::BodyFixed(body.id()), moment).pose();
        let place = direction_of(eye.position);
        let heading = heading_of(place, eye.orientation * (Vec3::UP + Vec3::FORWARD));
        Ok(SurfaceStance {
            body: body.id(),
            place,
            height,
            heading,
            pitch: natural_pitch(radius, height),
        })
    }

    /// The head turned to put a direction of the perch's frame in the middle of the picture.
    pub fn aimed_along(&self, direction: Vec3, perch: &Perch) -> Self {
        let (mut vantage, mut aim) = (self.vantage, Aim { roll: self.aim.roll, ..Aim::default() });
        if let Vantage::Surface(stance) = &mut vantage {
            stance.heading = heading_of(stance.place, direction);
            stance.pitch =
                FRAC_PI_2 - crate::curve::angle_between(stance.place.to_vec3(), direction);
        } else {
            let Boom { azimuth, elevation, .. } =
                Boom::toward(perch.arm.inverse() * -direction, 0.0);
            (aim.yaw, aim.pitch) = (-azimuth, -elevation);
        }
        Self { vantage, aim }
    }
}

impl SurfaceStance {
    /// The stance some metres ahead and to the right, on a body with this radius.
    pub(crate) fn walked(self, ahead: f64, right: f64, radius: f64) -> Self {
        let ((east, north), (sine, cosine)) = (compass(self.place), sin_cos(self.heading));
        let (up, facing) = (self.place.to_vec3(), north * cosine + east * sine);
        let turn = Quat::from_rotation_vector(
            up.cross(facing * ahead + facing.cross(up) * right) / radius,
        );
        let place = direction_of(turn * up);
        Self { place, heading: heading_of(place, turn * facing), ..self }
    }
}

impl Perch {
    /// The arm about a body that has the eye where it is now, with the same way up.
    pub fn orbit_arm(&self, body: BodyId, moment: &Moment<'_>) -> Result<OrbitArm, ViewError> {
        let subject = Subject::Body(body);
        let perch = self.reframed(moment.centre(subject)?.0, moment);
        let eye = perch.pose().position;
        let axes = Quat::look_at(-eye, perch.arm * Vec3::UP);
        Ok(OrbitArm { subject, axes, boom: Boom::new(eye.length(), 0.0, 0.0) })
    }
}
