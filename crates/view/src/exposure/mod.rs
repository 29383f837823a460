//! How light becomes pixels.

mod enhanced;

use farpoint_math::portable::{exp, max, min};

pub(crate) use enhanced::Enhanced;

use crate::Lens;
use crate::curve::{exp2, log2};

/// Where automatic exposure puts the metered light.
const METERED_LEVEL: f64 = 0.6;
/// The shares of a frame's pixels, darkest first, between which it is metered.
const METERED_PIXELS: (f64, f64) = (0.4, 0.999);
/// The time constants of adapting to a brighter scene and to a darker one, s.
const ADAPTATION: (f64, f64) = (0.4, 3.5);
/// Automatic exposure stays within these stops of the lens's own.
const AUTOMATIC_STOPS: (f64, f64) = (-24.0, 16.0);
/// A frame that was drawn within this many stops of its own metering is settled.
const SETTLED_STOPS: f64 = 0.2;

/// What decides the exposure.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ExposureMode {
    /// Worked out from the light at the eye, so that ground and stars both show at any distance.
    #[default]
    Enhanced,
    /// Metered from the frames before, as a camera does.
    Automatic,
    /// The lens's aperture, shutter and ISO.
    Manual,
}

impl ExposureMode {
    /// Its name in text and JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Enhanced => "enhanced",
            Self::Automatic => "automatic",
            Self::Manual => "manual",
        }
    }
}

/// What a renderer multiplies light by.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Exposure {
    /// From cd/m² to a value that is white at 1, before tone mapping.
    pub multiplier: f64,
    /// The same for the galaxy's glow, and through [`Scene::point_gain`](crate::Scene::point_gain) for
    /// stars. Only enhanced exposure sets it higher.
    pub sky_multiplier: f64,
    /// Whether the exposure wants a [`Histogram`] of this frame.
    pub metered: bool,
    /// Whether it is enhanced, and so free to show faint things as a developed photograph would.
    pub enhanced: bool,
}

impl Exposure {
    /// Sharp points would all be white at the exposure that shows the Milky Way, so they get this share.
    pub(crate) const POINT_SHARE: f64 = 0.16;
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

    /// The luminance-weighted mean of the metered pixels' logarithms, in stops over 1 cd/m².
    fn metered_stops(&self) -> Option<f64> {
        let total: f64 = self.bins.iter().copied().map(f64::from).sum();
        let (first, last) = (METERED_PIXELS.0 * total, METERED_PIXELS.1 * total);
        let (mut passed, mut weights, mut sum) = (0.0, 0.0, 0.0);
        for (bin, count) in (0..).map(f64::from).zip(self.bins.map(f64::from)) {
            let stops = Self::LOWEST + (bin + 0.5) / 2.0;
            let weight = max(min(passed + count, last) - max(passed, first), 0.0) * exp2(stops);
            (passed, weights, sum) = (passed + count, weights + weight, sum + weight * stops);
        }
        Some(sum / weights - log2(self.multiplier)).filter(|stops| stops.is_finite())
    }
}

/// A camera's exposure from frame to frame.
#[derive(Clone, Debug, Default)]
pub(crate) struct Meter {
    pub mode: ExposureMode,
    /// Stops.
    pub compensation: f64,
    /// The logarithm of automatic exposure's multiplier, and what it is adapting toward.
    adapting: Option<(f64, f64)>,
    /// The multipliers of the last frame that was metered, and of the last that was exposed.
    metered: f64,
    exposed: f64,
}

impl Meter {
    /// Forgets the frames before. The next histogram is followed at once.
    pub fn reset(&mut self) {
        self.adapting = None;
    }

    pub fn read(&mut self, histogram: &Histogram) {
        let Some(stops) = histogram.metered_stops() else { return };
        let wanted = log2(METERED_LEVEL) - stops;
        self.adapting = Some((self.adapting.map_or(wanted, |(now, _)| now), wanted));
        self.metered = histogram.multiplier;
    }

    pub fn finish_adapting(&mut self) {
        self.adapting = self.adapting.map(|(_, wanted)| (wanted, wanted));
    }

    pub fn is_settled(&self) -> bool {
        self.mode != ExposureMode::Automatic
            || self.adapting.is_some() && log2(self.exposed / self.metered).abs() < SETTLED_STOPS
    }

    pub fn expose(&mut self, lens: &Lens, enhanced: Enhanced, elapsed: f64) -> Exposure {
        let (multiplier, sky_multiplier) = match self.mode {
            ExposureMode::Enhanced => (enhanced.multiplier, Some(enhanced.sky_multiplier)),
            ExposureMode::Automatic => (self.adapt(lens, enhanced.multiplier, elapsed), None),
            ExposureMode::Manual => (lens.exposure_multiplier(), None),
        };
        let compensation = exp2(self.compensation);
        self.exposed = multiplier * compensation;
        Exposure {
            multiplier: self.exposed,
            sky_multiplier: sky_multiplier.unwrap_or(multiplier) * compensation,
            metered: self.mode == ExposureMode::Automatic,
            enhanced: self.mode == ExposureMode::Enhanced,
        }
    }

    /// Until there is a histogram, it goes by `guess`.
    fn adapt(&mut self, lens: &Lens, guess: f64, elapsed: f64) -> f64 {
        let own = log2(lens.exposure_multiplier());
        let limited = |stops: f64| stops.clamp(own + AUTOMATIC_STOPS.0, own + AUTOMATIC_STOPS.1);
        let Some((now, wanted)) = &mut self.adapting else { return exp2(limited(log2(guess))) };
        let (from, to) = (limited(*now), limited(*wanted));
        let lag = if to < from { ADAPTATION.0 } else { ADAPTATION.1 };
        *now = to + (from - to) * exp(-elapsed / lag);
        exp2(*now)
    }
}
