use std::sync::{Arc, Mutex};

use egui::{Key, Rect, vec2};
use farpoint_render::viewer::Job;

use crate::rig::{Rig, tap, typed};

#[test]
fn warp_steps_by_keys_and_by_buttons() {
    let mut rig = Rig::new("orbit", &[]);
    rig.send(typed("...,"));
    rig.click("▶");
    rig.click("Pause");
    assert_eq!(rig.verbs(), ["warp 2", "warp 5", "warp 10", "warp 5", "warp 10", "pause on"]);
    rig.press(Key::P);
    assert!(rig.shows("achieved") && !rig.session().clock().is_paused());
}

#[test]
fn a_refusal_shows_its_reason_for_a_while() {
    let mut rig = Rig::new("orbit", &[]);
    rig.press(Key::F9);
    assert!(rig.shows("quick.save"), "{:?}", rig.words());
    rig.wait(170);
    assert!(!rig.shows("quick.save"));
}

#[test]
fn a_quick_load_brings_back_the_quick_save() {
    let mut rig = Rig::new("orbit", &["pause"]);
    let saved = rig.session().world().hash();
    rig.press(Key::F5);
    rig.send(typed("zp"));
    rig.press(Key::P);
    assert_ne!(rig.session().world().hash(), saved);
    rig.press(Key::F4);
    rig.click("quick.save");
    assert_eq!(rig.session().world().hash(), saved);
}

#[test]
fn the_console_completes_and_recalls() {
    let mut rig = Rig::new("orbit", &[]);
    let [tab, enter, up] = [Key::Tab, Key::Enter, Key::ArrowUp].map(|key| tap(key).to_vec());
    rig.send([typed("`thro"), tab.clone(), typed("s"), tab, typed("0.5"), enter.clone()].concat());
    rig.send([typed("hsah"), enter.clone()].concat());
    assert!(rig.shows("did you mean \"hash\"?"), "{:?}", rig.words());
    rig.send([up.clone(), up, typed("1"), enter, typed("`x")].concat());
    let lines =
        ["throttle ship 0.5", "hsah", "throttle ship 0.51", "panel console", "throttle ship 0"];
    assert_eq!(rig.verbs()[1..], lines);
}

#[test]
fn frames_go_on_while_slow_verbs_do() {
    let mut rig = Rig::new("orbit", &["hold ship prograde", "throttle ship 0.001"]);
    let jobs = Arc::new(Mutex::new(Vec::<Job>::new()));
    let queue = Arc::clone(&jobs);
    rig.viewer.offload(move |job| queue.lock().unwrap().push(job));
    rig.send([typed("`search sirius"), tap(Key::Enter).into()].concat());
    assert!(rig.shows("Working") && !rig.shows("Sirius"));
    jobs.lock().unwrap().drain(..).for_each(|job| job());
    rig.send([typed("run 30d"), tap(Key::Enter).into()].concat());
    assert!(rig.shows("Sirius") && rig.shows("Running ahead"));
    rig.click("Stop");
    assert!(!rig.shows("Running ahead"));
}

#[test]
fn a_recording_can_be_sought_played_and_taken_over() {
    let record = ["record start", "run 100s", "record stop trip", "playback start trip", "pause"];
    let mut rig = Rig::new("orbit", &record);
    let seconds = |rig: &Rig| rig.session().world().tick().get() as f64 / 64.0;
    let label = rig.place_of("0s of 1min 40s");
    rig.click_at(egui::pos2(640.0, label.center().y + 26.0));
    assert!((seconds(&rig) - 50.0).abs() < 1.0, "{}", seconds(&rig));
    rig.press(Key::Z);
    assert!(rig.shows("A recording is playing"));
    rig.click("100×");
    rig.click("▶ Play");
    rig.wait(16);
    assert_eq!(seconds(&rig), 100.0);
    rig.click("Take over");
    rig.press(Key::Z);
    assert_eq!(rig.craft("ship").controls.throttle, 1.0);
}

#[test]
fn the_debug_overlay_has_the_worlds_hash_and_frames() {
    let mut rig = Rig::new("hop", &["run 10s", "pause"]);
    rig.press(Key::F3);
    assert!(rig.shows(&rig.session().world().hash().to_string()));
    assert!(rig.shows("640") && rig.shows("universe › ") && rig.shows("sf:"), "{:?}", rig.words());
}

#[test]
fn no_panel_lies_over_another_or_leaves_the_window() {
    let panels = ["help", "console", "debug", "saves", "crafts", "camera"];
    for (mode, size) in [
        ("flight", [1280, 720]),
        ("map", [1280, 720]),
        ("planetarium", [1280, 720]),
        ("map", [640, 480]),
    ] {
        let mut rig =
            Rig::new("hop", &["record start", "run 5s", "record stop a", "playback start a"]);
        rig.size = size;
        rig.viewer.execute(&format!("mode {mode}")).unwrap();
        for panel in panels {
            rig.viewer.execute(&format!("panel {panel}")).unwrap();
            rig.wait(5);
            let context = rig.viewer.context();
            let areas: Vec<Rect> = context.memory(|memory| {
                let shown = memory.areas().visible_layer_ids().into_iter();
                let panels = shown.filter(|layer| layer.order == egui::Order::Middle);
                panels.filter_map(|layer| memory.area_rect(layer.id)).collect()
            });
            assert!(areas.len() >= 4);
            for (at, area) in areas.iter().enumerate() {
                let area = area.shrink2(vec2(1.0, 1.0));
                let is_clear = areas[..at].iter().all(|other| !other.intersect(area).is_positive());
                assert!(
                    is_clear && context.content_rect().contains_rect(area),
                    "{mode}, {panel}: {areas:?}"
                );
            }
        }
    }
}

#[test]
fn a_world_with_no_craft_and_a_window_with_no_size_are_borne() {
    let mut rig = Rig::new("orbit", &["remove ship"]);
    assert!(rig.shows("no craft"), "{:?}", rig.words());
    for size in [[1280, 720], [0, 0], [1, 9000]] {
        rig.size = size;
        rig.send(typed("wz17t v]mbmogyo"));
    }
    assert_eq!(rig.session().world().entity_count(), 0);
}
