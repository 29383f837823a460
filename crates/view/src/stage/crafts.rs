//! Craft and projectiles.

use std::collections::BTreeMap;

use farpoint_math::portable::{cbrt, max};
use farpoint_math::{State, Vec3};
use farpoint_sim::{EntityId, EntityState, Projectile, Status};
use farpoint_space::{Frame, FrameTree, Pose};
use farpoint_universe::FrameId;

use super::Stage;
use crate::livery::livery_of;
use crate::{CraftView, Placement, ProjectileView};

/// A craft with no collider fills a sphere to this density, kg/m³. So 40 t is 8 m in radius.
const BULK_DENSITY: f64 = 78.0;
/// No craft is drawn smaller, m.
const LEAST_RADIUS: f64 = 0.25;
/// Raising a craft onto its legs costs a sample of the terrain, so it is done within this many radii.
const RAISED_WITHIN: f64 = 2000.0;

/// The radius of a sphere that holds a craft, m.
pub(crate) fn size_of(entity: &EntityState) -> f64 {
    let reach = entity.collider.half_extents.length() + entity.collider.radius;
    if reach > 0.0 { reach } else { max(cbrt(entity.mass / BULK_DENSITY), LEAST_RADIUS) }
}

/// Surface frames in their bodies' fixed ones. Each costs a sample of the terrain.
#[derive(Clone, Debug, Default)]
pub(crate) struct Footings(BTreeMap<FrameId, Pose>);

/// The frame that was last asked for.
type Memo = Option<(FrameId, Option<Pose>)>;

/// Keeps the latest answer, since neighbours in id order are mostly alike.
fn recall<K: PartialEq, T: Copy>(memo: &mut Option<(K, T)>, key: K, find: impl FnOnce() -> T) -> T {
    match memo {
        Some((known, answer)) if *known == key => *answer,
        _ => memo.insert((key, find())).1,
    }
}

impl Stage<'_> {
    /// The craft that are in sight, in id order, but for the one that the eye is inside.
    pub fn crafts(
        &self,
        eye: Vec3,
        inside: Option<EntityId>,
        footings: &mut Footings,
    ) -> Vec<CraftView> {
        let entities = self.moment.now.entities();
        if footings.0.len() > 2 * entities.len() {
            footings.0.clear();
        }
        let (mut memo, mut crafts) = (None, Vec::with_capacity(entities.len()));
        let mut sized = None;
        let outside = self.moment.poses().filter(|(entity, _)| Some(entity.id) != inside);
        crafts.extend(outside.filter_map(|(entity, own)| {
            let frame = self.frame_pose(entity.frame, &mut memo, footings)?;
            let radius = recall(&mut sized, (entity.mass, entity.collider), || size_of(entity));
            let mut pose = frame.compose(own);
            if pose.position.length() < RAISED_WITHIN * radius {
                pose = frame.compose(self.moment.on_its_legs(entity, own));
            }
            let offset = pose.position;
            Some(CraftView {
                id: entity.id,
                offset,
                placement: Placement::compress(eye, offset, radius),
                orientation: pose.orientation,
                radius,
                collider: entity.collider,
                deck: entity.deck().cloned(),
                controls: entity.controls,
                colour: livery_of(entity.name.as_ref().map_or("", |name| name.as_str())),
                landed: entity.status == Status::Landed,
                body: entity.body,
                light: self.key_light(offset),
            })
        }));
        crafts
    }

    /// A craft's frame, from the eye.
    fn frame_pose(&self, frame: FrameId, memo: &mut Memo, footings: &mut Footings) -> Option<Pose> {
        let Frame::Surface(id, _) = frame else {
            return recall(memo, frame, || self.origin_of(frame));
        };
        let (fixed, date) = (Frame::BodyFixed(id), self.moment.date);
        let body = recall(memo, fixed, || {
            let (body, state) = self.find(id)?;
            Some(Pose::from_state(state).compose(body.orientation_at(date).pose()))
        })?;
        let footing = || self.moment.universe().reframe(Pose::IDENTITY, frame, fixed, date);
        Some(body.compose(*footings.0.entry(frame).or_insert_with(footing)))
    }

    /// The projectiles that are in sight.
    pub fn projectiles(&self) -> Vec<ProjectileView> {
        let (projectiles, back) = (self.moment.now.projectiles(), self.moment.back);
        let (mut memo, mut rounds) = (None, Vec::with_capacity(projectiles.len()));
        let earlier = self.moment.before.and_then(|(before, _)| before.projectiles().last());
        rounds.extend(projectiles.iter().filter_map(|round| {
            let is_new = back > 0.0 && earlier.is_none_or(|last| round.id > last.id);
            if is_new && self.is_unfired(round) {
                return None;
            }
            let frame = recall(&mut memo, round.frame, || self.origin_of(round.frame))?;
            let State { position, velocity } = round.state;
            let seen = frame.to_parent(State::new(position - velocity * back, velocity));
            let Projectile { radius, owner, .. } = *round;
            Some(ProjectileView { offset: seen.position, velocity: seen.velocity, radius, owner })
        }));
        rounds
    }

    /// Whether stepping a round back to the render time takes it into its gun.
    fn is_unfired(&self, round: &Projectile) -> bool {
        let owner = round.owner.and_then(|id| self.moment.now.entity(id));
        owner.filter(|owner| owner.frame == round.frame).is_some_and(|owner| {
            let State { position, velocity } = round.state - owner.pose.state();
            position.length() < size_of(owner) + velocity.length() * self.moment.back
        })
    }
}
