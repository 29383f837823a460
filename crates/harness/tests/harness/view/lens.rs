//! Optics and exposure, against a photographer's tables.

use farpoint_math::portable::ln;
use farpoint_view::{Histogram, Lens, Viewport};

use super::{screen, seen};

#[test]
fn a_fifty_millimetre_lens_has_its_usual_field_and_depth() {
    // 1,200 pixels make the blur circle the tables' 0.03 mm.
    let (mut lens, frame) = (Lens::FLIGHT, Viewport::new(1800, 1200));
    (lens.focal_length, lens.f_number, lens.focus) = (0.05, 8.0, 3.0);
    assert!((lens.field_of_view().to_degrees() - 27.0).abs() < 0.05);
    assert!((lens.hyperfocal(frame) - 10.47).abs() < 0.01);
    let (near, far) = lens.depth_of_field(frame);
    assert!((near - 2.34).abs() < 0.01 && (far - 4.19).abs() < 0.01, "{near} to {far}");
    lens.focus = 11.0;
    assert_eq!(lens.depth_of_field(frame).1, f64::INFINITY);
    assert!((lens.airy_diameter() - 10.7e-6).abs() < 0.1e-6);
}

#[test]
fn sunny_sixteen_is_an_exposure_value_of_fifteen() {
    let (session, scene) = seen("lens aperture 16 shutter 0.0078125 iso 100; exposure manual");
    assert!((session.observer().lens().exposure_value() - 15.0).abs() < 1e-9);
    assert!((1.0 / scene.exposure.multiplier - 39_321.6).abs() < 0.01);
    let (_, pushed) = seen("lens aperture 16 shutter 0.0078125 iso 400; exposure manual 1");
    assert!((pushed.exposure.multiplier / scene.exposure.multiplier - 8.0).abs() < 1e-9);
}

#[test]
fn automatic_exposure_follows_a_glare_at_once_and_the_dark_slowly() {
    // The share of the way to a scene four stops off that is gone after 0.4 s.
    let adapted = |bin: usize| {
        let (mut session, scene) = seen("look moon; exposure automatic");
        let mut meter = |bin: usize, multiplier, seconds| {
            let mut bins = [0; 64];
            bins[bin] = 1000;
            session.observer_mut().meter(Histogram { bins, multiplier });
            session.scene(screen(), seconds).exposure.multiplier
        };
        let first = scene.exposure.multiplier;
        let (from, to) = (meter(38, first, 0.0), meter(bin, first, 0.4));
        ln(to / from).abs() / ln(16.0)
    };
    assert!((adapted(46) - 0.632).abs() < 0.005, "{}", adapted(46));
    assert!((adapted(30) - 0.108).abs() < 0.005, "{}", adapted(30));
}

#[test]
fn enhanced_exposure_shows_sunlit_ground_alike_near_and_far_and_no_stars_by_day() {
    let white = |name: &str| {
        let (_, scene) = seen(&format!("look {name}"));
        assert!(scene.exposure.sky_multiplier > 100.0 * scene.exposure.multiplier);
        super::body(&scene, name).light.unwrap().illuminance * scene.exposure.multiplier
    };
    assert!((white("mercury") / white("pluto") - 1.0).abs() < 0.01);
    let (_, noon) = seen("instant 2026-03-20T12:00Z; visit earth 0 0");
    assert!((noon.exposure.sky_multiplier / noon.exposure.multiplier - 1.0).abs() < 1e-6);
}
