//! Telling an observer where to go.

use farpoint_sim::EntityId;
use farpoint_space::BodyFixedDirection;
use farpoint_universe::BodyId;

use super::Observer;
use crate::camera::{Flight, Mount, Perch};
use crate::error::check_range;
use crate::{Aim, Boom, Framing, Outlook, Subject, SurfaceStance, SurveySite, Vantage, ViewError};

/// A chase camera starts this many of its craft's radii behind it, and this many radians over it.
const CHASE: (f64, f64) = (3.8, 0.26);
/// The longest that a move can be asked to take, s.
const LONGEST_MOVE: f64 = 3600.0;
/// A dolly from one arm to the other is eased over this long, s.
const HANDOVER: f64 = 0.35;

impl Observer {
    /// Moves to a vantage in one unbroken shot: in the seconds given, or else at its own pace. Zero
    /// seconds is a cut. A distance or a height that is out of bounds is brought within them.
    pub fn go(&mut self, vantage: Vantage, seconds: Option<f64>) -> Result<(), ViewError> {
        let vantage = vantage.bounded(&self.moment_for(vantage.subject()))?;
        self.move_to(vantage.into(), seconds)
    }

    pub(super) fn move_to(&mut self, mount: Mount, seconds: Option<f64>) -> Result<(), ViewError> {
        check_range("the time", seconds.unwrap_or(0.0), 0.0..=LONGEST_MOVE, " s")?;
        let moment = self.moment_for(mount.vantage.subject());
        let to = Perch::of(&mount, &moment)?;
        let start = self.shown.filter(|_| seconds != Some(0.0) && moment.date == self.date());
        let flight = start.map(|(shown, was_riding)| {
            let is_there = !self.is_moving() && was_riding == self.is_riding();
            let from = Some(self.mount()).filter(|_| is_there);
            Flight::new(from, shown, &to, seconds, &moment)
        });

        let is_observatory = mount.vantage.is_observatory();
        if self.stance().observatory != is_observatory {
            self.layers.top_mut().observatory = Some(is_observatory);
        }
        *if is_observatory { &mut self.observatory } else { self.ride.insert(mount) } = mount;
        self.shown = start.map(|(shown, _)| (shown, !is_observatory));
        match flight {
            Some(flight) => self.flight = Some(flight),
            None => self.cut(),
        }
        Ok(())
    }

    /// Ends a move and an adaptation at once, as a still picture wants.
    pub fn arrive(&mut self) {
        if self.is_moving() {
            self.cut();
        }
        self.meter.finish_adapting();
        self.stars.hurry();
    }

    /// The orbit arm that frames a subject with the present lens, or with `None` the galaxy.
    pub fn framing(
        &self,
        subject: Option<Subject>,
        framing: Framing,
    ) -> Result<Vantage, ViewError> {
        framing.vantage(subject, (&self.lens, self.viewport), &self.moment_for(subject))
    }

    /// The best stance on a body that has an outlook at the instant shown.
    pub fn outlook(&self, body: BodyId, outlook: Outlook) -> Result<SurfaceStance, ViewError> {
        let moment = self.moment_for(None);
        outlook.stance(&*moment.body(body)?, self.lens.field_of_view(), &moment)
    }

    /// The stance at a height over a place that faces north, with the horizon in the picture.
    pub fn standing(
        &self,
        body: BodyId,
        place: BodyFixedDirection,
        height: f64,
    ) -> Result<SurfaceStance, ViewError> {
        let (moment, stance) =
            (self.moment(), SurfaceStance { height, ..SurfaceStance::new(body, place) });
        let Vantage::Surface(stance) = Vantage::Surface(stance).bounded(&moment)? else {
            unreachable!()
        };
        Ok(stance.facing_horizon(moment.body(body)?.radius(), self.lens.field_of_view()))
    }

    /// A survey site of a body, if it has one of that kind.
    pub fn site(
        &self,
        body: BodyId,
        site: SurveySite,
    ) -> Result<Option<BodyFixedDirection>, ViewError> {
        let moment = self.moment();
        Ok(site.on(&*moment.body(body)?, &moment))
    }

    /// The usual place of a craft's chase camera.
    pub fn chase(&self, craft: EntityId) -> Result<Vantage, ViewError> {
        let radius = self.moment().radius(Subject::Entity(craft))?;
        Ok(Vantage::Chase(craft, Boom::new(CHASE.0 * radius, 0.0, CHASE.1)))
    }

    /// The stance at a height straight under the eye.
    pub fn stance_below(&self, height: f64) -> Result<SurfaceStance, ViewError> {
        check_range("the height", height, 0.0..=f64::INFINITY, " m")?;
        self.mount().stance_at(height, &self.moment())
    }

    /// The orbit arm straight over the eye from which the body under it is whole in the picture.
    pub fn orbit_above(&self) -> Result<Vantage, ViewError> {
        let (moment, nowhere) =
            (self.moment(), || ViewError::Impossible("there is no body under the eye".into()));
        let perch = Perch::of(&self.mount(), &moment)?;
        let mut arm = perch.orbit_arm(perch.frame.body().ok_or_else(nowhere)?, &moment)?;
        if let Vantage::Orbit(framed) = self.framing(Some(arm.subject), Framing::default())? {
            arm.boom.distance = framed.boom.distance;
        }
        Ok(Vantage::Orbit(arm))
    }

    /// Turns the head, in place of any turn that it had.
    pub fn set_aim(&mut self, aim: Aim) -> Result<(), ViewError> {
        aim.check().map(|()| self.mount_mut().aim = aim)
    }

    /// Turns the head to where a subject is now.
    pub fn aim_at(&mut self, subject: Subject) -> Result<(), ViewError> {
        let (moment, mount) = (self.moment(), self.mount());
        let perch = Perch::of(&mount, &moment)?;
        let direction = moment.sight((perch.frame, perch.pose().position), subject)?;
        *self.mount_mut() = mount.aimed_along(direction, &perch);
        Ok(())
    }

    /// Turns the head further to the right and up, in radians. What is not finite is ignored.
    pub fn turn(&mut self, right: f64, up: f64) {
        if (right + up).is_finite() {
            self.mount_mut().turn(right, up);
        }
    }

    /// Swings the eye round its subject, to its right and up, in radians. In a stance or a cockpit it
    /// turns the head. What is not finite is ignored.
    pub fn swing(&mut self, right: f64, up: f64) {
        if (right + up).is_finite() {
            self.mount_mut().swing(right, up);
        }
    }

    /// Drags the picture by some pixels to the right and down, so that what was grabbed follows.
    pub fn drag(&mut self, [right, down]: [f32; 2]) {
        let mount = self.mount();
        let rate = Perch::of(&mount, &self.moment()).map_or(0.0, |perch| mount.drag_rate(&perch));
        let rate = rate / self.lens.pixels_per_radian(self.viewport);
        self.swing(-f64::from(right) * rate, f64::from(down) * rate);
    }

    /// Multiplies the eye's height over its subject. It passes between orbit and the ground.
    pub fn dolly(&mut self, factor: f64) -> Result<(), ViewError> {
        check_range("the factor", factor, 1e-30..=1e30, "")?;
        let (from, to) = (self.mount(), self.mount().dollied(factor, &self.moment())?);
        if core::mem::discriminant(&from.vantage) != core::mem::discriminant(&to.vantage) {
            return self.move_to(to, Some(HANDOVER));
        }
        *self.mount_mut() = to;
        Ok(())
    }

    /// Moves a stance over the ground, by metres ahead and to the right.
    pub fn walk(&mut self, ahead: f64, right: f64) -> Result<(), ViewError> {
        [ahead, right]
            .into_iter()
            .try_for_each(|way| check_range("the way", way, -1e9..=1e9, " m"))?;
        let Vantage::Surface(stance) = self.vantage() else {
            return Err(ViewError::Impossible("the camera is not standing on a body".into()));
        };
        let radius = self.moment().radius(Subject::Body(stance.body))?;
        self.observatory.vantage = Vantage::Surface(stance.walked(ahead, right, radius));
        Ok(())
    }
}
