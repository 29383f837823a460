//! Choosing a place to stand for what hangs in its sky.

use core::f64::consts::{FRAC_PI_2, TAU};

use farpoint_math::portable::{acos, asin, atan2, cos, max, min, sin_cos};
use farpoint_math::{Quat, Vec3};
use farpoint_space::BodyFixedDirection as Place;
use farpoint_terrain::Ground;
use farpoint_universe::{Body, BodyId};

use super::SurfaceStance;
use super::perch::{direction_of, heading_of};
use super::sites::{is_sea, shores};
use crate::curve::{angle_between, mix_ratio, smoothstep};
use crate::error::{check_angle, check_range};
use crate::moment::Moment;
use crate::{Subject, ViewError};

/// Places that are tried round the circle on which the elevation is right, and that are tried for a coast.
const TRIED: u32 = 360;
const TRIED_FOR_SHORE: u32 = 4096;
/// Samples of the ground ahead of each, from this distance in metres to this share of the radius.
const AHEAD: u32 = 20;
const VIEW: (f64, f64) = (6.0, 0.06);
/// The star's elevation at which ground shows its shape best, in radians.
const MODELLING_LIGHT: f64 = 0.33;
/// In a view of the ground alone, the star is this far round from the middle, in radians.
const SIDE_LIGHT: f64 = 1.9;

/// What is to hang over the horizon.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Outlook {
    /// The body to face; `None` for the brightest star.
    pub target: Option<BodyId>,
    /// Its angle over a smooth horizon, in radians.
    pub elevation: f64,
    /// The eye's over the ground, m.
    pub height: f64,
    /// Whether to stand on a coast, with the sea ahead.
    pub shore: bool,
    /// Whether to face the target. Otherwise it lights the ground from one side.
    pub faces: bool,
}

impl Outlook {
    /// Facing a body, or the brightest star, from an eye's height.
    pub fn new(target: Option<BodyId>, elevation: f64) -> Self {
        Self { target, elevation, height: SurfaceStance::LEAST_HEIGHT, shore: false, faces: true }
    }

    /// A view of the ground itself, in a low light from one side.
    pub fn landscape() -> Self {
        Self { faces: false, ..Self::new(None, MODELLING_LIGHT) }
    }

    /// The best of the places that have this outlook, for a vertical field of view.
    pub(crate) fn stance(
        &self,
        body: &Body,
        field: f64,
        moment: &Moment<'_>,
    ) -> Result<SurfaceStance, ViewError> {
        check_angle("the elevation", self.elevation, -90.0..=90.0)?;
        check_range("the height", self.height, 0.0..=f64::INFINITY, " m")?;
        let search = Search::new(*self, body, moment)?;
        let scored = search.candidates()?.into_iter().map(|place| (search.score(place), place));
        let Some((_, place)) = scored.max_by(|a, b| a.0.total_cmp(&b.0)) else {
            let reason = format!("no shore of {} has that outlook at this time", body.name());
            return Err(ViewError::Impossible(reason));
        };
        let (height, heading) = (search.outlook.height, heading_of(place, search.facing(place)));
        let stance = SurfaceStance { height, heading, ..SurfaceStance::new(body.id(), place) };
        if !self.faces {
            return Ok(stance.facing_horizon(body.radius(), field));
        }
        let eye = place.to_vec3() * (moment.ground_radius(body, place) + height);
        let target = FRAC_PI_2 - angle_between(place.to_vec3(), search.target - eye);
        let pitch = target - min(self.elevation.abs() / 2.0, 0.3 * field).copysign(self.elevation);
        Ok(SurfaceStance { pitch: pitch.clamp(-FRAC_PI_2, FRAC_PI_2), ..stance })
    }
}

/// How far a smooth horizon is under the level, in radians.
pub(super) fn dip(radius: f64, height: f64) -> f64 {
    acos(radius / (radius + height))
}

impl SurfaceStance {
    /// The same stance, pitched to put the horizon a little over the middle of a vertical field.
    pub(crate) fn facing_horizon(self, radius: f64, field: f64) -> Self {
        Self { pitch: max(-dip(radius, self.height) - 0.12 * field, -FRAC_PI_2), ..self }
    }
}

/// Vectors are in the body's fixed axes, from its centre.
struct Search<'a> {
    outlook: Outlook,
    body: &'a Body,
    ground: Option<Ground<'a>>,
    target: Vec3,
    star: Vec3,
}

impl<'a> Search<'a> {
    fn new(mut outlook: Outlook, body: &'a Body, moment: &Moment<'a>) -> Result<Self, ViewError> {
        if body.light().is_some() {
            return Err(ViewError::NoGround(body.name().into()));
        }
        if outlook.target == Some(body.id()) {
            return Err(ViewError::Impossible(format!("{} is not in its own sky", body.name())));
        }
        let ceiling = SurfaceStance::MOST_RADII * body.radius();
        outlook.height = max(min(outlook.height, ceiling), SurfaceStance::LEAST_HEIGHT);
        let centre = (moment.universe().frame_of(body.id()), Vec3::ZERO);
        let star = moment.key_star(centre).map_or(Vec3::RIGHT, |(_, toward)| toward);
        let target =
            outlook.target.map_or(Ok(star), |id| moment.sight(centre, Subject::Body(id)))?;
        let fixed = body.orientation_at(moment.date).rotation().inverse();
        Ok(Self {
            outlook,
            body,
            ground: moment.ground(body),
            target: fixed * target,
            star: fixed * star,
        })
    }

    /// The target's angle over the level.
    fn elevation(&self) -> f64 {
        let dip = dip(self.body.radius(), self.outlook.height);
        // A landscape's light is wanted as far as the horizon.
        min(self.outlook.elevation + if self.outlook.faces { -dip } else { dip }, FRAC_PI_2)
    }

    /// The place, at an angle round the point under the target, that has the right elevation.
    fn on_circle(&self, round: f64, radius: f64) -> Place {
        let parallax = asin(min(radius / self.target.length() * cos(self.elevation()), 1.0));
        let ((sine, cosine), (y, x)) =
            (sin_cos(FRAC_PI_2 - self.elevation() - parallax), sin_cos(round));
        let axes = Quat::look_at(self.target, Vec3::UP);
        direction_of(axes * Vec3::new(x * sine, y * sine, -cosine))
    }

    fn candidates(&self) -> Result<Vec<Place>, ViewError> {
        let radius = self.body.mean_radius() + self.outlook.height;
        let circle = |count: u32| -> Vec<_> {
            (0..=count)
                .map(|n| self.on_circle(TAU * f64::from(n) / f64::from(count), radius))
                .collect()
        };
        if !self.outlook.shore {
            return Ok(circle(TRIED));
        }
        let dry = || ViewError::Impossible(format!("{} has no sea", self.body.name()));
        let ground = self.ground.filter(|ground| ground.terrain().has_sea()).ok_or_else(dry)?;
        Ok(shores(ground, &circle(TRIED_FOR_SHORE)).collect())
    }

    /// The level unit vector that the eye looks along.
    fn facing(&self, place: Place) -> Vec3 {
        let up = place.to_vec3();
        let toward = (self.target - up * self.target.dot(up)).try_normalize();
        let toward = toward.unwrap_or_else(|| Quat::look_at(up, Vec3::UP) * Vec3::UP);
        if self.outlook.faces { toward } else { Quat::from_axis_angle(up, -SIDE_LIGHT) * toward }
    }

    /// How good a picture a place gives. A unit is about the least that is worth moving for.
    fn score(&self, place: Place) -> f64 {
        let (up, star) = (place.to_vec3(), self.star.normalize());
        let sun = asin(up.dot(star).clamp(-1.0, 1.0));
        let light = match self.outlook.target {
            Some(_) => {
                let is_ahead = smoothstep(0.3, 0.9, self.facing(place).dot(star));
                8.0 * smoothstep(-0.02, 0.12, sun)
                    - 3.0 * (sun - MODELLING_LIGHT).abs()
                    - 3.0 * is_ahead
            }
            // The star sinks where the ground turns away from it.
            None => -2.0 * (Vec3::UP.cross(up).dot(star) * self.body.spin_rate()).signum(),
        };
        light - up.y * up.y + self.ground.map_or(0.0, |ground| self.score_view(ground, place))
    }

    fn score_view(&self, ground: Ground<'_>, place: Place) -> f64 {
        let (up, facing, size) = (place.to_vec3(), self.facing(place), self.body.radius());
        let ahead = |n: u32| {
            let distance = mix_ratio(VIEW.0, VIEW.1 * size, f64::from(n) / f64::from(AHEAD - 1));
            direction_of(up + facing * (distance / size))
        };
        let places: Vec<_> = [place].into_iter().chain((0..AHEAD).map(ahead)).collect();
        let heights = ground.heights(&places);
        let point = |n: usize| {
            places[n].to_vec3() * (ground.terrain().datum_radius(places[n]) + heights[n])
        };
        let eye = point(0) + up * self.outlook.height;
        let angles: Vec<_> = (1..places.len())
            .map(|n| point(n) - eye)
            .map(|to| atan2(to.dot(up), to.dot(facing)))
            .collect();
        let (near, far) = angles.split_at(angles.len() / 2);
        let [near, far] = [near, far].map(|angles| angles.iter().copied().fold(-FRAC_PI_2, max));

        let is_blocked = self.outlook.faces
            && max(near, far) > self.elevation() - 0.25 * self.outlook.elevation.abs();
        // Distant ground that shows over the foreground gives the picture its depth.
        let vista = 3.0 * smoothstep(-0.03, 0.08, far - near) - 10.0 * max(max(near, far), 0.0);
        let sea =
            heights.iter().filter(|&&h| is_sea(ground, h)).count() as f64 / heights.len() as f64;
        let water = if self.outlook.shore {
            12.0 * sea * (1.0 - f64::from(ground.cover(places[places.len() / 2]).ice) / 255.0)
        } else {
            -6.0 * f64::from(u8::from(is_sea(ground, heights[0])))
        };
        vista + water - 20.0 * f64::from(u8::from(is_blocked))
    }
}
