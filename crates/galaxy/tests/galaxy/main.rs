//! The galaxy, through the public API.

mod catalogue;
mod census;
#[cfg(feature = "hipparcos")]
mod hipparcos;
mod ids;
mod imports;
mod packs;
mod pinned;
mod queries;
mod samples;
mod stars;

use farpoint_galaxy::import::Import;
use farpoint_galaxy::{Catalogue, Match, Stub, SystemId, sol_position};
use farpoint_math::units::LIGHT_YEAR;
use farpoint_math::vec3;
use farpoint_space::UniverseVector;

/// Light-years from the centre: on each axis and at their meeting, in an arm, the bar and the halo.
const PLACES: [[f64; 3]; 7] = [
    [0.0, 0.0, 0.0],
    [-26_660.0, 0.0, 0.0],
    [0.0, 3000.0, 0.0],
    [0.0, 0.0, 15_360.0],
    [-16_007.3, 41.9, -333.3],
    [9000.0, -200.0, 4600.0],
    [20_000.0, -9000.0, -500.0],
];

fn at([x, y, z]: [f64; 3]) -> UniverseVector {
    UniverseVector::from_metres(vec3(x, y, z) * LIGHT_YEAR).unwrap()
}

fn light_years(stub: &Stub, from: UniverseVector) -> f64 {
    stub.position().displacement_from(from).length() / LIGHT_YEAR
}

fn from_sol(stub: &Stub) -> f64 {
    light_years(stub, sol_position())
}

fn magnitude_from_sol(stub: &Stub) -> f64 {
    stub.magnitude_at(from_sol(stub) * LIGHT_YEAR)
}

fn id(text: &str) -> SystemId {
    text.parse().unwrap()
}

fn import(text: &str) -> Catalogue {
    let mut import = Import::new("test");
    import.read(text).unwrap();
    import.finish().unwrap().0
}

/// The ids of the exact matches.
fn exact(matches: Vec<Match>) -> Vec<String> {
    matches.iter().filter(|found| found.exact).map(|found| found.id.to_string()).collect()
}

#[track_caller]
fn assert_near(measured: f64, expected: f64, share: f64) {
    assert!(
        (measured / expected - 1.0).abs() <= share,
        "{measured} is not within {share} of {expected}"
    );
}
