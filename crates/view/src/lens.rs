//! The camera as an instrument.

use farpoint_math::portable::{atan2, tan};

use crate::ViewError;
use crate::curve::{exp2, log2};
use crate::error::{check_angle, check_range};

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

impl Viewport {
    /// A picture with one pixel to a point. A side of zero counts as one.
    pub fn new(width: u32, height: u32) -> Self {
        Self { width: width.max(1), height: height.max(1), pixel_ratio: 1.0 }
    }

    /// The same picture on a denser display. The ratio is kept from 0.25 to 16.
    #[must_use]
    pub fn with_pixel_ratio(self, ratio: f32) -> Self {
        Self { pixel_ratio: if ratio.is_nan() { 1.0 } else { ratio.clamp(0.25, 16.0) }, ..self }
    }

    /// Its width over its height.
    pub fn aspect(&self) -> f64 {
        f64::from(self.width) / f64::from(self.height)
    }
}

/// 1920 by 1080.
impl Default for Viewport {
    fn default() -> Self {
        Self::new(1920, 1080)
    }
}

impl Lens {
    /// The sensor's height, m.
    pub const GAUGE: f64 = 0.024;
    /// 65° high, at f/2.8, 1/60 s and ISO 100, focused at infinity.
    pub const FLIGHT: Self = Self {
        focal_length: 0.018_836_226_925_409_88,
        zoom: 1.0,
        f_number: 2.8,
        focus: f64::INFINITY,
        shutter: 1.0 / 60.0,
        iso: 100.0,
    };
    /// The same, but 45° high.
    pub const CINEMATIC: Self = Self { focal_length: 0.028_970_562_748_477_14, ..Self::FLIGHT };

    /// A blur of this many pixels across is taken to be sharp.
    const SHARP_PIXELS: f64 = 1.5;
    /// Of the light that diffraction is worked out for, m.
    const WAVELENGTH: f64 = 550e-9;

    /// The lens with no zoom and the focal length that gives this vertical field, in radians.
    pub fn with_field_of_view(self, angle: f64) -> Result<Self, ViewError> {
        check_angle("the field of view", angle, 0.002..=160.0)?;
        Ok(Self { focal_length: Self::GAUGE / (2.0 * tan(angle / 2.0)), zoom: 1.0, ..self })
    }

    /// Refuses optics that no picture can be made with.
    pub fn check(&self) -> Result<(), ViewError> {
        check_range("the focal length", self.focal_length * 1e3, 2.0..=1e6, " mm")?;
        check_range("the zoom", self.zoom, 0.01..=1e5, "")?;
        check_angle("the field of view", self.field_of_view(), 0.002..=160.0)?;
        check_range("the f-number", self.f_number, 0.5..=256.0, "")?;
        check_range("the focus", self.focus, 2.0 * self.length()..=f64::INFINITY, " m")?;
        check_range("the shutter", self.shutter, 1e-9..=1e5, " s")?;
        check_range("the ISO", self.iso, 1.0..=1e7, "")
    }

    /// The focal length with the zoom, m.
    fn length(&self) -> f64 {
        self.focal_length * self.zoom
    }

    /// The vertical field of view, in radians.
    pub fn field_of_view(&self) -> f64 {
        2.0 * atan2(Self::GAUGE, 2.0 * self.length())
    }

    /// At the middle of the picture.
    pub fn pixels_per_radian(&self, viewport: Viewport) -> f64 {
        f64::from(viewport.height) * self.length() / Self::GAUGE
    }

    /// The widest blur on the sensor that still looks sharp, m.
    pub fn blur_circle(&self, viewport: Viewport) -> f64 {
        Self::SHARP_PIXELS * Self::GAUGE / f64::from(viewport.height)
    }

    /// The nearest focus that leaves infinity sharp, m.
    pub fn hyperfocal(&self, viewport: Viewport) -> f64 {
        let length = self.length();
        length * length / (self.f_number * self.blur_circle(viewport)) + length
    }

    /// The nearest and the farthest distance that is sharp, m. The second may be infinite.
    pub fn depth_of_field(&self, viewport: Viewport) -> (f64, f64) {
        let (length, hyperfocal) = (self.length(), self.hyperfocal(viewport));
        // Divided through by the focus, which may be infinite.
        let near = (hyperfocal - length) / (1.0 + (hyperfocal - 2.0 * length) / self.focus);
        let far = (hyperfocal - length) / (hyperfocal / self.focus - 1.0);
        (near, if self.focus < hyperfocal { far } else { f64::INFINITY })
    }

    /// The width on the sensor to which diffraction spreads a point, m.
    pub fn airy_diameter(&self) -> f64 {
        2.44 * Self::WAVELENGTH * self.f_number
    }

    /// The least angle that diffraction leaves distinct, in radians.
    pub fn resolution(&self) -> f64 {
        self.airy_diameter() / (2.0 * self.length())
    }

    /// The exposure value, as at ISO 100. One more lets in half the light.
    pub fn exposure_value(&self) -> f64 {
        log2(self.f_number * self.f_number / self.shutter * 100.0 / self.iso)
    }

    /// From cd/m² to a value that is 1 where the sensor saturates.
    pub fn exposure_multiplier(&self) -> f64 {
        1.0 / (1.2 * exp2(self.exposure_value()))
    }
}

/// [`Lens::FLIGHT`].
impl Default for Lens {
    fn default() -> Self {
        Self::FLIGHT
    }
}
