//! The camera as an instrument.

use farpoint_math::portable::atan2;

/// A camera's optics. The field of view follows from them, and is never kept beside them.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Lens {
    /// m.
    pub focal_length: f64,
    /// Multiplies the focal length.
    pub zoom: f64,
    /// The focal length over the aperture.
    pub f_number: f64,
    /// The distance that is sharp, m. It may be infinite.
    pub focus: f64,
    /// s.
    pub shutter: f64,
    /// The sensor's speed.
    pub iso: f64,
}

/// A picture's size in display pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Viewport {
    /// Pixels.
    pub width: u32,
    /// Pixels.
    pub height: u32,
    /// Pixels to a point of text or a line's width.
    pub pixel_ratio: f32,
}

impl Lens {
    /// The sensor's height, m.
    pub const GAUGE: f64 = 0.024;

    /// The vertical field of view, in radians.
    pub fn field_of_view(&self) -> f64 {
        2.0 * atan2(Self::GAUGE, 2.0 * self.focal_length * self.zoom)
    }

    /// At the middle of the picture.
    pub fn pixels_per_radian(&self, viewport: Viewport) -> f64 {
        f64::from(viewport.height) * self.focal_length * self.zoom / Self::GAUGE
    }
}
