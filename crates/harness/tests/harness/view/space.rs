//! Render space: origins, interpolation and compression.

use farpoint_math::portable::{max, pow};
use farpoint_math::units::LIGHT_YEAR;
use farpoint_math::{Vec3, vec3};
use farpoint_sim::EventKind;
use farpoint_view::{Framing, Observer, Placement, Subject, Tier};

use super::{FRAME, body, id, pixels_apart, screen, seen};
use crate::{ask, sandbox};

/// As a renderer would hold it.
fn single(vector: Vec3) -> Vec3 {
    let [x, y, z] = vector.to_array().map(|part| f64::from(part as f32));
    vec3(x, y, z)
}

#[test]
fn two_cameras_a_thousand_light_years_apart_are_both_steady_and_change_nothing() {
    let lines = "spawn scout orbit earth 500km; jump scout s:Q0_100_0_0_0; warp 100";
    let (mut watched, mut alone) = (sandbox(), sandbox());
    ask(&mut watched, lines);
    ask(&mut alone, lines);
    let mut crafts = ["ship", "scout"].map(|name| watched.world().entity(name).unwrap().id);
    let mut cameras = crafts.map(|_| Observer::new(watched.world().snapshot()));

    for frame in 0..120 {
        if frame % 60 == 0 {
            crafts.reverse();
            for (camera, craft) in cameras.iter_mut().zip(crafts) {
                let mut framing = Framing::default();
                framing.distance = Some(30.0);
                let vantage = camera.framing(Some(Subject::Entity(craft)), framing).unwrap();
                camera.go(vantage, Some(0.0)).unwrap();
            }
        }
        watched.frame(FRAME);
        let scenes = cameras.each_mut().map(|camera| {
            camera.observe(watched.world().snapshot());
            camera.scene(screen(), watched.clock().alpha(), FRAME)
        });
        let apart = scenes[0].eye.location.displacement_from(scenes[1].eye.location);
        assert!(apart.length() > 1000.0 * LIGHT_YEAR);
        for (scene, craft) in scenes.iter().zip(crafts) {
            let craft = scene.crafts.iter().find(|view| view.id == craft).unwrap();
            let offset = single(craft.placement.position) - single(scene.eye.position);
            assert!((offset.length() - 30.0).abs() < 2e-3, "{offset:?}");
            assert!(pixels_apart(scene.pixel_of(offset).unwrap(), [960.0, 540.0]) < 0.05);
        }
    }
    alone.run_to(watched.world().tick());
    assert_eq!(watched.world().hash(), alone.world().hash());
}

#[test]
fn a_neighbour_does_not_jump_at_a_change_of_frame_or_of_origin() {
    // Two craft fly side by side, 5 m/s apart, and leave the Moon's sphere on different ticks.
    let start =
        "teleport ship at moon 60000km 0 0 2000 0 0; spawn wing at moon 59999.9km 0 0 2000 5 0";
    let mut trial = sandbox();
    ask(&mut trial, &format!("{start}; next"));
    let crossing = trial.world().tick();

    let mut session = sandbox();
    ask(&mut session, &format!("{start}; step {}", crossing.get() - 64));
    ask(&mut session, "look ship from 100m in 0s");
    let (mut offsets, mut origins, mut changes) = (Vec::new(), Vec::new(), 0);
    // These frames fall at every phase of a tick.
    let frame = 1.0 / 144.0;
    for _ in 0..400 {
        let events = session.frame(frame);
        changes +=
            events.iter().filter(|e| matches!(e.kind, EventKind::FrameChange { .. })).count();
        let scene = session.scene(screen(), frame);
        offsets.push(scene.crafts[1].placement.position - scene.eye.position);
        origins.push(scene.origin.generation());
    }
    assert_eq!(changes, 2);
    assert!(origins[399] > origins[0] + 5);
    for step in offsets[4..].windows(2).map(|pair| pair[0].distance(pair[1])) {
        assert!((step - 5.0 * frame).abs() < 2e-3, "it moved {step} m in a frame");
    }
}

#[test]
fn a_small_fast_moon_keeps_still_under_a_camera_that_follows_it() {
    let (mut session, _) = seen("look phobos; warp 1000");
    for _ in 0..50 {
        session.frame(0.0071);
        let scene = session.scene(screen(), 0.0071);
        let offset = single(body(&scene, "phobos").placement.position) - single(scene.eye.position);
        assert!(pixels_apart(scene.pixel_of(offset).unwrap(), [960.0, 540.0]) < 0.01);
    }
}

#[test]
fn a_landed_craft_stays_on_its_spot_of_the_drawn_ground() {
    let (mut session, _) = seen("teleport ship on earth 10 20; visit earth 10.0005 20; warp 7");
    let spots: Vec<_> = (0..40)
        .map(|_| {
            session.frame(0.0071);
            let scene = session.scene(screen(), 0.0071);
            let earth = body(&scene, "earth");
            earth.eye + earth.orientation.inverse() * scene.crafts[0].offset
        })
        .collect();
    assert!(spots.iter().map(|spot| spot.distance(spots[0])).fold(0.0, max) < 1e-3);
}

#[test]
fn compression_keeps_sizes_and_order_and_spares_what_is_near() {
    let (eye, way) = (vec3(100.0, -900.0, 3000.0), vec3(2.0, 3.0, 6.0) / 7.0);
    for radius in [0.0, 1e4, 7e8] {
        let mut last = 0.0;
        for surface in (0..=160).map(|step| pow(10.0, f64::from(step) / 10.0)) {
            let offset = way * (radius + surface);
            let Placement { position, scale, .. } = Placement::compress(eye, offset, radius);
            let drawn = position.distance(eye) - radius * scale;
            assert!(drawn > last && drawn < Placement::STAR_SHELL, "{drawn} after {last}");
            assert_eq!(scale == 1.0, surface <= 2e6);
            assert!(((position - eye) / scale).distance(offset) < 1e-9 * offset.length());
            last = drawn;
        }
    }
    let past = Placement::compress(Vec3::ZERO, way * (2e6 + 100.0), 0.0).position.length();
    assert!((past - 2e6 - 100.0).abs() < 0.01, "the slope is 1 on both sides of the limit");
}

#[test]
fn a_body_takes_each_tier_in_turn_and_a_long_lens_raises_it() {
    for (lines, tier) in [
        ("look moon from 1au", Tier::Point),
        ("look moon from 2000000km", Tier::Billboard),
        ("look moon from 384400km", Tier::Sphere),
        ("look moon from 10000km", Tier::Surface),
        ("lens fov 1; look moon from 384400km", Tier::Surface),
    ] {
        assert_eq!(body(&seen(lines).1, "moon").tier, tier, "{lines}");
    }
}

#[test]
fn sunlight_and_the_full_moon_are_as_bright_as_they_are_measured() {
    // 128,000 lux above the air, and about a quarter of a lux from the full Moon of 2026-04-02.
    let (_, scene) = seen("instant 2026-04-02T02:12Z; look earth from 10000km phase 170");
    let sunlight = body(&scene, "earth").light.unwrap().illuminance;
    assert!((sunlight / 128e3 - 1.0).abs() < 0.05, "{sunlight}");
    let moonlight = body(&scene, "moon").illuminance;
    assert!((0.15..0.4).contains(&moonlight), "{moonlight}");
}

#[test]
fn the_key_light_is_the_brightest_star_and_not_the_first() {
    let mut session = sandbox();
    ask(&mut session, "jump ship \"alpha centauri b\"");
    let scene = super::still(&mut session);
    let (near, light) = (id(&scene, "alpha centauri b"), scene.crafts[0].light.unwrap());
    assert!(near.parent().is_some(), "it is the companion");
    assert!(light.direction.dot(scene.body(near).unwrap().offset.normalize()) > 0.9999);
}
