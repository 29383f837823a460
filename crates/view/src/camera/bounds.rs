//! Where an eye may be.

use core::ops::RangeInclusive;

use farpoint_math::portable::{max, min};
use farpoint_math::units::LIGHT_YEAR;
use farpoint_math::{Quat, State, Vec3};
use farpoint_space::Frame;

use super::perch::direction_of;
use super::{Aim, Boom, OrbitArm, Perch, SurfaceStance, Vantage};
use crate::error::{check_angle, check_range};
use crate::moment::Moment;
use crate::{Subject, ViewError};

/// The farthest that a chase camera trails, m.
const LONGEST_CHASE: f64 = 1e7;
/// The nearest that the eye comes to a craft, in its radii.
const LEAST_CRAFT_RADII: f64 = 1.2;
/// The most that a heading or an azimuth may wind, in degrees.
const TURNS: RangeInclusive<f64> = -3600.0..=3600.0;

impl Vantage {
    /// The lengths that its boom may have, or the heights of its stance, m.
    pub(crate) fn reach(&self, moment: &Moment<'_>) -> Result<RangeInclusive<f64>, ViewError> {
        let radius = self.subject().map_or(Ok(0.0), |subject| moment.radius(subject))?;
        Ok(match self {
            Self::Orbit(OrbitArm { subject: Subject::Body(_), .. }) => {
                OrbitArm::LEAST_RADII * radius..=Boom::LONGEST
            }
            Self::Orbit(_) => LEAST_CRAFT_RADII * radius..=Boom::LONGEST,
            Self::Surface(_) => {
                let least = SurfaceStance::LEAST_HEIGHT;
                least..=max(SurfaceStance::MOST_RADII * radius, least)
            }
            Self::Galaxy(_) => LIGHT_YEAR..=Boom::LONGEST,
            Self::Chase(..) | Self::Cockpit(_) => LEAST_CRAFT_RADII * radius..=LONGEST_CHASE,
        })
    }

    /// Its boom's length, or its stance's height.
    pub(crate) fn length_mut(&mut self) -> Option<&mut f64> {
        match self {
            Self::Surface(stance) => Some(&mut stance.height),
            _ => self.boom_mut().map(|boom| &mut boom.distance),
        }
    }

    pub(crate) fn boom_mut(&mut self) -> Option<&mut Boom> {
        match self {
            Self::Orbit(OrbitArm { boom, .. }) | Self::Galaxy(boom) | Self::Chase(_, boom) => {
                Some(boom)
            }
            Self::Surface(_) | Self::Cockpit(_) => None,
        }
    }

    /// The same vantage with its length brought within reach, unless it makes no sense.
    pub(crate) fn bounded(mut self, moment: &Moment<'_>) -> Result<Self, ViewError> {
        let reach = self.reach(moment)?;
        let what = if let Self::Surface(_) = self { "the height" } else { "the distance" };
        if let Some(length) = self.length_mut() {
            check_range(what, *length, 0.0..=f64::INFINITY, " m")?;
            *length = max(min(*length, *reach.end()), *reach.start());
        }
        if let Some(boom) = self.boom_mut() {
            check_angle("the azimuth", boom.azimuth, TURNS)?;
            check_angle("the tilt", boom.elevation, -90.0..=90.0)?;
        }
        match &mut self {
            Self::Orbit(arm) => arm.axes = arm.axes.normalize(),
            Self::Surface(stance) => {
                let body = moment.body(stance.body)?;
                if body.light().is_some() {
                    return Err(ViewError::NoGround(body.name().into()));
                }
                check_angle("the heading", stance.heading, TURNS)?;
                check_angle("the pitch", stance.pitch, -90.0..=90.0)?;
            }
            _ => {}
        }
        Ok(self)
    }
}

impl Aim {
    pub(crate) fn check(&self) -> Result<(), ViewError> {
        check_angle("the yaw", self.yaw, TURNS)?;
        check_angle("the pitch", self.pitch, -90.0..=90.0)?;
        check_angle("the roll", self.roll, TURNS)
    }
}

impl Perch {
    /// Straight up at the eye, and how far it must go that way to be an eye's height over the ground.
    fn lift(&self, moment: &Moment<'_>) -> Option<(Vec3, f64)> {
        let (body, eye) = (moment.body(self.frame.body()?).ok()?, self.pose().position);
        let least = SurfaceStance::LEAST_HEIGHT;
        if eye.length() > body.radius() + body.peak_relief() + least {
            return None;
        }
        let turned = match self.frame {
            Frame::BodyFixed(_) => Quat::IDENTITY,
            _ => body.orientation_at(moment.date).rotation(),
        };
        let ground = moment.ground_radius(&body, direction_of(turned.inverse() * eye));
        let up = eye.try_normalize().unwrap_or(turned * Vec3::RIGHT);
        Some((up, ground + least - eye.length())).filter(|(_, lift)| *lift > 1e-6)
    }

    /// The same perch, moved straight up until the eye is clear of the ground.
    pub fn lifted_clear(self, moment: &Moment<'_>) -> Self {
        let Some((up, lift)) = self.lift(moment) else { return self };
        Self { pivot: State::new(self.pivot.position + up * lift, self.pivot.velocity), ..self }
    }

    /// The same perch, with its arm swung up until the eye is clear of the ground.
    pub fn swung_clear(self, moment: &Moment<'_>) -> Self {
        let Some((up, lift)) = self.lift(moment) else { return self };
        let bearing = self.bearing();
        let rise = min(bearing.dot(up) + lift / (self.floor + self.height), 1.0);
        let level = (bearing - up * bearing.dot(up)).try_normalize().unwrap_or(self.arm * Vec3::UP);
        let swung = (up * rise + level * max(1.0 - rise * rise, 0.0).sqrt()).normalize();
        Self { arm: Quat::from_arc(bearing, swung) * self.arm, ..self }.lifted_clear(moment)
    }
}
