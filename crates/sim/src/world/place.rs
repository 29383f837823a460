//! Putting a craft at a location.

use farpoint_math::{Quat, State, Vec3};
use farpoint_space::{Frame, FrameTree, Pose};
use farpoint_universe::BodyId;

use super::World;
use super::ground::upright;
use crate::boundary::depth;
use crate::entity::{Entity, Place};
use crate::{EventKind, Location, Plane, Refusal, Status};

/// A craft placed this little under the ground is on it, m.
const SURFACE_TOLERANCE: f64 = 1e-3;
/// A craft this near a body is in the universe, and the body's orbit need not be solved to show it, m.
const BY_A_BODY: f64 = 1e12;

impl World {
    /// Moves a draft, which keeps its orientation and loses its spin.
    pub(super) fn teleport(
        &mut self,
        draft: &mut Entity,
        location: Location,
    ) -> Result<(), Refusal> {
        let state = draft.state_at(self.universe(), self.tick);
        self.place(draft, location, self.draft_pose(draft, state).orientation, Vec3::ZERO)
    }

    pub(super) fn jump(&mut self, draft: &mut Entity, body: BodyId) -> Result<(), Refusal> {
        let (from, orbit) =
            (draft.place.frame(self.universe()), Location::parking(&self.universe().body(body)));
        self.let_go(draft);
        self.emit(draft, EventKind::Jump { from, body });
        self.teleport(draft, orbit)
    }

    /// Puts a draft at a location, with an orientation and a spin in the location's frame.
    pub(super) fn place(
        &mut self,
        draft: &mut Entity,
        location: Location,
        orientation: Quat,
        angular_velocity: Vec3,
    ) -> Result<(), Refusal> {
        let body = match location {
            Location::Flying(frame, _) => frame.body(),
            Location::Orbit(body, ..) | Location::Landed(body, _) | Location::Base(body, _) => {
                Some(body)
            }
        };
        body.map_or(Ok(()), |body| self.sky.mutations.check_stands(&self.universe().body(body)))?;

        let (frame, state) = match location {
            Location::Flying(frame, state) => (frame, state),
            Location::Orbit(body, elements, plane) => {
                let body = self.universe().body(body);
                let state = elements.to_state(body.mu());
                let state = state.map_err(|error| Refusal::BadOrbit(error.to_string()))?;
                let tilt = match plane {
                    Plane::Equator => Quat::from_arc(
                        Vec3::UP,
                        body.orientation_at(self.date()).rotation() * Vec3::UP,
                    ),
                    Plane::Ecliptic => Quat::IDENTITY,
                };
                (
                    Frame::Inertial(body.id()),
                    State::new(tilt * state.position, tilt * state.velocity),
                )
            }
            Location::Landed(body, site) => {
                self.stand(draft, body, site, site.direction(), upright(Quat::IDENTITY));
                return Ok(());
            }
            Location::Base(body, site) => {
                self.stand(draft, body, site, site.direction(), Quat::IDENTITY);
                return Ok(());
            }
        };

        let universe = self.universe();
        draft.place = Place::within(frame, state.position)?;
        let is_by_a_body = frame.body().is_some() && state.position.length() < BY_A_BODY;
        if !is_by_a_body && universe.locate(state.position, frame, self.date()).is_err() {
            return Err(Refusal::OutsideUniverse);
        }
        let pose = Pose { orientation, angular_velocity, ..Pose::from_state(state) };
        draft.status = Status::Coasting;
        self.set_pose(
            draft,
            universe.reframe(pose, frame, draft.place.frame(universe), self.date()),
        );

        let state = self.cross_spheres(draft, draft.state);
        if let Some(body) = draft.place.body().filter(|_| self.is_in_band(draft, state)) {
            let body = self.universe().body(body);
            let depth = depth(&self.sky, &body, state.position, self.tick);
            if depth > SURFACE_TOLERANCE {
                return Err(Refusal::InsideBody { body: body.name().into(), depth });
            }
            draft.status = Status::InBand;
            self.meet_ground(draft, 0.0);
        }
        Ok(())
    }
}
