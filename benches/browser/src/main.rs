//! Prints a line of JSON for each scene. `npm run bench` in `apps/web` runs it both ways.

#[allow(dead_code)]
#[path = "../../../crates/orbit/tests/orbit/scenes.rs"]
mod orbits;
#[allow(dead_code)]
#[path = "../../../crates/swarm/tests/swarm/scenes.rs"]
mod swarms;
#[allow(dead_code)]
#[path = "../../../crates/terrain/tests/terrain/worlds.rs"]
mod worlds;

use farpoint_math::portable::{asin, min};
use farpoint_orbit::{Simd, Vec3, propagate_batch};
use farpoint_procedural::Seed;
use farpoint_space::BodyFixedDirection;
use farpoint_swarm::Workers;
use farpoint_swarm::planar::Stepper;
use farpoint_terrain::Region;

#[cfg(target_arch = "wasm32")]
mod host {
    use wasm_bindgen::prelude::*;

    #[wasm_bindgen]
    extern "C" {
        #[wasm_bindgen(js_namespace = performance, js_name = now)]
        pub fn milliseconds() -> f64;
        #[wasm_bindgen(js_namespace = console, js_name = log)]
        pub fn print(line: &str);
    }
}

#[cfg(not(target_arch = "wasm32"))]
mod host {
    use std::sync::LazyLock;
    use std::time::Instant;

    pub fn milliseconds() -> f64 {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        START.elapsed().as_secs_f64() * 1e3
    }

    pub fn print(line: &str) {
        println!("{line}");
    }
}

const BODIES: usize = 100_000;
/// A swarm's steps that are not counted, and those that are.
const SETTLING: usize = 4;
const STEPS: usize = 32;

fn main() {
    kepler();
    swarm_3d();
    swarm_2d();
    patch("patch", 1.0);
    patch("patch-orbit", 4000.0);
}

/// The least of some passes' times, ms. `pass` sets up, and returns the work to time with its result.
fn best<T, W: FnOnce() -> T>(passes: usize, mut pass: impl FnMut() -> W) -> (f64, T) {
    let timed = (0..passes).map(|_| {
        let (work, began) = (pass(), host::milliseconds());
        let result = work();
        (host::milliseconds() - began, result)
    });
    timed.reduce(|(least, _), (time, last)| (min(least, time), last)).expect("there is a pass")
}

fn report(name: &str, time: f64, unit: &str, hash: &str) {
    let set = Simd::Auto.instruction_set();
    host::print(&format!(
        r#"{{"name":"{name}","time":{time},"unit":"{unit}","hash":"{hash}","instruction_set":"{set}"}}"#
    ));
}

fn hash(numbers: impl Iterator<Item = f64>) -> String {
    let bytes: Vec<_> = numbers.flat_map(f64::to_le_bytes).collect();
    format!("{:016x}", xxhash_rust::xxh3::xxh3_64(&bytes))
}

fn kepler() {
    /// A browser's clock is coarse, so a pass goes through the orbits several times.
    const ROUNDS: usize = 16;
    let cases = orbits::elliptic(3.986_004_418e14, 20_000);
    let mu: Vec<_> = cases.iter().map(|case| case.mu).collect();
    let (starts, dt): (Vec<_>, Vec<_>) = cases.iter().map(|case| (case.state, case.dt)).unzip();
    let (time, ends) = best(20, || {
        let (mut rounds, mu, dt) = (vec![starts.clone(); ROUNDS], &mu, &dt);
        move || {
            rounds.iter_mut().for_each(|all| propagate_batch(Simd::Auto, mu, all, dt).unwrap());
            rounds
        }
    });
    let numbers = ends[0].iter().flat_map(|end| [end.position, end.velocity]);
    let each = time * 1e6 / (ROUNDS * cases.len()) as f64;
    report("kepler", each, "ns/orbit", &hash(numbers.flat_map(Vec3::to_array)));
}

fn swarm_3d() {
    let bodies = swarms::gas(BODIES, 0.01);
    let (time, swarm) = best(5, || {
        let mut swarm = swarms::swarm_of(&bodies);
        (0..SETTLING).for_each(|_| _ = swarm.step(swarms::TICK).unwrap());
        move || {
            (0..STEPS).for_each(|_| _ = swarm.step(swarms::TICK).unwrap());
            swarm
        }
    });
    let motion = swarm.bodies().into_iter().flat_map(|body| [body.position, body.velocity]);
    report("swarm-3d", time / STEPS as f64, "ms/step", &hash(motion.flat_map(Vec3::to_array)));
}

fn swarm_2d() {
    let (start, tick) = (swarms::discs(BODIES, 0.05), swarms::TICK as f32);
    let (time, world) = best(5, || {
        let (mut world, mut stepper) = (start.clone(), Stepper::new(Workers::new(1, Simd::Auto)));
        (0..SETTLING).for_each(|_| _ = stepper.step(&mut world, tick).unwrap());
        move || {
            (0..STEPS).for_each(|_| _ = stepper.step(&mut world, tick).unwrap());
            world
        }
    });
    report("swarm-2d", time / STEPS as f64, "ms/step", &swarms::planar_hash(&world));
}

/// Heightfields at 32 places of the cratered world, with cells at most `cell` metres wide.
fn patch(name: &str, cell: f64) {
    let (terrain, mut rng) = (worlds::world("airless"), Seed::new("places").rng());
    let is_fine = |&level: &u8| 2.0 * terrain.figure().reach() / f64::from(64 << level) <= cell;
    let level = (0..=Region::MAX_LEVEL).find(is_fine).expect("a level is fine enough");
    let place = |_| BodyFixedDirection::from_lat_lon(asin(rng.uniform(-1.0, 1.0)), rng.angle());
    let regions: Vec<_> =
        (0..32).map(place).map(|at| Region::containing(at, level).unwrap()).collect();
    let (time, fields) = best(10, || {
        || regions.iter().map(|&region| terrain.heightfield(region)).collect::<Vec<_>>()
    });
    let heights = fields.iter().flat_map(|field| field.heights()).map(|&height| f64::from(height));
    report(name, time / regions.len() as f64, "ms/patch", &hash(heights));
}
