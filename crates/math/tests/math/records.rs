use farpoint_math::units::*;
use farpoint_math::*;
use proptest::prelude::*;
use serde_json::{from_value, json};

use crate::{assert_near, rotations, seeded, vectors};

fn transforms() -> impl Strategy<Value = Transform> {
    (vectors(10.0), rotations(), vectors(3.0)).prop_map(|(position, rotation, scale)| Transform {
        position,
        rotation,
        scale,
    })
}

#[test]
fn absent_fields_of_a_transform_read_as_the_identity() {
    let identity = Transform { position: VEC3_ZERO, rotation: QUAT_IDENTITY, scale: VEC3_ONE };
    assert_eq!(Transform::default(), identity);
    assert_eq!(from_value::<Transform>(json!({})).unwrap(), identity);
    let moved: Transform = from_value(json!({ "position": { "x": 0, "y": 1, "z": 0 } })).unwrap();
    assert_eq!(moved, Transform { position: UP, ..identity });
    assert_eq!(identity.to_matrix(), Mat4::default());
}

#[test]
fn a_partial_or_misspelled_field_is_refused() {
    assert!(from_value::<Transform>(json!({ "scale": { "x": 2 } })).is_err());
    assert!(from_value::<Transform>(json!({ "postion": UP })).is_err());
}

#[test]
fn one_bad_component_makes_a_transform_not_finite() {
    let (good, bad) = (Transform::IDENTITY, vec3(0.0, f64::NAN, 0.0));
    assert!(good.is_finite());
    assert!(!Transform { position: bad, ..good }.is_finite());
    assert!(!Transform { scale: bad, ..good }.is_finite());
    assert!(!Transform { rotation: quat(0.0, 0.0, 0.0, f64::INFINITY), ..good }.is_finite());
}

#[test]
fn a_box_holds_its_faces_and_a_rect_only_its_near_edges() {
    let cube = Box3 { min: -VEC3_ONE, max: VEC3_ONE };
    for axis in [RIGHT, UP, FORWARD, -RIGHT, -UP, -FORWARD] {
        assert!(cube.contains(axis) && !cube.contains(axis * 1.001));
    }
    let rect = Rect { x: 1.0, y: 2.0, width: 3.0, height: 4.0 };
    assert!(rect.contains(vec2(1.0, 2.0)) && rect.contains(vec2(3.9, 5.9)));
    assert!(!rect.contains(vec2(4.0, 2.0)) && !rect.contains(vec2(1.0, 6.0)));
}

#[test]
fn mint_keeps_each_component_in_its_place() {
    fn both_ways<A, B>(ours: A, theirs: B)
    where
        A: From<B> + Copy + PartialEq + core::fmt::Debug,
        B: From<A> + Copy + PartialEq + core::fmt::Debug,
    {
        assert_eq!((A::from(theirs), B::from(ours)), (ours, theirs));
    }
    let v = mint::Vector3 { x: 1.0, y: 2.0, z: 3.0 };
    both_ways(vec2(1.0, 2.0), mint::Vector2 { x: 1.0, y: 2.0 });
    both_ways(vec2(1.0, 2.0), mint::Point2 { x: 1.0, y: 2.0 });
    both_ways(vec3(1.0, 2.0, 3.0), v);
    both_ways(vec3(1.0, 2.0, 3.0), mint::Point3 { x: 1.0, y: 2.0, z: 3.0 });
    both_ways(quat(1.0, 2.0, 3.0, 4.0), mint::Quaternion { v, s: 4.0 });
    let moved = mint::ColumnMatrix4 {
        x: [1.0, 0.0, 0.0, 0.0].into(),
        y: [0.0, 1.0, 0.0, 0.0].into(),
        z: [0.0, 0.0, 1.0, 0.0].into(),
        w: [1.0, 2.0, 3.0, 1.0].into(),
    };
    both_ways(Transform { position: v.into(), ..Transform::IDENTITY }.to_matrix(), moved);
}

#[test]
fn units_have_their_published_sizes() {
    assert_eq!(LIGHT_YEAR, 9_460_730_472_580_800.0);
    assert_eq!(format!("{PARSEC:.12e}"), "3.085677581491e16");
    assert_eq!(format!("{:.3}", Au::from_metres(PARSEC)), "206264.806 AU");
    assert_eq!(format!("{:.5}", LightYears::from_metres(PARSEC)), "3.26156 ly");
    assert_eq!(format!("{:.4}", Parsecs::from_metres(LIGHT_YEAR)), "0.3066 pc");
    assert_eq!(format!("{:6.0}", Feet::from_metres(1609.344)), "  5280 ft");
    assert_eq!(format!("{:.9}", Inches::from_metres(Feet(1.0).to_metres())), "12.000000000 in");
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn matrices_do_what_their_transforms_do(
        a in transforms(), b in transforms(), p in vectors(1.0),
    ) {
        let expected = a.transform_point(b.transform_point(p));
        assert_near((a.to_matrix() * b.to_matrix()).transform_point(p), expected, 1e-12);
    }

    #[test]
    fn composition_is_exact_under_a_uniform_scale(
        a in transforms(), b in transforms(), p in vectors(1.0),
    ) {
        let a = Transform { scale: VEC3_ONE * a.scale.x, ..a };
        assert_near((a * b).transform_point(p), a.transform_point(b.transform_point(p)), 1e-12);
    }

    #[test]
    fn a_non_uniform_scale_acts_along_the_childs_axes(a in transforms(), b in transforms()) {
        let (s, t) = (a.scale, b.scale);
        prop_assert_eq!(compose_transforms(a, b).scale, vec3(s.x * t.x, s.y * t.y, s.z * t.z));
    }
}
