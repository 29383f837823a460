//! Noise and heightfields, against simdnoise, which picks its own instruction set at run time.
//!
//! The peer makes its points as it goes, allocates its result and finds its least and greatest
//! value. We read our points from memory. The peer's coordinates are `f32`, it does not turn its
//! octaves, and it fuses multiplies and adds, so its bits differ between CPUs.

#[path = "../../../crates/terrain/tests/terrain/worlds.rs"]
#[allow(dead_code)]
mod worlds;

use farpoint_math::lanes::Simd;
use farpoint_math::{Vec3, vec3};
use farpoint_procedural::Seed;
use farpoint_procedural::noise::{Fractal, Point};
use farpoint_space::BodyFixedDirection;
use farpoint_terrain::{Edits, Ground, Region, kernel};
use simdnoise::NoiseBuilder;

use crate::scene::{Scene, hash};
use crate::timing::{best_of, seconds};

const PEER: &str = "simdnoise 3.1.6";
const OCTAVES: u8 = 8;

/// Fractal noise on a grid of 32³ points.
pub fn noise() -> Vec<Scene> {
    const SIDE: usize = 32;
    let place =
        |i: usize| vec3((i % SIDE) as f64, (i / SIDE % SIDE) as f64, (i / SIDE / SIDE) as f64);
    let points: Vec<_> = (0..SIDE.pow(3)).map(|i| Point::new(place(i) / SIDE as f64)).collect();
    let (fractal, mut values) =
        (Fractal::new(Seed::new("noise"), 4.0, OCTAVES, 0.5), vec![0.0; points.len()]);
    let peer = || {
        NoiseBuilder::fbm_3d(SIDE, SIDE, SIDE)
            .with_freq(4.0 / SIDE as f32)
            .with_lacunarity(2.0)
            .with_gain(0.5)
            .with_octaves(OCTAVES)
            .generate()
    };

    let times = best_of(
        200,
        [&mut || seconds(1, || fractal.fill(Simd::Auto, &points, &mut values)), &mut || {
            seconds(1, peer)
        }],
    );
    let [ours, peer] = times.map(|time| time * 1e9 / (points.len() * usize::from(OCTAVES)) as f64);
    let scene =
        Scene::new("noise", ours, "ns/octave/point", hash(values.into_iter().map(f64::from)));
    vec![scene.against(PEER, peer).with("instruction_set", Simd::Auto.instruction_set())]
}

/// Whole heightfields with borders and cover, 4,761 samples each, at 32 places on each world. At
/// ground level a cell is at most a metre wide. The peer does 128 octaves at 4,224 points, in rows
/// that fill its registers.
pub fn patch() -> Vec<Scene> {
    let peer = || -> Vec<_> {
        let pass =
            |seed| NoiseBuilder::fbm_3d(64, 66, 1).with_seed(seed).with_octaves(OCTAVES).generate();
        (0..128 / i32::from(OCTAVES)).map(pass).collect()
    };
    let scenes = [
        ("patch", "airless", 1.0),
        ("patch-orbit", "airless", 4000.0),
        ("patch-moon", "moon", 1.0),
        ("patch-desert", "desert", 1.0),
        ("patch-ocean", "ocean", 1.0),
        ("patch-ice", "ice", 1.0),
        ("patch-earth", "earth", 1.0),
    ];
    let time = |(name, world, cell): (&str, &str, f64)| {
        let terrain = worlds::world(world);
        let fine_enough =
            |&level: &u8| 2.0 * terrain.figure().reach() / f64::from(64 << level) <= cell;
        let level = (0..=Region::MAX_LEVEL).find(fine_enough).expect("a level is fine enough");
        let regions: Vec<_> =
            places(32).map(|place| Region::containing(place, level).unwrap()).collect();
        let ours =
            || -> Vec<_> { regions.iter().map(|&region| terrain.heightfield(region)).collect() };
        let peers = || -> Vec<_> { regions.iter().map(|_| peer().len()).collect() };

        let times = best_of(12, [&mut || seconds(1, ours), &mut || seconds(1, peers)]);
        let [time, peer] = times.map(|time| time * 1e3 / regions.len() as f64);
        let result =
            hash(ours().iter().flat_map(|field| field.heights()).map(|&height| f64::from(height)));
        Scene::new(name, time, "ms/patch", result).against(PEER, peer).with("level", level)
    };
    let shares = [("patch-kernel-cpu", "ocean"), ("patch-kernel-cpu-irregular", "asteroid")];
    scenes.map(time).into_iter().chain(shares.map(beside_the_kernel)).collect()
}

/// What the CPU does for a tile of the GPU's, outside the driver.
fn beside_the_kernel((name, world): (&str, &str)) -> Scene {
    let (terrain, region) = (worlds::world(world), Region::new(1, 6, 20, 33).unwrap());
    let mut points = [kernel::Slot::default(); kernel::SLOTS];
    // Under a sea, which is the slower case.
    let answer = [[(-100.0_f32).to_bits(), 0, 0]; kernel::SLOTS];
    let mut work = || {
        kernel::write_points(&terrain, region, &mut points);
        kernel::read_heightfield(terrain.ground(), region, &answer)
    };
    let [time] = best_of(200, [&mut || seconds(1, &mut work)]);
    Scene::new(name, time * 1e3, "ms/patch", hash(points.as_flattened().iter().map(|&w| w.into())))
}

/// Single heights, and sweeps of one tick at 20 km/s, on the airless world.
pub fn ground() -> Vec<Scene> {
    let (terrain, places): (_, Vec<_>) = (worlds::world("airless"), places(10_000).collect());
    let pads: Edits =
        places.iter().map(|&place| terrain.ground().pad(place, 20.0, None).unwrap()).collect();
    let level_paths = |altitude: f64| -> Vec<_> {
        let path = |place: &BodyFixedDirection| {
            let from = place.to_vec3() * (terrain.radius(*place) + altitude);
            (from, from + from.cross(Vec3::UP).normalize() * 312.5)
        };
        places[..2000].iter().map(path).collect()
    };
    let (high, low) = (level_paths(2000.0), level_paths(20.0));
    let heights = |ground: Ground| places.iter().map(|&place| ground.height(place)).collect();
    let fraction = |hit: Option<farpoint_terrain::Hit>| hit.map_or(-1.0, |hit| hit.fraction);
    let sweeps = |paths: &[(Vec3, Vec3)]| {
        paths.iter().map(|&(from, to)| fraction(terrain.sweep(from, to, 0.0))).collect()
    };

    let scenes: [(&str, &dyn Fn() -> Vec<f64>); 6] = [
        ("ground-height", &|| heights(terrain.ground())),
        ("ground-height-10k-pads", &|| heights(terrain.with(&pads))),
        ("ground-heights", &|| terrain.ground().heights(&places)),
        ("ground-sweep-2km", &|| sweeps(&high)),
        ("ground-sweeps-2km", &|| {
            terrain.ground().sweeps(&high, 0.0).into_iter().map(fraction).collect()
        }),
        ("ground-sweep-20m", &|| sweeps(&low)),
    ];
    let time = |(name, work): (&str, &dyn Fn() -> Vec<f64>)| {
        let ([time], results) = (best_of(7, [&mut || seconds(1, work)]), work());
        Scene::new(name, time * 1e6 / results.len() as f64, "µs each", hash(results))
    };
    scenes.map(time).into()
}

fn places(count: usize) -> impl Iterator<Item = BodyFixedDirection> {
    let mut rng = Seed::new("places").rng();
    (0..count).map(move |_| {
        let latitude = farpoint_math::portable::asin(rng.uniform(-1.0, 1.0));
        BodyFixedDirection::from_lat_lon(latitude, rng.angle())
    })
}
