use farpoint_math::units::LIGHT_YEAR;
use farpoint_math::{Vec3, portable, vec3};
use farpoint_space::{PositionError, UniverseVector};
use proptest::prelude::*;
use serde_json::{from_value, json};

use crate::{assert_survives_saving, seeded};

const SIZE: f64 = 1_099_511_627_776.0;

/// The x coordinate as an integer, in units of 2^-40 m.
fn exact_x(position: UniverseVector) -> i128 {
    (i128::from(position.sector()[0]) << 80) + (position.offset().x * SIZE) as i128
}

/// From micrometres to a tenth of the universe, either way.
fn moves() -> impl Strategy<Value = f64> {
    (-1.0..1.0, -6.0..20.0).prop_map(|(share, exponent)| share * portable::pow(10.0, exponent))
}

/// Often close to a sector's border.
fn positions() -> impl Strategy<Value = UniverseVector> {
    (-1_000_000_000..1_000_000_000, moves())
        .prop_map(|(sector, x)| UniverseVector::new([sector, 0, 0], Vec3::RIGHT * x).unwrap())
}

#[test]
fn offsets_stay_inside_their_sector_at_its_borders() {
    for (x, sector, offset) in [
        (-1e-5, 0, 0.0),
        (-1e-300, 0, 0.0),
        (-0.0, 0, 0.0),
        (-1.0, -1, SIZE - 1.0),
        (-SIZE, -1, 0.0),
        (SIZE.next_down(), 0, SIZE.next_down()),
        (SIZE, 1, 0.0),
        (2.5 * SIZE, 2, SIZE / 2.0),
    ] {
        let position = UniverseVector::from_metres(vec3(x, x, x)).unwrap();
        assert_eq!(position.sector(), [sector; 3], "{x}");
        assert_eq!(position.offset().to_array().map(f64::to_bits), [offset.to_bits(); 3], "{x}");
    }
}

#[test]
fn the_universe_ends_in_an_error() {
    let out = Err(PositionError::OutOfRange);
    for axis in [Vec3::RIGHT, Vec3::UP, Vec3::FORWARD, -Vec3::UP] {
        assert!(UniverseVector::from_metres(axis * (249_000.0 * LIGHT_YEAR)).is_ok());
        assert_eq!(UniverseVector::from_metres(axis * (250_000.0 * LIGHT_YEAR)), out);
        assert_eq!(UniverseVector::from_metres(axis * f64::MAX), out);
    }
    let last = UniverseVector::new([i32::MAX; 3], Vec3::ONE * (SIZE - 1.0)).unwrap();
    let first = UniverseVector::new([i32::MIN; 3], Vec3::ZERO).unwrap();
    assert_eq!(last.translate(Vec3::UP), out);
    assert_eq!(first.translate(-Vec3::UP), out);
    assert_eq!(last.displacement_from(first), Vec3::ONE * (SIZE * 4_294_967_296.0));
}

#[test]
fn a_position_that_is_not_finite_is_an_error() {
    for bad in [f64::NAN, f64::INFINITY, f64::NEG_INFINITY] {
        assert_eq!(UniverseVector::from_metres(vec3(0.0, 0.0, bad)), Err(PositionError::NotFinite));
    }
}

#[test]
fn loading_keeps_the_offset_in_range() {
    let load = |sector: i32| {
        from_value::<UniverseVector>(json!({ "sector": [0, sector, 0], "offset": -Vec3::UP }))
    };
    assert_eq!(load(5).unwrap().sector(), [0, 4, 0]);
    assert_eq!(load(5).unwrap().offset(), vec3(0.0, SIZE - 1.0, 0.0));
    assert!(load(i32::MIN).is_err());
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 4000, ..seeded() })]

    #[test]
    fn a_move_of_any_length_lands_within_130_micrometres(
        start in positions(), x in moves(),
    ) {
        let end = start.translate(Vec3::RIGHT * x).unwrap();
        prop_assert!((0.0..SIZE).contains(&end.offset().x));
        let error = (exact_x(end) - exact_x(start) - (x * SIZE) as i128) as f64 / SIZE;
        prop_assert!(error.abs() <= 0.13e-3, "{error}");
        assert_survives_saving(end);
    }

    #[test]
    fn a_displacement_is_as_precise_as_its_own_length_allows(start in positions(), x in moves()) {
        let end = start.translate(Vec3::RIGHT * x).unwrap();
        let exact = (exact_x(end) - exact_x(start)) as f64 / SIZE;
        let got = end.displacement_from(start);
        prop_assert!((got.x - exact).abs() <= 2.0 * f64::EPSILON * exact.abs() + 2.0 / SIZE);
        prop_assert_eq!(start.displacement_from(end), -got);
        prop_assert_eq!(end.cmp(&start), exact_x(end).cmp(&exact_x(start)));
    }
}
