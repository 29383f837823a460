//! Stubs, searches and skies, from the sparsest places to the most crowded.

use farpoint::galaxy::{Catalogue, Galaxy, Stub, sol_position};
use farpoint::math::units::LIGHT_YEAR;
use farpoint::procedural::Seed;
use farpoint::space::UniverseVector;
use farpoint::vec3;

use crate::scene::{Scene, hash};
use crate::timing::{best_of, seconds};

const PASSES: usize = 5;

/// Stars about each place.
const STARS: usize = 20_000;

/// Light-years from the centre. The last ones have the most stars that a sky can hold.
const PLACES: [(&str, [f64; 3]); 5] = [
    ("halo", [0.0, 12_000.0, 0.0]),
    ("arm", [-16_000.0, 0.0, 0.0]),
    ("bar", [-9000.0, 0.0, -4600.0]),
    ("bulge", [2000.0, 800.0, 300.0]),
    ("centre", [0.0, 0.0, 0.0]),
];

pub fn run() -> Vec<Scene> {
    // It is unpacked once in a process, so this goes first.
    let mut scenes = vec![start()];
    let galaxy = Galaxy::new("farpoint", Catalogue::hipparcos());
    let places: Vec<_> = [("sol", sol_position())]
        .into_iter()
        .chain(PLACES.map(|(name, place)| (name, at(place))))
        .collect();
    let points: Vec<_> = places.iter().map(|&(_, point)| point).collect();
    scenes.extend([stubs(&galaxy, &points), nearest(&galaxy, &points)]);
    scenes.extend([1.0, 500.0].map(|reach| centre(&galaxy, &points, reach)));
    scenes.extend(places.iter().map(|&(name, point)| sky(&galaxy, name, point)));
    scenes.push(worst_sky(&galaxy));
    scenes
}

fn at([x, y, z]: [f64; 3]) -> UniverseVector {
    UniverseVector::from_metres(vec3(x, y, z) * LIGHT_YEAR).unwrap()
}

fn best<T>(passes: usize, mut work: impl FnMut() -> T) -> f64 {
    best_of(passes, [&mut || seconds(1, &mut work)])[0]
}

/// Unpacks the large catalogue, digests it and finds a star by name.
fn start() -> Scene {
    let mut digest = 0;
    let time = seconds(1, || {
        let galaxy = Galaxy::new("farpoint", Catalogue::hipparcos());
        digest = galaxy.digest();
        galaxy.stub(galaxy.search("Betelgeuse")[0].id)
    });
    Scene::new("galaxy/start", time * 1e3, "ms", format!("{digest:016x}"))
}

/// Each stub is made from its id alone, in a shuffled order.
fn stubs(galaxy: &Galaxy, points: &[UniverseVector]) -> Scene {
    let near = points.iter().flat_map(|&point| galaxy.nearest(point, STARS).unwrap());
    let mut ids: Vec<_> = near.filter(|stub| !stub.is_catalogued()).map(|stub| stub.id()).collect();
    Seed::new("order").rng().shuffle(&mut ids);
    let masses = || ids.iter().map(|&id| std::hint::black_box(galaxy.stub(id)).unwrap().mass());
    let each = best(PASSES, || masses().sum::<f64>()) / ids.len() as f64;
    Scene::new("galaxy/stub", each * 1e9, "ns/stub", hash(masses())).with("per_second", 1.0 / each)
}

/// Stubs by the neighbourhood, sorted by distance.
fn nearest(galaxy: &Galaxy, points: &[UniverseVector]) -> Scene {
    let all =
        || points.iter().map(|&point| galaxy.nearest(point, STARS).unwrap()).collect::<Vec<_>>();
    let found = all().concat();
    let each = best(PASSES, all) / found.len() as f64;
    Scene::new("galaxy/nearest", each * 1e9, "ns/stub", hash(found.iter().map(Stub::mass)))
}

/// What a ship between the stars asks.
fn centre(galaxy: &Galaxy, points: &[UniverseVector], reach: f64) -> Scene {
    let mut rng = Seed::new("ships").rng();
    let scatter =
        |point: &UniverseVector| point.translate(rng.direction() * (100.0 * LIGHT_YEAR)).unwrap();
    let ships: Vec<_> = points.iter().cycle().take(6000).map(scatter).collect();
    let distances = || {
        ships
            .iter()
            .filter_map(|&ship| galaxy.nearest_centre(ship, reach * LIGHT_YEAR))
            .map(|centre| centre.distance)
    };
    let each = best(PASSES, || distances().sum::<f64>()) / ships.len() as f64;
    Scene::new(format!("galaxy/centre-{reach}ly"), each * 1e6, "µs/query", hash(distances()))
}

fn sky(galaxy: &Galaxy, name: &str, point: UniverseVector) -> Scene {
    let look = || galaxy.sky(point, 6.5).unwrap();
    let (time, sky) = (best(PASSES, look), look());
    let magnitudes = sky.stars.iter().map(|star| star.magnitude);
    Scene::new(format!("galaxy/sky-{name}"), time * 1e3, "ms", hash(magnitudes))
        .with("stars", sky.stars.len())
        .with("magnitude", sky.magnitude)
}

/// The slowest of 100 places at random, in and above the inner galaxy.
fn worst_sky(galaxy: &Galaxy) -> Scene {
    let mut rng = Seed::new("anywhere").rng();
    let points = (0..100).map(|_| {
        at([rng.normal(0.0, 9000.0), rng.log_uniform(10.0, 8000.0), rng.normal(0.0, 9000.0)])
    });
    let timed = points.map(|point| (best(1, || galaxy.sky(point, 6.5)), point));
    let mut timed: Vec<_> = timed.collect();
    // One pass is at the mercy of other programs, so the slowest few are timed again.
    timed.sort_by(|a, b| b.0.total_cmp(&a.0));
    let again = timed[..10].iter().map(|&(_, point)| (best(3, || galaxy.sky(point, 6.5)), point));
    sky(galaxy, "worst", again.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap().1)
}
