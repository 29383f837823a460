//! The belts and zones of a giant, or of a world under unbroken cloud.

use farpoint_procedural::Rng;
use farpoint_universe::{Body, WorldType};
use farpoint_view::Rgb;

use super::sol_name;

pub(super) const TEXELS: usize = 512;

/// A latitude in degrees, the sRGB colour there, and how turbulent it is from 0 to 1.
type Stop = (f32, u32, f32);

#[rustfmt::skip]
const JUPITER: &[Stop] = &[
    (-90.0, 0x77736e, 0.9), (-62.0, 0x958a7a, 0.9), (-52.0, 0xa99a84, 0.6), (-46.0, 0xc0b29b, 0.5),
    (-41.0, 0xa8937a, 0.6), (-37.0, 0xcfc3ae, 0.4), (-33.0, 0xc9bba4, 0.4), (-30.5, 0xb09478, 0.6),
    (-27.5, 0xdcd5c4, 0.25), (-21.5, 0xdfd8c6, 0.3), (-18.5, 0xa67c5c, 0.7), (-14.0, 0xbc9878, 1.0),
    (-9.0, 0xa57e60, 0.8), (-6.5, 0xd9d3c6, 0.45), (-2.0, 0xe2dac8, 0.25), (0.5, 0xd6c0a0, 0.3),
    (4.0, 0xe0dacb, 0.5), (6.5, 0x9c9a9a, 0.9), (8.5, 0x9d7052, 0.8), (12.5, 0xb48663, 1.0),
    (16.5, 0xa1704f, 0.7), (19.0, 0xdad2c0, 0.4), (22.0, 0xdfd5bf, 0.2), (24.5, 0xbf9a74, 0.35),
    (27.5, 0xb39c82, 0.6), (30.5, 0xd6ccb8, 0.4), (35.5, 0xb29478, 0.6), (39.0, 0xc5b69e, 0.6),
    (44.0, 0xa99880, 0.6), (49.0, 0xb3a48d, 0.7), (60.0, 0x968b7b, 0.9), (90.0, 0x75726f, 0.9),
];

#[rustfmt::skip]
const SATURN: &[Stop] = &[
    (-90.0, 0x6f7068, 0.2), (-76.0, 0x8f8b76, 0.2), (-68.0, 0xa69a7c, 0.15), (-58.0, 0xb3a382, 0.1),
    (-52.0, 0xc2ae88, 0.1), (-45.0, 0xb8a27e, 0.15), (-39.0, 0xcdb890, 0.15), (-32.0, 0xc4aa80, 0.08),
    (-25.0, 0xcfb486, 0.06), (-19.0, 0xc6a678, 0.06), (-13.0, 0xe0c998, 0.06), (-3.0, 0xead8aa, 0.08),
    (0.0, 0xdfc99b, 0.1), (3.0, 0xead8aa, 0.08), (13.0, 0xe2cb9a, 0.06), (18.0, 0xc8a678, 0.06),
    (24.0, 0xd2b588, 0.06), (30.0, 0xc3a67c, 0.1), (35.0, 0xd4c096, 0.2), (41.0, 0xbca480, 0.18),
    (48.0, 0xc6b28c, 0.1), (55.0, 0xb2a282, 0.12), (62.0, 0xb5a887, 0.15), (72.0, 0x9e9678, 0.2),
    (76.0, 0x7b8078, 0.1), (90.0, 0x667074, 0.25),
];

#[rustfmt::skip]
const URANUS: &[Stop] = &[
    (-90.0, 0xc2dde0, 0.03), (-48.0, 0xbcdadf, 0.03), (-38.0, 0xa9d0da, 0.05), (0.0, 0xacd2db, 0.04),
    (32.0, 0xa5cdd9, 0.08), (48.0, 0xbcdadf, 0.03), (90.0, 0xc6e0e1, 0.03),
];

#[rustfmt::skip]
const NEPTUNE: &[Stop] = &[
    (-90.0, 0x86b0d6, 0.1), (-70.0, 0x8fb8dc, 0.3), (-58.0, 0x6c9bcc, 0.1), (-44.0, 0x88b4da, 0.35),
    (-24.0, 0x80add8, 0.4), (0.0, 0x86b3db, 0.08), (16.0, 0x79a7d4, 0.1), (28.0, 0x8bb6dc, 0.45),
    (50.0, 0x7ba8d3, 0.1), (90.0, 0x7aa4cd, 0.1),
];

#[rustfmt::skip]
const ACID: &[Stop] = &[
    (-90.0, 0xf0ead8, 0.1), (-55.0, 0xf2ead2, 0.2), (-35.0, 0xe8dcbc, 0.3), (0.0, 0xe4d5b0, 0.4),
    (35.0, 0xe8dcbc, 0.3), (55.0, 0xf2ead2, 0.2), (90.0, 0xf0ead8, 0.1),
];

#[rustfmt::skip]
const SMOG: &[Stop] = &[
    (-90.0, 0xc09a58, 0.0), (-10.0, 0xcfa456, 0.01), (20.0, 0xc69a50, 0.01), (55.0, 0xbc924e, 0.0),
    (66.0, 0x9f7e4a, 0.0), (90.0, 0xa48450, 0.0),
];

/// From the south pole to the north: albedo and turbulence.
pub(super) fn profile(body: &Body) -> Vec<[f32; 4]> {
    let mut rng = body.seed().child("bands").rng();
    let stops = match (sol_name(body), body.facts().world) {
        (Some("Jupiter"), _) => JUPITER.to_vec(),
        (Some("Saturn"), _) => SATURN.to_vec(),
        (Some("Uranus"), _) => URANUS.to_vec(),
        (Some("Neptune"), _) => NEPTUNE.to_vec(),
        (_, Some(WorldType::Hothouse)) => ACID.to_vec(),
        (_, Some(WorldType::Hazy)) => SMOG.to_vec(),
        _ => generated(body, &mut rng),
    };
    let texel = |texel: usize| {
        let latitude = 180.0 * (texel as f32 + 0.5) / TEXELS as f32 - 90.0;
        let above = stops.partition_point(|stop| stop.0 <= latitude).clamp(1, stops.len() - 1);
        let (south, north) = (stops[above - 1], stops[above]);
        let along = ((latitude - south.0) / (north.0 - south.0)).clamp(0.0, 1.0);
        let mix = |from: f32, to: f32| from + (to - from) * along * along * (3.0 - 2.0 * along);
        let (from, to) = (linear(south.1), linear(north.1));
        [mix(from[0], to[0]), mix(from[1], to[1]), mix(from[2], to[2]), mix(south.2, north.2)]
    };
    (0..TEXELS).map(texel).collect()
}

/// Its zones, belts and poles follow from what can condense at its temperature, after Sudarsky.
fn generated(body: &Body, rng: &mut Rng) -> Vec<Stop> {
    let is_gas = body.facts().world == Some(WorldType::GasGiant);
    let [zone, belt, pole] = match body.facts().temperature.unwrap_or(150.0) {
        ..100.0 => [0xb4d6e0, 0x6496c8, 0x8cb0c8],
        ..170.0 if is_gas => [0xe4d8bc, 0xa87850, 0x807a70],
        ..170.0 => [0xbcdcd8, 0x74a8b8, 0x88a8b0],
        ..350.0 => [0xeeeee8, 0xb0b4b8, 0x98a4b0],
        ..900.0 => [0x84a8d4, 0x40649c, 0x486088],
        ..1400.0 => [0x6c5c68, 0x342c40, 0x302c38],
        _ => [0xb8b0a0, 0x7c6858, 0x585450],
    };
    let contrast = rng.uniform(0.3, 1.0) * if is_gas { 1.0 } else { 0.6 };
    let (mut stops, mut latitude, mut is_belt) = (vec![(-90.0, pole, 0.5)], -72.0, false);
    while latitude < 72.0_f32 {
        let dark = contrast * if is_belt { rng.uniform(0.5, 1.0) } else { rng.uniform(0.0, 0.2) };
        let polar = (latitude / 75.0) * (latitude / 75.0);
        let colour = blend(blend(zone, belt, dark as f32), pole, 0.85 * polar);
        let unrest = (contrast * if is_belt { 0.95 } else { 0.35 }) as f32;
        let width = rng.uniform(3.0, 9.0) as f32 * (1.2 - 0.7 * polar);
        stops.extend([(latitude, colour, unrest), (latitude + width, colour, unrest)]);
        (latitude, is_belt) = (latitude + width + 2.5, !is_belt);
    }
    stops.push((90.0, pole, 0.5));
    stops
}

fn blend(from: u32, to: u32, share: f32) -> u32 {
    let (from, to) = (from.to_be_bytes().map(f32::from), to.to_be_bytes().map(f32::from));
    u32::from_be_bytes([0, 1, 2, 3].map(|n| (from[n] + (to[n] - from[n]) * share) as u8))
}

pub(super) fn linear(colour: u32) -> Rgb {
    let [_, parts @ ..] = colour.to_be_bytes();
    parts.map(|part| (f32::from(part) / 255.0).powf(2.2))
}
