use egui::Key;
use farpoint_view::{Subject, Vantage};

use crate::rig::{Rig, tap, typed};

#[test]
fn a_search_leads_to_a_dossier_and_a_landing() {
    let mut rig = Rig::new("orbit", &["pause"]);
    let before = rig.session().world().hash();
    rig.press(Key::F);
    rig.send([typed("titan"), tap(Key::Enter).into()].concat());
    let titan = rig.session().world().universe().find("titan").unwrap();
    assert_eq!(rig.session().observer().vantage().subject(), Some(Subject::Body(titan)));
    assert!(rig.shows("2,57"), "its radius is not among {:?}", rig.words());

    rig.click("Land on");
    assert!(matches!(rig.session().observer().vantage(), Vantage::Surface(at) if at.body == titan));
    assert!(rig.shows("2.0 m over Titan"), "{:?}", rig.words());
    assert_eq!(rig.session().world().hash(), before);
}

#[test]
fn the_date_steps_and_comes_back_while_the_world_keeps_its_own() {
    let mut rig = Rig::new("orbit", &["pause", "mode planetarium"]);
    let own = rig.session().world().date();
    rig.click("+30d");
    rig.click("−1d");
    assert_eq!(rig.session().observer().date(), "2026-03-30T00:00:00Z".parse().unwrap());
    assert_eq!(rig.session().world().date(), own);
    rig.click("Live");
    assert_eq!(rig.session().observer().held(), None);
}

#[test]
fn leaving_it_puts_the_camera_back_on_the_craft() {
    let mut rig = Rig::new("orbit", &[]);
    let chase = rig.session().observer().vantage();
    rig.press(Key::O);
    rig.click("Galaxy");
    assert!(matches!(rig.session().observer().vantage(), Vantage::Galaxy(_)));
    rig.press(Key::O);
    assert_eq!(rig.session().observer().vantage(), chase);
}
