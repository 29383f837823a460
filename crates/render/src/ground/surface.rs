//! What one body's ground is made of, as `surface.wgsl` reads it.

use bytemuck::{Pod, Zeroable};
use farpoint_math::portable::{exp, ln, max};
use farpoint_terrain::{Survey, Terrain};
use farpoint_view::colour_of;

/// Above this a sea is of lava, as in the terrain's palette, K.
const MOLTEN_SEA: f64 = 700.0;
/// Lava is at least this hot, K.
const LAVA: f64 = 1450.0;
/// A crust that is more active than this has open vents.
const VOLCANIC: f64 = 0.75;
/// Air of this pressure has half swept the dust away and half stops small meteors, Pa.
const THIN_AIR: f64 = 100.0;
/// The width over which the coarsest of the near patterns repeats, m.
const NEAR_PERIOD: f64 = 30.0;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct Surface {
    palette: [[f32; 4]; 12],
    glow: [f32; 4],
    squash: [f32; 3],
    stained: f32,
    airless: f32,
    cratered: f32,
    has_sea: f32,
    molten_sea: f32,
    map: u32,
    near_octave: i32,
    isotropic: f32,
    padding: f32,
}

impl Surface {
    /// `map` is the real map that is bound beside it, and `exposure` multiplies its glow.
    pub fn new(terrain: &Terrain, map: Option<Survey>, exposure: f64, isotropic: bool) -> Self {
        let (facts, it) = (terrain.facts(), terrain.palette());
        let ([dark, middling, pale], [grass, forest], [shallow, deep]) =
            (it.soil, it.plants, it.sea);
        let palette = [
            dark, middling, pale, it.rock, it.sand, it.lava, it.ejecta, grass, forest, it.ice,
            shallow, deep,
        ];
        let molten_sea = terrain.has_sea() && facts.temperature >= MOLTEN_SEA;
        let glows = molten_sea || (facts.activity > VOLCANIC && !it.stained);
        let heat = max(facts.temperature, LAVA);
        let luminance = if glows { (incandescence(heat) * exposure).clamp(0.0, 1e4) } else { 0.0 };
        let [a, b, c] = terrain.figure().semi_axes();
        let airless = THIN_AIR / (THIN_AIR + facts.pressure);
        let padded = |[r, g, b]: [f32; 3]| [r, g, b, 0.0];
        Self {
            palette: palette.map(padded),
            glow: padded(colour_of(heat).map(|part| part * luminance as f32)),
            squash: [a, c, b].map(|axis| (a * a / (axis * axis)) as f32),
            stained: it.stained.into(),
            airless: airless as f32,
            cratered: (airless * (1.0 - facts.activity)) as f32,
            has_sea: terrain.has_sea().into(),
            molten_sea: molten_sea.into(),
            map: match map {
                Some(Survey::Earth) => 1,
                Some(Survey::Moon) => 2,
                _ => 0,
            },
            // An octave is the square root of 13 finer than the last.
            near_octave: (2.0 * ln(2.0 * terrain.figure().mean_radius() / NEAR_PERIOD) / ln(13.0))
                .round() as i32,
            isotropic: isotropic.into(),
            padding: 0.0,
        }
    }
}

/// A black body's luminance in cd/m², by Wien's law from the old candela: 600,000 at 2,042 K.
fn incandescence(kelvins: f64) -> f64 {
    /// Planck's second constant over the wavelength that the eye gets most from such a glow, K.
    const WIEN: f64 = 24_700.0;
    6e5 * exp(WIEN / 2042.0 - WIEN / kelvins)
}
