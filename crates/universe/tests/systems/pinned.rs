//! What saved games rely on. These values are not right or wrong; they only must not change unseen.

use farpoint_math::units::LIGHT_YEAR;
use farpoint_math::vec3;
use farpoint_space::{Date, UniverseVector};
use farpoint_universe::{System, Universe};
use xxhash_rust::xxh3::Xxh3;

use crate::common::*;

/// Covers every figure of every body, and where each is and how it lies on one date.
fn absorb(hasher: &mut Xxh3, system: &System) {
    let date = Date::from_tdb_seconds(8.3e8).unwrap();
    hasher.update(&system.fingerprint().to_le_bytes());
    for body in system.bodies() {
        let place = (body.state_at(date), body.orientation_at(date).pose());
        hasher.update(&rmp_serde::to_vec(&place).unwrap());
    }
}

#[test]
fn generated_systems_change_only_with_their_generators_version() {
    let mut hasher = Xxh3::new();
    for seed in ["farpoint", "0", ""] {
        let universe = Universe::new().with_seed(seed);
        let galaxy = universe.galaxy();
        let on_axes =
            [[0.0; 3], [9e3, 0.0, 0.0], [-9e3, 0.0, 0.0], [0.0, 2e3, 0.0], [0.0, 0.0, 9e3]];
        let on_axes = on_axes.into_iter().flat_map(|[x, y, z]| {
            galaxy
                .nearest(UniverseVector::from_metres(vec3(x, y, z) * LIGHT_YEAR).unwrap(), 8)
                .unwrap()
        });
        let stubs = on_axes.chain(galaxy.catalogue().stubs().skip(1)).map(|stub| stub.id());
        stubs
            .chain(sample(&universe, 500))
            .for_each(|id| absorb(&mut hasher, &universe.system(id)));
    }
    let identity = Universe::new().identity();
    let versions = identity.generators().filter(|(name, _)| ["galaxy", "system"].contains(name));
    assert_eq!(
        format!("{:?} {:016x}", versions.collect::<Vec<_>>(), hasher.digest()),
        r#"[("galaxy", 1), ("system", 1)] 41f79b5a61da3ae1"#,
        "keep this version of the generator as it is, and add another"
    );
}

#[test]
fn an_authored_system_never_changes() {
    let (universe, mut hasher) = (with_kestrel(), Xxh3::new());
    absorb(&mut hasher, &universe.system(found(&universe, "kestrel").system()));
    assert_eq!(
        format!("{} {:016x}", pack(KESTREL).edition().digest(), hasher.digest()),
        "2edcbd06227209b6 c2796bbb6f88ca87"
    );
}
