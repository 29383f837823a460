//! A ring system from its inner edge to its outer.

use farpoint_procedural::Rng;
use farpoint_universe::{Body, Rings};
use farpoint_view::Rgb;

use super::sol_name;

pub(super) const TEXELS: usize = 4096;

/// From a radius in km outward: the optical depth at each end, how ragged it is, and the albedo.
type Zone = (f32, [f32; 2], f32, Rgb);

const DUSKY: Rgb = [0.36, 0.32, 0.28];
const TAWNY: Rgb = [0.74, 0.6, 0.44];
const CREAM: Rgb = [0.88, 0.75, 0.58];
const ASHEN: Rgb = [0.72, 0.64, 0.53];

#[rustfmt::skip]
const SATURN: &[Zone] = &[
    // The C ring, with the Colombo and Maxwell gaps and the outer plateaus.
    (74_658.0, [0.04, 0.08], 0.7, DUSKY), (77_750.0, [0.0; 2], 0.0, DUSKY),
    (77_930.0, [0.08, 0.13], 0.3, DUSKY), (84_500.0, [0.12, 0.14], 1.0, DUSKY),
    (87_360.0, [0.0; 2], 0.0, DUSKY), (87_630.0, [0.13, 0.14], 1.1, DUSKY),
    (90_600.0, [0.1, 0.22], 0.1, DUSKY),
    // The B ring.
    (92_000.0, [0.9, 1.3], 0.5, [0.6, 0.5, 0.38]), (99_000.0, [1.6, 2.4], 0.7, TAWNY),
    (104_000.0, [4.0, 4.5], 0.5, CREAM), (110_000.0, [3.0, 2.0], 0.7, [0.85, 0.74, 0.59]),
    (116_300.0, [2.0, 1.8], 0.5, TAWNY),
    // The Cassini division, from the Huygens gap.
    (117_580.0, [0.0; 2], 0.0, DUSKY), (117_930.0, [0.09, 0.09], 0.7, DUSKY),
    (119_850.0, [0.02; 2], 0.0, DUSKY), (120_090.0, [0.1, 0.25], 0.2, DUSKY),
    // The A ring, with the Encke and Keeler gaps.
    (122_170.0, [1.2, 0.65], 0.25, ASHEN), (124_500.0, [0.62, 0.5], 0.14, ASHEN),
    (133_425.0, [0.0; 2], 0.0, ASHEN), (133_750.0, [0.55, 0.6], 0.15, ASHEN),
    (136_485.0, [0.0; 2], 0.0, ASHEN), (136_525.0, [0.7; 2], 0.1, CREAM),
];

/// Albedo and optical depth.
pub(super) fn profile(body: &Body, rings: &Rings) -> Vec<[f32; 4]> {
    let mut rng = body.seed().child("rings").rng();
    let [inner, outer] = [rings.inner, rings.outer].map(|metres| (metres / 1e3) as f32);
    let depth = -(1.0 - rings.opacity.clamp(0.0, 0.99) as f32).ln();
    let zones = match sol_name(body) {
        Some("Saturn") => SATURN.to_vec(),
        _ if depth < 0.05 => ringlets([inner, outer], depth, &mut rng),
        _ => sheets([inner, outer], depth, &mut rng),
    };
    let (grooves, stains) = (roughness(&mut rng, 0.86), roughness(&mut rng, 0.72));
    let texel = |texel: usize| {
        let radius = inner + (outer - inner) * (texel as f32 + 0.5) / TEXELS as f32;
        let zone = zones.partition_point(|zone| zone.0 <= radius).max(1) - 1;
        let (from, [first, last], ragged, albedo) = zones[zone];
        let along = (radius - from) / (zones.get(zone + 1).map_or(outer, |next| next.0) - from);
        let depth = (first + (last - first) * along) * (ragged * grooves[texel]).exp();
        let shade = 1.0 + (0.04 + 0.12 * ragged) * (stains[texel] + 0.5 * grooves[texel]);
        [albedo[0] * shade, albedo[1] * shade, albedo[2] * shade, depth]
    };
    (0..TEXELS).map(texel).collect()
}

/// Broad rings of ice, with gaps between.
fn sheets([inner, outer]: [f32; 2], depth: f32, rng: &mut Rng) -> Vec<Zone> {
    let mut unit = || rng.unit() as f32;
    let (mut zones, mut share, rust) = (Vec::new(), 0.0, unit());
    while share < 1.0 {
        let swell = depth * (0.25 + 5.0 * share * (1.0 - share)) * (3.0 * unit() - 1.7).exp();
        let (bright, tint) = (0.45 + 0.35 * swell.min(1.0), rust * (0.6 + 0.4 * unit()));
        let albedo = [bright, bright * (0.97 - 0.2 * tint), bright * (0.95 - 0.42 * tint)];
        let at = |share| inner + (outer - inner) * share;
        zones.push((at(share), [swell, swell * (0.5 + unit())], 0.15 + 0.6 * unit(), albedo));
        share += 0.04 + 0.18 * unit();
        if unit() < 0.5 && share < 0.95 {
            zones.push((at(share), [0.02 * depth; 2], 0.5, DUSKY));
            share += 0.003 + 0.04 * unit() * unit();
        }
    }
    zones
}

/// Narrow, dark rings with the same mean depth, the widest outermost, as Uranus has.
fn ringlets([inner, outer]: [f32; 2], depth: f32, rng: &mut Rng) -> Vec<Zone> {
    const SOOT: Rgb = [0.16, 0.155, 0.15];
    const WIDTH: f32 = 0.003;
    const COUNT: u8 = 9;
    let at = |share| inner + (outer - inner) * share;
    let dense = [depth / (WIDTH * f32::from(COUNT + 4)); 2];
    let mut zones = vec![(inner, [0.0; 2], 0.0, SOOT)];
    for ring in 0..COUNT {
        let share = 0.8 * (f32::from(ring) + 0.9 * rng.unit() as f32) / f32::from(COUNT);
        zones.extend([(at(share), dense, 0.2, SOOT), (at(share + WIDTH), [0.0; 2], 0.0, SOOT)]);
    }
    zones.push((at(1.0 - 4.0 * WIDTH), dense, 0.2, SOOT));
    zones
}

/// Noise of every scale from a thirtieth of the profile down, within about 1 of zero.
fn roughness(rng: &mut Rng, gain: f32) -> Vec<f32> {
    let (mut values, mut weight) = (vec![0.0; TEXELS], 0.5);
    for step in [128, 64, 32, 16, 8, 4, 2] {
        let knots: Vec<_> = (0..=TEXELS / step).map(|_| rng.uniform(-1.0, 1.0) as f32).collect();
        for (texel, value) in values.iter_mut().enumerate() {
            let (low, high) = (knots[texel / step], knots[texel / step + 1]);
            *value += weight * (low + (high - low) * (texel % step) as f32 / step as f32);
        }
        weight *= gain;
    }
    values
}

#[cfg(test)]
mod tests {
    use farpoint_universe::Universe;

    use super::*;

    fn depths(name: &str) -> (Rings, Vec<f32>) {
        let universe = Universe::new();
        let body = universe.body(universe.find(name).unwrap());
        let rings = body.facts().rings.unwrap();
        (rings, profile(&body, &rings).iter().map(|texel| texel[3]).collect())
    }

    #[test]
    fn saturns_gaps_lie_where_its_moons_hold_them_open() {
        let (rings, depths) = depths("saturn");
        let at = |metres: f64| {
            depths[((metres - rings.inner) / (rings.outer - rings.inner) * TEXELS as f64) as usize]
        };
        // Pan's orbit, then Daphnis's, and the middle of the B ring.
        assert_eq!([at(133_584e3), at(136_505e3)], [0.0; 2]);
        assert!(at(107_000e3) > 1.5);
    }

    #[test]
    fn narrow_rings_stop_the_light_that_the_facts_say() {
        let (rings, depths) = depths("uranus");
        let mean = f64::from(depths.iter().sum::<f32>()) / TEXELS as f64;
        assert!((mean / rings.opacity - 1.0).abs() < 0.2, "{mean}");
    }
}
