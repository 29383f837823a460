//! `farpoint view` in a real window, under an X server of its own, driven by real keys and clicks.

#![cfg(target_os = "linux")]

mod desktop;

use std::process::{Command, Output};

use desktop::{Desktop, Window, farpoint};

/// Small, and with the world at its coarsest, since it is drawn in software.
const SMALL: [&str; 4] = ["--size", "1240x680", "--resolution", "0.1"];

#[test]
#[ignore = "needs Xvfb"]
fn real_keys_and_clicks_fly_warp_search_save_and_load() {
    let (desktop, saves) = (Desktop::start(), tempfile::tempdir().unwrap());
    let mut window = Window::open(&desktop, saves.path(), &SMALL);

    desktop.xdotool("key z");
    window.expect("throttle ship 1");
    desktop.xdotool("keydown w");
    window.expect("rotate ship -1 0 0");
    desktop.xdotool("keyup w key x");
    window.expect("throttle ship 0");

    desktop.xdotool("key period period");
    assert_eq!(window.expect("warp 5")["warp"], 5.0);
    desktop.xdotool("key F5");
    let saved = window.expect("save quick");
    assert!(saves.path().join("quick.save").is_file());

    // The planetarium's tab, and then its search field.
    desktop.xdotool("mousemove 195 19 click 1");
    window.expect("mode planetarium");
    window.expect("dossier earth");
    desktop.xdotool("key f type saturn");
    assert_eq!(window.expect("search \"saturn\"")[0]["name"], "Saturn");
    desktop.xdotool("key Return");
    window.expect("look saturn");

    desktop.xdotool("key F9");
    let loaded = window.expect("load quick");
    assert_eq!([&loaded["hash"], &loaded["tick"]], [&saved["hash"], &saved["tick"]]);
    drop(window);

    // The save holds the burn, and a window opens on it and bears being resized.
    let options = [&SMALL[..], &["quick.save", "--do", "inspect ship"]].concat();
    let mut window = Window::open(&desktop, saves.path(), &options);
    let eccentricity = &window.expect("inspect ship")["orbit"]["eccentricity"];
    assert!(eccentricity.as_f64().unwrap() > 1e-5, "{eccentricity}");
    desktop.xdotool("search --name ^Farpoint$ windowsize --sync 500 300");
    for (key, verb) in [("m", "mode map"), ("F1", "panel help")] {
        desktop.xdotool(&format!("key {key}"));
        window.expect(verb);
    }
}

#[track_caller]
fn refusal(command: &mut Command) -> String {
    let Output { status, stderr, .. } = command.output().unwrap();
    let message = String::from_utf8(stderr).unwrap();
    assert_eq!(status.code(), Some(1), "{message}");
    message
}

#[test]
fn with_no_display_it_says_what_to_do_instead() {
    let message = refusal(&mut farpoint());
    assert!(message.contains("no display") && message.contains("farpoint shot"), "{message}");
}

#[test]
fn bad_input_is_named_before_any_window_opens() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("cut.save"), b"\x94\xadfarpoint-save").unwrap();
    let message = |args: &[&str]| refusal(farpoint().current_dir(folder.path()).args(args));
    assert!(message(&["cut.save"]).contains("cut.save"));
    assert!(message(&["moonshut"]).contains("moonshot"));
    assert!(message(&["--do", "mode mop"]).contains("did you mean \"map\""));
}

#[test]
#[ignore = "needs Xvfb"]
fn with_no_driver_or_a_library_missing_it_names_what_to_install() {
    let (desktop, folder) = (Desktop::start(), tempfile::tempdir().unwrap());
    let none = folder.path().join("none.json");
    let drivers = [("VK_DRIVER_FILES", &none), ("VK_ICD_FILENAMES", &none)];
    let message = refusal(farpoint().env("DISPLAY", &desktop.display).envs(drivers));
    assert!(message.contains("mesa-vulkan-drivers"), "{message}");

    // An empty file under a library's name comes first, and cannot be loaded.
    for (library, version) in [("libxkbcommon-x11", 0), ("libxkbcommon", 0), ("libXcursor", 1)] {
        let folder = tempfile::tempdir().unwrap();
        for name in [format!("{library}.so"), format!("{library}.so.{version}")] {
            std::fs::write(folder.path().join(name), "").unwrap();
        }
        let mut command = farpoint();
        let message =
            refusal(command.env("DISPLAY", &desktop.display).env("LD_LIBRARY_PATH", folder.path()));
        assert!(
            message.contains(&library.to_lowercase()) && message.contains("install"),
            "{message}"
        );
    }
}
