//! The colour of starlight.

use farpoint_math::portable::{exp, max};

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
