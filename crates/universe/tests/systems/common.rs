use farpoint_math::units::LIGHT_YEAR;
use farpoint_math::vec3;
use farpoint_space::UniverseVector;
use farpoint_universe::{Body, BodyRef, Pack, SystemId, Universe};

pub const KESTREL: &str = include_str!("../data/kestrel.toml");

pub const GRAVITATION: f64 = 6.674_30e-11;

/// Systems of the disk near Sol, the bulge, the halo and an arm, with many bright ones among them.
pub fn sample(universe: &Universe, count: usize) -> Vec<SystemId> {
    let galaxy = universe.galaxy();
    let places = [
        [-26_400.0, 0.0, 300.0],
        [0.0, 900.0, 0.0],
        [-26_000.0, 6000.0, 0.0],
        [9000.0, 0.0, 14_000.0],
    ];
    let places =
        places.map(|[x, y, z]| UniverseVector::from_metres(vec3(x, y, z) * LIGHT_YEAR).unwrap());
    let bright = galaxy.sky(places[0], 5.0).unwrap().stars.into_iter().map(|star| star.id);
    let mut ids: Vec<_> = bright.filter(|&id| id != SystemId::SOL).take(count / 10).collect();
    for place in places.into_iter().rev() {
        let wanted = if place == places[0] { count - ids.len() } else { count / 10 };
        ids.extend(galaxy.nearest(place, wanted).unwrap().iter().map(|stub| stub.id()));
    }
    assert_eq!(ids.len(), count);
    ids
}

/// Calls `check` with each body of a sample that has a parent, and that parent.
pub fn for_each_orbiter(count: usize, mut check: impl FnMut(&Body, &Body)) {
    let universe = Universe::new();
    for id in sample(&universe, count) {
        for parent in universe.system(id).bodies() {
            parent.children().iter().for_each(|body| check(body, parent));
        }
    }
}

pub fn found<'u>(universe: &'u Universe, text: &str) -> BodyRef<'u> {
    universe.body(universe.find(text).unwrap_or_else(|error| panic!("{error}")))
}

pub fn pack(text: &str) -> Pack {
    Pack::from_bytes("kestrel.toml", text.as_bytes()).unwrap_or_else(|error| panic!("{error}"))
}

pub fn with_kestrel() -> Universe {
    Universe::builder().pack(pack(KESTREL)).build().unwrap()
}

#[track_caller]
pub fn assert_near(ours: f64, expected: f64, share: f64) {
    assert!((ours - expected).abs() <= share * expected.abs(), "{ours} against {expected}");
}
