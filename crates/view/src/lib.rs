//! What any renderer needs of a world, with no GPU types.

mod exposure;
mod lens;
mod light;
mod lod;
mod origin;
mod scene;

pub use exposure::{Exposure, Histogram};
pub use lens::{Lens, Viewport};
pub use light::{Rgb, colour_of};
pub use lod::Tier;
pub use origin::{FloatingOrigin, Placement};
pub use scene::{
    BodyView, CraftView, Eye, KeyLight, Label, LabelKind, Occluder, RoundView, Scene, Starfield,
    Subject, Trace, TraceKind,
};
