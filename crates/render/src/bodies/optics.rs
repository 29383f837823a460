//! How a body's air scatters light, worked out from what it is made of.

use bytemuck::{Pod, Zeroable};
use farpoint_universe::{Body, Gas, Liquid, WorldType};
use farpoint_view::Rgb;

/// The optical depth of Earth's gas, straight up, at sRGB's primaries.
const EARTH_GAS: Rgb = [0.053, 0.103, 0.24];
/// The same of its ozone.
const EARTH_OZONE: Rgb = [0.03, 0.027, 0.0008];
/// The moles over a square metre of Earth.
const EARTH_COLUMN: f32 = 3.57e5;
/// Deeper air than this many of Earth's is drawn as this. It would hide the ground, and the
/// tables' account of repeated scattering fails there.
const MOST_GAS: f32 = 2.5;
/// Air is drawn to this many scale heights.
const DEPTH: f32 = 11.0;

/// `Air` in `medium.wgsl`. Lengths are in the body's radii.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub(super) struct Air {
    gas: Rgb,
    gas_height: f32,
    haze: Rgb,
    haze_height: f32,
    haze_loss: Rgb,
    pub depth: f32,
    haze_lobe: Rgb,
    ozone_height: f32,
    ozone: Rgb,
    albedo: f32,
}

/// What hides a body's ground. The numbers are those of `body.wgsl`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cover {
    Clear = 0,
    Weather = 1,
    Overcast = 2,
    Giant = 3,
}

impl Cover {
    pub fn of(body: &Body) -> Self {
        let facts = body.facts();
        let rains = facts.sea.is_some_and(|sea| sea.liquid == Liquid::Water);
        match facts.world {
            _ if !body.is_solid() => Self::Giant,
            _ if body.atmosphere().is_none() => Self::Clear,
            Some(WorldType::Hothouse | WorldType::Hazy) => Self::Overcast,
            Some(WorldType::Tundra) => Self::Weather,
            _ if rains => Self::Weather,
            _ => Self::Clear,
        }
    }
}

/// Dust, smog or droplets.
struct Haze {
    /// Straight up.
    depth: Rgb,
    /// In scale heights of the gas.
    height: f32,
    /// The share of what it stops that it scatters.
    albedo: Rgb,
    lobe: Rgb,
}

impl Haze {
    fn of(world: Option<WorldType>) -> Self {
        let (depth, height, albedo, lobe) = match world {
            // Grains as large as light's waves send blue forward, so the sunset is blue.
            Some(WorldType::Desert | WorldType::Lava) => {
                ([0.3; 3], 1.0, [0.96, 0.76, 0.52], [0.58, 0.68, 0.79])
            }
            Some(WorldType::Hazy) => ([1.6, 2.1, 2.8], 2.0, [0.95, 0.74, 0.42], [0.6; 3]),
            Some(WorldType::Hothouse) => ([1.2; 3], 1.1, [0.99, 0.96, 0.86], [0.7; 3]),
            Some(WorldType::GasGiant | WorldType::IceGiant | WorldType::SubNeptune) => {
                ([0.02; 3], 1.0, [0.95, 0.92, 0.85], [0.7; 3])
            }
            _ => ([0.04, 0.045, 0.052], 0.17, [0.95; 3], [0.78; 3]),
        };
        Self { depth, height, albedo, lobe }
    }
}

impl Air {
    pub fn of(body: &Body) -> Option<Self> {
        let (atmosphere, air) = (body.atmosphere()?, body.facts().air?);
        let column = atmosphere.surface_density() * atmosphere.scale_height() / air.molar_mass();
        let strength: f32 = air.gases().map(|(gas, share)| scattering(gas) * share as f32).sum();
        // A giant is seen to its cloud tops, well above the datum.
        let above_ground = if body.is_solid() { 1.0 } else { 0.12 };
        let earths = (column as f32 / EARTH_COLUMN * strength * above_ground).min(MOST_GAS);
        let oxygen = air.gases().find(|(gas, _)| *gas == Gas::Oxygen).map_or(0.0, |part| part.1);
        // Water split by starlight leaves some ozone even where nothing lives.
        let wet = if Cover::of(body) == Cover::Weather { 0.6 } else { 0.0 };
        let ozone = (oxygen as f32 / 0.21).clamp(wet, 1.0);

        let gas_height = ((atmosphere.scale_height() / body.radius()) as f32).min(0.02);
        let haze = Haze::of(body.facts().world);
        let (haze_height, ozone_height) = (haze.height * gas_height, 3.0 * gas_height);
        // The thinnest air cannot hold dust up.
        let haze_loss = haze.depth.map(|depth| depth * (earths * 40.0).min(1.0) / haze_height);
        Some(Self {
            gas: EARTH_GAS.map(|depth| depth * earths / gas_height),
            gas_height,
            haze: [0, 1, 2].map(|part| haze_loss[part] * haze.albedo[part]),
            haze_height,
            haze_loss,
            depth: DEPTH * gas_height.max(haze_height),
            haze_lobe: haze.lobe,
            ozone_height,
            ozone: EARTH_OZONE.map(|depth| depth * ozone / (0.6 * ozone_height)),
            albedo: if body.is_solid() { 0.12 } else { 0.45 },
        })
    }

    /// Where the layer of cloud is.
    pub fn cloud_height(&self, cover: Cover) -> f32 {
        self.gas_height * if cover == Cover::Overcast { 4.2 } else { 0.6 }
    }
}

/// Rayleigh's cross-section over that of Earth's air, from the squares of their refractivities.
fn scattering(gas: Gas) -> f32 {
    match gas {
        Gas::Hydrogen => 0.21,
        Gas::Helium => 0.014,
        Gas::Oxygen | Gas::Argon => 0.88,
        Gas::CarbonDioxide | Gas::Methane => 2.3,
        Gas::CarbonMonoxide => 1.3,
        Gas::Water => 0.75,
        Gas::SulfurDioxide => 5.0,
        _ => 1.03,
    }
}

#[cfg(test)]
mod tests {
    use farpoint_universe::Universe;

    use super::*;

    fn green_depth(name: &str) -> Option<f32> {
        let universe = Universe::new();
        let air = Air::of(&universe.body(universe.find(name).unwrap()))?;
        Some(air.gas[1] * air.gas_height)
    }

    #[test]
    fn gas_has_its_measured_optical_depth() {
        // At 550 nm: 0.097 on Earth, and two or three thousandths on Mars.
        assert!((green_depth("earth").unwrap() - 0.097).abs() < 0.01);
        assert!((0.002..0.004).contains(&green_depth("mars").unwrap()));
        assert_eq!(green_depth("moon"), None);
    }
}
