//! The colour and the strength of starlight.

use core::f64::consts::{LN_10, PI};

use farpoint_math::portable::{acos, exp, max, min, sin};

/// Linear red, green and blue, with sRGB's primaries.
pub type Rgb = [f32; 3];

/// The colour of a black body at a temperature in kelvins, with a luminance of 1. The Sun is white.
pub fn colour_of(temperature: f64) -> Rgb {
    /// Planck's second radiation constant, m·K.
    const C2: f64 = 1.438_777e-2;
    const PRIMARIES: [f64; 3] = [612e-9, 549e-9, 465e-9];
    let glow = |length: f64, kelvins: f64| 1.0 / (exp(C2 / (length * kelvins)) - 1.0);
    let [r, g, b] = PRIMARIES.map(|at| glow(at, max(temperature, 500.0)) / glow(at, 5772.0));
    [r, g, b].map(|part| (part / (0.2126 * r + 0.7152 * g + 0.0722 * b)) as f32)
}

/// The illuminance of a star with this apparent visual magnitude, lux.
pub fn illuminance_of(magnitude: f64) -> f64 {
    const MAGNITUDE_ZERO: f64 = 2.54e-6;
    MAGNITUDE_ZERO * exp(-0.4 * LN_10 * magnitude)
}

/// A matt sphere's brightness over its brightness when full, from the cosine of its phase angle.
pub(crate) fn lambert_phase(cosine: f64) -> f64 {
    let cosine = min(max(cosine, -1.0), 1.0);
    let angle = acos(cosine);
    max((sin(angle) + (PI - angle) * cosine) / PI, 0.0)
}

/// The share of a star's disc that another disc leaves uncovered. All three are angles.
pub(crate) fn uncovered(star: f64, cover: f64, apart: f64) -> f64 {
    let most = min(cover * cover / (star * star), 1.0);
    1.0 - most * (1.0 - crate::curve::smoothstep((star - cover).abs(), star + cover, apart))
}
