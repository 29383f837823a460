//! One frame's worth of things to draw.

use std::sync::Arc;

use farpoint_galaxy::{Sky, SystemId};
use farpoint_math::{Quat, Vec3};
use farpoint_sim::{Collider, Controls, Deck, EntityId};
use farpoint_space::{Date, Tick, UniverseVector};
use farpoint_terrain::Edits;
use farpoint_universe::{BodyId, FrameId, Universe};

use crate::path::Plotting;
use crate::{Exposure, FloatingOrigin, Lens, Placement, Rgb, Tier, Viewport};

/// All that one camera sees at one instant.
///
/// Every vector and rotation is in the axes of render space. An `offset` is true metres from the eye,
/// for a renderer with the depth range to use it. A [`Placement`] is the same thing in render space,
/// drawn nearer and smaller if it is far.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Scene {
    /// Where the bodies' facts and terrain come from.
    pub universe: Universe,
    /// The instant shown.
    pub date: Date,
    /// Render space.
    pub origin: FloatingOrigin,
    /// The camera.
    pub eye: Eye,
    /// Its optics.
    pub lens: Lens,
    /// The picture's size.
    pub viewport: Viewport,
    /// How light becomes pixels.
    pub exposure: Exposure,
    /// The stars of other systems.
    pub stars: Starfield,
    /// The bodies of the eye's system, stars included, from the farthest surface to the nearest.
    pub bodies: Vec<BodyView>,
    /// The craft.
    pub crafts: Vec<CraftView>,
    /// The projectiles.
    pub projectiles: Vec<ProjectileView>,
    /// Orbits and predicted paths.
    pub traces: Vec<Trace>,
    /// Names to write, most important first, with none overlapping or behind a body.
    pub labels: Vec<Label>,
    /// Whether bright lights have the streaks and ghosts of a real lens, as well as their glare.
    pub flare_artifacts: bool,
    pub(crate) plotting: Option<Plotting>,
}

/// Where a camera is. It looks along its own -Z, with +Y up.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Eye {
    /// The frame that it moves with.
    pub frame: FrameId,
    /// Its absolute position.
    pub location: UniverseVector,
    /// Its position in render space.
    pub position: Vec3,
    /// From its axes to render space's.
    pub orientation: Quat,
    /// Counts the times that it has jumped, so that a renderer can forget the frames before.
    pub cuts: u64,
}

/// The stars as seen from somewhere near the eye.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Starfield {
    /// The stars, in the universe's axes. It is the same `Arc` until the eye has gone far.
    pub sky: Arc<Sky>,
    /// From where their offsets and magnitudes were taken to the eye, in the universe's axes, m.
    pub shift: Vec3,
    /// From the universe's axes to render space's.
    pub rotation: Quat,
    /// The system whose stars are among the scene's bodies, and so are not to be drawn from here.
    pub home: Option<SystemId>,
}

/// The brightest star's light at a place, before any shadow or air.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct KeyLight {
    /// The unit vector toward the star.
    pub direction: Vec3,
    /// On a surface that faces it, lux.
    pub illuminance: f64,
    /// With a luminance of 1.
    pub colour: Rgb,
    /// Of the star's disc, radians.
    pub angular_radius: f64,
}

/// A sphere whose shadow may fall on a body.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Occluder {
    /// From the centre of the body that it shades to its own, m.
    pub position: Vec3,
    /// m.
    pub radius: f64,
    /// Whether it has air, which bends red light into its shadow.
    pub has_air: bool,
}

/// A star, planet, moon or small body.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BodyView {
    /// Which.
    pub id: BodyId,
    /// How much of it is worth drawing.
    pub tier: Tier,
    /// From the eye to its centre, m.
    pub offset: Vec3,
    /// Its centre in render space.
    pub placement: Placement,
    /// From its body-fixed axes to render space's.
    pub orientation: Quat,
    /// The eye in its body-fixed axes, m. Near the ground this is more exact than `offset` turned round.
    pub eye: Vec3,
    /// Its largest, m.
    pub radius: f64,
    /// The light that falls on it; `None` for a star.
    pub light: Option<KeyLight>,
    /// What the nearest large body reflects onto it, such as earthshine.
    pub shine: Option<KeyLight>,
    /// The bodies that come between it and its star, at most four.
    pub occluders: Vec<Occluder>,
    /// The light that the whole of it sends to the eye, lux, with its phase and any eclipse.
    pub illuminance: f64,
    /// Of that light, with a luminance of 1.
    pub colour: Rgb,
    /// What enhanced exposure multiplies its light by, if it is very dark. Otherwise 1.
    pub gain: f64,
    /// The pads and craters in its ground.
    pub edits: Option<Arc<Edits>>,
}

/// A craft.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CraftView {
    /// Which.
    pub id: EntityId,
    /// From the eye to its centre, m.
    pub offset: Vec3,
    /// Its centre in render space.
    pub placement: Placement,
    /// From its axes to render space's.
    pub orientation: Quat,
    /// Of a sphere that holds it, m. A craft with no collider is given a size from its mass.
    pub radius: f64,
    /// The shape that it touches with.
    pub collider: Collider,
    /// Its grids.
    pub deck: Option<Deck>,
    /// What its engines are doing, by hand, in a planned burn or under the autopilot.
    pub controls: Controls,
    /// Its livery. A name that starts with red, orange, yellow, green, blue or purple wears that.
    pub colour: Rgb,
    /// Whether it stands on the ground.
    pub landed: bool,
    /// The body that pulls on it.
    pub body: Option<BodyId>,
    /// The light that falls on it, before any body's shadow; `None` between the stars.
    pub light: Option<KeyLight>,
}

impl CraftView {
    /// In the world a craft lands on its centre. One with no grids is shown with its centre at least
    /// this many of its radii over the ground, so that it can stand on legs.
    pub const CLEARANCE: f64 = 0.8;
}

/// A projectile.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ProjectileView {
    /// From the eye, m.
    pub offset: Vec3,
    /// Relative to the eye, m/s.
    pub velocity: Vec3,
    /// m.
    pub radius: f64,
    /// The craft that fired it.
    pub owner: Option<EntityId>,
}

/// Something that can be named, picked or looked at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Subject {
    /// A body, which may be the star of another system.
    Body(BodyId),
    /// A craft.
    Entity(EntityId),
}

/// What a line stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TraceKind {
    /// A body's orbit, from the body round to the body again.
    BodyOrbit,
    /// The conic that a craft would coast on.
    CraftOrbit,
    /// A coasting leg of a prediction.
    Coast,
    /// A leg of a prediction under thrust.
    Burn,
}

/// A line through space.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Trace {
    /// What it stands for.
    pub kind: TraceKind,
    /// Whose it is.
    pub subject: Subject,
    /// From the eye, in the order in which they are reached, m.
    pub offsets: Vec<Vec3>,
    /// When each is reached, on a prediction. An orbit has none.
    pub ticks: Vec<Tick>,
    /// From 0 to 1. A line fades as it shrinks to nothing, or grows too large to tell anything.
    pub opacity: f32,
}

/// What a label names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LabelKind {
    /// A star.
    Star,
    /// A planet or a dwarf planet.
    Planet,
    /// A moon or a small body.
    Minor,
    /// A craft.
    Craft,
}

/// A name at a place in the picture.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Label {
    /// What it names.
    pub kind: LabelKind,
    /// Whose it is.
    pub subject: Subject,
    /// The words.
    pub text: String,
    /// The subject's centre, in pixels from the top left.
    pub pixel: [f32; 2],
    /// The subject's radius, in pixels.
    pub radius: f32,
}

impl Label {
    /// The words start this many points to the right of the subject's edge.
    pub const GAP: f32 = 9.0;
}
