//! Runs a Farpoint [`Session`] in Bevy.
//!
//! The plugin steps the session on Bevy's clock, and keeps an entity for each craft, body and patch of
//! ground. Their transforms are in render space, whose origin follows the camera, so single floats hold
//! them anywhere in the galaxy. It draws nothing itself: observe `On<Add, FarpointCraft>` and the like, and give
//! each its model.
//!
//! ```no_run
//! use bevy::prelude::*;
//! use farpoint::{Scenario, Session};
//! use farpoint_bevy::{FarpointCamera, Farpoint, FarpointPlugin};
//!
//! let mut session = Session::open(&Scenario::built_in("orbit")?)?;
//! session.execute("follow ship")?;
//! App::new()
//!     .add_plugins((DefaultPlugins, FarpointPlugin::default()))
//!     .insert_resource(Farpoint::new(session))
//!     .add_systems(Startup, |mut commands: Commands| _ = commands.spawn((Camera3d::default(), FarpointCamera)))
//!     .run();
//! # Ok::<(), farpoint::harness::Error>(())
//! ```

mod ground;
mod mirror;

use bevy::platform::cell::SyncCell;
use bevy::prelude::*;
use bevy::transform::TransformSystems;
pub use farpoint;
use farpoint::Session;
use farpoint::view::ground::Detail;
use farpoint::view::{Scene, Viewport};

pub use self::ground::{GroundPatch, GroundStatus};
pub use self::mirror::{FarpointBody, FarpointCamera, FarpointCraft, Sunlight};

/// Does nothing until there is a [`Farpoint`] resource.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FarpointPlugin {
    /// How fine the ground is. With `None`, there is none.
    pub ground: Option<Detail>,
}

/// The session. Give it verbs and commands from any system.
#[derive(Resource)]
pub struct Farpoint(SyncCell<Session>);

/// What the camera saw in the latest frame, with the projectiles, stars and paths that get no entities.
#[derive(Resource, Debug, Deref)]
pub struct LatestScene(Scene);

/// One of the world's events. Those that a verb causes at once are in its reply instead.
#[derive(Message, Clone, Debug, Deref)]
pub struct WorldEvent(pub farpoint::Event);

/// When the plugin works.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FarpointSystems {
    /// In `PreUpdate`: runs the world for the frame's virtual time, and writes its events.
    Step,
    /// In `PostUpdate`: takes the scene, and makes, moves and removes entities to match.
    Mirror,
}

impl Default for FarpointPlugin {
    fn default() -> Self {
        let mut detail = Detail::default();
        (detail.cell_pixels, detail.slots) = (8.0, 768);
        Self { ground: Some(detail) }
    }
}

impl Plugin for FarpointPlugin {
    fn build(&self, app: &mut App) {
        let is_open = resource_exists::<Farpoint>;
        let mirror = (look, mirror::crafts, mirror::bodies, mirror::eye, mirror::sunlight).chain();
        app.add_message::<WorldEvent>()
            .configure_sets(PreUpdate, FarpointSystems::Step.run_if(is_open))
            .configure_sets(
                PostUpdate,
                FarpointSystems::Mirror.run_if(is_open).before(TransformSystems::Propagate),
            )
            .add_systems(PreUpdate, step.in_set(FarpointSystems::Step))
            .add_systems(PostUpdate, mirror.in_set(FarpointSystems::Mirror));
        if let Some(detail) = self.ground {
            app.insert_resource(ground::Ground::new(detail))
                .init_resource::<GroundStatus>()
                .add_systems(
                    PostUpdate,
                    ground::stream.after(look).in_set(FarpointSystems::Mirror),
                );
        }
    }
}

impl Farpoint {
    /// Hands a session to Bevy.
    pub fn new(session: Session) -> Self {
        Self(SyncCell::new(session))
    }

    /// The session. It cannot be shared between threads, so even reading it takes a `ResMut`.
    pub fn session(&mut self) -> &mut Session {
        self.0.get()
    }
}

fn step(mut farpoint: ResMut<Farpoint>, time: Res<Time>, mut events: MessageWriter<WorldEvent>) {
    events.write_batch(farpoint.session().frame(time.delta_secs_f64()).into_iter().map(WorldEvent));
}

fn look(
    mut farpoint: ResMut<Farpoint>,
    time: Res<Time>,
    eyes: Query<&Camera, With<FarpointCamera>>,
    mut commands: Commands,
) {
    let size =
        eyes.iter().find_map(Camera::physical_viewport_size).unwrap_or(UVec2::new(1280, 720));
    let scene = farpoint.session().scene(Viewport::new(size.x, size.y), time.delta_secs_f64());
    commands.insert_resource(LatestScene(scene));
}

/// One of Farpoint's transforms in render space, as Bevy's. Their axes are the same.
pub fn to_bevy(transform: farpoint::Transform) -> Transform {
    let single =
        |vector: farpoint::Vec3| Vec3::from_array(vector.to_array().map(|part| part as f32));
    let farpoint::Quat { x, y, z, w } = transform.rotation;
    Transform {
        translation: single(transform.position),
        rotation: Quat::from_array([x, y, z, w].map(|part| part as f32)),
        scale: single(transform.scale),
    }
}
