//! What any renderer needs of a world, with no GPU types.
//!
//! An [`Observer`] is one camera. Give it a snapshot on each frame, and it gives a [`Scene`]: every
//! body, craft, line and label, measured from the eye so that single floats can hold them. It has
//! nothing of the world but those snapshots, so it cannot change it. [`ground`] adds the terrain.
//!
//! ```
//! use farpoint_sim::World;
//! use farpoint_view::{Framing, Observer, Subject, Tier, Viewport};
//!
//! let world = World::builder("2026-03-01T00:00:00Z".parse()?).build();
//! let saturn = world.universe().find("saturn")?;
//!
//! let mut camera = Observer::new(world.snapshot());
//! let vantage = camera.framing(Some(Subject::Body(saturn)), Framing::default())?;
//! camera.go(vantage, Some(0.0))?;
//!
//! // On each frame:
//! camera.observe(world.snapshot());
//! let scene = camera.scene(Viewport::new(1920, 1080), 1.0, 1.0 / 60.0);
//!
//! let seen = scene.body(saturn).unwrap();
//! assert_eq!(seen.tier, Tier::Surface);
//! assert_eq!(scene.pixel_of(seen.offset), Some([960.0, 540.0]));
//! let [across, up] = [0, 5].map(|at| scene.projection_matrix(0.1).0[at]);
//! assert!((up / across - 16.0 / 9.0).abs() < 1e-9);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod camera;
mod curve;
mod error;
mod exposure;
pub mod ground;
mod host;
mod labels;
mod lens;
mod light;
mod livery;
mod lod;
mod moment;
mod observer;
mod origin;
mod path;
mod project;
mod scene;
mod stage;
mod stance;
mod stars;

pub use camera::{Aim, Boom, Framing, OrbitArm, Outlook, SurfaceStance, SurveySite, Vantage};
pub use error::ViewError;
pub use exposure::{Exposure, ExposureMode, Histogram};
pub use host::{RenderHost, TerrainStatus};
pub use lens::{Lens, Viewport};
pub use light::{Rgb, colour_of, illuminance_of};
pub use lod::Tier;
pub use observer::Observer;
pub use origin::{FloatingOrigin, Placement};
pub use scene::{
    BodyView, CraftView, Eye, KeyLight, Label, LabelKind, Occluder, ProjectileView, Scene,
    Starfield, Subject, Trace, TraceKind,
};
pub use stance::{Layer, LayerId, Layers, OrbitScope, Stance};
pub use stars::{FoundSky, SkyJob};
