use egui::{Key, pos2, vec2};

use crate::rig::Rig;

fn on_the_map(verbs: &[&str]) -> Rig {
    let mut rig = Rig::new("orbit", &[&["pause", "mode map"], verbs].concat());
    rig.wait(120);
    rig
}

fn apoapsis(rig: &Rig) -> String {
    let mut words = rig.words().into_iter().filter(|text| text.starts_with("Apoapsis "));
    words.next().unwrap_or_else(|| panic!("no apoapsis is marked among {:?}", rig.words()))
}

#[test]
fn a_burn_is_added_changed_and_dropped_and_the_prediction_follows() {
    let mut rig =
        on_the_map(&["teleport ship orbit earth 400km", "look earth from 25000km tilt 89"]);
    rig.press(Key::B);
    assert_eq!(rig.craft("ship").burns.len(), 1);
    let prograde = rig.place_of("Prograde").center();
    let mut fields = rig.texts().into_iter().filter(|(text, _)| text.contains("0.0"));
    let field = fields.find(|(_, at)| (at.center().y - prograde.y).abs() < 4.0).unwrap().1;

    rig.drag(field.center(), vec2(200.0, 0.0), 2);
    let first = (rig.craft("ship").burns[0].delta_v, apoapsis(&rig));
    assert!((first.0 - 100.0).abs() < 1.0, "{first:?}");
    // By vis-viva, 100 m/s on a circle at 400 km raises the far side to 765 km.
    assert!(first.1.starts_with("Apoapsis 76"), "{first:?}");
    rig.drag(field.center(), vec2(200.0, 0.0), 2);
    assert!(apoapsis(&rig).starts_with("Apoapsis 1,15"), "{}", apoapsis(&rig));

    rig.press(Key::Delete);
    assert!(rig.craft("ship").burns.is_empty() && rig.shows("Click the path"));
}

#[test]
fn a_click_on_the_path_plans_a_burn_there() {
    let mut rig = on_the_map(&["look earth from 20000km tilt 89 in 0s"]);
    let scene = rig.viewer.scene().unwrap();
    let earth = scene.bodies.last().unwrap().offset;
    let [x, y] = scene.pixel_of(earth * 2.0 - scene.crafts[0].offset).unwrap();
    rig.click_at(pos2(x, y));
    // The far side is half of 5,554 s away.
    let wait = rig.craft("ship").burns[0].start.seconds_since(rig.session().world().tick());
    assert!((wait - 2777.0).abs() < 20.0, "{wait}");
}

#[test]
fn the_transfer_button_plans_a_path_that_meets_the_moon() {
    let mut rig = on_the_map(&[]);
    rig.click("Plan");
    assert_eq!(rig.verbs(), ["transfer ship moon 200km", "select 1"]);
    assert!((3000.0..3600.0).contains(&rig.craft("ship").burns[0].delta_v));
    assert!(rig.shows("CIRCULARIZE ABOUT MOON"), "{:?}", rig.words());
    rig.click("Cancel all");
    assert!(rig.craft("ship").burns.is_empty());
}
