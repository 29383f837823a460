//! Where the camera goes, and how it gets there.

use farpoint_math::Vec3;
use farpoint_math::portable::{acos, min};
use farpoint_math::units::LIGHT_YEAR;
use farpoint_space::BodyFixedDirection;
use farpoint_view::{Layer, Scene, Vantage};

use super::{FRAME, body, screen, seen, still};
use crate::{ask, sandbox};

/// The eye's height over a body's ground, m.
fn height(scene: &Scene, name: &str) -> f64 {
    let (view, edits) = (body(scene, name), farpoint_terrain::Edits::new());
    let ground = scene.universe.body(view.id);
    view.eye.length()
        - ground.terrain().unwrap().with(&edits).radius(super::ground::under(view.eye))
}

#[test]
fn the_way_from_the_galaxy_to_a_stance_on_a_moon_is_one_unbroken_shot() {
    let (mut session, mut last) = seen("look galaxy");
    ask(&mut session, "visit enceladus 10 40");
    let mut scenes = Vec::new();
    while session.observer().is_moving() {
        scenes.push(session.scene(screen(), FRAME));
    }
    let end = scenes.last().unwrap().clone();
    assert!((height(&end, "enceladus") - 2.0).abs() < 1e-3);
    assert!((300..1800).contains(&scenes.len()), "{} frames", scenes.len());

    let left = |scene: &Scene| scene.eye.location.displacement_from(end.eye.location).length();
    assert!(left(&last) > 50_000.0 * LIGHT_YEAR);
    for scene in scenes {
        let facing = |scene: &Scene| scene.origin.axes() * scene.eye.orientation;
        let step = scene.eye.location.displacement_from(last.eye.location).length();
        assert!(step < 0.5 * (left(&last) + 2.0), "{step} m of the {} m left", left(&last));
        assert!(facing(&scene).angle_to(facing(&last)) < 0.06);
        assert_eq!(scene.eye.cuts, last.eye.cuts);
        assert!(left(&scene) > 1e6 || height(&scene, "enceladus") > 1.9);
        last = scene;
    }
}

#[test]
fn a_heading_of_ninety_degrees_faces_greater_longitudes() {
    let (mut session, scene) = seen("visit moon 30 50 heading 90 pitch 0");
    let moon = body(&scene, "moon");
    let ahead = moon.orientation.inverse() * (scene.eye.orientation * Vec3::FORWARD);
    let [here, east] = [50.0_f64, 50.001]
        .map(|east| BodyFixedDirection::from_lat_lon(30_f64.to_radians(), east.to_radians()));
    assert!(ahead.dot((east.to_vec3() - here.to_vec3()).normalize()) > 0.9999);

    ask(&mut session, "walk 1km");
    let Vantage::Surface(stance) = session.observer().vantage() else { panic!() };
    // A degree of that parallel is 26.26 km.
    assert!((stance.place.longitude().to_degrees() - 50.0381).abs() < 1e-3);
}

#[test]
fn no_dolly_or_swing_takes_the_eye_under_the_ground_or_out_of_the_universe() {
    let (mut session, _) = seen("look miranda");
    for _ in 0..12 {
        ask(&mut session, "dolly 0.1");
        assert!(height(&still(&mut session), "miranda") > 1.99);
    }
    assert!(height(&still(&mut session), "miranda") < 2.01);
    for _ in 0..5 {
        ask(&mut session, "dolly 1e10");
        still(&mut session);
    }
    let Vantage::Orbit(arm) = session.observer().vantage() else { panic!() };
    assert_eq!(arm.boom.distance, 200_000.0 * LIGHT_YEAR);

    ask(&mut session, "teleport ship on moon 0 0; follow ship chase from 200m");
    let heights = (0..24).map(|_| {
        ask(&mut session, "swing 15 7");
        height(&still(&mut session), "moon")
    });
    assert!(heights.fold(f64::MAX, min) > 0.5);
}

#[test]
fn a_rise_puts_its_body_at_the_elevation_asked_for() {
    let (_, scene) = seen("rise moon earth elevation 5");
    let up = -body(&scene, "moon").offset.normalize();
    let zenith = acos(up.dot(body(&scene, "earth").offset.normalize()));
    assert!((zenith.to_degrees() - 85.0).abs() < 0.3, "{}", zenith.to_degrees());
    let [x, y] = scene.pixel_of(body(&scene, "earth").offset).unwrap();
    assert!((x - 960.0).abs() < 1.0 && (0.0..540.0).contains(&y));
    assert!((height(&scene, "moon") - 2.0).abs() < 1e-3);
}

#[test]
fn a_held_instant_shows_another_date_and_leaves_the_world_alone() {
    let before = sandbox().world().hash();
    let (mut session, scene) = seen("look earth; instant 1999-08-11T11:03Z");
    assert_eq!(scene.date, "1999-08-11T11:03Z".parse().unwrap());
    assert_eq!(body(&scene, "earth").occluders.len(), 1, "the Moon, that morning");
    assert!(scene.crafts.is_empty());
    ask(&mut session, "instant live");
    let scene = still(&mut session);
    assert!(body(&scene, "earth").occluders.is_empty() && scene.crafts.len() == 1);
    assert_eq!(session.world().hash(), before);
}

#[test]
fn releasing_a_layer_restores_what_was_under_it_in_any_order() {
    let (mut session, _) = seen("layers labels on");
    let layers = session.observer_mut().layers_mut();
    let (mut bare, mut lined) = (Layer::default(), Layer::default());
    (bare.labels, bare.orbits, lined.orbits) = (Some(false), Some(false), Some(true));
    let [bare, lined] = [bare, lined].map(|layer| layers.push(layer));
    assert!(layers.stance().orbits && !layers.stance().labels);
    layers.release(bare);
    assert!(layers.stance().orbits && layers.stance().labels);
    layers.release(lined);
    assert!(!layers.stance().orbits && layers.stance().labels);
}

#[test]
fn the_camera_outlives_its_subject() {
    for (lines, end) in [("follow ship", "remove ship"), ("visit phobos", "destroy phobos")] {
        let (mut session, before) = seen(lines);
        ask(&mut session, end);
        let after = session.scene(screen(), 0.0);
        let moved = after.eye.location.displacement_from(before.eye.location).length();
        assert!(moved < 100.0, "{lines}: {moved}");
        assert!(matches!(session.observer().vantage(), Vantage::Orbit(_)));
    }
}

#[test]
fn a_camera_verb_that_cannot_be_done_says_why_and_moves_nothing() {
    let (mut session, _) = seen("look mars");
    let before = session.observer().vantage();
    for (line, cause) in [
        ("visit sun", "nowhere to stand"),
        ("rise moon moon", "own sky"),
        ("sunset moon shore", "no sea"),
        ("look mars tilt 100", "tilt"),
        ("look mars fill 0", "fill"),
        ("lens fov 200", "field of view"),
        ("lens aperture 0", "f-number"),
        ("exposure manual 9", "stops"),
        ("walk 5m", "not standing"),
        ("dolly -1", "factor"),
    ] {
        let message = session.execute(line).unwrap_err().to_string();
        assert!(message.contains(cause), "{line}: {message}");
    }
    assert_eq!(session.observer().vantage(), before);
}

#[test]
fn a_host_that_draws_nothing_says_so() {
    let mut session = sandbox();
    for verb in ["terrain", "timing"] {
        let reply = session.execute(verb).unwrap().to_string();
        assert!(reply.to_lowercase().contains("nothing"), "{reply}");
    }
}
