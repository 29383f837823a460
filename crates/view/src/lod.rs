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

impl Tier {
    /// The flight lens at 1080 pixels, to which the thresholds' angles belong.
    const REFERENCE_PIXELS_PER_RADIAN: f64 = 848.0;
    /// Angular radii, in radians.
    const SURFACE: f64 = 0.12;
    const SPHERE: f64 = 2e-3;
    /// A diameter, in display pixels.
    const BILLBOARD: f64 = 1.0 / 3.0;

    /// The tier of a body with this angular radius. A longer lens or a larger picture raises it.
    pub fn of(angular_radius: f64, pixels_per_radian: f64) -> Self {
        let pixels = angular_radius * pixels_per_radian;
        let magnified = pixels / Self::REFERENCE_PIXELS_PER_RADIAN;
        // The ground underfoot matters in the smallest picture too.
        if angular_radius >= Self::SURFACE || magnified >= Self::SURFACE {
            Self::Surface
        } else if magnified >= Self::SPHERE {
            Self::Sphere
        } else if 2.0 * pixels >= Self::BILLBOARD {
            Self::Billboard
        } else {
            Self::Point
        }
    }
}
