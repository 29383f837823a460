//! How much of a body is worth drawing.

/// A body's representation, chosen by its size in the picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Tier {
    /// Under a third of a pixel: a point of light.
    Point,
    /// A few pixels: a small disc.
    Billboard,
    /// A shaded globe.
    Sphere,
    /// Large enough for its ground to matter.
    Surface,
}
