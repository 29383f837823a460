//! The galaxy's own light, sampled from its model for the GPU. Lengths are parsecs.

use farpoint_galaxy::{MilkyWay, Population};
use farpoint_math::portable::{exp, ln, max};
use farpoint_math::units::PARSEC;
use farpoint_math::vec3;
use farpoint_space::UniverseVector;
use half::f16;

/// The disks' map: its texels each way, and half of its width.
pub(super) const DISK_SIDE: u32 = 224;
pub(super) const DISK_REACH: f64 = 20_480.0;
/// The bulge's texels along X, Z and up, and how far they reach. They crowd toward the centre as squares.
pub(super) const BULGE_SIZE: [u32; 3] = [56, 56, 12];
pub(super) const BULGE_REACH: [f64; 2] = [6500.0, 3600.0];
/// The heights in which the young, the mature, the old and the thick disk thin by a factor of e.
pub(super) const HEIGHTS: [f64; 4] = [70.0, 130.0, 300.0, 900.0];
/// Maps hold Suns in this many cubic parsecs, which keeps the faint rim within a half float's range.
pub(super) const VOLUME: f64 = 100.0;

/// Filled a row at a time, so that no frame waits for all of it.
#[derive(Default)]
pub(super) struct Survey {
    /// The light of each disk in the plane.
    pub disks: Vec<[f16; 4]>,
    /// The logarithm of the bulge's light, on one side of the plane.
    pub bulge: Vec<f16>,
}

impl Survey {
    /// Takes up to this many more texels, and tells whether it is done.
    pub fn advance(&mut self, texels: u32) -> bool {
        let [across, down, up] = BULGE_SIZE;
        for _ in 0..texels {
            let (disk, bulge) = (self.disks.len() as u32, self.bulge.len() as u32);
            if disk < DISK_SIDE * DISK_SIDE {
                let [x, z] = [disk % DISK_SIDE, disk / DISK_SIDE]
                    .map(|texel| signed(texel, DISK_SIDE) * DISK_REACH);
                self.disks.push(disks_at(x, z).map(|light| f16::from_f64(light * VOLUME)));
            } else if bulge < across * down * up {
                let [x, z] = [signed(bulge % across, across), signed(bulge / across % down, down)]
                    .map(|place| place * place.abs() * BULGE_REACH[0]);
                let rise = (f64::from(bulge / (across * down)) + 0.5) / f64::from(up);
                let light = light(Population::Bulge, x, rise * rise * BULGE_REACH[1], z);
                self.bulge.push(f16::from_f64(ln(max(light * VOLUME, 1e-6))));
            } else {
                return true;
            }
        }
        false
    }
}

/// A texel's middle, from -1 to 1.
fn signed(texel: u32, side: u32) -> f64 {
    f64::from(2 * texel + 1) / f64::from(side) - 1.0
}

fn light(population: Population, x: f64, y: f64, z: f64) -> f64 {
    let point = UniverseVector::from_metres(vec3(x, y, z) * PARSEC);
    point.map_or(0.0, |point| MilkyWay::light_of(population, point))
}

/// The model's thin disk is two disks of different heights. A second sample tells them apart.
fn disks_at(x: f64, z: f64) -> [f64; 4] {
    if x * x + z * z > DISK_REACH * DISK_REACH {
        return [0.0; 4];
    }
    let [_, mature, old, _] = HEIGHTS;
    let [level, raised] = [0.0, old].map(|y| light(Population::ThinDisk, x, y, z));
    let (mature_left, old_left) = (exp(-old / mature), exp(-1.0));
    let old = (raised - level * mature_left) / (old_left - mature_left);
    [light(Population::Young, x, 0.0, z), level - old, old, light(Population::ThickDisk, x, 0.0, z)]
}

#[cfg(test)]
mod tests {
    use farpoint_procedural::Seed;

    use super::*;

    #[test]
    fn four_layers_give_the_model_s_light_at_any_height() {
        let mut rng = Seed::new("layers").rng();
        for _ in 0..200 {
            let [x, y, z] = [12_000.0, 700.0, 12_000.0].map(|reach| rng.uniform(-reach, reach));
            let layers = disks_at(x, z).into_iter().zip(HEIGHTS);
            let drawn: f64 = layers.map(|(light, height)| light * exp(-y.abs() / height)).sum();
            let disks = [Population::Young, Population::ThinDisk, Population::ThickDisk];
            let model: f64 = disks.map(|disk| light(disk, x, y, z)).iter().sum();
            assert!((drawn / model - 1.0).abs() < 1e-3, "{drawn} for {model} at {x}, {y}, {z}");
        }
    }
}
