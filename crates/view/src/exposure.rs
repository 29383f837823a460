//! How light becomes pixels.

/// What a renderer multiplies light by.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Exposure {
    /// From cd/m² to a value that is white at 1, before tone mapping.
    pub multiplier: f64,
    /// The same for the stars, the galaxy and bodies too small to have a disc. Only enhanced exposure
    /// sets it higher.
    pub sky_multiplier: f64,
    /// Whether the exposure wants a [`Histogram`] of this frame.
    pub metered: bool,
}

/// How many pixels of a frame had each luminance, in half stops.
#[derive(Clone, Debug, PartialEq)]
pub struct Histogram {
    /// Bin `n` counts values from 2^(`LOWEST` + n/2) after exposure. The ends take all that is beyond.
    pub bins: [u32; 64],
    /// The [`Exposure::multiplier`] that the frame was drawn with.
    pub multiplier: f64,
}

impl Histogram {
    /// The power of two at which the first bin starts.
    pub const LOWEST: f64 = -20.0;
}
