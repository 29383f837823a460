//! Lines, labels and picking.

use farpoint_view::{Subject, TraceKind};

use super::{body, id, pixels_apart, seen};

#[test]
fn an_orbit_line_passes_through_its_craft_and_keeps_its_height() {
    let (_, scene) = seen("look earth from 20000km; layers orbits family");
    let line = scene.traces.iter().find(|line| line.kind == TraceKind::CraftOrbit).unwrap();
    assert!(line.offsets[0].distance(scene.crafts[0].offset) < 1.0);
    assert!(line.offsets[0].distance(*line.offsets.last().unwrap()) < 1.0);
    let centre = body(&scene, "earth").offset;
    for pair in line.offsets.windows(2) {
        assert!((pair[0].distance(centre) - 6_778_137.0).abs() < 10.0);
        // From there a pixel is 16 km or more.
        assert!(6_778_137.0 - pair[0].lerp(pair[1], 0.5).distance(centre) < 8000.0);
    }
}

#[test]
fn the_scope_decides_whose_orbits_are_drawn() {
    let drawn = |scope: &str, name: &str| {
        let (_, scene) = seen(&format!("look sun from 6au tilt 60; layers orbits {scope}"));
        scene.traces.iter().any(|line| line.subject == Subject::Body(id(&scene, name)))
    };
    assert!(!drawn("off", "mars") && !drawn("subject", "mars"));
    assert!(drawn("family", "mars") && drawn("system", "ceres"));
}

#[test]
fn labels_sit_on_their_subjects_and_none_shows_through_a_planet() {
    let (_, scene) = seen("look jupiter from 3000000km tilt 60; layers labels on");
    for name in ["Jupiter", "Io", "Europa", "Ganymede"] {
        let label = scene.labels.iter().find(|label| label.text == name).unwrap();
        assert!(
            pixels_apart(label.pixel, scene.pixel_of(body(&scene, name).offset).unwrap()) < 0.01
        );
    }
    let names = |phase: u32| {
        let (_, scene) = seen(&format!("look earth toward moon phase {phase}; layers labels on"));
        scene.labels.iter().any(|label| label.text == "Moon")
    };
    assert!(!names(1) && names(35));
}

#[test]
fn a_pick_takes_the_nearest_disc_a_dot_beside_the_pointer_or_a_star() {
    let (_, scene) = seen("look earth toward moon phase 35");
    let pick = |pixel| scene.pick(pixel).and_then(Subject::body);
    assert_eq!(pick([700.0, 540.0]), Some(id(&scene, "earth")));
    let [x, y] = scene.pixel_of(body(&scene, "moon").offset).unwrap();
    assert_eq!(pick([x + 8.0, y]), Some(id(&scene, "moon")));

    let (_, scene) = seen("look moon from 100000km; aim sirius");
    assert_eq!(scene.pick([963.0, 540.0]), Some(Subject::Body(id(&scene, "sirius"))));
}
