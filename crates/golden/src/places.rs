//! The golden scenes of generation. Each is made in two orders, which must not matter.

use core::num::Wrapping;

use farpoint::galaxy::Generator;
use farpoint::math::lanes::Simd;
use farpoint::math::units::LIGHT_YEAR;
use farpoint::space::UniverseVector;
use farpoint::terrain::Region;
use farpoint::{Date, Universe, Vec3};
use xxhash_rust::xxh3::xxh3_64;

use crate::scenes::Outcome;

type Failure = Box<dyn std::error::Error>;

/// The sum of the digests of what `visit` gives for each item, in order and then shuffled. It is told
/// which of the two it is, and each has a universe of its own.
fn in_any_order<T>(
    seed: &str,
    items: &[T],
    visit: impl Fn(&Universe, &T, bool) -> Result<Vec<u8>, Failure>,
) -> Outcome {
    let digest = |stride: usize| {
        let universe = Universe::new().with_seed(seed);
        let each = (0..items.len())
            .map(|n| visit(&universe, &items[n * stride % items.len()], stride > 1));
        each.map(|bytes| bytes.map(|bytes| Wrapping(xxh3_64(&bytes))))
            .sum::<Result<Wrapping<u64>, _>>()
    };
    // The stride is a prime above the count, so it visits each once.
    match (digest(1)?, digest(7919)?) {
        (in_order, shuffled) if in_order == shuffled => Ok(format!("{in_order:016x}")),
        _ => Err("the order of asking matters".into()),
    }
}

/// Every body's place and spin over a million years.
pub fn sol() -> Outcome {
    let (universe, dates) = (Universe::new(), [0.0, -3.1e9, 8.3e8, 3e13]);
    let visits: Vec<_> =
        universe.sol().bodies().flat_map(|body| dates.map(|date| (body.id(), date))).collect();
    in_any_order(universe.seed(), &visits, |universe, &(body, date), _| {
        let (body, date) = (universe.body(body), Date::from_tdb_seconds(date)?);
        Ok(serde_json::to_vec(&(
            body.name(),
            date,
            body.state_at(date),
            body.orientation_at(date).pose(),
        ))?)
    })
}

pub fn stars() -> Outcome {
    Ok(format!("{:016x}", Generator::V1.fingerprint()))
}

/// Whole systems of the seed zero: about Sol, and at the galaxy's centre and along its axes.
pub fn systems() -> Outcome {
    let universe = Universe::new().with_seed("0");
    let mut ids = Vec::new();
    let on_axes = [Vec3::ZERO, Vec3::RIGHT, Vec3::UP, Vec3::FORWARD]
        .map(|axis| UniverseVector::from_metres(axis * (2000.0 * LIGHT_YEAR)));
    for place in on_axes.into_iter().chain([Ok(universe.sol().position())]) {
        ids.extend(universe.galaxy().nearest(place?, 60)?.iter().map(|stub| stub.id()));
    }
    in_any_order("0", &ids, |universe, &id, _| {
        Ok(universe.system(id).fingerprint().to_le_bytes().into())
    })
}

/// Heightfields of real and generated worlds, from a whole face to a few metres at a cube's corner. The
/// second order has no vector lanes.
pub fn terrain() -> Outcome {
    let universe = Universe::new().with_seed("0");
    let real = ["earth", "moon", "mars", "io", "europa", "phobos"].map(|name| universe.find(name));
    let mut bodies = real.into_iter().collect::<Result<Vec<_>, _>>()?;
    for stub in universe.galaxy().nearest(UniverseVector::ORIGIN, 8)? {
        bodies.extend(
            universe.system(stub.id()).bodies().find(|body| body.is_solid()).map(|body| body.id()),
        );
    }
    let regions = [Region::new(2, 0, 0, 0)?, Region::new(1, 6, 20, 33)?, Region::new(5, 19, 0, 0)?];
    let patches: Vec<_> =
        bodies.into_iter().flat_map(|body| regions.map(|region| (body, region))).collect();
    in_any_order("0", &patches, |universe, &(body, region), is_second| {
        let body = universe.body(body);
        let ground = body.terrain().ok_or("a solid body has no ground")?.ground();
        Ok(serde_json::to_vec(
            &ground.simd(if is_second { Simd::Off } else { Simd::Auto }).heightfield(region),
        )?)
    })
}
