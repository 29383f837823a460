//! The verbs behind the keys and buttons whose words depend on how things stand.

use farpoint_harness::{Mode, Panel};

use super::chrome::Chrome;
use super::desk::Desk;
use super::input::Deed;
use super::{camera, map, planetarium, words};

const WARPS: [f64; 16] =
    [0.1, 0.25, 0.5, 1.0, 2.0, 5.0, 10.0, 50.0, 100.0, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9];

pub fn carry_out(deed: Deed, desk: &mut Desk, chrome: &mut Chrome) {
    match deed {
        Deed::Call(line) => drop(desk.call(line)),
        Deed::Announce(line) => desk.announce(line),
        Deed::Order(verb, rest) => drop(desk.order(verb, rest)),
        Deed::Toggle(mode) => toggle_mode(desk, mode),
        Deed::Faster => change_warp(desk, true),
        Deed::Slower => change_warp(desk, false),
        Deed::Pause => toggle_pause(desk),
        Deed::Assist => toggle_assist(desk),
        Deed::HoldTarget => hold_target(desk),
        Deed::AddBurn => map::add_burn(desk, None),
        Deed::DropBurn => map::drop_burn(desk),
        Deed::NextView => camera::next_view(desk),
        Deed::Recentre => camera::recentre(desk),
        Deed::Chrome => toggle_chrome(desk),
        Deed::Console => drop(desk.call("panel console")),
        Deed::Search => search(desk, chrome),
        Deed::GoTo => planetarium::go_to_selection(desk),
        Deed::Dismiss => dismiss(desk),
    }
}

fn switch(is_on: bool) -> &'static str {
    if is_on { "on" } else { "off" }
}

fn toggle_mode(desk: &mut Desk, mode: Mode) {
    desk.call(match mode {
        _ if desk.session().seat().mode() == mode => "mode flight",
        Mode::Map => "mode map",
        _ => "mode planetarium",
    });
}

pub fn change_warp(desk: &mut Desk, is_faster: bool) {
    let now = desk.session().clock().warp();
    let next = match is_faster {
        true => WARPS.into_iter().find(|&warp| warp > now),
        false => WARPS.into_iter().rfind(|&warp| warp < now),
    };
    next.and_then(|warp| desk.call(format!("warp {warp}")));
}

pub fn toggle_pause(desk: &mut Desk) {
    desk.call(format!("pause {}", switch(!desk.session().clock().is_paused())));
}

pub fn toggle_assist(desk: &mut Desk) {
    desk.craft().and_then(|craft| desk.order("assist", switch(!craft.assist)));
}

pub fn hold_target(desk: &mut Desk) {
    match desk.target().map(|target| words::subject(desk.world(), target)) {
        Some(target) => drop(desk.order("hold", format!("target {target}"))),
        None => desk.toasts.notice("There is no target. Click a craft or a body, or press Tab."),
    }
}

fn toggle_chrome(desk: &mut Desk) {
    let was_shown = desk.session().observer().stance().chrome;
    desk.call(format!("chrome {}", switch(!was_shown)));
    if was_shown {
        desk.toasts.notice("F2 brings the panels back.");
    }
}

fn search(desk: &mut Desk, chrome: &mut Chrome) {
    if desk.session().seat().mode() != Mode::Planetarium {
        desk.call("mode planetarium");
    }
    let field = chrome.planetarium.search_field();
    field.set(String::new());
    field.want_focus();
}

/// Closes one thing, the most in the way first.
fn dismiss(desk: &mut Desk) {
    const ORDER: [(Panel, &str); 6] = [
        (Panel::Help, "help"),
        (Panel::Console, "console"),
        (Panel::Saves, "saves"),
        (Panel::Crafts, "crafts"),
        (Panel::Camera, "camera"),
        (Panel::Debug, "debug"),
    ];
    let seat = desk.session().seat();
    match ORDER.iter().find(|(panel, _)| seat.shows(*panel)) {
        Some((_, word)) => drop(desk.call(format!("panel {word} off"))),
        None if !desk.session().observer().stance().chrome => toggle_chrome(desk),
        None if seat.burn(desk.world()).is_some() => drop(desk.call("select off")),
        None => {}
    }
}
