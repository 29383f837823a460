//! Terrain, as meshes that are made on threads of their own.

use std::num::NonZeroUsize;

use bevy::asset::RenderAssetUsages;
use bevy::mesh::{Indices, PrimitiveTopology};
use bevy::platform::cell::SyncCell;
use bevy::prelude::*;
use farpoint::tasks::{InlineWorker, Pool, Registry, ThreadWorker, WorkerPort};
use farpoint::universe::heightfields::{HeightfieldTask, PooledSource};
use farpoint::view::ground::{Detail, Meshes, PatchMesh, ShownPatch};
use farpoint::{BodyId, Universe};

use crate::{LatestScene, to_bevy};

type Source = PooledSource<Box<dyn WorkerPort + Send>>;

/// A piece of ground. It comes with a `Mesh3d` that has normals and colours, and needs only a material. The
/// plugin makes, reshapes and hides these.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[require(Transform, Visibility)]
#[non_exhaustive]
pub struct GroundPatch {
    /// Whose ground it is at present.
    pub body: BodyId,
}

/// How far the ground has come.
#[derive(Resource, Clone, Debug, Default)]
#[non_exhaustive]
pub struct GroundStatus {
    /// Whether all that the camera needs is there.
    pub is_settled: bool,
    /// The bodies that have patches in view, and so need no sphere.
    pub bodies: Vec<BodyId>,
}

#[derive(Resource)]
pub struct Ground {
    meshes: SyncCell<Meshes<Source>>,
    /// The entity of each slot that has been used.
    entities: Vec<Option<Entity>>,
}

impl Ground {
    pub fn new(detail: Detail) -> Self {
        let meshes = Meshes::new(detail);
        Self {
            entities: vec![None; meshes.streamer().detail().slots],
            meshes: SyncCell::new(meshes),
        }
    }
}

/// Half of the cores, or where there can be no threads, one tile a frame.
fn open(universe: &Universe) -> Source {
    let tasks = || Registry::new().with(HeightfieldTask::new(universe));
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let worker: Box<dyn WorkerPort + Send> =
        match ThreadWorker::new(tasks(), NonZeroUsize::new(cores / 2).unwrap_or(NonZeroUsize::MIN))
        {
            Ok(threads) => Box::new(threads),
            Err(_) => Box::new(InlineWorker::new(tasks())),
        };
    PooledSource::new(universe, Pool::new(worker))
}

fn mesh_of(patch: &ShownPatch<'_>) -> Mesh {
    let colours =
        Vec::from_iter(patch.albedos.iter().map(|&[red, green, blue]| [red, green, blue, 1.0]));
    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, patch.mesh.positions.clone())
        .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, patch.mesh.normals.clone())
        .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, colours)
        .with_inserted_indices(Indices::U16(PatchMesh::triangles().flatten().collect()))
}

pub fn stream(
    scene: Res<LatestScene>,
    ground: ResMut<Ground>,
    mut status: ResMut<GroundStatus>,
    mut assets: ResMut<Assets<Mesh>>,
    mut patches: Query<(&mut Transform, &mut Visibility), With<GroundPatch>>,
    mut commands: Commands,
) {
    let Ground { meshes, entities } = ground.into_inner();
    let mut unseen = entities.clone();
    status.bodies.clear();
    meshes.get().update(&scene, open, |shown| {
        let (body, place) = (scene.bodies[shown.body].id, to_bevy(shown.transform));
        let entity = *entities[shown.slot].get_or_insert_with(|| commands.spawn(place).id());
        if shown.is_new {
            commands
                .entity(entity)
                .insert((GroundPatch { body }, Mesh3d(assets.add(mesh_of(&shown)))));
        }
        if let Ok((mut transform, mut visibility)) = patches.get_mut(entity) {
            _ = (transform.set_if_neq(place), visibility.set_if_neq(Visibility::Inherited));
        }
        unseen[shown.slot] = None;
        status.bodies.push(body);
    });
    for entity in unseen.into_iter().flatten() {
        _ = patches
            .get_mut(entity)
            .map(|(_, mut visibility)| visibility.set_if_neq(Visibility::Hidden));
    }
    status.bodies.dedup();
    status.is_settled = meshes.get().streamer().is_settled();
}
