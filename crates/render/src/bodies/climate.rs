//! Where a body's storms are.

use bytemuck::{Pod, Zeroable};
use farpoint_procedural::Rng;
use farpoint_space::BodyFixedDirection;
use farpoint_universe::{Body, WorldType};

use super::bands::linear;
use super::optics::Cover;
use super::sol_name;
use crate::frame::single;

/// `Storm` in `skin.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Storm {
    centre: [f32; 3],
    radius: f32,
    colour: [f32; 4],
    twist: f32,
    stretch: f32,
    padding: [f32; 2],
}

/// `Climate` in `skin.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct Climate {
    shift: [f32; 3],
    cloudiness: f32,
    storms: [Storm; 32],
}

/// Earth's dry lands: latitude, longitude and radius in degrees, and width over height.
const DESERTS: [[f64; 4]; 7] = [
    [24.0, 10.0, 19.0, 2.0],
    [25.0, 50.0, 17.0, 1.5],
    [41.0, 16.0, 15.0, 1.6],
    [41.0, 92.0, 10.0, 2.0],
    [-25.0, 133.0, 15.0, 1.5],
    [-24.0, 20.0, 12.0, 1.0],
    [32.0, -110.0, 11.0, 1.2],
];

impl Storm {
    /// Places and sizes are in degrees. A positive twist is a cyclone's, in either hemisphere.
    fn new([latitude, longitude, radius, stretch]: [f64; 4], twist: f64, colour: [f32; 4]) -> Self {
        let centre =
            BodyFixedDirection::from_lat_lon(latitude.to_radians(), longitude.to_radians());
        Self {
            centre: single(centre.to_vec3()),
            radius: radius.to_radians() as f32,
            colour,
            twist: (-twist * latitude.signum()) as f32,
            stretch: stretch as f32,
            padding: [0.0; 2],
        }
    }

    fn oval(place: [f64; 4], colour: u32, strength: f32) -> Self {
        let [red, green, blue] = linear(colour);
        Self::new(place, -7.0, [red, green, blue, strength])
    }
}

impl Climate {
    pub fn of(body: &Body, cover: Cover) -> Self {
        let mut rng = body.seed().child("climate").rng();
        let facts = body.facts();
        let mut climate = Self::zeroed();
        climate.shift = [(); 3].map(|()| rng.uniform(-20.0, 20.0) as f32);
        climate.cloudiness = -0.62 + 0.55 * facts.sea.map_or(0.0, |sea| sea.cover as f32).min(0.8);
        let storms = match cover {
            Cover::Weather => cyclones(body, &mut rng),
            Cover::Giant => ovals(body, &mut rng),
            Cover::Clear | Cover::Overcast => Vec::new(),
        };
        climate.storms.iter_mut().zip(storms).for_each(|(slot, storm)| *slot = storm);
        climate
    }
}

fn cyclones(body: &Body, rng: &mut Rng) -> Vec<Storm> {
    let cloud = |amount| [0.0, 0.0, 0.0, amount];
    let mut storms = Vec::new();
    if sol_name(body) == Some("Earth") {
        storms.extend(DESERTS.map(|place| Storm::new(place, 0.0, cloud(-0.85))));
    }
    for side in [1.0, -1.0] {
        for sixth in 0..7 {
            let longitude = (f64::from(sixth) + rng.uniform(0.0, 0.6)) * 360.0 / 7.0;
            let place = [side * rng.uniform(42.0, 64.0), longitude, rng.uniform(6.0, 11.0), 1.1];
            storms.push(Storm::new(place, rng.uniform(3.0, 6.5), cloud(0.2)));
        }
        let place = [side * rng.uniform(14.0, 24.0), rng.uniform(125.0, 250.0), 4.0, 1.0];
        storms.push(Storm::new(place, 9.0, cloud(1.3)));
    }
    storms
}

fn ovals(body: &Body, rng: &mut Rng) -> Vec<Storm> {
    let (mut storms, small) = match sol_name(body) {
        Some("Jupiter") => (vec![Storm::oval([-21.0, -60.0, 4.8, 1.5], 0xc8865a, 0.92)], 22),
        Some("Neptune") => (vec![Storm::oval([-20.0, 30.0, 6.5, 1.9], 0x527fb8, 0.7)], 3),
        Some(_) => (Vec::new(), 0),
        None if body.facts().world == Some(WorldType::GasGiant) => {
            let place = [rng.uniform(-35.0, 35.0), rng.uniform(0.0, 360.0), 5.0, 1.6];
            (vec![Storm::oval(place, 0xb88c6c, rng.uniform(0.0, 0.7) as f32)], rng.below(24))
        }
        None => (Vec::new(), rng.below(5)),
    };
    storms.extend((0..small).map(|n| {
        // Many share one jet, like beads on a string.
        let latitude = if n % 2 == 0 { -39.0 } else { rng.uniform(-65.0, 65.0) };
        let place = [latitude, rng.uniform(0.0, 360.0), rng.uniform(0.6, 1.4), 1.4];
        Storm::oval(place, 0xe8e4da, 0.75)
    }));
    storms
}
