use egui::{Event, Key, Modifiers, pos2, vec2};
use farpoint_harness::Mode;
use farpoint_math::Vec3;
use farpoint_render::viewer::Button;
use farpoint_sim::Hold;

use crate::rig::{Rig, key, tap, typed};

/// The middle of the attitude ball in a window of 1280 by 720.
const BALL: egui::Pos2 = pos2(640.0, 624.0);

#[test]
fn each_steering_key_turns_the_nose_its_own_way() {
    for (which, toward) in
        [(Key::W, -Vec3::UP), (Key::S, Vec3::UP), (Key::A, -Vec3::RIGHT), (Key::D, Vec3::RIGHT)]
    {
        let mut rig = Rig::new("orbit", &[]);
        let before = rig.craft("ship").pose.orientation;
        rig.send([key(which, true)]);
        let nose = before.inverse() * (rig.craft("ship").pose.orientation * Vec3::FORWARD);
        assert!(nose.dot(toward) > 0.05, "{which:?} took the nose to {nose:?}");
        rig.send([key(which, false)]);
        assert_eq!(rig.verbs().len(), 2, "one order to begin and one to end");
        assert_eq!(rig.craft("ship").controls.rotation, Vec3::ZERO);
    }
}

#[test]
fn keys_go_by_their_place_and_not_their_letter() {
    let mut rig = Rig::new("orbit", &[]);
    let (physical_key, modifiers) = (Some(Key::Z), Modifiers::NONE);
    rig.send([Event::Key { key: Key::W, physical_key, pressed: true, repeat: false, modifiers }]);
    assert_eq!(rig.verbs(), ["throttle ship 1"]);
}

#[test]
fn the_throttle_opens_in_two_seconds_and_stays() {
    let mut rig = Rig::new("orbit", &[]);
    rig.frame([key(Key::ShiftLeft, true)]);
    rig.wait(31);
    rig.send([key(Key::ShiftLeft, false)]);
    assert!((rig.craft("ship").controls.throttle - 0.5).abs() < 0.005);
    assert!(rig.shows("50%"));
    rig.press(Key::X);
    assert_eq!(rig.craft("ship").controls.throttle, 0.0);
}

#[test]
fn held_keys_let_go_with_the_focus_or_the_craft() {
    let mut rig = Rig::new("hop", &["pilot capsule"]);
    rig.send([key(Key::Q, true), key(Key::H, true)]);
    assert_eq!(rig.craft("capsule").controls.translation, Vec3::FORWARD);
    rig.press(Key::CloseBracket);
    let left = rig.craft("capsule").controls;
    assert_eq!([left.rotation, left.translation], [Vec3::ZERO; 2]);
    assert_eq!(rig.craft("eagle").controls.translation, Vec3::FORWARD);
    rig.send([Event::WindowFocused(false)]);
    assert_eq!(rig.craft("eagle").controls.translation, Vec3::ZERO);
}

#[test]
fn nothing_flies_while_a_field_has_the_keyboard() {
    let mut rig = Rig::new("orbit", &[]);
    rig.send([typed("`wasd z1"), tap(Key::Escape).into(), typed("1")].concat());
    assert_eq!(rig.verbs(), ["panel console", "panel console off", "hold ship prograde"]);
}

#[test]
fn idle_controls_leave_a_planned_burn_alone() {
    let mut rig = Rig::new("orbit", &["burn ship prograde 30 in 10s", "warp 20"]);
    rig.gamepad.left_stick = [0.1, -0.12];
    rig.gamepad.triggers = [f32::NAN, 0.05];
    rig.wait(32);
    assert_eq!(rig.verbs(), [""; 0]);
    assert!(rig.craft("ship").burns.is_empty() && rig.shows("Cutoff; orbit"));
}

#[test]
fn a_gamepad_steers_and_each_press_counts_once() {
    let mut rig = Rig::new("orbit", &["warp 1000"]);
    rig.gamepad.left_stick = [1.0, -1.0];
    rig.wait(3);
    assert_eq!(rig.verbs(), ["warp 1", "rotate ship 1 -1 0"]);
    rig.gamepad = Default::default();
    rig.gamepad.set(Button::North, true);
    rig.gamepad.set(Button::South, true);
    rig.gamepad.triggers[1] = 1.0;
    rig.wait(16);
    assert_eq!(rig.session().seat().mode(), Mode::Map);
    assert!((rig.craft("ship").controls.throttle - 0.25).abs() < 0.005);
    assert_eq!(rig.session().world().projectile_count(), 4, "half a second, at eight a second");
}

#[test]
fn the_mouse_alone_can_fly() {
    let mut rig = Rig::new("orbit", &[]);
    rig.drag(BALL, vec2(0.0, -76.0), 2);
    assert_eq!(rig.verbs(), ["rotate ship 1 0 0", "rotate ship 0 0 0"]);
    rig.drag(rig.place_of("0%").center(), vec2(0.0, -300.0), 0);
    assert_eq!(rig.craft("ship").controls.throttle, 1.0);
    let assist = rig.place_of("SAS").center();
    rig.click_at(pos2(assist.x, BALL.y - 60.0));
    assert_eq!(rig.craft("ship").hold, Some(Hold::Retrograde));
    rig.click_at(assist);
    assert!(!rig.craft("ship").assist);
}

#[test]
fn the_instruments_agree_with_a_circular_orbit_over_the_equator() {
    let orbit = ["teleport ship orbit earth 400km", "hold ship prograde", "run 30s", "pause"];
    let rig = Rig::new("orbit", &orbit);
    // √(398,600.4 km³/s² ÷ 6,778.137 km), less the 494.3 m/s at which the sky turns there.
    for figure in ["400.0 km", "7,668.6 m/s", "7,174.3 m/s", "1h 32min", "090° 0°"] {
        assert!(rig.shows(figure), "{figure} is not among {:?}", rig.words());
    }
    let east = rig.texts().into_iter().find(|(text, _)| text == "E").unwrap().1;
    assert!(east.center().distance(BALL) < 1.5, "{east:?}");
}

#[test]
fn on_the_ground_the_nose_is_up_and_nothing_moves() {
    let rig = Rig::new("hop", &[]);
    for text in ["Landed on Moon", "Over ground", "0.0 m", "Surface", "° 90°", "0.67°N 23.47°E"]
    {
        assert!(rig.shows(text), "{text} is not among {:?}", rig.words());
    }
}
