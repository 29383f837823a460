//! Where a body is drawn, how large, and which side of it is lit.

use crate::Shot;

const WHEN: &str = "--at 2026-03-01T00:00:00Z --size 320x200";

#[test]
#[ignore = "needs a GPU driver"]
fn a_disc_is_as_wide_as_its_distance_and_the_lens_make_it() {
    // The Moon's radius is 1,737.4 km, and 200 pixels span 2 tan(fov / 2).
    for (options, radius) in
        [("--from 20000km --fov 20", 49.45), ("--from 384400km --fov 0.7", 73.99)]
    {
        let shot = Shot::take(&format!("moon {WHEN} --phase 0 {options} --stops 1"));
        let is_lit = |x: usize, y: usize| shot.brightness(x, y) > 45.0;
        let across = (0..shot.width).filter(|&x| is_lit(x, 100) && is_lit(x, 99)).count() as f64;
        let down = (0..shot.height).filter(|&y| is_lit(160, y) && is_lit(159, y)).count() as f64;
        assert!(
            (across - 2.0 * radius).abs() < 3.0 && (down - 2.0 * radius).abs() < 3.0,
            "{across} by {down}"
        );

        let subject = &shot.report["subject"];
        assert!((subject["radius"].as_f64().unwrap() - radius).abs() < 0.1, "{subject}");
        assert!((subject["centre"]["x"].as_f64().unwrap() - 160.0).abs() < 0.01, "{subject}");
    }
}

#[test]
#[ignore = "needs a GPU driver"]
fn the_side_toward_the_sun_is_the_lit_one() {
    for (phase, lit, dark) in [(90, 120, 200), (-90, 200, 120)] {
        let shot = Shot::take(&format!("mercury {WHEN} --phase {phase} --tilt 0"));
        let [lit, dark] = [lit, dark].map(|x| shot.brightness_around(x, 100, 8));
        assert!(lit > 50.0 && dark < 15.0, "at {phase}: {lit} and {dark}");
    }
}

#[test]
#[ignore = "needs a GPU driver"]
fn the_first_quarter_moon_is_lit_on_the_right_from_earth() {
    // First quarter was at 2026-02-24T12:28Z. Earth is over latitude and longitude zero, within libration.
    let shot = Shot::take("moon --at 2026-02-24T12:28:00Z --size 320x200 --over 0,0");
    let [left, right] = [115, 205].map(|x| shot.brightness_around(x, 100, 8));
    assert!(right > 45.0 && left < 15.0, "{left} and {right}");
}
