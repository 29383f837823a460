//! An entity for each thing in the scene.

use std::collections::BTreeMap;

use bevy::prelude::*;
use farpoint::view::Tier;
use farpoint::{BodyId, EntityId};

use crate::{LatestScene, to_bevy};

/// A craft, in its own metres with its nose to -Z. The plugin makes and removes these.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[require(Transform, Visibility)]
#[non_exhaustive]
pub struct FarpointCraft {
    /// Which.
    pub id: EntityId,
    /// Of a sphere that holds it, m.
    pub radius: f32,
    /// From 0 to 1.
    pub throttle: f32,
}

/// A star, planet or moon of the camera's system, scaled so that a sphere of radius 1 fits it. The plugin
/// makes and removes these.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[require(Transform, Visibility)]
#[non_exhaustive]
pub struct FarpointBody {
    /// Which.
    pub id: BodyId,
    /// How much of it is worth drawing.
    pub tier: Tier,
}

/// Put it on your camera, and that follows the session's: its verbs `follow`, `look` and `visit` move it.
#[derive(Component, Clone, Copy, Debug, Default)]
#[require(Transform)]
pub struct FarpointCamera;

/// Put it on a directional light, and that shines from the nearest body's star.
#[derive(Component, Clone, Copy, Debug, Default)]
#[require(Transform)]
pub struct Sunlight;

/// Makes the entities that have a component match a list.
fn reconcile<C: Component<Mutability = bevy::ecs::component::Mutable> + PartialEq, K: Ord>(
    commands: &mut Commands,
    present: &mut Query<(Entity, &mut C, &mut Transform)>,
    wanted: impl Iterator<Item = (C, farpoint::Transform)>,
    key: impl Fn(&C) -> K,
) {
    let mut wanted =
        BTreeMap::from_iter(wanted.map(|(part, place)| (key(&part), (part, to_bevy(place)))));
    for (entity, mut part, mut place) in present {
        match wanted.remove(&key(&part)) {
            Some(now) => _ = (part.set_if_neq(now.0), place.set_if_neq(now.1)),
            None => commands.entity(entity).despawn(),
        }
    }
    wanted.into_values().for_each(|new| _ = commands.spawn(new));
}

pub fn crafts(
    scene: Res<LatestScene>,
    mut present: Query<(Entity, &mut FarpointCraft, &mut Transform)>,
    mut commands: Commands,
) {
    let wanted = scene.crafts.iter().map(|seen| {
        let craft = FarpointCraft {
            id: seen.id,
            radius: seen.radius as f32,
            throttle: seen.controls.throttle as f32,
        };
        (craft, seen.placement.transform(seen.orientation))
    });
    reconcile(&mut commands, &mut present, wanted, |craft| craft.id);
}

pub fn bodies(
    scene: Res<LatestScene>,
    mut present: Query<(Entity, &mut FarpointBody, &mut Transform)>,
    mut commands: Commands,
) {
    let wanted = scene.bodies.iter().map(|seen| {
        let mut place = seen.placement.transform(seen.orientation);
        place.scale *= seen.radius;
        (FarpointBody { id: seen.id, tier: seen.tier }, place)
    });
    reconcile(&mut commands, &mut present, wanted, |body| body.id);
}

pub fn eye(
    scene: Res<LatestScene>,
    eyes: Query<(&mut Transform, Option<&mut Projection>), With<FarpointCamera>>,
) {
    let (position, rotation) = (scene.eye.position, scene.eye.orientation);
    for (mut place, projection) in eyes {
        *place = to_bevy(farpoint::Transform { position, rotation, scale: farpoint::Vec3::ONE });
        if let Some(Projection::Perspective(lens)) = projection.map(Mut::into_inner) {
            (lens.fov, lens.far) =
                (scene.lens.field_of_view() as f32, farpoint::view::Placement::STAR_SHELL as f32);
        }
    }
}

pub fn sunlight(scene: Res<LatestScene>, lights: Query<&mut Transform, With<Sunlight>>) {
    let Some(light) = scene.bodies.iter().rev().find_map(|body| body.light) else { return };
    let from_star = Vec3::from_array(light.direction.to_array().map(|part| -part as f32));
    lights.into_iter().for_each(|mut place| place.look_to(from_star, Vec3::Y));
}
